//! A game as an animation, made from what a spectator saw at each step.

use super::desk::{Answer, Desk, Fetched, contained};
use super::{Caller, ChannelId, File, Message, Referee, posts};
use crate::engine::{Snapshot, Viewer};
use crate::map::{animate, evenly};
use crate::store::{GameId, GameRecord, Stage, Store, StoreError};
use crate::text::{count, join};

const MOST_FRAMES: usize = 40;
/// Discord takes 10 MiB.
const MOST_BYTES: usize = 8 << 20;

/// The positions to show, oldest first, without those that a rewind took back.
pub async fn fetch(store: &Store, game: GameId) -> Result<Vec<Snapshot>, StoreError> {
    let mut snapshots = Vec::new();
    for step in evenly(store.steps(game).await?, MOST_FRAMES) {
        snapshots.extend(store.snapshot(game, step).await?);
    }
    Ok(snapshots)
}

/// `None` unless there are two different maps to show.
fn animation(desk: &Desk, game: &GameRecord) -> Option<File> {
    let map = |snapshot| {
        let view = desk.load(Some(snapshot)).ok()?.view(Viewer::Spectator);
        Some(contained(|| view.draw(None, None))?.ok()?.into_iter().next()?.png)
    };
    let mut maps: Vec<_> = desk.fetched.history.iter().filter_map(map).collect();
    maps.dedup();
    let (bytes, frames) = animate(Some(maps).filter(|maps| maps.len() > 1)?, MOST_BYTES).ok()?;
    let alt = format!("{} from its start to turn {}, in {frames} maps.", game.title, game.turn);
    Some(File { name: "replay.gif".into(), alt, bytes })
}

fn summary(game: &GameRecord) -> String {
    let seats = join(game.seats.iter().map(posts::seat_line), " · ");
    match game.stage {
        Stage::Ended => {
            let (turns, dice) = (count(game.turn, "turn", "turns"), count(game.draws, "die", "dice"));
            format!(
                "{} from start to finish: {turns}, {dice}.\n{seats}\n`/game luck` shows whom they favoured.",
                posts::title(game)
            )
        }
        _ => format!("{} so far, to turn {}.\n{seats}", posts::title(game), game.turn),
    }
}

/// `/game replay`.
pub fn replay(desk: &Desk) -> Answer {
    let game = desk.started()?;
    let file = animation(desk, &game).ok_or("Nothing has moved on the map yet. `/map` shows the position.")?;
    Ok(Message::new(summary(&game)).with_files([file]).into())
}

/// The post for a game that has ended. Its animation is made when it is sent, so that the game's result never waits.
pub fn closing_post(game: &GameRecord) -> Message {
    Message { replay_of: Some(game.id), ..Message::new(summary(game)) }
}

impl Referee {
    pub(super) async fn animation(&self, channel: &ChannelId, id: GameId) -> Result<Option<File>, StoreError> {
        let Some(found) = self.0.store.game(channel, Some(id)).await? else { return Ok(None) };
        let fetched = Fetched { history: fetch(&self.0.store, id).await?, ..Fetched::default() };
        let desk = Desk::new(self.0.catalogue.clone(), Caller::nobody(channel), Some(found), fetched);
        Ok(tokio::task::spawn_blocking(move || animation(&desk, desk.game.as_ref()?)).await.ok().flatten())
    }
}
