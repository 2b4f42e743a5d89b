//! `/help`: what this user can type here and now.

use crate::referee::prelude::*;

const ABOUT: &str = "Adjutant referees wargames played by chat.";
const EXAMPLES: usize = 6;

command! {
    HelpCommand ["help"] "What you can type now, with examples" {}
    scope: Anywhere, access: anyone, private: always, loads: (), run: Reads(help),
}

fn help(cx: &Context, _: &HelpCommand, (): ()) -> Answer {
    let user = &cx.caller.user;
    let mut message = match cx.game.as_ref().filter(|game| game.stage != Stage::Ended) {
        _ if cx.caller.server.is_none() => {
            format!("{ABOUT} Games are played in a server's channels.").into()
        }
        None => for_newcomer(cx),
        Some(it) if it.stage == Stage::Playing && it.gm == *user && it.seat_of(user).is_none() => {
            for_gm(it)
        }
        Some(_) => for_player(cx).unwrap_or_else(Error::into_message),
    };
    message.text = format!("{}\n\n{}", message.text, commands(cx));
    Ok(message.with_buttons([Button::new("Manual", "/rules")]).into())
}

fn for_newcomer(cx: &Context) -> Message {
    let briefings = cx.catalogue.scenarios().map(|scenario| scenario.briefing());
    let first =
        briefings.min_by_key(|it| !it.needs_one_player()).map(|it| it.id).unwrap_or_default();
    let text = format!(
        "{ABOUT} To try it alone, type `/game new scenario:{first} opponent:bot`. Mention a \
         friend as the opponent, or name none and anyone can join."
    );
    Message::new(text).with_rows([posts::scenario_menu(&cx.catalogue)])
}

fn for_gm(game: &GameRecord) -> Message {
    let text = format!(
        "You are the GM of {}, and hold no seat. {}\n\
         - `/gm clock deadline:2 days` sets deadlines\n\
         - `/gm force` plays the phase now\n\
         - `/gm replace` finds a seat another player\n\
         - `/gm rewind` and `/gm edit` mend a mistake",
        posts::title(game),
        posts::waiting_for(game)
    );
    let guide = Button::new("GM's guide", "/rules topic:GM's guide");
    Message::new(text).with_buttons([guide]).with_buttons(posts::seat_buttons(game))
}

fn for_player(cx: &Context) -> Result<Message> {
    let (game, seat) = cx.seated()?;
    let (prompt, waiting) = (&game.prompt, posts::waiting_for(&game));
    let asked = match (seat.awaited, seat.sent) {
        (true, false) => {
            format!("It asks you for **{prompt}**. `/done` alone carries on as before.")
        }
        (true, true) => format!("You have sent, but can still change your orders. {waiting}"),
        (false, _) => format!("Nothing is asked of you now. {waiting}"),
    };
    let mut text = format!("You play {} in {}. {asked}", seat.seat.name, posts::title(&game));
    for offer in cx.view()?.suggest(&seat.draft, "", EXAMPLES) {
        text += &format!("\n- `/o {}` {}", offer.order, shorten(&offer.meaning, 70));
    }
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
