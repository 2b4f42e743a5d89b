//! `/umpire` and `/table`.

use super::super::umpire::{PROCEDURES, tables};
use super::sketch::says;
use crate::dice::Dice;
use crate::engine::{Hand, Inputs, Refusal};

/// Runs a line such as `rally | class:C | general:good`, with these dice typed in.
fn attempt(line: &'static str, dice: &str) -> Result<String, Refusal> {
    let mut parts = line.split(" | ");
    let name = parts.next().unwrap();
    let procedure = PROCEDURES.iter().find(|procedure| procedure.name == name).unwrap();
    let inputs = Inputs(
        parts
            .filter_map(|part| part.split_once(':'))
            .map(|(name, value)| (name, value.to_owned()))
            .collect(),
    );
    assert!(
        inputs.0.iter().all(|(name, _)| procedure.inputs.iter().any(|input| input.name == *name)),
        "{line}"
    );
    let mut none = Dice::loaded([]);
    let ruling = (procedure.run)(&inputs, &mut Hand::new(dice, &mut none, "test")?)?;
    assert_eq!(none.drawn(), 0, "{line} needs more dice than {dice}");
    Ok([vec![ruling.verdict], ruling.steps, ruling.odds].concat().join("\n"))
}

#[track_caller]
fn rules(line: &'static str, dice: &str, words: &str) {
    says(attempt(line, dice).unwrap(), words);
}

#[test]
fn rally() {
    rules("rally | class:C | general:good", "3 3", "rallies to good order 44.4%");
    rules("rally | class:C | general:good | broken:true", "3 2", "Fails, and is dispersed");
    rules("rally | class:C | general:good | under_guns:true", "", "It may not try");
    rules("rally | class:C | general:good | under_guns:true | behind_line:true", "3 3", "Rallies");
}

#[test]
fn class_tests_and_initiative() {
    rules("test | class:A", "1", "1, class A +2 = 3, needing 3: failed on a natural 1");
    rules(
        "test | class:E | for:square | disordered:true",
        "6",
        "Forms square\nDie 6, class E -2, in line -1, disordered -1 = 2",
    );
    rules("test | class:C | for:manoeuvre | formation:débandade", "4", "Not done, and it stands");
    rules("initiative | general:average | distance:15", "", "The order works at once");
    rules("initiative | general:average | distance:45", "4", "Obeyed after 2 turns on the road");
    rules("initiative | general:regimental", "5", "failed 83.3%");
}

#[test]
fn moves() {
    rules("move | unit:column", "", "10 cm");
    rules("move | unit:march column alone | ground:road wood", "", "18 cm\n");
    rules("move | unit:cavalry | ground:wood", "", "8 cm, on a class test");
    rules("move | unit:line, disordered | ground:stream", "", "4 cm\n");
    rules("move | unit:horse guns | ground:wood", "", "It cannot enter");
}

#[test]
fn deploying() {
    rules(
        "deploy | nation:Austrian | troops:Jäger | option:open order",
        "",
        "4 bases of class C\nClass D when formed",
    );
    rules(
        "deploy | nation:Austrian | troops:grenzer | option:open order | year:1805",
        "",
        "Not allowed",
    );
    rules("deploy | nation:Russian | troops:jager", "", "3 × massed jager -1");
    rules(
        "deploy | nation:British | troops:B line | option:reinforced",
        "",
        "1 × light troops, 1 × centre company -1",
    );
    rules("deploy | nation:Prussian | year:1806", "", "for the whole regiment");
}

#[test]
fn skirmishing() {
    rules(
        "skirmish | range:4 | base:B rifle | enemy:third rank, cover",
        "4 4",
        "4, class B +1, enemy in cover -1, rifle at close quarters -2 = 2",
    );
    rules("skirmish | range:6 | base:reserve | enemy:formed D", "5", "The target is disordered");
    rules("skirmish | range:9", "", "Out of range");
}

#[test]
fn artillery() {
    // A 6, a failed test and a 6: 1/6 x 2/6 x 1/6.
    rules("artillery | range:30", "6 2 6", "battle-maddened 0.9%");
    rules("artillery | range:30 | maddened_on:7", "6 2", "Shaken and disordered");
    rules("artillery | range:12 | guns:light single | target:march column, shaken", "6", "Broken");
    rules("artillery | range:31 | guns:light", "", "Out of range");
}

#[test]
fn combat_odds_in_36ths() {
    // Even, the defender loses by 5 once, by 3-4 five times and by 1-2 nine times; at +2, six, nine
    // and eleven.
    for odds in [
        "defender is broken, and falls back 6 cm 2.8%",
        "shaken and disordered, and falls back 6 cm 13.9%",
        "defender is disordered 25%",
        "goes on 16.7%",
    ] {
        rules("combat", "3 3", odds);
    }
    for odds in [
        "defender is broken, and falls back 6 cm 16.7%",
        "defender is disordered 30.6%",
        "goes on 11.1%",
        "attacker is disordered 13.9%",
    ] {
        rules("combat | attacker:flank", "3 3", odds);
    }
    rules(
        "combat | attacker:heavy cavalry | defender:D square",
        "6 4",
        "Attacker is disordered, and falls back 12 cm",
    );
}

#[test]
fn reaction() {
    rules(
        "reaction | general:poor | units:4 | shaken:2 | broken:1 | commander:true",
        "3",
        "3, other units shaken or worse -2, commander near +1 = 2",
    );
    rules("reaction | general:good | units:3 | broken:2", "", "Is beaten");
    assert!(attempt("reaction | general:good | units:1 | shaken:2", "").is_err());
}

#[test]
fn a_slip_in_a_description_is_refused_with_the_words_that_it_takes() {
    let refusal = attempt("combat | attacker:B colum", "").unwrap_err();
    says(&refusal, "In `attacker:`, “colum” is unknown");
    says(&refusal, "line, column, march column");
    says(attempt("combat | attacker:B C", "").unwrap_err(), "contradicts");
    says(attempt("rally | class:C | general:good", "7 1").unwrap_err(), "cannot show 7");
}

#[test]
fn the_tables_agree_with_the_rules() {
    let cell = |title: &str, row, column| {
        tables()
            .unwrap()
            .into_iter()
            .find(|card| card.title == title)
            .unwrap()
            .cell(row, column)
            .to_owned()
    };
    assert_eq!(cell("Rally chances", 2, 1), "44.4%");
    assert_eq!(cell("Weapon ranges", 1, 1), "12");
    assert_eq!(cell("Skirmisher bases", 0, 1), "●○");
    assert_eq!(cell("Formed combat modifiers", 8, 0), "+2");
}
