//! What a player must be able to read from a chart.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::super::board::{Board, Command, CommandKind, EndCause, Ending, Shot, Tie, TieKind};
use super::super::chart::frame::{LEGIBLE, PAGE_WIDTH};
use super::super::chart::page::Page;
use super::super::chart::{Focus, Intent, Livery, action, alt, draw, frame, key, pages, survey};
use super::super::hex::{Berth, Direction, Hex};
use super::super::scenario::Scenario;
use super::super::ship::{AdmiralId, Colours, FleetId, Presence, Sail, Ship, ShipId};
use super::super::tables::Hits;
use crate::map::{Capsule, Picture, Rect, Vector};

fn sadras() -> Board {
    let mut board =
        Scenario::read(include_str!("../../../../scenarios/sadras.toml")).unwrap().opening;
    board.commands = vec![Command {
        admiral: AdmiralId(0),
        kind: CommandKind::Group,
        ships: board.ids(|_| true),
    }];
    board
}

fn berth(column: i16, row: i16, heading: u8) -> Berth {
    Berth { bow: Hex::at(column, row), heading: Direction::try_from(heading).unwrap(), long: true }
}

/// Puts a ship at `end`, having come three hexes straight to it.
fn sail(ship: &mut Ship, end: Berth) {
    ship.berth = end;
    ship.wake = (-3..=0).map(|hexes| end.ahead(hexes)).collect();
}

fn fire(board: &mut Board, firer: u8, target: u8, hull: u8, raked: bool) {
    let (firer, target) = (ShipId(firer), ShipId(target));
    board.shots.push(Shot { firer, target, hits: Hits { hull, ..Hits::default() }, raked });
}

/// Sadras's ships packed into three ranks, with every symbol in use.
fn melee() -> Board {
    let mut board = sadras();
    board.turn = 9;
    for (ship, n) in board.ships.iter_mut().zip(0i16..) {
        let (rank, file) = (
            [1, 0, 2][usize::from(n >= 9) + usize::from(n >= 15)],
            if n < 9 { n } else { (n - 9) % 6 + 1 },
        );
        sail(ship, berth(26 + rank * 2 + i16::from(n == 18) * 4, 46 - file * 3 + rank, 4));
        (ship.hull_hits, ship.rigging_hits) = ((n % 6) as u8 * 2, (n % 4) as u8 * 3);
    }
    board.ships[12].berth.bow = Hex::at(27, 37);
    board.ships[0].dismasted = true;
    board.ships[1].burning = true;
    board.ships[2].sail = Sail::Full;
    board.ships[5].hull_hits = 20;
    board.ships[7].anchored = true;
    board.ships[10].colours = Colours::Struck;
    board.ships[16].colours = Colours::Prize(FleetId::First);
    board.ships[18].presence = Presence::Sunk { turn: 8 };
    board.commands[0].ships.retain(|ship| ship.0 != 8);
    board.ties.push(Tie { ships: [ShipId(3), ShipId(12)], kind: TieKind::Grappled });
    for (firer, target, hull, raked) in
        [(1, 9, 2, false), (9, 1, 0, false), (15, 1, 4, true), (4, 18, 3, false)]
    {
        fire(&mut board, firer, target, hull, raked);
    }
    board
}

/// Sixty-six ships in two lines across the map, every one of them hit and firing.
fn great_battle() -> Board {
    let mut board = sadras();
    let patterns = board.ships.clone();
    board.ships = (0..66u8)
        .map(|n| {
            let (pair, side) = (i16::from(n / 2), n % 2);
            let pattern =
                &patterns[usize::from(if side == 0 { n / 2 % 9 } else { 9 + n / 2 % 12 })];
            let mut ship = Ship { id: ShipId(n), hull_hits: n % 7 + 1, ..pattern.clone() };
            sail(
                &mut ship,
                berth(14 + pair * 3 / 2 + i16::from(side) * 3, 66 - pair * 2 + i16::from(side), 2),
            );
            ship
        })
        .collect();
    board.commands[0].ships = board.ids(|_| true);
    (0..66).for_each(|n| fire(&mut board, n, n ^ 1, n % 3, false));
    board
}

