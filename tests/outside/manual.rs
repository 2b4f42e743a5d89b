//! The manual's links lead somewhere, and its examples work. `docs/contributors/manual.md` says
//! which examples are run, and how.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::shell::Shell;

/// Headings of the sections whose inline commands are played in order.
const WALK_THROUGHS: [&str; 3] = ["A first turn", "Your first mission", "A turn in a channel"];

/// How the inline commands begin that need nothing before them.
const NEED_NO_GAME: [&str; 8] = [
    "/roll ",
    "/odds ",
    "/umpire ",
    "/table show ",
    "/scenario download ",
    "/scenario ships ",
    "/game new ",
    "/campaign new ",
];

#[derive(Default)]
struct Page {
    text: String,
    anchors: Vec<String>,
    links: Vec<String>,
    /// Each piece of inline code, after its section's heading.
    inline: Vec<(String, String)>,
    /// Each fenced block, after its language.
    blocks: Vec<(String, String)>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap();
        let mut page = Self::default();
        let (mut heading, mut words, mut language) = (String::new(), String::new(), String::new());
        for event in Parser::new(&text) {
            match event {
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(_)) => {
                    heading = words.clone();
                    page.anchors.push(anchor(&heading));
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    language = info.into_string();
                    words.clear();
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.push((language.clone(), words.clone()))
                }
                Event::Text(text) => words += &text,
                Event::Code(code) => {
                    words += &code;
                    page.inline.push((heading.clone(), code.into_string()));
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    let source = html.split("src=\"").nth(1).and_then(|it| it.split('"').next());
                    page.links.extend(source.map(str::to_owned));
                }
                _ => {}
            }
        }
        page.links.retain(|link| !link.starts_with("http"));
        Self { text, ..page }
    }

    fn blocks_in(&self, language: &str) -> Vec<&str> {
        self.blocks.iter().filter(|(it, _)| it == language).map(|(_, text)| &**text).collect()
    }
}

/// What GitHub calls a heading in a link.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).canonicalize().unwrap()
}

fn pages() -> BTreeMap<PathBuf, Page> {
    let mut waiting = vec![in_project("README.md"), in_project("docs")];
    let mut pages = BTreeMap::new();
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "md") {
            pages.insert(path.clone(), Page::read(&path));
        }
    }
    pages
}

/// The file that a link on a page leads to, and its anchor if it has one.
fn follow<'a>(page: &Path, link: &'a str) -> (PathBuf, &'a str) {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let path = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let path = path.canonicalize().unwrap_or_else(|_| panic!("{}: no {link}", page.display()));
    (path, anchor)
}

/// Types lines into a new console, which must accept each, and gives all that it said.
fn type_in(lines: &[impl AsRef<str>]) -> String {
    let mut said = String::new();
    for answer in Shell::new().accepts("console --json --seed 1", lines) {
        for message in answer["messages"].as_array().unwrap() {
            said += &format!("{}\n", message["text"].as_str().unwrap());
        }
    }
    said
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let pages = pages();
    for (path, page) in &pages {
        for link in &page.links {
            let (file, anchor) = follow(path, link);
            let is_there = anchor.is_empty() || pages[&file].anchors.iter().any(|it| it == anchor);
            assert!(is_there, "{}: no {link}", path.display());
        }
    }
}

#[test]
fn the_manuals_first_page_links_to_every_other() {
    let (mut pages, first) = (pages(), in_project("docs/README.md"));
    pages.remove(&in_project("README.md"));
    for link in pages.remove(&first).unwrap().links {
        pages.remove(&follow(&first, &link).0);
    }
    assert!(pages.is_empty(), "{:#?}", pages.keys());
}

#[test]
fn every_block_of_commands_is_accepted() {
    let is_command = |line: &str| line.starts_with('/') || line.contains("> /");
    let mut played = 0;
    for page in pages().values() {
        for block in [page.blocks_in("text"), page.blocks_in("")].concat() {
            if block.lines().any(is_command) {
                type_in(&block.lines().collect::<Vec<_>>());
                played += 1;
            }
        }
    }
    assert!(played >= 7, "{played}");
}

