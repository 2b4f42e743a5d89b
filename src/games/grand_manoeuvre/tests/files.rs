//! Scenario files with mistakes in them.

use super::super::scenario::{BUILT_IN, Scenario};
use super::sketch::{Sketch, says};

#[test]
fn a_mistake_gets_its_line_and_its_cause() {
    for (good, bad, cause) in [
        ("turns = 18", "turns = 0", "turns must be from 1 to 90"),
        ("turns = 18", "turn = 18", "unknown field `turn`"),
        ("table = [120, 90]", "table = [nan, 90]", "each side of the table is 40 to 300 cm"),
        ("defender = \"British\"", "defender = \"Spanish\"", "the defender is British or French"),
        ("kind = \"wood\"", "kind = \"swamp\"", "unknown variant `swamp`, expected one of `hill`"),
        ("[[83, 4],", "[[inf, 4],", "a point of this wood is off the table"),
        ("at = [44, 23]", "at = [44, 48]", "would stand on"),
        ("at = [44, 23]", "at = [44, 2]", "would stand off the table"),
        ("name = \"Acland\"", "name = \"Fane\"", "the name Fane is used twice"),
        ("name = \"Acland\"", "name = \"@everyone\"", "cannot be used"),
        ("name = \"Acland\"", "name = \"Bucks and Oxon\"", "holds the word “and”"),
        (
            "kind = \"light cavalry\", bases = 2",
            "kind = \"light cavalry\", bases = 0",
            "must have 1 to 6 bases",
        ),
        (
            "kind = \"light cavalry\",",
            "kind = \"light cavalry\", formation = \"square\",",
            "cannot be in square",
        ),
        ("maddened_on = 6", "maddened_on = 1", "maddened_on must be from 2 to 6"),
    ] {
        let line = BUILT_IN[0].lines().position(|line| line.contains(good)).unwrap() + 1;
        let error = Scenario::read(&BUILT_IN[0].replacen(good, bad, 1))
            .err()
            .unwrap_or_else(|| panic!("{bad}"));
        says(&error.cause, cause);
        assert_eq!(error.line, Some(line), "{bad}");
    }
}

#[test]
fn a_scenario_can_set_its_own_modifiers() {
    let mut sketch = Sketch::with(
        "[combat]\n'three bases or fewer' = -2",
        "French\nNey 100/60 0: 69th, bases=3",
        "Austrian\nMack 100/64 180: Reisky",
    );
    sketch.turns(1).logs("three bases or fewer -2");
}

#[test]
fn the_manuals_example_is_a_scenario() {
    let manual = include_str!("../../../../docs/gms/grand-manoeuvre.md");
    let example = manual.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(Scenario::read(example).unwrap().opening.field.units.len(), 6);
}

#[test]
fn mistakes_are_listed_together() {
    let changes = [
        ("turns = 18", "turns = 0"),
        ("kind = \"wood\"", "kind = \"swamp\""),
        ("maddened_on = 6", "maddened_on = 1"),
        ("name = \"Acland\"", "name = \"Bucks and Oxon\""),
        ("kind = \"light cavalry\", bases = 2", "kind = \"light cavalry\", bases = 0"),
    ];
    let text = changes.iter().fold(BUILT_IN[0].to_owned(), |it, (a, b)| it.replacen(a, b, 1));
    let mut lines =
        changes.map(|(good, _)| BUILT_IN[0].lines().position(|it| it.contains(good)).unwrap() + 1);
    lines.sort_unstable();
    let error = Scenario::read(&text).err().unwrap();
    assert_eq!(error.each().filter_map(|it| it.line).collect::<Vec<_>>(), lines, "{error}");
}

#[test]
fn an_army_may_be_of_any_nation_and_its_drill_book_is_never_a_secret() {
    let with = |nation: &str| {
        let scenario = Scenario::read(&BUILT_IN[0].replacen("nation = \"French\"", nation, 1));
        let Scenario { opening, remarks, .. } = scenario.unwrap();
        let army = opening.field.armies.into_iter().find(|army| &*army.name != "British").unwrap();
        (army.name.to_string(), army.nation.to_string(), remarks.len())
    };
    assert_eq!(with("nation = \"french\""), ("French".into(), "French".into(), 0));
    assert_eq!(with("nation = \"Spanish\""), ("Spanish".into(), "Austrian".into(), 1));
    let polish = with("nation = \"Polish\"\ndrill = \"French\"");
    assert_eq!(polish, ("Polish".into(), "French".into(), 0));
}
