//! A game's clock: setting its deadline, and moving it.

use jiff::{SignedDuration, Timestamp};

use crate::referee::message::Message;
use crate::referee::posts;
use crate::referee::time::{self, DAY, HOUR, spell};
use crate::store::{Clock, GameRecord};
use crate::text::count;

const SHORTEST: SignedDuration = SignedDuration::from_mins(10);
pub const USUAL_PATIENCE: u32 = 3;

/// A clock that has yet to be started.
pub fn with_allowance(typed: &str) -> Result<Clock, String> {
    let allowance = time::length(typed)?;
    if allowance < SHORTEST {
        return Err(format!("A deadline is {} at least.", spell(SHORTEST)));
    }
    let grace = SignedDuration::from_mins((allowance / 10).min(HOUR).as_mins());
    Ok(Clock { allowance, grace, patience: USUAL_PATIENCE, ..Clock::default() })
}

/// What players should know of a clock before it runs.
pub fn terms(clock: &Clock) -> String {
    format!(
        "Each phase has **{}**, and {} of grace. Then drafts count as sent, and standing orders \
         fill the rest. A seat that misses {} running is offered to a substitute. `/game away` \
         puts a deadline off.",
        spell(clock.allowance),
        spell(clock.grace),
        count(clock.patience, "deadline", "deadlines")
    )
}

/// Gives a new question its full time.
pub fn restart(game: &mut GameRecord, now: Timestamp) {
    game.meta.away.retain(|_, until| *until > now);
    if let Some(clock) = &mut game.meta.clock {
        clock.paused_with = clock.paused_with.and(Some(clock.allowance));
        clock.due_at = now + clock.allowance;
        (clock.reminded, clock.extended) = (false, SignedDuration::ZERO);
    }
    wait_for_the_away(game, now);
}

pub fn pause(game: &mut GameRecord, now: Timestamp) {
    if let Some(clock) = &mut game.meta.clock {
        clock.paused_with = Some(clock.due_at.duration_since(now).max(SignedDuration::ZERO));
    }
}

pub fn put_off(clock: &mut Clock, until: Timestamp, now: Timestamp) {
    clock.due_at = clock.due_at.max(until);
    clock.reminded &= clock.remind_at() <= now;
}

/// Whoever is waited for has a day after they are back, or the whole allowance if that is less.
pub fn wait_for_the_away(game: &mut GameRecord, now: Timestamp) {
    let back = game.waiting().filter_map(|it| game.meta.away.get(it.player()?)).max().copied();
    if let (Some(clock), Some(back)) = (&mut game.meta.clock, back.filter(|back| *back > now)) {
        put_off(clock, back + clock.allowance.min(DAY), now);
    }
}

/// Takes back time given for an absence that is no longer waited for. A whole allowance is left.
pub fn review(game: &mut GameRecord, now: Timestamp) {
    if let Some(clock) = &mut game.meta.clock {
        let most = clock.allowance + clock.extended;
        clock.due_at = clock.due_at.min(now + most);
        clock.paused_with = clock.paused_with.map(|left| left.min(most));
        clock.reminded &= clock.remind_at() <= now;
    }
    wait_for_the_away(game, now);
}

/// The warning to those who are waited for, if an absence has ceased to hold up their deadline.
pub fn follow_absences(old: &GameRecord, game: &mut GameRecord, now: Timestamp) -> Option<Message> {
    let was = old.meta.clock.filter(|_| !old.meta.away.is_empty() && old.phase == game.phase)?;
    review(game, now);
    game.wake_at()?;
    game.meta.clock.filter(|new| new.due_at < was.due_at && new.allowance == was.allowance)?;
    let waiting = posts::waiting_for(game);
    let text = format!("⏰ The deadline no longer waits so long for an absence. {waiting}");
    Some(Message::new(text).pinging(game.waited_for()))
}

/// A substitute has the whole allowance.
pub fn give_full_time(game: &mut GameRecord, now: Timestamp) {
    if let Some(clock) = &mut game.meta.clock {
        clock.paused_with = clock.paused_with.map(|left| left.max(clock.allowance));
        put_off(clock, now + clock.allowance, now);
    }
}
