//! `/game export`, and checking an export's dice against its seed.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::desk::{Answer, BUG, Desk};
use super::{File, Message, log, posts};
use crate::dice::Seed;
use crate::engine::{Audience, Viewer};
use crate::store::{DrawRecord, GameRecord, Stage, UserId};
use crate::text::count;

const FORMAT: u32 = 1;
/// Discord takes 10 MiB.
const MOST_BYTES: usize = 8 << 20;

/// `docs/dice-stream.md` describes each field.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Export {
    adjutant_export: u32,
    game: String,
    scenario: String,
    pub title: String,
    turn: u32,
    outcome: Option<String>,
    seats: Vec<SeatEntry>,
    view: String,
    position: Option<String>,
    draft: Vec<String>,
    pub seed_hash: String,
    seed: Option<String>,
    draws_made: Option<u64>,
    draws: Vec<DrawEntry>,
    log: Vec<Entry>,
    /// How many of the oldest entries are left out, so that the file fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    log_omitted: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct SeatEntry {
    name: String,
    side: String,
    player: Option<UserId>,
}

#[derive(Serialize, Deserialize)]
struct DrawEntry {
    index: u64,
    sides: u32,
    result: u32,
    purpose: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    void: bool,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    entry: String,
    text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    secret_to: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    void: bool,
}

pub fn export(desk: &Desk) -> Answer {
    let game = desk.started()?;
    let seed = game.seed.ok_or(BUG)?;
    let over = game.stage == Stage::Ended;
    let own = game.seat_of(&desk.caller.user);
    let entries =
        log::numbered(&desk.fetched.log, (!over).then(|| desk.viewer())).into_iter().map(|(entry, record)| Entry {
            entry,
            text: record.text.clone(),
            secret_to: readers(&game, record.audience),
            void: record.void,
        });
    let draw = |DrawRecord { draw, void }: &DrawRecord| DrawEntry {
        index: draw.index,
        sides: draw.sides,
        result: draw.result,
        purpose: draw.purpose.clone(),
        void: *void,
    };
    let seats = game.seats.iter().map(|record| SeatEntry {
        name: record.seat.name.clone(),
        side: record.seat.side.id.clone(),
        player: record.player().cloned(),
    });
    let mut export = Export {
        adjutant_export: FORMAT,
        game: game.rules.clone(),
        scenario: game.scenario.clone(),
        title: game.title.clone(),
        turn: game.turn,
        outcome: game.outcome.clone(),
        seats: seats.collect(),
        view: if over { "everything" } else { own.map_or("spectator", |own| &own.seat.name) }.into(),
        position: desk.position().ok().map(|position| position.view(desk.viewer()).status()),
        draft: own.map(|own| own.draft.lines.clone()).unwrap_or_default(),
        seed_hash: seed.hash(),
        seed: over.then(|| seed.reveal()),
        // Even how many dice have been drawn can tell of a secret.
        draws_made: over.then_some(game.draws),
        draws: desk.fetched.draws.iter().filter(|_| over).map(draw).collect(),
        log: entries.collect(),
        log_omitted: None,
    };
    let (extension, bytes) = export.pack(MOST_BYTES).map_err(|_| BUG)?;
    let name = format!("{}-turn-{:02}.{extension}", game.scenario, game.turn);
    let title = posts::title(&game);
    let text = match (over, own) {
        (true, _) => format!(
            "{title}: the whole log, the seed and {}. To check the dice, run `adjutant verify {name}`.",
            count(game.draws, "draw", "draws")
        ),
        (false, own) => format!(
            "{title} so far, as {}. The seed and the draws are added when the game ends.",
            own.map_or("a spectator sees it", |_| "your seat sees it, secrets included")
        ),
    };
    let omitted = export.log_omitted.map(|entries| {
        format!("\nThe oldest {entries} log entries are left out to fit Discord's limit. `/game log` has them.")
    });
    let file = File { name, alt: "The game's record".into(), bytes };
    Ok(Message::new(text + &omitted.unwrap_or_default()).with_files([file]).into())
}

fn readers(game: &GameRecord, audience: Audience) -> Option<Vec<String>> {
    let told = game.seats.iter().filter(|record| audience.includes(Viewer::Seat(record.seat.id)));
    (audience != Audience::All).then(|| told.map(|record| record.seat.name.clone()).collect())
}

