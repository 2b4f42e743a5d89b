//! A game's past: its log, its export and its replay.

use std::ops::RangeInclusive;

use crate::dice::Draw;
use crate::engine::{Audience, Viewer};
use crate::referee::export::{DrawEntry, Export, FORMAT, LogLine, SeatEntry};
use crate::referee::load::{Draws, WholeLog};
use crate::referee::message::{File, pages};
use crate::referee::play::log::numbered;
use crate::referee::play::replay::{Replay, summary};
use crate::referee::prelude::*;
use crate::store::{DrawRecord, LogRecord};

command! {
    GameLog ["game", "log"] "The dice and sums behind each result" {
        turn: Option<u32> = number(0, 9999), "The turn to show";
        to: Option<u32> = number(0, 9999), "The last turn to show";
        page: Option<u32> = number(1, 9999), PAGE;
    }
    scope: Server, access: anyone, private: always, loads: Excerpt, run: Reads(log),
}

impl GameLog {
    fn turns(&self) -> RangeInclusive<u32> {
        self.turn.unwrap_or(0)..=self.to.or(self.turn).unwrap_or(u32::MAX)
    }
}

/// The entries of the turns asked for. With the whole of a game that has ended, also its draws.
pub struct Excerpt(Vec<LogRecord>, Vec<DrawRecord>);

impl Load<GameLog> for Excerpt {
    async fn load(store: &Store, cx: &Context, args: &GameLog) -> Result<Self> {
        let game = cx.started()?;
        let is_whole = game.stage == Stage::Ended && args.turn.or(args.to).is_none();
        let draws = if is_whole { store.draws(game.id).await? } else { Vec::new() };
        Ok(Self(store.log(game.id, args.turns()).await?, draws))
    }
}

fn log(cx: &Context, args: &GameLog, Excerpt(entries, draws): Excerpt) -> Answer {
    let game = cx.started()?;
    if args.turns().is_empty() {
        refuse!("`to:` must not come before `turn:`.");
    }
    let span = match (args.turn, args.to) {
        (None, None) => String::new(),
        (Some(turn), None) => format!(" of turn {turn}"),
        (turn, Some(to)) => format!(" of turns {} to {to}", turn.unwrap_or(1)),
    };
    let whole = join(numbered(&entries, Some(cx.viewer())).into_iter().map(log_line), "\n");
    let pages = pages(&whole);
    // The whole log opens at its latest page, and a turn at its first.
    let asked = args.page.map_or(if span.is_empty() { pages.len() } else { 1 }, |it| it as usize);
    let page = asked.min(pages.len()).max(1);
    let heading = format!("{}: the log{span}", posts::title(&game));
    let mut message = Message::new(match (pages.get(page - 1), pages.len()) {
        (None, _) => format!("{heading} is empty. The game is at turn {}.", game.turn),
        (Some(text), 1) => format!("{heading}\n{text}"),
        (Some(text), all) => format!("{heading}, page {page} of {all}\n{text}"),
    });

    if pages.len() > 1 && args.page.is_none() {
        let plain = whole.replace('`', "").replace("**", "") + "\n";
        message.files.push(text_file("log.txt", "All of these log entries", plain));
    }
    if !draws.is_empty() && args.page.is_none() {
        message.files.push(draws_file(&draws));
    }
    let turn_to =
        |label, page: usize| GameLog { page: page.try_into().ok(), ..*args }.button(label);
    let earlier = turn_to("Earlier", page - 1).filter(|_| page > 1);
    let later = turn_to("Later", page + 1).filter(|_| page < pages.len());
    Ok(message.with_buttons(earlier.into_iter().chain(later).map(|it| it.at(&game))).into())
}

fn log_line((number, entry): (String, &LogRecord)) -> String {
    format!("`{number}` {}{}", if entry.void { "**(void)** " } else { "" }, entry.text)
}

fn draws_file(draws: &[DrawRecord]) -> File {
    let mut text = "draw\tsides\tresult\tpurpose\n".to_owned();
    for DrawRecord { draw: Draw { index, sides, result, purpose, .. }, void } in draws {
        let void = if *void { " (void)" } else { "" };
        text += &format!("{index}\t{sides}\t{result}\t{purpose}{void}\n");
    }
    text_file("draws.txt", "Every draw of the dice, to check against the seed", text)
}

