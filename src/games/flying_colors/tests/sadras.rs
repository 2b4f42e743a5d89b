//! The order language, at Sadras. Both lines head 4, beating at 2 MP, with the French to windward.

use super::sketch::{BRITISH, FRENCH, Sketch};
use crate::engine::Game;
use crate::games::flying_colors::board::CommandKind;
use crate::games::flying_colors::book::Conduct;
use crate::games::flying_colors::ship::{FleetId, Sail};
use crate::games::flying_colors::tables::Aim;
use crate::games::flying_colors::{FlyingColors, orders};

/// The British win the initiative, and every later die is a 9: a tack goes well and the wind backs.
fn sent(sketch: Sketch) -> Sketch {
    sketch.send([[9, 0].as_slice(), &[9; 30]].concat())
}

fn headings(sketch: &Sketch, fleet: FleetId) -> Vec<u8> {
    sketch.board().roster(fleet).map(|ship| ship.berth.heading.number()).collect()
}

fn who(fleet: FleetId, names: &str) -> String {
    let sketch = Sketch::sadras();
    let order = orders::parse(sketch.board(), fleet, &format!("{names}: line"));
    sketch.names(&order.map_err(|refused| refused.fault).unwrap().who.ships)
}

#[test]
fn who_is_a_ship_a_run_a_third_of_the_line_a_command_or_all() {
    assert_eq!(who(BRITISH, "eagle to hero"), "Eagle Worcester Superb Hero");
    assert_eq!(who(BRITISH, "van"), "Monmouth Burford Eagle");
    assert_eq!(who(BRITISH, "centre"), "Worcester Superb Hero");
    assert_eq!(who(FRENCH, "rear"), "Ajax Flamand Artésien Brillant");
    assert_eq!(who(BRITISH, "isis + eagle and exeter"), "Eagle Isis Exeter");
    assert_eq!(who(BRITISH, "all").split(' ').count(), 9);
    assert_eq!(who(FRENCH, "suffren"), who(FRENCH, "all"));
}

#[test]
fn names_ignore_case_accents_and_the_counters_suffix_and_may_be_cut_short() {
    assert_eq!(who(FRENCH, "SEVERE + Vengeur-b + orient + art."), "Orient Vengeur Sévère Artésien");
    Sketch::sadras().refuses("mon: line", "could be Monmouth or Monarca");
    Sketch::sadras().refuses("exter: tack", "Try `exeter: tack`");
}

#[test]
fn who_is_ones_own_and_a_target_the_enemys() {
    assert_eq!([who(BRITISH, "hero"), who(FRENCH, "hero")], ["Hero", "Héros"]);
    let mut sketch = Sketch::sadras().british("hero: target hero").french("heros: target hero");
    assert_eq!(sketch.standing("hero").target, Some(sketch.ship("heros").id));
    assert_eq!(sketch.standing("heros").target, Some(sketch.ship("hero").id));
    sketch.refuses("sphinx: line", "Sphinx is the enemy's");
    sketch.refuses("van: target isis", "Isis is one of your own");
}

#[test]
fn by_default_a_fleet_keeps_its_line_fires_within_5_moves_first_and_does_not_grapple() {
    let mut sketch = Sketch::sadras();
    let it = sketch.standing("isis");
    assert_eq!(
        (it.conduct, it.hold_fire, it.within, it.board),
        (Conduct::KeepStation, false, 5, false)
    );
    assert!(sketch.read_back(BRITISH).contains("line behind Monmouth"));
    assert!(sketch.read_back(BRITISH).contains("fire hull within 5"));
    assert!(sketch.read_back(FRENCH).contains("fire within 5, at rigging beyond 3"));
    assert_eq!(sketch.step([0, 9], |turn| turn.initiative()), FRENCH);

    let order = sketch.step([], |turn| turn.sequence(BRITISH));
    assert_eq!(sketch.names(&order[..10]), format!("{} Héros", who(BRITISH, "all")));
}

#[test]
fn a_line_follows_the_ship_ahead_and_backs_sails_to_keep_station() {
    let steady = sent(Sketch::sadras().british("all: line"));
    assert_eq!([steady.lies("monmouth"), steady.lies("exeter")], ["B2611/4", "A2621/4"]);
    let slowed = sent(Sketch::sadras().british("monmouth: back"));
    assert_eq!([slowed.lies("monmouth"), slowed.lies("burford")], ["B2610/4", "B2607/4"]);
}

