//! From rows of cells to a [`Table`]. `docs/tables.md` describes the file.

use super::axis::{Axis, fold};
use super::error::TableError;
use super::faces::{self, Key, date_error};
use super::sheet::{self, Line};
use super::span::{Span, is_date, is_time};
use super::table::{Origin, Table, key};
use super::{most, result};
use crate::dice::Expr;
use crate::text::{UserText, list, shorten};

/// What was said beside the file. It overrides what the file says.
#[derive(Clone, Debug, Default)]
pub struct Given {
    pub title: Option<String>,
    pub die: Option<Expr>,
    /// The title of a table that has no other.
    pub file_name: String,
}

/// A table, and what its owner should know about how it was read, in markdown.
#[derive(Clone, Debug)]
pub struct Reading {
    pub table: Table,
    pub remarks: Vec<String>,
}

/// What the rows around the grid say.
#[derive(Default)]
struct Margins {
    title: Option<String>,
    die: Option<Expr>,
    across: bool,
    /// `Die: none`.
    look_up_only: bool,
    notes: Vec<String>,
}

impl Margins {
    /// Takes in a row such as `Die: 2d6`, and says whether it was one.
    fn take(&mut self, line: &Line) -> Result<bool, TableError> {
        let prose = line.prose();
        let Some((label, value)) = prose.split_once(':') else { return Ok(false) };
        let value = value.strip_prefix(", ").unwrap_or(value).trim();
        match label.to_lowercase().as_str() {
            "title" | "name" => self.title = Some(value.to_owned()),
            "note" => self.notes.push(value.to_owned()),
            "die" | "dice" if value.eq_ignore_ascii_case("none") => self.look_up_only = true,
            label @ ("die" | "dice" | "die across" | "dice across")
                if line.cells.len() == 1 || die_in(value).is_some() =>
            {
                self.die = Some(value.parse().map_err(|error| TableError::at(line.number, format!("{error}")))?);
                self.across = label.ends_with("across");
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The dice named in a heading such as "Roll (2d6)".
fn die_in(text: &str) -> Option<Expr> {
    let words = text.split([' ', '(', ')', '[', ']', ',', ':']).take(12);
    [text].into_iter().chain(words).find_map(|word| word.parse().ok())
}

fn names_a_roll(text: &str) -> bool {
    die_in(text).is_some() || key(text).split(' ').any(|word| ["die", "dice", "roll", "dr"].contains(&word))
}

/// Whether a first cell is meant as a roll, even if it is miswritten.
fn looks_numeric(text: &str) -> bool {
    let opens = text.starts_with(|c: char| c.is_ascii_digit() || "-−–+<>≤≥=?".contains(c));
    Span::read(text).is_some()
        || is_date(text)
        || (opens && text.contains(|c: char| c.is_ascii_digit()) && !names_a_roll(text))
}

/// The header, if there is one, and the rows under it.
struct Grid {
    header: Option<Line>,
    body: Vec<Line>,
    numeric: bool,
}

impl Grid {
    /// Finds the grid among titles and footnotes, which go to `margins`.
    fn find(lines: Vec<Line>, margins: &mut Margins) -> Result<Self, TableError> {
        let mut rest = Vec::new();
        for line in lines {
            if !margins.take(&line)? && (line.is_wide() || !line.first().starts_with("# ") || rest.is_empty()) {
                rest.push(line);
            }
        }
        let keyed = |line: &Line| line.is_wide() && looks_numeric(line.first());
        let (wide, with_keys) = (rest.iter().filter(|l| l.is_wide()).count(), rest.iter().filter(|l| keyed(l)).count());
        let numeric = with_keys > 0 && 3 * with_keys >= wide && !margins.across && !margins.look_up_only;
        let widest = rest.iter().map(|line| line.cells.len()).max().filter(|&cells| cells > 1).ok_or_else(|| {
            TableError::new("There is no table in that. Give each row a roll and a result, like `1-3, Miss`.")
        })?;
        let start = match numeric {
            true => first_row(&rest),
            false => rest.iter().position(|line| line.cells.len() == widest).map_or(0, |header| header + 1),
        };
        let in_body = |line: &Line| line.is_wide() || Span::read(line.first()).is_some();
        let end = rest.iter().rposition(in_body).map_or(start, |last| start.max(last + 1));
        let footer = rest.split_off(end);
        let mut body = rest.split_off(start);
        let mut header = rest.pop_if(|line| line.is_wide() || names_a_roll(line.first()) && line.first().len() < 20);
        // A header of two rows has the corner's name in the upper one.
        if let Some(header) = header.as_mut().filter(|header| header.first().is_empty())
            && let Some(upper) = rest.pop_if(|line| line.is_wide())
        {
            header.cells.splice(..1, [upper.cells.iter().take(2).cloned().collect::<Vec<_>>().join("\\")]);
        }
        body.retain(|line| header.as_ref().is_none_or(|header| line.cells != header.cells));
        let mut above = rest.iter().map(|line| line.prose().trim_start_matches("# ").to_owned());
        margins.title = margins.title.take().or_else(|| above.next());
        // A key to the results may be set out in cells under the table: `DE`, `Defender eliminated`.
        let is_legend = |line: &Line| numeric && widest > 2 && line.cells.len() == 2 && !looks_numeric(line.first());
        let legend = body.split_off(body.iter().rposition(|line| !is_legend(line)).map_or(0, |last| last + 1));
        let legend = legend.iter().map(|line| line.cells.join(" = "));
        margins.notes.extend(above.chain(legend).chain(footer.iter().map(Line::prose)));
        Ok(Self { header, body, numeric })
    }
}

/// Where the rows of rolls begin. After a header that names the die, even a miswritten row is one of them.
fn first_row(lines: &[Line]) -> usize {
    let keyed = lines.iter().position(|line| line.is_wide() && looks_numeric(line.first())).unwrap_or(0);
    let above = lines.iter().take(keyed);
    let header =
        above.enumerate().rfind(|(_, line)| line.is_wide() && (names_a_roll(line.first()) || line.first().is_empty()));
    header.map_or(keyed, |(header, _)| header + 1)
}

impl Table {
    pub fn read(bytes: &[u8], given: &Given) -> Result<Reading, TableError> {
        let lines = sheet::lines(bytes)?;
        check_size(&lines)?;
        let mut margins = Margins::default();
        let mut grid = Grid::find(lines, &mut margins)?;
        join_from_and_to(&mut grid);
        let corner = grid.header.as_ref().map_or("Roll", Line::first);
        let split = corner
            .split_once('\\')
            .or_else(|| corner.split_once('/').filter(|(a, b)| names_a_roll(a) != names_a_roll(b)));
        let (down, along) = split.map_or((corner, ""), |(down, along)| (down.trim(), along.trim()));
        let columns = Axis::new(along, column_headings(&grid)?);
        let cells = cells(&grid, columns.headings.len())?;
        let rows = Axis::new(down, grid.body.iter().map(Line::first));
        let mut table = Table::new(&title(given, &margins)?, Origin::Uploaded, rows, columns, cells);

        let in_title = || die_in(margins.title.as_ref()?.split_once('(')?.1);
        let named = given.die.clone().or(margins.die.clone());
        let named = named
            .or_else(|| die_in(down).or_else(|| die_in(along)).or_else(in_title).filter(|_| !margins.look_up_only));
        let rolled = named.is_some() || (!margins.look_up_only && (grid.numeric || names_a_roll(corner)));
        table.across = rolled
            && table.is_two_way()
            && (margins.across || !grid.numeric || (names_a_roll(along) && !names_a_roll(down)));
        let mut remarks = Vec::new();
        if rolled {
            table.fit_die(&grid, named.clone())?;
            remarks.extend(die_remark(named.as_ref(), table.die.as_ref()));
        }
        if table.across || !rolled {
            check_names(grid.body.iter().map(|line| (line.number, line.first())), "row")?;
        }
        if let Some(header) = grid.header.as_ref().filter(|_| !table.across) {
            check_names(table.columns.headings.iter().map(|heading| (header.number, heading.as_str())), "column")?;
        }
        if margins.notes.len() > most::NOTES {
            return Err(TableError::new(format!("A table has {} lines of notes at most.", most::NOTES)));
        }
        table.notes = margins.notes;
        remarks.extend(result_remarks(&table, &grid));
        Ok(Reading { table, remarks })
    }

    fn fit_die(&mut self, grid: &Grid, named: Option<Expr>) -> Result<(), TableError> {
        let header = grid.header.as_ref().map_or(1, |header| header.number);
        let keys: Vec<Key<'_>> = match self.across {
            true => self.columns.headings.iter().map(|text| Key { row: header, text }).collect(),
            false => grid.body.iter().map(|line| Key { row: line.number, text: line.first() }).collect(),
        };
        let (spans, die) = faces::fit(&keys, named)?;
        let axis = if self.across { &mut self.columns } else { &mut self.rows };
        *axis = Axis::new(&axis.name, spans);
        self.across &= die.is_some();
        self.die = die;
        Ok(())
    }
}

fn check_size(lines: &[Line]) -> Result<(), TableError> {
    if lines.len() > most::ROWS + most::NOTES + 5 {
        return Err(TableError::new(format!("A table has {} rows at most.", most::ROWS)));
    }
    for line in lines {
        if line.cells.len() > most::COLUMNS + 1 {
            return Err(TableError::at(line.number, format!("a table has {} columns at most.", most::COLUMNS)));
        }
        if line.cells.iter().any(|cell| cell.chars().count() > most::CELL_CHARACTERS) {
            return Err(TableError::at(
                line.number,
                format!("a cell holds {} characters at most.", most::CELL_CHARACTERS),
            ));
        }
    }
    Ok(())
}

/// Makes one range of two columns headed "From" and "To", or "Min" and "Max".
fn join_from_and_to(grid: &mut Grid) {
    let Some(header) = &mut grid.header else { return };
    let [from, to, _, ..] = &header.cells[..] else { return };
    let has = |heading: &str, words: [&str; 4]| key(heading).split(' ').any(|word| words.contains(&word));
    if !(has(from, ["from", "min", "minimum", "low"]) && has(to, ["to", "max", "maximum", "high"])) {
        return;
    }
    header.cells.splice(..2, ["Roll".to_owned()]);
    for line in &mut grid.body {
        let range = match &line.cells[..] {
            [from, to, ..] if from.is_empty() => format!("{to} or less"),
            [from, to, ..] if to.is_empty() => from.clone(),
            [from, to, ..] => format!("{from} to {to}"),
            _ => continue,
        };
        line.cells.splice(..2, [range]);
    }
}

fn column_headings(grid: &Grid) -> Result<Vec<String>, TableError> {
    let width = grid.body.iter().map(|line| line.cells.len()).min().unwrap_or(0);
    match (&grid.header, grid.body.first()) {
        (Some(header), _) if header.is_wide() => Ok(header.cells.iter().skip(1).cloned().collect()),
        (_, Some(first)) if width > 2 => {
            Err(TableError::at(first.number, "the columns need a row of headings above them."))
        }
        _ => Ok(vec!["Result".to_owned()]),
    }
}

fn cells(grid: &Grid, columns: usize) -> Result<Vec<Vec<String>>, TableError> {
    if !(1..=most::ROWS).contains(&grid.body.len()) {
        return Err(TableError::new(format!("A table has 1 to {} rows under its header.", most::ROWS)));
    }
    let row = |line: &Line| {
        let mut cells: Vec<String> = line.cells.iter().skip(1).cloned().collect();
        let first = UserText::echo(line.first());
        if let Some(extra) = cells.iter().skip(columns).find(|cell| !cell.is_empty()) {
            let extra = UserText::echo(extra);
            let cause =
                format!("“{extra}” is under no heading. If it is part of the cell before, put that cell in quotes.");
            return Err(TableError::at(line.number, cause));
        }
        if cells.is_empty() && columns == 1 {
            return Err(TableError::at(line.number, format!("“{first}” has no result beside it.")));
        }
        cells.resize(columns, String::new());
        Ok(cells)
    };
    grid.body.iter().map(row).collect()
}

/// Headings that are looked up by name must be there, differ, and not have been turned into dates.
fn check_names<'a>(headings: impl Iterator<Item = (usize, &'a str)>, what: &str) -> Result<(), TableError> {
    let mut seen = std::collections::HashSet::new();
    for (row, text) in headings {
        if is_date(text) || is_time(text) {
            return Err(date_error(row, text));
        }
        if text.is_empty() {
            return Err(TableError::at(row, format!("a {what} has no heading.")));
        }
        if !seen.insert(fold(text)) {
            return Err(TableError::at(row, format!("a second {what} is headed “{}”.", UserText::echo(text))));
        }
    }
    Ok(())
}

fn title(given: &Given, margins: &Margins) -> Result<String, TableError> {
    let stem =
        given.file_name.rsplit_once('.').map_or(given.file_name.as_str(), |(stem, _)| stem).replace(['_', '-'], " ");
    let titles = [given.title.as_ref(), margins.title.as_ref(), Some(&stem)];
    let title = titles.into_iter().flatten().find(|title| !key(title).is_empty());
    let title = title.ok_or_else(|| TableError::new("The table needs a name with a letter or a digit in it."))?;
    Ok(shorten(&title.split_whitespace().collect::<Vec<_>>().join(" "), most::TITLE_CHARACTERS))
}

fn die_remark(named: Option<&Expr>, used: Option<&Expr>) -> Option<String> {
    match (named, used) {
        (_, None) => Some(
            "No die is named, so it can only be looked up. To roll on it, head the first column with one, like `2d6`."
                .into(),
        ),
        (None, Some(die)) => Some(format!("No die is named. `{die}` fits the rows, so that is used.")),
        (Some(named), Some(die)) => {
            (named != die).then(|| format!("The rows start at 0, so the die is read from 0: `{die}`."))
        }
    }
}

fn result_remarks(table: &Table, grid: &Grid) -> Vec<String> {
    let mut dice: Vec<String> =
        table.cells.iter().flatten().flat_map(|cell| result::dice(cell)).map(|(_, die)| format!("`{die}`")).collect();
    dice.sort();
    dice.dedup();
    dice.truncate(12);
    let dice = (!dice.is_empty()).then(|| format!("Dice in the results will be rolled: {}.", list(dice, "and")));
    let dated = grid.body.iter().find_map(|line| {
        let cell = line.cells.iter().skip(1).find(|cell| !cell.contains(' ') && cell.len() > 5 && is_date(cell))?;
        Some(format!(
            "Row {}: “{}” may be a result like 1/2 that a spreadsheet turned into a date.",
            line.number,
            UserText::echo(cell)
        ))
    });
    dice.into_iter().chain(dated).collect()
}
