//! The events, winter, prisoners and replacements.

use super::*;

/// The end of turn 4, with this on the ordnance ships' die.
fn winter(blocks: &str, die: u32) -> Campaign {
    let mut campaign = Campaign::sketch(British, blocks).in_turn(4);
    campaign.state.board.sympathizers_rolled = true;
    campaign.with_dice([die]).turn("", "");
    campaign
}

fn spring(first: Army, blocks: &str) -> Campaign {
    Campaign::sketch(first, blocks).in_turn(5)
}

#[test]
fn sympathizers_join_each_block_on_a_1_and_only_the_first_time() {
    let mut campaign = Campaign::sketch(American, "St Johns: Gates 2, Clinton 2; Boston: Howe");
    says(&campaign.with_dice([1, 2]).turn("st johns: montreal", ""), "Volunteers join 1 block.");
    assert_eq!(
        [campaign.where_is("Gates"), campaign.where_is("Clinton")],
        ["Montreal 3", "Montreal 2"]
    );
    never_says(&campaign.acting(American).turn("clinton: quebec", ""), "sympathizers");
}

#[test]
fn the_ordnance_ships_give_the_british_a_step_on_1_and_the_americans_on_6() {
    for (die, grey, stark) in [(1, 3, 2), (2, 2, 2), (5, 2, 2), (6, 2, 3)] {
        let mut campaign = winter("Boston: Grey 2; Portsmouth: Stark 2", die);
        campaign.send(&[(British, ""), (American, "")]);
        assert_eq!(
            [campaign.where_is("Grey"), campaign.where_is("Stark")],
            [format!("Boston {grey}"), format!("Portsmouth {stark}")]
        );
    }
}

#[test]
fn the_ordnance_step_goes_where_its_owner_says_and_is_lost_with_no_block_in_port() {
    let mut campaign = winter("Boston: Grey 2, Grant 2; Montreal: Peters 1", 1);
    campaign.refuses(British, "peters: add 1", "a friendly port");
    campaign.send(&[(British, "grant: add 1"), (American, "")]);
    assert_eq!([campaign.where_is("Grey"), campaign.where_is("Grant")], ["Boston 2", "Boston 3"]);
    winter("Albany: Ward 1", 6).refuses(American, "ward: add 1", "no steps to give");
}

#[test]
fn a_town_quarters_its_supply_a_leader_two_more_and_a_warship_needs_none() {
    let mut campaign = winter(
        "Springfield: Ward, Gates; Stanwix: Washington, Putnam, Wooster; Coos: Stark; Boston: \
         Grey, Grant, Fraser, Adm Howe",
        3,
    );
    let log = campaign.send(&[(British, ""), (American, "")]);
    says(&log, "The British disband nothing.");
    for (block, place) in [
        ("Gates", "Springfield 3"),
        ("Putnam", "Ft. Stanwix 4"),
        ("Ward", "pool"),
        ("Wooster", "pool"),
        ("Stark", "pool"),
    ] {
        assert_eq!(campaign.where_is(block), place);
        never_says(&log, block);
    }
    assert_eq!((campaign.state.board.turn, campaign.state.forces.american.hand.len()), (5, 4));
}

#[test]
fn winter_orders_edit_the_ready_made_plan() {
    let mut campaign = winter("Springfield: Ward, Gates; Albany: Wooster", 3);
    campaign.refuses(American, "springfield: stay", "which has room for 1");
    campaign.send(&[(British, ""), (American, "ward: stay; wooster: disband")]);
    assert_eq!(
        ["Ward", "Gates", "Wooster"].map(|block| campaign.where_is(block)),
        ["Springfield 4", "pool", "pool"]
    );
}

#[test]
fn a_block_of_strength_1_may_gamble_in_six_towns_and_is_taken_on_1_or_2() {
    for town in
        ["Trois Rivieres", "St. Johns", "Ft. Frontenac", "Ft. Stanwix", "Falmouth", "Ft. Western"]
    {
        for (die, after) in [(2, "prisoner".to_owned()), (3, format!("{town} 1"))] {
            let mut campaign = winter(&format!("{town}: Arnold 1"), 3);
            campaign.with_dice([die]).send(&[(British, ""), (American, "arnold: stay")]);
            assert_eq!(campaign.where_is("Arnold"), after);
        }
    }
    for blocks in ["St Johns: Arnold 2", "Chaudiere: Arnold 1", "Niagara: Arnold 1"] {
        winter(blocks, 3).refuses(American, "arnold: stay", "cannot winter");
    }
    assert!(winter("Stanwix: Mohawk 1", 3).draft(British, "mohawk: stay").is_ok());
}

