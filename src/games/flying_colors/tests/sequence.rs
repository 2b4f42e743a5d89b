//! Wind, commands, initiative and the order of play.

use super::sketch::{BRITISH, FRENCH, Sketch};
use crate::games::flying_colors::board::CommandKind::{self, Formation, Group};
use crate::games::flying_colors::ship::Health;

fn commands(sketch: &mut Sketch) -> Vec<(CommandKind, String)> {
    sketch.step([], |_| ());
    let british =
        sketch.board().commands.iter().filter(|it| sketch.board()[it.admiral].fleet == BRITISH);
    british.map(|command| (command.kind, sketch.names(&command.ships))).collect()
}

fn with_a_far_enemy(british: &str) -> Sketch {
    Sketch::of(&format!("{british}\nFrench: Héros A6010-6009"))
}

#[test]
fn the_wind_holds_on_0_to_5_veers_on_6_to_8_and_backs_on_9() {
    for (die, toward) in (0..).zip([6, 6, 6, 6, 6, 6, 1, 1, 2, 5]) {
        let mut sketch = with_a_far_enemy("wind 6\nturn 5\nBritish: Superb A3010-3009");
        sketch.step([die], |turn| turn.check_wind());
        assert_eq!(sketch.board().wind.toward.number(), toward, "on a {die}");
    }
}

#[test]
fn the_wind_is_rolled_for_every_fifth_turn_before_its_orders() {
    let mut sketch = Sketch::sadras();
    let mut rolled_for = Vec::new();
    while sketch.board().turn < 12 {
        sketch = sketch.send([9, 0, 0]);
        rolled_for.extend(sketch.log().contains("Wind. Die").then_some(sketch.board().turn));
    }
    assert_eq!(rolled_for, [5, 10]);
}

#[test]
fn a_formation_is_ships_on_one_heading_each_within_4_of_another() {
    let mut sketch = with_a_far_enemy(
        "British: Superb A3005-3004, Hughes 3-1-3
         British: Hero A3010-3009
         British: Isis A3015-3014
         British: Eagle A3021-3020
         British: Exeter A3305-3306",
    );
    assert_eq!(commands(&mut sketch), [(Formation, "Superb Hero Isis".into())]);
}

#[test]
fn a_lost_ship_neither_joins_nor_links_a_formation() {
    let mut sketch = with_a_far_enemy(
        "British: Superb A3005-3004, Hughes 3-1-3
         British: Hero A3010-3009, struck
         British: Isis A3015-3014",
    );
    assert_eq!(commands(&mut sketch), [(Formation, "Superb".into())]);
}

#[test]
fn an_admiral_takes_the_bigger_of_group_and_formation_unless_told() {
    let mut sketch = with_a_far_enemy(
        "British: Superb A3010-3009, Hughes 3-7-3
         British: Hero A3017-3018
         British: Isis A3002-3003
         British: Eagle A3810-3811",
    );
    assert_eq!(commands(&mut sketch), [(Group, "Superb Hero Isis".into())]);
    assert_eq!(commands(&mut sketch.british("hughes: formation")), [(Formation, "Superb".into())]);
}

#[test]
fn a_ship_joins_one_command_and_a_flagship_joins_her_own() {
    let mut sketch = with_a_far_enemy(
        "British: Superb A3010-3009, Hughes 3-7-3
         British: Isis A3013-3012
         British: Hero A3016-3015, King 2-7-2",
    );
    assert_eq!(
        commands(&mut sketch),
        [(Formation, "Superb Isis".into()), (Formation, "Hero".into())]
    );
}

#[test]
fn the_highest_rank_and_then_quality_succeeds_a_fallen_fleet_admiral() {
    let mut sketch = with_a_far_enemy(
        "British: Superb A3010-3009, Hughes 2-7-1
         British: Isis A3013-3012, Hood 2-7-4
         British: Hero A3016-3015, King 3-7-2
         British: Eagle A3019-3018, Howe 3-7-3",
    );
    assert_eq!(sketch.board().fleet_quality(BRITISH), 1);
    sketch.battle.board.admirals[0].health = Health::Killed;
    assert_eq!(sketch.board().fleet_quality(BRITISH), 3);
}

/// At Sadras Hughes has Quality 3 and Audacity 1, and Suffren 4 and 0.
#[test]
fn initiative_adds_quality_and_a_tie_goes_to_audacity() {
    let first = |dice: [u32; 2]| Sketch::sadras().step(dice, |turn| turn.initiative());
    assert_eq!([first([5, 5]), first([6, 5]), first([7, 5])], [FRENCH, BRITISH, BRITISH]);
}

#[test]
fn initiative_is_rolled_again_if_audacity_is_level_too() {
    assert_eq!(
        with_a_far_enemy("British: Superb A3010-3009").step([4, 4, 2, 3], |turn| turn.initiative()),
        FRENCH
    );
}

#[test]
fn commands_alternate_and_then_the_ships_out_of_command_do() {
    let mut sketch = Sketch::of(
        "British: Hero A2020-2019, King 2-2-2
         British: Isis A2017-2016
         British: Superb A2008-2007, Hughes 3-2-3
         British: Eagle A3030-3029
         French: Héros A5020-5019, Suffren 3-2-4
         French: Sphinx A5017-5016
         French: Ajax A6030-6029
         French: Bizarre A6020-6019",
    );
    let order = sketch.step([], |turn| turn.sequence(FRENCH));
    assert_eq!(sketch.names(&order), "Héros Sphinx Hero Isis Superb Ajax Eagle Bizarre");
}

/// Hero is out of command.
fn out_of_command(heros: &str) -> Sketch {
    Sketch::of(&format!(
        "audacity 2 0
         British: Superb A1510-1509, Hughes 3-7-3
         British: Hero A3010-3009
         French: Héros {heros}"
    ))
}

#[test]
fn a_ship_out_of_command_attacks_only_on_a_die_within_her_audacity() {
    let sketch = out_of_command("A3310-3309").british("hero: fire at will, ahead 4");
    assert_eq!(sketch.clone().activate("hero", [2, 0]).shots(), ["Hero at Héros"]);

    let failed = sketch.activate("hero", [3]);
    assert!(failed.shots().is_empty());
    assert_eq!(failed.lies("hero"), "A3014/4");
}

#[test]
fn a_ship_that_starts_next_to_an_enemy_takes_no_command_test() {
    let sketch =
        out_of_command("A3110-3109").british("hero: fire heros, ahead 4").activate("hero", [0]);
    assert_eq!(sketch.shots(), ["Hero at Héros"]);
}

#[test]
fn a_ship_that_failed_her_command_test_still_fires_defensively() {
    let sketch = out_of_command("A3310-3309")
        .british("hero: fire at will, ahead 4")
        .french("heros: ahead 4");
    assert_eq!(sketch.activate("hero", [9]).activate("heros", [0]).shots(), ["Hero at Héros"]);
}

#[test]
fn a_ship_that_failed_her_command_test_does_not_even_pass_next_to_an_enemy() {
    let sketch = Sketch::of(
        "wind 3 breezy
         British: Superb A1510-1509, Hughes 3-7-3
         British: Hero A3010-3009
         French: Héros A3112-3212",
    );
    let sketch = sketch
        .british("hero: ahead 6")
        .activate("hero", [9])
        .logged("Hero stopped short of the enemy");
    assert!(
        sketch.ship("hero").wake.iter().all(|berth| berth.distance(sketch.ship("heros").berth) > 1)
    );
}
