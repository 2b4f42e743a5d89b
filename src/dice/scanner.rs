//! Reads typed text a character at a time, whatever keyboard it came from.

use super::error::Fault;
use super::most;
use super::notation::Comparison;

/// A cursor in the text of a roll. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    rest: &'a str,
}

/// The lower-case ASCII character that `c` stands for, if any.
fn plain(c: char) -> char {
    match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0f}' => ' ',
        '\u{2010}'..='\u{2015}' | '−' | '➖' => '-',
        '➕' => '+',
        '✕' | '✖' | '·' | '⋅' | '∗' => '×',
        '÷' | '∕' | '⁄' | '➗' => '/',
        '⩾' | '≧' => '≥',
        '⩽' | '≦' => '≤',
        // The full-width forms of East Asian keyboards.
        '！'..='～' => {
            char::from_u32(u32::from(c) - 0xfee0).map_or(c, |c| c.to_ascii_lowercase())
        }
        _ => c,
    }
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// What is left, as it was typed.
    pub fn rest(self) -> &'a str {
        self.rest
    }

    /// What was typed between `start` and here.
    pub fn since(self, start: Self) -> &'a str {
        start.rest.strip_suffix(self.rest).unwrap_or_default()
    }

    pub fn peek(self) -> Option<char> {
        self.rest.chars().next().map(plain)
    }

    pub fn at(self, fits: impl Fn(char) -> bool) -> bool {
        self.peek().is_some_and(fits)
    }

    pub fn at_digit(self) -> bool {
        self.at(|c| c.is_ascii_digit())
    }

    pub fn at_letter(self) -> bool {
        self.at(char::is_alphabetic)
    }

    pub fn advance(&mut self) {
        let mut chars = self.rest.chars();
        chars.next();
        self.rest = chars.as_str();
    }

    pub fn skip(&mut self, fits: impl Fn(char) -> bool) {
        while self.at(&fits) {
            self.advance();
        }
    }

    pub fn after_spaces(mut self) -> Self {
        self.skip(|c| c == ' ');
        self
    }

    /// The place after `word`, if that comes next.
    pub fn after(mut self, word: &str) -> Option<Self> {
        for c in word.chars() {
            if self.peek() != Some(c) {
                return None;
            }
            self.advance();
        }
        Some(self)
    }

    pub fn eat(&mut self, word: &str) -> bool {
        self.after(word).map(|after| *self = after).is_some()
    }

    /// As [`Self::eat`], past any spaces before the word.
    pub fn eat_spaced(&mut self, word: &str) -> bool {
        self.after_spaces().after(word).map(|after| *self = after).is_some()
    }

    pub fn number(&mut self) -> Result<Option<i64>, Fault> {
        let mut number = None;
        while let Some(digit) = self.peek().and_then(|c| c.to_digit(10)) {
            let longer = number.unwrap_or(0) * 10 + i64::from(digit);
            if longer > most::NUMBER {
                return Err(Fault::TooLarge);
            }
            number = Some(longer);
            self.advance();
        }
        if self.after(".").is_some_and(Self::at_digit) { Err(Fault::Decimal) } else { Ok(number) }
    }

    pub fn comparison(&mut self) -> Option<Comparison> {
        const SIGNS: [(&str, Comparison); 10] = [
            (">=", Comparison::AtLeast),
            ("=>", Comparison::AtLeast),
            ("≥", Comparison::AtLeast),
            ("<=", Comparison::AtMost),
            ("=<", Comparison::AtMost),
            ("≤", Comparison::AtMost),
            ("==", Comparison::Equal),
            ("=", Comparison::Equal),
            (">", Comparison::Above),
            ("<", Comparison::Below),
        ];
        let here = self.after_spaces();
        if !here.at(|c| "<=>≤≥".contains(c)) || here.at_mention() {
            return None;
        }
        SIGNS.into_iter().find(|(sign, _)| self.eat_spaced(sign)).map(|(_, comparison)| comparison)
    }

    /// Discord sends a mention or a server's emoji as `<@1>`, `<#1>` or `<:name:1>`.
    pub fn at_mention(self) -> bool {
        ["<@", "<#", "<:", "<a:"].into_iter().any(|opening| self.after(opening).is_some())
    }

    /// Whether dice such as `2d6`, `d%` or `dF` come next.
    pub fn at_dice(mut self) -> bool {
        self.skip(|c| c.is_ascii_digit());
        let lettered = |kind| self.after(kind).is_some_and(|after| !after.at_letter());
        ["df", "db", "da", "dav"].into_iter().any(lettered)
            || self.after("d").is_some_and(|after| after.at(|c| c.is_ascii_digit() || c == '%'))
    }
}
