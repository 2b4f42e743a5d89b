//! From rows of cells to a [`Table`]. `docs/gms/own-tables.md` describes the file.

use super::axis::{Axis, fold};
use super::error::TableError;
use super::faces::{self, Fitted, RolledHeading, date_error};
use super::grid::{Annotations, Grid};
use super::heading::{die_in, is_measure, names_a_roll};
use super::sheet::{Sheet, SheetRow};
use super::span::{Span, is_date, is_time};
use super::table::{Origin, Table, key};
use super::{file, layout, list, most, remarks};
use crate::dice::Expr;
use crate::text::{UserText, shorten};

const LOOK_UP_ONLY: &str = "If its rows are not rolls, add a line `Die: none`.";
/// Cells that stand for the one above.
const DITTO: [&str; 5] = ["〃", "\"", "”", "''", "ditto"];

/// What was said beside the file. It overrides what the file says.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// In a file of several tables, it also says which to read.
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

impl Table {
    pub fn read(bytes: &[u8], given: &ReadOptions) -> Result<Reading, TableError> {
        let Sheet { rows, mut remarks, .. } = file::sheet(bytes, given)?;
        check_size(&rows)?;
        let mut annotations = Annotations::default();
        let mut lines = annotations.take_from(rows)?;
        list::check_not_in_one_line(&lines)?;
        let stated = given.die.clone().or(annotations.die.clone());
        if !lines.iter().any(SheetRow::is_wide) {
            remarks.push(list::number(&mut lines, stated.as_ref(), given, &mut annotations)?);
        } else if !annotations.look_up_only && !annotations.across {
            annotations.take_footer(&mut lines);
            remarks.extend(layout::rearrange(&mut lines, stated.is_some())?);
        }
        let grid = Grid::find(lines, &mut annotations)?;
        let (down, along) = grid.axis_names();
        let columns = Axis::new(along, column_headings(&grid)?);
        let cells = cells(&grid, columns.headings.len())?;
        let rows =
            Axis::new(down.trim_start_matches("dice: "), grid.body.iter().map(SheetRow::first));
        let mut table =
            Table::new(&title(given, &annotations)?, Origin::Uploaded, rows, columns, cells);

        let named = stated.or_else(|| die_in_headings(&grid, &annotations));
        let rolled = named.is_some() || (!annotations.look_up_only && table.has_rolls(&grid));
        if rolled {
            remarks.extend(table.fit_die(named, &grid, &annotations)?);
        } else if !annotations.look_up_only {
            check_header(&grid)?;
            remarks.push("Its rows are not rolls, so it can only be looked up.".into());
        }
        if table.across || !rolled {
            check_names(grid.body.iter().map(|line| (line.number, line.first())), "row")?;
        }
        if let Some(header) = grid.header.as_ref().filter(|_| !table.across) {
            let headings = table.columns.headings.iter();
            check_names(headings.map(|heading| (header.number, heading.as_str())), "column")?;
        }
        if annotations.notes.len() > most::NOTES {
            let cause = format!("A table has {} lines of notes at most.", most::NOTES);
            return Err(TableError::new(cause));
        }
        table.notes = annotations.notes;
        remarks.extend(remarks::on_odds(&table));
        remarks.extend(remarks::on_results(&table, &grid));
        Ok(Reading { table, remarks })
    }

    /// Whether one of its axes seems to hold rolls, though no die is named.
    fn has_rolls(&self, grid: &Grid) -> bool {
        let across = grid.by_odds && self.is_two_way() && !self.columns.spans.is_empty();
        across || (grid.numeric && !is_measure(grid.axis_names().0)) || names_a_roll(grid.corner())
    }

