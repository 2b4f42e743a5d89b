//! `/table add`, `replace` and `remove`: a server's own tables.

use super::shelf::{Shelf, Slot};
use super::tables::{card, csv_file, picture};
use super::{Aid, Errand, Stop, aside};
use crate::dice::Expr;
use crate::referee::{File, Form, Message, Reply, ServerId};
use crate::store::TableEntry;
use crate::tables::{Given, Place, Reading, Table, key};
use crate::text::{UserText, join};

const MOST_TABLES: u32 = 200;

/// The server, if the caller may add tables to it.
async fn keeper(errand: &Errand) -> Result<&ServerId, Stop> {
    let caller = &errand.caller;
    let server = caller.server.as_ref().ok_or("Only a server that has added Adjutant can keep tables of its own.")?;
    if caller.manages || errand.open_game().await?.is_some_and(|game| game.gm == caller.user) {
        return Ok(server);
    }
    Err("Tables are kept by members who can manage the channel, and by the GM of its game.".into())
}

/// The table that `name:` names, if the caller may change it. Anybody can become a GM by opening a
/// game, so a GM changes only the tables that they added.
async fn to_change(errand: &Errand) -> Result<(&ServerId, TableEntry), Stop> {
    let caller = &errand.caller;
    let Some(server) = &caller.server else {
        return Err("Only a server that has added Adjutant has tables of its own.".into());
    };
    let (shelf, typed) = (Shelf::of(&errand.referee, caller).await?, errand.aid.text("name"));
    let slot = shelf.find(&typed)?;
    let name = UserText::new(shelf.name(slot));
    let entry = if let Slot::Own(nth) = slot { shelf.own.get(nth) } else { None };
    let entry =
        entry.ok_or_else(|| format!("{name} is built in. `/table download` it, and `/table add` your own version."))?;
    if entry.key != key(&typed) {
        return Err(format!("To change {name}, give its whole name.").into());
    }
    if !caller.manages && entry.added_by != caller.user {
        let owner = entry.added_by.mention();
        return Err(
            format!("Only {owner}, who added {name}, or a member who can manage the channel may change it.").into()
        );
    }
    Ok((server, entry.clone()))
}

fn replaces(errand: &Errand) -> bool {
    errand.aid.path == ["table", "replace"]
}

pub async fn form(errand: &Errand) -> Result<Reply, Stop> {
    let mut text = String::new();
    if replaces(errand) {
        let (server, entry) = to_change(errand).await?;
        let csv = errand.store().table_csv(server, &entry.key).await?.unwrap_or_default();
        text = csv.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.encode_utf16().count() > 4000 {
            return Err(
                "That table is too long for a form. `/table download` it, and attach the new one as `file:`.".into()
            );
        }
    } else {
        keeper(errand).await?;
    }
    let id = errand
        .aid
        .clone()
        .button("")
        .filter(|button| crate::referee::reply::length(&button.id) <= Form::LONGEST_ID)
        .ok_or("That name is too long for the form. Attach a `file:`, or give `rows:`.")?
        .id;
    let form = Form {
        id,
        title: if replaces(errand) { "Replace a table" } else { "Add a table" }.into(),
        label: "Paste cells, or type a title and rows".into(),
        placeholder: "Weather\n2d6, Result\n2-4, Gale\n5-9, Rain for 1d3 turns\n10+, Clear".into(),
        text,
    };
    let message =
        Message::new("Attach a CSV as `file:`, or give `rows:` like `1-3 Miss; 4-5 Hit; 6 Rout` and a `name:`.");
    Ok(Reply { form: Some(form), ..message.into() })
}

pub async fn upload(errand: &Errand) -> Result<Message, Stop> {
    // Rows typed into a form are gone once it closes, so a refusal hands them back.
    store_upload(errand).await.map_err(|stop| match (stop, errand.aid.given.text("rows")) {
        (Stop::Refused(why), Some(rows)) if rows.contains('\n') => {
            Stop::Refused(why.with_files([File::text("rows.txt", "The rows as you gave them", rows)]))
        }
        (stop, _) => stop,
    })
}

async fn store_upload(errand: &Errand) -> Result<Message, Stop> {
    let (server, old) = match replaces(errand) {
        true => to_change(errand).await.map(|(server, entry)| (server, Some(entry)))?,
        false => (keeper(errand).await?, None),
    };
    let given = &errand.aid.given;
    let (file_name, bytes) = match (given.attachment("file"), given.text("rows")) {
        (Some((name, bytes)), None) => (name.to_owned(), bytes.to_vec()),
        (None, Some(rows)) => (String::new(), rows.into_bytes()),
        _ => return Err("Give either a `file:` or `rows:`, not both.".into()),
    };
    let title = old.as_ref().map(|old| old.title.clone()).or(given.text("name"));
    let given = Given { title, die: given.text("die").map(|die| die.parse::<Expr>()).transpose()?, file_name };
    let (Reading { table, remarks }, csv, text) = aside(move || {
        let reading = Table::read(&bytes, &given)?;
        let (csv, text) = (reading.table.to_keep()?, card(&reading.table));
        Ok((reading, csv, text))
    })
    .await?;

    let (store, name) = (errand.store(), UserText::new(&table.title));
    let entry = TableEntry {
        key: key(&table.title),
        title: table.title.clone(),
        shape: table.shape(),
        added_by: errand.caller.user.clone(),
    };
    let before = store.table_csv(server, &entry.key).await?;
    let done = match old {
        Some(_) if store.replace_table(server, &entry.key, &entry.shape, &csv).await? => {
            "Replaced. The old table is attached."
        }
        Some(_) => return Err(format!("{name} has just been removed. Use `/table add`.").into()),
        None if store.add_table(server, &entry, &csv, MOST_TABLES).await? => {
            "Added. Anyone in this server can roll on it."
        }
        None if before.is_some() => {
            return Err(format!("This server already has {name}. Use `/table replace`, or another `name:`.").into());
        }
        None => return Err(format!("A server keeps {MOST_TABLES} tables at most. `/table remove` makes room.").into()),
    };
    let button = |path, label| Aid::at(path).with("name", &table.title).button(label);
    let buttons =
        [button(&["table", "roll"], "Roll").filter(|_| table.die.is_some()), button(&["table", "show"], "Show to all")];
    let message = Message::new(join([done.to_owned()].into_iter().chain(remarks).chain([text]), "\n"));
    let before = before.map(|csv| csv_file(&format!("old {}", entry.title), csv));
    Ok(message
        .with_buttons(buttons.into_iter().flatten())
        .with_files(picture(table, Place::default()).await)
        .with_files(before))
}

pub async fn remove(errand: &Errand) -> Result<Message, Stop> {
    let (server, entry) = to_change(errand).await?;
    let csv = errand.store().remove_table(server, &entry.key).await?.ok_or("That table has just been removed.")?;
    let text =
        format!("Removed {}. It is attached, and `/table add` would bring it back.", UserText::new(&entry.title));
    Ok(Message::new(text).with_files([csv_file(&entry.title, csv)]))
}
