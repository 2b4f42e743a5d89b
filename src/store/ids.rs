//! Names for people, places and records.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// An id from outside. It is opaque, so that a Discord snowflake and a console name both fit.
macro_rules! outside_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, sqlx::Type)]
        #[sqlx(transparent)]
        pub struct $name(pub String);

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

outside_id!(UserId);
outside_id!(
    /// A channel or a thread.
    ChannelId
);
outside_id!(ServerId);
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct GameId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, sqlx::Type)]
#[sqlx(transparent)]
pub struct PostId(pub i64);
