//! The command line's interface, as `docs/command-line.md` gives it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::shell::Shell;

const SADRAS: &str = include_str!("../../scenarios/sadras.toml");

fn last_message(answer: &Value) -> &Value {
    answer["messages"].as_array().unwrap().last().unwrap()
}

fn button<'a>(message: &'a Value, label: &str, field: &str) -> &'a str {
    let buttons = message["buttons"].as_array().unwrap();
    buttons.iter().find(|button| button["label"] == label).unwrap()[field].as_str().unwrap()
}

#[test]
fn a_game_in_the_console_outlives_the_process() {
    let shell = Shell::new();
    let console = "console --db club.db --out maps --seed 1 --json";
    let first = shell.json(
        console,
        "ann#club> /game new scenario:sadras side:british\nben#club> /game join\nann#club> \
         /order text:all: full sail done\n",
    );
    assert!(first.len() == 3 && first.iter().all(|answer| answer["ok"] == true), "{first:?}");
    assert_eq!(first[2]["messages"][0]["to"], "ann");
    let post = last_message(&first[1]);
    assert_eq!(post["to"], "all");
    assert!(post["text"].as_str().unwrap().lines().last().unwrap().starts_with("@ann @ben: "));
    let map = fs::read(shell.path(post["files"][0].as_str().unwrap())).unwrap();
    assert!(map.starts_with(b"\x89PNG"));

    let (typed, pressed) = (button(post, "Carry on", "command"), button(post, "Carry on", "id"));
    let second = shell.json(
        console,
        format!(
            "ben#club>\n/game status\n{typed}\n{pressed}\n/game status\nben#annex> /game status"
        ),
    );
    assert_eq!(
        second[1]["status"],
        json!({"turn": 1, "over": false, "winner": null, "waiting": ["french"]})
    );
    assert_ne!(last_message(&second[2])["files"][0], post["files"][0], "no map is overwritten");
    assert_eq!(second[3]["ok"], false, "the button was made for turn 1");
    assert_eq!(
        second[4]["status"],
        json!({"turn": 2, "over": false, "winner": null, "waiting": ["british", "french"]})
    );
    assert_eq!(second[5]["ok"], false, "the game is in another channel");
}

#[test]
fn carrying_on_against_the_bot_reaches_a_result() {
    let script = format!("/game new sadras opponent:bot\n{}/game status\n", "/done\n".repeat(12));
    let answers = Shell::new().json("console --seed 3 --json", script);
    assert_eq!(answers[13]["status"]["over"], true);
}

#[test]
fn the_console_answers_every_bad_line_and_goes_on() {
    let long = "x".repeat(100_000);
    let lines: [&[u8]; 7] =
        [b"/dnoe", b"\xff\xfe", b"hello", b"a b> /help", b"99", long.as_bytes(), b"/help\r"];
    let answers = Shell::new().json("console --json", lines.join(&b'\n'));
    let ok: Vec<_> = answers.iter().map(|answer| answer["ok"] == true).collect();
    assert_eq!(ok, [false, false, false, false, false, false, true]);
    assert!(answers[0]["messages"][0]["text"].as_str().unwrap().contains("Did you mean `/done`?"));
}

#[test]
fn a_button_is_pressed_by_its_number() {
    let shown = Shell::new().text("console", "ann> /game new sadras side:british\nben> 1\n");
    assert!(
        shown.contains("[1] Join as French") && shown.contains("You play French in Sadras."),
        "{shown}"
    );
}

