//! A game as an animation, made from what a spectator saw at each step. Once a freeform game is
//! over, it also shows what was hidden.

use super::films;
use crate::engine::{Snapshot, Viewer};
use crate::map::{Animation, animate, evenly};
use crate::referee::context::Context;
use crate::referee::error::Result;
use crate::referee::isolation::contained;
use crate::referee::load::Load;
use crate::referee::message::{File, Message};
use crate::referee::posts;
use crate::store::{FilmId, FilmKind, GameRecord, Stage, Store};
use crate::text::count;

/// So many are drawn within a second, and watched within a minute.
const MOST_FRAMES: usize = 28;
/// Discord takes 10 MiB.
const MOST_BYTES: usize = 8 << 20;

/// The replay, without what a rewind took back. It is refused unless there are two different maps
/// to show.
pub struct Replay(pub File);

impl<A: Sync> Load<A> for Replay {
    async fn load(store: &Store, cx: &Context, _: &A) -> Result<Self> {
        let (game, steps) = (cx.started()?, evenly(films::steps(store, cx).await?, MOST_FRAMES));
        let kind = if game.stage == Stage::Ended { FilmKind::Whole } else { FilmKind::SoFar };
        let id = FilmId { game: game.id, kind, step: steps.last().map_or(0, |last| last.step) };
        let film = films::kept_or_drawn(store, cx, id, &steps, draw).await?;
        let Animation { gif: bytes, alt } =
            film.ok_or("Nothing has moved on the map yet. `/map` shows the position.")?;
        Ok(Self(File { name: "replay.gif".into(), alt, bytes }))
    }
}

fn draw(cx: &Context, history: &[Snapshot]) -> Result<Option<Animation>> {
    let game = cx.started()?;
    let map = |step: usize| {
        let position = cx.restore(&game, Some(&history[step])).ok()?;
        let is_over = game.stage == Stage::Ended;
        let view = if is_over { position.unveiled() } else { position.view(Viewer::Spectator) };
        contained(|| view.still())?.ok()?
    };
    let animated = animate(history.len(), MOST_BYTES, &|step| Ok(map(step))).ok().flatten();
    Ok(animated.map(|(gif, frames)| {
        let alt = format!("{} from its start to turn {}, in {frames} maps.", game.title, game.turn);
        Animation { gif, alt }
    }))
}

pub fn summary(game: &GameRecord) -> String {
    let (title, seats) = (posts::title(game), posts::seats(game));
    if game.stage != Stage::Ended {
        return format!("{title} so far, to turn {}.\n{seats}", game.turn);
    }
    let (turns, dice) = (count(game.turn, "turn", "turns"), count(game.draws, "die", "dice"));
    let luck = "`/game luck` shows whom they favoured.";
    format!("{title} from start to finish: {turns}, {dice}.\n{seats}\n{luck}")
}

/// The post for a game that has ended. It is animated when it is sent, so the result never waits.
pub fn closing_post(game: &GameRecord) -> Message {
    Message { replay_of: Some(game.id), ..Message::new(summary(game)) }
}
