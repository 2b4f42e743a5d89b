//! What an order does once a brigadier acts on it. No die is rolled here, so a read-back can try it
//! on a copy.

use super::super::field::Field;
use super::super::geometry::Pose;
use super::super::muster::muster;
use super::super::orders::{Clause, Goal, Task};
use super::super::staff::{Despatch, Orders, Staff};
use super::super::troops::{Flank, Formation, Kind, Rating, Skirmishing};
use super::super::unit::{Brigade, BrigadeId, Name, Post, Presence, Spirit, Unit, UnitId};

impl Field {
    /// The battalion that a brigade throws out whole: a light one if it has one, else the first in
    /// its line.
    fn battalion_to_extend(&self, brigade: BrigadeId, option: Skirmishing) -> Option<&Unit> {
        let able = |unit: &&Unit| {
            unit.kind.is_battalion()
                && !unit.is_lost()
                && self.battalion(unit).deploys(option).is_ok()
        };
        let units = self.arrayed(brigade).into_iter().map(|id| &self[id]);
        units.filter(able).min_by_key(|unit| !unit.kind.is_light_battalion())
    }

    pub fn can_form(&self, unit: &Unit, formation: Formation) -> bool {
        let allowed = Skirmishing::of(formation)
            .is_none_or(|option| self.battalion(unit).deploys(option).is_ok());
        unit.kind.can_form(formation) && allowed
    }

    fn flankers_name(&self, brigade: BrigadeId) -> Name {
        format!("{} flankers", self[brigade].name).into()
    }

    pub fn has_raised_flankers(&self, brigade: BrigadeId) -> bool {
        let name = self.flankers_name(brigade);
        self.units.iter().any(|unit| unit.name == name)
    }
}

impl Staff {
    /// Returns the brigade that it ends up applying to, which is a new one after `detach`.
    pub fn obey(&mut self, field: &mut Field, despatch: &Despatch) -> BrigadeId {
        let units: Vec<UnitId> =
            despatch.units.iter().copied().filter(|&id| field[id].is_in_play()).collect();
        let mut brigade = units.first().map_or(despatch.brigade, |&id| field[id].brigade);
        if units.is_empty() && !despatch.units.is_empty() {
            return brigade;
        }
        if despatch.clauses.contains(&Clause::Detach) {
            brigade = self.detach(field, brigade, &units).unwrap_or(brigade);
        }
        let whole = units.is_empty() || field.arrayed(brigade).iter().all(|id| units.contains(id));
        let marches = |clause: &Clause| matches!(clause, Clause::Task(task, _) if task.is_march());
        if whole && despatch.clauses.iter().any(marches) {
            let orders = self.orders_mut(brigade);
            (orders.facing, orders.on_arrival) = (None, None);
        }
        let mut set_off = false;
        for clause in &despatch.clauses {
            let orders = self.orders_mut(brigade);
            match *clause {
                Clause::Form(formation) if set_off => orders.on_arrival = Some(formation),
                Clause::Form(formation) => {
                    orders.on_arrival = orders.on_arrival.filter(|_| !whole);
                    self.form(field, brigade, &units, formation);
                }
                Clause::Skirmish(option, _) if option.formation().is_some() => {
                    let chosen =
                        field.battalion_to_extend(brigade, option).map(|unit| vec![unit.id]);
                    let units = if units.is_empty() { chosen } else { Some(units.clone()) };
                    if let Some((units, formation)) = units.zip(option.formation()) {
                        self.form(field, brigade, &units, formation);
                    }
                }
                Clause::Guns(target) => orders.guns = target,
                // What follows is for a whole command, and a detachment may have found no room to
                // form.
                _ if !whole => {}
                Clause::Task(task, ref via) => {
                    (orders.task, orders.via) = (task, via.clone());
                    set_off = task.is_march();
                }
                Clause::Face(facing) => orders.facing = Some(facing),
                Clause::Lines(lines) => {
                    field.set_lines(brigade, lines == 2);
                    self.lay_out(field, brigade);
                }
                Clause::Skirmish(Skirmishing::Flanking, flank) => {
                    self.raise_flankers(field, brigade, flank.unwrap_or(Flank::Left));
                }
                Clause::Skirmish(option, flank) => {
                    (orders.skirmish, orders.supports) = (option, flank)
                }
                Clause::Rifles(out) => orders.rifles = out,
                Clause::StandOff(range) => orders.stand_off = range,
                Clause::Rally(whom) => orders.rally = whom,
                Clause::Rejoin => return self.rejoin(field, brigade).unwrap_or(brigade),
                Clause::Detach | Clause::Ride(_) => {}
            }
        }
        brigade
    }

    pub fn lay_out(&self, field: &mut Field, brigade: BrigadeId) {
        field.lay_out(brigade, |unit| self.formation(unit));
    }

    /// Tells `units`, or with none the whole brigade, to take a formation.
    pub fn form(
        &mut self,
        field: &mut Field,
        brigade: BrigadeId,
        units: &[UnitId],
        formation: Formation,
    ) {
        let takes_other_room =
            |formation: Formation| formation.is_open() || formation == Formation::MarchColumn;
        let mut reshaped = false;
        for id in if units.is_empty() { field.arrayed(brigade) } else { units.to_vec() } {
            if field.can_form(&field[id], formation) {
                let old = self.drill.insert(id, formation);
                reshaped |= takes_other_room(formation) || old.is_some_and(takes_other_room);
            }
        }
        if reshaped {
            self.lay_out(field, brigade);
        }
    }

