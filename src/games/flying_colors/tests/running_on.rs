//! `until contact` stands until contact.

use super::sketch::Sketch;
use super::table::{Table, scenario};
use crate::dice::Dice;
use crate::engine::{Game, SeatId};
use crate::games::flying_colors::FlyingColors;

const HASTE: &str = "all: engage 3, full sail until contact";
const STANDS: &str = "`until contact` stands until you are within 10";

fn send(table: &mut Table, british: &str, french: &str) -> u32 {
    table.ask(|_, seat| [british, french][usize::from(seat.0)].to_owned()).board().turn
}

fn sadras(dice: &[u32]) -> Table {
    let dice = Dice::loaded(dice.iter().copied());
    Table::seating(&scenario("sadras", &[]).unwrap(), &[SeatId(0), SeatId(1)], dice)
}

#[test]
fn the_sides_need_not_send_it_in_the_same_turn() {
    let mut table = sadras(&[]);
    assert_eq!(send(&mut table, "until contact", ""), 2);
    assert!(table.read_back("British", "").contains(STANDS));
    assert!(!table.read_back("French", "").contains(STANDS));
    assert!(send(&mut table, "", "until contact") > 3);
}

#[test]
fn one_turn_takes_it_back_for_good() {
    let mut table = sadras(&[]);
    send(&mut table, "until contact", "");
    assert!(table.read_back("British", "one turn").contains("Turns no longer run on."));
    assert_eq!(send(&mut table, "one turn", "until contact"), 3);
    assert_eq!(send(&mut table, "", ""), 4);
}

/// Four initiatives, and then the wind's die for turn 5.
#[test]
fn after_a_wind_shift_it_is_said_to_stand_and_carrying_on_runs_on() {
    let mut table = sadras(&[9, 0, 9, 0, 9, 0, 9, 0, 6]);
    assert_eq!(send(&mut table, "until contact", "until contact"), 5);
    assert!(table.report().contains("`until contact` still stands"), "{}", table.report());
    assert!(table.read_back("French", "").contains(STANDS));
    let mut stops = 0;
    while table.board().turn < 9 && table.board().gap() > 10 {
        send(&mut table, "", "");
        assert!(table.report().to_lowercase().contains("play stops"), "{}", table.report());
        stops += 1;
    }
    assert!(stops < 4, "it asked at every turn");
}

#[test]
fn it_lapses_at_contact() {
    let mut table = sadras(&[]);
    send(&mut table, HASTE, HASTE);
    while table.board().gap() > 10 {
        send(&mut table, "", "");
    }
    assert!(table.battle.books.iter().all(|book| book.running_on.is_empty()));
    let read_back = table.read_back("British", "");
    assert!(read_back.contains("plain sail within 14") && !read_back.contains("until contact"));
    let turn = table.board().turn;
    assert_eq!(send(&mut table, HASTE, HASTE), turn + 1);
    assert!(!table.report().contains("play stops"), "{}", table.report());
}

#[test]
fn fleets_that_come_no_nearer_are_stopped_before_the_day_is_wasted() {
    let sketch =
        Sketch::of("British: Superb A1010-1009, anchored\nFrench: Héros A4010-4009, anchored");
    let dice = [9, 0, 9, 0, 9, 0, 9, 0, 0];
    let sketch = sketch.british("until contact").french("until contact").send(dice);
    assert_eq!(sketch.board().turn, 6);
    assert!(sketch.report().iter().any(|line| line.starts_with("The fleets are no nearer")));
}

#[test]
fn all_of_a_team_must_have_sent_it() {
    let mut table = Table::of("sadras", &["teams"]);
    let seats = table.standing().awaiting.seats().to_vec();
    let from = |sends: bool| if sends { "until contact" } else { "" }.to_owned();
    assert_eq!(table.ask(|_, seat| from(seat != seats[0])).board().turn, 2);
    assert!(table.ask(|_, seat| from(seat == seats[0])).board().turn > 3);
}

#[test]
fn at_the_alternating_pace_it_outlasts_other_orders() {
    let mut table = Table::of("sadras", &["alternating"]);
    table.send("British", "until contact").send("French", "");
    while table.awaited() == "British" {
        table.send("British", "all: engage 3");
    }
    let turn = table.board().turn;
    assert!(table.send("French", HASTE).board().turn > turn + 1, "{}", table.report());
}

#[test]
fn the_saintes_ii_comes_to_first_fire_in_five_waits_on_one_order_a_side() {
    let saintes = scenario("saintes-2", &[]).unwrap();
    for game in 0..6 {
        let mut table = Table::seeded(&saintes, game);
        assert!(FlyingColors::shortcuts(&table.battle.lookout(None))[0].main);
        send(&mut table, HASTE, HASTE);
        let mut waits = 1;
        while table.board().last_fire.is_none() {
            send(&mut table, "", "");
            waits += 1;
            assert!(waits <= 5, "game {game} is still waiting on turn {}", table.board().turn);
        }
    }
}
