//! Rolling on a table, or looking a result up, and saying how it was reached.

use std::collections::VecDeque;

use super::axis::Axis;
use super::error::TableError;
use super::table::{Place, Table};
use super::{most, result};
use crate::dice::{Dice, Percent};
use crate::text::{UserText, join};

/// One command stops rolling the dice in results after this many throws.
const MOST_THROWS: usize = 5000;

/// The options of a roll on a table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Throw<'a> {
    /// The heading that the die does not pick: usually a column.
    pub under: Option<&'a str>,
    /// Moves that heading right or down, or back if negative.
    pub shift: i64,
    pub modifier: i64,
}

/// The result of a roll or look-up, in markdown, and its place in the first table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lookup {
    pub text: String,
    pub place: Place,
}

impl Table {
    /// Rolls, and follows results on to any of `others` that they name. Dice may be drawn even if
    /// it fails.
    pub fn roll(
        &self,
        throw: Throw<'_>,
        others: &[&Table],
        dice: &mut Dice,
        purpose: &str,
    ) -> Result<Lookup, TableError> {
        let mut lines = Vec::new();
        let mut place = None;
        let mut due = VecDeque::from([(self, throw)]);
        for _ in 0..most::CHAIN {
            let Some((table, throw)) = due.pop_front().filter(|_| dice.drawn() < MOST_THROWS)
            else {
                break;
            };
            let rolled = table.roll_once(throw, dice, purpose)?;
            lines.push(format!("{}{}", if place.is_some() { "↳ " } else { "" }, rolled.text));
            place.get_or_insert(rolled.place);
            let leads: Vec<_> =
                table.cells_at(rolled.place).flat_map(|(_, cell)| result::leads(cell)).collect();
            // A row of alternatives is not yet a result.
            let settled = table.cells_at(rolled.place).count() == 1 || leads.len() == 1;
            for lead in leads.iter().rev().filter(|_| settled) {
                let fitting = others
                    .iter()
                    .copied()
                    .chain([self])
                    .filter_map(|other| Some((lead.fit(&other.title)?, other)));
                let next = if lead.onto.is_none() {
                    Some(table)
                } else {
                    fitting.max_by_key(|(fit, _)| *fit).map(|(_, next)| next)
                };
                let Some(next) = next.filter(|next| next.die.is_some()) else {
                    let name = UserText::echo(lead.onto.as_deref().unwrap_or_default());
                    lines.push(format!("↳ There is no table “{name}” to roll on here."));
                    continue;
                };
                let under = throw.under.filter(|under| next.axes().1.knows(under));
                let throw = Throw {
                    under,
                    shift: if under.is_some() { throw.shift } else { 0 },
                    modifier: lead.modifier,
                };
                (0..lead.times).for_each(|_| due.push_front((next, throw)));
            }
        }
        if !due.is_empty() {
            lines.push(format!(
                "The results still lead on, but one command makes {} rolls at most.",
                most::CHAIN
            ));
        }
        Ok(Lookup { text: lines.join("\n"), place: place.unwrap_or_default() })
    }

    /// Whether any result sends the roller on to each of these titles.
    pub fn leads_to(&self, titles: &[String]) -> Vec<bool> {
        let mut leads: Vec<_> =
            self.cells.iter().flatten().flat_map(|cell| result::leads(cell)).collect();
        leads.sort_by(|a, b| a.onto.cmp(&b.onto));
        leads.dedup_by(|a, b| a.onto == b.onto);
        leads.truncate(200);
        titles.iter().map(|title| leads.iter().any(|lead| lead.fit(title).is_some())).collect()
    }

    fn roll_once(
        &self,
        throw: Throw<'_>,
        dice: &mut Dice,
        purpose: &str,
    ) -> Result<Lookup, TableError> {
        let title = UserText::new(&self.title);
        let die = self
            .die
            .as_ref()
            .ok_or_else(|| TableError::new(format!("{title} has no die. Use `/table lookup`.")))?;
        let (rolled, _) = self.axes();
        let (under, heading) = self.pick(self.across, throw.under, throw.shift)?;
        let thrown = die.roll(dice, purpose)?;
        let total = die.modified(thrown.total, throw.modifier);
        let index = rolled
            .at(total)
            .ok_or_else(|| TableError::new(format!("{title} has no result for {total}.")))?;
        let place = match self.across {
            true => Place { row: under, column: Some(index) },
            false => Place { row: Some(index), column: under },
        };
        let mut text = format!("{title}{heading}: `{die}` rolls {}", thrown.working());
        if throw.modifier != 0 {
            text += &format!(", {:+} = {total}", throw.modifier);
        }
        if !rolled.holds(total) {
            text += &format!(", read as {}", UserText::new(rolled.heading(index)));
        }
        text += &self.results(place, |cell| with_dice_rolled(cell, dice, purpose));
        Ok(Lookup { text, place })
    }

