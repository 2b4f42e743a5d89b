//! A seat's draft: adding to it, reading it back, taking it back and sending it.

use super::desk::{Answer, Desk, Refused};
use super::play::{Play, Played};
use super::{Action, Button, Command, Form, Message, Reply, Stamp, Style, posts};
use crate::engine::{Draft, Position, Refusal, View, Viewer};
use crate::store::{GameRecord, HandedBack, SeatRecord, Stage};
use crate::text::{capitalise, join, shorten};

const STAYS_SENT: &str = "Until then you can change your orders, and a change counts as sent at once.";

/// The characters of a team-mate's draft that are shown beside one's own.
const MOST_TEAM_DRAFT: usize = 400;

pub fn order(desk: &mut Desk, text: &str, replace: bool) -> Answer {
    let (game, mut seat) = desk.seated()?;
    let position = desk.position()?;
    let view = position.view(Viewer::Seat(seat.seat.id));
    let (text, send) = view.split_done(text);
    if send && text.is_empty() && !replace && game.affairs.outdated.contains(&seat.seat.id) {
        return done(desk);
    }
    let before = if replace { Draft::default() } else { seat.draft };
    let alone = !text.contains([';', '\n']);
    seat.draft = view.check(&before, text).map_err(|refusal| refuse(&game, refusal, alone, replace))?;
    seat.handed_back = None;
    if send && !seat.sent { self::send(desk, game, seat, position) } else { Ok(keep(desk, game, seat, &*view, "")) }
}

/// A refusal, with its remedy on a button if that would stand for all that was typed.
fn refuse(game: &GameRecord, refusal: Refusal, alone: bool, replace: bool) -> Refused {
    let remedy = refusal
        .instead
        .clone()
        .filter(|_| alone)
        .map(|text| Button::new(&format!("Use “{text}”"), Command::Order { text, replace }, Some(Stamp::of(game))));
    Refused(Message::new(format!("{refusal}\nYour draft is unchanged.")).with_buttons(remedy))
}

/// Keeps refused orders for the form, whatever refused them, so that nothing typed is lost.
pub fn hand_back(desk: &mut Desk, text: &str, replaces: bool, mut why: Message) -> Message {
    if text.is_empty() {
        return why;
    }
    let mut game = desk.game.clone().filter(|game| game.stage == Stage::Playing);
    let Some(seat) = game.as_mut().and_then(|game| game.seat_of_mut(&desk.caller.user)) else {
        // With no seat to keep it in, a form's text would be gone for good.
        if replaces {
            why.text += &format!("\nYou wrote:\n{}", quoted(text));
        }
        return why;
    };
    seat.handed_back = Some(HandedBack { text: shorten(text, Draft::MOST_CHARACTERS), replaces });
    desk.change.game = game;
    let edit = Button::new("Edit what you typed", Command::Form { refused: true }, desk.stamp());
    match why.rows.first_mut() {
        Some(super::Row::Buttons(row)) if row.len() < 5 => row.push(edit),
        _ => return why.with_buttons([edit]),
    }
    why
}

/// A code block that the text cannot break out of, nor ping from.
pub fn quoted(text: &str) -> String {
    format!("```\n{}\n```", text.replace('`', "'").replace('@', "@\u{200b}"))
}

pub fn form(desk: &Desk, refused: bool) -> Answer {
    let (game, seat) = desk.seated()?;
    let text = match seat.handed_back.filter(|_| refused) {
        Some(HandedBack { text, replaces: true }) => text,
        Some(HandedBack { text, replaces: false }) => join(seat.draft.lines.iter().chain([&text]), "\n"),
        None => seat.draft.text(),
    };
    if text.chars().count() > Draft::MOST_CHARACTERS {
        return Err(format!("That is more than the form holds. Here it is to copy from.\n{}", quoted(&text)).into());
    }
    let examples = desk.position()?.view(Viewer::Seat(seat.seat.id)).suggest(&Draft::default(), "", 2);
    let message = Message::new(match text.as_str() {
        "" => "Your draft is empty. `/o` and some text adds to it; `/help` has examples.".into(),
        text => format!("{}\n`/order replace:true text:…` replaces the whole draft.", quoted(text)),
    });
    let form = Form {
        id: Action { command: Command::Form { refused }, stamp: Some(Stamp::of(&game)) }.id(),
        title: shorten(&capitalise(&game.prompt), 45),
        label: if seat.sent {
            "Already sent: a change counts at once"
        } else {
            "One order a line. End with done to send"
        }
        .into(),
        placeholder: shorten(&join(examples.iter().map(|example| example.order.as_str()).chain(["done"]), "\n"), 100),
        text,
    };
    Ok(Reply { form: Some(form), ..message.into() })
}

pub fn undo(desk: &mut Desk) -> Answer {
    let (game, mut seat) = desk.seated()?;
    let view = desk.position()?.view(Viewer::Seat(seat.seat.id));
    let line = seat.draft.lines.pop().ok_or("Your draft is empty, so there is nothing to take back.")?;
    Ok(keep(desk, game, seat, &*view, &format!("Took back `{line}`.\n")))
}

