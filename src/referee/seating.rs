//! Taking a seat, leaving it and resigning.

use super::desk::{Answer, Desk, Refused, contained};
use super::play::Play;
use super::{Button, Command, Message, Stamp, Style, lobby, posts, substitutes};
use crate::engine::names::{Found, find, fold};
use crate::engine::{Seat, SeatId, Side};
use crate::store::{GameRecord, Holder, SeatRecord, Stage, UserId};
use crate::text::{UserText, join, list};

/// The seats that a typed side or seat stands for.
fn named(game: &GameRecord, typed: &str) -> Result<Vec<SeatId>, Refused> {
    let of_side = |side: &Side| -> Vec<_> {
        game.seats.iter().filter(|record| record.seat.side == *side).map(|record| record.seat.id).collect()
    };
    let seats = || game.seats.iter().map(|record| &record.seat);
    let sides = seats().flat_map(|seat| [(&seat.side.id, of_side(&seat.side)), (&seat.side.name, of_side(&seat.side))]);
    let typed = typed.strip_prefix("the ").unwrap_or(typed);
    for found in [find(typed, sides), find(typed, seats().map(|seat| (&seat.name, vec![seat.id])))] {
        if let Found::One(ids) = found {
            return Ok(ids);
        }
    }
    let mut known: Vec<_> = seats().map(|seat| format!("`{}`", seat.side.id)).collect();
    known.dedup();
    Err(format!("{} has no side called “{}”. Use {}.", posts::title(game), UserText::echo(typed), list(known, "or"))
        .into())
}

pub fn side_named(game: &GameRecord, typed: &str) -> Result<Side, Refused> {
    let first = named(game, typed)?.first().and_then(|id| game.seat(*id)).ok_or(super::desk::BUG)?;
    Ok(first.seat.side.clone())
}

/// The one seat that is meant. A seat's own name comes before its side's.
pub fn seat_named(game: &GameRecord, typed: &str) -> Result<SeatRecord, Refused> {
    let exact = game.seats.iter().find(|record| fold(&record.seat.name) == fold(typed));
    let ids = exact.map_or_else(|| named(game, typed), |record| Ok(vec![record.seat.id]))?;
    match ids.iter().filter_map(|id| game.seat(*id)).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        ref several => {
            let names = list(several.iter().map(|record| format!("`seat:{}`", record.seat.name)), "or");
            Err(format!("That side has several seats. Use {names}.").into())
        }
    }
}

/// Seats the user: where they were invited, or else in the first free seat of the side.
pub fn take(game: &mut GameRecord, user: &UserId, side: Option<&str>) -> Result<Seat, Refused> {
    if let Some(own) = game.seat_of(user) {
        return Err(format!(
            "You already play {}, and a player holds one seat. `/game leave` gives it up.",
            own.seat.name
        )
        .into());
    }
    let wanted = side.map(|typed| named(game, typed)).transpose()?;
    let is_wanted = |record: &&SeatRecord| wanted.as_ref().is_none_or(|ids| ids.contains(&record.seat.id));
    let invitation = Holder::Invited(user.clone());
    let free: Vec<_> = game
        .seats
        .iter()
        .filter(is_wanted)
        .filter(|seat| {
            seat.holder == Holder::Open
                || seat.holder == invitation
                || (seat.holder == Holder::Bot && seat.is_offered())
                || (seat.is_vacant() && seat.former_users.contains(user))
        })
        .collect();
    if free.is_empty() {
        let held = join(game.seats.iter().filter(is_wanted).map(posts::seat_line), " · ");
        let text = format!("{} free. {held}", if side.is_some() { "That side is not" } else { "No seat is" });
        return Err(Refused(Message::new(text).with_buttons(posts::seat_buttons(game))));
    }
    let known = game.sides_known_to(user);
    let fair = free.into_iter().filter(|seat| known.iter().all(|side| **side == seat.seat.side));
    let Some(chosen) =
        fair.min_by_key(|seat| (seat.holder != invitation, seat.seat.optional)).map(|record| record.seat.clone())
    else {
        return Err(
            "You have played or acted for another side in this game and know its secrets, so you cannot change sides."
                .into(),
        );
    };
    for record in &mut game.seats {
        if record.seat == chosen {
            record.holder = Holder::Player(user.clone());
        } else if record.holder == invitation {
            record.holder = Holder::Open;
        }
    }
    if chosen.is_umpires() {
        game.gm = user.clone();
    }
    Ok(chosen)
}

