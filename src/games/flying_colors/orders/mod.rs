//! The order language: what can be said, reading it, checking it and suggesting it.

mod check;
mod fault;
mod glossary;
mod order;
mod panel;
mod parse;
mod plan;
mod reader;
mod suggest;
mod tactics;
mod vocabulary;
mod who;

pub use check::check;
pub use fault::Fault;
pub use glossary::glossary;
pub use order::{
    Act, Course, FireOrder, Item, Manner, Named, Order, SailOrder, Signal, Third, Turn,
};
pub use panel::panel;
pub use parse::parse;
pub use plan::{Plan, Plot, PlottedShot};
pub use suggest::{shortcuts, suggest};
pub use who::{DIVISIONS, Who, division, look_up};

type OrderError = crate::engine::OrderError<super::FlyingColors>;
