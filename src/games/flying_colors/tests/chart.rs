//! What a player must be able to read from a chart.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::super::board::{Board, Command, CommandKind, EndCause, Ending, Leg, Shot, Tie, TieKind};
use super::super::chart::frame::{LEGIBLE, PAGE_WIDTH};
use super::super::chart::page::{Names, Page};
use super::super::chart::{
    Focus, Intent, Livery, action, alt, draw, film, frame, key, pages, survey,
};
use super::super::hex::{Berth, Direction, Hex};
use super::super::scenario::Scenario;
use super::super::ship::{AdmiralId, Colours, FleetId, Presence, Sail, Ship, ShipId};
use super::super::tables::Hits;
use crate::map::{Canvas, Capsule, PARCHMENT, Picture, Rect, Vector};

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
    let hits = Hits { hull, ..Hits::default() };
    board.shots.push(Shot { firer, target, hits, raked, berths: None });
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
    each_page(board, Some(&Focus::Everywhere), preview, |page| {
        first.get_or_insert(page.frame);
        let crowd = page.obstacles();
        let Names { tags, roster } = page.names(&crowd);
        named.extend(roster.entries.iter().map(|(tag, _)| tag.piece.id));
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
        each_page(&board, Some(&Focus::Everywhere), &[], |page| {
            assert_eq!(page.frame.radius() < LEGIBLE, !page.insets.is_empty());
            seen_large
                .extend(page.shown().filter(|_| page.insets.is_empty()).map(|piece| piece.id));
        });
        assert!(board.ships.iter().all(|ship| seen_large.contains(&ship.id)));
    }
    assert_eq!(draw(&melee(), None, &[]).unwrap().len(), 1);
}

/// Two lines that meet only at one end.
fn vans_engaged() -> Board {
    let mut board = great_battle();
    board.shots.clear();
    for (ship, n) in board.ships.iter_mut().zip(0i16..) {
        let (column, rank) = (30 + 3 * (n % 2), n / 2 % 11);
        let row = if n % 2 == 0 { 33 - 3 * rank } else { 31 + 3 * rank };
        sail(ship, berth(column + (n / 22) * if n % 2 == 0 { -9 } else { 9 }, row, 4));
    }
    fire(&mut board, 0, 1, 2, false);
    board
}

#[test]
fn a_post_has_one_close_up_at_most_and_it_is_centred_on_the_firing() {
    let mut board = vans_engaged();
    let scene = survey::scene(&board, None, &[]);
    let [whole, fight] = &pages(&board, &scene, None)[..] else { panic!("not two pictures") };
    for shot in &scene.shots {
        let middle = Rect::centred(fight.frame.sea.centre(), 700.0, 700.0);
        assert!([shot.from, shot.to].iter().all(|it| middle.contains(fight.frame.at(it.centre))));
    }
    // The box holds the very ships that the close-up shows.
    let [inset] = whole.inset_boxes()[..] else { panic!("not one box") };
    let boxed = whole.shown().filter(|piece| inset.contains(whole.frame.at(piece.pose.centre)));
    assert!(boxed.map(|piece| piece.id).eq(fight.shown().map(|piece| piece.id)));
    let shape = |rect: Rect| rect.width() / rect.height();
    assert!((shape(inset) - shape(fight.frame.sea)).abs() < 0.001);

    board.shots.clear();
    board
        .ships
        .iter_mut()
        .skip(1)
        .step_by(2)
        .for_each(|it| it.berth.bow = it.berth.bow + Hex(12, -6));
    assert_eq!(draw(&board, None, &[]).unwrap().len(), 1, "sailing in line needs no close-up");
    assert!(draw(&board, Some(&Focus::Everywhere), &[]).unwrap().len() > 2);
}

#[test]
fn a_label_is_nearer_to_its_own_ship_than_to_any_other_or_else_shares_her_number() {
    for (board, is_crowded) in [(sadras(), false), (melee(), true)] {
        each_page(&board, None, &[], |page| {
            let Names { tags, roster } = page.names(&page.obstacles());
            assert_eq!(tags.len() + roster.entries.len(), page.shown().count());
            assert_eq!(!roster.entries.is_empty(), is_crowded);
            for (tag, place) in tags {
                let length = place.leader.from.distance(place.leader.to);
                for other in page.shown().filter(|other| other.id != tag.piece.id) {
                    let hull = page.frame.pose(other.pose).extent();
                    let near = Capsule { radius: hull.radius + length, ..hull };
                    assert!(!hull.touches(place.leader) && !near.touches_rect(place.rect));
                }
            }
        });
    }
}

