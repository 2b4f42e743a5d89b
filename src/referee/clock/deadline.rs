//! What the clock does when it wakes: one reminder, and then the deadline.

use super::{due, restart, stop};
use crate::engine::{Position, Viewer};
use crate::referee::desk::{Desk, Refused, contained};
use crate::referee::play::Play;
use crate::referee::{Message, absence, posts, substitutes};
use crate::store::{Change, Clock, GameRecord, Holder, SeatRecord, UserId};
use crate::text::join;

/// It always leaves the game asleep, or it would be woken for ever.
pub fn wake(desk: &mut Desk) {
    let Some(mut game) = desk.game.clone() else { return };
    let clock = game.affairs.clock.filter(|_| game.wake_at().is_some_and(|at| at <= desk.now));
    match clock {
        None => {}
        Some(clock) if desk.now < clock.expires_at() => remind(desk, &mut game),
        Some(_) if desk.fetched.parked > 0 => halt(desk, &mut game, "some posts never reached this channel"),
        Some(clock) => match contained(|| expire(desk, game.clone(), &clock)) {
            Some(Ok(())) => return,
            _ => {
                desk.change = Change::default();
                halt(desk, &mut game, "the phase could not be played (`/game status` may say why)");
            }
        },
    }
    desk.change.game = Some(game);
}

fn remind(desk: &mut Desk, game: &mut GameRecord) {
    game.affairs.clock.iter_mut().for_each(|clock| clock.reminded = true);
    let present = |user: &&UserId| game.affairs.away.get(user).is_none_or(|until| *until <= desk.now);
    let late: Vec<UserId> = game.waiting().filter_map(SeatRecord::player).filter(present).cloned().collect();
    if !late.is_empty() {
        let whom = join(late.iter().map(UserId::mention), " ");
        let text = format!("⏰ {whom}: a reminder to send {}.{}", game.prompt.trim_end_matches('.'), due(game));
        desk.post(Message::new(text).pinging(late).with_buttons(posts::order_buttons(game)));
    }
}

fn halt(desk: &mut Desk, game: &mut GameRecord, why: &str) {
    stop(game, desk.now);
    let text = format!("⏰ The deadline has passed, but {why}, so the clock is paused. `/gm resume` starts it again.");
    desk.note(game, text.clone());
    desk.post(Message::new(text).pinging(vec![game.gm.clone()]));
}

/// What is said of a seat that is not to blame for the deadline's passing.
fn excuse(record: &SeatRecord, position: &dyn Position) -> Option<&'static str> {
    if !record.draft.is_empty() {
        Some("its draft counts as sent")
    } else if record.player().is_none() || record.handed_back.is_some() {
        Some("standing orders carry on")
    } else {
        let idle = position.view(Viewer::Seat(record.seat.id)).suggest(&record.draft, "", 1).is_empty();
        // In the same words, since having nothing to order may be a secret.
        idle.then_some("standing orders carry on")
    }
}

fn expire(desk: &mut Desk, mut game: GameRecord, clock: &Clock) -> Result<(), Refused> {
    let position = desk.position()?;
    let mut lines = vec![format!("⏰ Time is up: {}.", game.prompt.trim_end_matches('.'))];
    let mut offered = Vec::new();
    for record in game.waiting().cloned().collect::<Vec<_>>() {
        let (id, name) = (record.seat.id, &record.seat.name);
        if let Some(excuse) = excuse(&record, &*position) {
            if !record.draft.is_empty() && record.player().is_some() {
                absence::mark_heard(&mut game, id);
            }
            lines.push(format!("{name}: {excuse}."));
            continue;
        }
        let asked_at = game.affairs.asked_at;
        absence::mark_silent(&mut game, id, asked_at);
        let misses = *game.affairs.misses.entry(id).and_modify(|misses| *misses += 1).or_insert(1);
        lines.push(format!("{name}: absent ({misses} of {}), so standing orders carry on.", clock.patience));
        if let Some(user) = record.player().filter(|_| misses >= clock.patience) {
            substitutes::reseat(&mut game, id, Holder::Open, desk.now);
            lines.push(format!(
                "The seat is offered to a substitute, and the bot can hold it meanwhile. {} can take it back with \
                 `/game join`.",
                user.mention()
            ));
            offered.push(user.clone());
        }
    }
    desk.note(&game, join(&lines, " "));
    if !offered.is_empty() && !offered.contains(&game.gm) {
        lines.push(format!("{}: as GM you can also choose a substitute, with `/gm replace`.", game.gm.mention()));
        offered.push(game.gm.clone());
    }
    let buttons = if offered.is_empty() { Vec::new() } else { posts::seat_buttons(&game) };
    desk.post(Message::new(join(lines, "\n")).pinging(offered).with_buttons(buttons));
    restart(&mut game, desk.now);
    let mut play = Play::resume(game, position)?;
    play.send_the_rest()?;
    play.finish(desk).map(drop)
}