pub fn done(desk: &mut Desk) -> Answer {
    let (game, seat) = desk.seated()?;
    let position = desk.position()?;
    if seat.sent && game.waiting().next().is_some() {
        return Ok(read_back(&game, &seat, &*position.view(Viewer::Seat(seat.seat.id))).into());
    }
    if game.affairs.outdated.contains(&seat.seat.id) && !seat.draft.is_empty() {
        let view = position.view(Viewer::Seat(seat.seat.id));
        let lead = "The game has moved on since you wrote this. Here it is afresh: send it again, or change it.\n";
        return Ok(keep(desk, game, seat, &*view, lead));
    }
    send(desk, game, seat, position)
}

fn with_seat(mut game: GameRecord, seat: &SeatRecord) -> GameRecord {
    game.seats.iter_mut().filter(|old| old.seat.id == seat.seat.id).for_each(|old| *old = seat.clone());
    game
}

/// Stores a changed draft and reads it back.
fn keep(desk: &mut Desk, mut game: GameRecord, seat: SeatRecord, view: &dyn View, lead: &str) -> Reply {
    game.affairs.outdated.remove(&seat.seat.id);
    let mut message = read_back(&game, &seat, view);
    message.text.insert_str(0, lead);
    desk.change.game = Some(with_seat(game, &seat));
    message.into()
}

/// It names the phase, so that orders meant for the last one cannot pass unnoticed.
pub fn read_back(game: &GameRecord, seat: &SeatRecord, view: &dyn View) -> Message {
    let (heading, next) = match (seat.awaited, seat.sent) {
        (true, true) => (format!("Sent: {}", game.prompt), format!("{} {STAYS_SENT}", posts::waiting_for(game))),
        (true, false) => (
            format!("Draft: {}", game.prompt),
            format!("Not sent yet. Add more, or send it with `/done`.{}", super::clock::due(game)),
        ),
        (false, _) => ("Draft, out of turn".into(), "Not sent yet. `/done` makes it take effect now.".into()),
    };
    let stamp = Some(Stamp::of(game));
    let buttons = [
        Some(Button::new("Preview", Command::Preview, stamp)),
        (!seat.draft.is_empty()).then(|| Button::new("Undo", Command::Undo, stamp)),
        Some(Button::new("Edit", Command::Form { refused: false }, stamp)),
        (!seat.sent).then(|| Button::new("Send", Command::Done, stamp).styled(Style::Primary)),
    ];
    Message::new(format!("**{heading}**\n{}\n{}{next}", view.read_back(&seat.draft), team_drafts(game, seat)))
        .with_buttons(buttons.into_iter().flatten())
        .with_rows(posts::shortcut_rows(game, view.shortcuts()))
}

/// A line for each other seat of the side that has a draft.
pub fn team_drafts(game: &GameRecord, own: &SeatRecord) -> String {
    let team = game.seats.iter().filter(|other| other.seat.side == own.seat.side && other.seat.id != own.seat.id);
    let line = |other: &SeatRecord| {
        let orders = shorten(&other.draft.lines.join("; ").replace('`', "'"), MOST_TEAM_DRAFT);
        format!("*{} {}:* `{orders}`\n", other.seat.name, if other.sent { "has sent" } else { "is drafting" })
    };
    team.filter(|other| !other.draft.is_empty()).map(line).collect()
}

fn send(desk: &mut Desk, mut game: GameRecord, seat: SeatRecord, position: Box<dyn Position>) -> Answer {
    let id = seat.seat.id;
    super::absence::mark_heard(&mut game, id);
    let view = position.view(Viewer::Seat(id));
    let asked = game.prompt.clone();
    let mut play = Play::resume(with_seat(game, &seat), position)?;
    play.send(id)?;
    let Played { game, posted, secrets, next } = play.finish(desk)?;
    if let Some(sealed) = game.seat(id).filter(|seat| seat.sent) {
        // It pings nobody: they were pinged when the phase began.
        desk.post(Message::new(format!("{}: orders sent. {}", seat.seat.name, posts::waiting_for(&game))));
        return Ok(read_back(&game, sealed, &*view).into());
    }
    let mut lines = match (seat.awaited, seat.draft.is_empty()) {
        (true, _) => vec![format!("**Sent: {asked}**"), view.read_back(&seat.draft)],
        (false, false) => vec!["**In effect, out of turn**".into(), view.read_back(&seat.draft)],
        (false, true) => vec!["Nothing is asked of you now, and your draft is empty.".into()],
    };
    lines.extend(secrets.iter().map(|secret| format!("🔒 {secret}")));
    if !posted {
        lines.push(posts::waiting_for(&game));
    }
    lines.extend(next.as_ref().map(|_| format!("Next: **{}**.", game.prompt)));
    Ok(Message::new(join(lines, "\n")).with_rows(posts::shortcut_rows(&game, next.unwrap_or_default())).into())
}
