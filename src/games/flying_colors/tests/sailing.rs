//! Movement. Superb starts at A3010 heading 4, straight down the map.

use super::sketch::Sketch;
use crate::games::flying_colors::ship::{Health, Presence, Sail};

const RUNNING: &str = "4";
const REACHING: &str = "5";
const BEATING: &str = "6";
const IN_IRONS: &str = "1";

/// `more` goes on from Superb's line. The enemy is 5 hexes off, too far to spoil a tack and too
/// near to help it.
fn superb(wind: &str, more: &str) -> Sketch {
    Sketch::of(&format!("wind {wind}\nBritish: Superb A3010-3009{more}\nFrench: Héros A3510-3509"))
}

#[track_caller]
fn after(sketch: Sketch, order: &str) -> String {
    sketch.british(&format!("superb: {order}")).activate("superb", []).lies("superb")
}

#[test]
fn the_allowance_goes_by_attitude_sail_weather_and_rigging_and_is_all_spent() {
    for (wind, state, mp) in [
        ("4", "", 4),
        ("3", "", 5),
        ("5", "", 5),
        ("2", "", 2),
        ("6", "", 2),
        ("4", ", full sail", 6),
        ("5", ", full sail", 8),
        ("6", ", full sail", 3),
        ("5 calm", "", 4),
        ("5 breezy", "", 6),
        ("5", ", rigging 2", 5),
        ("5", ", rigging 3", 4),
        ("5", ", rigging 14", 1),
    ] {
        assert_eq!(
            after(superb(wind, state), "ahead 1"),
            format!("A30{}/4", 10 + mp),
            "wind {wind}{state}"
        );
    }
}

#[test]
fn a_wear_costs_1_or_2_to_come_up_to_a_beat() {
    assert_eq!(after(superb(REACHING, ""), "starboard"), "A2612/5");
    assert_eq!(after(superb(RUNNING, ""), "starboard"), "A2711/5");
    assert_eq!(after(superb(BEATING, ""), "starboard"), "A2910/5");
    assert_eq!(after(superb(REACHING, ""), "ahead 2, port"), "A3112/3");
    superb(REACHING, "").refuses("superb: ahead 4, port", "has 5 MP");
}

#[test]
fn a_wear_leaves_the_bow_where_it_is_and_swings_the_stern() {
    let sketch = superb(BEATING, "").british("superb: starboard, back").activate("superb", []);
    assert_eq!(sketch.ship("superb").berth, "A3010-3109".parse().unwrap());
}

#[test]
fn two_wears_need_a_hex_of_travel_between_them() {
    superb(RUNNING, "").refuses("superb: starboard, port", "a hex between two turns");
    superb(RUNNING, "").refuses("superb: starboard, back, port", "a hex between two turns");
    assert_eq!(after(superb(RUNNING, ""), "starboard, ahead 1, port"), "A2911/4");
}

#[test]
fn a_ship_cannot_wear_into_the_wind() {
    superb(BEATING, "").refuses("superb port", "Try `superb: tack`");
}

#[test]
fn hexes_made_while_beating_cannot_pass_the_beating_allowance_and_the_rest_lapse() {
    assert_eq!(after(superb(REACHING, ""), "port"), "A3211/3");
    superb(REACHING, "").refuses("superb: port, ahead 3", "only 2 while beating");
}

#[test]
fn backing_sails_takes_plain_sail_and_at_most_half_the_allowance_rounded_up() {
    assert_eq!(after(superb(REACHING, ""), "back 3"), "A3012/4");
    superb(REACHING, "").refuses("superb: back 4", "Try `superb: back 3`");
    superb(REACHING, ", full sail").refuses("superb: back", "under full sail");
}

#[test]
fn a_tack_leaves_her_in_irons_on_0_and_gives_0_1_or_2_mp_from_1_3_and_6() {
    let ends =
        ["A3010/3", "A3010/2", "A3010/2", "A3109/2", "A3109/2", "A3109/2", "A3209/2", "A3209/2"];
    for (die, end) in (0..).zip(ends) {
        assert_eq!(
            superb(BEATING, "").british("superb tack").activate("superb", [die]).lies("superb"),
            end
        );
    }
}

#[test]
fn a_tack_counts_quality_damage_and_the_nearest_enemy() {
    for (state, enemy, roll) in [
        ("", "A3310-3309", "Die 1, enemy close -1 = 0: in irons"),
        ("", "A3410-3409", "Die 1: comes round with 0 MP"),
        ("", "A4010-4009", "Die 1: comes round with 0 MP"),
        ("", "A4110-4109", "Die 1, sea room +1 = 2"),
        (", hull 12", "A3510-3509", "Die 1, damaged -1 = 0: in irons"),
        (", Hughes 3-7-3", "A3510-3509", "Die 1, Quality +3 = 4: comes round with 1 MP"),
    ] {
        let sketch = Sketch::of(&format!(
            "wind 6\nBritish: Superb A3010-3009{state}\nFrench: Héros {enemy}"
        ));
        sketch.british("superb tack").activate("superb", [1]).logged(roll);
    }
}

