//! Matching typed names: whatever the case or accents, by unique prefix. A near miss is only
//! suggested.

use std::fmt::Display;

use super::typos::replace_words;
use crate::text::{UserText, list};

/// What transliteration gives for some Arabic and Hebrew letters. Nobody would type them.
const UNSPOKEN: [char; 2] = ['`', '@'];
/// How many of the names that a prefix fits are listed.
const MOST_LISTED: usize = 8;

/// The form in which names are compared: "St. Sévère-b" is `st severe b`.
pub fn fold(name: &str) -> String {
    words_of(&spoken(name))
}

/// A ship's or a fort's name, [`fold`]ed without the `-b` of a second counter or an opening `Ft.`
pub fn bare(name: &str) -> String {
    trimmed(&spoken(name))
}

/// Without the `-b` that marks a ship's second counter.
pub fn unmarked(name: &str) -> &str {
    name.strip_suffix("-b").unwrap_or(name)
}

fn trimmed(plain: &str) -> String {
    let plain = unmarked(plain.trim());
    words_of(plain.strip_prefix("ft ").unwrap_or(plain))
}

fn plain(name: &str) -> String {
    let mut plain = deunicode::deunicode(name);
    plain.make_ascii_lowercase();
    plain.retain(|c| !matches!(c, '.' | '\''));
    plain
}

fn spoken(name: &str) -> String {
    let mut plain = plain(name);
    plain.retain(|c| !UNSPOKEN.contains(&c));
    plain
}

fn words_of(plain: &str) -> String {
    plain
        .split(|c: char| c == '-' || c.is_whitespace())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// A name as an id: "Ville de Paris" is `ville-de-paris`. Ids are stored, so this must not change.
pub fn slug(name: &str) -> String {
    trimmed(&plain(name)).replace(' ', "-")
}

/// " Did you mean Hero?", to follow a sentence, or nothing.
pub fn did_you_mean(nearest: Option<impl Display>) -> String {
    nearest.map(|name| format!(" Did you mean {name}?")).unwrap_or_default()
}

/// The result of looking a name up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found<T> {
    One(T),
    /// The prefix fits all of these.
    Several(Vec<T>),
    Nothing {
        nearest: Option<T>,
    },
}

impl<T> Found<T> {
    /// What was probably meant: the one thing found, or else the near miss.
    pub fn likeliest(self) -> Option<T> {
        match self {
            Self::One(thing) => Some(thing),
            Self::Several(_) => None,
            Self::Nothing { nearest } => nearest,
        }
    }

    /// The one thing that `typed` named. `lacking` opens the sentence that says there is none.
    pub fn one(
        self,
        typed: &str,
        lacking: &str,
        name: impl Fn(T) -> String,
    ) -> Result<T, NameError> {
        match self {
            Self::One(thing) => Ok(thing),
            Self::Several(things) => Err(NameError::Ambiguous {
                typed: typed.to_owned(),
                names: things.into_iter().take(MOST_LISTED).map(name).collect(),
            }),
            Self::Nothing { nearest } => {
                Err(NameError::unknown(lacking, typed, nearest.map(name).as_deref()))
            }
        }
    }
}

/// Why a typed name stands for no one thing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NameError {
    #[error("{lacking} called “{}”.{}", UserText::echo(typed), did_you_mean(nearest.as_ref()))]
    Unknown { lacking: String, typed: String, nearest: Option<String> },
    #[error("“{}” could be {}.", UserText::echo(typed), list(names, "or"))]
    Ambiguous { typed: String, names: Vec<String> },
}

impl NameError {
    /// `lacking` opens the sentence, as "You have no ship" does.
    pub fn unknown(lacking: &str, typed: &str, nearest: Option<&str>) -> Self {
        let nearest = nearest.map(str::to_owned);
        Self::Unknown { lacking: lacking.to_owned(), typed: typed.to_owned(), nearest }
    }

    /// `text` with the near miss put right, if this is one.
    pub fn corrected(&self, text: &str) -> Option<String> {
        let Self::Unknown { typed, nearest: Some(nearest), .. } = self else { return None };
        Some(replace_words(text, typed, nearest))
    }
}

/// Looks `typed` up among named things. A whole name beats a prefix, and a prefix of the name beats
/// one of a later word ("grasse" for De Grasse). A thing may be listed under several names.
pub fn find<T: Clone + PartialEq, N: AsRef<str>>(
    typed: &str,
    named: impl IntoIterator<Item = (N, T)>,
) -> Found<T> {
    let typed = fold(typed);
    if typed.is_empty() {
        return Found::Nothing { nearest: None };
    }
    let named: Vec<(String, T)> =
        named.into_iter().map(|(name, thing)| (fold(name.as_ref()), thing)).collect();
    let later_word = format!(" {typed}");
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|name| name == typed, &|name| name.starts_with(&typed), &|name| {
            name.contains(&later_word)
        }];
    for fits in tests {
        let mut found: Vec<T> = Vec::new();
        for (_, thing) in named.iter().filter(|(name, _)| fits(name)) {
            if !found.contains(thing) {
                found.push(thing.clone());
            }
        }
        match found.as_slice() {
            [] => {}
            [only] => return Found::One(only.clone()),
            _ => return Found::Several(found),
        }
    }
    Found::Nothing { nearest: nearest(&typed, named) }
}

/// The thing whose name is within a slip or two of `typed`.
fn nearest<T>(typed: &str, named: Vec<(String, T)>) -> Option<T> {
    let slips = (typed.len() / 3).clamp(1, 3);
    named
        .into_iter()
        .filter(|(name, _)| name.len().abs_diff(typed.len()) <= slips)
        .map(|(name, thing)| (strsim::osa_distance(typed, &name), thing))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, thing)| thing)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_up(typed: &str) -> Found<&'static str> {
        find(
            typed,
            ["Hero", "Héros", "Vengeur-b", "Ft. Western", "St. Michel", "De Grasse"]
                .map(|name| (name, name)),
        )
    }

    #[test]
    fn case_accents_and_trimmings_do_not_matter() {
        assert_eq!(look_up("HEROS"), Found::One("Héros"));
        assert_eq!(look_up("vengeur"), Found::One("Vengeur-b"));
        assert_eq!(look_up("western"), Found::One("Ft. Western"));
        assert_eq!(look_up("st michel"), Found::One("St. Michel"));
        assert_eq!(look_up("grasse"), Found::One("De Grasse"));
    }

    #[test]
    fn no_part_of_what_was_typed_is_dropped() {
        for typed in ["her-b", "hero-b", "ft hero", "ft. grasse"] {
            assert!(matches!(look_up(typed), Found::Nothing { .. }), "{typed}");
        }
        assert_eq!(find("1-b", ["1", "1-a", "1-b"].map(|name| (name, name))), Found::One("1-b"));
    }

    #[test]
    fn an_arabic_name_is_found_as_written_and_as_the_map_spells_it() {
        for typed in ["قلعة", "Ql"] {
            assert_eq!(find(typed, [("قلعة", 1), ("Qlm", 2)]), Found::One(1));
        }
        assert_eq!(slug("قلعة"), "ql`@");
    }

    #[test]
    fn a_whole_name_beats_a_prefix() {
        assert_eq!(look_up("hero"), Found::One("Hero"));
        assert_eq!(look_up("her"), Found::Several(vec!["Hero", "Héros"]));
    }

    #[test]
    fn a_near_miss_is_suggested_and_not_applied() {
        assert_eq!(look_up("vegneur-b"), Found::Nothing { nearest: Some("Vengeur-b") });
        assert_eq!(look_up("victory"), Found::Nothing { nearest: None });
    }
}
