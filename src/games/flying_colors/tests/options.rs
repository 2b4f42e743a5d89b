//! The optional rules, and each scenario's own options.

use super::helpers::log;
use super::squadrons::Squadrons;
use super::table::{Table, scenario};
use crate::games::flying_colors::hex::Hex;
use crate::games::flying_colors::scenario::{BUILT_IN, Scenario};
use crate::games::flying_colors::ship::FleetId;

fn entry(id: &str, options: &[&str], fleet: FleetId) -> String {
    let board = scenario(id, options).unwrap().opening;
    board.roster(fleet).find_map(|ship| ship.entry()).unwrap().to_string()
}

fn refusal(id: &str, options: &[&str]) -> String {
    scenario(id, options).err().unwrap().why
}

#[test]
fn every_option_that_is_offered_can_be_taken() {
    for scenario in BUILT_IN.iter().map(|text| Scenario::read(text).unwrap()) {
        for variant in &scenario.variants {
            assert!(scenario.vary(&variant.id).is_ok(), "{} {}", scenario.id, variant.id);
        }
    }
}

#[test]
fn sheet_d_moves_the_entry_at_ushant_and_the_saintes() {
    assert_eq!(entry("ushant-1", &["sheet-d"], FleetId::Second), "D3034");
    assert_eq!(entry("saintes-2", &["sheet-d", "british-entry=D7034"], FleetId::First), "D7034");
    assert!(
        refusal("saintes-2", &["sheet-d", "british-entry=C5034"]).contains("from D4234 to D7034")
    );
}

#[test]
fn an_entry_hex_is_chosen_within_its_bounds() {
    assert_eq!(entry("saintes-2", &["french-entry=a1001"], FleetId::Second), "A1001");
    assert!(refusal("saintes-2", &["french-entry=A3201"]).contains("from A1001 to A3101"));
    assert_eq!(entry("saint-lucia", &["french-entry=A5034"], FleetId::Second), "A5034");
}

#[test]
fn in_open_water_saint_lucia_is_one_battle_and_the_british_may_weigh() {
    Table::of("saint-lucia", &[]).refuses("British", "all: weigh", "must stay at anchor");
    let table = Table::of("saint-lucia", &["open-water"]);
    assert!(table.plan(table.seat("British"), "all: weigh").is_ok());
    assert!(table.board().terms.rules.new_pass_every.is_none());
    assert!(table.board().terms.sheets.contains("B2020".parse::<Hex>().unwrap()));
}

#[test]
fn cleopatre_starts_anywhere_within_7_of_heros() {
    assert_eq!(
        Table::of("cuddalore", &["cleopatre=B5505"]).ship("Cleopatre").berth.bow.to_string(),
        "B5505"
    );
    assert!(refusal("cuddalore", &["cleopatre=B5705"]).contains("within 7 of Héros"));
    assert!(refusal("cuddalore", &["cleopatre=B4903"]).contains("share a hex"));
}

#[test]
fn the_first_broadside_is_an_option() {
    assert!(!Table::of("sadras", &[]).board().terms.first_broadside);
    assert!(Table::of("sadras", &["first-broadside"]).board().terms.first_broadside);
}

/// Specification §4: starting at anchor counts as once.
#[test]
fn with_anchor_limits_a_ship_anchors_twice_and_swings_half_round() {
    let turn = |table: &mut Table, orders: &str| {
        let ours = table.seat("United Provinces");
        table.ask(|_, seat| if seat == ours { orders } else { "all: keep away 20" }.to_owned());
    };
    let mut table = Table::of("san-nicolas", &["anchor-limits"]);
    (0..3).for_each(|_| turn(&mut table, "invencible: starboard"));
    table.refuses(
        "United Provinces",
        "invencible: starboard",
        "as far that way as her cable allows",
    );
    turn(&mut table, "invencible: weigh");
    turn(&mut table, "invencible: back, anchor");
    turn(&mut table, "invencible: weigh");
    table.refuses("United Provinces", "invencible: anchor", "has anchored twice");

    let mut table = Table::of("san-nicolas", &[]);
    (0..4).for_each(|_| turn(&mut table, "invencible: starboard"));
    assert_eq!(table.ship("Invencible").berth.heading.number(), 6);
}

#[test]
fn full_fleets_have_the_ships_that_the_printed_lists_leave_out() {
    for (id, ships) in [
        ("quiberon-bay", [23, 21]),
        ("rhode-island", [15, 11]),
        ("grenada", [21, 25]),
        ("moonlight-battle", [18, 11]),
        ("fort-royal", [18, 24]),
        ("saintes-1", [12, 15]),
        // With Consolante, and at Cuddalore Cleopatre too.
        ("trincomalee", [12, 15]),
        ("cuddalore", [18, 17]),
    ] {
        let full = scenario(id, &["full-fleets"]).unwrap();
        assert_eq!(FleetId::BOTH.map(|it| full.opening.roster(it).count()), ships, "{id}");
        assert!(full.note.unwrap().contains("placed by us"));
    }
}

#[test]
fn short_sail_is_an_option_that_slows_a_ship_and_spares_her_rigging() {
    Table::of("sadras", &[]).refuses("British", "short sail", "opened without it");
    let sea = Squadrons::new(5, 0, ["B4026/4", "B4326/4"], &["short-sail"]);
    let mut table = sea.play(1, ["short sail, hold fire", "hold fire"], 1);
    // Sail changes at the end of the turn: 5 MP reaching, and then 3.
    assert_eq!(table.ship("Alder").berth.bow.to_string(), "B4031");
    table.play_on(["", "fire rigging"], 1);
    assert_eq!(table.ship("Alder").berth.bow.to_string(), "B4034");
    let log = log(&table.events);
    assert!(log.contains("target at short sail -2"), "{log}");
}
