//! Odds as people ask for them: `2d6 at least 8`, `8 or more on 2d6`.

use super::error::{DiceError, Fault, Meaning};
use super::notation::Rolls;
use super::phrase::rewritten;
use super::pool::{Comparison, Faces};
use super::summary::Target;
use super::words::{Kind, Word, among, words_of};
use crate::text::UserText;

/// Words that lead up to a target, and say nothing more.
const LEADS: &str = ", what are is s chance chances odds probability for to get getting roll rolls \
     rolling score scoring need needs needing total exactly";
/// Words that say what a count is of.
const PASSES: &str = "hit hits success successes";

/// A request for odds: the rolls, and the totals that are hoped for.
#[derive(Debug)]
pub struct Question<'a> {
    /// What was typed, without the target.
    pub dice: &'a str,
    pub rolls: Rolls,
    pub target: Target,
}

impl<'a> Question<'a> {
    /// Unless a target is `given`, one is looked for before or after the dice. What is notation
    /// keeps its meaning, so `8d6 5+` counts dice.
    pub fn read(text: &'a str, given: Target) -> Result<Self, DiceError> {
        let whole = text.parse::<Rolls>();
        let may_ask = whole.as_ref().map_or(true, |rolls| rolls.unused_label.is_some());
        let is_total = matches!(&whole, Err(it) if matches!(it.fault, Fault::PointlessCount(_)));
        let split = split(text).filter(|_| may_ask && !given.is_set());
        // The comparison in `4d6ro>=7` belongs to the modifier that it touches.
        let split = split.filter(|it| is_total || !it.touches);
        let asked = split.and_then(|split| split.question());
        let asked =
            asked.unwrap_or_else(|| Ok(Self { dice: text, rolls: whole?, target: given }))?;
        let unused = asked.rolls.unused_label.as_deref().unwrap_or_default().to_lowercase();
        if unused.contains("at least") || unused.contains("at most") {
            return Err(Fault::UnreadTarget.into());
        }
        Ok(asked)
    }
}

/// Text cut into dice and a target.
struct Split<'a> {
    dice: &'a str,
    faces: Faces,
    /// The target as it was typed.
    typed: &'a str,
    /// No space parts the target from the dice.
    touches: bool,
    /// It is worded as no modifier or stage would be: "at least 3", "3+ hits".
    is_outright: bool,
}

fn split(text: &str) -> Option<Split<'_>> {
    let words = words_of(text);
    let is_lead = |word: &Word| among(LEADS, &word.text);
    let first = words.iter().position(|word| !is_lead(word))?;
    let last = words.iter().rposition(|word| word.text != "," && !among(PASSES, &word.text))?;
    let joint = words[first + 1..].iter().find(|word| !among(PASSES, &word.text));
    let joint = joint.filter(|word| among("on with from", &word.text));
    let joint = joint.filter(|_| words[first].is("C") || words[first].is("N"));
    let (before, after) = words.split_at(if joint.is_some() { first } else { last });
    let word = &after[0];
    let exactly = before.last().is_some_and(|word| word.text == "exactly");
    let faces = match word.kind {
        Kind::Comparison(faces) => faces,
        Kind::Number if exactly || joint.is_some() => {
            Faces(Comparison::Equal, word.text.parse().ok()?)
        }
        _ => return None,
    };
    let dice = match joint {
        Some(joint) => &text[joint.end..],
        None => {
            let leads = before.iter().rev().take_while(|word| is_lead(word)).count();
            // Marks that close the dice were taken for leads.
            let tail = text[words[last - leads].start..].trim_start_matches([')', ']', '}', '!']);
            &text[..text.len() - tail.len()]
        }
    };
    let typed = &text[word.start..word.end];
    let is_outright = exactly
        || typed.to_lowercase().starts_with("at ")
        || after.get(1).is_some_and(|word| among(PASSES, &word.text));
    let touches = joint.is_none() && dice.len() == word.start && !dice.ends_with(' ');
    Some(Split { dice: dice.trim(), faces, typed, touches, is_outright })
}

