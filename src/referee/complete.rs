//! Autocomplete. Like a reply, it is made from the caller's view.

use super::desk::{Desk, Fetched};
use super::reply::length;
use super::{Caller, Referee, Source, manual};
use crate::engine::names::fold;
use crate::engine::{Draft, Viewer};
use crate::text::shorten;

const MOST_CHOICES: usize = 25;
const MOST_CHARACTERS: usize = 100;

/// An option that is being typed.
#[derive(Clone, Debug)]
pub struct Typing {
    pub caller: Caller,
    /// From the option's spec.
    pub source: Source,
    pub typed: String,
    /// The command's other options so far, by name.
    pub others: Vec<(String, String)>,
}

/// One way to finish an option. Each text has 1 to 100 characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    pub value: String,
}

impl Referee {
    /// At most 25 choices. It waits for no lock.
    pub async fn complete(&self, mut typing: Typing) -> Vec<Choice> {
        if let Some(home) = self.0.homes.of(&typing.caller.channel) {
            typing.caller.channel = home;
        }
        if length(&typing.typed) > MOST_CHARACTERS {
            return Vec::new();
        }
        let choices = match typing.source {
            Source::Table | Source::OwnTable | Source::Row | Source::Column => self.complete_table(&typing).await,
            Source::Ware => self.complete_ware(&typing).await,
            _ => {
                let found = self.0.store.game(&typing.caller.channel, None).await.unwrap_or_default();
                let mut fetched = Fetched::default();
                let opens =
                    matches!(typing.source, Source::Scenario | Source::Campaign | Source::Side | Source::Variant);
                if let Some(server) = typing.caller.server.as_ref().filter(|_| opens) {
                    fetched.scenarios = self.0.store.scenarios(server).await.unwrap_or_default();
                }
                let desk = Desk::new(self.0.catalogue.clone(), typing.caller.clone(), found, fetched);
                tokio::task::spawn_blocking(move || choices(&desk, &typing)).await.ok().flatten()
            }
        };
        let usable =
            choices.into_iter().flatten().filter(|choice| (1..=MOST_CHARACTERS).contains(&length(&choice.value)));
        usable.take(MOST_CHOICES).collect()
    }
}

/// The text as a label, which fits its option however Discord counts characters.
pub fn label(text: &str) -> String {
    let wide = length(text) - text.chars().count();
    shorten(text.trim(), MOST_CHARACTERS.saturating_sub(wide).max(MOST_CHARACTERS / 2))
}

pub fn choice(text: &str, value: impl Into<String>) -> Choice {
    Choice { label: label(text), value: value.into() }
}

fn choices(desk: &Desk, typing: &Typing) -> Option<Vec<Choice>> {
    let other = |name: &str| typing.others.iter().find(|(given, _)| given == name).map(|(_, value)| value.trim());
    let first_leg = || other("campaign").and_then(|list| list.split(',').next());
    let named = other("scenario").or_else(first_leg);
    let mut all: Vec<Choice> = match typing.source {
        Source::Order => return orders(desk, &typing.typed, other("replace") == Some("true")),
        Source::Table | Source::OwnTable | Source::Row | Source::Column | Source::Ware => return None,
        Source::Topic => {
            let topics = manual::topics(&desk.catalogue);
            return Some(
                manual::search(&topics, &typing.typed, desk.rules_title())
                    .iter()
                    .map(|topic| choice(&topic.name(), topic.name()))
                    .collect(),
            );
        }
        Source::Scenario => scenarios(desk),
        Source::Campaign => {
            let mut all = scenarios(desk);
            all.sort_by_key(|choice| !choice.label.contains("campaign of"));
            return Some(last_of_list(all.into_iter().map(|choice| choice.value), &typing.typed));
        }
        Source::Variant => {
            let offered = desk.choose(named?).ok()?.scenario.variants();
            return Some(last_of_list(offered.into_iter().map(|variant| variant.id), &typing.typed));
        }
        Source::Side => {
            let seats = match named {
                Some(typed) => desk.choose(typed).ok()?.scenario.briefing().seats,
                None => desk
                    .unfinished()
                    .ok()?
                    .seats
                    .into_iter()
                    .filter(|seat| seat.is_offered())
                    .map(|record| record.seat)
                    .collect(),
            };
            seats.into_iter().map(|seat| choice(&seat.side.name, seat.side.id)).collect()
        }
        Source::Seat => desk.game().ok()?.seats.iter().map(|it| choice(&it.seat.name, &it.seat.name)).collect(),
        Source::HouseTable => {
            desk.position().ok()?.house_tables().iter().map(|table| choice(&table.title, &table.title)).collect()
        }
        Source::Edit => {
            let edits = desk.position().ok()?.view(Viewer::Spectator).edits();
            let fitting = edits.iter().filter(|edit| fold(&edit.order).starts_with(&fold(&typing.typed)));
            // Enter takes the first choice, which must not swap what was typed for an example.
            let typed = [typing.typed.trim()].into_iter().chain(fitting.map(|edit| edit.order.as_str()));
            return Some(typed.map(|edit| choice(edit, edit)).collect());
        }
        Source::Unit => {
            desk.position().ok()?.view(desk.viewer()).unit_names().iter().map(|name| choice(name, name)).collect()
        }
    };
    let typed = fold(&typing.typed);
    all.dedup();
    all.retain(|choice| fold(&choice.label).contains(&typed) || fold(&choice.value).contains(&typed));
    all.sort_by_key(|choice| !fold(&choice.value).starts_with(&typed));
    Some(all)
}

/// Completes the last of a list. As with orders, a label is what the field will hold.
fn last_of_list(offered: impl Iterator<Item = String>, typed: &str) -> Vec<Choice> {
    let (before, last) =
        typed.rsplit_once(',').map_or((String::new(), typed), |(all, last)| (format!("{all}, "), last));
    if last.contains('=') {
        return vec![choice(typed.trim(), typed.trim())];
    }
    let fresh =
        offered.filter(|it| fold(it).contains(&fold(last)) && before.split(',').all(|taken| taken.trim() != it));
    fresh.map(|it| format!("{before}{it}")).map(|text| choice(&text, &text)).collect()
}

/// The server's own first.
fn scenarios(desk: &Desk) -> Vec<Choice> {
    let labels = super::shelf::labels(&desk.catalogue, &desk.fetched.scenarios);
    labels.map(|(label, id)| Choice { label, value: id }).collect()
}

fn orders(desk: &Desk, typed: &str, replace: bool) -> Option<Vec<Choice>> {
    let (_, seat) = desk.seated().ok()?;
    let view = desk.position().ok()?.view(desk.viewer());
    let draft = if replace { Draft::default() } else { seat.draft };
    let offers = view.suggest(&draft, typed, MOST_CHOICES);
    // Discord puts a choice's label in the field, and sends that if the user types on. So it is the order alone.
    let mut choices: Vec<_> = offers.iter().map(|offer| choice(&offer.order, &offer.order)).collect();
    // Enter takes the first choice, so what is already legal must not be swapped for something else.
    let typed = typed.trim();
    if !typed.is_empty() && view.check(&draft, view.split_done(typed).0).is_ok() {
        let same = choices.iter().position(|offer| fold(&offer.value) == fold(typed));
        let first = same.map_or_else(|| choice(typed, typed), |nth| choices.remove(nth));
        choices.insert(0, first);
    }
    Some(choices)
}
