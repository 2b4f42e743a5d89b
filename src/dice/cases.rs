//! Rolls as people type them, with answers worked out from the rules of each.

use super::{Dice, DiceError, Rolls, Seed};

/// What is typed, its echo, its least and greatest total, and its mean as a fraction.
type Case = (&'static str, &'static str, i64, i64, (i32, i32));

/// In place of a greatest total.
const ENDLESS: i64 = i64::MAX;

fn hold(cases: &[Case]) {
    for &(typed, echo, min, max, (top, bottom)) in cases {
        let rolls: Rolls = typed.parse().unwrap_or_else(|error| panic!("{typed}: {error}"));
        assert_eq!(rolls.to_string(), echo);
        let odds = rolls.odds().unwrap().remove(0);
        assert_eq!((odds.min, odds.max.unwrap_or(ENDLESS)), (Some(min), max), "{typed}");
        assert!(
            (odds.mean() - f64::from(top) / f64::from(bottom)).abs() < 1e-10,
            "{typed}: {}",
            odds.mean()
        );
        let mut dice = Dice::new(Seed::numbered(3, 0), 0);
        for _ in 0..20 {
            let rolled = rolls.roll(&mut dice, "test").unwrap();
            assert!(
                rolled.parts[0].1.iter().all(|thrown| (min..=max).contains(&thrown.total)),
                "{typed}"
            );
            assert_eq!(rolled.within(1900), rolled.in_full());
        }
    }
}

/// Each is refused both a roll and odds, in words that include these.
fn refused(cases: &[(&str, &str)]) {
    for &(typed, words) in cases {
        let rolls = typed.parse::<Rolls>();
        let roll =
            |rolls: Rolls| rolls.roll(&mut Dice::loaded([]), "test").map(|rolled| rolled.in_full());
        let error: DiceError = rolls.clone().and_then(roll).expect_err(typed);
        assert!(error.to_string().contains(words), "{typed}: {error}");
        assert!(rolls.and_then(|rolls| rolls.odds()).is_err(), "{typed}");
        assert!(error.instead.is_none_or(|instead| instead.parse::<Rolls>().is_ok()), "{typed}");
    }
}

#[test]
fn dice_and_modifiers_add_up() {
    hold(&[
        ("2d6", "2d6", 2, 12, (7, 1)),
        ("d10", "1d10", 1, 10, (11, 2)),
        ("2d6+1", "2d6 + 1", 3, 13, (8, 1)),
        ("1d6-2", "1d6 - 2", -1, 4, (3, 2)),
        ("2d6+-1", "2d6 + -1", 1, 11, (6, 1)),
        ("2d6 + 1 - 3 + 2", "2d6 + 1 - 3 + 2", 2, 12, (7, 1)),
        ("1d6-1d6", "1d6 - 1d6", -5, 5, (0, 1)),
        ("1d8+2d6+3", "1d8 + 2d6 + 3", 6, 23, (29, 2)),
        ("0d6", "0d6", 0, 0, (0, 1)),
        ("1d1", "1d1", 1, 1, (1, 1)),
        ("100d6", "100d6", 100, 600, (350, 1)),
    ]);
}

#[test]
fn any_keyboard_will_do() {
    hold(&[
        ("3D6", "3d6", 3, 18, (21, 2)),
        ("1d10\u{2212}2", "1d10 - 2", -1, 8, (7, 2)),
        ("2d6 \u{2013} 1", "2d6 - 1", 1, 11, (6, 1)),
        ("2d6\u{a0}+\u{a0}3", "2d6 + 3", 5, 15, (10, 1)),
        ("２ｄ６＋１", "2d6 + 1", 3, 13, (8, 1)),
        ("2 d6.", "2d6", 2, 12, (7, 1)),
        ("`2d6 × 2`", "2d6 * 2", 4, 24, (14, 1)),
        ("6D6 ≥ 5", "6d6>=5", 0, 6, (2, 1)),
        ("4D6KH3", "4d6kh3", 3, 18, (15869, 1296)),
    ]);
}

