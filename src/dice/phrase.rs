//! Finds instructions in the words of a label, and obeys or questions them.

use super::dialect::Dialect;
use super::die::Die;
use super::error::{AS_LABEL, DiceError, Fault, Sense};
use super::notation::{ExprWriter, Node, Operator, Part};
use super::phrase_book::{
    DICE_TALK, Entry, FURTHER_STAGE, Force, JOINTS, OPERATIONS, PHRASES, THRESHOLDS, Topic, UNKNOWN,
};
use super::pool::{Faces, Pool};
use super::request::Reader;
use super::scanner::Scanner;
use super::words::{Kind, Word, among, words_of};
use crate::text::UserText;

const MOST_PHRASES: usize = 8;

/// A label, word by word.
pub struct Label<'a> {
    text: &'a str,
    words: Vec<Word>,
}

/// A roll after its label's instructions.
pub struct Instructed {
    pub part: Part,
    /// A phrase that might have been meant to count, and is to be pointed out.
    pub passed_over: Option<String>,
}

/// One of the phrase book's entries, where it stands among a label's words.
struct Found<'w> {
    entry: &'static Entry,
    first: usize,
    words: &'w [Word],
}

impl<'a> Label<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, words: words_of(text) }
    }

    /// Whether it opens with an instruction for this roll.
    pub fn opens_with_phrase(&self, part: &Part) -> bool {
        let is_bare = |it: &Found<'_>| matches!(it.entry.force, Force::Rider | Force::Faint);
        let found = self.phrases().into_iter().next();
        found.is_some_and(|it| self.opens(&it) && !is_bare(&it) && !it.is_done_by(&part.expr.0))
    }

    /// The roll as its label's instructions would have it. See [`Force`] for when they are obeyed.
    pub fn read(
        &self,
        reader: &mut Reader,
        part: Part,
        comment: bool,
    ) -> Result<Instructed, DiceError> {
        let (mut phrases, mut passed_over) = (self.phrases(), None);
        phrases.retain(|it| !it.is_done_by(&part.expr.0));
        // Each is tried on the roll, so there is a limit to them.
        if let Some(extra) =
            phrases.iter().filter(|it| it.entry.force != Force::Rider).nth(MOST_PHRASES)
        {
            return Err(Fault::Instruction(UserText::echo(self.typed(extra))).into());
        }
        phrases.retain(|it| it.entry.force != Force::Faint || it.may_apply(&part));
        let counts = |it: &Found<'_>| match self.opens(it) {
            true => {
                it.entry.force != Force::Rider
                    && (it.entry.force != Force::Faint || it.changes(&part))
            }
            false => it.entry.force != Force::Rider && !comment && it.changes(&part),
        };
        if !phrases.iter().any(counts) {
            let phrase = phrases.iter().find(|it| it.entry.force != Force::Rider);
            passed_over = phrase.map(|it| self.typed(it).to_owned());
            phrases.clear();
        }
        let is_read =
            |nth| phrases.iter().any(|it| (it.first..it.first + it.words.len()).contains(&nth));
        let unread =
            || self.words.iter().enumerate().filter(|(nth, _)| !is_read(*nth)).map(|(_, it)| it);
        // A spelling that left out some of the notation would mean something else.
        let has_notation =
            unread().any(|it| it.kind == Kind::Dice || among("* × / x k t r e f", &it.text));
        let mut obeyed = !comment && unread().all(|word| among(", and with", &word.text));
        obeyed &= phrases.iter().all(|it| matches!(it.entry.force, Force::Clear | Force::Rider));

        let mut read = part.clone();
        for phrase in &phrases {
            let (mut meanings, is_plain) = phrase.meanings(&read);
            meanings.retain(|_| !has_notation);
            if obeyed && is_plain && !meanings.is_empty() {
                read = meanings.swap_remove(0).1;
                continue;
            }
            if reader.assumed.is_none() {
                meanings.push((AS_LABEL, part.clone()));
            }
            let typed = UserText::echo(self.typed(phrase));
            read = reader.choose(Fault::Instruction(typed).into(), meanings)?;
        }
        Ok(Instructed { part: read, passed_over })
    }

    fn opens(&self, phrase: &Found<'_>) -> bool {
        self.words[..phrase.first].iter().all(|word| among(JOINTS, &word.text))
    }

    fn typed(&self, phrase: &Found<'_>) -> &str {
        let ends = phrase.words.first().zip(phrase.words.last());
        ends.and_then(|(first, last)| self.text.get(first.start..last.end)).unwrap_or(self.text)
    }

    /// Every phrase, from left to right. One after "no" or "not" is none.
    fn phrases(&self) -> Vec<Found<'_>> {
        let (mut all, mut at) = (Vec::new(), 0);
        while at < self.words.len() {
            let fits = |entry: &'static Entry| {
                entry.patterns.split(';').find_map(|it| self.fit(entry, it, at))
            };
            let found = PHRASES.iter().find_map(fits);
            let denied =
                self.words[..at].last().is_some_and(|it| among("no not without never", &it.text));
            // "No ones" is itself an instruction.
            let denied = denied && !self.words[at].is("S");
            at += found.as_ref().map_or(1, |it| it.words.len());
            all.extend(found.filter(|_| !denied));
        }
        if all.iter().all(|it| it.entry.force == Force::Rider) {
            all.extend(self.unknown_instruction());
        }
        all
    }

    /// The first clause that speaks of nothing but dice, and would have something done to them.
    fn unknown_instruction(&self) -> Option<Found<'_>> {
        let is_in = |list: &str, word: &Word| list.split(' ').any(|option| word.is(option));
        let lists = [OPERATIONS, THRESHOLDS, DICE_TALK, JOINTS];
        let is_dice_talk =
            |word: &Word| word.kind != Kind::Plain || lists.iter().any(|list| is_in(list, word));
        let clauses = self.words.split(|word| word.text == ",");
        clauses.filter(|words| words.iter().all(is_dice_talk)).find_map(|words| {
            let has = |list| words.iter().any(|word| is_in(list, word));
            let entry = match words.len() {
                2.. if has(OPERATIONS) => &UNKNOWN[0],
                3.. if has(THRESHOLDS) && has("N R") => &UNKNOWN[1],
                _ => return None,
            };
            let first = self.words.iter().position(|word| word.start == words[0].start)?;
            Some(Found { entry, first, words })
        })
    }

    fn fit(&self, entry: &'static Entry, pattern: &str, first: usize) -> Option<Found<'_>> {
        let is_joint = |word: Option<&Word>| word.is_none_or(|word| among(JOINTS, &word.text));
        let mut at = first;
        for wanted in pattern.split_whitespace() {
            let word = self.words.get(at);
            let options = wanted.trim_end_matches('?');
            match word.filter(|word| options.split('|').any(|option| word.is(option))) {
                // "To" and "on" end a clause, but what follows them is a place or a purpose.
                _ if wanted == "^" => {
                    let before = self.words[..at].last();
                    (is_joint(before) && before.is_none_or(|it| !among("to on for", &it.text)))
                        .then_some(())?;
                }
                _ if wanted == "$" => is_joint(word).then_some(())?,
                Some(_) => at += 1,
                None => wanted.ends_with('?').then_some(())?,
            }
        }
        Some(Found { entry, first, words: &self.words[first..at] })
    }
}

