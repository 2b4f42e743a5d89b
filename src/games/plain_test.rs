//! Plain words in every game, against the phrasings in `tests/plain_orders/`.

use std::collections::HashMap;
use std::path::Path;

use super::Catalogue;
use crate::dice::{Dice, Seed};
use crate::engine::{Draft, Position, SeatId, View, Viewer};

/// What became of one phrasing.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    Understood,
    /// Not taken, but what was meant is one of the buttons.
    Offered,
    Refused,
    Misread,
    /// It should not be taken, and was not.
    RightlyRefused,
    /// No meaning given for it is a legal order.
    Mislabelled,
}

/// A side's view of the opening. In Canada it has played an Action 3 and is to move, unless it is
/// still `at_cards`.
fn opening(scenario: &str, side: &str, at_cards: bool) -> Box<dyn View> {
    let catalogue = Catalogue::built_in().unwrap();
    let found = catalogue.scenarios().find(|it| it.briefing().id == scenario).expect(scenario);
    let seats = found.briefing().seats;
    let own = seats.iter().find(|seat| seat.side.id == side).expect(side).id;
    let taken: Vec<SeatId> = seats.iter().filter(|it| !it.optional).map(|it| it.id).collect();
    let view = |position: &dyn Position| position.view(Viewer::Seat(own));
    let accepts = |view: &dyn View, text| view.check(&Draft::default(), text).is_ok();
    let deal = |seed| {
        let mut dice = Dice::new(Seed::numbered(seed, 0), 0);
        let (mut position, _) = found.start(&taken, &mut dice);
        if scenario != "campaign-for-canada" {
            return Some(view(&*position));
        } else if at_cards {
            let view = view(&*position);
            return accepts(&*view, "play 1; play 2; play 3; play supply 2").then_some(view);
        }
        let card = |&seat| {
            (seat, Draft { lines: vec![format!("play {}", if seat == own { 3 } else { 1 })] })
        };
        position.apply(&taken.iter().map(card).collect::<Vec<_>>(), &mut dice);
        let view = view(&*position);
        let attacks = accepts(&*view, "gates: st johns") || accepts(&*view, "howe: springfield");
        (attacks && view.read_back(&Draft::default()).contains("of 3 actions")).then_some(view)
    };
    (1..2000).find_map(deal).unwrap()
}

/// What a text would do. If `typed` gives no number, any range will do.
fn effect(view: &dyn View, text: &str, typed: &str) -> Option<String> {
    const NUMBERS: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let mut draft = view.check(&Draft::default(), text).ok()?;
    let is_number = |word: &str| word.parse::<u8>().is_ok() || NUMBERS.contains(&word);
    if !typed.to_lowercase().split(|c: char| !c.is_alphanumeric()).any(is_number) {
        for line in &mut draft.lines {
            for (signal, range) in ["engage", "keep away"]
                .into_iter()
                .flat_map(|it| (1..=30).rev().map(move |n| (it, n)))
            {
                *line = line.replace(&format!("{signal} {range}"), &format!("{signal}  5"));
            }
        }
    }
    // Neither the order of the lines nor that of the names in one changes what is done.
    let sorted = |line: &str| {
        let (who, what) = line.split_once(':').unwrap_or(("", line));
        let mut names: Vec<&str> = who.split([' ', ',', '*']).collect();
        names.sort_unstable();
        names.concat() + what
    };
    let mut lines: Vec<String> = view.read_back(&draft).lines().map(sorted).collect();
    lines.sort();
    Some(lines.join("\n"))
}

/// What is offered in place of a text that is refused.
#[track_caller]
fn readings(view: &dyn View, text: &str) -> Vec<String> {
    view.check_or_offer(&Draft::default(), text).expect_err(text).readings
}

