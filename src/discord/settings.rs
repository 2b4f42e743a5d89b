//! The bot's settings, from the environment or a `.env` file.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::num::NonZeroU16;
use std::path::Path;
use std::str::FromStr;

use jiff::SignedDuration;
use reqwest::Url;

use super::BotError;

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

/// The address of a rate-limit proxy, which takes every REST request in Discord's place.
#[derive(Clone)]
pub struct Proxy(Url);

impl Proxy {
    /// What comes before `/api/v10`.
    pub fn root(&self) -> &str {
        self.0.as_str().trim_end_matches('/')
    }

    /// Discord's own address limits nothing for the bot, so it counts as no proxy.
    fn is_discord(&self) -> bool {
        self.root() == "https://discord.com"
    }
}

impl FromStr for Proxy {
    type Err = BotError;

    fn from_str(text: &str) -> Result<Self, BotError> {
        let web = Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let mut url = web.ok_or(BotError::BadProxy("is not an http:// or https:// address"))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(BotError::BadProxy(
                "has a user or password, but the bot's token is sent in their place",
            ));
        }
        if url.query().is_some() || url.fragment().is_some() {
            return Err(BotError::BadProxy("has a ? or # part"));
        }
        let path = url.path().trim_end_matches('/').to_owned();
        let root = path.strip_suffix("/api/v10").or(path.strip_suffix("/api")).unwrap_or(&path);
        if root.contains("/api/v") {
            return Err(BotError::BadProxy(
                "does not end at /api/v10, the version that Adjutant uses",
            ));
        }
        url.set_path(root);
        Ok(Self(url))
    }
}

/// The values that a host sets.
pub struct Settings {
    pub token: Token,
    pub proxy: Option<Proxy>,
    pub database: String,
    pub prune_after: Option<SignedDuration>,
}

impl Settings {
    pub fn read(
        file: &Path,
        environment: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, BotError> {
        let token = setting("DISCORD_TOKEN", file, &environment)?.ok_or(BotError::NoToken)?;
        let proxy = setting("DISCORD_API_URL", file, &environment)?
            .map(|url| url.parse::<Proxy>())
            .transpose()?;
        let proxy = proxy.filter(|proxy| !proxy.is_discord());
        let days = setting("PRUNE_AFTER_DAYS", file, &environment)?
            .map(|days| days.parse::<NonZeroU16>().map_err(|_| BotError::BadDays))
            .transpose()?;
        Ok(Self {
            token: Token::new(token),
            proxy,
            database: database(file, &environment)?,
            prune_after: days.map(|days| SignedDuration::from_hours(24 * i64::from(days.get()))),
        })
    }
}

pub fn database(
    file: &Path,
    environment: impl Fn(&str) -> Option<String>,
) -> Result<String, BotError> {
    Ok(setting("DATABASE_URL", file, environment)?.unwrap_or_else(|| DEFAULT_DATABASE.into()))
}

/// The environment wins over the file, and an empty value counts as none.
fn setting(
    name: &str,
    file: &Path,
    environment: impl Fn(&str) -> Option<String>,
) -> Result<Option<String>, BotError> {
    let mut file = match std::fs::read(file) {
        Ok(bytes) => parse(&crate::text::from_bytes(&bytes))?,
        Err(error) if error.kind() == ErrorKind::NotFound => HashMap::new(),
        Err(error) => return Err(BotError::Unreadable(error)),
    };
    let given = environment(name).into_iter().chain(file.remove(name));
    Ok(given.map(|value| value.trim().to_owned()).find(|value| !value.is_empty()))
}

fn parse(text: &str) -> Result<HashMap<String, String>, BotError> {
    let read =
        |text: &str| dotenvy::from_read_iter(text.as_bytes()).collect::<Result<HashMap<_, _>, _>>();
    read(text).map_err(|_| {
        // dotenvy quotes the text at fault but does not say where it is.
        let line = text.lines().position(|line| read(line).is_err()).map_or(1, |at| at + 1);
        BotError::BadLine { line }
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
        let settings = Settings::read(&path, |name| {
            token.filter(|_| name == "DISCORD_TOKEN").map(str::to_owned)
        });
        settings
            .map(|settings| (settings.token.0, settings.database))
            .map_err(|failure| failure.to_string())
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
            assert!(
                advice.contains("Reset Token") && advice.contains("adjutant console"),
                "{advice}"
            );
        }
    }

    #[test]
    fn nothing_is_pruned_unless_the_host_gives_a_number_of_days() {
        let hours = |days: &str| {
            let set = |name: &str| match name {
                "DISCORD_TOKEN" => Some("t".into()),
                "PRUNE_AFTER_DAYS" => Some(days.into()),
                _ => None,
            };
            let read = Settings::read(Path::new("no such file"), set).ok()?;
            Some(read.prune_after.map(|age| age.as_hours()))
        };
        assert_eq!(["", " 90 "].map(hours), [Some(None), Some(Some(2160))]);
        assert_eq!(["0", "-1", "3w", "1.5", "99999"].map(hours), [None; 5]);
    }

    fn proxy(url: &str) -> Result<Option<String>, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(".env");
        std::fs::write(&path, format!("DISCORD_TOKEN=t\nDISCORD_API_URL='{url}'\n")).unwrap();
        let settings = Settings::read(&path, |_| None).map_err(|failure| failure.to_string())?;
        Ok(settings.proxy.map(|proxy| proxy.root().to_owned()))
    }

    #[test]
    fn a_proxys_address_may_end_in_a_slash_or_the_apis_path() {
        for root in ["http://127.0.0.1:3000", "https://proxy.example/discord"] {
            for end in ["", "/", "/api", "/api/v10", "/api/v10/"] {
                assert_eq!(proxy(&format!("{root}{end}")), Ok(Some(root.into())));
            }
        }
        assert_eq!((proxy(""), proxy("https://discord.com/api/v10")), (Ok(None), Ok(None)));
    }

    #[test]
    fn a_bad_proxy_address_is_refused_with_its_cause_and_never_quoted() {
        for (url, cause) in [
            ("hush:3000", "http://"),
            ("127.0.0.1:3000/hush", "http://"),
            ("ws://hush", "http://"),
            ("http://ann:hush@localhost", "password"),
            ("http://localhost/?hush", "? or #"),
            ("http://hush/api/v9", "/api/v10"),
        ] {
            let advice = proxy(url).unwrap_err();
            assert!(advice.starts_with("DISCORD_API_URL") && advice.contains(cause), "{advice}");
            assert!(!advice.contains("hush"), "{advice}");
        }
    }

    #[test]
    fn a_malformed_line_is_numbered_and_never_quoted() {
        for line in
            ["DISCORD_TOKEN: hush", "hush-hush", "DISCORD_TOKEN=\"hush", "DISCORD_TOKEN=Bot hush"]
        {
            let advice =
                read(format!("# Adjutant\n\n{line}\nDATABASE_URL=a.db\n"), None).unwrap_err();
            assert!(advice.starts_with("Line 3 of .env") && !advice.contains("hush"), "{advice}");
        }
    }
}
