//! Reading the signals for tactics: breaking the enemy's line, raking, doubling and the like.

use super::reader::Reader;
use super::{Course, Fault, Third};
use crate::games::flying_colors::book::CLOSE_ACTION;
use crate::games::flying_colors::hex::Hexes;
use crate::games::flying_colors::names::fold;

pub const USUAL_RANGE: Hexes = 3;

impl Reader<'_> {
    /// The tactic that `word` opens, if it opens one.
    pub(super) fn tactic(&mut self, word: &str) -> Result<Option<Course>, Fault> {
        Ok(Some(match word {
            "attack" | "engage" => match self.third() {
                Some(third) => Course::Attack(third, self.range_or(CLOSE_ACTION)?),
                None => return Ok(None),
            },
            "break" if self.take_all(&["the", "line"]) || self.take_all(&["their", "line"]) => {
                let is_placed = self.take(&["at"]);
                let at = self.target()?;
                if is_placed && at.is_none() {
                    return Err(Fault::Incomplete { word: "at", needs: "an enemy's name" });
                }
                Course::Break(at)
            }
            "rake" => Course::Rake(self.target()?),
            "double" => Course::Double(
                self.target()?
                    .ok_or(Fault::Incomplete { word: "double", needs: "an enemy's name" })?,
            ),
            "cover" => {
                let name = self.name_after("cover", "one of your ships")?;
                Course::Cover(self.muster.friend(name)?)
            }
            "weather" => {
                self.expect(&["gauge", "gage"], "weather", "`gauge`")?;
                Course::WeatherGauge
            }
            "parallel" => {
                self.skip(&["course"]);
                Course::Parallel(self.range_or(USUAL_RANGE)?)
            }
            _ => return Ok(None),
        }))
    }

    /// `their van`, or just `van` unless that is the start of an enemy's name.
    fn third(&mut self) -> Option<Third> {
        let nation = fold(&self.muster.board.fleet(self.muster.fleet.enemy()).nation);
        let is_whose = |word: &&String| ["the", "their", "enemy", &nation].contains(&word.as_str());
        let whose = self.words.iter().take_while(is_whose).count();
        let third = match self.words.get(whose)?.as_str() {
            "van" => Third::Van,
            "centre" | "center" => Third::Centre,
            "rear" => Third::Rear,
            _ => return None,
        };
        let is_theirs = self.words[..whose].iter().any(|word| word == "their");
        if !is_theirs && self.muster.target(&self.words[whose..=whose]).is_ok() {
            return None;
        }
        self.words = &self.words[whose + 1..];
        Some(third)
    }

    fn range_or(&mut self, usual: Hexes) -> Result<Hexes, Fault> {
        let is_promised = self.take(&["at"]) | self.take(&["range"]);
        match self.range()? {
            None if is_promised => Err(Fault::Incomplete { word: "at", needs: "a range" }),
            range => Ok(range.unwrap_or(usual)),
        }
    }

    /// Takes the next words if they are these.
    fn take_all(&mut self, words: &[&str]) -> bool {
        let found = self.words.get(..words.len()).is_some_and(|next| next == words);
        if found {
            self.words = &self.words[words.len()..];
        }
        found
    }
}
