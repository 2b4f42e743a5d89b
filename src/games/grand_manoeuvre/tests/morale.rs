//! The designer's rallying and battle-maddened units, and command reaction.

use super::super::rules::morale::Rally;
use super::super::troops::{Class, Rating, Worded};
use super::super::unit::{ArmyId, Spirit};
use super::super::wording::percent;
use super::sketch::{Sketch, says};

const NOBODY: &str = "Austrian\nMack 100/190 180: Reisky";
/// At long range from a battalion at 100/60.
const GUNS: &str = "Austrian\nMack 100/90 180: Guns, kind='medium guns'";
const ALONE: &str = "French\nNey 100/60 0: 69th";

fn shaken(south: &str, north: &str) -> Sketch {
    let mut sketch = Sketch::new(south, north);
    sketch.edit("69th: shaken").order("ney: rally all");
    sketch
}

#[test]
fn a_rally_needs_both_dice_and_a_failure_costs_a_step() {
    shaken(ALONE, NOBODY).roll(&[3, 3]).is("69th", "in good order");
    shaken(ALONE, NOBODY).roll(&[2, 6]).is("69th", "broken");
    shaken(ALONE, NOBODY).roll(&[6, 2]).is("69th", "broken");
}

#[test]
fn an_experienced_unit_under_a_good_commander_rallies_16_times_in_36() {
    let throws = (1..=6).flat_map(|officer| (1..=6).map(move |unit| [officer, unit]));
    assert_eq!(
        throws.filter(|dice| shaken(ALONE, NOBODY).roll(dice).unit("69th").is_steady()).count(),
        16
    );
}

