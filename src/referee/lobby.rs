//! Opening a game and starting it.

use super::desk::{Answer, Desk, Refused};
use super::play::Play;
use super::shelf::Chosen;
use super::{Button, Command, Message, Opening, Opponent, Row, clock, posts, seating, umpired};
use crate::dice::Seed;
use crate::engine::{Phase, Scenario, variants};
use crate::games::Catalogue;
use crate::store::{Affairs, GameRecord, Holder, SeatRecord, Stage, now};
use crate::text::{UserText, join, list, shorten};

/// A lobby that nobody has touched for this long gives way to a new game.
const LOBBY_DAYS: i64 = 3;
/// The characters of a briefing that are posted.
const MOST_STORY: usize = 1000;
/// No game counts so far, so a lobby's buttons are never taken for those of play.
const LOBBY_PHASE: Phase = Phase(u32::MAX);

pub fn no_game(catalogue: &Catalogue) -> Message {
    Message::new("There is no game in this channel. Open one with `/game new`.").with_rows([scenario_menu(catalogue)])
}

pub fn scenario_menu(catalogue: &Catalogue) -> Row {
    let choice = |scenario: &dyn Scenario| {
        let briefing = scenario.briefing();
        let command = Command::New(Opening { scenario: briefing.id, ..Opening::default() });
        Button::new(&format!("{}: {}", briefing.title, briefing.tagline), command, None)
    };
    let mut openings: Vec<_> = catalogue.openings().collect();
    openings.sort_by_cached_key(|scenario| !scenario.briefing().needs_one_player());
    Row::Menu {
        id: "scenarios".into(),
        title: "Open a game".into(),
        choices: openings.into_iter().map(choice).collect(),
    }
}

/// The scenario with the seats and options that were asked for. `None` if it stands as it is.
fn fitted(scenario: &dyn Scenario, affairs: &Affairs) -> Result<Option<Box<dyn Scenario>>, Refused> {
    let recast = affairs.cast.as_ref().map(|cast| scenario.recast(cast)).transpose()?;
    Ok(variants::apply(recast.as_deref().unwrap_or(scenario), &affairs.variants)?.or(recast))
}

/// A line on the options taken.
fn terms(scenario: &dyn Scenario, taken: &[String]) -> String {
    let offered = scenario.variants();
    let said = |id: &String| match offered.iter().find(|variant| variant.id == *id) {
        Some(variant) => variant.meaning.clone(),
        None => UserText::echo(id).to_string(),
    };
    if taken.is_empty() { String::new() } else { format!("Options: {}.\n", join(taken.iter().map(said), "; ")) }
}

pub fn new(desk: &mut Desk, opening: &Opening) -> Answer {
    let chosen = desk.choose(&opening.scenario)?;
    open(desk, &chosen, opening, |_| ())
}

