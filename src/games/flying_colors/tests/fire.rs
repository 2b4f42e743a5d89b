//! Broadsides in play. Unless a test says otherwise the ships are running, 3 hexes apart, where
//! Superb has firepower 8 and +1 at the hull, and Héros has 9 and +1 at the rigging.

use super::sketch::{BRITISH, Sketch};
use crate::games::flying_colors::tables::Aim;

fn duel(superb: &str, heros: &str) -> Sketch {
    Sketch::of(&format!("British: Superb A3010-3009{superb}\nFrench: Héros {heros}"))
}

const ABEAM: &str = "A3310-3309";

#[test]
fn each_broadside_fires_once_a_turn() {
    let between = || {
        duel("", "A3310-3309\nFrench: Sphinx A2710-2709").british("superb: fire at will, back 2")
    };
    let fired = between().activate("superb", [0, 0]);
    assert_eq!(fired.salvos().len(), 2);

    let spent = fired.french("heros: back 2").activate("heros", []);
    assert_eq!(spent.status([]).activate("superb", [0, 0]).salvos().len(), 2);
    between().refuses("superb: fire heros, fire heros, fire sphinx", "two broadsides");
}

#[test]
fn a_ship_fires_before_between_or_after_her_steps() {
    let range = |order: &str| {
        let sketch = duel("", "A3311-3310").british(order).activate("superb", [0]);
        sketch.salvos()[0].firepower.range
    };
    assert_eq!(range("superb: fire heros, port, ahead 2"), 3);
    assert_eq!(range("superb: starboard, ahead 1, port, fire heros, ahead 1"), 4);
}

#[test]
fn a_lost_ship_is_no_target() {
    duel("", "A3310-3309, struck").refuses("superb: fire heros", "out of the fight");
    assert!(
        duel("", "A3310-3309, struck")
            .british("superb: fire at will")
            .activate("superb", [])
            .shots()
            .is_empty()
    );
}

#[test]
fn the_firers_state_weakens_the_shot_by_a_row() {
    for (state, why) in [
        (", full sail", "full sail"),
        (", on fire", "fire aboard"),
        (", dismasted", "lost masts"),
        (", hull 6", "hull hits"),
    ] {
        let sketch = duel(state, ABEAM).british("superb: fire heros").activate("superb", [0]);
        sketch.logged(&format!("row 4 for {why}. Firepower 6."));
    }
    let partial =
        duel("", "A3312-3311").british("superb: fire heros, ahead 1").activate("superb", [0]);
    partial.logged("row 4 for a partial broadside");
}

#[test]
fn a_damaged_ship_fires_at_her_damaged_rate_and_counts_only_that_sides_hits() {
    let fires =
        |state| duel(state, ABEAM).british("superb: fire heros, ahead 1").activate("superb", [0]);
    fires(", hull 17").logged("Rate 5 at range 3. Firepower 4.");
    fires(", hull 18").logged("Rate 5 at range 3, row 6 for hull hits. Firepower 3.");
}

#[test]
fn an_anchored_ship_aims_better_but_a_turn_weakens_the_shots_after_it() {
    let fires = |order| duel(", anchored", "A3211-3210").british(order).activate("superb", [0]);
    assert!(
        fires("superb: fire heros, starboard").logged("anchored +2").salvos()[0]
            .firepower
            .handicaps
            .is_empty()
    );
    fires("superb: starboard, fire heros").logged("turning at anchor");
}

/// Beating on heading 4, she tacks to heading 2. Héros is then on her starboard side.
#[test]
fn a_tack_weakens_the_shots_after_it_and_not_one_before_it() {
    let beating = || Sketch::of("wind 6\nBritish: Superb A3010-3009\nFrench: Héros A3311-3310");
    beating().british("superb: tack, fire heros").activate("superb", [2, 0]).logged("tacking");

    let sketch = beating().british("superb: fire heros, tack");
    assert!(!sketch.read_back(BRITISH).contains("no shot"));
    let sketch = sketch.activate("superb", [0, 2]).logged("Rate 3 at range 3. Firepower 8.");
    assert_eq!((sketch.salvos().len(), sketch.lies("superb").as_str()), (1, "A3010/2"));
}

#[test]
fn only_the_firers_attitude_decides_windward_and_leeward() {
    for (wind, to_port) in
        [(2, "leeward +1"), (3, "leeward +1"), (5, "windward -1"), (6, "windward -1")]
    {
        let sketch = Sketch::of(&format!(
            "wind {wind}\nBritish: Superb A3010-3009\nFrench: Héros A3309-3310"
        ));
        sketch.british("superb: fire heros hull, ahead 1").activate("superb", [0]).logged(to_port);
    }
    duel("", ABEAM)
        .british("superb: fire heros hull, ahead 1")
        .activate("superb", [0])
        .logged("Die 0, British +1 = 1");
}

#[test]
fn a_calm_and_the_targets_full_sail_tell_on_a_shot_at_rigging() {
    let sketch =
        Sketch::of("wind 4 calm\nBritish: Superb A3010-3009\nFrench: Héros A3310-3309, full sail");
    let sketch = sketch.british("superb: fire heros rigging, ahead 1").activate("superb", [3]);
    assert_eq!(
        sketch.logged("Die 3, target at full sail +2, calm -2 = 3: 2R.").hits("heros"),
        (0, 2, 0)
    );
}

