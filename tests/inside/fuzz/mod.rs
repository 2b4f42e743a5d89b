//! Mutation fuzzing of all that users type or upload. What a parser accepts is then used, as the
//! bot would use it.
//!
//! `ADJUTANT_SOAK=100 cargo test fuzz -- --nocapture` tries 100 times as many inputs.

mod mutate;

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use adjutant::internals::dice::{Dice, Rolls, Seed};
use adjutant::internals::engine::{Draft, Position, Scenario, SeatId, Viewer};
use adjutant::internals::games::Catalogue;
use adjutant::internals::tables::{ReadOptions, Reading, Table, Throw};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use mutate::Mutator;

/// Only an input that has hung takes this long.
const GIVE_UP: Duration = Duration::from_secs(120);

/// Gives mutants of the samples to `take`, which says whether it accepted each. None may panic or
/// hang.
fn fuzz(
    what: &str,
    samples: &[String],
    in_short: usize,
    mut take: impl FnMut(&str) -> bool + Send + 'static,
) {
    let soak: usize =
        std::env::var("ADJUTANT_SOAK").map_or(1, |times| times.parse().expect("a number"));
    let ((ask, asked), (answer, answers)) = (mpsc::channel::<String>(), mpsc::channel());
    std::thread::spawn(move || {
        asked
            .iter()
            .try_for_each(|input| answer.send(catch_unwind(AssertUnwindSafe(|| take(&input)))).ok())
    });
    let (mut mutator, mut accepted, mut panics) =
        (Mutator::new(samples, soak as u64), 0, BTreeMap::new());
    for _ in 0..in_short * soak {
        let (input, change) = mutator.mutant();
        ask.send(input).unwrap();
        match answers.recv_timeout(GIVE_UP).unwrap_or_else(|_| panic!("{what} hangs on {change}")) {
            Ok(taken) => accepted += usize::from(taken),
            Err(panic) => {
                let message = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref().copied());
                println!("{what} panics on {change}");
                panics.entry(message.unwrap_or_default().to_owned()).or_insert(change);
            }
        }
    }
    println!("{what}: {} inputs, {accepted} accepted", in_short * soak);
    assert!(panics.is_empty(), "{what}: {panics:#?}");
    assert!(accepted > 0, "{what}: nothing was accepted, so nothing was used");
}

fn dice() -> Dice {
    Dice::new(Seed::numbered(1, 1), 0)
}

#[test]
fn rolls() {
    let manual = include_str!("../../../docs/players/dice.md").split('`').skip(1).step_by(2);
    let manual = manual.filter(|text| text.parse::<Rolls>().is_ok());
    let dialects = include_str!("../../../src/dice/dialects.txt").lines();
    let dialects = dialects.filter(|line| !line.starts_with("//")).filter_map(|line| {
        [" ==> ", " ~~> ", " ??> ", " !!> "]
            .iter()
            .find_map(|arrow| Some(line.split_once(arrow)?.0))
    });
    let samples: Vec<_> = manual.chain(dialects).map(str::to_owned).collect();
    fuzz("rolls", &samples, 2000, |typed| {
        let rolls = match typed.parse::<Rolls>() {
            Ok(rolls) => rolls,
            Err(refusal) => {
                // Whatever a refusal offers can be rolled, unless spelling it out made it too long.
                for offered in refusal.meanings().iter().map(|meaning| &meaning.request) {
                    assert!(offered.len() > 500 || offered.parse::<Rolls>().is_ok(), "{offered}");
                }
                return false;
            }
        };
        drop(rolls.odds());
        let rolled = rolls.roll(&mut dice(), "");
        rolled.is_ok_and(|rolled| !rolled.within(1600).is_empty())
    });
}

/// Reads a table's file, stores it and uses it.
fn use_table(file_name: &str, file: &[u8]) -> bool {
    let given = ReadOptions { file_name: file_name.into(), ..ReadOptions::default() };
    let Ok(Reading { table, .. }) = Table::read(file, &given) else { return false };
    let Ok(kept) = table.to_keep() else { return false };
    assert_eq!(Table::from_kept(&kept).unwrap().cells, table.cells);
    drop(table.roll(Throw::default(), &[], &mut dice(), ""));
    drop(table.roll(Throw { times: 3, unique: true, ..Throw::default() }, &[], &mut dice(), ""));
    for column in ["1", "14 v 4", "woods 120%"] {
        drop(table.look_up(Some("3"), Some(column), -1));
    }
    !table.listing().is_empty()
}

/// The files in `tests/tables/` that end so, in the order of their names.
fn table_files(ending: &str) -> Vec<Vec<u8>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tables");
    let entries = ["books", "reported"].iter().flat_map(|it| root.join(it).read_dir().unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == ending));
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

