//! `/table show`, `roll`, `lookup`, `list` and `download`.

use super::cup::Cast;
use super::shelf::Shelf;
use super::{Aid, Errand, Stop, aside};
use crate::figures::draw_table;
use crate::map::Picture;
use crate::referee::{File, Message};
use crate::tables::{Origin, Place, Table, Throw, key};
use crate::text::{UserText, join};

/// A two-way table's picture. The answer stands without it, so failing to draw refuses nothing.
pub async fn picture(table: Table, place: Place) -> Option<Picture> {
    let drawn = aside(move || Ok(table.is_two_way().then(|| draw_table(&table, place)).transpose()?)).await;
    drawn.inspect_err(|_| tracing::error!("a table could not be drawn")).ok().flatten()
}

/// Its title, where it is from and, unless a picture will show them, its rows and notes.
pub fn card(table: &Table) -> String {
    let heading = format!("**{}** ({})\n-# {}", UserText::new(&table.title), table.shape(), table.origin);
    if table.is_two_way() {
        return heading;
    }
    let notes = table.notes.iter().map(|note| format!("-# {}", UserText::new(note)));
    join([heading, table.listing()].into_iter().chain(notes), "\n")
}

pub fn csv_file(title: &str, csv: String) -> File {
    File::text(format!("{}.csv", key(title).replace(' ', "-")), "The table, for a spreadsheet", csv)
}

pub async fn show(errand: &Errand) -> Result<Message, Stop> {
    let shelf = Shelf::of(&errand.referee, &errand.caller).await?;
    let slot = shelf.find(&errand.aid.text("name"))?;
    let table = shelf.table(slot).await?;
    let roll = Aid { path: &["table", "roll"], ..errand.aid.clone() }.with("name", &shelf.name(slot));
    let roll = roll.button("Roll").filter(|_| table.die.is_some());
    let (text, table) = aside(move || Ok((card(&table), table))).await?;
    Ok(Message::new(text).with_files(picture(table, Place::default()).await).with_buttons(roll))
}

pub async fn roll(errand: &Errand) -> Result<Message, Stop> {
    let shelf = Shelf::of(&errand.referee, &errand.caller).await?;
    let slot = shelf.find(&errand.aid.text("name"))?;
    let table = shelf.table(slot).await?;
    let given = &errand.aid.given;
    let (picked, rolled) = if table.across { ("row", "column") } else { ("column", "row") };
    if given.has(rolled) && table.die.is_some() {
        let title = UserText::new(&table.title);
        return Err(format!("On {title} the die picks the {rolled}. Give `{picked}:`, or use `/table lookup`.").into());
    }
    let (under, shift, modifier) =
        (given.text(picked), given.number("shift").unwrap_or(0), given.number("modifier").unwrap_or(0));
    let others = shelf.reachable(slot, &table).await?;
    let cast = errand.cast(move |dice, purpose| {
        let throw = Throw { under: under.as_deref(), shift, modifier };
        let consulted = table.roll(throw, &others.iter().collect::<Vec<_>>(), dice, purpose)?;
        Ok(Cast { text: consulted.text, rest: (table, consulted.place) })
    });
    let Cast { text, rest: (table, place) } = cast.await?;
    let again = |name: &str| errand.aid.clone().with("name", name).button("Reroll");
    let again = again(&shelf.name(slot)).or_else(|| again(&errand.aid.text("name")));
    Ok(answer(text, table, place).await.with_buttons(again))
}

pub async fn look_up(errand: &Errand) -> Result<Message, Stop> {
    let shelf = Shelf::of(&errand.referee, &errand.caller).await?;
    let table = shelf.table(shelf.find(&errand.aid.text("name"))?).await?;
    let given = &errand.aid.given;
    let found = table.look_up(
        given.text("row").as_deref(),
        given.text("column").as_deref(),
        given.number("shift").unwrap_or(0),
    )?;
    Ok(answer(found.text, table, found.place).await)
}

async fn answer(text: String, table: Table, place: Place) -> Message {
    let origin = if table.origin == Origin::Uploaded { String::new() } else { format!("\n-# {}", table.origin) };
    Message::new(text + &origin).with_files(picture(table, place).await)
}

pub async fn list(errand: &Errand) -> Result<Message, Stop> {
    let shelf = Shelf::of(&errand.referee, &errand.caller).await?;
    let mut lines = Vec::new();
    if errand.caller.server.is_some() {
        lines.push(
            if shelf.own.is_empty() {
                "This server has no tables of its own. `/table add` adds one."
            } else {
                "**This server**"
            }
            .to_owned(),
        );
        lines.extend(
            shelf
                .own
                .iter()
                .map(|entry| format!("- {} ({})", UserText::new(&entry.title), UserText::new(&entry.shape))),
        );
    }
    for tables in shelf.built_in.chunk_by(|a, b| a.0 == b.0) {
        for (ours, kind) in [(false, "published"), (true, "our own")] {
            let mut tables = tables.iter().filter(|(_, table)| (table.origin == Origin::OurOwn) == ours).peekable();
            if let Some(&&(game, _)) = tables.peek() {
                lines.push(format!("**{game}**, {kind}: {}", join(tables.map(|(_, table)| &table.title), " · ")));
            }
        }
    }
    lines.push("`/table show`, `/table roll` and `/table lookup` take any of these.".to_owned());
    Ok(Message::new(lines.join("\n")))
}

pub async fn download(errand: &Errand) -> Result<Message, Stop> {
    let shelf = Shelf::of(&errand.referee, &errand.caller).await?;
    let table = shelf.table(shelf.find(&errand.aid.text("name"))?).await?;
    let back = if table.origin == Origin::Uploaded { "`/table replace`" } else { "`/table add`" };
    let text =
        format!("Here is {}. Edit it in any spreadsheet, and upload it with {back}.", UserText::new(&table.title));
    Ok(Message::new(text).with_files([csv_file(&table.title, table.to_csv())]))
}
