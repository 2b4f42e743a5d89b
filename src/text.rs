//! Text that came from a user, and small helpers for wording.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

use encoding_rs::{UTF_8, WINDOWS_1252};
use unicode_normalization::char::is_combining_mark;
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

    /// The text with nothing escaped: to compare, never to show.
    pub fn as_typed(&self) -> &str {
        &self.0
    }
}

impl Display for UserText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.0.chars().peekable();
        while let Some(c) = chars.next() {
            match c {
                '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '>' | '#' | '[' | ']' => {
                    write!(f, "\\{c}")?
                }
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

/// Bytes as text. A byte order mark names the encoding. With none it is UTF-8, or Windows-1252 if
/// it cannot be.
///
/// That rule is the manual's. A statistical detector would take a table's `††` or `½×` for
/// Cyrillic.
pub fn from_bytes(bytes: &[u8]) -> Cow<'_, str> {
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    unmarked.decode(bytes).0
}

/// The text of an uploaded or named file. `None` if it is not text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let text = from_bytes(bytes);
    // Macs can save an accent apart from its letter.
    let text = if is_nfc(&text) { text } else { text.nfc().collect() };
    (!text.contains('\0') && !text.starts_with("%PDF")).then_some(text)
}

/// Whether a word of some script may hold this: a letter, a digit, a combining mark or a joiner.
pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '\u{200c}' | '\u{200d}')
}

/// Whether a name that is shown with no escaping may hold this.
pub fn is_name_character(c: char) -> bool {
    is_word_character(c) || " .'-".contains(c)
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
    list_words(&words(items), last)
}

fn list_words(words: &[String], last: &str) -> String {
    match words.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
    }
}

pub fn join<T: Display>(items: impl IntoIterator<Item = T>, joint: &str) -> String {
    words(items).join(joint)
}

/// A loop, because this is compiled for hundreds of iterators, and `collect` makes far more code.
fn words<T: Display>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    let mut words = Vec::new();
    for item in items {
        words.push(item.to_string());
    }
    words
}

/// "1 hex", "2 hexes".
pub fn count<N: Display + PartialEq + From<u8>>(n: N, one: &str, many: &str) -> String {
    format!("{n} {}", if n == N::from(1) { one } else { many })
}

/// A side's name as a plural, to follow "the": "British", "Austrians", "Allied forces".
pub fn people(side: &str) -> String {
    let is_plural = ["sh", "ch", "ese", "s"].iter().any(|end| side.ends_with(end));
    match side {
        _ if is_plural => side.to_owned(),
        _ if side.ends_with("an") => format!("{side}s"),
        _ => format!("{side} forces"),
    }
}

/// "French" for France. A name that is not a known country's is left as it is.
pub fn nationality(name: &str) -> &str {
    match name.trim().to_lowercase().as_str() {
        "allies" => "Allied",
        "america" | "united states" => "American",
        "austria" => "Austrian",
        "bavaria" => "Bavarian",
        "britain" | "great britain" => "British",
        "denmark" => "Danish",
        "england" => "English",
        "france" => "French",
        "holland" | "netherlands" => "Dutch",
        "poland" => "Polish",
        "portugal" => "Portuguese",
        "prussia" => "Prussian",
        "russia" => "Russian",
        "spain" => "Spanish",
        "sweden" => "Swedish",
        "turkey" => "Turkish",
        _ => name,
    }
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
    fn a_short_file_reads_the_same_in_each_encoding_that_the_manual_names() {
        let cells: [(&str, &[u8]); 6] = [
            ("Café", b"Caf\xe9"),
            ("Sévère", b"S\xe9v\xe8re"),
            ("£5", b"\xa35"),
            ("½×", b"\xbd\xd7"),
            ("††", b"\x86\x86"),
            ("“1–3”", b"\x931\x963\x94"),
        ];
        for (cell, windows_1252) in cells {
            let text = format!("d6,Result\r\n1-3,Miss\r\n4-6,{cell}\r\n");
            let marked = format!("\u{feff}{text}");
            let files = [
                text.clone().into_bytes(),
                marked.clone().into_bytes(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                [b"d6,Result\r\n1-3,Miss\r\n4-6,", windows_1252, b"\r\n"].concat(),
            ];
            for file in files {
                assert_eq!(decode(&file).as_deref(), Some(&*text), "{file:?}");
            }
        }
    }

    #[test]
    fn what_is_not_text_is_refused_and_never_misread() {
        let unmarked_utf16 = b"d\x006\0,\0A\0";
        for file in [&unmarked_utf16[..], b"\x89PNG\r\n\x1a\n\0\0", b"%PDF-1.7"] {
            assert_eq!(decode(file), None);
        }
    }

    #[test]
    fn lists_read_as_english() {
        assert_eq!(list(["A"], "and"), "A");
        assert_eq!(list(["A", "B", "C"], "or"), "A, B or C");
    }

    #[test]
    fn any_sides_name_can_follow_the() {
        let sides = ["France", "Austria", "United Provinces", "Allies", "Ney"];
        assert_eq!(
            sides.map(|side| people(nationality(side))),
            ["French", "Austrians", "United Provinces", "Allied forces", "Ney forces"]
        );
    }

    #[test]
    fn shortening_counts_characters() {
        assert_eq!(shorten("Sévère", 6), "Sévère");
        assert_eq!(shorten("Sévère", 4), "Sév…");
    }
}
