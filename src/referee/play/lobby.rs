//! Opening a game and starting it.

use super::advance::Advance;
use super::scenarios::Chosen;
use super::{careers, clock, report, seats};
use crate::engine::planner::Level;
use crate::engine::{Briefing, Cast, Phase, Scenario, Seat, variants};
use crate::referee::command::Opponent;
use crate::referee::context::Context;
use crate::referee::error::{Answer, Result, refuse};
use crate::referee::load::{OpenData, StartData};
use crate::referee::message::Message;
use crate::referee::posts::{self, title};
use crate::referee::time::DAY;
use crate::store::{GameMeta, GameRecord, Holder, SeatRecord, Stage, UserId, now};
use crate::text::{UserText, join, shorten};

/// A lobby that nobody has touched for this long gives way to a new game.
const LOBBY_DAYS: i32 = 3;
/// The characters of a briefing that are posted.
const MOST_STORY: usize = 1000;
/// No game counts so far, so a lobby's buttons are never taken for those of play.
const LOBBY_PHASE: Phase = Phase(u32::MAX);

/// The terms on which a game is opened, as typed.
#[derive(Default)]
pub struct Setup {
    pub side: Option<String>,
    pub opponent: Option<Opponent>,
    pub deadline: Option<String>,
    pub options: Option<String>,
    pub seats: Option<String>,
    pub level: Option<Level>,
}

impl Setup {
    /// Whoever gives the bot a level means to play it, unless they name somebody else.
    fn opponent(&self) -> Option<&Opponent> {
        self.opponent.as_ref().or(self.level.and(Some(&Opponent::Bot)))
    }

    /// With neither a side nor an opponent, the caller may be setting it up for others.
    fn caller_plays(&self) -> bool {
        self.side.is_some() || self.opponent().is_some()
    }

    /// The seats asked for, if they are not the scenario's own. A GM who plays cannot also judge.
    fn cast(&self, scenario: &dyn Scenario) -> Result<Option<Cast>> {
        let names = seat_names(self.seats.as_deref().unwrap_or_default())?;
        let loses_umpire = self.caller_plays() && scenario.briefing().is_umpired();
        Ok((self.seats.is_some() || loses_umpire)
            .then_some(Cast { names, umpired: !self.caller_plays() }))
    }
}

/// The names in a list. An "and" in the last may join two, unless that is in quotation marks.
fn seat_names(typed: &str) -> Result<Vec<String>> {
    const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
    let mut names: Vec<_> =
        typed.split([',', ';']).map(str::trim).filter(|it| !it.is_empty()).collect();
    if let Some(last) = names.last_mut() {
        *last = last.trim_start_matches("and ");
        let joins = |word: &str| ["and", "vs", "vs.", "versus"].contains(&&*word.to_lowercase());
        let is_quoted =
            last.starts_with(QUOTES) && last.matches(QUOTES).count() == 2 && last.ends_with(QUOTES);
        if last.split(' ').skip(1).any(joins) && !is_quoted {
            refuse!(
                "“{}” could be two seats or one. For two, put a comma between them: \
                 `seats:France, Austria`. For one, put it in quotation marks: \
                 `seats:Cuba, \"Trinidad and Tobago\"`.",
                UserText::echo(last)
            );
        }
    }
    Ok(names.iter().map(|name| name.trim_matches(QUOTES).trim().to_owned()).collect())
}

/// The scenario with the seats and options that were asked for. `None` if it stands as it is.
fn fitted(scenario: &dyn Scenario, meta: &GameMeta) -> Result<Option<Box<dyn Scenario>>> {
    let recast = meta.cast.as_ref().map(|cast| scenario.recast(cast)).transpose()?;
    Ok(variants::apply(recast.as_deref().unwrap_or(scenario), &meta.variants)?.or(recast))
}

/// A line on the options taken.
fn options_line(scenario: &dyn Scenario, taken: &[String]) -> String {
    let offered = scenario.variants();
    let said = |id: &String| match offered.iter().find(|variant| variant.id == *id) {
        Some(variant) => variant.meaning.clone(),
        None => UserText::echo(id).to_string(),
    };
    match taken {
        [] => String::new(),
        _ => format!("Options: {}.\n", join(taken.iter().map(said), "; ")),
    }
}

/// A sentence on how well the bot plays, if it has a seat and the game gives it levels.
pub fn level_line(cx: &Context, game: &GameRecord) -> Option<String> {
    let thinks = cx.catalogue.game(&game.rules).is_some_and(|rules| rules.thinks());
    (thinks && game.seats.iter().any(|seat| seat.holder == Holder::Bot))
        .then(|| format!("The bot's `level:` is {}.", game.meta.bot_level))
}

