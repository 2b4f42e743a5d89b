//! The bot admiral.

use super::sketch::{BRITISH, Sketch};
use super::table::{Table, scenario};
use crate::engine::{Game, SeatId};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::rules::gunnery::End;
use crate::games::flying_colors::ship::FleetId;
use crate::text::join;

fn signals(table: &Table, seat: &str) -> String {
    table.bot(table.seat(seat))
}

#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn balance_he_beats_a_fleet_that_only_carries_on_four_times_in_five_from_either_side() {
    let games = std::env::var("ADJUTANT_SOAK").map_or(10, |games| games.parse().unwrap());
    let providien = scenario("providien", &[]).unwrap();
    for own in FleetId::BOTH {
        let winner = |game| {
            let mut table = Table::seeded(&providien, game);
            while table.board().ending.is_none() {
                table.ask(|table, seat| {
                    if seat == SeatId(own.index() as u8) { table.bot(seat) } else { String::new() }
                });
            }
            table.board().ending?.winner
        };
        let decided: Vec<FleetId> = (0..games).filter_map(winner).collect();
        let won = decided.iter().filter(|&&winner| winner == own).count();
        println!("{own:?}: won {won} of {} decided, in {games}", decided.len());
        assert!(won > 0 && 5 * won >= 4 * decided.len(), "{own:?} won {won} of {}", decided.len());
    }
}

#[test]
fn he_brings_his_fleet_down_in_formation() {
    let mut table = Table::of("sadras", &[]);
    for _ in 0..3 {
        table.ask(|table, seat| table.bot(seat) + "; one turn");
    }
    for fleet in FleetId::BOTH {
        let ships: Vec<_> = table.board().fighting(fleet).collect();
        assert!(ships.iter().all(|ship| !table.board().is_out_of_command(ship.id)));
        assert!(ships.windows(2).all(|pair| pair[0].berth.distance(pair[1].berth) <= 4));
    }
    assert!(table.board().gap() < 20);
}

#[test]
fn he_crosses_a_stern_that_is_offered() {
    let sketch = Sketch::of(
        "British: Superb A2709-2609, Hughes 3-7-3
         French: Héros A3014-3013, dismasted",
    );
    let orders = join(FlyingColors::autopilot(&sketch.battle.lookout_of(BRITISH)), ";");
    let sketch = sketch.british(&orders).send_seeded(1);
    assert_eq!(
        sketch.salvos()[0].rake.as_ref().map(|rake| rake.end),
        Some(End::Stern),
        "{}",
        sketch.log()
    );
}

#[test]
fn he_withdraws_a_cripple_and_takes_her_off_the_map_where_that_costs_nothing() {
    let mut table = Table::of("sadras", &[]);
    table.ship_mut("Exeter").hull_hits = 15;
    assert!(signals(&table, "British").ends_with("; exeter: keep away 7"));
    let mut table = Table::of("moonlight-battle", &[]);
    let ship = table.board().roster(FleetId::Second).next().unwrap().clone();
    table.ship_mut(&ship.name).hull_hits = ship.hull_capacity() - 2;
    assert!(signals(&table, "Spanish").ends_with(": withdraw regardless"));
}

#[test]
fn he_plays_for_the_scenarios_terms() {
    // The Spanish must take every ship, and the defenders have only to stay at anchor.
    let mut river = Table::of("san-nicolas", &[]);
    assert!(!signals(&river, "United Provinces").contains("weigh"));
    river.ship_mut("Cisne").berth = "A3913/1".parse().unwrap();
    assert!(signals(&river, "Spanish").starts_with("all: engage 1"));
    // Ahead on points as night falls, he risks nothing more. Behind, he closes.
    let mut table = Table::of("sadras", &[]);
    table.ship_mut("Exeter").dismasted = true;
    table.battle.board.turn = 12;
    assert!(signals(&table, "French").starts_with("all: keep away 7"));
    assert!(signals(&table, "British").starts_with("all: engage"));
}
