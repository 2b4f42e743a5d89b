//! Where games stand, and posts that could not be sent.

use crate::referee::message::Status;
use crate::referee::play::{consent, lobby, orders};
use crate::referee::prelude::*;
use crate::store::{Holder, Listing, SeatRecord};

command! {
    GameStatus ["game", "status"] "Where the game stands, and whom it waits for" {}
    scope: Server, access: anyone, private: always, loads: (), run: Reads(status),
}

fn status(cx: &Context, _: &GameStatus, (): ()) -> Answer {
    let game = cx.game()?;
    let (title, seats) = (posts::title(&game), join(game.seats.iter().map(seat_status), " · "));
    let view = cx.view();
    let position = || view.as_ref().map_or_else(ToString::to_string, |view| view.status());
    let forces = view.as_ref().ok().and_then(|view| posts::forces_button(&game, &**view));
    let message = match (game.stage, game.seed) {
        (Stage::Playing, Some(seed)) => Message::new(format!(
            "{title}: {}\n{}\n{seats}\n{}{}{}The hash of the dice's seed is `{}`.\n{}",
            game.prompt,
            position(),
            lobby::level_line(cx, &game).map(|line| line + "\n").unwrap_or_default(),
            cx.own_seat(&game).map(|own| orders::team_drafts(&game, own)).unwrap_or_default(),
            consent::status_lines(&game, cx.now),
            seed.hash(),
            posts::waiting_for(&game)
        ))
        .with_buttons(posts::order_buttons(&game).into_iter().chain(forces))
        .with_buttons(posts::seat_buttons(&game)),
        (Stage::Ended, Some(seed)) => Message::new(format!(
            "{title} is over. {}\n{}\n{seats}\nThe dice's seed was `{}`. `/game new` opens \
             another game.",
            game.outcome.as_deref().unwrap_or_default(),
            position(),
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
    let unfilled = game.seats.iter().filter(|it| game.stage == Stage::Lobby && it.needs_filling());
    let mut waiting = Vec::new();
    for side in game.waiting().chain(unfilled).map(|record| &record.seat.side.id) {
        if !waiting.contains(side) {
            waiting.push(side.clone());
        }
    }
    Status {
        turn: game.turn,
        over: game.stage == Stage::Ended,
        winner: game.winner.clone(),
        waiting,
    }
}

command! {
    GameList ["game", "list"] "Your games in this server, and which wait for you" {}
    scope: Server, access: anyone, private: always, loads: Vec<Listing>, run: Reads(list_games),
}

impl Load<GameList> for Vec<Listing> {
    async fn load(store: &Store, cx: &Context, _: &GameList) -> Result<Self> {
        Ok(store.games_of(&cx.caller.user, cx.server()?).await?)
    }
}

fn list_games(_: &Context, _: &GameList, games: Vec<Listing>) -> Answer {
    let line = |game: &Listing| {
        let state = match game.stage {
            _ if game.invited => "**you are invited**".into(),
            Stage::Lobby => "waiting for players".into(),
            _ if game.waits_for_user => format!("**waiting for you**: {}", game.prompt),
            _ => "waiting for others".to_owned(),
        };
        let (channel, title) = (game.channel.mention(), UserText::new(&game.title));
        format!("- {channel} {title}, as {}: {state}", game.seat)
    };
    Ok(match &games[..] {
        [] => "You are in no game in this server. `/game new` opens one.".into(),
        games => format!("**Your games**\n{}", join(games.iter().map(line), "\n")).into(),
    })
}

command! {
    GameRetry ["game", "retry"] "Try again the posts that could not be sent to this channel" {}
    scope: Server, access: anyone, private: always, loads: ParkedCount, run: Writes(retry),
}

/// How many of the channel's posts are parked.
pub struct ParkedCount(u32);

impl Load<GameRetry> for ParkedCount {
    async fn load(store: &Store, cx: &Context, _: &GameRetry) -> Result<Self> {
        Ok(Self(store.parked(&cx.caller.channel).await?.map_or(0, |parked| parked.count)))
    }
}

fn retry(cx: &mut Context, _: &GameRetry, ParkedCount(parked): ParkedCount) -> Answer {
    if parked == 0 {
        refuse!(
            "No post is held back in this channel. `/map` and `/game status` show where the game \
             stands."
        );
    }
    cx.change.unpark = true;
    Ok(format!("Trying {} again.", count(parked, "post", "posts")).into())
}
