//! Whether a player has really been absent, which alone lets a GM who plays act against them unasked.

use super::clock::time::DAY;
use crate::engine::SeatId;
use crate::store::{GameRecord, SeatRecord};

/// With no clock running, a player who has been waited for so long has gone quiet.
const QUIET: i64 = 7 * DAY;

/// The seat was waited for in vain, or has been left.
pub fn mark_silent(game: &mut GameRecord, seat: SeatId, since: i64) {
    if since != 0 {
        game.affairs.silent_since.entry(seat).or_insert(since);
    }
}

/// The seat's player has shown that they are there.
pub fn mark_heard(game: &mut GameRecord, seat: SeatId) {
    game.affairs.misses.remove(&seat);
    game.affairs.silent_since.remove(&seat);
}

/// The time for a phase that the players have been promised, if any.
pub fn promised(game: &GameRecord) -> Option<i64> {
    game.affairs.clock.map(|clock| clock.allowance).or(game.affairs.last_allowance)
}

/// Nothing has been heard from the seat for this many of the promised allowances.
pub fn is_absent(game: &GameRecord, record: &SeatRecord, allowances: u32, now: i64) -> bool {
    let (affairs, seat) = (&game.affairs, record.seat.id);
    let is_away = record.last_player().and_then(|user| affairs.away.get(user)).is_some_and(|until| now < until + DAY);
    let clock_runs = game.wake_at().is_some();
    // A deadline may have been put off, so under a clock only missing one counts.
    let has_time = clock_runs && record.player().is_some() && !affairs.misses.contains_key(&seat);
    let needed = promised(game).map_or(0, |allowance| allowance * i64::from(allowances));
    let needed = if clock_runs { needed } else { needed.max(QUIET) };
    // A damaged record does not say when the question was put.
    let asked_at = (record.awaited && !record.sent && affairs.asked_at != 0).then_some(affairs.asked_at);
    let since = affairs.silent_since.get(&seat).copied().or(asked_at);
    !is_away && !has_time && since.is_some_and(|since| now - since >= needed)
}
