//! The three plans that a player may choose from, and taking one as a draft.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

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

/// The plans that were last shown, so that taking one need not search for all three again.
static SHOWN: Shown = Shown(Mutex::new(VecDeque::new()));

/// Some sets of plans, the oldest first, each under a [`key`].
struct Shown(Mutex<VecDeque<(Seed, Vec<Offer>)>>);

impl Shown {
    const MOST: usize = 256;

    fn keep(&self, key: Seed, offers: Vec<Offer>) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() == Self::MOST {
            all.pop_front();
        }
        all.push_back((key, offers));
    }

    fn find(&self, key: Seed) -> Option<Vec<Offer>> {
        let all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.iter().find(|(other, _)| *other == key).map(|(_, offers)| offers.clone())
    }
}

/// A hash of all that a seat's plans are made from: their seed, and the position.
fn key(cx: &Context, seed: Seed) -> Result<Seed> {
    Ok(seed.derived(&cx.snapshot.as_ref().ok_or(Error::Bug)?.json))
}

fn seed(game: &GameRecord, seat: &SeatRecord) -> Result<Seed> {
    Ok(plans_seed(game.seed.ok_or(Error::Bug)?, game.phase, seat.seat.id))
}

pub fn show(cx: &Context) -> Answer {
    let ((game, seat), view) = (cx.seated()?, cx.view()?);
    let seed = seed(&game, &seat)?;
    let Some(Advice { span, offers, pictures }) = view.advice(seed) else {
        refuse!("{} offers no plans. **Orders** has all that you can do.", posts::title(&game));
    };
    if offers.is_empty() {
        return Err(Message::new(NONE_NOW).with_buttons(posts::order_buttons(&game)).into());
    }
    SHOWN.keep(key(cx, seed)?, offers.iter().map(|(offer, _)| offer.clone()).collect());
    let mut text = format!(
        "**Plans: {}**\nEach forecast is for {span}. A plan gives only the orders for now, so ask \
         again after the next report.",
        game.prompt
    );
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
    cx: &Context,
    game: &GameRecord,
    seat: &SeatRecord,
    view: &dyn View,
    text: &str,
) -> Result<Option<Taken>> {
    let (first, rest) = text.split_at(text.find(ORDER_ENDS).unwrap_or(text.len()));
    let Some(letter) = Letter::named(first).filter(|_| view.has_plans()) else {
        return Ok(None);
    };
    let seed = seed(game, seat)?;
    let offers = SHOWN.find(key(cx, seed)?).unwrap_or_else(|| view.offers(seed));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_plans_are_kept() {
        let (shown, key) = (Shown(Mutex::default()), |nth| Seed::numbered(1, nth as u64));
        (0..=Shown::MOST).for_each(|nth| shown.keep(key(nth), Vec::new()));
        let kept = [0, 1, Shown::MOST].map(|nth| shown.find(key(nth)).is_some());
        assert_eq!(kept, [false, true, true]);
    }
}