#[test]
fn a_tack_gives_no_more_than_the_allowance_and_needs_one() {
    let slow = superb(BEATING, ", rigging 3").british("superb tack").activate("superb", [9]);
    assert_eq!(slow.lies("superb"), "A3109/2");
    superb(BEATING, ", rigging 6").refuses("superb tack", "down to 0 MP");
}

#[test]
fn a_tack_is_the_first_action_of_a_ship_that_is_beating() {
    superb(BEATING, "").refuses("superb: ahead 1, tack", "first thing");
    superb(REACHING, "").refuses("superb tack", "Superb is reaching");
}

#[test]
fn a_ship_does_not_tack_if_her_stern_would_swing_into_another() {
    let sketch =
        superb(BEATING, "\nBritish: Hero A2911-2910").british("superb tack").activate("superb", []);
    assert_eq!(sketch.logged("no room to tack").lies("superb"), "A3012/4");
}

#[test]
fn a_ship_in_irons_turns_either_way_on_1_or_more_and_drifts() {
    let tries = |order, die| superb(IN_IRONS, "").british(order).activate("superb", [die]);
    assert_eq!(tries("superb port", 0).lies("superb"), "A3010/4");
    assert_eq!(tries("superb port", 1).lies("superb"), "A3010/3");
    assert_eq!(tries("superb starboard", 9).lies("superb"), "A3010/5");
    assert_eq!(tries("superb starboard", 9).status([]).lies("superb"), "A3009/5");
    superb("1 breezy", "").refuses("superb: ahead 1", "in irons");
}

#[test]
fn a_ship_with_no_allowance_makes_one_free_wear_and_drifts() {
    let crawling = || superb(BEATING, ", rigging 6");
    crawling().refuses("superb port", "into the wind");
    crawling().refuses("superb: starboard, ahead 1", "down to 0 MP");
    let sketch = crawling().british("superb starboard").activate("superb", []);
    assert_eq!(sketch.lies("superb"), "A3010/5");
    assert_eq!(sketch.status([]).lies("superb"), "A2909/5");
}

#[test]
fn a_change_of_sail_takes_effect_in_the_status_step() {
    let sketch = superb(RUNNING, "").british("superb: full sail, ahead 1").activate("superb", []);
    assert_eq!(
        (sketch.lies("superb").as_str(), sketch.ship("superb").sail),
        ("A3014/4", Sail::Plain)
    );
    assert_eq!(sketch.status([]).ship("superb").sail, Sail::Full);
}

#[test]
fn six_rigging_hits_bar_full_sail() {
    superb(RUNNING, ", rigging 6").refuses("superb: full sail", "cannot carry full sail");
    let sail =
        |state| superb(RUNNING, state).british("all: full sail").status([]).ship("superb").sail;
    assert_eq!([sail(", rigging 5"), sail(", rigging 6")], [Sail::Full, Sail::Plain]);
}

/// Where she lies after the Status step, far from any enemy.
fn drifted(text: &str, name: &str) -> String {
    Sketch::of(&format!("{text}\nFrench: Héros A6010-6009")).status([]).lies(name)
}

#[test]
fn dismasted_and_struck_ships_and_those_in_irons_drift_a_hex_downwind() {
    assert_eq!(drifted("wind 3\nBritish: Superb A3010-3009, dismasted", "superb"), "A3110/4");
    assert_eq!(drifted("wind 3\nBritish: Superb A3010-3009, struck", "superb"), "A3110/4");
    assert_eq!(drifted("wind 1\nBritish: Superb A3010-3009", "superb"), "A3009/4");
    assert_eq!(drifted("wind 3\nBritish: Superb A3010-3009", "superb"), "A3010/4");
}

#[test]
fn in_a_calm_ships_drift_only_on_even_turns() {
    let on = |turn| {
        drifted(
            &format!("wind 4 calm\nturn {turn}\nBritish: Superb A3010-3009, dismasted"),
            "superb",
        )
    };
    assert_eq!([on(3), on(4)], ["A3010/4", "A3011/4"]);
}

#[test]
fn an_anchor_a_ship_in_the_way_or_the_edge_stops_a_drift() {
    assert_eq!(drifted("British: Superb A3010-3009, dismasted, anchored", "superb"), "A3010/4");
    assert_eq!(
        drifted("British: Superb A3010-3009, dismasted\nBritish: Hero A3012-3011", "superb"),
        "A3010/4"
    );
    assert_eq!(drifted("British: Superb A3034-3033, dismasted", "superb"), "A3034/4");
}

#[test]
fn the_ship_furthest_downwind_drifts_first() {
    let hulks = "British: Superb A3010-3009, dismasted\nBritish: Hero A3012-3011, dismasted";
    assert_eq!([drifted(hulks, "superb"), drifted(hulks, "hero")], ["A3011/4", "A3013/4"]);
}