fn fate(view: &dyn View, typed: &str, means: &str) -> Fate {
    let (text, _) = view.split_done(typed);
    let taken = effect(view, text, typed);
    let meant: Vec<_> = means.split('|').filter_map(|it| effect(view, it, typed)).collect();
    let is_meant =
        |reading: &String| effect(view, reading, typed).is_some_and(|it| meant.contains(&it));
    match taken {
        Some(effect) if meant.contains(&effect) => Fate::Understood,
        None if means.split('|').any(|it| it.trim() == "refuse") => Fate::RightlyRefused,
        _ if meant.is_empty() && means != "refuse" => Fate::Mislabelled,
        Some(_) => Fate::Misread,
        None if readings(view, text).iter().any(is_meant) => Fate::Offered,
        None => Fate::Refused,
    }
}

/// Each row's fate, with a line that says what it came to.
fn measure(file: &Path) -> Vec<(Fate, String)> {
    let mut views = HashMap::new();
    let text = std::fs::read_to_string(file).unwrap();
    let row = |line: &str| {
        let [scenario, side, typed, means] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("`{line}` needs four columns");
        };
        let at_cards = means.starts_with("play ") || means == "hand";
        let key = (scenario.to_owned(), side.to_owned(), at_cards);
        let view = views.entry(key).or_insert_with(|| opening(scenario, side, at_cards));
        let checked = view.check(&Draft::default(), view.split_done(typed).0);
        let outcome = checked.map_or_else(|why| format!("✗ {why}"), |draft| draft.text());
        (fate(&**view, typed, means), format!("{side}\t{typed}\t{means}\t{outcome}"))
    };
    text.lines().skip(1).filter(|line| !line.is_empty()).map(row).collect()
}

