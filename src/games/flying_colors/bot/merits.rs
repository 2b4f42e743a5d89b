//! What one ship's move is worth, in hull hits. The weights were fitted to simulated games.

use super::choices::is_standing_on;
use super::worth;
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::captain::{Captain, Gunner};
use crate::games::flying_colors::hex::{Berth, Hand, Hexes};
use crate::games::flying_colors::ship::Ship;
use crate::games::flying_colors::sight::is_ahead;

/// Beyond this a broadside does too little to steer by.
const TELLING_RANGE: Hexes = 6;
/// Ships this near support each other, or press an enemy.
const CLOSE: Hexes = 3;

// For each hull hit that she deals, and what is added to that by the state of her target.
const ON_A_WORN_HULL: f32 = 0.2;
const ON_A_FLAGSHIP: f32 = 0.5;
const ON_A_SINKING_SHIP: f32 = -1.0;
// For each that the broadsides which bear on her would deal.
const LOADED_AT_THE_END: f32 = -1.1;
const LOADED_AS_SHE_FIRES: f32 = -0.9;
const SPENT_AT_THE_END: f32 = -0.35;
// For each that her own would deal from where she ends. A shy ship fires only in defence.
const BEARING: f32 = 0.4;
const BEARING_IF_SHY: f32 = 0.85;

// For where a ship of the line ends. They count for less in a weaker ship.
const LINE_OF_BATTLE_FIREPOWER: f32 = 10.0;
const A_SHIP_IN_HER_COMMAND: f32 = 0.75;
const A_HEX_FROM_THE_FLAG: f32 = -0.35;
const OUT_OF_COMMAND: f32 = -1.2;
const A_FRIEND_CLOSE: f32 = 0.3;
const AN_ENEMY_CLOSE_IF_WORN: f32 = -1.0;
const AN_ENEMY_ASTERN: f32 = -0.2;
const AHEAD_OF_THE_NEAREST: f32 = -1.0;
/// An enemy who is out of command acts freely if she starts alongside.
const FREEING_AN_ENEMY: f32 = -0.4;
const TACKING: f32 = -0.5;

/// For each hex of her captain's misgivings.
const MISGIVING: f32 = -0.03;
/// How much more he minds those when he is pressing an attack, and how much less the risks.
const PRESSING: (f32, f32) = (12.0, 0.5);

/// The broadsides that bear to and from one berth.
#[derive(Clone, Copy, Default)]
struct Exchange {
    /// The hull hits of her best shot on each side, and what they are worth.
    ours: [(f32, f32); 2],
    /// The hull hits of the enemy's broadsides that are loaded, and of those that are spent.
    loaded: f32,
    spent: f32,
}

/// A judge of one ship's moves in one position.
pub struct Appraiser<'a> {
    captain: Captain<'a>,
    enemy_book: &'a Book,
    misgivings: Box<dyn Fn(Berth) -> f32 + 'a>,
    /// The enemy will not come to him, and he is not ahead.
    pub is_pressing: bool,
    enemies: Vec<&'a Ship>,
    friends: Vec<&'a Ship>,
    /// The nearest flagship, and her admiral's Range.
    flag: Option<(&'a Ship, Hexes)>,
    /// A copy of her, to be put at each berth as a target.
    dummy: Ship,
    /// Moves share most of their berths.
    known: Vec<(Berth, Exchange)>,
}

fn if_so(holds: bool, worth: f32) -> f32 {
    if holds { worth } else { 0.0 }
}

fn each(ships: &[&Ship], counts: impl Fn(&Ship) -> bool, worth: f32) -> f32 {
    ships.iter().filter(|it| counts(it)).count() as f32 * worth
}

/// The share of her hull that is gone.
fn wear(ship: &Ship) -> f32 {
    (f32::from(ship.hull_hits) / f32::from(ship.hull_capacity().max(1))).min(1.0)
}

impl<'a> Appraiser<'a> {
    pub fn new(captain: Captain<'a>, enemy_book: &'a Book) -> Self {
        let Captain { board, ship, .. } = captain;
        let (fleet, reach) = (ship.fleet, TELLING_RANGE + Hexes::from(captain.helm().mp) + 1);
        let is_near = |it: &&Ship| it.id != ship.id && it.berth.is_within(reach, ship.berth);
        let flags = board.by_seniority(fleet).into_iter().map(|it| (&board[it.aboard], it.range));
        let attacks = |it: &Ship| enemy_book[it.id].conduct.attacks();
        let hangs_back =
            is_standing_on(board, fleet.enemy()) || !board.fighting(fleet.enemy()).any(attacks);
        Self {
            captain,
            enemy_book,
            misgivings: Box::new(captain.misgivings()),
            is_pressing: hangs_back && !worth::is_ahead(board, fleet),
            enemies: board.targets(fleet).filter(is_near).collect(),
            friends: board.fighting(fleet).filter(is_near).collect(),
            flag: flags.min_by_key(|(flagship, _)| flagship.berth.distance(ship.berth)),
            dummy: ship.clone(),
            known: Vec::new(),
        }
    }

