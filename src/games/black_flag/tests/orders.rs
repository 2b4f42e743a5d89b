//! The order language, the autopilot and the lettered moves.

use super::sketch::{BLANK, Mission, has, lacks};
use crate::engine::Draft;
use crate::engine::words::strip_done;
use crate::games::black_flag::pirate::Posture;

/// A Marauder is 20 cm beyond where `straight` ends.
fn in_contact() -> Mission {
    Mission::of("solo").with("add Marauder; p1 at 45/34.5").pirates_spent()
}

#[test]
fn the_guides_opening_examples_fly_as_it_says() {
    let cases = [
        ("straight, wings evade", "45/14.5, heading north"),
        ("left, fins right 2", "36.5/11, heading north-east"),
        ("straight, jump straight", "45/26.5, heading north"),
        ("jump long left, about", "36.5/23, heading south"),
        ("right, wings slide left", "53.5/18, heading north-east"),
    ];
    for (order, pose) in cases {
        let mut mission = Mission::of("solo");
        mission.order(order);
        assert_eq!(mission.pose(), pose, "{order}");
    }
    has(
        &Mission::of("solo").read_back("straight, wings evade"),
        "Evasion 3, 6 of 7 power left.\nEscorts F1 and F2.",
    );
}

#[test]
fn weapons_are_fired_by_name_or_all_guns_at_once() {
    let log = in_contact().with_dice([1; 6]).order("straight, cannon p1, pod p1");
    assert!(log.contains("cannon at P1") && log.contains("launches 4 missiles at P1"), "{log}");
    let log = in_contact().order("fire");
    assert!(log.contains("cannon at P1") && !log.contains("missiles"), "{log}");
    has(&in_contact().with_dice([1; 6]).order("fire all"), "missiles");
    has(
        &in_contact().read_back("cannon p1"),
        "Cannon at P1, Range 2: 4 dice at 60% each, 2 rerolls. About 3.8 damage of 8",
    );
}

#[test]
fn a_move_whose_guns_do_not_bear_points_to_the_letters_that_have_a_shot() {
    let away = "left, fins left 2, fire";
    has(&in_contact().read_back(away), "For a shot, fly `move A`, `move B` or `move C` instead.");
    lacks(&in_contact().read_back("straight, fire"), "For a shot");
    lacks(&Mission::of("solo").read_back(away), "For a shot");
}

#[test]
fn vent_overrides_the_default() {
    let mut mission = in_contact();
    mission.with_dice([1; 6]).order("straight, cannon p1, pod p1, wings evade");
    mission.edit("anvil 1 disable cannon; p1 remove");
    mission.order("vent pod, straight, repair cannon");
    assert_eq!(
        ["pod", "wings", "targeter", "cannon"].map(|part| mission.part(part).cubes.count()),
        [0, 0, 2, 2]
    );
}

#[test]
fn steps_add_up_across_orders_and_a_forced_move_starts_afresh() {
    has(
        &in_contact().read_back("left; jump straight; cannon P1; wings evade"),
        "`left, jump straight, cannon P1, wings evade`",
    );
    has(&in_contact().read_back("left, wings evade\nright"), "`right`");
    has(&in_contact().read_back("left\nautopilot"), "on autopilot");
}

#[test]
fn spelling_is_forgiven_where_it_is_clear() {
    let spellings = [
        ("Anvil 1: Port then FIRE the can at P 1.", "left, cannon P1"),
        ("left fins right 90 and evade", "left, fins right 2, wings evade"),
        ("shoot the pirate", "fire"),
        ("s, missiles p1", "straight, pod P1"),
        ("jump long about", "jump long, about"),
    ];
    for (typed, understood) in spellings {
        assert_eq!(in_contact().draft(1, typed).unwrap().text(), understood);
    }
}

