//! What the engine's planner needs to know of a battle.

use std::sync::Arc;

use super::choices::{FAR, is_standing_on};
use super::easy::Admiral;
use super::tactic::Tactic;
use super::worth;
use crate::dice::Dice;
use crate::engine::SeatId;
use crate::engine::planner::{Effort, Level, Plannable, Worth, sift};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::battle::{Battle, Lookout};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::orders::{self, Course, Order, Plan, Third, division};
use crate::games::flying_colors::ship::{FleetId, Ship};

/// What a normal decision in action takes. A step is one ship's activation.
const STEPS: u32 = 2400;
/// The turns of fighting that a trial plays. The hard admiral plays one more.
pub const TURNS: u32 = 3;
/// How many fights a normal admiral tries, and a hard one. More would get too few trials each.
const SHORTLIST: [usize; 2] = [5, 14];
/// What he gives to his habit, so that a lucky trial does not turn him from it.
/// The fight in hand is given half.
const FOR_HABIT: f64 = 0.3;

pub fn admiral(view: &Lookout) -> Option<Admiral<'_>> {
    let book = view.book.as_ref().filter(|_| view.board.ending.is_none())?;
    Some(Admiral { board: &view.board, book, fleet: book.fleet })
}

/// About how long the fleets will take to come within gunshot.
pub fn turns_to_close(board: &Board) -> u32 {
    u32::from(board.gap().min(FAR).saturating_sub(2) / 5)
}

/// The third of its enemy that most of the fleet's ships lie nearest to.
fn pressed_third(board: &Board, fleet: FleetId) -> Option<Third> {
    let nearest = |ship: &Ship| {
        let distance = |third: &Third| {
            let theirs =
                division(board, fleet.enemy(), third.index()).filter(|it| it.is_fighting());
            theirs.map(|it| it.berth.distance(ship.berth)).min().unwrap_or(u16::MAX)
        };
        Third::ALL.into_iter().min_by_key(distance)
    };
    let thirds: Vec<_> = board.fighting(fleet).filter_map(nearest).collect();
    let is_pressed =
        |third: &Third| 3 * thirds.iter().filter(|&it| it == third).count() > 2 * thirds.len();
    Third::ALL.into_iter().find(is_pressed).filter(|_| board.turn > 1)
}

impl Plannable for FlyingColors {
    type Tactic = Tactic;

    fn seat(view: &Lookout) -> Option<SeatId> {
        view.seat.filter(|_| view.book.is_some())
    }

    fn effort(view: &Lookout, level: Level) -> Effort {
        let steps = match view.board.gap() {
            gap if gap > FAR => STEPS / 3,
            // Turns may now run on until contact, with no second thought.
            gap if gap > view.board.tables.plotted.contact => STEPS * 2,
            _ => STEPS,
        };
        match level {
            Level::Hard => {
                Effort { steps: 12 * steps, refinements: 1, steps_per_refinement: 2 * steps }
            }
            _ => Effort { steps, refinements: 0, steps_per_refinement: 0 },
        }
    }

    fn steps(Battle { board, .. }: &Battle) -> u32 {
        let moving = board.round.as_ref().map(|round| 2 * round.due.ships.len());
        moving.unwrap_or_else(|| board.ships.iter().filter(|ship| ship.is_manned()).count()) as u32
    }

    /// Only the enemy's standing orders are hidden, and his reply replaces them.
    fn guess(view: &Lookout, _: &mut Dice) -> Battle {
        // A break check is a long chance with much at stake, which is better weighed than rolled.
        let mut board = view.board.clone();
        Arc::make_mut(&mut board.terms).rules.no_break_checks = true;
        let own = |fleet| view.book.as_ref().filter(|book| book.fleet == fleet);
        let books = FleetId::BOTH.map(|fleet| {
            let mut book = own(fleet).cloned().unwrap_or_else(|| Book::opening(&board, fleet));
            book.strike_out_losses(&board);
            book
        });
        let held = FleetId::BOTH.map(|it| own(it).map(|_| view.held.clone()).unwrap_or_default());
        Battle { board, books, held }
    }

