//! The manual's examples of orders, at Vimeiro, and slips in typing them.

use super::super::geometry::spot;
use super::super::troops::Formation;
use super::super::unit::BrigadeId;
use super::sketch::{Sketch, says};
use crate::engine::Draft;

const FRENCH: u8 = 1;

fn reads(text: &str, words: &str) {
    says(Sketch::vimeiro().read_back(FRENCH, text), words);
}

/// With 3s, which pass a class C test and miss at long range.
fn played(orders: &str, bounds: usize) -> Sketch {
    let mut sketch = Sketch::vimeiro();
    sketch.order(orders);
    (0..bounds).for_each(|_| _ = sketch.roll(&[3]));
    sketch
}

#[test]
fn attack_a_brigade_or_the_hill() {
    reads("thomieres: attack fane", "**Thomières**: attack Fane. *At once.*");
    reads("Thomières attack hill", "**Thomières**: attack Vimeiro hill.");
    says(&played("thomieres: attack fane", 2).report, "1/50th v. 86th 2");
}

#[test]
fn advance_and_form_on_arrival() {
    reads(
        "charlot: advance 66/26, line, face west",
        "advance to 66/26, and form line and face west on arrival",
    );
    let mut sketch = Sketch::vimeiro();
    sketch.battle.field.terms.bound = 1;
    assert_eq!(
        sketch.order("charlot: advance 66/26, line, face west").roll(&[3]).unit("3/82nd").formation,
        Formation::Column
    );
    let mut sketch = played("charlot: advance 66/26, line, face west", 2);
    assert_eq!(sketch.stands("3/82nd", 66.0, 28.0).unit("3/82nd").formation, Formation::Line);
}

#[test]
fn attack_by_a_waypoint_out_of_reserve() {
    let order = "kellermann: attack village via 90/67";
    reads(
        order,
        "attack Vimeiro via 90/67. *Leaving reserve takes an initiative test: 3+, 66.7% a turn.*",
    );
    let sketch = played(order, 2);
    let at = sketch.battle.field.brigades[6].guide.at;
    assert!(at.x < 80.0 && (at.y - 67.0).abs() < 2.0, "{at:?}");
}

#[test]
fn hold_reserve_and_retire() {
    reads("margaron: hold", "**Margaron**: hold.");
    reads("charlot: reserve", "**Charlot**: stand in reserve. *At once.*");
    let mut sketch = Sketch::vimeiro();
    sketch.order("margaron: retire 116/28").roll(&[4]).stands("3rd Dragoons", 116.0, 23.5);
}

#[test]
fn the_commander_follows_a_brigade_or_rides_to_a_place() {
    reads("junot: follow kellermann", "**Junot**: ride with Kellermann.");
    assert!(played("junot: follow kellermann", 1).battle.field.ride_to(BrigadeId(6)) < 6.0);
    assert_eq!(played("junot: to 92/45", 1).battle.field.armies[1].commander.at, spot(92.0, 45.0));
}

#[test]
fn skirmish_options_go_by_name() {
    reads("thomieres: skirmish reinforced, long", "skirmish reinforced (6 bases), at long range");
    assert_eq!(played("thomieres: skirmish reinforced, long", 1).screen("86th 2"), "C C-1");
    says(
        Sketch::vimeiro().refusal(FRENCH, "thomieres: skirmish 3"),
        "There is no skirmishing option called “3”",
    );
}

#[test]
fn guns_fire_once_in_range() {
    reads("charlot: guns anstruther", "guns on Anstruther");
    played("charlot: guns anstruther", 1).never_logs("Charlot battery at");
    played("charlot: guns anstruther, advance 80/26", 2).logs("Charlot battery at 97th");
}

#[test]
fn two_lines_and_rally_all() {
    reads("charlot: two lines, rally all", "hold; rally all; two lines");
    let sketch = played("charlot: two lines, rally all", 1);
    assert_eq!(
        (sketch.unit("3/32nd").pose.at.x.round(), sketch.unit("3/82nd").pose.at.x.round()),
        (98.0, 90.0)
    );
    reads("charlot: rally never", "rally never");
    reads("charlot: rally never; charlot: rally broken", "**Charlot**: hold. ");
}

#[test]
fn a_detached_battery_becomes_its_own_command_and_can_rejoin() {
    let order = "charlot battery: detach, advance 80/26";
    reads(
        order,
        "**Charlot battery** (a new command, under a regimental officer): advance to 80/26",
    );
    let mut sketch = played(order, 1);
    sketch.stands("Charlot battery", 80.0, 26.0).stands("3/82nd", 90.0, 28.0);
    sketch.edit("junot: at 85/26").order("charlot battery: rejoin").roll(&[3]);
    assert_eq!(sketch.unit("Charlot battery").brigade, sketch.unit("3/82nd").brigade);
}

