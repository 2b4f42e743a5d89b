//! Grappling, melee and prizes. Superb, Hero and Héros have 4 marines each.

use super::sketch::{BRITISH, FRENCH, Sketch};
use crate::games::flying_colors::ship::{Colours, Health, Sail};

fn alongside(superb: &str, heros: &str) -> Sketch {
    Sketch::of(&format!("British: Superb A3010-3009{superb}\nFrench: Héros A3110-3109{heros}"))
}

fn grappled(superb: &str, heros: &str) -> Sketch {
    alongside(superb, &format!(", grappled to Superb{heros}"))
}

fn marines(sketch: &Sketch) -> [u8; 2] {
    ["superb", "heros"].map(|name| sketch.ship(name).marines())
}

fn is_held(sketch: Sketch) -> bool {
    !sketch.board().ties.is_empty()
}

#[test]
fn a_grapple_needs_8_with_half_her_audacity_and_the_targets_plight() {
    for (superb, heros, least) in [
        ("\naudacity 8 0", "", 8),
        ("", ", hull 13", 8),
        ("\naudacity 1 0", ", hull 13", 8),
        ("\naudacity 2 0", ", hull 13", 7),
        ("", ", dismasted", 7),
        ("", ", anchored", 7),
        ("\naudacity 4 0", ", hull 13, full sail", 8),
    ] {
        let holds = |die| {
            is_held(
                alongside(&format!(", anchored{superb}"), heros)
                    .british("superb: grapple heros")
                    .activate("superb", [die]),
            )
        };
        assert_eq!([holds(least - 1), holds(least)], [false, true], "{superb} {heros}");
    }
    let in_irons = Sketch::of("British: Superb A3010-3009, anchored\nFrench: Héros A3109-3110");
    in_irons
        .british("superb: grapple heros")
        .activate("superb", [7])
        .logged("target helpless +1 = 8");
}

#[test]
fn a_struck_or_fouled_ship_is_grappled_without_a_roll() {
    for heros in [", struck", ", fouled with Superb"] {
        let sketch =
            alongside(", anchored", heros).british("superb: grapple heros").activate("superb", []);
        sketch.logged("Superb grapples Héros");
    }
}

#[test]
fn a_grapple_drops_both_ships_to_plain_sail_and_holds_them_but_they_may_fire() {
    let sketch = alongside(", anchored", ", hull 13, full sail\naudacity 2 0")
        .british("superb: grapple heros");
    let sketch = sketch
        .french("heros: ahead 2, fire superb rigging")
        .activate("superb", [9])
        .activate("heros", [0]);
    assert_eq!(
        (sketch.ship("heros").sail, sketch.lies("heros").as_str()),
        (Sail::Plain, "A3110/4")
    );
    assert_eq!(sketch.shots(), ["Héros at Superb"]);
}

#[test]
fn a_melee_is_reported_once_with_the_losses_of_both_rounds() {
    let report = grappled("", "").melee([4, 0, 2, 0]).report();
    let melees = Vec::from_iter(report.iter().filter(|line| line.starts_with("Melee")));
    assert_eq!(melees, ["Melee: Superb loses 0 marines, Héros 2."]);
}

#[test]
fn fouling_alone_brings_no_melee() {
    assert_eq!(marines(&alongside("", ", fouled with Superb").melee([])), [4, 4]);
}

#[test]
fn in_each_of_two_rounds_the_loser_drops_a_marine_or_two_if_beaten_by_5_and_a_tie_costs_both() {
    assert_eq!(marines(&grappled("", "").melee([4, 0, 0, 2])), [3, 3]);
    assert_eq!(marines(&grappled("", "").melee([5, 0, 0, 2])), [3, 1]);
    assert_eq!(marines(&grappled("", "\naudacity 2 0").melee([0, 1, 0, 0])), [3, 2]);
}