/// A game in its lobby, with every seat free.
pub fn new_game(
    cx: &Context,
    data: &OpenData,
    chosen: &Chosen,
    setup: &Setup,
) -> Result<(GameRecord, Briefing)> {
    let scenario = &*chosen.scenario;
    let meta = GameMeta {
        cast: setup.cast(scenario)?,
        variants: variants::read(scenario, setup.options.as_deref().unwrap_or_default())?,
        clock: setup.deadline.as_deref().map(|it| clock::read(it, &data.zone.0)).transpose()?,
        scenario_file: chosen.own_file(),
        bot_level: setup.level.unwrap_or(Level::Normal),
        ..GameMeta::default()
    };
    let briefing = fitted(scenario, &meta)?.as_deref().unwrap_or(scenario).briefing();
    let game = GameRecord {
        id: data.id,
        revision: 0,
        server: cx.server()?.clone(),
        channel: cx.caller.channel.clone(),
        rules: scenario.rules().id().into(),
        scenario: briefing.id.clone(),
        title: briefing.title.clone(),
        gm: cx.caller.user.clone(),
        stage: Stage::Lobby,
        seed: None,
        draws: 0,
        turn: 0,
        phase: LOBBY_PHASE,
        prompt: String::new(),
        winner: None,
        outcome: None,
        touched_at: now(),
        meta,
        seats: briefing.seats.iter().cloned().map(SeatRecord::open).collect(),
    };
    Ok((game, briefing))
}

/// Opens a game. `prepare` may fill seats and set terms before the caller sits down.
pub fn open(
    cx: &mut Context,
    data: &OpenData,
    chosen: &Chosen,
    setup: &Setup,
    prepare: impl FnOnce(&mut GameRecord),
) -> Answer {
    make_room(cx)?;
    let (mut game, briefing) = new_game(cx, data, chosen, setup)?;
    prepare(&mut game);
    let is_seated = game.players().next().is_some() && !game.lacks_players();
    seats::seat_gm(&mut game, cx.now)?;
    let user = cx.caller.user.clone();
    let own = setup.caller_plays().then(|| seats::take(&mut game, &user, setup.side.as_deref()));
    let own = own.transpose()?;
    let invited = seat_opponent(&mut game, &user, own.as_ref(), setup.opponent())?;

    let story = UserText::new(shorten(&briefing.story, MOST_STORY));
    let scene = format!("{} · {}\n{story}", title(&game), UserText::new(&briefing.tagline));
    let mut reply = greeting(&game, &user, own.as_ref());
    // Whoever asks for more seats than usual means to wait for players to fill them.
    let wants_company = !game.meta.variants.is_empty()
        && briefing.seats.len() > chosen.scenario.briefing().seats.len();
    let faces_bot = setup.opponent() == Some(&Opponent::Bot) && !wants_company;
    if is_seated || faces_bot || !game.seats.iter().any(SeatRecord::is_vacant) {
        begin(cx, &data.start, game, &scene)?;
        return Ok(reply.into());
    }
    let options = options_line(&*chosen.scenario, &game.meta.variants);
    let pace = game.meta.clock.as_ref().map(|it| clock::pace(it) + ".\n").unwrap_or_default();
    let news = format!("{} opens {scene}\n{options}{pace}", cx.who());
    cx.post(posts::lobby(&game, &news).pinging(invited));
    reply += &clock::understood(game.meta.clock.as_ref(), cx.now);
    cx.save(game);
    if own.is_some() {
        reply += " It starts when the seats are full; `/game leave` withdraws it.";
    }
    Ok(reply.into())
}

/// Gives those who are invited.
fn seat_opponent(
    game: &mut GameRecord,
    user: &UserId,
    own: Option<&Seat>,
    opponent: Option<&Opponent>,
) -> Result<Vec<UserId>> {
    match opponent {
        Some(Opponent::User(other)) if other == user => {
            refuse!("You cannot be your own opponent. To play alone, use `opponent:bot`.")
        }
        Some(Opponent::User(other)) => {
            let open = game.seats.iter_mut().filter(|seat| seat.is_vacant());
            let best = open.min_by_key(|it| own.is_some_and(|own| own.side == it.seat.side));
            let best = best.ok_or("This scenario has only one seat. Leave out `opponent:`.")?;
            best.holder = Holder::Invited(other.clone());
            return Ok(vec![other.clone()]);
        }
        Some(Opponent::Bot) => seats::seat_bots(game),
        None => {}
    }
    Ok(Vec::new())
}

fn greeting(game: &GameRecord, user: &UserId, own: Option<&Seat>) -> String {
    let title = title(game);
    match own {
        Some(seat) => format!("You play **{}** in {title}.", seat.name),
        None if game.side_of(user).is_some() => format!("{title} is open, and you have your seat."),
        None if game.seat_of(user).is_some() => {
            format!(
                "{title} is open, and you are its GM. You can set it up now, with `/o`, `/gm map` \
                 and `/gm setup`. `/rules topic:{}` says how to run it.",
                game.rules
            )
        }
        None => format!("{title} is open. To play in it yourself, choose a side."),
    }
}

