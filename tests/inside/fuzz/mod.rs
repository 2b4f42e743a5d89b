//! Mutation fuzzing of all that users type or upload, after any input that once did harm.
//!
//! `ADJUTANT_SOAK=100 cargo test fuzz -- --nocapture` tries 100 times as many inputs.
//! `tests/fuzzer/run` tries the same targets, guided by coverage.

mod mutate;
mod targets;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::time::Duration;

use mutate::Mutator;
use targets::Target;

/// Only an input that has hung takes this long.
const GIVE_UP: Duration = Duration::from_secs(120);

/// What has been found for a target, in `finds/TARGET/*.txt`, each with its path.
fn finds(name: &str) -> Vec<(Vec<u8>, String)> {
    let folder = targets::path("tests/inside/fuzz/finds").join(name);
    let paths = if folder.exists() { targets::files(&folder, &[".txt"]) } else { Vec::new() };
    paths.iter().map(|path| (std::fs::read(path).unwrap(), path.display().to_string())).collect()
}

/// How a mutant differs from its sample.
fn difference(mutant: &str, sample: &str) -> String {
    let only_in = |a: &str, b: &str| -> Vec<String> {
        a.lines().filter(|line| !b.lines().any(|other| other == *line)).map(String::from).collect()
    };
    let start: String = sample.chars().take(60).collect();
    format!("{start:?} with {:?} for {:?}", only_in(mutant, sample), only_in(sample, mutant))
}

/// Gives a target its old finds, and then mutants of its samples. None may panic or hang.
fn fuzz(name: &str, in_short: usize) {
    let soak: usize =
        std::env::var("ADJUTANT_SOAK").map_or(1, |times| times.parse().expect("a number"));
    let target = Target::named(name);
    let mut mutator = Mutator::new(target.samples.clone(), target.words(), soak as u64);
    let Target { samples, mut take, .. } = target;
    let ((ask, asked), (answer, answers)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
    std::thread::spawn(move || {
        asked
            .iter()
            .try_for_each(|input| answer.send(catch_unwind(AssertUnwindSafe(|| take(&input)))).ok())
    });
    let stride = (samples.len() / (in_short * soak)).max(1);
    let mutants = samples.iter().cycle().step_by(stride).take(in_short * soak).map(|sample| {
        let mutant = mutator.mutant(sample);
        (mutant.clone().into_bytes(), difference(&mutant, sample))
    });
    let (mut accepted, mut panics) = (0, BTreeMap::new());
    for (input, what) in finds(name).into_iter().chain(mutants) {
        ask.send(input).unwrap();
        match answers.recv_timeout(GIVE_UP).unwrap_or_else(|_| panic!("{name} hangs on {what}")) {
            Ok(taken) => accepted += usize::from(taken),
            Err(panic) => {
                let message = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref().copied());
                println!("{name} panics on {what}");
                panics.entry(message.unwrap_or_default().to_owned()).or_insert(what);
            }
        }
    }
    println!("{name}: {} mutants, {accepted} accepted", in_short * soak);
    assert!(panics.is_empty(), "{name}: {panics:#?}");
    assert!(accepted > 0, "{name}: nothing was accepted, so nothing was used");
}

fn fuzz_each_game(kind: &str, in_short: usize) {
    for name in Target::names().iter().filter(|name| name.starts_with(kind)) {
        fuzz(name, in_short);
    }
}

#[test]
fn rolls() {
    fuzz("dice", 2000);
}

#[test]
fn tables() {
    fuzz("tables", 2500);
}

#[test]
fn workbooks() {
    fuzz("workbooks", 600);
}

#[test]
fn buttons() {
    fuzz("buttons", 2000);
    fuzz("presses", 150);
}

#[test]
fn scenario_files() {
    fuzz_each_game("scenarios", 60);
}

#[test]
fn orders_and_edits() {
    fuzz_each_game("orders", 100);
}
