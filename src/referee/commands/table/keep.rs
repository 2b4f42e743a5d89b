//! Adding, replacing and removing a server's own tables.

use super::index::{GONE, Slot, TableIndex, suggest_own_table};
use super::read::{TableShow, roll_button};
use super::render::{card, csv_file, picture};
use crate::dice::Expr;
use crate::referee::command::CommandError;
use crate::referee::message::{Form, length};
use crate::referee::prelude::*;
use crate::store::{TableChange, TableEntry};
use crate::tables::{Place, ReadOptions, Reading, Table, key, most};

const MOST_TABLES: usize = 200;
/// The most that Discord's form holds.
const MOST_ROWS: usize = 4000;
const FILE: &str = "A workbook (.xlsx or .ods), or a CSV, Markdown or text file";
const DIE: &str = "The dice to roll, if the table does not say";
const ROWS: &str =
    "The rows, like 1-3 Miss; 4-6 Hit, or a list like Hit; Hit; Flag. With neither, a form opens";

command! {
    TableAdd ["table", "add"] "Add a table to this server" {
        file: Option<Upload> = Kind::Attachment, FILE;
        name: Option<String> = Kind::Text(most::TITLE_CHARACTERS),
            "Its name, if not its title or its file's. In a file of several tables, which to add";
        die: Option<String> = Kind::Text(30), DIE;
        rows: Option<String> = Kind::Text(MOST_ROWS), ROWS;
    }
    scope: Standalone, access: keepers, private: always, loads: TableIndex, run: Writes(add),
    form: |args| args.file.is_none() && args.rows.is_none(),
    submit: |args, text| Ok(TableAdd { rows: pasted(text)?, ..args.clone() }),
    refused: |_, args, why| hand_back(args.rows.as_deref(), why),
}

fn keepers(cx: &Context, _: &TableIndex) -> Result<()> {
    cx.server().map_err(|_| "Only a server that has added Adjutant can keep tables of its own.")?;
    if !cx.may_add() {
        refuse!(
            "Tables are kept by members who can manage the channel, and by the GM of its game."
        );
    }
    Ok(())
}

fn add(cx: &mut Context, args: &TableAdd, index: TableIndex) -> Answer {
    let TableAdd { file, name, die, rows } = args;
    let Some(reading) = read(file.as_ref(), rows.as_deref(), name.clone(), die.as_deref())? else {
        return form(args.button(""), "Add a table", String::new());
    };
    let (entry, csv) = (entry(cx, &reading.table), reading.table.to_keep()?);
    if index.own.iter().any(|other| other.key == entry.key) {
        let name = UserText::new(&entry.title);
        refuse!("This server already has {name}. Use `/table replace`, or another `name:`.");
    } else if index.own.len() >= MOST_TABLES {
        refuse!("A server keeps {MOST_TABLES} tables at most. `/table remove` makes room.");
    }
    cx.change.table = Some((cx.server()?.clone(), TableChange::Add(entry, csv, MOST_TABLES)));
    Ok(receipt("Added. Anyone in this server can roll on it.", reading).into())
}

command! {
    TableReplace ["table", "replace"] "Replace one of this server's tables" {
        name: String = NAME, "The table", suggest: suggest_own_table;
        file: Option<Upload> = Kind::Attachment, FILE;
        die: Option<String> = Kind::Text(30), DIE;
        rows: Option<String> = Kind::Text(MOST_ROWS), ROWS;
    }
    scope: Standalone, access: its_keeper, private: always, loads: OwnTable, run: Writes(replace),
    form: |args| args.file.is_none() && args.rows.is_none(),
    submit: |args, text| Ok(TableReplace { rows: pasted(text)?, ..args.clone() }),
    refused: |_, args, why| hand_back(args.rows.as_deref(), why),
}

/// One of the server's tables, named in full, with its CSV.
pub struct OwnTable(TableEntry, String);

impl OwnTable {
    async fn named(store: &Store, cx: &Context, typed: &str) -> Result<Self> {
        let server = cx.server();
        let server =
            server.map_err(|_| "Only a server that has added Adjutant has tables of its own.")?;
        let index = TableIndex::load(store, cx, &()).await?;
        let slot = index.find(typed)?;
        let name = UserText::new(index.name(slot));
        let Slot::Own(nth) = slot else {
            refuse!("{name} is built in. `/table download` it, and `/table add` your own version.");
        };
        let Some(entry) = index.own.get(nth).filter(|entry| entry.key == key(typed)) else {
            refuse!("To change {name}, give its whole name.");
        };
        Ok(Self(entry.clone(), store.table_csv(server, &entry.key).await?.ok_or(GONE)?))
    }
}

impl Load<TableReplace> for OwnTable {
    async fn load(store: &Store, cx: &Context, args: &TableReplace) -> Result<Self> {
        Self::named(store, cx, &args.name).await
    }
}

