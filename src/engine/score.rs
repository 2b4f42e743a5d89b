//! How a game stands, and who has been ahead. A game gives the facts, and they read alike in all.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::text::{count, join};

/// How a game stands, or how it finished. All of it is public.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// "British 12, French 4".
    pub points: String,
    pub progress: Progress,
    pub sides: Vec<SideScore>,
    /// Sentences on what is at stake just now.
    pub notes: Vec<String>,
}

/// Whether a game goes on.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Open {
        /// Who would win as things stand: "British", "Americans".
        ahead: Option<String>,
        /// "7 turns left".
        time: String,
    },
    Over {
        /// A sentence on the turn that decided it.
        decided: String,
    },
}

/// What a side has lost, and how near it is to losing outright.
#[derive(Clone, Debug, PartialEq)]
pub struct SideScore {
    pub name: String,
    /// "2 of 9 ships lost, 1 crippled".
    pub losses: String,
    /// "20% to break". `None` if the side cannot break.
    pub breaking: Option<String>,
}

/// What a simulation counts of a game that has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figures {
    /// How it ended, in a few words that name no side: "a fleet broke".
    pub ending: &'static str,
    /// What losses are counted in: "ships".
    pub pieces: &'static str,
    /// For each side, in the briefing's order.
    pub lost: Vec<usize>,
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = &self.points;
        match &self.progress {
            Progress::Open { ahead, time } => {
                match ahead {
                    Some(side) => write!(f, "**Score:** {points}. **The {side} are ahead**")?,
                    None => write!(f, "**Score:** {points}. Nobody is ahead")?,
                }
                write!(f, ", with {time}.")?;
                for SideScore { name, losses, breaking } in &self.sides {
                    let breaking = breaking.as_ref().map(|risk| format!("; {risk}"));
                    write!(f, "\n{name}: {losses}{}.", breaking.unwrap_or_default())?;
                }
            }
            Progress::Over { decided } => {
                write!(f, "{decided}\n**Final score:** {points}.")?;
                for side in &self.sides {
                    write!(f, "\n{}: {}.", side.name, side.losses)?;
                }
            }
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

/// "7 turns left", counting the turn that is being ordered.
pub fn turns_left(turn: u32, last: u32) -> String {
    format!("{} left", count((last + 1).saturating_sub(turn), "turn", "turns"))
}

/// The parts that are not nought, as in "2 lost, 1 crippled", or else "no losses".
pub fn losses(parts: impl IntoIterator<Item = (usize, String)>) -> String {
    let parts = parts.into_iter().filter(|(number, _)| *number > 0);
    let text = join(parts.map(|(number, what)| format!("{number} {what}")), ", ");
    if text.is_empty() { "no losses".into() } else { text }
}

/// A chance to the nearest whole point, never rounded to a certainty.
pub fn percent(chance: f64) -> String {
    const SURE: f64 = 1e-9;
    match (chance * 100.0).round() {
        100.0 if chance < 1.0 - SURE => "over 99%".into(),
        0.0 if chance > SURE => "under 1%".into(),
        points => format!("{}%", points.abs()),
    }
}

/// Which side is ahead, and since when. A game notes it as each turn ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead<S> {
    holder: Option<S>,
    /// `None` if the game was under way before any lead was noted.
    since: Option<u32>,
    noted: bool,
}

impl<S> Default for Lead<S> {
    fn default() -> Self {
        Self { holder: None, since: None, noted: false }
    }
}

impl<S: Copy + PartialEq> Lead<S> {
    pub fn note(&mut self, turn: u32, ahead: Option<S>) {
        let is_news = if self.noted { ahead != self.holder } else { turn <= 1 };
        if is_news {
            self.since = Some(turn);
        }
        (self.holder, self.noted) = (ahead, true);
    }

    /// The side that is ahead, and the turn from which it has been.
    pub fn held(&self) -> Option<(S, u32)> {
        self.holder.zip(self.since)
    }

    /// The turn that decided a game which went to points after its `last` turn.
    pub fn decided(&self, last: u32, people: impl Fn(S) -> String) -> String {
        match (self.holder.map(people), self.since) {
            (_, None) => format!("Decided on points, after turn {last}."),
            (None, Some(..=1)) => format!("Neither side was ever ahead, up to turn {last}."),
            (None, Some(turn)) => format!("Decided on turn {turn}, when the last lead was lost."),
            (Some(side), Some(..=1)) => {
                format!("Decided on turn {last}: the {side} had been ahead from turn 1.")
            }
            (Some(side), Some(turn)) => {
                format!("Decided on turn {turn}, when the {side} went ahead for good.")
            }
        }
    }

    /// The same of a game that ended at a stroke on this `turn`, when something happened.
    pub fn cut_short(&self, turn: u32, when: &str, people: impl Fn(S) -> String) -> String {
        let lead = self.held().filter(|&(_, since)| since < turn).map(|(side, since)| {
            format!(" The {} had been ahead since turn {since}.", people(side))
        });
        format!("Decided on turn {turn}, when {when}.{}", lead.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decided(first_turn: u32, leaders: &[Option<&'static str>]) -> String {
        let mut lead = Lead::default();
        (first_turn..).zip(leaders).for_each(|(turn, &ahead)| lead.note(turn, ahead));
        lead.decided(9, str::to_owned)
    }

    #[test]
    fn the_deciding_turn_is_the_last_on_which_the_lead_changed() {
        let (red, blue) = (Some("Reds"), Some("Blues"));
        assert_eq!(
            decided(1, &[None, red, blue, red, red]),
            "Decided on turn 4, when the Reds went ahead for good."
        );
        assert!(decided(1, &[red, red, None]).starts_with("Decided on turn 3"));
        assert!(decided(1, &[blue, blue]).contains("the Blues had been ahead from turn 1"));
        assert!(decided(1, &[None, None]).starts_with("Neither side was ever ahead"));
    }

    #[test]
    fn a_game_saved_without_its_lead_claims_no_turn_that_it_did_not_see() {
        assert_eq!(decided(7, &[Some("Reds"); 3]), "Decided on points, after turn 9.");
        assert!(decided(7, &[Some("Reds"), Some("Blues")]).starts_with("Decided on turn 8"));
    }

    #[test]
    fn no_chance_is_rounded_to_a_certainty() {
        let shown = [0.0, 0.001, 0.455, 0.999, 1.0].map(percent);
        assert_eq!(shown, ["0%", "under 1%", "46%", "over 99%", "100%"]);
    }
}