pub fn join_game(desk: &mut Desk, side: Option<&str>) -> Answer {
    let mut game = desk.unfinished()?;
    let user = desk.caller.user.clone();
    let seat = take(&mut game, &user, side)?;
    let title = posts::title(&game);
    let mut reply = Message::new(format!("You play **{}** in {title}.", seat.name));
    if game.stage == Stage::Playing {
        desk.post(Message::new(format!("{} takes over {}.", user.mention(), seat.name)));
        let newcomer = game.seats.iter().all(|record| !record.former_users.contains(&user));
        substitutes::welcome(&mut game, seat.id, newcomer, desk.now);
        desk.game = Some(game.clone());
        // Even a game that will not load can be joined, and so ended.
        reply = substitutes::recap(desk).map_or(reply, |recap| recap.message);
    } else if game.seats.iter().any(SeatRecord::is_vacant) {
        desk.post(posts::lobby(&game, &format!("{} joins {title}.", user.mention())));
    } else {
        lobby::begin(desk, game, &format!("{title} begins."))?;
        return Ok(reply.into());
    }
    desk.change.game = Some(game);
    Ok(reply.into())
}

pub fn leave(desk: &mut Desk, heir: Option<&UserId>) -> Answer {
    let mut game = desk.unfinished()?;
    if let Some(heir) = heir {
        check_heir(&game, &desk.caller.user, heir)?;
    }
    let user = desk.caller.user.clone();
    let title = posts::title(&game);
    let playing = game.stage == Stage::Playing;
    match game.seats.iter().find(|record| record.is_held_or_kept_for(&user)).map(|record| record.seat.id) {
        Some(seat) => {
            substitutes::reseat(&mut game, seat, heir.cloned().map_or(Holder::Open, Holder::Invited), desk.now)
        }
        None if !playing && game.gm == user => {}
        None => return Err(format!("You hold no seat in {title}.").into()),
    }
    if !playing && game.gm == user {
        let next = game.players().next().or(heir).cloned();
        match next {
            Some(next) => game.gm = next,
            None => game.stage = Stage::Withdrawn,
        }
    }
    let left = format!("{} leaves {title}.", user.mention());
    let next =
        heir.map_or_else(|| "Whoever joins next takes".into(), |heir| format!("{} is invited to take", heir.mention()));
    let (post, reply) = match game.stage {
        Stage::Withdrawn => {
            (Message::new(format!("{} withdraws {title}.", user.mention())), format!("{title} is withdrawn."))
        }
        Stage::Playing => (
            Message::new(format!("{left} {next} over the seat, with its secrets and its draft."))
                .with_buttons(posts::seat_buttons(&game)),
            format!("You have left {title}. `/game join` takes the seat back until somebody else has."),
        ),
        _ => (posts::lobby(&game, &left), format!("You have left {title}.")),
    };
    desk.post(post.pinging(heir.into_iter().cloned().collect()));
    desk.change.game = Some(game);
    Ok(Message::new(reply).into())
}

/// A seat is kept only for somebody who could take it.
fn check_heir(game: &GameRecord, user: &UserId, heir: &UserId) -> Result<(), Refused> {
    let own = game.seat_of(user).ok_or("You hold no seat to hand over.")?;
    let barred = |other: &SeatRecord| {
        other.is_held_or_kept_for(heir) || (other.seat.side != own.seat.side && other.former_users.contains(heir))
    };
    match game.seats.iter().find(|other| barred(other)) {
        Some(other) => Err(format!("{} cannot take your seat, having had {}.", heir.mention(), other.seat.name).into()),
        None => Ok(()),
    }
}

pub fn resign(desk: &mut Desk, confirm: bool) -> Answer {
    if desk.unfinished()?.stage == Stage::Lobby {
        return Err(
            "The game has not started, so there is nothing to concede. `/game leave` gives up your seat.".into()
        );
    }
    let (mut game, SeatRecord { seat, .. }) = desk.seated()?;
    let title = posts::title(&game);
    if !confirm {
        let stamp = Some(Stamp::of(&game));
        let text = format!(
            "Resign {title} as {}? It cannot be undone. To let somebody else play on, leave instead.",
            seat.name
        );
        let buttons = [
            Button::new("Resign", Command::Resign { confirm: true }, stamp).styled(Style::Danger),
            Button::new("Leave instead", Command::Leave { to: None }, stamp),
        ];
        return Ok(Message::new(text).with_buttons(buttons).into());
    }
    let news = format!("{} ({}) resigns.", desk.caller.user.mention(), seat.name);
    desk.post(Message::new(&news));
    let by_the_rules = contained(|| {
        let mut play = Play::resume(game.clone(), desk.position()?)?;
        play.resign(seat.id)?;
        play.finish(desk)
    });
    if !matches!(by_the_rules, Some(Ok(_))) {
        // Whatever is wrong with a game, it must not hold its channel for ever.
        let mut others: Vec<_> =
            game.seats.iter().map(|other| other.seat.side.clone()).filter(|side| *side != seat.side).collect();
        others.dedup();
        let winner = others.pop().filter(|_| others.is_empty());
        let outcome = format!("It could not be played on, and ends with the resignation of {}.", seat.name);
        desk.post(posts::cut_short(&mut game, winner, outcome));
        desk.change.game = Some(game);
    }
    Ok(Message::new(format!("You have resigned {title}.")).into())
}
