//! A GM's edits and house tables.

use super::super::gm::{house_tables, replace_table};
use super::*;
use crate::engine::{self, Editable};

#[test]
fn an_edit_shifts_a_block_sets_its_strength_or_changes_the_weather() {
    let mut campaign = Campaign::opening().acting(British);
    for edit in
        ["gates: albany", "gates: strength 1", "peters: prisoner", "ward: pool", "weather: severe"]
    {
        engine::edit::<Liberty>(&mut campaign.state, edit).unwrap();
    }
    assert_eq!(
        ["Gates", "Peters", "Ward"].map(|block| campaign.where_is(block)),
        ["Albany 1", "prisoner", "pool"]
    );
    campaign.refuses(British, "grey: springfield", "In severe storms");
}

#[test]
fn an_edit_cannot_make_a_position_that_play_could_not() {
    let mut campaign = Campaign::opening().acting(American);
    let why = |campaign: &Campaign, edit| {
        Liberty::parse_edit(&campaign.state.view(None), edit).err().unwrap().why
    };
    says(&why(&campaign, "gates: boston"), "The enemy is in Boston");
    says(&why(&campaign, "hood: montreal"), "must be in a port");
    says(&why(&campaign, "gates: strength 4"), "from 1 to 3");
    says(&why(&campaign, "gates: strength 0.2"), "from 1 to 3");
    says(&why(&campaign, "gates"), "An edit gives");
    campaign.order(American, "ticonderoga: st johns");
    says(&why(&campaign, "peters: pool"), "while a battle is pending");
}

#[test]
fn a_house_table_corrects_the_blocks_of_a_running_game() {
    let mut campaign = Campaign::opening().acting(American);
    let mut table = house_tables(&campaign.state).remove(1);
    table.cells[1] = ["foot", "2", "A4", "9"].map(String::from).into();
    says(
        &replace_table(&mut campaign.state, "American blocks", &table).unwrap_err().why,
        "Ward with Move",
    );
    table.cells[1][3] = "2".into();
    replace_table(&mut campaign.state, "American blocks", &table).unwrap();
    says(&campaign.turn("ward: boston", ""), "Ward 2 (A4) rolls");
}

#[test]
fn trying_out_a_pair_of_edits_does_not_find_a_hidden_block() {
    let tried = |blocks| {
        let mut position = position(&Campaign::sketch(British, blocks).state);
        ["wooster: pool", "carleton: albany"].map(|edit| position.edit(edit))
    };
    let (found, missed) =
        (tried("Albany: Wooster; Coos: Stark"), tried("Albany: Stark; Coos: Wooster"));
    assert!(found[1].is_err());
    assert_eq!(found, missed);
}
