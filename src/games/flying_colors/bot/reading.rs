//! Guessing the enemy's standing orders from what anyone can see: how his ships last moved.

use super::choices::focus;
use super::easy::{BEATEN, SAFE_DISTANCE};
use super::tactic::FIRING_RANGE;
use crate::dice::Dice;
use crate::games::flying_colors::battle::Lookout;
use crate::games::flying_colors::board::{Board, Leg};
use crate::games::flying_colors::book::{Book, CLOSE_ACTION, Conduct};
use crate::games::flying_colors::captain::Captain;
use crate::games::flying_colors::helm::{Helm, Way};
use crate::games::flying_colors::hex::{Berth, Direction, Hand};
use crate::games::flying_colors::orders::{Plan, SailOrder, Third};
use crate::games::flying_colors::ship::{FleetId, Sail, Ship, ShipId};
use crate::games::flying_colors::sight::in_arc;
use crate::games::flying_colors::tables::Aim;

/// He watches no more ships than this, the nearest first.
const MOST_WATCHED: usize = 8;
/// Each move that a guess does not explain makes it this many times less likely.
const FOR_A_MISS: u32 = 6;
/// A guess is dropped once it has missed so many more moves than the best.
const MOST_MISSES_BEHIND: u32 = 2;

/// One signal that the whole fleet may be following.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    conduct: Conduct,
    target: Option<ShipId>,
    /// Its beaten ships keep away.
    draws_off: bool,
}

/// What one fleet's signal may be.
pub struct Reading {
    /// Each with its weight.
    guesses: Vec<(u32, Guess)>,
    /// How many of its moves were watched, and how many of them the best guess misses.
    seen: u32,
    missed: u32,
}

/// What a fleet's admiral makes of the enemy's last moves. It is worked out once for a view.
pub fn reading(view: &Lookout, fleet: FleetId) -> &Reading {
    view.reading.get_or_init(|| Reading::of(&view.board, fleet.enemy()))
}

impl Guess {
    /// The fleet's standing orders, if this is right.
    pub fn book(self, board: &Board, fleet: FleetId) -> Book {
        let mut book = Book::opening(board, fleet);
        for ship in board.in_service(fleet) {
            let is_beaten = self.draws_off && ship.is_damaged() && ship.hull_left() <= BEATEN;
            let conduct = if is_beaten { Conduct::KeepAway(SAFE_DISTANCE) } else { self.conduct };
            book.set_conduct(&[ship.id], conduct);
            let standing = book.standing_mut(ship.id);
            (standing.target, standing.board) = (self.target, true);
            (standing.aim, standing.within) = (Some(Aim::Hull), FIRING_RANGE);
            standing.sail = SailOrder::FullUntilContact;
        }
        book.strike_out_losses(board);
        book.review(board);
        book
    }
}

/// The signals that an admiral might make, each weighted by how usual it is.
fn usual_signals(board: &Board, fleet: FleetId) -> Vec<(u32, Guess)> {
    let plain = |conduct| Guess { conduct, target: None, draws_off: false };
    let flagship = board.by_seniority(fleet.enemy()).first().map(|admiral| admiral.aboard);
    let shots_at = |ship: &&Ship| board.shots.iter().filter(|it| it.target == ship.id).count();
    let most_shot =
        board.fighting(fleet.enemy()).filter(|it| shots_at(it) > 0).max_by_key(shots_at);
    let mut marks = Vec::from_iter([flagship, most_shot.map(|it| it.id)].into_iter().flatten());
    marks.dedup();
    let mut guesses = vec![
        (4, plain(Conduct::KeepStation)),
        (6, Guess { conduct: Conduct::Engage(1), target: focus(board, fleet), draws_off: true }),
        (4, plain(Conduct::Engage(3))),
        (2, plain(Conduct::Engage(5))),
        (2, plain(Conduct::Parallel(3))),
        (1, plain(Conduct::KeepAway(4))),
        (1, plain(Conduct::Withdraw { off_the_map: false })),
    ];
    for conduct in [Conduct::Rake(None), Conduct::Engage(1), Conduct::Engage(CLOSE_ACTION)] {
        let guess = plain(conduct);
        guesses.extend([(4, Guess { draws_off: true, ..guess }), (2, guess)]);
        guesses.extend(marks.iter().map(|&mark| (1, Guess { target: Some(mark), ..guess })));
    }
    let attacks = Third::ALL.map(|third| [1, CLOSE_ACTION].map(|it| Conduct::Attack(third, it)));
    let breaks = Direction::ALL.map(|axis| Conduct::Break { at: None, axis });
    guesses.extend(attacks.into_iter().flatten().chain(breaks).map(|it| (1, plain(it))));
    guesses
}

