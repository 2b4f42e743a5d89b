//! Opening a game, taking a seat, starting, leaving and resigning.

use super::presence::recap;
use crate::referee::command::Opponent;
use crate::referee::commands::suggest;
use crate::referee::isolation::contained;
use crate::referee::load::{OpenData, StartData, WholeLog};
use crate::referee::play::advance::Advance;
use crate::referee::play::lobby::{self, Setup};
use crate::referee::play::{report, scenarios, seats};
use crate::referee::prelude::*;
use crate::store::{Holder, SeatRecord};

command! {
    GameNew ["game", "new"] "Open a game in this channel" {
        scenario: String = NAME, "What to play", suggest: suggest::scenario;
        side: Option<String> = NAME, "The side that you take", suggest: suggest::side;
        opponent: Option<Opponent> = NAME, "An @mention, or bot. Leave it out to let anyone join";
        deadline: Option<String> = TIME, DEADLINE;
        options: Option<String> = Kind::Text(300), "Rules to play by, with commas between",
            suggest: suggest::variants;
        seats: Option<String> = Kind::Text(700),
            "For a freeform game: the players' seats, like France, Austria";
        level: Option<Level> = LEVELS, LEVEL;
    }
    scope: OwnChannel, access: anyone, private: always, loads: OpenData, run: Writes(new),
}

fn new(cx: &mut Context, args: &GameNew, data: OpenData) -> Answer {
    let GameNew { scenario, side, opponent, deadline, options, seats, level } = args.clone();
    let own = &data.scenarios.0;
    let chosen = scenarios::choose(&cx.catalogue, own, &scenario).map_err(|why| {
        // Each button keeps the other options that were typed.
        let retyped = |id: String| GameNew { scenario: id.clone(), ..args.clone() }.button(&id);
        if let Some(name) = before_the_bot(&scenario).filter(|_| opponent.is_none())
            && scenarios::choose(&cx.catalogue, own, name).is_ok()
        {
            let (scenario, opponent) = (name.into(), Some(Opponent::Bot));
            let meant = GameNew { scenario, opponent, ..args.clone() }.button("Play the bot");
            return Message::new("To play the bot, put `opponent:bot` after the scenario.")
                .with_buttons(meant);
        }
        let nearest = scenarios::nearest(&cx.catalogue, own, &scenario);
        why.into_message().with_buttons(nearest.into_iter().filter_map(retyped))
    })?;
    let setup = Setup { side, opponent, deadline, options, seats, level };
    lobby::open(cx, &data, &chosen, &setup, |_| ())
}

/// The scenario in `sadras bot` or `sadras against the bot`.
fn before_the_bot(typed: &str) -> Option<&str> {
    let mut rest = typed.strip_suffix(" bot")?;
    for word in [" the", " against", " vs", " v", ","] {
        rest = rest.strip_suffix(word).unwrap_or(rest);
    }
    Some(rest)
}

command! {
    GameJoin ["game", "join"] "Take a free seat" {
        side: Option<String> = NAME, "The side or seat that you take", suggest: suggest::side;
    }
    scope: Postable, access: anyone, private: always,
    loads: (StartData, WholeLog), run: Writes(take_seat),
}

fn take_seat(cx: &mut Context, args: &GameJoin, (start, log): (StartData, WholeLog)) -> Answer {
    let (mut game, user) = (cx.unfinished()?, cx.caller.user.clone());
    let seat = seats::take(&mut game, &user, args.side.as_deref())?;
    let title = posts::title(&game);
    let reply = Reply::from(format!("You play **{}** in {title}.", seat.name));
    if game.stage == Stage::Playing {
        cx.post(format!("{} takes over {}.", cx.who(), seat.name));
        let newcomer = game.seats.iter().all(|record| !record.former_users.contains(&user));
        seats::welcome(&mut game, seat.id, newcomer, cx.now);
        cx.game = Some(game.clone());
        cx.save(game);
        // Even a game that will not load can be joined, and so ended.
        return Ok(recap(cx, &log).unwrap_or(reply));
    }
    if game.seats.iter().any(SeatRecord::is_vacant) {
        cx.post(posts::lobby(&game, &format!("{} joins {title}.", cx.who())));
        cx.save(game);
    } else {
        lobby::begin(cx, &start, game, &format!("{title} begins."))?;
    }
    Ok(reply)
}

