//! Reading a board into the scene that a chart shows.

use super::super::board::{self, Board};
use super::super::helm::Way;
use super::super::hex::{Berth, Hand, Hex};
use super::super::rules::gunnery::Arc;
use super::super::ship::{Colours, Craft, FleetId, Health, Presence, Sail, Ship};
use super::super::sight;
use super::super::tables::Tables;
use super::frame::{centre, way};
use super::livery::Livery;
use super::scene::{ArcHex, Entry, Fleet, Outcome, Piece, Plot, Scene, Shot};
use super::vessel::{Fate, Look, Pose, Rig};
use super::{Focus, Intent};
use crate::map::{Point, Vector};

/// A one-hex ship's size beside a two-hex ship's.
const SMALL_CRAFT: f32 = 0.56;

pub fn scene(board: &Board, focus: Option<&Focus>, preview: &[Intent]) -> Scene {
    let liveries = Livery::pair(FleetId::BOTH.map(|fleet| &*board.fleet(fleet).nation));
    let survey = Survey { board, liveries, is_preview: !preview.is_empty() };
    let in_focus = if let Some(&Focus::Ship(id)) = focus { Some(&board[id]) } else { None };
    let picked = |ship: &Ship| Piece {
        in_focus: in_focus.is_some_and(|own| own.id == ship.id),
        ..survey.piece(ship)
    };
    Scene {
        title: format!("{}, {}", board.terms.title, board.terms.year),
        when: when(board),
        wind: board.wind,
        sheets: board.terms.sheets,
        terms: board.terms.clone(),
        entries: survey.entries(),
        fleets: FleetId::BOTH.map(|fleet| survey.fleet(fleet)),
        pieces: board.ships.iter().filter(|ship| survey.is_charted(ship)).map(picked).collect(),
        // Last turn's wakes and fire would be taken for part of a draft.
        shots: if survey.is_preview { survey.plotted_shots(preview) } else { survey.shots() },
        ties: board
            .ties
            .iter()
            .map(|tie| (tie.kind, tie.ships.map(|ship| pose(board[ship].berth))))
            .collect(),
        plots: preview.iter().filter_map(|intent| survey.plot(intent)).collect(),
        routes: Vec::new(),
        arcs: in_focus
            .filter(|ship| ship.is_fighting())
            .map(|ship| arcs(board, ship))
            .unwrap_or_default(),
        is_preview: survey.is_preview,
        marked: if let Some(&Focus::Hex(hex)) = focus { Some(centre(hex)) } else { None },
    }
}

/// The board with no wakes and no fire.
pub fn at_rest(board: &Board) -> Scene {
    let mut scene = scene(board, None, &[]);
    scene.shots.clear();
    scene.pieces.iter_mut().for_each(|piece| piece.track.clear());
    scene
}

pub fn pose(berth: Berth) -> Pose {
    let size = if berth.long { 1.0 } else { SMALL_CRAFT };
    Pose {
        centre: centre(berth.bow).toward(centre(berth.stern()), 0.5),
        ahead: way(berth.heading) * size,
    }
}

/// Where a ship that is yet to enter will do so, or about where.
pub fn entry_of(ship: &Ship) -> Option<Hex> {
    if let Presence::Awaited(arrival) = ship.presence {
        Some(arrival.through)
    } else {
        ship.entry()
    }
}

/// How much she has left of her hull, and of her rigging.
pub fn shares_left(board: &Board, ship: &Ship) -> (f32, f32) {
    let rigging = f32::from(board.tables.damage.dismasted_at.max(1));
    let hull = f32::from(ship.hull_left()) / f32::from(ship.hull_capacity().max(1));
    (hull, 1.0 - f32::from(ship.rigging_hits) / rigging)
}

pub fn outcome(shot: &board::Shot) -> Outcome {
    match (shot.hits.any(), shot.raked) {
        (false, _) => Outcome::Miss,
        (true, false) => Outcome::Hit,
        (true, true) => Outcome::Rake,
    }
}

