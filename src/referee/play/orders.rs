//! A seat's draft: adding to it, reading it back, taking it back and sending it.

use super::advance::{Advance, Advanced};
use super::panel::{self, Place};
use super::{absence, plans};
use crate::engine::{Draft, PictureError, Position, Rejection, View, Viewer, words};
use crate::map::Picture;
use crate::referee::context::Context;
use crate::referee::error::{Answer, Error, Result, refuse};
use crate::referee::isolation::contained;
use crate::referee::message::{Button, Message, Reply, Row};
use crate::referee::posts::{self, waiting_for};
use crate::store::{GameRecord, HandedBack, SeatRecord, Stage};
use crate::text::shorten;

/// The characters of a team-mate's draft that are shown beside one's own.
const MOST_TEAM_DRAFT: usize = 400;
/// The characters of an order's own spelling that are shown above its read-back.
const MOST_SPELLING: usize = 300;

/// Adds to the caller's draft, or replaces it.
pub fn add(cx: &mut Context, text: &str, replace: bool) -> Answer {
    let (game, mut seat) = cx.seated()?;
    let position = cx.position()?;
    let view = position.view(Viewer::Seat(seat.seat.id));
    let (text, sends) = view.split_done(text);
    if sends && text.is_empty() && !replace && game.meta.outdated.contains(&seat.seat.id) {
        return done(cx);
    }
    let plan = plans::take(cx, &game, &seat, &*view, text)?;
    let (text, replace) = plan.as_ref().map_or((text, replace), |plan| (&plan.orders, true));
    let before = if replace { Draft::default() } else { seat.draft };
    seat.draft = view.check_or_offer(&before, text).map_err(|why| refusal(&game, &why, replace))?;
    seat.handed_back = None;
    let added = seat.draft.lines[before.lines.len()..].join("; ");
    let mut reply = match sends && !seat.sent {
        true => send(cx, game, seat, position)?,
        false => keep(cx, game, seat, &*view, ""),
    };
    if let Some(plan) = &plan {
        reply.message.text.insert_str(0, &plan.news);
    } else if view.takes_plain_words() {
        teach_spelling(&mut reply.message, text, &added);
    }
    Ok(reply)
}

/// Opens a read-back with the game's own spelling of what was typed, if that is news.
fn teach_spelling(read_back: &mut Message, typed: &str, added: &str) {
    let spelling = format!("`{}`", shorten(added, MOST_SPELLING));
    if words::same(&typed.replace('\n', "; "), added) || read_back.text.contains(&spelling) {
        return;
    }
    let lead = match added {
        "" => "That adds no order.\n".to_owned(),
        _ => format!("Read as {spelling}.\n"),
    };
    read_back.text.insert_str(0, &lead);
}

/// A refusal, with a button for each order that may have been meant.
fn refusal(game: &GameRecord, why: &Rejection, replace: bool) -> Error {
    let replace = if replace { " replace:true" } else { "" };
    let remedies = why.readings.iter().map(|text| {
        let label = format!("Use “{}”", text.replace('\n', "; "));
        Button::new(&label, format!("/order text:{text}{replace}"))
    });
    let by_taps = posts::has_panel(game).then(|| panel::opener("Choose by taps"));
    Message::new(format!("{}\nYour draft is unchanged.", why.refusal))
        .with_buttons(remedies.chain(by_taps).map(|button| button.at(game)))
        .into()
}

/// Keeps refused orders for the form, whatever refused them, so that nothing typed is lost.
pub fn hand_back(cx: &mut Context, text: &str, replaces: bool, mut why: Message) -> Message {
    if text.is_empty() {
        return why;
    }
    let game = cx.game.clone().filter(|game| game.stage == Stage::Playing);
    let seat = game.as_ref().and_then(|game| cx.own_seat(game)).cloned();
    let Some((game, seat)) = game.zip(seat) else {
        // With no seat to keep it in, a form's text would be gone for good.
        if replaces {
            why.text += &format!("\nYou wrote:\n{}", posts::quoted(text));
        }
        return why;
    };
    let handed_back = Some(HandedBack { text: shorten(text, Draft::MOST_CHARACTERS), replaces });
    let edit = Button::new("Edit what you typed", "/order edit:true").at(&game);
    cx.save(with_seat(game, &SeatRecord { handed_back, ..seat }));
    match why.rows.first_mut() {
        Some(Row::Buttons(row)) if row.len() < 5 => row.push(edit),
        _ => return why.with_buttons([edit]),
    }
    why
}

pub fn undo(cx: &mut Context) -> Answer {
    let (game, mut seat) = cx.seated()?;
    let view = cx.view()?;
    let line = seat.draft.lines.pop();
    let line = line.ok_or("Your draft is empty, so there is nothing to take back.")?;
    Ok(keep(cx, game, seat, &*view, &format!("Took back `{line}`.\n")))
}

pub fn done(cx: &mut Context) -> Answer {
    const AFRESH: &str = "The game has moved on since you wrote this. Here it is afresh: send it \
                          again, or change it.\n";
    let (game, seat) = cx.seated()?;
    let position = cx.position()?;
    let viewer = Viewer::Seat(seat.seat.id);
    if seat.sent && game.waiting().next().is_some() {
        return Ok(read_back(&game, &seat, &*position.view(viewer)).into());
    }
    if game.meta.outdated.contains(&seat.seat.id) && !seat.draft.is_empty() {
        return Ok(keep(cx, game, seat, &*position.view(viewer), AFRESH));
    }
    send(cx, game, seat, position)
}