fn cases(name: &str) -> Vec<(Fate, String)> {
    measure(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/plain_orders/{name}.tsv")))
}

#[track_caller]
fn all_end_as(rows: &[(Fate, String)], fates: &[Fate]) {
    let others: Vec<_> = rows.iter().filter(|(fate, _)| !fates.contains(fate)).collect();
    assert!(!rows.is_empty() && others.is_empty(), "{others:#?}");
}

/// Prints the figures of the files in `ADJUTANT_PHRASINGS`, and each row that is not understood.
#[test]
#[ignore = "a measurement"]
fn measure_phrasings() {
    for file in std::env::split_paths(&std::env::var_os("ADJUTANT_PHRASINGS").unwrap()) {
        let rows = measure(&file);
        for (fate, line) in rows.iter().filter(|(fate, _)| *fate != Fate::Understood) {
            println!("{fate:?}\t{line}");
        }
        let count = |fate| rows.iter().filter(|it| it.0 == fate).count();
        let [understood, asked, refused, misread] =
            [Fate::Understood, Fate::Offered, Fate::Refused, Fate::Misread].map(count);
        let all = understood + asked + refused + misread;
        println!(
            "{}: of {all}, {understood} understood ({:.1}%), {asked} asked, {refused} refused, \
             {misread} misread. Also {} rightly refused, and {} with no legal meaning.",
            file.display(),
            100.0 * understood as f64 / all as f64,
            count(Fate::RightlyRefused),
            count(Fate::Mislabelled),
        );
    }
}

#[test]
fn every_phrasing_of_the_sample_is_understood() {
    all_end_as(&cases("sample"), &[Fate::Understood]);
}

/// "Arnold's column" may be one block or two, so such a row ends on a button.
#[test]
fn every_phrasing_of_the_batches_is_understood_or_offered() {
    for batch in 1..=7 {
        let fates = [Fate::Understood, Fate::Offered, Fate::RightlyRefused];
        all_end_as(&cases(&format!("batch-{batch}")), &fates);
    }
}

/// The vocabulary is not fitted to this batch, so that it stays a fair sample.
#[test]
fn no_phrasing_of_the_last_batch_is_misread() {
    let fates = [Fate::Understood, Fate::Offered, Fate::Refused, Fate::RightlyRefused];
    all_end_as(&cases("batch-8"), &fates);
}

#[test]
fn no_word_that_changes_the_meaning_is_dropped() {
    all_end_as(&cases("traps"), &[Fate::Understood, Fate::RightlyRefused]);
}

#[test]
fn the_tactics_of_sail_are_understood_in_plain_words() {
    all_end_as(&cases("tactics"), &[Fate::Understood, Fate::RightlyRefused]);
}

const SIDES: [(&str, &str); 5] = [
    ("sadras", "british"),
    ("suffren-v-hughes", "british"),
    ("campaign-for-canada", "american"),
    ("under-a-black-flag", "pilots"),
    ("vimeiro", "french"),
];

#[test]
fn to_pass_adds_nothing_to_the_draft() {
    for (scenario, side) in SIDES {
        let view = opening(scenario, side, false);
        for typed in ["pass", "Carry on!", "no orders, thanks", "I'll pass this turn"] {
            assert_eq!(
                view.check(&Draft::default(), typed),
                Ok(Draft::default()),
                "{scenario}: {typed}"
            );
        }
    }
}

#[test]
fn what_a_read_back_prints_can_be_typed_back() {
    let sail = "van: engage 2, full sail, target heros; rear: keep away 7, hold fire; centre: \
                withdraw regardless, fire rigging within 4, grapple at will; hughes: shift to hero";
    for (nth, orders) in [
        (0, sail),
        (1, sail),
        (0, "all: heading 5 in succession; hughes: group; all: move second"),
        (0, "all: tack in succession"),
        (0, "van: attack van; centre: break the line at ajax; rear: rake; isis: rake heros"),
        (0, "van: weather gauge; centre: parallel 4; rear: double ajax; isis: cover hero"),
        (0, "van: engage 1, fire within 2; exeter: tack; isis: back; rear: withdraw"),
        (0, "all: starboard together; monmouth: starboard, ahead 1; exeter: to 2621"),
        (2, "ticonderoga: st johns; putnam: ticonderoga via albany, forced; gates: retreat at 1"),
        (2, "all: ask"),
        (2, "gates: retreat round 2, take hits, fall back on albany; stark: hold fire"),
        (3, "start 60, sacrifice fins; left, fins right 2, wings evade"),
        (3, "escort f1 until contact"),
        (3, "chase p1"),
        (4, "junot: follow kellermann; kellermann: attack village via 80/76 via 50/80, line"),
        (4, "charlot: advance 66/26, line, face west, guns anstruther, rally all, two lines"),
        (4, "thomieres: skirmish reinforced, long; 86th 1: square; margaron: withdraw"),
        (4, "charlot: attack hill, face 100; thomieres: retire pines, skirmish none"),
        (4, "margaron: hold, face north; charlot: reserve, square; kellermann: retire"),
        (4, "kellermann: advance left of charlot; margaron: follow charlot; junot: to 92/45"),
    ] {
        let view = opening(SIDES[nth].0, SIDES[nth].1, false);
        let read_back =
            |text: &str| view.check(&Draft::default(), text).map(|it| view.read_back(&it));
        let printed = read_back(orders).unwrap();
        // Warnings, forecasts and tallies are not orders.
        let notes =
            ["⚠", "🎲", "Carrying on", "Ends at", "Escorts", "Beside", "Pirates from", "You could"];
        let is_order = |line: &&str| {
            !notes.iter().any(|it| line.starts_with(it))
                && !line.contains(" used")
                && !line.contains("on autopilot")
        };
        let typed =
            printed.lines().filter(is_order).collect::<Vec<_>>().join("\n").replace('*', "");
        assert_eq!(read_back(&typed).as_ref(), Ok(&printed), "{typed}");
    }
}

#[test]
fn a_doubt_is_answered_with_up_to_three_legal_readings() {
    for (nth, typed, meant) in [
        (0, "head west", &["all: heading 5 together", "all: heading 6 together"][..]),
        (
            0,
            "van: head west; rear retreat",
            &["van: heading 5 together; rear: withdraw", "van: heading 6 together; rear: withdraw"],
        ),
        (0, "retreet please", &["all: withdraw"]),
        (2, "washington's army to albany", &["Springfield: Albany", "Washington: Albany"]),
        (
            2,
            "march on boston",
            &["Springfield: Boston", "Portsmouth: Boston", "Springfield + Portsmouth: Boston"],
        ),
        (
            4,
            "margaron form up beside charlot",
            &["margaron: advance left of charlot", "margaron: advance right of charlot"],
        ),
        (4, "charlot hold fire", &[]),
    ] {
        let view = opening(SIDES[nth].0, SIDES[nth].1, false);
        assert_eq!(readings(&*view, typed), meant, "{typed}");
    }
}

#[test]
fn a_dash_between_names_is_asked_about_since_it_may_be_a_minus() {
    let canada = opening("campaign-for-canada", "american", false);
    assert_eq!(
        readings(&*canada, "springfield - ward: albany"),
        ["Washington + Putnam: Albany", "Springfield + Ward: Albany"]
    );
    for typed in ["all - monmouth: engage 2", "all-monmouth: engage 2"] {
        let all_but_one = &readings(&*opening("sadras", "british", false), typed)[0];
        assert!(all_but_one.starts_with("burford + eagle"), "{all_but_one}");
    }
}

#[test]
fn a_number_is_never_taken_for_another_or_for_a_name() {
    for (nth, typed) in [
        (0, "all: engage 0.5"),
        (2, "gates: retreat at 0.1"),
        (3, "left 4.5"),
        (4, "thomieres: advance 6.6/26"),
        (4, "thomieres: face 4.5"),
        (4, "thomieres: advance 20"),
    ] {
        let view = opening(SIDES[nth].0, SIDES[nth].1, false);
        assert!(view.check(&Draft::default(), typed).is_err(), "{typed}");
    }
}

#[test]
fn a_retreat_that_is_not_understood_is_never_answered_with_an_attack() {
    for nth in [0, 4] {
        let view = opening(SIDES[nth].0, SIDES[nth].1, false);
        for typed in [
            "run away like rabbits",
            "retreat attack",
            "don't foolishly engage",
            "flee yonder",
            "never ever ever charge",
        ] {
            let Err(refusal) = view.check(&Draft::default(), typed) else { panic!("{typed}") };
            let told = format!("{refusal} {:?}", readings(&*view, typed));
            assert!(!told.contains(": engage") && !told.contains(": attack"), "{typed}: {told}");
        }
    }
}

#[test]
fn an_order_for_what_the_rules_lack_is_told_so() {
    for (nth, typed, told) in [
        (0, "exeter ram heros", "cannot ram"),
        (0, "surround them", "No one signal"),
        (2, "fortify albany", "Nothing can be built"),
        (3, "slow down", "must always make its forced move"),
        (4, "charlot dig in", "cannot dig in"),
    ] {
        let refusal = opening(SIDES[nth].0, SIDES[nth].1, false).check(&Draft::default(), typed);
        assert!(refusal.as_ref().is_err_and(|it| it.why.contains(told)), "{typed}: {refusal:?}");
    }
}

#[test]
fn an_enemy_block_is_found_by_name_only_where_the_set_up_puts_it() {
    let view = opening("campaign-for-canada", "american", false);
    let said = |typed| view.check(&Draft::default(), typed).map(|draft| draft.text());
    let (howe, fraser) = (said("washington attack howe"), said("washington attack fraser"));
    assert_eq!(howe.as_deref(), Ok("Washington: Boston"));
    assert!(fraser.is_err_and(|it| it.why.starts_with("You cannot see")));
}

#[test]
fn the_rest_leaves_out_those_that_the_draft_has_ordered() {
    let view = opening("vimeiro", "french", false);
    let draft = view.check(&Draft::default(), "charlot: attack anstruther").unwrap();
    let draft = view.check(&draft, "cavalry retreat; everyone else hold").unwrap();
    assert_eq!(draft.lines[1], "margaron: retire; thomieres + kellermann: hold");
}