#[test]
fn a_turn_together_turns_every_ship_now() {
    for (order, heading) in
        [("starboard together", 5), ("heading 5", 5), ("tack together", 2), ("tack", 2)]
    {
        assert_eq!(
            headings(&sent(Sketch::sadras().british(&format!("all: {order}"))), BRITISH),
            [heading; 9]
        );
    }
    Sketch::sadras().refuses("all: port together", "Try `all: tack together`");
    let there_and_back = sent(
        sent(Sketch::sadras().british("all: starboard together")).british("all: port together"),
    );
    assert_eq!(headings(&there_and_back, BRITISH), [4; 9]);
}

#[test]
fn a_turn_in_succession_turns_the_leader_first_and_is_warned_of() {
    let sketch = Sketch::sadras().british("all: tack in succession");
    let read_back = sketch.read_back(BRITISH);
    assert!(
        read_back.contains("⚠ The last ship behind Monmouth needs about 12 turns"),
        "{read_back}"
    );
    assert!(read_back.contains("⚠ Mixed headings can leave 4 ships out of command"), "{read_back}");
    assert_eq!(headings(&sent(sketch), BRITISH), [2, 4, 4, 4, 4, 4, 4, 4, 4]);
}

#[test]
fn the_read_back_warns_of_lost_command() {
    let read_back = Sketch::sadras().british("exeter: starboard, ahead 1").read_back(BRITISH);
    assert!(read_back.contains("⚠ Out of command next turn: Exeter."), "{read_back}");
    assert!(!Sketch::sadras().british("all: starboard together").read_back(BRITISH).contains('⚠'));
}

#[test]
fn engage_closes_the_range_and_withdraw_opens_it() {
    let gap_after = |order: &str| {
        (0..3).fold(Sketch::sadras().french(order), |sketch, _| sent(sketch)).board().gap()
    };
    assert!(gap_after("suffren: engage 3") < 26);
    assert_eq!(
        Sketch::sadras().french("suffren: engage 3").standing("brillant").conduct,
        Conduct::Engage(3)
    );

    let sketch = (0..3).fold(Sketch::sadras().british("all: withdraw"), |sketch, _| sent(sketch));
    assert!(sketch.board().gap() > 26);
}

#[test]
fn keep_away_opens_a_range_of_3() {
    let mut sketch = Sketch::sadras_at_range_3()
        .british("rear: keep away 6; all: hold fire")
        .french("all: hold fire");
    assert_eq!(
        [sketch.standing("isis").conduct, sketch.standing("hero").conduct],
        [Conduct::KeepAway(6), Conduct::KeepStation]
    );
    let sketch = sent(sent(sketch));
    assert!(sketch.board().enemy_distance(BRITISH, sketch.ship("exeter").berth) > 3);
}

#[test]
fn full_sail_stands_and_full_sail_until_contact_is_taken_in_near_the_enemy() {
    let sail = |sketch: Sketch, order: &str| sketch.british(order).status([]).ship("superb").sail;
    let near = || Sketch::sadras_at_range_3();
    assert_eq!(sail(Sketch::sadras(), "all: full sail until contact"), Sail::Full);
    assert_eq!(sail(near(), "all: full sail until contact"), Sail::Plain);
    assert_eq!(sail(near(), "all: full sail"), Sail::Full);
    assert_eq!(sail(near(), "all: full sail; all: plain sail"), Sail::Plain);
}

#[test]
fn a_fire_signal_rules_both_a_ships_own_fire_and_her_defensive_fire() {
    let aims = |order: &str, mover: &str, dice: &[u32]| {
        let sketch =
            Sketch::of("British: Superb A3010-3009, anchored\nFrench: Héros A3410-3409, anchored");
        sketch
            .british(order)
            .activate(mover, dice)
            .salvos()
            .iter()
            .map(|it| it.aim)
            .collect::<Vec<_>>()
    };
    for mover in ["superb", "heros"] {
        assert_eq!(aims("all: fire hull within 4", mover, &[0]), [Aim::Hull]);
        assert_eq!(aims("all: fire rigging", mover, &[0]), [Aim::Rigging]);
        assert_eq!(aims("all: fire hull within 3", mover, &[]), []);
        assert_eq!(aims("all: fire hull within 4; all: hold fire", mover, &[]), []);
    }
}