#[test]
fn a_refusal_names_the_cause_and_a_way_on() {
    let mission = in_contact();
    let cases = [
        ("striaght, canon p1", "Did you mean straight? Try `straight, cannon P1`."),
        ("left 2", "The forced move cannot turn that sharply. It goes: turn up to 45°, fly 12 cm."),
        ("straight, wings left", "Try `straight, wings slide left`."),
        ("wings slide", "must go left or right"),
        ("cannon p1, left", "Try `left, cannon P1`."),
        (
            "laser p1",
            "Your Fighter has no laser. It has targeter, jump, wings, cannon, pod and fins.",
        ),
        ("cannon p7", "There is no pirate P7."),
        ("cannon f1", "“f1” makes no sense there"),
        ("anvil 2: left", "not yours to fly"),
        ("escort f3", "No freighter F3"),
        ("left, escort", "cannot share an order"),
        ("chase", "`chase` needs a pirate"),
        ("cannon north", "I read that as `cannon, straight`. The forced move comes first"),
        ("about", "An about-turn is the end of"),
        ("fire fins right", "not one of the uses of the fins"),
        ("xyzzy", "not a word that a ship knows"),
    ];
    cases.iter().for_each(|(typed, why)| mission.refuses(typed, why));
}

#[test]
fn carrying_on_keeps_the_most_freighters_at_range_one_and_fires_what_bears() {
    has(&Mission::of("solo").order(""), "on autopilot, flies `straight`");
    has(&in_contact().order(""), "on autopilot, flies `straight, cannon P1, pod P1`");
    has(&Mission::of("solo").with("anvil 1 disable fins").order(""), "`straight, repair fins`");
}

#[test]
fn the_autopilot_shoots_the_pirate_nearest_a_freighter_and_one_that_flees_last() {
    let mut mission = in_contact().with("add Marauder; p2 at 40/28").pirates_spent();
    has(&mission.read_back(""), "cannon P2");
    mission.board.pirates[1].posture = Posture::Fleeing;
    has(&mission.read_back(""), "cannon P1");
}

#[test]
fn escort_and_chase_stand_and_may_be_given_out_of_turn() {
    let mut mission = Mission::of("pair").with("add Ravager; p1 at 85/40").pirates_spent();
    mission.order("escort f3");
    assert!(mission.pilot(1).at().range(mission.board.freighters[2].at) == 1, "{}", mission.pose());
    assert_eq!(mission.order("chase p1"), "");
    mission.order_for(2, "");
    has(&mission.order(""), "at P1");
}

#[test]
fn escort_until_contact_runs_rounds_until_a_shot_is_possible() {
    let mut mission = Mission::of("solo").with("add Marauder");
    // It comes on 12 cm a round, as does the pilot: 61 cm apart after one round, and 37 after two.
    let log = mission.with_dice([BLANK, 0, 0]).order("escort until contact");
    assert_eq!((mission.board.round, mission.pilot(1).cruising), (3, false));
    lacks(&log, "gun");
    has(&mission.report, "rounds 1-2: contact");
}

#[test]
fn the_three_letters_are_different_moves_and_each_button_flies_its_own() {
    let mission = in_contact();
    let buttons = mission.view(0).shortcuts();
    let labels: Vec<&str> = buttons.iter().map(|button| &*button.label).collect();
    assert_eq!(
        labels,
        ["A · Escort, fire at P1", "B · Attack P1", "C · Evade, fire at P1", "Autopilot"]
    );
    let [a, b, c] =
        [0, 1, 2].map(|nth| mission.draft(1, strip_done(&buttons[nth].orders).0).unwrap().text());
    assert_eq!(
        (&*a, &*c),
        ("straight, cannon P1, pod P1", "straight, wings evade, cannon P1, pod P1")
    );
    assert!(b != a && b != c && b.contains("cannon P1"), "{b}");
}

#[test]
fn a_letter_from_before_another_pilot_flew_is_refused() {
    let mut mission = Mission::of("pair").with("add Harasser");
    let old = mission.view(0).shortcuts().remove(0).orders;
    mission.order_for(2, strip_done(&old).0);
    mission.refuses(strip_done(&old).0, "its letters have changed");
}

#[test]
fn a_half_typed_order_is_completed() {
    let offers = |typed| -> Vec<String> {
        in_contact()
            .view(1)
            .suggest(&Draft::default(), typed, 25)
            .into_iter()
            .map(|offer| offer.order)
            .collect()
    };
    assert_eq!(offers("straight, ca"), ["straight, cannon P1"]);
    assert_eq!(offers("straight")[0], "straight");
    assert!(offers("left").contains(&"left, wings evade".to_owned()));
    assert!(offers("es").contains(&"escort F1".to_owned()));
}
