//! A team's private thread and a battle's public one, in which commands work as in the game's own channel.

use std::collections::HashMap;
use std::sync::{PoisonError, RwLock};

use serde::{Deserialize, Serialize};

use super::desk::{Answer, Desk};
use super::{ChannelId, Message, Referee, UserId, posts};
use crate::store::{GameId, GameRecord, Stage};
use crate::text::{join, shorten};

/// What a post in a game's channel may ask of a front end, in place of being shown there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Errand {
    /// Open a private thread, and tell [`Referee::thread_opened`].
    Open { team: Team, name: String },
    /// Show the post in `thread`, which wakes it if it is archived, and then change its members.
    Usher { thread: ChannelId, admit: Vec<UserId>, dismiss: Vec<UserId> },
    /// Open a public thread of this name, if there is one and it can be done, and tell [`Referee::venue_opened`].
    Venue { game: GameId, name: Option<String> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    game: GameId,
    pub side: String,
}

/// Each thread's game and channel. It is in memory, so that a request can queue in that channel as it arrives.
pub struct Homes(RwLock<Directory>);

#[derive(Default)]
struct Directory {
    homes: HashMap<ChannelId, (GameId, ChannelId)>,
    /// So that following one game does not search the threads of all.
    threads: HashMap<GameId, Vec<ChannelId>>,
}

impl Directory {
    fn add(&mut self, thread: ChannelId, game: GameId, home: ChannelId) {
        self.threads.entry(game).or_default().push(thread.clone());
        self.homes.insert(thread, (game, home));
    }

    fn remove(&mut self, game: GameId) {
        for thread in self.threads.remove(&game).unwrap_or_default() {
            if self.homes.get(&thread).is_some_and(|(owner, _)| *owner == game) {
                self.homes.remove(&thread);
            }
        }
    }
}

impl Homes {
    pub fn new(threads: Vec<(ChannelId, GameId, ChannelId)>) -> Self {
        let mut directory = Directory::default();
        threads.into_iter().for_each(|(thread, game, home)| directory.add(thread, game, home));
        Self(RwLock::new(directory))
    }

    pub fn of(&self, thread: &ChannelId) -> Option<ChannelId> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).homes.get(thread).map(|(_, home)| home.clone())
    }

    pub fn follow(&self, game: &GameRecord) {
        if game.affairs.threads.is_empty() {
            return;
        }
        let mut directory = self.0.write().unwrap_or_else(PoisonError::into_inner);
        directory.remove(game.id);
        for thread in game.affairs.threads.values().flatten().filter(|_| game.stage == Stage::Playing) {
            directory.add(thread.clone(), game.id, game.channel.clone());
        }
    }
}

fn members(game: &GameRecord, side: &str) -> Vec<UserId> {
    let seats = game.seats.iter().filter(|record| record.seat.side.id == side);
    seats.filter_map(|record| record.player().cloned()).collect()
}

pub fn ask(desk: &mut Desk, again: bool) -> Answer {
    let (mut game, seat) = desk.seated()?;
    let side = seat.seat.side;
    if let Some(thread) = game.affairs.threads.get(&side.id).filter(|_| !again) {
        let state = thread.as_ref().map_or("being opened".into(), ChannelId::mention);
        let text = format!("Your side's thread is {state}. If it has gone, `/game thread again:true` opens another.");
        return Ok(Message::new(text).into());
    }
    game.affairs.threads.insert(side.id.clone(), None);
    let name = shorten(&format!("{}: {}", side.name, game.title), 100);
    let errand = Errand::Open { team: Team { game: game.id, side: side.id }, name };
    desk.post(Message { errand: Some(errand), ..Message::default() });
    desk.change.game = Some(game);
    Ok(Message::new(format!(
        "A private thread is being opened for {}, and you will be pinged in it. Moderators who can manage threads can \
         read it too.",
        side.name
    ))
    .into())
}

/// The posts after this one go to a new thread of this name, or with none to the channel itself.
pub fn change_venue(game: &GameRecord, name: Option<&str>) -> Message {
    let errand = Errand::Venue { game: game.id, name: name.map(|name| shorten(name, 100)) };
    Message { errand: Some(errand), ..Message::default() }
}

fn usher(thread: &ChannelId, text: String, admit: Vec<UserId>, dismiss: Vec<UserId>) -> Message {
    let errand = Errand::Usher { thread: thread.clone(), admit: admit.clone(), dismiss };
    Message { errand: Some(errand), ..Message::new(text).pinging(admit) }
}

/// Keeps each thread's members in step with whatever the desk's work did to the seats.
pub fn follow_seats(desk: &mut Desk, before: Option<&GameRecord>) {
    let Some((before, after)) = before.zip(desk.change.game.as_ref()).filter(|(a, b)| a.id == b.id) else { return };
    let mut posts = Vec::new();
    for (side, thread) in after.affairs.threads.iter().filter_map(|(side, thread)| Some((side, thread.as_ref()?))) {
        let (old, new) = (members(before, side), members(after, side));
        let admit: Vec<_> = new.iter().filter(|user| !old.contains(user)).cloned().collect();
        let dismiss: Vec<_> = old.iter().filter(|user| !new.contains(user)).cloned().collect();
        let comings = admit.iter().map(|user| format!("{} joins the side.", user.mention()));
        let text = join(dismiss.iter().map(|user| format!("{} leaves the side.", user.mention())).chain(comings), " ");
        if !text.is_empty() {
            posts.push(usher(thread, text, admit, dismiss));
        }
    }
    posts.into_iter().for_each(|post| desk.post(post));
}

impl Referee {
    /// From now on the game in `home` is posted in `thread`, or with none in `home`.
    pub async fn venue_opened(&self, home: &ChannelId, game: GameId, thread: Option<ChannelId>) -> Result<(), String> {
        let record = move |desk: &mut Desk| {
            let Some(mut game) = desk.game.clone().filter(|it| it.id == game && it.affairs.venue != thread) else {
                return;
            };
            game.affairs.threads.extend(thread.iter().map(|thread| (format!("#{thread}"), Some(thread.clone()))));
            game.affairs.venue = thread;
            desk.change.game = Some(game);
        };
        self.attend(home, record).await.map_err(|trouble| trouble.to_string())
    }

    /// Gives `thread` to the team of the game in `home`, and asks its players in.
    pub async fn thread_opened(&self, home: &ChannelId, team: Team, thread: ChannelId) -> Result<(), String> {
        let record = move |desk: &mut Desk| {
            let Some(mut game) = desk.game.clone().filter(|game| game.id == team.game) else { return };
            let players = members(&game, &team.side);
            let text = format!(
                "{}: this is your side's private thread for {}. `/o`, `/done`, `/map` and the rest work here, and \
                 reports go to {}.",
                join(players.iter().map(UserId::mention), " "),
                posts::title(&game),
                game.channel.mention()
            );
            desk.post(usher(&thread, text, players, Vec::new()));
            game.affairs.threads.insert(team.side, Some(thread));
            desk.change.game = Some(game);
        };
        self.attend(home, record).await.map_err(|trouble| trouble.to_string())
    }
}