#[test]
fn mohawk_goes_home_for_the_winter_or_disbands_if_it_is_taken() {
    for (blocks, after) in
        [("Albany: Mohawk 2", "Ft. Niagara 2"), ("Albany: Mohawk 2; Niagara: Washington", "pool")]
    {
        let mut campaign = winter(blocks, 3);
        campaign.send(&[(British, ""), (American, "")]);
        assert_eq!(campaign.where_is("Mohawk"), after);
    }
}

#[test]
fn prisoners_are_exchanged_one_for_one_and_the_deal_does_not_wait() {
    Campaign::sketch(British, "").refuses(
        British,
        "prisoners: offer peters for gates",
        "from the winter",
    );
    let mut campaign = winter("Albany: Ward", 3);
    campaign.refuses(British, "prisoners: offer peters + grey for gates", "one for one");
    campaign.refuses(British, "prisoners: offer peters for ward", "Ward is not a prisoner");
    campaign.refuses(American, "accept", "No such offer");
    campaign.send(&[(British, "prisoners: offer peters for gates"), (American, "")]);
    assert_eq!((campaign.state.board.turn, campaign.state.board.stage), (5, Stage::Cards));
    let mut declining = campaign.clone();
    campaign.send(&[(British, ""), (American, "prisoners: accept")]);
    assert_eq!([campaign.where_is("Peters"), campaign.where_is("Gates")], ["pool", "pool"]);
    declining.send(&[(British, ""), (American, "decline")]);
    assert_eq!(
        (declining.where_is("Gates"), &declining.state.board.offers.british),
        ("prisoner".into(), &None)
    );
}

#[test]
fn nothing_is_drawn_in_1775() {
    Campaign::opening().in_turn(4).acting(British).refuses(
        British,
        "canada: draw",
        "no replacements until turn 5",
    );
}

#[test]
fn an_american_block_is_seen_and_then_placed_in_a_friendly_supply_town() {
    let mut campaign = spring(American, "Albany: Ward; Boston: Grey");
    campaign.refuses(American, "pool: draw 4", "Your pool has 3 blocks");
    campaign.refuses(American, "pool: draw 3; ward: stanwix", "take 4 actions");
    assert_eq!(campaign.with_dice([2]).order(American, "pool: draw"), "");
    says(&campaign.read_back(American, ""), "Wayne 3 (B2) comes in");
    campaign.refuses(American, "wayne: falmouth", "can come in only at");
    campaign.refuses(American, "ward: springfield", "Your moves are made");
    assert_eq!(
        campaign.order(American, "wayne: albany"),
        "1 American block from the pool arrives at Albany."
    );
    assert_eq!(
        (campaign.where_is("Wayne"), campaign.state.board.stage),
        ("Albany 3".into(), Stage::Actions(British))
    );
}

#[test]
fn the_canada_convoy_lands_at_quebec_whoever_holds_it_and_hood_at_strength_2() {
    let mut campaign = spring(British, "Quebec: Gates");
    campaign.refuses(British, "canada: draw at boston", "only at Quebec");
    says(
        &campaign.with_dice([4]).order(British, "canada: draw"),
        "from the Canada convoy attacks Quebec",
    );
    assert_eq!(campaign.where_is("Hood"), "Quebec 2");
    says(&campaign.order(American, ""), "Hood 2 against Gates 3");
}

#[test]
fn the_atlantic_convoy_lands_at_any_other_port_with_no_warship() {
    let mut campaign = spring(British, "Portsmouth: Stark");
    campaign.refuses(British, "atlantic: draw at quebec", "can come in only at");
    says(
        &campaign.with_dice([1]).order(British, "atlantic: draw at portsmouth"),
        "attacks Portsmouth",
    );
}

#[test]
fn severe_storms_keep_a_convoy_from_an_unfriendly_port() {
    let campaign = spring(British, "Quebec: Gates; Boston: Grey").in_weather(Weather::SevereStorms);
    campaign.refuses(British, "canada: draw", "nowhere to come in");
    campaign.refuses(British, "atlantic: draw at falmouth", "only at Boston");
}

#[test]
fn british_blocks_that_come_back_are_free_of_the_convoys() {
    let drawn = |name: &str, blocks: &str| {
        let mut campaign = spring(British, blocks);
        campaign.put(campaign.id(name), Post::Pile(Pile::Pool), 2);
        campaign.with_dice([1]).order(British, "pool: draw");
        assert_eq!(
            campaign.state.board.stage,
            Stage::Placing(British),
            "the pause is the same for every block"
        );
        campaign
    };
    drawn("Fraser", "Boston: Grey").refuses(
        British,
        "fraser: falmouth",
        "only at Boston or Quebec",
    );
    assert!(drawn("Peters", "").draft(British, "peters: montreal").is_ok());
    drawn("Mohawk", "").refuses(British, "mohawk: oswego", "only at Ft. Niagara");
    let mut homeless = drawn("Mohawk", "Niagara: Ward");
    says(&homeless.order(British, ""), "nowhere to come in");
    assert_eq!(homeless.where_is("Mohawk"), "pool");
}