    /// Settles which axis is rolled and with what die, and says what its owner should know of that.
    fn fit_die(
        &mut self,
        named: Option<Expr>,
        grid: &Grid,
        annotations: &Annotations,
    ) -> Result<Vec<String>, TableError> {
        let (corner, (down, along)) = (grid.corner(), grid.axis_names());
        self.across = self.is_two_way()
            && (annotations.across
                || !grid.numeric
                || (names_a_roll(along) && !names_a_roll(down)));
        let is_guess = named.is_none() && !names_a_roll(corner);
        let mentioned = annotations.title.iter().chain(&annotations.notes);
        let named = named.or_else(|| self.die_mentioned(grid, mentioned));
        let fitted = faces::fit(&self.keys(grid), named.clone());
        let mut fitted =
            fitted.map_err(|it| if is_guess { it.advising(LOOK_UP_ONLY) } else { it })?;
        // A combat table of seven or eight rows is more likely a d6 with modifiers.
        let is_modified = key(corner).contains("mod") || self.axes().1.scale().is_some();
        let top = fitted.spans.iter().map(|(span, _)| span.high).max();
        if named.is_none() && is_modified && matches!(top, Some(7 | 8 | 11 | 13..=17)) {
            fitted.die = None;
        }
        self.take_rolls(fitted)?;
        Ok(remarks::on_die(named.as_ref(), self))
    }

    /// The headings that the die picks from.
    fn keys<'a>(&'a self, grid: &'a Grid) -> Vec<RolledHeading<'a>> {
        let row = grid.header.as_ref().map_or(1, |header| header.number);
        let down = |line: &'a SheetRow| RolledHeading { row: line.number, text: line.first() };
        match self.across {
            true => self.columns.headings.iter().map(|text| RolledHeading { row, text }).collect(),
            false => grid.body.iter().map(down).collect(),
        }
    }

    /// The die in a line such as "Roll 2d6", if it runs from the first row to the last, or falls
    /// short only where the line speaks of modifiers.
    fn die_mentioned<'a>(
        &self,
        grid: &Grid,
        lines: impl Iterator<Item = &'a String>,
    ) -> Option<Expr> {
        let keys = self.keys(grid);
        lines.take(most::NOTES).find_map(|line| {
            let lower = line.to_lowercase();
            let after_roll = lower.split_once("roll").and_then(|(_, rest)| die_in(rest));
            let die = after_roll.or_else(|| die_in(line).filter(|_| !line.contains(['=', '.'])))?;
            let Fitted { spans, die: fitted } = faces::fit(&keys, Some(die.clone())).ok()?;
            let odds = fitted?.odds().ok()?;
            let (least, greatest) = (odds.min?, odds.max?);
            let reaches = spans.iter().all(|(span, _)| span.high >= least && span.low <= greatest);
            (reaches || ["modif", "drm", " add"].iter().any(|it| lower.contains(it))).then_some(die)
        })
    }

    /// Heads the rolled axis with the ranges. A row for `2, 12` becomes a row for each.
    fn take_rolls(&mut self, Fitted { spans, die }: Fitted) -> Result<(), TableError> {
        let (most, what) =
            if self.across { (most::COLUMNS, "columns") } else { (most::ROWS, "rows") };
        if spans.len() > most {
            return Err(TableError::new(format!("A table has {most} {what} at most.")));
        }
        let cell = |row, column| self.cell(row, column).to_owned();
        let from = || spans.iter().map(|&(_, index)| index);
        let (rows, columns) = (0..self.rows.headings.len(), 0..self.columns.headings.len());
        self.cells = match self.across {
            true => rows.map(|row| from().map(|it| cell(row, it)).collect()).collect(),
            false => from().map(|row| columns.clone().map(|it| cell(row, it)).collect()).collect(),
        };
        let axis = if self.across { &mut self.columns } else { &mut self.rows };
        *axis = Axis::new(&axis.name, spans.iter().map(|(span, _)| span));
        self.across &= die.is_some();
        self.die = die;
        Ok(())
    }
}

/// The die that is named in the corner, or in brackets after the title.
fn die_in_headings(grid: &Grid, annotations: &Annotations) -> Option<Expr> {
    let (down, along) = grid.axis_names();
    let in_title = || die_in(annotations.title.as_ref()?.split_once('(')?.1);
    die_in(down).or_else(|| die_in(along)).or_else(in_title).filter(|_| !annotations.look_up_only)
}

