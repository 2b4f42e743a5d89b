//! The end of a move: nobody is left standing on anybody else.

use super::super::event::{Doom, Event, TestReason};
use super::super::geometry::{Cm, Pose};
use super::super::troops::Morale;
use super::super::unit::{Presence, Unit, UnitId};
use super::Turn;
use super::march::{Aim, Mover, slot};
use crate::map::Vector;

/// A unit that is most of the way through a friend is carried up to this many half centimetres
/// clear, and a running one three times as far.
const CARRIED: u8 = 10;
/// One that stops short or is carried clear leaves this much space.
const ELBOW_ROOM: Cm = 0.6;

impl Turn<'_, '_> {
    pub(super) fn settle(&mut self, movers: &mut [Mover]) {
        let units = self.on_table();
        let mut carried = Vec::new();
        while let Some((id, other)) = self.trespass(&units, movers) {
            let clear = (!carried.contains(&id))
                .then(|| self.clear_ahead(&self.field[id], &movers[slot(id)]))
                .flatten();
            carried.push(id);
            let trail = &mut movers[slot(id)].trail;
            match clear {
                Some(pose) => trail.push(pose),
                None => {
                    let ground = self.field[other].footprint();
                    let short = trail.iter().rposition(|&pose| {
                        !self.field[id].footprint_at(pose).within(&ground, ELBOW_ROOM)
                    });
                    trail.truncate(short.unwrap_or(0) + 1);
                }
            }
            self.field[id].pose = trail.last().copied().unwrap_or(self.field[id].pose);
        }
        self.pass_through(&units, movers);
        for id in units {
            let (unit, centre) = (&self.field[id], self.field[id].footprint().centre);
            let off = !self.field.ground.holds(centre) && unit.pose != movers[slot(id)].trail[0];
            if off && unit.is_lost() {
                self.doom(id, Doom::OffTheTable, Morale::Dispersed);
            } else if self.course(unit.brigade).leaving
                && self.field.ground.depth(centre, self.field[unit.army].edge) <= 1.0
            {
                self.field[id].presence = Presence::Escaped;
                self.tell(Event::Escaped { unit: self.field[id].name.clone() });
            }
            self.field[id].track.push(centre);
        }
    }

    /// A unit that has moved onto another, and that other. Of two that moved, it is the one that
    /// went further.
    fn trespass(&self, units: &[UnitId], movers: &[Mover]) -> Option<(UnitId, UnitId)> {
        let travel = |id: UnitId| {
            let (start, now) = (movers[slot(id)].trail[0], self.field[id].pose);
            if start == now { 0.0 } else { 1.0 + start.at.distance(now.at) }
        };
        let pairs = units
            .iter()
            .enumerate()
            .flat_map(|(nth, &a)| units[nth + 1..].iter().map(move |&b| (a, b)));
        pairs
            .filter(|&(a, b)| {
                travel(a) + travel(b) > 0.0
                    && self.field[a].footprint().overlaps(&self.field[b].footprint())
            })
            .map(|(a, b)| if travel(a) >= travel(b) { (a, b) } else { (b, a) })
            .next()
    }

    fn clear_ahead(&self, unit: &Unit, mover: &Mover) -> Option<Pose> {
        let (field, way) = (&*self.field, mover.last_step.unit());
        let course = self.course(unit.brigade);
        let to_go = match mover.aim {
            Aim::Post => (course.to - field[unit.brigade].guide.at
                + (self.post(unit, &course).at - unit.pose.at))
                .dot(way),
            Aim::Flee | Aim::GiveGround(_) => Cm::MAX,
            _ => 0.0,
        };
        let further = (1..=if mover.aim == Aim::Flee { 3 * CARRIED } else { CARRIED })
            .map(|halves| Cm::from(halves) / 2.0)
            .take_while(|&extra| extra <= to_go);
        further.map(|extra| unit.pose.shifted(way * extra)).find(|&pose| {
            !field.on_table().any(|other| {
                other.id != unit.id
                    && other.footprint().within(&unit.footprint_at(pose), ELBOW_ROOM)
            }) && field.ground.holds(pose.at)
                && !field.going(pose.at).bars(unit.kind, unit.formation)
                && (mover.aim != Aim::Post || !self.enemy_stops(unit, pose, false))
        })
    }

    fn pass_through(&mut self, units: &[UnitId], movers: &[Mover]) {
        let field = &*self.field;
        let at = |id: UnitId, slice: usize| {
            let trail = &movers[slot(id)].trail;
            field[id].footprint_at(trail[slice.min(trail.len() - 1)])
        };
        // A brush in passing, as a brigade wheels, is not a passage.
        let passed = |a: UnitId, b: UnitId| {
            let slices = movers[slot(a)].trail.len().max(movers[slot(b)].trail.len());
            (1..slices).map(|slice| (at(a, slice), at(b, slice))).any(|(ours, theirs)| {
                ours.overlaps(&theirs)
                    && (ours.distance(theirs.centre) < 1.0 || theirs.distance(ours.centre) < 1.0)
            })
        };
        let packed: Vec<UnitId> =
            units.iter().copied().filter(|&id| field[id].is_close_packed()).collect();
        let through = |&a: &UnitId| {
            let other = packed
                .iter()
                .find(|&&b| a != b && field[a].army == field[b].army && passed(a, b))?;
            Some((a, *other))
        };
        for (id, other) in packed.iter().filter_map(through).collect::<Vec<_>>() {
            self.jostle(id, other);
        }
    }

    pub(super) fn jostle(&mut self, id: UnitId, other: UnitId) {
        if !self.field[id].condition.disordered {
            self.field[id].condition.disordered =
                !self.class_test(id, TestReason::PassThrough(self.field[other].name.clone()));
        }
    }
}
