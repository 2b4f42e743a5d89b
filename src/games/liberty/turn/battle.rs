//! Battles, fought on standing orders until somebody has asked to be asked.

use super::{Occasion, Play};
use crate::dice::Hope;
use crate::engine::Audience;
use crate::games::liberty::board::{Battle, Stage, Volley, Way};
use crate::games::liberty::event::{Fact, Secret};
use crate::games::liberty::force::{Block, Shown, Stance};
use crate::games::liberty::rules::combat::{self, Exit};
use crate::games::liberty::setup::{Army, BlockId, Both, Hex, Kind, Pile, Post};

/// The blocks that one army has taken out of a battle under one set of hexside limits.
#[derive(Default)]
struct Departures(Vec<(BlockId, Exit)>);

impl Departures {
    fn crossed(&self) -> Vec<Hex> {
        self.0
            .iter()
            .filter_map(|&(_, exit)| if let Exit::Land(hex) = exit { Some(hex) } else { None })
            .collect()
    }
}

impl Play<'_> {
    /// Fights on until a player must be asked, or the turn is over.
    pub(super) fn fight(&mut self) {
        while let Some(battle) = self.next_battle() {
            let asked = Both::from_fn(|army| self.asks(army, battle.hex));
            if asked.british || asked.american {
                self.state.board.stage = Stage::Round(asked);
                return;
            }
            if !self.round(battle) {
                return;
            }
        }
        self.end_turn();
    }

    pub(super) fn answer_round(&mut self) {
        if self.next_battle().is_none_or(|battle| self.round(battle)) {
            self.fight();
        }
    }

    pub(super) fn answer_regroup(&mut self) {
        if let (Stage::Regroup(army, _), Some(battle)) =
            (self.state.board.stage, self.next_battle())
        {
            self.regroup(army, &battle);
        }
        self.fight();
    }

    fn active(&self, army: Army, hex: Hex) -> impl Iterator<Item = Block> {
        self.state.forces[army].at(hex).filter(|block| !block.reserve).copied()
    }

    fn asks(&self, army: Army, hex: Hex) -> bool {
        let instructions = &self.state.forces[army].instructions;
        self.active(army, hex).any(|block| instructions.of(block.id).stance == Stance::Ask)
    }

    /// The battle in progress, or else the next, begun.
    fn next_battle(&mut self) -> Option<Battle> {
        if let Some(battle) = self.state.board.fighting() {
            return Some(battle.clone());
        }
        let wanted = &self.state.forces[self.state.board.first()].instructions.first;
        let battles = &mut self.state.board.battles;
        battles.sort_by_key(|battle| {
            wanted.iter().position(|&hex| hex == battle.hex).unwrap_or(usize::MAX)
        });
        let battle = battles.first_mut()?;
        let (hex, attacker, forces) = (battle.hex, battle.attacker, &mut self.state.forces);
        battle.round = 1;
        battle.warship =
            forces.british.at(hex).any(|block| self.setup[block.id].kind == Kind::Warship);

        let main = forces[attacker].instructions.main(battle);
        for army in Army::BOTH {
            for block in forces[army].blocks.iter_mut().filter(|block| block.post == Post::Map(hex))
            {
                block.reserve =
                    if army == attacker { block.approach != main } else { block.engaged };
            }
        }
        let reserves =
            Both::from_fn(|army| forces[army].at(hex).filter(|block| block.reserve).count());
        let battle = battle.clone();
        self.tell(Fact::Battle { hex, attacker, shown: self.state.face_up(hex), reserves });
        Some(battle)
    }

    /// One round and what follows from it. False if the winner must be asked to regroup.
    fn round(&mut self, mut battle: Battle) -> bool {
        let hex = battle.hex;
        self.align_dice(Occasion::Round(hex, battle.round));
        self.exchange_fire(&battle);
        let contested =
            |play: &Self| Army::BOTH.into_iter().all(|army| play.state.board.holds(army, hex));
        if contested(self) && self.active(battle.attacker.enemy(), hex).next().is_none() {
            battle.attacker = battle.attacker.enemy();
            self.tell(Fact::Swapped { hex, attacker: battle.attacker });
        }
        if contested(self) && battle.round >= self.state.board.weather.rounds() {
            self.repulse(&battle);
        }
        battle.round += 1;
        self.state.board.battles.iter_mut().take(1).for_each(|current| *current = battle.clone());
        if contested(self) {
            self.commit_reserves(hex);
            return true;
        }
        let army = if self.state.board.holds(battle.attacker, hex) {
            battle.attacker
        } else {
            battle.attacker.enemy()
        };
        self.tell(Fact::Won { hex, army, shown: self.state.face_up(hex) });
        if self.asks(army, hex) {
            self.announce_towns();
            self.state.board.stage = Stage::Regroup(army, hex);
            return false;
        }
        self.regroup(army, &battle);
        true
    }

    fn exchange_fire(&mut self, battle: &Battle) {
        let (hex, round) = (battle.hex, battle.round);
        let (mut gone, mut hits) = (Both::<Departures>::default(), Both::<usize>::default());
        let start = self.told.len();
        for (letter, defending) in combat::sequence() {
            let army = if defending { battle.attacker.enemy() } else { battle.attacker };
            let is_due = |block: &Block| self.setup[block.id].rating.letter == letter;
            for block in self.active(army, hex).filter(is_due).collect::<Vec<_>>() {
                if !self.state.board.holds(army.enemy(), hex) {
                    break;
                }
                let conduct = self.state.forces[army].instructions.of(block.id);
                let leaves = conduct.retreats(block.strength, round);
                if leaves && self.retreat(battle, &block, &mut gone[army]) {
                    self.tell(Fact::Withdrew { block: block.id, round });
                    continue;
                } else if leaves {
                    self.confide(army, Secret::CannotRetreat(block.id));
                }
                if conduct.stance == Stance::Pass && conduct.leaves.is_none() {
                    self.tell(Fact::Passed { block: block.id, round });
                } else if self.active(army.enemy(), hex).next().is_some() {
                    hits[army] += self.fire(battle, &block);
                }
            }
        }
        if !self.is_trial() {
            // The round's summary reads best before what came of it.
            self.told.insert(start, self.state.told(Audience::All, Fact::Round { round, hits }));
        }
        for army in Army::BOTH {
            self.report_departures(army, hex, Way::Retreat, &gone[army]);
            for block in self.active(army, hex).collect::<Vec<_>>() {
                self.state.forces[army].instructions.blocks.entry(block.id).and_modify(|conduct| {
                    conduct.leaves = conduct.leaves.filter(|&leaves| leaves);
                });
            }
        }
    }

    /// The number of hits that told.
    fn fire(&mut self, battle: &Battle, block: &Block) -> usize {
        let (hex, setup) = (battle.hex, self.setup.clone());
        let army = setup[block.id].army;
        let (enemy, rating) = (army.enemy(), combat::rating(&setup, block, battle));
        let (name, place) = (&setup[block.id].name, &setup[hex].name);
        let purpose = format_args!("{name} fires at {place}");
        let dice: Vec<u8> =
            (0..block.strength).map(|_| self.d6_for(army, Hope::Low, purpose)).collect();
        let mut hit = Vec::new();
        for _ in 0..rating.hits(&dice) {
            let shield = |id| self.state.forces[enemy].instructions.of(id).shield;
            let standing = self.active(enemy, hex).filter(|target| target.strength > 0);
            let exposure = |target: &Block| {
                combat::exposure(target.strength, shield(target.id), setup[target.id].rating)
            };
            let Some(Block { id, strength, .. }) = standing.max_by_key(exposure) else { break };
            self.edit(id, |target| target.strength -= 1);
            hit.push(Shown { id, strength: strength - 1 });
        }
        if !self.is_trial() {
            let (round, block) = (battle.round, Shown::from(block));
            let volley = Volley {
                hex,
                round,
                firer: block.id,
                hit: hit.iter().map(|it| it.id).collect(),
                faces: self.state.face_up(hex).iter().map(|it| (it.id, it.strength)).collect(),
                tracks: self.state.board.tracks.len(),
            };
            self.state.board.volleys.push(volley);
            self.tell(Fact::Fired { hex, round, block, rating, dice, hit: hit.clone() });
        }
        hit.iter()
            .filter(|target| target.strength == 0)
            .for_each(|target| self.fall(target.id, false));
        hit.len()
    }

    fn fall(&mut self, block: BlockId, trapped: bool) {
        self.remove(
            block,
            if self.setup[block].kind == Kind::Indian {
                Post::Pile(Pile::Pool)
            } else {
                Post::Prisoner
            },
        );
        self.tell(Fact::Fell { block, trapped });
    }

    fn retreat(&mut self, battle: &Battle, block: &Block, gone: &mut Departures) -> bool {
        let wanted =
            self.state.forces[self.setup[block.id].army].instructions.of(block.id).retreat_to;
        let exits = combat::retreats(&self.state.board, battle, block, &gone.crossed());
        let exit =
            exits.iter().find(|exit| wanted.is_some() && exit.hex() == wanted).or(exits.first());
        exit.map(|&exit| self.leave(block.id, exit, gone)).is_some()
    }

    fn leave(&mut self, id: BlockId, exit: Exit, gone: &mut Departures) {
        match exit.hex() {
            Some(hex) => {
                self.edit(id, |block| *block = Block::new(id, Post::Map(hex), block.strength))
            }
            None => self.remove(id, Post::Pile(Pile::Pool)),
        }
        gone.0.push((id, exit));
    }

    fn report_departures(&mut self, army: Army, from: Hex, way: Way, gone: &Departures) {
        let paths: Vec<_> = gone
            .0
            .iter()
            .filter_map(|&(id, exit)| Some((id, way, vec![from, exit.hex()?])))
            .collect();
        self.track(army, &paths);
        let away: Vec<BlockId> =
            gone.0.iter().filter(|(_, exit)| *exit == Exit::Away).map(|&(id, _)| id).collect();
        if !away.is_empty() {
            self.tell(Fact::PutToSea(away.len()));
            self.confide(army, Secret::Pooled(away));
        }
    }

    /// The best blocks go first, in case the way out is too narrow for all.
    fn repulse(&mut self, battle: &Battle) {
        let army = battle.attacker;
        self.tell(Fact::Repulsed { army, rounds: battle.round });
        let mut blocks: Vec<Block> = self.state.forces[army].at(battle.hex).copied().collect();
        blocks.sort_by_key(|block| std::cmp::Reverse(block.firepower(&self.setup)));
        let mut gone = Departures::default();
        for block in blocks {
            if !self.retreat(battle, &block, &mut gone) {
                self.fall(block.id, true);
            }
        }
        self.report_departures(army, battle.hex, Way::Retreat, &gone);
    }

    fn commit_reserves(&mut self, hex: Hex) {
        let blocks = Army::BOTH.into_iter().flat_map(|army| self.state.forces[army].at(hex));
        let shown: Vec<Shown> = blocks.filter(|block| block.reserve).map(Shown::from).collect();
        shown.iter().for_each(|block| self.edit(block.id, |block| block.reserve = false));
        if !shown.is_empty() {
            self.tell(Fact::Reserves { hex, shown });
        }
    }

    /// The last act of a battle.
    fn regroup(&mut self, army: Army, battle: &Battle) {
        let (force, mut gone) = (self.state.forces[army].clone(), Departures::default());
        for block in force.at(battle.hex) {
            let wanted = force.instructions.of(block.id).regroup_to;
            let wanted = wanted.or(force.instructions.regroups.get(&battle.hex).copied());
            let Some(to) = wanted.filter(|&to| to != battle.hex) else { continue };
            let exits = combat::regroups(&self.state.board, battle, block, &gone.crossed());
            match exits.into_iter().find(|exit| exit.hex() == Some(to)) {
                Some(exit) => self.leave(block.id, exit, &mut gone),
                None => self.confide(army, Secret::CannotRegroup(block.id, to)),
            }
        }
        self.state.board.battles.retain(|other| other.hex != battle.hex);
        self.state.board.fields.push(battle.hex);
        self.report_departures(army, battle.hex, Way::Regroup, &gone);
        self.announce_towns();
    }
}
