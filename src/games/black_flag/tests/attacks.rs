//! Guns, missiles, Criticals and the builds' traits.

use super::sketch::{BLANK, CRITICAL, Mission, has, lacks};
use crate::games::black_flag::board::{Ending, Fate};
use crate::games::black_flag::cards::{Cards, Cubes};
use crate::games::black_flag::pirate::Posture;
use crate::games::black_flag::rules::combat::{Face, Shot};
use crate::games::black_flag::space::Aspect;

/// After `straight`, the pilot is at 45/14.5 with a Marauder (Hull 8, Evasion 2) 20 cm ahead.
fn duel(build: &str, heading: &str) -> Mission {
    Mission::of(&format!("solo {build}"))
        .with(&format!("add Marauder; p1 at 45/34.5; p1 heading {heading}"))
        .pirates_spent()
}

#[test]
fn a_die_hits_on_the_weapons_hit_plus_evasion() {
    let log = duel("fighter", "south")
        .with_dice([3, 4, 8, BLANK])
        .order("straight, cannon p1, no rerolls");
    has(
        &log,
        "Range 2. Needs Hit 2, Evasion +2 = 4. Dice 3 4 8 Blank: 2 hits × 1 = 2 damage. Hull 6 \
         of 8.",
    );
}

#[test]
fn a_blank_always_misses_and_a_critical_always_hits() {
    let cards = Cards::built_in().unwrap();
    let weapon = |name| cards.part(name).unwrap().weapon.unwrap();
    assert!(!Shot::at_pirate(weapon("pod"), 0, Aspect::Front, false).is_hit(Face::Blank));
    let hopeless = Shot::at_pirate(weapon("plasma"), 6, Aspect::Front, false);
    assert!(hopeless.is_hit(Face::Critical) && !hopeless.is_hit(Face::Number(8)));
}

#[test]
fn the_rear_is_a_flank_too_and_adds_one_damage_in_all() {
    let mut flank = duel("fighter", "east").with("p1 at 46/34.5");
    has(
        &flank.with_dice([3, 3, 2, 1]).order("straight, cannon, no rerolls"),
        "flank -1 = 3. Dice 3 3 2 1: 2 hits × 1 = 2 damage",
    );
    let rear =
        duel("fighter", "north").with_dice([3, 3, 2, 1]).order("straight, cannon, no rerolls");
    has(&rear, "2 hits × 1, rear +1 = 3 damage");
    has(
        &duel("fighter", "north").with_dice([1; 4]).order("straight, cannon, no rerolls"),
        "no hit. Hull 8",
    );
}

#[test]
fn a_critical_on_a_pirate_does_one_more_and_a_heavys_two() {
    let dice = [CRITICAL, 1, 1, 1];
    has(
        &duel("fighter", "south").with_dice(dice).order("straight, cannon, no rerolls"),
        "Criticals +1 = 2 damage",
    );
    has(
        &duel("heavy", "south").with_dice(dice).order("straight, cannon"),
        "Criticals +2 = 3 damage",
    );
}

#[test]
fn the_targeter_rerolls_two_misses_with_power_that_nothing_else_needs() {
    let mut mission = duel("fighter", "south");
    has(
        &mission.with_dice([1, 1, 1, 5, 6, 2]).order("straight, cannon p1"),
        "Dice 1 1 1 5, rerolls 6 2: 2 hits",
    );
    assert_eq!(mission.part("targeter").cubes, Cubes::power(2));

    let mut short = duel("fighter", "south");
    has(
        &short
            .with_dice([1, 1, 1, 1, 6])
            .order("straight, cannon p1, wings slide left, fins left 2"),
        "rerolls 6: 1 hit",
    );
    assert_eq!(short.pilot(1).ship.power(), 0);
}

#[test]
fn each_of_a_gunships_attacks_lowers_evasion_for_the_next() {
    let mut mission = duel("gunship", "south");
    has(
        &mission.read_back("straight, fire, no rerolls"),
        "Laser at P1, Range 2: 2 dice at 70% each",
    );
    let log = mission.with_dice([1, 1, 1, 1, 3, 2]).order("straight, fire, no rerolls");
    has(
        &log,
        "Needs Hit 2, Evasion +1 = 3. Dice 3 2: 1 hit × 2 = 2 damage. Hull 6 of 8. Its Evasion \
         falls to 0.",
    );
    lacks(&log, "plasma");
}

#[test]
fn a_shot_that_does_not_bear_is_skipped_free() {
    let mut mission = duel("fighter", "south").with("p1 at 45/44");
    has(
        &mission.read_back("straight, cannon p1"),
        "P1 is at Range 3, and the cannon fires at Range 1-2",
    );
    has(&mission.read_back("straight"), "You could add `pod P1`");
    has(&mission.order("straight, cannon p1"), "holds fire");
    assert_eq!(mission.pilot(1).ship.power(), 7);
    has(
        &duel("fighter", "south").read_back("straight, fins left 2, cannon p1"),
        "outside the cannon's 90° arc",
    );
}

