//! The admiral takes the helm of each ship in action. He rehearses the turn a few times against
//! the signals that the enemy seems to follow, and gives her the move that does best in them all.
//! Her captain, who will see where the enemy has really gone, keeps her if he does as well.

use std::collections::VecDeque;

use super::merits::Appraiser;
use super::reading::{is_likely_shy, reading};
use super::tactic::IN_THE_THICK;
use crate::dice::Dice;
use crate::engine::planner::{Level, Plannable, plan_of, sift};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::battle::{Battle, Lookout};
use crate::games::flying_colors::book::Conduct;
use crate::games::flying_colors::captain::Captain;
use crate::games::flying_colors::helm::Way;
use crate::games::flying_colors::hex::{Berth, Hexes};
use crate::games::flying_colors::orders::{self, Act, Order, Plan, Who};
use crate::games::flying_colors::ship::{FleetId, ShipId};

/// A ship with no enemy this near is left to her captain.
const IN_ACTION: Hexes = 10;
/// The hull hits that a move must gain for him to overrule a captain.
const WORTH_AN_ORDER: f32 = 0.3;
/// What it loses in a rehearsal in which she cannot make it.
const BARRED: f32 = -1.0;
/// How many moves of a ship a normal admiral rehearses in all, and a hard one.
const MOVES: [usize; 2] = [36, 300];
/// The fewest rehearsals that he makes, and the most.
const REHEARSALS: [[usize; 2]; 2] = [[2, 4], [6, 30]];

/// One way that the turn may go, played as far as the next ship to be steered.
struct Rehearsal {
    battle: Battle,
    dice: Dice,
    /// The ships yet to move, in their order.
    waiting: VecDeque<ShipId>,
}

/// Each berth that a ship may be sent to, and what that gains over her captain's move.
type Gains = Vec<(Berth, f32)>;

impl Rehearsal {
    /// Makes the signals, and finds who will move when.
    fn open(mut battle: Battle, fleet: FleetId, lot: &mut Dice) -> Self {
        let mut dice = Dice::scratch(lot.draw(u32::MAX, "rehearsal").into());
        let mut waiting = Vec::new();
        battle.turn(&mut dice, |turn| {
            turn.make_signals();
            waiting = match turn.board.round.clone() {
                Some(round) if round.due.fleet == fleet => round.due.ships,
                Some(_) => Vec::new(),
                None => {
                    let first = turn.initiative();
                    turn.sequence(first)
                }
            };
        });
        Self { battle, dice, waiting: waiting.into() }
    }

    /// Moves all who go before her.
    fn play_up_to(&mut self, ship: ShipId) {
        self.battle.turn(&mut self.dice, |turn| {
            while let Some(next) = self.waiting.pop_front_if(|next| *next != ship) {
                turn.activate(next);
            }
        });
    }

    fn gains(&self, id: ShipId) -> Gains {
        let Battle { board, books, held } = &self.battle;
        let (ship, fleet) = (&board[id], board[id].holder());
        let (book, plan) = (&books[fleet.index()], &held[fleet.index()]);
        let is_free = ship.is_fighting() && Way::of(board, ship) == Way::Sailing;
        let is_leaving = matches!(book[id].conduct, Conduct::Withdraw { .. });
        if !is_free || is_leaving || board.enemy_distance(fleet, ship.berth) > IN_ACTION {
            return Vec::new();
        }
        let captain = Captain { board, book, plan, ship, shy: is_likely_shy(board, ship) };
        let mut appraiser = Appraiser::new(captain, &books[fleet.enemy().index()]);
        // He would only hang back from guns that she has to face in the end.
        if appraiser.is_pressing && board.enemy_distance(fleet, ship.berth) > IN_THE_THICK {
            return Vec::new();
        }
        let his = appraiser.worth(&captain.likely_path());
        let gain = |path: Vec<Berth>| Some((*path.last()?, appraiser.worth(&path) - his));
        captain.safe_paths().into_iter().filter_map(gain).collect()
    }
}

/// The berth that gains most over all the rehearsals, if any gains enough.
fn best_berth(rehearsals: &[Gains]) -> Option<Berth> {
    let mean = |&(berth, _): &(Berth, f32)| {
        let gain = |gains: &Gains| gains.iter().find(|it| it.0 == berth).map_or(BARRED, |it| it.1);
        (berth, rehearsals.iter().map(gain).sum::<f32>() / rehearsals.len() as f32)
    };
    let best = rehearsals.first()?.iter().map(mean).max_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|&(_, gain)| gain > WORTH_AN_ORDER).map(|(berth, _)| berth)
}

/// The ship orders that the enemy would give in this guessed battle, if he steered as we do.
fn enemy_plan(battle: &Battle, enemy: FleetId, dice: &mut Dice) -> Plan {
    let view = battle.lookout(battle.board.senior(enemy).map(|it| it.seat));
    plan_of::<FlyingColors>(&view, &steer(&view, &Plan::default(), REHEARSALS[0][0], false, dice))
}

/// Ship orders to go with these `signals`.
pub fn ship_orders(view: &Lookout, signals: &[Order], level: Level, dice: &mut Dice) -> Vec<Order> {
    let Some(fleet) = view.book.as_ref().map(|book| book.fleet) else { return Vec::new() };
    if view.board.gap() > IN_ACTION {
        return Vec::new();
    }
    let (plan, ships) =
        (plan_of::<FlyingColors>(view, signals), view.board.fighting(fleet).count());
    let is_hard = level == Level::Hard;
    let (moves, [fewest, most]) = (MOVES[usize::from(is_hard)], REHEARSALS[usize::from(is_hard)]);
    let expects_plots = is_hard && reading(view, fleet).is_hand_steered();
    steer(view, &plan, (moves / ships.max(1)).clamp(fewest, most), expects_plots, dice)
}

/// Steers each ship in her turn, so that she allows for the orders of those before her.
fn steer(
    view: &Lookout,
    plan: &Plan,
    rehearsals: usize,
    expects_plots: bool,
    dice: &mut Dice,
) -> Vec<Order> {
    let (board, Some(officer)) = (&view.board, view.officer()) else { return Vec::new() };
    let fleet = officer.fleet;
    let rehearsal = |_| {
        let mut battle = FlyingColors::guess(view, dice);
        if expects_plots {
            battle.held[fleet.enemy().index()] = enemy_plan(&battle, fleet.enemy(), dice);
        }
        battle.held[fleet.index()] = plan.over(&view.held);
        Rehearsal::open(battle, fleet, dice)
    };
    let mut rehearsals = Vec::from_iter((0..rehearsals).map(rehearsal));
    let mut ships = rehearsals.first().map(|it| it.waiting.clone()).unwrap_or_default();
    ships.retain(|&ship| board.is_under(ship, officer.seat) && !plan.plots.contains_key(&ship));
    let mut orders = Vec::new();
    for ship in ships {
        rehearsals.iter_mut().for_each(|it| it.play_up_to(ship));
        let gains = Vec::from_iter(rehearsals.iter().map(|it| it.gains(ship)));
        let order = best_berth(&gains).map(|berth| Order {
            who: Who::ship(&board[ship]),
            items: vec![Act::To(berth.bow, Some(berth.heading)).into()],
        });
        let (hers, order) = sift(order, |plan, order| orders::check(board, plan, order));
        for rehearsal in &mut rehearsals {
            rehearsal.battle.held[fleet.index()].plots.extend(hers.plots.clone());
        }
        orders.extend(order);
    }
    orders
}
