//! Beginning a campaign, adding games to it and opening the next.

use super::current::{announce, its_gm, own_game, participants};
use crate::referee::command::Opponent;
use crate::referee::commands::suggest;
use crate::referee::load::{OpenData, OwnScenarios};
use crate::referee::play::campaign::{overview, title};
use crate::referee::play::lobby::{self, Setup};
use crate::referee::play::scenarios::{Chosen, MOST_FILE_KB, check_options, choose, choose_all};
use crate::referee::prelude::*;
use crate::store::{Campaign, Clock, Holder, Leg};

const MOST_GAMES: usize = 40;
const CARRY: &str =
    "Battles that follow each other carry their forces over, where their rules allow";

command! {
    CampaignNew ["campaign", "new"] "Begin a campaign in this channel, and open its first game" {
        campaign: String = Kind::Text(1000),
            "A built-in campaign, or scenarios with commas between", suggest: suggest::scenarios;
        side: Option<String> = NAME, "The side that you take", suggest: suggest::side;
        opponent: Option<Opponent> = NAME, "An @mention, or bot. Leave it out to let anyone join";
        deadline: Option<String> = TIME, DEADLINE;
        options: Option<String> = Kind::Text(300), "Rules to play by, with commas between",
            suggest: suggest::variants;
        title: Option<String> = Kind::Text(60), "What to call it";
        carry: bool = FLAG, CARRY;
        seats: Option<String> = Kind::Text(700),
            "For its freeform games: the players' seats, like France, Austria";
        level: Option<Level> = LEVELS, LEVEL;
    }
    scope: OwnChannel, access: anyone, private: always,
    loads: (Option<Campaign>, OpenData), run: Writes(new),
}

fn new(cx: &mut Context, args: &CampaignNew, (old, data): (Option<Campaign>, OpenData)) -> Answer {
    let is_idle = |old: &Campaign| {
        old.legs.iter().all(|leg| leg.result.is_none()) && own_game(cx, old).is_none()
    };
    if let Some(old) = old.filter(|old| !old.is_over && !is_idle(old)) {
        refuse!("{} is being played here. `/campaign end` ends it.", title(&old));
    }
    let CampaignNew { campaign, side, opponent, deadline, options, title, carry, seats, level } =
        args.clone();
    let legs = legs(cx, &data.scenarios, &campaign, carry, title.as_deref().unwrap_or_default())?;
    let usual_title = if let [only] = &legs[..] { &only.title } else { "The campaign" };
    let campaign = Campaign {
        id: data.id,
        server: cx.server()?.clone(),
        channel: cx.caller.channel.clone(),
        title: title.unwrap_or(usual_title.into()),
        gm: cx.caller.user.clone(),
        options: options.unwrap_or_default(),
        seats,
        legs,
        adjustments: Vec::new(),
        journal: Vec::new(),
        is_over: false,
    };
    check_size(&campaign)?;
    let all = campaign.legs.iter().map(|leg| scenario_of(cx, &data.scenarios, leg));
    let all = all.collect::<Result<Vec<_>>>()?;
    let first = all.first().ok_or(Error::Bug)?;
    check_terms(&campaign, &all)?;

    if campaign.legs.len() > 1 {
        cx.post(overview(&campaign, true));
    }
    let setup = Setup { side, opponent, deadline, level, ..setup_for(&campaign, first) };
    let reply = lobby::open(cx, &data, first, &setup, |game| game.meta.campaign = Some(data.id))?;
    cx.change.campaign = Some(campaign);
    Ok(reply)
}

/// Each of its options, and any seats, must be of use to one of its games.
fn check_terms(campaign: &Campaign, all: &[Chosen]) -> Result<()> {
    check_options(all, &campaign.options)?;
    if campaign.seats.is_some() && !all.iter().any(|it| it.scenario.briefing().is_umpired()) {
        refuse!("`seats:` is for freeform games, and this campaign has none. Leave it out.");
    }
    Ok(())
}

fn check_size(campaign: &Campaign) -> Result<()> {
    let bytes: usize = campaign.legs.iter().flat_map(|leg| &leg.file).map(String::len).sum();
    if campaign.legs.len() > MOST_GAMES || bytes > MOST_FILE_KB << 10 {
        refuse!(
            "A campaign holds {MOST_GAMES} games and {MOST_FILE_KB} KB of scenario files at most."
        );
    }
    Ok(())
}

/// Those of the campaign's options that this game has, and its seats if the game has none of its
/// own.
fn setup_for(campaign: &Campaign, chosen: &Chosen) -> Setup {
    let seats = campaign.seats.clone().filter(|_| chosen.scenario.briefing().is_umpired());
    Setup { options: Some(chosen.options_among(&campaign.options)), seats, ..Setup::default() }
}

fn scenario_of(cx: &Context, own: &OwnScenarios, leg: &Leg) -> Result<Chosen> {
    match &leg.file {
        Some(text) => Chosen::read(&cx.catalogue, text.clone()),
        None => choose(&cx.catalogue, &own.0, &leg.scenario),
    }
}