#[test]
fn special_dice_have_their_own_faces() {
    hold(&[
        ("d%", "1d100", 1, 100, (101, 2)),
        ("d66", "1d66", 11, 66, (77, 2)),
        ("4dF", "4dF", -4, 4, (0, 1)),
        ("d10z", "1d10z", 0, 9, (9, 2)),
        ("2d0-9+1", "2d10z + 1", 1, 19, (10, 1)),
        ("dAv", "1dA", 2, 5, (7, 2)),
        ("3db>=5", "3dB>=5", 0, 3, (3, 2)),
        ("3dB>=11", "3dB>=11", 0, 3, (3, 10)),
    ]);
}

#[test]
fn words_after_the_dice_are_a_label() {
    hold(&[
        ("2d6 + 1 attack on hex 12", "2d6 + 1 # attack on hex 12", 3, 13, (8, 1)),
        (
            "1d10 Victory rakes Bucentaure -2 hull",
            "1d10 # Victory rakes Bucentaure -2 hull",
            1,
            10,
            (11, 2),
        ),
        ("2d6 dragoons charge", "2d6 # dragoons charge", 2, 12, (7, 1)),
        ("1d10 khedive's guard rallies", "1d10 # khedive's guard rallies", 1, 10, (11, 2)),
        ("1d6 # morale, 2nd brigade", "1d6 # morale, 2nd brigade", 1, 6, (7, 2)),
        ("2d6 ! broadside", "2d6 # broadside", 2, 12, (7, 1)),
        ("1d6 @everyone", "1d6 # @everyone", 1, 6, (7, 2)),
        ("1d10+2[rake]-1[range]", "1d10 + 2[rake] - 1[range]", 2, 11, (13, 2)),
        ("2d6 X Corps", "2d6 # X Corps", 2, 12, (7, 1)),
        ("2d6 2nd brigade", "2d6 # 2nd brigade", 2, 12, (7, 1)),
        ("2d6 <@12> rallies", "2d6 # <@12> rallies", 2, 12, (7, 1)),
        ("2d6+1 defence", "2d6 + 1 # defence", 3, 13, (8, 1)),
        ("2d6: rally (again)", "2d6 # rally (again)", 2, 12, (7, 1)),
    ]);
}

#[test]
fn dice_are_kept_dropped_rerolled_and_exploded() {
    hold(&[
        ("4d6kh3", "4d6kh3", 3, 18, (15869, 1296)),
        ("4d6 k3", "4d6kh3", 3, 18, (15869, 1296)),
        ("4d6dl1", "4d6dl1", 3, 18, (15869, 1296)),
        ("2d20kl1", "2d20kl1", 1, 20, (287, 40)),
        ("2d6ro1", "2d6ro1", 2, 12, (47, 6)),
        ("2d6r1", "2d6r1", 4, 12, (8, 1)),
        ("1d6!", "1d6!", 1, ENDLESS, (21, 5)),
        ("3d6!>=5", "3d6!>=5", 3, ENDLESS, (63, 4)),
        ("5d10!10>=8", "5d10!10>=8", 0, ENDLESS, (5, 3)),
    ]);
}

#[test]
fn a_comparison_counts_bare_dice_and_tests_any_other_total() {
    hold(&[
        ("6d6>=5", "6d6>=5", 0, 6, (2, 1)),
        ("4d6<=2", "4d6<=2", 0, 4, (4, 3)),
        ("5d6>4", "5d6>4", 0, 5, (5, 3)),
        ("8d6=6", "8d6=6", 0, 8, (4, 3)),
        ("(2d6)>=8", "(2d6) >= 8", 0, 1, (5, 12)),
        ("1d10+2>=7", "1d10 + 2 >= 7", 0, 1, (3, 5)),
        ("2+1d10>=7", "2 + 1d10 >= 7", 0, 1, (3, 5)),
        ("1d6>1d6", "(1d6) > 1d6", 0, 1, (5, 12)),
        ("(6d6>=5)+1", "(6d6>=5) + 1", 1, 7, (3, 1)),
    ]);
}

