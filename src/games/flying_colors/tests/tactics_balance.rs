//! Where each tactic is the best signal, and where it is a mistake. The positions are in
//! `tactics.toml`, and `docs/games/flying-colors.md` has the figures.

use serde::Deserialize;

use super::squadrons::{BLUE, RED, Squadrons};
use crate::games::flying_colors::turn::victory_points;
use crate::text::join;

const SEEDS: std::ops::Range<u64> = 1000..1400;
const AUDACITY: u8 = 1;
/// Red makes each of these in turn. `FOE` and `FRIEND` are ships that the position names.
const SIGNALS: [&str; 13] = [
    "line",
    "engage 1",
    "engage 3",
    "keep away 6",
    "attack van",
    "attack centre",
    "attack rear",
    "break the line",
    "rake",
    "double FOE",
    "cover FRIEND",
    "weather gauge",
    "parallel 3",
];
/// The first so many are not tactics.
const PLAIN_SIGNALS: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Positions {
    position: Vec<Position>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Position {
    name: String,
    wind: u8,
    red: String,
    blue: String,
    /// Blue's orders.
    enemy: String,
    foe: String,
    friend: String,
    turns: u32,
    /// Red's orders after so many turns, whatever its signal was.
    then: Option<(u32, String)>,
    #[serde(default)]
    best: Vec<String>,
    #[serde(default)]
    mistakes: Vec<String>,
}

impl Position {
    fn spelt(&self, signal: &str) -> String {
        signal.replace("FOE", &self.foe).replace("FRIEND", &self.friend)
    }

    /// A squadron of two has no centre to attack.
    fn allows(&self, sea: &Squadrons, signal: &str) -> bool {
        let table = sea.play(0, ["", ""], 0);
        table.plan(table.seat("Red"), &self.spelt(signal)).is_ok()
    }

    /// Red's mean lead in victory points with this signal, and the standard error of that mean.
    fn lead(&self, sea: &Squadrons, signal: &str) -> (f64, f64) {
        let signal = self.spelt(signal);
        let (first, then) = self.then.clone().unwrap_or((self.turns, String::new()));
        let lead = |seed| {
            let mut table = sea.play(seed, [&signal, &self.enemy], first);
            table.play_on([&then, ""], self.turns - first);
            let points = |fleet| f64::from(victory_points(table.board(), fleet));
            points(RED) - points(BLUE)
        };
        let leads: Vec<f64> = SEEDS.map(lead).collect();
        let games = leads.len() as f64;
        let mean = leads.iter().sum::<f64>() / games;
        let variance = leads.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (games - 1.0);
        (mean, (variance / games).sqrt())
    }
}

/// The best signal scores more than any other. A mistake scores less than `line`, which is to
/// carry on, by more than twice the standard error of the difference.
#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn balance_each_tactic_is_best_in_one_position_and_a_mistake_in_another() {
    let Positions { position: positions } = toml::from_str(include_str!("tactics.toml")).unwrap();
    let mut misses = Vec::new();
    for position in &positions {
        let sea = Squadrons::new(position.wind, AUDACITY, [&position.red, &position.blue], &[]);
        let signals = SIGNALS.into_iter().filter(|signal| position.allows(&sea, signal));
        let mut leads = Vec::from_iter(signals.map(|signal| (signal, position.lead(&sea, signal))));
        let idle = leads[0].1;
        leads.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        let figures =
            leads.iter().map(|(signal, (mean, error))| format!("{signal} {mean:+.1} ±{error:.1}"));
        println!("{}: {}", position.name, join(figures, ", "));
        misses.extend(
            position.best.iter().filter(|it| **it != leads[0].0).map(|it| (&position.name, it)),
        );
        for mistake in &position.mistakes {
            let (_, (mean, error)) = *leads.iter().find(|it| it.0 == mistake).unwrap();
            let is_worse = idle.0 - mean > 2.0 * error.hypot(idle.1);
            misses.extend((!is_worse).then_some((&position.name, mistake)));
        }
    }
    assert!(misses.is_empty(), "{misses:?}");
    for tactic in &SIGNALS[PLAIN_SIGNALS..] {
        let names = |list: &[String]| list.iter().any(|it| it == tactic);
        assert!(positions.iter().any(|it| names(&it.best)), "{tactic} is never best");
        assert!(positions.iter().any(|it| names(&it.mistakes)), "{tactic} is never a mistake");
    }
}
