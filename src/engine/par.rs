//! Par: the margin by which equal players would end a battle, and who has done better than it.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::names::{Found, find};
use super::{Outcome, Progress, Score, Side, Variant};
use crate::text::list;

/// No game's points come near this.
const LARGEST: i32 = 100_000;

/// A battle's par. A game keeps its own copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Par {
    /// The first side's lead in points.
    pub lead: i32,
    /// Whoever beats par wins the game.
    pub decides: bool,
}

impl Par {
    /// The id of the option that makes it decide.
    pub const OPTION: &str = "par";

    /// Reads a scenario file's `par`: "British by 12", or "level". The error is plain text.
    pub fn read(text: &str, sides: &[Side]) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let by_a_side = || {
            let (name, points) = text.rsplit_once(" by ").or_else(|| text.rsplit_once('+'))?;
            let points = points.trim().parse().ok().filter(|it| (0..=LARGEST).contains(it))?;
            // A name is matched by its beginning, so this takes both American and Americans.
            let names = sides.iter().map(|side| format!("{}s", side.name)).zip([1, -1]);
            match find(name.trim().trim_start_matches("the "), names) {
                Found::One(sign) => Some(sign * points),
                _ => None,
            }
        };
        let lead = if ["level", "even", "0"].contains(&&*text) { Some(0) } else { by_a_side() };
        lead.map(|lead| Self { lead, decides: false }).ok_or_else(|| {
            let examples = sides.iter().map(|side| format!("\"{} by 5\"", side.name));
            let examples = list(examples.chain(["\"level\"".to_owned()]), "or");
            format!("`par` names a side and a whole number of points, as in {examples}")
        })
    }

    /// The par that these leads of the first side would set: the one that splits them most evenly.
    pub fn of_leads(leads: &[i32]) -> Option<i32> {
        let mut sorted = leads.to_vec();
        sorted.sort_unstable();
        let middle =
            sorted.get(sorted.len().checked_sub(1)? / 2)?.midpoint(sorted[sorted.len() / 2]);
        let unevenness = |par: &i32| {
            let under = sorted.partition_point(|lead| lead < par);
            under.abs_diff(sorted.len() - sorted.partition_point(|lead| lead <= par))
        };
        [middle, middle - 1, middle + 1].into_iter().min_by_key(unevenness)
    }

    pub fn variant(self, sides: &[Side]) -> Variant {
        Variant::new(Self::OPTION, format!("whoever beats par ({}) wins", by(self.lead, sides)))
    }

    /// What a side must be ahead by to be level, counted for the first side. It is nought unless
    /// par decides.
    pub fn handicap(par: Option<Self>) -> i32 {
        par.filter(|par| par.decides).map_or(0, |par| par.lead)
    }
}

/// A lead of the first side as a file and a player have it: "British by 12", or "level".
pub fn by(lead: i32, sides: &[Side]) -> String {
    match sides.get(usize::from(lead < 0)).filter(|_| lead != 0) {
        Some(side) => format!("{} by {}", side.name, lead.unsigned_abs()),
        None => "level".into(),
    }
}

/// How a two-sided game stands against its par. All of it is public.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Margin {
    /// In the briefing's order.
    pub sides: [Side; 2],
    /// The same as plural nouns: "Americans".
    pub people: [String; 2],
    /// The first side's lead, with whatever a sudden ending is worth.
    pub lead: i32,
    pub par: Option<Par>,
    /// Why par does not count as things stand, to follow "Par does not count: ".
    pub void: Option<String>,
    /// Any sentences on how the margin is counted, for the opening post.
    pub terms: String,
}

impl Margin {
    /// The place of the side that is beating par, and by how much.
    fn beaten(&self, par: Par) -> Option<(usize, u32)> {
        match self.lead.cmp(&par.lead) {
            Ordering::Equal => None,
            order => Some((usize::from(order.is_lt()), self.lead.abs_diff(par.lead))),
        }
    }

    /// A line for the opening post.
    pub(super) fn opening(&self) -> Option<String> {
        let par = self.par?;
        let target = by(par.lead, &self.sides);
        Some(match par.decides {
            true => {
                let rule = "Whoever ends the game better than that wins it.";
                format!("**Played at par: {target}.** {rule} {}", self.terms).trim_end().into()
            }
            false => format!("**Par** is {target}: the usual margin between equal players."),
        })
    }