#[test]
fn rolls_repeat_and_follow_one_another() {
    hold(&[
        ("3x 2d6+1", "3x 2d6 + 1", 3, 13, (8, 1)),
        ("6 4d6kh3", "6x 4d6kh3", 3, 18, (15869, 1296)),
        ("3#d6", "3x 1d6", 1, 6, (7, 2)),
        ("2d6; 1d10", "2d6; 1d10", 2, 12, (7, 1)),
        ("2d6, d10 morale;", "2d6; 1d10 # morale", 2, 12, (7, 1)),
    ]);
}

#[test]
fn arithmetic_binds_as_at_school_and_division_rounds_down() {
    hold(&[
        ("(1d6+2)*3", "(1d6 + 2) * 3", 9, 24, (33, 2)),
        ("1d6+2*3", "1d6 + 2 * 3", 7, 12, (19, 2)),
        ("2d6x10", "2d6 * 10", 20, 120, (70, 1)),
        ("1d6/2", "1d6 / 2", 0, 3, (3, 2)),
        ("(1d6-4)/2", "(1d6 - 4) / 2", -2, 1, (-1, 2)),
        ("ceil(1d6/2)", "ceil(1d6 / 2)", 1, 3, (2, 1)),
        ("ceil(1d2/2+1d2/2)", "ceil(1d2 / 2 + 1d2 / 2)", 1, 2, (7, 4)),
        ("round(1d6/4)", "round(1d6 / 4)", 0, 2, (1, 1)),
        ("max(1,1d6-2)", "max(1, 1d6 - 2)", 1, 4, (2, 1)),
        ("abs(1d6-1d6)", "abs(1d6 - 1d6)", 0, 5, (35, 18)),
    ]);
}

#[test]
fn a_roll_that_could_never_end_or_has_no_value_is_refused() {
    refused(&[
        ("1d1!", "never end"),
        ("1d6r<7", "never end"),
        ("1d2r1!", "never end"),
        ("1d0", "at least one face"),
        ("1/0", "no dice"),
        ("1d6/0", "divides by zero"),
        ("1d6/(1d1-1)", "divides by zero"),
        ("2d6kh3", "3 dice out of 2"),
        ("2d6r7", "No face of a d6"),
    ]);
}

#[test]
fn a_roll_past_the_limits_is_refused() {
    refused(&[
        ("999999999d999999999", "1000 dice"),
        ("99999999999999999999d6", "1000 dice"),
        ("1000000x 100d6", "50 separate rolls"),
        ("11x 100d6", "1000 dice"),
        ("1d100001", "100000 faces"),
        (&format!("1d6{}", "r1".repeat(21)), "20 modifiers"),
        ("1d6*9223372036854775807*2", "10^15"),
        ("1d6*1000000000*1000000000", "10^15"),
        (&format!("{}d6{}", "(".repeat(21), ")".repeat(21)), "20 deep"),
        (&format!("d6 {}", "a".repeat(498)), "500 characters"),
    ]);
}

/// A doubt has the text read again in each sense, which must not start further doubts.
#[test]
fn a_request_full_of_doubts_is_refused_without_reading_every_mix_of_them() {
    refused(&[
        (&"2d6e6 ".repeat(80), "put `#` before it"),
        (&format!("2d100000 {}", "a 5+ ".repeat(90)), "could be an instruction"),
    ]);
}

#[test]
fn half_a_roll_is_refused() {
    refused(&[
        ("2d6+", "missing after “2d6+”"),
        ("(2d6+1", "never closed"),
        ("2d6+1)", "no `(`"),
        ("2d", "Try `2d6`"),
        ("1.5d6", "whole numbers"),
        ("fire at will", "Try `2d6+1`"),
        ("", "Try `2d6+1`"),
        ("20", "Try `1d20`"),
        ("attack 2d6", "dice come first"),
        ("2d6 - attack", "“attack” stands where"),
    ]);
}

