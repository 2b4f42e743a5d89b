//! The bot's settings, from the environment or a `.env` file.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::Path;

use super::Failure;

const DEFAULT_DATABASE: &str = "adjutant.db";

/// The bot's token. It has no `Debug` or `Display`, so it cannot be logged by accident.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn new(token: impl Into<String>) -> Self {
        Self(token.into())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

pub struct Settings {
    pub token: Token,
    pub database: String,
}

impl Settings {
    pub fn read(file: &Path, environment: impl Fn(&str) -> Option<String>) -> Result<Self, Failure> {
        let token = setting("DISCORD_TOKEN", file, &environment)?.ok_or(Failure::NoToken)?;
        Ok(Self { token: Token::new(token), database: database(file, &environment)? })
    }
}

pub fn database(file: &Path, environment: impl Fn(&str) -> Option<String>) -> Result<String, Failure> {
    Ok(setting("DATABASE_URL", file, environment)?.unwrap_or_else(|| DEFAULT_DATABASE.into()))
}

/// The environment wins over the file, and an empty value counts as none.
fn setting(name: &str, file: &Path, environment: impl Fn(&str) -> Option<String>) -> Result<Option<String>, Failure> {
    let mut file = match std::fs::read(file) {
        // Windows editors and shells write a byte-order mark, or UTF-16.
        Ok(bytes) => parse(&encoding_rs::UTF_8.decode(&bytes).0)?,
        Err(error) if error.kind() == ErrorKind::NotFound => HashMap::new(),
        Err(error) => return Err(Failure::Unreadable(error)),
    };
    let given = environment(name).into_iter().chain(file.remove(name));
    Ok(given.map(|value| value.trim().to_owned()).find(|value| !value.is_empty()))
}

fn parse(text: &str) -> Result<HashMap<String, String>, Failure> {
    let read = |text: &str| dotenvy::from_read_iter(text.as_bytes()).collect::<Result<HashMap<_, _>, _>>();
    read(text).map_err(|_| {
        // dotenvy quotes the text at fault but does not say where it is.
        let line = text.lines().position(|line| read(line).is_err()).map_or(1, |at| at + 1);
        Failure::BadLine { line }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(file: impl AsRef<[u8]>, token: Option<&str>) -> Result<(String, String), String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(".env");
        if !file.as_ref().is_empty() {
            std::fs::write(&path, file).unwrap();
        }
        let settings = Settings::read(&path, |name| token.filter(|_| name == "DISCORD_TOKEN").map(str::to_owned));
        settings.map(|settings| (settings.token.0, settings.database)).map_err(|failure| failure.to_string())
    }

    #[test]
    fn the_environment_wins_and_the_file_fills_the_rest() {
        let file = "DISCORD_TOKEN=filed\nDATABASE_URL=sqlite:club.db\n";
        assert_eq!(read(file, Some("set")), Ok(("set".into(), "sqlite:club.db".into())));
        assert_eq!(read(file, Some("")), Ok(("filed".into(), "sqlite:club.db".into())));
        assert_eq!(read("", Some("set")), Ok(("set".into(), "adjutant.db".into())));
    }

    #[test]
    fn a_file_saved_on_windows_reads_the_same() {
        let text = "\u{feff}DISCORD_TOKEN = \"a.b-c\"\r\n# a note\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(text, None).unwrap().0, "a.b-c");
        assert_eq!(read(utf16, None).unwrap().0, "a.b-c");
    }

    #[test]
    fn no_token_says_how_to_get_one_and_points_to_the_console() {
        for file in ["", include_str!("../../.env.example")] {
            let advice = read(file, None).unwrap_err();
            assert!(advice.contains("Reset Token") && advice.contains("adjutant console"), "{advice}");
        }
    }

    #[test]
    fn a_malformed_line_is_numbered_and_never_quoted() {
        for line in ["DISCORD_TOKEN: hush", "hush-hush", "DISCORD_TOKEN=\"hush", "DISCORD_TOKEN=Bot hush"] {
            let advice = read(format!("# Adjutant\n\n{line}\nDATABASE_URL=a.db\n"), None).unwrap_err();
            assert!(advice.starts_with("Line 3 of .env") && !advice.contains("hush"), "{advice}");
        }
    }
}
