//! What the clock does when it wakes: one reminder, and then the deadline.

use super::advance::Advance;
use super::{absence, clock, crew, results, seats};
use crate::engine::{Position, Viewer};
use crate::referee::context::Context;
use crate::referee::error::Result;
use crate::referee::isolation::contained;
use crate::referee::message::Message;
use crate::referee::posts::{self, due, mentions};
use crate::store::{Change, GameRecord, Holder, SeatRecord};
use crate::text::count;

/// It always leaves the game asleep, or it would be woken for ever. `unheard` if posts have been
/// parked and nobody has been told.
pub fn wake(cx: &mut Context, unheard: bool) {
    let Some(mut game) = cx.game.clone() else { return };
    crew::ping_the_rest(cx, &mut game);
    match game.meta.clock.clone().filter(|_| game.wake_at().is_some_and(|at| at <= cx.now)) {
        None => {}
        Some(clock) if cx.now < clock.expires_at() => remind(cx, &mut game),
        Some(_) if unheard => halt(cx, &mut game, "some posts never reached this channel"),
        Some(clock) => match contained(|| expire(cx, game.clone(), clock.patience)) {
            Some(Ok(())) => return,
            _ => {
                cx.change = Change::default();
                halt(cx, &mut game, "the phase could not be played (`/game status` may say why)");
            }
        },
    }
    cx.save(game);
}

fn remind(cx: &mut Context, game: &mut GameRecord) {
    game.meta.clock.iter_mut().for_each(|clock| clock.reminded = true);
    let mut late = game.waited_for();
    late.retain(|user| game.meta.away.get(user).is_none_or(|until| *until <= cx.now));
    if !late.is_empty() {
        let prompt = game.prompt.trim_end_matches('.');
        let text = format!("⏰ {}: a reminder to send {prompt}.{}", mentions(&late), due(game));
        cx.post(Message::new(text).pinging(late).with_buttons(posts::order_buttons(game)));
    }
}

fn halt(cx: &mut Context, game: &mut GameRecord, why: &str) {
    clock::pause(game, cx.now);
    let text = format!(
        "⏰ The deadline has passed, but {why}, so the clock is paused. `/gm resume` starts it \
         again."
    );
    cx.note(game, text.clone());
    cx.post(Message::new(text).pinging(vec![game.gm.clone()]));
}

/// What is said of a seat that is not to blame for the deadline's passing.
fn excuse(record: &SeatRecord, position: &dyn Position) -> Option<&'static str> {
    if !record.draft.is_empty() {
        return Some("its draft counts as sent");
    }
    let view = position.view(Viewer::Seat(record.seat.id));
    let is_idle = || view.suggest(&record.draft, "", 1).is_empty();
    // All in the same words, since having nothing to order may be a secret.
    let is_excused = record.player().is_none() || record.handed_back.is_some() || is_idle();
    is_excused.then_some("standing orders carry on")
}

fn expire(cx: &mut Context, mut game: GameRecord, patience: u32) -> Result<()> {
    if results::forfeit_if_deserted(cx, &mut game, true) {
        cx.save(game);
        return Ok(());
    }
    let position = cx.position()?;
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
        absence::mark_silent(&mut game, id);
        let misses = *game.meta.misses.entry(id).and_modify(|misses| *misses += 1).or_insert(1);
        lines
            .push(format!("{name}: absent ({misses} of {patience}), so standing orders carry on."));
        if let Some(user) = record.player().filter(|_| misses >= patience) {
            seats::reseat(&mut game, id, Holder::Open, cx.now);
            let meanwhile = match game.meta.league {
                Some(_) => "forfeits if it is still empty at its next deadline",
                None => "the bot can hold it meanwhile",
            };
            lines.push(format!(
                "The seat is offered to a substitute, and {meanwhile}. {} can take it back with \
                 `/game join`.",
                user.mention()
            ));
            offered.push(user.clone());
        }
    }
    // With nobody left no clock would run, so there is no next deadline to come back by.
    if game.meta.league.is_some() && game.players().next().is_none() {
        let missed = count(patience, "deadline", "deadlines");
        let text = format!("⏰ {}: that is {missed} missed running.", mentions(&offered));
        cx.post(Message::new(text).pinging(offered));
        results::forfeit_if_deserted(cx, &mut game, true);
        cx.save(game);
        return Ok(());
    }
    cx.note(&game, lines.join(" "));
    if !offered.is_empty() && !offered.contains(&game.gm) && game.meta.league.is_none() {
        let gm = game.gm.mention();
        lines.push(format!("{gm}: as GM you can also choose a substitute, with `/gm replace`."));
        offered.push(game.gm.clone());
    }
    let buttons = if offered.is_empty() { Vec::new() } else { posts::seat_buttons(&game) };
    cx.post(Message::new(lines.join("\n")).pinging(offered).with_buttons(buttons));

    clock::restart(&mut game, cx.now);
    let mut advance = Advance::resume(game, position)?;
    advance.send_the_rest()?;
    advance.finish(cx).map(drop)
}