impl Found<'_> {
    /// Whether the notation already does what it tells of, or gives it nothing to work on.
    fn is_done_by(&self, node: &Node) -> bool {
        let nodes = node.all();
        let any_pool =
            |has: &dyn Fn(&Pool) -> bool| nodes.iter().filter_map(|it| it.pool()).any(has);
        let operates = |fits: fn(Operator) -> bool| {
            nodes.iter().any(|it| matches!(it, Node::Pair(_, operator, _) if fits(*operator)))
        };
        match self.entry.topic {
            Topic::Keep => {
                any_pool(&|pool| pool.keep.is_some())
                    || nodes.iter().any(|it| matches!(it, Node::Group(..)))
                    || operates(|it| matches!(it, Operator::Least | Operator::Greatest))
            }
            Topic::Reroll => any_pool(&|pool| pool.reroll.is_some()),
            Topic::Explode => any_pool(&|pool| pool.explode.is_some()),
            Topic::Cancel => any_pool(&|pool| pool.cancels.is_some()),
            // Another target after a count may be a further stage.
            Topic::Target => {
                let same =
                    |passes: Faces| self.target().is_none_or(|it| it == passes.inclusive().1);
                operates(|it| matches!(it, Operator::Test(_)))
                    || any_pool(&|pool| pool.passes.is_some_and(same))
            }
            Topic::Rounding => {
                !operates(|it| it == Operator::Divide)
                    || nodes.iter().any(|it| matches!(it, Node::Rounded(..)))
            }
            Topic::EachDie => {
                !operates(|it| matches!(it, Operator::Add | Operator::Subtract))
                    || node.dice() < Some(2)
            }
            Topic::Other => false,
        }
    }

    /// The face that it would have each die reach. "Needs 3" may be of passes, and is none.
    fn target(&self) -> Option<i64> {
        let on = self.words.iter().any(|word| word.text == "on");
        self.words.iter().find_map(|word| match word.kind {
            Kind::Comparison(faces) => Some(faces.inclusive().1),
            Kind::Range(first, last) => Some(if first == 1 { last } else { first }),
            Kind::Number | Kind::Plural if on => word.text.parse().ok(),
            _ => None,
        })
    }

    /// Its numbers, comparisons and dice. A range is a comparison if it reaches an end of the die.
    fn captures(&self, part: &Part) -> Vec<String> {
        let capture = |word: &Word| match word.kind {
            Kind::Plain => None,
            Kind::Range(1, last) => Some(format!("<={last}")),
            Kind::Range(first, last) if last == top_face(part) => Some(format!(">={first}")),
            Kind::Range(..) => Some("?".to_owned()),
            _ => Some(word.text.clone()),
        };
        self.words.iter().filter_map(capture).collect()
    }

    fn may_apply(&self, part: &Part) -> bool {
        // "The 74s" are ships.
        let is_face = |word: &Word| word.text.parse().ok() <= Some(top_face(part));
        match self.entry.meanings {
            [] => part.expr.0.dice() > Some(1) && self.words.iter().all(is_face),
            _ => !self.meanings(part).0.is_empty(),
        }
    }

    /// Whether the plain roll would give a wrong number if it was meant. A total is as good
    /// without its target, which the reader can compare it with.
    fn changes(&self, part: &Part) -> bool {
        let counts = |(_, part): &(Sense, Part)| part.expr.0.counts() && !part.expr.is_test();
        self.entry.topic != Topic::Target
            || self.entry.meanings.is_empty()
            || self.meanings(part).0.iter().any(counts)
    }

    /// What it could make of the roll, and whether the first is its plain meaning.
    fn meanings(&self, part: &Part) -> (Vec<(Sense, Part)>, bool) {
        let Entry { topic, force, meanings: templates, .. } = *self.entry;
        let staged = topic == Topic::Target && part.expr.0.counts();
        let templates = if staged { FURTHER_STAGE } else { templates };
        let (mut meanings, captures) = (Vec::new(), self.captures(part));
        for (nth, &(sense, template)) in templates.iter().enumerate() {
            let Some(meaning) = rewritten(part, template, &captures) else { continue };
            if nth == 0 && !staged && (force == Force::Clear || force == Force::Rider) {
                return (vec![("", meaning)], true);
            }
            // For one die, counting it and testing its total are the same.
            let is_test = |part: &Part| part.expr.is_test();
            if !(template.starts_with('(') && meanings.iter().any(|(_, other)| is_test(other))) {
                meanings.push((sense, meaning));
            }
        }
        (meanings, false)
    }
}