command! {
    GameExport ["game", "export"]
    "The game's record as a file. Once it has ended, with dice that can be checked" {}
    scope: Server, access: anyone, private: always, loads: (WholeLog, Draws), run: Reads(export),
}

fn export(cx: &Context, _: &GameExport, (log, draws): (WholeLog, Draws)) -> Answer {
    let game = cx.started()?;
    let mut export = as_seen(cx, &game, &log.0, draws.0)?;
    let (extension, bytes) = export.pack(Export::MOST_BYTES).map_err(|_| Error::Bug)?;
    let name = format!("{}-turn-{:02}.{extension}", game.scenario, game.turn);
    let title = posts::title(&game);
    let mut text = match (game.stage, game.seat_of(&cx.caller.user)) {
        (Stage::Ended, _) => format!(
            "{title}: the whole log, the seed and {}. To check the dice, run `adjutant verify \
             {name}`.",
            count(game.draws, "draw", "draws")
        ),
        (_, own) => format!(
            "{title} so far, as {}. The seed and the draws are added when the game ends.",
            own.map_or("a spectator sees it", |_| "your seat sees it, secrets included")
        ),
    };
    if let Some(entries) = export.log_omitted {
        text += &format!(
            "\nThe oldest {entries} log entries are left out to fit Discord's limit. `/game log` \
             has them."
        );
    }
    Ok(Message::new(text)
        .with_files([File { name, alt: "The game's record".into(), bytes }])
        .into())
}

/// The record as the caller may know it: all of it once the game is over.
fn as_seen(
    cx: &Context,
    game: &GameRecord,
    log: &[LogRecord],
    draws: Vec<DrawRecord>,
) -> Result<Export> {
    let (seed, over) = (game.seed.ok_or(Error::Bug)?, game.stage == Stage::Ended);
    let own = game.seat_of(&cx.caller.user);
    let entries =
        numbered(log, (!over).then(|| cx.viewer())).into_iter().map(|(entry, it)| LogLine {
            entry,
            text: it.text.clone(),
            secret_to: readers(game, it.audience),
            void: it.void,
        });
    let draws = draws.into_iter().filter(|_| over).map(|DrawRecord { draw, void }| {
        let Draw { index, sides, result, purpose, .. } = draw;
        DrawEntry { index, sides, result, purpose, void }
    });
    let seats = game.seats.iter().map(|record| SeatEntry {
        name: record.seat.name.clone(),
        side: record.seat.side.id.clone(),
        player: record.player().cloned(),
    });
    Ok(Export {
        adjutant_export: FORMAT,
        game: game.rules.clone(),
        scenario: game.scenario.clone(),
        title: game.title.clone(),
        turn: game.turn,
        outcome: game.outcome.clone(),
        seats: seats.collect(),
        view: if over { "everything" } else { own.map_or("spectator", |it| &it.seat.name) }.into(),
        position: cx.view().ok().map(|view| view.status()),
        draft: own.map(|own| own.draft.lines.clone()).unwrap_or_default(),
        seed_hash: seed.hash(),
        seed: over.then(|| seed.reveal()),
        // Even how many dice have been drawn can tell of a secret.
        draws_made: over.then_some(game.draws),
        draws: draws.collect(),
        log: entries.collect(),
        log_omitted: None,
    })
}

fn readers(game: &GameRecord, audience: Audience) -> Option<Vec<String>> {
    let told = game.seats.iter().filter(|it| audience.includes(Viewer::Seat(it.seat.id)));
    (audience != Audience::All).then(|| told.map(|record| record.seat.name.clone()).collect())
}

command! {
    GameReplay ["game", "replay"] "The game so far, as an animation" {
        share: bool = FLAG, SHARE;
    }
    scope: Server, access: anyone, private: |args| !args.share, loads: Replay, run: Reads(replay),
}

fn replay(cx: &Context, _: &GameReplay, Replay(file): Replay) -> Answer {
    Ok(Message::new(summary(&cx.started()?)).with_files([file]).into())
}
