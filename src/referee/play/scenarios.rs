//! Choosing among the scenarios that a server can play.

use std::cmp::Reverse;

use crate::engine::names::{Found, find, fold};
use crate::engine::{Briefing, Rules, Scenario, ScenarioError, variants};
use crate::games::Catalogue;
use crate::referee::error::{Result, refuse};
use crate::referee::message::Choice;
use crate::store::OwnScenario;
use crate::text::{UserText, join, list};

/// One row of buttons.
const MOST_OFFERED: usize = 5;

/// Of the scenario files that a campaign or a league keeps its own copies of.
pub const MOST_FILE_KB: usize = 1024;

/// A scenario that was asked for, with its file.
pub struct Chosen {
    pub scenario: Box<dyn Scenario>,
    pub text: String,
    pub is_built_in: bool,
}

impl Chosen {
    /// From a file that is not built in.
    pub fn read(catalogue: &Catalogue, text: String) -> Result<Self> {
        let scenario = catalogue.read_scenario(&text).map_err(unreadable)?;
        Ok(Self { scenario, text, is_built_in: false })
    }

    fn has_option(&self, typed: &str) -> bool {
        variants::read(&*self.scenario, typed).is_ok()
    }

    /// Those of a campaign's or a league's options that it has, with commas between.
    pub fn options_among(&self, typed: &str) -> String {
        join(variants::listed(typed).filter(|option| self.has_option(option)), ",")
    }

    /// What a game or a campaign must keep of it, beyond its id.
    pub fn own_file(&self) -> Option<String> {
        (!self.is_built_in).then(|| self.text.clone())
    }
}

fn unreadable(error: ScenarioError) -> String {
    format!("That scenario will not load: {}.", UserText::new(error.to_string()))
}

/// Each scenario as a suggestion. A server's own come first, under their ids, since a copy may have
/// the title and tagline of its original.
pub fn choices(catalogue: &Catalogue, own: &[OwnScenario]) -> Vec<Choice> {
    let own = own.iter().map(|it| (format!("{} · {}", it.id, it.title), &it.tagline, &it.id));
    let briefings: Vec<_> = catalogue.openings().map(Scenario::briefing).collect();
    let all = own.chain(briefings.iter().map(|it| (it.title.clone(), &it.tagline, &it.id)));
    all.map(|(title, tagline, id)| Choice::new(&format!("{title}: {tagline}"), id)).collect()
}

/// The id behind a suggestion's label. Other text is left as it is.
pub fn unlabelled(catalogue: &Catalogue, own: &[OwnScenario], typed: &str) -> String {
    let labelled = choices(catalogue, own).into_iter().find(|choice| choice.label == typed);
    labelled.map_or_else(|| typed.to_owned(), |choice| choice.value)
}

/// A scenario as it is looked up.
struct Entry<'c> {
    id: String,
    title: String,
    text: &'c str,
    /// `None` for a server's own.
    rules: Option<&'static dyn Rules>,
}

fn entries<'c>(catalogue: &'c Catalogue, own: &'c [OwnScenario]) -> Vec<Entry<'c>> {
    let own = own.iter().map(|it| Entry {
        id: it.id.clone(),
        title: it.title.clone(),
        text: &it.text,
        rules: None,
    });
    let built_in = catalogue.files().map(|(scenario, text)| {
        let Briefing { id, title, .. } = scenario.briefing();
        Entry { id, title, text, rules: Some(scenario.rules()) }
    });
    own.chain(built_in).collect()
}

fn look_up(all: &[Entry], typed: &str) -> Found<usize> {
    // An id comes before a title, which a copy of the scenario may share.
    let by_id = all.iter().position(|it| fold(&it.id) == fold(typed)).map(Found::One);
    let names = all.iter().enumerate().flat_map(|(nth, it)| [(&it.id, nth), (&it.title, nth)]);
    by_id.unwrap_or_else(|| find(typed, names))
}

/// The scenario with this id, title or label, or the start of an id or title.
pub fn choose(catalogue: &Catalogue, own: &[OwnScenario], typed: &str) -> Result<Chosen> {
    let typed = &unlabelled(catalogue, own, typed);
    let all = entries(catalogue, own);
    let Found::One(place) = look_up(&all, typed) else {
        let ids = nearest(catalogue, own, typed).into_iter().map(|id| format!("`{id}`"));
        let (typed, ids) = (UserText::echo(typed), list(ids, "or"));
        refuse!("There is no scenario called “{typed}”. Did you mean {ids}?");
    };
    let Entry { text, rules, .. } = all[place];
    let Some(rules) = rules else { return Chosen::read(catalogue, text.to_owned()) };
    let scenario = rules.read_scenario(text).map_err(unreadable)?;
    Ok(Chosen { scenario, text: text.to_owned(), is_built_in: true })
}

/// The scenarios of a typed list, of which there may be `most`.
pub fn choose_all(
    catalogue: &Catalogue,
    own: &[OwnScenario],
    typed: &str,
    most: usize,
) -> Result<Vec<Chosen>> {
    let named = |name: &str| choose(catalogue, own, name);
    let listed = typed.split([',', ';', '\n']).map(str::trim).filter(|it| !it.is_empty());
    // An "and" ends a list, unless it is part of a title.
    let mut names: Vec<&str> = listed.collect();
    if let Some(last) = names.pop_if(|last| last.contains("and ") && named(last).is_err()) {
        names.extend(last.trim_start_matches("and ").split(" and "));
    }
    if !(1..=most).contains(&names.len()) {
        refuse!("Name from 1 to {most} scenarios, with commas between.");
    }
    names.into_iter().map(named).collect()
}

/// Refuses an option that none of these has, in the words of the first.
pub fn check_options(all: &[Chosen], typed: &str) -> Result<()> {
    let is_unused = |option: &&str| !all.iter().any(|chosen| chosen.has_option(option));
    if let Some((first, option)) = all.first().zip(variants::listed(typed).find(is_unused)) {
        variants::read(&*first.scenario, option)?;
    }
    Ok(())
}

/// The ids of the few scenarios that `typed` may have meant. None if it names one.
pub fn nearest(catalogue: &Catalogue, own: &[OwnScenario], typed: &str) -> Vec<String> {
    let all = entries(catalogue, own);
    let places = match look_up(&all, typed) {
        Found::One(_) => Vec::new(),
        Found::Several(places) => places,
        Found::Nothing { nearest: Some(place) } => vec![place],
        Found::Nothing { nearest: None } => most_alike(&all, &fold(typed)),
    };
    places.into_iter().take(MOST_OFFERED).map(|place| all[place].id.clone()).collect()
}

/// The three whose names, or whose game's, are most like `typed` or a word of it.
fn most_alike(all: &[Entry], typed: &str) -> Vec<usize> {
    fn parts(name: &str) -> impl Iterator<Item = &str> {
        name.split(' ').filter(|word| word.len() > 3).chain([name])
    }
    let likeness = |name: &str| {
        let name = fold(name);
        let pairs = parts(&name).flat_map(|part| parts(typed).map(move |word| (part, word)));
        pairs.map(|(part, word)| (strsim::jaro_winkler(part, word) * 100.0) as u32).max()
    };
    let mut places: Vec<_> = (0..all.len()).collect();
    places.sort_by_cached_key(|&place| {
        let Entry { id, title, rules, .. } = &all[place];
        let game = rules.iter().flat_map(|rules| [rules.title(), rules.summary()]);
        let best = [&**id, title].into_iter().chain(game).filter_map(likeness).max();
        Reverse((best, Catalogue::suits_a_first_game(id)))
    });
    places.truncate(3);
    places
}
