//! House versions of the firepower and hit tables, in the shape in which `/table` shows them.

use std::sync::Arc;

use crate::engine::Refusal;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::tables::{Aim, FirepowerRow, Hits, Tables};
use crate::games::flying_colors::umpire::{firepower, hits};
use crate::tables::Table;
use crate::text::{UserText, join};

const MOST_HITS: u8 = 20;
const FIREPOWER: std::ops::RangeInclusive<i8> = -9..=40;

/// The tables that can be replaced, each with its aim if it is a hit table.
fn replaceable(tables: &Tables) -> [(Option<Aim>, Table); 3] {
    [None, Some(Aim::Hull), Some(Aim::Rigging)]
        .map(|aim| (aim, aim.map_or_else(|| firepower(tables), |aim| hits(aim, tables))))
}

pub fn house_tables(board: &Board) -> Vec<Table> {
    replaceable(&board.tables).map(|(_, table)| table).into()
}

pub fn replace_table(board: &mut Board, title: &str, house: &Table) -> Result<(), Refusal> {
    let found = replaceable(&board.tables).into_iter().find(|(_, table)| table.title == title);
    let (aim, old) = found.ok_or(Refusal::new("That table cannot be replaced."))?;
    // A file spells some headings its own way: `<0` is "-1 or less".
    let filed = Table::from_kept(&old.to_csv()).map_err(|error| Refusal::new(error.to_string()))?;
    for (what, ours, theirs) in
        [("rows", &filed.rows, &house.rows), ("columns", &filed.columns, &house.columns)]
    {
        if ours.headings != theirs.headings {
            let headings = UserText::new(join(&ours.headings, ", "));
            return Err(Refusal::new(format!(
                "The {what} of {title} must stay as they are: {headings}."
            )));
        }
    }
    let mut tables = Tables::clone(&board.tables);
    let rows = 0..old.rows.headings.len();
    match aim {
        None => tables
            .set_firepower(rows.map(|row| firepower_row(house, row)).collect::<Result<_, _>>()?),
        Some(aim) => tables
            .set_hits(aim, rows.map(|row| hits_row(house, &old, row)).collect::<Result<_, _>>()?),
    }
    board.tables = Arc::new(tables);
    Ok(())
}

fn fault(table: &Table, row: usize, column: usize, why: &str) -> Refusal {
    let cell = UserText::echo(table.cell(row, column));
    let [row, column] = [table.rows.heading(row), table.columns.heading(column)].map(UserText::new);
    Refusal::new(format!("Row {row}, column {column} has “{cell}”. {why}"))
}

fn firepower_row(house: &Table, row: usize) -> Result<FirepowerRow, Refusal> {
    let mut read = FirepowerRow { by_range: Vec::new(), shaded_to: 0 };
    for column in 0..house.columns.headings.len() {
        let cell = house.cell(row, column);
        let number = cell.trim_end_matches('°');
        if number != cell && usize::from(read.shaded_to) != column {
            return Err(fault(
                house,
                row,
                column,
                "Shaded cells, marked °, run unbroken from range 1.",
            ));
        }
        read.shaded_to += u16::from(number != cell);
        let unclear = || {
            fault(house, row, column, "A firepower is a number from -9 to 40, or - for no shot.")
        };
        read.by_range.push(match number {
            "-" | "" => None,
            number => {
                Some(number.parse().ok().filter(|n| FIREPOWER.contains(n)).ok_or_else(unclear)?)
            }
        });
    }
    Ok(read)
}

fn hits_row(house: &Table, old: &Table, row: usize) -> Result<Vec<Hits>, Refusal> {
    let last = old.columns.headings.len().saturating_sub(1);
    if let Some(column) =
        [0, last].into_iter().find(|&column| house.cell(row, column) != old.cell(row, column))
    {
        return Err(fault(
            house,
            row,
            column,
            "The first and last columns follow from the rules, and cannot change.",
        ));
    }
    let read = |column| {
        let cell = house.cell(row, column).to_uppercase();
        // Not `3`, `1-2H` or `HH`, each of which would be misread.
        let is_clear = !cell.trim_end_matches('*').ends_with(|c: char| c.is_ascii_digit())
            && (cell == "-" || !cell.contains('-'))
            && "HRM".chars().all(|kind| cell.matches(kind).count() < 2);
        let hits = Hits::try_from(cell)
            .ok()
            .filter(|it| is_clear && it.hull.max(it.rigging).max(it.marines) <= MOST_HITS);
        hits.ok_or_else(|| {
            fault(
                house,
                row,
                column,
                "A result is like 2HR, 3RM\\* or -, with 20 of a kind at most.",
            )
        })
    };
    (1..last).map(read).collect()
}
