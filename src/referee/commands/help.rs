//! `/help`: what this user can do here and now.

use crate::referee::picker;
use crate::referee::prelude::*;

const ABOUT: &str = "Adjutant referees wargames played by chat.";
const EXAMPLES: usize = 4;

command! {
    HelpCommand ["help"] "What you can do now, with examples" {
        all: bool = FLAG, "List every command";
    }
    scope: Anywhere, access: anyone, private: always, loads: (), run: Reads(help),
}

fn help(cx: &Context, args: &HelpCommand, (): ()) -> Answer {
    let manual = Button::new("Manual", "/rules");
    if args.all {
        return Ok(Message::new(commands(cx)).with_buttons([manual]).into());
    }
    let user = &cx.caller.user;
    let message = match cx.game.as_ref().filter(|game| game.stage != Stage::Ended) {
        _ if cx.caller.server.is_none() => {
            format!("{ABOUT} Games are played in a server's channels. Here:{}", aids(cx)).into()
        }
        None => cx.signpost.clone().unwrap_or_else(|| for_newcomer(cx)),
        Some(game) if game.stage == Stage::Lobby => for_lobby(cx, game),
        Some(game) if cx.own_seat(game).is_some() => {
            for_player(cx).unwrap_or_else(Error::into_message)
        }
        Some(game) if game.is_run_by(user) => for_gm(cx, game),
        Some(game) => for_spectator(cx, game),
    };
    Ok(message.with_buttons([Button::new("All commands", "/help all:true"), manual]).into())
}

/// A line for each command, with what it does.
fn steps(cx: &Context, steps: &[(&str, &str)]) -> String {
    steps.iter().map(|(command, does)| format!("\n- {} {does}", cx.link(command))).collect()
}

/// What needs no game.
fn aids(cx: &Context) -> String {
    let aids = [
        ("roll", "rolls dice, like `/roll 4d6kh3`"),
        ("odds", "gives a roll's chances"),
        ("table list", "has tables to roll on"),
    ];
    steps(cx, &aids)
}

fn for_newcomer(cx: &Context) -> Message {
    let first = cx.catalogue.by_game().first().map(|game| game[0].briefing().id);
    let alone = format!(
        "opens one against a friend or the bot. To try it alone: `/game new scenario:{} \
         opponent:bot`",
        first.unwrap_or_default()
    );
    let games = [
        ("game new", alone.as_str()),
        ("game find", "lists the games and leagues that you can join"),
        ("game list", "shows the games that you are in"),
    ];
    let games = steps(cx, &games);
    let text = format!("{ABOUT} Choose a game below. {}{games}{}", picker::LEGEND, aids(cx));
    Message::new(text).with_rows([picker::games(&cx.catalogue)])
}

fn for_lobby(cx: &Context, game: &GameRecord) -> Message {
    let start = ("game start", "begins without waiting, and can give the bot the free seats");
    let join = ("game join", "takes a free seat");
    let can = match cx.own_seat(game) {
        Some(own) if own.seat.is_umpires() => vec![
            ("o", "sets up the map and its counters now, like `/o grid hex 12x10`"),
            ("gm setup", "takes a spreadsheet of counters, or a whole set-up"),
            start,
        ],
        Some(_) => vec![start, ("game leave", "gives up your seat")],
        None if game.gm == cx.caller.user => vec![join, start],
        None => vec![join],
    };
    let (title, seats) = (posts::title(game), posts::seats(game));
    let text = format!("{title} has not started yet. {seats}{}", steps(cx, &can));
    Message::new(text).with_buttons(posts::seat_buttons(game))
}

fn for_gm(cx: &Context, game: &GameRecord) -> Message {
    let can = [
        ("gm clock", "sets deadlines"),
        ("gm force", "plays the phase now"),
        ("gm replace", "finds a seat another player"),
        ("gm rewind", "takes back a phase"),
        ("gm edit", "mends the position"),
    ];
    let (title, waiting) = (posts::title(game), posts::waiting_for(game));
    let text = format!("You are the GM of {title}, and hold no seat. {waiting}{}", steps(cx, &can));
    let guide = Button::new("GM's guide", "/rules topic:GM's guide");
    Message::new(text).with_buttons([guide]).with_buttons(posts::seat_buttons(game))
}

fn for_spectator(cx: &Context, game: &GameRecord) -> Message {
    let can = [
        ("map", "shows the position"),
        ("game status", "says how it stands"),
        ("game log", "tells what has happened"),
        ("game new", "opens a game of your own, in another channel or a thread"),
    ];
    let (title, can) = (posts::title(game), steps(cx, &can));
    let text = format!("You hold no seat in {title}, but can watch.{can}{}", aids(cx));
    Message::new(text).with_buttons(posts::seat_buttons(game))
}

fn for_player(cx: &Context) -> Result<Message> {
    let (game, seat) = cx.seated()?;
    let (prompt, waiting) = (&game.prompt, posts::waiting_for(&game));
    let asked = match (seat.awaited, seat.sent) {
        (true, false) => format!("It asks you for **{prompt}**."),
        (true, true) => format!("You have sent, but can still change your orders. {waiting}"),
        (false, _) => format!("Nothing is asked of you now. {waiting}"),
    };
    let mut text = format!("You play {} in {}. {asked}", seat.seat.name, posts::title(&game));
    let view = cx.view()?;
    let examples = view.suggest(&seat.draft, "", EXAMPLES);
    if seat.awaited || !examples.is_empty() {
        text += &steps(cx, &[("o", "takes an order in your own words, or press **Orders**")]);
    }
    for offer in examples {
        text += &format!("\n  - `/o {}` {}", offer.order, shorten(&offer.meaning, 70));
    }
    if seat.awaited && view.has_plans() {
        text += &steps(cx, &[("plans", "draws three plans to choose from")]);
    }
    if seat.awaited {
        text += &steps(cx, &[("done", "sends your orders. With none, it carries on as before")]);
    }
    text += &steps(cx, &[("map", "shows your view"), ("game status", "says how it stands")]);
    Ok(Message::new(text).with_buttons(posts::order_buttons(&game)))
}

/// A line for each group, and one for each other command.
fn commands(cx: &Context) -> String {
    let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut singles = Vec::new();
    for spec in cx.commands.iter().filter(|it| cx.caller.server.is_some() || it.needs_no_server()) {
        let &[group, word] = spec.path else {
            singles.push(format!("`{}` {}", spec.name(), spec.description));
            continue;
        };
        match groups.iter_mut().find(|(known, _)| *known == group) {
            Some((_, words)) => words.push(word),
            None => groups.push((group, vec![word])),
        }
    }
    let groups = groups.iter().map(|(group, words)| format!("`/{group}` {}", words.join(" · ")));
    format!("**Commands**\n{}", join(groups.chain(singles), "\n"))
}
