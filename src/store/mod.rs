//! All SQL, and its record types.

mod ids;

pub use ids::{ChannelId, GameId, InteractionId, PostId, ServerId, UserId};
