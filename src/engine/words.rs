//! The words of an order, as every game's language splits them.

/// Splits an order into lower-case ASCII words, with `:`, `,` and `+` as words of their own.
/// Accents, quotes, a phone's punctuation and full stops are dropped, but not a decimal point.
pub fn split(text: &str) -> Vec<String> {
    let text = deunicode::deunicode(text).to_lowercase();
    let mut spaced = String::new();
    for (at, c) in text.char_indices() {
        match c {
            '.' if parts_digits(&text, at) => spaced.push(c),
            '.' | '\'' | '"' | '`' | '!' => {}
            ':' | ',' | '+' => spaced.extend([' ', c, ' ']),
            '&' => spaced.push_str(" + "),
            _ => spaced.push(c),
        }
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether two texts have the same words.
pub fn same(a: &str, b: &str) -> bool {
    split(a) == split(b)
}

/// Whether `mark` stands between two digits, as in 6.5 or 1,500.
pub fn has_inside_number(text: &str, mark: char) -> bool {
    text.match_indices(mark).any(|(at, _)| parts_digits(text, at))
}

fn parts_digits(text: &str, at: usize) -> bool {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    at > 0 && is_digit(at - 1) && is_digit(at + 1)
}

/// An order's words as text again: those up to its last comma, and the clause after it.
pub fn around_last_comma(words: &[String]) -> (String, String) {
    let at = words.iter().rposition(|word| word == ",").map_or(0, |comma| comma + 1);
    (words[..at].join(" ").replace(" ,", ","), words[at..].join(" "))
}

/// The words before the first colon, which say who, and those after it, which say what.
pub fn around_colon<W: AsRef<str>>(words: &[W]) -> Option<(&[W], &[W])> {
    let colon = words.iter().position(|word| word.as_ref() == ":")?;
    Some((&words[..colon], &words[colon + 1..]))
}

/// What ends an order.
pub const ORDER_ENDS: [char; 2] = [';', '\n'];

/// How many bytes come before the first of [`ORDER_ENDS`].
pub fn plain_length(text: &str) -> usize {
    text.find(ORDER_ENDS).unwrap_or(text.len())
}

/// The text without a closing `done` or `send`, and whether it had one.
pub fn strip_done(text: &str) -> (&str, bool) {
    let joint = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let trimmed = text.trim_end_matches(|c| joint(c) || matches!(c, '.' | '!'));
    let (before, last) = trimmed.rsplit_once(joint).unwrap_or(("", trimmed));
    let is = |word: &str| last.trim_start_matches('/').eq_ignore_ascii_case(word);
    // As in "nothing to send" and "do not send".
    let is_governed =
        || split(before).last().is_some_and(|it| ["to", "not", "dont", "never"].contains(&&**it));
    if is("done") || (is("send") && !is_governed()) {
        (before.trim_end_matches(joint), true)
    } else {
        (text, false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phones_spelling_gives_the_same_words() {
        assert_eq!(
            split("Sévère & Orient-b：Ahead\u{a0}1,fire."),
            ["severe", "+", "orient-b", ":", "ahead", "1", ",", "fire"]
        );
    }

    #[test]
    fn a_decimal_is_never_made_into_a_whole_number() {
        assert_eq!(split("St. Johns 2.5, bank 3."), ["st", "johns", "2.5", ",", "bank", "3"]);
    }

    #[test]
    fn done_counts_only_as_the_last_whole_word() {
        assert_eq!(strip_done("all: line, Done."), ("all: line", true));
        assert_eq!(strip_done("all: line\ndone\n"), ("all: line", true));
        assert_eq!(strip_done("done"), ("", true));
        assert_eq!(strip_done("all: abandone"), ("all: abandone", false));
    }

    #[test]
    fn a_closing_send_is_done_unless_it_ends_a_sentence_about_sending() {
        assert_eq!(strip_done("all: engage 3 Send"), ("all: engage 3", true));
        for text in ["nothing to send", "all: engage 3, don’t send", "send the van in"] {
            assert_eq!(strip_done(text), (text, false));
        }
    }
}
