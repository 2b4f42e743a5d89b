//! Playing on from a position that play did not lead to: a rewind, an edit or a house table.

use super::advance::Advance;
use crate::engine::names::{Found, find};
use crate::engine::{Draft, Position};
use crate::referee::context::Context;
use crate::referee::error::{Error, Result, refuse};
use crate::referee::message::Message;
use crate::referee::posts;
use crate::store::{GameRecord, RewindPoint};
use crate::tables::Table;
use crate::text::{UserText, count, join, list, shorten};

/// A log entry's turn and number.
pub type Citation = (u32, u32);

fn earlier<'p>(
    cx: &Context,
    point: Option<&'p RewindPoint>,
    (turn, number): Citation,
) -> Result<(&'p RewindPoint, Box<dyn Position>)> {
    let entry = format!("`{turn}.{number}`");
    let Some(point) = point else { refuse!("There is no entry {entry}. `/game log` lists them.") };
    if point.void {
        refuse!("An earlier rewind has already gone back past entry {entry}. Choose another.");
    }
    if point.snapshot.is_none() {
        refuse!("Entry {entry} is part of setting the game up. Choose a later one.");
    }
    match cx.restore(&cx.game()?, point.snapshot.as_ref()) {
        Ok(position) => Ok((point, position)),
        Err(why) => refuse!("The position before {entry} will not load: {why}."),
    }
}

pub fn describe_rewind(cx: &Context, point: Option<&RewindPoint>, at: Citation) -> Result<String> {
    let ((point, position), (turn, number)) = (earlier(cx, point, at)?, at);
    Ok(format!(
        "rewind to **{}**, just before\n> `{turn}.{number}` {}\n{} void, and the dice will be \
         fresh. The orders given then come back as drafts, in place of the present ones.",
        position.standing().prompt,
        shorten(&point.entry.replace('\n', " "), 300),
        count(point.entries, "public entry becomes", "public entries become"),
    ))
}

/// The record keeps what was taken back, and no die is drawn twice.
pub fn rewind(
    cx: &mut Context,
    mut game: GameRecord,
    point: Option<&RewindPoint>,
    at: Citation,
    who: &str,
) -> Result<()> {
    let ((point, position), (turn, number)) = (earlier(cx, point, at)?, at);
    for record in &mut game.seats {
        let given = point.orders.iter().find(|(seat, _)| *seat == record.seat.id);
        record.draft = given.map_or_else(Draft::default, |(_, draft)| draft.clone());
        record.handed_back = None;
    }
    let text = format!(
        "{who} rewinds to just before entry `{turn}.{number}`: {} void, and the dice are fresh. \
         The orders given then are drafts again, to change or send.",
        count(point.entries, "entry is", "entries are")
    );
    cx.change.void = Some(point.since);
    game.meta.last_reports.clear();
    let advance = Advance::afresh(game, position, None)?;
    cx.announce(&advance.game, text);
    advance.finish(cx).map(drop)
}

/// The position with each change made, and what they were. The game says what is allowed.
pub fn edited(cx: &Context, text: &str) -> Result<(Box<dyn Position>, String)> {
    let mut position = cx.position()?;
    let mut changes = Vec::new();
    for change in text.split([';', '\n']).map(str::trim).filter(|change| !change.is_empty()) {
        changes.push(position.edit(change)?);
    }
    if changes.is_empty() {
        refuse!("That changes nothing. `/gm edit` alone lists what can be changed.");
    }
    Ok((position, changes.join(" ")))
}

pub fn find_table(cx: &Context, typed: &str) -> Result<Table> {
    let tables = cx.position()?.house_tables();
    if tables.is_empty() {
        let title = posts::title(&cx.game()?);
        refuse!(
            "{title} has no table that can be replaced. `/table add` keeps one to roll on by \
             hand."
        );
    }
    let Found::One(table) = find(typed, tables.iter().map(|table| (&table.title, table))) else {
        let names = tables.iter().map(|table| format!("`name:{}`", table.title));
        refuse!("Say which table to replace: {}.", list(names, "or"));
    };
    Ok(table.clone())
}

/// The position with the table replaced, and how the new one differs.
pub fn with_table(cx: &Context, title: &str, csv: &str) -> Result<(Box<dyn Position>, String)> {
    const SHOWN: usize = 5;
    let old = find_table(cx, title)?;
    let mut position = cx.position()?;
    position.replace_table(title, &Table::from_kept(csv)?)?;
    let new = position.house_tables().into_iter().find(|it| it.title == title).ok_or(Error::Bug)?;
    let changes = differences(&old, &new);
    if changes.is_empty() {
        refuse!("That is the same as the {title} table that the game has now.");
    }
    let more = if changes.len() > SHOWN { "; …" } else { "" };
    let cells = count(changes.len(), "cell differs", "cells differ");
    let shown = join(changes.iter().take(SHOWN), "; ");
    let change = format!("the **{title}** table with a house version, in which {cells}");
    Ok((position, format!("{change} ({shown}{more}).")))
}

fn differences(old: &Table, new: &Table) -> Vec<UserText> {
    let mut changes = Vec::new();
    for (r, row) in old.rows.headings.iter().enumerate() {
        for (c, column) in old.columns.headings.iter().enumerate() {
            let (old, new) = (old.cell(r, c), new.cell(r, c));
            if old != new {
                changes.push(UserText::new(format!("row {row}, column {column}: {old} → {new}")));
            }
        }
    }
    changes
}

/// Plays on from a changed position. Sealed orders were written for the old one, so are unsent.
pub fn adopt(
    cx: &mut Context,
    game: GameRecord,
    position: Box<dyn Position>,
    news: Message,
) -> Result<()> {
    const UNSENT: &str =
        "\nOrders that had been sent are drafts again: check them, and send them once more.";
    let entry = format!("⚖ {}", news.text);
    let unsent = if game.seats.iter().any(|record| record.sent) { UNSENT } else { "" };
    cx.post(Message { text: format!("{entry}{unsent}"), ..news });
    Advance::afresh(game, position, Some(entry))?.finish(cx).map(drop)
}
