//! What the release e9bcb7f gave out or stored, which every later version must still take.
//!
//! The files in `released/` came from that release. Never make them again: add to them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use adjutant::internals::discord::CommandNode;
use adjutant::internals::engine::CareerData;
use adjutant::internals::games::GAMES;
use adjutant::internals::referee::{Action, Message};
use adjutant::internals::store::{Campaign, GameMeta};

fn lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.is_empty())
}

fn stored(kind: &str) -> Vec<Value> {
    let all: Value = include_str!("released/stored.json").parse().unwrap();
    all[kind].as_array().unwrap().clone()
}

/// Everything in `old` is in `new`, which may have more fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

fn opens_whole<T: Serialize + DeserializeOwned>(kind: &str) {
    for old in stored(kind) {
        let read: T =
            serde_json::from_value(old.clone()).unwrap_or_else(|error| panic!("{error}: {old}"));
        assert!(keeps(&json!(read), &old), "{old} became {}", json!(read));
    }
}

#[test]
fn stored_records_open_whole() {
    opens_whole::<GameMeta>("games");
    opens_whole::<Message>("posts");
    opens_whole::<Campaign>("campaigns");
}

#[test]
fn stored_careers_open_whole_and_take_stored_results() {
    let careers = GAMES.iter().find_map(|game| game.careers()).unwrap();
    for career in stored("careers") {
        for slip in stored("slips") {
            let settled = careers.settle(&CareerData::of(&career), &CareerData::of(&slip)).unwrap();
            let after: Value = settled.data.0.parse().unwrap();
            assert!(
                career.as_object().unwrap().keys().all(|key| after.get(key).is_some()),
                "{after}"
            );
        }
    }
}

#[test]
fn each_button_asks_for_what_it_did() {
    for id in lines(include_str!("released/buttons.txt")) {
        assert_eq!(Action::from_id(id).unwrap_or_else(|_| panic!("{id}")).to_string(), id);
    }
}

#[test]
fn each_form_asks_for_what_it_did() {
    for line in lines(include_str!("released/forms.tsv")) {
        let (id, asks) = line.split_once('\t').unwrap();
        assert_eq!(Action::from_form(id, "TEXT").unwrap().to_string(), asks);
    }
}

/// `new` takes whatever `old` took. Options keep their order, since a line may leave out the first
/// one's name.
fn takes_as_much(new: &Value, old: &Value, path: &str) {
    let list = |of: &Value, key: &str| of[key].as_array().cloned().unwrap_or_default();
    assert_eq!(new["type"], old["type"], "{path}");
    assert!(new["required"] != true || old["required"] == true, "{path} is now required");
    for (bound, sign) in [("max_length", 1.0), ("max_value", 1.0), ("min_value", -1.0)] {
        let reach = |of: &Value| of[bound].as_f64().map_or(f64::INFINITY, |n| n * sign);
        assert!(reach(new) >= reach(old), "{path} has a tighter {bound}");
    }
    for key in ["choices", "contexts", "integration_types"] {
        assert!(
            list(old, key).iter().all(|it| list(new, key).contains(it)),
            "{path} has lost {key}"
        );
    }
    let (news, olds) = (list(new, "options"), list(old, "options"));
    for (nth, old) in olds.iter().enumerate() {
        let path = format!("{path} {}", old["name"]);
        let found = news
            .iter()
            .position(|new| new["name"] == old["name"])
            .unwrap_or_else(|| panic!("{path} is gone"));
        assert!(found == nth || old["type"] == 1, "{path} has moved");
        takes_as_much(&news[found], old, &path);
    }
    let is_known = |new: &Value| olds.iter().any(|old| old["name"] == new["name"]);
    assert!(
        news.iter().all(|new| new["required"] != true || is_known(new)),
        "{path} needs a new option"
    );
}

#[test]
fn each_command_and_option_is_still_registered() {
    let now = json!(
        CommandNode::all().iter().map(|branch| branch.registration(true)).collect::<Vec<_>>()
    );
    let released: Vec<Value> =
        serde_json::from_str(include_str!("released/commands.json")).unwrap();
    for old in &released {
        let new = now.as_array().unwrap().iter().find(|new| new["name"] == old["name"]);
        takes_as_much(
            new.unwrap_or_else(|| panic!("/{} is gone", old["name"])),
            old,
            &old["name"].to_string(),
        );
    }
}
