//! The normal and hard bots: what the engine's planner needs to play Liberty forward.

mod actions;
mod appraisal;
mod atlas;
mod guess;
mod habits;
mod prices;
mod tactics;
mod weights;

use std::rc::Rc;

pub use atlas::Atlas;

use self::tactics::{Answer, Answers};
use crate::dice::Dice;
use crate::engine::SeatId;
use crate::engine::planner::{Effort, Level, Plannable, Worth};
use crate::games::liberty::Liberty;
use crate::games::liberty::board::Stage;
use crate::games::liberty::force::View;
use crate::games::liberty::orders::{Order, Plan};
use crate::games::liberty::setup::Army;
use crate::games::liberty::turn::State;

/// How many variations are tried against the best answer so far.
const RIVALS: usize = 12;

/// How far a level thinks.
struct Depth {
    /// The steps for spending a card, for choosing one, and for any other question.
    actions: u32,
    card: u32,
    other: u32,
    refinements: u32,
    /// How many ways to spend a card are tried.
    breadth: usize,
    /// The turns of a trial, counting this one. A longer trial has more luck in it, so it pays only
    /// where there are many.
    turns: u8,
}

impl Depth {
    fn of(level: Level) -> Self {
        match level {
            Level::Hard => Self {
                actions: 48_000,
                card: 24_000,
                other: 3_000,
                refinements: 1,
                breadth: 24,
                turns: 2,
            },
            _ => Self {
                actions: 4_000,
                card: 1_500,
                other: 600,
                refinements: 0,
                breadth: 12,
                turns: 1,
            },
        }
    }
}

/// A way to play a trial.
#[derive(Clone)]
pub enum Tactic {
    /// This answer now, and by habit from then on.
    Answer(Rc<Answer>),
    /// By habit throughout. Unless it `asks`, it fights each battle to the end.
    Habit { asks: bool },
}

/// From 0 to `count - 1`.
fn pick(dice: &mut Dice, count: usize) -> usize {
    dice.draw(count as u32, "guess") as usize
}

impl Plannable for Liberty {
    type Tactic = Tactic;

    fn seat(view: &View) -> Option<SeatId> {
        view.own.as_ref().map(|own| own.army.seat())
    }

    fn effort(view: &View, level: Level) -> Effort {
        let Depth { actions, card, other, refinements, .. } = Depth::of(level);
        let (steps, refinements) = match view.board.stage {
            Stage::Actions(_) => (actions, refinements),
            Stage::Cards => (card, 0),
            _ => (other, 0),
        };
        Effort { steps, refinements, steps_per_refinement: steps / 2 }
    }

    /// Spending actions is most of the work, and grows with the armies.
    fn steps(state: &State) -> u32 {
        match state.board.stage {
            Stage::Actions(_) => state.board.setup.labels.len().div_ceil(5) as u32,
            _ => 1,
        }
    }

    fn guess(view: &View, dice: &mut Dice) -> State {
        guess::guess(view, dice)
    }

    fn tactics(view: &View, level: Level) -> Vec<Tactic> {
        let answers = Answers::new(view).map(|it| it.best(Depth::of(level).breadth));
        answers.into_iter().flatten().map(Tactic::Answer).collect()
    }

    fn variations(view: &View, best: &Tactic, dice: &mut Dice) -> Vec<Tactic> {
        let (Tactic::Answer(best), Some(answers)) = (best, Answers::new(view)) else {
            return Vec::new();
        };
        answers.variations(best, RIVALS, dice).into_iter().map(Tactic::Answer).collect()
    }

    fn reply(_: &State, _: SeatId, dice: &mut Dice) -> Tactic {
        Tactic::Habit { asks: pick(dice, 3) > 0 }
    }

    fn orders(_: &View, tactic: &Tactic, asked: u32) -> Vec<Order> {
        match (tactic, asked) {
            (Tactic::Answer(answer), 0) => answer.orders.clone(),
            _ => Vec::new(),
        }
    }

    fn plan(state: &State, seat: SeatId, tactic: &Tactic, asked: u32) -> Plan {
        let Some(army) = Army::of(seat) else { return Plan::default() };
        match (tactic, asked) {
            (Tactic::Answer(answer), 0) => answer.plan.clone(),
            (Tactic::Habit { asks: true }, 0) => {
                habits::asking(habits::plan(state, army), &state.forces[army])
            }
            _ => habits::plan(state, army),
        }
    }

    /// A card is judged once the whole hand is played, and the last turn is never left unplayed.
    fn is_far_enough(view: &View, state: &State, level: Level) -> bool {
        let (from, now, setup) = (&view.board, state.board.turn, &view.board.setup);
        let year_ends = from.turn.next_multiple_of(setup.turns_a_year);
        now >= from.turn + Depth::of(level).turns
            && now < setup.turns()
            && (from.stage != Stage::Cards || now > year_ends)
    }

    fn worth(view: &View, state: &State) -> Worth {
        let is_british = Self::seat(view) == Some(Army::British.seat());
        let lead = f64::from(appraisal::british_lead(state));
        Worth { value: if is_british { lead } else { -lead }, ..Worth::default() }
    }

    fn preference(_: &View, tactic: &Tactic) -> f64 {
        match tactic {
            Tactic::Answer(answer) => answer.preference.into(),
            Tactic::Habit { .. } => 0.0,
        }
    }
}
