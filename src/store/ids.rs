//! Names for people, places and records.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::sql::transparent;

/// An id from outside. It is opaque, so that a Discord snowflake and a console name both fit.
macro_rules! outside_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub String);
        transparent!($name(String));

        impl $name {
            pub fn new(id: impl Display) -> Self {
                Self(id.to_string())
            }
        }

        impl Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

outside_id!(
    /// A person.
    UserId
);
outside_id!(
    /// A channel or a thread.
    ChannelId
);
outside_id!(
    /// A Discord server.
    ServerId
);
outside_id!(
    /// The same on every delivery of one command or press.
    InteractionId
);

impl UserId {
    /// Stands for a person whose data has been deleted. No real id has a space.
    pub const FORGOTTEN: &str = "a former member";

    pub fn mention(&self) -> String {
        if self.0 == Self::FORGOTTEN { self.0.clone() } else { format!("<@{self}>") }
    }
}

impl ChannelId {
    pub fn mention(&self) -> String {
        format!("<#{self}>")
    }
}

/// A game's or a campaign's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId(pub i64);
transparent!(GameId(i64));

/// A post's place in the outbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PostId(pub i64);
transparent!(PostId(i64));
