//! Battles: fire, reserves, retreats and regroups.

use super::*;
use crate::games::liberty::setup::Rating;

fn firers(log: &str, round: u8) -> Vec<&str> {
    let marker = format!(", round {round}. ");
    log.lines().filter_map(|line| line.split_once(&marker)?.1.split(' ').next()).collect()
}

#[test]
fn a_die_hits_at_or_below_the_rating() {
    let hits = |rating, dice: &[u8]| Rating::read(rating).unwrap().hits(dice);
    assert_eq!(hits("B3", &[2, 4, 5]), 1);
    assert_eq!([hits("B1", &[1, 2, 3, 4, 5, 6]), hits("B3", &[1, 2, 3, 4, 5, 6])], [1, 3]);
}

#[test]
fn blocks_fire_by_letter_with_the_defender_first_and_the_attacker_leaves_after_three_rounds() {
    let mut campaign = Campaign::sketch(
        American,
        "Springfield: Morgan, Arnold, Ward; Boston: Grey, Fraser, Adm Howe",
    );
    let log = campaign.turn("springfield: boston", "");
    for round in 1..=3 {
        assert_eq!(firers(&log, round), ["Adm.", "Morgan", "Fraser", "Arnold", "Grey", "Ward"]);
    }
    says(
        &log,
        "After 3 rounds the Americans must retreat.\n3 American blocks fall back to Springfield.",
    );
}

#[test]
fn storms_cut_a_battle_to_one_round_and_reserves_never_show() {
    let mut campaign =
        Campaign::sketch(American, "Springfield: Ward; Portsmouth: Stark; Boston: Grey")
            .in_weather(Weather::Storms);
    let log = campaign.turn("ward: boston; stark: boston", "");
    says(&log, "After 1 round");
    never_says(&log, "Stark");
    assert_eq!(campaign.where_is("Stark"), "Portsmouth 3");
}

#[test]
fn each_hit_falls_at_once_on_the_strongest_and_ties_on_the_worst_rating() {
    let blocks = "Springfield: Gates 3, Ward 2; Boston: Grey 3";
    let log =
        Campaign::sketch(American, blocks).with_dice([1, 2, 3]).turn("springfield: boston", "");
    says(&log, "3 hits, Gates to 2, Ward to 1, Gates to 1.");
    says(&log, "Gates 1 (C2) rolls 6:");
    let log = Campaign::sketch(American, blocks)
        .with_dice([1, 2, 6])
        .turn("springfield: boston; gates: take hits", "");
    says(&log, "2 hits, Gates to 2, Gates to 1.");
}

#[test]
fn a_block_with_no_steps_is_a_prisoner_and_the_town_changes_hands() {
    let mut campaign = Campaign::opening().acting(American);
    let log = campaign.with_dice([6, 6, 1, 2]).turn("ticonderoga: st johns", "");
    says(&log, "Peters is taken prisoner.");
    assert_eq!(
        (campaign.where_is("Peters"), campaign.holder("St Johns")),
        ("prisoner".into(), Some(American))
    );
}

#[test]
fn mohawk_defends_his_home_at_b2_and_scatters_to_the_pool() {
    let mut campaign = Campaign::sketch(American, "Genesee: Ward; Niagara: Mohawk 1");
    says(&campaign.with_dice([2, 1]).turn("ward: niagara", ""), "Mohawk 1 (B2) rolls 2: 1 hit");
    assert_eq!(campaign.where_is("Mohawk"), "pool");
}

const TWO_COLUMNS: &str =
    "Springfield: Ward, Putnam, Gates, Clinton; Portsmouth: Stark, Wooster; Boston: Grey";

#[test]
fn a_second_column_costs_a_second_action_and_is_hidden_and_idle_until_round_2() {
    let mut campaign = Campaign::sketch(American, TWO_COLUMNS);
    let orders = "springfield: boston; portsmouth: boston";
    says(
        &campaign.read_back(American, orders),
        "Stark and Wooster are in reserve at Boston until round 2.\n2 of 3",
    );
    let log = campaign.turn(orders, "");
    never_says(log.split_once("Reserves join").unwrap().0, "Stark");
    assert_eq!([firers(&log, 1).len(), firers(&log, 2).len()], [5, 7]);
}