pub fn preview(cx: &Context) -> Answer {
    let ((game, seat), view) = (cx.seated()?, cx.view()?);
    let pictures = draw(&*view, None, Some(&seat.draft))?;
    Ok(read_back(&game, &seat, &*view).with_files(pictures).into())
}

/// The viewer's map, with any draft drawn on it.
pub fn draw(view: &dyn View, focus: Option<&str>, draft: Option<&Draft>) -> Result<Vec<Picture>> {
    match contained(|| view.draw(focus, draft)) {
        Some(Ok(pictures)) => Ok(pictures),
        Some(Err(PictureError::UnknownFocus(refusal))) => Err(refusal.into()),
        Some(Err(PictureError::Failed(_))) | None => {
            tracing::error!("a map could not be drawn");
            refuse!(
                "The map could not be drawn, but play can go on: `/game status` and `/unit` \
                 describe the position."
            )
        }
    }
}

fn with_seat(mut game: GameRecord, seat: &SeatRecord) -> GameRecord {
    if let Some(old) = game.seat_mut(seat.seat.id) {
        old.clone_from(seat);
    }
    game
}

/// Stores a changed draft and reads it back, after `lead`.
fn keep(
    cx: &mut Context,
    mut game: GameRecord,
    seat: SeatRecord,
    view: &dyn View,
    lead: &str,
) -> Reply {
    game.meta.outdated.remove(&seat.seat.id);
    let mut message = read_back(&game, &seat, view);
    message.text.insert_str(0, lead);
    cx.save(with_seat(game, &seat));
    message.into()
}

/// The draft in words, with `advice` if it is yet to be sent. It names the phase, so that orders
/// meant for the last one cannot pass unnoticed.
pub fn account(game: &GameRecord, seat: &SeatRecord, view: &dyn View, advice: &str) -> String {
    const STAYS_SENT: &str =
        "Until then you can change your orders, and a change counts as sent at once.";
    let (heading, next) = match (seat.awaited, seat.sent) {
        (true, true) => {
            (format!("Sent: {}", game.prompt), format!("{} {STAYS_SENT}", waiting_for(game)))
        }
        (true, false) => (
            format!("Draft: {}", game.prompt),
            format!("Not sent yet.{advice}{}", posts::due(game)),
        ),
        (false, _) if seat.draft.is_empty() && advice.is_empty() => {
            ("Nothing is asked of you now".into(), waiting_for(game))
        }
        (false, _) => {
            ("Draft, out of turn".into(), "Not sent yet. `/done` makes it take effect now.".into())
        }
    };
    let (plan, team) = (view.read_back(&seat.draft), team_drafts(game, seat));
    format!("**{heading}**\n{plan}\n{team}{next}")
}

pub fn read_back(game: &GameRecord, seat: &SeatRecord, view: &dyn View) -> Message {
    let buttons = [
        posts::has_panel(game).then(|| panel::opener("Add an order")),
        Some(Button::new("Preview", "/preview")),
        (!seat.draft.is_empty()).then(|| Button::new("Undo", "/undo")),
        Some(Button::new("Edit", "/order")),
        (!seat.sent).then(|| Button::new("Send", "/done").primary()),
    ];
    Message::new(account(game, seat, view, " Add more, or send it with `/done`."))
        .with_buttons(buttons.into_iter().flatten().map(|button| button.at(game)))
        .with_buttons(posts::shortcut_buttons(game, view))
}

/// A line for each other seat of the side that has a draft.
pub fn team_drafts(game: &GameRecord, own: &SeatRecord) -> String {
    let team = game.seats.iter().filter(|it| it.seat.side == own.seat.side && it.seat != own.seat);
    let line = |other: &SeatRecord| {
        let orders = shorten(&other.draft.lines.join("; ").replace('`', "'"), MOST_TEAM_DRAFT);
        let state = if other.sent { "has sent" } else { "is drafting" };
        format!("*{} {state}:* `{orders}`\n", other.seat.name)
    };
    team.filter(|other| !other.draft.is_empty()).map(line).collect()
}

fn send(
    cx: &mut Context,
    mut game: GameRecord,
    seat: SeatRecord,
    position: Box<dyn Position>,
) -> Answer {
    let id = seat.seat.id;
    absence::mark_heard(&mut game, id);
    let (view, asked) = (position.view(Viewer::Seat(id)), game.prompt.clone());
    let mut advance = Advance::resume(with_seat(game, &seat), position)?;
    advance.send(id)?;
    let Advanced { game, posted, secrets, next } = advance.finish(cx)?;
    if let Some(sealed) = game.seat(id).filter(|seat| seat.sent) {
        // It pings nobody: they were pinged when the phase began.
        cx.post(format!("{}: orders sent. {}", seat.seat.name, waiting_for(&game)));
        return Ok(read_back(&game, sealed, &*view).into());
    }

    let mut lines = match (seat.awaited, seat.draft.is_empty()) {
        (true, _) => vec![format!("**Sent: {asked}**"), view.read_back(&seat.draft)],
        (false, false) => vec!["**In effect, out of turn**".into(), view.read_back(&seat.draft)],
        (false, true) => vec!["Nothing is asked of you now, and your draft is empty.".into()],
    };
    lines.extend(secrets.iter().map(|secret| format!("🔒 {secret}")));
    lines.extend((!posted).then(|| waiting_for(&game)));
    let Some((view, seat)) = next.zip(game.seat(id)) else { return Ok(lines.join("\n").into()) };
    lines.push(format!("\n{}", account(&game, seat, &*view, "")));
    Ok(panel::show(&game, seat, &*view, &lines.join("\n"), Place::default()).into())
}
