//! A map game's battles, each a game of its own in a thread.
//!
//! The map's record keeps a link to each, outside its snapshot. A result is written into its link
//! once, and the position takes it in whenever it waits for that battle. So neither a repeated post
//! nor a rewind counts a loss twice.

use super::advance::Advance;
use super::lobby::{self, Setup};
use super::scenarios::Chosen;
use crate::engine::engagement::{Aftermath, Staged};
use crate::engine::{Position, SeatId};
use crate::referee::context::Context;
use crate::referee::error::{Error, Result, refuse};
use crate::referee::isolation::contained;
use crate::referee::load::OpenData;
use crate::referee::message::Message;
use crate::referee::posts;
use crate::store::{BattleLink, Change, Clock, GameId, GameRecord, Holder};
use crate::text::{UserText, list};

/// Starts the battle in the context's channel, unless it has been started.
pub fn open(cx: &mut Context, data: &OpenData, mut map: GameRecord, key: u32) {
    let is_due = |link: &BattleLink| link.key == key && link.thread.is_none();
    let Some(nth) = map.meta.battles.iter().position(is_due) else { return };
    let link = map.meta.battles[nth].clone();
    let (title, thread) = (UserText::new(link.engagement.title()), cx.caller.channel.clone());
    let news = match contained(|| start(cx, data, &map, &link)).unwrap_or(Err(Error::Bug)) {
        Ok(()) => Message::new(format!("⚔ **{title}** is fought in {}.", thread.mention())),
        Err(why) => {
            cx.change = Change::default();
            let (gm, number) = (map.gm.mention(), link.engagement.number);
            let way_on = format!("`/o cancel battle {number}` frees its counters.");
            Message::new(format!("{gm}: **{title}** could not be opened. {why} {way_on}"))
                .pinging(vec![map.gm.clone()])
        }
    };
    map.meta.battles[nth].thread = Some(thread);
    cx.change.map = Some((Box::new(map), news.into_post()));
}

fn start(cx: &mut Context, data: &OpenData, map: &GameRecord, link: &BattleLink) -> Result<()> {
    if cx.unfinished().is_ok() {
        refuse!("Its thread already has a game.");
    }
    let engagement = &link.engagement;
    let rules = cx.catalogue.game(&engagement.rules).ok_or(Error::Bug)?;
    let Staged { scenario, owners } = rules.stage(engagement)?;
    let chosen = Chosen { scenario, text: String::new(), is_built_in: true };
    let (mut game, _) = lobby::new_game(cx, data, &chosen, &Setup::default())?;
    (game.meta.battle_of, game.meta.deputy) = (Some((map.id, link.key)), map.meta.deputy.clone());
    game.meta.clock = map.meta.clock.clone().map(|clock| Clock { paused_with: None, ..clock });
    // The map has decided the odds.
    game.meta.unrated = true;
    let player = |owner: Option<SeatId>| map.seat(owner?)?.player().cloned();
    for (record, owner) in game.seats.iter_mut().zip(owners) {
        record.holder = player(owner).map_or(Holder::Bot, Holder::Player);
    }
    let [attacker, defender] = engagement
        .forces
        .each_ref()
        .map(|force| list(force.contingents.iter().map(|it| UserText::new(&it.leader)), "and"));
    let opening = format!(
        "**{}**. {attacker} against {defender}, by the rules of {}. When it ends, its losses go \
         back to {} in {}.",
        UserText::new(engagement.title()),
        rules.title(),
        posts::title(map),
        map.channel.mention()
    );
    lobby::launch(cx, &data.start, game, &*chosen.scenario, &opening, "")?;
    lobby::ping_the_unasked(cx, "this is your battle.");
    Ok(())
}

/// Takes the result of a battle that has ended to its map, which is the context's game. With no
/// `position`, as when that will not load, nothing is lost.
pub fn report(
    cx: &mut Context,
    (map, key): (GameId, u32),
    battle: &GameRecord,
    position: Option<&dyn Position>,
) {
    let Some(mut game) = cx.playing().ok().filter(|game| game.id == map) else { return };
    let is_due = |link: &&mut BattleLink| link.key == key && link.aftermath.is_none();
    let Some(link) = game.meta.battles.iter_mut().find(is_due) else { return };
    let winner = battle.sides().iter().position(|side| battle.is_won_by(side));
    let fates = position.and_then(|it| contained(|| it.fates(&link.engagement, winner)));
    let summary = battle.outcome.clone().unwrap_or_default();
    link.aftermath = Some(Aftermath { summary, fates: fates.unwrap_or_default() });

    let (engagement, gm) = (link.engagement.clone(), game.gm.clone());
    let concluded = contained(|| {
        let position = cx.position()?;
        let is_awaited = position.engagements().contains(&engagement);
        Advance::resume(game.clone(), position)?.finish(cx).map(|_| is_awaited)
    });
    match concluded {
        Some(Ok(true)) => {
            let title = UserText::new(engagement.title());
            let text = format!("⚔ {}: the losses of **{title}** are on the map.", gm.mention());
            cx.post(Message::new(text).with_buttons([posts::view_button(&game)]).pinging(vec![gm]));
        }
        Some(Ok(false)) => {}
        // The link keeps the result for a position that will load.
        _ => {
            cx.change = Change::default();
            cx.save(game);
        }
    }
}
