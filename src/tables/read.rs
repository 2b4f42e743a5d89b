//! From rows of cells to a [`Table`]. `docs/tables.md` describes the file.

use super::axis::{Axis, fold};
use super::error::TableError;
use super::faces::{self, RolledHeading, date_error};
use super::grid::{Annotations, Grid, die_in, names_a_roll};
use super::sheet::{self, SheetRow};
use super::span::{is_date, is_time};
use super::table::{Origin, Table, key};
use super::{most, result};
use crate::dice::Expr;
use crate::text::{UserText, list, shorten};

/// What was said beside the file. It overrides what the file says.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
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
        let lines = sheet::lines(bytes)?;
        check_size(&lines)?;
        let mut annotations = Annotations::default();
        let grid = Grid::find(lines, &mut annotations)?;
        let corner = grid.header.as_ref().map_or("Roll", SheetRow::first);
        let split = corner
            .split_once('\\')
            .or_else(|| corner.split_once('/').filter(|(a, b)| names_a_roll(a) != names_a_roll(b)));
        let (down, along) = split.map_or((corner, ""), |(down, along)| (down.trim(), along.trim()));
        let columns = Axis::new(along, column_headings(&grid)?);
        let cells = cells(&grid, columns.headings.len())?;
        let rows = Axis::new(down, grid.body.iter().map(SheetRow::first));
        let mut table =
            Table::new(&title(given, &annotations)?, Origin::Uploaded, rows, columns, cells);

        let in_title = || die_in(annotations.title.as_ref()?.split_once('(')?.1);
        let named = given.die.clone().or(annotations.die.clone());
        let named = named.or_else(|| {
            die_in(down)
                .or_else(|| die_in(along))
                .or_else(in_title)
                .filter(|_| !annotations.look_up_only)
        });
        let rolled = named.is_some()
            || (!annotations.look_up_only && (grid.numeric || names_a_roll(corner)));
        table.across = rolled
            && table.is_two_way()
            && (annotations.across
                || !grid.numeric
                || (names_a_roll(along) && !names_a_roll(down)));
        let mut remarks = Vec::new();
        if rolled {
            table.fit_die(&grid, named.clone())?;
            remarks.extend(die_remark(named.as_ref(), table.die.as_ref()));
        }
        if table.across || !rolled {
            check_names(grid.body.iter().map(|line| (line.number, line.first())), "row")?;
        }
        if let Some(header) = grid.header.as_ref().filter(|_| !table.across) {
            check_names(
                table.columns.headings.iter().map(|heading| (header.number, heading.as_str())),
                "column",
            )?;
        }
        if annotations.notes.len() > most::NOTES {
            return Err(TableError::new(format!(
                "A table has {} lines of notes at most.",
                most::NOTES
            )));
        }
        table.notes = annotations.notes;
        remarks.extend(result_remarks(&table, &grid));
        Ok(Reading { table, remarks })
    }

    fn fit_die(&mut self, grid: &Grid, named: Option<Expr>) -> Result<(), TableError> {
        let header = grid.header.as_ref().map_or(1, |header| header.number);
        let keys: Vec<RolledHeading<'_>> = match self.across {
            true => self
                .columns
                .headings
                .iter()
                .map(|text| RolledHeading { row: header, text })
                .collect(),
            false => grid
                .body
                .iter()
                .map(|line| RolledHeading { row: line.number, text: line.first() })
                .collect(),
        };
        let (spans, die) = faces::fit(&keys, named)?;
        let axis = if self.across { &mut self.columns } else { &mut self.rows };
        *axis = Axis::new(&axis.name, spans);
        self.across &= die.is_some();
        self.die = die;
        Ok(())
    }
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
        return Err(TableError::new("There are no results under the header."));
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
    grid.body.iter().map(row).collect()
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

fn die_remark(named: Option<&Expr>, used: Option<&Expr>) -> Option<String> {
    match (named, used) {
        (_, None) => Some(
            "No die is named, so it can only be looked up. To roll on it, head the first column \
             with one, like `2d6`."
                .into(),
        ),
        (None, Some(die)) => {
            Some(format!("No die is named. `{die}` fits the rows, so that is used."))
        }
        (Some(named), Some(die)) => (named != die)
            .then(|| format!("The rows start at 0, so the die is read from 0: `{die}`.")),
    }
}

fn result_remarks(table: &Table, grid: &Grid) -> Vec<String> {
    let mut dice: Vec<String> = table
        .cells
        .iter()
        .flatten()
        .flat_map(|cell| result::dice(cell))
        .take(200)
        .map(|(_, die)| format!("`{die}`"))
        .collect();
    dice.sort();
    dice.dedup();
    dice.truncate(12);
    let dice = (!dice.is_empty())
        .then(|| format!("Dice in the results will be rolled: {}.", list(dice, "and")));
    let dated = grid.body.iter().find_map(|line| {
        let cell = line
            .cells
            .iter()
            .skip(1)
            .find(|cell| !cell.contains(' ') && cell.len() > 5 && is_date(cell))?;
        Some(format!(
            "Row {}: “{}” may be a result like 1/2 that a spreadsheet turned into a date.",
            line.number,
            UserText::echo(cell)
        ))
    });
    dice.into_iter().chain(dated).collect()
}
