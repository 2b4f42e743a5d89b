//! A GM's edits and house tables.

use crate::dice::{Dice, Seed};
use crate::engine::{self, Editable, Game, Presentation, SeatId, Viewer};
use crate::games::flying_colors::FlyingColors as Fc;
use crate::games::flying_colors::battle::Battle;
use crate::games::flying_colors::gm::{examples, house_tables, replace_table};
use crate::games::flying_colors::orders::Plan;
use crate::games::flying_colors::ship::{FleetId, Ship};
use crate::games::flying_colors::tables::Aim;
use crate::tables::{ReadOptions, Table};

fn sadras() -> Battle {
    let scenario = Fc::read_scenario(include_str!("../../../../scenarios/sadras.toml")).unwrap();
    Battle::new(scenario.opening)
}

fn edit(battle: &mut Battle, text: &str) -> String {
    engine::edit::<Fc>(battle, text).unwrap()
}

fn ship<'b>(battle: &'b Battle, name: &str) -> &'b Ship {
    battle.board.ships.iter().find(|ship| &*ship.name == name).unwrap()
}

#[test]
fn each_kind_of_edit_does_what_it_says() {
    let mut battle = sadras();
    edit(&mut battle, "Move burford to B3010, heading 2");
    assert_eq!(ship(&battle, "Burford").berth.to_string(), "B3010 heading 2");
    edit(&mut battle, "damage Eagle hull 3, 2 rigging and fire");
    let said = edit(&mut battle, "repair eagle hull 1 fire");
    assert!(
        said.starts_with("Eagle has 2 hull hits and 2 rigging hits, in place of 3 hull hits"),
        "{said}"
    );
    assert!(edit(&mut battle, "remove superb").contains("Hughes shifts to"));
    assert_eq!(battle.board.fighting(FleetId::First).count(), 8);
    edit(&mut battle, "add british superb at B3410 heading 4");
    edit(&mut battle, "add british victory at B3610 heading 4");
    assert_eq!(battle.board.fighting(FleetId::First).count(), 10);
    assert_eq!(
        edit(&mut battle, "wind toward 2 calm"),
        format!("The wind blows {}.", battle.board.wind)
    );
    assert_eq!(battle.board.wind.toward.number(), 2);
}

#[test]
fn a_ship_with_a_number_in_her_name_can_be_edited() {
    let mut battle = sadras();
    let burford = ship(&battle, "Burford").id;
    battle.board[burford].name = "Eagle 2".into();
    edit(&mut battle, "damage eagle 2 hull 3");
    edit(&mut battle, "move eagle 2 to B3010");
    edit(&mut battle, "damage eagle hull 1");
    assert_eq!([battle.board[burford].hull_hits, ship(&battle, "Eagle").hull_hits], [3, 1]);
    assert_eq!(battle.board[burford].berth.bow.to_string(), "B3010");
}

#[test]
fn an_edit_that_the_rules_could_not_hold_is_refused_with_its_cause() {
    let view = sadras().lookout(None);
    for (text, why) in [
        ("move Burford to B2608", "share a hex"),
        ("move Burford to D2608", "not on this scenario's sheets"),
        ("move Burford to B3010 heading 7", "from 1 to 6"),
        ("move Burfrod to B3010", "Did you mean Burford?"),
        ("damage Eagle rigging 200", "at most"),
        ("damage Eagle hull 1.5", "Give each part and its hits"),
        ("repair Eagle hull 1", "only 0"),
        ("add British Eagle at B3010 heading 1", "already in the battle"),
        ("add Victory at B3010 heading 1", "British or French"),
        ("wind north", "toward 1 to 6"),
        ("sink Eagle", "starts with move"),
    ] {
        let refusal = Fc::parse_edit(&view, text).err().unwrap().to_string();
        assert!(refusal.contains(why), "{text}: {refusal}");
    }
}

#[test]
fn a_battle_plays_to_its_end_with_every_example_made_along_the_way() {
    let mut battle = sadras();
    let mut dice = Dice::new(Seed::numbered(6, 0), 0);
    let mut made = 0;
    while battle.board.ending.is_none() {
        let examples = examples(&battle.board);
        let example = &examples[(battle.board.turn as usize - 1) % examples.len()].order;
        if engine::edit::<Fc>(&mut battle, example).is_ok() {
            made += 1;
        }
        let plan = |seat| {
            let view = Fc::view(&battle, Viewer::Seat(seat));
            let add = |plan, order| Fc::check(&view, &plan, order).ok().unwrap();
            let plan = Fc::autopilot(&view).iter().fold(Plan::default(), add);
            (seat, Plan { until_contact: false, ..plan })
        };
        let plans = [SeatId(0), SeatId(1)].map(plan).into();
        Fc::apply(&mut battle, plans, &mut dice);
    }
    assert!(made >= 6);
    Fc::draw(&battle.lookout(None), None, None).unwrap();
}

/// As a GM would send it back: through its CSV, with one cell changed.
fn house(battle: &Battle, nth: usize, row: usize, column: usize, cell: &str) -> (String, Table) {
    let old = house_tables(&battle.board).remove(nth);
    let mut table = Table::read(old.to_csv().as_bytes(), &ReadOptions::default()).unwrap().table;
    table.cells[row][column] = cell.into();
    (old.title, Table::from_kept(&table.to_keep().unwrap()).unwrap())
}

#[test]
fn a_house_table_changes_only_the_cells_that_differ_and_only_this_battle() {
    let mut battle = sadras();
    for (nth, cell) in [(0, "30°"), (1, "9HM"), (2, "7R*")] {
        let mut expected: Vec<_> =
            house_tables(&battle.board).into_iter().map(|table| table.cells).collect();
        expected[nth][3][1] = cell.into();
        let (title, table) = house(&battle, nth, 3, 1, cell);
        replace_table(&mut battle.board, &title, &table).unwrap();
        assert_eq!(
            house_tables(&battle.board).into_iter().map(|table| table.cells).collect::<Vec<_>>(),
            expected
        );
    }
    assert_eq!(battle.board.tables.hit_cell(Aim::Hull, 2, 0).hull, 9);
    assert_ne!(sadras().board.tables.hit_cell(Aim::Hull, 2, 0).hull, 9);
}

#[test]
fn a_faulty_house_table_names_its_cell() {
    let mut battle = sadras();
    for (nth, column, cell, why) in [
        (0, 1, "lots", "Row 3, column 2"),
        (1, 1, "3", "like 2HR"),
        (1, 1, "1-2H", "like 2HR"),
        (1, 1, "HH", "like 2HR"),
        (1, 0, "H", "cannot change"),
    ] {
        let (title, table) = house(&battle, nth, 3, column, cell);
        let refusal = replace_table(&mut battle.board, &title, &table).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
    let (_, other) = house(&battle, 0, 0, 0, "1°");
    assert!(
        replace_table(&mut battle.board, "Hull hits", &other)
            .unwrap_err()
            .why
            .contains("must stay")
    );
}