fn top_face(part: &Part) -> i64 {
    let pools = part.expr.0.all().into_iter().filter_map(Node::pool);
    pools.map(|pool| pool.die.highest()).max().unwrap_or(0)
}

/// Writes notation with a modifier on the first dice that it `fits`.
struct Modifying<'m> {
    modifier: Option<&'m str>,
    fits: fn(&Pool) -> bool,
}

impl ExprWriter for Modifying<'_> {
    fn pool(&mut self, out: &mut String, pool: &Pool) {
        out.push_str(&pool.to_string());
        out.extend(self.modifier.take_if(|_| (self.fits)(pool)));
    }
}

/// The roll as one of the phrase book's meanings has it, if that makes sense for these dice.
pub fn rewritten(part: &Part, template: &str, captures: &[String]) -> Option<Part> {
    let node = &part.expr.0;
    let filled = ['#', '%']
        .iter()
        .zip(captures)
        .fold(template.to_owned(), |it, (mark, with)| it.replace(*mark, with));
    let pools = node.all().into_iter().filter_map(Node::pool).count();
    let fits: Option<fn(&Pool) -> bool> = match template.chars().next()? {
        'A' => Some(|pool| pool.count == 1 && pool.die == Die::Numbered(20)),
        // Keeping one die of one changes nothing.
        'D' if pools == 1 && template.starts_with("Dk") => Some(|pool| pool.count > 1),
        'D' if pools == 1 => Some(|_| true),
        'P' if matches!(node.core(), Node::Pool(_)) => Some(|_| true),
        'D' | 'P' => return None,
        _ => None,
    };
    let text = match fits {
        Some(fits) => {
            let (mut text, mut writer) =
                (String::new(), Modifying { modifier: filled.get(1..), fits });
            node.write(&mut text, &mut writer);
            writer.modifier.is_none().then_some(text)?
        }
        None if template.starts_with("E then") => filled.replace('E', &node.to_string()),
        None if template.starts_with('E') => {
            filled.replace('E', &node.clone().operand().to_string())
        }
        // Plain dice need no brackets before arithmetic.
        None if node.pool().is_some() && !node.counts() => {
            filled.replace("(E) ", "E ").replace('E', &node.to_string())
        }
        None => filled.replace('E', &node.to_string()),
    };
    if text.len() > 4 * super::most::CHARACTERS {
        return None;
    }
    let (read, after) =
        Reader::assuming(Dialect::Ours.sense()).notation(Scanner::new(&text)).ok()?;
    after
        .peek()
        .is_none()
        .then(|| Part { repeats: read.repeats.saturating_mul(part.repeats).min(1000), ..read })
}