fn corners() -> Board {
    let mut board = sadras();
    board.ships.truncate(10);
    let berths = [
        berth(10, 1, 4),
        berth(70, 1, 2),
        berth(10, 68, 5),
        Berth { long: false, ..berth(70, 68, 1) },
    ];
    board.ships.iter_mut().zip(berths).for_each(|(ship, berth)| sail(ship, berth));
    board
}

fn draft(board: &Board) -> Vec<Intent> {
    let intent = |ship: &Ship| {
        let turned = ship.berth.ahead(1).turned((ship.id.0 % 2) as i8);
        let shots = Vec::from_iter((ship.id.0 == 2).then_some((turned, ShipId(9))));
        Intent {
            ship: ship.id,
            path: vec![ship.berth, ship.berth.ahead(1), turned, turned.ahead(1)],
            shots,
        }
    };
    board.fighting(FleetId::First).map(intent).collect()
}

fn each_page(board: &Board, focus: Option<&Focus>, preview: &[Intent], check: impl FnMut(&Page)) {
    pages(board, &survey::scene(board, focus, preview), focus).iter().for_each(check);
}

fn legend(board: &Board) -> Vec<&'static str> {
    let scene = survey::scene(board, None, &[]);
    key::entries(&scene, pages(board, &scene, None)[0].frame)
        .into_iter()
        .map(|(_, meaning)| meaning)
        .collect()
}

/// Every ship afloat is named on some page and lies within the first, and no label covers a ship or
/// another label.
fn assert_readable(board: &Board, preview: &[Intent]) {
    let (mut named, mut first) = (Vec::new(), None);
    each_page(board, None, preview, |page| {
        first.get_or_insert(page.frame);
        let crowd = page.crowd();
        let tags = page.tags(&crowd);
        for (index, (tag, place)) in tags.iter().enumerate() {
            let name = &tag.piece.name;
            assert!(page.frame.sea.encloses(place.rect), "{name}'s label is cut off");
            assert!(
                !crowd.pieces.iter().any(|ship| ship.touches_rect(place.rect)),
                "{name}'s label covers a ship"
            );
            assert!(
                !tags[..index].iter().any(|(_, other)| other.rect.overlaps(place.rect)),
                "{name}'s covers another"
            );
            named.push(tag.piece.id);
        }
    });
    let frame = first.unwrap();
    for ship in board.on_map() {
        assert!(named.contains(&ship.id), "{} is not named", ship.name);
        assert!(
            frame.sea.encloses(frame.pose(survey::pose(ship.berth)).extent().bounds()),
            "{} is cut",
            ship.name
        );
    }
}

#[test]
fn every_ship_is_in_the_frame_and_clearly_named() {
    for board in [sadras(), melee(), great_battle(), corners()] {
        assert_readable(&board, &[]);
        assert_readable(&board, &draft(&board));
    }
}

#[test]
fn ships_jammed_together_with_the_longest_names_are_all_named() {
    let mut board = sadras();
    for (ship, n) in board.ships.iter_mut().zip(0..) {
        sail(ship, berth(30 + n % 7, 30 + n / 7 * 2, 1));
        (ship.name, ship.hull_hits) = ("Nuestra Señora de la Asunción".into(), 3);
    }
    assert_readable(&board, &[]);
}

#[test]
fn close_ups_show_every_ship_large_when_the_whole_battle_cannot() {
    assert_eq!(draw(&sadras(), None, &[]).unwrap().len(), 1);
    let mut under_fire = sadras();
    fire(&mut under_fire, 0, 9, 1, false);
    for board in [under_fire, great_battle()] {
        let mut seen_large = Vec::new();
        each_page(&board, None, &[], |page| {
            assert_eq!(page.frame.radius() < LEGIBLE, !page.insets.is_empty());
            seen_large
                .extend(page.shown().filter(|_| page.insets.is_empty()).map(|piece| piece.id));
        });
        assert!(board.ships.iter().all(|ship| seen_large.contains(&ship.id)));
    }
    assert_eq!(draw(&melee(), None, &[]).unwrap().len(), 1);
}