fn its_keeper(cx: &Context, OwnTable(entry, _): &OwnTable) -> Result<()> {
    cx.may_change(&entry.added_by, &format!("added {}", UserText::new(&entry.title)))
}

fn replace(cx: &mut Context, args: &TableReplace, OwnTable(old, old_csv): OwnTable) -> Answer {
    let (TableReplace { file, die, rows, .. }, title) = (args, Some(old.title.clone()));
    let Some(reading) = read(file.as_ref(), rows.as_deref(), title, die.as_deref())? else {
        let text = old_csv.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if length(&text) > MOST_ROWS {
            refuse!(
                "That table is too long for a form. `/table download` it, and attach the new one \
                 as `file:`."
            );
        }
        return form(args.button(""), "Replace a table", text);
    };
    let new = TableEntry { key: old.key, ..entry(cx, &reading.table) };
    let change = TableChange::Replace(new, reading.table.to_keep()?);
    cx.change.table = Some((cx.server()?.clone(), change));
    let old_file = csv_file(&format!("old {}", old.title), old_csv);
    Ok(receipt("Replaced. The old table is attached.", reading).with_files([old_file]).into())
}

command! {
    TableRemove ["table", "remove"] "Remove one of this server's tables" {
        name: String = NAME, "The table", suggest: suggest_own_table;
    }
    scope: Standalone, access: its_keeper, private: always, loads: OwnTable, run: Writes(remove),
}

impl Load<TableRemove> for OwnTable {
    async fn load(store: &Store, cx: &Context, args: &TableRemove) -> Result<Self> {
        Self::named(store, cx, &args.name).await
    }
}

fn remove(cx: &mut Context, _: &TableRemove, OwnTable(entry, csv): OwnTable) -> Answer {
    cx.change.table = Some((cx.server()?.clone(), TableChange::Remove(entry.key)));
    let name = UserText::new(&entry.title);
    let text = format!("Removed {name}. It is attached, and `/table add` would bring it back.");
    Ok(Message::new(text).with_files([csv_file(&entry.title, csv)]).into())
}

/// The table in the file or the rows. `None` if neither was given.
fn read(
    file: Option<&Upload>,
    rows: Option<&str>,
    title: Option<String>,
    die: Option<&str>,
) -> Result<Option<Reading>> {
    let (file_name, bytes) = match (file, rows) {
        (Some(file), None) => (file.name.clone(), &file.bytes[..]),
        (None, Some(rows)) => (String::new(), rows.as_bytes()),
        (None, None) => return Ok(None),
        _ => refuse!("Give either a `file:` or `rows:`, not both."),
    };
    let die = die.map(str::parse::<Expr>).transpose()?;
    Ok(Some(Table::read(bytes, &ReadOptions { title, die, file_name })?))
}

fn entry(cx: &Context, table: &Table) -> TableEntry {
    let (title, added_by) = (table.title.clone(), cx.caller.user.clone());
    TableEntry { key: key(&title), title, shape: table.shape(), added_by }
}

/// How the table was read, after `done`.
fn receipt(done: &str, Reading { table, remarks }: Reading) -> Message {
    let show = TableShow { name: table.title.clone(), private: false }.button("Show to all");
    let buttons = roll_button(&table, table.title.clone(), false).into_iter().chain(show);
    let outline = table.is_two_way().then(|| table.outline());
    let lines = [done.to_owned()].into_iter().chain(remarks).chain([card(&table)]).chain(outline);
    let text = join(lines, "\n");
    Message::new(text).with_buttons(buttons).with_files(picture(&table, Place::default()))
}

/// The form for a table's rows. `opener` would open it again.
fn form(opener: Option<Button>, title: &str, text: String) -> Answer {
    let opener = opener.filter(|button| length(&button.id) <= Form::LONGEST_ID);
    let form = Form {
        id: opener
            .ok_or("That name is too long for the form. Attach a `file:`, or give `rows:`.")?
            .id,
        title: title.into(),
        label: "Paste cells, or type a title and rows".into(),
        placeholder: "Weather\n2d6, Result\n2-4, Gale\n5-9, Rain for 1d3 turns\n10+, Clear".into(),
        text,
    };
    let advice = "Attach a workbook, CSV, Markdown or text `file:`, or give `rows:` like \
                  `1-3 Miss; 4-5 Hit; 6 Rout` and a `name:`.";
    Ok(Reply { form: Some(form), ..advice.into() })
}

fn pasted(text: &str) -> Result<Option<String>, CommandError> {
    match text.trim() {
        "" => Err(CommandError("The form was empty, so nothing was changed.".into())),
        _ => Ok(Some(text.into())),
    }
}

/// Rows typed into a form are gone once it closes, so a refusal hands them back.
fn hand_back(rows: Option<&str>, why: Message) -> Message {
    let rows = rows.filter(|rows| rows.contains('\n'));
    why.with_files(rows.map(|rows| text_file("rows.txt", "The rows as you gave them", rows.into())))
}
