//! The bot that thinks: it tries a game's tactics against likely replies by playing them forward.
//!
//! It is given a seat's view and a seed of its own, so it knows no secret and draws none of the
//! game's dice. Its effort is counted in steps, so the same view and seed give the same orders.

mod level;
pub mod marks;
mod plans;
mod search;
#[cfg(test)]
mod tests;

pub use level::Level;
pub use plans::{Advice, Adviser, Advises, Intent, Letter, Offer, Sketch};

use self::search::Search;
use super::{Game, SeatId, Viewer};
use crate::dice::{Dice, Seed};

/// A game that the planner can play forward.
pub trait Plannable: Game {
    /// A way to play: orders for now, and how to go on from them.
    type Tactic: Clone;

    /// The seat whose view this is.
    fn seat(view: &Self::View) -> Option<SeatId>;

    /// How long to think about this position at a level above [`Level::Easy`].
    fn effort(view: &Self::View, level: Level) -> Effort;

    /// The steps that it takes to play one phase from here, or one turn if several run on.
    fn steps(state: &Self::State) -> u32;

    /// A whole state that agrees with the view. What is hidden is made up with `dice`.
    fn guess(view: &Self::View, dice: &mut Dice) -> Self::State;

    /// The tactics to try, the most promising first. If effort runs short, the last go untried.
    fn tactics(view: &Self::View, level: Level) -> Vec<Self::Tactic>;

    /// Tactics that differ a little from the best so far, for each of [`Effort::refinements`].
    fn variations(_: &Self::View, _best: &Self::Tactic, _: &mut Dice) -> Vec<Self::Tactic> {
        Vec::new()
    }

    /// How another seat is likely to play, in a guessed state.
    fn reply(state: &Self::State, seat: SeatId, dice: &mut Dice) -> Self::Tactic;

    /// The tactic's orders, when the seat has already been `asked` so many times under it.
    fn orders(view: &Self::View, tactic: &Self::Tactic, asked: u32) -> Vec<Self::Order>;

    /// The same as a plan. A game may have a quicker way than checking each order.
    fn plan(state: &Self::State, seat: SeatId, tactic: &Self::Tactic, asked: u32) -> Self::Plan {
        let view = Self::view(state, Viewer::Seat(seat));
        plan_of::<Self>(&view, &Self::orders(&view, tactic, asked))
    }

    /// Orders to add to those of the chosen tactic, where they are too dear to work out in trials.
    fn finish(_: &Self::View, _chosen: &[Self::Order], _: Level, _: &mut Dice) -> Vec<Self::Order> {
        Vec::new()
    }

    /// Whether a trial that began at `view` has gone far enough to be judged.
    fn is_far_enough(view: &Self::View, state: &Self::State, level: Level) -> bool;

    /// What the seat has made of a trial that began at `view`.
    fn worth(view: &Self::View, state: &Self::State) -> Worth;

    /// What is added to a tactic's mean value, so that luck in a few trials does not unseat a
    /// sound habit.
    fn preference(_: &Self::View, _: &Self::Tactic) -> f64 {
        0.0
    }
}

/// How much thought one decision gets.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// For the first choice among [`Plannable::tactics`], in [`Plannable::steps`].
    pub steps: u32,
    /// How many times the best is then tried against its [`Plannable::variations`].
    pub refinements: u32,
    pub steps_per_refinement: u32,
}

/// How a trial came out for the seat that is thinking.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    /// What the planner makes as large as it can.
    pub value: f64,
    /// Points that the seat's side has gained during the trial, as a forecast gives them.
    pub gain: f64,
    /// The same of the enemy.
    pub loss: f64,
}

/// The seat's orders at a level above [`Level::Easy`]. A game names this in [`super::Parts`].
pub fn think<G: Plannable>(view: &G::View, level: Level, seed: Seed) -> Vec<G::Order> {
    let Some(mut search) = Search::<G>::new(view, level, seed) else { return Vec::new() };
    let effort = G::effort(view, level);
    let Some(mut best) = search.best_of(G::tactics(view, level), effort.steps) else {
        return G::autopilot(view);
    };
    for _ in 0..effort.refinements {
        let rivals = G::variations(view, &best, &mut search.dice);
        let field = [best.clone()].into_iter().chain(rivals).collect();
        best = search.best_of(field, effort.steps_per_refinement).unwrap_or(best);
    }
    let (_, mut orders) = opening::<G>(view, &best);
    orders.extend(G::finish(view, &orders, level, &mut search.dice));
    orders
}

/// The plan that these orders make under `check`, and those of them that it accepts.
pub fn sift<P: Default, O, E>(
    orders: impl IntoIterator<Item = O>,
    check: impl Fn(&P, &O) -> Result<P, E>,
) -> (P, Vec<O>) {
    let mut plan = P::default();
    let accepts = |order: &O| check(&plan, order).map(|longer| plan = longer).is_ok();
    let accepted = orders.into_iter().filter(accepts).collect();
    (plan, accepted)
}

/// The plan that these orders make, without those that are refused.
pub fn plan_of<G: Game>(view: &G::View, orders: &[G::Order]) -> G::Plan {
    sift(orders, |plan, order| G::check(view, plan, order)).0
}

/// A tactic's plan for now, and the orders that go into it.
fn opening<G: Plannable>(view: &G::View, tactic: &G::Tactic) -> (G::Plan, Vec<G::Order>) {
    sift(G::orders(view, tactic, 0), |plan, order| G::check(view, plan, order))
}
