//! Deadlines: setting them, moving them, and saying when they fall.

mod deadline;
pub mod time;
mod watch;

use time::{DAY, HOUR, MINUTE, show, spell};
pub use watch::Time;

use super::desk::{Answer, Desk, Refused};
use super::given::Given;
use super::{Message, absence, motions, posts};
use crate::store::{Clock, GameRecord, Measure, Stage};

const SHORTEST: i64 = 10 * MINUTE;
/// The least that a GM who plays may allow unasked, in a game that has had no clock.
const SHORTEST_UNASKED: i64 = DAY;
pub const USUAL_PATIENCE: u32 = 3;

/// A clock that has yet to be started.
pub fn with_allowance(typed: &str) -> Result<Clock, String> {
    let allowance = time::length(typed)?;
    if allowance < SHORTEST {
        return Err(format!("A deadline is {} at least.", spell(SHORTEST)));
    }
    let grace = (allowance / 10).min(HOUR) / MINUTE * MINUTE;
    Ok(Clock { allowance, grace, patience: USUAL_PATIENCE, due_at: 0, paused_with: None, reminded: false, extended: 0 })
}

/// Gives a new question its full time.
pub fn restart(game: &mut GameRecord, now: i64) {
    game.affairs.away.retain(|_, until| *until > now);
    if let Some(clock) = &mut game.affairs.clock {
        clock.paused_with = clock.paused_with.and(Some(clock.allowance));
        (clock.due_at, clock.reminded, clock.extended) = (now + clock.allowance, false, 0);
    }
    wait_for_the_away(game, now);
}

fn put_off(clock: &mut Clock, until: i64, now: i64) {
    clock.due_at = clock.due_at.max(until);
    clock.reminded &= clock.remind_at() <= now;
}

/// Whoever is waited for has a day after they are back, or the whole allowance if that is less.
fn wait_for_the_away(game: &mut GameRecord, now: i64) {
    let back = game.waiting().filter_map(|record| game.affairs.away.get(record.player()?)).max().copied();
    if let (Some(clock), Some(back)) = (&mut game.affairs.clock, back.filter(|back| *back > now)) {
        put_off(clock, back + clock.allowance.min(DAY), now);
    }
}

/// Takes back time that was given for an absence that is no longer waited for. Everybody still has a whole allowance.
pub fn review(game: &mut GameRecord, now: i64) {
    let Some(old) = game.affairs.clock else { return };
    let most = old.allowance + old.extended;
    let mut clock =
        Clock { due_at: old.due_at.min(now + most), paused_with: old.paused_with.map(|left| left.min(most)), ..old };
    clock.reminded &= clock.remind_at() <= now;
    game.affairs.clock = Some(clock);
    wait_for_the_away(game, now);
}

/// The warning to those who are waited for, if an absence has ceased to hold up their deadline.
pub fn follow_absences(before: &GameRecord, game: &mut GameRecord, now: i64) -> Option<Message> {
    let old = before.affairs.clock.filter(|_| !before.affairs.away.is_empty() && before.phase == game.phase)?;
    review(game, now);
    game.affairs
        .clock
        .filter(|new| new.due_at < old.due_at && new.allowance == old.allowance && game.wake_at().is_some())?;
    let text = format!("⏰ The deadline no longer waits so long for an absence. {}", posts::waiting_for(game));
    Some(Message::new(text).pinging(game.waiting().filter_map(|record| record.player().cloned()).collect()))
}

/// A substitute has the whole allowance.
pub fn give_full_time(game: &mut GameRecord, now: i64) {
    if let Some(clock) = &mut game.affairs.clock {
        clock.paused_with = clock.paused_with.map(|left| left.max(clock.allowance));
        put_off(clock, now + clock.allowance, now);
    }
}

/// " Due …", to follow a sentence. It is empty with no clock.
pub fn due(game: &GameRecord) -> String {
    match game.affairs.clock.filter(|_| game.stage == Stage::Playing) {
        Some(Clock { paused_with: Some(_), .. }) => " The clock is paused.".into(),
        Some(clock) if game.wake_at().is_some() => format!(" Due {}.", show(clock.due_at)),
        _ => String::new(),
    }
}

/// What players should know of a clock before it runs.
pub fn terms(clock: &Clock) -> String {
    format!(
        "Each phase has **{}**, and {} of grace. Then drafts count as sent, and standing orders fill the rest. A seat \
         that misses {} running is offered to a substitute. `/game away` puts a deadline off.",
        spell(clock.allowance),
        spell(clock.grace),
        crate::text::count(clock.patience, "deadline", "deadlines")
    )
}

fn existing(game: &GameRecord) -> Result<Clock, Refused> {
    game.affairs.clock.ok_or_else(|| {
        format!("{} has no deadlines. `/gm clock deadline:2 days` sets them.", posts::title(game)).into()
    })
}

/// Announces what the caller did to the clock.
fn tell(desk: &mut Desk, game: GameRecord, deed: &str, due: String) -> Answer {
    desk.proclaim(&game, Message::new(format!("{} {deed}{due}", desk.caller.user.mention())));
    desk.change.game = Some(game);
    Ok(Message::new(format!("Done.{due}")).into())
}

