//! A command's options, checked against its spec.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::spec::{CommandError, Kind, OptionSpec, Spec};
use crate::store::UserId;
use crate::text::list;

/// What was given for an option. Text is accepted for every kind but an attachment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    Integer(i64),
    Boolean(bool),
    User(UserId),
    Attachment { name: String, bytes: Vec<u8> },
}

impl Value {
    /// As it would be typed. A file cannot be.
    pub fn written(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Integer(number) => Some(number.to_string()),
            Self::Boolean(flag) => Some(flag.to_string()),
            Self::User(user) => Some(user.mention()),
            Self::Attachment { .. } => None,
        }
    }
}

/// The user of a mention, `<@id>`, or of a console's name, with or without its `@`.
pub fn user_in(typed: &str) -> Option<UserId> {
    let mentioned = typed.strip_prefix("<@").and_then(|rest| rest.strip_suffix('>'));
    let id = mentioned.unwrap_or(typed).trim_start_matches(['@', '!']);
    let plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    let fits = (1..=32).contains(&id.chars().count()) && id.chars().all(plain);
    fits.then(|| UserId::new(id.to_lowercase()))
}

/// A command's spec, with values that fit it. It displays as the line that gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub spec: &'static Spec,
    pub values: BTreeMap<&'static str, Value>,
}

impl Options {
    pub fn checked(spec: &'static Spec, named: Vec<(String, Value)>) -> Result<Self, CommandError> {
        let mut values = BTreeMap::new();
        for (name, value) in named {
            let option = spec.option(&name).ok_or_else(|| spec.no_option(&name))?;
            if !matches!(&value, Value::Text(text) if text.trim().is_empty()) {
                let fitted = fit(option.kind, value).ok_or_else(|| misfit(option))?;
                values.insert(option.name, fitted);
            }
        }
        let missing = |option: &&OptionSpec| option.required && !values.contains_key(option.name);
        match spec.options.iter().find(missing) {
            Some(OptionSpec { name, .. }) => {
                Err(CommandError(format!("`{name}:` is missing. Use `{}`.", spec.usage())))
            }
            None => Ok(Self { spec, values }),
        }
    }

    /// From a handler's own fields, which need no checking.
    pub fn of<const N: usize>(
        spec: &'static Spec,
        all: [(&'static str, Option<Value>); N],
    ) -> Self {
        let values = all.into_iter().filter_map(|(name, value)| Some((name, value?)));
        Self { spec, values: values.collect() }
    }

    pub fn written(&self, name: &str) -> Option<String> {
        self.values.get(name)?.written()
    }
}

impl Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spec.name())?;
        for OptionSpec { name, .. } in self.spec.options {
            if let Some(value) = self.written(name) {
                write!(f, " {name}:{}", value.replace('\n', "\\n"))?;
            }
        }
        Ok(())
    }
}

/// The value as one of this kind.
fn fit(kind: Kind, value: Value) -> Option<Value> {
    match (kind, value) {
        (Kind::Text(most), Value::Text(text)) => {
            (text.chars().count() <= most).then(|| Value::Text(text.trim().into()))
        }
        (Kind::Integer { least, most }, Value::Integer(n)) => {
            (least..=most).contains(&n).then_some(Value::Integer(n))
        }
        (Kind::Integer { .. }, Value::Text(text)) => {
            fit(kind, Value::Integer(text.trim().parse().ok()?))
        }
        (Kind::Boolean, Value::Text(text)) => match text.trim().to_lowercase().as_str() {
            "true" | "yes" => Some(Value::Boolean(true)),
            "false" | "no" => Some(Value::Boolean(false)),
            _ => None,
        },
        (Kind::User, Value::Text(text)) => user_in(text.trim()).map(Value::User),
        (Kind::Choice(words), Value::Text(text)) => {
            let word = words.iter().find(|word| word.eq_ignore_ascii_case(text.trim()))?;
            Some(Value::Text((*word).into()))
        }
        (Kind::Boolean, value @ Value::Boolean(_))
        | (Kind::User, value @ Value::User(_))
        | (Kind::Attachment, value @ Value::Attachment { .. }) => Some(value),
        _ => None,
    }
}

fn misfit(option: &OptionSpec) -> CommandError {
    let wanted = match option.kind {
        Kind::Text(most) => format!("text of at most {most} characters"),
        Kind::Integer { least, most } => format!("a whole number from {least} to {most}"),
        Kind::Boolean => "true or false".into(),
        Kind::User => "an @mention".into(),
        Kind::Attachment => "a file".into(),
        Kind::Choice(words) => list(words, "or"),
    };
    CommandError(format!("`{}:` takes {wanted}.", option.name))
}
