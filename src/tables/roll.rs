//! Rolling on a table: once or several times, and on from there to the tables that results name.

use std::collections::{HashSet, VecDeque};

use super::consult::{Lookup, shown};
use super::error::TableError;
use super::table::{Place, Table};
use super::{most, result};
use crate::dice::{Dice, Expr};
use crate::text::{UserText, count, join};

/// One command stops rolling again, or rolling the dice in results, after this many throws.
const MOST_THROWS: usize = 5000;
/// A result no longer than this may be the face of a die, and is counted up.
const LONGEST_FACE: usize = 30;

/// The options of a roll on a table.
#[derive(Clone, Copy, Debug)]
pub struct Throw<'a> {
    /// The heading that the die does not pick: usually a column.
    pub under: Option<&'a str>,
    /// Moves that heading right or down, or back if negative.
    pub shift: i64,
    pub modifier: i64,
    pub times: usize,
    /// A result that has already come up is rolled again.
    pub unique: bool,
}

impl Default for Throw<'_> {
    fn default() -> Self {
        Self { under: None, shift: 0, modifier: 0, times: 1, unique: false }
    }
}

/// A table that is ready to be rolled on.
struct Roller<'a> {
    table: &'a Table,
    die: &'a Expr,
    throw: Throw<'a>,
    under: Option<usize>,
    /// "Combat, Odds 2:1".
    heading: String,
}

/// One throw of a table's die.
struct Landing {
    place: Place,
    /// "[3, 4] = 7, +1 = 8".
    working: String,
    total: i64,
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
        let roller = Roller::new(self, throw)?;
        let (landings, repeats) = roller.throw_all(dice, purpose)?;
        let most_rolls = most::CHAIN.max(3 * throw.times);
        let mut chain = Chain { others, lines: Vec::new(), rolls: throw.times, most_rolls };
        let place = match &landings[..] {
            [only] if throw.times == 1 => {
                chain.lines.push(roller.sentence(only, dice, purpose));
                chain.follow(&roller, only.place, dice, purpose)?;
                only.place
            }
            _ => {
                let (heading, die) = (&roller.heading, roller.die);
                let unique = if throw.unique { " with no repeats" } else { "" };
                chain.lines.push(format!("{heading}: {} × `{die}`{unique}", throw.times));
                match roller.faces(&landings) {
                    Some(faces) => chain.lines.extend(roller.tally(&landings, &faces)),
                    None => {
                        for landing in &landings {
                            let results = roller.results(landing, dice, purpose);
                            chain.lines.push(format!("- {}{results}", landing.working));
                            chain.follow(&roller, landing.place, dice, purpose)?;
                        }
                    }
                }
                roller.place(None)
            }
        };
        let mut lines = chain.lines;
        if repeats > 0 {
            lines.push(format!("{} rolled again.", count(repeats, "repeat was", "repeats were")));
        }
        if landings.len() < throw.times {
            lines
                .push(format!("No other result came up in {MOST_THROWS} dice, so it stops there."));
        }
        Ok(Lookup { text: lines.join("\n"), place })
    }

    /// Whether any result sends the roller on to each of these titles.
    pub fn leads_to(&self, titles: &[String]) -> Vec<bool> {
        let mut follow_ups: Vec<_> =
            self.cells.iter().flatten().flat_map(|cell| result::follow_ups(cell)).collect();
        follow_ups.sort_by(|a, b| a.onto.cmp(&b.onto));
        follow_ups.dedup_by(|a, b| a.onto == b.onto);
        follow_ups.truncate(200);
        titles
            .iter()
            .map(|title| follow_ups.iter().any(|follow_up| follow_up.fit(title).is_some()))
            .collect()
    }
}

impl<'a> Roller<'a> {
    fn new(table: &'a Table, throw: Throw<'a>) -> Result<Self, TableError> {
        let title = UserText::new(&table.title);
        let die = table.die.as_ref();
        let die = die
            .ok_or_else(|| TableError::new(format!("{title} has no die. Use `/table lookup`.")))?;
        let (under, heading) = table.pick(table.across, throw.under, throw.shift)?;
        Ok(Self { table, die, throw, under, heading: format!("{title}{heading}") })
    }

