//! Quotation marks, inside which a `;` or a new line does not end an order.

use super::after_map;
use crate::engine::Refusal;
use crate::engine::words::{ORDER_ENDS, plain_length};
use crate::games::freeform::state::View;
use crate::text::UserText;

/// Languages and keyboards disagree on which of these opens, so that is told from its place.
const DOUBLE: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE: [char; 3] = ['\'', '‘', '’'];

/// How many bytes the first order of `text` takes.
pub fn order_length(view: &View, text: &str) -> Result<usize, Refusal> {
    let refuse = |why: &str| Refusal::new(format!("In “{}”: {why}", UserText::echo(text)));
    let single = in_single_quotes(text).filter(|_| view.is_gm());
    let length = single.map_or_else(|| in_double_quotes(text).map(|(length, _)| length), Ok);
    let inner =
        |length: usize| text.get(..length).unwrap_or(text).split(ORDER_ENDS).skip(1).map(str::trim);
    if !view.is_gm() {
        // A player's words all have the same readers, but an order for the map must not be lost
        // among them.
        let whole =
            length.ok().filter(|&length| inner(length).all(|part| after_map(part).is_none()));
        return Ok(whole.unwrap_or(plain_length(text)));
    }
    let length = length.map_err(refuse)?;
    if opens_with(text, "say") && inner(length).any(looks_secret) {
        return Err(refuse(
            "these quotation marks would make a private order public. Close them before it.",
        ));
    }
    Ok(length)
}

/// A message's words outside quotation marks, with a `)` where each quotation was.
pub fn outside(message: &str) -> String {
    let opened = message.split(' ').filter(|word| word.starts_with(SINGLE)).count();
    if message.starts_with(SINGLE) && opened == 1 && closes_single(message) {
        return String::new();
    }
    in_double_quotes(message).map_or_else(|_| message.into(), |(_, outside)| outside)
}

/// A name without its quotation marks, if it is in them.
pub fn inside(name: &str) -> Option<&str> {
    Some(name.strip_prefix(DOUBLE)?.strip_suffix(DOUBLE)?.trim())
}

fn closes_single(text: &str) -> bool {
    text.trim_end().trim_end_matches(['.', '!', '?']).ends_with(SINGLE)
}

fn opens_with(text: &str, verb: &str) -> bool {
    text.trim_start().split([' ', ':']).next().is_some_and(|first| first.eq_ignore_ascii_case(verb))
}

fn looks_secret(order: &str) -> bool {
    (opens_with(order, "tell") && order.contains(':'))
        || opens_with(order, "memo")
        || (opens_with(order, "place") && order.to_lowercase().contains("hidden"))
}

/// The order's length, if its whole message is in single quotes. Anywhere else they are
/// apostrophes.
fn in_single_quotes(text: &str) -> Option<usize> {
    let first = text.get(..plain_length(text))?;
    let head = match first.trim_start() {
        order if opens_with(order, "tell") => first.find(':')?,
        order if opens_with(order, "say") => first.len() - order.len() + "say".len(),
        _ => return None,
    };
    let letter = text.get(head..)?.trim_start_matches([' ', ':']).strip_prefix(SINGLE)?;
    let mut ends = letter.match_indices(ORDER_ENDS).map(|(at, _)| at).chain([letter.len()]);
    Some(
        text.len() - letter.len()
            + ends.find(|&end| letter.get(..end).is_some_and(closes_single))?,
    )
}

/// The order's length, with all that it has in double quotes, which may be nested, and what it has
/// [`outside`] them.
fn in_double_quotes(text: &str) -> Result<(usize, String), &'static str> {
    let (mut depth, mut before, mut outside) = (0_u32, ' ', String::new());
    let mut chars = text.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        if DOUBLE.contains(&c) {
            let starts_word = before.is_whitespace() || ":([-–—".contains(before);
            let word_follows = chars.peek().is_some_and(|(_, next)| next.is_alphanumeric());
            match depth {
                // Inches: `move 6" north`.
                0 if before.is_numeric() => {}
                0 if starts_word || word_follows => depth = 1,
                0 => {
                    return Err(
                        "a quotation mark closes, but none was opened. Put one at each end of \
                         the message.",
                    );
                }
                _ if starts_word && word_follows => depth += 1,
                _ => depth -= 1,
            }
        } else if depth == 0 && ORDER_ENDS.contains(&c) {
            return Ok((at, outside));
        }
        outside.extend((depth == 0).then(|| if DOUBLE.contains(&c) { ')' } else { c }));
        before = c;
    }
    if depth == 0 {
        Ok((text.len(), outside))
    } else {
        Err("a quotation mark is never closed. Put one at each end of the message.")
    }
}