#[test]
fn the_attacker_may_name_the_main_attack() {
    let mut campaign = Campaign::sketch(American, TWO_COLUMNS);
    campaign.refuses(American, "boston: main from portsmouth", "Order the move first");
    let log =
        campaign.turn("springfield: boston; portsmouth: boston; boston: main from portsmouth", "");
    assert_eq!(firers(&log, 1), ["Grey", "Stark", "Wooster"]);
}

#[test]
fn reserves_who_come_too_late_to_save_the_defenders_become_the_attackers() {
    let mut campaign =
        Campaign::sketch(American, "Champlain: Morgan; St Johns: Peters 1; Montreal: Carleton");
    let log = campaign.with_dice([1]).turn("morgan: st johns", "carleton: st johns");
    says(&log, "the British are now the attackers");
    assert_eq!(
        [campaign.where_is("Morgan"), campaign.where_is("Carleton")],
        ["St. Johns 3", "Montreal 3"]
    );
}

#[test]
fn standing_orders_retreat_by_strength_or_by_round_and_last_from_turn_to_turn() {
    let mut campaign = Campaign::opening().acting(American);
    let log = campaign
        .with_dice([1])
        .turn("ticonderoga: st johns; all: retreat at 1; gates: retreat round 3, take hits", "");
    says(&log, "Gates retreats in round 3.");
    let mut campaign = campaign.acting(British);
    assert_eq!(
        campaign.order(American, "gates: fight; clinton: hold fire"),
        "",
        "out of turn, and in secret"
    );
    assert_eq!(campaign.state.board.stage, Stage::Actions(British));
    let log = campaign.with_dice([1, 6, 6, 6, 6, 6, 6]).turn("grey: portsmouth", "");
    never_says(&log, "retreats");
    let log = Campaign::sketch(American, "Springfield: Ward 2; Boston: Grey")
        .with_dice([1])
        .turn("ward: boston, retreat at 1", "");
    says(&log, "Ward retreats in round 1.");
}

#[test]
fn a_defender_may_not_retreat_the_way_the_attack_came() {
    let mut campaign = Campaign::sketch(British, "Boston: Grey; Springfield: Ward");
    campaign.turn("grey: springfield", "ward: retreat to boston");
    assert_eq!(campaign.where_is("Ward"), "Albany 4");
}

#[test]
fn a_side_that_both_used_is_open_only_to_player_2_and_those_who_cannot_retreat_are_taken() {
    let mut campaign = Campaign::sketch(British, "Genesee: Butler; Niagara: Ward; Onondaga: Gates");
    says(
        &campaign.turn("butler: niagara", "gates: niagara"),
        "Butler cannot retreat and is taken prisoner.",
    );
    let mut campaign = Campaign::sketch(British, "Genesee: Butler; Niagara: Ward; Onondaga: Gates");
    campaign.turn("butler: niagara", "gates: niagara; ward: retreat");
    assert_eq!(campaign.where_is("Ward"), "Genesee 4");
}

#[test]
fn hexside_limits_hold_a_retreat_back_and_start_afresh_each_round() {
    let mut campaign = Campaign::sketch(
        British,
        "Quebec: Ward, Putnam, Gates; Trois: Grey; South Shore: Grant; St Francis: Peters",
    );
    let log = campaign.turn("grey: quebec; grant: quebec; peters: quebec", "all: retreat");
    says(&log, "Putnam retreats in round 1.");
    says(&log, "Gates retreats in round 2.");
    assert_eq!(campaign.where_is("Gates"), "Chaudiere 3");
}