#[test]
fn pictures_are_small_named_apart_and_described() {
    for board in [sadras(), melee(), great_battle(), corners()] {
        let pictures = draw(&board, None, &[]).unwrap();
        assert!(pictures.len() <= 10);
        for (index, Picture { name, alt, png }) in pictures.iter().enumerate() {
            assert!(png.len() < 250_000, "{name} is {} bytes", png.len());
            assert_eq!(
                png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap().info().width,
                PAGE_WIDTH as u32
            );
            assert!(
                alt.starts_with("Chart of Sadras")
                    && alt.ends_with('.')
                    && alt.chars().count() <= 1024,
                "{alt}"
            );
            assert!(pictures[..index].iter().all(|other| other.name != *name));
        }
    }
}

#[test]
fn alt_text_gives_the_wind_and_where_each_ship_lies() {
    let scene = survey::scene(&sadras(), None, &[]);
    let alt = alt::describe(&pages(&sadras(), &scene, None)[0]);
    for fact in [
        "Turn 1 of 12",
        "Wind toward 6",
        "Monmouth B2609 heading 4",
        "Héros B5202 heading 4 (Suffren)",
    ] {
        assert!(alt.contains(fact), "{alt}");
    }
}

#[test]
fn the_same_board_gives_the_same_bytes() {
    assert_eq!(draw(&melee(), None, &[]).unwrap(), draw(&melee(), None, &[]).unwrap());
}

#[test]
fn the_legend_holds_only_the_symbols_in_use() {
    assert_eq!(legend(&sadras()), ["admiral"]);
    assert_eq!(
        legend(&melee()).join(", "),
        "admiral, full sail, dismasted, damaged, on fire, at anchor, struck, prize, sunk, hull \
         left, rigging left, out of command, last move, hit, rake, miss, grappled"
    );
}

#[test]
fn the_sides_differ_in_build_as_well_as_colour_whoever_they_are() {
    let nations = ["British", "French", "Spanish", "Dutch", "Ruritanian"];
    for pair in nations
        .into_iter()
        .flat_map(|a| nations.into_iter().filter(move |&b| a != b).map(move |b| [a, b]))
    {
        let [first, second] = Livery::pair(pair);
        assert!(first.build != second.build && first.colour != second.colour, "{pair:?}");
    }
}

/// A two-hex ship covers three hexes a side at range 1 and four at range 2.
#[test]
fn a_focus_shows_both_arcs_whole_less_what_another_ship_masks() {
    let (mut board, focus) = (sadras(), Focus::Ship(ShipId(4)));
    let count = |board: &Board, range| {
        survey::scene(board, Some(&focus), &[]).arcs.iter().filter(|hex| hex.range == range).count()
    };
    assert_eq!([1, 2, 10, 11].map(|range| count(&board, range)), [6, 8, 24, 0]);
    for heading in 1..=6 {
        board.ships[4].berth = berth(40, 34, heading);
        each_page(&board, Some(&focus), &[], |page| {
            let hexes = page.scene.arcs.iter().map(|hex| Rect::centred(hex.centre, 2.0, 1.7));
            assert!(
                hexes.into_iter().all(|hex| page.frame.sea.encloses(page.frame.rect(hex))),
                "heading {heading}"
            );
        });
    }

    board.ships[4].berth = berth(40, 34, 1);
    board.ships[9].berth = berth(42, 34, 1);
    assert_eq!(count(&board, 2), 8);
    assert!(count(&board, 5) < 14);
}

#[test]
fn a_focus_on_a_hex_or_a_division_shows_it_close() {
    let board = sadras();
    let corner = Hex::at(70, 68);
    each_page(&board, Some(&Focus::Hex(corner)), &[], |page| {
        assert!(page.frame.at(frame::centre(corner)).distance(page.frame.sea.centre()) < 1.0);
    });
    assert!(draw(&board, Some(&Focus::Hex(corner)), &[]).unwrap()[0].alt.contains("around B7034"));

    each_page(&melee(), Some(&Focus::Hex(Hex::at(29, 36))), &[], |page| {
        let hex = Rect::centred(page.frame.sea.centre(), page.frame.radius(), page.frame.radius());
        assert!(!page.tags(&page.crowd()).iter().any(|(_, place)| place.rect.overlaps(hex)));
    });

    let van = Focus::Ships(vec![ShipId(0), ShipId(1), ShipId(2)]);
    each_page(&board, Some(&van), &[], |page| {
        assert!(page.frame.radius() >= LEGIBLE);
        assert!(
            page.shown()
                .take(3)
                .map(|piece| piece.name.as_str())
                .eq(["Monmouth", "Burford", "Eagle"])
        );
    });
}

