//! What holds for every roll.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{Dice, Expr, Rolls, Seed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

fn expression() -> impl Strategy<Value = String> {
    let pool = (
        0..5_u32,
        select(&["d2", "d4", "d6", "d10z", "dF", "dA", "dB", "d66"][..]),
        select(&["", "", "", "r1", "ro<=2"][..]),
        select(&["", "", "", "!", "!!", "!1"][..]),
        select(&["", "", "kh1", "kl2", "dl1", "dh1"][..]),
    )
        .prop_map(|(count, die, reroll, explode, keep)| {
            format!("{count}{die}{reroll}{explode}{keep}")
        });
    let leaf = prop_oneof![3 => pool, 1 => (0..9_u8).prop_map(|n| n.to_string())];
    leaf.prop_recursive(3, 6, 2, |inner| {
        let sign = select(&["+", "-", " - -", "*", "/", ">=", "<", "="][..]);
        let wrap = select(&["", "-", "ceil", "floor", "round", "abs"][..]);
        prop_oneof![
            3 => (inner.clone(), sign, inner.clone()).prop_map(|(a, sign, b)| format!("{a}{sign}{b}")),
            2 => (wrap, inner.clone()).prop_map(|(wrap, a)| format!("{wrap}({a})")),
            1 => (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("max({a},{b})")),
            1 => inner.prop_map(|a| format!("{a}[a name]")),
        ]
    })
}

/// Pieces of notation in any order.
fn jumble() -> impl Strategy<Value = String> {
    let pieces = "d|d|d6|2d6|2d6|1|0|20|999999999999999|k|kh|dl|r|ro|!|!!|>=|<|=|+|-|−|*|x|/|(|)|[|]|#|;|,|.| \
         | |%|F|z|ceil(|min(|é|@|`";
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
    ] {
        let expr: Expr = typed.parse().unwrap();
        let mut ways = BTreeMap::new();
        for fall in 0..256 {
            let mut dice = Dice::loaded((0..4).map(|die| fall >> (2 * die) & 3));
            *ways.entry(expr.roll(&mut dice, "test").unwrap().total).or_insert(0.0) += 1.0 / 256.0;
        }
        let odds = expr.odds().unwrap();
        assert_eq!(odds.chances().len(), ways.len(), "{typed}");
        assert!(
            odds.chances().iter().all(|(total, chance)| (ways[total] - chance).abs() < 1e-14),
            "{typed}"
        );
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