pub fn set(desk: &mut Desk, mut game: GameRecord, given: &Given) -> Answer {
    let (grace, patience) = (given.text("grace"), given.number("misses"));
    let mut clock = match given.text("deadline") {
        Some(typed) if ["off", "none", "no"].contains(&typed.to_lowercase().as_str()) => {
            game.affairs.last_allowance = Some(existing(&game)?.allowance);
            game.affairs.clock = None;
            return tell(desk, game, "does away with the deadlines.", String::new());
        }
        Some(typed) => {
            let patience = game.affairs.clock.map_or(USUAL_PATIENCE, |old| old.patience);
            Clock { patience, ..with_allowance(&typed)? }
        }
        None if grace.is_none() && patience.is_none() => {
            return Ok(Message::new(terms(&existing(&game)?) + &due(&game)).into());
        }
        None => existing(&game)?,
    };
    clock.grace = grace.as_deref().map_or(Ok(clock.grace), time::length)?;
    clock.patience = patience.unwrap_or(clock.patience);
    if !given.has("deadline") {
        game.affairs.clock = Some(clock);
        let due = due(&game);
        return tell(desk, game, &format!("sets the clock. {}", terms(&clock)), due);
    }
    let is_shorter = clock.allowance < absence::promised(&game).unwrap_or(SHORTEST_UNASKED);
    if is_shorter && motions::needs_consent(desk, &game, &Measure::Clock(clock)) {
        return motions::propose(desk, game, Measure::Clock(clock), true);
    }
    start(desk, game, clock, &desk.caller.user.mention())
}

/// Sets the clock, and gives the present phase its full time. `who` opens the announcement.
pub fn start(desk: &mut Desk, mut game: GameRecord, clock: Clock, who: &str) -> Answer {
    game.affairs.clock = Some(clock);
    restart(&mut game, desk.now);
    let deed = format!("{who} sets the clock. {}", terms(&clock));
    if game.wake_at().is_some() {
        return warn(desk, game, &deed);
    }
    desk.proclaim(&game, Message::new(deed));
    desk.change.game = Some(game);
    Ok(Message::new("Done.").into())
}

/// Announces a deadline that those who are waited for did not know of.
fn warn(desk: &mut Desk, game: GameRecord, deed: &str) -> Answer {
    let text = format!("{deed} {}", posts::waiting_for(&game));
    let pings = game.waiting().filter_map(|record| record.player().cloned()).collect();
    desk.proclaim(&game, Message::new(text).pinging(pings));
    let reply = format!("Done.{}", due(&game));
    desk.change.game = Some(game);
    Ok(Message::new(reply).into())
}

pub fn pause(desk: &mut Desk, mut game: GameRecord) -> Answer {
    if existing(&game)?.paused_with.is_some() {
        return Err("The clock is already paused. `/gm resume` starts it again.".into());
    }
    stop(&mut game, desk.now);
    tell(desk, game, "pauses the clock. Play can go on, with no deadline.", String::new())
}

fn stop(game: &mut GameRecord, now: i64) {
    if let Some(clock) = &mut game.affairs.clock {
        clock.paused_with = Some((clock.due_at - now).max(0));
    }
}

pub fn resume(desk: &mut Desk, mut game: GameRecord) -> Answer {
    let mut clock = existing(&game)?;
    let left = clock.paused_with.take().ok_or_else(|| format!("The clock is running.{}", due(&game)))?;
    // Nobody should come back from a pause to find minutes left. This post is their reminder.
    clock.due_at = desk.now + left.max(clock.allowance / 4);
    clock.reminded = clock.remind_at() <= desk.now;
    game.affairs.clock = Some(clock);
    wait_for_the_away(&mut game, desk.now);
    warn(desk, game, &format!("{} starts the clock again.", desk.caller.user.mention()))
}

pub fn extend(desk: &mut Desk, mut game: GameRecord, typed: &str) -> Answer {
    let (mut clock, more) = (existing(&game)?, time::length(typed)?);
    if more < MINUTE {
        return Err("An extension is a minute at least.".into());
    }
    clock.paused_with = clock.paused_with.map(|left| left + more);
    clock.extended += more;
    let until = clock.due_at.max(desk.now) + more;
    put_off(&mut clock, until, desk.now);
    game.affairs.clock = Some(clock);
    let due = due(&game);
    tell(desk, game, &format!("extends this phase by {}.", spell(more)), due)
}

pub fn away(desk: &mut Desk, typed: &str) -> Answer {
    let (mut game, seat) = desk.seated()?;
    let user = desk.caller.user.clone();
    let who = format!("{} ({})", user.mention(), seat.seat.name);
    let news = if ["back", "now", "off"].contains(&typed.to_lowercase().as_str()) {
        game.affairs.away.remove(&user).filter(|until| *until > desk.now).ok_or("You are not marked as away.")?;
        format!("{who} is back.")
    } else {
        let until = time::moment(typed, desk.now)?;
        game.affairs.away.insert(user, until);
        format!("{who} is away until {}.", show(until))
    };
    review(&mut game, desk.now);
    absence::mark_heard(&mut game, seat.seat.id);
    desk.note(&game, news.clone());
    desk.post(Message::new(news + &due(&game)));
    desk.change.game = Some(game);
    Ok(Message::new("The channel has been told. You can still send orders while away; `/game away back` ends it.")
        .into())
}
