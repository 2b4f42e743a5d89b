//! Wording and buttons that many messages share. All of it is public.

use super::message::{Button, Message};
use super::time::show;
use crate::engine::{Shortcut, Side, View};
use crate::games::GAMES;
use crate::store::{GameRecord, Holder, SeatRecord, Stage, UserId};
use crate::text::{UserText, join, list};

pub const TOLD: &str = "Done, and the channel has been told.";

pub fn title(game: &GameRecord) -> String {
    format!("**{}**", UserText::new(&game.title))
}

pub fn mentions<'u>(users: impl IntoIterator<Item = &'u UserId>) -> String {
    join(users.into_iter().map(UserId::mention), " ")
}

/// A code block that the text cannot break out of, nor ping from.
pub fn quoted(text: &str) -> String {
    format!("```\n{}\n```", text.replace('`', "'").replace('@', "@\u{200b}"))
}

/// "British: @ann".
pub fn seat_line(record: &SeatRecord) -> String {
    let holder = match &record.holder {
        Holder::Open if record.seat.optional => "free, and optional".into(),
        Holder::Open => "free".into(),
        Holder::Invited(user) => format!("kept for {}", user.mention()),
        Holder::Player(user) => user.mention(),
        Holder::Bot if record.is_offered() => "the bot, until somebody joins".into(),
        Holder::Bot => "the bot".into(),
        Holder::Resigned(user) => format!("{}, resigned", user.mention()),
    };
    format!("{}: {holder}", record.seat.name)
}

/// "British: @ann · French: free".
pub fn seats(game: &GameRecord) -> String {
    join(game.seats.iter().map(seat_line), " · ")
}

pub fn whoever_holds(record: &SeatRecord) -> String {
    let vacant = || format!("a new player for {}", record.seat.name);
    record.player().map_or_else(vacant, UserId::mention)
}

/// "Waiting for @ann and @ben."
pub fn waiting_for(game: &GameRecord) -> String {
    match list(game.waiting().map(whoever_holds), "and") {
        nobody if nobody.is_empty() => "The bot has more to play: `/done` lets it go on.".into(),
        people => format!("Waiting for {people}.{}", due(game)),
    }
}

/// " Due …", to follow a sentence. It is empty with no clock.
pub fn due(game: &GameRecord) -> String {
    match game.meta.clock.as_ref().filter(|_| game.stage == Stage::Playing) {
        Some(clock) if clock.paused_with.is_some() => " The clock is paused.".into(),
        Some(clock) if game.wake_at().is_some() => format!(" Due {}.", show(clock.due_at)),
        _ => String::new(),
    }
}

/// `news`, then who sits where, and the ways to fill the rest.
pub fn lobby(game: &GameRecord, news: &str) -> Message {
    Message::new(format!("{news}\n{}", seats(game))).with_buttons(seat_buttons(game))
}

pub fn seat_buttons(game: &GameRecord) -> Vec<Button> {
    let vacant = || game.seats.iter().filter(|seat| seat.is_vacant());
    let mut buttons: Vec<_> = game.seats.iter().filter(|it| it.is_offered()).map(take).collect();
    buttons.dedup();
    if game.players().next().is_some() && game.meta.league.is_none() && vacant().next().is_some() {
        buttons.push(if game.stage == Stage::Playing || vacant().any(|it| !it.seat.optional) {
            Button::new("Let the bot play", "/game start bot:true")
        } else {
            Button::new("Start now", "/game start")
        });
    }
    if vacant().any(|record| matches!(record.holder, Holder::Invited(_))) {
        buttons.push(Button::new("Decline", "/game leave"));
    }
    buttons.into_iter().map(|button| button.at(game)).collect()
}

fn take(record: &SeatRecord) -> Button {
    let Side { id, name } = &record.seat.side;
    // Seats with duties of their own are named for their side, and are chosen one by one.
    let (name, side) = match &record.seat.name {
        own if own != name && own.starts_with(name) => (own, own),
        _ => (name, id),
    };
    Button::new(&format!("Join as {name}"), format!("/game join side:{side}")).primary()
}

pub fn view_button(game: &GameRecord) -> Button {
    Button::new("My view", "/map").at(game)
}

pub fn close_ups_button(game: &GameRecord, view: &dyn View) -> Option<Button> {
    view.has_close_ups().then(|| Button::new("Close-ups", "/map closer:true").at(game))
}

/// The pictures that are a tap away from a phase's post.
pub fn picture_buttons(game: &GameRecord, view: &dyn View) -> Vec<Button> {
    let watch = view.has_film().then(|| Button::new("Watch the turn", "/watch").at(game));
    watch.into_iter().chain(close_ups_button(game, view)).collect()
}

pub fn has_panel(game: &GameRecord) -> bool {
    GAMES.iter().any(|rules| rules.id() == game.rules && rules.has_panel())
}

pub fn plans_button(game: &GameRecord, view: &dyn View) -> Option<Button> {
    view.has_plans().then(|| Button::new("Three plans", "/plans").at(game))
}

/// **Orders** opens the panel, or in a game that has none, the form.
pub fn order_buttons(game: &GameRecord) -> [Button; 3] {
    let orders = Button::new("Orders", if has_panel(game) { "/panel" } else { "/order" }).primary();
    [orders.at(game), Button::new("Carry on", "/done").at(game), view_button(game)]
}

pub fn shortcut_buttons(game: &GameRecord, view: &dyn View) -> Vec<Button> {
    view.shortcuts().iter().map(|shortcut| shortcut_button(game, shortcut)).collect()
}

pub fn shortcut_button(game: &GameRecord, shortcut: &Shortcut) -> Button {
    Button::new(&shortcut.label, format!("/order text:{}", shortcut.orders)).at(game)
}

/// `/unit all`, for a game that has orders of battle.
pub fn forces_button(game: &GameRecord, view: &dyn View) -> Option<Button> {
    view.score().map(|_| Button::new("Forces", "/unit name:all").at(game))
}
