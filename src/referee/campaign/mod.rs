//! `/campaign`: games of any kind in a row, with standings and a journal.

mod specs;
mod standings;

pub use specs::{GROUP, SPECS};

use super::desk::{Answer, BUG, Desk, Refused, contained};
use super::given::Given;
use super::matters::Matter;
use super::shelf::Chosen;
use super::{Button, Command, File, Message, Opening, Opponent, Style, Value, lobby, manual};
use crate::engine::{Viewer, variants};
use crate::store::{Campaign, Clock, GameRecord, Holder, Jotting, Leg, Stage};
use crate::text::{UserText, count, join};
use standings::{standings, title};

const MOST_GAMES: usize = 40;
const MOST_JOTTINGS: usize = 1000;
/// Of the scenario files that a campaign keeps its own copies of.
const MOST_FILE_BYTES: usize = 1 << 20;

pub fn handle(desk: &mut Desk, verb: &str, given: &Given) -> Answer {
    let text = |name| given.text(name).unwrap_or_default();
    match verb {
        "new" => return new(desk, given),
        "status" => return status(desk),
        _ => {}
    }
    let mut campaign = desk.fetched.campaign.clone().ok_or(NONE_HERE)?;
    let reply = match verb {
        "journal" if !given.has("text") => return Ok(read_journal(&campaign).into()),
        "journal" => write_journal(desk, &mut campaign, &text("text"))?,
        "next" => next(desk, &mut campaign, given.text("seats"))?.message,
        "add" => add(desk, &mut campaign, &text("scenarios"), given.flag("carry"))?,
        "score" => score(desk, &mut campaign, given)?,
        _ => end(desk, &mut campaign, given.flag("confirm"))?,
    };
    desk.change.campaign = Some(campaign);
    Ok(reply.into())
}

const NONE_HERE: &str = "This channel has no campaign. `/campaign new` begins one.";

fn is_gm(desk: &Desk, campaign: &Campaign) -> bool {
    campaign.gm == desk.caller.user || desk.caller.manages
}

fn authorise(desk: &Desk, campaign: &Campaign) -> Result<(), Refused> {
    let why = || {
        format!("That is for the campaign's GM, {}, or a member who can manage this channel.", campaign.gm.mention())
    };
    is_gm(desk, campaign).then_some(()).ok_or_else(|| why().into())
}

/// The caller runs the campaign, or plays or has played in it.
fn takes_part(desk: &Desk, campaign: &Campaign) -> Result<(), Refused> {
    let user = &desk.caller.user;
    let mut scored = campaign.legs.iter().flat_map(|leg| &leg.result).flat_map(|result| &result.scores);
    let plays = own_game(desk, campaign).is_some_and(|game| game.seat_of(user).is_some());
    let takes_part = is_gm(desk, campaign) || plays || scored.any(|(who, _)| who.as_ref() == Some(user));
    takes_part.then_some(()).ok_or_else(|| "That is for the campaign's GM and its players.".into())
}

/// The channel's latest game, if it is one of the campaign's.
fn own_game<'a>(desk: &'a Desk, campaign: &Campaign) -> Option<&'a GameRecord> {
    desk.game.as_ref().filter(|game| game.affairs.campaign == Some(campaign.id))
}

fn jot(desk: &Desk, campaign: &mut Campaign, text: String) {
    campaign.journal.push(Jotting { at: desk.now, text });
}

/// Posts and journals what somebody has done.
fn announce(desk: &mut Desk, campaign: &mut Campaign, text: String, after: &str) -> Result<(), Refused> {
    if campaign.journal.len() >= MOST_JOTTINGS {
        return Err(format!("The journal is full, at {MOST_JOTTINGS} entries.").into());
    }
    desk.post(Message::new(format!("{}: {text}\n{after}", title(campaign)).trim_end()));
    jot(desk, campaign, text);
    Ok(())
}

