//! All that lies on the table: the map, its counters, the teams and the tracks.

use serde::{Deserialize, Serialize};

use super::battles::Carried;
use super::counter::{Counter, Setting, Tag};
use super::grid::{Cell, Grid};
use super::places::{Place, Share, Spot};
use crate::engine::SeatId;
use crate::engine::names::fold;

/// All that lies on the table.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Board {
    pub grid: Option<Grid>,
    /// With none, the grid is stretched over the whole image.
    pub fit: Option<Fit>,
    pub places: Vec<Place>,
    pub links: Vec<(Spot, Spot)>,
    pub counters: Vec<Counter>,
    pub teams: Vec<Team>,
    pub tracks: Vec<Track>,
    pub spotting: Option<Spotting>,
}

/// Two cells, and where their centres are on the GM's image.
pub type Fit = [(Cell, Share); 2];

/// Seats that see each other's counters, and win together.
#[derive(Clone, Serialize, Deserialize)]
pub struct Team {
    pub name: String,
    pub seats: Vec<SeatId>,
}

/// A number that is kept beside the map.
#[derive(Clone, Serialize, Deserialize)]
pub struct Track {
    pub name: String,
    /// The seat or team that it is kept for.
    pub whose: Option<Team>,
    pub value: i32,
    /// Only those seats and the GM see it.
    pub hidden: bool,
}

impl Track {
    /// "VP (Allies)".
    pub fn title(&self) -> String {
        self.whose.as_ref().map_or(self.name.clone(), |it| format!("{} ({})", self.name, it.name))
    }

    /// A hidden track is never an open one, or writing to that would uncover it.
    pub fn is(&self, other: &Self) -> bool {
        self.hidden == other.hidden && fold(&self.title()) == fold(&other.title())
    }
}

/// What counters see of hidden enemies.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Spotting {
    /// Of a counter that has no `sight` of its own.
    pub sight: u8,
    pub names: bool,
    pub values: bool,
}

/// A counter's move through each spot of a path.
#[derive(Clone, Serialize, Deserialize)]
pub struct Move {
    pub tag: Tag,
    pub path: Vec<Spot>,
}

/// One change to the board.
#[derive(Clone)]
pub enum Change {
    Grid(Option<Grid>),
    Fit(Fit),
    Places(Vec<Place>),
    Link(Vec<(Spot, Spot)>),
    Unlink(Vec<(Spot, Spot)>),
    Place(Counter),
    Move(Move),
    Set(Tag, Vec<Setting>),
    /// All that it now carries.
    Carry(Tag, Vec<Carried>),
    Show(Tag, Option<Vec<SeatId>>),
    Remove(Tag),
    /// With no seats, it is disbanded.
    Team(Team),
    /// Its value is added to the old one if the flag is set.
    Track(Track, bool),
    DropTrack(Track),
    Spotting(Option<Spotting>),
}

impl Change {
    /// The counter that it changes, if that is already on the map.
    pub fn subject(&self) -> Option<&Tag> {
        match self {
            Self::Move(Move { tag, .. })
            | Self::Set(tag, _)
            | Self::Carry(tag, _)
            | Self::Show(tag, _)
            | Self::Remove(tag) => Some(tag),
            _ => None,
        }
    }
}

impl Board {
    pub const MOST_COUNTERS: usize = 200;
    pub const MOST_TRACKS: usize = 60;

    pub fn counter(&self, tag: &Tag) -> Option<&Counter> {
        self.counters.iter().find(|counter| counter.tag == *tag)
    }

    pub fn track(&self, like: &Track) -> Option<&Track> {
        self.tracks.iter().find(|track| track.is(like))
    }

    pub fn team_of(&self, seat: SeatId) -> Option<&Team> {
        self.teams.iter().find(|team| team.seats.contains(&seat))
    }

    /// The seat that stands for an owner's side: the first of its team, or itself.
    pub fn side(&self, owner: Option<SeatId>) -> Option<SeatId> {
        self.team_of(owner?).and_then(|team| team.seats.first().copied()).or(owner)
    }

    pub fn are_allies(&self, one: Option<SeatId>, other: Option<SeatId>) -> bool {
        one.is_some() && self.side(one) == self.side(other)
    }

    /// Whether the seat sees all of the counter, however far off it is.
    pub fn is_known_to(&self, counter: &Counter, seat: Option<SeatId>) -> bool {
        counter.is_shown_to(seat) || self.are_allies(seat, counter.tag.owner)
    }

    /// Whether everybody will hear of this change, which has yet to be made.
    pub fn is_public(&self, change: &Change) -> bool {
        match change {
            Change::Place(Counter { seen_by, .. }) | Change::Show(_, seen_by) => seen_by.is_none(),
            Change::Track(track, _) | Change::DropTrack(track) => !track.hidden,
            _ => change
                .subject()
                .is_none_or(|tag| self.counter(tag).is_some_and(|it| it.seen_by.is_none())),
        }
    }