#[test]
fn a_second_gun_finds_another_target_only_if_none_was_named() {
    let two = || duel("heavy", "south").with("p1 hull 1; add Ravager; p2 at 50/36").pirates_spent();
    has(&two().with_dice([8; 7]).order("straight, fire"), "turret at P2");
    let mut named = two();
    has(
        &named.with_dice([8; 7]).order("straight, fire p1"),
        "P1 is no longer there for the turret",
    );
    assert!(named.part("turret").is_ready());
}

/// The Marauder plays `T2 L E`, so the missiles need 0 + 3.
#[test]
fn missiles_strike_after_their_target_has_acted_against_its_evasion_then() {
    let mut mission = Mission::of("solo").with("add Marauder; p1 at 45/44; p1 heading north");
    let log = mission.with_dice([5, 2, 3, BLANK, CRITICAL]).order("straight, pod p1");
    has(
        &log,
        "missiles at P1. Needs Hit 0, Evasion +3 = 3. Dice 2 3 Blank Critical: 2 hits × 1, \
         Criticals +1 = 3 damage.",
    );
    assert_eq!(mission.part("pod").cubes.to_string(), "1P 3H");
}

#[test]
fn a_kill_pays_its_class_and_its_bonus_points_to_the_last_to_hit() {
    let mut mission = Mission::of("pair")
        .with("add Ravager +2 Hull +2 Evasion; p1 at 53/30; p1 hull 2")
        .pirates_spent();
    has(
        &mission.with_dice([8; 4]).order_for(2, "straight, cannon"),
        "Anvil 2 destroys P1, for 5,000 cR.",
    );
    assert_eq!(
        (mission.pirate(1).posture, &mission.pilot(2).bounties[..]),
        (Posture::Destroyed, &[5000][..])
    );
}

/// Cannon: 4 × (0.6 + 0.1). With one reroll, a further die whenever any of the four misses.
#[test]
fn the_odds_are_exact() {
    let shot = Shot::at_pirate(
        Cards::built_in().unwrap().part("cannon").unwrap().weapon.unwrap(),
        2,
        Aspect::Front,
        false,
    );
    assert!((shot.mean(0) - 2.8).abs() < 1e-9);
    assert!((shot.mean(1) - (2.8 + 0.7 * (1.0 - 0.6_f64.powi(4)))).abs() < 1e-9);
    assert!((shot.odds(2)[0] - 0.4_f64.powi(6)).abs() < 1e-9);
}

/// Far from the convoy, the pilot ends its move 10 cm from a Marauder, which plays its first card
/// and fires.
fn ambush(build: &str, heading: &str) -> Mission {
    let edits = format!("anvil 1 at 10/60; anvil 1 heading {heading}; add Marauder; p1 at 10/82");
    let mission = Mission::of(&format!("solo {build}")).with(&edits);
    if heading == "south" { mission.with("anvil 1 at 10/84") } else { mission }
}

#[test]
fn a_critical_disables_the_part_that_a_die_names_and_its_heat_burns() {
    let mut mission = ambush("gunship", "north");
    let log =
        mission.with_dice([1, 1, 0, CRITICAL, 1, 1, 1, 5]).order("straight, plasma p1, no rerolls");
    has(&log, "Die 5 names the part: it loses the plasma. Its heat does 1 damage.");
    assert_eq!((mission.pilot(1).ship.hull, mission.pilot(1).ship.power()), (13, 7));
}

#[test]
fn a_choice_of_part_takes_the_last_unless_the_pilot_has_named_one() {
    let lose =
        |order, die| ambush("gunship", "north").with_dice([0, CRITICAL, 1, 1, 1, die]).order(order);
    has(&lose("straight", BLANK), "the pilot chooses: it loses the laser");
    has(&lose("straight, sacrifice jump", 7), "the pilot chooses: it loses the jump");
    has(&lose("straight, sacrifice jump", CRITICAL), "the attacker chooses: it loses the laser");
}

#[test]
fn an_undamaged_fighter_chooses_without_a_roll() {
    let log =
        ambush("fighter", "north").with_dice([0, CRITICAL, CRITICAL, 1, 1, 2]).order("straight");
    has(
        &log,
        "A Fighter with no part disabled chooses: it loses the fins.\nCritical on Anvil 1. Die 2 \
         names the part: it loses the jump",
    );
}

#[test]
fn a_guard_denies_the_flank_and_rear() {
    has(
        &ambush("fighter", "south").with_dice([0, 3, 1, 1, 1]).order("straight"),
        "1 hit × 1, rear +1 = 2 damage",
    );
    has(
        &ambush("heavy", "south").with_dice([0, 3, 1, 1, 1]).order("straight"),
        "= 4. Dice 3 1 1 1: no hit",
    );
}

#[test]
fn all_lose_when_every_pilot_is_destroyed() {
    let mut mission = ambush("fighter", "north").with("anvil 1 hull 2");
    mission.with_dice([0, 8, 8, 1, 1]).order("straight");
    assert_eq!(
        (mission.pilot(1).fate, mission.board.ending),
        (Fate::Destroyed, Some(Ending::SquadronLost))
    );
}
