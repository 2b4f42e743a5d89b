//! A roll in Discord's markdown: the expression as understood, each die, and the total.

use std::collections::BTreeMap;
use std::slice;

use super::die::Die;
use super::notation::{ExprWriter, Node, Operator, Part, stage_notation};
use super::pool::{Comparison, Keep, Pool, Sort};
use super::throw::{DieRoll, PoolRoll, Rolled, RolledExpr, chains, is_dropped, worth};
use crate::text::{UserText, count, join, shorten};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    EachDie,
    /// How many dice showed each face.
    Tally,
    TotalsOnly,
}

impl Rolled<'_> {
    /// Every die, however long that makes it.
    pub fn in_full(&self) -> String {
        self.worded(Detail::EachDie, usize::MAX)
    }

    /// The fullest account that fits in `room` characters, of which it needs 1,600.
    pub fn within(&self, room: usize) -> String {
        let fits = |text: &String| text.encode_utf16().count() <= room;
        let whole = [Detail::EachDie, Detail::Tally, Detail::TotalsOnly].into_iter();
        let cut = [100, 20, 4].into_iter().map(|width| self.worded(Detail::TotalsOnly, width));
        whole.map(|detail| self.worded(detail, usize::MAX)).chain(cut).find(fits).unwrap_or_else(
            || join(self.parts.iter().flat_map(|(_, thrown)| thrown).map(RolledExpr::result), ", "),
        )
    }

    /// Each expression and label is cut to `width`.
    fn worded(&self, detail: Detail, width: usize) -> String {
        let mut out = String::new();
        for (part, thrown) in &self.parts {
            if !out.is_empty() {
                out.push('\n');
            }
            heading(&mut out, part, width);
            for (index, thrown) in thrown.iter().enumerate() {
                // A chain that is rolled once has a line for each stage.
                let lines = part.repeats == 1 && matches!(part.expr.0.core(), Node::Stage(..));
                out.push_str(match detail {
                    Detail::TotalsOnly if index > 0 => ", ",
                    Detail::EachDie | Detail::Tally if part.repeats > 1 || lines => "\n",
                    _ => " ",
                });
                if detail != Detail::TotalsOnly {
                    thrown.write_working(&mut out, detail, if lines { "\n" } else { ", " });
                    out.push_str(if thrown.is_sum() { " = " } else { " → " });
                }
                out.push_str(&thrown.result());
            }
        }
        out.extend(self.notes.iter().flat_map(|note| ["\n", note]));
        out
    }
}

pub fn heading(out: &mut String, part: &Part, width: usize) {
    out.push('`');
    if part.repeats > 1 {
        out.push_str(&format!("{}x ", part.repeats));
    }
    out.extend([&shorten(&part.expr.to_string(), width), "`"]);
    if let Some(label) = &part.label {
        out.push_str(&format!(" {}", UserText::new(shorten(label, width))));
    }
    out.push(':');
}

impl RolledExpr<'_> {
    /// "[3, 4] + 1", or just "7" for one die. A handful too large to list is given as its total.
    pub fn working(&self) -> String {
        let mut out = String::new();
        if self.expr.lone_die().is_none() {
            self.write_working(&mut out, Detail::EachDie, ", ");
        }
        let reading = self.expr.reading(self.total);
        if out.is_empty() || out.len() > 120 { reading } else { format!("{out} = {reading}") }
    }

    fn write_working(&self, out: &mut String, detail: Detail, between_stages: &str) {
        let mut style = DiceWriter { pools: self.pools.iter(), detail, between_stages };
        let Node::Pair(left, operator @ Operator::Test(_), right) = self.expr.0.core() else {
            return self.expr.0.write(out, &mut style);
        };
        // A test shows the totals that it compared.
        for (side, total, before) in
            [(left, self.compared.0, ""), (right, self.compared.1, style.sign(*operator))]
        {
            if !before.is_empty() {
                out.extend([" ", before, " "]);
            }
            let side = if let Node::Bracketed(inner) = side.as_ref() { inner } else { side };
            side.write(out, &mut style);
            if !matches!(side.core(), Node::Number(_)) {
                out.push_str(&format!(" = {total}"));
            }
        }
    }

    fn is_sum(&self) -> bool {
        !self.expr.is_test() && !self.expr.0.counts()
    }

    fn result(&self) -> String {
        match self.expr.0.counts() && !self.expr.is_test() {
            true => format!("**{}**", count(self.total, "success", "successes")),
            false => format!("**{}**", self.expr.reading(self.total)),
        }
    }
}

struct DiceWriter<'a> {
    pools: slice::Iter<'a, PoolRoll>,
    detail: Detail,
    between_stages: &'a str,
}

impl DiceWriter<'_> {
    /// How many dice the next pool began with.
    fn next_count(&self) -> u32 {
        self.pools.as_slice().first().map_or(0, |rolled| rolled.count)
    }
}

