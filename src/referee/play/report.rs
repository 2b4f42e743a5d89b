//! The posts that tell a channel of a phase or of the result.

use crate::engine::{Audience, Line, LogEntry, Report, SeatId, Side, View, Viewer, Weight};
use crate::referee::isolation::contained;
use crate::referee::message::{Button, ButtonLook, Message, length, text_file};
use crate::referee::posts::{self, mentions, view_button};
use crate::store::{GameRecord, SeatRecord, Stage, UserId};
use crate::text::{UserText, capitalise, count, join};

/// What a phase's post tells.
pub struct News<'a> {
    pub reports: &'a [Report],
    /// The first and last turn of its log entries.
    pub turns: (u32, u32),
    /// The seats to ping.
    pub asked: &'a [SeatId],
}

/// The last report once more, with no ping.
pub fn again(game: &GameRecord, view: &dyn View) -> Message {
    let news = News { reports: &game.meta.last_reports, turns: game.meta.last_turns, asked: &[] };
    phase(game, view, &news).pinging(Vec::new())
}

/// `view` is a spectator's.
pub fn phase(game: &GameRecord, view: &dyn View, news: &News<'_>) -> Message {
    let (first, last) = news.turns;
    let to = if last > first { format!(" to:{last}") } else { String::new() };
    let dice = Button::new("Dice", format!("/game log turn:{first}{to}")).at(game);
    let records = [Some(dice), posts::forces_button(game, view)].into_iter().flatten();
    let score = view.score().map(|score| format!("{score}\n")).unwrap_or_default();
    let mut message = match game.stage {
        Stage::Ended => {
            ending(game, &score).with_buttons([view_button(game)].into_iter().chain(records))
        }
        _ => {
            let mut call = call_for_orders(game, news.asked);
            call.text.insert_str(0, &score);
            with_order_buttons(call, game, view, records)
        }
    };
    match contained(|| view.draw(None, None).ok()).flatten() {
        Some(pictures) => {
            message = message.with_files(pictures).with_buttons(posts::picture_buttons(game, view));
        }
        None => {
            tracing::error!(channel = %game.channel, "a map could not be drawn");
            message.text.insert_str(0, "The map could not be drawn, but play goes on.\n");
        }
    }

    let lines: Vec<_> = news.reports.iter().flat_map(lines_of).collect();
    let mut account = join(lines.iter().map(|line| &line.text), "\n");
    let room = Message::MOST_CHARACTERS.saturating_sub(length(&message.text) + 1);
    if length(&account) > room {
        let name = format!("report-turn-{first:02}.txt");
        message.files.push(text_file(name, "The whole report", account.replace("**", "")));
        account = shortened(&lines, room);
    }
    message.text = format!("{account}\n{}", message.text).trim_start().to_owned();
    message
}

/// A game's main shortcut comes before the usual buttons, and is the only one that stands out.
fn with_order_buttons(
    message: Message,
    game: &GameRecord,
    view: &dyn View,
    records: impl Iterator<Item = Button>,
) -> Message {
    let (main, others): (Vec<_>, Vec<_>) = view.shortcuts().into_iter().partition(|it| it.main);
    let others = others.iter().map(|it| posts::shortcut_button(game, it));
    let mut usual = posts::order_buttons(game);
    if !main.is_empty() {
        usual.iter_mut().for_each(|button| button.style = ButtonLook::Plain);
    }
    message
        .with_buttons(main.iter().map(|it| posts::shortcut_button(game, it).primary()))
        .with_buttons(usual.into_iter().chain(records))
        .with_buttons(posts::plans_button(game, view).into_iter().chain(others))
}

fn call_for_orders(game: &GameRecord, asked: &[SeatId]) -> Message {
    let pings = game.waiting().filter(|it| asked.contains(&it.seat.id));
    let (prompt, due) = (game.prompt.trim_end_matches('.'), posts::due(game));
    let call = match join(game.waiting().map(posts::whoever_holds), " ") {
        nobody if nobody.is_empty() => posts::waiting_for(game),
        people => format!("{}: {prompt}.{due}", capitalise(&people)),
    };
    Message::new(call).pinging(pings.filter_map(SeatRecord::player).cloned().collect())
}

fn lines_of(report: &Report) -> Vec<Line> {
    let headline = Line::new(Weight::Vital, format!("**{}**", UserText::new(&report.headline)));
    std::iter::once(headline).chain(report.lines.iter().cloned()).collect()
}

pub fn in_full(report: &Report) -> String {
    join(lines_of(report).iter().map(|line| &line.text), "\n")
}

/// The weightiest lines that fit, in reading order.
fn shortened(lines: &[Line], room: usize) -> String {
    let note =
        |cut| format!("*{} in the attached report.*", count(cut, "more line is", "more lines are"));
    let mut room = room.saturating_sub(length(&note(lines.len())));
    let mut ranked: Vec<_> = lines.iter().enumerate().collect();
    ranked.sort_by_key(|(_, line)| std::cmp::Reverse(line.weight));
    let fits = |(_, line): &(usize, &Line)| {
        room.checked_sub(length(&line.text) + 1).map(|left| room = left).is_some()
    };
    let mut kept: Vec<_> = ranked.into_iter().take_while(fits).collect();
    kept.sort_by_key(|(nth, _)| *nth);
    let note = note(lines.len() - kept.len());
    join(kept.iter().map(|(_, line)| &line.text).chain([&note]), "\n")
}

/// The result, the lines of the final `score` and the seed, with a ping for all who played.
fn ending(game: &GameRecord, score: &str) -> Message {
    let outcome = game.outcome.as_deref().unwrap_or_default();
    let mut text = format!("**Result.** {outcome}\n{score}");
    if let Some(seed) = game.seed.map(|seed| seed.reveal()) {
        text += &format!(
            "The dice's seed was `{seed}`; `/game export` lists every draw, to check against \
             it.\n"
        );
    }
    if game.players().next().is_some() {
        text += &format!("{}: the game is over. ", mentions(game.players()));
    }
    text += match game.meta.league {
        Some(_) => "`/league table` shows how the league stands.",
        None => "`/game new` opens another.",
    };
    Message::new(text).pinging(game.players().cloned().collect())
}

/// Ends a game without its rules, and says so.
pub fn cut_short(game: &mut GameRecord, winner: Option<Side>, outcome: String) -> Message {
    game.stage = Stage::Ended;
    game.winner = winner.map(|side| side.id);
    game.outcome = Some(outcome);
    game.seats.iter_mut().for_each(|seat| seat.awaited = false);
    let mut message = ending(game, "");
    message.text.insert_str(0, &format!("{} is over.\n", posts::title(game)));
    message
}

/// Tells those whom a GM who judges has just written to in private, or that GM of a player's note.
pub fn knock(game: &GameRecord, from: &UserId, entries: &[&LogEntry]) -> Option<Message> {
    game.umpires_seat()?;
    let private = || entries.iter().map(|entry| entry.audience).filter(|it| *it != Audience::All);
    let reads = |it: &&SeatRecord| private().any(|to| to.includes(Viewer::Seat(it.seat.id)));
    let readers = game.seats.iter().filter(reads).filter_map(SeatRecord::player);
    let readers: Vec<UserId> = readers.filter(|user| *user != from).cloned().collect();
    let text = format!("✉ {}: a private message from {}.", mentions(&readers), from.mention());
    let knock = Message::new(text).with_buttons([view_button(game)]);
    (!readers.is_empty()).then(|| knock.pinging(readers))
}
