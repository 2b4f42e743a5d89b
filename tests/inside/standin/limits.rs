//! Discord's limits on messages, forms and suggestions, checked with or without its OpenAPI file.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::rest::Upload;
use super::{items, text};

const MIB: usize = 1 << 20;
pub const LARGEST_FILE: usize = 10 * MIB;

/// What is wrong with one body.
#[derive(Default)]
pub struct Check(pub Vec<String>);

impl Check {
    pub fn that(&mut self, holds: bool, fault: impl Into<String>) {
        if !holds {
            self.0.push(fault.into());
        }
    }

    pub fn count(&mut self, what: &str, count: usize, allowed: RangeInclusive<usize>) {
        self.that(allowed.contains(&count), format!("{what}: {count} is outside {allowed:?}"));
    }

    /// Gives the length, for limits on totals.
    pub fn length(&mut self, what: &str, value: &Value, allowed: RangeInclusive<usize>) -> usize {
        let length = text(value).chars().count();
        self.count(what, length, allowed);
        length
    }

    pub fn distinct<'a>(&mut self, what: &str, values: impl IntoIterator<Item = &'a Value>) {
        let mut seen = HashSet::new();
        for value in values.into_iter().filter(|value| !value.is_null()) {
            self.that(seen.insert(value.to_string()), format!("duplicate {what} {value}"));
        }
    }
}

pub fn message(body: &Value, files: &[Upload]) -> Vec<String> {
    const FIELDS: [&str; 12] = [
        "content",
        "embeds",
        "allowed_mentions",
        "components",
        "attachments",
        "flags",
        "tts",
        "poll",
        "sticker_ids",
        "message_reference",
        "nonce",
        "enforce_nonce",
    ];
    let mut check = Check::default();
    check.that(body.is_object(), "the message is not a JSON object");
    for field in body.as_object().into_iter().flat_map(|fields| fields.keys()) {
        check.that(FIELDS.contains(&field.as_str()), format!("unknown field {field}"));
    }
    check.length("content", &body["content"], 0..=2000);
    check.length("nonce", &body["nonce"], 0..=25);
    check.that(
        items(&body["embeds"]).is_empty(),
        "an embed needs a permission that is not asked for",
    );
    rows(&mut check, items(&body["components"]));
    attachments(&mut check, items(&body["attachments"]), files);
    let mentions = &body["allowed_mentions"];
    for kind in ["users", "roles"] {
        let ids = items(&mentions[kind]);
        check.count("allowed mentions", ids.len(), 0..=100);
        let parsed = items(&mentions["parse"]).contains(&kind.into());
        check.that(ids.is_empty() || !parsed, format!("{kind} are both parsed and listed"));
    }
    check.0
}

fn rows(check: &mut Check, rows: &[Value]) {
    check.count("rows", rows.len(), 0..=5);
    check.distinct(
        "custom_id",
        rows.iter().flat_map(|row| items(&row["components"])).map(|part| &part["custom_id"]),
    );
    for row in rows {
        let parts = items(&row["components"]);
        check.that(row["type"] == 1, "a component is outside a row");
        check.count("components in a row", parts.len(), 1..=5);
        for part in parts {
            if part["url"].is_null() {
                check.length("custom_id", &part["custom_id"], 1..=100);
            }
            match part["type"].as_u64() {
                Some(2) => drop(check.length("button label", &part["label"], 1..=80)),
                Some(3) => {
                    check.that(parts.len() == 1, "a menu shares its row");
                    menu(check, part);
                }
                _ => check.that(
                    false,
                    format!("a message cannot hold a component of type {}", part["type"]),
                ),
            }
        }
    }
}

fn menu(check: &mut Check, menu: &Value) {
    let options = items(&menu["options"]);
    check.length("menu placeholder", &menu["placeholder"], 0..=150);
    check.count("menu options", options.len(), 1..=25);
    check.distinct("menu value", options.iter().map(|option| &option["value"]));
    for option in options {
        check.length("menu label", &option["label"], 1..=100);
        check.length("menu value", &option["value"], 1..=100);
        check.length("menu description", &option["description"], 0..=100);
    }
}

fn attachments(check: &mut Check, listed: &[Value], files: &[Upload]) {
    check.count("files", files.len().max(listed.len()), 0..=10);
    check.count("request size", files.iter().map(|file| file.bytes.len()).sum(), 0..=25 * MIB);
    for file in files {
        check.count("file size", file.bytes.len(), 0..=LARGEST_FILE);
    }
    for attachment in listed {
        check.length("alt text", &attachment["description"], 0..=1024);
        // A number stands for a new file, and a snowflake for one that an edit keeps.
        let uploaded = files.iter().any(|file| file.is(attachment));
        check.that(
            uploaded || attachment["id"].is_string(),
            format!("attachment {} has no file", attachment["id"]),
        );
    }
}

impl Upload {
    pub fn is(&self, attachment: &Value) -> bool {
        self.field == format!("files[{}]", attachment["id"].to_string().trim_matches('"'))
    }
}

pub fn form(form: &Value) -> Vec<String> {
    let mut check = Check::default();
    let rows = items(&form["components"]);
    check.length("form title", &form["title"], 1..=45);
    check.length("custom_id", &form["custom_id"], 1..=100);
    check.count("form rows", rows.len(), 1..=5);
    check.distinct("custom_id", rows.iter().map(|row| &row["components"][0]["custom_id"]));
    for row in rows {
        let input = &row["components"][0];
        check.that(
            items(&row["components"]).len() == 1 && input["type"] == 4,
            "a form's row holds one text input",
        );
        check.length("custom_id", &input["custom_id"], 1..=100);
        check.length("input label", &input["label"], 1..=45);
        check.length("input placeholder", &input["placeholder"], 0..=100);
        let longest = input["max_length"].as_u64().unwrap_or(4000) as usize;
        check.count("input max_length", longest, 1..=4000);
        check.length("input value", &input["value"], 0..=longest);
    }
    check.0
}

pub fn choices(choices: &Value) -> Vec<String> {
    let mut check = Check::default();
    check.count("choices", items(choices).len(), 0..=25);
    for choice in items(choices) {
        check.length("choice name", &choice["name"], 1..=100);
        check.length("choice value", &choice["value"], 0..=100);
    }
    check.0
}
