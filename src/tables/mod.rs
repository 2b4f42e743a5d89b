//! Look-up tables: reading them as books and spreadsheets lay them out, rolling on them and writing
//! them out.
//!
//! A file is read in three steps. `file` turns its bytes into sheets of cells, by way of
//! `workbook`, `markdown`, `delimited` or `typed`. `list`, `weights` and `layout` rearrange a sheet
//! so that its rolls run down the first column. `grid` and `read` then make a table of it.

mod axis;
mod consult;
mod delimited;
mod error;
mod faces;
mod file;
mod grid;
mod heading;
mod layout;
mod list;
mod markdown;
mod odds;
mod ods;
mod read;
mod records;
mod remarks;
mod result;
mod roll;
mod sheet;
mod span;
mod table;
#[cfg(test)]
mod tests;
mod typed;
mod weights;
mod workbook;
mod write;

pub use axis::Axis;
pub use error::TableError;
pub use read::{ReadOptions, Reading};
pub use records::Records;
pub use roll::Throw;
pub use sheet::SheetRow;
pub use span::Span;
pub use table::{Origin, Place, Table, key};

/// The limits that `docs/gms/own-tables.md` states.
pub mod most {
    pub const BYTES: usize = 256 * 1024;
    pub const ROWS: usize = 1000;
    pub const COLUMNS: usize = 40;
    pub const NOTES: usize = 30;
    pub const CELL_CHARACTERS: usize = 1000;
    pub const TITLE_CHARACTERS: usize = 60;
    /// Rolls asked for in one command.
    pub const TIMES: usize = 50;
    /// Rolls in one command where results lead on, or three for each asked for if that is more.
    pub const CHAIN: usize = 20;

    pub const WORKBOOK_BYTES: usize = 2 << 20;
    pub const UNPACKED_BYTES: usize = 8 << 20;
    pub const SHEETS: usize = 50;
    /// How far down and along a sheet a filled cell may be.
    pub const SHEET_ROWS: usize = 2000;
    pub const SHEET_COLUMNS: usize = 200;
    /// In all of a workbook's sheets, with the empty ones between them.
    pub const WORKBOOK_CELLS: usize = 500_000;
}
