//! Break checks, victory points and the end of the battle.

use super::Turn;
use crate::games::flying_colors::board::{Board, EndCause, Ending};
use crate::games::flying_colors::event::{Event, Needs, Test};
use crate::games::flying_colors::rules::Roll;
use crate::games::flying_colors::rules::morale::{Losses, resolve};
use crate::games::flying_colors::ship::{Admiral, Colours, FleetId, Health, Ship};
use crate::games::flying_colors::special::Task;

pub fn losses(board: &Board, fleet: FleetId) -> Losses {
    let count = |test: fn(&Ship) -> bool| board.roster(fleet).filter(|ship| test(ship)).count();
    let lost = board.roster(fleet).filter(|ship| board.is_a_loss(ship)).count();
    Losses { lost, crippled: count(Ship::is_crippled), ships: count(|_| true) }
}

/// What `fleet` has scored from the enemy's ships and admirals.
pub fn victory_points(board: &Board, fleet: FleetId) -> u32 {
    let rule = &board.tables.victory;
    let exit_percent = u32::from(board.fleet(fleet.enemy()).rules.exit_percent.unwrap_or(100));
    let worth = |ship: &Ship| {
        let vp = u32::from(ship.counter.vp);
        let crippled = vp * rule.crippled_percent / 100;
        match ship.colours {
            Colours::Prize(holder) if holder == fleet => (vp * rule.captured_percent).div_ceil(100),
            Colours::Prize(_) => crippled,
            _ if ship.has_withdrawn() && board.terms.in_campaign => {
                crippled * u32::from(ship.is_battered())
            }
            _ if ship.has_withdrawn() => vp * exit_percent / 100,
            _ if ship.is_lost() => vp,
            _ if ship.is_crippled() => crippled,
            _ => 0,
        }
    };
    let got_away = |admiral: &Admiral| {
        admiral.health == Health::Withdrawn
            || exit_percent == 0
                && admiral.health == Health::Lost
                && board[admiral.aboard].has_withdrawn()
    };
    let fallen =
        board.admirals.iter().filter(|it| it.fleet != fleet && !it.is_serving() && !got_away(it));
    let theirs = board.ships.iter().filter(|ship| ship.fleet != fleet);
    theirs.map(worth).chain(fallen.map(|admiral| admiral.vp.into())).sum()
}

/// A ship that is sunk, struck or taken counts as two. One that has left counts as she was.
pub fn cripples(board: &Board, fleet: FleetId) -> usize {
    let counts_as = |ship: &Ship| match ship.is_lost() && !ship.has_withdrawn() {
        true => 2,
        false => usize::from(ship.is_battered()),
    };
    board.roster(fleet).map(counts_as).sum()
}

fn has_done(board: &Board, fleet: FleetId, task: Task) -> bool {
    match task {
        Task::CrippleMore => cripples(board, fleet.enemy()) > cripples(board, fleet),
        Task::TakeAll => board.roster(fleet.enemy()).all(|ship| board.is_a_loss(ship)),
        Task::LeadBy(lead) => {
            victory_points(board, fleet) >= victory_points(board, fleet.enemy()) + u32::from(lead)
        }
    }
}

/// The fleet that would win if night fell now.
pub fn ahead_on_points(board: &Board) -> Option<FleetId> {
    match board.terms.task() {
        Some((fleet, task)) if has_done(board, fleet, task) => Some(fleet),
        Some((fleet, _)) => Some(fleet.enemy()),
        None => FleetId::with_more(|fleet| victory_points(board, fleet)),
    }
}

/// It has no ship fighting, yet to enter, or to come back for another pass.
fn is_spent(board: &Board, fleet: FleetId) -> bool {
    let next_pass =
        board.terms.rules.new_pass_every.map(|turns| board.turn.next_multiple_of(turns));
    let returns = next_pass.zip(board.terms.turns).is_some_and(|(after, last)| after < last);
    board.roster(fleet).all(|ship| ship.is_lost() && !(returns && ship.has_withdrawn()))
}

/// The turn after which the battle ends if no shot is fired first, where that is a rule.
pub fn quiet_ends(board: &Board) -> Option<u32> {
    let (terms, lull) = (&board.terms, board.tables.victory.lull);
    // A campaign must go on even if its fleets never meet.
    let quiet_since = board.last_fire.or(terms.in_campaign.then_some(lull))?;
    (terms.turns.is_none() || terms.in_campaign).then_some(quiet_since + lull)
}

/// The modifiers of the fleet's break check and the totals that break it, if it must make one.
fn break_check(board: &Board, fleet: FleetId, losses: Losses) -> Option<(Roll, Needs)> {
    let strain = losses.strain(&board.tables.victory)?;
    let audacity = board.tables.audacity.breaking.of(board.fleet(fleet).audacity);
    let modifiers = resolve(audacity, board.fleet_quality(fleet));
    Some((modifiers, Needs::AtMost(strain - 1)))
}

/// The chance that the fleet breaks as a turn ends, with these losses. `None` in a battle with no
/// break checks.
pub fn break_chance(board: &Board, fleet: FleetId, losses: Losses) -> Option<f64> {
    if board.terms.rules.no_break_checks {
        return None;
    }
    let faces = match break_check(board, fleet, losses) {
        _ if board.by_seniority(fleet).is_empty() => 10,
        Some((roll, needs)) => (0..10).filter(|&die| needs.is_met(&roll.clone().on(die))).count(),
        None => 0,
    };
    Some(faces as f64 / 10.0)
}

impl Turn<'_> {
    pub fn check_ending(&mut self) {
        let breaks = FleetId::BOTH.map(|fleet| self.breaks(fleet));
        let board = &*self.board;
        let left = FleetId::BOTH
            .into_iter()
            .find(|&fleet| !is_spent(board, fleet) && is_spent(board, fleet.enemy()));
        let on_points = |cause| Ending {
            winner: if board.terms.in_campaign { left } else { ahead_on_points(board) },
            cause,
        };
        let lull = quiet_ends(board).is_some_and(|last| board.turn >= last);
        let ending = match breaks {
            [Some(_), Some(_)] => on_points(EndCause::BothBroke),
            [Some(cause), None] => Ending { winner: Some(FleetId::Second), cause },
            [None, Some(cause)] => Ending { winner: Some(FleetId::First), cause },
            _ if FleetId::BOTH.iter().any(|&fleet| is_spent(board, fleet)) => {
                on_points(EndCause::NoShips)
            }
            _ if board.terms.turns.is_some_and(|last| board.turn >= last) => {
                on_points(EndCause::TurnLimit)
            }
            _ if lull => on_points(EndCause::Lull),
            _ => return,
        };
        self.board.ending = Some(ending);
        self.tell(Event::Ended);
    }

    fn breaks(&mut self, fleet: FleetId) -> Option<EndCause> {
        if self.board.terms.rules.no_break_checks {
            return None;
        }
        if self.board.by_seniority(fleet).is_empty() {
            return Some(EndCause::Leaderless(fleet));
        }
        let (modifiers, needs) = break_check(self.board, fleet, losses(self.board, fleet))?;
        let who = format!("The {} fleet", self.board.fleet(fleet).nation).into();
        let roll = self.roll_test(Some(fleet), who, Test::Break, modifiers, needs);
        needs.is_met(&roll).then_some(EndCause::Broke(fleet))
    }
}
