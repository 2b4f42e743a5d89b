//! Working out the order that a typing slip stood for. It is only ever offered, never applied.

/// What `text` reads as after at most `most` corrections. Given the text and what is wrong with it,
/// `correct` puts that one fault right, if it can.
pub fn mend<T, F>(
    text: &str,
    most: usize,
    read: impl Fn(&str) -> Result<T, F>,
    correct: impl Fn(&str, F) -> Option<String>,
) -> Option<T> {
    match read(text) {
        Ok(meant) => Some(meant),
        Err(fault) => mend(&correct(text, fault)?, most.checked_sub(1)?, read, correct),
    }
}

/// `text` with `meant` in place of the first run of whole words that is `typed`.
pub fn replace_words(text: &str, typed: &str, meant: &str) -> String {
    format!(" {text} ").replacen(&format!(" {typed} "), &format!(" {meant} "), 1)
}
