//! The bot as a process of its own: its `.env`, its signals and its log.
//!
//! The process is this test binary, run again for one test with the stand-in's address in its
//! environment.

use std::process::Stdio;

use tokio::process::Command;

use super::*;
use crate::standin::{Address, Fault, Route};

const STAND_IN: &str = "ADJUTANT_TEST_STAND_IN";
const SEEDED: &str = "ADJUTANT_TEST_SEEDED";

/// In the child, runs the bot and never returns.
async fn be_the_bot_if_asked() {
    let Ok(address) = std::env::var(STAND_IN) else { return };
    let address: Address = serde_json::from_str(&address).unwrap();
    let outcome = if std::env::var_os(SEEDED).is_some() {
        let api = Api::new(address.client(), Token::new(TOKEN), None, TIMING).unwrap();
        let (games, never) = ((BUILT_IN.catalogue)(), std::future::pending());
        serve(api, "adjutant.db", games, Some(SEED), drop, never).await
    } else {
        adjutant::internals::discord::run_over(address.client(), TIMING, (TOY.catalogue)()).await
    };
    std::process::exit(outcome.inspect_err(|failure| eprintln!("{failure}")).map_or(1, |()| 0));
}

/// With the toy game, as a host would start it.
async fn spawn(club: &Club) -> Child {
    std::fs::write(club.folder.path().join(".env"), format!("DISCORD_TOKEN={TOKEN}\n")).unwrap();
    spawn_with(club, ("RUST_LOG", "trace")).await
}

/// With the real games and fixed dice. It runs until it is killed.
pub async fn spawn_seeded(club: &Club) -> Child {
    spawn_with(club, (SEEDED, "yes")).await
}

async fn spawn_with(club: &Club, (name, value): (&str, &str)) -> Child {
    let test = "discord::process::the_log_holds_no_token_and_no_order";
    let child = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", test, "--nocapture"])
        .current_dir(club.folder.path())
        .env(STAND_IN, json!(club.discord.address()).to_string())
        .env(name, value)
        .env_remove("DISCORD_TOKEN")
        .env_remove("DATABASE_URL")
        .env_remove("DISCORD_API_URL")
        .env_remove("PRUNE_AFTER_DAYS")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    club.discord.online(true).await;
    child
}

async fn signal(child: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id().unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
}

/// All that it printed, once it has exited with status 0.
async fn output(child: Child) -> String {
    let output = exited(child).await;
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(0), "{printed}");
    printed
}

async fn stops_cleanly_on(name: &str) {
    let club = Club::without_bot().await;
    let child = spawn(&club).await;
    let table = club.table(Place::Text);
    club.discord.inject(Route::Callback, 1, Fault::Hold);
    let in_flight = table.open();
    club.discord.tried(Route::Callback, 1).await;

    signal(&child, name).await;
    club.discord.online(false).await;
    club.discord.mend();
    let printed = output(child).await;

    assert!(printed.contains("oauth2/authorize") && printed.contains("stopped"), "{printed}");
    says(&in_flight.answer().await, "You play");
    assert_eq!(club.discord.posts(table.channel).len(), 1);
    // SQLite folds its write-ahead log into the database when the last connection closes.
    assert!(
        std::fs::exists(club.database()).unwrap()
            && !std::fs::exists(club.database() + "-wal").unwrap()
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn sigterm_finishes_the_command_in_flight_and_closes_the_database() {
    stops_cleanly_on("TERM").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn sigint_finishes_the_command_in_flight_and_closes_the_database() {
    stops_cleanly_on("INT").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_log_holds_no_token_and_no_order() {
    be_the_bot_if_asked().await;
    let club = Club::without_bot().await;
    let child = spawn(&club).await;
    let (table, _) = club.battle().await;
    let ann = &table.ann;
    order(ann, "hide plugh").await;
    order(ann, "xyzzy").await;

    // Each of these failures makes an error that holds a URL with a token in it.
    for (route, fault, times, tries) in [
        (Route::Callback, Fault::Cut, 3, 3),
        (Route::Callback, Fault::Refuse(404, 10062), 1, 1),
        (Route::Webhook, Fault::Cut, 7, 7),
        (Route::Webhook, Fault::Refuse(400, 50035), 1, 2),
    ] {
        let before = club.discord.tries(route);
        club.discord.inject(route, times, fault);
        ann.slash("/order", json!({"text": "hide plugh"}));
        club.discord.tried(route, before + tries).await;
    }
    let before = club.discord.tries(Route::Callback);
    club.discord.inject(Route::Callback, 1, Fault::Cut);
    ann.typing("/order", json!({"text": "xyzzy"}), "text");
    club.discord.tried(Route::Callback, before + 1).await;
    // serenity's own warning about a frame that it cannot read quotes the whole frame.
    club.discord.garble(&format!("xyzzy {TOKEN}"));
    club.discord.garble(r#"{"op": 0, "s": 1, "t": "INTERACTION_CREATE", "d": {"token": "xyzzy"}}"#);
    club.discord.inject(Route::Post(table.channel), 1, Fault::Cut);
    club.discord.inject(Route::Post(table.channel), 1, Fault::Refuse(403, 50013));
    order(ann, "panic; done").await;
    // The toy game panics as it plays that, with a message that stands for a quoted order.
    says(&done(&table.ben).await, "fault in Adjutant");
    club.discord
        .tried(Route::Post(table.channel), club.discord.posts(table.channel).len() + 2)
        .await;

    signal(&child, "TERM").await;
    let printed = output(child).await;
    for logged in [
        "could not acknowledge",
        "could not show a reply",
        "tried again",
        "parked",
        "panicked at",
        "cannot read",
    ] {
        assert!(printed.contains(logged), "no {logged:?} in {printed}");
    }
    let secrets = [TOKEN, "plugh", "xyzzy", "was told to"].map(String::from);
    for secret in club.discord.interaction_tokens().into_iter().chain(secrets) {
        assert!(!printed.contains(&secret), "{secret:?} is in {printed}");
    }
    assert_eq!(
        club.discord.take_violations().len(),
        4,
        "the faults left four interactions unanswered"
    );
}