/// The games of a typed list. With `carry`, each run of scenarios that can be linked becomes one game.
fn legs(desk: &Desk, typed: &str, carry: bool, title: &str) -> Result<Vec<Leg>, Refused> {
    let names: Vec<&str> = typed.split([',', ';', '\n']).map(str::trim).filter(|name| !name.is_empty()).collect();
    if !(1..=MOST_GAMES).contains(&names.len()) {
        return Err(format!("Name from 1 to {MOST_GAMES} scenarios, with commas between.").into());
    }
    let chosen = names.iter().map(|name| desk.choose(name)).collect::<Result<Vec<_>, _>>()?;
    let follows =
        |a: &Chosen, b: &Chosen| carry && desk.catalogue.link(title, &[&a.text, &b.text]).is_some_and(|it| it.is_ok());
    let mut legs = Vec::new();
    for run in chosen.chunk_by(follows) {
        let briefings: Vec<_> = run.iter().map(|chosen| chosen.scenario.briefing()).collect();
        let file = match run {
            [only] => only.own_file(),
            _ => {
                let texts: Vec<&str> = run.iter().map(|chosen| chosen.text.as_str()).collect();
                let linked = desk.catalogue.link(title, &texts).ok_or(BUG)?;
                Some(
                    linked
                        .map_err(|error| format!("Those battles cannot be linked: {}.", UserText::new(error.cause)))?,
                )
            }
        };
        let scenario = briefings.first().map(|briefing| briefing.id.clone()).unwrap_or_default();
        legs.push(Leg { scenario, title: join(briefings.iter().map(|it| &it.title), " → "), file, result: None });
    }
    if carry && legs.len() == chosen.len() {
        return Err("None of those can carry forces over: that takes battles in a row of one game, between the same sides. Leave out `carry:`.".into());
    }
    Ok(legs)
}

fn check_size(campaign: &Campaign) -> Result<(), Refused> {
    let bytes: usize = campaign.legs.iter().flat_map(|leg| &leg.file).map(String::len).sum();
    if campaign.legs.len() > MOST_GAMES || bytes > MOST_FILE_BYTES {
        return Err(format!(
            "A campaign holds {MOST_GAMES} games and {} KB of scenario files at most.",
            MOST_FILE_BYTES >> 10
        )
        .into());
    }
    Ok(())
}

fn chosen(desk: &Desk, leg: &Leg) -> Result<Chosen, Refused> {
    leg.file.clone().map_or_else(|| desk.choose(&leg.scenario), |text| Chosen::read(&desk.catalogue, text))
}

/// Those of the campaign's options that this game has.
fn options_for<'a>(campaign: &'a Campaign, chosen: &Chosen) -> Vec<&'a str> {
    variants::listed(&campaign.options).filter(|option| variants::read(&*chosen.scenario, option).is_ok()).collect()
}

/// Other games have seats of their own.
fn seats_for(campaign: &Campaign, chosen: &Chosen) -> Option<String> {
    campaign.seats.clone().filter(|_| chosen.scenario.briefing().is_umpired())
}

fn new(desk: &mut Desk, given: &Given) -> Answer {
    let is_idle = |old: &&Campaign| old.legs.iter().all(|leg| leg.result.is_none()) && own_game(desk, old).is_none();
    if let Some(old) = desk.fetched.campaign.as_ref().filter(|old| !old.is_over && !is_idle(old)) {
        return Err(format!("{} is being played here. `/campaign end` ends it.", title(old)).into());
    }
    let name = given.text("title");
    let legs = legs(
        desk,
        &given.text("campaign").unwrap_or_default(),
        given.flag("carry"),
        name.as_deref().unwrap_or_default(),
    )?;
    let usual_name = if let [only] = &legs[..] { only.title.clone() } else { "The campaign".into() };
    let (id, server) = desk.fetched.new_id.zip(desk.caller.server.clone()).ok_or(BUG)?;
    let campaign = Campaign {
        id,
        server,
        channel: desk.caller.channel.clone(),
        title: name.unwrap_or(usual_name),
        gm: desk.caller.user.clone(),
        options: given.text("options").unwrap_or_default(),
        seats: given.text("seats"),
        legs,
        adjustments: Vec::new(),
        journal: Vec::new(),
        is_over: false,
    };
    check_size(&campaign)?;
    let all = campaign.legs.iter().map(|leg| chosen(desk, leg)).collect::<Result<Vec<_>, _>>()?;
    let first = all.first().ok_or(BUG)?;
    for option in variants::listed(&campaign.options) {
        if all.iter().all(|chosen| !options_for(&campaign, chosen).contains(&option)) {
            variants::read(&*first.scenario, option)?;
        }
    }
    if campaign.seats.is_some() && all.iter().all(|chosen| seats_for(&campaign, chosen).is_none()) {
        return Err("`seats:` is for freeform games, and this campaign has none. Leave it out.".into());
    }
    if campaign.legs.len() > 1 {
        desk.post(Message::new(standings::overview(&campaign, true)));
    }
    let opening = Opening {
        side: given.text("side"),
        opponent: given.text("opponent").as_deref().map(Opponent::read).transpose().map_err(|error| error.0)?,
        deadline: given.text("deadline"),
        options: Some(options_for(&campaign, first).join(",")),
        seats: seats_for(&campaign, first),
        ..Opening::default()
    };
    let reply = lobby::open(desk, first, &opening, |game| game.affairs.campaign = Some(id))?;
    desk.change.campaign = Some(campaign);
    Ok(reply)
}