#[test]
fn the_chances_of_a_rally() {
    let row = |class| {
        Rating::ALL
            .iter()
            .map(|&rating| percent(Rally::chance(class, rating)))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!([Class::A, Class::B].map(row), ["69.4% 55.6% 41.7% 27.8% 13.9%"; 2]);
    assert_eq!(row(Class::C), "55.6% 44.4% 33.3% 22.2% 11.1%");
    assert_eq!(row(Class::E), "27.8% 22.2% 16.7% 11.1% 5.6%");
}

#[test]
fn a_unit_in_range_of_guns_may_rally_only_behind_a_friendly_line() {
    shaken(ALONE, GUNS).roll(&[3]).never_logs("rally");
    shaken("French\nNey 100/68 0: 76th | 69th", GUNS).roll(&[3]).logs("69th tries to rally");
    shaken(ALONE, "Austrian\nMack 100/101 180: Guns, kind='medium guns'")
        .roll(&[3])
        .logs("69th tries to rally");
}

#[test]
fn only_broken_units_are_rallied_unless_the_order_says_otherwise() {
    Sketch::new(ALONE, NOBODY).edit("69th: shaken").turns(1).is("69th", "shaken");
    Sketch::new(ALONE, NOBODY).edit("69th: broken").turns(1).is("69th", "shaken");
    Sketch::new(ALONE, NOBODY).edit("69th: broken").roll(&[1]).is("69th", "dispersed");
    Sketch::new(ALONE, NOBODY)
        .edit("69th: broken")
        .order("ney: rally never")
        .turns(1)
        .is("69th", "broken")
        .stands("69th", 100.0, 48.0);
}

#[test]
fn the_best_officer_at_hand_leads_the_rally() {
    shaken(ALONE, NOBODY)
        .edit("chief-south: at 100/50")
        .roll(&[2, 3])
        .logs("Initiative (excellent) 2, needing 2: passed");
    shaken("French\nNey 100/60 0: 69th; 76th", NOBODY)
        .edit("69th: at 60/40")
        .roll(&[5])
        .logs("Initiative (regimental) 5, needing 6: failed");
}

/// A 6 to hit, a failed class test, then the die for madness.
fn under_fire(north: &str, die: u32) -> Sketch {
    let mut sketch = Sketch::new(ALONE, north);
    sketch.roll(&[6, 1, die, 4]);
    sketch
}

#[test]
fn a_unit_shaken_at_long_range_is_maddened_on_a_six_and_causes_no_reaction_test() {
    under_fire(GUNS, 6).is("69th", "battle-maddened").never_logs("Command reaction");
    assert!(under_fire(GUNS, 6).unit("69th").is_steady());
    under_fire(GUNS, 5).is("69th", "shaken and disordered").logs("Command reaction of Ney");
}

#[test]
fn short_range_fire_maddens_nobody() {
    under_fire("Austrian\nMack 100/76 180: Guns, kind='medium guns'", 6)
        .is("69th", "shaken and disordered")
        .never_logs("maddened");
}

#[test]
fn a_scenario_or_its_players_can_vary_the_chance_of_madness() {
    let chances =
        |scenario| ArmyId::BOTH.map(|army| Sketch::of(&scenario).battle.field[army].maddened_on);
    assert_eq!(chances(Sketch::scenario("schongrabern")), [Some(5), Some(6)]);
    assert_eq!(chances(Sketch::scenario("vimeiro").vary("maddened=3").unwrap()), [Some(3); 2]);
    assert_eq!(chances(Sketch::scenario("vimeiro").vary("maddened=off").unwrap()), [None; 2]);
    assert!(Sketch::scenario("vimeiro").vary("maddened=7").is_err());
    for (chance, becomes) in [(Some(4), "battle-maddened"), (None, "shaken and disordered")] {
        let mut sketch = Sketch::new(ALONE, GUNS);
        sketch.battle.field[ArmyId(0)].maddened_on = chance;
        sketch.roll(&[6, 1, 4]).is("69th", becomes);
    }
}

#[test]
fn artillery_is_at_minus_two_at_the_maddened_and_from_them() {
    Sketch::new(ALONE, GUNS)
        .edit("69th: maddened")
        .roll(&[5])
        .logs("Die 5, maddened target -2 = 3: unharmed");
    Sketch::new(ALONE, GUNS)
        .edit("guns: maddened")
        .roll(&[5])
        .logs("Die 5, maddened gunners -2 = 3: unharmed");
}

#[test]
fn madness_gives_plus_one_for_one_turn_of_combat_and_leaves_the_unit_shaken() {
    let fight = |dice: &[u32]| {
        let mut sketch = Sketch::new(ALONE, "Austrian\nMack 100/64 180: Reisky");
        sketch.edit("69th: maddened").order("ney: skirmish none; mack: skirmish none").roll(dice);
        sketch
    };
    fight(&[4])
        .logs("69th 4, battle-maddened +1 = 5")
        .is("69th", "shaken")
        .never_logs("Command reaction")
        .turns(1)
        .logs("69th 4, shaken -2 = 2");
    fight(&[1, 5]).is("69th", "broken");
}

#[test]
fn a_brigade_that_fails_its_reaction_halts_or_retires_for_two_turns() {
    let hit = |edits: &str, die| {
        let mut sketch = Sketch::new(
            "French\nNey 100/60 0: 76th; 69th; 39th",
            "Austrian\nMack 100/96 180: Guns, kind='medium guns'",
        );
        sketch.edit(edits).order("ney: attack mack").roll(&[6, 1, 1, die]);
        sketch
    };
    let orders = |sketch: &Sketch| sketch.view(0).status();
    says(orders(hit("76th: steady", 3).logs("It carries on")), "**Ney**: attack Mack");
    says(orders(hit("76th: steady", 2).logs("It halts")), "**Ney**: hold");

    let mut routed = hit("76th: shaken; 39th: shaken", 2);
    routed.logs("2, other units shaken or worse -2 = 0, needing 3: failed. It retires");
    let before = routed.unit("69th").pose.at.y;
    assert!(routed.roll(&[3]).roll(&[3]).unit("69th").pose.at.y <= before - 6.0);
    let halted = routed.unit("69th").pose.at;
    routed.roll(&[3]).stands("69th", halted.x, halted.y);
}

#[test]
fn a_brigade_with_over_half_its_units_lost_is_beaten() {
    let mut sketch = shaken("French\nNey 100/60 0: 69th; 76th; 39th", NOBODY);
    sketch.edit("76th: dispersed").roll(&[1]).logs("Ney has lost over half its units");
    assert_eq!(sketch.battle.field.brigades[0].spirit, Spirit::Beaten);
    says(sketch.refusal(0, "ney: hold"), "Ney is beaten");
}

/// Broken infantry runs 12 cm a turn, and is not rallied within 12 cm of the enemy.
#[test]
fn a_broken_units_card_gives_the_rate_that_it_runs_at_and_why_it_cannot_rally() {
    let card =
        |north: &str| Sketch::new(ALONE, north).edit("69th: broken").view(0).unit("69th").unwrap();
    let pursued = card("Austrian\nMack 100/70 180: Reisky");
    says(&pursued, "It moves 12 cm a turn.");
    says(&pursued, "It cannot try until it is 12 cm clear of the enemy");
    assert!(!card(NOBODY).contains("It cannot try"));
}
