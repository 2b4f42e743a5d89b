//! `/umpire` and `/table`.

use super::super::umpire::PROCEDURES;
use super::*;
use crate::engine::{Hand, Inputs, Ruling};

fn rule(name: &str, attack: &str, defence: &str, typed: &str) -> Result<Ruling, Refusal> {
    let procedure = PROCEDURES.iter().find(|procedure| procedure.name == name).unwrap();
    let inputs = Inputs(vec![("attack", attack.into()), ("defence", defence.into())]);
    (procedure.run)(&inputs, &mut Hand::new(typed, &mut Dice::loaded([5; 99]), "test")?)
}

#[test]
fn a_round_fires_in_order_and_a_block_that_is_hit_fires_fewer_dice() {
    let ruling = rule("round", "3B3 2c1", "3C2", "2 4 5 1 6 6 6").unwrap();
    assert_eq!(
        ruling.steps[0],
        "Round 1: attacking 3B3 rolls 2 4 5, 1 hit; defending 2C2 rolls 1 6, 1 hit; attacking \
         2C1 rolls 6 6, 0 hits."
    );
    assert_eq!(ruling.steps[1], "Left: attack 2B3 2C1, defence 2C2.");
}

/// The defender hits first half the time, and the attacker in half of the rest.
#[test]
fn the_odds_are_exact() {
    let round = rule("round", "1C3", "1C3", "").unwrap().odds.join("\n");
    for chance in [
        "the attackers are eliminated 50%",
        "the defenders are eliminated 25%",
        "both sides still stand 25%",
    ] {
        says(&round, chance);
    }
    // A quarter of a quarter of a quarter.
    says(
        &rule("battle", "1C3", "1C3", "").unwrap().odds[0],
        &format!("must retreat {}", crate::dice::Percent(1.0 / 64.0)),
    );
}

#[test]
fn a_block_that_cannot_be_read_is_named() {
    for attack in ["B2", "5B2", "3D2", "é"] {
        says(&rule("round", attack, "1C1", "").err().unwrap().why, "is not a block");
    }
    says(&rule("round", &"1C1 ".repeat(9), "1C1", "").err().unwrap().why, "1 to 8 blocks");
}

#[test]
fn the_published_tables_have_the_scenarios_rows() {
    let tables = super::super::umpire::tables().unwrap();
    let rows = |title: &str| {
        tables.iter().find(|table| table.title == title).unwrap().rows.headings.join(" ")
    };
    assert_eq!(rows("Canada weather"), "1 2 3–6");
    assert_eq!(rows("Winter attrition"), "1–2 3–6");
    assert_eq!(rows("Canadian sympathizers"), "1 2–6");
    assert_eq!(rows("Ordnance ships"), "1 2–5 6");
}
