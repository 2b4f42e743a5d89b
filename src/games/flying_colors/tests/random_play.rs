//! What must hold after every turn, whatever is ordered.

use std::collections::BTreeSet;

use super::sketch::{BRITISH, FRENCH, Sketch};
use crate::dice::{Dice, Seed};
use crate::games::contract_test::{Chance, Probe};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::board::{Board, TieKind};
use crate::games::flying_colors::event::{Event, Fate};
use crate::games::flying_colors::hex::Hand;
use crate::games::flying_colors::ship::{Colours, Sail, Ship};

const GAMES: u64 = 40;

#[test]
fn random_close_actions_keep_to_the_rules() {
    let mut seen = BTreeSet::new();
    for game in 0..GAMES {
        let mut chance = Chance::new(game);
        let mut sketch = Sketch::sadras_at_range_3();
        let signal = if game % 2 == 0 { "all: engage 1, grapple at will" } else { "all: engage 3" };
        sketch = sketch.british(signal).french(signal);
        while sketch.board().ending.is_none() {
            for fleet in [BRITISH, FRENCH].repeat(8) {
                let order =
                    FlyingColors::random_order(&sketch.battle.lookout_of(fleet), &mut chance);
                // These would end the action, or play more than one turn at a time.
                if !order.contains("withdraw") && !order.contains("until") {
                    sketch.try_order(fleet, &order).ok();
                }
            }
            let before = sketch.board().clone();
            check_the_broadsides(sketch.clone(), game);
            sketch = sketch.send_seeded(game);
            println!("game {game}, turn {}", before.turn);
            check_the_board(sketch.board());
            check_the_turn(&before, &sketch);
            seen.extend(sketch.events().filter_map(|event| match event {
                Event::Befell { fate: Fate::Struck, .. } => Some("struck"),
                Event::Befell { fate: Fate::TakenBy(_), .. } => Some("taken"),
                Event::Befell { fate: Fate::Dismasted, .. } => Some("dismasted"),
                Event::MeleeRound { .. } => Some("melee"),
                _ => None,
            }));
        }
    }
    assert_eq!(seen.len(), 4, "the games were too tame to prove much: {seen:?}");
}

fn check_the_board(board: &Board) {
    let mut taken = BTreeSet::new();
    for ship in board.on_map() {
        let name = &ship.name;
        assert!(ship.berth.hexes().all(|hex| taken.insert(hex)), "{name} shares a hex");
        assert!(board.terms.sheets.contains(ship.berth.bow), "{name} is off the map");
        assert!(
            ship.rigging_hits <= 15 && ship.dismasted == (ship.rigging_hits == 15),
            "{name}'s masts"
        );
        let hampered = ship.rigging_hits >= 6
            || ship.colours == Colours::Struck
            || board.tied_to(ship.id).count() > 0;
        assert!(!(hampered && ship.sail == Sail::Full), "{name} is under full sail");
        assert!(!(ship.is_prize() && ship.burning), "{name} is a burning prize");
        let commands =
            board.commands.iter().filter(|command| command.ships.contains(&ship.id)).count();
        assert!(commands <= usize::from(ship.is_fighting()), "{name} is in {commands} commands");
    }
    for tie in &board.ties {
        let [a, b] = tie.ships.map(|ship| &board[ship]);
        assert!(
            a.is_on_map() && b.is_on_map(),
            "{} is held to {}, and one is gone",
            a.name,
            b.name
        );
        assert_eq!(a.berth.distance(b.berth), 1, "{} is held to {}", a.name, b.name);
        assert!(
            tie.kind == TieKind::Fouled || a.holder() != b.holder(),
            "{} grapples a friend",
            a.name
        );
    }
    for admiral in board.admirals.iter().filter(|admiral| admiral.is_serving()) {
        assert!(board[admiral.aboard].is_fighting(), "{} serves in a lost ship", admiral.name);
    }
}

fn check_the_turn(before: &Board, sketch: &Sketch) {
    let (after, salvos) = (sketch.board(), sketch.salvos());
    for (was, is) in before.ships.iter().zip(&after.ships) {
        let name = &is.name;
        let hits = |ship: &Ship| [ship.hull_hits, ship.rigging_hits];
        assert!(hits(was).iter().zip(hits(is)).all(|(&was, is)| was <= is), "{name} was mended");
        assert!(was.is_fighting() || is.is_lost(), "{name} came back");
        // The best allowance is 8, and she may then drift.
        let most = if was.dismasted || was.colours == Colours::Struck { 1 } else { 9 };
        assert!(was.berth.bow.distance(is.berth.bow) <= most, "{name} flew");
        let fired = salvos.iter().filter(|salvo| salvo.firer == *name).count();
        assert!(fired <= if was.is_fighting() { 2 } else { 0 }, "{name} fired {fired} broadsides");
        assert!(
            was.is_fighting() || salvos.iter().all(|salvo| salvo.target != *name),
            "{name} was lost, and fired on"
        );
    }
    assert!(after.shots.iter().all(|shot| after[shot.firer].fleet != after[shot.target].fleet));
}

/// The Status step clears the record of which sides have fired, so this plays only the activations.
fn check_the_broadsides(mut sketch: Sketch, game: u64) {
    sketch.step_with(&mut Dice::new(Seed::numbered(game, 0), 0), |turn| {
        let first = turn.initiative();
        turn.sequence(first).into_iter().for_each(|ship| turn.activate(ship));
    });
    for ship in &sketch.board().ships {
        let shots = sketch.board().shots.iter().filter(|shot| shot.firer == ship.id).count();
        let sides = Hand::BOTH.into_iter().filter(|&hand| ship.fired.has(hand)).count();
        assert_eq!(shots, sides, "{} fired one broadside twice", ship.name);
    }
}