    /// A new command under a regimental officer, which keeps its parent's habits and holds.
    fn new_command(
        &mut self,
        field: &mut Field,
        parent: BrigadeId,
        name: Name,
        units: &[UnitId],
    ) -> Option<BrigadeId> {
        let first = *units.first()?;
        let disbanded = field
            .brigades
            .iter()
            .find(|old| old.name == name && field.roll(old.id).next().is_none());
        let id = disbanded.map_or(BrigadeId(field.brigades.len() as u16), |old| old.id);
        let (guide, origin) = (field[first].pose, field[parent].parent.unwrap_or(parent));
        let (rating, spirit) = (Rating::Regimental, Spirit::Willing);
        let brigade = Brigade {
            id,
            name,
            army: self.army,
            rating,
            guide,
            home: guide,
            regulating: first,
            spirit,
            enters: None,
            parent: Some(origin),
            drill: field[parent].drill,
        };
        match field.brigades.get_mut(usize::from(id.0)) {
            Some(old) => *old = brigade,
            None => field.brigades.push(brigade),
        }
        for &unit in units {
            let file = guide.across(field[unit].pose.at).round() as i16;
            (field[unit].brigade, field[unit].post) = (id, Post { file, ..Post::default() });
        }
        let Orders { skirmish, rifles, stand_off, guns, rally, .. } = *self.orders(parent);
        self.orders.insert(id, Orders { skirmish, rifles, stand_off, guns, rally, ..Orders::HOLD });
        self.lay_out(field, id);
        field.dress_on_regulating(id);
        field.regulate(parent);
        Some(id)
    }

    fn detach(
        &mut self,
        field: &mut Field,
        parent: BrigadeId,
        units: &[UnitId],
    ) -> Option<BrigadeId> {
        if field.members(parent).all(|unit| units.contains(&unit.id)) {
            return None;
        }
        let mut leaving = Vec::new();
        for &id in units {
            if field[id].presence == Presence::Attached {
                let guide = field[parent].guide;
                let Some(pose) = field.room_for(&field[id], guide.shifted(guide.ahead() * 5.0))
                else {
                    continue;
                };
                (field[id].pose, field[id].presence) = (pose, Presence::Present);
            }
            leaving.push(id);
        }
        let is_free = |name: &Name| field.commands(self.army).all(|other| other.name != *name);
        let name = match leaving[..] {
            [only] => field[only].name.clone(),
            _ => leaving
                .iter()
                .map(|&id| format!("{} group", field[id].name).into())
                .find(is_free)?,
        };
        self.new_command(field, parent, name, &leaving)
    }

    fn rejoin(&mut self, field: &mut Field, detachment: BrigadeId) -> Option<BrigadeId> {
        let parent = field[detachment].parent.filter(|&parent| field.is_in_play(parent))?;
        for id in field.roll(detachment).map(|unit| unit.id).collect::<Vec<_>>() {
            let files = || field.roll(parent).map(|unit| unit.post.file);
            let on_the_left = field[parent].guide.across(field[id].pose.at) < 0.0;
            let file = if on_the_left {
                files().min().unwrap_or(0) - 1
            } else {
                files().max().unwrap_or(0) + 1
            };
            let unit = &mut field[id];
            (unit.brigade, unit.post) = (parent, Post { file, ..Post::default() });
            if unit.kind == Kind::Companies && !unit.is_lost() {
                unit.presence = Presence::Attached;
            }
        }
        self.orders.remove(&detachment);
        self.lay_out(field, parent);
        Some(parent)
    }

    /// Draws a base from each battalion, and at least two in all. One whose light company is
    /// already out gives a second draft.
    fn raise_flankers(
        &mut self,
        field: &mut Field,
        parent: BrigadeId,
        flank: Flank,
    ) -> Option<BrigadeId> {
        const MOST: usize = 4;
        if field.has_raised_flankers(parent) {
            return None;
        }
        let screen = muster(field, parent, self.orders(parent));
        let givers = field
            .members(parent)
            .filter(|unit| unit.kind.is_battalion() && unit.is_solid())
            .take(MOST);
        let is_out = |unit: &Unit| {
            unit.company_away
                || unit.skirmishers_lost > 0
                || screen.iter().any(|base| base.owner == unit.id)
        };
        let fresh: Vec<UnitId> =
            givers.clone().filter(|unit| !is_out(unit)).map(|unit| unit.id).collect();
        let trained =
            givers.clone().filter(|unit| !is_out(unit) || unit.kind.is_light_battalion()).count();
        let (class, bases) = (givers.clone().map(|unit| unit.class).max()?, givers.count().max(2));

        let (id, name) = (UnitId(field.units.len() as u16), field.flankers_name(parent));
        let mut unit =
            Unit::new(id, name.clone(), self.army, parent, Kind::Companies, class, bases as u8);
        unit.second_drafts = (bases - trained) as u8;
        let guide = field[parent].guide;
        let across = flank.sign() * (field.half_front(parent) + unit.footprint().half_width + 1.0);
        unit.pose = field.room_for(&unit, Pose { at: guide.offset(across, 0.0), ..guide })?;
        field.units.push(unit);
        fresh.into_iter().for_each(|giver| field[giver].company_away = true);
        let flankers = self.new_command(field, parent, name, &[id])?;
        self.orders_mut(flankers).task = Task::Advance(Goal::Beside(parent, flank));
        Some(flankers)
    }
}
