//! A team's private thread and a battle's public one, where commands work as in the game's channel.

use crate::referee::context::Context;
use crate::referee::message::{Message, Team, ThreadTask};
use crate::referee::posts::{self, mentions};
use crate::store::{ChannelId, GameId, GameRecord, UserId};
use crate::text::{join, shorten};

fn members(game: &GameRecord, side: &str) -> Vec<UserId> {
    let seats = game.seats.iter().filter(|record| record.seat.side.id == side);
    seats.filter_map(|record| record.player().cloned()).collect()
}

/// The posts after this one go to a new thread of this name, or with none to the channel itself.
pub fn change_venue(game: &GameRecord, name: Option<&str>) -> Message {
    let task = ThreadTask::Venue { game: game.id, name: name.map(|name| shorten(name, 100)) };
    Message { task: Some(task), ..Message::default() }
}

fn usher(thread: &ChannelId, text: String, admit: Vec<UserId>, dismiss: Vec<UserId>) -> Message {
    let task = ThreadTask::Usher { thread: thread.clone(), admit: admit.clone(), dismiss };
    Message { task: Some(task), ..Message::new(text).pinging(admit) }
}

/// Keeps each thread's members in step with whatever has been done to the seats.
pub fn follow_seats(cx: &mut Context, before: &GameRecord, after: &GameRecord) {
    for (side, thread) in &after.meta.threads {
        let (old, new) = (members(before, side), members(after, side));
        let admit: Vec<_> = new.iter().filter(|user| !old.contains(user)).cloned().collect();
        let dismiss: Vec<_> = old.iter().filter(|user| !new.contains(user)).cloned().collect();
        let goings = dismiss.iter().map(|user| format!("{} leaves the side.", user.mention()));
        let comings = admit.iter().map(|user| format!("{} joins the side.", user.mention()));
        let text = join(goings.chain(comings), " ");
        if let Some(thread) = thread.as_ref().filter(|_| !text.is_empty()) {
            cx.post(usher(thread, text, admit, dismiss));
        }
    }
}

pub fn record_venue(cx: &mut Context, id: GameId, thread: Option<ChannelId>) {
    let game = cx.game.clone().filter(|game| game.id == id && game.meta.venue != thread);
    let Some(mut game) = game else { return };
    game.meta.threads.extend(thread.iter().map(|it| (format!("#{it}"), Some(it.clone()))));
    game.meta.venue = thread;
    cx.save(game);
}

/// A post that is dealt with twice opens two threads. The side keeps the first.
pub fn record_thread(cx: &mut Context, team: Team, thread: ChannelId) {
    let has_one =
        |game: &GameRecord| game.meta.threads.get(&team.side).is_some_and(Option::is_some);
    let game = cx.game.clone().filter(|game| game.id == team.game && !has_one(game));
    let Some(mut game) = game else { return };
    let players = members(&game, &team.side);
    let text = format!(
        "{}: this is your side's private thread for {}. `/o`, `/done`, `/map` and the rest work \
         here, and reports go to {}.",
        mentions(&players),
        posts::title(&game),
        game.channel.mention()
    );
    cx.post(usher(&thread, text, players, Vec::new()));
    game.meta.threads.insert(team.side, Some(thread));
    cx.save(game);
}
