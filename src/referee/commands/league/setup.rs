//! Opening a league, starting it and ending it.

use std::cmp::Reverse;

use super::current::{announce, its_organiser, not_over};
use crate::engine::par::Par;
use crate::engine::{Scenario, variants};
use crate::referee::command::YesOrNo;
use crate::referee::commands::suggest;
use crate::referee::load::OpenData;
use crate::referee::play::clock;
use crate::referee::play::league::season;
use crate::referee::play::league::wording::{self, title};
use crate::referee::play::ratings::Ratings;
use crate::referee::play::scenarios::{Chosen, MOST_FILE_KB, check_options, choose_all};
use crate::referee::prelude::*;
use crate::store::{Format, League, LeagueScenario, Season};

const MOST_SCENARIOS: usize = 20;
/// Without a clock, one silent player would hold up the whole season.
const USUAL_DEADLINE: &str = "2 days";
/// Games that the bot does not judge may be played elsewhere, when their players can meet.
const FREEFORM_DEADLINE: &str = "1 week";
/// The option by which a scenario evens the odds between its sides.
const PAR: &str = Par::OPTION;

command! {
    LeagueNew ["league", "new"] "Open a league in this channel, for players to join" {
        title: String = Kind::Text(60), "What to call it";
        scenarios: String = Kind::Text(1000),
            "With commas between. The rounds take them in turn", suggest: suggest::scenarios;
        format: Option<String> = Kind::Choice(&["round robin", "knockout", "ladder"]),
            "Who plays whom. Leave it out for a round robin";
        deadline: Option<String> = TIME, "For each phase: like 36h, Sunday 8pm or off";
        options: Option<String> = Kind::Text(300), "Rules to play by, with commas between",
            suggest: suggest::variants;
        par: Option<YesOrNo> = FLAG, "False to play without par, where a scenario offers it";
    }
    scope: LeagueHome, access: anyone, private: always,
    loads: (Option<League>, OpenData), run: Writes(new),
}

fn new(cx: &mut Context, args: &LeagueNew, (old, data): (Option<League>, OpenData)) -> Answer {
    if let Some(old) = old.filter(|old| !old.is_over()) {
        refuse!(
            "{} is being run here, and a channel holds one league. Use another channel, or end it \
             with `/league end`.",
            title(&old)
        );
    }
    let chosen = choose_all(&cx.catalogue, &data.scenarios.0, &args.scenarios, MOST_SCENARIOS)?;
    let bytes: usize = chosen.iter().flat_map(Chosen::own_file).map(|it| it.len()).sum();
    if bytes > MOST_FILE_KB << 10 {
        refuse!("A league holds {MOST_FILE_KB} KB of scenario files at most.");
    }
    let is_freeform = chosen.iter().all(|it| it.scenario.briefing().is_umpired());
    let usual = if is_freeform { FREEFORM_DEADLINE } else { USUAL_DEADLINE };
    let deadline = Some(args.deadline.as_deref().unwrap_or(usual));
    let deadline = deadline.filter(|typed| !clock::is_off(typed));
    let league = League {
        id: data.id,
        revision: 0,
        news: 0,
        server: cx.server()?.clone(),
        channel: cx.caller.channel.clone(),
        title: args.title.clone(),
        organiser: cx.caller.user.clone(),
        format: match args.format.as_deref() {
            Some("knockout") => Format::Knockout,
            Some("ladder") => Format::Ladder,
            _ => Format::RoundRobin,
        },
        scenarios: with_options(&chosen, args)?,
        clock: deadline.map(|typed| clock::read(typed, &data.zone.0)).transpose()?,
        season: Season::Entries,
        entrants: Vec::new(),
        fixtures: Vec::new(),
    };
    let reply = format!(
        "{} is open.{}\nTo play in it yourself, use `/league join`. When all are in, `/league \
         start` sets it going, and it then runs itself.",
        title(&league),
        clock::understood(league.clock.as_ref(), cx.now)
    );
    let post = Message::new(wording::terms(&league)).with_buttons(wording::buttons(&league));
    announce(cx, league, post);
    Ok(reply.into())
}

fn offers_par(scenario: &dyn Scenario) -> bool {
    scenario.variants().iter().any(|variant| variant.id == PAR)
}