/// Whoever had a seat of the same name in the last game keeps it, and the clock stays as it was.
fn next(desk: &mut Desk, campaign: &mut Campaign, seats: Option<String>) -> Answer {
    takes_part(desk, campaign)?;
    campaign.seats = seats.clone().or(campaign.seats.take());
    let (_, leg) = campaign
        .present()
        .filter(|_| !campaign.is_over)
        .ok_or("The campaign is over. `/campaign add` gives it more games.")?;
    let (chosen, last) = (chosen(desk, leg)?, own_game(desk, campaign).cloned());
    let seats = seats.or_else(|| seats_for(campaign, &chosen));
    let opening = Opening { options: Some(options_for(campaign, &chosen).join(",")), seats, ..Opening::default() };
    lobby::open(desk, &chosen, &opening, |game| {
        (game.gm, game.affairs.campaign) = (campaign.gm.clone(), Some(campaign.id));
        let Some(last) = last else { return };
        game.affairs.clock = last.affairs.clock.map(|clock| Clock { paused_with: None, ..clock });
        // A GM who is to judge cannot also play.
        let judge = game.seats.iter().any(|record| record.seat.is_umpires()).then_some(&campaign.gm);
        for record in game.seats.iter_mut().filter(|record| !record.seat.is_umpires()) {
            match last
                .seats
                .iter()
                .find(|old| old.seat.name == record.seat.name && !old.is_offered())
                .map(|old| &old.holder)
            {
                Some(Holder::Player(user)) if judge != Some(user) => record.holder = Holder::Player(user.clone()),
                Some(Holder::Bot) => record.holder = Holder::Bot,
                _ => {}
            }
        }
    })
}

fn next_button() -> Button {
    Button::new("Next game", Command::Matter(Matter::at(&["campaign", "next"])), None).styled(Style::Primary)
}

/// Journals those of a game's finished battles that are new. A rewind makes a battle new again.
pub fn journal_battles(desk: &mut Desk, game: &mut GameRecord, results: Vec<String>) {
    let known = std::mem::replace(&mut game.affairs.journalled, results.len());
    let campaign = desk.fetched.campaign.as_ref().filter(|it| Some(it.id) == game.affairs.campaign && !it.is_over);
    let Some(mut campaign) = campaign.filter(|_| results.len() > known).cloned() else { return };
    results.into_iter().skip(known).for_each(|result| jot(desk, &mut campaign, result));
    desk.change.campaign = Some(campaign);
}

/// Enters the result of a game of the campaign that has just ended.
pub fn score_game(desk: &mut Desk, game: &GameRecord) {
    let campaign = desk.change.campaign.clone().or_else(|| desk.fetched.campaign.clone());
    let Some(mut campaign) = campaign.filter(|it| Some(it.id) == game.affairs.campaign && !it.is_over) else { return };
    let Some(leg) = campaign.legs.iter_mut().find(|leg| leg.result.is_none()) else { return };
    let result = leg.result.insert(standings::result_of(game));
    let text = format!("{}: {}", UserText::new(&leg.title), result.summary);
    jot(desk, &mut campaign, text);
    campaign.is_over = campaign.present().is_none();
    // With one game, its own result has said it all.
    if campaign.legs.len() > 1 {
        let post = Message::new(standings::overview(&campaign, false));
        desk.post(post.with_buttons((!campaign.is_over).then(next_button)));
    }
    desk.change.campaign = Some(campaign);
}

