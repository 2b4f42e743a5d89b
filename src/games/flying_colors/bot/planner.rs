//! What the engine's planner needs to know of a battle.

use std::sync::Arc;

use super::choices::FAR;
use super::easy::BotAdmiral;
use super::reading::reading;
use super::tactic::{AT_GRIPS, Tactic};
use super::{steering, worth};
use crate::dice::Dice;
use crate::engine::SeatId;
use crate::engine::planner::{Effort, Level, Plannable, Worth, sift};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::battle::{Battle, Lookout};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::orders::{self, Order, Plan};
use crate::games::flying_colors::ship::FleetId;

/// What a normal admiral spends on choosing his signals in action. A step is one ship's activation.
const STEPS: u32 = 1000;
/// The turns of fighting that a trial plays. The hard admiral plays one more.
pub const TURNS: u32 = 3;
/// How many fights a normal admiral tries in action and before it, and a hard one. More would get
/// too few trials each.
const SHORTLIST: [[usize; 2]; 2] = [[3, 5], [4, 7]];
/// What he gives to his habit, so that lucky trials do not turn him from it.
const FOR_HABIT: f64 = 0.8;
/// How seldom the enemy is supposed to make new signals.
const NEW_SIGNALS_ONE_IN: u32 = 5;

pub fn admiral(view: &Lookout) -> Option<BotAdmiral<'_>> {
    let book = view.book.as_ref().filter(|_| view.board.ending.is_none())?;
    Some(BotAdmiral::new(&view.board, book))
}

/// About how long the fleets will take to come within gunshot.
pub fn turns_to_close(board: &Board) -> u32 {
    u32::from(board.gap().min(FAR).saturating_sub(2) / 5)
}

impl Plannable for FlyingColors {
    type Tactic = Tactic;

    fn seat(view: &Lookout) -> Option<SeatId> {
        view.seat.filter(|_| view.book.is_some())
    }

    fn effort(view: &Lookout, level: Level) -> Effort {
        let steps = match view.board.gap() {
            gap if gap > FAR => STEPS / 2,
            // Turns may now run on until contact, with no second thought.
            gap if gap > view.board.tables.plotted.contact => STEPS * 3,
            _ => STEPS,
        };
        let steps = if level == Level::Hard { 14 * steps } else { steps };
        Effort { steps, refinements: 0, steps_per_refinement: 0 }
    }

    fn steps(Battle { board, .. }: &Battle) -> u32 {
        let moving = board.round.as_ref().map(|round| 2 * round.due.ships.len());
        moving.unwrap_or_else(|| board.ships.iter().filter(|ship| ship.is_manned()).count()) as u32
    }

    /// Only the enemy's standing orders are hidden.
    fn guess(view: &Lookout, dice: &mut Dice) -> Battle {
        // A break check is a long chance with much at stake, which is better weighed than rolled.
        let mut board = view.board.clone();
        Arc::make_mut(&mut board.terms).rules.no_break_checks = true;
        let own = |fleet| view.book.as_ref().filter(|book| book.fleet == fleet);
        let books = FleetId::BOTH.map(|fleet| {
            let guessed = || Some(reading(view, fleet.enemy()).draw(dice)?.book(&board, fleet));
            own(fleet).cloned().or_else(guessed).unwrap_or_else(|| Book::opening(&board, fleet))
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
        let is_hard = usize::from(level == Level::Hard);
        let most = SHORTLIST[is_hard][usize::from(board.gap() > AT_GRIPS)];
        let mut fights = admiral.shortlist(most);
        fights.iter_mut().take(1).for_each(|habit| habit.favour = FOR_HABIT);
        fights.into_iter().map(Tactic::Fight).collect()
    }

    /// Most often he leaves his signals as they are.
    fn reply(_: &Battle, _: SeatId, dice: &mut Dice) -> Tactic {
        if dice.draw(NEW_SIGNALS_ONE_IN, "reply") == 0 {
            Tactic::RuleOfThumb
        } else {
            Tactic::CarryOn
        }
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

    fn finish(view: &Lookout, signals: &[Order], level: Level, dice: &mut Dice) -> Vec<Order> {
        steering::ship_orders(view, signals, level, dice)
    }

    fn is_far_enough(view: &Lookout, battle: &Battle, level: Level) -> bool {
        let turns = turns_to_close(&view.board) + TURNS + u32::from(level == Level::Hard);
        battle.board.turn >= view.board.turn + turns
    }

    fn worth(view: &Lookout, battle: &Battle) -> Worth {
        let fleet = view.book.as_ref().map_or(FleetId::First, |book| book.fleet);
        worth::worth(&view.board, &battle.board, fleet)
    }

    fn preference(_: &Lookout, tactic: &Tactic) -> f64 {
        if let Tactic::Fight(fight) = tactic { fight.favour } else { 0.0 }
    }
}
