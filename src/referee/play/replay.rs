//! A game as an animation, made from what a spectator saw at each step. Once a freeform game is
//! over, it also shows what was hidden.

use crate::engine::{Snapshot, Viewer};
use crate::map::{animate, evenly};
use crate::referee::context::Context;
use crate::referee::error::{Result, contained};
use crate::referee::load::Load;
use crate::referee::message::{File, Message};
use crate::referee::posts;
use crate::store::{GameRecord, Stage, Store};
use crate::text::count;

const MOST_FRAMES: usize = 40;
/// Discord takes 10 MiB.
const MOST_BYTES: usize = 8 << 20;

/// The positions to show, oldest first, without those that a rewind took back.
pub struct History(Vec<Snapshot>);

impl<A: Sync> Load<A> for History {
    async fn load(store: &Store, cx: &Context, _: &A) -> Result<Self> {
        let (game, mut snapshots) = (cx.game()?.id, Vec::new());
        for step in evenly(store.steps(game).await?, MOST_FRAMES) {
            snapshots.extend(store.snapshot(game, step.step).await?);
        }
        Ok(Self(snapshots))
    }
}

/// It is refused unless there are two different maps to show.
pub fn animation(cx: &Context, history: &History) -> Result<File> {
    let game = cx.started()?;
    let map = |step: usize| {
        let position = cx.restore(&game, Some(&history.0[step])).ok()?;
        let is_over = game.stage == Stage::Ended;
        let view = if is_over { position.unveiled() } else { position.view(Viewer::Spectator) };
        contained(|| view.still())?.ok()?
    };
    let animated = animate(history.0.len(), MOST_BYTES, &|step| Ok(map(step))).ok().flatten();
    let (bytes, frames) =
        animated.ok_or("Nothing has moved on the map yet. `/map` shows the position.")?;
    let alt = format!("{} from its start to turn {}, in {frames} maps.", game.title, game.turn);
    Ok(File { name: "replay.gif".into(), alt, bytes })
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