    /// Of the move through these berths.
    pub fn worth(&mut self, path: &[Berth]) -> f32 {
        let Captain { board, ship, .. } = self.captain;
        let (Some(&start), Some(&end)) = (path.first(), path.last()) else { return 0.0 };
        let (obedience, caution) = if self.is_pressing { PRESSING } else { (1.0, 1.0) };
        let firepower = board.tables.base_firepower(ship.counter.front.guns.rate, 1);
        let size = firepower.map_or(0.0, |(it, _)| f32::from(it)) / LINE_OF_BATTLE_FIREPOWER;
        let place = self.command(end) + self.company(end) + if_so(start != ship.berth, TACKING);
        let (dealt, suffered) = self.gunfire(path, end);
        dealt
            + caution * (suffered + size.min(1.0) * place)
            + obedience * MISGIVING * (self.misgivings)(end)
    }

    /// What her own fire is worth on this move, and the enemy's.
    fn gunfire(&mut self, path: &[Berth], end: Berth) -> (f32, f32) {
        let Captain { ship, shy, .. } = self.captain;
        let at_end = self.exchange(end);
        let bearing = at_end.ours[0].0 + at_end.ours[1].0;
        let (mut dealt, mut drawn) =
            (bearing * if shy { BEARING_IF_SHY } else { BEARING }, 0.0_f32);
        for hand in Hand::BOTH.into_iter().filter(|&hand| !shy && !ship.fired.has(hand)) {
            let hull = |it: &Exchange| it.ours[hand as usize].0;
            let along = path.iter().rev().map(|&berth| self.exchange(berth));
            let shots = along.filter(|it| hull(it) > 0.0);
            if let Some(best) = shots.max_by(|a, b| hull(a).total_cmp(&hull(b))) {
                dealt += best.ours[hand as usize].1;
                drawn = drawn.max(best.loaded - at_end.loaded);
            }
        }
        let lying = LOADED_AT_THE_END * at_end.loaded + SPENT_AT_THE_END * at_end.spent;
        (dealt, lying + LOADED_AS_SHE_FIRES * drawn)
    }

    fn exchange(&mut self, berth: Berth) -> Exchange {
        if let Some(&(_, known)) = self.known.iter().find(|it| it.0 == berth) {
            return known;
        }
        let Captain { board, book, ship, .. } = self.captain;
        let ours = Gunner { board, book, ship, unsteady: None };
        let mut exchange = Exchange::default();
        self.dummy.berth = berth;
        for &enemy in self.enemies.iter().filter(|it| it.berth.is_within(TELLING_RANGE, berth)) {
            let theirs = Gunner { book: self.enemy_book, ship: enemy, ..ours };
            let prize = 1.0
                + ON_A_WORN_HULL * wear(enemy)
                + if_so(board.admirals_aboard(enemy.id).next().is_some(), ON_A_FLAGSHIP)
                + if_so(enemy.hull_left() <= 0, ON_A_SINKING_SHIP);
            for hand in Hand::BOTH {
                let hull = ours.likely_hull(berth, hand, enemy);
                if hull > exchange.ours[hand as usize].0 {
                    exchange.ours[hand as usize] = (hull, hull * prize);
                }
                // At point blank only one side replies.
                if hand == Hand::Starboard || !enemy.berth.is_within(0, berth) {
                    let is_spent = enemy.fired.has(hand);
                    let sum = if is_spent { &mut exchange.spent } else { &mut exchange.loaded };
                    *sum += theirs.likely_hull(enemy.berth, hand, &self.dummy);
                }
            }
        }
        self.known.push((berth, exchange));
        exchange
    }

    /// What ending here does to keep ships in command.
    fn command(&self, end: Berth) -> f32 {
        let Some((flagship, range)) = self.flag else { return 0.0 };
        if flagship.id == self.captain.ship.id {
            return each(&self.friends, |it| it.berth.is_within(range, end), A_SHIP_IN_HER_COMMAND);
        }
        let distance = flagship.berth.distance(end);
        A_HEX_FROM_THE_FLAG * f32::from(distance) + if_so(distance > range, OUT_OF_COMMAND)
    }

    /// What the ships about her may do next turn.
    fn company(&self, end: Berth) -> f32 {
        let Captain { board, ship, .. } = self.captain;
        let is_close = |it: &Ship| it.berth.is_within(CLOSE, end);
        let is_astern = |it: &Ship| {
            !it.dismasted
                && it.berth.is_within(TELLING_RANGE - 1, end)
                && is_ahead(end.heading.opposite(), it.berth.bow - end.bow)
        };
        let is_freed = |it: &Ship| it.berth.is_within(1, end) && board.is_out_of_command(it.id);
        let nearest = self.enemies.iter().map(|it| it.berth).min_by_key(|it| it.distance(end));
        let is_in_her_way = nearest.is_some_and(|it| is_ahead(it.heading, end.bow - it.bow));
        each(&self.friends, is_close, A_FRIEND_CLOSE)
            + each(&self.enemies, is_close, AN_ENEMY_CLOSE_IF_WORN * wear(ship))
            + each(&self.enemies, is_astern, AN_ENEMY_ASTERN)
            + each(&self.enemies, is_freed, FREEING_AN_ENEMY)
            + if_so(is_in_her_way, AHEAD_OF_THE_NEAREST)
    }
}
