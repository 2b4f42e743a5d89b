//! `/gm move`: bringing a game to this channel, as when its own has been deleted.

use crate::engine::Viewer;
use crate::referee::desk::{Answer, Desk, contained};
use crate::referee::matters::Matter;
use crate::referee::{Button, Command, Message, Value, clock, posts};
use crate::store::{GameRecord, Stage};
use crate::text::join;

pub fn rehouse(desk: &mut Desk, number: Option<i64>) -> Answer {
    if let Some(here) = desk.game.as_ref().filter(|here| matches!(here.stage, Stage::Lobby | Stage::Playing)) {
        let title = posts::title(here);
        return Err(format!(
            "{title} is in this channel. Use `/gm move` in the free channel that a game is to move to."
        )
        .into());
    }
    let mut movable = std::mem::take(&mut desk.fetched.movable);
    let Some(nth) = movable.iter().position(|(game, _)| Some(game.id.0) == number) else {
        return choose(movable.iter().map(|(game, _)| game).collect(), number);
    };
    let (mut game, snapshot) = movable.swap_remove(nth);
    // A channel's game is the last to have been opened, so this one would be hidden here.
    if let Some(later) = desk.game.as_ref().filter(|here| here.id.0 > game.id.0) {
        return Err(format!(
            "This channel keeps the record of {}, which was opened after that game. Move it to another channel or a \
             new thread.",
            posts::title(later)
        )
        .into());
    }
    let old = std::mem::replace(&mut game.channel, desk.caller.channel.clone());
    (game.affairs.chapter, game.affairs.venue) = (None, None);
    clock::give_full_time(&mut game, desk.now);
    let (who, title) = (desk.caller.user.mention(), posts::title(&game));
    let text = format!("{who} moves {title} from {} to {}.", old.mention(), game.channel.mention());
    desk.change.moved_from = Some((old, crate::referee::outbox::to_body(Message::new(format!("⚖ {text}")))));
    desk.proclaim(&game, Message::new(text));
    desk.post(
        Message::new(join(game.seats.iter().map(posts::seat_line), " · ")).pinging(game.players().cloned().collect()),
    );
    desk.game = Some(game.clone());
    if let Some(report) =
        contained(|| Some(posts::again(&game, &*desk.load(snapshot.as_ref()).ok()?.view(Viewer::Spectator)))).flatten()
    {
        desk.post(report);
    }
    desk.change.game = Some(game);
    Ok(Message::new(format!("{title} is now played here.")).into())
}

fn choose(games: Vec<&GameRecord>, asked: Option<i64>) -> Answer {
    if games.is_empty() || asked.is_some() {
        return Err(
            "There is no such game to move. You can move one in this server if you are its GM, or if you play \
                    in it and the bot cannot post in its channel."
                .into(),
        );
    }
    let line = |game: &&GameRecord| {
        format!("- Game {}: {} in {}, turn {}", game.id.0, posts::title(game), game.channel.mention(), game.turn)
    };
    let button = |game: &&GameRecord| {
        let command = Command::Matter(Matter::at(&["gm", "move"]).with("game", Value::Integer(game.id.0)));
        Button::new(&format!("Move game {} here", game.id.0), command, None)
    };
    let text = format!("Which game is to move here?\n{}", join(games.iter().map(line), "\n"));
    Ok(Message::new(text).with_buttons(games.iter().map(button)).into())
}
