//! Drawing that knows no game.

/// A finished image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// A file name of lower-case ASCII, such as `turn-05.png`.
    pub name: String,
    /// What it shows, in at most 1024 characters.
    pub alt: String,
    pub png: Vec<u8>,
}

/// A picture could not be made. This is a bug, never a player's mistake.
#[derive(Debug, thiserror::Error)]
#[error("the map could not be drawn: {0}")]
pub struct DrawError(pub String);
