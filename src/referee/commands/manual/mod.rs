//! `/rules`: the manual, a section at a time.

mod markdown;
mod topics;

use markdown::for_discord;
use topics::{Topic, named, search, topics};

use super::suggest::Choices;
use crate::engine::names::{find, fold};
use crate::referee::message::pages;
use crate::referee::prelude::*;

command! {
    RulesCommand ["rules"] "The manual" {
        topic: Option<String> = NAME, "What to read about", suggest: suggest_topic;
        page: Option<u32> = number(1, 9999), PAGE;
    }
    scope: Anywhere, access: anyone, private: always, loads: (), run: Reads(look_up),
}

/// The title of the rules that the channel's game is played by.
fn playing(cx: &Context) -> Option<&'static str> {
    Some(cx.catalogue.game(&cx.game.as_ref()?.rules)?.title())
}

fn suggest_topic(cx: &Context, typing: &Typing, (): ()) -> Choices {
    let topics = topics(&cx.catalogue);
    let found = search(&topics, &typing.typed, playing(cx));
    Ok(found.iter().map(|topic| Choice::plain(topic.name())).collect())
}

fn look_up(cx: &Context, args: &RulesCommand, (): ()) -> Answer {
    let (topics, playing) = (topics(&cx.catalogue), playing(cx));
    let Some(typed) = &args.topic else { return Ok(contents(&topics).into()) };
    if let Some(exact) = named(&topics, typed) {
        return Ok(show(&topics, exact, args.page, &[]).into());
    }
    let found = search(&topics, typed, playing);
    let Some((best, others)) = found.split_first() else {
        return Err(unknown(&topics, typed).into());
    };
    let Some(rules) = playing.filter(|_| best.is_foreign(playing, &fold(typed))) else {
        return Ok(show(&topics, best, args.page, others).into());
    };
    let typed = UserText::echo(typed);
    let text = format!("The rules of {rules} do not speak of “{typed}”. Those of other games do.");
    Ok(Message::new(text).with_buttons(found.iter().take(5).map(|it| link(&it.name(), it))).into())
}

fn link(label: &str, topic: &Topic) -> Button {
    Button::new(label, format!("/rules topic:{}", topic.name()))
}

fn unknown(topics: &[Topic], typed: &str) -> Message {
    let names = topics.iter().zip(0..).flat_map(|(it, n)| [(it.name(), n), (it.heading.into(), n)]);
    let (nearest, typed) = (find(typed, names).likeliest(), UserText::echo(typed));
    let Some(topic) = nearest.and_then(|nth: usize| topics.get(nth)) else {
        let text = format!("The manual does not speak of “{typed}”. Choose a topic.");
        return Message { text, ..contents(topics) };
    };
    let name = topic.name();
    Message::new(format!("There is no topic “{typed}”. Did you mean {name}?"))
        .with_buttons([link(&name, topic)])
}

fn show(topics: &[Topic], topic: &Topic, page: Option<u32>, see_also: &[&Topic]) -> Message {
    let (name, pages) = (topic.name(), pages(&for_discord(topic.body)));
    let page = (page.unwrap_or(1) as usize).min(pages.len()).max(1);
    let of = if pages.len() > 1 { format!(" ({page} of {})", pages.len()) } else { String::new() };
    let text = format!("**{name}**{of}\n{}", pages.get(page - 1).map_or("", String::as_str));

    let turn_to = |label, page| Button::new(label, format!("/rules topic:{name} page:{page}"));
    let back = (page > 1).then(|| turn_to("Back", page - 1));
    let more = (page < pages.len()).then(|| turn_to("More", page + 1));
    let section =
        |it: &Topic| link(if it.heading.is_empty() { "Introduction" } else { it.heading }, it);
    let sections = Row::Menu {
        id: "sections".into(),
        title: shorten(&format!("More of {}", topic.book), 100),
        choices: topics.iter().filter(|it| it.book == topic.book).map(section).collect(),
    };
    Message::new(text)
        .with_buttons(back.into_iter().chain(more).chain([Button::new("Contents", "/rules")]))
        .with_buttons(see_also.iter().take(4).map(|other| link(&other.name(), other)))
        .with_rows([sections])
}

fn contents(topics: &[Topic]) -> Message {
    let openings = || topics.chunk_by(|a, b| a.book == b.book).filter_map(<[Topic]>::first);
    let choices = openings().map(|topic| link(topic.book, topic)).collect();
    let books = join(openings().map(|topic| format!("- {}", topic.book)), "\n");
    Message::new(format!(
        "**The manual**\n{books}\nChoose a page, or give `/rules` a word to look up."
    ))
    .with_rows([Row::Menu { id: "books".into(), title: "Read…".into(), choices }])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Catalogue;
    use crate::referee::message::length;

    #[test]
    fn every_page_of_every_topic_fits_a_message_and_is_reached_by_its_button() {
        let topics = topics(&Catalogue::built_in().unwrap());
        for topic in &topics {
            let first = named(&topics, &topic.name());
            assert_eq!(first.unwrap().body, topic.body, "two topics are called {}", topic.name());
            for page in 1..=pages(&for_discord(topic.body)).len() as u32 {
                assert!(
                    RulesCommand { topic: Some(topic.name()), page: Some(page) }
                        .button("")
                        .is_some()
                );
                let text = show(&topics, topic, Some(page), &[]).text;
                assert!(length(&text) <= Message::MOST_CHARACTERS, "{text}");
            }
        }
    }

    #[test]
    fn a_word_finds_the_topic_named_for_it_in_the_game_being_played() {
        let topics = topics(&Catalogue::built_in().unwrap());
        for (typed, heading) in
            [("wind", "Sequence and wind"), ("win", "Winning"), ("rake", "Arcs and rakes")]
        {
            let best = search(&topics, typed, Some("Flying Colors"))[0];
            assert_eq!((best.book, best.heading), ("Flying Colors", heading));
        }
    }

    #[test]
    fn every_page_fits_one_menu() {
        let topics = topics(&Catalogue::built_in().unwrap());
        assert!(topics.chunk_by(|a, b| a.book == b.book).all(|book| book.len() <= 25));
    }
}
