//! Land, shoals and batteries.

use super::{FIRST, SECOND, Trial, file};
use crate::games::flying_colors::ship::Aground;
use crate::games::flying_colors::turn::{losses, victory_points};

/// Sadras, where the wind blows toward 6, with Exeter running 4 hexes up to A5609 from A6011.
fn waters(keys: &str) -> Trial {
    let text = file("sadras").replace("turns = 12", &format!("turns = 12\n{keys}"));
    Trial::opened(&text, &[])
        .place("Exeter", "A6011-6111")
        .order(SECOND, "all: hold fire")
        .order(FIRST, "all: hold fire")
}

fn shoal(keys: &str) -> Trial {
    waters(&format!("shoals = [{{ area = \"A5701:5820\", {keys} }}]"))
}

#[test]
fn each_shoal_hex_is_rolled_for_and_grounding_ends_the_move() {
    // Exeter is a 4th rate: with -2, she is aground on 3 or less.
    let trial = shoal("grounding = -2").order(FIRST, "exeter: ahead 4");
    assert_eq!(trial.clone().activate("Exeter", &[4, 4]).lies("Exeter"), "A5609/6");
    let aground = trial.activate("Exeter", &[4, 3]);
    assert_eq!(
        (aground.lies("Exeter").as_str(), aground.ship("Exeter").aground),
        ("A5709/6", Some(Aground::MayFloat))
    );
    aground.step(&[], |turn| turn.status()).refuses(FIRST, "exeter: ahead 1", "aground");
}

#[test]
fn she_gets_off_on_1_or_less_from_the_next_turn() {
    let trial = shoal("grounding = -2").order(FIRST, "exeter: ahead 4").activate("Exeter", &[0]);
    let trial = trial.step(&[], |turn| turn.status()).step(&[2], |turn| turn.status());
    assert!(trial.ship("Exeter").aground.is_some());
    assert!(trial.step(&[1], |turn| turn.status()).ship("Exeter").aground.is_none());
}

#[test]
fn an_automatic_shoal_takes_no_roll_and_never_lets_go() {
    let trial =
        shoal("grounding = \"automatic\"").order(FIRST, "exeter: ahead 4").activate("Exeter", &[]);
    let trial = trial.step(&[], |turn| turn.status()).step(&[], |turn| turn.status());
    assert_eq!(
        (trial.lies("Exeter").as_str(), trial.ship("Exeter").aground),
        ("A5810/6", Some(Aground::ForGood))
    );
}

#[test]
fn a_fleet_that_knows_a_shoal_does_not_roll() {
    let trial = shoal("grounding = -2, known_to = \"British\"").order(FIRST, "exeter: ahead 4");
    assert_eq!(trial.activate("Exeter", &[]).lies("Exeter"), "A5609/6");
}

#[test]
fn a_captain_left_to_himself_keeps_off_a_shoal() {
    let trial =
        shoal("grounding = \"automatic\"").order(FIRST, "exeter: engage 1").activate("Exeter", &[]);
    assert_eq!(trial.ship("Exeter").aground, None);
}

#[test]
fn a_hulk_drifts_onto_a_shoal_but_not_onto_land() {
    let drift = |trial: Trial| {
        let trial =
            trial.place("Exeter", "A5910-6011").with("Exeter", |ship| ship.dismasted = true);
        trial.step(&[], |turn| turn.status())
    };
    drift(shoal("grounding = \"automatic\"")).logged("Exeter runs hard aground");
    assert_eq!(drift(waters("land = [\"A5701:5820\"]")).lies("Exeter"), "A5910/6");
}

#[test]
fn a_plot_stops_short_of_land() {
    let trial =
        waters("land = [\"A5701:5820\"]").order(FIRST, "exeter: ahead 4").activate("Exeter", &[]);
    assert_eq!(trial.logged("stopped short of the land").lies("Exeter"), "A5910/6");
}

#[test]
fn land_blocks_sight() {
    let fire = |keys: &str, dice: &[u32]| {
        let trial = waters(keys).place("Exeter", "A6020-6021").place("Ajax", "A6420-6421");
        trial
            .with("Exeter", |ship| ship.anchored = true)
            .order(FIRST, "exeter: fire at will")
            .activate("Exeter", dice)
    };
    fire("", &[0]).logged("Exeter at Ajax");
    fire("land = [\"A6215:6225\"]", &[]);
}

#[test]
fn saint_lucia_has_its_batteries_on_2_or_less() {
    let batteries = |die| {
        Trial::opened(file("saint-lucia"), &[die])
            .board()
            .ships
            .iter()
            .filter(|it| it.is_battery())
            .count()
    };
    assert_eq!([batteries(2), batteries(3)], [2, 0]);
}

fn under_the_north_battery() -> Trial {
    Trial::opened(file("saint-lucia"), &[0])
        .place("Zélé", "A2913-2914")
        .with("Zélé", |ship| ship.anchored = true)
}

#[test]
fn a_battery_fires_once_a_turn_as_if_anchored() {
    // Rate 1 at range 3 is 12, and 13 with Audacity. A 0, with 1 for British and 2 for anchored, is
    // 3H.
    let trial =
        under_the_north_battery().step(&[0], |turn| turn.melee()).logged("North Battery at Zélé");
    assert_eq!((trial.ship("Zélé").hull_hits, trial.ship("Zélé").rigging_hits), (3, 0));
    trial.step(&[], |turn| turn.melee());
}

#[test]
fn a_battery_is_silenced_at_34_hits_for_5_points_and_is_no_lost_ship() {
    let trial = under_the_north_battery().with("North Battery", |battery| battery.hull_hits = 33);
    let trial = trial.order(FIRST, "all: hold fire").order(SECOND, "zele: fire at north battery");
    trial.refuses(SECOND, "zele: grapple north battery", "cannot be boarded");
    let trial = trial.activate("Zélé", &[0, 9]).logged("North Battery is silenced");
    assert_eq!((victory_points(trial.board(), SECOND), losses(trial.board(), FIRST).lost), (5, 0));
}
