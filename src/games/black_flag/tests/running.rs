//! What a GM uses: the scenario file, edits, the house table and `/umpire`.

use super::sketch::{Mission, has, scenario};
use crate::dice::Dice;
use crate::engine::{Hand, Inputs, SeatId};
use crate::games::black_flag::board::Ending;
use crate::games::black_flag::scenario::{BUILT_IN, Scenario};
use crate::games::black_flag::{gm, options, umpire};
use crate::tables::Table;

fn changed(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(BUILT_IN[0].to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

#[test]
fn a_file_varies_the_convoy_the_enemies_and_the_rewards() {
    let text = changed(&[
        ("[2, 3, 4, 5]", "[3, 3, 3, 3]"),
        ("spacing = 16", "spacing = 20"),
        ("1 = \"Harasser\"", "1 = \"Pirate Ravager (+5 Hull)\""),
        ("Ravager = 4000", "ravager = 9000"),
    ]);
    let board = Scenario::read(&text).unwrap().set_up(&[SeatId(0)]);
    assert!(board.freighters.iter().map(|freighter| freighter.at.x()).eq([25.0, 45.0, 65.0]));
    assert_eq!(board.terms.rewards.bounty(&board.terms.enemies[1]), 9000 + 5 * 250);
}

#[test]
fn a_mistake_in_a_file_is_named_with_its_line() {
    let cases = [
        ("pilots = 4", "pilots = 9", "pilots must be from 1 to 4"),
        ("spacing = 16", "spacing = 14", "spacing must be from 15 to 16"),
        ("[2, 3, 4, 5]", "[2, 3]", "freighters needs a number for each size of crew"),
        ("[1, 2, 3, 4]", "[1, 2, 0, 4]", "pirates must be from 1 to 8"),
        ("4 = \"Marauder\"", "4 = \"Marader\"", "did you mean Marauder?"),
        ("4 = \"Marauder\"", "4 = \"Marauder +5 Evasion\"", "up to +20 Hull and +4 Evasion"),
        ("4 = \"Marauder\"", "9 = \"Marauder\"", "no such face"),
        ("mission = 15000", "mission = -1", "mission must be from 0 to 100000"),
        ("tokens = 2", "escorts = 2", "unknown field `escorts`"),
        ("pilots = 4", "ship = \"barge\"\npilots = 4", "ship is Scout, Fighter, Gunship or Heavy"),
    ];
    for (old, new, cause) in cases {
        let error = Scenario::read(&changed(&[(old, new)])).err().unwrap();
        has(&error.cause, cause);
        assert_eq!(
            error.line,
            BUILT_IN[0].lines().position(|line| line.contains(old)).map(|index| index + 1),
            "{new}"
        );
    }
}

#[test]
fn missions_at_the_limits_of_the_file_are_flown_to_an_end_and_drawn() {
    let least = [
        ("[2, 3, 4, 5]", "[1, 1, 1, 1]"),
        ("spacing = 16", "spacing = 64"),
        ("tokens = 2", "tokens = 0"),
    ];
    let most = [
        ("[2, 3, 4, 5]", "[5, 5, 5, 5]"),
        ("[1, 2, 3, 4]", "[8, 8, 8, 8]"),
        ("tokens = 2", "tokens = 4"),
    ];
    for (changes, pilots) in [(least, 4), (most, 1), (most, 4)] {
        let mut mission = Mission::of("");
        mission.board = Scenario::read(&changed(&changes))
            .unwrap()
            .set_up(&(0..pilots).map(SeatId).collect::<Vec<_>>());
        while let Some(next) = mission.board.awaited().first().map(|pilot| pilot.id.0) {
            mission.order_for(next, "");
            assert!(
                mission.board.round <= 13,
                "a freighter that is never escorted is out in 13 rounds"
            );
        }
        assert!(mission.board.ending.is_some());
        has(&mission.view(0).draw(None, None).unwrap()[0].alt, "A tactical display");
    }
}

#[test]
fn options_that_clash_are_refused() {
    has(&options::take(&scenario("solo"), "trio").err().unwrap().why, "one size of crew");
    has(&options::take(&scenario("scout"), "heavy").err().unwrap().why, "one ship");
}

#[test]
fn every_example_of_an_edit_works_and_a_bad_one_changes_nothing() {
    let board = Mission::of("solo").with("add Harasser").board;
    for example in gm::examples(&board) {
        gm::edit(&mut board.clone(), &example.order).unwrap();
    }
    let bad = [
        ("anvil 1 hull 99", "1 to 15"),
        ("anvil 1 hull 1.2", "1 to 15"),
        ("p1 at 40/nan", "A place is like"),
        ("f1 hull 2", "not an edit for F1"),
        ("", "no ship"),
    ];
    for (edit, why) in bad {
        let mut edited = board.clone();
        has(&gm::edit(&mut edited, edit).unwrap_err().why, why);
        assert_eq!(serde_json::to_string(&edited).unwrap(), serde_json::to_string(&board).unwrap());
    }
}

#[test]
fn an_edit_that_decides_the_mission_says_so() {
    let mut board = Mission::of("solo").with("f1 captured").board;
    assert_eq!(
        gm::edit(&mut board, "F2 captured").unwrap(),
        "F2 is captured. That ends the mission."
    );
    assert_eq!(board.ending, Some(Ending::ConvoyTaken));
}

#[test]
fn a_house_enemy_table_brings_the_next_wave() {
    let mut mission = Mission::of("solo");
    let csv = gm::house_tables(&mission.board)[0].to_csv();
    let house = |ship| Table::from_kept(&csv.replacen("Harasser", ship, 1)).unwrap();
    has(
        &gm::replace_table(&mut mission.board, "Enemy ships", &house("Galleon")).unwrap_err().why,
        "Roll 1 has “Galleon”",
    );
    gm::replace_table(&mut mission.board, "Enemy ships", &house("Ravager +9 Hull")).unwrap();
    has(&mission.with_dice([1]).order("straight"), "Die 1: Ravager +9 Hull.");
}

fn ruling(name: &str, inputs: &[(&'static str, &str)], dice: &str) -> String {
    let procedure = umpire::PROCEDURES.iter().find(|procedure| procedure.name == name).unwrap();
    let inputs = Inputs(inputs.iter().map(|&(name, value)| (name, value.to_owned())).collect());
    let ruling =
        (procedure.run)(&inputs, &mut Hand::new(dice, &mut Dice::loaded([]), "test").unwrap())
            .unwrap();
    format!("{} | {} | {}", ruling.verdict, ruling.steps.join(" "), ruling.odds.join(". "))
}

#[test]
fn the_umpire_works_out_a_steal_an_attack_and_a_wave() {
    let steal = ruling("steal", &[], "9 2 0 1 3 4");
    has(&steal, "The pirate is repelled | Pirate, counting evens: Critical 2 Blank = 2.");
    has(&steal, "captured 38.7%");
    let ravager =
        ruling("attack", &[("weapon", "ravager"), ("evasion", "2"), ("from", "rear")], "3 2 9");
    has(&ravager, "5 damage, and 1 part disabled");
    // Three dice that each miss 3 times in 10.
    has(&ravager, "**0** 2.7%");
    let wave = ruling("wave", &[("pilots", "2"), ("resolve", "true")], "5 0 0 9");
    has(&wave, "Marauder, Ravager | P1. Die 5: Marauder +2 Hull, so Hull 10 and Evasion 2.");
    has(&wave, "Cowardly: flees below 50% of its Hull, so at 4 or less.");
}
