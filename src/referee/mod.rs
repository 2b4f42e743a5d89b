//! Runs commands in a channel: seats, drafts, clocks and posts. It never names a game.
//!
//! Each module imports only those listed after it.

#[cfg(feature = "internals")]
pub(crate) mod internals;

mod completion;

mod delivery;

mod ticker;

mod battles;
mod leagues;

mod pipeline;

mod action;

mod commands;

mod prelude;

mod definition;

mod simulate;

mod play;

mod load;

mod context;

mod picker;
mod posts;

mod isolation;

mod error;

mod message;

mod command;

mod export;
mod locks;
mod thread_index;
mod time;
mod wakeups;

pub use action::{Action, Command, split_line};
pub use command::{
    CommandError, Kind, Opponent, OptionSpec, Scope, Spec, TypedLine, Value, user_in,
};
pub use commands::{groups, specs};
pub use context::Caller;
pub use definition::Typing;
pub use delivery::Post;
pub use export::Export;
pub use message::{Button, ButtonLook, Choice, File, Form, Message, Reply, Row, ThreadTask};
pub use pipeline::{Referee, Request};
pub use play::scenarios::choose;
pub use simulate::{Series, Tally, simulate};
pub use time::length as length_of_time;

pub use crate::store::{ChannelId, InteractionId, ServerId, StoreError, UserId};
