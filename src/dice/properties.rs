//! What holds for every roll.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{Dice, Expr, Question, Rolls, Seed, Target};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

fn expression() -> impl Strategy<Value = String> {
    let pool = (
        0..5_u32,
        select(&["d2", "d4", "d6", "d10z", "dF", "dA", "dB", "d66"][..]),
        select(&["", "", "", "r1", "ro<=2", "rr1rr3"][..]),
        select(&["", "", "", "", "!", "!!", "!1", "!o", "!!o", "x", "xo"][..]),
        select(&["", "", "", "mi2", "ma3", "mi2ma3"][..]),
        select(&["", "", "", "kh1", "kl2", "dl1", "dh1", "dl1dh1", "s"][..]),
        select(&["", "", "", "", " 2+", "cs>=3f1", " 2+ then <3", " 2+ then d3"][..]),
    )
        .prop_map(|(count, die, reroll, explode, limit, keep, target)| {
            format!("{count}{die}{reroll}{explode}{limit}{keep}{target}")
        });
    let leaf = prop_oneof![3 => pool, 1 => (0..9_u8).prop_map(|n| n.to_string())];
    leaf.prop_recursive(3, 6, 2, |inner| {
        let sign = select(&["+", "-", " - -", "*", "/", ">=", "<", "="][..]);
        let wrap = select(&["", "-", "ceil", "floor", "round", "abs"][..]);
        let keep = select(&["", "kh1", "kl2", "dl1", "km1", ">=3"][..]);
        let handful = select(&["d4", "dF", "d4!", "d4kh2", "d4dl1", "d4>=3"][..]);
        prop_oneof![
            3 => (inner.clone(), sign, inner.clone()).prop_map(|(a, sign, b)| format!("{a}{sign}{b}")),
            2 => (wrap, inner.clone()).prop_map(|(wrap, a)| format!("{wrap}({a})")),
            1 => (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("max({a},{b})")),
            1 => (inner.clone(), inner.clone(), inner.clone(), keep)
                .prop_map(|(a, b, c, keep)| format!("{{{a},{b},{c}}}{keep}")),
            1 => (inner.clone(), handful).prop_map(|(a, dice)| format!("min({a},9){dice}")),
            1 => inner.prop_map(|a| format!("{a}[a name]")),
        ]
    })
}

/// Pieces of notation in any order.
fn jumble() -> impl Strategy<Value = String> {
    let pieces = "d|d|d6|2d6|2d6|1|0|20|999999999999999|k|kh|dl|r|ro|!|!!|>=|<|=|+|-|−|*|x|/|(|)|[|]|#|;|,|.| \
         | |%|F|z|ceil(|min(|é|@|`|{|}|[[|]]| then | 5+|f1| t4|e|xo|\
         mi2|s|cs|,000|W| best | drop lowest|two | on | at least 3";
    prop::collection::vec(select(pieces.split('|').collect::<Vec<_>>()), 0..9)
        .prop_map(|pieces| pieces.concat())
}

