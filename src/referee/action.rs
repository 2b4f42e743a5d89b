//! What a user asks for, whichever way it arrived.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;
use std::sync::Arc;

use super::command::{CommandError, Options, Spec, Stamp, TypedLine, Value};
use super::commands::{definition, specs};
use super::definition::Bound;
use crate::text::UserText;

/// A command with options that fit it. It displays as its typed line.
#[derive(Clone)]
pub struct Command {
    options: Options,
    pub(super) handler: Arc<dyn Bound>,
}

/// A command, and the moment that it was made for if it came from a button or a form.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub command: Command,
    pub stamp: Option<Stamp>,
    /// It came from a button or a form, and was not typed.
    pub pressed: bool,
}

pub fn split_line(line: &str) -> Result<TypedLine<'_>, CommandError> {
    TypedLine::split(line, specs())
}

fn unknown(path: &[&str]) -> CommandError {
    CommandError(format!("There is no command /{}. Try `/help`.", UserText::echo(&path.join(" "))))
}

impl Command {
    /// The command at `path`, with these named options.
    pub fn from_options(path: &[&str], named: Vec<(String, Value)>) -> Result<Self, CommandError> {
        Self::bind(Options::checked(definition(path).ok_or_else(|| unknown(path))?.spec, named)?)
    }

    fn bind(options: Options) -> Result<Self, CommandError> {
        let path = options.spec.path;
        let handler = (definition(path).ok_or_else(|| unknown(path))?.bind)(&options)?;
        Ok(Self { options, handler })
    }

    pub fn spec(&self) -> &'static Spec {
        self.options.spec
    }

    pub fn option(&self, name: &str) -> Option<&Value> {
        self.options.values.get(name)
    }

    /// The command with another value for one of its options.
    pub fn with(mut self, name: &'static str, value: Value) -> Result<Self, CommandError> {
        self.options.values.insert(name, value);
        Self::bind(self.options)
    }

    /// Only the user sees the reply.
    pub fn is_private(&self) -> bool {
        self.handler.is_private()
    }

    /// The reply takes the place of the private message whose button was pressed.
    pub fn is_in_place(&self) -> bool {
        self.handler.is_in_place()
    }

    /// The reply is a form unless it is refused, and comes quickly.
    pub fn opens_form(&self) -> bool {
        self.handler.opens_form()
    }

    pub fn only_reads(&self) -> bool {
        self.handler.only_reads()
    }
}

impl FromStr for Command {
    type Err = CommandError;

    fn from_str(line: &str) -> Result<Self, CommandError> {
        Self::bind(split_line(line)?.checked()?)
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.options, f)
    }
}

impl Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.options == other.options
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self { command, stamp: None, pressed: false }
    }
}

fn dead_button() -> CommandError {
    CommandError("That button no longer works. Try `/help`.".into())
}

impl Action {
    /// What a pressed button or a menu's choice asks for.
    pub fn from_id(id: &str) -> Result<Self, CommandError> {
        let (stamp, line) = Stamp::split(id).ok_or_else(dead_button)?;
        Ok(Self { command: line.parse().map_err(|_| dead_button())?, stamp, pressed: true })
    }

    /// What a form that is submitted with this text asks for.
    pub fn from_form(id: &str, text: &str) -> Result<Self, CommandError> {
        let Self { command, stamp, pressed } = Self::from_id(id)?;
        let options = command.handler.submitted(text).ok_or_else(dead_button)??;
        Ok(Self { command: Command::bind(options)?, stamp, pressed })
    }
}

impl Display for Action {
    /// As the id of a button that asks for it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stamp.iter().try_for_each(|stamp| write!(f, "{stamp}"))?;
        Display::fmt(&self.command, f)
    }
}