fn with_options(chosen: &[Chosen], args: &LeagueNew) -> Result<Vec<LeagueScenario>> {
    let (options, par) = (args.options.as_deref().unwrap_or_default(), args.par.map(|it| it.0));
    let lists_par = variants::listed(options).any(|option| option.eq_ignore_ascii_case(PAR));
    if lists_par && par == Some(false) {
        refuse!("`options:` asks for par, and `par:false` for none. Give one of them.");
    } else if (lists_par || par == Some(true)) && !chosen.iter().any(|it| offers_par(&*it.scenario))
    {
        refuse!("None of these scenarios offers par. Leave it out to play them as they are.");
    }
    check_options(chosen, options)?;
    chosen.iter().map(|it| scenario(it, options, par != Some(false))).collect()
}

/// It takes those of the league's options that it has.
fn scenario(chosen: &Chosen, options: &str, at_par: bool) -> Result<LeagueScenario> {
    let plain = &*chosen.scenario;
    let mut options = variants::read(plain, &chosen.options_among(options))?;
    // An option may make another battle of it, which has no par.
    let varied = variants::apply(plain, &options)?;
    if at_par && offers_par(varied.as_deref().unwrap_or(plain)) && !options.contains(&PAR.into()) {
        options.push(PAR.into());
    }
    let briefing = variants::apply(plain, &options)?.as_deref().unwrap_or(plain).briefing();
    let seats: Vec<_> =
        briefing.seats.iter().filter(|it| !it.optional && !it.is_umpires()).collect();
    let sides = match seats[..] {
        [first, second] if first.side != second.side => {
            [first, second].map(|it| it.side.name.clone())
        }
        _ => refuse!(
            "{} is not a game of one player against another, so a league cannot play it.",
            UserText::new(&briefing.title)
        ),
    };
    let (file, options) = (chosen.own_file(), options.join(","));
    Ok(LeagueScenario { id: briefing.id, title: briefing.title, file, options, sides })
}

command! {
    LeagueStart ["league", "start"] "Make the draw and open the first games" {}
    scope: LeagueHome, access: |cx, (league, _)| its_organiser(cx, league), private: always,
    loads: (League, Ratings), run: Writes(start),
}

fn start(cx: &mut Context, _: &LeagueStart, (mut league, ratings): (League, Ratings)) -> Answer {
    not_over(&league)?;
    let title = title(&league);
    if league.season != Season::Entries {
        refuse!("{title} has already started. `/league games` lists its games.");
    } else if league.entrants.len() < 2 {
        let why = Message::new(match league.entrants.first() {
            Some(only) => format!("It takes two players. Only {} has joined.", only.user.mention()),
            None => format!("It takes two players. {}", wording::entrants(&league)),
        });
        return Err(why.with_buttons([wording::join_button()]).into());
    }
    league.entrants.sort_by_key(|it| Reverse(ratings.rating(&it.user).rating.round() as i64));
    season::start(&mut league);
    let text = format!(
        "{title} begins, with {}\nEach game gets a thread, and opens when both its players are \
         free.{} `/rules topic:leagues` has the rules.",
        wording::entrants(&league),
        wording::byes(&league)
    );
    let post = Message::new(text).with_buttons(wording::buttons(&league));
    announce(cx, league, post);
    Ok(format!("{title} has started, and needs nothing more from you.").into())
}

command! {
    LeagueEnd ["league", "end"] "End the league with the table as it is" {
        confirm: bool = FLAG, CONFIRM;
    }
    scope: Server, access: its_organiser, private: always, loads: League, run: Writes(end),
}

fn end(cx: &mut Context, args: &LeagueEnd, mut league: League) -> Answer {
    not_over(&league)?;
    let title = title(&league);
    if !args.confirm {
        let text = format!("End {title}? Games that are being played go on, but will not count.");
        let sure = Button::new("End it", "/league end confirm:true").danger();
        return Ok(Message::new(text).with_buttons([sure]).into());
    }
    league.season = Season::Ended;
    let mut post = match league.fixtures.iter().any(|fixture| fixture.verdict.is_some()) {
        true => season::closing_post(&league),
        false => Message::new("No game had been decided."),
    };
    post.text = format!("⚖ {} ends {title}.\n{}", cx.who(), post.text);
    announce(cx, league, post);
    Ok(TOLD.into())
}