fn status(desk: &Desk) -> Answer {
    let ledger = desk.position().ok().and_then(|position| contained(|| position.view(Viewer::Spectator).ledger())?);
    let (accounts, chart) = ledger.unzip();
    let campaign = desk.fetched.campaign.as_ref();
    let is_playing = campaign.and_then(|it| own_game(desk, it)).is_some_and(|game| game.stage != Stage::Ended);
    let overview = campaign.filter(|it| it.legs.len() > 1 || accounts.is_none() || !it.adjustments.is_empty());
    let overview = overview.map(|campaign| standings::overview(campaign, is_playing));
    let text =
        Some(join(overview.into_iter().chain(accounts), "\n\n")).filter(|text| !text.is_empty()).ok_or(NONE_HERE)?;
    let next = campaign.is_some_and(|it| !it.is_over && !is_playing).then(next_button);
    Ok(Message::new(text).with_files(chart.and_then(Result::ok)).with_buttons(next).into())
}

fn add(desk: &mut Desk, campaign: &mut Campaign, typed: &str, carry: bool) -> Result<Message, Refused> {
    authorise(desk, campaign)?;
    let more = legs(desk, typed, carry, &campaign.title)?;
    let titles = UserText::new(join(more.iter().map(|leg| &leg.title), ", "));
    campaign.legs.extend(more);
    campaign.is_over = false;
    check_size(campaign)?;
    announce(desk, campaign, format!("{} adds {titles}.", desk.caller.user.mention()), "")?;
    Ok(Message::new(format!("The campaign now has {}.", count(campaign.legs.len(), "game", "games"))))
}

fn score(desk: &mut Desk, campaign: &mut Campaign, given: &Given) -> Result<Message, Refused> {
    authorise(desk, campaign)?;
    let (user, points) = given.user("user").zip(given.number::<i32>("points")).ok_or(BUG)?;
    let reason = UserText::new(given.text("reason").unwrap_or_default());
    let text = format!("⚖ {} gives {} {points:+}. Reason: {reason}", desk.caller.user.mention(), user.mention());
    campaign.adjustments.push((user, points));
    announce(desk, campaign, text, &standings(&campaign.clone()))?;
    Ok(Message::new("Done, and the channel has been told."))
}

fn write_journal(desk: &mut Desk, campaign: &mut Campaign, text: &str) -> Result<Message, Refused> {
    takes_part(desk, campaign)?;
    announce(desk, campaign, format!("{} writes: {}", desk.caller.user.mention(), UserText::new(text)), "")?;
    Ok(Message::new("It is in the journal."))
}

/// The latest entries, and all of them as a file if there are more.
fn read_journal(campaign: &Campaign) -> Message {
    if campaign.journal.is_empty() {
        return Message::new(
            "The journal is empty. `/campaign journal text:` writes in it, and results go in by themselves.",
        );
    }
    let day = |at| {
        jiff::Timestamp::from_millisecond(at).map(|time| time.strftime("%-d %b %Y").to_string()).unwrap_or_default()
    };
    let all = join(campaign.journal.iter().map(|entry| format!("- *{}* {}", day(entry.at), entry.text)), "\n");
    let mut pages = manual::pages(&all);
    let text = format!("{}, the journal\n{}", title(campaign), pages.pop().unwrap_or_default());
    Message::new(text).with_files((!pages.is_empty()).then(|| File::text("journal.txt", "The whole journal", all)))
}

fn end(desk: &mut Desk, campaign: &mut Campaign, confirmed: bool) -> Result<Message, Refused> {
    authorise(desk, campaign)?;
    if campaign.is_over {
        return Err(format!("{} is already over.", title(campaign)).into());
    }
    if !confirmed {
        let sure = Command::Matter(Matter::at(&["campaign", "end"]).with("confirm", Value::Boolean(true)));
        let text = format!("End {}? A game that is being played goes on, but will not count.", title(campaign));
        return Ok(Message::new(text).with_buttons([Button::new("End it", sure, desk.stamp()).styled(Style::Danger)]));
    }
    campaign.is_over = true;
    let text = format!("{} ends the campaign.", desk.caller.user.mention());
    desk.post(Message::new(format!("{}: {text}\n{}", title(campaign), standings(campaign))));
    jot(desk, campaign, text);
    Ok(Message::new("Done, and the channel has been told."))
}