    fn place(&self, rolled: Option<usize>) -> Place {
        match self.table.across {
            true => Place { row: self.under, column: rolled },
            false => Place { row: rolled, column: self.under },
        }
    }

    /// The cells at a place, by which a repeat is known.
    fn cells(&self, place: Place) -> Vec<&'a str> {
        self.table.cells_at(place).map(|(_, cell)| cell).collect()
    }

    fn throw_once(&self, dice: &mut Dice, purpose: &str) -> Result<Landing, TableError> {
        let ((rolled, _), modifier) = (self.table.axes(), self.throw.modifier);
        let thrown = self.die.roll(dice, purpose)?;
        let total = self.die.modified(thrown.total, modifier);
        let title = UserText::new(&self.table.title);
        let index = rolled
            .at(total)
            .ok_or_else(|| TableError::new(format!("{title} has no result for {total}.")))?;
        let mut working = thrown.working();
        if modifier != 0 {
            working += &format!(", {modifier:+} = {total}");
        }
        if !rolled.holds(total) {
            working += &format!(", read as {}", UserText::new(rolled.heading(index)));
        }
        Ok(Landing { place: self.place(Some(index)), working, total })
    }

    /// Each roll that stands, and how many repeats were rolled again.
    fn throw_all(
        &self,
        dice: &mut Dice,
        purpose: &str,
    ) -> Result<(Vec<Landing>, usize), TableError> {
        let Throw { times, unique, .. } = self.throw;
        if unique && times > 1 {
            self.check_enough_results()?;
        }
        let (mut landings, mut seen, mut repeats) = (Vec::new(), HashSet::new(), 0);
        while landings.len() < times && (landings.is_empty() || dice.drawn() < MOST_THROWS) {
            let landing = self.throw_once(dice, purpose)?;
            match !unique || seen.insert(self.cells(landing.place)) {
                true => landings.push(landing),
                false => repeats += 1,
            }
        }
        Ok((landings, repeats))
    }

    fn check_enough_results(&self) -> Result<(), TableError> {
        let (odds, (rolled, _)) = (self.die.odds()?, self.table.axes());
        let mut totals: Vec<i64> = odds
            .chances()
            .iter()
            .map(|(it, _)| self.die.modified(*it, self.throw.modifier))
            .collect();
        totals.sort_unstable();
        let ends = [totals.first(), totals.last()].into_iter().flatten();
        let ends: Vec<usize> = ends.filter_map(|&total| rolled.at(total)).collect();
        let comes_up = |index: &usize| {
            let first_in = |span: &super::Span| {
                totals
                    .get(totals.partition_point(|&it| it < span.low))
                    .is_some_and(|&it| span.holds(it))
            };
            ends.contains(index) || rolled.spans.get(*index).is_some_and(first_in)
        };
        let reached = (0..rolled.headings.len()).filter(comes_up);
        let results: HashSet<_> = reached.map(|it| self.cells(self.place(Some(it)))).collect();
        if results.len() >= self.throw.times {
            return Ok(());
        }
        Err(TableError::new(format!(
            "{} can give only {}. Roll fewer times, or allow repeats.",
            self.heading,
            count(results.len(), "result", "different results")
        )))
    }

    fn results(&self, landing: &Landing, dice: &mut Dice, purpose: &str) -> String {
        self.table.results(landing.place, |cell| with_dice_rolled(cell, dice, purpose))
    }

    fn sentence(&self, landing: &Landing, dice: &mut Dice, purpose: &str) -> String {
        let results = self.results(landing, dice, purpose);
        format!("{}: `{}` rolls {}{results}", self.heading, self.die, landing.working)
    }

    /// What came up, if the table is like a die with named faces: short results that call for
    /// nothing more.
    fn faces(&self, landings: &[Landing]) -> Option<Vec<&'a str>> {
        let is_face = |cell: &str| {
            cell.chars().count() <= LONGEST_FACE
                && result::dice(cell).is_empty()
                && result::follow_ups(cell).is_empty()
        };
        let face = |landing: &Landing| match self.cells(landing.place)[..] {
            [cell] if is_face(cell) => Some(cell),
            _ => None,
        };
        landings.iter().map(face).collect()
    }

    /// "2 Hit · 5 Flag · 1 Hit", then "**Hit × 2, Flag × 1**".
    fn tally(&self, landings: &[Landing], faces: &[&str]) -> [String; 2] {
        let each =
            landings.iter().zip(faces).map(|(it, face)| format!("[{}] {}", it.total, shown(face)));
        let modifier = match self.throw.modifier {
            0 => String::new(),
            modifier => format!("With {modifier:+} on each: "),
        };
        let mut counts: Vec<(&str, usize)> = Vec::new();
        for face in faces {
            match counts.iter_mut().find(|(other, _)| other == face) {
                Some((_, count)) => *count += 1,
                None => counts.push((face, 1)),
            }
        }
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let counted = counts.iter().map(|&(face, count)| match self.throw.unique {
            true => format!("**{}**", shown(face)),
            false => format!("**{}** × {count}", shown(face)),
        });
        [modifier + &join(each, " · "), format!("→ {}", join(counted, ", "))]
    }
}