#[test]
fn friends_grappled_to_the_same_enemy_add_their_marines_and_the_strongest_takes_the_loss() {
    let sketch = grappled(", marines lost 2", "\nBritish: Hero A3210-3209, grappled to Héros")
        .melee([3, 0, 9, 9]);
    let sketch = sketch.logged("0, marines +6 = 6");
    assert_eq!(
        [
            sketch.ship("hero").marines(),
            sketch.ship("superb").marines(),
            sketch.ship("heros").marines()
        ],
        [3, 2, 3]
    );
}

#[test]
fn an_admiral_is_checked_once_a_melee_if_his_ship_lost_marines() {
    let sketch = grappled(", Hughes 3-7-3", ", Suffren 3-7-4").melee([1, 0, 1, 0, 9, 0]);
    assert_eq!(
        [sketch.admiral("Hughes").health, sketch.admiral("Suffren").health],
        [Health::Well, Health::Killed]
    );
}

#[test]
fn a_ship_with_no_marines_is_taken_and_released_with_her_fire_out_and_her_admiral_may_escape() {
    let boarded = |escape| {
        grappled("", ", marines lost 3, on fire, Suffren 3-7-4\nFrench: Sphinx A3310-3309")
            .melee([0, 0, 0, escape])
    };
    let escaped = boarded(7).logged("Suffren tries to escape the boarders");
    assert_eq!(escaped.admiral("Suffren").aboard, escaped.ship("sphinx").id);
    let sketch = boarded(8);
    let prize = sketch.ship("heros");
    assert_eq!(
        (prize.colours, prize.marines(), prize.burning),
        (Colours::Prize(BRITISH), 1, false)
    );
    assert_eq!(sketch.admiral("Suffren").health, Health::Lost);
    assert!(!is_held(sketch));
}

#[test]
fn if_both_lose_their_last_marine_both_keep_one_and_part() {
    let sketch = grappled(", marines lost 3", ", marines lost 3").melee([5, 5]);
    assert_eq!(marines(&sketch), [1, 1]);
    assert!(
        sketch.ship("superb").is_fighting()
            && sketch.ship("heros").is_fighting()
            && !is_held(sketch)
    );
}

#[test]
fn a_grappled_ship_that_has_struck_is_taken_without_a_fight() {
    assert_eq!(grappled("", ", struck").melee([]).ship("heros").colours, Colours::Prize(BRITISH));
}

#[test]
fn after_an_undecided_melee_one_side_cuts_free_on_0_to_3_and_both_by_consent() {
    let cutting = || grappled("", "").british("superb: cut free");
    assert!(is_held(grappled("", "").melee([0; 4])));
    assert_eq!([3, 4].map(|die| is_held(cutting().melee([0, 0, 0, 0, die]))), [false, true]);
    assert!(!is_held(cutting().french("heros: cut free").melee([0; 4])));
}

#[test]
fn a_prize_sails_last_for_her_captor_takes_no_test_and_never_fires_or_strikes() {
    let mut sketch = alongside("", ", captured, hull 24\nFrench: Sphinx A3412-3411");
    sketch.refuses("heros: fire sphinx", "is a prize");
    let order = sketch.step([], |turn| turn.sequence(BRITISH));
    assert_eq!(sketch.names(&order), "Superb Sphinx Héros");

    let sketch = sketch.british("heros: fire at will, ahead 4").activate("heros", []).status([]);
    assert_eq!(
        (sketch.lies("heros").as_str(), sketch.ship("heros").colours),
        ("A3114/4", Colours::Prize(BRITISH))
    );
}

#[test]
fn a_prize_can_be_grappled_and_retaken_but_stays_lost() {
    let sketch = alongside("", ", captured, dismasted\nFrench: Sphinx A3210-3209, anchored")
        .french("sphinx: grapple heros");
    let sketch = sketch.activate("sphinx", [9]).melee([5, 5]);
    assert_eq!(
        (sketch.ship("heros").colours, sketch.ship("heros").is_lost()),
        (Colours::Prize(FRENCH), true)
    );
}