/// At range 2 Superb has firepower 9, and 10 with Audacity: a roll of 6 is 3H.
#[test]
fn a_rake_needs_4_or_less_after_range_audacity_quality_and_2_for_the_stern() {
    let hull = |heros: &str, die| {
        let text = format!(
            "audacity 1 0\nBritish: Superb A3010-3009, Hughes 3-7-1\nFrench: Héros {heros}"
        );
        Sketch::of(&text)
            .british("superb: fire heros hull, ahead 1")
            .activate("superb", [die, 5])
            .hits("heros")
            .0
    };
    assert_eq!([hull("A3211-3311", 4), hull("A3211-3311", 5)], [4, 3]);
    assert_eq!([hull("A3311-3211", 6), hull("A3311-3211", 7)], [6, 3]);
}

#[test]
fn a_ship_about_to_be_fired_on_shoots_first_and_her_damage_counts() {
    let sketch = duel(", hull 5", ABEAM)
        .british("superb: fire heros, ahead 1")
        .french("heros: fire at will");
    let sketch = sketch.activate("superb", [0, 0]).logged("row 4 for hull hits");
    assert_eq!(sketch.shots(), ["Héros at Superb", "Superb at Héros"]);
}

#[test]
fn other_enemies_that_bear_on_the_firer_may_shoot_first_too() {
    let sketch =
        duel("", "A3310-3309\nFrench: Sphinx A2710-2709").french("heros + sphinx: fire at will");
    let sketch = sketch.british("superb: fire sphinx, ahead 1").activate("superb", [0, 0, 0]);
    assert_eq!(sketch.shots(), ["Sphinx at Superb", "Héros at Superb", "Superb at Sphinx"]);
}

#[test]
fn defensive_fire_meets_the_end_of_a_move_draws_no_reply_and_spends_the_broadside() {
    let sketch =
        duel("", "A3314-3313").british("superb: ahead 4").french("heros: fire at will, back 2");
    let sketch = sketch.activate("superb", [0]);
    assert_eq!(sketch.shots(), ["Héros at Superb"]);
    assert!(sketch.activate("heros", []).shots().is_empty());
}

#[test]
fn a_ship_that_only_sails_past_draws_no_fire() {
    let sketch = duel("", "A3110-3109").british("superb: ahead 4").french("heros: fire at will");
    assert!(sketch.activate("superb", []).shots().is_empty());
}

#[test]
fn the_usual_order_is_to_fire_within_5_at_the_hull_but_the_french_aim_high_beyond_3() {
    let aim = |superb: &str, column: u32, dice: &[u32]| {
        let sketch = duel(superb, &format!("A{column}10-{column}09, anchored"))
            .french("heros: fire at will");
        sketch.activate("heros", dice).salvos().first().map(|salvo| salvo.aim)
    };
    assert_eq!(aim("", 33, &[0]), Some(Aim::Hull));
    assert_eq!([aim("", 34, &[0]), aim("", 35, &[0])], [Some(Aim::Rigging); 2]);
    assert_eq!(aim(", dismasted", 34, &[0]), Some(Aim::Hull));
    assert_eq!(aim("", 36, &[]), None);

    let british =
        duel(", anchored", "A3510-3509").british("superb: fire at will").activate("superb", [0]);
    assert_eq!(british.salvos()[0].aim, Aim::Hull);
}

/// Superb has 12 + 2, and a roll of 8 is 4HM. Héros has 12 + 1 + 2, and a roll of 0 is 2HR.
#[test]
fn at_point_blank_both_shots_are_simultaneous_and_marine_hits_double() {
    let sketch = duel(", hull 5", "A3011-3012, hull 5").french("heros: fire at will");
    let sketch =
        sketch.british("superb: ahead 1, fire heros hull, ahead 3").activate("superb", [0, 7]);
    assert_eq!(
        sketch.salvos().iter().map(|it| it.firepower.total()).collect::<Vec<_>>(),
        [Some(15), Some(14)]
    );
    assert_eq!([sketch.hits("superb"), sketch.hits("heros")], [(7, 1, 0), (9, 0, 2)]);
}

#[test]
fn at_point_blank_only_the_mover_can_rake() {
    let sketch = duel("", "A3012-3112").french("heros: fire at will");
    let sketch = sketch
        .british("superb: ahead 2, fire heros hull, ahead 2")
        .activate("superb", [0, 9, 0, 9, 0]);
    let raking: Vec<_> = sketch.salvos().iter().map(|it| (&*it.firer, it.rake.is_some())).collect();
    assert_eq!(raking[..2], [("Héros", false), ("Superb", true)]);
}

/// At point blank Héros has firepower 15, and a roll of 1 at the rigging is 4R.
#[test]
fn a_ship_dismasted_on_the_way_backs_to_her_last_clear_berth_without_a_collision() {
    let sketch = Sketch::of(
        "wind 4 breezy\nBritish: Superb A3010-3009, rigging 11\nFrench: Héros A3012-3013",
    );
    let sketch = sketch
        .french("heros: fire rigging")
        .british("superb: ahead 2, fire heros hull, regardless");
    let sketch = sketch.activate("superb", [0, 0]);
    assert!(sketch.ship("superb").dismasted && !sketch.log().contains("runs into"));
    assert_eq!(sketch.lies("superb"), "A3011/4");
}

#[test]
fn lesser_damage_on_the_way_waits_for_her_next_allowance() {
    let sketch =
        duel("", ABEAM).french("heros: fire rigging").british("superb: fire heros, ahead 4");
    let sketch = sketch.activate("superb", [6, 0]);
    assert_eq!((sketch.hits("superb"), sketch.lies("superb").as_str()), ((0, 4, 0), "A3014/4"));
}
