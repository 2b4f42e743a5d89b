//! Arcs, lines of sight and rakes: whether a broadside bears, and how well.

use std::cell::LazyCell;
use std::ops::Range;

use super::board::Board;
use super::hex::{Berth, Direction, Hand, Hex, Hexes};
use super::rules::gunnery::{Arc, End};
use super::ship::{Craft, Ship, ShipId};
use super::tables::Tables;

/// How one broadside bears on one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bearing {
    pub hand: Hand,
    /// 0 is point blank.
    pub range: Hexes,
    pub full: bool,
    pub rake: Option<End>,
    pub arc: Arc,
}

/// Whether `hex` is in the 60-degree wedge abeam of either of the ship's hexes.
#[inline]
pub fn in_arc(berth: Berth, hand: Hand, hex: Hex) -> bool {
    berth.hexes().any(|from| abeam(berth.heading, hand, hex - from))
}

#[inline]
fn abeam(heading: Direction, hand: Hand, way: Hex) -> bool {
    let Hex(q, r) = way.seen_facing(heading);
    let (out, aft) = if hand == Hand::Starboard { (q, -r) } else { (-q, r) };
    out >= 1 && (0..=out).contains(&aft)
}

/// The wedge between the two directions on either bow.
pub fn is_ahead(heading: Direction, way: Hex) -> bool {
    let Hex(q, r) = way.seen_facing(heading);
    way != Hex::ORIGIN && r <= 0 && q + r <= 0
}

/// The end of a ship at `berth` that `hex` lies off, if it is on her keel line.
#[inline]
pub fn on_keel_line(berth: Berth, hex: Hex) -> Option<End> {
    match (hex - berth.bow).seen_facing(berth.heading) {
        Hex(0, ..=-1) => Some(End::Bow),
        Hex(0, 1..) => Some(End::Stern),
        _ => None,
    }
}

/// How the `hand` broadside of `firer` would bear on `target` from `berth`.
pub fn bearing(
    board: &Board,
    firer: &Ship,
    berth: Berth,
    hand: Hand,
    target: &Ship,
) -> Option<Bearing> {
    // A battery or a bow gun has one shot a turn, which is kept as the starboard broadside.
    let has_broadsides = !matches!(firer.craft, Craft::Battery | Craft::BowGunboat);
    match berth.distance(target.berth) {
        _ if !has_broadsides && hand == Hand::Port => return None,
        0 => return point_blank(berth, hand, target.berth),
        1..=Tables::LONGEST_RANGE => {}
        _ => return None,
    }
    let between =
        LazyCell::new(|| ships_between(board, berth, target.berth, [firer.id, target.id]));
    let by = |arc_of: &dyn Fn(Hex) -> Option<Arc>| {
        let mut best: Option<Bearing> = None;
        let (mut seen, mut rake) = (0, None);
        for to in target.berth.hexes() {
            let mut any = false;
            for from in berth.hexes() {
                let range = from.distance(to);
                let Some(arc) = arc_of(to - from).filter(|_| range <= Tables::LONGEST_RANGE) else {
                    continue;
                };
                if range > 1 && !is_clear(board, from, to, &between) {
                    continue;
                }
                any = true;
                rake = rake.max(on_keel_line(target.berth, from));
                if best.is_none_or(|best| (range, arc) < (best.range, best.arc)) {
                    best = Some(Bearing { hand, range, full: false, rake: None, arc });
                }
            }
            seen += usize::from(any);
        }
        let rake = rake.filter(|_| !firer.is_battery() && !target.is_battery());
        best.map(|best| Bearing { full: seen == target.berth.hexes().count(), rake, ..best })
    };
    match firer.craft {
        Craft::Battery => return by(&|_| Some(Arc::Inside)),
        Craft::BowGunboat => return by(&|way| is_ahead(berth.heading, way).then_some(Arc::Inside)),
        Craft::Ship | Craft::Gunboat => {}
    }
    let outside = |way: Hex| match way.seen_facing(berth.heading) {
        _ if abeam(berth.heading, hand.other(), way) => None,
        Hex(0, _) => Some(Arc::AlongKeel),
        _ => Some(Arc::Outside),
    };
    let bears = target.berth.hexes().any(|hex| in_arc(berth, hand, hex));
    bears
        .then(|| by(&|way| abeam(berth.heading, hand, way).then_some(Arc::Inside)))
        .flatten()
        .or_else(|| firer.face().guns.rate.is_small_craft().then(|| by(&outside)).flatten())
}

