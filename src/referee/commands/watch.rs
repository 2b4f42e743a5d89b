//! `/watch`: one turn as an animation of what a spectator saw. It is drawn once, and kept.

use crate::engine::{Phase, Rules, Snapshot};
use crate::map::Animation;
use crate::referee::isolation::contained;
use crate::referee::message::File;
use crate::referee::play::films;
use crate::referee::prelude::*;
use crate::store::{FilmId, FilmKind, StepRecord};

/// Of a turn with more steps than this, only the last are shown.
const MOST_STEPS: usize = 80;

command! {
    WatchCommand ["watch"] "The last turn as an animation, in the order that things happened" {
        turn: Option<u32> = number(1, 9999), "An earlier turn";
        share: bool = FLAG, SHARE;
    }
    scope: Server, access: anyone, private: |args| !args.share, loads: Watched, run: Reads(watch),
}

/// The animation of the turn that was asked for, with its first and last turn.
pub struct Watched(Option<(Animation, u32, u32)>);

impl Load<WatchCommand> for Watched {
    async fn load(store: &Store, cx: &Context, args: &WatchCommand) -> Result<Self> {
        let game = cx.started()?.id;
        let steps = public(films::steps(store, cx).await?, cx.stamp.map(|stamp| stamp.phase));
        // If no turn was named, the one before the latest will do if nothing has moved since.
        for steps in turns(&steps, args.turn) {
            let &[first, .., last] = steps else { continue };
            let id = FilmId { game, kind: FilmKind::Turn, step: last.step };
            if let Some(film) = films::kept_or_drawn(store, cx, id, steps, draw).await? {
                return Ok(Self(Some((film, first.turn, last.turn))));
            }
        }
        Ok(Self(None))
    }
}

/// The steps that everybody knows of, as far as the phase of the post whose button was pressed.
fn public(mut steps: Vec<StepRecord>, until: Option<Phase>) -> Vec<StepRecord> {
    steps.dedup_by(|next, last| next.phase == last.phase && !next.is_logged);
    steps.retain(|step| until.is_none_or(|until| step.phase.0 <= until.0));
    steps
}

/// The position before a turn and after each of its steps: for the `wanted` turn, or else for the
/// last two, the later first.
fn turns(steps: &[StepRecord], wanted: Option<u32>) -> Vec<&[StepRecord]> {
    let (mut turns, mut start) = (Vec::new(), 0);
    for turn in steps.chunk_by(|a, b| a.turn == b.turn) {
        let end = steps.len().min(start + turn.len() + 1);
        turns.push(&steps[start.max(end.saturating_sub(MOST_STEPS))..end]);
        start += turn.len();
    }
    let fits = |steps: &&[StepRecord]| match (steps, wanted) {
        ([first, .., last], Some(turn)) => {
            turn == first.turn || (first.turn..last.turn).contains(&turn)
        }
        _ => steps.len() > 1,
    };
    turns.into_iter().rev().filter(fits).take(if wanted.is_some() { 1 } else { 2 }).collect()
}

fn watch(cx: &Context, args: &WatchCommand, Watched(film): Watched) -> Answer {
    let game = cx.started()?;
    if let Some((Animation { gif: bytes, alt }, turn, last)) = film {
        let span = match last.saturating_sub(turn) {
            0 | 1 => format!("turn {turn}"),
            _ => format!("turns {turn} to {}", last - 1),
        };
        let file = File { name: format!("turn-{turn:02}.gif"), alt, bytes };
        let text = format!("{}, {span}.", posts::title(&game));
        return Ok(Message::new(text).with_files([file]).into());
    }
    match args.turn {
        Some(turn) if turn > game.turn => refuse!("The game is only at turn {}.", game.turn),
        Some(turn) => refuse!("There is nothing to watch in turn {turn}. `/game log` tells of it."),
        None => refuse!("There is no move to watch yet. `/map` shows the position."),
    }
}

fn draw(cx: &Context, steps: &[Snapshot]) -> Result<Option<Animation>> {
    let game = cx.started()?;
    let film = |rules: &dyn Rules| rules.film(steps, game.meta.backdrop.as_ref());
    let drawn = cx.catalogue.game(&game.rules).and_then(|rules| contained(|| film(rules))?.ok());
    let Some(animation) = drawn else {
        tracing::error!(channel = %game.channel, "a turn could not be animated");
        refuse!("That turn could not be drawn. `/game log` tells what happened in it.");
    };
    Ok(animation)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Steps 1 to 3 are in turn 1, and 3 is private. Step 5 runs on from turn 2 to turn 5.
    fn shown(wanted: Option<u32>, until: Option<u32>) -> Vec<Vec<i64>> {
        let steps = [(1, 0, true), (1, 1, true), (1, 1, false), (2, 2, true), (5, 3, false)];
        let record = |(step, (turn, phase, is_logged))| StepRecord {
            step,
            turn,
            phase: Phase(phase),
            is_logged,
        };
        let steps = public((1..).zip(steps).map(record).collect(), until.map(Phase));
        turns(&steps, wanted).iter().map(|turn| turn.iter().map(|it| it.step).collect()).collect()
    }

    #[test]
    fn a_turn_is_its_public_steps_and_an_old_posts_button_plays_its_own() {
        assert_eq!(shown(None, None), [vec![4, 5], vec![1, 2, 4]]);
        assert_eq!(shown(None, Some(1)), [[1, 2]]);
        assert_eq!(shown(Some(1), None), [[1, 2, 4]]);
        assert_eq!(shown(Some(4), None), [[4, 5]]);
        assert!(shown(Some(5), None).is_empty() && shown(None, Some(0)).is_empty());
    }
}
