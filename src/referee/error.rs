//! The referee's one error.

use super::message::{Message, Reply};
use crate::dice::DiceError;
use crate::engine::Refusal;
use crate::map::DrawError;
use crate::store::StoreError;
use crate::tables::TableError;

/// Why a command changed nothing. It displays as what its user is told.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", .0.text)]
    Refused(Message),
    #[error(
        "The database failed, so nothing was changed. Try again, and tell the bot's host if it \
         goes on: {0}."
    )]
    Store(#[from] StoreError),
    #[error(
        "That ran into a fault in Adjutant, and nothing was changed. Please tell the bot's host."
    )]
    Bug,
}

/// A result whose error is usually the referee's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What a command's handler gives.
pub type Answer = Result<Reply>;

impl Error {
    pub fn into_message(self) -> Message {
        match self {
            Self::Refused(why) => why,
            fault => Message::new(fault.to_string()),
        }
    }
}

impl From<Message> for Error {
    fn from(why: Message) -> Self {
        Self::Refused(why)
    }
}

macro_rules! refusals {
    ($($why:ty),*) => {$(
        impl From<$why> for Error {
            fn from(why: $why) -> Self {
                Self::Refused(Message::new(why.to_string()))
            }
        }
    )*};
}
refusals!(String, &str, Refusal, DiceError, TableError, DrawError);

/// Returns a refusal, worded as by `format!`.
macro_rules! refuse {
    ($($why:tt)*) => {
        return Err(format!($($why)*).into())
    };
}
pub(super) use refuse;
