//! A game's numbers as data.

/// Declares the sections of a game's `rules.toml`, each a struct that refuses a key it does not
/// know.
macro_rules! sections {
    ($($name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        /// A section of the game's `rules.toml`, where each of its numbers is explained.
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $(pub $field: $kind),* }
    )*};
}

pub(crate) use sections;
