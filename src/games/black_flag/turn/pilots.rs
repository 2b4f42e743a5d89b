//! A pilot's activation, and the damage that it does.

use std::convert::Infallible;
use std::fmt::Arguments;

use super::Round;
use crate::dice::{Dice, Hope};
use crate::games::black_flag::board::{Craft, Flash, FlashKind, PilotId, Trail};
use crate::games::black_flag::cards::{Cubes, Name, Talent};
use crate::games::black_flag::event::{Attack, Event};
use crate::games::black_flag::pirate::{Posture, Salvo};
use crate::games::black_flag::plot::{
    Act, Aim, Flight, NoShot, Plot, SUPPRESSES_WITHIN, best_target,
};
use crate::games::black_flag::rules::combat::{Face, Shot, Volley};
use crate::games::black_flag::{PILOTS, bot};

/// Rolls an attack, whose dice count towards the luck of `side`.
pub(super) fn roll(
    shot: Shot,
    rerolls: u8,
    side: &str,
    purpose: Arguments<'_>,
    dice: &mut Dice,
) -> Volley {
    let die = || Ok::<_, Infallible>(Face::roll(dice.of(side, Hope::High), purpose));
    let Ok(volley) = Volley::roll(shot, rerolls, die);
    volley
}

impl Round<'_> {
    /// With no flight, or one that can no longer be flown, the autopilot has the ship.
    pub(super) fn activate_pilot(
        &mut self,
        index: usize,
        ordered: Option<Flight>,
        dice: &mut Dice,
    ) {
        let (board, pilot) = (&*self.board, &self.board.pilots[index]);
        let ordered = ordered.and_then(|flight| Plot::of(board, pilot, &flight).ok());
        let by_autopilot = ordered.is_none();
        let plot = ordered.or_else(|| Plot::of(board, pilot, &bot::flight(board, pilot)).ok());
        let plotted = plot.map(|plot| {
            let (rerolls, clamped) = (plot.rerolls(), plot.courses().any(|course| course.clamped));
            (rerolls, clamped, plot.ship, plot.flight, plot.acts)
        });
        self.board.moment += 1;
        let pilot = &mut self.board.pilots[index];
        pilot.acted = true;
        let Some((mut rerolls, clamped, after, flight, acts)) = plotted else { return };
        let id = pilot.id;
        pilot.trail = Trail::from(pilot.at(), self.board.round);
        pilot.ship.begin_activation(&flight.vent_first);
        self.tell(Event::Flew {
            pilot: id,
            flight,
            by_autopilot,
            end: after.pose,
            evasion: after.evasion,
            clamped,
        });
        for act in acts {
            let pilot = &mut self.board.pilots[index];
            match act {
                Act::Move { paid, course } => {
                    if let Some((slot, cost)) = paid {
                        pilot.ship.parts[slot].cubes = cost;
                    }
                    pilot.ship.follow(&course);
                    pilot.trail.path.extend(course.path);
                }
                Act::Attack(aim) => self.attack(index, &aim, &mut rerolls, dice),
                Act::Skip(why) => self.tell(Event::HeldFire { pilot: id, why }),
                Act::Repair(slot) => {
                    pilot.ship.repair(slot);
                    let part = &pilot.ship.parts[slot];
                    let event = Event::Repaired {
                        pilot: id,
                        part: part.card.name.clone(),
                        cost: part.cubes,
                    };
                    self.tell(event);
                }
            }
        }
    }

    fn attack(&mut self, index: usize, aim: &Aim, rerolls: &mut u8, dice: &mut Dice) {
        let Aim { slot, weapon, from, .. } = *aim;
        let board = &mut *self.board;
        let (id, part) =
            (board.pilots[index].id, board.pilots[index].ship.parts[slot].card.name.clone());
        // An earlier shot may have destroyed the target.
        let standing = board.pirate(aim.target).filter(|pirate| pirate.is_present());
        let target = standing
            .or_else(|| best_target(board, weapon, from).filter(|_| !aim.named))
            .map(|it| it.id);
        let Some(target) = board.pirates.iter().position(|pirate| Some(pirate.id) == target) else {
            return self.tell(Event::HeldFire { pilot: id, why: NoShot::Gone(part, aim.target) });
        };
        let (pilot, pirate) = (&mut board.pilots[index], &mut board.pirates[target]);
        pilot.ship.parts[slot].cubes = weapon.cost();
        let mut flash =
            |kind| pilot.trail.flashes.push(Flash { from: from.at, to: pirate.pose.at, kind });
        if weapon.missiles {
            flash(FlashKind::Missiles);
            pilot.fired_missiles = true;
            pirate.salvos.push(Salvo { by: id, weapon });
            let event = Event::MissilesAway { pilot: id, target: pirate.id, missiles: weapon.dice };
            return self.tell(event);
        }
        let ship = &mut pilot.ship;
        let targeter = ship.targeter();
        let shot = Shot::at_pirate(
            weapon,
            pirate.evasion,
            pirate.pose.aspect_to(from.at),
            ship.has(Talent::Pierces),
        );
        let volley =
            roll(shot, *rerolls, PILOTS, format_args!("{id}'s {part} at {}", pirate.id), dice);
        if let Some(targeter) = targeter.filter(|_| !volley.rerolled.is_empty()) {
            ship.parts[targeter].cubes = Cubes::power(volley.rerolled.len() as u8);
            *rerolls = 0;
        }
        flash(FlashKind::Gun { damage: volley.damage() });
        let range = from.at.range(pirate.pose.at);
        let suppresses = ship.has(Talent::Suppresses) && range <= SUPPRESSES_WITHIN;
        self.hit_pirate(id, part, target, Some(range), volley, suppresses);
    }

    pub(super) fn hit_pirate(
        &mut self,
        by: PilotId,
        weapon: Name,
        target: usize,
        range: Option<u8>,
        volley: Volley,
        suppresses: bool,
    ) {
        let pirate = &mut self.board.pirates[target];
        pirate.hull = pirate.hull.saturating_sub(volley.damage());
        let suppressed =
            (suppresses && pirate.hull > 0 && pirate.evasion > 0).then(|| pirate.evasion - 1);
        pirate.evasion = suppressed.unwrap_or(pirate.evasion);
        let (id, hull) = (pirate.id, (pirate.hull, pirate.kind.hull()));
        let attack = Attack {
            by: Craft::Pilot(by),
            weapon,
            target: Craft::Pirate(id),
            range,
            volley,
            hull,
            suppressed,
        };
        self.tell(Event::Attacked(attack));
        let pirate = &mut self.board.pirates[target];
        if pirate.hull == 0 {
            if !pirate.acted {
                pirate.trail = Trail::from(pirate.pose.at, self.board.round);
            }
            pirate.posture = Posture::Destroyed;
            pirate.salvos.clear();
            let bounty = self.board.terms.rewards.bounty(&pirate.kind);
            if let Some(pilot) = self.board.pilots.iter_mut().find(|pilot| pilot.id == by) {
                pilot.bounties.push(bounty);
            }
            self.tell(Event::Killed { pirate: id, by, bounty });
        }
    }
}
