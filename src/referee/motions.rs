//! Drastic steps, which are first confirmed by whoever proposes them and then, if that person plays, agreed
//! to by the other sides.

use super::desk::{Answer, Desk, Refused};
use super::matters::Matter;
use super::{Button, Message, Style, Value, absence, clock, gm, posts};
use crate::engine::Side;
use crate::store::{GameRecord, Measure, Motion, SeatRecord, Stage, UserId};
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

/// The sides that have yet to agree.
fn to_agree<'g>(game: &'g GameRecord, motion: &Motion, now: i64) -> Vec<&'g Side> {
    let Some(own) = game.side_of(&motion.by) else { return Vec::new() };
    let is_asked = |record: &SeatRecord| has_a_say(record) && must_agree(game, record, &motion.measure, now);
    let is_asked = |side: &Side| game.seats.iter().any(|record| record.seat.side == *side && is_asked(record));
    game.sides()
        .into_iter()
        .filter(|side| *side != own && is_asked(side) && !motion.agreed.contains(&side.id))
        .collect()
}

/// Whether a GM who plays needs this opponent's consent.
fn must_agree(game: &GameRecord, record: &SeatRecord, measure: &Measure, now: i64) -> bool {
    match measure {
        Measure::End { winner: None, .. } => false,
        Measure::End { .. } => {
            let misses = game.affairs.clock.map_or(0, |clock| clock.patience).max(clock::USUAL_PATIENCE);
            !absence::is_absent(game, record, misses, now)
        }
        Measure::Replace { seat, contested, .. } => {
            *contested && game.seat(*seat).is_some_and(|replaced| replaced.seat.side == record.seat.side)
        }
        // One phase may be forced unasked, but not a run of them.
        Measure::Force => {
            record.player().is_some()
                && game.waiting().any(|late| late.seat.id == record.seat.id)
                && game.affairs.silent_since.contains_key(&record.seat.id)
                && !absence::is_absent(game, record, 1, now)
        }
        Measure::Clock(_) => record.player().is_some(),
        Measure::Rewind { .. } | Measure::Edit { .. } | Measure::Table { .. } | Measure::Draw => true,
    }
}

/// Whether the caller could not do this alone.
pub fn needs_consent(desk: &Desk, game: &GameRecord, measure: &Measure) -> bool {
    let Some(own) = game.side_of(&desk.caller.user) else { return false };
    let mut opponents = game.seats.iter().filter(|record| record.seat.side != *own && has_a_say(record));
    opponents.any(|record| must_agree(game, record, measure, desk.now))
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
    let (next, label) = match &to_agree(&game, &motion, desk.now)[..] {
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

/// A bot that plays a seat of its own has no say. One that holds a person's seat does not speak for them.
fn has_a_say(record: &SeatRecord) -> bool {
    !record.seat.is_umpires() && record.last_player().is_some()
}

/// Who may answer for a side: its players, or with none, those who last held its seats.
fn speakers(game: &GameRecord, side: &Side) -> Vec<UserId> {
    let seats = || game.seats.iter().filter(|record| record.seat.side == *side);
    let players: Vec<UserId> = seats().filter_map(SeatRecord::player).cloned().collect();
    if players.is_empty() { seats().filter_map(SeatRecord::last_player).cloned().collect() } else { players }
}

fn name(motion: &Motion) -> String {
    let what = match motion.measure {
        Measure::Draw => "offer of a draw",
        Measure::Rewind { .. } => "proposal to rewind",
        Measure::Edit { .. } => "proposal to edit the position",
        Measure::Table { .. } => "proposal of a house table",
        Measure::Replace { .. } => "proposal to replace a player",
        Measure::Force => "proposal to force the phase",
        Measure::Clock(_) => "proposal to shorten the deadlines",
        Measure::End { .. } => "proposal to end the game",
    };
    format!("{}'s {what}", motion.by.mention())
}

/// For `/game status`: a line for each proposal that waits for an answer, or has lately lapsed.
pub fn status_lines(game: &GameRecord, now: i64) -> String {
    let line = |motion: &Motion| match stands(game, motion) {
        true => Some(format!("{} waits for {}: `/game answer`.\n", name(motion), names(&to_agree(game, motion, now)))),
        false => {
            (motion.turn..=motion.turn + 2).contains(&game.turn).then(|| format!("{} has lapsed.\n", name(motion)))
        }
    };
    game.affairs.motions.iter().filter(|motion| motion.tabled).filter_map(line).collect()
}

/// What the channel is told of proposals that the game's moving on has ended unanswered.
pub fn lapsed(before: &GameRecord, after: &GameRecord) -> Option<Message> {
    let has_lapsed = |motion: &&Motion| motion.tabled && stands(before, motion) && !stands(after, motion);
    let lines = after.affairs.motions.iter().filter(has_lapsed).map(|motion| format!("{} has lapsed.", name(motion)));
    Some(join(lines, "\n")).filter(|text| !text.is_empty() && after.stage == Stage::Playing).map(Message::new)
}

/// Carries the motion out if nobody else has a say, and otherwise asks those who have.
fn advance(desk: &mut Desk, mut game: GameRecord, mut motion: Motion) -> Answer {
    let sides = to_agree(&game, &motion, desk.now);
    if sides.is_empty() {
        let agreed: Vec<_> = game.sides().into_iter().filter(|side| motion.agreed.contains(&side.id)).collect();
        let consent =
            if agreed.is_empty() { String::new() } else { format!(", with the consent of {},", names(&agreed)) };
        return gm::carry_out(desk, game, &motion.measure, &format!("{}{consent}", motion.by.mention()));
    }
    let waiting = format!("It waits for {} to agree.", names(&sides));
    if !std::mem::replace(&mut motion.tabled, true) {
        let asked: Vec<UserId> = sides.iter().flat_map(|side| speakers(&game, side)).collect();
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
        motion.agreed.push(own_say(&game, &motion, &user, desk.now)?.id.clone());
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
fn own_say<'g>(game: &'g GameRecord, motion: &Motion, user: &UserId, now: i64) -> Result<&'g Side, Refused> {
    let sides = to_agree(game, motion, now);
    let speaks_for = |side: &&Side| speakers(game, side).contains(user);
    let own = sides.iter().copied().find(speaks_for);
    own.ok_or_else(|| match sides[..] {
        [] => format!("That is for {} to settle.", motion.by.mention()).into(),
        _ => format!("That is for a player of {} to answer.", names(&sides)).into(),
    })
}
