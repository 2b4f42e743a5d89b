//! A scenario's options: what players may choose when they open a game.

use super::names::{Found, find};
use super::{Refusal, Scenario};
use crate::text::{UserText, list};

/// One option that a scenario offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Lower-case words and hyphens: `alternating`. One that takes a value ends in an example:
    /// `entry=A2134`.
    pub id: String,
    /// A few plain words on what it does.
    pub meaning: String,
}

impl Variant {
    pub fn new(id: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self { id: id.into(), meaning: meaning.into() }
    }

    pub fn name(&self) -> &str {
        self.id.split('=').next().unwrap_or_default()
    }

    fn takes_value(&self) -> bool {
        self.id.contains('=')
    }
}

pub fn listed(typed: &str) -> impl Iterator<Item = &str> {
    typed.split([',', ';', '+']).map(str::trim).filter(|item| !item.is_empty())
}

/// The ids of the options in `typed`, a list with commas, in the order in which the scenario offers
/// them.
pub fn read(scenario: &dyn Scenario, typed: &str) -> Result<Vec<String>, Refusal> {
    let offered = scenario.variants();
    let mut chosen = Vec::new();
    for item in listed(typed) {
        let (name, value) =
            item.split_once('=').map_or((item, None), |(name, value)| (name, Some(value.trim())));
        let place = named(scenario, &offered, name)?;
        let variant = &offered[place];
        let id = match value.filter(|value| !value.is_empty()) {
            Some(value) if variant.takes_value() => format!("{}={value}", variant.name()),
            None if !variant.takes_value() => variant.id.clone(),
            _ => {
                return Err(Refusal::new(format!(
                    "That option is written `{}`: {}.",
                    variant.id, variant.meaning
                )));
            }
        };
        chosen.retain(|&(other, _)| other != place);
        chosen.push((place, id));
    }
    chosen.sort();
    Ok(chosen.into_iter().map(|(_, id)| id).collect())
}

fn named(scenario: &dyn Scenario, offered: &[Variant], typed: &str) -> Result<usize, Refusal> {
    let quoted = |places: Vec<usize>| {
        list(places.iter().map(|&place| format!("`{}`", offered[place].id)), "or")
    };
    let advice = match find(typed, offered.iter().map(Variant::name).zip(0..)) {
        Found::One(place) => return Ok(place),
        Found::Several(places) => format!("Did you mean {}?", quoted(places)),
        Found::Nothing { nearest: Some(place) } => format!("Did you mean {}?", quoted(vec![place])),
        Found::Nothing { .. } if offered.is_empty() => {
            "It has no options, so leave them out.".into()
        }
        Found::Nothing { .. } => {
            format!("Choose from {}, with commas between.", quoted((0..offered.len()).collect()))
        }
    };
    let title = scenario.briefing().title;
    Err(Refusal::new(format!("{title} has no option “{}”. {advice}", UserText::echo(typed))))
}

/// The scenario with these options taken. `None` if there are none.
pub fn apply(
    scenario: &dyn Scenario,
    ids: &[String],
) -> Result<Option<Box<dyn Scenario>>, Refusal> {
    ids.iter().try_fold(None, |so_far: Option<Box<dyn Scenario>>, id| {
        so_far.as_deref().unwrap_or(scenario).vary(id).map(Some)
    })
}
