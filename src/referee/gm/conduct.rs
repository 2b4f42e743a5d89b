//! The GM's everyday powers, which take nothing back.

use crate::engine::Viewer;
use crate::referee::desk::{Answer, Desk, Refused};
use crate::referee::matters::Matter;
use crate::referee::play::Play;
use crate::referee::{
    Button, Message, Reply, Style, Value, absence, looking, motions, orders, posts, seating, umpired,
};
use crate::store::{Change, GameRecord, Holder, Measure, UserId};
use crate::text::{UserText, list};

pub fn name(desk: &mut Desk, mut game: GameRecord, user: UserId) -> Answer {
    let title = posts::title(&game);
    if game.gm == user {
        return Err(format!("{} is already the GM of {title}.", user.mention()).into());
    }
    let text = format!("{} names {} the GM of {title}.", desk.caller.user.mention(), user.mention());
    desk.proclaim(&game, Message::new(text).pinging(vec![user.clone()]));
    let reply = format!("{} is now the GM. `/rules topic:GM's guide` says what a GM can do.", user.mention());
    // What the last GM proposed must not outlast their powers.
    let last = std::mem::replace(&mut game.gm, user);
    umpired::seat_gm(&mut game, desk.now)?;
    game.affairs.motions.retain(|motion| motion.by != last);
    desk.change.game = Some(game);
    Ok(Message::new(reply).into())
}

pub fn ruling(desk: &mut Desk, game: GameRecord, text: &str) -> Answer {
    desk.started()?;
    desk.proclaim(&game, Message::new(format!("{} rules: {}", desk.caller.user.mention(), UserText::new(text))));
    desk.change.game = Some(game);
    Ok(Message::new("The ruling is posted, and entered in `/game log`.").into())
}

pub fn repost(desk: &mut Desk) -> Answer {
    let game = desk.started()?;
    let view = desk.position()?.view(Viewer::Spectator);
    let text = format!("{} reposts the last report. Nothing is rerolled.", desk.caller.user.mention());
    desk.proclaim(&game, Message::new(text));
    desk.post(posts::again(&game, &*view));
    desk.change.game = Some(game);
    Ok(Message::new("The last report is posted again, with the map as it stands.").into())
}

pub fn force(desk: &mut Desk, game: GameRecord, confirmed: bool) -> Answer {
    // It does not say who has a draft, which a GM who plays must not learn.
    let late = late(&game);
    if late.is_empty() {
        return Err("Nobody is being waited for. `/done` lets the bot play on.".into());
    }
    if motions::needs_consent(desk, &game, &Measure::Force) {
        return motions::propose(desk, game, Measure::Force, confirmed);
    }
    if !confirmed {
        let text = format!(
            "This will play **{}** without waiting for {late}. Any draft counts as sent, and standing orders fill \
             the rest.\nGo ahead?",
            game.prompt
        );
        let force = Matter::at(&["gm", "force"]).with("confirm", Value::Boolean(true));
        return Ok(Message::new(text).with_buttons([force.button("Force it", &game).styled(Style::Danger)]).into());
    }
    play_phase(desk, game, &desk.caller.user.mention())?;
    Ok(Message::new("The phase is played.").into())
}

pub fn late(game: &GameRecord) -> String {
    list(game.waiting().map(|record| &record.seat.name), "and")
}

pub fn play_phase(desk: &mut Desk, mut game: GameRecord, who: &str) -> Result<(), Refused> {
    desk.proclaim(&game, Message::new(format!("{who} forces {}, without waiting for {}.", game.prompt, late(&game))));
    let asked_at = game.affairs.asked_at;
    for seat in game.waiting().filter(|it| it.draft.is_empty()).map(|it| it.seat.id).collect::<Vec<_>>() {
        absence::mark_silent(&mut game, seat, asked_at);
    }
    let mut play = Play::resume(game, desk.position()?)?;
    play.send_the_rest()?;
    play.finish(desk).map(drop)
}

pub fn act(desk: &mut Desk, mut game: GameRecord, seat: &str, text: &str, replace: bool) -> Answer {
    let user = desk.caller.user.clone();
    let record = seating::seat_named(&game, seat)?;
    let (id, name) = (record.seat.id, &record.seat.name);
    if let Some(own) = game.side_of(&user).filter(|own| **own != record.seat.side) {
        return Err(format!(
            "You have played for {} in this game, so you cannot act for {name} or see its secrets. `/gm force` plays \
             the phase without it, and `/gm name` hands over to a GM who does not play.",
            own.name
        )
        .into());
    }
    if matches!(record.holder, Holder::Bot | Holder::Resigned(_)) {
        return Err(format!("Nobody gives orders for that seat. {}.", posts::seat_line(&record)).into());
    }
    let looks = text.is_empty() && !replace;
    let (_, sends) = desk.position()?.view(Viewer::Spectator).split_done(text);
    let deed = match sends {
        _ if looks => "looks at the view and draft of",
        true => "sends orders for",
        false => "changes the draft of",
    };
    desk.proclaim(&game, Message::new(format!("{} {deed} {name}.", user.mention())));
    if !game.affairs.confidants.contains(&(user.clone(), id)) {
        game.affairs.confidants.push((user.clone(), id));
    }
    (desk.game, desk.change.game, desk.acting) = (Some(game.clone()), Some(game.clone()), Some(id));
    let answer = if looks { looking::preview(desk) } else { orders::order(desk, text, replace) };
    let mut reply = match answer {
        Ok(reply) => reply,
        // A refusal is made from the seat's view, so it too goes on the record.
        Err(Refused(why)) => {
            desk.change = Change::default();
            desk.proclaim(&game, Message::new(format!("{} tries to act for {name}, and is refused.", user.mention())));
            desk.change.game = Some(game);
            return Ok(Reply { ok: false, ..Message::new(why.text.replace("Your draft", "Its draft")).into() });
        }
    };
    // The usual buttons would act for the GM's own seat.
    reply.message.rows.clear();
    reply.message.text = format!("For {name}:\n{}", reply.message.text.replace("with `/done`", "with the button"));
    if !sends && !record.sent {
        reply.message = reply.message.with_buttons(desk.game.iter().map(|game| send_button(game, name)));
    }
    Ok(reply)
}

fn send_button(game: &GameRecord, name: &str) -> Button {
    let act = Matter::at(&["gm", "act"]).with("seat", Value::Text(name.into()));
    act.with("orders", Value::Text("done".into())).button(&format!("Send for {name}"), game).styled(Style::Primary)
}
