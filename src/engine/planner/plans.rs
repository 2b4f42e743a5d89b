//! Three plans of different intent for a player to choose from, each with its forecast.

use std::fmt::{self, Display};

use super::search::{Search, Trial};
use super::{Level, Plannable, opening};
use crate::dice::{Dice, Seed};
use crate::engine::{Draft, Game};
use crate::map::{DrawError, Picture};
use crate::text::count;

/// A forecast is made from so many trials at least, and from no more than the second.
const TRIALS: [usize; 2] = [10, 60];

/// A game that can offer a player plans.
pub trait Advises: Plannable {
    /// Up to three things that the seat might be after, each with some ways to do it.
    fn intents(view: &Self::View) -> Vec<Intent<Self::Tactic>>;

    /// What a tactic does, for a player: "Double their rear".
    fn title(view: &Self::View, tactic: &Self::Tactic) -> String;

    /// How far a forecast looks: "the next 4 turns".
    fn span(view: &Self::View) -> String;

    /// The seat's map with every plan on it.
    fn draw_plans(view: &Self::View, plans: &[Sketch<Self>]) -> Result<Vec<Picture>, DrawError>;
}

/// One thing that a side might be after.
pub struct Intent<T> {
    /// One word: "Attack".
    pub name: &'static str,
    pub tactics: Vec<T>,
}

/// The name of a plan. It says nothing of the plan's intent or worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Letter {
    A,
    B,
    C,
}

impl Letter {
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    /// Reads `b`, or `plan B`.
    pub fn named(typed: &str) -> Option<Self> {
        let typed = typed.trim().to_uppercase();
        let letter = typed.trim_start_matches("PLAN").trim_start_matches([' ', '-']);
        Self::ALL.into_iter().find(|it| it.to_string() == letter)
    }
}

impl Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

/// A plan to be drawn.
pub struct Sketch<G: Plannable> {
    pub letter: Letter,
    pub title: String,
    pub tactic: G::Tactic,
    pub plan: G::Plan,
}

/// A plan as a player is offered it.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub letter: Letter,
    pub intent: &'static str,
    pub title: String,
    pub draft: Draft,
}

/// The plans that a seat is offered, with what each may bring, and their map.
pub struct Advice {
    /// How far the forecasts look: "the next 4 turns".
    pub span: String,
    pub offers: Vec<(Offer, Forecast)>,
    pub pictures: Result<Vec<Picture>, DrawError>,
}

/// What came of a plan's trials, in the game's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    pub gain: f64,
    pub loss: f64,
    /// The gain less the loss that one trial in five fell to.
    pub bad_day: f64,
}

impl Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [gain, loss, bad_day] =
            [self.gain, self.loss, self.bad_day].map(|it| it.round() as i32);
        if [gain, loss, bad_day] == [0; 3] {
            return f.write_str("Little is won or lost.");
        }
        write!(f, "Gain about {}, lose about {loss}. Risk: ", count(gain, "point", "points"))?;
        match bad_day {
            ..0 => write!(f, "1 time in 5, you come out {} or more down.", -bad_day),
            0 => f.write_str("1 time in 5, you do no better than level."),
            _ => write!(f, "small; 4 times in 5, you come out {bad_day} or more up."),
        }
    }
}

/// An [`Advises`] game's plans, with their types erased.
pub struct Adviser<G: Game> {
    /// Whether this is a stage of the game that has plans.
    pub advises: fn(&G::View) -> bool,
    pub offers: fn(&G::View, Seed) -> Vec<Offer>,
    pub advice: fn(&G::View, Seed) -> Advice,
}

impl<G: Advises> Adviser<G> {
    pub const ERASED: Self = Self {
        advises: |_| true,
        offers: |view, seed| choose::<G>(view, seed).into_iter().map(|it| it.0).collect(),
        advice: advise::<G>,
    };
}

/// The best way to each intent, with no two alike. The letters are dealt by lot.
fn choose<G: Advises>(view: &G::View, seed: Seed) -> Vec<(Offer, G::Tactic, G::Plan)> {
    let Some(mut search) = Search::<G>::new(view, Level::Normal, seed) else { return Vec::new() };
    let steps = G::effort(view, Level::Normal).steps / 2;
    let written = |tactic: &G::Tactic| {
        let (plan, orders) = opening::<G>(view, tactic);
        (Draft::of(&orders), plan)
    };
    let mut chosen: Vec<(Offer, G::Tactic, G::Plan)> = Vec::new();
    for Intent { name, mut tactics } in G::intents(view).into_iter().take(Letter::ALL.len()) {
        tactics.retain(|it| {
            let (draft, _) = written(it);
            chosen.iter().all(|(offer, ..)| offer.draft != draft)
        });
        if let Some(tactic) = search.best_of(tactics, steps) {
            let ((draft, plan), title) = (written(&tactic), G::title(view, &tactic));
            chosen.push((Offer { letter: Letter::A, intent: name, title, draft }, tactic, plan));
        }
    }
    let turns = Dice::new(seed, 1).draw(chosen.len() as u32, "letters");
    chosen.rotate_left(turns as usize);
    chosen.iter_mut().zip(Letter::ALL).for_each(|((offer, ..), letter)| offer.letter = letter);
    chosen
}

fn advise<G: Advises>(view: &G::View, seed: Seed) -> Advice {
    let (mut offers, mut sketches) = (Vec::new(), Vec::new());
    for (offer, tactic, plan) in choose::<G>(view, seed) {
        // The trials that chose a plan flatter it, so its forecast is made from others.
        let Some(forecast) = forecast::<G>(view, &tactic, seed.derived("forecast")) else {
            continue;
        };
        let (letter, title) = (offer.letter, offer.title.clone());
        sketches.push(Sketch { letter, title, tactic, plan });
        offers.push((offer, forecast));
    }
    let pictures = if offers.is_empty() { Ok(Vec::new()) } else { G::draw_plans(view, &sketches) };
    Advice { span: G::span(view), offers, pictures }
}

fn forecast<G: Advises>(view: &G::View, tactic: &G::Tactic, seed: Seed) -> Option<Forecast> {
    let mut search = Search::<G>::new(view, Level::Normal, seed)?;
    let (budget, [fewest, most]) = (G::effort(view, Level::Normal).steps / 2, TRIALS);
    let (mut trials, mut spent) = (Vec::new(), 0_u32);
    while trials.len() < fewest || (trials.len() < most && spent < budget) {
        let world = search.world();
        let trial = search.trial(tactic, world);
        spent = spent.saturating_add(trial.steps);
        trials.push(trial);
    }
    let net = |trial: &Trial| trial.worth.gain - trial.worth.loss;
    trials.sort_by(|a, b| net(a).total_cmp(&net(b)));
    let mean = |of: fn(&Trial) -> f64| trials.iter().map(of).sum::<f64>() / trials.len() as f64;
    Some(Forecast {
        gain: mean(|it| it.worth.gain),
        loss: mean(|it| it.worth.loss),
        bad_day: net(&trials[trials.len() / 5]),
    })
}
