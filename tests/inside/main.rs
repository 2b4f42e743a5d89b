//! Tests that reach into the library, through `adjutant::internals`.

mod discord;
mod fuzz;
mod referee;
mod released;
mod standin;
mod toy;
