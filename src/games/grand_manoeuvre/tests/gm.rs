//! A GM's edits and house tables.

use super::sketch::{Sketch, says};
use crate::engine::Viewer;

#[test]
fn every_example_of_an_edit_can_be_made() {
    let examples = Sketch::vimeiro().position().view(Viewer::Spectator).edits();
    assert_eq!(examples.len(), 9);
    for example in examples {
        let mut position = Sketch::vimeiro().position();
        position.edit(&example.order).unwrap();
    }
}

#[test]
fn an_edit_says_what_it_did_and_lasts() {
    let mut position = Sketch::vimeiro().position();
    assert_eq!(
        position.edit("86th 1: at 70/40, face south, line, shaken").unwrap(),
        "86th 1 is now at 70/40, facing 180°, in line, shaken."
    );
    says(
        position.view(Viewer::Spectator).unit("86th 1").unwrap(),
        "in line, shaken.\nAt 70/40 (open ground), facing south",
    );
    assert_eq!(position.edit("hill: french").unwrap(), "The French now hold Vimeiro hill.");
    Sketch::vimeiro()
        .edit("charlot: at 100/40; 3/32nd: square")
        .turns(1)
        .stands("3/82nd", 100.0, 42.0)
        .never_logs("3/32nd tests to form");
}

#[test]
fn a_faulty_edit_changes_nothing() {
    let mut position = Sketch::vimeiro().position();
    let before = position.save().unwrap();
    for (text, why) in [
        ("86th 1: shaken, at 43/55", "would stand on"),
        ("86th 1: shakn", "“shakn” is not a change"),
        ("3rd dragoons: square", "is not a change"),
        ("86th 1: bases 9", "1 to 6 bases"),
        ("turns: 0", "from 1 to 90"),
        ("hill: spanish", "`british` or `french`"),
        ("junot", "a name, a colon"),
    ] {
        says(position.edit(text).unwrap_err(), why);
    }
    assert_eq!(position.save().unwrap(), before);
}

#[test]
fn a_house_table_of_modifiers_changes_the_combat() {
    let mut sketch =
        Sketch::new("French\nNey 100/60 0: 69th, bases=3", "Austrian\nMack 100/64 180: Reisky");
    let mut position = sketch.position();
    let mut house = position.house_tables().remove(0);
    house.cells[4][0] = "many".into();
    says(
        position.replace_table(&house.title, &house).unwrap_err(),
        "Row three bases or fewer has “many”",
    );
    house.cells[4][0] = "-3".into();
    let filed = crate::tables::Table::from_kept(&house.to_csv()).unwrap();
    position.replace_table(&house.title, &filed).unwrap();
    sketch.battle = serde_json::from_str(&position.save().unwrap().json).unwrap();
    sketch.turns(1).logs("three bases or fewer -3");
}
