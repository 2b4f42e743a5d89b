//! Look-up tables: reading them as spreadsheets save them, rolling on them and writing them out.

mod axis;
mod consult;
mod error;
mod faces;
mod grid;
mod read;
mod result;
mod sheet;
mod span;
mod table;
#[cfg(test)]
mod tests;
mod write;

pub use axis::Axis;
pub use consult::Throw;
pub use error::TableError;
pub use read::{ReadOptions, Reading};
pub use span::Span;
pub use table::{Origin, Place, Table, key};

/// The limits that `docs/tables.md` states.
pub mod most {
    pub const BYTES: usize = 256 * 1024;
    pub const ROWS: usize = 1000;
    pub const COLUMNS: usize = 40;
    pub const NOTES: usize = 30;
    pub const CELL_CHARACTERS: usize = 1000;
    pub const TITLE_CHARACTERS: usize = 60;
    /// Rolls in one command, where results lead from table to table.
    pub const CHAIN: usize = 20;
}
