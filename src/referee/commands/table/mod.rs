//! `/table`.

mod index;
pub mod keep;
pub mod read;
pub mod render;