    fn tactics(view: &Lookout, level: Level) -> Vec<Tactic> {
        let Some(admiral) = admiral(view) else { return vec![Tactic::CarryOn] };
        let board = admiral.board;
        if board.terms.in_campaign && admiral.is_outmatched() {
            return vec![Tactic::RuleOfThumb];
        }
        // At the alternating pace he thinks once a turn.
        if board.round.is_some() && board.in_service(admiral.fleet).any(|ship| ship.moved) {
            return vec![Tactic::CarryOn];
        }
        let most = SHORTLIST[usize::from(level == Level::Hard)];
        admiral.shortlist(most).into_iter().map(Tactic::Fight).collect()
    }

    fn variations(_: &Lookout, best: &Tactic, _: &mut Dice) -> Vec<Tactic> {
        match best {
            Tactic::Fight(fight) => fight.variations().map(Tactic::Fight).into(),
            _ => Vec::new(),
        }
    }

    fn reply(Battle { board, books, .. }: &Battle, seat: SeatId, dice: &mut Dice) -> Tactic {
        let Some(fleet) = board.officer(seat).map(|it| it.fleet) else { return Tactic::CarryOn };
        let enemy = Admiral { board, book: &books[fleet.index()], fleet };
        let by = |course| Tactic::Fight(enemy.by(course));
        let pressed = pressed_third(board, fleet);
        let idle = if is_standing_on(board, fleet) { 4 } else { u32::from(board.turn == 1) };
        let replies = [
            (2, Tactic::RuleOfThumb),
            (3, Tactic::Fight(enemy.habit())),
            (1, by(Course::Engage(1))),
            (pressed.map_or(1, |_| 3), by(Course::Attack(pressed.unwrap_or(Third::Rear), 1))),
            (idle, Tactic::CarryOn),
        ];
        let mut lot = dice.draw(replies.iter().map(|(weight, _)| weight).sum(), "reply");
        let is_drawn =
            |(weight, _): &(u32, Tactic)| lot.checked_sub(*weight).map(|left| lot = left).is_none();
        replies.into_iter().find(is_drawn).map_or(Tactic::CarryOn, |(_, reply)| reply)
    }

    fn orders(view: &Lookout, tactic: &Tactic, asked: u32) -> Vec<Order> {
        let own = admiral(view).zip(view.seat);
        own.map(|(it, seat)| tactic.orders(it.board, it.book, seat, asked)).unwrap_or_default()
    }

    fn plan(battle: &Battle, seat: SeatId, tactic: &Tactic, asked: u32) -> Plan {
        let board = &battle.board;
        let Some(officer) = board.officer(seat) else { return Plan::default() };
        let given = tactic.orders(board, &battle.books[officer.fleet.index()], seat, asked);
        sift(given, |plan, order| orders::check(board, plan, order)).0
    }

    fn is_far_enough(view: &Lookout, battle: &Battle, level: Level) -> bool {
        let turns = turns_to_close(&view.board) + TURNS + u32::from(level == Level::Hard);
        battle.board.turn >= view.board.turn + turns
    }

    fn worth(view: &Lookout, battle: &Battle) -> Worth {
        let fleet = view.book.as_ref().map_or(FleetId::First, |book| book.fleet);
        worth::worth(&view.board, &battle.board, fleet)
    }

    fn preference(view: &Lookout, tactic: &Tactic) -> f64 {
        let (Tactic::Fight(fight), Some(admiral)) = (tactic, admiral(view)) else { return 0.0 };
        match () {
            () if *fight == admiral.habit() => FOR_HABIT,
            () if admiral.in_hand().as_ref() == Some(fight) => FOR_HABIT / 2.0,
            () => 0.0,
        }
    }
}
