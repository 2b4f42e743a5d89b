//! The file that `/game export` gives, and checking its dice against its seed.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use crate::dice::Seed;
use crate::store::UserId;

pub const FORMAT: u32 = 1;

/// A game's record. `docs/players/dice-stream.md` describes each field.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Export {
    pub adjutant_export: u32,
    pub game: String,
    pub scenario: String,
    pub title: String,
    pub turn: u32,
    pub outcome: Option<String>,
    pub seats: Vec<SeatEntry>,
    pub view: String,
    pub position: Option<String>,
    pub draft: Vec<String>,
    pub seed_hash: String,
    pub seed: Option<String>,
    pub draws_made: Option<u64>,
    pub draws: Vec<DrawEntry>,
    pub log: Vec<LogLine>,
    /// How many of the oldest entries are left out, so that the file fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log_omitted: Option<usize>,
}

/// One seat of an export.
#[derive(Serialize, Deserialize)]
pub struct SeatEntry {
    pub name: String,
    pub side: String,
    pub player: Option<UserId>,
}

/// One die of an export.
#[derive(Serialize, Deserialize)]
pub struct DrawEntry {
    pub index: u64,
    pub sides: u32,
    pub result: u32,
    pub purpose: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub void: bool,
}

/// One log entry of an export.
#[derive(Serialize, Deserialize)]
pub struct LogLine {
    pub entry: String,
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret_to: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub void: bool,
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
    #[error(
        "it holds no seed, since the game was still being played. Export it again when it has \
         ended"
    )]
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
    /// Discord takes 10 MiB.
    pub const MOST_BYTES: usize = 8 << 20;

    /// The file's extension and bytes. One over `most` bytes is compressed, and failing that loses
    /// its oldest entries.
    pub fn pack(&mut self, most: usize) -> std::io::Result<(&'static str, Vec<u8>)> {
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
            *self.log_omitted.get_or_insert(0) +=
                self.log.drain(..self.log.len().div_ceil(2)).count();
        }
    }

    /// Reads an export, and checks its seed and every draw. `promised` is the hash from the game's
    /// first post.
    pub fn verified(json: &str, promised: Option<&str>) -> Result<Self, Flaw> {
        let export: Self = serde_json::from_str(json)?;
        match export.adjutant_export {
            0 => return Err(Flaw::Foreign),
            FORMAT => {}
            newer => return Err(Flaw::Newer(newer)),
        }
        let seed =
            Seed::from_hex(export.seed.as_deref().ok_or(Flaw::InPlay)?).ok_or(Flaw::BadSeed)?;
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
        let entry = |n| LogLine {
            entry: format!("1.{n}"),
            text: Seed::numbered(1, n).hash(),
            secret_to: None,
            void: false,
        };
        let mut export = Export { log: (0..1000).map(entry).collect(), ..Export::default() };
        let (extension, bytes) = export.pack(12_000).unwrap();
        assert!(extension == "json.gz" && bytes.len() <= 12_000);
        let read: Export =
            serde_json::from_reader(flate2::read::GzDecoder::new(&bytes[..])).unwrap();
        assert_eq!(read.log.len() + read.log_omitted.unwrap(), 1000);
        assert_eq!(read.log.last().unwrap().entry, "1.999");
    }
}
