//! The three plans that a player may choose from, and taking one as a draft.

use crate::dice::Seed;
use crate::engine::planner::{Advice, Letter, Offer};
use crate::engine::playout::plans_seed;
use crate::engine::words::ORDER_ENDS;
use crate::engine::{Draft, View};
use crate::referee::context::Context;
use crate::referee::error::{Answer, Error, Result, refuse};
use crate::referee::message::{Button, Message};
use crate::referee::posts;
use crate::store::{GameRecord, SeatRecord};
use crate::text::{UserText, capitalise, list, shorten};

/// The characters of a plan's orders that are shown before it is taken.
const MOST_SPELLING: usize = 160;
const NONE_NOW: &str = "There is no plan to offer just now. **Orders** has all that you can do.";

fn seed(game: &GameRecord, seat: &SeatRecord) -> Result<Seed> {
    Ok(plans_seed(game.seed.ok_or(Error::Bug)?, game.phase, seat.seat.id))
}

pub fn show(cx: &Context) -> Answer {
    let ((game, seat), view) = (cx.seated()?, cx.view()?);
    let Some(Advice { span, offers, pictures }) = view.advice(seed(&game, &seat)?) else {
        refuse!("{} offers no plans. **Orders** has all that you can do.", posts::title(&game));
    };
    if offers.is_empty() {
        return Err(Message::new(NONE_NOW).with_buttons(posts::order_buttons(&game)).into());
    }
    let mut text = format!("**Plans: {}**\nEach forecast is for {span}.", game.prompt);
    for (Offer { letter, intent, title, draft }, forecast) in &offers {
        let orders = match draft.is_empty() {
            true => "No new order".to_owned(),
            false => format!("`{}`", shorten(&draft.lines.join("; "), MOST_SPELLING)),
        };
        let title = UserText::new(title);
        text += &format!("\n\n**{letter} · {intent}: {title}**\n{forecast}\n-# {orders}");
    }
    text += match seat.draft.is_empty() {
        true => "\n\nTake one, and then amend it or send it.",
        false => "\n\nTaking one replaces your draft. You can then amend it.",
    };
    let pictures = pictures.inspect_err(|_| tracing::error!("plans could not be drawn"));
    let take = |(offer, _): &(Offer, _)| {
        let line = format!("/order text:plan {}", offer.letter);
        Button::new(&format!("Take {}", offer.letter), line).primary().at(&game)
    };
    let message = Message::new(text).with_files(pictures.unwrap_or_default());
    Ok(message.with_buttons(offers.iter().map(take)).into())
}

/// A plan that has been taken.
pub struct Taken {
    /// Its orders, then whatever was typed after its letter.
    pub orders: String,
    /// A line that says which it was, and what it replaced.
    pub news: String,
}

/// The plan whose letter opens `text`, if one does.
pub fn take(
    game: &GameRecord,
    seat: &SeatRecord,
    view: &dyn View,
    text: &str,
) -> Result<Option<Taken>> {
    let (first, rest) = text.split_at(text.find(ORDER_ENDS).unwrap_or(text.len()));
    let Some(letter) = Letter::named(first).filter(|_| view.has_plans()) else {
        return Ok(None);
    };
    let offers = view.offers(seed(game, seat)?);
    let Some(Offer { title, draft, .. }) = offers.iter().find(|offer| offer.letter == letter)
    else {
        match list(offers.iter().map(|offer| offer.letter), "and") {
            none if none.is_empty() => refuse!("{NONE_NOW}"),
            others => refuse!("There is no plan {letter} just now, only {others}."),
        }
    };
    let title = UserText::new(capitalise(title));
    let news = format!("**Plan {letter}: {title}.**{}\n", replaced(&seat.draft));
    Ok(Some(Taken { orders: draft.lines.join("; ") + rest, news }))
}

fn replaced(draft: &Draft) -> String {
    match draft.is_empty() {
        true => String::new(),
        false => format!(" It replaces `{}`.", shorten(&draft.lines.join("; "), MOST_SPELLING)),
    }
}
