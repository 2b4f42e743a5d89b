//! Columns that come onto the map, and reinforcements.

use super::{FIRST, SECOND, Trial, file};
use crate::engine::Presentation;
use crate::games::flying_colors::FlyingColors;

#[test]
fn a_column_comes_straight_on_with_a_hex_between_ships() {
    // The French are reaching, with 5 MP, and the British beating, with 2.
    let trial = Trial::of("saintes-2").send();
    assert_eq!([trial.lies("Hercule"), trial.lies("Souverain")], ["A3105/4", "A3102/4"]);
    assert_eq!(trial.lies("Marlborough"), "C4233/1");
    assert_eq!([FIRST, SECOND].map(|fleet| trial.board().fighting(fleet).count()), [1, 2]);
    assert_eq!(trial.board().ending, None);
}

#[test]
fn a_ship_whose_entry_is_blocked_waits() {
    let trial = Trial::of("saintes-2")
        .place("Hercule", "C4233-4234")
        .with("Hercule", |ship| ship.anchored = true);
    assert!(trial.activate("Marlborough", &[]).ship("Marlborough").is_yet_to_enter());
}

#[test]
fn a_ship_yet_to_enter_takes_signals_but_cannot_be_steered_or_fired_on() {
    let trial = Trial::of("saintes-2").place("Hercule", "C4333-4433");
    trial.refuses(FIRST, "marlborough: port", "not on the map yet");
    trial.refuses(SECOND, "hercule: fire at marlborough", "not on the map yet");
    assert_eq!(trial.check(FIRST, "all: full sail").unwrap().signals[0].0.len(), 36);
    trial.with("Hercule", |ship| ship.anchored = true).activate("Hercule", &[]);
}

#[test]
fn an_admiral_off_the_map_commands_through_the_entry_hex_to_ships_within_3() {
    let in_command = |at| {
        let mut trial = Trial::of("saintes-2").place("Hercule", at);
        trial.battle.books[1].form_commands(&mut trial.battle.board);
        !trial.board().is_out_of_command(trial.ship("Hercule").id)
    };
    assert!(in_command("A3105-3104"));
    assert!(!in_command("A3106-3105"));
}

#[test]
fn reinforcements_at_the_saintes_come_on_a_roll_of_the_turn_or_less() {
    let trial =
        Trial::opened(file("saintes-1"), &[2]).on_turn(3).step(&[4], |turn| turn.open_turn());
    assert_eq!(trial.ship("Centaur").entry(), None);
    let trial = trial.step(&[3], |turn| turn.open_turn());
    let trial = trial
        .order(SECOND, "all: hold fire")
        .order(FIRST, "all: hold fire")
        .activate("Centaur", &[]);
    assert_eq!(trial.lies("Centaur"), "A3333/1");
    assert!(trial.ship("Centaur").berth.long);
}

#[test]
fn at_grenada_each_ship_of_the_rear_rolls_for_a_hex_of_her_own() {
    let trial = Trial::opened(file("grenada"), &[1, 7, 7, 0, 1, 2, 3, 4, 5, 9]);
    let hexes =
        ["Sphinx", "Diadème", "Annibal"].map(|name| trial.ship(name).entry().unwrap().to_string());
    assert_eq!(hexes, ["A4701", "A4001", "A4901"]);
}

#[test]
fn ajax_joins_at_negapatam_on_turn_2_with_her_rigging_hurt() {
    let trial = Trial::of("negapatam").send();
    assert!(trial.ship("Ajax").is_yet_to_enter());
    // Reaching in a breeze is 6 MP, less 1 for three rigging hits.
    assert_eq!(trial.activate("Ajax", &[]).lies("Ajax"), "A5205/4");
}

#[test]
fn the_long_approach_at_the_saintes_plays_itself() {
    let order = "all: full sail until contact";
    let trial = Trial::of("saintes-2").order(FIRST, order).order(SECOND, order).send();
    assert!(trial.board().turn > 8, "play stopped on turn {}", trial.board().turn);
}

#[test]
fn a_column_off_the_map_is_read_back_as_a_line() {
    let view = Trial::of("saintes-2").battle.lookout_of(FIRST);
    assert!(
        FlyingColors::read_back(&view, &Default::default())
            .contains("**All**: line ahead, heading 1")
    );
}
