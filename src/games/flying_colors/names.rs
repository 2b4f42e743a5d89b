//! Matching the names of ships and batteries, which may be typed with or without a `-b` or a `Ft.`

pub use crate::engine::names::bare as fold;
use crate::engine::names::{self, Found};

pub fn find<T: Clone + PartialEq>(
    typed: &str,
    named: impl IntoIterator<Item = (impl AsRef<str>, T)>,
) -> Found<T> {
    names::find(&fold(typed), named.into_iter().map(|(name, thing)| (fold(name.as_ref()), thing)))
}
