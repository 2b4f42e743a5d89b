//! Why the bot cannot run, and how to mend it.

use super::request_error::RequestError;
use crate::referee::StoreError;

const PORTAL: &str = "https://discord.com/developers/applications";

/// Why the bot cannot start, or has stopped.
#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error(
        "There is no DISCORD_TOKEN in the environment or in .env.\n\n\
         To get one, open {PORTAL}, press New Application, then Bot > Reset Token.\n\
         Put it in a file called .env in this folder, as DISCORD_TOKEN=your-token.\n\n\
         To play in this terminal with no token, run: adjutant console"
    )]
    NoToken,

    /// It does not quote the line, which may hold the token.
    #[error(
        "Line {line} of .env is not a setting. Write each as NAME=value, such as \
         DISCORD_TOKEN=your-token, with quotes round a value that has spaces."
    )]
    BadLine { line: usize },

    #[error("Cannot read .env: {0}. Make it a file that this user may read, or remove it.")]
    Unreadable(std::io::Error),

    #[error(
        "Discord does not accept DISCORD_TOKEN. Open your application at {PORTAL}, press Bot > \
         Reset Token, and put the new token in .env or the environment. The client secret and \
         the public key are not the token."
    )]
    BadToken,

    /// It does not quote the address, which may hold a password.
    #[error(
        "DISCORD_API_URL {0}. Set it to your rate-limit proxy's address, like \
         http://127.0.0.1:3000, or remove it."
    )]
    BadProxy(&'static str),

    #[error(
        "PRUNE_AFTER_DAYS is not a whole number of days from 1 to 65535. Write it like \
         PRUNE_AFTER_DAYS=90, or remove it to keep every position."
    )]
    BadDays,

    #[error("{0}\nDISCORD_API_URL is set, so check too that the proxy is running at that address.")]
    ByProxy(Box<BotError>),

    #[error(
        "Cannot reach Discord: {0}. Check this machine's network and https://discordstatus.com, \
         then start again."
    )]
    Unreachable(RequestError),

    #[error("Discord would not let the bot start: {}. Check the application at {PORTAL}, and \
         update Adjutant.", .0.in_full())]
    Refused(RequestError),

    #[error(
        "This application sends its commands to a web address, so none would reach the bot. \
         Clear General Information > Interactions Endpoint URL at {PORTAL}."
    )]
    Diverted,

    #[error(
        "The bot has used nearly all of today's logins, and Discord resets the token if they run \
         out. Find what keeps restarting it, and start again in {minutes} minutes."
    )]
    TooManyLogins { minutes: u64 },

    #[error("Discord closed the connection for good: {0}. Update Adjutant and start again.")]
    Dismissed(String),

    #[error(
        "Discord closed the connection for good: {cause} (code {code}). Start again, and if it \
         recurs update Adjutant."
    )]
    Closed { code: u16, cause: &'static str },

    #[error(
        "Discord's gateway has stalled, though its API answers. No game is lost, and the clocks \
         were stopped. Start again, and if it recurs check that this machine may open \
         websockets."
    )]
    Stalled,

    #[error(
        "Cannot use the database {url}: {cause}\nSet DATABASE_URL to a file that this user may \
         write."
    )]
    Database { url: String, cause: StoreError },

    #[error(
        "Another Adjutant is using the database {0}. Stop that bot or console first, or set \
         another DATABASE_URL."
    )]
    SecondCopy(String),

    #[error("The system would not give the bot its threads or signals: {0}.")]
    System(std::io::Error),
}

impl BotError {
    /// Points to the proxy, if it may be the cause.
    pub(super) fn by_proxy(self) -> Self {
        match self {
            Self::Unreachable(_) | Self::Refused(_) => Self::ByProxy(Box::new(self)),
            _ => self,
        }
    }

    /// DATABASE_URL may have been set for another program, with that one's password in it.
    pub(super) fn database(url: &str, cause: StoreError) -> Self {
        let url = match url.split_once("://") {
            Some((scheme, _)) if scheme != "sqlite" => format!("{scheme}://…"),
            _ => url.to_owned(),
        };
        match cause {
            StoreError::InUse => Self::SecondCopy(url),
            cause => Self::Database { url, cause },
        }
    }
}

impl From<RequestError> for BotError {
    fn from(error: RequestError) -> Self {
        match error {
            RequestError::BadToken => Self::BadToken,
            RequestError::Passing(_) => Self::Unreachable(error),
            RequestError::Refused { .. } | RequestError::Unreadable | RequestError::Unsendable => {
                Self::Refused(error)
            }
        }
    }
}