#[test]
fn a_count_that_was_surely_meant_as_a_total_is_refused() {
    refused(&[
        ("2d6>=8", "Try `(2d6)>=8`"),
        ("2d6<=6", "Try `(2d6)<=6`"),
        ("2d6<=7", "Try `(2d6)<=7`"),
        ("6d6>=5+1", "Use brackets"),
    ]);
}

#[test]
fn a_mend_keeps_the_rest_of_the_request() {
    for (typed, meant) in [
        ("2d6>=8 rally; d4", "(2d6) >= 8 # rally; 1d4"),
        ("2d6 = 7", "(2d6) = 7"),
        ("2d6>6", "(2d6) > 6"),
        ("two d6+1 rally; d 20", "2d6 + 1 # rally; 1d20"),
        ("attack 2d6 + 1", "2d6 + 1 # attack"),
        ("fire with three d6", "3d6 # fire with"),
        ("attack - 2d6", "2d6 # attack -"),
        ("hex 5 2d6", "2d6 # hex 5"),
        ("(Loot) 1-100", "1d100 # Loot"),
    ] {
        let error = typed.parse::<Rolls>().expect_err(typed);
        assert!(error.meanings.iter().any(|it| it.request == meant), "{typed}: {error:?}");
    }
}

#[test]
fn a_label_asks_for_secrecy_only_if_it_tells_how_to_show_the_roll() {
    let asks = |label| format!("2d6 {label}").parse::<Rolls>().unwrap().asks_secrecy;
    let hiding = "secret|Private|privately|secretly|hidden|in secret|for the GM|gm only|secret roll|\
         spot (hidden)|scout in secret|morale, keep it private|to the umpire|rally; d6 secret";
    for label in hiding.split('|') {
        assert!(asks(label), "{label}");
    }
    let plain =
        "secret door|hidden movement|# secret|Private Jones|hide|stay hidden|for the gm's orcs";
    for label in plain.split('|') {
        assert!(!asks(label), "{label}");
    }
    for typed in ["3d6e6 secret", "secret 2d6", "two d6 in secret", "2d6>=8 hidden"] {
        assert!(typed.parse::<Rolls>().unwrap_err().meanings[0].asks_secrecy, "{typed}");
    }
}

#[test]
fn what_looks_like_notation_is_never_taken_for_a_label() {
    refused(&[
        ("2d6 1d6", "Try `2d6 + 1d6`"),
        ("2d6 d6", "Try `2d6 + 1d6`"),
        ("2d6 3", "put `#` before it"),
        ("4d6kk3", "put `#` before it"),
        ("4d6 k 3", "put `#` before it"),
        ("4d6+1 kh3", "put `#` before it"),
        ("2d6+1 e6", "put `#` before it"),
        ("2d6 ^2", "put `#` before it"),
        ("2d6 (+1)", "put `#` before it"),
        ("2d6 x", "put `#` before it"),
        ("2d6attack", "put `#` before it"),
        ("2d6 plus 1 for cover", "Try `2d6 + 1`"),
        ("4d6 wits, drop lowest", "Try `4d6dl1`"),
        ("d20+3 stealth adv", "Try `2d20kh1 + 3`"),
    ]);
}

#[test]
fn a_label_that_is_a_plain_instruction_is_obeyed() {
    hold(&[
        ("2d6 plus 1", "2d6 + 1 # plus 1", 3, 13, (8, 1)),
        ("1d20 with advantage", "2d20kh1 # with advantage", 1, 20, (553, 40)),
        ("4d6 best 3", "4d6kh3 # best 3", 3, 18, (15869, 1296)),
        ("4d6 discard lowest", "4d6dl1 # discard lowest", 3, 18, (15869, 1296)),
        ("2d6 take highest", "2d6kh1 # take highest", 1, 6, (161, 36)),
        ("8d6 hits on 5+", "8d6>=5 # hits on 5+", 0, 8, (8, 3)),
    ]);
}

