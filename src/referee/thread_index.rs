//! Which game each thread belongs to.

use std::collections::HashMap;
use std::sync::{PoisonError, RwLock};

use crate::store::{ChannelId, GameId, GameRecord, Stage};

/// Each thread's game and channel. It is in memory, so that a request can queue in that channel as
/// it arrives.
pub struct ThreadIndex(RwLock<Maps>);

#[derive(Default)]
struct Maps {
    homes: HashMap<ChannelId, (GameId, ChannelId)>,
    /// So that following one game does not search the threads of all.
    threads: HashMap<GameId, Vec<ChannelId>>,
}

impl Maps {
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

impl ThreadIndex {
    pub fn new(threads: Vec<(ChannelId, GameId, ChannelId)>) -> Self {
        let mut maps = Maps::default();
        threads.into_iter().for_each(|(thread, game, home)| maps.add(thread, game, home));
        Self(RwLock::new(maps))
    }

    pub fn home_of(&self, thread: &ChannelId) -> Option<ChannelId> {
        let maps = self.0.read().unwrap_or_else(PoisonError::into_inner);
        maps.homes.get(thread).map(|(_, home)| home.clone())
    }

    /// Brings it up to date with a game that has been stored.
    pub fn follow(&self, game: &GameRecord) {
        if game.meta.threads.is_empty() {
            return;
        }
        let mut maps = self.0.write().unwrap_or_else(PoisonError::into_inner);
        maps.remove(game.id);
        for thread in game.meta.threads.values().flatten().filter(|_| game.stage == Stage::Playing)
        {
            maps.add(thread.clone(), game.id, game.channel.clone());
        }
    }
}
