//! A plot that events overtake is mended and reported; and turns that run on until contact.

use super::sketch::{BRITISH, Sketch};
use crate::games::flying_colors::ship::Colours;

fn duel(wind: u8, french: &str) -> Sketch {
    Sketch::of(&format!("wind {wind}\nBritish: Superb A3010-3009\nFrench: Héros {french}"))
}

#[test]
fn with_fewer_mp_steps_are_cut_from_the_end() {
    let mut sketch = duel(4, "A6010-6009").british("superb: ahead 2, starboard, ahead 1");
    sketch.ship_mut("superb").rigging_hits = 3;
    assert_eq!(
        sketch
            .activate("superb", [])
            .logged("Plot changed: Superb made 2 hexes of 3.")
            .lies("superb"),
        "A3012/5"
    );
}

#[test]
fn a_failed_tack_drops_the_move_and_keeps_the_fire() {
    let sketch = duel(6, "A3207-3206")
        .british("superb: tack, ahead 1, fire heros")
        .activate("superb", [0, 0]);
    assert_eq!(
        (sketch.lies("superb"), sketch.shots()),
        ("A3010/3".into(), vec!["Superb at Héros".into()])
    );
    assert!(sketch.report().contains(&"Caught in irons: Superb.".into()));
}

#[test]
fn a_ship_dismasted_or_fouled_before_her_move_drops_it_and_keeps_the_fire() {
    let plotted =
        || duel(4, "A3310-3309\nBritish: Hero A3006-3005").british("superb: ahead 2, fire heros");
    let mut dismasted = plotted();
    dismasted.ship_mut("superb").dismasted = true;
    let fouled = plotted().british("hero: ahead 4, regardless").activate("hero", [0]);
    for sketch in [dismasted, fouled] {
        let sketch = sketch.activate("superb", [0]).logged("Plot changed: Superb could not move.");
        assert_eq!(
            (sketch.lies("superb"), sketch.shots()),
            ("A3010/4".into(), vec!["Superb at Héros".into()])
        );
    }
}

#[test]
fn if_her_last_hex_is_taken_she_takes_the_nearest_clear_ending() {
    let sketch = duel(4, "A3014-3114").british("superb: ahead 4");
    assert!(sketch.read_back(BRITISH).contains("⚠ Superb would end on Héros"));
    let sketch =
        sketch.activate("superb", []).logged("Superb found Héros in her way, and ended at A3013");
    assert_eq!(sketch.hits("superb"), (0, 0, 0));
}

/// Under full sail she cannot back, and 3 MP end on one of these ships whichever way she turns.
#[test]
fn she_collides_only_if_no_ending_is_clear() {
    let sketch = Sketch::of(
        "wind 6
         British: Superb A3010-3009, full sail
         French: Héros A3013-3012
         French: Sphinx A2911-2910",
    );
    sketch.british("superb: ahead 3").activate("superb", [9]).logged("Superb runs into Héros");
}

#[test]
fn a_spare_mp_does_not_take_her_off_the_map() {
    let sketch = Sketch::of("British: Superb A3032-3031\nFrench: Héros A6010-6009")
        .british("superb: ahead 1");
    assert!(
        sketch.activate("superb", []).logged("Superb kept to the map").ship("superb").is_fighting()
    );
}

#[test]
fn a_target_out_of_arc_or_masked_is_fired_on_later_in_the_move() {
    for french in ["A3314-3313", "A3410-3409\nFrench: Sphinx A3110-3109"] {
        let sketch = duel(4, french).british("superb: fire heros, ahead 4");
        assert_eq!(sketch.activate("superb", [0]).shots(), ["Superb at Héros"], "{french}");
    }
}