/// The games of a typed list. With `carry`, each run of scenarios that can be linked is one game.
fn legs(
    cx: &Context,
    own: &OwnScenarios,
    typed: &str,
    carry: bool,
    title: &str,
) -> Result<Vec<Leg>> {
    let chosen = choose_all(&cx.catalogue, &own.0, typed, MOST_GAMES)?;
    let follows = |a: &Chosen, b: &Chosen| {
        carry && cx.catalogue.link(title, &[&a.text, &b.text]).is_some_and(|it| it.is_ok())
    };
    let legs =
        chosen.chunk_by(follows).map(|run| leg(cx, run, title)).collect::<Result<Vec<_>>>()?;
    if carry && legs.len() == chosen.len() {
        refuse!(
            "None of those can carry forces over: that takes battles in a row of one game, \
             between the same sides. Leave out `carry:`."
        );
    }
    Ok(legs)
}

fn leg(cx: &Context, run: &[Chosen], title: &str) -> Result<Leg> {
    let texts: Vec<&str> = run.iter().map(|chosen| chosen.text.as_str()).collect();
    let file = match run {
        [only] => only.own_file(),
        _ => match cx.catalogue.link(title, &texts).ok_or(Error::Bug)? {
            Ok(linked) => Some(linked),
            Err(error) => {
                refuse!("Those battles cannot be linked: {}.", UserText::new(error.cause))
            }
        },
    };
    let briefings: Vec<_> = run.iter().map(|chosen| chosen.scenario.briefing()).collect();
    let scenario = briefings.first().ok_or(Error::Bug)?.id.clone();
    Ok(Leg {
        scenario,
        title: join(briefings.iter().map(|it| &it.title), " → "),
        file,
        result: None,
    })
}

command! {
    CampaignNext ["campaign", "next"] "Open the campaign's next game" {
        seats: Option<String> = Kind::Text(700),
            "For a freeform game: the players' seats, like France, Austria";
    }
    scope: OwnChannel, access: |cx, (_, campaign)| participants(cx, campaign), private: always,
    loads: (OpenData, Campaign), run: Writes(next),
}

fn next(
    cx: &mut Context,
    args: &CampaignNext,
    (data, mut campaign): (OpenData, Campaign),
) -> Answer {
    campaign.seats = args.seats.clone().or(campaign.seats);
    let present = campaign.present().filter(|_| !campaign.is_over);
    let (_, leg) = present.ok_or("The campaign is over. `/campaign add` gives it more games.")?;
    let (chosen, last) = (scenario_of(cx, &data.scenarios, leg)?, own_game(cx, &campaign).cloned());
    let mut setup = setup_for(&campaign, &chosen);
    setup.seats = args.seats.clone().or(setup.seats);
    let reply = lobby::open(cx, &data, &chosen, &setup, |game| {
        (game.gm, game.meta.campaign) = (campaign.gm.clone(), Some(campaign.id));
        last.iter().for_each(|last| carry_over(last, game));
    })?;
    cx.change.campaign = Some(campaign);
    Ok(reply)
}

/// Whoever had a seat of the same name in the last game keeps it, and the clock and the bot's level stay.
fn carry_over(last: &GameRecord, game: &mut GameRecord) {
    game.meta.clock = last.meta.clock.clone().map(|clock| Clock { paused_with: None, ..clock });
    game.meta.bot_level = last.meta.bot_level;
    // A GM who is to judge cannot also play.
    let judge = game.umpires_seat().map(|_| game.gm.clone());
    for record in game.seats.iter_mut().filter(|record| !record.seat.is_umpires()) {
        let old =
            last.seats.iter().find(|old| old.seat.name == record.seat.name && !old.is_offered());
        match old.map(|old| &old.holder) {
            Some(Holder::Player(user)) if judge.as_ref() == Some(user) => {}
            Some(kept @ (Holder::Player(_) | Holder::Bot)) => record.holder = kept.clone(),
            _ => {}
        }
    }
}

command! {
    CampaignAdd ["campaign", "add"] "Add games to the end of the campaign" {
        scenarios: String = Kind::Text(1000), "With commas between", suggest: suggest::scenarios;
        carry: bool = FLAG, CARRY;
    }
    scope: Server, access: |cx, (campaign, _)| its_gm(cx, campaign), private: always,
    loads: (Campaign, OwnScenarios), run: Writes(add),
}

fn add(
    cx: &mut Context,
    args: &CampaignAdd,
    (mut campaign, own): (Campaign, OwnScenarios),
) -> Answer {
    let more = legs(cx, &own, &args.scenarios, args.carry, &campaign.title)?;
    let titles = UserText::new(join(more.iter().map(|leg| &leg.title), ", "));
    campaign.legs.extend(more);
    campaign.is_over = false;
    check_size(&campaign)?;
    let games = count(campaign.legs.len(), "game", "games");
    announce(cx, campaign, format!("{} adds {titles}.", cx.who()), "")?;
    Ok(format!("The campaign now has {games}.").into())
}