#[test]
fn no_name_or_note_is_cut() {
    let mut board = melee();
    Arc::make_mut(&mut board.terms).fleets[0].nation = "United Provinces of the Plate".into();
    board.ships[16].name = "United Provinces Gunboat 12".into();
    each_page(&board, Some(&Focus::Ship(ShipId(16))), &[], |page| {
        let Names { tags, roster } = page.names(&page.obstacles());
        let mut all = tags.iter().map(|it| &it.0).chain(roster.entries.iter().map(|it| &it.0));
        let tag = all.find(|tag| tag.piece.id == ShipId(16)).unwrap();
        assert_eq!(tag.name.join(" "), "United Provinces Gunboat 12");
        assert_eq!(tag.note.join(" "), "United Provinces of the Plate prize");
    });
}

#[test]
fn hits_hide_no_part_of_a_hull() {
    let (mut board, focus) = (melee(), Focus::Hex(Hex::at(28, 37)));
    let keels = |board: &Board| {
        let scene = survey::scene(board, Some(&focus), &[]);
        let page = pages(board, &scene, Some(&focus)).remove(0);
        let mut canvas = Canvas::new(PAGE_WIDTH as u32, 1600, PARCHMENT).unwrap();
        page.draw_battle(&mut canvas);
        let png = canvas.finish("", "").unwrap().png;
        let image = image::load_from_memory(&png).unwrap().into_rgb8();
        let afloat = page.shown().filter(|piece| board[piece.id].is_on_map());
        let spots = afloat.flat_map(|piece| {
            [(-1.2, 0.0), (-0.5, 0.35), (-0.5, -0.35), (0.2, 0.3), (0.2, -0.3), (1.1, 0.0)]
                .map(|(forward, abeam)| page.frame.pose(piece.pose).at(forward, abeam))
        });
        spots.flat_map(|at| image.get_pixel(at.x as u32, at.y as u32).0).collect::<Vec<u8>>()
    };
    board.shots.clear();
    let unhit = keels(&board);
    (0..9).for_each(|n| fire(&mut board, 9 + n, n, 3, true));
    (0..9).for_each(|n| fire(&mut board, n, 9 + n, 3, true));
    // The two pictures' palettes differ a little.
    assert!(unhit.len() > 100 && keels(&board).iter().zip(unhit).all(|(a, b)| a.abs_diff(b) < 48));
}

#[test]
fn a_film_shows_each_shot_at_its_place_in_the_order_of_sailing() {
    let mut before = sadras();
    for (ship, column, row) in [(0, 30, 10), (1, 30, 8), (9, 33, 14)] {
        before.ships[ship].berth = berth(column, row, 4);
    }
    let mut after = before.clone();
    for (ship, shots) in [(9, 0), (1, 0), (0, 2)] {
        sail(&mut after.ships[usize::from(ship)], before[ShipId(ship)].berth.ahead(3));
        after.legs.push(Leg { ship: ShipId(ship), turn: 1, wake: [0, 3], shots });
    }
    fire(&mut after, 0, 9, 2, true);
    after.shots[0].hits.marines = 2;
    fire(&mut after, 9, 0, 0, false);
    let (hers, his) = (&after.ships[0].wake, after.ships[9].berth);
    (after.shots[0].berths, after.shots[1].berths) = (Some([hers[1], his]), Some([his, hers[3]]));

    let enemy = &before.ships[9].name;
    let story = format!(
        "Turn 1 of 12. {enemy} moves. 2 British ships move. Monmouth rakes {enemy}: 2 hull, 2 \
         marines. Monmouth moves. {enemy} misses Monmouth. British: 9 ships · French: 12 ships."
    );
    assert_eq!(film(&[&before, &after]).unwrap().unwrap().alt, story);
    assert_eq!(film(&[&after, &after]).unwrap(), None);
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
        assert!(
            !page.names(&page.obstacles()).tags.iter().any(|(_, place)| place.rect.overlaps(hex))
        );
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

#[test]
fn short_sail_is_drawn_as_such_and_is_in_the_key() {
    let mut board = sadras();
    let plain = draw(&board, None, &[]).unwrap();
    assert!(!legend(&board).contains(&"short sail"));
    board.ships[0].sail = Sail::Short;
    assert!(legend(&board).contains(&"short sail"));
    assert_ne!(draw(&board, None, &[]).unwrap()[0].png, plain[0].png);
}