/// `prepare` may fill seats and set terms before the caller sits down.
pub fn open(desk: &mut Desk, chosen: &Chosen, opening: &Opening, prepare: impl FnOnce(&mut GameRecord)) -> Answer {
    make_room(desk)?;
    let (side, opponent) = (opening.side.as_deref(), opening.opponent.as_ref());
    let scenario = &*chosen.scenario;
    let affairs = Affairs {
        cast: umpired::cast(scenario, opening.seats.as_deref(), side.is_some() || opponent.is_some()),
        variants: variants::read(scenario, opening.options.as_deref().unwrap_or_default())?,
        clock: opening.deadline.as_deref().map(clock::with_allowance).transpose()?,
        scenario_file: chosen.own_file(),
        ..Affairs::default()
    };
    let briefing = fitted(scenario, &affairs)?.as_deref().unwrap_or(scenario).briefing();
    // Whoever asks for more seats than usual means to wait for players to fill them.
    let wants_company = !affairs.variants.is_empty() && briefing.seats.len() > scenario.briefing().seats.len();
    let options = terms(scenario, &affairs.variants);
    let user = desk.caller.user.clone();
    let (id, server) = desk.fetched.new_id.zip(desk.caller.server.clone()).ok_or(super::desk::BUG)?;
    let mut game = GameRecord {
        id,
        revision: 0,
        server,
        channel: desk.caller.channel.clone(),
        rules: scenario.rules().id().into(),
        scenario: briefing.id,
        title: briefing.title,
        gm: user.clone(),
        stage: Stage::Lobby,
        seed: None,
        draws: 0,
        turn: 0,
        phase: LOBBY_PHASE,
        prompt: String::new(),
        winner: None,
        outcome: None,
        touched_at: now(),
        affairs,
        seats: briefing.seats.into_iter().map(SeatRecord::open).collect(),
    };
    prepare(&mut game);
    let is_seated = game.players().next().is_some() && game.seats.iter().all(|it| !it.is_vacant() || it.seat.optional);
    umpired::seat_gm(&mut game, desk.now)?;
    // With neither a side nor an opponent, the caller may be setting it up for others.
    let taken = if side.is_some() || opponent.is_some() { Some(seating::take(&mut game, &user, side)?) } else { None };
    let mut invited = Vec::new();
    match opponent {
        Some(Opponent::Bot) => seat_bots(&mut game),
        Some(Opponent::User(other)) if *other == user => {
            return Err("You cannot be your own opponent. To play alone, use `opponent:bot`.".into());
        }
        Some(Opponent::User(other)) => {
            let open = game.seats.iter_mut().filter(|seat| seat.is_vacant());
            let best = open.min_by_key(|seat| taken.as_ref().is_some_and(|own| own.side == seat.seat.side));
            best.ok_or("This scenario has only one seat. Leave out `opponent:`.")?.holder =
                Holder::Invited(other.clone());
            invited.push(other.clone());
        }
        None => {}
    }
    let title = posts::title(&game);
    let story = UserText::new(shorten(&briefing.story, MOST_STORY));
    let scene = format!("{title} · {}\n{story}", UserText::new(&briefing.tagline));
    let text = match &taken {
        Some(seat) => format!("You play **{}** in {title}.", seat.name),
        None if game.side_of(&user).is_some() => format!("{title} is open, and you have your seat."),
        None if game.seat_of(&user).is_some() => {
            format!("{title} is open, and you are its GM. `/rules topic:{}` says how to run it.", game.scenario)
        }
        None => format!("{title} is open. To play in it yourself, choose a side."),
    };
    if is_seated
        || (opponent == Some(&Opponent::Bot) && !wants_company)
        || game.seats.iter().all(|seat| !seat.is_vacant())
    {
        begin(desk, game, &scene)?;
        return Ok(Message::new(text).into());
    }
    desk.post(posts::lobby(&game, &format!("{} opens {scene}\n{options}", user.mention())).pinging(invited));
    let reply = match taken {
        Some(_) => Message::new(format!("{text} It starts when the seats are full; `/game leave` withdraws it.")),
        None => Message::new(text),
    };
    desk.change.game = Some(game);
    Ok(reply.into())
}

/// A channel holds one game at a time, but one that has been abandoned gives way.
fn make_room(desk: &mut Desk) -> Result<(), Refused> {
    let Some(mut old) = desk.game.clone() else { return Ok(()) };
    let title = posts::title(&old);
    match old.stage {
        Stage::Ended | Stage::Withdrawn => return Ok(()),
        Stage::Lobby if now() - old.touched_at > LOBBY_DAYS * 24 * 60 * 60 * 1000 => {
            old.stage = Stage::Withdrawn;
            desk.post(Message::new(format!("{title} never started, and is withdrawn.")));
        }
        Stage::Lobby => {
            let text = format!(
                "{title} is already waiting for players here. Join it, or use another channel or a thread. \
                 It gives way when its players `/game leave`, or after {LOBBY_DAYS} idle days."
            );
            return Err(Refused(posts::lobby(&old, &text)));
        }
        Stage::Playing if old.players().next().is_none() => {
            desk.post(posts::cut_short(&mut old, None, "Every player left, so it ends with no result.".into()));
        }
        Stage::Playing => {
            return Err(format!(
                "{title} is being played here, and a channel holds one game. Use another channel or a thread, \
                 or end this one with `/game resign`."
            )
            .into());
        }
    }
    desk.change.replaced = Some(old);
    Ok(())
}

