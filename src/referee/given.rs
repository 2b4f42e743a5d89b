//! A command's options, checked against its spec.

use std::collections::BTreeMap;

use super::command::CommandError;
use super::spec::{Kind, OptionSpec, Spec};
use crate::store::UserId;
use crate::text::{UserText, list};

/// What was given for an option. Text is accepted for every kind but an attachment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    Integer(i64),
    Boolean(bool),
    User(UserId),
    Attachment { name: String, bytes: Vec<u8> },
}

/// The user of a mention, `<@id>`, or of a console's name, with or without its `@`.
pub fn user_in(typed: &str) -> Option<UserId> {
    let mentioned = typed.strip_prefix("<@").and_then(|rest| rest.strip_suffix('>'));
    let id = mentioned.unwrap_or(typed).trim_start_matches(['@', '!']);
    let plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    ((1..=32).contains(&id.chars().count()) && id.chars().all(plain)).then(|| UserId::new(id.to_lowercase()))
}

impl Spec {
    pub(super) fn no_option(&self, typed: &str) -> CommandError {
        CommandError(format!("There is no option “{}” in `{}`.", UserText::echo(typed), self.usage()))
    }
}

/// Options that fit their spec.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Given(BTreeMap<&'static str, Value>);

impl Given {
    pub fn checked(spec: &Spec, options: Vec<(String, Value)>) -> Result<Self, CommandError> {
        let mut given = BTreeMap::new();
        for (name, value) in options {
            let option = spec.option(&name).ok_or_else(|| spec.no_option(&name))?;
            if !matches!(&value, Value::Text(text) if text.trim().is_empty()) {
                given.insert(option.name, fit(option, value)?);
            }
        }
        let missing = |option: &&OptionSpec| option.required && !given.contains_key(option.name);
        match spec.options.iter().find(missing) {
            Some(option) => Err(CommandError(format!("`{}:` is missing. Use `{}`.", option.name, spec.usage()))),
            None => Ok(Self(given)),
        }
    }

    fn get(&self, wanted: &str) -> Option<&Value> {
        self.0.get(wanted)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn with(mut self, name: &'static str, value: Value) -> Self {
        self.0.insert(name, value);
        self
    }

    /// The value as it would be typed. A file cannot be.
    pub fn written(&self, name: &str) -> Option<String> {
        match self.get(name)? {
            Value::Text(text) => Some(text.clone()),
            Value::Integer(number) => Some(number.to_string()),
            Value::Boolean(flag) => Some(flag.to_string()),
            Value::User(user) => Some(user.mention()),
            Value::Attachment { .. } => None,
        }
    }

    /// The text of each option of the command at `path`, in its spec's order.
    pub fn in_order(&self, path: &[&str]) -> Vec<Option<String>> {
        Spec::find(path).iter().flat_map(|spec| spec.options).map(|option| self.written(option.name)).collect()
    }

    /// A file's name and bytes.
    pub fn attachment(&self, name: &str) -> Option<(&str, &[u8])> {
        match self.get(name)? {
            Value::Attachment { name, bytes } => Some((name, bytes)),
            _ => None,
        }
    }

    pub fn text(&self, name: &str) -> Option<String> {
        match self.get(name)? {
            Value::Text(text) => Some(text.clone()),
            _ => None,
        }
    }

    pub fn number<N: TryFrom<i64>>(&self, name: &str) -> Option<N> {
        match self.get(name)? {
            Value::Integer(n) => N::try_from(*n).ok(),
            _ => None,
        }
    }

    pub fn user(&self, name: &str) -> Option<UserId> {
        match self.get(name)? {
            Value::User(user) => Some(user.clone()),
            _ => None,
        }
    }

    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&Value::Boolean(true))
    }
}

/// The value as its option's kind.
fn fit(option: &OptionSpec, value: Value) -> Result<Value, CommandError> {
    let fitted = match (option.kind, value) {
        (Kind::Text(most), Value::Text(text)) => {
            (text.chars().count() <= most).then(|| Value::Text(text.trim().into()))
        }
        (Kind::Integer { least, most }, Value::Integer(n)) => (least..=most).contains(&n).then_some(Value::Integer(n)),
        (Kind::Integer { least, most }, Value::Text(text)) => {
            text.trim().parse().ok().filter(|n| (least..=most).contains(n)).map(Value::Integer)
        }
        (Kind::Boolean, Value::Text(text)) => match text.trim().to_lowercase().as_str() {
            "true" | "yes" => Some(Value::Boolean(true)),
            "false" | "no" => Some(Value::Boolean(false)),
            _ => None,
        },
        (Kind::User, Value::Text(text)) => user_in(text.trim()).map(Value::User),
        (Kind::Choice(words), Value::Text(text)) => {
            words.iter().find(|word| word.eq_ignore_ascii_case(text.trim())).map(|word| Value::Text((*word).into()))
        }
        (Kind::Boolean, value @ Value::Boolean(_))
        | (Kind::User, value @ Value::User(_))
        | (Kind::Attachment, value @ Value::Attachment { .. }) => Some(value),
        _ => None,
    };
    fitted.ok_or_else(|| {
        let wanted = match option.kind {
            Kind::Text(most) => format!("text of at most {most} characters"),
            Kind::Integer { least, most } => format!("a whole number from {least} to {most}"),
            Kind::Boolean => "true or false".into(),
            Kind::User => "an @mention".into(),
            Kind::Attachment => "a file".into(),
            Kind::Choice(words) => list(words, "or"),
        };
        CommandError(format!("`{}:` takes {wanted}.", option.name))
    })
}
