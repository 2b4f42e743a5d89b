//! `/game log`: numbered entries that a ruling can cite.

use std::ops::RangeInclusive;

use super::desk::{Answer, Desk};
use super::manual::pages;
use super::{Button, Command, File, Message, posts};
use crate::dice::Draw;
use crate::engine::Viewer;
use crate::store::{DrawRecord, LogRecord};
use crate::text::join;

pub fn turns(turn: Option<u32>, to: Option<u32>) -> RangeInclusive<u32> {
    turn.unwrap_or(0)..=to.or(turn).unwrap_or(u32::MAX)
}

/// Public entries are `5.1`, `5.2`. A seat's secret ones are `5.s1`, counted among those that it may read.
/// With no viewer, every seat's are given.
pub fn numbered(log: &[LogRecord], viewer: Option<Viewer>) -> Vec<(String, &LogRecord)> {
    let mut entries = Vec::new();
    for turn in log.chunk_by(|a, b| a.turn == b.turn) {
        let mut secrets = 0;
        for entry in turn.iter().filter(|entry| viewer.is_none_or(|viewer| entry.audience.includes(viewer))) {
            secrets += u32::from(entry.number.is_none());
            let number = entry.number.map_or_else(|| format!("s{secrets}"), |number| number.to_string());
            entries.push((format!("{}.{number}", entry.turn), entry));
        }
    }
    entries
}

fn line((number, entry): (String, &LogRecord)) -> String {
    format!("`{number}` {}{}", if entry.void { "**(void)** " } else { "" }, entry.text)
}

pub fn show(desk: &Desk, turn: Option<u32>, to: Option<u32>, page: Option<u32>) -> Answer {
    let game = desk.started()?;
    if turns(turn, to).is_empty() {
        return Err("`to:` must not come before `turn:`.".into());
    }
    let span = match (turn, to) {
        (None, None) => String::new(),
        (Some(turn), None) => format!(" of turn {turn}"),
        (turn, Some(to)) => format!(" of turns {} to {to}", turn.unwrap_or(1)),
    };
    let title = posts::title(&game);
    let whole = join(numbered(&desk.fetched.log, Some(desk.viewer())).into_iter().map(line), "\n");
    let pages = pages(&whole);
    // The whole log opens at its latest page, and a turn at its first.
    let asked = page.map_or(if span.is_empty() { pages.len() } else { 1 }, |page| page as usize);
    let number = asked.min(pages.len()).max(1);
    let mut message = match (pages.get(number - 1), pages.len()) {
        (None, _) => Message::new(format!("{title}: the log{span} is empty. The game is at turn {}.", game.turn)),
        (Some(text), 1) => Message::new(format!("{title}: the log{span}\n{text}")),
        (Some(text), all) => Message::new(format!("{title}: the log{span}, page {number} of {all}\n{text}")),
    };
    if pages.len() > 1 && page.is_none() {
        message.files.push(File::text(
            "log.txt",
            "All of these log entries",
            whole.replace('`', "").replace("**", "") + "\n",
        ));
    }
    if !desk.fetched.draws.is_empty() && page.is_none() {
        message.files.push(File::text(
            "draws.txt",
            "Every draw of the dice, to check against the seed",
            draws(&desk.fetched.draws),
        ));
    }
    let to_page =
        |label, page: usize| Button::new(label, Command::Log { turn, to, page: page.try_into().ok() }, desk.stamp());
    let earlier = (number > 1).then(|| to_page("Earlier", number - 1));
    let later = (number < pages.len()).then(|| to_page("Later", number + 1));
    Ok(message.with_buttons(earlier.into_iter().chain(later)).into())
}

fn draws(draws: &[DrawRecord]) -> String {
    let row = |DrawRecord { draw: Draw { index, sides, result, purpose, .. }, void }: &DrawRecord| {
        format!("{index}\t{sides}\t{result}\t{purpose}{}\n", if *void { " (void)" } else { "" })
    };
    "draw\tsides\tresult\tpurpose\n".to_owned() + &draws.iter().map(row).collect::<String>()
}
