//! The console at a terminal: a prompt, history and tab completion.

use std::io::{self, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};
use tokio::runtime::Runtime;

use super::Failure;
use super::console::{Console, split_speaker};
use crate::referee::{Caller, Kind, Referee, TypedLine, Typing, specs, split_line};

const WELCOME: &str =
    "Adjutant's console. /help shows what to type, Tab completes, and a button's number presses it.
`ben> /done` speaks once as Ben; `ben>` or `ben#club>` alone changes the prompt. Ctrl-D leaves.
";

pub fn converse(console: &mut Console<'_>) -> Result<(), Failure> {
    let failed =
        |error: ReadlineError| Failure::Refused(format!("the terminal cannot be read: {error}"));
    let config =
        Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
    let mut editor = Editor::<_, DefaultHistory>::with_config(config).map_err(failed)?;
    writeln!(io::stdout(), "{WELCOME}")?;
    let mut form = String::new();
    loop {
        let speaker = console.speaker.clone();
        let prompt = format!("{}#{}> ", speaker.user, speaker.channel);
        editor.set_helper(Some(Completion {
            runtime: console.runtime,
            referee: console.referee.clone(),
            speaker,
        }));
        match editor.readline_with_initial(&prompt, (&std::mem::take(&mut form), "")) {
            Ok(line) if matches!(line.trim().trim_start_matches('/'), "quit" | "exit") => {
                return Ok(());
            }
            Ok(line) => form = console.answer(&line)?.unwrap_or_default(),
            Err(ReadlineError::Interrupted) => writeln!(io::stdout(), "Ctrl-D leaves.")?,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                writeln!(io::stdout(), "That line is not UTF-8 text.")?;
            }
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(failed(error)),
        }
    }
}

struct Completion<'a> {
    runtime: &'a Runtime,
    referee: Referee,
    speaker: Caller,
}

impl Completion<'_> {
    /// How many bytes at the end of the line to replace, and what with.
    fn finish(&self, line: &str) -> Option<(usize, Vec<String>)> {
        let (caller, said) = split_speaker(line, &self.speaker).ok()?;
        let commands: Vec<_> = specs()
            .iter()
            .map(|spec| spec.name() + " ")
            .filter(|name| name.starts_with(said) && name != said)
            .collect();
        if !commands.is_empty() {
            return Some((said.len(), commands));
        }
        let TypedLine { spec, mut options } = split_line(said).ok()?;
        let word = said.rsplit(char::is_whitespace).next()?;
        let unused = spec
            .options
            .iter()
            .filter(|option| options.iter().all(|(given, _)| given.name != option.name));
        let names: Vec<_> = unused
            .map(|option| format!("{}:", option.name))
            .filter(|name| name.starts_with(word))
            .collect();
        let (option, typed) = options.pop().or_else(|| Some((spec.options.first()?, "")))?;
        let typed = typed.trim_start();
        let starting = |words: &[&str]| {
            words
                .iter()
                .filter(|word| word.starts_with(typed))
                .map(|word| (*word).to_owned())
                .collect()
        };
        let mut values: Vec<String> = match (option.autocomplete, option.kind) {
            (true, _) => {
                let others = options
                    .iter()
                    .map(|(option, text)| (option.name.to_owned(), (*text).to_owned()))
                    .collect();
                let typing =
                    Typing { spec, option: option.name.into(), typed: typed.into(), others };
                let choices = self.runtime.block_on(self.referee.complete(caller, typing));
                choices.into_iter().map(|choice| choice.value).collect()
            }
            (false, Kind::Boolean) => starting(&["true", "false"]),
            (false, Kind::Choice(words)) => starting(words),
            (false, _) => Vec::new(),
        };
        values.retain(|value| value != typed.trim_end());
        Some(if values.is_empty() { (word.len(), names) } else { (typed.len(), values) })
    }
}

impl Completer for Completion<'_> {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (replaced, candidates) =
            line.get(..cursor).and_then(|line| self.finish(line)).unwrap_or_default();
        Ok((cursor.saturating_sub(replaced), candidates))
    }
}

impl Hinter for Completion<'_> {
    type Hint = String;
}

impl Highlighter for Completion<'_> {}
impl Validator for Completion<'_> {}
impl Helper for Completion<'_> {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Catalogue;
    use crate::referee::{ChannelId, UserId};

    #[test]
    fn tab_completes_commands_options_and_values() {
        let runtime = Runtime::new().unwrap();
        let referee = runtime
            .block_on(Referee::open(Referee::IN_MEMORY, Catalogue::built_in().unwrap(), None))
            .unwrap();
        let speaker = Caller {
            user: UserId::new("ann"),
            channel: ChannelId::new("club"),
            server: None,
            manages: true,
        };
        let completion = Completion { runtime: &runtime, referee, speaker };
        let first = |line: &str| {
            let (replaced, candidates) = completion.finish(line).unwrap();
            format!("{}{}", &line[..line.len() - replaced], candidates[0])
        };
        assert_eq!(first("ben> /game n"), "ben> /game new ");
        assert_eq!(first("/game new x opp"), "/game new x opponent:");
        assert_eq!(first("/game resign confirm:t"), "/game resign confirm:true");
        assert_eq!(first("/rules giving o"), "/rules Playing: Giving orders");
        runtime.block_on(completion.referee.close());
    }
}
