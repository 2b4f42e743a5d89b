//! `/campaign`: games of any kind in a row, with standings and a journal.

mod current;
pub mod games;
pub mod standings;