/// With no rolls to go by, the first row is taken for a header only if it reads like one.
fn check_header(grid: &Grid) -> Result<(), TableError> {
    let Some(header) = &grid.header else { return Ok(()) };
    let cause = match &header.cells[..] {
        [_, number] if Span::list(number.trim_end_matches('%')).is_some() => {
            "the numbers have no heading. Put a row above them, like `Result, Weight` or `Result, d6`."
        }
        cells if cells.iter().any(|cell| list::is_sentence(cell) || cell.len() > 120) => {
            "this reads as prose, and not as a table's header. Give each row a roll and a result, \
             like `1-3, Miss`."
        }
        _ => return Ok(()),
    };
    Err(TableError::at(header.number, cause).advising(LOOK_UP_ONLY))
}

fn check_size(lines: &[SheetRow]) -> Result<(), TableError> {
    if lines.len() > most::ROWS + most::NOTES + 5 {
        return Err(TableError::new(format!("A table has {} rows at most.", most::ROWS)));
    }
    for line in lines {
        if line.cells.len() > most::COLUMNS + 1 {
            return Err(TableError::at(
                line.number,
                format!("a table has {} columns at most.", most::COLUMNS),
            ));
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
    if grid.body.is_empty() {
        return Err(TableError::new(
            "There are no results under the header. Give each row a line of its own, or put `;` \
             between them.",
        ));
    }
    if grid.body.len() > most::ROWS {
        return Err(TableError::new(format!("A table has {} rows at most.", most::ROWS)));
    }
    let row = |line: &SheetRow| {
        let mut cells: Vec<String> = line.cells.iter().skip(1).cloned().collect();
        let first = UserText::echo(line.first());
        if let Some(extra) = cells.iter().skip(columns).find(|cell| !cell.is_empty()) {
            let extra = UserText::echo(extra);
            let cause = format!(
                "“{extra}” is under no heading. If it is part of the cell before, put that cell \
                 in quotes."
            );
            return Err(TableError::at(line.number, cause));
        }
        if cells.is_empty() && columns == 1 {
            return Err(TableError::at(line.number, format!("“{first}” has no result beside it.")));
        }
        cells.resize(columns, String::new());
        Ok(cells)
    };
    let mut rows: Vec<Vec<String>> = grid.body.iter().map(row).collect::<Result<_, _>>()?;
    let mut above: &[String] = &[];
    for row in &mut rows {
        for (cell, above) in row.iter_mut().zip(above) {
            if DITTO.contains(&cell.to_lowercase().as_str()) {
                cell.clone_from(above);
            }
        }
        above = row;
    }
    Ok(rows)
}

/// Headings that are looked up by name must be there, differ, and not have been turned into dates.
fn check_names<'a>(
    headings: impl Iterator<Item = (usize, &'a str)>,
    what: &str,
) -> Result<(), TableError> {
    let mut seen = std::collections::HashSet::new();
    for (row, text) in headings {
        if is_date(text) || is_time(text) {
            return Err(date_error(row, text));
        }
        if text.is_empty() {
            return Err(TableError::at(row, format!("a {what} has no heading.")));
        }
        if !seen.insert(fold(text)) {
            return Err(TableError::at(
                row,
                format!("a second {what} is headed “{}”.", UserText::echo(text)),
            ));
        }
    }
    Ok(())
}

fn title(given: &ReadOptions, annotations: &Annotations) -> Result<String, TableError> {
    let stem = given
        .file_name
        .rsplit_once('.')
        .map_or(given.file_name.as_str(), |(stem, _)| stem)
        .replace(['_', '-'], " ");
    let titles = [given.title.as_ref(), annotations.title.as_ref(), Some(&stem)];
    let title = titles.into_iter().flatten().find(|title| !key(title).is_empty());
    let title = title
        .ok_or_else(|| TableError::new("The table needs a name with a letter or a digit in it."))?;
    Ok(shorten(&title.split_whitespace().collect::<Vec<_>>().join(" "), most::TITLE_CHARACTERS))
}
