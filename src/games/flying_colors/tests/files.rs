//! Reading a scenario file.

use crate::games::flying_colors::scenario::Scenario;
use crate::games::flying_colors::ship::FleetId;

const SADRAS: &str = include_str!("../../../../scenarios/sadras.toml");

fn mistake(right: &str, wrong: &str) -> (usize, String) {
    assert!(SADRAS.contains(right));
    let error = Scenario::read(&SADRAS.replacen(right, wrong, 1)).err().unwrap();
    let line = SADRAS.lines().position(|line| line.contains(right)).unwrap() + 1;
    assert_eq!(error.line, Some(line), "{error}");
    (line, error.cause)
}

#[test]
fn at_sadras_both_lines_head_4_and_lie_26_columns_apart() {
    let board = Scenario::read(SADRAS).unwrap().opening;
    assert_eq!(FleetId::BOTH.map(|fleet| board.roster(fleet).count()), [9, 12]);
    assert!(board.ships.iter().all(|ship| ship.berth.heading.number() == 4));
    assert_eq!(board.gap(), 26);
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    for (right, wrong, cause) in [
        ("Burford", "Burfrod", "did you mean Burford?"),
        ("B2606-2605", "B2608-2607", "share a hex with Monmouth"),
        ("B2606-2605", "B2606-2604", "next to the bow"),
        ("B2606-2605", "C2606-2605", "not on this scenario's sheets"),
        ("Hughes 3-7-3", "Hughes", "Rank-Range-Quality"),
        ("Hughes 3-7-3", "@here 3-7-3", "a name is"),
        ("toward = 6", "toward = 7", "from 1 to 6"),
        ("turns = 12", "trns = 12", "unknown field"),
        ("turns = 12", "turns = 0", "from 1 to 200"),
        ("\"AB\"", "\"AC\"", "a run of the letters"),
        ("\"Eagle\"", "\"Burford\"", "already has a Burford"),
    ] {
        let (line, said) = mistake(right, wrong);
        assert!(said.contains(cause), "line {line}: {said}");
    }
}
