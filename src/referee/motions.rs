//! Drastic steps, which are first confirmed by whoever proposes them and then, if that person plays, agreed
//! to by the other sides.

use super::desk::{Answer, Desk, Refused};
use super::matters::Matter;
use super::{Button, Message, Style, Value, gm, posts};
use crate::engine::Side;
use crate::store::{GameRecord, Holder, Measure, Motion, SeatRecord, UserId};
use crate::text::{join, list};

/// The motion with this number, or else the latest.
pub fn meant(game: &GameRecord, number: Option<u32>) -> Option<&Motion> {
    let is_meant = |motion: &&Motion| number.is_none_or(|number| number == motion.number);
    game.affairs.motions.iter().filter(|motion| stands(game, motion)).rfind(is_meant)
}

fn stands(game: &GameRecord, motion: &Motion) -> bool {
    match motion.measure {
        Measure::Draw => game.seat_of(&motion.by).is_some() && (motion.turn..=motion.turn + 1).contains(&game.turn),
        _ => motion.phase == game.phase.0,
    }
}

/// The sides that have yet to agree. The bot agrees to anything.
fn to_agree<'g>(game: &'g GameRecord, motion: &Motion) -> Vec<&'g Side> {
    let Some(own) = game.side_of(&motion.by).filter(|_| needs_consent(&motion.measure)) else { return Vec::new() };
    let is_asked = |side: &Side| game.seats.iter().any(|record| record.seat.side == *side && has_a_say(record));
    game.sides()
        .into_iter()
        .filter(|side| *side != own && is_asked(side) && !motion.agreed.contains(&side.id))
        .collect()
}

fn needs_consent(measure: &Measure) -> bool {
    !matches!(measure, Measure::End { winner: None, .. } | Measure::Replace { contested: false, .. })
}

fn button(game: &GameRecord, motion: &Motion, label: &str, agree: bool) -> Button {
    let answer = Matter::at(&["game", "answer"]).with("agree", Value::Boolean(agree));
    answer.with("proposal", Value::Integer(motion.number.into())).button(label, game)
}

fn names(sides: &[&Side]) -> String {
    list(sides.iter().map(|side| &side.name), "and")
}

pub fn propose(desk: &mut Desk, mut game: GameRecord, measure: Measure, confirmed: bool) -> Answer {
    let what = gm::describe(desk, &game, &measure)?;
    let by = desk.caller.user.clone();
    let superseded =
        |old: &Motion| old.by == by && std::mem::discriminant(&old.measure) == std::mem::discriminant(&measure);
    let mut motions = std::mem::take(&mut game.affairs.motions);
    motions.retain(|old| stands(&game, old) && !superseded(old));
    game.affairs.motions = motions;
    game.affairs.motions_made += 1;
    let number = game.affairs.motions_made;
    let motion =
        Motion { number, by, measure, turn: game.turn, phase: game.phase.0, tabled: false, agreed: Vec::new() };
    if confirmed {
        return advance(desk, game, motion);
    }
    let (next, label) = match &to_agree(&game, &motion)[..] {
        [] => ("Go ahead?".to_owned(), "Do it"),
        sides => (format!("Since you have played in this game, {} must agree. Ask them?", names(sides)), "Ask them"),
    };
    let buttons = [button(&game, &motion, label, true).styled(Style::Danger), button(&game, &motion, "Cancel", false)];
    game.affairs.motions.push(motion);
    desk.change.game = Some(game);
    Ok(Message::new(format!("This will {what}\n{next}")).with_buttons(buttons).into())
}

/// `/game draw`. Where one is on offer, it is the answer.
pub fn offer_draw(desk: &mut Desk) -> Answer {
    let (game, own) = desk.seated()?;
    let on_offer = |motion: &&Motion| matches!(motion.measure, Measure::Draw) && stands(&game, motion);
    if let Some(offer) = game.affairs.motions.iter().find(on_offer) {
        return answer(desk, true, Some(offer.number));
    }
    let opposed = |record: &SeatRecord| record.seat.side != own.seat.side && has_a_say(record);
    if !game.seats.iter().any(opposed) {
        return Err(
            "The bot takes no draws. `/game resign` concedes, and `/gm end` ends the game with no result.".into()
        );
    }
    propose(desk, game, Measure::Draw, true)
}

