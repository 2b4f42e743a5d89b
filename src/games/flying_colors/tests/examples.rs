//! The worked examples that the game's players and aids have published, and the gunnery sums beside
//! them.

use super::sketch::Sketch;
use crate::games::flying_colors::rules::gunnery::{Arc, Broadside, End, Handicap, Weather};
use crate::games::flying_colors::tables::{Aim, Hits, Tables};

fn shot(guns: &str, range: u16) -> Broadside {
    Broadside::plain(guns.parse().unwrap(), range)
}

fn by(nation: &str, year: u16, shot: Broadside) -> Broadside {
    Broadside { nation: Some(nation.into()), year, ..shot }
}

fn firepower(shot: Broadside) -> Option<i32> {
    shot.firepower(&Tables::built_in().unwrap()).total()
}

fn hits(written: &str) -> Hits {
    written.to_owned().try_into().unwrap()
}

#[test]
fn firepower_at_range_5_goes_by_rate_and_mark() {
    for (guns, expected) in [("1", 8), ("3", 5), ("1w", 9), ("2rh", 6)] {
        assert_eq!(firepower(shot(guns, 5)), Some(expected), "rate {guns}");
    }
}

#[test]
fn each_handicap_costs_a_second_rate_one_row() {
    use Handicap::*;
    for handicap in [OnFire, Partial, FullSail, TurningAtAnchor, Tacking, Dismasted] {
        assert_eq!(firepower(Broadside { handicaps: vec![handicap], ..shot("2", 5) }), Some(5));
    }
}

#[test]
fn a_british_second_rate_adds_audacity_and_both_carronade_lines() {
    assert_eq!(firepower(Broadside { audacity: 2, ..by("British", 1779, shot("2", 5)) }), Some(8));
    assert_eq!(firepower(by("British", 1780, shot("2", 1))), Some(17));
}

#[test]
fn a_shot_on_a_dash_past_row_t_or_past_5_for_a_red_rate_does_nothing() {
    assert_eq!(firepower(shot("G", 6)), None);
    assert_eq!(firepower(Broadside { hull_hits: 6, ..shot("T", 1) }), None);
    assert_eq!(firepower(shot("2r", 6)), None);
}

/// Row 3 at range 4 gives 6, with 3 for Audacity and 2 for the first shot.
#[test]
fn a_second_rate_of_1805_at_full_sail_fires_her_first_broadside_to_leeward_for_3_hull() {
    let mut sketch = Sketch::of(
        "wind 3
         year 1805
         audacity 3 0
         British: Prince A3010-3009, 2 15 5 / 4 14 4 / 7, full sail
         French: Héros A3410-3409",
    );
    std::sync::Arc::make_mut(&mut sketch.battle.board.terms).first_broadside = true;
    let sketch = sketch.british("prince: fire heros hull, ahead 1").activate("prince", [4]);
    let sketch =
        sketch.logged("row 3 for full sail").logged("= 11. Die 4, British +1, leeward +1 = 6: 3H.");
    assert_eq!(sketch.hits("heros"), (3, 0, 0));

    let mut again = sketch.status([]).british("prince: plain sail, fire heros hull, ahead 1");
    again.ship_mut("prince").berth = "A3010-3009".parse().unwrap();
    assert!(!again.activate("prince", [4]).log().contains("first broadside"));
}

#[test]
fn a_result_reads_as_hits_and_a_risk_of_fire() {
    assert_eq!(hits("5R2H"), Hits { rigging: 5, hull: 2, marines: 0, fire_risk: false });
    assert_eq!(hits("3H*"), Hits { rigging: 0, hull: 3, marines: 0, fire_risk: true });
}

#[test]
fn a_ship_beating_under_plain_sail_in_a_normal_wind_has_2_mp() {
    Sketch::sadras().refuses("exeter: ahead 3", "Exeter has 2 MP");
}

#[test]
fn with_the_wind_on_the_starboard_side_that_side_fires_to_windward() {
    let sketch = Sketch::of("wind 3\nBritish: Superb A3010-3009\nFrench: Héros A2710-2709");
    sketch
        .british("superb: fire heros rigging, ahead 1")
        .activate("superb", [0])
        .logged("Die 0, windward +1 = 1");
}

#[test]
fn a_mark_counts_only_in_a_shaded_cell() {
    assert_eq!([3, 4].map(|range| firepower(shot("3w", range))), [Some(9), Some(6)]);
    assert_eq!([3, 4].map(|range| firepower(shot("3b", range))), [Some(7), Some(6)]);
}

