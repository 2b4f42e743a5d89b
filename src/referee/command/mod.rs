//! A command as text and values: its spec, its options, its typed line and its button's id.
//! Nothing here knows what a command does.

mod button_id;
mod field;
mod line;
mod options;
mod spec;

pub use button_id::Stamp;
pub use field::{Field, Opponent, Upload, YesOrNo};
pub use line::TypedLine;
pub use options::{Options, Value, user_in};
pub use spec::{CommandError, FLAG, Kind, NAME, OptionSpec, Scope, Spec, TIME, number};
