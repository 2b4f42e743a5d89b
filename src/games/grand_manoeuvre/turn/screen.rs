//! Placing skirmisher bases. Nobody moves them by hand: each slides out from the front of its
//! battalion.

use super::super::event::TestReason;
use super::super::field::{Field, least};
use super::super::geometry::{Cm, Footprint, Pose};
use super::super::muster::{Recruit, Station, can_screen, muster, open_order};
use super::super::rules::deploy::Source;
use super::super::staff::{Orders, Staff};
use super::super::troops::{Formation, Range, Skirmishing};
use super::super::unit::{Base, BrigadeId, Unit, UnitId};
use super::Turn;

/// Both sides slide by this much in turn, and so close by 1 cm at a time.
pub const SLIDE: Cm = 0.5;
/// A trial is rougher, for speed.
const TRIAL_SLIDE: Cm = 1.5;

/// A base on its way out from its battalion.
struct Slider {
    base: Base,
    /// From its battalion's front to its own.
    out: Cm,
    leash: Cm,
    stand_off: Cm,
}

impl Slider {
    fn slid(&self, by: Cm) -> Pose {
        self.base.pose.shifted(self.base.pose.ahead() * by)
    }

    fn slide(&mut self, by: Cm) {
        (self.base.pose, self.out) = (self.slid(by), self.out + by);
    }
}

fn base(
    field: &Field,
    owner: &Unit,
    nth: u8,
    source: Source,
    host: UnitId,
    pose: Pose,
    reserve: bool,
) -> Base {
    let before = field.screen.iter().find(|old| old.owner == owner.id && old.nth == nth);
    Base {
        owner: owner.id,
        nth,
        host,
        pose,
        class: field.battalion(owner).skirmishing_class(),
        source,
        rifle: owner.rifles && field.terms.rifles,
        reserve,
        rests_until: before.map_or(0, |old| old.rests_until),
    }
}

/// Places in the same order, as near to those `wanted` as leaves each base its width.
fn spaced(wanted: &[Cm]) -> Vec<Cm> {
    let width = Base::SIZE.0;
    // Each run stands shoulder to shoulder, centred on the mean of its members' wishes.
    let mut runs: Vec<(Cm, f32)> = Vec::new();
    for &across in wanted {
        let (mut middle, mut count) = (across, 1.0);
        while let Some((left, lefts)) =
            runs.pop_if(|(left, lefts)| middle - *left < width * (*lefts + count) / 2.0)
        {
            (middle, count) = ((left * lefts + middle * count) / (lefts + count), lefts + count);
        }
        runs.push((middle, count));
    }
    let places = |(middle, count): (Cm, f32)| {
        (0..count as u16).map(move |nth| middle + width * (f32::from(nth) - (count - 1.0) / 2.0))
    };
    runs.into_iter().flat_map(places).collect()
}

