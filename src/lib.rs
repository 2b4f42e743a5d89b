//! Adjutant referees play-by-chat wargames.
//!
//! `docs/architecture.md` describes the layers. Each module imports only those listed after it.

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

mod cli;
mod discord;

mod referee;

mod store;

mod games;

mod engine;

mod figures;

mod map;

mod tables;

mod dice;

mod text;

pub use cli::main;
