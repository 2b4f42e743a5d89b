//! The scenario's data, cards, weather and victory.

use super::*;
use crate::games::liberty::setup::Score;

#[test]
fn the_blocks_start_where_the_scenario_puts_them() {
    let campaign = Campaign::opening();
    let expected = "Cunningham=Quebec 2;Peters=St. Johns 2;Carleton=Montreal 2;Butler=Ft. Oswego \
         2;Mohawk=Ft. Niagara 2;Howe=Boston 3;Grant=Boston 3;Grey=Boston 3;Admiral Howe=Boston \
         3;Fraser=Canada convoy;Riedesel=Canada convoy;Philips=Canada convoy;Hood=Canada \
         convoy;Heister=Atlantic convoy;Knyphausen=Atlantic convoy;Ewald=Atlantic \
         convoy;Gates=Ft. Ticonderoga 2;Clinton=Ft. Ticonderoga 2;Arnold=Ft. Western \
         2;Morgan=Ft. Western 2;Washington=Springfield 2;Ward=Springfield 3;Putnam=Springfield \
         3;Stark=Portsmouth 3;Wooster=Albany 3;Wayne=pool;Greene=pool;Dickinson=pool";
    for (block, place) in expected.split(';').filter_map(|pair| pair.split_once('=')) {
        assert_eq!(campaign.where_is(block), place, "{block}");
    }
    assert_eq!(setup().labels.len(), 28);
}

#[test]
fn the_map_is_connected_and_ends_at_the_row_from_niagara_to_boston() {
    let (campaign, setup) = (Campaign::opening(), setup());
    let sides: usize = setup.places.iter().map(|place| place.sides.len()).sum();
    assert_eq!((setup.places.len(), sides / 2), (30, 66));
    let distances = setup.distances([campaign.hex("Boston")]);
    assert!(setup.hexes().all(|hex| distances[hex] < 10));
    for town in ["Boston", "Springfield", "Albany", "Stanwix", "Niagara"] {
        assert_eq!(setup[campaign.hex(town)].row, 0, "{town}");
    }
}

#[test]
fn the_british_start_with_8_supply_points_and_the_americans_with_5() {
    let board = Campaign::opening().state.board;
    assert_eq!(board.score(), Score { supply: 8, towns: 2 });
    assert_eq!(board.setup.places.iter().map(|place| place.supply).sum::<u8>(), 8 + 5);
}

#[test]
fn each_year_deals_four_cards_each_from_25() {
    let campaign = Campaign::opening();
    assert_eq!(setup().deck.len(), 25);
    assert!(Army::BOTH.iter().all(|&army| campaign.state.forces[army].hand.len() == 4));
}

fn holding(british: &[Card], american: &[Card]) -> Campaign {
    let mut campaign = Campaign::opening();
    (campaign.state.forces.british.hand, campaign.state.forces.american.hand) =
        (british.into(), american.into());
    campaign
}

#[test]
fn the_higher_card_acts_first_supply_beats_any_action_and_the_british_win_ties() {
    let hand = [Card::Action(1), Card::Action(3), Card::Supply(2), Card::Supply(3)];
    for (british, american, first) in [
        ("play 1", "play 1", British),
        ("play 1", "play 3", American),
        ("play 3", "play 1", British),
        ("play 3", "supply 2", American),
        ("supply 2", "supply 3", British),
    ] {
        let mut campaign = holding(&hand, &hand);
        campaign.send(&[(British, british), (American, american)]);
        assert_eq!(
            campaign.state.board.stage,
            Stage::Actions(first),
            "{british} against {american}"
        );
    }
}

#[test]
fn carrying_on_plays_the_lowest_card_and_moves_nothing() {
    let mut campaign =
        holding(&[Card::Action(2), Card::Action(3), Card::Supply(2)], &[Card::Action(1); 3]);
    let before = campaign.state.board.counts.clone();
    campaign.refuses(American, "play 3", "Your hand is Action 1, Action 1, Action 1");
    says(
        &campaign.send(&[(British, ""), (American, "")]),
        "British **Action 2**, American **Action 1**",
    );
    campaign.turn("", "");
    assert_eq!((campaign.state.board.turn, &campaign.state.board.counts), (2, &before));
    assert_eq!(campaign.state.board.stage, Stage::Cards, "two equal cards are still asked for");
}

#[test]
fn the_last_card_plays_itself() {
    let mut campaign = holding(&[Card::Action(1)], &[Card::Action(2)]).in_turn(3).acting(British);
    campaign.turn("", "");
    assert_eq!(
        (campaign.state.board.turn, campaign.state.board.stage),
        (4, Stage::Actions(American))
    );
}

#[test]
fn the_weather_is_severe_on_1_stormy_on_2_and_otherwise_fair() {
    let expected = [Weather::SevereStorms, Weather::Storms].into_iter().chain([Weather::Fair; 4]);
    for (die, weather) in (1..).zip(expected) {
        let mut campaign = Campaign::opening();
        campaign.with_dice([die]).send(&[(British, ""), (American, "")]);
        assert_eq!(campaign.state.board.weather, weather);
    }
}

fn with_supply(blocks: &str) -> Campaign {
    let mut campaign = Campaign::sketch(American, blocks);
    campaign.state.board.cards = Some(Both { british: Card::Action(1), american: Card::Supply(3) });
    campaign
}