#[test]
fn if_her_target_is_lost_or_never_bears_she_fires_by_her_standing_order() {
    let plotted = |heros| {
        duel(4, &format!("{heros}\nFrench: Sphinx A3312-3311"))
            .british("superb: fire at will, fire heros, ahead 4")
    };
    let mut lost = plotted("A3308-3307");
    lost.ship_mut("heros").colours = Colours::Struck;
    for sketch in [lost, plotted("A3002-3001")] {
        assert_eq!(
            sketch.activate("superb", [0]).logged("Superb had no shot at Héros").shots(),
            ["Superb at Sphinx"]
        );
    }
}

#[test]
fn a_broadside_with_a_plotted_target_is_kept_until_its_ship_has_moved() {
    let sketch = duel(4, "A3315-3314\nFrench: Sphinx A3306-3305")
        .french("sphinx: ahead 4")
        .british("superb: fire at will");
    assert_eq!(sketch.clone().activate("sphinx", [0]).shots(), ["Superb at Sphinx"]);

    let kept = sketch.british("superb: ahead 4, fire heros").activate("sphinx", []);
    assert_eq!(kept.activate("superb", [0]).shots(), ["Superb at Héros"]);
}

#[test]
fn a_failed_command_test_drops_the_attack_and_the_grapple_and_stops_short() {
    let sketch = duel(4, "A3114-3113, dismasted\nBritish: Hero A1510-1509, Hughes 3-7-3");
    let sketch =
        sketch.british("superb: ahead 4, fire heros, grapple heros").activate("superb", [1]);
    let sketch = sketch
        .logged("Superb was out of command, and did not attack")
        .logged("Superb stopped short");
    assert!(sketch.ship("superb").berth.distance(sketch.ship("heros").berth) > 1);
}

#[test]
fn a_grapple_is_dropped_if_the_target_is_not_alongside() {
    let sketch =
        duel(4, "A3310-3309").british("superb: ahead 4, grapple heros").activate("superb", []);
    assert!(sketch.logged("Superb was not alongside Héros to grapple").board().ties.is_empty());
}

fn running_on(sketch: Sketch) -> Sketch {
    sketch.british("until contact").french("until contact")
}

/// The dice of `turns` initiative rolls, and then these.
fn after_initiatives(turns: usize, dice: &[u32]) -> Vec<u32> {
    [&[9, 0].repeat(turns), dice].concat()
}

#[test]
fn turns_run_on_only_if_both_sides_ask() {
    assert_eq!(Sketch::sadras().british("until contact").send([]).board().turn, 2);
    let taken_back = running_on(Sketch::sadras()).french("one turn");
    assert_eq!(taken_back.send([]).board().turn, 2);
}

/// Reaching toward each other at 5 MP each, they close from 28 hexes to 18 and then 8.
#[test]
fn turns_run_until_an_enemy_is_within_10() {
    let sketch = Sketch::of("wind 4\nBritish: Superb A2010-1909\nFrench: Héros A4810-4909");
    let sketch = running_on(sketch).send(after_initiatives(2, &[]));
    assert_eq!((sketch.board().turn, sketch.board().gap()), (3, 8));
    assert!(sketch.report().iter().any(|line| line.contains("The fleets are in contact")));
}

#[test]
fn turns_run_until_the_wind_shifts() {
    let sketch = running_on(Sketch::sadras()).send(after_initiatives(4, &[9]));
    assert_eq!((sketch.board().turn, sketch.board().wind.toward.number()), (5, 5));
    let report = sketch.report();
    assert!(report[0].starts_with("Sadras, turns 1-4 of 12"), "{report:?}");
    assert!(report.contains(&"Play stops for the change of wind.".into()));
}

#[test]
fn turns_run_until_a_signal_cannot_be_kept() {
    let sketch = running_on(Sketch::of("British: Superb A3022-3021\nFrench: Héros A6004-6003"))
        .send(after_initiatives(3, &[]));
    assert!(sketch.board().turn <= 4 && sketch.ship("superb").is_fighting());
    assert!(sketch.report().contains(&"Play stops, because a signal cannot be kept.".into()));
}
