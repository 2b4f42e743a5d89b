//! A command as one line of text, for the console and for buttons: `/game new scenario:sadras side:british`.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::command::{Command, CommandError};
use super::given::Value;
use super::spec::{Kind, OptionSpec, Source, Spec};
use crate::engine::names::{Found, find};
use crate::text::{UserText, list};

/// A line split into its command and the text of each option, in the order typed.
pub struct Line<'a> {
    pub spec: &'static Spec,
    pub options: Vec<(&'static OptionSpec, &'a str)>,
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

impl<'a> Line<'a> {
    /// A value runs to the command's next `option:`. The first option's name may be left out.
    pub fn split(line: &'a str) -> Result<Self, CommandError> {
        let (spec, rest) = command_of(line)?;
        let mut starts: Vec<(usize, &'static OptionSpec)> = Vec::new();
        for (at, space) in rest.match_indices(char::is_whitespace) {
            let at = at + space.len();
            let named = |option: &&OptionSpec| {
                let head = rest[at..].split_at_checked(option.name.len());
                head.is_some_and(|(name, after)| name.eq_ignore_ascii_case(option.name) && after.starts_with(':'))
            };
            starts.extend(spec.options.iter().find(named).map(|option| (at, option)));
        }
        let end_of = |nth: usize| starts.get(nth).map_or(rest.len(), |(at, _)| *at);
        let mut options = Vec::new();
        let unnamed = rest[..end_of(0)].trim_start();
        if !unnamed.is_empty() {
            let none = || CommandError(format!("`{}` takes nothing after it.", spec.name()));
            options.push((spec.options.first().ok_or_else(none)?, unnamed));
        }
        for (nth, &(at, option)) in starts.iter().enumerate() {
            if options.iter().any(|(given, _)| given.name == option.name) {
                return Err(CommandError(format!("`{}:` is given twice. Use `{}`.", option.name, spec.usage())));
            }
            options.push((option, &rest[at + option.name.len() + 1..end_of(nth + 1)]));
        }
        // No scenario, side, number or word of a list has a colon inside a word, so one there is a mistyped option.
        let names = options.iter().filter(|(option, _)| {
            matches!(option.autocomplete, Some(Source::Scenario | Source::Side | Source::Seat))
                || matches!(option.kind, Kind::Integer { .. } | Kind::Boolean | Kind::Choice(_))
        });
        if let Some((stray, _)) = names
            .flat_map(|(_, text)| text.split_whitespace().skip(1))
            .find_map(|word| word.split_once(':').filter(|(_, value)| !value.is_empty()))
        {
            return Err(spec.no_option(stray));
        }
        Ok(Self { spec, options })
    }
}

/// The command that a line opens with, and what follows it.
fn command_of(line: &str) -> Result<(&'static Spec, &str), CommandError> {
    let line = line.trim_start();
    let Some(line) = line.strip_prefix('/') else {
        return Err(CommandError("A command starts with `/`, and orders with `/o`. Try `/help`.".into()));
    };
    let (first, rest) = first_word(line);
    let (second, after) = first_word(rest);
    let (first, second) = (first.to_lowercase(), second.to_lowercase());
    if let Some(spec) = Spec::find(&[&first, &second]) {
        return Ok((spec, after));
    }
    if let Some(spec) = Spec::find(&[&first]) {
        return Ok((spec, rest));
    }
    let both = format!("{first} {second}");
    let in_group = Spec::groups().iter().any(|(group, _)| *group == first);
    if in_group && second.is_empty() {
        let words = Spec::all().filter_map(|spec| spec.path.strip_prefix(&[first.as_str()])?.first());
        return Err(CommandError(format!("`/{first}` is followed by {}.", list(words, "or"))));
    }
    let near = |typed: &str| {
        let names = Spec::all().flat_map(|spec| {
            let last = spec.path.last().copied().unwrap_or_default();
            [(spec.path.join(" "), spec.name()), (last.to_owned(), spec.name())]
        });
        match find(typed, names) {
            Found::One(name) | Found::Nothing { nearest: Some(name) } => Some(vec![name]),
            Found::Several(names) => Some(names),
            Found::Nothing { nearest: None } => None,
        }
    };
    let advice = match near(&both).or_else(|| near(&first)) {
        Some(names) => format!("Did you mean {}?", list(names.iter().map(|name| format!("`{name}`")), "or")),
        None => "Try `/help`.".into(),
    };
    Err(CommandError(format!(
        "There is no command /{}. {advice}",
        UserText::echo(if in_group { &both } else { &first })
    )))
}

impl Line<'_> {
    /// The value of an option's text, in which `\n` stands for a new line.
    pub fn value(text: &str) -> Value {
        Value::Text(text.replace("\\n", "\n"))
    }
}

