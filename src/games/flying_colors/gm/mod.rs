//! What a GM may change: the position, and the gunnery tables.

mod edit;
mod house;
mod read;

pub use edit::Edit;
pub use house::{house_tables, replace_table};
pub use read::{examples, read};