command! {
    GameStart ["game", "start"] "Start without waiting for more players" {
        bot: bool = FLAG, "Give the bot each seat that the game needs filled";
        level: Option<Level> = LEVELS, LEVEL;
    }
    scope: Postable, access: anyone, private: always, loads: StartData, run: Writes(start),
}

fn start(cx: &mut Context, args: &GameStart, data: StartData) -> Answer {
    let (mut game, user) = (cx.unfinished()?, &cx.caller.user);
    if game.players().next().is_none() || (game.seat_of(user).is_none() && !game.is_run_by(user)) {
        let why = Message::new("Take a seat first.");
        return Err(why.with_buttons(posts::seat_buttons(&game)).into());
    }
    let bot = args.bot || args.level.is_some();
    game.meta.bot_level = args.level.unwrap_or(game.meta.bot_level);
    if game.stage == Stage::Playing {
        return hand_to_bot(cx, game, bot);
    }
    if bot {
        seats::seat_bots(&mut game);
    }
    if game.lacks_players() {
        let why = "It cannot start until its seats are filled, by players or by the bot.";
        return Err(posts::lobby(&game, why).into());
    }
    let title = posts::title(&game);
    lobby::begin(cx, &data, game, &format!("{title} begins."))?;
    Ok(format!("{title} has started.").into())
}

/// Gives the bot the seats that players have left.
fn hand_to_bot(cx: &mut Context, mut game: GameRecord, bot: bool) -> Answer {
    let left = game.seats.iter().filter(|record| seats::is_for_the_bot(record));
    let left = list(left.map(|record| &record.seat.name), "and");
    if !bot || left.is_empty() {
        let why = Message::new(format!("{} has already started.", posts::title(&game)));
        return Err(why.with_buttons(posts::seat_buttons(&game)).into());
    }
    seats::may_seat_bot(&game)?;
    seats::seat_bots(&mut game);
    let level = lobby::level_line(cx, &game).map(|line| format!(" {line}"));
    let text = format!("The bot takes over {left}.{}", level.unwrap_or_default());
    cx.post(format!("{} asked for a stand-in. {text}", cx.who()));
    Advance::resume(game, cx.position()?)?.finish(cx)?;
    Ok(text.into())
}

command! {
    GameLeave ["game", "leave"] "Give up your seat for somebody else to take" {
        to: Option<UserId> = Kind::User, "Keep the seat for this player";
    }
    scope: Server, access: anyone, private: always, loads: (), run: Writes(leave),
}

fn leave(cx: &mut Context, args: &GameLeave, (): ()) -> Answer {
    // Typed, it means the same in any phase. A button for so drastic a step does not.
    cx.refuse_stale(cx.stamp.is_some())?;
    let (mut game, user, heir) = (cx.unfinished()?, cx.caller.user.clone(), args.to.as_ref());
    heir.map(|heir| check_heir(&game, &user, heir)).transpose()?;
    let title = posts::title(&game);
    let runs_lobby = game.stage == Stage::Lobby && game.gm == user;
    let next = heir.cloned().map_or(Holder::Open, Holder::Invited);
    match game.seats.iter().find(|it| it.is_held_or_kept_for(&user)).map(|it| it.seat.id) {
        Some(seat) => seats::reseat(&mut game, seat, next, cx.now),
        None if runs_lobby => {}
        None => refuse!("You hold no seat in {title}."),
    }
    if runs_lobby {
        let successor = game.players().next().or(heir).cloned();
        match successor {
            Some(successor) => game.gm = successor,
            None => game.stage = Stage::Withdrawn,
        }
    }
    let (post, reply) = farewell(&game, &user, heir);
    cx.post(post.pinging(Vec::from_iter(heir.cloned())));
    cx.save(game);
    Ok(reply.into())
}

