//! Every example that the manual or the bot prints works when it is typed into Discord's client.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::*;
use crate::standin::{Typed, permission};

/// The commands in a text's inline code and fenced blocks, where they may follow the console's
/// prompt.
pub fn examples_in(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    for (nth, part) in text.split("```").enumerate() {
        for line in part.lines() {
            if nth % 2 == 1 {
                let prompt = line.split_once("> ").filter(|(prompt, _)| !prompt.contains(' '));
                found.push(prompt.map_or(line, |(_, typed)| typed).trim());
            }
            found.extend(
                line.match_indices("`/")
                    .filter_map(|(at, _)| Some(line[at + 1..].split_once('`')?.0)),
            );
        }
    }
    let is_command = |line: &&str| {
        let name = line.split(' ').next().and_then(|word| word.strip_prefix('/'));
        name.is_some_and(|name| !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase()))
    };
    found.into_iter().filter(is_command).map(str::to_owned).collect()
}

/// What goes wrong when an example is typed. A bare name and a usage template are not examples.
fn fault(discord: &Discord, line: &str) -> Option<String> {
    if !line.contains(' ') || line.contains(":]") {
        return None;
    }
    let typed = match discord.read(line) {
        Ok(typed) => typed,
        // The program fills in the command's second word.
        Err(_) if line.split(' ').nth(1).is_some_and(|word| word.starts_with('{')) => return None,
        Err(why) => return Some(why),
    };
    if !typed.dropped.is_empty() {
        return Some(format!("“{}” is dropped", typed.dropped));
    }
    typed.options.iter().find_map(|(option, text)| {
        // An order has a space after its colon, and more to follow.
        let is_option = |word: &&str| {
            word.split_once(':').is_some_and(|(name, value)| {
                let is_name =
                    !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
                is_name && (!value.is_empty() || text.ends_with(word))
            })
        };
        if let Some(stray) = text.split(' ').find(is_option) {
            return Some(format!("“{stray}” is not an option of {}", typed.command));
        }
        let is_blank = text.is_empty() || text.contains(['…', '{']);
        (!is_blank && Typed::value(option, text).is_none())
            .then(|| format!("“{text}” does not fit {}", option["name"]))
    })
}

/// Checks the examples in each named text, and gives them.
#[track_caller]
fn check(discord: &Discord, texts: impl IntoIterator<Item = (String, String)>) -> BTreeSet<String> {
    let (mut all, mut faults) = (BTreeSet::new(), BTreeSet::new());
    for (source, text) in texts {
        for line in examples_in(&text) {
            faults
                .extend(fault(discord, &line).map(|fault| format!("{source}: `{line}`: {fault}")));
            all.insert(line);
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    all
}

/// The name and text of each file at or under `path` with this extension, apart from tests.
fn files(path: &str, extension: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut waiting, mut found): (Vec<PathBuf>, _) = (vec![root.join(path)], Vec::new());
    while let Some(path) = waiting.pop() {
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        } else if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == extension) {
            let name = path.strip_prefix(root).unwrap().display().to_string();
            found.push((name, std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n")));
        }
    }
    found
}

/// Rust source without its comments and tests, so that any backtick is in a string. Continued lines
/// are joined.
fn strings_of(source: &str) -> String {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().map(str::trim_start).filter(|line| !line.starts_with("//"));
    lines.collect::<Vec<_>>().join("\n").replace("\\\n", "").replace("```", "")
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bad_example_is_caught() {
    let club = Club::playing(BUILT_IN).await;
    let text = "Try `/order all: engage 3`, `/gm clock 2 days` or `/game begin now`.\n```text\n\
         ann#club> /game new sadras versus:bot\n/game log turn:last\n```\nNot `/etc/passwd x`.";
    let examples = examples_in(text);
    assert_eq!(examples.len(), 5);
    for line in examples {
        assert!(fault(&club.discord, &line).is_some(), "{line}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_manuals_examples_can_be_typed() {
    let club = Club::playing(BUILT_IN).await;
    let pages = [
        files("README.md", "md"),
        files("docs", "md"),
        files("scenarios", "toml"),
        files("assets", "toml"),
    ];
    let examples = check(&club.discord, pages.concat());
    assert!(examples.len() > 100, "only {examples:#?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_examples_in_the_programs_own_text_can_be_typed() {
    let club = Club::playing(BUILT_IN).await;
    let examples = check(
        &club.discord,
        files("src", "rs").into_iter().map(|(name, text)| (name, strings_of(&text))),
    );
    assert!(examples.len() > 50, "only {examples:#?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_examples_that_each_game_prints_can_be_typed() {
    let club = Club::playing(BUILT_IN).await;
    for rules in Catalogue::built_in().unwrap().games() {
        let briefing = rules.read_scenario(rules.scenarios()[0]).unwrap().briefing();
        let table = club.table(Place::Text);
        let Table { ann: gm, ben, channel, .. } = &table;
        // Or a campaign would post in a thread.
        club.discord
            .edit_channel(*channel, |home| home.permissions &= !permission::CREATE_PUBLIC_THREADS);
        let cat = club.discord.person("Cat", *channel);
        let open = format!("/game new scenario:{}", briefing.id);
        let mut said = Vec::new();
        for (person, line) in [
            (gm, "/help"),
            (gm, open.as_str()),
            (ben, "/help"),
            (ben, "/game join"),
            (&cat, "/game join"),
            (gm, "/game start bot:true"),
            (gm, "/help"),
            (ben, "/help"),
            (&cat, "/help"),
            (gm, "/gm edit"),
            (gm, "/gm table"),
            (gm, "/gm clock"),
        ] {
            said.push(person.types(line).answer().await);
        }
        club.discord
            .post(*channel, 0, |post| is_report(post) || post.buttons().contains(&"Orders"))
            .await;
        said.extend(club.discord.posts(*channel));
        // A long message is attached whole.
        let attached = said
            .iter()
            .flat_map(|message| &message.files)
            .filter(|file| file.name.ends_with(".txt"));
        let attached = attached.map(|file| String::from_utf8_lossy(&file.bytes).into_owned());
        let texts = said.iter().map(|message| message.content.clone()).chain(attached);
        let examples = check(&club.discord, texts.map(|text| (briefing.id.clone(), text)));
        let shows = |start: &str| examples.iter().any(|line| line.starts_with(start));
        assert!(
            briefing.is_umpired() || shows("/o ") && shows("/gm edit "),
            "{}: {examples:#?}",
            briefing.id
        );
    }
}