#[test]
fn a_supply_card_adds_steps_in_supply_towns_up_to_full_strength_and_gives_no_move() {
    let mut campaign =
        with_supply("Springfield: Washington 2, Ward 1; Western: Arnold 1; Quebec: Grey");
    campaign.refuses(American, "ward: albany", "gives steps and no actions");
    campaign.refuses(American, "arnold: add 1", "a friendly town that has supply");
    campaign.refuses(American, "washington: add 3", "above strength 4. Try `Washington: add 2`");
    campaign.refuses(
        American,
        "washington: add 2; ward: add 2",
        "That makes 4 steps, and you have 3",
    );
    assert_eq!(
        campaign.order(American, "washington: add 1; ward: add 2"),
        "The Americans add 3 steps at Springfield."
    );
    assert_eq!(
        [campaign.where_is("Washington"), campaign.where_is("Ward")],
        ["Springfield 3", "Springfield 3"]
    );
}

#[test]
fn steps_that_are_not_placed_go_to_the_best_blocks() {
    let mut campaign = with_supply("Springfield: Washington 2, Ward 1");
    campaign.order(American, "");
    assert_eq!(
        [campaign.where_is("Washington"), campaign.where_is("Ward")],
        ["Springfield 4", "Springfield 2"]
    );
}

#[test]
fn the_british_need_7_points_and_3_towns_and_lose_with_5_and_2() {
    for (supply, towns, winner) in [
        (7, 3, Some(British)),
        (9, 4, Some(British)),
        (6, 3, None),
        (8, 2, None),
        (6, 2, None),
        (5, 3, None),
        (5, 2, Some(American)),
    ] {
        assert_eq!(setup().winner(Score { supply, towns }), winner, "{supply} and {towns}");
    }
}

#[test]
fn giving_up_boston_and_taking_nothing_is_an_american_win_as_in_1776() {
    let mut campaign = Campaign::sketch(British, "Quebec: Howe; Albany: Ward").in_turn(8);
    campaign.turn("", "");
    let outcome = Liberty::standing(&campaign.state).awaiting.outcome().cloned().unwrap();
    assert_eq!(outcome.winner, Some(American.side()));
    says(&outcome.summary, "5 supply points and 2 of the 4");
}

#[test]
fn nobody_wins_at_the_end_of_1775() {
    let mut campaign = Campaign::sketch(British, "Boston: Howe; Albany: Grey").in_turn(4);
    campaign.turn("", "");
    assert_eq!(campaign.state.board.score(), Score { supply: 10, towns: 3 });
    assert_eq!(campaign.state.board.stage, Stage::Winter(None));
}

#[test]
fn a_corrected_file_changes_the_game_and_its_snapshot_keeps_the_correction() {
    let text = scenario::CANADA.replace("forest = 2", "forest = 1");
    let state = State::start(&Liberty::read_scenario(&text).unwrap(), &mut Dice::loaded([])).0;
    Campaign { state, dice: Vec::new() }.acting(American).refuses(
        American,
        "western: chaudiere",
        "Only 1 block a turn",
    );
}

#[test]
fn a_files_mistakes_are_listed_together() {
    let changes = [
        ("id = \"campaign-for-canada\"", "id = \"My Canada\""),
        ("turns_a_year = 4", "turns_a_year = 0"),
        ("max = 4", "max = 9"),
    ];
    let text = changes.iter().fold(scenario::CANADA.to_owned(), |it, (a, b)| it.replacen(a, b, 1));
    let error = scenario::read(&text).unwrap_err();
    assert_eq!(error.each().count(), 3, "{error}");
}

#[test]
fn a_mistake_in_the_file_is_named_with_its_line() {
    for (right, wrong, cause) in [
        ("\"C3\", move = 2", "\"D3\", move = 2", "combat is A, B or C"),
        ("start = \"Albany\"", "start = \"Albny\"", "no place of this name"),
        ("start = \"Albany\"", "start = \"Boston\"", "both sides cannot start"),
        ("name = \"Ward\"", "name = \"Gates\"", "already in use"),
        ("name = \"Ward\"", "name = \"@everyone\"", "starts with a letter"),
        ("max = 4", "max = 9", "max must be from 1 to 4"),
        ("hex = \"A0\"", "hex = \"P0\"", "no hex to the e"),
        ("actions = [7, 10, 3]", "actions = [1, 0, 0]", "too small"),
        ("turns_a_year = 4", "turns_a_year = 0", "from 1 to 8"),
        ("canada_convoy = \"Quebec\"", "canada_convoy = \"Albany\"", "lands at a port"),
    ] {
        let error = scenario::read(&scenario::CANADA.replacen(right, wrong, 1)).unwrap_err();
        says(&error.cause, cause);
        assert!(error.line.is_some(), "{wrong}");
    }
}

#[test]
fn nobody_is_waited_for_to_give_more_steps_than_can_be_taken() {
    for (blocks, waited_for) in
        [("Springfield: Washington 3, Ward 3", British), ("Springfield: Washington 1", American)]
    {
        let mut campaign = Campaign::sketch(British, &format!("{blocks}; Quebec: Grey"));
        campaign.state.board.stage = Stage::Cards;
        campaign.state.forces.british.hand = vec![Card::Action(1); 4];
        campaign.state.forces.american.hand = vec![Card::Supply(3); 4];
        campaign.send(&[(British, ""), (American, "")]);
        assert_eq!(campaign.state.board.stage, Stage::Actions(waited_for));
        assert_eq!(campaign.where_is("Washington") == "Springfield 4", waited_for == British);
    }
}

#[test]
fn steps_for_a_garrison_pass_over_those_at_full_strength() {
    let mut campaign = with_supply("Springfield: Washington 2, Ward, Putnam 1; Quebec: Grey");
    campaign.order(American, "springfield: add 1; putnam: add 2");
    assert_eq!(
        ["Washington", "Ward", "Putnam"].map(|name| campaign.where_is(name)),
        ["Springfield 3", "Springfield 4", "Springfield 3"]
    );
}
