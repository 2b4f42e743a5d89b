//! A seat changing hands during play, and bringing its new holder up to date.

use super::desk::{Answer, Desk, Refused, contained};
use super::matters::Matter;
use super::play::Play;
use super::{Message, Style, absence, clock, log, orders, posts, seating};
use crate::engine::{Audience, SeatId, Viewer};
use crate::store::{GameRecord, Holder, Measure, SeatRecord, Stage, UserId};
use crate::text::{join, shorten};

const SECRETS_RECALLED: usize = 5;

/// The seat keeps its secrets and its draft. Whoever held it is remembered as knowing them.
pub fn reseat(game: &mut GameRecord, seat: SeatId, holder: Holder, now: i64) {
    game.affairs.misses.remove(&seat);
    let playing = game.stage == Stage::Playing;
    if playing && !matches!(holder, Holder::Player(_)) {
        absence::mark_silent(game, seat, now);
    }
    for record in game.seats.iter_mut().filter(|record| record.seat.id == seat) {
        if let Some(leaver) = record.player().filter(|_| playing).cloned() {
            record.former_users.retain(|user| *user != leaver);
            record.former_users.push(leaver);
        }
        record.holder = holder.clone();
    }
}

/// What `/gm replace` proposes. A GM who plays may not unseat an active opponent unasked.
pub fn measure(
    desk: &Desk,
    game: &GameRecord,
    seat: &str,
    user: Option<UserId>,
    bot: bool,
) -> Result<Measure, Refused> {
    if bot && user.is_some() {
        return Err("Give `user:` or `bot:`, not both.".into());
    }
    let record = seating::seat_named(game, seat)?;
    let is_opponent = record.player().is_some() && game.side_of(&desk.caller.user) != Some(&record.seat.side);
    let contested = is_opponent && !absence::is_absent(game, &record, 1, desk.now);
    Ok(Measure::Replace { seat: record.seat.id, user, bot, contested })
}

pub fn holder(user: &Option<UserId>, bot: bool) -> Holder {
    user.clone().map_or(if bot { Holder::Bot } else { Holder::Open }, Holder::Player)
}

/// To follow "give" or "gives".
pub fn describe(desk: &Desk, game: &GameRecord, seat: SeatId, holder: &Holder) -> Result<String, Refused> {
    let record = game.seat(seat).ok_or(super::desk::BUG)?;
    if record.seat.is_umpires() {
        return Err("That seat goes with the office, which `/gm name` hands over.".into());
    }
    if matches!(record.holder, Holder::Resigned(_)) {
        desk.position()?.reinstate(&record.seat)?;
    }
    if record.holder == *holder {
        return Err(format!("That would change nothing. {}.", posts::seat_line(record)).into());
    }
    let to = match holder {
        Holder::Player(user) if game.seat_of(user).is_some() => {
            return Err(format!("{} already plays in this game, and a player holds one seat.", user.mention()).into());
        }
        Holder::Player(user) if game.sides_known_to(user).iter().any(|side| **side != record.seat.side) => {
            return Err(format!("{} knows another side's secrets, so cannot take that seat.", user.mention()).into());
        }
        Holder::Player(user) => user.mention(),
        Holder::Bot => "the bot".into(),
        _ => "whoever joins next".into(),
    };
    let from = record.player().map(|user| format!(", in place of {}", user.mention())).unwrap_or_default();
    Ok(format!("{} to {to}{from}, with its secrets and its draft.", record.seat.name))
}

pub fn replace(desk: &mut Desk, mut game: GameRecord, seat: SeatId, holder: Holder, who: &str) -> Result<(), Refused> {
    let mut message = Message::new(format!("{who} gives {}", describe(desk, &game, seat, &holder)?));
    let had_resigned = game.seat(seat).is_some_and(|record| matches!(record.holder, Holder::Resigned(_)));
    message.pings.extend(game.seat(seat).and_then(SeatRecord::player).cloned());
    if game.waiting().any(|record| record.seat.id == seat) {
        let asked_at = game.affairs.asked_at;
        absence::mark_silent(&mut game, seat, asked_at);
    }
    reseat(&mut game, seat, holder.clone(), desk.now);
    if let Holder::Player(user) = &holder {
        welcome(&mut game, seat, true, desk.now);
        message.pings.push(user.clone());
        message =
            message.with_buttons([Matter::at(&["game", "recap"]).button("Catch up", &game).styled(Style::Primary)]);
    }
    desk.proclaim(&game, message.with_buttons(posts::seat_buttons(&game)));
    match holder {
        _ if had_resigned => {
            let mut play = Play::resume(game, desk.position()?)?;
            play.reinstate(seat)?;
            play.finish(desk).map(drop)
        }
        Holder::Bot => Play::resume(game, desk.position()?)?.finish(desk).map(drop),
        _ => {
            desk.change.game = Some(game);
            Ok(())
        }
    }
}

/// Wipes the seat's slate for whoever has just taken it. Leaving and coming back wins no time.
pub fn welcome(game: &mut GameRecord, seat: SeatId, newcomer: bool, now: i64) {
    absence::mark_heard(game, seat);
    let overdue = game.affairs.clock.is_some_and(|clock| clock.due_at <= now);
    if overdue || (newcomer && game.waiting().any(|record| record.seat.id == seat)) {
        clock::give_full_time(game, now);
    }
}

/// `/game recap`: all that somebody needs to take up a seat, or to come back to it.
pub fn recap(desk: &Desk) -> Answer {
    let (game, seat) = desk.seated()?;
    let viewer = Viewer::Seat(seat.seat.id);
    let view = desk.position()?.view(viewer);
    let entries = log::numbered(&desk.fetched.log, Some(viewer));
    let secrets: Vec<_> = entries.iter().filter(|(_, entry)| entry.audience != Audience::All && !entry.void).collect();
    let recalled = secrets.iter().skip(secrets.len().saturating_sub(SECRETS_RECALLED));
    let mut lines = vec![format!("You play **{}** in {}.", seat.seat.name, posts::title(&game)), view.status()];
    lines.extend(game.affairs.last_reports.last().map(|report| {
        let told = shorten(&join(posts::lines_of(report).iter().map(|line| &line.text), "\n"), 400);
        format!("Last report:\n> {}", told.replace('\n', "\n> "))
    }));
    lines.extend(recalled.map(|(number, entry)| format!("🔒 `{number}` {}", shorten(&entry.text, 150))));
    let mut message = if seat.awaited || !seat.draft.is_empty() {
        orders::read_back(&game, &seat, &*view)
    } else {
        Message::new(format!("Nothing is asked of you now. {}", posts::waiting_for(&game)))
            .with_buttons(posts::order_buttons(&game))
    };
    message.text =
        format!("{}\n{}\n`/game log` has the whole story, and `/help` what to type.", join(lines, "\n"), message.text);
    let pictures = contained(|| view.draw(None, Some(&seat.draft)).ok()).flatten();
    Ok(message.with_files(pictures.unwrap_or_default()).into())
}