#[test]
fn a_preview_shows_where_each_ship_would_end_and_none_of_last_turn() {
    let board = melee();
    let scene = survey::scene(&board, None, &draft(&board));
    let frame = pages(&board, &scene, None)[0].frame;
    assert_eq!((scene.plots.len(), scene.shots.len()), (9, 1));
    assert!(
        scene.plots.iter().all(|plot| frame.sea.encloses(frame.pose(plot.pose).extent().bounds()))
    );
    assert!(scene.pieces.iter().all(|piece| piece.track.is_empty()));
}

#[test]
fn a_shot_flies_toward_its_target_even_between_ships_that_touch() {
    let extent = |berth| Capsule { radius: 0.78, ..survey::pose(berth).extent() };
    let firer = berth(40, 30, 1);
    for (column, row, heading) in
        (38..=42).flat_map(|c| (27..=34).flat_map(move |r| (1..=6).map(move |h| (c, r, h))))
    {
        let target = berth(column, row, heading);
        if target.distance(firer) > 0 {
            let (from, to) = (extent(firer), extent(target));
            let flight = action::flight(from, to);
            assert!(
                (flight[flight.len() - 1] - flight[0]).dot(to.centre() - from.centre()) > 0.0,
                "{target}"
            );
        }
    }
}

#[test]
fn an_old_wreck_does_not_hold_the_chart_open() {
    let mut board = melee();
    board.ships[18].berth = berth(68, 3, 1);
    assert!(draw(&board, None, &[]).unwrap()[0].alt.contains("Flamand A6803"));
    board.turn += 1;
    board.shots.clear();
    each_page(&board, None, &[], |page| assert!(page.frame.radius() >= LEGIBLE));
}

#[test]
fn a_sea_with_no_ships_left_is_still_charted() {
    for presence in [Presence::Exited, Presence::Sunk { turn: 2 }] {
        let mut board = melee();
        board.ships.iter_mut().for_each(|ship| ship.presence = presence);
        board.ending = Some(Ending { winner: None, cause: EndCause::NoShips });
        let [picture] = &draw(&board, None, &[]).unwrap()[..] else {
            panic!("one picture is enough")
        };
        assert!(
            picture.alt.contains("Drawn, turn 9")
                && picture.alt.contains("British (0 fighting, 9 lost)")
        );
        assert_eq!(draw(&board, Some(&Focus::Ship(ShipId(0))), &[]).unwrap().len(), 1);
    }
}
#[test]
fn a_wake_follows_the_bow_round_a_turn_and_a_drift_goes_sideways() {
    let mut board = sadras();
    let start = berth(40, 30, 1);
    let turned = start.ahead(2).turned(1);
    board.ships[0].wake = vec![start, start.ahead(1), start.ahead(2), turned, turned.ahead(1)];
    board.ships[1].wake = vec![start, start.shifted(board.wind.toward, 1)];
    board.ships[2].wake = vec![start, start.turned(1)];
    let pieces = survey::scene(&board, None, &[]).pieces;
    assert_eq!(pieces[0].track[1..4], [30, 29, 28].map(|row| frame::centre(Hex::at(40, row))));
    assert_eq!((pieces[1].track.len(), pieces[2].track.len()), (2, 0));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn fleets_scattered_over_four_sheets_are_still_readable(
        places in prop::collection::vec((10i16..=70, 1i16..=136, 1u8..=6, any::<bool>()), 1..=120),
    ) {
        let mut board = sadras();
        Arc::make_mut(&mut board.terms).sheets = "ABCD".parse().unwrap();
        let patterns = board.ships.clone().into_iter().cycle();
        let ships = places.iter().zip(patterns).zip(0..).map(|((&(column, row, heading, long), ship), id)| {
            Ship { id: ShipId(id), berth: Berth { long, ..berth(column, row, heading) }, hull_hits: id % 2, ..ship }
        });
        board.ships = ships.collect();
        assert_readable(&board, &[]);
    }
}
