//! Going back to before a log entry. The record keeps what was taken back, and no die is drawn twice.

use crate::engine::{Draft, Position};
use crate::referee::desk::{Answer, Desk, Refused};
use crate::referee::matters::Matter;
use crate::referee::play::Play;
use crate::referee::{Message, Value, log};
use crate::store::{GameRecord, LogRecord, Moment};
use crate::text::{count, join, shorten};

/// The turn and number of `3.2`.
pub fn cited(typed: &str) -> Option<(u32, u32)> {
    let (turn, number) = typed.trim_matches(['`', '#', ' ', '.']).split_once(['.', ','])?;
    turn.parse().ok().zip(number.parse().ok())
}

/// The latest phases, each with a button that proposes going back to before it.
pub fn choose(desk: &Desk, game: &GameRecord) -> Answer {
    let points = log::numbered(&desk.fetched.log, None);
    if points.is_empty() {
        return Err("Nothing has been played yet, so there is nothing to take back.".into());
    }
    let line =
        |(entry, record): &(String, &LogRecord)| format!("`{entry}` {}", shorten(&record.text.replace('\n', " "), 150));
    let button = |(entry, _): &(String, &LogRecord)| {
        Matter::at(&["gm", "rewind"]).with("entry", Value::Text(entry.clone())).button(&format!("Before {entry}"), game)
    };
    let text = format!(
        "Go back to just before which? These open the latest phases; `entry:` takes any other from `/game log`.\n{}",
        join(points.iter().map(line), "\n")
    );
    Ok(Message::new(text).with_buttons(points.iter().map(button)).into())
}

fn earlier(desk: &Desk, turn: u32, number: u32) -> Result<(&Moment, Box<dyn Position>), Refused> {
    let entry = format!("`{turn}.{number}`");
    let moment = desk.fetched.moment.as_ref().ok_or(format!("There is no entry {entry}. `/game log` lists them."))?;
    if moment.void {
        return Err(format!("An earlier rewind has already gone back past entry {entry}. Choose another.").into());
    }
    let snapshot =
        moment.snapshot.as_ref().ok_or(format!("Entry {entry} is part of setting the game up. Choose a later one."))?;
    let position =
        desk.load(Some(snapshot)).map_err(|why| format!("The position before {entry} will not load: {why}."))?;
    Ok((moment, position))
}

pub fn describe(desk: &Desk, turn: u32, number: u32) -> Result<String, Refused> {
    let (moment, position) = earlier(desk, turn, number)?;
    Ok(format!(
        "rewind to **{}**, just before\n> `{turn}.{number}` {}\n{} void, and the dice will be fresh. The orders given \
         then come back as drafts, in place of the present ones.",
        position.standing().prompt,
        shorten(&moment.entry.replace('\n', " "), 300),
        count(moment.entries, "public entry becomes", "public entries become"),
    ))
}

pub fn rewind(desk: &mut Desk, mut game: GameRecord, turn: u32, number: u32, who: &str) -> Result<(), Refused> {
    let (moment, position) = earlier(desk, turn, number)?;
    for record in &mut game.seats {
        let given = moment.orders.iter().find(|(seat, _)| *seat == record.seat.id);
        record.draft = given.map_or_else(Draft::default, |(_, draft)| draft.clone());
        record.handed_back = None;
    }
    let text = format!(
        "{who} rewinds to just before entry `{turn}.{number}`: {} void, and the dice are fresh. The orders given then \
         are drafts again, to change or send.",
        count(moment.entries, "entry is", "entries are")
    );
    desk.change.void = Some(moment.since);
    game.affairs.last_reports.clear();
    let play = Play::afresh(game, position, None)?;
    desk.proclaim(&play.game, Message::new(text));
    play.finish(desk).map(drop)
}
