//! Hexes and berths.

use crate::games::flying_colors::hex::{Berth, COLUMNS, Direction, Hex, NotAHex, Sheets};

fn berth(text: &str) -> Berth {
    text.parse().unwrap()
}

#[test]
fn odd_columns_sit_half_a_hex_lower() {
    assert_eq!(berth("A2901-2801").heading.number(), 3);
    assert_eq!(berth("A5219-5319").heading.number(), 6);
    assert!("A5219-5320".parse::<Berth>().is_err());
}

#[test]
fn a_stern_may_lie_across_a_seam() {
    assert_eq!(berth("B4601-4634").stern().to_string(), "A4634");
    assert_eq!(berth("C2634-2601").stern().to_string(), "D2601");
}

#[test]
fn ships_are_as_far_apart_as_their_nearest_hexes() {
    assert_eq!(berth("B2603-2602").distance(berth("A2634-2633")), 2);
    assert_eq!(berth("A2631-2630").distance(berth("A5230-5229")), 26);
}

#[test]
fn whatever_is_dead_ahead_looks_like_direction_one() {
    for direction in Direction::ALL {
        assert_eq!(direction.step().seen_facing(direction), Direction::UP.step());
        assert_eq!(direction.step().dot(direction.turned(1).step()), 1);
        assert!(direction.step().cross(direction.turned(1).step()) > 0);
    }
}

#[test]
fn only_printed_hexes_parse() {
    for text in ["E2611", "A0911", "A7101", "A2635", "A2600", "2611", "A26é", "A+611"] {
        assert_eq!(text.parse::<Hex>(), Err(NotAHex), "{text}");
    }
}

#[test]
fn the_quick_sums_agree_with_counting_hexes() {
    let sheets: Sheets = "BC".parse().unwrap();
    for hex in COLUMNS.flat_map(|column| sheets.rows().map(move |row| Hex::at(column, row))) {
        for way in Direction::ALL {
            let counted = (1..).take_while(|&hexes| sheets.contains(hex.toward(way, hexes)));
            assert_eq!(sheets.room(hex, way), counted.count() as i16, "{hex} {way}");
        }
    }
    let berths = |bow| Direction::ALL.map(|heading| Berth { bow, heading, long: true });
    for bow in (-17..=17).flat_map(|q| (-17..=17).map(move |r| Hex(q, r))) {
        for (a, b) in berths(bow).into_iter().flat_map(|a| berths(Hex::ORIGIN).map(|b| (a, b))) {
            let pairs = a.hexes().flat_map(|hex| b.hexes().map(move |other| hex.distance(other)));
            let least = pairs.min().unwrap();
            assert_eq!(a.distance(b), least);
            assert!((0..9).all(|hexes| a.is_within(hexes, b) == (least <= hexes)));
        }
    }
}
