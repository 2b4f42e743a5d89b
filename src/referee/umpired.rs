//! Games whose GM has a seat of their own, from which they see everything and judge each turn.

use super::desk::{Answer, Desk, Refused};
use super::{Message, posts, substitutes};
use crate::engine::{Audience, Cast, LogEntry, Scenario, Viewer};
use crate::map::Backdrop;
use crate::store::{GameRecord, Holder, SeatRecord, UserId};
use crate::text::join;

/// The seats asked for at `/game new`, if they are not the scenario's own. A GM who plays cannot also judge.
pub fn cast(scenario: &dyn Scenario, names: Option<&str>, gm_plays: bool) -> Option<Cast> {
    let listed = names.iter().flat_map(|names| names.split([',', ';'])).map(str::trim).filter(|name| !name.is_empty());
    let cast = Cast { names: listed.map(str::to_owned).collect(), umpired: !gm_plays };
    (names.is_some() || (gm_plays && scenario.briefing().is_umpired())).then_some(cast)
}

/// Gives the GM's seat, if the game has one, to the GM.
pub fn seat_gm(game: &mut GameRecord, now: i64) -> Result<(), Refused> {
    let Some(seat) = game.seats.iter().map(|record| &record.seat).find(|seat| seat.is_umpires()).cloned() else {
        return Ok(());
    };
    if game.side_of(&game.gm).is_some() {
        return Err(format!("{} has played in this game, and its GM sees every secret.", game.gm.mention()).into());
    }
    let gm = Holder::Player(game.gm.clone());
    substitutes::reseat(game, seat.id, gm, now);
    Ok(())
}

/// A GM who judges is told of the start, since the first orders are not asked of them.
pub fn to_wake(game: &GameRecord) -> Vec<UserId> {
    game.seats.iter().filter(|record| record.seat.is_umpires()).filter_map(SeatRecord::player).cloned().collect()
}

/// Tells those whom the GM has just written to in private, or the GM of a player's note.
pub fn knock(game: &GameRecord, from: &UserId, entries: &[&LogEntry]) -> Option<Message> {
    game.seats.iter().find(|record| record.seat.is_umpires())?;
    let reads = |record: &&SeatRecord| {
        entries.iter().any(|it| it.audience != Audience::All && it.audience.includes(Viewer::Seat(record.seat.id)))
    };
    let readers = game.seats.iter().filter(reads).filter_map(SeatRecord::player);
    let readers: Vec<UserId> = readers.filter(|user| *user != from).cloned().collect();
    let text =
        format!("✉ {}: a private message from {}.", join(readers.iter().map(UserId::mention), " "), from.mention());
    (!readers.is_empty()).then(|| Message::new(text).pinging(readers).with_buttons([posts::view_button(game)]))
}

/// `/gm map`.
pub fn lay_map(desk: &mut Desk, mut game: GameRecord, file: &[u8]) -> Answer {
    let mut position = desk.position()?;
    let backdrop = Backdrop::read(file).map_err(|error| error.to_string())?;
    position.lay_backdrop(&backdrop)?;
    let pictures = position.view(Viewer::Spectator).draw(None, None).map_err(|error| error.to_string())?;
    let text = format!("{} lays a new map.", desk.caller.user.mention());
    desk.proclaim(&game, Message::new(text).with_files(pictures));
    game.affairs.backdrop = Some(backdrop.clone());
    (desk.change.game, desk.change.backdrop) = (Some(game), Some(backdrop));
    Ok(Message::new("The map is laid. `/help` shows how to place counters on it.").into())
}
