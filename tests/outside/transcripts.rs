//! Seeded conversations with the console: one for each game and each family of commands.
//!
//! Each line of a script in `transcripts/` is typed, or if it is `[Label]`, presses the last button
//! with that label. When wording is meant to change, `INSTA_UPDATE=always cargo test --test outside
//! transcripts` records it afresh, and the diff is there to be read.

use std::collections::{HashMap, HashSet};
use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::shell::Shell;

/// What has been said so far, and the buttons that have been shown.
#[derive(Default)]
struct Transcript {
    text: String,
    ids: HashMap<String, String>,
    shown: HashSet<String>,
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
}

impl Transcript {
    fn add(&mut self, message: &Value, shell: &Shell) {
        let (to, pings) = (message["to"].as_str().unwrap(), texts(&message["pings"]));
        let pings = if pings.is_empty() { String::new() } else { format!(", pinging {pings:?}") };
        writeln!(self.text, "-- to {to}{pings}\n{}", message["text"].as_str().unwrap()).unwrap();
        for path in texts(&message["files"]) {
            let name = path.split_once('-').unwrap().1;
            // A picture's bytes are for the charts' own tests.
            match std::fs::read_to_string(shell.path(path)) {
                Ok(text) => writeln!(self.text, "file {name}, {} bytes", text.len()).unwrap(),
                Err(_) => writeln!(self.text, "picture {name}").unwrap(),
            }
        }
        self.add_buttons(message["buttons"].as_array().unwrap());
    }

    /// A button is given in full the first time, and after that only counted.
    fn add_buttons(&mut self, buttons: &[Value]) {
        let mut again = 0;
        for button in buttons {
            let [label, command, id] =
                ["label", "command", "id"].map(|key| button[key].as_str().unwrap());
            self.ids.insert(format!("[{label}]"), id.into());
            match self.shown.insert(format!("{label}{command}")) {
                true => writeln!(self.text, "[{label}] {id}").unwrap(),
                false => again += 1,
            }
        }
        if again > 0 {
            writeln!(self.text, "and {again} buttons shown before").unwrap();
        }
    }
}

fn converse(script: &str) -> String {
    let shell = Shell::new();
    shell.write("duel.toml", include_str!("transcripts/duel.toml"));
    shell.write("weather.csv", include_str!("transcripts/weather.csv"));
    let mut console = shell.command("console --seed 1 --json --out out", b"");
    let mut console = console.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = console.stdin.take().unwrap();
    let mut answers = BufReader::new(console.stdout.take().unwrap()).lines();

    let mut transcript = Transcript::default();
    for line in script.lines() {
        let (who, said) = line.split_once("> ").unwrap();
        let said = if said.starts_with('[') { transcript.ids.get(said).expect(said) } else { said };
        writeln!(input, "{who}> {said}").unwrap();
        let answer: Value = answers.next().unwrap().unwrap().parse().unwrap();
        let verdict = if answer["ok"] == true { "" } else { "  (refused)" };
        writeln!(transcript.text, "\n==== {line}{verdict}").unwrap();
        if let Some(status) = answer.get("status") {
            writeln!(transcript.text, "{status}").unwrap();
        }
        answer["messages"].as_array().unwrap().iter().for_each(|it| transcript.add(it, &shell));
    }
    drop(input);
    assert!(console.wait().unwrap().success());
    transcript.text
}

fn check(name: &str, script: &str) {
    let filters = vec![
        (r"\w{3} \d+ \w{3} \d\d:\d\d UTC", "[time]"),
        (r"\*\d+ \w{3} \d{4}\*", "[day]"),
        (r"secret-[0-9a-f]{16}", "secret-[key]"),
    ];
    insta::with_settings!(
        { filters => filters, snapshot_path => "transcripts", prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(name, converse(script)) }
    );
}

macro_rules! transcripts {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name), include_str!(concat!("transcripts/", stringify!($name), ".txt")));
        }
    )*};
}

transcripts!(flying_colors, canada, black_flag, grand_manoeuvre, freeform);
transcripts!(lobby, gm, campaign, league, dice_and_tables, dice_forms);