#[test]
fn the_british_leave_by_sea_with_a_warship_or_go_to_the_pool_with_no_port() {
    let mut campaign =
        Campaign::sketch(American, "Springfield: Ward; Portsmouth: Stark; Boston: Grey, Adm Howe");
    let mut portless = campaign.clone();
    campaign.turn("ward: boston; stark: boston", "boston: retreat to quebec");
    assert_eq!(
        [campaign.where_is("Grey"), campaign.where_is("Adm Howe")],
        ["Quebec 4", "Quebec 3"]
    );
    portless.put(portless.id("Gates"), Post::Map(portless.hex("Quebec")), 3);
    portless.turn("ward: boston; stark: boston", "boston: retreat");
    assert_eq!(
        [portless.where_is("Grey"), portless.where_is("Adm Howe")],
        ["Upper Connecticut 4", "pool"]
    );
}

#[test]
fn the_winner_regroups_as_ordered_and_nobody_is_told_which_block_went() {
    let mut campaign = Campaign::opening().acting(American);
    let log = campaign
        .with_dice([6, 6, 1, 1])
        .turn("ticonderoga: st johns; gates: regroup champlain", "");
    says(&log, "1 American block regroups to Lake Champlain.");
    assert_eq!(
        [campaign.where_is("Gates"), campaign.where_is("Clinton")],
        ["Lake Champlain 2", "St. Johns 2"]
    );
}

#[test]
fn player_1_picks_the_order_of_battles_and_otherwise_the_oldest_is_first() {
    let first = |orders: &str| {
        let log = Campaign::opening().acting(American).turn(orders, "");
        log.split_once("Battle at ").unwrap().1[..3].to_owned()
    };
    assert_eq!(first("ticonderoga: st johns; springfield: boston"), "St.");
    assert_eq!(first("ticonderoga: st johns; springfield: boston; boston: first"), "Bos");
    Campaign::opening().acting(American).refuses(British, "boston: first", "that is the Americans");
}

#[test]
fn ask_stops_once_a_round_for_the_whole_side_and_then_for_the_regroup() {
    let mut campaign = Campaign::opening().acting(American);
    campaign.turn("ticonderoga: st johns; gates: ask", "");
    assert_eq!(
        Liberty::standing(&campaign.state).prompt,
        "fight or retreat in round 1 at St. Johns"
    );
    says(
        &campaign.read_back(American, "clinton: retreat"),
        "against Peters 2.\nGates 2 stays in.\nClinton 2 retreats.",
    );
    says(&campaign.order(American, "clinton: retreat"), "Clinton retreats in round 1.");
    assert_eq!(Liberty::standing(&campaign.state).awaiting.seats(), [American.seat()]);
    campaign.with_dice([6, 6, 1, 1]).order(American, "fight");
    assert_eq!(Liberty::standing(&campaign.state).prompt, "any regroup from St. Johns");
    campaign.order(American, "gates: cedars");
    assert_eq!((campaign.where_is("Gates"), campaign.state.board.turn), ("The Cedars 2".into(), 2));
}

#[test]
fn whoever_is_asked_about_a_round_is_told_how_to_end_the_asking() {
    let mut campaign = Campaign::opening().acting(American);
    campaign.turn("ticonderoga: st johns; all: ask", "");
    says(&campaign.read_back(American, ""), "`all: fight on` ends that for these blocks");
    never_says(&campaign.read_back(American, "all: fight on"), "ends that");
    says(&campaign.order(American, "all: fight on"), "After 3 rounds the Americans must retreat.");
    says(&campaign.read_back(American, "all: fight on"), "every block fights");
}

#[test]
fn a_blocks_fire_counts_towards_its_sides_luck() {
    let mut campaign = Campaign::sketch(American, "Ticonderoga: Gates 2; St. Johns: Peters 1")
        .in_weather(Weather::Storms);
    campaign.order(American, "gates: st johns");
    let mut dice = Dice::loaded([5; 3]);
    position(&campaign.state).apply(&[(British.seat(), Draft::default())], &mut dice);
    let stakes: Vec<_> = dice
        .take_draws()
        .into_iter()
        .flat_map(|draw| draw.stake)
        .map(|it| (it.side, it.hope))
        .collect();
    assert_eq!(
        stakes,
        ["british", "american", "american"].map(|side| (side.into(), crate::dice::Hope::Low))
    );
}
