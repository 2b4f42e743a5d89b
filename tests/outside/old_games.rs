//! A database as each stored format left it, which every version must open and play on.
//!
//! Never make one again: a new format adds a file beside them, as `old_games/club.rs` tells. The
//! tests here are of format 1. `old_games/games.txt` is what was typed for it into
//! `adjutant console --seed 1`, with the frigate duel of `docs/gms/own-scenarios.md` and a table
//! of weather.

mod club;

use serde_json::{Value, json};

use crate::shell::{Shell, file};

const CONSOLE: &str = "console --db club.db --out maps --json";
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/outside/old_games");

/// A folder with a copy of that format's database.
fn thawed(format: u32) -> Shell {
    let shell = Shell::new();
    shell.write("club.db", std::fs::read(format!("{FOLDER}/format-{format}.sqlite")).unwrap());
    shell
}

/// The answer to each line, all of which must be accepted.
fn say<const N: usize>(shell: &Shell, lines: [&str; N]) -> [Value; N] {
    shell.accepts(CONSOLE, &lines).try_into().unwrap()
}

#[track_caller]
fn says(answer: &Value, words: &str) {
    assert!(answer.to_string().contains(words), "no {words:?} in {answer}");
}

#[test]
fn each_game_stands_where_it_was_left() {
    let shell = thawed(1);
    for (channel, turn, waiting) in [
        ("sail", 5, "french"),
        ("blocks", 3, "british"),
        ("stars", 3, "pilots"),
        ("plain", 7, "french"),
        ("free", 1, "austria"),
        ("india", 6, "french"),
    ] {
        let [status, map] =
            say(&shell, [&format!("ann#{channel}> /game status"), &format!("ann#{channel}> /map")]);
        assert_eq!(
            status["status"],
            json!({"turn": turn, "over": false, "winner": null, "waiting": [waiting]})
        );
        says(&map, ".png");
    }
}

#[test]
fn each_game_plays_to_its_end_and_its_dice_verify() {
    let shell = thawed(1);
    for channel in ["sail", "blocks", "stars", "plain"] {
        let lines = format!("ben#{channel}> /done\nann#{channel}> /done\n").repeat(60);
        shell.json(CONSOLE, lines);
        let [status, export] = say(
            &shell,
            [&format!("ann#{channel}> /game status"), &format!("ann#{channel}> /game export")],
        );
        assert_eq!(status["status"]["over"], true, "{channel}");
        shell.text(&format!("verify {}", file(&export)), "");
    }
}

#[test]
fn the_sail_campaign_goes_through_a_refit_to_its_next_battle() {
    let (concede, refit) = ("ann#india> /order concede; done", "ann#india> /done");
    let [.., status] = say(&thawed(1), [concede, refit, "ann#india> /campaign status"]);
    says(&status, "battle 3 of 5");
}

#[test]
fn drafts_clocks_rulings_and_past_positions_are_kept() {
    let [draft, log, status, _, rewound] = say(
        &thawed(1),
        [
            "ben#sail> /order",
            "ben#sail> /game log",
            "ben#sail> /game status",
            "admin#sail> /gm rewind entry:3.1 confirm:true",
            "ben#sail> /game status",
        ],
    );
    says(&draft, "all: fire rigging");
    says(&log, "The surf hides nothing");
    says(&status, "Due ");
    assert_eq!(rewound["status"]["turn"], 3);
}

#[test]
fn a_freeform_game_keeps_its_sealed_orders_and_hidden_counters() {
    let [austria, _, gm] = say(
        &thawed(1),
        ["ben#free> /map", "ben#free> /order Hold the Danube; done", "cat#free> /map"],
    );
    for secret in ["Old Guard", "March on Ulm"] {
        assert!(!austria.to_string().contains(secret), "{austria}");
        says(&gm, secret);
    }
}

#[test]
fn campaigns_careers_and_a_servers_own_files_are_kept() {
    let [india, league, journal, next, career, table, duel] = say(
        &thawed(1),
        [
            "ann#india> /campaign status",
            "ann#league> /campaign status",
            "ann#league> /campaign journal",
            "ann#league> /campaign next",
            "dan#paid> /career show",
            "ann#other> /table show name:weather",
            "ann#other> /game new scenario:frigate-duel opponent:bot",
        ],
    );
    says(&india, "battle 2 of 5");
    says(&league, "@ann 2");
    says(&journal, "Pellew is knighted");
    says(&next, "Mariazell");
    says(&career, "won 1 of 1");
    says(&table, "Storm");
    says(&duel, "A Frigate Duel");
}
