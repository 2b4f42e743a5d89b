//! Opening a league's game in its thread, and keeping it in step with the league.

use super::{season, wording};
use crate::referee::context::Context;
use crate::referee::error::{Error, Result, refuse};
use crate::referee::isolation::contained;
use crate::referee::load::OpenData;
use crate::referee::message::{Button, Message};
use crate::referee::play::lobby::{self, Setup};
use crate::referee::play::scenarios::{Chosen, choose};
use crate::referee::play::{results, seats};
use crate::referee::posts;
use crate::store::{Change, Fixture, Holder, League, LeagueChange, Stage, Verdict};

/// Starts the fixture's game in the context's channel, unless it has one or needs none.
pub fn open(cx: &mut Context, data: &OpenData, mut league: League, nth: usize) {
    let is_due = |it: &Fixture| it.is_in_play() && it.game.is_none();
    if league.is_over() || !league.fixtures.get(nth).is_some_and(is_due) {
        return;
    }
    let news = match contained(|| start(cx, data, &league, nth)).unwrap_or(Err(Error::Bug)) {
        Ok(()) => {
            league.fixtures[nth].game = Some((data.id, cx.caller.channel.clone()));
            Message::new(wording::fixture_line(&league, nth))
        }
        // To try again would only fail again, and hold up both players' other games.
        Err(why) => {
            cx.change = Change::default();
            season::decide(&mut league, nth, Verdict::Forfeit([true; 2]));
            let (number, organiser) = (nth + 1, &league.organiser);
            let text = format!(
                "{}: game {number} could not be opened, so neither player scores. {why} `/league \
                 correct` can give it a result, or have it played again.",
                organiser.mention()
            );
            Message::new(text).pinging(vec![organiser.clone()])
        }
    };
    let posts = vec![news.into_post()];
    cx.change.league = Some(LeagueChange { posts, ..LeagueChange::new(league) });
}

fn start(cx: &mut Context, data: &OpenData, league: &League, nth: usize) -> Result<()> {
    if cx.unfinished().is_ok() {
        refuse!("Its thread already has a game.");
    }
    let fixture = &league.fixtures[nth];
    let scenario = &league.scenarios[fixture.scenario];
    let chosen = match &scenario.file {
        Some(text) => Chosen::read(&cx.catalogue, text.clone())?,
        None => choose(&cx.catalogue, &[], &scenario.id)?,
    };
    // Naming a side leaves out the seat of a GM who judges.
    let (side, options) = (Some(scenario.sides[0].clone()), Some(scenario.options.clone()));
    let (mut game, _) =
        lobby::new_game(cx, data, &chosen, &Setup { side, options, ..Setup::default() })?;
    (game.meta.league, game.meta.clock) = (Some(league.id), league.clock.clone());
    let players = fixture.players.map(|player| league.entrants[player].user.clone());
    let seats = game.seats.iter_mut().filter(|record| !record.seat.optional);
    seats.zip(&players).for_each(|(seat, user)| seat.holder = Holder::Player(user.clone()));

    let by_agreement = match chosen.scenario.briefing().is_umpired() {
        true => {
            " When it is decided, give the result with `/game result`. If you play it elsewhere, \
                 `/done` before each deadline keeps your seat."
        }
        false => "",
    };
    let opening = format!(
        "{}, game {} ({}): {}. The table is in {}.{by_agreement}",
        wording::title(league),
        nth + 1,
        wording::round_name(league, fixture.round),
        posts::title(&game),
        league.channel.mention()
    );
    lobby::begin(cx, &data.start, game, &opening)?;
    lobby::ping_the_unasked(cx, "this is your game. Nothing is asked of you yet.");
    Ok(())
}

/// Ends the fixture's game if the league has given it a result, or else seats any substitute.
pub fn catch_up(cx: &mut Context, league: &League, fixture: &Fixture) {
    let id = fixture.game.as_ref().map(|(id, _)| *id);
    let game = cx.game.clone().filter(|game| Some(game.id) == id && game.stage == Stage::Playing);
    let Some(mut game) = game else { return };
    if let Some(verdict) = fixture.verdict {
        let (title, said) = (wording::title(league), wording::verdict(league, fixture, verdict));
        results::overrule(cx, &mut game, verdict, format!("In {title}, {said}"));
    } else {
        let seats = game.seats.iter().filter(|record| !record.seat.optional);
        let seats: Vec<_> = seats.map(|record| record.seat.clone()).collect();
        for (seat, player) in seats.into_iter().zip(fixture.players) {
            let entrant = &league.entrants[player];
            // Whoever has had a seat here has chosen to leave it, or knows too much.
            if !game.sides_known_to(&entrant.user).is_empty() {
                continue;
            }
            seats::reseat(&mut game, seat.id, Holder::Player(entrant.user.clone()), cx.now);
            seats::welcome(&mut game, seat.id, true, cx.now);
            let text = format!("{} takes over {}.", entrant.user.mention(), seat.name);
            let recap = Button::new("Catch up", "/game recap").at(&game).primary();
            cx.announce(
                &game,
                Message::new(text).pinging(vec![entrant.user.clone()]).with_buttons([recap]),
            );
        }
    }
    cx.save(game);
}
