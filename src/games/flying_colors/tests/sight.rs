//! Arcs, lines of sight and rakes. Superb lies at A3010-3009 heading 4, so her port side faces
//! right.

use super::sketch::Sketch;
use crate::games::flying_colors::hex::Hand::{self, Port, Starboard};
use crate::games::flying_colors::hex::{Berth, Hex};
use crate::games::flying_colors::rules::gunnery::{Arc, End};
use crate::games::flying_colors::sight::{Bearing, bearing, in_arc};

const SLOOP: &str = "T 2 1 / T 2 1 / 1";

/// How the first ship's broadside bears on the first French ship.
fn bears(sketch: &Sketch, hand: Hand) -> Option<Bearing> {
    let (firer, target) = (&sketch.board().ships[0], sketch.ship("target"));
    bearing(sketch.board(), firer, firer.berth, hand, target)
}

fn superb_on(target: &str, others: &[&str]) -> Sketch {
    let others =
        others.iter().zip('A'..).map(|(at, name)| format!("French: {name} {at}, {SLOOP}\n"));
    let others: String = others.collect();
    Sketch::of(&format!(
        "British: Superb A3010-3009\nFrench: Target {target}, 3 9 3 / 5 9 2 / 4\n{others}"
    ))
}

/// The range, and whether the broadside is full.
fn to_port(target: &str, others: &[&str]) -> Option<(u16, bool)> {
    bears(&superb_on(target, others), Port).map(|it| (it.range, it.full))
}

#[test]
fn a_broadside_covers_3_hexes_at_range_1_and_4_at_range_2() {
    let superb: Berth = "A3010-3009".parse().unwrap();
    let covered = |hand, range| {
        let all = (25..36).flat_map(|column| (1..20).map(move |row| Hex::at(column, row)));
        let all = all.filter(|&hex| superb.distance_to(hex) == range && in_arc(superb, hand, hex));
        all.map(|hex| hex.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(covered(Port, 1), ["A3108", "A3109", "A3110"]);
    assert_eq!(covered(Port, 2), ["A3208", "A3209", "A3210", "A3211"]);
    assert_eq!(covered(Starboard, 1), ["A2908", "A2909", "A2910"]);
}

#[test]
fn a_broadside_is_full_on_both_hexes_and_partial_on_one() {
    assert_eq!(to_port("A3311-3310", &[]), Some((3, true)));
    assert_eq!(to_port("A3312-3311", &[]), Some((3, false)));
    assert_eq!(to_port("A3313-3312", &[]), None);
    assert_eq!(to_port("A3311/4", &[]), Some((3, true)));
    assert_eq!(bears(&superb_on("A3311-3310", &[]), Starboard), None);
}

#[test]
fn no_gun_carries_past_10() {
    assert_eq!(to_port("A4010-4009", &[]), Some((10, true)));
    assert_eq!(to_port("A4110-4109", &[]), None);
}

/// Only Superb's bow bears on A3211, by way of A3110.
#[test]
fn a_third_ship_blocks_the_line() {
    assert_eq!(to_port("A3211/4", &[]), Some((2, true)));
    assert_eq!(to_port("A3211/4", &["A3110/4"]), None);
    assert_eq!(to_port("A3211-3210", &["A3110/4"]), Some((2, false)));
}

/// From A3010 to A3210 runs between A3109 and A3110, and from A3009 through A3109.
#[test]
fn a_line_along_a_hexside_is_blocked_only_from_both_sides() {
    assert_eq!(to_port("A3210/4", &["A3109/4"]), Some((2, true)));
    assert_eq!(to_port("A3210/4", &["A3109/4", "A3110/4"]), None);
}

#[test]
fn a_struck_ship_blocks_sight_and_a_sunk_one_does_not() {
    assert_eq!(to_port("A3211/4", &["A3110/4, struck"]), None);
    assert_eq!(to_port("A3211/4", &["A3110/4, sunk"]), Some((2, true)));
}

#[test]
fn a_rake_is_possible_from_a_hex_on_the_targets_keel_line() {
    let rake = |target| bears(&superb_on(target, &[]), Port).unwrap().rake;
    assert_eq!(rake("A3211-3311"), Some(End::Bow));
    assert_eq!(rake("A3311-3211"), Some(End::Stern));
    assert_eq!(rake("A3211-3210"), None);
}

#[test]
fn at_point_blank_across_her_keel_the_side_facing_her_other_hex_bears_and_the_shared_hex_is_raked()
{
    for (target, end) in [("A3012-3112", End::Bow), ("A3112-3012", End::Stern)] {
        let mut sketch = superb_on(target, &[]);
        sketch.ship_mut("superb").berth = "A3012-3011".parse().unwrap();
        assert_eq!(
            bears(&sketch, Port).map(|it| (it.range, it.full, it.rake)),
            Some((0, true, Some(end)))
        );
        assert_eq!(bears(&sketch, Starboard), None);
    }
}

#[test]
fn at_point_blank_along_her_keel_either_side_bears_and_neither_rakes() {
    let mut sketch = superb_on("A3013-3012", &[]);
    sketch.ship_mut("superb").berth = "A3012-3011".parse().unwrap();
    for hand in Hand::BOTH {
        assert_eq!(
            bears(&sketch, hand).map(|it| (it.range, it.full, it.rake)),
            Some((0, true, None))
        );
    }
}

#[test]
fn only_g_and_t_rates_fire_outside_the_arc() {
    let arc = |rate: &str, target: &str| {
        let text = format!(
            "British: Firer A3010/4, {rate} 2 1 / T 2 1 / 1\nFrench: Target {target}/4, {SLOOP}"
        );
        bears(&Sketch::of(&text), Port).map(|it| it.arc)
    };
    assert_eq!(arc("G", "A3111"), Some(Arc::Outside));
    assert_eq!(arc("T", "A3012"), Some(Arc::AlongKeel));
    assert_eq!([arc("6", "A3111"), arc("6", "A3012")], [None, None]);
}
