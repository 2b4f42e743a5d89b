//! Commands that only look: at the map, a unit, a draft or where games stand.

use super::desk::{Answer, Desk, Refused, contained};
use super::{Message, Reply, Status, orders, posts};
use crate::engine::{Draft, PictureError, View, Viewer};
use crate::map::Picture;
use crate::store::{GameRecord, Holder, Listing, SeatRecord, Stage};
use crate::text::{UserText, join};

fn pictures(view: &dyn View, focus: Option<&str>, preview: Option<&Draft>) -> Result<Vec<Picture>, Refused> {
    match contained(|| view.draw(focus, preview)) {
        Some(Ok(pictures)) => Ok(pictures),
        Some(Err(PictureError::UnknownFocus(refusal))) => Err(refusal.into()),
        Some(Err(PictureError::Failed(_))) | None => {
            tracing::error!("a map could not be drawn");
            Err("The map could not be drawn, but play can go on: `/game status` and `/unit` describe the position."
                .into())
        }
    }
}

pub fn map(desk: &Desk, focus: Option<&str>, share: bool) -> Answer {
    let game = desk.started()?;
    let viewer = if share { Viewer::Spectator } else { desk.viewer() };
    let view = desk.position()?.view(viewer);
    let pictures = pictures(&*view, focus, None)?;
    let mut message = Message::new(view.status()).with_files(pictures);
    if message.text.trim().is_empty() {
        message.text = posts::title(&game);
    }
    if viewer != Viewer::Spectator && game.stage == Stage::Playing && focus.is_none() {
        let [orders, carry_on, _] = posts::order_buttons(&game);
        message = message.with_buttons([orders, carry_on]).with_rows(posts::shortcut_rows(&game, view.shortcuts()));
    }
    Ok(message.into())
}

pub fn preview(desk: &Desk) -> Answer {
    let (game, seat) = desk.seated()?;
    let view = desk.position()?.view(Viewer::Seat(seat.seat.id));
    let pictures = pictures(&*view, None, Some(&seat.draft))?;
    Ok(orders::read_back(&game, &seat, &*view).with_files(pictures).into())
}

pub fn unit(desk: &Desk, name: &str) -> Answer {
    Ok(Message::new(desk.position()?.view(desk.viewer()).unit(name)?).into())
}

pub fn status(desk: &Desk) -> Answer {
    let game = desk.game()?;
    let title = posts::title(&game);
    let position =
        || desk.position().map_or_else(|Refused(why)| why.text, |position| position.view(desk.viewer()).status());
    let seats = || join(game.seats.iter().map(seat_status), " · ");
    let message = match (game.stage, game.seed) {
        (Stage::Playing, Some(seed)) => {
            let text = format!(
                "{title}: {}\n{}\n{}\n{}The hash of the dice's seed is `{}`.\n{}",
                game.prompt,
                position(),
                seats(),
                desk.own_seat(&game).map(|own| orders::team_drafts(&game, own)).unwrap_or_default()
                    + &super::motions::status_lines(&game, desk.now),
                seed.hash(),
                posts::waiting_for(&game)
            );
            Message::new(text).with_buttons(posts::order_buttons(&game)).with_buttons(posts::seat_buttons(&game))
        }
        (Stage::Ended, Some(seed)) => Message::new(format!(
            "{title} is over. {}\n{}\n{}\nThe dice's seed was `{}`. `/game new` opens another game.",
            game.outcome.as_deref().unwrap_or_default(),
            position(),
            seats(),
            seed.reveal()
        )),
        _ => posts::lobby(&game, &format!("{title} is waiting for players.")),
    };
    Ok(Reply { status: Some(summary(&game)), ..message.into() })
}

fn seat_status(seat: &SeatRecord) -> String {
    let state = match (seat.awaited && seat.holder != Holder::Bot, seat.sent) {
        (true, true) => " (sent)",
        (true, false) => " (to send)",
        (false, _) => "",
    };
    posts::seat_line(seat) + state
}

fn summary(game: &GameRecord) -> Status {
    let unfilled =
        game.seats.iter().filter(|seat| game.stage == Stage::Lobby && seat.is_vacant() && !seat.seat.optional);
    let mut waiting = Vec::new();
    for side in game.waiting().chain(unfilled).map(|record| &record.seat.side.id) {
        if !waiting.contains(side) {
            waiting.push(side.clone());
        }
    }
    Status { turn: game.turn, over: game.stage == Stage::Ended, winner: game.winner.clone(), waiting }
}

pub fn list(desk: &Desk) -> Message {
    let line = |game: &Listing| {
        let state = match game.stage {
            _ if game.invited => "**you are invited**".into(),
            Stage::Lobby => "waiting for players".into(),
            _ if game.waits_for_user => format!("**waiting for you**: {}", game.prompt),
            _ => "waiting for others".to_owned(),
        };
        format!("- {} {}, as {}: {state}", game.channel.mention(), UserText::new(&game.title), game.seat)
    };
    match desk.fetched.listings.as_slice() {
        [] => Message::new("You are in no game in this server. `/game new` opens one."),
        games => Message::new(format!("**Your games**\n{}", join(games.iter().map(line), "\n"))),
    }
}