#[test]
fn every_6_hull_hits_cost_a_row() {
    let after = |hull_hits| firepower(Broadside { hull_hits, ..shot("1", 1) });
    assert_eq!([5, 6, 11, 12].map(after), [17, 15, 15, 12].map(Some));
}

#[test]
fn carronades_go_by_navy_year_shape_and_range() {
    // The bonus at ranges 1, 3 and 4, in 1786 and then in 1787.
    for (nation, guns, bonuses) in [
        ("British", "3", [[2, 1, 0], [2, 1, 0]]),
        ("American", "3", [[1, 0, 0], [2, 1, 0]]),
        ("French", "3", [[0, 0, 0], [1, 1, 0]]),
        ("Dutch", "3", [[0, 0, 0], [1, 1, 0]]),
        ("Spanish", "3", [[0, 0, 0], [1, 0, 0]]),
        ("Russian", "3", [[0, 0, 0], [1, 0, 0]]),
        ("Turkish", "3", [[0, 0, 0], [1, 0, 0]]),
        ("Swedish", "3h", [[1, 1, 0], [1, 1, 0]]),
        ("Swedish", "3s", [[2, 2, 0], [2, 2, 0]]),
    ] {
        for (year, bonus) in [(1778, [0; 3]), (1786, bonuses[0]), (1787, bonuses[1])] {
            let found =
                [1, 3, 4].map(|range| firepower(by(nation, year, shot(guns, range))).unwrap());
            assert_eq!(
                found,
                [12 + bonus[0], 8 + bonus[1], 6 + bonus[2]],
                "{nation} {guns} in {year}"
            );
        }
    }
}

#[test]
fn each_modifier_to_the_die_has_one_value_at_rigging_and_one_at_hull() {
    let plain = || shot("3", 3);
    let all = Broadside {
        weather: Some(Weather::Windward),
        target_at_full_sail: true,
        anchored: true,
        ..plain()
    };
    for (shot, expected) in [
        (by("French", 0, plain()), [1, 0]),
        (by("British", 0, plain()), [0, 1]),
        (Broadside { weather: Some(Weather::Windward), ..plain() }, [1, -1]),
        (Broadside { weather: Some(Weather::Leeward), ..plain() }, [-1, 1]),
        (Broadside { target_at_full_sail: true, ..plain() }, [2, 0]),
        (Broadside { calm: true, ..plain() }, [-2, 0]),
        (Broadside { anchored: true, ..plain() }, [2, 2]),
        (Broadside { arc: Arc::Outside, ..plain() }, [-1, -1]),
        (Broadside { arc: Arc::AlongKeel, ..plain() }, [-4, -4]),
        // At rigging these come to 6, and the cap is 5.
        (by("French", 0, all), [5, 1]),
    ] {
        let net = |aim| Broadside { aim, ..shot.clone() }.roll(&Tables::built_in().unwrap()).net();
        assert_eq!([Aim::Rigging, Aim::Hull].map(net), expected, "{shot:?}");
    }
}

#[test]
fn the_hit_tables_run_from_below_0_to_21_and_over_and_a_roll_below_0_misses() {
    let cell = |aim, firepower, roll| {
        Broadside { aim, ..shot("3", 3) }.table_hits(firepower, roll, &Tables::built_in().unwrap())
    };
    assert_eq!(
        [cell(Aim::Hull, -3, 9), cell(Aim::Hull, 0, 12), cell(Aim::Hull, 30, 12)],
        ["H", "M", "9H"].map(hits)
    );
    assert_eq!([cell(Aim::Rigging, -1, 12), cell(Aim::Rigging, 21, 7)], ["2R", "6R2H"].map(hits));
    assert_eq!([cell(Aim::Hull, 18, 12), cell(Aim::Hull, 19, 11)], [hits("5H2R"); 2]);
    assert_eq!(cell(Aim::Hull, 21, -1), Hits::default());
    // Above 12, the excess is read on the other table: 3HR with R, and 3RM with R.
    assert_eq!([cell(Aim::Hull, 8, 13), cell(Aim::Rigging, 8, 14)], ["3H2R", "4RM"].map(hits));
}

#[test]
fn a_rake_multiplies_only_hull_hits_and_point_blank_doubles_only_marines() {
    let made = |range, raked| {
        shot("3", range).multiplied(hits("3HRM"), raked, &Tables::built_in().unwrap())
    };
    assert_eq!(
        [made(1, Some(End::Bow)), made(1, Some(End::Stern)), made(0, None)],
        ["4HRM", "6HRM", "3HR2M"].map(hits)
    );
}
