//! The rules and the orders, played.

mod probe;
