//! Waves, a pirate's activation, and the damage that it does.

use super::Round;
use super::pilots::roll;
use crate::dice::Dice;
use crate::games::black_flag::board::{Craft, Fate, Flash, FlashKind, Pilot, Trail, Voyage};
use crate::games::black_flag::cards::Talent;
use crate::games::black_flag::event::{Attack, Event, Pick};
use crate::games::black_flag::pirate::{Pirate, PirateId, Posture, Resolve, Salvo};
use crate::games::black_flag::rules::combat::{Face, MOST_EVASION, Shot, Steal};
use crate::games::black_flag::rules::manoeuvre::Leg;
use crate::games::black_flag::space::{Aspect, Heading, LONG, Pose, Spot};
use crate::games::black_flag::{PILOTS, PIRATES};

impl Round<'_> {
    pub(super) fn roll_wave(&mut self, dice: &mut Dice) {
        self.board.waves += 1;
        let (terms, wave) = (self.board.terms.clone(), self.board.waves);
        for _ in 0..terms.wave {
            let id = PirateId(self.board.pirates.len() as u16 + 1);
            let face = Face::roll(dice, format_args!("{id}'s ship"));
            let kind = terms.enemies[face.side()].clone();
            let resolve = terms.resolve.then(|| {
                let face = Face::roll(dice, format_args!("{id}'s Resolve"));
                (face, Resolve::rolled(face))
            });
            self.board.pirates.push(Pirate::inbound(id, kind.clone(), resolve.map(|it| it.1)));
            self.tell(Event::Sighted { wave, pirate: id, face, kind, resolve });
        }
    }

    /// Whether there was one left to act.
    pub(super) fn activate_next_pirate(&mut self, dice: &mut Dice) -> bool {
        let next = self.board.pirates.iter().position(|pirate| pirate.remains() && !pirate.acted);
        let Some(index) = next.filter(|_| !self.is_over()) else { return false };
        if self.board.pirates[index].posture == Posture::Inbound {
            self.deploy(index, dice);
        }
        let pirate = &mut self.board.pirates[index];
        pirate.acted = true;
        pirate.evasion = pirate.kind.evasion();
        pirate.trail = Trail::from(pirate.pose.at, self.board.round);
        if pirate.is_broken() {
            self.flee(index);
        } else {
            self.play_card(index, dice);
        }
        if self.board.verdict().is_none() {
            self.strike_missiles(index, dice);
        }
        true
    }

    fn deploy(&mut self, index: usize, dice: &mut Dice) {
        let pirate = &mut self.board.pirates[index];
        let face = Face::roll(dice, format_args!("{} deploys", pirate.id));
        (pirate.pose, pirate.posture) = (Pirate::entry(face), Posture::Fighting);
        let event = Event::Deployed { pirate: pirate.id, face, at: pirate.pose.at };
        self.tell(event);
    }

    fn flee(&mut self, index: usize) {
        let pirate = &mut self.board.pirates[index];
        let (id, hull, full) = (pirate.id, pirate.hull, pirate.kind.hull());
        let broke = pirate.resolve.filter(|_| pirate.posture != Posture::Fleeing);
        pirate.pose =
            Pose { at: pirate.pose.at.moved(Heading::NORTH, LONG), heading: Heading::NORTH };
        pirate.trail.path.push(pirate.pose.at);
        let gone = pirate.pose.at.is_past_the_north_edge();
        pirate.posture = if gone { Posture::Gone } else { Posture::Fleeing };
        if let Some(resolve) = broke {
            self.tell(Event::Broke { pirate: id, resolve, hull, full });
        }
        if gone {
            self.board.pirates[index].salvos.clear();
            self.tell(Event::Fled(id));
        }
    }

    /// The nearest pilot whom the pirate's gun bears on.
    fn prey(&self, pirate: &Pirate) -> Option<&Pilot> {
        let in_sights = self
            .board
            .flying()
            .filter(|pilot| pirate.kind.class.gun.bears(pirate.pose, pilot.at()));
        in_sights.min_by_key(|pilot| pilot.at().remoteness(pirate.pose.at))
    }

    /// The nearest freighter, unless that is beyond Range 1 and a pilot can be attacked at Range 1.
    fn target(&self, pirate: &Pirate) -> Option<(Craft, Spot)> {
        let at = pirate.pose.at;
        let freighter = self.board.nearest_freighter(at)?;
        Some(match self.prey(pirate) {
            Some(pilot) if pilot.at().range(at) == 1 && freighter.at.range(at) > 1 => {
                (Craft::Pilot(pilot.id), pilot.at())
            }
            _ => (Craft::Freighter(freighter.id), freighter.at),
        })
    }

    fn play_card(&mut self, index: usize, dice: &mut Dice) {
        let Some((target, goal)) = self.target(&self.board.pirates[index]) else { return };
        let pirate = &mut self.board.pirates[index];
        let class = pirate.kind.class.clone();
        if pirate.unplayed.is_empty() {
            pirate.unplayed = (0..class.deck.len()).collect();
        }
        let (id, among) = (pirate.id, pirate.unplayed.len());
        let drawn = dice.draw(among as u32, format_args!("{id}'s card"));
        let card = &class.deck[pirate.unplayed.remove(drawn as usize)];
        self.tell(Event::Played { pirate: id, card: card.clone(), among, target });
        for &leg in &card.0 {
            let pirate = &mut self.board.pirates[index];
            match leg {
                Leg::Turn(most) => pirate.pose = pirate.pose.facing(goal, most),
                Leg::Ahead(length) if pirate.pose.at.range(goal) > 1 => {
                    pirate.pose.at = pirate.pose.at.moved(pirate.pose.heading, length).clamped();
                    pirate.trail.path.push(pirate.pose.at);
                }
                Leg::Evade => pirate.evasion = (pirate.evasion + 1).min(MOST_EVASION),
                Leg::Attack => self.steal_or_shoot(index, dice),
                Leg::Ahead(_) | Leg::Slide { .. } | Leg::About => {}
            }
        }
    }

    fn steal_or_shoot(&mut self, index: usize, dice: &mut Dice) {
        let pirate = &self.board.pirates[index];
        let prize = self
            .board
            .nearest_freighter(pirate.pose.at)
            .filter(|it| it.at.range(pirate.pose.at) == 1);
        let (prize, prey) = (prize.map(|it| it.id), self.prey(pirate).map(|it| it.id));
        if let Some(freighter) = self.board.freighters.iter().position(|it| Some(it.id) == prize) {
            self.steal(index, freighter, dice);
        } else if let Some(pilot) = self.board.pilots.iter().position(|it| Some(it.id) == prey) {
            self.shoot(index, pilot, dice);
        }
    }

    fn steal(&mut self, index: usize, prize: usize, dice: &mut Dice) {
        let (pirate, freighter) =
            (&mut self.board.pirates[index], &mut self.board.freighters[prize]);
        let (thief, victim) = (pirate.id, freighter.id);
        let steal = Steal {
            pirate: [(); 3]
                .map(|()| Face::roll(dice, format_args!("{thief} steals from {victim}"))),
            freighter: [(); 3].map(|()| Face::roll(dice, format_args!("{victim} resists {thief}"))),
        };
        pirate.trail.flashes.push(Flash {
            from: pirate.pose.at,
            to: freighter.at,
            kind: FlashKind::Steal,
        });
        if steal.captures() {
            freighter.voyage = Voyage::Captured;
            freighter.trail = Trail::from(freighter.at, self.board.round);
        }
        self.tell(Event::Boarded { pirate: thief, freighter: victim, steal });
    }

    fn shoot(&mut self, index: usize, prey: usize, dice: &mut Dice) {
        let (pirate, pilot) = (&mut self.board.pirates[index], &mut self.board.pilots[prey]);
        let (from, ship) = (pirate.pose.at, &mut pilot.ship);
        let aspect = if ship.is_guarded() { Aspect::Front } else { ship.pose.aspect_to(from) };
        let shot = Shot::at_pilot(pirate.kind.class.gun, ship.evasion, aspect);
        let volley =
            roll(shot, 0, PIRATES, format_args!("{}'s gun at {}", pirate.id, pilot.id), dice);
        ship.hull = ship.hull.saturating_sub(volley.damage());
        pirate.trail.flashes.push(Flash {
            from,
            to: ship.pose.at,
            kind: FlashKind::Gun { damage: volley.damage() },
        });
        let criticals = volley.criticals();
        let attack = Attack {
            by: Craft::Pirate(pirate.id),
            weapon: "gun".into(),
            target: Craft::Pilot(pilot.id),
            range: Some(from.range(ship.pose.at)),
            volley,
            hull: (ship.hull, ship.full_hull),
            suppressed: None,
        };
        self.tell(Event::Attacked(attack));
        for _ in 0..criticals {
            self.disable_part(prey, dice);
        }
        let pilot = &mut self.board.pilots[prey];
        if pilot.ship.hull == 0 {
            pilot.fate = Fate::Destroyed;
            if !pilot.acted {
                pilot.trail = Trail::from(pilot.at(), self.board.round);
            }
            let id = pilot.id;
            self.tell(Event::ShotDown(id));
        }
    }

    fn disable_part(&mut self, index: usize, dice: &mut Dice) {
        let Pilot { id, ship, sacrifice, .. } = &mut self.board.pilots[index];
        let works = |slot: &usize| ship.parts.get(*slot).is_some_and(|part| !part.disabled);
        let Some(last) = (0..ship.parts.len()).rfind(works).filter(|_| ship.hull > 0) else {
            return;
        };
        let spared =
            sacrifice.as_ref().and_then(|part| ship.slot_of(part)).filter(works).unwrap_or(last);
        let (slot, pick) =
            if ship.has(Talent::Chooses) && ship.parts.iter().all(|part| !part.disabled) {
                (spared, Pick::Talent)
            } else {
                match Face::roll(dice, format_args!("the part that {id} loses")) {
                    face @ Face::Number(_) if works(&(face.side() - 1)) => {
                        (face.side() - 1, Pick::Numbered(face))
                    }
                    Face::Critical => (last, Pick::Attacker),
                    face => (spared, Pick::Owner(face)),
                }
            };
        let heat = ship.disable(slot);
        ship.hull = ship.hull.saturating_sub(heat);
        let event =
            Event::Disabled { pilot: *id, part: ship.parts[slot].card.name.clone(), pick, heat };
        self.tell(event);
    }

    fn strike_missiles(&mut self, index: usize, dice: &mut Dice) {
        for Salvo { by, weapon } in std::mem::take(&mut self.board.pirates[index].salvos) {
            let pirate = &self.board.pirates[index];
            if pirate.is_present() {
                let shot = Shot::at_pirate(weapon, pirate.evasion, Aspect::Front, false);
                let volley =
                    roll(shot, 0, PILOTS, format_args!("{by}'s missiles at {}", pirate.id), dice);
                let (at, damage) = (pirate.pose.at, volley.damage());
                let burst = Flash { from: at, to: at, kind: FlashKind::Gun { damage } };
                self.board.pirates[index].trail.flashes.push(burst);
                self.hit_pirate(by, "missiles".into(), index, None, volley, false);
            }
        }
    }
}
