//! `/help`: what this user can type here and now.

use super::desk::{Desk, Refused};
use super::{Button, Command, Message, Spec, lobby, posts};
use crate::engine::Viewer;
use crate::store::Stage;
use crate::text::{join, shorten};

const EXAMPLES: usize = 6;

pub fn help(desk: &Desk) -> Message {
    let mut message = now(desk).unwrap_or_else(|Refused(why)| why);
    message.text = format!("{}\n\n{}", message.text, commands(desk.caller.server.is_some()));
    message.with_buttons([Button::new("Manual", Command::Rules { topic: None, page: None }, None)])
}

fn now(desk: &Desk) -> Result<Message, Refused> {
    const ABOUT: &str = "Adjutant referees wargames played by chat.";
    if desk.caller.server.is_none() {
        return Ok(Message::new(format!("{ABOUT} Games are played in a server's channels.")));
    }
    if desk.game.as_ref().is_none_or(|game| game.stage == Stage::Ended) {
        let briefings = desk.catalogue.scenarios().map(|scenario| scenario.briefing());
        let first = briefings.min_by_key(|it| !it.needs_one_player()).map(|it| it.id).unwrap_or_default();
        let text = format!(
            "{ABOUT} To try it alone, type `/game new scenario:{first} opponent:bot`. Mention a friend as the \
             opponent, or name none and anyone can join."
        );
        return Ok(Message::new(text).with_rows([lobby::scenario_menu(&desk.catalogue)]));
    }
    let user = &desk.caller.user;
    if let Some(game) = desk.started().ok().filter(|game| game.gm == *user && game.seat_of(user).is_none()) {
        let guide = Button::new("GM's guide", Command::Rules { topic: Some("GM's guide".into()), page: None }, None);
        let text = format!(
            "You are the GM of {}, and hold no seat. {}\n- `/gm clock deadline:2 days` sets deadlines\n- `/gm force` plays the \
             phase now\n- `/gm replace` finds a seat another player\n- `/gm rewind` and `/gm edit` mend a mistake",
            posts::title(&game),
            posts::waiting_for(&game)
        );
        return Ok(Message::new(text).with_buttons([guide]).with_buttons(posts::seat_buttons(&game)));
    }
    let (game, seat) = desk.seated()?;
    let view = desk.position()?.view(Viewer::Seat(seat.seat.id));
    let asked = match (seat.awaited, seat.sent) {
        (true, false) => format!("It asks you for **{}**. `/done` alone carries on as before.", game.prompt),
        (true, true) => format!("You have sent, but can still change your orders. {}", posts::waiting_for(&game)),
        (false, _) => format!("Nothing is asked of you now. {}", posts::waiting_for(&game)),
    };
    let examples = view.suggest(&seat.draft, "", EXAMPLES);
    let examples = examples.iter().map(|offer| format!("\n- `/o {}` {}", offer.order, shorten(&offer.meaning, 70)));
    let text = format!("You play {} in {}. {asked}{}", seat.seat.name, posts::title(&game), join(examples, ""));
    Ok(Message::new(text).with_buttons(posts::order_buttons(&game)))
}

/// A line for each command, and one for each group.
fn commands(in_server: bool) -> String {
    let usable = || Spec::all().filter(|spec| in_server || spec.anywhere);
    let single = |spec: &Spec| format!("`{}` {}", spec.name(), spec.description);
    let groups = Spec::groups().into_iter().filter_map(|(group, _)| {
        let words = usable().filter_map(|spec| spec.path.strip_prefix(&[group])?.first());
        Some(join(words, " · ")).filter(|words| !words.is_empty()).map(|words| format!("`/{group}` {words}"))
    });
    format!("**Commands**\n{}", join(groups.chain(usable().filter(|spec| spec.path.len() == 1).map(single)), "\n"))
}