#[test]
fn tables() {
    let catalogue = Catalogue::built_in().unwrap();
    let samples: Vec<_> =
        catalogue.tables().unwrap().iter().map(|(_, table)| table.to_csv()).collect();
    fuzz("tables", &samples, 500, |file| use_table("a.csv", file.as_bytes()));
    for ending in ["csv", "tsv", "txt", "md"] {
        let files = table_files(ending);
        let samples: Vec<_> = files.iter().map(|it| String::from_utf8_lossy(it).into()).collect();
        fuzz(&format!("{ending} tables"), &samples, 500, move |file| {
            use_table(&format!("a.{ending}"), file.as_bytes())
        });
    }
}

/// A change to a zip's bytes only spoils its checksum, so the parts inside are changed instead.
#[test]
fn workbooks() {
    const JOINT: &str = "\n\u{1}";
    let unpacked = |file: &Vec<u8>| {
        let mut archive = ZipArchive::new(Cursor::new(file)).unwrap();
        let count = archive.len();
        let part = |index| {
            let mut part = archive.by_index(index).unwrap();
            let mut text = format!("{}\n", part.name().unwrap());
            part.read_to_string(&mut text).unwrap();
            text
        };
        // A theme is long, and is never read.
        let parts: Vec<_> = (0..count).map(part).filter(|it| !it.starts_with("xl/theme")).collect();
        parts.join(JOINT)
    };
    for ending in ["xlsx", "ods"] {
        let samples: Vec<_> = table_files(ending).iter().map(unpacked).collect();
        fuzz(&format!("{ending} workbooks"), &samples, 300, |parts| {
            let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
            let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            for (name, text) in parts.split(JOINT).filter_map(|part| part.split_once('\n')) {
                if writer.start_file(name, stored).is_ok() {
                    writer.write_all(text.as_bytes()).unwrap();
                }
            }
            writer.finish().is_ok_and(|file| use_table("a", file.get_ref()))
        });
    }
}

fn start(scenario: &dyn Scenario) -> Box<dyn Position> {
    let seats: Vec<SeatId> = scenario.briefing().seats.iter().map(|seat| seat.id).collect();
    scenario.start(&seats, &mut dice()).0
}

/// The autopilots play a step, with `draft` in place of the first seat's.
fn step(position: &mut dyn Position, mut draft: Option<Draft>) {
    let awaiting = position.standing().awaiting;
    let most = if matches!(awaiting, adjutant::internals::engine::Awaiting::Together(_)) {
        usize::MAX
    } else {
        1
    };
    let plan = |&seat| {
        (seat, draft.take().unwrap_or_else(|| position.view(Viewer::Seat(seat)).autopilot()))
    };
    let sent: Vec<_> = awaiting.seats().iter().take(most).map(plan).collect();
    if !sent.is_empty() {
        position.apply(&sent, &mut dice());
    }
}

/// A position that does not load again would be a game lost.
fn reloaded(
    rules: &dyn adjutant::internals::engine::Rules,
    position: &dyn Position,
) -> Box<dyn Position> {
    rules.load(&position.save().unwrap()).unwrap()
}

#[test]
fn scenario_files() {
    for &rules in Catalogue::built_in().unwrap().games() {
        let samples: Vec<_> =
            rules.scenarios().iter().map(|text| mutate::uncommented(text)).collect();
        let mut accepted = 0;
        fuzz(&format!("{} files", rules.id()), &samples, 60, move |text| {
            let Ok(scenario) = rules.read_scenario(text) else { return false };
            let mut position = start(&*scenario);
            (0..3).for_each(|_| step(&mut *position, None));
            let view = reloaded(rules, &*position).view(Viewer::Spectator);
            // A map costs more than all the rest.
            if accepted % 4 == 0 {
                drop(view.draw(None, None));
            }
            accepted += 1;
            !view.status().is_empty()
        });
    }
}

#[test]
fn orders_and_edits() {
    for &rules in Catalogue::built_in().unwrap().games() {
        let mut position = start(&*rules.read_scenario(rules.scenarios()[0]).unwrap());
        (0..2).for_each(|_| step(&mut *position, None));
        let seat = Viewer::Seat(position.standing().awaiting.seats()[0]);
        let view = position.view(seat);
        let manual = rules
            .manual()
            .split('`')
            .skip(1)
            .step_by(2)
            .map(|it| it.trim_start_matches("/o ").to_owned());
        let offered = view
            .suggest(&Draft::default(), "", 25)
            .into_iter()
            .chain(view.edits())
            .map(|it| it.order);
        let is_order = |text: &String| view.check(&Draft::default(), text).is_ok();
        let is_edit =
            |text: &String| text.contains(':') && reloaded(rules, &*position).edit(text).is_ok();
        let samples: Vec<_> =
            manual.filter(|it| is_order(it) || is_edit(it)).chain(offered).collect();
        fuzz(&format!("{} orders", rules.id()), &samples, 100, move |typed| {
            let mut copy = reloaded(rules, &*position);
            view.suggest(&Draft::default(), typed, 5);
            drop(view.unit(typed));
            let draft = view.check(&Draft::default(), typed).ok();
            if draft.as_ref().map(|draft| view.read_back(draft)).is_none()
                && copy.edit(typed).is_err()
            {
                return false;
            }
            step(&mut *copy, draft);
            !reloaded(rules, &*copy).view(seat).status().is_empty()
        });
    }
}
