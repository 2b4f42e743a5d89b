//! Choosing when to fire, and at whom.

use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::hex::{Berth, Hand, Hexes};
use crate::games::flying_colors::orders::{Act, Plot, PlottedShot};
use crate::games::flying_colors::rules::gunnery::{Broadside, End, Handicap, Rake, Weather};
use crate::games::flying_colors::ship::{Craft, Sail, Ship, ShipId};
use crate::games::flying_colors::sight::{Bearing, bearing};
use crate::games::flying_colors::tables::Aim;
use crate::games::flying_colors::wind::Speed;

/// A shot that could be taken.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    pub target: ShipId,
    pub bearing: Bearing,
    pub aim: Aim,
    /// Roughly the firepower, with the die's modifiers and any rake folded in.
    worth: i32,
}

/// A shot to take at one of the berths of a move.
#[derive(Clone, Copy, Debug)]
pub struct Timed {
    pub at: usize,
    pub chance: Chance,
}

/// One ship's gunner for one activation.
#[derive(Clone, Copy)]
pub struct Gunner<'a> {
    pub board: &'a Board,
    pub book: &'a Book,
    pub ship: &'a Ship,
    /// A tack or a turn at anchor, which spoils the shots that follow it.
    pub unsteady: Option<Handicap>,
}

