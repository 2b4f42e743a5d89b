//! The wording and buttons of what a channel is told. All of it is public.

use super::desk::contained;
use super::reply::length;
use super::{Button, Command, File, Message, Row, Stamp, Style, clock};
use crate::engine::{Line, Report, SeatId, Shortcut, Shortcuts, Side, View, Weight};
use crate::map::Picture;
use crate::store::{GameRecord, Holder, SeatRecord, Stage};
use crate::text::{UserText, capitalise, count, join, list};

pub fn title(game: &GameRecord) -> String {
    format!("**{}**", UserText::new(&game.title))
}

/// "British: @ann".
pub fn seat_line(record: &SeatRecord) -> String {
    let holder = match &record.holder {
        Holder::Open if record.seat.optional => "free, and optional".into(),
        Holder::Open => "free".into(),
        Holder::Invited(user) => format!("kept for {}", user.mention()),
        Holder::Player(user) => user.mention(),
        Holder::Bot if record.is_offered() => "the bot, until somebody joins".into(),
        Holder::Bot => "the bot".into(),
        Holder::Resigned(user) => format!("{}, resigned", user.mention()),
    };
    format!("{}: {holder}", record.seat.name)
}

fn whoever_holds(record: &SeatRecord) -> String {
    record.player().map_or_else(|| format!("a new player for {}", record.seat.name), |user| user.mention())
}

/// "Waiting for @ann and @ben."
pub fn waiting_for(game: &GameRecord) -> String {
    match list(game.waiting().map(whoever_holds), "and") {
        nobody if nobody.is_empty() => "The bot has more to play: `/done` lets it go on.".into(),
        people => format!("Waiting for {people}.{}", clock::due(game)),
    }
}

/// `news`, then who sits where, and the ways to fill the rest.
pub fn lobby(game: &GameRecord, news: &str) -> Message {
    let seats = join(game.seats.iter().map(seat_line), " · ");
    Message::new(format!("{news}\n{seats}")).with_buttons(seat_buttons(game))
}

pub fn seat_buttons(game: &GameRecord) -> Vec<Button> {
    let stamp = Some(Stamp::of(game));
    let vacant = || game.seats.iter().filter(|seat| seat.is_vacant());
    let take = |record: &SeatRecord| {
        let Side { id, name } = &record.seat.side;
        // Seats with duties of their own are named for their side, and are chosen one by one.
        let (name, side) = match &record.seat.name {
            own if own != name && own.starts_with(name) => (own, own),
            _ => (name, id),
        };
        Button::new(&format!("Join as {name}"), Command::Join { side: Some(side.clone()) }, stamp)
            .styled(Style::Primary)
    };
    let mut buttons: Vec<_> = game.seats.iter().filter(|seat| seat.is_offered()).map(take).collect();
    buttons.dedup();
    if game.players().next().is_some() && vacant().next().is_some() {
        let needed = game.stage == Stage::Playing || vacant().any(|record| !record.seat.optional);
        let label = if needed { "Let the bot play" } else { "Start now" };
        buttons.push(Button::new(label, Command::Start { bot: needed }, stamp));
    }
    if vacant().any(|record| matches!(record.holder, Holder::Invited(_))) {
        buttons.push(Button::new("Decline", Command::Leave { to: None }, stamp));
    }
    buttons
}

pub fn view_button(game: &GameRecord) -> Button {
    Button::new("My view", Command::Map { focus: None, share: false }, Some(Stamp::of(game)))
}

pub fn order_buttons(game: &GameRecord) -> [Button; 3] {
    let stamp = Some(Stamp::of(game));
    let orders = Button::new("Orders", Command::Form { refused: false }, stamp).styled(Style::Primary);
    [orders, Button::new("Carry on", Command::Done, stamp), view_button(game)]
}

pub fn shortcut_rows(game: &GameRecord, shortcuts: Shortcuts) -> Vec<Row> {
    let button = |Shortcut { label, orders }| {
        Button::new(&label, Command::Order { text: orders, replace: false }, Some(Stamp::of(game)))
    };
    let menus = shortcuts.menus.into_iter().enumerate().map(|(nth, menu)| Row::Menu {
        id: format!("menu-{nth}"),
        title: crate::text::shorten(&menu.title, 100),
        choices: menu.choices.into_iter().map(button).collect(),
    });
    [Row::Buttons(shortcuts.buttons.into_iter().map(button).collect())].into_iter().chain(menus).collect()
}

/// What a phase's post is made from.
pub struct News<'a> {
    pub reports: &'a [Report],
    /// `None` if drawing failed.
    pub pictures: Option<Vec<Picture>>,
    pub shortcuts: Shortcuts,
    /// The first and last turn of its log entries.
    pub turns: (u32, u32),
    /// The seats that were not already being asked for this.
    pub asked: Vec<SeatId>,
}