/// Two ships share a hex. With keels crossed one side bears; otherwise either may.
fn point_blank(berth: Berth, hand: Hand, target: Berth) -> Option<Bearing> {
    let shared = berth.hexes().find(|&hex| target.covers(hex))?;
    let mut rake = None;
    if keels_cross(berth, target) {
        let (end, other) = if shared == target.bow {
            (End::Bow, target.stern())
        } else {
            (End::Stern, target.bow)
        };
        rake = Some(end);
        if !abeam(berth.heading, hand, other - shared) {
            return None;
        }
    }
    Some(Bearing { hand, range: 0, full: true, rake, arc: Arc::Inside })
}

pub fn keels_cross(a: Berth, b: Berth) -> bool {
    a.long && b.long && !a.heading.past(b.heading).is_multiple_of(3)
}

/// The coordinates from `a` to `b`. A line touches no hex outside the box that its ends make.
fn span(a: i16, b: i16) -> Range<i16> {
    a.min(b)..a.max(b) + 1
}

/// The hexes of the third ships that may lie between two berths.
fn ships_between(board: &Board, a: Berth, b: Berth, parties: [ShipId; 2]) -> Vec<Hex> {
    let ends = [a.stern(), b.bow, b.stern()];
    let corner = |pick: fn(i16, i16) -> i16| {
        ends.iter().fold(a.bow, |so_far, end| Hex(pick(so_far.0, end.0), pick(so_far.1, end.1)))
    };
    let (least, most) = (corner(i16::min), corner(i16::max));
    let is_in_box = |Hex(q, r): Hex, margin: i16| {
        (q >= least.0 - margin)
            & (q <= most.0 + margin)
            & (r >= least.1 - margin)
            & (r <= most.1 + margin)
    };
    let mut hexes = Vec::new();
    for ship in &board.ships {
        if is_in_box(ship.berth.bow, 1) && ship.is_on_map() && !parties.contains(&ship.id) {
            hexes.extend(ship.berth.hexes().filter(|&hex| is_in_box(hex, 0)));
        }
    }
    hexes
}

/// Whether none of these `ships`' hexes, and no land, blocks the line between two hexes' centres.
fn is_clear(board: &Board, from: Hex, to: Hex, ships: &[Hex]) -> bool {
    let (line, terrain) = (to - from, &board.terms.terrain);
    let blocks = |hex: Hex| terrain.is_land(hex) || ships.contains(&hex);
    let cuts = |hex: Hex| match crossing(line, hex - from) {
        Crossing::Misses => false,
        Crossing::Through => true,
        Crossing::Along(side) => blocks(hex.toward(side, 1)),
    };
    let by_a_ship = ships.iter().any(|&hex| is_beside(line, hex - from) && cuts(hex));
    let by_land = || {
        let is_cut = |hex: Hex| is_beside(line, hex - from) && terrain.is_land(hex) && cuts(hex);
        span(from.0, to.0).any(|q| span(from.1, to.1).any(|r| is_cut(Hex(q, r))))
    };
    !by_a_ship && (terrain.land.is_empty() || !by_land())
}

/// Whether `hex` is near enough to the line from the origin for that to touch it.
#[inline]
fn is_beside(line: Hex, hex: Hex) -> bool {
    let furthest_corner = 2 * i32::from(line.distance(Hex::ORIGIN));
    3 * line.cross(hex).abs() <= furthest_corner && (1..line.dot(line)).contains(&line.dot(hex))
}

enum Crossing {
    Misses,
    Through,
    /// The line runs along the hexside that faces this way.
    Along(Direction),
}

/// How the line from the origin to `line` meets the hex at `hex`, in exact whole numbers.
fn crossing(line: Hex, hex: Hex) -> Crossing {
    if !is_beside(line, hex) {
        return Crossing::Misses;
    }
    // A corner is a third of the way to the sum of two neighbours; this is its offset from the
    // line.
    let corner =
        |side: Direction| 3 * line.cross(hex) + line.cross(side.step() + side.turned(1).step());
    let Hex(q, r) = line;
    let furthest = (q - r).abs().max((q + 2 * r).abs()).max((2 * q + r).abs());
    if 3 * line.cross(hex).abs() < furthest.into() {
        return Crossing::Through;
    }
    let along =
        Direction::ALL.into_iter().find(|&side| corner(side) == 0 && corner(side.turned(-1)) == 0);
    along.map_or(Crossing::Misses, Crossing::Along)
}