#[test]
fn a_closed_pipe_ends_the_console_quietly() {
    let shell = Shell::new();
    let mut command = shell.command("console", "/help\n".repeat(2000).as_bytes());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn scenarios_are_listed_with_their_sides() {
    let listed = Shell::new().json("scenarios --json", "");
    let sadras =
        listed[0].as_array().unwrap().iter().find(|scenario| scenario["id"] == "sadras").unwrap();
    assert_eq!((&sadras["game"], &sadras["title"]), (&json!("flying-colors"), &json!("Sadras")));
    assert_eq!(sadras["sides"], json!(["british", "french"]));
}

#[test]
fn a_simulation_is_repeatable_from_an_id_or_a_file() {
    let shell = Shell::new();
    shell.write("mine.toml", SADRAS);
    let tally = shell.json("simulate sadras --games 3 --seed 5 --json", "").remove(0);
    assert_eq!(
        shell.json("simulate mine.toml --games 3 --seed 5 --out first --json", "")[0],
        tally
    );
    let results = [&tally["wins"]["british"], &tally["wins"]["french"], &tally["draws"]];
    assert_eq!(results.iter().map(|n| n.as_u64().unwrap()).sum::<u64>(), 3);
    assert_eq!((&tally["games"], &tally["finished"]), (&json!(3), &json!(3)));
    assert!((1.0..=12.0).contains(&tally["mean_waits"].as_f64().unwrap()));
    let written: Vec<_> =
        fs::read_dir(shell.path("first")).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(
        ["png", "txt"]
            .iter()
            .all(|kind| written.iter().any(|path| path.extension().unwrap() == *kind))
    );
}

#[test]
fn a_simulation_names_its_players_and_reports_losses_endings_and_par() {
    let shell = Shell::new();
    let idle = "simulate sadras --games 4 --orders british=pass --orders French=pass";
    let tally = shell.json(&format!("{idle} --json"), "").remove(0);
    assert_eq!((&tally["draws"], &tally["endings"]), (&json!(4), &json!({"nightfall": 4})));
    assert_eq!(tally["mean_losses"], json!({"british": 0.0, "french": 0.0}));
    assert!(shell.text(idle, "").contains("par = \"level\""));

    let thinking = "simulate saint-lucia --games 4 --bot normal --bot french=easy --json";
    assert_eq!(shell.json(thinking, ""), shell.json(thinking, ""));
    shell.fails("simulate sadras --bot clever", 1, "easy, normal, hard");
    shell.fails("simulate sadras --bot dutch=hard", 1, "british or french");
    shell.fails("simulate sadras --bot french=hard --orders french=pass", 1, "two players");
    shell.fails("simulate sadras --orders line", 1, "british=pass");
    shell.fails("simulate sadras --orders french=xyzzy", 1, "The French orders are refused");
    shell.fails("simulate campaign-for-canada --bot plan-a", 1, "offers no plans");
}

#[test]
fn check_reads_files_as_windows_saves_them_and_names_a_mistakes_line() {
    let shell = Shell::new();
    let windows = format!("\u{feff}{}", SADRAS.replace('\n', "\r\n"));
    shell.write("utf8.toml", &windows);
    shell
        .write("utf16.toml", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for file in ["utf8.toml", "utf16.toml"] {
        assert!(shell.text(&format!("check {file}"), "").contains("Sadras (sadras)"));
    }
    shell.write("chess.toml", "\n\ngame = \"chess\"");
    shell.fails("check chess.toml", 1, "chess.toml: line 3: there is no such game");
    let renamed = SADRAS.replace("title = \"Sadras\"", "title = \"Héros\"");
    shell.write("latin.toml", encoding_rs::WINDOWS_1252.encode(&renamed).0);
    assert!(shell.text("check latin.toml", "").contains("Héros (sadras)"));
}

#[test]
fn a_refusal_exits_with_1_and_bad_usage_with_2() {
    let shell = Shell::new();
    shell.write("notes.txt", "These are notes, and no database.");
    shell.fails("simulate sadars", 1, "Did you mean `sadras`?");
    shell.fails("check absent.toml", 1, "absent.toml");
    shell.fails("console --db notes.txt", 1, "notes.txt cannot be opened");
    shell.fails("simulate sadras --games 0", 2, "--games");
    shell.fails("consloe", 2, "console");
}

#[test]
fn a_database_in_use_is_refused_to_all_but_backup_and_the_backup_plays_on() {
    let shell = Shell::new();
    shell.write(".env", "DATABASE_URL=sqlite:club.db\n");
    let mut first = shell.command("console --db club.db --json", b"");
    let mut first = first.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let script = b"/game new sadras opponent:bot\n/order all: full sail\n";
    first.stdin.as_mut().unwrap().write_all(script).unwrap();
    assert_eq!(BufReader::new(first.stdout.as_mut().unwrap()).lines().take(2).count(), 2);

    shell.fails("console --db ./club.db", 1, "another Adjutant is using it");
    shell.fails("forget console --confirm", 1, "another Adjutant is using it");
    assert!(shell.text("backup copy.db", "").starts_with("Copied sqlite:club.db to copy.db"));
    first.kill().unwrap();
    first.wait().unwrap();

    for database in ["club.db", "copy.db"] {
        let answers =
            shell.json(&format!("console --db {database} --json"), "/order\n/done\n/game status\n");
        assert!(answers[0].to_string().to_lowercase().contains("full sail"), "{}", answers[0]);
        assert_eq!(answers[2]["status"]["turn"], 2);
    }
}

#[test]
fn backup_and_forget_make_no_database_and_overwrite_nothing() {
    let shell = Shell::new();
    shell.write(
        "notes",
        "These are not games, and they are longer than the header of a database file. ".repeat(9),
    );
    for task in ["backup copy.db", "forget console --confirm"] {
        shell.fails(&format!("{task} --db typo.db"), 1, "typo.db cannot be used");
        shell.fails(&format!("{task} --db notes"), 1, "not a database");
    }
    assert_eq!(fs::read_dir(&shell.0).unwrap().count(), 1);
    shell.text("console --db club.db", "");
    for taken in ["notes", "club.db"] {
        shell.fails(&format!("backup {taken} --db club.db"), 1, "that name is taken");
    }
    shell.fails("backup nowhere/copy.db --db club.db", 1, "the copy cannot be written");
}

#[test]
fn a_server_is_forgotten_only_when_that_is_confirmed() {
    let shell = Shell::new();
    shell.text("console --db club.db", "/game new sadras\n");
    let is_there = || shell.json("console --db club.db --json", "/game status")[0]["ok"] == true;
    shell.fails("forget 42 --confirm --db club.db", 1, "nothing about the server 42");
    let counted = shell.text("forget console --db club.db", "");
    assert!(
        counted.contains("games: 1") && counted.contains("--confirm") && is_there(),
        "{counted}"
    );
    assert!(
        shell.text("forget console --confirm --db club.db", "").contains("is deleted")
            && !is_there()
    );
}

#[test]
fn a_report_that_could_not_be_printed_is_shown_once_after_the_restart() {
    for flag in ["--json", ""] {
        let (shell, console) = (Shell::new(), format!("console --db club.db --seed 1 {flag}"));
        shell.text(&console, "/game new freeform side:red opponent:bot\n");
        shell.run_unread(&console, "/order text:Charge the guns; done\n");

        let (json, input) = (!flag.is_empty(), if flag.is_empty() { "" } else { "/game status\n" });
        let restarted = shell.text(&console, input);
        assert_eq!(restarted.matches("Charge the guns").count(), 1, "{restarted}");
        assert!(!json || restarted.lines().count() == 1);
        assert!(!shell.text(&console, input).contains("Charge the guns"));
    }
}