fn when(board: &Board) -> String {
    let turn = board.turn;
    match (board.ending.map(|ending| ending.winner), board.terms.turns) {
        (Some(Some(winner)), _) => format!("{} victory, turn {turn}", board.fleet(winner).nation),
        (Some(None), _) => format!("Drawn, turn {turn}"),
        (None, Some(turns)) => format!("Turn {turn} of {turns}"),
        (None, None) => format!("Turn {turn}"),
    }
}

/// From amidships at the first berth to amidships at the last, by way of the hexes that her bow
/// entered.
fn track(berths: &[Berth]) -> Vec<Point> {
    let (Some(&first), Some(&last)) = (berths.first(), berths.last()) else { return Vec::new() };
    if berths.iter().all(|berth| berth.bow == first.bow) {
        return Vec::new();
    }
    let sailed =
        berths.array_windows().filter(|[from, to]| to.bow == from.bow.toward(to.heading, 1));
    let bows = sailed.map(|[from, _]| centre(from.bow));
    let mut track: Vec<Point> =
        [pose(first).centre].into_iter().chain(bows).chain([pose(last).centre]).collect();
    track.dedup();
    track
}

/// The hexes that either broadside reaches, less those masked by another ship.
fn arcs(board: &Board, ship: &Ship) -> Vec<ArcHex> {
    let reach = Tables::LONGEST_RANGE as i16 + 1;
    let near =
        (-reach..=reach).flat_map(|q| (-reach..=reach).map(move |r| ship.berth.bow + Hex(q, r)));
    let mut mark = ship.clone();
    let reached = |hex: Hex| {
        let abeam = Hand::BOTH.into_iter().find(|&hand| sight::in_arc(ship.berth, hand, hex));
        let hand = match ship.craft {
            _ if ship.berth.covers(hex) || board.terms.terrain.is_land(hex) => return None,
            Craft::Battery | Craft::BowGunboat => Hand::Starboard,
            Craft::Ship | Craft::Gunboat => abeam?,
        };
        mark.berth = Berth { bow: hex, long: false, ..ship.berth };
        // A ship does not mask her own hexes.
        mark.id = board.in_the_way(ship.id, mark.berth).unwrap_or(ship.id);
        let bearing = sight::bearing(board, ship, ship.berth, hand, &mark)
            .filter(|it| it.arc == Arc::Inside)?;
        Some(ArcHex { centre: centre(hex), range: bearing.range })
    };
    near.filter(|&hex| board.terms.sheets.contains(hex)).filter_map(reached).collect()
}

struct Survey<'a> {
    board: &'a Board,
    liveries: [Livery; 2],
    is_preview: bool,
}

