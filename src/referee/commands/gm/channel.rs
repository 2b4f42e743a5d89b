//! Bringing a game, or its last report, back before its players.

use crate::engine::{Snapshot, Viewer};
use crate::referee::isolation::contained;
use crate::referee::play::{clock, report};
use crate::referee::prelude::*;

command! {
    GmMove ["gm", "move"] "Bring a game to this channel, as when its own has been deleted" {
        game: Option<i64> = number(1, 999_999_999_999), "Its number. Leave it out to choose";
    }
    scope: Postable, access: anyone, private: always, loads: Movable, run: Writes(move_game),
}

/// The games that the caller may move, each with its position.
pub struct Movable(Vec<(GameRecord, Option<Snapshot>)>);

impl Load<GmMove> for Movable {
    async fn load(store: &Store, cx: &Context, _: &GmMove) -> Result<Self> {
        Ok(Self(store.movable(&cx.caller.user, cx.server()?).await?))
    }
}

fn move_game(cx: &mut Context, args: &GmMove, Movable(mut games): Movable) -> Answer {
    if let Ok(here) = cx.unfinished() {
        refuse!(
            "{} is in this channel. Use `/gm move` in the free channel that a game is to move to.",
            posts::title(&here)
        );
    }
    if args.game.is_none() && !games.is_empty() {
        return Ok(offer_games(games.iter().map(|(game, _)| game)).into());
    }
    let Some(nth) = games.iter().position(|(game, _)| Some(game.id.0) == args.game) else {
        refuse!(
            "There is no such game to move. You can move one in this server if you are its GM, \
             or if you play in it and the bot cannot post in its channel."
        );
    };
    let (mut game, snapshot) = games.swap_remove(nth);
    // A channel's game is the last to have been opened, so this one would be hidden here.
    if let Some(later) = cx.game.as_ref().filter(|here| here.id.0 > game.id.0) {
        refuse!(
            "This channel keeps the record of {}, which was opened after that game. Move it to \
             another channel or a new thread.",
            posts::title(later)
        );
    }

    let old = std::mem::replace(&mut game.channel, cx.caller.channel.clone());
    (game.meta.chapter, game.meta.venue) = (None, None);
    clock::give_full_time(&mut game, cx.now);
    let (title, from, to) = (posts::title(&game), old.mention(), game.channel.mention());
    let text = format!("{} moves {title} from {from} to {to}.", cx.who());
    cx.change.moved_from = Some((old, Message::new(format!("⚖ {text}")).into_post()));
    cx.announce(&game, text);
    cx.post(Message::new(posts::seats(&game)).pinging(game.players().cloned().collect()));
    if let Ok(position) = cx.restore(&game, snapshot.as_ref())
        && let Some(report) = contained(|| report::again(&game, &*position.view(Viewer::Spectator)))
    {
        cx.post(report);
    }
    cx.save(game);
    Ok(format!("{title} is now played here.").into())
}

fn offer_games<'g>(games: impl Iterator<Item = &'g GameRecord>) -> Message {
    let (mut text, mut buttons) = ("Which game is to move here?".to_owned(), Vec::new());
    for game in games {
        let (id, title, channel) = (game.id.0, posts::title(game), game.channel.mention());
        text += &format!("\n- Game {id}: {title} in {channel}, turn {}", game.turn);
        buttons.push(Button::new(&format!("Move game {id} here"), format!("/gm move game:{id}")));
    }
    Message::new(text).with_buttons(buttons)
}

command! {
    GmRepost ["gm", "repost"] "Post the last report and the map again. Nothing is rerolled" {}
    scope: Server, access: the_gm, private: always, loads: (), run: Writes(repost),
}

fn repost(cx: &mut Context, _: &GmRepost, (): ()) -> Answer {
    let (game, view) = (cx.started()?, cx.position()?.view(Viewer::Spectator));
    cx.announce(&game, format!("{} reposts the last report. Nothing is rerolled.", cx.who()));
    cx.post(report::again(&game, &*view));
    cx.save(game);
    Ok("The last report is posted again, with the map as it stands.".into())
}