#[test]
fn a_named_target_is_preferred_when_she_bears() {
    let sketch = Sketch::of(
        "British: Superb A3010-3009, anchored\nFrench: Sphinx A3208-3207\nFrench: Héros \
         A3412-3411",
    );
    let sketch = sketch.british("superb: fire at will");
    assert_eq!(sketch.clone().activate("superb", [0]).shots(), ["Superb at Sphinx"]);
    assert_eq!(
        sketch.british("superb: target heros").activate("superb", [0]).shots(),
        ["Superb at Héros"]
    );

    let mut sadras = Sketch::sadras().british("van: target heros");
    assert_eq!(
        [sadras.standing("eagle").target, sadras.standing("worcester").target],
        [Some(sadras.ship("heros").id), None]
    );
}

#[test]
fn move_second_counts_only_if_the_initiative_is_won() {
    let first = |dice: [u32; 2]| {
        Sketch::sadras().british("all: move second").step(dice, |turn| turn.initiative())
    };
    assert_eq!([first([9, 0]), first([0, 9])], [FRENCH, FRENCH]);
}

#[test]
fn the_narrowest_signal_wins_and_between_equals_the_later() {
    let mut sketch =
        Sketch::sadras().british("isis: engage 1; rear: engage 5; all: withdraw; all: engage 3");
    let conduct = ["isis", "exeter", "superb"].map(|name| sketch.standing(name).conduct);
    assert_eq!(conduct, [1, 5, 3].map(Conduct::Engage));
}

#[test]
fn a_ship_order_takes_its_steps_in_order_and_spare_mp_go_ahead() {
    for (order, ship, end) in [
        ("exeter: starboard, ahead 1", "exeter", "A2519/5"),
        ("exeter right", "exeter", "A2519/5"),
        ("exeter: ahead 1, starboard", "exeter", "A2620/5"),
        ("exeter: back, ahead 1", "exeter", "A2620/4"),
        ("exeter: tack", "exeter", "A2818/2"),
        ("monmouth: to B2611", "monmouth", "B2611/4"),
        ("monmouth: to B2509", "monmouth", "B2509/5"),
        ("exeter: tack; exeter: back", "exeter", "A2620/4"),
        ("exeter: tack; exeter: belay", "exeter", "A2621/4"),
    ] {
        assert_eq!(sent(Sketch::sadras().british(order)).lies(ship), end, "{order}");
    }
    Sketch::sadras().refuses("exeter left", "Try `exeter: tack`");
    Sketch::sadras().refuses("monmouth: to B2615", "Try `monmouth: to B2611`");
}

#[test]
fn a_ship_rejoins_her_signal_after_a_ship_order() {
    let sketch = sent(Sketch::sadras().british("all: starboard together; exeter: ahead 2"));
    assert_eq!(
        [sketch.ship("isis").berth.heading.number(), sketch.ship("exeter").berth.heading.number()],
        [5, 4]
    );
    assert_eq!(headings(&sent(sketch), BRITISH), [5; 9]);
}

#[test]
fn a_plotted_shot_is_fired_at_that_point_on_the_side_that_bears() {
    const ORDER: &str = "superb: ahead 1, fire heros hull, ahead 1";
    Sketch::sadras().refuses(ORDER, "Try `superb: target heros`");

    let mut sketch = Sketch::sadras_at_range_3()
        .british("all: hold fire")
        .british(ORDER)
        .french("all: hold fire");
    // From A2632 only her stern is in arc, and from A2631 neither hex is.
    sketch.ship_mut("sphinx").berth = sketch.ship("heros").berth;
    sketch.ship_mut("heros").berth = "A2934-2933".parse().unwrap();
    let sketch = sketch
        .send([9, 0, 0, 0])
        .logged("Superb at Héros, hull. Rate 3 at range 3, row 4 for a partial");
    assert_eq!(sketch.logged("windward -1").lies("superb"), "A2633/4");
}

