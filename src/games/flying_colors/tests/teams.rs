//! Several players on a side.

use super::table::{Table, scenario};
use crate::dice::Dice;
use crate::engine::Game;
use crate::games::flying_colors::FlyingColors;
use crate::text::join;

fn sadras() -> Table {
    Table::of("sadras", &["teams"])
}

fn ships_of(table: &Table, seat: &str) -> String {
    let own = table.board().ids(|ship| table.board().is_under(ship.id, table.seat(seat)));
    join(own.iter().map(|&ship| &table.board()[ship].name), " ")
}

#[test]
fn a_fleet_is_shared_by_division_or_by_admiral() {
    assert_eq!(ships_of(&sadras(), "British van"), "Monmouth Burford Eagle");
    let table = Table::of("fort-royal", &["teams-by-admiral"]);
    assert_eq!(ships_of(&table, "British under Drake"), "Resolution Montagu Gibraltar");
    let briefing = FlyingColors::briefing(&scenario("sadras", &["teams"]).unwrap());
    let needed = briefing.seats.iter().filter(|seat| !seat.optional).map(|seat| &seat.name);
    assert_eq!(join(needed, ", "), "British centre, French centre");
    assert!(scenario("fort-royal", &["teams", "teams-by-admiral"]).is_err());
}

#[test]
fn the_ships_of_an_empty_seat_fall_to_the_senior() {
    let seats = ["British centre", "British rear", "French centre"].map(|name| sadras().seat(name));
    let table = Table::seating(&scenario("sadras", &["teams"]).unwrap(), &seats, Dice::loaded([]));
    assert_eq!(table.awaited(), "British centre, British rear, French centre");
    assert_eq!(ships_of(&table, "British centre"), "Monmouth Burford Eagle Worcester Superb Hero");
}

#[test]
fn each_orders_only_his_own_ships() {
    let mut table = sadras();
    table.refuses("British van", "exeter: tack", "Exeter takes her orders from the British rear");
    table.refuses("British van", "rear: withdraw", "from the British rear");
    table.refuses(
        "British van",
        "hughes: group",
        "Superb takes her orders from the British centre",
    );
    let van = table.seat("British van");
    table.ask(|_, seat| if seat == van { "all: starboard together" } else { "" }.to_owned());
    let headings = table.board().ships[..9].iter().map(|ship| ship.berth.heading);
    assert_eq!(join(headings, ""), "555444444");
}

#[test]
fn only_a_ship_may_be_named_with_a_b() {
    let table = Table::of("sadras", &[]);
    assert_eq!(
        table.read_back("French", "vengeur-b: full sail"),
        table.read_back("French", "vengeur: full sail")
    );
    for order in
        ["van-b: full sail", "suffren-b: full sail", "ft all: full sail", "all: full-b sail"]
    {
        table.refuses("French", order, "");
    }
}

#[test]
fn the_same_signal_from_the_whole_team_is_one_signal() {
    let mut table = sadras();
    table.ask(|_, _| "all: starboard in succession".to_owned());
    let headings = table.board().ships[..9].iter().map(|ship| ship.berth.heading);
    assert_eq!(join(headings, ""), "544444444");
}

#[test]
fn ships_can_be_handed_over_and_a_seat_with_none_is_not_waited_for() {
    let mut table = sadras();
    let rear = table.seat("British rear");
    table.ask(|_, seat| if seat == rear { "all: give to van" } else { "" }.to_owned());
    assert!(table.report().contains("The British van takes over: rear."), "{}", table.report());
    assert!(!table.awaited().contains("British rear"));
    assert!(ships_of(&table, "British van").ends_with("Isis Monarca Exeter"));
    table.refuses("British van", "exeter: give to suffren", "Your team has no seat");
}

#[test]
fn one_who_resigns_leaves_his_ships_to_the_team_and_the_last_loses_the_battle() {
    let mut table = sadras();
    for seat in ["British centre", "British rear"] {
        let seat = table.seat(seat);
        table.battle.resign(seat);
        assert!(table.board().ending.is_none());
    }
    assert_eq!(ships_of(&table, "British van").split(' ').count(), 9);
    table.battle.resign(table.seat("British van"));
    assert_eq!(
        table.standing().awaiting.outcome().unwrap().summary,
        "The British resign. The French win."
    );
}

#[test]
fn a_seat_that_is_filled_again_has_its_ships_and_its_rank_back() {
    for (battle, option) in [("sadras", "teams"), ("fort-royal", "teams-by-admiral")] {
        for seat in FlyingColors::briefing(&scenario(battle, &[option]).unwrap()).seats {
            let (mut table, before) = (Table::of(battle, &[option]), Table::of(battle, &[option]));
            assert!(
                super::super::reinstate(&mut table.battle, &seat).is_err(),
                "it has not resigned"
            );
            table.battle.resign(seat.id);
            super::super::reinstate(&mut table.battle, &seat).unwrap();
            assert_eq!(table.board().officers, before.board().officers);
            assert_eq!(ships_of(&table, &seat.name), ships_of(&before, &seat.name));
            assert_eq!(table.awaited(), before.awaited());
        }
    }
}

#[test]
fn at_the_alternating_pace_only_those_with_ships_in_the_command_are_asked() {
    let table = Table::of("sadras", &["alternating", "teams"]);
    assert_eq!(table.awaited(), "British centre, British van, British rear");
    let mut table = table;
    table.ask(|table, seat| {
        if seat == table.seat("British van") { "one ship" } else { "" }.to_owned()
    });
    assert_eq!(table.moved(), "Monmouth");
}
