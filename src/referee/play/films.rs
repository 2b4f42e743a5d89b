//! Getting an animation, which is drawn once and then kept.

use tokio::sync::Mutex;

use crate::engine::Snapshot;
use crate::map::Animation;
use crate::referee::context::Context;
use crate::referee::error::{Result, refuse};
use crate::referee::isolation::blocking;
use crate::store::{FilmId, StepRecord, Store};

/// Animations are drawn one at a time and under no channel's lock, so that commands keep the other
/// cores, and two who ask together do not both draw the same one.
static DRAWING: Mutex<()> = Mutex::const_new(());

/// Makes an animation of some positions, or none if nothing moves in them.
pub type Draw = fn(&Context, &[Snapshot]) -> Result<Option<Animation>>;

/// The steps of the channel's game that no rewind has taken back.
pub async fn steps(store: &Store, cx: &Context) -> Result<Vec<StepRecord>> {
    let steps = store.steps(cx.started()?.id).await?;
    if steps.first().is_some_and(|first| first.step > 1) {
        refuse!(
            "This game ended long enough ago that the bot's host keeps only its last position. \
             `/map` shows that, and `/game log` and `/game export` have the whole record."
        );
    }
    Ok(steps)
}

pub async fn kept_or_drawn(
    store: &Store,
    cx: &Context,
    id: FilmId,
    steps: &[StepRecord],
    draw: Draw,
) -> Result<Option<Animation>> {
    if let Some(kept) = store.film(id).await? {
        return Ok(Some(kept));
    }
    let _turn = DRAWING.lock().await;
    if let Some(drawn_meanwhile) = store.film(id).await? {
        return Ok(Some(drawn_meanwhile));
    }
    let (cx, mut snapshots) = (cx.for_drawing(), Vec::new());
    for step in steps {
        snapshots.extend(store.snapshot(id.game, step.step).await?);
    }
    let drawn = blocking(move || draw(&cx, &snapshots)).await??;
    if let Some(film) = &drawn
        && let Err(error) = store.keep_film(id, film).await
    {
        tracing::warn!("an animation is shown, but could not be kept: {error}");
    }
    Ok(drawn)
}