/// A channel holds one game at a time, but one that has been abandoned gives way.
fn make_room(cx: &mut Context) -> Result<()> {
    let Some(mut old) = cx.game.clone() else { return Ok(()) };
    let title = title(&old);
    match old.stage {
        Stage::Ended | Stage::Withdrawn => return Ok(()),
        Stage::Lobby if now().duration_since(old.touched_at) > DAY * LOBBY_DAYS => {
            old.stage = Stage::Withdrawn;
            cx.post(format!("{title} never started, and is withdrawn."));
        }
        Stage::Lobby => {
            let why = format!(
                "{title} is already waiting for players here. Join it, or use another channel or \
                 a thread. It gives way when its players `/game leave`, or after {LOBBY_DAYS} \
                 idle days."
            );
            return Err(posts::lobby(&old, &why).into());
        }
        Stage::Playing if old.players().next().is_none() => {
            let outcome = "Every player left, so it ends with no result.";
            cx.post(report::cut_short(&mut old, None, outcome.into()));
        }
        Stage::Playing => refuse!(
            "{title} is being played here, and a channel holds one game. Use another channel or \
             a thread, or end this one with `/game resign`."
        ),
    }
    cx.change.replaced = Some(old);
    Ok(())
}

/// Pings those players of a game that has just begun in a thread of whom nothing is asked yet,
/// since a ping is what brings somebody into one.
pub fn ping_the_unasked(cx: &mut Context, news: &str) {
    let Some(game) = &cx.change.game else { return };
    let asked = game.waited_for();
    let others: Vec<_> = game.players().filter(|user| !asked.contains(user)).cloned().collect();
    if !others.is_empty() {
        cx.post(Message::new(format!("{}: {news}", posts::mentions(&others))).pinging(others));
    }
}

const CHANGED: &str = "This scenario has changed since the game was opened. Withdraw it with \
                       `/game leave` and open it again.";

/// A lobby's scenario, before its seats and options are fitted.
fn unfitted(cx: &Context, game: &GameRecord) -> Result<Box<dyn Scenario>> {
    let built_in = || cx.catalogue.files().find(|(it, _)| it.briefing().id == game.scenario);
    Ok(match &game.meta.scenario_file {
        Some(text) => Chosen::read(&cx.catalogue, text.clone())?.scenario,
        None => {
            built_in().and_then(|(it, text)| it.rules().read_scenario(text).ok()).ok_or(CHANGED)?
        }
    })
}

/// What a game in its lobby is to be.
pub fn scenario(cx: &Context, game: &GameRecord) -> Result<Box<dyn Scenario>> {
    let plain = unfitted(cx, game)?;
    Ok(fitted(&*plain, &game.meta)?.unwrap_or(plain))
}

/// Starts play with the seats that are taken. `opening` leads the first post.
pub fn begin(cx: &mut Context, data: &StartData, game: GameRecord, opening: &str) -> Result<()> {
    let plain = unfitted(cx, &game)?;
    let options = options_line(&*plain, &game.meta.variants);
    let scenario = fitted(&*plain, &game.meta)?.unwrap_or(plain);
    launch(cx, data, game, &*scenario, opening, &options)
}

/// As [`begin`], with a scenario that has been made for this game.
pub fn launch(
    cx: &mut Context,
    data: &StartData,
    mut game: GameRecord,
    scenario: &dyn Scenario,
    opening: &str,
    options: &str,
) -> Result<()> {
    if !scenario.briefing().seats.iter().eq(game.seats.iter().map(|seat| &seat.seat)) {
        return Err(CHANGED.into());
    }
    game.meta.scenario_file = None;
    game.seats.retain(|seat| !seat.is_vacant());

    let terms = game.meta.clock.as_ref().map(|it| clock::terms(it) + "\n").unwrap_or_default();
    let level = level_line(cx, &game).map(|line| line + "\n").unwrap_or_default();
    let text = format!(
        "{opening}\n{}\n{level}{options}{terms}`/help` shows what to type. The dice are fixed by a seed \
         that is shown at the end; its SHA-256 hash is `{}`.",
        posts::seats(&game),
        data.seed.hash()
    );
    // A GM who judges is told of the start, since the first orders are not asked of them.
    let judge = game.umpires_seat().and_then(SeatRecord::player).cloned();
    cx.post(Message::new(text).pinging(Vec::from_iter(judge)));
    let enlisted = careers::enlist(&data.careers, &mut game, scenario);
    Advance::start(game, enlisted.as_deref().unwrap_or(scenario), data.seed)?.finish(cx).map(drop)
}