fn is_for_the_bot(seat: &SeatRecord) -> bool {
    seat.is_vacant() && !seat.seat.is_umpires()
}

fn seat_bots(game: &mut GameRecord) {
    let playing = game.stage == Stage::Playing;
    for seat in game.seats.iter_mut().filter(|seat| is_for_the_bot(seat) && (playing || !seat.seat.optional)) {
        seat.holder = Holder::Bot;
    }
}

pub fn start(desk: &mut Desk, bot: bool) -> Answer {
    let mut game = desk.unfinished()?;
    let user = &desk.caller.user;
    if game.players().next().is_none() || (game.seat_of(user).is_none() && game.gm != *user) {
        return Err(Refused(Message::new("Take a seat first.").with_buttons(posts::seat_buttons(&game))));
    }
    if game.stage == Stage::Playing {
        return hand_to_bot(desk, game, bot);
    }
    if bot {
        seat_bots(&mut game);
    }
    if game.seats.iter().any(|seat| seat.is_vacant() && !seat.seat.optional) {
        return Err(Refused(posts::lobby(
            &game,
            "It cannot start until its seats are filled, by players or by the bot.",
        )));
    }
    let title = posts::title(&game);
    begin(desk, game, &format!("{title} begins."))?;
    Ok(Message::new(format!("{title} has started.")).into())
}

/// Gives the bot the seats that players have left.
fn hand_to_bot(desk: &mut Desk, mut game: GameRecord, bot: bool) -> Answer {
    let left: Vec<_> =
        game.seats.iter().filter(|seat| is_for_the_bot(seat)).map(|seat| seat.seat.name.clone()).collect();
    if !bot || left.is_empty() {
        let text = format!("{} has already started.", posts::title(&game));
        return Err(Refused(Message::new(text).with_buttons(posts::seat_buttons(&game))));
    }
    seat_bots(&mut game);
    let text = format!("The bot takes over {}.", list(left, "and"));
    desk.post(Message::new(format!("{} asked for a stand-in. {text}", desk.caller.user.mention())));
    Play::resume(game, desk.position()?)?.finish(desk)?;
    Ok(Message::new(text).into())
}

/// Starts play with the seats that are taken.
pub fn begin(desk: &mut Desk, mut game: GameRecord, opening: &str) -> Result<(), Refused> {
    let catalogue = std::sync::Arc::clone(&desk.catalogue);
    let gone = "This scenario has changed since the game was opened. Withdraw it with `/game leave` and open it again.";
    let own = game.affairs.scenario_file.take().map(|text| Chosen::read(&catalogue, text)).transpose()?;
    let built_in = || catalogue.openings().find(|scenario| scenario.briefing().id == game.scenario);
    let scenario = own.as_ref().map(|own| &*own.scenario).or_else(built_in).ok_or(gone)?;
    let options = terms(scenario, &game.affairs.variants);
    let fitted = fitted(scenario, &game.affairs)?;
    let scenario = fitted.as_deref().unwrap_or(scenario);
    if !scenario.briefing().seats.iter().eq(game.seats.iter().map(|seat| &seat.seat)) {
        return Err(gone.into());
    }
    game.seats.retain(|seat| !seat.is_vacant());
    let seed = desk.fetched.seed.unwrap_or_else(Seed::random);
    desk.post(Message::new(format!(
        "{opening}\n{}\n{options}{}`/help` shows what to type. The dice are fixed by a seed that is shown at the end; \
         its SHA-256 hash is `{}`.",
        join(game.seats.iter().map(posts::seat_line), " · "),
        game.affairs.clock.map(|clock| clock::terms(&clock) + "\n").unwrap_or_default(),
        seed.hash()
    )).pinging(umpired::to_wake(&game)));
    let enlisted = super::careers::enlist(desk, &mut game, scenario);
    Play::start(game, enlisted.as_deref().unwrap_or(scenario), seed)?.finish(desk)?;
    Ok(())
}