impl FromStr for Command {
    type Err = CommandError;

    fn from_str(line: &str) -> Result<Self, CommandError> {
        let Line { spec, options } = Line::split(line)?;
        let named = options.into_iter().map(|(option, text)| (option.name.to_owned(), Line::value(text)));
        Self::from_options(spec.path, named.collect())
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, values) = self.parts();
        write!(f, "/{}", path.join(" "))?;
        for (option, value) in Spec::find(path).iter().flat_map(|spec| spec.options).zip(values) {
            if let Some(value) = value {
                write!(f, " {}:{}", option.name, value.replace('\n', "\\n"))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::command::Opponent;
    use super::*;
    use crate::store::UserId;

    fn refusal(line: &str) -> String {
        line.parse::<Command>().unwrap_err().0
    }

    #[test]
    fn a_value_runs_to_the_commands_next_option() {
        let order = Command::Order { text: "all: line\nside: port".into(), replace: true };
        assert_eq!("/order text:all: line\\nside: port replace:true".parse(), Ok(order));
    }

    #[test]
    fn the_first_options_name_may_be_left_out() {
        let opponent = Some(Opponent::User(UserId::new("12")));
        let new = Command::New(crate::referee::Opening { scenario: "sadras".into(), opponent, ..Default::default() });
        assert_eq!("/Game  NEW sadras Opponent: <@!12>".parse(), Ok(new));
    }

    #[test]
    fn every_option_of_every_command_survives_being_shown_and_read() {
        for spec in Spec::all().filter(|spec| spec.path != ["o"]) {
            let sample = |option: &OptionSpec| match option.kind {
                Kind::Integer { least, .. } => Some(format!(" {}:{}", option.name, least.max(1))),
                Kind::Boolean => Some(format!(" {}:true", option.name)),
                Kind::Choice(words) => Some(format!(" {}:{}", option.name, words[0])),
                Kind::Text(_) | Kind::User => Some(format!(" {}:<@1>", option.name)),
                Kind::Attachment => None,
            };
            for extra in spec.options.iter().filter(|option| option.kind != Kind::Attachment) {
                let given = spec.options.iter().filter(|option| option.required || option.name == extra.name);
                let line = spec.name() + &given.filter_map(sample).collect::<String>();
                assert_eq!(line.parse::<Command>().unwrap().to_string(), line);
            }
            if spec.options.iter().all(|option| !option.required) {
                assert_eq!(spec.name().parse::<Command>().unwrap().to_string(), spec.name());
            }
        }
    }

    #[test]
    fn a_mistyped_command_is_suggested_and_not_run() {
        assert_eq!(refusal("/oder all: line"), "There is no command /oder. Did you mean `/order`?");
        assert!(refusal("/game").starts_with("`/game` is followed by new, join, "));
        assert_eq!(
            refusal("/status"),
            "There is no command /status. Did you mean `/game status` or `/campaign status`?"
        );
        assert_eq!(refusal("/game jion"), "There is no command /game jion. Did you mean `/game join`?");
    }

    #[test]
    fn a_bad_option_says_what_it_takes() {
        assert_eq!(refusal("/game log turn:-1"), "`turn:` takes a whole number from 0 to 9999.");
        assert!(refusal("/table roll a shift:1 colum:2").starts_with("There is no option “colum”"));
        assert_eq!(refusal("/unit"), "`name:` is missing. Use `/unit name:`.");
        assert!(
            refusal("/game new sadras sdie:french")
                .starts_with("There is no option “sdie” in `/game new scenario: [side:]")
        );
        assert_eq!(refusal("/done now"), "`/done` takes nothing after it.");
    }

    proptest::proptest! {
        #[test]
        fn no_line_panics(line in "/(order|game new|map|é) (text:|side:|[ é\u{a0}:a-z]){0,12}") {
            let _: Result<Command, _> = line.parse();
        }
    }
}