impl<'a> Split<'a> {
    /// The question, or a refusal if the target could be that of each die. `None` if it is no
    /// question.
    fn question(self) -> Option<Result<Question<'a>, DiceError>> {
        let rolls = self.dice.parse::<Rolls>().ok()?;
        let [part] = &rolls.parts[..] else { return None };
        // The words in `4d6 reroll 2 or less` make the target their own.
        if part.expr.is_test() || part.label.is_some() && !self.is_outright {
            return None;
        }
        let meaning = |sense, template| {
            let part = rewritten(part, template, &[self.faces.to_string()])?;
            Some(Meaning::of(sense, &Rolls { parts: vec![part], ..rolls.clone() }))
        };
        let each = match part.expr.0.counts() {
            true if self.is_outright => None,
            true => meaning("for a further stage", "E then #"),
            false if part.expr.0.pool().is_some_and(|pool| pool.kept() == 1) => None,
            false => meaning("to count the dice that pass", "Pcs#"),
        };
        if let Some(each) = each {
            let meanings = [each].into_iter().chain(meaning("to test the total", "(E)#")).collect();
            let fault = Fault::EachOrTotal(UserText::echo(self.typed));
            return Some(Err(DiceError { meanings, ..fault.into() }));
        }
        let Faces(comparison, total) = self.faces.inclusive();
        let end = |open| (comparison != open).then_some(total);
        let target =
            Target { at_least: end(Comparison::AtMost), at_most: end(Comparison::AtLeast) };
        Some(Ok(Question { dice: self.dice, rolls, target }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(typed: &str) -> String {
        match Question::read(typed, Target::default()) {
            Ok(it) => it.rolls.odds_in_words(&it.rolls.odds().unwrap(), it.target),
            Err(error) => error.to_string(),
        }
    }

    fn answers(cases: &[&str], words: &str) {
        for typed in cases {
            assert!(answer(typed).contains(words), "{typed}: {}", answer(typed));
        }
    }

    #[test]
    fn a_target_is_found_before_or_after_the_dice() {
        let eight = "2d6>=8|2d6 8+|2d6>7|2d6 at least 8|2D6, at least 8?|2d6 over 7|2d6 needing 8+|\
             (2d6) at least 8|2d6 morale at least 8|8 or more on 2d6|chance of rolling an 8+ with 2d6?";
        answers(&Vec::from_iter(eight.split('|')), "At least 8: **41.67%**");
        answers(&["2d6 = 7", "2d6 exactly 7", "7 on 2d6"], "Exactly 7: **16.67%**");
        answers(&["2d6<=6", "2d6+1 at most 7", "d12 under 6"], "**41.67%**");
        let both = ["2d6>=4 at least 2", "2+ hits on 2d6>=4", "2d6 hits on 4+ at least 2 hits"];
        answers(&both, "At least 2: **25%**");
    }

    #[test]
    fn a_target_that_each_die_could_meet_is_questioned() {
        let both = "`3d6>=5` to count the dice that pass or `(3d6) >= 5` to test the total";
        answers(&["3d6 at least 5", "5+ on 3d6", "3d6 5 or more"], both);
        answers(&["8d6 3+ 4+"], "`8d6>=3 then >=4` for a further stage or `(8d6>=3) >= 4`");
    }

    #[test]
    fn notation_and_instructions_keep_their_meaning() {
        answers(&["8d6 5+", "8d6>=5", "8d6 hits on 5+"], "0 to 8, mean 2.67");
        answers(&["4d6 reroll 2 or less"], "`4d6ro<=2`");
        answers(&["4d6ro>=7"], "No face of a d6");
        answers(&["2d6 at least 5 at most 9"], "`at_least:` and `at_most:`");
    }

    #[test]
    fn words_that_were_not_used_are_pointed_out_first() {
        assert!(answer("3d6 vs 2d6").starts_with("“2d6” is part of the label"));
        assert!(answer("2d6 doubles").starts_with("“doubles” is only a label"));
        assert!(answer("2d6 # doubles").starts_with("`2d6` doubles: 2 to 12"));
        assert!(answer("4d6 drop lowest").starts_with("`4d6dl1`"));
    }
}
