//! The order panel as a message. Its buttons' ids hold the way to their page, so nothing of it is
//! stored.

use crate::engine::{Draft, Page, Pick, View};
use crate::referee::message::{Button, Message, Row, length};
use crate::referee::posts;
use crate::store::{GameRecord, SeatRecord};
use crate::text::{UserText, count, join, shorten};

pub const UNDO: &str = "undo";
pub const PREVIEW: &str = "preview";
pub const SEND: &str = "send";
/// The path of the first page.
const TOP: &str = "top";

/// So few picks are all buttons. Of more, the first [`LEADING`] are, and the rest are in a menu.
const ALL_BUTTONS: usize = 8;
const LEADING: usize = 5;

/// Where in the panel somebody is.
#[derive(Clone, Copy, Default)]
pub struct Place<'a> {
    /// The keys of the groups that have been opened.
    pub path: &'a [&'a str],
    /// How many screenfuls of a long list have been passed.
    pub skipped: usize,
}

/// The keys in an `at:` option.
pub fn path(at: &str) -> Vec<&str> {
    at.split('.').filter(|key| *key != TOP).collect()
}

/// It turns the private message that it is on into the panel.
pub fn opener(label: &str) -> Button {
    Button::new(label, Place::default().line())
}

impl Place<'_> {
    fn line(self) -> String {
        let at = if self.path.is_empty() { TOP.to_owned() } else { self.path.join(".") };
        match self.skipped {
            0 => format!("/panel at:{at}"),
            skipped => format!("/panel at:{at} page:{}", skipped + 1),
        }
    }

    fn doing(self, label: &str, pick: &str) -> Button {
        Button::new(label, format!("{} pick:{pick}", self.line()))
    }

    fn button(self, pick: &Pick) -> Button {
        if pick.order.is_some() {
            return self.doing(&pick.label, &pick.key);
        }
        let path = [self.path, &[&pick.key]].concat();
        Button::new(&format!("{}…", pick.label), Place { path: &path, skipped: 0 }.line())
    }
}

/// The page at `place`, or the first if there is no longer anything to pick there.
fn find<'a>(view: &dyn View, draft: &Draft, place: Place<'a>) -> (Page, Place<'a>) {
    let page = view.panel(draft, place.path).unwrap_or_default();
    if page.picks.is_empty() && !place.path.is_empty() {
        return find(view, draft, Place::default());
    }
    let last = page.picks.len().saturating_sub(1) / Page::PICKS_SHOWN;
    (page, Place { skipped: place.skipped.min(last), ..place })
}

/// The panel at `place`, under the `account` of the seat's draft.
pub fn show(
    game: &GameRecord,
    seat: &SeatRecord,
    view: &dyn View,
    account: &str,
    place: Place<'_>,
) -> Message {
    let (page, place) = find(view, &seat.draft, place);
    let shown = page.picks.chunks(Page::PICKS_SHOWN).nth(place.skipped).unwrap_or_default();
    let (leading, others) =
        shown.split_at(if shown.len() <= ALL_BUTTONS { shown.len() } else { LEADING });
    let button = |pick: &Pick| place.button(pick).at(game);
    let menu = Row::Menu {
        id: "panel".into(),
        title: format!("Or {}…", count(others.len(), "other choice", "other choices")),
        choices: others.iter().map(|pick| button(pick).described(&pick.hint)).collect(),
    };
    let is_opening = place.path.is_empty() && seat.awaited && seat.draft.is_empty();
    let plans = posts::plans_button(game, view).filter(|_| is_opening);
    Message::new(text(account, &page, place, leading))
        .with_buttons(leading.iter().map(button))
        .with_rows([menu])
        .with_buttons(paging(&page, place).map(|button| button.at(game)).chain(plans))
        .with_buttons(controls(seat, place).map(|button| button.at(game)))
}

fn screenfuls(page: &Page) -> usize {
    page.picks.len().div_ceil(Page::PICKS_SHOWN)
}

/// A button has no room for its hint, so that goes in the text, unless a long draft needs the room.
fn text(account: &str, page: &Page, place: Place<'_>, leading: &[Pick]) -> String {
    if page.picks.is_empty() {
        return account.to_owned();
    }
    let trail = join(page.trail.iter().map(|label| format!("{} › ", UserText::new(label))), "");
    let of = match screenfuls(page) {
        1 => String::new(),
        all => format!(" (page {} of {all})", place.skipped + 1),
    };
    let asked = format!("{account}\n\n{trail}**{}**{of}", UserText::new(&page.question));
    let line = |pick: &Pick| {
        let [label, hint] = [&pick.label, &shorten(&pick.hint, 100)].map(UserText::new);
        format!("\n-# **{label}** · {hint}")
    };
    let hints: String = leading.iter().filter(|pick| !pick.hint.is_empty()).map(line).collect();
    if length(&asked) + length(&hints) <= Message::MOST_CHARACTERS { asked + &hints } else { asked }
}

fn paging(page: &Page, place: Place<'_>) -> impl Iterator<Item = Button> {
    let to = |label, skipped| Button::new(label, Place { skipped, ..place }.line());
    let next = Some(place.skipped + 1).filter(|&next| next < screenfuls(page));
    let previous = place.skipped.checked_sub(1).map(|skipped| to("Previous page", skipped));
    previous.into_iter().chain(next.map(|skipped| to("Next page", skipped)))
}

fn controls(seat: &SeatRecord, place: Place<'_>) -> impl Iterator<Item = Button> {
    let above = place.path.split_last().map(|(_, path)| Place { path, skipped: 0 });
    let may_send = !seat.sent && (seat.awaited || !seat.draft.is_empty());
    let buttons = [
        above.map(|above| Button::new("Back", above.line())),
        (!seat.draft.is_empty()).then(|| place.doing("Undo", UNDO)),
        Some(place.doing("Preview", PREVIEW)),
        Some(Button::new("Type", "/order")),
        may_send.then(|| place.doing("Send", SEND).primary()),
    ];
    buttons.into_iter().flatten()
}
