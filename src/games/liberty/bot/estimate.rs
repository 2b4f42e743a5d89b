//! How good a position looks to the easy bot, in supply points. It takes every hidden block to be
//! an average one.

use std::rc::Rc;

use super::troops::{Troops, soft_step};
use crate::games::liberty::board::{Board, Weather};
use crate::games::liberty::force::Force;
use crate::games::liberty::setup::{Army, ByHex, Hex, Terrain};

/// What a key town is worth beyond its supply.
const KEY_TOWN: f32 = 2.5;
/// What a winning position is worth in the last turn. Before that it counts for less.
const VICTORY: f32 = 8.0;
const STEP: f32 = 0.3;
/// What a step loses for each hex between it and the nearest town to be taken.
const DISTANCE: f32 = 0.06;
/// The chance that the enemy makes an attack that is open to him.
const MENACE: f32 = 0.45;

/// The attacker's chance of taking the hex, and the steps that he gains on the exchange.
fn assault(attack: Troops, defence: Troops, rounds: u8) -> (f32, f32) {
    if !defence.any() {
        return (1.0, 0.0);
    }
    let (mut attackers, mut defenders) = (attack.steps, defence.steps);
    for _ in 0..rounds {
        attackers = (attackers - defenders.max(0.0) * defence.fire / defence.steps).max(0.0);
        defenders -= attackers * attack.fire / attack.steps;
    }
    let margin = defenders / (0.45 * defence.steps.sqrt());
    (soft_step(-margin), defence.steps - defenders.max(0.0) - (attack.steps - attackers))
}

/// What does not change while the bot weighs its moves.
struct Country {
    enemy: ByHex<Troops>,
    /// The strongest enemy force that could reach each hex.
    threat: ByHex<Troops>,
    to_goal: ByHex<u8>,
}

/// What the bot makes of its view.
#[derive(Clone)]
pub struct Estimate<'a> {
    board: &'a Board,
    army: Army,
    own: ByHex<Troops>,
    country: Rc<Country>,
}

impl<'a> Estimate<'a> {
    pub fn new(board: &'a Board, force: &Force) -> Self {
        let (setup, army) = (&*board.setup, force.army);
        let at_large =
            setup.blocks().filter(|&id| setup[id].army != army && !board.prisoners.contains(&id));
        let all: Troops = at_large.map(|id| Troops::of(setup, id, setup[id].strength.into())).sum();
        let average = all * (0.9 / all.blocks.max(1.0));
        let empty = || ByHex::filled(setup, Troops::default());
        let (mut own, mut enemy, mut threat) = (empty(), empty(), empty());
        for (block, hex) in force.on_map() {
            own[hex] = own[hex] + Troops::of(setup, block.id, block.strength.into());
        }
        let last_word = board.turn == setup.turns() && board.first() != army;
        for from in setup.hexes().filter(|&hex| board.holds(army.enemy(), hex)) {
            let count = f32::from(board.counts[from][army.enemy()]);
            enemy[from] = average * count;
            for &(next, terrain) in setup[from].sides.iter().filter(|_| !last_word) {
                let open = terrain == Terrain::Water && !board.holds(army, next);
                let beyond = setup[next]
                    .sides
                    .iter()
                    .filter(|(_, onward)| open && *onward == Terrain::Water);
                let coming = average * count.min(setup.limit(from, next) as f32);
                for hex in beyond.map(|&(hex, _)| hex).chain([next]) {
                    threat[hex] =
                        if coming.steps > threat[hex].steps { coming } else { threat[hex] };
                }
            }
        }
        let wanted = |hex: &Hex| {
            !board.friendly(army, *hex) && (setup.key_towns.contains(hex) || setup[*hex].supply > 2)
        };
        let to_goal = setup.distances(setup.hexes().filter(wanted));
        Self { board, army, own, country: Rc::new(Country { enemy, threat, to_goal }) }
    }

    pub fn shifted(&self, from: Option<Hex>, leaving: Troops, to: Hex, arriving: Troops) -> Self {
        let mut next = self.clone();
        if let Some(from) = from {
            next.own[from] = next.own[from] + leaving * -1.0;
        }
        next.own[to] = next.own[to] + arriving;
        next
    }

    pub fn value(&self) -> f32 {
        let (board, setup) = (self.board, &*self.board.setup);
        let (mut value, mut supply, mut towns) = (0.0, 0.0, 0.0);
        for hex in setup.hexes() {
            let (held, troops) = self.prospects(hex);
            let (points, key) =
                (f32::from(setup[hex].supply), f32::from(setup.key_towns.contains(&hex)));
            let british = if self.army == Army::British { held } else { 1.0 - held };
            value += held * (points + key * KEY_TOWN) + troops;
            (supply, towns) = (supply + british * points, towns + british * key);
        }
        let (high, low) = (setup.british_at_least, setup.american_at_most);
        let above =
            |has: f32, least: u16, spread: f32| soft_step((has + 0.5 - f32::from(least)) / spread);
        let british_win = above(supply, high.supply, 1.0) * above(towns, high.towns, 0.4);
        let american_win = (1.0 - above(supply - 1.0, low.supply, 1.0))
            * (1.0 - above(towns - 1.0, low.towns, 0.4));
        let lead = if self.army == Army::British {
            british_win - american_win
        } else {
            american_win - british_win
        };
        value + lead * VICTORY * f32::from(board.turn) / f32::from(setup.turns())
    }

    /// The chance of holding a hex, and what the troops in it are worth.
    fn prospects(&self, hex: Hex) -> (f32, f32) {
        let (board, setup, country) = (self.board, &*self.board.setup, &*self.country);
        let (own, enemy, threat) = (self.own[hex], country.enemy[hex], country.threat[hex]);
        let rounds = board.weather.rounds();
        let (held, exchange) = match (own.any(), enemy.any()) {
            (true, true)
                if board.battle(hex).is_some_and(|battle| battle.attacker != self.army) =>
            {
                let (lost, exchange) = assault(enemy, own, rounds);
                (1.0 - lost, -exchange)
            }
            (true, true) => assault(own, enemy, rounds),
            (false, true) => (0.0, 0.0),
            (false, false) if setup[hex].home != Some(self.army) => (0.0, 0.0),
            _ if threat.any() => {
                (1.0 - MENACE * assault(threat, own, Weather::Fair.rounds()).0, 0.0)
            }
            _ => (1.0, 0.0),
        };
        if board.turn == setup.turns() {
            return (held, 0.0);
        }
        let mut kept = 1.0;
        if board.turn == setup.turns_a_year && own.any() {
            let room =
                f32::from(setup[hex].supply) + own.leaders * f32::from(setup.leader_shelters);
            kept = if setup[hex].home.is_some() { (room / own.blocks).min(1.0) } else { 0.0 };
        }
        let far = f32::from(country.to_goal[hex].min(4));
        (held, STEP * exchange + kept * (STEP * own.steps - DISTANCE * far * own.marching))
    }
}