/// A brigade's bases, each touching the front of the battalion that it screens.
fn fall_in(field: &Field, brigade: BrigadeId, orders: &Orders, charged: &[UnitId]) -> Vec<Slider> {
    let free = |unit: &Unit| {
        unit.is_on_table()
            && can_screen(unit)
            && !charged.contains(&unit.id)
            && !(unit.fought && field.is_engaged(unit))
    };
    let guide = field[brigade].guide;
    let hosts: Vec<&Unit> =
        field.members(brigade).filter(|unit| free(unit) && !unit.post.second_line).collect();
    let across = |unit: &Unit| guide.across(unit.pose.at);
    let half = |unit: &Unit| unit.size_in(Formation::Line).0 / 2.0;
    let left = hosts.iter().map(|unit| across(unit) - half(unit)).fold(Cm::MAX, Cm::min);
    let right = hosts.iter().map(|unit| across(unit) + half(unit)).fold(Cm::MIN, Cm::max);

    let mut recruits = if hosts.is_empty() { Vec::new() } else { muster(field, brigade, orders) };
    recruits
        .retain(|recruit| !field[recruit.owner].kind.is_battalion() || free(&field[recruit.owner]));
    let spread = recruits.iter().filter(|recruit| recruit.station == Station::Front).count() as f32;
    let mut placed = 0.0;
    let mut wish = |recruit: Recruit| match recruit.station {
        Station::Parent => (across(&field[recruit.owner]), recruit),
        Station::Reserve(flank) => (
            (left + right) / 2.0 + flank.map_or(0.0, |it| it.sign() * (right - left) / 2.0),
            recruit,
        ),
        Station::Front => {
            placed += 1.0;
            (left + (right - left) * (placed - 0.5) / spread, recruit)
        }
    };
    let mut wishes: Vec<(Cm, Recruit)> = recruits.into_iter().map(&mut wish).collect();
    wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let places = spaced(&wishes.iter().map(|wish| wish.0).collect::<Vec<_>>());

    let screen = &field.numbers.screen;
    let approaching = orders.skirmish == Skirmishing::Approach && wishes.len() >= 2;
    let slider = |(place, (_, recruit)): (Cm, (Cm, Recruit))| {
        let own = Some(&field[recruit.owner]).filter(|_| recruit.station == Station::Parent);
        let host =
            own.or_else(|| least(hosts.iter().copied(), |host| (across(host) - place).abs()))?;
        let pose = Pose { at: host.pose.offset(place - across(host), Base::SIZE.1), ..host.pose };
        let reserve = matches!(recruit.station, Station::Reserve(_));
        let base =
            base(field, &field[recruit.owner], recruit.nth, recruit.source, host.id, pose, reserve);
        let leash = match () {
            _ if base.rests_until >= field.turn => Base::SIZE.1,
            _ if reserve => screen.reserve_ahead,
            _ if approaching => screen.approach_leash,
            _ => screen.leash,
        };
        let stand_off = field.numbers.small_arms(base.rifle).limit(if reserve {
            Range::Long
        } else {
            orders.stand_off
        });
        Some(Slider { base, out: Base::SIZE.1, leash, stand_off })
    };
    places.into_iter().zip(wishes).filter_map(slider).collect()
}

/// The bases of a unit in open order, which stand where it does.
fn extended(field: &Field, unit: &Unit) -> Vec<Slider> {
    let reserve = (unit.formation == Formation::Bands && unit.bases >= 2).then_some(unit.bases / 2);
    let slider = |(source, nth): (Source, u8)| {
        let across = Base::SIZE.0 * (Cm::from(nth) - (Cm::from(unit.bases) - 1.0) / 2.0);
        let pose = Pose { at: unit.pose.offset(across, 0.0), ..unit.pose };
        Slider {
            base: base(field, unit, nth, source, unit.id, pose, reserve == Some(nth)),
            out: 0.0,
            leash: 0.0,
            stand_off: 0.0,
        }
    };
    open_order(field, unit).into_iter().zip(0..).map(slider).collect()
}

/// Whether a base has room at `pose`, clear of all units but its `host` and of these others.
fn fits<'s>(
    field: &Field,
    host: UnitId,
    pose: Pose,
    mut others: impl Iterator<Item = &'s Slider>,
) -> bool {
    let ground = Footprint::new(pose, (Base::SIZE.0 - 0.5, Base::SIZE.1));
    field.ground.holds(pose.at)
        && field.occupant(&ground, host).is_none()
        && !others.any(|other| other.base.footprint().overlaps(&ground))
}

/// Whether formed friends stand in its way out.
fn is_masked(field: &Field, slider: &Slider) -> bool {
    let leash = field.numbers.screen.leash;
    let way_out = Footprint::new(slider.slid(leash - Base::SIZE.1), (Base::SIZE.0 / 2.0, leash));
    let mut friends = field.troops(field[slider.base.owner].army);
    friends.any(|friend| friend.is_close_packed() && friend.footprint().overlaps(&way_out))
}

/// Whether an enemy unit, or an enemy among the `sliders`, is within `limit` of a base.
fn enemy_within(field: &Field, sliders: &[Slider], base: &Base, limit: Cm) -> bool {
    let (ours, enemy) = (base.footprint(), field[base.owner].army.enemy());
    let is_near = |it: &Base| field[it.owner].army == enemy && ours.within(&it.footprint(), limit);
    field.troops(enemy).any(|unit| ours.within(&unit.footprint(), limit))
        || sliders.iter().any(|other| is_near(&other.base))
}

