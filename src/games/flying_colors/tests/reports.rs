//! A report never contradicts the position.

use super::sketch::{FRENCH, Sketch};
use super::table::{Table, scenario};
use crate::games::flying_colors::battle::told;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::event::{AdmiralFate, Event, Fate};
use crate::games::flying_colors::helm::{Way, speed};
use crate::games::flying_colors::ship::{Colours, Craft, Presence, Ship};
use crate::games::flying_colors::tables::Hits;
use crate::games::flying_colors::wording;

#[test]
fn a_ship_that_makes_her_roll_does_pay_off() {
    for orders in ["all: line", "all: engage 1", "all: keep away 3", "superb: to A3010"] {
        let sketch = Sketch::of("British: Superb A3010-3011\nFrench: Héros A3310-3311");
        let sketch = sketch.british(orders).activate("superb", [9]).logged("pays off");
        assert_ne!(sketch.lies("superb"), "A3010/1", "{orders}");
    }
}

#[test]
fn a_ship_with_no_room_to_pay_off_is_said_to_stay_in_irons_and_why() {
    let sketch = Sketch::of(
        "British: Superb A3010-3011\nBritish: Exeter A2910-2911\nBritish: Hero A3110-3111
         French: Héros A5010-5009",
    );
    let sketch = sketch.activate("superb", []).logged("has no room to pay off, and stays in irons");
    assert_eq!(sketch.lies("superb"), "A3010/1");
    assert!(sketch.report().contains(&"In irons, with no room to pay off: Superb.".into()));
}

#[test]
fn only_the_hits_that_a_target_can_take_are_told() {
    let mut sketch = Sketch::of("British: Superb A3010-3009\nFrench: Héros A3210-3209, rigging 14");
    let hits = Hits { hull: 2, rigging: 3, marines: 9, fire_risk: false };
    let marines = sketch.ship("heros").marines() - 1;
    assert_eq!(sketch.ship("heros").clone().take(hits, 15), Hits { rigging: 1, marines, ..hits });
    sketch.ship_mut("heros").craft = Craft::Battery;
    assert_eq!(sketch.ship_mut("heros").take(hits, 15), Hits { hull: 2, ..Hits::default() });
}

#[test]
fn a_fire_that_is_out_again_does_not_head_the_report() {
    let mut sketch = Sketch::of("British: Superb A3010-3009\nFrench: Héros A5010-5009");
    let superb = sketch.ship("superb").name.clone();
    let headline = |sketch: &Sketch| {
        let event = Event::Befell { ship: superb.clone(), fate: Fate::CaughtFire };
        wording::report(sketch.board(), &[&told(sketch.board(), event)]).headline
    };
    assert!(!headline(&sketch).contains("catches fire"));
    sketch.ship_mut("superb").burning = true;
    assert!(headline(&sketch).ends_with("Superb catches fire"));
}

#[test]
fn a_nation_such_as_brazilian_is_made_plural_where_it_stands_for_a_side() {
    let mut sketch = Sketch::sadras_at_range_3();
    std::sync::Arc::make_mut(&mut sketch.battle.board.terms).fleets[1].nation = "Brazilian".into();
    let mut sketch = sketch.send_seeded(1);
    assert!(sketch.report().contains(&"**Hits on the Brazilians**".into()));
    sketch.ship_mut("exeter").colours = Colours::Prize(FRENCH);
    let card = wording::unit(&sketch.battle.lookout(None), "exeter").unwrap();
    assert!(card.contains("a prize of the Brazilians"), "{card}");
}

fn named<'b>(board: &'b Board, name: &str) -> &'b Ship {
    board.ships.iter().find(|ship| &*ship.name == name).expect(name)
}

/// The hits that are told of add up to the damage that is marked.
fn check_the_hits(before: &Board, after: &Board, events: &[&Event]) {
    for (was, is) in before.ships.iter().zip(&after.ships) {
        let told = events.iter().fold(Hits::default(), |sum, event| match event {
            Event::Fired(salvo) if salvo.target == is.name => sum + salvo.felt,
            Event::Befell { ship, fate: Fate::Burned(hits) } if *ship == is.name => sum + *hits,
            _ => sum,
        });
        let collided =
            events.iter().any(|it| matches!(it, Event::Befell { fate: Fate::Collided(_), .. }));
        assert_eq!(told.hull, is.hull_hits - was.hull_hits, "{}'s hull", is.name);
        let rigging = is.rigging_hits - was.rigging_hits;
        assert!(told.rigging == rigging || (collided && told.rigging < rigging), "{}", is.name);
    }
}

