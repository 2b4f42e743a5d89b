//! A brigade's array: each unit's post, and which of them regulates the rest.

use super::field::{Field, least};
use super::geometry::{Cm, Pose};
use super::troops::Formation;
use super::unit::{BrigadeId, Presence, Unit, UnitId};
use crate::map::Vector;

const INTERVAL: Cm = 1.0;
const SECOND_LINE: Cm = 8.0;

impl Field {
    /// The units that have a post, line by line and from left to right.
    pub fn arrayed(&self, brigade: BrigadeId) -> Vec<UnitId> {
        let posted = |unit: &&Unit| unit.is_in_play() && unit.presence != Presence::Attached;
        let mut units: Vec<&Unit> = self.roll(brigade).filter(posted).collect();
        units.sort_by_key(|unit| (unit.post.second_line, unit.post.file));
        units.into_iter().map(|unit| unit.id).collect()
    }

    /// Gives out posts for the formations that the units are to be in. Columns keep room to deploy.
    pub fn lay_out(&mut self, brigade: BrigadeId, formation: impl Fn(&Unit) -> Formation) {
        let units = self.arrayed(brigade);
        let mut battalions = units.iter().filter(|&&id| self[id].kind.is_battalion()).peekable();
        if battalions.peek().is_some()
            && battalions.all(|&id| formation(&self[id]) == Formation::MarchColumn)
        {
            let mut back = 0.0;
            for &id in &units {
                (self[id].post.across, self[id].post.back) = (0.0, back);
                back += self[id].size_in(formation(&self[id])).1 + INTERVAL;
            }
            self[brigade].regulating = units[0];
            return;
        }
        let frontage = |unit: &Unit| match formation(unit) {
            wide if wide.is_open() || unit.kind.is_battery() => unit.size_in(wide).0,
            _ => unit.size_in(Formation::Line).0.max(4.0),
        };
        let (second, first): (Vec<UnitId>, Vec<UnitId>) =
            units.iter().partition(|&&id| self[id].post.second_line);
        let lines = if first.is_empty() { [second, first] } else { [first, second] };
        for (line, back) in lines.iter().zip([0.0, SECOND_LINE]) {
            let mut edge = -line.iter().map(|&id| frontage(&self[id]) + INTERVAL).sum::<Cm>() / 2.0;
            for &id in line {
                let width = frontage(&self[id]) + INTERVAL;
                let post = &mut self[id].post;
                (post.second_line, post.across, post.back) = (back > 0.0, edge + width / 2.0, back);
                edge += width;
            }
        }
        let leaders: Vec<UnitId> =
            lines[0].iter().copied().filter(|&id| !self[id].kind.is_battery()).collect();
        if let Some(&middle) = leaders.get(leaders.len() / 2).or(lines[0].first()) {
            self[brigade].regulating = middle;
        }
    }

    /// Shares the units between one line or two. Guns stay in the first.
    pub fn set_lines(&mut self, brigade: BrigadeId, two: bool) {
        let mut units = self.arrayed(brigade);
        if two == units.iter().any(|&id| self[id].post.second_line) {
            return;
        }
        // A second line comes up on the flanks, so that nobody marches through the first.
        let outward = |unit: &Unit| {
            unit.post.across
                + if unit.post.second_line { 1e3_f32.copysign(unit.post.across) } else { 0.0 }
        };
        units.sort_by(|&a, &b| outward(&self[a]).total_cmp(&outward(&self[b])));
        let mut troops: Vec<UnitId> =
            units.iter().copied().filter(|&id| !self[id].kind.is_battery()).collect();
        troops.sort_by(|&a, &b| self[b].post.across.abs().total_cmp(&self[a].post.across.abs()));
        troops.truncate(if two { troops.len() / 2 } else { 0 });
        for (id, file) in units.into_iter().zip(0..) {
            (self[id].post.file, self[id].post.second_line) = (file, troops.contains(&id));
        }
    }

    /// Where a unit should stand.
    pub fn post_of(&self, unit: &Unit) -> Pose {
        let guide = self[unit.brigade].guide;
        Pose { at: guide.offset(unit.post.across, -unit.post.back), ..guide }
    }

    /// Moves the guide so that the regulating unit is at its post.
    pub fn dress_on_regulating(&mut self, brigade: BrigadeId) {
        let unit = &self[self[brigade].regulating];
        let step = unit.pose.at - self.post_of(unit).at;
        self[brigade].guide = self[brigade].guide.shifted(step);
    }

    /// Passes the lead to the nearest fitter unit, if there is one.
    pub fn regulate(&mut self, brigade: BrigadeId) {
        let old = &self[self[brigade].regulating];
        let unfitness =
            |unit: &Unit| (unit.morale(), unit.kind.is_battery(), unit.post.second_line);
        let Some(best) = self.members(brigade).map(unfitness).min() else { return };
        let fittest = self.members(brigade).filter(|unit| unfitness(unit) == best);
        if let Some(new) = least(fittest, |unit| unit.pose.at.distance(old.pose.at)) {
            self[brigade].regulating = new.id;
        }
    }

    /// From the middle of a brigade's first line to its further end.
    pub fn half_front(&self, brigade: BrigadeId) -> Cm {
        self.members(brigade)
            .map(|unit| unit.post.across.abs() + unit.footprint().half_width)
            .fold(0.0, Cm::max)
    }

    /// From a brigade's first line to its last.
    pub fn depth_of(&self, brigade: BrigadeId) -> Cm {
        self.members(brigade).map(|unit| unit.post.back).fold(0.0, Cm::max)
    }
}