    pub fn change(&mut self, change: &Change) {
        let nth = self.counters.iter().position(|it| Some(&it.tag) == change.subject());
        match (change, nth) {
            (Change::Grid(grid), _) => self.lay_grid(*grid),
            (Change::Fit(fit), _) => self.fit = Some(*fit),
            (Change::Places(places), _) => places.iter().for_each(|place| self.add_place(place)),
            (Change::Link(links), _) => {
                self.unlink(links);
                self.links.extend(links);
            }
            (Change::Unlink(links), _) => self.unlink(links),
            (Change::Place(counter), _) => {
                self.counters.push(counter.clone());
                self.tell_apart(self.counters.len() - 1);
            }
            (Change::Move(it), Some(nth)) => self.counters[nth].go(&it.path),
            (Change::Set(_, settings), Some(nth)) => {
                settings.iter().for_each(|setting| self.counters[nth].set(setting));
                self.tell_apart(nth);
            }
            (Change::Carry(_, all), Some(nth)) => self.counters[nth].carries.clone_from(all),
            (Change::Show(_, seats), Some(nth)) => self.counters[nth].show(seats.clone()),
            (Change::Remove(_), Some(nth)) => drop(self.counters.remove(nth)),
            (Change::Move(_) | Change::Set(..) | Change::Carry(..), None) => {}
            (Change::Show(..) | Change::Remove(_), None) => {}
            (Change::Team(team), _) => self.form_team(team),
            (Change::Track(track, adds), _) => self.set_track(track, *adds),
            (Change::DropTrack(track), _) => self.tracks.retain(|other| !other.is(track)),
            (Change::Spotting(spotting), _) => self.spotting = *spotting,
        }
    }

    /// A player may have shrunk the grid under a counter that they could not see.
    pub fn keep_on_the_grid(&mut self) {
        let Some(grid) = self.grid else { return };
        let is_on = |spot: &Spot| spot.cell().is_some_and(|cell| grid.holds(cell));
        for counter in &mut self.counters {
            counter.at = Spot::Cell(grid.nearest(counter.at.cell().unwrap_or(Cell::FIRST)));
            if !counter.from.iter().chain(&counter.via).all(is_on) {
                counter.forget_move();
            }
        }
    }

    fn lay_grid(&mut self, grid: Option<Grid>) {
        let shape = |grid: Option<Grid>| grid.map(|it| (it.hexes, it.pointy, it.first_shifted));
        if shape(grid) != shape(self.grid) {
            self.fit = None;
        }
        self.grid = grid;
        let stays = |spot: Spot| match (grid, spot.cell()) {
            (Some(grid), Some(cell)) => grid.holds(cell),
            (grid, cell) => grid.is_none() && cell.is_none(),
        };
        self.places.retain(|place| stays(place.spot));
        self.links.retain(|&(one, other)| stays(one) && stays(other));
    }

    /// It takes over from one of the same name or on the same cell, and keeps its links.
    fn add_place(&mut self, place: &Place) {
        let namesake = self.places.iter().find(|old| fold(&old.name) == fold(&place.name));
        let old = namesake.map_or(place.spot, |old| old.spot);
        let ends = self.links.iter_mut().flat_map(|(one, other)| [one, other]);
        ends.filter(|end| **end == old).for_each(|end| *end = place.spot);
        self.places.retain(|other| other.spot != old && other.spot != place.spot);
        self.places.push(place.clone());
    }

    fn unlink(&mut self, links: &[(Spot, Spot)]) {
        self.links.retain(|&(a, b)| !links.contains(&(a, b)) && !links.contains(&(b, a)));
    }

    /// Numbers a counter whose new owner has one of that name that the giver could not see.
    fn tell_apart(&mut self, nth: usize) {
        let name = self.counters[nth].tag.name.clone();
        for number in 2.. {
            if self.counters.iter().filter(|it| it.tag == self.counters[nth].tag).count() == 1 {
                return;
            }
            self.counters[nth].tag.name = format!("{name} {number}");
        }
    }

    fn form_team(&mut self, team: &Team) {
        self.teams.retain(|other| fold(&other.name) != fold(&team.name));
        for other in &mut self.teams {
            other.seats.retain(|seat| !team.seats.contains(seat));
        }
        self.teams.push(team.clone());
        self.teams.retain(|team| !team.seats.is_empty());
    }

    fn set_track(&mut self, track: &Track, adds: bool) {
        match self.tracks.iter_mut().find(|old| old.is(track)) {
            Some(old) => {
                let value = track.value.saturating_add(if adds { old.value } else { 0 });
                *old = Track { value, ..track.clone() };
            }
            None => self.tracks.push(track.clone()),
        }
    }

    /// A team's track is seen by those who are in the team now.
    pub fn shows_track(&self, track: &Track, seat: Option<SeatId>) -> bool {
        let is_for = |whose: &Team| {
            let now = self.teams.iter().find(|team| team.name == whose.name).unwrap_or(whose);
            seat.is_some_and(|seat| now.seats.contains(&seat))
        };
        !track.hidden || track.whose.as_ref().is_some_and(is_for)
    }
}
