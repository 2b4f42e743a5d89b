//! Broadsides, and the defensive fire that they draw.

use super::Turn;
use crate::dice::Hope;
use crate::games::flying_colors::board::Shot;
use crate::games::flying_colors::captain::{Chance, Gunner};
use crate::games::flying_colors::event::{Event, Fate, Needs, RakeAttempt, Salvo, Test};
use crate::games::flying_colors::hex::{Hand, Hexes};
use crate::games::flying_colors::orders::Plot;
use crate::games::flying_colors::rules::gunnery::{End, Handicap, Rake, Weather};
use crate::games::flying_colors::ship::{Ship, ShipId};
use crate::games::flying_colors::sight::keels_cross;
use crate::games::flying_colors::tables::{Hits, Tables};

impl Turn<'_> {
    pub(super) fn gunner(&self, id: ShipId, unsteady: Option<Handicap>) -> Gunner<'_> {
        let ship = &self.board[id];
        Gunner { board: self.board, book: &self.books[ship.holder().index()], ship, unsteady }
    }

    pub(super) fn fire_before_tacking(&mut self, id: ShipId, plot: &mut Plot) {
        for chance in self.gunner(id, None).before_tack(plot) {
            self.attack(id, chance, None);
        }
    }

    /// The moving ship fires, after any enemy who wants to fire first.
    pub(super) fn attack(&mut self, mover: ShipId, chance: Chance, unsteady: Option<Handicap>) {
        let target = chance.target;
        // Either may have been swamped or silenced since the shot was chosen.
        let is_off =
            |turn: &Self| !turn.board[mover].is_on_map() || !turn.board[target].is_on_map();
        if is_off(self) {
            return;
        }
        self.defensive_fire(mover, Some(target));
        if is_off(self) {
            return;
        }
        // At point blank both shots are rolled before either takes effect.
        let reply =
            (chance.bearing.range == 0).then(|| self.point_blank_reply(mover, chance)).flatten();
        let reply = reply.map(|reply| self.shoot(target, reply, None, true));
        let hits = self.shoot(mover, chance, unsteady, false);
        self.suffer(target, hits);
        if let Some(hits) = reply {
            self.suffer(mover, hits);
        }
    }

    /// Each enemy that bears on the moving ship fires if her orders allow, the one `threatened`
    /// first.
    pub(super) fn defensive_fire(&mut self, mover: ShipId, threatened: Option<ShipId>) {
        let (fleet, berth) = (self.board[mover].holder(), self.board[mover].berth);
        let in_range = |it: &Ship| (1..=Tables::LONGEST_RANGE).contains(&it.berth.distance(berth));
        let mut enemies =
            self.board.ids(|it| it.fleet != fleet && it.is_fighting() && in_range(it));
        enemies.sort_by_key(|&enemy| Some(enemy) != threatened);
        for enemy in enemies {
            if let Some(chance) =
                Hand::BOTH.into_iter().find_map(|hand| self.defensive_chance(enemy, hand, mover))
            {
                let hits = self.shoot(enemy, chance, None, true);
                self.suffer(mover, hits);
            }
        }
    }

    fn defensive_chance(&self, defender: ShipId, hand: Hand, mover: ShipId) -> Option<Chance> {
        let (ship, gunner) = (&self.board[defender], self.gunner(defender, None));
        let plotted =
            self.plot(defender).filter(|_| !ship.moved).map_or(&[][..], |plot| &plot.shots);
        let fired_on = |target| {
            self.board.shots.iter().any(|shot| (shot.firer, shot.target) == (defender, target))
        };
        let mut pending = plotted
            .iter()
            .filter(|shot| self.board[shot.target].is_fighting() && !fired_on(shot.target));
        let standing = gunner.standing_chance(ship.berth, hand, &self.board[mover]);
        match pending.clone().find(|shot| shot.target == mover) {
            Some(shot) => {
                standing.and_then(|_| gunner.chance(ship.berth, hand, &self.board[mover], shot.aim))
            }
            None if pending.any(|shot| shot.hand == hand) => None,
            None => standing,
        }
    }

    fn point_blank_reply(&self, mover: ShipId, attack: Chance) -> Option<Chance> {
        let (berth, theirs) = (self.board[mover].berth, self.board[attack.target].berth);
        // Passing alongside, the mover has chosen the side.
        let facing = if berth.heading.apart(theirs.heading) <= 1 {
            attack.bearing.hand.other()
        } else {
            attack.bearing.hand
        };
        let hands =
            Hand::BOTH.into_iter().filter(|&hand| hand == facing || keels_cross(berth, theirs));
        let mut reply =
            hands.into_iter().find_map(|hand| self.defensive_chance(attack.target, hand, mover))?;
        reply.bearing.rake = None;
        Some(reply)
    }

    /// Rolls one broadside and returns its hits, which have yet to be suffered.
    pub(super) fn shoot(
        &mut self,
        firer: ShipId,
        chance: Chance,
        unsteady: Option<Handicap>,
        defensive: bool,
    ) -> Hits {
        let Chance { target, bearing, aim, .. } = chance;
        let tables = self.board.tables.clone();
        let broadside = self.gunner(firer, unsteady).broadside(
            self.board[firer].berth,
            &self.board[target],
            bearing,
            aim,
        );
        let mut salvo = Salvo {
            firer: self.name(firer),
            target: self.name(target),
            aim,
            defensive,
            firepower: broadside.firepower(&tables),
            rake: None,
            roll: None,
            table: Hits::default(),
            hits: Hits::default(),
            felt: Hits::default(),
        };
        if let Some(firepower) = salvo.firepower.total() {
            salvo.rake = bearing.rake.map(|end| self.try_rake(firer, target, end, bearing.range));
            let die = self
                .dice_of(self.board[firer].holder(), Hope::High)
                .d10(format_args!("{} fires at {}", salvo.firer, salvo.target));
            let roll = broadside.roll(&tables).on(die);
            salvo.table = broadside.table_hits(firepower, roll.total(), &tables);
            salvo.hits = broadside.multiplied(salvo.table, salvo.raked(), &tables);
            salvo.roll = Some(roll);
        }
        salvo.felt = self.felt(target, salvo.hits);
        let (hits, felt) = (salvo.hits, salvo.felt);
        let rolled_0 = salvo.roll.as_ref().is_some_and(|roll| roll.base() == 0);
        let ships_water = self.board.terms.rules.swamping
            && broadside.weather == Some(Weather::Leeward)
            && rolled_0;
        self.board[firer].fired.add(bearing.hand);
        self.board[firer].ever_fired.add(bearing.hand);
        self.board.last_fire = Some(self.board.turn);
        let berths = Some([firer, target].map(|ship| self.board[ship].berth));
        self.board.shots.push(Shot {
            firer,
            target,
            hits: felt,
            raked: salvo.raked().is_some(),
            berths,
        });
        self.tell(Event::Fired(Box::new(salvo)));
        if ships_water && self.happens(firer, Test::Swamp, 0) && self.happens(firer, Test::Swamp, 0)
        {
            self.sink(firer, Fate::Swamped);
        }
        hits
    }

    fn try_rake(&mut self, firer: ShipId, target: ShipId, end: End, range: Hexes) -> RakeAttempt {
        let (board, rule) = (&*self.board, &self.board.tables.rake);
        let (audacity, quality) = (board.audacity(firer), board.quality(firer));
        let roll = Rake { end, range, audacity, quality }.roll(rule);
        let (needs, fleet) = (Needs::AtMost(rule.succeeds_on), board[firer].holder());
        let (firer, target) = (self.name(firer), self.name(target));
        let die = self.dice_of(fleet, Hope::Low).d10(format_args!("{firer} rakes {target}"));
        RakeAttempt { end, roll: roll.on(die), needs }
    }

    pub(super) fn suffer(&mut self, id: ShipId, hits: Hits) {
        if !self.board[id].is_on_map() {
            return;
        }
        if self.board[id].is_battery() {
            let dismasted_at = self.board.tables.damage.dismasted_at;
            self.board[id].take(hits, dismasted_at);
            if self.board[id].hull_left() <= 0 {
                self.sink(id, Fate::Silenced);
            }
            return;
        }
        self.damage(id, hits);
        if hits.hull >= self.board.tables.admirals.at_risk_from || hits.marines > 0 {
            self.endanger_admirals(id);
        }
        if hits.fire_risk {
            self.risk_fire(id);
        }
    }
}