#[test]
fn a_ship_told_to_grapple_lays_herself_alongside() {
    let mut sketch = Sketch::sadras().british("all: hold fire").french("all: hold fire");
    let sphinx = sketch.ship_mut("sphinx");
    (sphinx.berth, sphinx.dismasted) = ("A2731-2730".parse().unwrap(), true);
    let sketch =
        sketch.activate("superb", []).british("hero: grapple sphinx").activate("hero", [7]);
    sketch.logged("Hero grapples Sphinx");
}

#[test]
fn an_admiral_shifts_his_flag_and_chooses_his_kind_of_command() {
    let shifted = sent(Sketch::sadras().british("hughes: shift to hero"));
    assert_eq!(shifted.admiral("Hughes").aboard, shifted.ship("hero").id);

    let grouped = sent(Sketch::sadras().british("hughes: group"));
    let command = &grouped.board().commands[0];
    assert_eq!(
        (command.kind, grouped.names(&command.ships)),
        (CommandKind::Group, who(BRITISH, "eagle to isis"))
    );
}

#[test]
fn a_report_puts_what_mattered_first_and_leaves_the_sums_to_the_log() {
    let mut sketch = Sketch::sadras_at_range_3()
        .british("all: hold fire; burford: fire at will, ahead 2")
        .french("all: hold fire; heros: fire burford rigging, ahead 2");
    sketch.battle.board.turn = 5;
    let sketch = sketch.send([0, 9, 5, 6]);
    let report = sketch.report();
    assert!(report[0].starts_with("Sadras, turn 5 of 12: "), "{report:?}");
    assert_eq!(
        report[1..],
        [
            "Burford fired first at Héros, range 3: **2 hull**.",
            "Héros replied: **3 rigging**. Burford is down to 1 MP, with 12/15 rigging left.",
            "Plot changed: Burford made 1 hex of 2.",
            "Wind toward 6 ↖, normal.",
        ]
    );
    sketch.logged(
        "Burford at Héros, hull, defensive. Rate 3 at range 3. Firepower 8, black -1, Audacity \
         +1, carronades +1 = 9. Die 5, British +1, windward -1 = 5: 2H.",
    );
}

/// An order is anything in code type with a colon and no slash. One marked † is for a later
/// position.
#[test]
fn every_order_in_the_guide_is_legal_at_sadras() {
    let pieces: Vec<&str> = FlyingColors::MANUAL.split('`').collect();
    let mut checked = 0;
    for pair in pieces[1..].chunks(2) {
        let order = pair[0].trim_start_matches("/order ");
        if !order.contains(": ") || order.contains(['/', '=']) || order.starts_with("who") {
            continue;
        }
        let order = crate::engine::words::strip_done(order).0;
        let understood = |fleet| {
            order.split(';').all(|it| orders::parse(Sketch::sadras().board(), fleet, it).is_ok())
        };
        let legal = |fleet| Sketch::sadras().try_order(fleet, order).is_ok();
        let later = pair[1].starts_with(" †");
        assert!(FleetId::BOTH.into_iter().any(understood), "{order}");
        assert_eq!(FleetId::BOTH.into_iter().any(legal), !later, "{order}");
        checked += 1;
    }
    assert!(checked > 30);
}

#[test]
fn a_slip_in_both_the_name_and_the_order_is_mended_in_one_suggestion() {
    Sketch::sadras().refuses("exter starbord", "`exeter: starboard`");
}

#[test]
fn the_enemy_may_be_named_by_nation() {
    let read_back = Sketch::sadras().british("attack the french at range 2").read_back(BRITISH);
    assert!(read_back.contains("**All**: engage at range 2"), "{read_back}");
}

#[test]
fn a_heavy_turns_hits_are_told_fleet_by_fleet() {
    let report = Sketch::sadras_at_range_3().send_seeded(1).report();
    let place = |words: &str| report.iter().position(|line| line.contains(words)).unwrap();
    let british = &report[place("Hits on the British") + 1..place("Hits on the French")];
    let opening = Sketch::sadras();
    let is_british = |line: &String| {
        opening.board().roster(BRITISH).any(|it| line.starts_with(&format!("{} took", it.name)))
    };
    assert!(!british.is_empty() && british.iter().all(is_british), "{report:#?}");
}