fn check_the_fates(before: &Board, after: &Board, events: &[&Event]) {
    for event in events {
        let holds = match event {
            Event::Tacked { ship, mp: Some(_), was_in_irons: true, .. } => {
                after.turn > before.turn + 1
                    || named(after, ship).berth.heading != named(before, ship).berth.heading
            }
            Event::Befell { ship, fate } => match (fate, named(after, ship)) {
                (Fate::Sank | Fate::Exploded | Fate::Swamped | Fate::Silenced, her) => {
                    matches!(her.presence, Presence::Sunk { .. })
                }
                (Fate::Struck | Fate::TakenBy(_), her) => her.colours != Colours::Own,
                (Fate::Dismasted, her) => her.dismasted,
                (Fate::Damaged, her) => her.is_damaged(),
                (Fate::Exited | Fate::Withdrew, her) => !her.is_on_map(),
                _ => true,
            },
            Event::Admiral { admiral, fate: AdmiralFate::Killed | AdmiralFate::Lost } => {
                after.admirals.iter().any(|it| it.name == *admiral && !it.is_serving())
            }
            _ => true,
        };
        assert!(holds, "{event:?} on turn {}", before.turn);
    }
}

/// Checks what the report says of how ships are now, and returns how many figures it gave.
fn check_the_words(board: &Board, report: &str) -> usize {
    let mut figures = 0;
    for line in report.lines() {
        if let Some(names) = line.strip_prefix("Caught in irons: ") {
            let named_part = names.split(['.']).next().unwrap().split(" and ").next().unwrap();
            let mut names = named_part.split(", ");
            assert!(names.all(|name| Way::of(board, named(board, name)) == Way::InIrons), "{line}");
        }
        let Some((_, state)) = line.rsplit_once("**. ").or(line.rsplit_once(". She ")) else {
            continue;
        };
        let subject = if line.contains(". She ") { line } else { state };
        let ships =
            board.ships.iter().filter(|ship| subject.starts_with(&format!("{} ", ship.name)));
        let Some(ship) =
            ships.max_by_key(|ship| ship.name.len()).filter(|_| line.ends_with("left."))
        else {
            continue;
        };
        let claims = [
            (" hull", format!(" {}/{} hull", ship.hull_left().max(0), ship.hull_capacity())),
            (" rigging", format!(" {}/15 rigging", 15 - ship.rigging_hits)),
            (" MP", format!("down to {} MP", speed(board, ship, ship.berth.heading))),
        ];
        for (_, truth) in claims.iter().filter(|(topic, _)| state.contains(topic)) {
            assert!(state.contains(truth) && ship.is_fighting(), "not “{truth}”: {line}");
            figures += 1;
        }
    }
    figures
}

#[test]
fn no_report_of_a_whole_battle_contradicts_the_position() {
    let (mut figures, mut at_batteries) = (0, 0);
    let rivers = (0..8).map(|game| ("san-nicolas", game));
    for (id, game) in [("sadras", 0), ("sadras", 1)].into_iter().chain(rivers) {
        let mut table = Table::seeded(&scenario(id, &[]).unwrap(), game);
        while table.board().ending.is_none() {
            let before = table.board().clone();
            table.ask(Table::bot);
            let events: Vec<_> = table.events.iter().map(|told| &told.event).collect();
            check_the_hits(&before, table.board(), &events);
            check_the_fates(&before, table.board(), &events);
            figures += check_the_words(table.board(), &table.report());
            at_batteries += events
                .iter()
                .filter(
                    |it| matches!(it, Event::Fired(it) if named(&before, &it.target).is_battery()),
                )
                .count();
        }
    }
    assert!(figures > 50 && at_batteries > 0, "{figures} figures, {at_batteries} shots at forts");
}

#[test]
fn both_fleets_at_the_saintes_ii_fit_one_message_with_every_ship_hurt() {
    let mut board = scenario("saintes-2", &[]).unwrap().opening;
    for (nth, ship) in board.ships.iter_mut().enumerate() {
        ship.presence = Presence::OnMap;
        ship.hull_hits = if nth % 2 == 0 { ship.counter.front.hull } else { 1 };
        ship.rigging_hits = 3;
    }
    let rosters = wording::rosters(&board);
    let text = rosters.iter().map(|it| it.text(true)).collect::<Vec<_>>().join("\n\n");
    assert!(board.ships.iter().all(|ship| text.contains(&*ship.name)));
    assert!(text.encode_utf16().count() <= 2000, "{text}");
}
