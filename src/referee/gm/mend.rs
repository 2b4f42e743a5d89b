//! Edits to the position, and house tables. The game says what is allowed.

use crate::engine::names::{Found, find};
use crate::engine::{Position, Viewer};
use crate::referee::desk::{Answer, BUG, Desk, Refused};
use crate::referee::play::Play;
use crate::referee::{File, Message, posts};
use crate::store::{GameRecord, Measure};
use crate::tables::{Given, Table};
use crate::text::{UserText, count, join, list};

pub fn list_edits(desk: &Desk) -> Answer {
    let mut position = desk.position()?;
    let lines = position
        .view(Viewer::Spectator)
        .edits()
        .into_iter()
        .map(|offer| format!("- `/gm edit change:{}` {}", offer.order, offer.meaning));
    match join(lines, "\n") {
        none if none.is_empty() => Err(position.edit("").map_or_else(Refused::from, |_| BUG.into())),
        lines => {
            Ok(Message::new(format!("**Edits**, which are read back first. Join several with `;`.\n{lines}")).into())
        }
    }
}

/// The position with each change made, and what they were.
pub fn edited(desk: &Desk, text: &str) -> Result<(Box<dyn Position>, String), Refused> {
    let mut position = desk.position()?;
    let mut changes = Vec::new();
    for change in text.split([';', '\n']).map(str::trim).filter(|change| !change.is_empty()) {
        changes.push(position.edit(change)?);
    }
    if changes.is_empty() {
        return Err("That changes nothing. `/gm edit` alone lists what can be changed.".into());
    }
    Ok((position, join(changes, " ")))
}

fn find_table(desk: &Desk, typed: &str) -> Result<Table, Refused> {
    let tables = desk.position()?.house_tables();
    if tables.is_empty() {
        let title = posts::title(&desk.game()?);
        return Err(
            format!("{title} has no table that can be replaced. `/table add` keeps one to roll on by hand.").into()
        );
    }
    match find(typed, tables.iter().map(|table| (&table.title, table))) {
        Found::One(table) => Ok(table.clone()),
        _ => {
            let names = list(tables.iter().map(|table| format!("`name:{}`", table.title)), "or");
            Err(format!("Say which table to replace: {names}.").into())
        }
    }
}

pub fn table_to_edit(desk: &Desk, typed: &str) -> Answer {
    let table = find_table(desk, typed)?;
    let text = format!(
        "**{0}**, as this game has it now. Change its cells in a spreadsheet, keep its headings, and attach it to \
         `/gm table name:{0} file:`.",
        table.title
    );
    let name = format!("{}.csv", table.title.to_lowercase().replace(' ', "-"));
    Ok(Message::new(text).with_files([File::text(name, "The table, as CSV", table.to_csv())]).into())
}

pub fn house_table(desk: &Desk, typed: &str, file: &[u8]) -> Result<Measure, Refused> {
    let title = find_table(desk, typed)?.title;
    let reading = Table::read(file, &Given { title: Some(title.clone()), ..Given::default() });
    let table = reading.map_err(|error| format!("That file cannot be read as a table. {error}"))?.table;
    Ok(Measure::Table { title, csv: table.to_keep().map_err(|error| error.to_string())? })
}

/// The position with the table replaced, and how the new one differs.
pub fn with_table(desk: &Desk, title: &str, csv: &str) -> Result<(Box<dyn Position>, String), Refused> {
    const SHOWN: usize = 5;
    let old = find_table(desk, title)?;
    let house = Table::from_kept(csv).map_err(|error| error.to_string())?;
    let mut position = desk.position()?;
    position.replace_table(title, &house)?;
    let new = position.house_tables().into_iter().find(|table| table.title == title).ok_or(BUG)?;
    let mut changes = Vec::new();
    for (r, row) in old.rows.headings.iter().enumerate() {
        for (c, column) in old.columns.headings.iter().enumerate().filter(|(c, _)| old.cell(r, *c) != new.cell(r, *c)) {
            let change = format!("row {row}, column {column}: {} → {}", old.cell(r, c), new.cell(r, c));
            changes.push(UserText::new(change));
        }
    }
    if changes.is_empty() {
        return Err(format!("That is the same as the {title} table that the game has now.").into());
    }
    let more = if changes.len() > SHOWN { "; …" } else { "" };
    let cells = count(changes.len(), "cell differs", "cells differ");
    let shown = join(changes.iter().take(SHOWN), "; ");
    Ok((position, format!("the **{title}** table with a house version, in which {cells} ({shown}{more}).")))
}

/// Plays on from a changed position. Sealed orders were written for the old one, so they are drafts again.
pub fn adopt(
    desk: &mut Desk,
    game: GameRecord,
    position: Box<dyn Position>,
    news: &str,
    file: Option<File>,
) -> Result<(), Refused> {
    let unsent = game.seats.iter().any(|record| record.sent);
    let unsent =
        if unsent { "\nOrders that had been sent are drafts again: check them, and send them once more." } else { "" };
    desk.post(Message::new(format!("⚖ {news}{unsent}")).with_files(file));
    Play::afresh(game, position, Some(format!("⚖ {news}")))?.finish(desk).map(drop)
}