impl ExprWriter for DiceWriter<'_> {
    fn pool(&mut self, out: &mut String, pool: &Pool) {
        let throws = self.pools.next().map_or(&[][..], |rolled| &rolled.throws);
        out.push('[');
        match self.detail {
            Detail::Tally => tally(out, pool, throws),
            _ => each_die(out, pool, throws),
        }
        out.push(']');
    }

    fn handful(&mut self, out: &mut String, pool: &Pool) {
        out.push_str(&format!(" → {}{} ", self.next_count(), pool.die));
        self.pool(out, pool);
    }

    fn stage(&mut self, out: &mut String, pool: &Pool, same_die: bool) {
        let (passed, stage) = (self.next_count(), stage_notation(pool, same_die));
        out.push_str(&format!(" → {passed}{}then `{stage}` ", self.between_stages));
        self.pool(out, pool);
    }

    fn keep(&mut self, out: &mut String, _: Keep) {
        out.push_str(" → ");
        self.pool(out, &Pool::of(0, Die::Numbered(1)));
    }

    fn name(&mut self, out: &mut String, name: &str) {
        out.push_str(&format!(" ({})", UserText::new(name)));
    }

    fn sign(&self, operator: Operator) -> &'static str {
        match operator {
            Operator::Multiply => "×",
            Operator::Divide => "÷",
            Operator::Test(Comparison::AtLeast) => "≥",
            Operator::Test(Comparison::AtMost) => "≤",
            Operator::Test(Comparison::Equal) => "against",
            _ => operator.sign(),
        }
    }
}

/// Dice that do not count are struck out, those that pass are bold, those that cancel a pass are
/// underlined, and those that explode have a `!`.
fn each_die(out: &mut String, pool: &Pool, throws: &[DieRoll]) {
    let mut dice: Vec<_> = chains(throws).map(|chain| (worth(pool, chain), chain)).collect();
    if let Some(sort) = pool.sort {
        dice.sort_by_key(|&(worth, _)| if sort == Sort::Rising { worth } else { -worth });
    }
    for (index, (worth, chain)) in dice.into_iter().enumerate() {
        for (nth, throw) in chain.iter().enumerate() {
            out.push_str(match (index, nth) {
                (0, 0) => "",
                (_, 1..) if pool.compounds() => " ",
                _ => ", ",
            });
            let mark = mark(pool, worth, throw.rerolled || is_dropped(chain));
            let bang = if throw.exploded { "!" } else { "" };
            out.extend([mark, &face(pool, throw.face, throw.rerolled), bang, mark]);
        }
    }
}

fn tally(out: &mut String, pool: &Pool, throws: &[DieRoll]) {
    let mut seen = BTreeMap::new();
    for throw in throws {
        *seen.entry((throw.rerolled || throw.dropped, throw.face)).or_insert(0) += 1;
    }
    let entry = |((struck, value), times): ((bool, i64), u32)| {
        let plain = pool.compounds() && !struck;
        let mark = if plain { "" } else { mark(pool, pool.worth(value), struck) };
        format!("{mark}{} ×{times}{mark}", face(pool, value, struck))
    };
    out.push_str(&join(seen.into_iter().map(entry), ", "));
}

fn mark(pool: &Pool, value: i64, struck: bool) -> &'static str {
    match pool.passes.map(|_| pool.score(value)) {
        _ if struck => "~~",
        Some(1) => "**",
        Some(-1) => "__",
        _ => "",
    }
}

/// A face and, unless it is shown `as_thrown`, what a floor or ceiling made of it.
fn face(pool: &Pool, value: i64, as_thrown: bool) -> String {
    let read = |value: i64| pool.die.symbol(value).map_or_else(|| value.to_string(), str::to_owned);
    match pool.worth(value) {
        worth if worth == value || as_thrown => read(value),
        worth => format!("{}→{}", read(value), read(worth)),
    }
}

#[cfg(test)]
mod tests {
    use crate::dice::{Dice, Rolls};

    /// The reply when dice numbered from 1 show these faces.
    fn shown<const N: usize>(typed: &str, faces: [u32; N]) -> String {
        let mut dice = Dice::loaded(faces.map(|face| face - 1));
        let text = typed.parse::<Rolls>().unwrap().roll(&mut dice, "test").unwrap().within(1900);
        assert_eq!(dice.take_draws().len(), N, "{typed}");
        text
    }

    #[test]
    fn a_roll_shows_the_expression_each_die_and_the_total() {
        assert_eq!(
            shown("2D6+1 attack on hex 12", [3, 4]),
            "`2d6 + 1` attack on hex 12: [3, 4] + 1 = **8**"
        );
        assert_eq!(
            shown("d10+2[rake]-1[range]", [7]),
            "`1d10 + 2 - 1`: [7] + 2 (rake) - 1 (range) = **8**"
        );
        assert_eq!(shown("2d6x10", [1, 2]), "`2d6 * 10`: [1, 2] × 10 = **30**");
    }

