//! Crossing between a map game's channel and its battles' threads, with nobody asking.

use super::context::Caller;
use super::error::Result;
use super::pipeline::{Referee, nobody};
use super::play::battles;
use crate::store::{ChannelId, GameId, Stage};

impl Referee {
    /// Starts a battle of the game in `home`, in the thread that has been opened for it.
    pub(super) async fn open_battle(
        &self,
        home: &ChannelId,
        map: GameId,
        key: u32,
        thread: ChannelId,
    ) -> Result<()> {
        let ticket = self.0.locks.ticket(home);
        let _lock = ticket.wait().await;
        let map = self.0.store.game(home, Some(map)).await?;
        let Some((map, _)) = map.filter(|(map, _)| map.stage == Stage::Playing) else {
            return Ok(());
        };
        let gm =
            Caller { user: map.gm.clone(), server: Some(map.server.clone()), ..nobody(&thread) };
        self.open_in_thread(gm, move |cx, data| battles::open(cx, data, map, key)).await
    }

    /// Takes the result of this game, which has ended, to the map that it is a battle of.
    pub(super) async fn report_battle(&self, thread: &ChannelId, battle: GameId) -> Result<()> {
        let ended = self.context(nobody(thread), Some(battle)).await?;
        let Some(battle) = ended.game.clone() else { return Ok(()) };
        let Some(link) = battle.meta.battle_of else { return Ok(()) };
        let Some(home) = self.0.store.channel_of(link.0).await? else { return Ok(()) };
        self.update(&home, move |cx| {
            battles::report(cx, link, &battle, ended.position().ok().as_deref());
        })
        .await
    }
}
