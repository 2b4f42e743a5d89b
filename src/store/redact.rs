//! Taking one person's id and words out of stored text.

use serde_json::Value;

use super::UserId;

const ERASED: &str = "(erased)";
/// An id of so many digits is Discord's, and can be nothing else wherever it stands.
const SNOWFLAKE_DIGITS: usize = 15;

/// What to take out of a text.
pub struct Redaction<'u> {
    user: &'u UserId,
    /// The rest of a line after one of these is the person's own words.
    bylines: Vec<String>,
}

impl<'u> Redaction<'u> {
    /// `bylines` are a game's, for the seats that the person held. The referee's own are added to
    /// them.
    pub fn new(user: &'u UserId, mut bylines: Vec<String>) -> Self {
        let who = user.mention();
        bylines.extend([format!("{who} rules: "), format!("{who} writes: "), format!("🎲 {who} ")]);
        Self { user, bylines }
    }

    /// The stored text, which may be JSON, if it must change.
    pub fn of(&self, stored: &str) -> Option<String> {
        match serde_json::from_str(stored) {
            Ok(mut json @ (Value::Object(_) | Value::Array(_))) => {
                self.json(&mut json).then(|| json.to_string())
            }
            _ => Some(self.text(stored)).filter(|text| text != stored),
        }
    }

    /// Says whether anything changed.
    fn json(&self, value: &mut Value) -> bool {
        match value {
            Value::String(text) => {
                let redacted = self.text(text);
                std::mem::replace(text, redacted) != *text
            }
            Value::Array(items) => {
                items.iter_mut().map(|item| self.json(item)).filter(|&changed| changed).count() > 0
            }
            Value::Object(fields) => {
                let mut changed = false;
                for (name, field) in fields {
                    // A post's lists of users.
                    if let ("pings" | "admit" | "dismiss", Value::Array(users)) =
                        (name.as_str(), &mut *field)
                    {
                        changed |= users.extract_if(.., |user| *user == self.user.0).count() > 0;
                    }
                    changed |= self.json(field);
                }
                changed
            }
            _ => false,
        }
    }

    fn text(&self, text: &str) -> String {
        let lines: Vec<_> =
            text.split('\n').map(|line| self.without_id(&self.without_words(line))).collect();
        lines.join("\n")
    }

    fn without_words(&self, line: &str) -> String {
        let after =
            |mark: &str, from: usize| Some(from + line.get(from..)?.find(mark)? + mark.len());
        // A reason is given by the first person named: "@ann gives @ben +1. Reason: …".
        let actor = line.find("<@").filter(|&at| line[at..].starts_with(&self.user.mention()));
        let reason = actor.and_then(|at| after(" Reason: ", at));
        let start = self.bylines.iter().filter_map(|byline| after(byline, 0)).chain(reason).min();
        start
            .and_then(|start| line.get(..start))
            .map_or_else(|| line.to_owned(), |kept| format!("{kept}{ERASED}"))
    }

    /// A short id, such as a console's `ann` or `12`, might be any word or number. So it is taken
    /// out only where it stands for a user: in a mention, a button's option or a draw's purpose.
    fn without_id(&self, line: &str) -> String {
        let id = self.user.0.as_str();
        let line = line.replace(&self.user.mention(), UserId::FORGOTTEN);
        let is_snowflake =
            id.len() >= SNOWFLAKE_DIGITS && id.bytes().all(|byte| byte.is_ascii_digit());
        let (mut kept, mut done) = (String::new(), 0);
        for (at, _) in line.match_indices(id) {
            let (before, after) = (&line[..at], &line[at + id.len()..]);
            let is_user = if is_snowflake {
                !before.ends_with(|c: char| c.is_ascii_digit())
                    && !after.starts_with(|c: char| c.is_ascii_digit())
            } else {
                let goes_on = after
                    .trim_start_matches(['.', '-', '_', '\\'])
                    .starts_with(char::is_alphanumeric);
                let is_roller =
                    line.starts_with('/') && before.ends_with(" by ") && after.is_empty();
                is_roller
                    || (!goes_on
                        && ["@", "@\u{200b}", "user:"].iter().any(|mark| before.ends_with(mark)))
            };
            if is_user {
                kept.extend([&line[done..at], UserId::FORGOTTEN]);
                done = at + id.len();
            }
        }
        kept + &line[done..]
    }
}

#[test]
fn only_the_whole_id_is_taken_out() {
    let long = "804419921357176842";
    for (id, text, left) in [
        (
            "123",
            "<@12> gives <@123> and <@1234> 123 points",
            "<@12> gives X and <@1234> 123 points",
        ),
        (
            "12",
            "<@123> rules: turn 12, @\u{200b}123, @\u{200b}12.",
            "<@123> rules: turn 12, @\u{200b}123, @\u{200b}X.",
        ),
        ("ann", "<@ben> gives <@ann> +1. Reason: planning", "<@ben> gives X +1. Reason: planning"),
        (long, &format!("1{long}, {long}1 and {long}"), &format!("1{long}, {long}1 and X")),
    ] {
        assert_eq!(
            Redaction::new(&UserId::new(id), Vec::new()).of(text).unwrap(),
            left.replace('X', UserId::FORGOTTEN)
        );
    }
}