impl Survey<'_> {
    fn livery(&self, fleet: FleetId) -> Livery {
        self.liveries[fleet.index()]
    }

    fn fleet(&self, fleet: FleetId) -> Fleet {
        Fleet {
            name: self.board.fleet(fleet).nation.to_string(),
            livery: self.livery(fleet),
            fighting: self.board.in_service(fleet).count(),
            lost: self.board.roster(fleet).filter(|ship| self.board.is_a_loss(ship)).count(),
        }
    }

    fn entries(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        for (ship, through) in
            self.board.ships.iter().filter_map(|ship| Some((ship, ship.entry()?)))
        {
            match entries.iter_mut().find(|entry| entry.through == through) {
                Some(entry) => entry.ships += 1,
                None => entries.push(Entry {
                    through,
                    heading: ship.berth.heading,
                    ships: 1,
                    livery: self.livery(ship.fleet),
                }),
            }
        }
        entries
    }

    /// She is afloat, or went down in the last turn played.
    fn is_current(&self, ship: &Ship) -> bool {
        match ship.presence {
            Presence::OnMap => true,
            Presence::Sunk { turn } => turn.saturating_add(1) >= self.board.turn,
            Presence::Exited | Presence::Entering { .. } | Presence::Awaited(_) => false,
        }
    }

    /// An old wreck is marked unless a ship lies over it, which would seem to bear two names.
    fn is_charted(&self, ship: &Ship) -> bool {
        self.is_current(ship)
            || matches!(ship.presence, Presence::Sunk { .. })
                && self.board.in_the_way(ship.id, ship.berth).is_none()
    }

    fn piece(&self, ship: &Ship) -> Piece {
        let board = self.board;
        let look = self.look(ship);
        let (hull_left, rigging_left) = shares_left(board, ship);
        Piece {
            id: ship.id,
            name: ship.name.to_string(),
            berth: ship.berth,
            pose: pose(ship.berth),
            look,
            notes: self.notes(ship, look.fate),
            hull_left,
            rigging_left,
            // Commands mean nothing once the battle is over.
            out_of_command: board.ending.is_none() && board.is_out_of_command(ship.id),
            is_current: self.is_current(ship),
            in_focus: false,
            track: if self.is_preview || !self.is_current(ship) {
                Vec::new()
            } else {
                track(&ship.wake)
            },
        }
    }

    fn look(&self, ship: &Ship) -> Look {
        let fresh = Look { battery: ship.is_battery(), ..Look::fresh(self.livery(ship.fleet)) };
        if !ship.is_on_map() {
            return Look { fate: Fate::Sunk, ..fresh };
        }
        Look {
            rig: match ship.sail {
                _ if ship.dismasted => Rig::Dismasted,
                Sail::Full if ship.is_manned() => Rig::Full,
                Sail::Short if ship.is_manned() => Rig::Short,
                _ => Rig::Plain,
            },
            fate: match ship.colours {
                Colours::Own => Fate::Fighting,
                Colours::Struck => Fate::Struck,
                Colours::Prize(captor) => Fate::Prize(self.livery(captor).colour),
            },
            damaged: ship.is_damaged(),
            burning: ship.burning,
            anchored: ship.anchored,
            admiral: ship.is_fighting() && self.board.admirals_aboard(ship.id).next().is_some(),
            ..fresh
        }
    }

    fn notes(&self, ship: &Ship, fate: Fate) -> Vec<String> {
        let board = self.board;
        let note = match fate {
            Fate::Sunk if ship.is_battery() => "silenced".to_owned(),
            Fate::Sunk => "sunk".to_owned(),
            Fate::Struck => "struck".to_owned(),
            Fate::Prize(_) if ship.holder() == ship.fleet => "retaken".to_owned(),
            Fate::Prize(_) => format!("{} prize", board.fleet(ship.holder()).nation),
            Fate::Fighting => {
                let admirals = board.admirals_aboard(ship.id).map(|admiral| match admiral.health {
                    Health::Wounded => format!("{} wounded", admiral.name),
                    _ => admiral.name.to_string(),
                });
                let in_irons = (Way::of(board, ship) == Way::InIrons).then_some("in irons");
                let in_irons = in_irons.or(ship.aground.map(|_| "aground"));
                let plights =
                    in_irons.into_iter().chain(board.is_vulnerable(ship).then_some("vulnerable"));
                return admirals.chain(plights.map(str::to_owned)).collect();
            }
        };
        vec![note]
    }

    /// Drawn between the ships as they now lie: from where they lay then, it would be unclear whose
    /// shot it was.
    fn shots(&self) -> Vec<Shot> {
        let shots = self.board.shots.iter().map(|shot| Shot {
            from: pose(self.board[shot.firer].berth),
            to: pose(self.board[shot.target].berth),
            colour: self.livery(self.board[shot.firer].fleet).colour,
            outcome: outcome(shot),
        });
        shots.collect()
    }

    fn plotted_shots(&self, preview: &[Intent]) -> Vec<Shot> {
        let shots = preview.iter().flat_map(|intent| {
            intent.shots.iter().map(|&(from, target)| Shot {
                from: pose(from),
                to: pose(self.board[target].berth),
                colour: self.livery(self.board[intent.ship].holder()).colour,
                outcome: Outcome::Plotted,
            })
        });
        shots.collect()
    }

    fn plot(&self, intent: &Intent) -> Option<Plot> {
        let ship = &self.board[intent.ship];
        let off_the_map = |berth: &&Berth| !self.board.terms.sheets.contains(berth.bow);
        let path: Vec<Berth> = intent.path.iter().skip_while(off_the_map).copied().collect();
        let &end = path.last().filter(|&&end| end != ship.berth)?;
        Some(Plot {
            ship: ship.id,
            livery: self.livery(ship.holder()),
            track: track(&path),
            pose: pose(end),
        })
    }
}