/// The further rolls that the results of one command call for.
struct Chain<'a> {
    others: &'a [&'a Table],
    lines: Vec<String>,
    rolls: usize,
    most_rolls: usize,
}

impl Chain<'_> {
    fn follow(
        &mut self,
        first: &Roller<'_>,
        place: Place,
        dice: &mut Dice,
        purpose: &str,
    ) -> Result<(), TableError> {
        let mut due = VecDeque::new();
        let others: Vec<&Table> = self.others.iter().copied().chain([first.table]).collect();
        self.lines.extend(queue_follow_ups(first, place, &others, &mut due));
        while let Some((table, throw)) = due.pop_front() {
            if self.rolls >= self.most_rolls || dice.drawn() >= MOST_THROWS {
                let most = self.most_rolls;
                self.lines.push(format!(
                    "The results still lead on, but this command makes {most} rolls at most."
                ));
                break;
            }
            self.rolls += 1;
            let roller = Roller::new(table, throw)?;
            let landing = roller.throw_once(dice, purpose)?;
            self.lines.push(format!("↳ {}", roller.sentence(&landing, dice, purpose)));
            self.lines.extend(queue_follow_ups(&roller, landing.place, &others, &mut due));
        }
        Ok(())
    }
}

/// Puts the rolls that a result calls for at the front of `due`, and names any table that is missing.
fn queue_follow_ups<'a>(
    from: &Roller<'a>,
    place: Place,
    others: &[&'a Table],
    due: &mut VecDeque<(&'a Table, Throw<'a>)>,
) -> Vec<String> {
    let cells = from.cells(place);
    let follow_ups: Vec<_> = cells.iter().flat_map(|cell| result::follow_ups(cell)).collect();
    // A row of alternatives is not yet a result.
    let settled = cells.len() == 1 || follow_ups.len() == 1;
    let mut missing = Vec::new();
    for follow_up in follow_ups.iter().rev().filter(|_| settled) {
        let fitting =
            others.iter().filter_map(|&other| Some((follow_up.fit(&other.title)?, other)));
        let next = match follow_up.onto {
            None => Some(from.table),
            Some(_) => fitting.max_by_key(|(fit, _)| *fit).map(|(_, next)| next),
        };
        let Some(next) = next.filter(|next| next.die.is_some()) else {
            let name = UserText::echo(follow_up.onto.as_deref().unwrap_or_default());
            missing.push(format!("↳ There is no table “{name}” to roll on here."));
            continue;
        };
        let under = from.throw.under.filter(|under| next.axes().1.knows(under));
        let shift = if under.is_some() { from.throw.shift } else { 0 };
        let throw = Throw { under, shift, modifier: follow_up.modifier, ..Throw::default() };
        (0..follow_up.times).for_each(|_| due.push_front((next, throw)));
    }
    missing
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
                let grouped = cell
                    .get(range.clone())
                    .is_some_and(|it| it.contains(',') && !it.starts_with('['));
                let total =
                    if grouped { in_thousands(thrown.total) } else { thrown.total.to_string() };
                text.extend([cell.get(done..range.start).unwrap_or_default(), &total]);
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

/// "12,500".
fn in_thousands(number: i64) -> String {
    match number {
        -999..=999 => number.to_string(),
        _ => format!("{},{:03}", in_thousands(number / 1000), (number % 1000).abs()),
    }
}