/// Why an export does not verify.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("this is not a file from /game export: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("this is not a file from /game export")]
    Foreign,
    #[error("it was made by a newer Adjutant (format {0}; this one reads {FORMAT})")]
    Newer(u32),
    #[error("it holds no seed, since the game was still being played. Export it again when it has ended")]
    InPlay,
    #[error("its seed is not 64 hex digits")]
    BadSeed,
    #[error("its seed does not have the hash that it states: the seed's hash is {0}")]
    WrongSeed(String),
    #[error("its seed is not the one promised at the start: the seed's hash is {0}")]
    NotPromised(String),
    #[error("draw {0} is missing or out of order")]
    Missing(u64),
    #[error("it lists {listed} draws, but says that {made} were made")]
    Miscounted { listed: u64, made: u64 },
    #[error("draw {index} reads {found}, but with {sides} sides the seed gives {due}")]
    WrongDie { index: u64, sides: u32, found: u32, due: u32 },
}

impl Export {
    /// The file's extension and bytes. One over `most` bytes is compressed, and failing that loses its oldest entries.
    fn pack(&mut self, most: usize) -> std::io::Result<(&'static str, Vec<u8>)> {
        let plain = serde_json::to_string_pretty(self)? + "\n";
        if plain.len() <= most {
            return Ok(("json", plain.into_bytes()));
        }
        loop {
            let mut packer = GzEncoder::new(Vec::new(), Compression::default());
            packer.write_all(&serde_json::to_vec(self)?)?;
            let packed = packer.finish()?;
            if packed.len() <= most || self.log.is_empty() {
                return Ok(("json.gz", packed));
            }
            *self.log_omitted.get_or_insert(0) += self.log.drain(..self.log.len().div_ceil(2)).count();
        }
    }

    /// Reads an export, and checks its seed and every draw. `promised` is the hash from the game's first post.
    pub fn verified(json: &str, promised: Option<&str>) -> Result<Self, Flaw> {
        let export: Self = serde_json::from_str(json)?;
        match export.adjutant_export {
            0 => return Err(Flaw::Foreign),
            FORMAT => {}
            newer => return Err(Flaw::Newer(newer)),
        }
        let seed = Seed::from_hex(export.seed.as_deref().ok_or(Flaw::InPlay)?).ok_or(Flaw::BadSeed)?;
        let hash = seed.hash();
        if !hash.eq_ignore_ascii_case(&export.seed_hash) {
            return Err(Flaw::WrongSeed(hash));
        }
        if promised.is_some_and(|promised| !hash.eq_ignore_ascii_case(promised.trim())) {
            return Err(Flaw::NotPromised(hash));
        }
        for (index, draw) in (0..).zip(&export.draws) {
            let due = seed.draw(index, draw.sides);
            if draw.index != index {
                return Err(Flaw::Missing(index));
            } else if draw.result != due {
                return Err(Flaw::WrongDie { index, sides: draw.sides, found: draw.result, due });
            }
        }
        match (export.draws.len() as u64, export.draws_made.ok_or(Flaw::Foreign)?) {
            (listed, made) if listed != made => Err(Flaw::Miscounted { listed, made }),
            _ => Ok(export),
        }
    }

    /// How many draws it lists, and how many of them a rewind made void.
    pub fn draws(&self) -> (usize, usize) {
        (self.draws.len(), self.draws.iter().filter(|draw| draw.void).count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_that_will_not_compress_loses_its_oldest_entries_and_says_how_many() {
        let entry =
            |n| Entry { entry: format!("1.{n}"), text: Seed::numbered(1, n).hash(), secret_to: None, void: false };
        let mut export = Export { log: (0..1000).map(entry).collect(), ..Export::default() };
        let (extension, bytes) = export.pack(12_000).unwrap();
        assert!(extension == "json.gz" && bytes.len() <= 12_000);
        let read: Export = serde_json::from_reader(flate2::read::GzDecoder::new(&bytes[..])).unwrap();
        assert_eq!(read.log.len() + read.log_omitted.unwrap(), 1000);
        assert_eq!(read.log.last().unwrap().entry, "1.999");
    }
}
