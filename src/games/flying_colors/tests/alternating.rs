//! The alternating pace (specification §3): a command at a time, and then the ships out of command.

use super::table::Table;
use crate::games::flying_colors::board::CommandKind;
use crate::games::flying_colors::event::Event;
use crate::games::flying_colors::ship::FleetId;

fn sadras() -> Table {
    Table::of("sadras", &["alternating"])
}

/// Two commands a side: each admiral is made to lead a group.
fn fort_royal() -> Table {
    let mut table = Table::of("fort-royal", &["alternating"]);
    let battle = &mut table.battle;
    let round = battle.board.round.take();
    for book in &mut battle.books {
        book.leads = battle
            .board
            .by_seniority(book.fleet)
            .iter()
            .map(|it| (it.id, CommandKind::Group))
            .collect();
        book.form_commands(&mut battle.board);
    }
    battle.board.round = round;
    table
}

/// Who was given a go, in order.
fn goes(table: &Table) -> Vec<String> {
    let go = |event: &Event| if let Event::Activated { who } = event { who.clone() } else { None };
    table.events.iter().filter_map(|told| go(&told.event)).collect()
}

#[test]
fn the_winner_of_the_initiative_is_asked_first_and_the_turn_ends_when_both_have_moved() {
    let mut table = sadras();
    assert!(table.report().contains("The British move first in turn 1."));
    assert_eq!(
        (table.awaited().as_str(), table.standing().prompt.as_str()),
        ("British", "orders for Hughes's command, turn 1")
    );
    table.send("British", "");
    assert_eq!(table.ship("Monmouth").berth.bow.to_string(), "B2611");
    assert_eq!(table.ship("Héros").berth.bow.to_string(), "B5202");
    assert_eq!((table.awaited().as_str(), table.board().turn), ("French", 1));
    table.send("French", "");
    assert_eq!((table.moved().as_str(), table.board().turn), ("", 2));
    assert!(
        table.report().starts_with("Sadras, turn 1 of 12: Suffren's command moves"),
        "{}",
        table.report()
    );
}

#[test]
fn send_one_plays_a_single_ship_and_asks_again() {
    let mut table = sadras();
    assert!(
        table
            .read_back("British", "exeter: back, ahead 1; one ship")
            .ends_with("This go moves **Exeter**.")
    );
    table.send("British", "exeter: back, ahead 1; one ship");
    assert_eq!((table.moved().as_str(), table.awaited().as_str()), ("Exeter", "British"));
    table.send("British", "one ship");
    assert_eq!(table.moved(), "Monmouth Exeter");
    table.refuses("British", "exeter: ahead 1", "Exeter has moved this turn");
    assert_eq!(table.send("British", "").awaited(), "French");
    assert_eq!(table.ship("Exeter").berth.bow.to_string(), "A2620");
}

#[test]
fn orders_sent_out_of_turn_are_held_in_secret_for_the_ships_move() {
    let mut table = sadras();
    let before = table.standing();
    table.send("French", "brillant: back, ahead 1; all: hold fire");
    assert!(table.events.is_empty() && table.standing() == before);
    assert!(table.battle.lookout_of(FleetId::First).held.plots.is_empty());
    table.send("British", "");
    assert!(table.read_back("French", "").contains("**Brillant**, this turn: back, ahead 1"));
    assert!(!table.read_back("French", "brillant: belay").contains("this turn: back"));
    table.send("French", "");
    assert_eq!(table.ship("Brillant").berth.bow.to_string(), "A5204");
    assert!(table.battle.held[1].plots.is_empty());
}

#[test]
fn sides_alternate_by_commands_and_may_choose_which_goes() {
    let mut table = fort_royal();
    assert_eq!(goes(table.send("British", "drake: next")), ["Drake's command"]);
    assert_eq!(goes(table.send("French", "")), ["Bougainville's command"]);
    assert_eq!(goes(table.send("British", "")), ["Hood's command"]);
    // The ships out of command follow with no question.
    assert_eq!(goes(table.send("French", "")), ["de Grasse's command"]);
    assert_eq!(table.board().turn, 2);
}

#[test]
fn a_command_that_has_begun_to_move_is_finished_first() {
    let mut table = fort_royal();
    table.send("British", "barfleur: next, one ship");
    assert_eq!(goes(table.send("British", "drake: next")), ["Hood's command"]);
}

#[test]
fn commands_left_over_are_played_in_a_row_without_asking_again() {
    let mut table = fort_royal();
    let french = table.board().by_seniority(FleetId::Second)[1].id;
    table.battle.board.commands.retain(|command| command.admiral != french);
    table.battle.books[0].move_first = false;
    table.battle.board.round =
        Some(crate::games::flying_colors::turn::round::Round::new(FleetId::Second));
    let mut round = table.battle.board.round.clone().unwrap();
    round.advance(&table.battle.board, &table.battle.books);
    table.battle.board.round = Some(round);
    table.send("French", "");
    assert_eq!(goes(table.send("British", "")), ["Hood's command", "Drake's command"]);
}

#[test]
fn a_ship_out_of_command_is_asked_for_only_if_she_is_marked_ask() {
    let mut table = sadras();
    let exeter = table.ship("Exeter").id;
    table.battle.board.commands[0].ships.retain(|&ship| ship != exeter);
    table.send("British", "exeter: ask").send("French", "");
    assert_eq!(table.standing().prompt, "orders for Exeter, turn 1");
    assert_eq!(
        table.send("British", "exeter: back, ahead 1").ship("Exeter").berth.bow.to_string(),
        "A2620"
    );
}

#[test]
fn a_fleet_with_no_command_still_has_a_go_each_turn() {
    let mut table = sadras();
    table.battle.board.commands.truncate(1);
    table.send("British", "");
    assert_eq!(table.standing().prompt, "orders for the French fleet, turn 1");
    assert_eq!(table.send("French", "").ship("Héros").berth.bow.to_string(), "B5204");
}

#[test]
fn until_contact_runs_on_once_both_have_sent_it() {
    let mut table = sadras();
    assert_eq!(table.send("British", "until contact").awaited(), "French");
    table.send("French", "all: engage 3, full sail until contact");
    assert!(
        table.board().turn > 2 && (4..=10).contains(&table.board().gap()),
        "{}",
        table.report()
    );
    assert!(table.report().contains("play stops for orders"), "{}", table.report());
}

#[test]
fn its_orders_are_refused_at_the_plotted_pace() {
    for order in ["exeter: ask", "one ship", "hughes: next"] {
        Table::of("sadras", &[]).refuses("British", order, "for the alternating pace");
    }
}
