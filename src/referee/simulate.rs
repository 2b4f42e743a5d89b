//! Many games with no person and no database, on every core, and what they add up to.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;
use std::thread;

use serde::Serialize;

use super::isolation::contained;
use super::play::report::in_full;
use crate::dice::Seed;
use crate::engine::par::{self, Par};
use crate::engine::playout::{Played, Player, play_out};
use crate::engine::{Position, Refusal, Resolution, Scenario, Side, Viewer};

/// What is to be played.
pub struct Series<'s> {
    pub scenario: &'s dyn Scenario,
    /// One for each side, in the briefing's order.
    pub players: Vec<Player>,
    pub games: u32,
    pub seed: u64,
}

/// The results of a simulation. The means are of the games that finished.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub games: u32,
    pub finished: u32,
    /// By each side's id.
    pub wins: BTreeMap<String, u32>,
    pub draws: u32,
    pub mean_turns: f64,
    pub mean_waits: f64,
    /// What losses are counted in: "ships".
    pub pieces: Option<&'static str>,
    /// By each side's id.
    pub mean_losses: BTreeMap<String, f64>,
    /// How many games ended in each way.
    pub endings: BTreeMap<&'static str, u32>,
    pub par: Option<ParFound>,
}

/// The par that a simulation would set.
#[derive(Debug, PartialEq, Serialize)]
pub struct ParFound {
    /// As a scenario file has it: "British by 12".
    pub text: String,
    /// The first side's lead.
    pub lead: i32,
    /// The leads between which the middle half of the games ended.
    pub quartiles: [i32; 2],
}

/// Plays the games. `watch` is shown each public report of the first, with the position after it,
/// and `progress` how many have been played. It is refused if a side's orders are never legal in
/// the first game.
pub fn simulate(
    series: &Series<'_>,
    mut watch: impl FnMut(&str, &dyn Position),
    mut progress: impl FnMut(u32),
) -> Result<Tally, Refusal> {
    let &Series { scenario, ref players, games, seed } = series;
    let play = |nth: u32, watch: &mut dyn FnMut(&Resolution, &dyn Position)| {
        contained(|| play_out(scenario, players, Seed::numbered(seed, nth.into()), watch)).flatten()
    };
    let mut sums = Sums::new(scenario.briefing().sides, games);
    let (next, (results, played)) = (&AtomicU32::new(1), mpsc::channel());
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            let results = results.clone();
            scope.spawn(move || {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut games = numbers.take_while(|&nth| nth < games);
                games.try_for_each(|nth| results.send(play(nth, &mut |_, _| ())).ok());
            });
        }
        drop(results);
        let first = play(0, &mut |resolution, position| {
            if let Some(report) = &resolution.report {
                let score = position.view(Viewer::Spectator).score().map(|it| format!("\n{it}"));
                watch(&(in_full(report) + &score.unwrap_or_default()), position);
            }
        });
        if let Some((side, refusal)) = first.as_ref().and_then(|game| game.refused.first()) {
            next.store(games, Ordering::Relaxed);
            let side = &sums.sides[*side].name;
            return Err(Refusal::new(format!("The {side} orders are refused. {refusal}")));
        }
        for (game, done) in [first].into_iter().chain(played).zip(1..) {
            game.into_iter().for_each(|game| sums.add(game));
            progress(done);
        }
        Ok(sums.tally())
    })
}

/// Totals of whole numbers, so that the order in which games end changes nothing.
struct Sums {
    sides: Vec<Side>,
    tally: Tally,
    leads: Vec<i32>,
}

impl Sums {
    fn new(sides: Vec<Side>, games: u32) -> Self {
        let wins = sides.iter().map(|side| (side.id.clone(), 0)).collect();
        Self { sides, tally: Tally { games, wins, ..Tally::default() }, leads: Vec::new() }
    }

    fn add(&mut self, game: Played) {
        let tally = &mut self.tally;
        tally.finished += 1;
        tally.mean_turns += f64::from(game.turns);
        tally.mean_waits += f64::from(game.waits);
        match game.winner {
            Some(side) => *tally.wins.entry(side).or_default() += 1,
            None => tally.draws += 1,
        }
        self.leads.extend(game.lead);
        let Some(figures) = game.figures else { return };
        tally.pieces = Some(figures.pieces);
        *tally.endings.entry(figures.ending).or_default() += 1;
        for (side, lost) in self.sides.iter().zip(figures.lost) {
            *tally.mean_losses.entry(side.id.clone()).or_default() += lost as f64;
        }
    }

    fn tally(self) -> Tally {
        let Self { sides, mut tally, mut leads } = self;
        let means = [&mut tally.mean_turns, &mut tally.mean_waits];
        for total in means.into_iter().chain(tally.mean_losses.values_mut()) {
            *total /= f64::from(tally.finished.max(1));
        }
        leads.sort_unstable();
        tally.par = Par::of_leads(&leads).map(|lead| ParFound {
            text: par::by(lead, &sides),
            lead,
            quartiles: [leads[leads.len() / 4], leads[leads.len() * 3 / 4]],
        });
        tally
    }
}
