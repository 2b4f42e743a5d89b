//! Formed combats: who is in them, their rolls, and falling back.

use std::collections::BTreeMap;

use super::super::event::{Doom, Event};
use super::super::field::{Field, Mark};
use super::super::geometry::Cm;
use super::super::ground::Terrain;
use super::super::numbers::Numbers;
use super::super::rules::combat::{Aftermath, Blow, Fighter};
use super::super::troops::Morale;
use super::super::unit::{Base, Unit, UnitId};
use super::Turn;
use super::dice::Purpose;
use crate::map::Vector;

type Pair = [UnitId; 2];

/// The furthest past its distance that a unit is carried, to get clear of its friends.
const MOST_OVERRUN: u8 = 24;

/// A unit as it fought, and its worst result of the turn.
#[derive(Clone, Copy)]
struct Worst {
    fighter: Fighter,
    lost_by: i32,
    to: UnitId,
}

/// The unbroken units that are face to face, each of the first army's before its opponent.
pub(super) fn pairs(field: &Field) -> Vec<Pair> {
    let first = field.on_table().filter(|unit| unit.army.index() == 0 && !unit.is_lost());
    let pairs = first.flat_map(|unit| {
        field.opponents(unit).filter(|it| !it.is_lost()).map(move |enemy| [unit.id, enemy.id])
    });
    pairs.collect()
}

/// All the units that are linked to this one by a chain of opponents.
fn combat_of(pairs: &[Pair], id: UnitId) -> Vec<UnitId> {
    let mut units = vec![id];
    while let Some(pair) = pairs.iter().find(|[a, b]| units.contains(a) != units.contains(b)) {
        units.push(if units.contains(&pair[0]) { pair[1] } else { pair[0] });
    }
    units
}

/// A unit as it stands against this enemy, among these pairs of opponents.
pub(super) fn fighter(
    field: &Field,
    unit: &Unit,
    enemy: &Unit,
    pairs: &[Pair],
    attacking: bool,
) -> Fighter {
    let on_hill = |unit: &Unit| field.going(unit.pose.at).is(Terrain::Hill);
    let combat = combat_of(pairs, unit.id);
    Fighter {
        kind: unit.kind,
        class: unit.class,
        formation: unit.formation,
        condition: unit.condition,
        third_ranks_out: unit.third_ranks_out,
        weak: unit.bases <= 3 || unit.thinned,
        in_cover: field.has_cover(unit),
        uphill: on_hill(unit) && !on_hill(enemy),
        on_the_flank: field.engages(unit, enemy) && field.outflanks(unit, enemy),
        more_units: 2 * combat.iter().filter(|&&id| field[id].army == unit.army).count()
            > combat.len(),
        commander: field.commander_within(unit, field.numbers.command.inspires),
        attacking,
    }
}

/// What the turn's combats leave of each unit that fought.
fn aftermaths(
    pairs: &[Pair],
    worst: &BTreeMap<UnitId, Worst>,
    numbers: &Numbers,
) -> Vec<(UnitId, Aftermath)> {
    let suffered = |id: &UnitId| worst[id].fighter.suffer(Blow::of(worst[id].lost_by), numbers);
    let aftermath = |id: &UnitId| {
        let opponents = pairs.iter().filter(|it| it.contains(id)).flatten().filter(|it| *it != id);
        opponents.fold(suffered(id), |ours, enemy| {
            worst[id].fighter.rebound(ours, &worst[enemy].fighter, &suffered(enemy), numbers)
        })
    };
    worst.keys().map(|id| (*id, aftermath(id))).collect()
}

impl Turn<'_, '_> {
    pub(super) fn fight(&mut self) {
        self.sweep_away();
        let pairs = pairs(self.field);
        let worst = self.roll_combats(&pairs);
        let results = aftermaths(&pairs, &worst, &self.field.numbers);
        self.field.units.iter_mut().for_each(|unit| unit.fought = worst.contains_key(&unit.id));
        for &(id, aftermath) in &results {
            self.suffer(id, aftermath);
        }
        for (id, aftermath) in results {
            if let Some(distance) = aftermath.falls_back {
                self.fall_back(id, worst[&id].to, distance);
            }
        }
        self.clear_the_screen();
    }

    /// Each unit throws one die, which serves against all its opponents.
    fn roll_combats(&mut self, pairs: &[Pair]) -> BTreeMap<UnitId, Worst> {
        let mut dice: BTreeMap<UnitId, u8> = BTreeMap::new();
        let mut worst = BTreeMap::new();
        for &pair in pairs {
            let thrown =
                pair.map(|id| *dice.entry(id).or_insert_with(|| self.die(id, Purpose::Combat)));
            let field = &*self.field;
            let fighters =
                [0, 1].map(|side| self.fighter(&field[pair[side]], &field[pair[1 - side]], pairs));
            let rolls = [0, 1]
                .map(|side| fighters[side].roll(&fighters[1 - side], &field.numbers, thrown[side]));
            for side in [0, 1] {
                let lost_by = rolls[1 - side].total() - rolls[side].total();
                let result = Worst { fighter: fighters[side], lost_by, to: pair[1 - side] };
                let so_far = worst.entry(pair[side]).or_insert(result);
                if lost_by > so_far.lost_by {
                    *so_far = result;
                }
            }
            let [ours, theirs] = pair.map(|id| field[id].footprint());
            let (near, flanked) =
                (ours.nearest(theirs.centre), [1, 0].map(|other| fighters[other].on_the_flank));
            let mark = Mark::Combat { between: pair, at: near.toward(theirs.nearest(near), 0.5) };
            self.tell(Event::Fought {
                units: pair.map(|id| field[id].name.clone()),
                rolls,
                flanked,
            });
            self.mark(mark);
        }
        worst
    }