fn echoes_and_fits(typed: &str) {
    let Ok(rolls) = typed.parse::<Rolls>() else { return };
    let echo = rolls.to_string();
    // Backticks around a roll are dropped, so one that ends a label does not come back.
    if echo.chars().count() <= 500 && !echo.contains('`') {
        assert_eq!(
            echo.parse::<Rolls>().map(|again| again.parts),
            Ok(rolls.parts.clone()),
            "{typed} as {echo}"
        );
    }
    if let Ok(rolled) = rolls.roll(&mut Dice::loaded([]), "test") {
        assert!(rolled.within(1600).encode_utf16().count() <= 1600);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_read_or_refused_and_what_is_read_echoes_back(typed in prop_oneof![jumble(), expression(), ".{0,40}"]) {
        echoes_and_fits(&typed);
        if let Ok(asked) = Question::read(&typed, Target::default()) {
            prop_assert_eq!(asked.dice.parse::<Rolls>(), Ok(asked.rolls));
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_roll_stays_within_its_odds(typed in expression(), seed: u64) {
        let Ok(expr) = typed.parse::<Expr>() else { return Ok(()) };
        let Ok(odds) = expr.odds() else { return Ok(()) };
        prop_assert!((odds.chances().iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
        let mut dice = Dice::new(Seed::numbered(seed, 0), 0);
        let mut sum = 0.0;
        for _ in 0..100 {
            let total = expr.roll(&mut dice, "test").unwrap().total;
            prop_assert!(odds.chances().binary_search_by_key(&total, |&(total, _)| total).is_ok(), "{total}");
            prop_assert!(odds.min.is_none_or(|min| min <= total) && odds.max.is_none_or(|max| total <= max));
            sum += total as f64;
        }
        prop_assert!((sum / 100.0 - odds.mean()).abs() <= odds.deviation() + 0.05);
    }
}

/// The chance of each total, from every way that the dice can fall. Ways of more than `deepest`
/// throws are left out, and their chance is given too.
fn every_way(expr: &Expr, deepest: usize) -> (BTreeMap<i64, f64>, f64) {
    let (mut totals, mut left_out, mut waiting) = (BTreeMap::new(), 0.0, vec![(Vec::new(), 1.0)]);
    while let Some((thrown, chance)) = waiting.pop() {
        // The second face ends any reroll or explosion of these tests.
        let mut dice = Dice::loaded(thrown.iter().copied().chain([1; 40]));
        let total = expr.roll(&mut dice, "").unwrap().total;
        match dice.take_draws().get(thrown.len()).map(|next| next.sides) {
            None => *totals.entry(total).or_insert(0.0) += chance,
            Some(_) if thrown.len() == deepest => left_out += chance,
            Some(sides) => waiting.extend(
                (0..sides).map(|side| ([&thrown[..], &[side]].concat(), chance / f64::from(sides))),
            ),
        }
    }
    (totals, left_out)
}

fn has_the_odds_of_every_way(typed: &str, deepest: usize) {
    let expr: Expr = typed.parse().unwrap_or_else(|error| panic!("{typed}: {error}"));
    let ((ways, left_out), odds) = (every_way(&expr, deepest), expr.odds().unwrap());
    assert!(left_out < 0.01, "{typed}: {left_out}");
    for &(total, chance) in odds.chances() {
        let counted = ways.get(&total).copied().unwrap_or(0.0);
        assert!((-1e-14..left_out + 1e-14).contains(&(chance - counted)), "{typed}: {total}");
    }
    if left_out == 0.0 {
        assert!(odds.chances().iter().map(|(total, _)| total).eq(ways.keys()), "{typed}");
        let ends = (ways.keys().next().copied(), ways.keys().last().copied());
        assert_eq!((odds.min, odds.max), ends, "{typed}");
    }
}

#[test]
fn the_odds_are_those_of_every_way_that_the_dice_can_fall() {
    for typed in [
        "4d4kh2",
        "4d4kl3",
        "4d4dh1>=3",
        "2d4kh1*2d4kl1",
        "ceil(3d4dl1/1d4)",
        "abs(2d4-2d4)",
        "(3d4>2)+1d4",
        "5d3dl1dh2",
        "{1d4,1d3,2d2}dl1",
        "{1d4,1d3,2d2,3}km2",
        "{1d4-3,1d3,2d2}kl2",
        "(1d4-2)d3",
        "(2d2)d3kh2",
        "(1d4)d3dl2>=2",
        "3d3>=2 then >=3 then d2",
        "2d3>=3f1 then ro1>=2",
    ] {
        has_the_odds_of_every_way(typed, 20);
    }
}

#[test]
fn endless_dice_have_the_odds_of_every_way_that_ends_soon() {
    for typed in
        ["2d3xkh2", "2d3xkl2", "2d3xdl1", "2d3xdh1>=3", "2d3xdl1dh1", "1d4r1r3", "2d3!3>=3f1"]
    {
        has_the_odds_of_every_way(typed, 11);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_mix_of_modifiers_has_the_odds_of_every_way(
        dice in select(&["2d3", "2d3z", "(1d2)d3"][..]),
        reroll in select(&["", "", "ro1"][..]),
        explode in select(&["", "!o", "!!o", "xo"][..]),
        limit in select(&["", "mi2", "ma2"][..]),
        keep in select(&["", "kh1", "kl1", "dl1", "dh1"][..]),
        target in select(&["", " 2+", "cs>=2f1", " 2+ then d2"][..]),
    ) {
        let typed = format!("{dice}{reroll}{explode}{limit}{keep}{target}");
        prop_assume!(typed.parse::<Expr>().is_ok());
        has_the_odds_of_every_way(&typed, 20);
    }
}

#[test]
fn the_longest_requests_fit_one_message() {
    let label = format!("1000d100000 {}", "*🎲".repeat(240).replacen('*', "a", 1));
    for typed in
        ["50x 20d100000*100000000", &["d9*999999"; 50].join(";"), &["d6"; 166].join("+"), &label]
    {
        assert!(typed.parse::<Rolls>().is_ok(), "{typed}");
        echoes_and_fits(typed);
    }
}