#[test]
fn every_first_turn_can_be_played_and_is_quoted_truly() {
    let (mut played, mut quoted) = (0, 0);
    for page in pages().values() {
        let steps = page.inline.iter().filter(|(heading, code)| {
            WALK_THROUGHS.contains(&heading.as_str()) && code.starts_with('/')
        });
        let mut lines: Vec<_> = steps.map(|(_, code)| code).collect();
        // A read-back names `/done` just before it is typed.
        lines.dedup();
        if lines.is_empty() {
            continue;
        }
        let said = type_in(&lines);
        assert!(said.contains("**Sent"), "no orders were sent by {lines:?}");
        played += 1;
        for quote in page.text.lines().filter_map(|line| line.strip_prefix("> ")) {
            let quote = quote.trim_end_matches("<br>");
            assert!(said.lines().any(|line| line == quote), "“{quote}” is not in:\n{said}");
            quoted += 1;
        }
    }
    assert!(played >= 5 && quoted > 0, "{played} played, {quoted} quoted");
}

#[test]
fn every_inline_command_that_needs_no_game_is_accepted() {
    let pages = pages();
    let is_whole = |code: &&String| !code.ends_with(':') && !code.contains(['…', '[']);
    // `/umpire rake` only names a procedure.
    let is_example = |code: &&String| !code.starts_with("/umpire") || code.contains(':');
    let commands: BTreeSet<_> = pages
        .values()
        .flat_map(|page| page.inline.iter().map(|(_, code)| code))
        .filter(|code| NEED_NO_GAME.iter().any(|start| code.starts_with(start)))
        .filter(|code| is_whole(code) && is_example(code) && !code.contains(": "))
        .collect();
    assert!(commands.len() > 25, "{commands:#?}");
    let lines = commands.iter().enumerate().map(|(nth, code)| format!("player#c{nth}> {code}"));
    type_in(&lines.collect::<Vec<_>>());
}

#[test]
fn every_roll_in_the_tables_of_notation_is_accepted() {
    let page = Page::read(&in_project("docs/players/dice.md"));
    let tables = page.text.split("\n\n").filter(|it| it.starts_with("| Type | For |"));
    let first_cells = tables.flat_map(str::lines).filter_map(|row| row.split('|').nth(1));
    let rolls = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let lines: Vec<_> =
        rolls.filter(|roll| !roll.contains('…')).map(|roll| format!("/roll {roll}")).collect();
    assert!(lines.len() > 50, "{lines:#?}");
    type_in(&lines);
}

/// Each scenario on a page, whole. A part is added to the one before, or to the built-in file that
/// the page has its reader download.
fn scenarios_on(page: &Page) -> Vec<String> {
    let download =
        page.inline.iter().find_map(|(_, it)| it.strip_prefix("/scenario download name:"));
    let built_in = |id| fs::read_to_string(in_project(&format!("scenarios/{id}.toml"))).unwrap();
    let mut last = download.map(built_in).unwrap_or_default();
    let mut scenarios = Vec::new();
    for block in page.blocks_in("toml") {
        last = if block.starts_with("game =") { block.into() } else { format!("{last}\n{block}") };
        scenarios.push(last.clone());
    }
    scenarios
}

/// The arguments of a line for the shell, which may quote some.
fn arguments(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(nth, it)| if nth % 2 == 1 { vec![it] } else { it.split_whitespace().collect() })
        .collect()
}

#[test]
fn every_file_is_read_and_every_call_succeeds() {
    let (mut files, mut calls) = (0, 0);
    for (path, page) in pages() {
        // Their calls and files are for a host's machine.
        if path.starts_with(in_project("docs/hosts")) {
            continue;
        }
        let shell = Shell::new();
        let mut check = |name: &str, text: &str| {
            shell.write(name, text);
            shell.text(&format!("check {name}"), "");
            files += 1;
        };
        for table in page.blocks_in("csv") {
            check("table.csv", table);
        }
        for scenario in scenarios_on(&page) {
            let id = scenario.split("\nid = \"").nth(1).and_then(|it| it.split('"').next());
            check(&format!("{}.toml", id.expect("a scenario's id")), &scenario);
        }
        let lines = page.blocks_in("sh").into_iter().flat_map(str::lines);
        for call in lines.filter_map(|line| line.strip_prefix("adjutant ")) {
            let output = shell.command("", b"").args(arguments(call)).output().unwrap();
            assert!(output.status.success(), "{call}: {}", String::from_utf8_lossy(&output.stderr));
            calls += 1;
        }
    }
    assert!(files >= 9 && calls >= 3, "{files} files, {calls} calls");
}