fn has_a_say(record: &SeatRecord) -> bool {
    !record.seat.is_umpires() && !matches!(record.holder, Holder::Bot | Holder::Resigned(_))
}

/// Carries the motion out if nobody else has a say, and otherwise asks those who have.
fn advance(desk: &mut Desk, mut game: GameRecord, mut motion: Motion) -> Answer {
    let sides = to_agree(&game, &motion);
    if sides.is_empty() {
        let agreed: Vec<_> = game.sides().into_iter().filter(|side| motion.agreed.contains(&side.id)).collect();
        let consent =
            if agreed.is_empty() { String::new() } else { format!(", with the consent of {},", names(&agreed)) };
        return gm::carry_out(desk, game, &motion.measure, &format!("{}{consent}", motion.by.mention()));
    }
    let waiting = format!("It waits for {} to agree.", names(&sides));
    if !std::mem::replace(&mut motion.tabled, true) {
        let seats = game.seats.iter().filter(|record| sides.contains(&&record.seat.side));
        let asked: Vec<UserId> = seats.filter_map(|record| record.player().cloned()).collect();
        let call = if asked.is_empty() { names(&sides) } else { join(asked.iter().map(UserId::mention), " ") };
        let what = gm::describe(desk, &game, &motion.measure)?;
        let proposal = match motion.measure {
            Measure::Draw => "offers a draw. The offer stands for this turn and the next.".into(),
            _ => format!("proposes to {what}"),
        };
        let text = format!("{} {proposal}\n{call}: do you agree?", motion.by.mention());
        let buttons = [button(&game, &motion, "Agree", true), button(&game, &motion, "Refuse", false)];
        desk.post(Message::new(text).pinging(asked).with_buttons(buttons).with_files(gm::exhibit(&motion.measure)));
    }
    let withdraw = button(&game, &motion, "Withdraw", false);
    let own = motion.by == desk.caller.user;
    game.affairs.motions.push(motion);
    desk.change.game = Some(game);
    Ok(Message::new(waiting).with_buttons(own.then_some(withdraw)).into())
}

pub fn answer(desk: &mut Desk, agree: bool, number: Option<u32>) -> Answer {
    let mut game = desk.unfinished()?;
    let user = desk.caller.user.clone();
    let mut motion = meant(&game, number).filter(|motion| motion.tabled || motion.by == user).cloned().ok_or(
        "No such proposal is waiting. It has been settled or withdrawn, or the game has moved on since it was made.",
    )?;
    game.affairs.motions.retain(|other| other.number != motion.number);
    if motion.by != user {
        motion.agreed.push(own_say(&game, &motion, &user)?.id.clone());
    } else if agree && !matches!(motion.measure, Measure::Draw) {
        gm::authorise(desk, &game)?;
    }
    if agree {
        return advance(desk, game, motion);
    }
    if motion.tabled {
        let text = match motion.by == user {
            true => format!("{} withdraws the proposal.", user.mention()),
            false => format!("{} refuses what {} proposed. Nothing changes.", user.mention(), motion.by.mention()),
        };
        desk.post(Message::new(text).pinging(Vec::from_iter((motion.by != user).then_some(motion.by))));
    }
    let reply = format!("It is dropped, and {} goes on as it was.", posts::title(&game));
    desk.change.game = Some(game);
    Ok(Message::new(reply).into())
}

/// The side for which the user answers.
fn own_say<'g>(game: &'g GameRecord, motion: &Motion, user: &UserId) -> Result<&'g Side, Refused> {
    let sides = to_agree(game, motion);
    let own = game.seat_of(user).map(|record| &record.seat.side).filter(|side| sides.contains(side));
    own.ok_or_else(|| match sides[..] {
        [] => format!("That is for {} to settle.", motion.by.mention()).into(),
        _ => format!("That is for a player of {} to answer.", names(&sides)).into(),
    })
}
