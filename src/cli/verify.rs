//! `adjutant verify`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;

use super::{Failure, files};
use crate::referee::Export;
use crate::text::count;

const MOST_BYTES: usize = 256 * 1024 * 1024;

/// The arguments of `verify`.
#[derive(clap::Args)]
pub struct VerifyArgs {
    /// From /game export, once the game has ended
    file: PathBuf,
    /// The hash that the bot posted when the game began
    #[arg(long, value_name = "HEX")]
    hash: Option<String>,
}

fn unpack(file: &Path) -> Result<String, Failure> {
    let packed = files::read(file, MOST_BYTES)?;
    let json = io::read_to_string(GzDecoder::new(&packed[..]).take(MOST_BYTES as u64 + 1));
    match json.map_err(|error| files::refused(file, error))? {
        json if json.len() > MOST_BYTES => {
            Err(files::refused(file, format!("it unpacks to more than {} MB", MOST_BYTES >> 20)))
        }
        json => Ok(json),
    }
}

pub fn verify(out: &mut impl Write, VerifyArgs { file, hash }: &VerifyArgs) -> Result<(), Failure> {
    let json = if file.extension().is_some_and(|it| it == "gz") {
        unpack(file)?
    } else {
        files::read_text(file, MOST_BYTES)?
    };
    let export =
        Export::verified(&json, hash.as_deref()).map_err(|flaw| files::refused(file, flaw))?;
    let (all, void) = export.draws();
    let void =
        if void == 0 { String::new() } else { format!(", of which a rewind made {void} void") };
    let title: String = export.title.chars().filter(|c| !c.is_control()).collect();
    writeln!(
        out,
        "{title}: the seed gives every draw listed ({}{void}).",
        count(all, "draw", "draws")
    )?;
    let advice = match hash {
        Some(_) => "That is the hash that you gave.",
        None => "Compare that with the game's first post, or pass it with --hash.",
    };
    Ok(writeln!(out, "The seed's hash is {}.\n{advice}", export.seed_hash)?)
}