#[test]
fn other_bots_spellings_have_their_odds() {
    hold(&[
        ("5d6>=4! volley", "5d6!6>=4 # volley", 0, ENDLESS, (3, 1)),
        ("6d6 tl2", "6d6<=2", 0, 6, (2, 1)),
        ("6d6 t5", "6d6>=5", 0, 6, (2, 1)),
        ("3d6 ie", "3d6!", 3, ENDLESS, (63, 5)),
        ("3d6 ir1", "3d6r1", 6, 18, (12, 1)),
        ("3d6 km1", "3d6dl1dh1", 1, 6, (7, 2)),
        ("1d20 adv1", "2d20kh1", 1, 20, (553, 40)),
        ("4d6 d1", "4d6dl1", 3, 18, (15869, 1296)),
        ("(Volley) 2d6+1", "2d6 + 1 # Volley", 3, 13, (8, 1)),
        ("6d6cs>=5", "6d6>=5", 0, 6, (2, 1)),
        ("4d6pl1", "4d6dl1", 3, 18, (15869, 1296)),
        ("4d6-L", "4d6dl1", 3, 18, (15869, 1296)),
        ("2d8r1r3", "2d8r1r3", 4, 16, (32, 3)),
        ("(2+1)d6", "3d6", 3, 18, (21, 2)),
        ("{1d8,1d6}kh1", "{1d8, 1d6}kh1", 1, 8, (251, 48)),
        ("4d6s", "4d6s", 4, 24, (14, 1)),
        ("[[2d6+1]]", "2d6 + 1", 3, 13, (8, 1)),
        ("2W6+1", "2d6 + 1", 3, 13, (8, 1)),
        ("2d6 x 1,000", "2d6 * 1000", 2000, 12000, (7000, 1)),
    ]);
}

#[test]
fn each_meaning_of_a_doubtful_roll_has_its_odds() {
    refused(&[
        ("6d10>7!", "`6d10!10>=7` as in Roll20 or `6d10!10>=8` as Adjutant reads it"),
        ("3d6e6", "`3d6!` as in Avrae or `3d6!o` as in Dice Maiden"),
        ("4d6 rg5", "Try `4d6ro>=5`"),
        ("5d6 i1", "imploding"),
    ]);
    hold(&[("6d10!10>=8", "6d10!10>=8", 0, ENDLESS, (2, 1)), ("3d6!o", "3d6!o", 3, 36, (49, 4))]);
}

#[test]
fn dice_have_floors_and_ceilings_and_ones_cancel_passes() {
    hold(&[
        ("4d6mi2", "4d6mi2", 8, 24, (44, 3)),
        ("3d6ma4", "3d6ma4", 3, 12, (9, 1)),
        ("8d6 5+", "8d6>=5", 0, 8, (8, 3)),
        ("5d10>=7f1", "5d10>=7f1", -5, 5, (3, 2)),
    ]);
}

#[test]
fn a_roll_or_a_stage_gives_the_number_of_dice() {
    hold(&[
        ("(2d6)d6", "(2d6)d6", 2, 72, (49, 2)),
        ("(1d4-2)d6", "(1d4 - 2)d6", 0, 12, (21, 8)),
        ("(1d6!)d6", "(1d6!)d6", 1, ENDLESS, (147, 10)),
        ("20d6>=3 then >=4 then <5", "20d6>=3 then >=4 then <5", 0, 20, (40, 9)),
        ("6d6 4+ then d3", "6d6>=4 then d3", 0, 18, (6, 1)),
    ]);
    refused(&[("(1d1*1001)d6", "1000 dice"), ("(1000+1)d6", "1000 dice")]);
}