    #[test]
    fn dropped_and_rerolled_dice_are_struck_out() {
        assert_eq!(shown("4d6k3", [6, 2, 5, 2]), "`4d6kh3`: [6, 2, 5, ~~2~~] = **13**");
        assert_eq!(shown("2d20kl", [17, 4]), "`2d20kl1`: [~~17~~, 4] = **4**");
        assert_eq!(shown("2d6ro1", [1, 1, 5]), "`2d6ro1`: [~~1~~, 1, 5] = **6**");
        assert_eq!(shown("1d6r1", [1, 1, 5]), "`1d6r1`: [~~1~~, ~~1~~, 5] = **5**");
    }

    #[test]
    fn an_exploding_die_is_kept_or_dropped_with_its_extra_dice() {
        assert_eq!(shown("2d6!", [6, 6, 1, 3]), "`2d6!`: [6!, 6!, 1, 3] = **16**");
        assert_eq!(shown("2d6!k1", [5, 6, 1]), "`2d6!!kh1`: [~~5~~, 6! 1] = **7**");
    }

    #[test]
    fn a_count_marks_the_dice_that_pass_and_a_test_shows_its_total() {
        assert_eq!(shown("3d6>=5", [5, 2, 6]), "`3d6>=5`: [**5**, 2, **6**] → **2 successes**");
        assert_eq!(shown("(2d6)>=8", [5, 2]), "`(2d6) >= 8`: [5, 2] = 7 ≥ 8 → **Fail**");
        assert_eq!(shown("1d10+2>=7", [5]), "`1d10 + 2 >= 7`: [5] + 2 = 7 ≥ 7 → **Pass**");
    }

    #[test]
    fn a_chain_has_a_line_for_each_stage() {
        assert_eq!(
            shown("3d6 3+ to hit then 4+ then d3 bolters", [3, 1, 6, 4, 2, 3]),
            "`3d6>=3 then >=4 then d3` bolters:\n[**3**, 1, **6**] (to hit) → 2\nthen `>=4` \
             [**4**, 2] → 1\nthen `d3` [3] = **3**"
        );
        assert_eq!(shown("(d4)d6", [2, 5, 6]), "`(1d4)d6`: ([2]) → 2d6 [5, 6] = **11**");
    }

    #[test]
    fn limits_cancels_sorting_and_groups_show_what_became_of_each_die() {
        assert_eq!(shown("3d6mi2ma5", [1, 3, 6]), "`3d6mi2ma5`: [1→2, 3, 6→5] = **10**");
        assert_eq!(
            shown("3d10>=7f1", [1, 8, 9]),
            "`3d10>=7f1`: [__1__, **8**, **9**] → **1 success**"
        );
        assert_eq!(shown("3d6kh2sd", [2, 6, 4]), "`3d6kh2sd`: [6, 4, ~~2~~] = **10**");
        assert_eq!(shown("1d6!o", [6, 6]), "`1d6!o`: [6!, 6] = **12**");
        assert_eq!(shown("2d6xkh2", [6, 1, 3]), "`2d6xkh2`: [6!, ~~1~~, 3] = **9**");
        assert_eq!(
            shown("{2d4, d6}kh1", [1, 2, 5]),
            "`{2d4, 1d6}kh1`: {[1, 2], [5]} → [~~3~~, 5] = **5**"
        );
    }

    #[test]
    fn a_blank_always_misses_and_a_critical_always_hits() {
        assert_eq!(shown("dB", [10]), "`1dB`: [Critical] = **Critical**");
        assert_eq!(
            shown("3dB>=12", [1, 9, 10]),
            "`3dB>=12`: [Blank, 8, **Critical**] → **1 success**"
        );
        assert_eq!(shown("2dB>=0", [1, 2]), "`2dB>=0`: [Blank, **1**] → **1 success**");
    }

    #[test]
    fn each_repeat_and_each_roll_has_its_own_line() {
        assert_eq!(
            shown("2x d6 guns; d4", [1, 2, 3]),
            "`2x 1d6` guns:\n[1] = **1**\n[2] = **2**\n`1d4`: [3] = **3**"
        );
    }

    #[test]
    fn a_label_cannot_ping_and_arithmetic_in_one_is_pointed_out() {
        assert_eq!(shown("d6 @everyone", [2]), "`1d6` @\u{200b}everyone: [2] = **2**");
        let note =
            "`1d6` rake -2 hull: [2] = **2**\n“-2” is part of the label, and was not counted.";
        assert_eq!(shown("d6 rake -2 hull", [2]), note);
        assert_eq!(shown("d6 # rake -2 hull", [2]), "`1d6` rake -2 hull: [2] = **2**");
        assert_eq!(shown("d6 at 3-1", [2]), "`1d6` at 3-1: [2] = **2**");
    }

    #[test]
    fn too_many_dice_to_list_are_tallied() {
        assert_eq!(shown("1000d6", [4; 1000]), "`1000d6`: [4 ×1000] = **4000**");
        assert_eq!(shown("100d6", [4; 100]).matches("4, ").count(), 99);
    }
}