    /// The result at a row and a column, or all those in one of them.
    pub fn look_up(
        &self,
        row: Option<&str>,
        column: Option<&str>,
        shift: i64,
    ) -> Result<Lookup, TableError> {
        if row.is_none() && (column.is_none() || !self.is_two_way()) {
            return Err(TableError::new(format!(
                "Say which `row:` to look up, such as {}.",
                UserText::echo(self.rows.heading(0))
            )));
        }
        let (row_shift, column_shift) = if self.across { (shift, 0) } else { (0, shift) };
        let (row, row_heading) = self.pick(true, row, row_shift)?;
        let (column, column_heading) = self.pick(false, column, column_shift)?;
        let place = Place { row, column };
        let results = self.results(place, |cell| format!("**{}**", shown(cell)));
        Ok(Lookup {
            text: format!("{}{row_heading}{column_heading}{results}", UserText::new(&self.title)),
            place,
        })
    }

    /// The heading that was asked for, and words to say so: ", Odds 2:1 (for 14:5)".
    fn pick(
        &self,
        a_row: bool,
        typed: Option<&str>,
        shift: i64,
    ) -> Result<(Option<usize>, String), TableError> {
        let (axis, what) = if a_row { (&self.rows, "row") } else { (&self.columns, "column") };
        let Some(typed) = typed else {
            return match shift {
                0 => Ok((None, String::new())),
                _ => Err(TableError::new(format!("Say which {what} to shift from."))),
            };
        };
        let (found, rounded) =
            axis.find(typed, what, self.die.is_some() && a_row != self.across)?;
        let index =
            found.saturating_add_signed(shift as isize).min(axis.headings.len().saturating_sub(1));
        let asked =
            if rounded { format!(" (for {})", UserText::echo(typed)) } else { String::new() };
        let shifted = if shift == 0 {
            String::new()
        } else {
            format!(" shifted {shift:+} to {}", UserText::new(axis.heading(index)))
        };
        Ok((Some(index), format!(", {}{asked}{shifted}", axis.named(found))))
    }

    /// The cells at a place, each with the heading that tells it from the others.
    fn cells_at(&self, place: Place) -> impl Iterator<Item = (&str, &str)> {
        let all = |chosen: Option<usize>, axis: &Axis| {
            chosen.map_or(0..axis.headings.len(), |index| index..index + 1)
        };
        let columns = all(place.column, &self.columns);
        all(place.row, &self.rows).flat_map(move |row| {
            columns.clone().map(move |column| {
                let heading = if place.row.is_some() {
                    self.columns.heading(column)
                } else {
                    self.rows.heading(row)
                };
                (heading, self.cell(row, column))
            })
        })
    }

    fn results(&self, place: Place, mut word: impl FnMut(&str) -> String) -> String {
        let cells: Vec<_> = self.cells_at(place).collect();
        let [(_, cell)] = cells[..] else {
            let each = cells
                .into_iter()
                .map(|(heading, cell)| format!("{} {}", UserText::new(heading), word(cell)));
            return format!("\n{}", join(each, " · "));
        };
        let meaning = self
            .meaning(cell)
            .map(|meaning| format!(" ({})", UserText::new(meaning)))
            .unwrap_or_default();
        format!(" → {}{meaning}", word(cell))
    }

    /// What a note such as `DE = Defender eliminated` says that a result means.
    fn meaning(&self, cell: &str) -> Option<&str> {
        let entries = self.notes.iter().flat_map(|note| note.split(';'));
        let mut entries =
            entries.filter_map(|entry| entry.split_once('=').or_else(|| entry.split_once(':')));
        entries
            .find(|(code, _)| code.trim() == cell)
            .map(|(_, meaning)| meaning.trim().trim_end_matches('.'))
    }

    /// A one-way table's rows in markdown, each with its chance.
    pub fn listing(&self) -> String {
        let odds = self.die.as_ref().and_then(|die| die.odds().ok());
        let row = |(index, heading): (usize, &String)| {
            let chance = odds
                .as_ref()
                .zip(self.rows.spans.get(index))
                .map(|(odds, span)| odds.chance(|roll| span.holds(roll)));
            let chance = chance.map(|chance| format!(" ({})", Percent(chance))).unwrap_or_default();
            format!("**{}** {}{chance}", UserText::new(heading), shown(self.cell(index, 0)))
        };
        join(self.rows.headings.iter().enumerate().map(row), "\n")
    }
}

fn shown(cell: &str) -> UserText {
    UserText::new(if cell.is_empty() { "–" } else { cell })
}

/// "**Lose 5 men** (`1d6 + 1`: [4] + 1 = 5)".
fn with_dice_rolled(cell: &str, dice: &mut Dice, purpose: &str) -> String {
    let (mut text, mut workings, mut done) = (String::new(), Vec::new(), 0);
    for (range, die) in result::dice(cell) {
        if dice.drawn() >= MOST_THROWS {
            break;
        }
        match die.roll(dice, purpose) {
            Ok(thrown) => {
                text.extend([
                    cell.get(done..range.start).unwrap_or_default(),
                    &thrown.total.to_string(),
                ]);
                workings.push(format!("`{die}` rolls {}", thrown.working()));
                done = range.end;
            }
            Err(error) => workings.push(format!("`{die}`: {error}")),
        }
    }
    text.push_str(cell.get(done..).unwrap_or_default());
    let workings =
        if workings.is_empty() { String::new() } else { format!(" ({})", workings.join("; ")) };
    format!("**{}**{workings}", shown(&text))
}
