//! A command as one line, for the console and for buttons:
//! `/game new scenario:sadras side:british`.

use super::options::{Options, Value};
use super::spec::{CommandError, Kind, OptionSpec, Spec};
use crate::engine::names::{Found, find};
use crate::text::{UserText, list};

/// A line split into its command and the text of each option, in the order typed.
pub struct TypedLine<'a> {
    pub spec: &'static Spec,
    pub options: Vec<(&'static OptionSpec, &'a str)>,
}

impl<'a> TypedLine<'a> {
    /// A value runs to the command's next `option:`. The first option's name may be left out.
    pub fn split(line: &'a str, specs: &[&'static Spec]) -> Result<Self, CommandError> {
        let (spec, rest) = command_of(line, specs)?;
        let starts = option_starts(spec, rest);
        let end_of = |nth: usize| starts.get(nth).map_or(rest.len(), |(at, _)| *at);

        let mut options = Vec::new();
        let unnamed = rest[..end_of(0)].trim_start();
        if !unnamed.is_empty() {
            let none = || CommandError(format!("`{}` takes nothing after it.", spec.name()));
            options.push((spec.options.first().ok_or_else(none)?, unnamed));
        }
        for (nth, &(at, option)) in starts.iter().enumerate() {
            let name = option.name;
            if options.iter().any(|(given, _)| given.name == name) {
                let why = format!("`{name}:` is given twice. Use `{}`.", spec.usage());
                return Err(CommandError(why));
            }
            options.push((option, &rest[at + name.len() + 1..end_of(nth + 1)]));
        }
        match options.iter().find_map(|(option, text)| mistyped_option(option, text)) {
            Some(stray) => Err(spec.no_option(stray)),
            None => Ok(Self { spec, options }),
        }
    }

    /// The value of an option's text, in which `\n` stands for a new line.
    pub fn value(text: &str) -> Value {
        Value::Text(text.replace("\\n", "\n"))
    }

    pub fn checked(self) -> Result<Options, CommandError> {
        let named = self.options.iter().map(|(it, text)| (it.name.to_owned(), Self::value(text)));
        Options::checked(self.spec, named.collect())
    }
}

/// Where each `option:` of the command begins.
fn option_starts(spec: &Spec, text: &str) -> Vec<(usize, &'static OptionSpec)> {
    let starts = text.match_indices(char::is_whitespace).map(|(at, space)| at + space.len());
    let named = starts.filter_map(|at| {
        let (name, _) = first_word(&text[at..]).0.split_once(':')?;
        let option = spec.options.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
        Some((at, option))
    });
    named.collect()
}

/// No scenario, side, number or listed word has a colon inside a word, so one there is an option.
fn mistyped_option<'t>(option: &OptionSpec, text: &'t str) -> Option<&'t str> {
    let is_name = match option.kind {
        Kind::Integer { .. } | Kind::Boolean | Kind::Choice(_) => true,
        _ => ["scenario", "side", "seat", "winner"].contains(&option.name),
    };
    let mut pairs = text.split_whitespace().skip(1).filter_map(|word| word.split_once(':'));
    pairs.find(|(_, value)| is_name && !value.is_empty()).map(|(name, _)| name)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// The command that a line opens with, and what follows it.
fn command_of<'l>(
    line: &'l str,
    specs: &[&'static Spec],
) -> Result<(&'static Spec, &'l str), CommandError> {
    const NO_SLASH: &str = "A command starts with `/`, and orders with `/o`. Try `/help`.";
    let line = line.trim_start().strip_prefix('/').ok_or(CommandError(NO_SLASH.into()))?;
    let (first, rest) = first_word(line.trim_start());
    let (second, after) = first_word(rest.trim_start());
    let (first, second) = (first.to_lowercase(), second.to_lowercase());
    let at = |path: &[&str]| specs.iter().copied().find(|spec| spec.path == path);
    let found = at(&[&first, &second]).zip(Some(after)).or(at(&[&first]).zip(Some(rest)));
    found.ok_or_else(|| unknown(&first, &second, specs))
}

fn unknown(first: &str, second: &str, specs: &[&'static Spec]) -> CommandError {
    let words = specs.iter().filter_map(|spec| spec.path.strip_prefix(&[first])?.first());
    let words = list(words, "or");
    if !words.is_empty() && second.is_empty() {
        return CommandError(format!("`/{first}` is followed by {words}."));
    }
    let both = format!("{first} {second}");
    let advice = match nearest(&both, specs).or_else(|| nearest(first, specs)) {
        Some(names) => format!("Did you mean {}?", list(names, "or")),
        None => "Try `/help`.".into(),
    };
    let typed = UserText::echo(if words.is_empty() { first } else { &both });
    CommandError(format!("There is no command /{typed}. {advice}"))
}

fn nearest(typed: &str, specs: &[&'static Spec]) -> Option<Vec<String>> {
    let names = specs.iter().flat_map(|spec| {
        let last = spec.path.last().copied().unwrap_or_default();
        [spec.path.join(" "), last.to_owned()].map(|name| (name, format!("`{}`", spec.name())))
    });
    match find(typed, names) {
        Found::Several(names) => Some(names),
        found => found.likeliest().map(|name| vec![name]),
    }
}
