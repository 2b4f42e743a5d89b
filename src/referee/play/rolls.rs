//! Whose dice a roll uses. In a game's channel they are the game's, and the roll goes into its log.

use std::sync::atomic::Ordering;

use crate::dice::{Dice, Draw, Hope, Seed, Stake};
use crate::engine::{Audience, LogEntry};
use crate::referee::context::Context;
use crate::referee::error::{Answer, Result, refuse};
use crate::referee::message::{Button, Message, Reply};
use crate::store::{GameRecord, SecretRoll, SideRoll, Stage, UserId};
use crate::text::shorten;

/// In place of dice, a button names a secret roll by this and its key.
pub const SECRET: &str = "secret-";
/// The most dice that one roll may draw from a game's.
const MOST_DRAWS_A_ROLL: usize = 2000;
/// The most that a game records of rolls by each seat and by its GM.
const MOST_DRAWS_A_SEAT: u64 = 20_000;
/// The most that it records of all its spectators' rolls together.
const MOST_DRAWS_OF_SPECTATORS: u64 = 5000;

/// Who sees a roll.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Publicly,
    Privately,
    ToGm,
}

impl Shown {
    pub fn unless(private: bool) -> Self {
        if private { Self::Privately } else { Self::Publicly }
    }

    /// Whether the roll leaves a record, and so must wait for the channel's lock.
    pub fn is_recorded(self, cx: &Context) -> bool {
        self == Self::ToGm || self.game(cx).is_some()
    }

    /// The game whose dice it draws. A spectator's private roll is no business of the game's.
    fn game(self, cx: &Context) -> Option<&GameRecord> {
        let game = cx.game.as_ref().filter(|game| game.stage == Stage::Playing)?;
        (self != Self::Privately || game.seat_of(&cx.caller.user).is_some()).then_some(game)
    }
}

/// What came of throwing dice, in markdown: the part that is logged, and the whole reply around it.
pub struct RollOutput {
    pub logged: String,
    /// Its text follows what is logged.
    pub rest: Message,
}

/// Runs `work` with the right dice and a purpose for each draw, and gives the reply to `command`.
pub fn throw(
    cx: &mut Context,
    command: &str,
    shown: Shown,
    work: impl FnOnce(&mut Dice, &str) -> Result<RollOutput>,
) -> Answer {
    if shown == Shown::ToGm && cx.caller.server.is_none() {
        refuse!("There is no GM here. Use `private:true` to roll for yourself alone.");
    }
    let game = shown.game(cx).cloned();
    let mut dice = game.as_ref().map_or_else(|| Ok(loose_dice(cx)), |game| game_dice(cx, game))?;
    let mut thrown = work(&mut dice, &format!("{command} by {}", cx.caller.user));
    let mut draws = dice.take_draws();
    // That it needed more follows from these draws alone, so the rest stay secret and unspent.
    if game.is_some() && draws.len() > MOST_DRAWS_A_ROLL {
        draws.truncate(MOST_DRAWS_A_ROLL);
        thrown = Err(format!(
            "In a game's channel one roll draws {MOST_DRAWS_A_ROLL} dice at most, counting \
             rerolls and explosions, so that one is void. Roll it in another channel."
        )
        .into());
    }

    let signed = thrown.as_ref().ok().map(|thrown| format!("🎲 {} {}", cx.who(), thrown.logged));
    // Dice are spent even if the roll failed, or its refusal would betray the next ones.
    if let Some(game) = game.filter(|_| signed.is_some() || !draws.is_empty()) {
        record(cx, game, shown, signed.as_deref(), draws);
    }
    let (signed, rest) = match thrown {
        Ok(thrown) => (signed.unwrap_or_default(), thrown.rest),
        Err(why) => return Ok(Reply { ok: false, ..why.into_message().into() }),
    };
    if shown == Shown::ToGm {
        keep_for_gm(cx, signed.clone());
    }
    Ok(Message { text: signed + &rest.text, ..rest }.into())
}

fn loose_dice(cx: &Context) -> Dice {
    // Games are numbered up from 0, so these are numbered down.
    let numbered = cx
        .repeatable
        .as_ref()
        .map(|run| Seed::numbered(run.seed, u64::MAX - run.rolls.fetch_add(1, Ordering::Relaxed)));
    Dice::new(numbered.unwrap_or_else(Seed::random), 0)
}

/// Whose allowance of draws the user's rolls come out of, and how large it is.
fn allowance(game: &GameRecord, user: &UserId) -> (String, u64) {
    match game.seat_of(user) {
        Some(record) => (record.seat.name.clone(), MOST_DRAWS_A_SEAT),
        None if game.is_run_by(user) => ("the GM".into(), MOST_DRAWS_A_SEAT),
        None => ("spectators".into(), MOST_DRAWS_OF_SPECTATORS),
    }
}

fn game_dice(cx: &Context, game: &GameRecord) -> Result<Dice> {
    let (whose, most) = allowance(game, &cx.caller.user);
    if game.meta.rolled.get(&whose).is_some_and(|drawn| *drawn >= most) {
        refuse!(
            "This game has recorded its limit of {most} dice for {whose}. Roll in another \
             channel."
        );
    }
    Ok(game.seed.map_or_else(|| loose_dice(cx), |seed| Dice::new(seed, game.draws)))
}

/// Adds a roll to the game's log and draws. With no `text`, it was void.
fn record(
    cx: &mut Context,
    mut game: GameRecord,
    shown: Shown,
    text: Option<&str>,
    mut draws: Vec<Draw>,
) {
    let user = &cx.caller.user;
    if let Some(own) = game.seat_of(user).filter(|_| text.is_some() && shown == Shown::Publicly) {
        let stake = Stake { side: own.seat.side.id.clone(), hope: Hope::High };
        draws.iter_mut().for_each(|draw| draw.stake = Some(stake.clone()));
    }
    let told = [user].into_iter().chain((shown == Shown::ToGm).then_some(&game.gm));
    let told = Audience::only(told.filter_map(|user| game.seat_of(user)).map(|it| it.seat.id));
    let audience = if shown == Shown::Publicly { Audience::All } else { told };
    let text = match text {
        Some(text) => shorten(&text.replace('\n', " "), 1750),
        None => format!("🎲 {} made a roll that was void.", cx.who()),
    };
    let (whose, _) = allowance(&game, user);
    *game.meta.rolled.entry(whose).or_default() += draws.len().max(1) as u64;
    game.draws += draws.len() as u64;
    let log = vec![LogEntry { turn: game.turn, audience, text }];
    cx.change.side_roll = Some(SideRoll { log, draws });
    cx.save(game);
}

/// Stores a secret roll, and posts the button that shows it to the GM.
fn keep_for_gm(cx: &mut Context, text: String) {
    let gm = cx.unfinished().ok().map(|game| game.gm);
    let key = format!("{:016x}", rand::random::<u64>());
    let for_whom = match &gm {
        Some(gm) if *gm == cx.caller.user => String::new(),
        Some(gm) => format!(" for {}", gm.mention()),
        None => " for whoever manages this channel".to_owned(),
    };
    let see = Button::new("See the roll", format!("/roll dice:{SECRET}{key} private:true"));
    let pings = gm.iter().filter(|gm| **gm != cx.caller.user).cloned().collect();
    let post = Message::new(format!("🎲 {} rolled in secret{for_whom}.", cx.who()));
    cx.post(post.with_buttons([see]).pinging(pings));
    cx.change.secret_roll = Some(SecretRoll { key, roller: cx.caller.user.clone(), gm, text });
}