/// The moves of the last plotted turn in their order, with the berths at each end of them.
fn last_moves(board: &Board) -> Vec<(Leg, [Berth; 2])> {
    let ends = |leg: &Leg| {
        let [from, to] = leg.wake.map(|place| board[leg.ship].wake.get(place).copied());
        Some((*leg, [from?, to?]))
    };
    let is_last = |leg: &&Leg| leg.turn + 1 == board.turn && board.round.is_none();
    board.legs.iter().filter(is_last).filter_map(ends).collect()
}

/// Whether she will most likely fail her command test.
pub fn is_likely_shy(board: &Board, ship: &Ship) -> bool {
    board.is_out_of_command(ship.id) && board.enemy_distance(ship.fleet, ship.berth) > 1
}

/// Marks the broadsides that she had spent when so many of the last turn's shots had been fired.
fn spend_broadsides(then: &mut Board, ship: ShipId, shots: usize) {
    let hers = then.shots.iter().take(shots).filter(|shot| shot.firer == ship);
    let hand = |[from, at]: [Berth; 2]| {
        Hand::BOTH.into_iter().find(|&hand| at.hexes().any(|hex| in_arc(from, hand, hex)))
    };
    let hands: Vec<Hand> = hers.filter_map(|shot| hand(shot.berths?)).collect();
    hands.into_iter().for_each(|hand| then[ship].fired.add(hand));
}

impl Reading {
    /// Plays the fleet's last moves again under each usual signal, and sees which would have made
    /// them.
    fn of(board: &Board, fleet: FleetId) -> Self {
        let moves = last_moves(board);
        let mut then = board.clone();
        for (leg, [from, to]) in &moves {
            then[leg.ship].berth = *from;
            // She may have shortened sail since.
            let under_plain_sail = Helm::of(&then, &then[leg.ship]).mp.into();
            if from.bow.distance(to.bow) > under_plain_sail {
                then[leg.ship].sail = Sail::Full;
            }
        }
        Book::opening(&then, fleet).form_commands(&mut then);
        let mut watched = then
            .ids(|it| it.fleet == fleet && it.is_fighting() && Way::of(&then, it) == Way::Sailing);
        watched.sort_by_key(|&ship| then.enemy_distance(fleet, then[ship].berth));
        watched.truncate(MOST_WATCHED);

        let unmissed = |(weight, guess): (u32, Guess)| (0, weight, guess, guess.book(&then, fleet));
        let mut field: Vec<_> = usual_signals(board, fleet).into_iter().map(unmissed).collect();
        let (plan, mut seen, mut fewest, mut shots) = (Plan::default(), 0, 0, 0);
        for (leg, [_, to]) in moves {
            if watched.contains(&leg.ship) {
                spend_broadsides(&mut then, leg.ship, shots);
                let (board, ship) = (&then, &then[leg.ship]);
                let shy = is_likely_shy(board, ship);
                for (misses, _, _, book) in &mut field {
                    let path = Captain { board, book, plan: &plan, ship, shy }.likely_path();
                    *misses += u32::from(path.last() != Some(&to));
                }
                fewest = field.iter().map(|it| it.0).min().unwrap_or(0);
                field.retain(|it| it.0 - fewest <= MOST_MISSES_BEHIND);
                seen += 1;
            }
            for (.., book) in field.iter_mut().filter(|_| then[leg.ship].fleet == fleet) {
                if let Some(line) = book.line_led_by(&then, leg.ship) {
                    let wake =
                        board[leg.ship].wake.get(leg.wake[0]..=leg.wake[1]).unwrap_or_default();
                    book.formations[line].leader_moved(&then, wake, false);
                }
            }
            (then[leg.ship].berth, then[leg.ship].moved, shots) = (to, true, leg.shots);
        }
        let weighed = |(misses, weight, guess, _): (u32, u32, Guess, Book)| {
            (weight * FOR_A_MISS.pow(MOST_MISSES_BEHIND + fewest - misses), guess)
        };
        Self { guesses: field.into_iter().map(weighed).collect(), seen, missed: fewest }
    }

    /// No one signal explains most of its moves.
    pub fn is_hand_steered(&self) -> bool {
        2 * self.missed >= self.seen.max(1)
    }

    /// One of the guesses, each as likely as its weight.
    pub fn draw(&self, dice: &mut Dice) -> Option<Guess> {
        let mut lot = dice.draw(self.guesses.iter().map(|(weight, _)| weight).sum(), "guess");
        let is_drawn =
            |(weight, _): &&(u32, Guess)| lot.checked_sub(*weight).map(|left| lot = left).is_none();
        self.guesses.iter().find(is_drawn).map(|&(_, guess)| guess)
    }
}