#[test]
fn fouled_ships_cannot_move_drift_together_and_part_on_0_to_3() {
    let fouled = || {
        Sketch::of(
            "British: Superb A3010-3009, dismasted\nBritish: Hero A3110-3109, fouled with \
             Superb\nFrench: Héros A6010-6009",
        )
    };
    fouled().refuses("hero: ahead 1", "held fast");
    let held = fouled().activate("hero", []).status([4]);
    assert_eq!([held.lies("superb"), held.lies("hero")], ["A3011/4", "A3111/4"]);
    let parted = fouled().status([3]);
    assert_eq!([parted.lies("superb"), parted.lies("hero")], ["A3011/4", "A3110/4"]);
}

#[test]
fn a_ship_may_sail_through_another() {
    let sketch = superb(RUNNING, "\nBritish: Hero A3012-3112")
        .british("superb: ahead 4")
        .activate("superb", []);
    assert_eq!((sketch.lies("superb").as_str(), sketch.hits("superb")), ("A3014/4", (0, 0, 0)));
}

#[test]
fn a_collision_puts_her_back_costs_each_a_rigging_hit_and_fouls_on_0_to_2() {
    let ramming = || {
        superb(RUNNING, "\nBritish: Hero A3014-3013, full sail")
            .british("superb: ahead 4, regardless")
    };
    let clear = ramming().activate("superb", [3]);
    assert_eq!(clear.lies("superb"), "A3012/4");
    assert_eq!([clear.hits("superb"), clear.hits("hero")], [(0, 1, 0); 2]);
    assert!(clear.board().ties.is_empty());

    let fouled = ramming().activate("superb", [2]).logged("Superb is fouled with Hero");
    assert_eq!((fouled.board().ties.len(), fouled.ship("hero").sail), (1, Sail::Plain));
}

#[test]
fn ships_that_a_collision_leaves_apart_are_not_fouled() {
    let sketch = superb(RUNNING, "\nBritish: Hero A3014-3013\nBritish: Isis A3012-3011");
    let sketch = sketch.british("superb: ahead 4, regardless").activate("superb", []);
    assert_eq!(sketch.logged("Superb runs into Hero").lies("superb"), "A3010/4");
}

#[test]
fn a_collision_is_with_the_ship_under_the_bow() {
    let sketch = superb(RUNNING, "\nBritish: Hero A3013-3113\nBritish: Isis A3014-3114");
    let sketch = sketch.british("superb: ahead 4, regardless").activate("superb", []);
    assert_eq!([sketch.hits("hero"), sketch.hits("isis")], [(0, 0, 0), (0, 1, 0)]);
}

#[test]
fn a_ship_at_plain_sail_and_in_command_may_anchor_after_her_move_where_it_is_allowed() {
    let sketch = superb(RUNNING, "").british("superb: ahead 4, anchor").activate("superb", []);
    assert_eq!((sketch.lies("superb").as_str(), sketch.ship("superb").anchored), ("A3014/4", true));

    superb(RUNNING, ", full sail").refuses("superb anchor", "plain sail");
    superb(RUNNING, "\nBritish: Hero A1510-1509, Hughes 3-7-3")
        .refuses("superb anchor", "in command");
    Sketch::sadras().refuses("superb anchor", "may not anchor");
}

#[test]
fn at_anchor_she_may_turn_once_even_into_the_wind_or_spend_the_move_weighing() {
    let moored = || superb(BEATING, ", anchored");
    assert_eq!(after(moored(), "port"), "A3010/3");
    moored().refuses("superb: starboard, starboard", "at anchor");
    moored().refuses("superb: ahead 1", "at anchor");
    moored().refuses("superb: weigh, port", "the whole of Superb's move");

    let weighed = moored().british("superb weigh").activate("superb", []).status([]);
    assert_eq!(
        (weighed.lies("superb").as_str(), weighed.ship("superb").anchored),
        ("A3010/4", false)
    );
}

#[test]
fn a_ship_whose_bow_leaves_the_map_is_gone_with_her_admiral() {
    let sketch = Sketch::of("British: Superb A3032-3031, Hughes 3-7-3\nFrench: Héros A6010-6009");
    sketch.refuses("superb: ahead 3", "Add `regardless`");
    let gone = sketch.british("superb: ahead 3, regardless").activate("superb", []);
    assert_eq!(
        (gone.ship("superb").presence, gone.admiral("Hughes").health),
        (Presence::Exited, Health::Lost)
    );
}

#[test]
fn a_stern_may_overhang_the_edge() {
    let sketch = Sketch::of("wind 2\nBritish: Superb A1010-1009\nFrench: Héros A6010-6009");
    let sketch = sketch.british("superb: port, back").activate("superb", []);
    assert_eq!(
        (sketch.lies("superb").as_str(), sketch.ship("superb").presence),
        ("A1010/3", Presence::OnMap)
    );
}
