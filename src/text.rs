//! Text that came from a user, and small helpers for wording.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Something a user typed. It displays with no markdown and no ping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserText(String);

impl UserText {
    /// An echo only has to be recognised, so a long one is cut short.
    const ECHO: usize = 60;

    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// A piece of input to quote back in a refusal.
    pub fn echo(text: &str) -> Self {
        Self(shorten(text.trim(), Self::ECHO))
    }
}

impl Display for UserText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.0.chars().peekable();
        while let Some(c) = chars.next() {
            match c {
                '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '>' | '#' | '[' | ']' => write!(f, "\\{c}")?,
                // A zero-width space breaks a mention or a link and shows as nothing.
                '@' => f.write_str("@\u{200b}")?,
                ':' if chars.peek() == Some(&'/') => f.write_str(":\u{200b}")?,
                c if c.is_control() => f.write_char(' ')?,
                c => f.write_char(c)?,
            }
        }
        Ok(())
    }
}

/// A file's text, in whichever encoding an editor or a spreadsheet saved it. `None` if it is not text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let zeros = |from: usize| bytes.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count() * 4 > bytes.len();
    let text = match (Encoding::for_bom(bytes), str::from_utf8(bytes)) {
        (Some((encoding, _)), _) => encoding.decode(bytes).0,
        _ if zeros(1) => UTF_16LE.decode(bytes).0,
        _ if zeros(0) => UTF_16BE.decode(bytes).0,
        (_, Ok(text)) => text.into(),
        _ => WINDOWS_1252.decode(bytes).0,
    };
    // Macs can save an accent apart from its letter.
    let text = if is_nfc(&text) { text } else { text.nfc().collect() };
    (!text.contains('\0') && !text.starts_with("%PDF")).then_some(text)
}

/// At most `most` characters, ending in an ellipsis if any were cut.
pub fn shorten(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}

/// "A", "A and B", "A, B and C", with `last` as the final joint.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match words.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
    }
}

pub fn join<T: Display>(items: impl IntoIterator<Item = T>, joint: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(joint)
}

/// "1 hex", "2 hexes".
pub fn count<N: Display + PartialEq + From<u8>>(n: N, one: &str, many: &str) -> String {
    format!("{n} {}", if n == N::from(1) { one } else { many })
}

pub fn capitalise(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_cannot_ping_link_or_format() {
        let shown = UserText::new("@everyone <@1> **x**\n# https://a").to_string();
        assert_eq!(shown, "@\u{200b}everyone \\<@\u{200b}1\\> \\*\\*x\\*\\* \\# https:\u{200b}//a");
    }

    #[test]
    fn lists_read_as_english() {
        assert_eq!(list(["A"], "and"), "A");
        assert_eq!(list(["A", "B", "C"], "or"), "A, B or C");
    }

    #[test]
    fn shortening_counts_characters() {
        assert_eq!(shorten("Sévère", 6), "Sévère");
        assert_eq!(shorten("Sévère", 4), "Sév…");
    }
}
