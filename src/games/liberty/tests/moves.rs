//! Moves by land, river and sea.

use super::*;

#[test]
fn each_hex_left_takes_one_action_however_its_blocks_scatter() {
    let campaign = Campaign::opening().acting(American);
    says(
        &campaign.read_back(American, "washington: boston; ward: albany; putnam: ticonderoga"),
        "1 of 3 actions used",
    );
    campaign.refuses(
        American,
        "ward: albany; gates: champlain; arnold: falmouth; stark: falmouth",
        "take 4 actions",
    );
}

#[test]
fn quebec_to_montreal_is_one_river_move_with_no_roll() {
    let mut campaign = Campaign::opening().acting(British);
    let log = campaign.with_dice([1]).order(British, "cunningham: montreal, forced");
    assert_eq!(log, "1 British block moves from Quebec to Montreal by way of Trois Rivieres.");
    assert_eq!(campaign.where_is("Cunningham"), "Montreal 2");
}

#[test]
fn a_block_passes_friends_and_empty_enemy_towns_but_stops_at_the_enemy() {
    let campaign = Campaign::sketch(
        American,
        "Champlain: Gates; St Johns: Clinton; Trois: Peters; Montreal: Ward",
    );
    assert!(campaign.draft(American, "gates: montreal").is_ok());
    campaign.refuses(
        American,
        "ward: quebec via trois",
        "must stop on meeting the enemy at Trois Rivieres",
    );
    assert!(Campaign::sketch(British, "Oswego: Butler").draft(British, "butler: albany").is_ok());
}

#[test]
fn forest_ends_a_move_except_for_indians() {
    Campaign::opening().acting(American).refuses(
        American,
        "arnold: quebec, forced",
        "crossing forest ends a move",
    );
    assert!(
        Campaign::sketch(British, "Oswego: Mohawk").draft(British, "mohawk: ticonderoga").is_ok()
    );
}

#[test]
fn mohawk_keeps_to_the_wilderness_and_never_sails_or_forces_a_march() {
    let campaign = Campaign::sketch(British, "Quebec: Mohawk");
    campaign.refuses(British, "mohawk: trois", "keeps to the wilderness");
    campaign.refuses(British, "mohawk: boston by sea", "cannot go by sea");
    Campaign::opening().acting(British).refuses(British, "mohawk: stanwix, forced", "too far");
}

#[test]
fn a_hexside_takes_4_blocks_by_road_3_by_water_and_2_through_forest() {
    let campaign = Campaign::sketch(American, "Springfield: Ward, Putnam, Gates, Clinton, Stark");
    campaign.refuses(American, "springfield: boston", "Only 4 blocks");
    campaign.refuses(American, "springfield: upper connecticut", "Only 3 blocks");
    campaign.refuses(American, "springfield: ticonderoga", "Try `Ward + Putnam: Ft. Ticonderoga`");
}

#[test]
fn both_directions_share_a_hexsides_limit() {
    let campaign = Campaign::sketch(American, "Western: Arnold, Morgan; Chaudiere: Gates");
    campaign.refuses(American, "western: chaudiere; gates: western", "Only 2 blocks");
}

#[test]
fn a_forced_march_is_never_assumed_and_costs_a_step_on_1_to_3() {
    let campaign = Campaign::sketch(American, "Springfield: Putnam 3, Ward 1");
    campaign.refuses(American, "putnam: stanwix", "Try `Putnam: Ft. Stanwix, forced`");
    campaign.refuses(American, "ward: stanwix, forced", "too weak");
    campaign.refuses(American, "putnam: oswego, forced", "too far");
    for (die, after) in [(3, "Ft. Stanwix 2"), (4, "Ft. Stanwix 3")] {
        let mut campaign = campaign.clone();
        never_says(&campaign.with_dice([die]).order(American, "putnam: stanwix, forced"), "Putnam");
        assert_eq!(campaign.where_is("Putnam"), after);
    }
}

#[test]
fn five_attackers_pin_five_of_six_and_the_sixth_may_not_leave_by_their_sides() {
    let mut campaign = Campaign::sketch(
        British,
        "Springfield: Ward, Putnam, Gates, Clinton, Stark, Wooster; Boston: Howe, Grant, Grey; \
         Albany: Fraser, Philips",
    );
    campaign.order(British, "boston: springfield; albany: springfield");
    campaign.refuses(American, "ward + putnam: ticonderoga", "Putnam is pinned");
    campaign.refuses(American, "ward: albany", "where the attack came from");
    campaign.refuses(American, "ward: portsmouth via boston, forced", "where the attack came from");
    assert!(campaign.draft(American, "ward: ticonderoga").is_ok());
}

#[test]
fn severe_storms_bar_attacks_and_even_empty_enemy_towns() {
    let campaign = Campaign::opening().acting(British).in_weather(Weather::SevereStorms);
    for order in
        ["grey: springfield", "butler: stanwix", "butler: albany", "adm howe: falmouth by sea"]
    {
        campaign.refuses(British, order, "In severe storms");
    }
    assert!(campaign.draft(British, "carleton: st johns; grey: quebec by sea").is_ok());
}

#[test]
fn a_sea_move_takes_an_action_a_block_and_is_only_for_the_british() {
    let campaign = Campaign::opening().acting(British);
    says(&campaign.read_back(British, "grey + grant: quebec by sea"), "2 of 3 actions used");
    campaign.refuses(British, "boston: quebec by sea", "take 4 actions");
    campaign.refuses(British, "carleton: boston by sea", "Montreal is not a port");
    campaign.refuses(British, "adm howe: springfield", "moves only by sea");
    Campaign::opening().acting(American).refuses(
        American,
        "stark: falmouth by sea",
        "cannot go by sea",
    );
}

#[test]
fn a_warship_must_sail_with_blocks_bound_for_an_enemy_port() {
    let campaign = Campaign::opening().acting(British);
    campaign.refuses(British, "grey: falmouth by sea", "Try `Adm. Howe + Grey: Falmouth by sea`");
    campaign.refuses(
        British,
        "grey + adm howe: falmouth by sea; adm howe: stay",
        "a warship must sail there",
    );
}

#[test]
fn a_conquest_goes_back_to_its_owner_when_left_empty() {
    let mut campaign = Campaign::sketch(British, "Boston: Howe");
    says(
        &campaign.read_back(British, "howe: springfield"),
        "Left empty, Boston goes back to the Americans",
    );
    campaign.order(British, "howe: springfield");
    assert_eq!(
        [campaign.holder("Boston"), campaign.holder("Springfield")],
        [Some(American), Some(British)]
    );
}

#[test]
fn a_contested_town_stays_with_its_defender() {
    let mut campaign = Campaign::opening().acting(American);
    campaign.order(American, "springfield: boston");
    assert_eq!(campaign.holder("Boston"), Some(British));
}