impl Gunner<'_> {
    /// The sums for a shot from `berth`.
    pub fn broadside(&self, berth: Berth, target: &Ship, bearing: Bearing, aim: Aim) -> Broadside {
        let Self { board, ship, .. } = *self;
        let side = board.fleet(ship.holder());
        let heels = !matches!(ship.craft, Craft::Battery | Craft::BowGunboat);
        let weather =
            |windward| if windward == bearing.hand { Weather::Windward } else { Weather::Leeward };
        let weather = board.wind.windward(berth.heading).filter(|_| heels).map(weather);
        let handicaps = [
            (!bearing.full).then_some(Handicap::Partial),
            self.unsteady,
            (ship.sail == Sail::Full).then_some(Handicap::FullSail),
            ship.dismasted.then_some(Handicap::Dismasted),
            ship.burning.then_some(Handicap::OnFire),
            (board.terms.rules.lee_ports_shut && weather == Some(Weather::Leeward))
                .then_some(Handicap::LeePorts),
        ];
        Broadside {
            aim,
            nation: Some(ship.navy.as_ref().unwrap_or(&side.nation).clone()),
            has_carronades: !side.rules.no_carronades && !ship.is_battery(),
            year: board.terms.year,
            audacity: board.audacity(ship.id),
            hull_hits: ship.hits_on_face(),
            handicaps: handicaps.into_iter().flatten().collect(),
            first_broadside: board.terms.first_broadside && !ship.ever_fired.has(bearing.hand),
            weather,
            arc: bearing.arc,
            target_at_full_sail: target.sail == Sail::Full,
            target_at_short_sail: target.sail == Sail::Short,
            calm: board.wind.speed == Speed::Calm && !ship.is_battery(),
            anchored: ship.anchored || ship.is_battery(),
            ..Broadside::plain(ship.face().guns, bearing.range)
        }
    }

    /// The shot that one unfired broadside has at `target` from `berth`, if it could do anything.
    pub fn chance(
        &self,
        berth: Berth,
        hand: Hand,
        target: &Ship,
        aim: Option<Aim>,
    ) -> Option<Chance> {
        let Self { board, book, ship, .. } = *self;
        if ship.fired.has(hand) || !ship.is_fighting() || !target.is_fighting() {
            return None;
        }
        let bearing = bearing(board, ship, berth, hand, target)?;
        let aim = target.is_battery().then_some(Aim::Hull).or(aim);
        let aim =
            aim.unwrap_or_else(|| book[ship.id].aim_at(board, book.fleet, target, bearing.range));
        let broadside = self.broadside(berth, target, bearing, aim);
        let strength =
            broadside.firepower(&board.tables).total()? + broadside.roll(&board.tables).net();
        let tenths = match bearing.rake.filter(|_| aim == Aim::Hull) {
            Some(End::Stern) => 15,
            Some(End::Bow) => 12,
            None => 10,
        };
        Some(Chance { target: target.id, bearing, aim, worth: (strength + 6) * tenths })
    }

    /// The mean hull hits of that broadside from `berth`, whether or not it is loaded.
    pub fn likely_hull(&self, berth: Berth, hand: Hand, target: &Ship) -> f32 {
        let Self { board, ship, .. } = *self;
        let tables = &*board.tables;
        let Some(bearing) = bearing(board, ship, berth, hand, target) else { return 0.0 };
        let broadside = self.broadside(berth, target, bearing, Aim::Hull);
        let Some(firepower) = broadside.firepower(tables).total() else { return 0.0 };
        let rakes = bearing.rake.map_or(0, |end| {
            let (audacity, quality) = (board.audacity(ship.id), board.quality(ship.id));
            let net =
                Rake { end, range: bearing.range, audacity, quality }.roll(&tables.rake).net();
            (0..10).filter(|die| Rake::succeeds(die + net, &tables.rake)).count()
        });
        let net = broadside.roll(tables).net();
        let hundredths = (0..10).map(|die| {
            let hits = broadside.table_hits(firepower, die + net, tables);
            let raked = broadside.multiplied(hits, bearing.rake, tables);
            usize::from(hits.hull) * (10 - rakes) + usize::from(raked.hull) * rakes
        });
        hundredths.sum::<usize>() as f32 / 100.0
    }

    /// The [`Self::chance`] that her standing order allows.
    pub fn standing_chance(&self, berth: Berth, hand: Hand, target: &Ship) -> Option<Chance> {
        let standing = &self.book[self.ship.id];
        if standing.hold_fire
            || self.ship.fired.has(hand)
            || !berth.is_within(standing.within, target.berth)
        {
            return None;
        }
        let chance = self
            .chance(berth, hand, target, None)
            .filter(|it| it.bearing.range <= standing.within)?;
        // Between equal shots, finish off the ship that is nearest to striking.
        let favour =
            if standing.prefers(target.id) { 1000 } else { i32::from(target.hull_hits) / 3 };
        Some(Chance { worth: chance.worth + favour, ..chance })
    }

    /// Takes out of `plot` the shots that come before its tack and bear now, which the tack does
    /// not spoil.
    pub fn before_tack(&self, plot: &mut Plot) -> Vec<Chance> {
        let before = plot.acts.iter().take_while(|&act| plot.tack && *act != Act::Tack);
        let early = before.filter(|act| matches!(act, Act::Fire(..))).count();
        let mut chances: Vec<Chance> = Vec::new();
        for place in 0..early {
            let place = place - chances.len();
            let PlottedShot { target, aim, .. } = plot.shots[place];
            let mut free = Hand::BOTH
                .into_iter()
                .filter(|&hand| chances.iter().all(|it| it.bearing.hand != hand));
            if let Some(chance) =
                free.find_map(|hand| self.chance(self.ship.berth, hand, &self.board[target], aim))
            {
                chances.push(chance);
                plot.shots.remove(place);
            }
        }
        chances
    }

    /// When to fire each broadside along `path`, and the plotted targets that will never bear.
    pub fn schedule(&self, path: &[Berth], plotted: &[PlottedShot]) -> (Vec<Timed>, Vec<ShipId>) {
        let mut shots: Vec<Timed> = Vec::new();
        let mut missed = Vec::new();
        let free = |shots: &[Timed]| -> Vec<Hand> {
            Hand::BOTH
                .into_iter()
                .filter(|&hand| shots.iter().all(|it| it.chance.bearing.hand != hand))
                .collect()
        };
        // On a tie the earlier shot is the better, since she may not live to take the later.
        let best = |all: Vec<Timed>| all.into_iter().rev().max_by_key(|it| it.chance.worth);
        for shot in plotted {
            let from = shot.after.unwrap_or(0).min(path.len().saturating_sub(1));
            let hands = free(&shots);
            let all = (from..path.len()).flat_map(|at| hands.iter().map(move |&hand| (at, hand)));
            let mut all = all.filter_map(|(at, hand)| {
                Some(Timed {
                    at,
                    chance: self.chance(path[at], hand, &self.board[shot.target], shot.aim)?,
                })
            });
            match if shot.after.is_some() { all.next() } else { best(all.collect()) } {
                Some(timed) => shots.push(timed),
                None => missed.push(shot.target),
            }
        }
        let reach = self.book[self.ship.id].within.saturating_add(path.len() as Hexes + 1);
        let enemies = self.board.targets(self.book.fleet);
        let is_near = |it: &&Ship| path.first().is_some_and(|at| at.distance(it.berth) <= reach);
        let enemies: Vec<&Ship> = enemies.filter(is_near).collect();
        for hand in free(&shots) {
            // She passes on one side of a ship, not both.
            let passed = |it: &Timed| {
                let same = |other: &Timed| {
                    other.chance.target == it.chance.target && other.chance.bearing.range == 0
                };
                it.chance.bearing.range == 0 && shots.iter().any(same)
            };
            let all = (0..path.len()).flat_map(|at| enemies.iter().map(move |enemy| (at, enemy)));
            let all = all.filter_map(|(at, enemy)| {
                Some(Timed { at, chance: self.standing_chance(path[at], hand, enemy)? })
            });
            let timed = best(all.filter(|it| !passed(it)).collect());
            shots.extend(timed);
        }
        shots.sort_by_key(|it| it.at);
        (shots, missed)
    }
}