    /// The result with its word on par, and with par's winner if par decides.
    pub(super) fn judge(&self, outcome: Outcome) -> Outcome {
        let Some(par) = self.par else { return outcome };
        let Outcome { winner, summary } = outcome;
        if let Some(why) = &self.void {
            return Outcome { winner, summary: format!("{summary} Par does not count: {why}.") };
        }
        let [target, margin] = [par.lead, self.lead].map(|lead| by(lead, &self.sides));
        let beaten = self.beaten(par);
        let verdict = match beaten {
            Some((side, points)) => format!(
                "The {} beat par by {points} (par {target}, margin {margin})",
                self.people[side]
            ),
            None => format!("It ends exactly at par ({target})"),
        };
        let at_par = beaten.map(|(side, _)| self.sides[side].clone());
        if !par.decides || at_par == winner {
            return Outcome { winner, summary: format!("{summary} {verdict}.") };
        }
        let result = if at_par.is_some() { "and win the game" } else { "so the game is drawn" };
        Outcome { winner: at_par, summary: format!("{verdict}, {result}. Without par: {summary}") }
    }

    /// Makes the score say who is ahead at par, where par decides.
    pub(super) fn amend(&self, score: &mut Score) {
        let Some(par) = self.par.filter(|par| par.decides) else { return };
        let target = by(par.lead, &self.sides);
        match (&mut score.progress, &self.void) {
            (Progress::Open { .. }, Some(why)) => {
                score.notes.insert(0, format!("Par ({target}) does not count yet: {why}."));
            }
            (Progress::Open { ahead, .. }, None) => {
                let beaten = self.beaten(par);
                *ahead = beaten.map(|(side, _)| self.people[side].clone());
                let standing = beaten.map_or("The game is exactly at par".into(), |(side, by)| {
                    format!("The {} are beating it by {by}", self.people[side])
                });
                score.notes.insert(0, format!("Par is {target}. {standing}."));
            }
            (Progress::Over { decided }, None) => *decided = format!("Decided by par, {target}."),
            (Progress::Over { .. }, Some(_)) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sides() -> [Side; 2] {
        ["British", "French"].map(Side::named)
    }

    fn judged(lead: i32, decides: bool, void: Option<&str>) -> (Option<String>, String) {
        let margin = Margin {
            sides: sides(),
            people: ["British", "French"].map(String::from),
            lead,
            par: Some(Par { lead: 12, decides }),
            void: void.map(String::from),
            terms: String::new(),
        };
        let won = Outcome { winner: Some(Side::named("British")), summary: "They win.".into() };
        let Outcome { winner, summary } = margin.judge(won);
        (winner.map(|side| side.id), summary)
    }

    #[test]
    fn par_is_read_as_it_is_written_and_as_people_type_it() {
        for lead in [-7, 0, 12] {
            assert_eq!(Par::read(&by(lead, &sides()), &sides()).unwrap().lead, lead);
        }
        let typed = ["the FRENCH by 3", "french +3", " Even "];
        assert_eq!(typed.map(|it| Par::read(it, &sides()).unwrap().lead), [-3, -3, 0]);
        for wrong in ["12", "Dutch by 3", "British by -3", "British by 2.5", "", " by 3"] {
            assert!(Par::read(wrong, &sides()).unwrap_err().contains("\"French by 5\""), "{wrong}");
        }
    }

    #[test]
    fn par_changes_the_winner_only_where_it_decides() {
        let (winner, summary) = judged(8, false, None);
        assert_eq!(winner.as_deref(), Some("british"));
        assert_eq!(
            summary,
            "They win. The French beat par by 4 (par British by 12, margin British by 8)."
        );
        let (winner, summary) = judged(8, true, None);
        assert_eq!(winner.as_deref(), Some("french"));
        assert!(summary.ends_with("and win the game. Without par: They win."), "{summary}");
        assert_eq!(judged(13, true, None).0.as_deref(), Some("british"));
        assert_eq!(judged(12, true, None).0, None);
    }

    #[test]
    fn a_void_par_leaves_the_result_alone_and_says_why() {
        let (winner, summary) = judged(0, true, Some("the French resigned"));
        assert_eq!(winner.as_deref(), Some("british"));
        assert_eq!(summary, "They win. Par does not count: the French resigned.");
    }

    #[test]
    fn the_par_of_some_games_splits_them_evenly() {
        assert_eq!(Par::of_leads(&[30, -4, 9, 12, 11]), Some(11));
        assert_eq!(Par::of_leads(&[-10, -10, 20, 20]), Some(5));
        assert_eq!(Par::of_leads(&[0, 0, 0, 0, 0, 5, 5, 5, 5]), Some(1));
        assert_eq!(Par::of_leads(&[]), None);
    }
}