impl<'a> News<'a> {
    /// `view` is a spectator's.
    pub fn of(game: &GameRecord, view: &dyn View, reports: &'a [Report], turns: (u32, u32)) -> Self {
        let pictures = contained(|| view.draw(None, None).ok()).flatten();
        if pictures.is_none() {
            tracing::error!(channel = %game.channel, "a map could not be drawn");
        }
        Self { reports, pictures, shortcuts: view.shortcuts(), turns, asked: Vec::new() }
    }
}

/// The last report once more, with no ping.
pub fn again(game: &GameRecord, view: &dyn View) -> Message {
    phase(game, News::of(game, view, &game.affairs.last_reports, game.affairs.last_turns)).pinging(Vec::new())
}

pub fn phase(game: &GameRecord, news: News<'_>) -> Message {
    let (first, last) = news.turns;
    let log = Command::Log { turn: Some(first), to: (last > first).then_some(last), page: None };
    let dice = Button::new("Dice", log, Some(Stamp::of(game)));
    let mut message = if game.stage == Stage::Ended {
        ending(game).with_buttons([view_button(game), dice])
    } else {
        let pings = game.waiting().filter(|seat| news.asked.contains(&seat.seat.id)).filter_map(SeatRecord::player);
        let call = match join(game.waiting().map(whoever_holds), " ") {
            nobody if nobody.is_empty() => waiting_for(game),
            people => format!("{}: {}.{}", capitalise(&people), game.prompt.trim_end_matches('.'), clock::due(game)),
        };
        Message::new(call)
            .pinging(pings.cloned().collect())
            .with_buttons(order_buttons(game).into_iter().chain([dice]))
            .with_rows(shortcut_rows(game, news.shortcuts))
    };
    if news.pictures.is_none() {
        message.text.insert_str(0, "The map could not be drawn, but play goes on.\n");
    }
    message = message.with_files(news.pictures.unwrap_or_default());
    let lines: Vec<_> = news.reports.iter().flat_map(lines_of).collect();
    let whole = join(lines.iter().map(|line| &line.text), "\n");
    let room = Message::MOST_CHARACTERS.saturating_sub(length(&message.text) + 1);
    let account = if length(&whole) <= room {
        whole
    } else {
        message.files.push(File::text(
            format!("report-turn-{first:02}.txt"),
            "The whole report",
            whole.replace("**", ""),
        ));
        shortened(lines, room)
    };
    message.text = format!("{account}\n{}", message.text).trim_start().to_owned();
    message
}

pub fn lines_of(report: &Report) -> Vec<Line> {
    let headline = Line { weight: Weight::Vital, text: format!("**{}**", UserText::new(&report.headline)) };
    std::iter::once(headline).chain(report.lines.iter().cloned()).collect()
}

/// The weightiest lines that fit, in reading order.
fn shortened(lines: Vec<Line>, room: usize) -> String {
    let note = |cut: usize| format!("*{} in the attached report.*", count(cut, "more line is", "more lines are"));
    let mut room = room.saturating_sub(length(&note(lines.len())));
    let mut ranked: Vec<_> = lines.iter().enumerate().collect();
    ranked.sort_by_key(|(_, line)| std::cmp::Reverse(line.weight));
    let fits = |(_, line): &(usize, &Line)| room.checked_sub(length(&line.text) + 1).map(|left| room = left).is_some();
    let mut kept: Vec<_> = ranked.into_iter().take_while(fits).collect();
    kept.sort_by_key(|(nth, _)| *nth);
    let note = note(lines.len() - kept.len());
    join(kept.iter().map(|(_, line)| &line.text).chain([&note]), "\n")
}

/// The result and the seed, with a ping for all who played.
fn ending(game: &GameRecord) -> Message {
    let seed = game.seed.map(|seed| {
        format!("The dice's seed was `{}`; `/game export` lists every draw, to check against it.\n", seed.reveal())
    });
    let players = join(game.players().map(|user| user.mention()), " ");
    let call = if players.is_empty() { String::new() } else { format!("{players}: the game is over. ") };
    let outcome = game.outcome.as_deref().unwrap_or_default();
    let text = format!("**Result.** {outcome}\n{}{call}`/game new` opens another.", seed.unwrap_or_default());
    Message::new(text).pinging(game.players().cloned().collect())
}

/// Ends a game without its rules, and says so.
pub fn cut_short(game: &mut GameRecord, winner: Option<Side>, outcome: String) -> Message {
    game.stage = Stage::Ended;
    game.winner = winner.map(|side| side.id);
    game.outcome = Some(outcome);
    game.seats.iter_mut().for_each(|seat| seat.awaited = false);
    let mut message = ending(game);
    message.text.insert_str(0, &format!("{} is over.\n", title(game)));
    message
}