    /// Takes off the bases whose battalions have fought or broken, and those that were overrun.
    fn clear_the_screen(&mut self) {
        let field = &*self.field;
        let stands = |id: UnitId| field[id].is_in_play() && !field[id].is_lost();
        let stays = |base: &&Base| {
            let overrun =
                field.occupant(&base.footprint(), base.host).is_some_and(|unit| unit.fought);
            stands(base.owner) && stands(base.host) && !overrun && !field[base.host].fought
                || field[base.host].formation.is_open()
                    && stands(base.host)
                    && field[base.host].footprint().overlaps(&base.footprint())
        };
        self.field.screen = field.screen.iter().filter(stays).cloned().collect();
    }

    /// Broken troops within reach are dispersed, and open order that cavalry catches in the open is
    /// broken.
    fn sweep_away(&mut self) {
        let field = &*self.field;
        let doom = |unit: &Unit| {
            let mut upon_it = field.enemies(unit).filter(|enemy| field.engages(enemy, unit));
            if unit.is_lost() {
                return upon_it.next().map(|_| (unit.id, Doom::Overtaken, Morale::Dispersed));
            }
            let caught = unit.formation.is_open()
                && !field.has_cover(unit)
                && upon_it.any(|enemy| enemy.kind.is_cavalry());
            caught.then_some((unit.id, Doom::RiddenDown, Morale::Broken))
        };
        for (id, doom, after) in field.on_table().filter_map(doom).collect::<Vec<_>>() {
            self.doom(id, doom, after);
        }
    }

    fn fighter(&self, unit: &Unit, enemy: &Unit, pairs: &[Pair]) -> Fighter {
        let attacking = match unit.kind.is_cavalry() {
            true => self.charges.iter().any(|&(charger, _)| charger == unit.id),
            false => !unit.fought && self.course(unit.brigade).attacking,
        };
        fighter(self.field, unit, enemy, pairs, attacking)
    }

    fn suffer(&mut self, id: UnitId, aftermath: Aftermath) {
        let (before, brigade) = (self.field[id].condition, self.field[id].brigade);
        let shocked = self.shocked.contains(&brigade);
        self.afflict(id, aftermath.condition);
        // Madness that merely burns out is no cause for a reaction test.
        if !shocked && !aftermath.lost_a_step {
            self.shocked.remove(&brigade);
        }
        if before != aftermath.condition || aftermath.falls_back.is_some() {
            self.tell(Event::Suffered { unit: self.field[id].name.clone(), before, aftermath });
        }
    }

    /// Straight back, or straight away from an enemy on its flank, and on until it is clear of its
    /// friends.
    fn fall_back(&mut self, id: UnitId, enemy: UnitId, distance: Cm) {
        let field = &*self.field;
        let (unit, ours, theirs) = (&field[id], field[id].footprint(), field[enemy].footprint());
        let way = if ours.is_outflanked_by(&theirs) {
            (ours.centre - theirs.centre).unit()
        } else {
            ours.ahead * -1.0
        };
        let stops = (0..=MOST_OVERRUN).map(|extra| distance + Cm::from(extra));
        let is_clear = |gone: &Cm| {
            !field.on_table().any(|other| {
                other.id != id && other.footprint().within(&ours.shifted(way * *gone), 0.4)
            })
        };
        let gone = stops.clone().find(is_clear);
        let in_the_way = |other: &&Unit| {
            (1..=gone.unwrap_or(distance) as u8)
                .any(|step| other.footprint().overlaps(&ours.shifted(way * Cm::from(step))))
        };
        let Some(gone) = gone
            .filter(|_| !field.enemies(unit).any(|other| other.is_solid() && in_the_way(&other)))
        else {
            return self.doom(id, Doom::CutOff, Morale::Dispersed);
        };
        let jostled: Vec<UnitId> = field
            .friends(unit)
            .filter(|it| it.is_close_packed())
            .filter(in_the_way)
            .map(|it| it.id)
            .collect();
        let (centre, army) = (ours.centre + way * gone, unit.army);
        // A commander who was with it is carried back too.
        if field.commander_within(unit, field.numbers.command.inspires) {
            let to = field.ground.clamp(field[army].commander.at + way * gone);
            self.field[army].commander.at = to;
        }
        self.field[id].pose = self.field[id].pose.shifted(way * gone);
        self.field[id].track.push(centre);
        jostled.into_iter().for_each(|friend| self.jostle(friend, id));
        if !self.field.ground.holds(centre) {
            self.doom(id, Doom::OffTheTable, Morale::Dispersed);
        }
    }
}
