//! A table as text, as a picture and as a file.

use crate::figures::draw_table;
use crate::map::Picture;
use crate::referee::isolation::contained;
use crate::referee::message::{File, text_file};
use crate::tables::{Place, Table, key};
use crate::text::{UserText, join};

/// A two-way table's picture. The answer stands without it, so failing to draw refuses nothing.
pub fn picture(table: &Table, place: Place) -> Option<Picture> {
    let drawn =
        table.is_two_way().then(|| contained(|| draw_table(table, place).ok()).flatten())?;
    if drawn.is_none() {
        tracing::error!("a table could not be drawn");
    }
    drawn
}

/// Its title, where it is from and, unless a picture will show them, its rows and notes.
pub fn card(table: &Table) -> String {
    let title = UserText::new(&table.title);
    let heading = format!("**{title}** ({})\n-# {}", table.shape(), table.origin);
    if table.is_two_way() {
        return heading;
    }
    let notes = table.notes.iter().map(|note| format!("-# {}", UserText::new(note)));
    join([heading, table.listing()].into_iter().chain(notes), "\n")
}

pub fn csv_file(title: &str, csv: String) -> File {
    text_file(format!("{}.csv", key(title).replace(' ', "-")), "The table, for a spreadsheet", csv)
}