#[test]
fn twin_units_are_numbered() {
    assert_eq!(played("86th 2: line", 1).unit("86th 2").formation, Formation::Line);
    let read_back = |text| Sketch::vimeiro().read_back(FRENCH, text);
    assert_eq!(read_back("86th: line"), read_back("86th 1 + 86th 2: line"));
    let both = played("86th 1 + 86th 2: line", 1);
    assert_eq!(["86th 1", "86th 2"].map(|it| both.unit(it).formation), [Formation::Line; 2]);
    says(Sketch::vimeiro().refusal(FRENCH, "86: line"), "could be 86th 1 or 86th 2");
}

#[test]
fn after_the_opening_thomieres_is_beyond_junots_reach_unless_one_has_closed() {
    says(
        played("junot: hold", 1).read_back(FRENCH, "thomieres: attack fane"),
        "cm to ride. From turn 5, it takes an initiative test: 4+, 50% a turn",
    );
    says(played("junot: to 92/45", 1).read_back(FRENCH, "thomieres: attack fane"), "*At once.*");
}

#[test]
fn a_slip_is_refused_with_the_order_that_was_meant() {
    let sketch = Sketch::vimeiro();
    for (typed, meant) in [
        ("tomieres: attack fane", "thomieres: attack fane"),
        ("thomieres: atack fane", "thomieres: attack fane"),
        ("thomieres atack fane", "thomieres: attack fane"),
        ("thomieres: attack fnae", "thomieres: attack fane"),
        ("charlot: colum", "charlot: column"),
        ("charlot: face wets", "charlot: face west"),
        ("charlot: skirmish reinfroced", "charlot: skirmish reinforced"),
        ("86th 1: attack fane", "86th 1: detach, attack fane"),
        ("kellermann: attack charlot", "kellermann: advance charlot"),
    ] {
        assert_eq!(sketch.refusal(FRENCH, typed).instead.as_deref(), Some(meant), "{typed}");
    }
}

#[test]
fn an_impossible_order_says_why() {
    let sketch = Sketch::vimeiro();
    for (typed, why) in [
        ("fane: hold", "Fane is the enemy's"),
        ("charlot: advance 130/26", "off the table, which runs from 0/0 to 120/90"),
        ("charlot: advance 6.5/26", "whole centimetres"),
        ("charlot: advance 86", "whole centimetres"),
        ("charlot: hold, attack fane", "says both `hold` and `attack fane`"),
        ("margaron: square", "Margaron cannot be in square"),
        ("kellermann: guns fane", "Kellermann has no guns"),
        ("junot: attack fane", "Junot is the commander"),
        ("charlot: detach", "Name the units to detach"),
        ("charlot: skirmish flanking", "needs `left` or `right`"),
    ] {
        says(sketch.refusal(FRENCH, typed), why);
    }
}

#[test]
fn all_means_every_brigade_that_can_obey() {
    let draft = Sketch::vimeiro()
        .view(FRENCH)
        .check(&Draft::default(), "all: skirmish reinforced")
        .unwrap();
    assert_eq!(draft.text(), "thomieres + charlot + kellermann: skirmish reinforced");
}

#[test]
fn suggestions_finish_what_is_typed() {
    let view = Sketch::vimeiro().view(FRENCH);
    let first = |typed| view.suggest(&Draft::default(), typed, 25).remove(0).order;
    assert_eq!(first("tho"), "thomieres: attack fane");
    assert_eq!(
        first("charlot: attack hill, skirmish re"),
        "charlot: attack vimeiro hill, skirmish reinforced"
    );
    assert_eq!(first("junot: follow k"), "junot: follow kellermann");
}

#[test]
fn every_order_and_edit_in_the_manuals_tables_is_accepted() {
    let manual = concat!(
        include_str!("../../../../docs/games/grand-manoeuvre.md"),
        include_str!("../../../../docs/gms/grand-manoeuvre.md"),
    );
    let examples = |heading: &str| -> Vec<&str> {
        let section = manual.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
        section
            .lines()
            .filter_map(|line| line.strip_prefix("| `")?.split('`').next())
            .filter(|it| it.contains(':'))
            .collect()
    };
    let (orders, edits) = (examples("Orders"), examples("Edits"));
    assert_eq!((orders.len(), edits.len()), (15, 7));
    for order in orders {
        Sketch::vimeiro().order(order);
    }
    for edit in edits {
        Sketch::vimeiro().edit(edit);
    }
}
