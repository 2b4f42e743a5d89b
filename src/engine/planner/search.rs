//! Playing a tactic forward, and sharing a budget of steps among several.

use super::{Level, Plannable, Worth};
use crate::dice::{Dice, Seed};
use crate::engine::{Awaiting, SeatId};

/// A trial stops after so many phases, whatever its game says.
const MOST_PHASES: u64 = 400;

/// One decision's thinking.
pub struct Search<'v, G: Plannable> {
    view: &'v G::View,
    seat: SeatId,
    level: Level,
    pub dice: Dice,
}

/// One guess at what is hidden, at the replies and at the dice. Every tactic meets the same ones,
/// so that their results differ by less luck.
#[derive(Clone, Copy)]
pub struct World(u64);

impl World {
    fn dice(self, purpose: u64) -> Dice {
        Dice::scratch(self.0 << 32 | purpose)
    }
}

/// A tactic played forward once.
pub struct Trial {
    pub worth: Worth,
    pub steps: u32,
}

impl<'v, G: Plannable> Search<'v, G> {
    /// `None` for a spectator.
    pub fn new(view: &'v G::View, level: Level, seed: Seed) -> Option<Self> {
        let dice = Dice::scratch(seed.draw(0, u32::MAX).into());
        Some(Self { view, seat: G::seat(view)?, level, dice })
    }

    pub fn world(&mut self) -> World {
        World(self.dice.draw(u32::MAX, "world").into())
    }

    /// The tactic that does best in about so many steps. One that has no rival is not tried.
    pub fn best_of(&mut self, mut tactics: Vec<G::Tactic>, steps: u32) -> Option<G::Tactic> {
        let preferences: Vec<_> = tactics.iter().map(|it| G::preference(self.view, it)).collect();
        let mut worlds = Vec::new();
        let best = race(&preferences, steps, &mut |tactic, nth| {
            if worlds.len() == nth {
                worlds.push(self.world());
            }
            let trial = self.trial(&tactics[tactic], worlds[nth]);
            (trial.worth.value, trial.steps)
        })?;
        Some(tactics.swap_remove(best))
    }

    pub fn trial(&self, tactic: &G::Tactic, world: World) -> Trial {
        let mut state = G::guess(self.view, &mut world.dice(0));
        let mut players = vec![(self.seat, tactic.clone(), 0)];
        let mut standing = G::standing(&state);
        let mut steps = 0_u32;
        for phase in 1..=MOST_PHASES {
            let acting = match &standing.awaiting {
                Awaiting::Together(seats) => &seats[..],
                // The thinker is being asked now, whoever else could have gone first.
                Awaiting::AsTheyCome(seats) if seats.contains(&self.seat) => &[self.seat],
                Awaiting::AsTheyCome(seats) => &seats[..seats.len().min(1)],
                Awaiting::Nobody(_) => break,
            };
            let plans = acting.iter().map(|&seat| {
                let place = players.iter().position(|it| it.0 == seat).unwrap_or_else(|| {
                    let dice = &mut world.dice(MOST_PHASES + 1 + u64::from(seat.0));
                    players.push((seat, G::reply(&state, seat, dice), 0));
                    players.len() - 1
                });
                let (_, tactic, asked) = &mut players[place];
                *asked += 1;
                (seat, G::plan(&state, seat, tactic, *asked - 1))
            });
            let (plans, each, turn) = (plans.collect(), G::steps(&state), standing.turn);
            G::apply(&mut state, plans, &mut world.dice(phase));
            standing = G::standing(&state);
            steps = steps.saturating_add(each * standing.turn.saturating_sub(turn).max(1));
            if G::is_far_enough(self.view, &state, self.level) {
                break;
            }
        }
        Trial { worth: G::worth(self.view, &state), steps: steps.max(1) }
    }
}

/// The best of some candidates, by successive halving: each round has an equal share of the steps,
/// and the worse half then drops out. `trial` gives a candidate's value in the nth world, and the
/// steps that it took. A tie goes to the earlier.
pub fn race(
    preferences: &[f64],
    budget: u32,
    trial: &mut dyn FnMut(usize, usize) -> (f64, u32),
) -> Option<usize> {
    let mut field: Vec<(usize, f64)> = (0..preferences.len()).map(|place| (place, 0.0)).collect();
    let (mut worlds, mut spent) = (0, 0_u32);
    while field.len() > 1 {
        let rounds_left = field.len().next_power_of_two().ilog2();
        let until = spent + budget.saturating_sub(spent) / rounds_left;
        while worlds == 0 || spent < until {
            let mut tried = 0;
            for (place, total) in &mut field {
                if worlds == 0 && tried >= 2 && spent >= budget / 2 {
                    break;
                }
                let (value, steps) = trial(*place, worlds);
                (*total, spent, tried) = (*total + value, spent.saturating_add(steps), tried + 1);
            }
            field.truncate(tried);
            worlds += 1;
        }
        let mean = |&(place, total): &(usize, f64)| total / worlds as f64 + preferences[place];
        field.sort_by(|a, b| mean(b).total_cmp(&mean(a)).then(a.0.cmp(&b.0)));
        field.truncate(field.len().div_ceil(2));
    }
    field.first().map(|&(place, _)| place)
}
