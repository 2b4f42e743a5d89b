//! Measures, moves, power and heat.

use super::sketch::{Mission, has};
use crate::games::black_flag::space::{Aspect, Heading, Pose, Spot};

#[test]
fn a_range_is_ten_centimetres_between_bases_and_its_edge_counts() {
    let ranges = [0.0, 15.0, 15.001, 25.0, 25.001, 35.0, 35.001]
        .map(|y| Spot::cm(0.0, 0.0).range(Spot::cm(0.0, y)));
    assert_eq!(ranges, [1, 1, 2, 2, 3, 3, 4]);
}

#[test]
fn the_edge_of_an_arc_is_in_it_and_the_beam_is_not_yet_the_flank() {
    let pose = Pose { at: Spot::cm(40.0, 40.0), heading: Heading::NORTH };
    assert!(pose.covers(90, Spot::cm(50.0, 50.0)) && !pose.covers(90, Spot::cm(50.1, 50.0)));
    let aspects = [40.0, 39.9, 30.0, 29.9].map(|y| pose.aspect_to(Spot::cm(50.0, y)));
    assert_eq!(aspects, [Aspect::Front, Aspect::Flank, Aspect::Flank, Aspect::Rear]);
}

#[test]
fn each_build_has_its_printed_figures() {
    let printed = [
        ("scout", [10, 6, 3, 4, 5]),
        ("fighter", [15, 7, 2, 5, 6]),
        ("gunship", [15, 7, 2, 5, 6]),
        ("heavy", [18, 8, 2, 6, 8]),
    ];
    for (build, figures) in printed {
        let ship = Mission::of(build).pilot(1).ship.clone();
        assert_eq!(
            [ship.hull, ship.power(), ship.evasion, ship.build.vent, ship.parts.len() as u8],
            figures,
            "{build}"
        );
    }
}

/// From 40/20, heading north. A diagonal Long move is 8.5 cm each way and a Short one 4.9.
#[test]
fn every_part_moves_and_costs_as_printed() {
    let cases = [
        ("fighter", "straight", "40/32, heading north", 2, ""),
        ("fighter", "left", "31.5/28.5, heading north-west", 2, ""),
        ("fighter", "straight, jump right", "48.5/40.5, heading north-east", 2, "2P"),
        ("fighter", "straight, jump long right", "48.5/40.5, heading north", 2, "3P 2H"),
        ("fighter", "straight, jump long, about", "40/44, heading south", 2, "3P 2H"),
        (
            "fighter",
            "straight, wings slide left then right",
            "35.1/36.9, heading north-east",
            2,
            "2P 1H",
        ),
        ("fighter", "straight, wings evade", "40/32, heading north", 3, "1P"),
        ("fighter", "straight, fins left", "40/32, heading north-west", 2, "1P"),
        ("fighter", "straight, fins left 2", "40/32, heading west", 2, "2P"),
        ("scout", "straight then left", "40/27, heading north-west", 3, ""),
        ("scout", "straight double", "40/34, heading north", 3, ""),
        ("scout", "straight, canopy right", "40/27, heading north-east", 3, "1P"),
        ("scout", "straight, thruster left double", "40/41, heading north-west", 4, "2P"),
        ("scout", "straight, stubs slide right", "47/27, heading north", 3, "2P"),
        ("scout", "straight, stubs left", "40/27, heading north-west", 3, "1P"),
        ("heavy", "straight, guard", "40/32, heading north", 3, "1P"),
        ("heavy", "straight, burner left", "40/44, heading north-west", 2, "2P"),
        ("heavy", "straight, burner long", "40/56, heading north", 3, "2P 2H"),
        ("heavy", "straight, vector right then right", "44.9/36.9, heading east", 2, "2P 1H"),
        ("heavy", "straight, vector long left, about", "31.5/40.5, heading south-east", 2, "3P 2H"),
    ];
    for (build, order, pose, evasion, cubes) in cases {
        let mut mission = Mission::of(&format!("solo {build}")).with("anvil 1 at 40/20");
        mission.order(order);
        let ship = &mission.pilot(1).ship;
        let spent: String = ship.parts.iter().map(|part| part.cubes.to_string()).collect();
        assert_eq!((&*mission.pose(), ship.evasion, &*spent), (pose, evasion, cubes), "{order}");
    }
}

#[test]
fn only_a_scout_doubles_a_move_and_only_one() {
    Mission::of("solo").refuses("straight double", "Only a Scout");
    Mission::of("solo scout").refuses("straight double, thruster straight double", "only one move");
}

#[test]
fn the_edge_stops_a_pilot_and_costs_one_evasion() {
    let mut mission = Mission::of("solo").with("anvil 1 at 8/40; anvil 1 heading west");
    has(&mission.read_back("straight"), "⚠ The edge stops a move");
    mission.order("straight");
    assert_eq!((&*mission.pose(), mission.pilot(1).ship.evasion), ("2.5/40, heading west", 1));
}

#[test]
fn what_cannot_be_paid_for_is_refused() {
    let mission = Mission::of("solo");
    mission.refuses("straight, jump long, wings slide left, fins left 2, fins left", "only once");
    let heavy = Mission::of("solo heavy");
    heavy.refuses(
        "straight, vector long, burner long, stubs slide left, fins left 2",
        "takes 2 power, and only 1 is left",
    );
}

/// A Fighter vents 5 of these 9 cubes: the fins' 1, the wings' 3, and then one power from the jump.
#[test]
fn venting_takes_the_smallest_piles_first_and_power_before_heat() {
    let mut mission = Mission::of("solo");
    mission.order("straight, jump long, wings slide left, fins right");
    mission.refuses("straight, jump straight", "still holds 2P 2H once 5 cubes are vented");
    mission.refuses("straight, jump straight", "Try `vent jump, straight, jump straight`");
    mission.order("straight");
    assert_eq!(
        ["fins", "wings", "jump"].map(|part| mission.part(part).cubes.to_string()),
        ["", "", "2P 2H"]
    );
    assert_eq!(mission.pilot(1).ship.power(), 5);
}

#[test]
fn evasion_is_reset_as_the_ship_activates() {
    let mut mission = Mission::of("solo");
    mission.order("straight, wings evade");
    mission.order("straight");
    assert_eq!(mission.pilot(1).ship.evasion, 2);
}

#[test]
fn a_repair_puts_its_cost_on_the_part() {
    let mut mission = Mission::of("solo").with("anvil 1 disable wings");
    mission.refuses("straight, wings evade", "Try `straight, repair wings`");
    mission.refuses("straight, repair wings, wings evade", "only once");
    mission.refuses("repair fins", "not disabled");
    mission.order("straight, repair wings");
    assert!(!mission.part("wings").disabled);
    assert_eq!(mission.pilot(1).ship.power(), 5);
}
