//! Reading the files that a user names, and writing maps.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Failure;

pub fn refused(path: &Path, why: impl std::fmt::Display) -> Failure {
    Failure::Refused(format!("{}: {why}", path.display()))
}

/// The whole file, unless it holds more than `most` bytes.
pub fn read(path: &Path, most: usize) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read =
        fs::File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    match read {
        Ok(length) if length > most => {
            Err(refused(path, format!("it is larger than the limit of {} KB", most / 1024)))
        }
        Ok(_) => Ok(bytes),
        Err(error) => Err(refused(path, error)),
    }
}

/// Text as editors save it, with either line ending.
pub fn read_text(path: &Path, most: usize) -> Result<String, Failure> {
    let text = crate::text::decode(&read(path, most)?).map(|text| text.replace("\r\n", "\n"));
    text.ok_or_else(|| refused(path, "this is not a text file"))
}

/// A folder whose files are numbered in the order written. It never overwrites one.
pub struct Folder {
    path: PathBuf,
    written: u32,
}

impl Folder {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        fs::create_dir_all(path).map_err(|error| refused(path, error))?;
        Ok(Self { path: path.into(), written: 0 })
    }

    /// It is made when first written to, and outlives the program so that its maps can be looked
    /// at.
    pub fn temporary() -> Self {
        Self {
            path: std::env::temp_dir().join(format!("adjutant-{:08x}", rand::random::<u32>())),
            written: 0,
        }
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf, Failure> {
        fs::create_dir_all(&self.path).map_err(|error| refused(&self.path, error))?;
        loop {
            self.written += 1;
            let path =
                self.path.join(format!("{:04}-{}", self.written, name.replace(['/', '\\'], "-")));
            match fs::File::create_new(&path).and_then(|mut file| file.write_all(bytes)) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(refused(&path, error)),
            }
        }
    }
}