/// What the channel and the leaver are told.
fn farewell(game: &GameRecord, user: &UserId, heir: Option<&UserId>) -> (Message, String) {
    let (who, title) = (user.mention(), posts::title(game));
    let (post, reply) = (format!("{who} leaves {title}."), format!("You have left {title}."));
    match game.stage {
        Stage::Withdrawn => {
            (format!("{who} withdraws {title}.").into(), format!("{title} is withdrawn."))
        }
        Stage::Playing => {
            let invited = heir.map(|heir| format!("{} is invited to take", heir.mention()));
            let next = invited.unwrap_or("Whoever joins next takes".into());
            let post = format!("{post} {next} over the seat, with its secrets and its draft.");
            let way_back = "`/game join` takes the seat back until somebody else has.";
            (
                Message::new(post).with_buttons(posts::seat_buttons(game)),
                format!("{reply} {way_back}"),
            )
        }
        _ => (posts::lobby(game, &post), reply),
    }
}

/// A seat is kept only for somebody who could take it.
fn check_heir(game: &GameRecord, user: &UserId, heir: &UserId) -> Result<()> {
    let own = game.seat_of(user).ok_or("You hold no seat to hand over.")?;
    let knows = |it: &SeatRecord| it.seat.side != own.seat.side && it.former_users.contains(heir);
    match game.seats.iter().find(|other| other.is_held_or_kept_for(heir) || knows(other)) {
        Some(it) => {
            refuse!("{} cannot take your seat, having had {}.", heir.mention(), it.seat.name)
        }
        None => Ok(()),
    }
}

command! {
    GameResign ["game", "resign"] "Concede the game" {
        confirm: bool = FLAG, CONFIRM;
    }
    scope: Server, access: anyone, private: always, loads: (), run: Writes(resign),
}

fn resign(cx: &mut Context, args: &GameResign, (): ()) -> Answer {
    cx.refuse_stale(cx.stamp.is_some())?;
    if cx.unfinished()?.stage == Stage::Lobby {
        refuse!(
            "The game has not started, so there is nothing to concede. `/game leave` gives up \
             your seat."
        );
    }
    let (mut game, SeatRecord { seat, .. }) = cx.seated()?;
    let (title, name) = (posts::title(&game), &seat.name);
    if !args.confirm {
        let text = format!(
            "Resign {title} as {name}? It cannot be undone. To let somebody else play on, leave \
             instead."
        );
        let resign = Button::new("Resign", "/game resign confirm:true").at(&game).danger();
        let leave = Button::new("Leave instead", "/game leave").at(&game);
        return Ok(Message::new(text).with_buttons([resign, leave]).into());
    }

    cx.post(format!("{} ({name}) resigns.", cx.who()));
    let by_the_rules = contained(|| {
        let mut advance = Advance::resume(game.clone(), cx.position()?)?;
        advance.resign(seat.id)?;
        advance.finish(cx)
    });
    // Whatever is wrong with a game, it must not hold its channel for ever.
    if !matches!(by_the_rules, Some(Ok(_))) {
        let mut others: Vec<_> = game.seats.iter().map(|other| other.seat.side.clone()).collect();
        others.retain(|side| *side != seat.side);
        others.dedup();
        let winner = others.pop().filter(|_| others.is_empty());
        let outcome =
            format!("It could not be played on, and ends with the resignation of {name}.");
        cx.post(report::cut_short(&mut game, winner, outcome));
        cx.save(game);
    }
    Ok(format!("You have resigned {title}.").into())
}