/// All go forward together, each until its leash, the enemy or the lack of room stops it.
fn slide_out(field: &Field, sliders: &mut [Slider], slide: Cm) {
    let mut sliding: Vec<usize> = (0..sliders.len()).collect();
    while !sliding.is_empty() {
        sliding.retain(|&nth| {
            let (slider, others) =
                (&sliders[nth], sliders[..nth].iter().chain(&sliders[nth + 1..]));
            slider.out < slider.leash
                && !enemy_within(field, sliders, &slider.base, slider.stand_off)
                && fits(field, slider.base.host, slider.slid(slide), others)
        });
        sliding.iter().for_each(|&nth| sliders[nth].slide(slide));
    }
}

/// Riflemen in cover give ground to keep their distance.
fn draw_back_rifles(field: &Field, sliders: &mut [Slider], slide: Cm) {
    for nth in 0..sliders.len() {
        let Slider { ref base, stand_off, .. } = sliders[nth];
        let is_in_cover = base.rifle && field.going(base.pose.at).covers_skirmishers();
        while is_in_cover
            && sliders[nth].out > Base::SIZE.1
            && enemy_within(field, sliders, &sliders[nth].base, stand_off - slide)
        {
            sliders[nth].slide(-slide);
        }
    }
}

/// Puts out both armies' skirmishers afresh. A battalion that is `charged` keeps its own in.
pub fn place(field: &mut Field, staffs: &[Staff; 2], charged: &[UnitId], slide: Cm) {
    let open = field.on_table().filter(|unit| unit.formation.is_open() && !unit.is_lost());
    let mut sliders: Vec<Slider> = open.flat_map(|unit| extended(field, unit)).collect();
    for brigade in &field.brigades {
        let orders = staffs[brigade.army.index()].orders(brigade.id);
        for slider in fall_in(field, brigade.id, orders, charged) {
            let Base { host, pose, .. } = slider.base;
            if !is_masked(field, &slider) && fits(field, host, pose, sliders.iter()) {
                sliders.push(slider);
            }
        }
    }
    slide_out(field, &mut sliders, slide);
    draw_back_rifles(field, &mut sliders, slide);
    field.screen = sliders.into_iter().map(|slider| slider.base).collect();
}

impl Turn<'_, '_> {
    pub(super) fn deploy_skirmishers(&mut self) {
        let charged: Vec<UnitId> = self.charges.iter().map(|&(_, target)| target).collect();
        let slide = if self.dice.is_trial() { TRIAL_SLIDE } else { SLIDE };
        place(self.field, self.staffs, &charged, slide);
        for unit in &mut self.field.units {
            let out = self
                .field
                .screen
                .iter()
                .filter(|base| base.owner == unit.id && !unit.formation.is_open());
            unit.thinned = unit.kind.is_light_battalion() && out.clone().count() >= 2;
            unit.third_ranks_out |= out.clone().any(|base| base.source == Source::ThirdRank);
        }
    }

    /// Bases go to the rear once their battalion is face to face with the enemy. Third ranks must
    /// manoeuvre back into it.
    pub(super) fn call_in_skirmishers(&mut self) {
        let field = &*self.field;
        let pressed = |id: UnitId| {
            let unit = &field[id];
            !unit.formation.is_open()
                && (!can_screen(unit) || field.is_threatened(unit, field.numbers.reach.combat))
        };
        let staying = field.screen.iter().filter(|base| !pressed(base.host)).cloned().collect();
        self.field.screen = staying;
        for id in self.on_table() {
            let unit = &self.field[id];
            let still_out = self
                .field
                .screen
                .iter()
                .any(|base| base.owner == id && base.source == Source::ThirdRank);
            if unit.third_ranks_out && !still_out && !unit.is_lost() {
                self.field[id].third_ranks_out = !self.class_test(id, TestReason::ThirdRanks);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::spaced;

    #[test]
    fn bases_that_want_one_place_stand_abreast_of_it() {
        assert_eq!(spaced(&[0.0, 0.0, 0.0, 20.0]), [-4.0, 0.0, 4.0, 20.0]);
    }
}
