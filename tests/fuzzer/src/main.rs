//! libFuzzer, on the target of `tests/inside/fuzz/` that `FUZZ_TARGET` names. `../run` starts it.
//!
//! It works in the current folder. A panic does not end the run: the shortest input that panics at
//! each place is kept there, as `panic-FILE-LINE.txt`.

#![no_main]

#[path = "../../inside/fuzz/mutate.rs"]
mod mutate;
#[path = "../../inside/fuzz/targets/mod.rs"]
mod targets;

use std::fs;
use std::panic::{AssertUnwindSafe, PanicHookInfo, catch_unwind};
use std::sync::{Mutex, OnceLock};

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};
use mutate::{MARKS, Mutator, NUMBERS};
use targets::Target;

static TARGET: OnceLock<Mutex<(Target, Mutator)>> = OnceLock::new();
/// The place and the message of the present input's first panic, on any thread.
static PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

/// Writes the seeds and the dictionary, before libFuzzer reads them. With no target, it lists them.
fn prepare() {
    let Ok(name) = std::env::var("FUZZ_TARGET") else {
        println!("{}", Target::names().join("\n"));
        std::process::exit(0);
    };
    let target = Target::named(&name);
    fs::create_dir_all("corpus").unwrap();
    for (nth, sample) in target.samples.iter().enumerate() {
        fs::write(format!("corpus/sample-{nth}"), sample).unwrap();
    }
    let words = target.words();
    let all = words.iter().map(String::as_str).chain(NUMBERS.split_whitespace());
    let entries = all.chain(MARKS.iter().copied()).filter(|word| !word.is_empty()).map(entry);
    fs::write("dictionary", entries.collect::<String>()).unwrap();

    let mutator = Mutator::new(target.samples.clone(), words, rand::random());
    TARGET.get_or_init(|| Mutex::new((target, mutator)));
    std::panic::set_hook(Box::new(note));
}

/// A line of libFuzzer's dictionary.
fn entry(word: &str) -> String {
    format!("\"{}\"\n", word.bytes().map(|byte| format!("\\x{byte:02x}")).collect::<String>())
}

fn note(panic: &PanicHookInfo<'_>) {
    let at = panic.location().unwrap();
    let file = at.file().rsplit("/src/").next().unwrap_or_default().replace(['/', '.'], "_");
    let place = format!("{file}-{}", at.line());
    PANIC.lock().unwrap().get_or_insert((place, panic.to_string()));
}

fn take(input: &[u8]) -> Corpus {
    let (target, _) = &mut *TARGET.get().unwrap().lock().unwrap();
    drop(catch_unwind(AssertUnwindSafe(|| (target.take)(input))));
    let Some((place, message)) = PANIC.lock().unwrap().take() else { return Corpus::Keep };
    let file = format!("panic-{place}.txt");
    if fs::read(&file).ok().is_none_or(|kept| input.len() < kept.len()) {
        eprintln!("{file}: {message}");
        fs::write(file, input).unwrap();
    }
    Corpus::Reject
}

fuzz_target!(init: prepare(), |input: &[u8]| -> Corpus { take(input) });

// Two changes in three are to whole words, numbers or lines. The rest are libFuzzer's, to bytes.
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    if seed % 3 == 0 {
        return fuzzer_mutate(data, size, most);
    }
    let (_, mutator) = &mut *TARGET.get().unwrap().lock().unwrap();
    let mutant = mutator.mutant(&String::from_utf8_lossy(&data[..size]));
    let size = mutant.len().min(most);
    data[..size].copy_from_slice(&mutant.as_bytes()[..size]);
    size
});
