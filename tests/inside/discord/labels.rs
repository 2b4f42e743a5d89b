//! Discord's client may send a suggestion's label in place of its value, so both must do the same.

use std::collections::BTreeMap;

use adjutant::internals::referee::{Kind, OptionSpec, Spec, specs};
use serde_json::Value;

use super::*;
use crate::standin::permission;

/// Ann, in a new channel in which the command has something to suggest.
async fn prepare(club: &Club, spec: &Spec) -> Person {
    let Table { ann, ben, .. } = club.table(Place::Text);
    let ann = ann.granted(permission::MANAGE_CHANNELS);
    let line = match spec.path {
        ["table", "replace" | "remove"] => "/table add name:Weather rows:1-3 Fair; 4-6 Foul",
        ["scenario", "remove"] => {
            let text = include_str!("../../../scenarios/sadras.toml").replacen(
                "\"sadras\"",
                "\"our-own\"",
                1,
            );
            let text = text.replacen("\"Sadras\"", "\"Our Own\"", 1);
            ann.slash("/scenario upload", json!({"file": {"name": "our-own.toml", "text": text}}))
                .answer()
                .await;
            return ann;
        }
        ["game", "join"] => {
            ben.types("/game new scenario:sadras options:teams").answer().await;
            return ann;
        }
        ["deck" | "letter" | "distance", ..] => {
            ann.types("/game new scenario:freeform side:Red").answer().await;
            ben.types("/game join").answer().await;
            for line in [
                "/o map: places Paris, Lyon; done",
                "/deck new name:Events cards:Rain, Fog",
                "/deck draw count:2",
            ] {
                ann.types(line).answer().await;
            }
            ben.types("/done").answer().await;
            return ann;
        }
        ["saved", ..] => "/saved add name:Volley dice:3d1",
        ["campaign", "add"] => "/campaign new campaign:sadras, providien",
        [_, "new"] | ["table" | "scenario" | "career" | "rules", ..] => return ann,
        _ => "/game new scenario:sadras opponent:bot",
    };
    ann.types(line).answer().await;
    ann
}

/// The command's options, with `text` in the one under test.
fn options(spec: &Spec, tested: &OptionSpec, text: &str) -> Value {
    let sample = |option: &OptionSpec| match (spec.path[0], option.kind) {
        _ if option.name == tested.name => Some(json!(text)),
        (_, Kind::Text(_)) if option.name == "rows" => Some(json!("1-2 Fair; 3-6 Foul")),
        _ if !option.required => None,
        ("game" | "campaign" | "league", _) => Some(json!("sadras")),
        ("table", _) => Some(json!("firepower")),
        (_, Kind::Integer { least, .. }) => Some(json!(least)),
        ("deck" | "letter" | "distance", _) => Some(json!("Blue")),
        _ => panic!("{} needs a sample of {}", spec.name(), option.name),
    };
    Value::Object(
        spec.options
            .iter()
            .filter_map(|option| Some((option.name.to_owned(), sample(option)?)))
            .collect(),
    )
}

/// Each label on offer and its value. A full list may hide more, which their letters bring up.
async fn offered(club: &Club, spec: &Spec, option: &OptionSpec) -> BTreeMap<String, String> {
    let (ann, command) = (prepare(club, spec).await, spec.name());
    let ask = async |typed: &str| {
        ann.labelled_suggestions(&command, options(spec, option, typed), option.name).await
    };
    let mut all = BTreeMap::from_iter(ask("").await);
    if all.len() == 25 {
        for letter in 'a'..='z' {
            all.extend(ask(&letter.to_string()).await);
        }
    }
    all
}

/// The reply, without the ids and times that differ from one club to another.
async fn reply(club: &Club, spec: &Spec, option: &OptionSpec, text: &str) -> String {
    let ann = prepare(club, spec).await;
    let reply = final_answer(&ann.slash(&spec.name(), options(spec, option, text))).await;
    let is_id = |part: &str| part.bytes().filter(u8::is_ascii_digit).count() >= 10;
    reply
        .content
        .split_inclusive(|c: char| !c.is_ascii_digit())
        .filter(|part| !is_id(part))
        .collect()
}

/// Two bots with the same seed are sent the same commands, one with values and the other with
/// labels.
#[tokio::test(flavor = "multi_thread")]
async fn every_suggestions_label_does_what_its_value_does() {
    let (by_value, by_label) = tokio::join!(Club::playing(BUILT_IN), Club::playing(BUILT_IN));
    let (mut compared, mut faults) = (0, Vec::new());
    for spec in specs() {
        for option in spec.options.iter().filter(|option| option.autocomplete) {
            let name = format!("{} {}:", spec.name(), option.name);
            let (offered, _) =
                tokio::join!(offered(&by_value, spec, option), prepare(&by_label, spec));
            if offered.is_empty() {
                faults.push(format!("{name} suggests nothing"));
            }
            for (label, value) in offered.iter().filter(|(label, value)| label != value) {
                let (wanted, got) = tokio::join!(
                    reply(&by_value, spec, option, value),
                    reply(&by_label, spec, option, label)
                );
                if got != wanted {
                    faults.push(format!("{name}{label} gave {got:?}, but {value} gave {wanted:?}"));
                }
                compared += 1;
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(compared >= 24, "only {compared} labels differ from their values");
}
