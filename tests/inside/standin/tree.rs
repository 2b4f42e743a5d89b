//! Discord's rules for the commands that a bot registers.

use serde_json::Value;

use super::limits::{self, Check};
use super::{items, text};

pub const SUBCOMMAND: u64 = 1;
pub const GROUP: u64 = 2;
pub const STRING: u64 = 3;
pub const INTEGER: u64 = 4;
pub const BOOLEAN: u64 = 5;
pub const USER: u64 = 6;
pub const ATTACHMENT: u64 = 11;

pub fn faults(commands: &Value) -> Vec<String> {
    let mut check = Check::default();
    check.count("commands", items(commands).len(), 0..=100);
    check.distinct("command", items(commands).iter().map(|command| &command["name"]));
    for command in items(commands) {
        let size = node(&mut check, command, None);
        check.count("characters in a command", size, 0..=8000);
        let within = |field: &str, most| {
            items(&command[field]).iter().all(|n| n.as_u64().is_some_and(|n| n <= most))
        };
        check.that(within("integration_types", 1) && within("contexts", 2), "unknown context");
    }
    check.0
}

/// Checks a command (whose `kind` is `None`) or an option, and gives its size in characters.
fn node(check: &mut Check, this: &Value, kind: Option<u64>) -> usize {
    let name = text(&this["name"]);
    let lawful = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || matches!(c, '-' | '_');
    check.that(name.chars().all(lawful), format!("bad name {name:?}"));
    let mut size = check.length("name", &this["name"], 1..=32);
    size += check.length("description", &this["description"], 1..=100);

    let choices = items(&this["choices"]);
    check.0.extend(limits::choices(&this["choices"]));
    check.that(
        choices.is_empty() || this["autocomplete"] != true,
        format!("{name} has choices and autocomplete"),
    );
    for choice in choices {
        check.that(
            choice["value"].is_string() == (kind == Some(STRING)),
            format!("{name} has a choice of another type"),
        );
        size += text(&choice["name"]).chars().count()
            + choice["value"].to_string().trim_matches('"').chars().count();
    }
    check.count("max_length", this["max_length"].as_u64().unwrap_or(1) as usize, 1..=6000);

    check.that(
        this["max_value"].as_f64().is_none_or(|most| most <= 2_f64.powi(53)),
        "max_value is too large",
    );

    let options = items(&this["options"]);
    let branches = options.iter().filter(|option| is_branch(option)).count();
    let nested_well = match kind {
        None => branches == 0 || branches == options.len(),
        Some(GROUP) => options.iter().all(|option| option["type"] == SUBCOMMAND),
        Some(SUBCOMMAND) => branches == 0,
        Some(_) => options.is_empty(),
    };
    check.that(nested_well, format!("{name} is nested wrongly"));
    check.count("options", options.len(), 0..=25);
    check.distinct("option", options.iter().map(|option| &option["name"]));
    let in_order = options.is_sorted_by_key(|option| option["required"] != true);
    check.that(in_order, format!("{name} has a required option after an optional one"));
    size + options.iter().map(|option| node(check, option, option["type"].as_u64())).sum::<usize>()
}

pub fn is_branch(option: &Value) -> bool {
    option["type"] == SUBCOMMAND || option["type"] == GROUP
}
