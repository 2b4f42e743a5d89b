//! How Discord's client reads a line that is typed into it.

use serde_json::{Map, Value};

use super::{items, text, tree};

/// A line, as the client takes it.
#[derive(Debug)]
pub struct Typed {
    /// `/game new`.
    pub command: String,
    /// Each option as it is registered, and its text.
    pub options: Vec<(Value, String)>,
    /// Text that went into no option. The client sends the command without it.
    pub dropped: String,
}

impl Typed {
    /// Text straight after a command fills its first option only if that is required or the only
    /// one.
    pub(super) fn read(commands: &[Value], line: &str) -> Result<Self, String> {
        let (mut command, mut offered, mut rest) =
            (String::new(), commands, line.strip_prefix('/').ok_or("no slash")?);
        while command.is_empty() || offered.iter().any(tree::is_branch) {
            let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
            command =
                if command.is_empty() { format!("/{word}") } else { format!("{command} {word}") };
            let found = offered.iter().find(|node| node["name"] == word);
            (offered, rest) =
                (items(&found.ok_or(format!("there is no command {command}"))?["options"]), after);
        }

        let (mut loose, mut options) = (String::new(), Vec::<(Value, String)>::new());
        for word in rest.split_inclusive(' ') {
            let named = word.split_once(':').and_then(|(name, value)| {
                let is_free = options.iter().all(|(taken, _)| taken["name"] != name);
                Some((
                    offered.iter().find(|option| option["name"] == name && is_free)?.clone(),
                    value.to_owned(),
                ))
            });
            match (named, options.last_mut()) {
                (Some(option), _) => options.push(option),
                (None, Some((_, value))) => *value += word,
                (None, None) => loose += word,
            }
        }
        let takes_loose_text = |first: &&Value| {
            (first["required"] == true || offered.len() == 1)
                && options.iter().all(|(named, _)| named != *first)
        };
        if let Some(first) =
            offered.first().filter(takes_loose_text).filter(|_| !loose.trim().is_empty())
        {
            options.insert(0, (first.clone(), std::mem::take(&mut loose)));
        }
        let options =
            options.into_iter().map(|(option, value)| (option, value.trim().to_owned())).collect();
        Ok(Self { command, options, dropped: loose.trim().to_owned() })
    }

    /// What the client makes of an option's text, if it will take it. A user or a file is picked,
    /// not typed.
    pub fn value(option: &Value, typed: &str) -> Option<Value> {
        let choices = items(&option["choices"]);
        match option["type"].as_u64()? {
            tree::INTEGER => typed.parse::<i64>().ok().map(Value::from),
            tree::BOOLEAN => typed.to_lowercase().parse::<bool>().ok().map(Value::from),
            _ => (choices.is_empty() || choices.iter().any(|choice| choice["name"] == typed))
                .then(|| typed.into()),
        }
    }

    pub(super) fn values(&self) -> Value {
        let named = |(option, typed): &(Value, String)| {
            let value = Self::value(option, typed)
                .unwrap_or_else(|| panic!("{typed} does not fit {}", option["name"]));
            (text(&option["name"]).to_owned(), value)
        };
        self.options.iter().map(named).collect::<Map<_, _>>().into()
    }
}
