//! Orders about battles. All but the main attack may be given out of turn.

use super::check::{Checked, Checker};
use super::{Deed, Fault, Name};
use crate::games::liberty::board::Stage;
use crate::games::liberty::force::{Block, Conduct, Instructions, Stance};
use crate::games::liberty::rules::combat::{self, Exit};
use crate::games::liberty::rules::movement::sails;
use crate::games::liberty::setup::{Army, Hex};

impl Checker<'_> {
    fn instructions(&mut self) -> &mut Instructions {
        self.plan.instructions.get_or_insert_with(|| self.force.instructions.clone())
    }

    /// Where a block will be once the plan is played.
    fn bound_for(&self, block: &Block) -> Option<Hex> {
        let moved = self.plan.moves.iter().find(|step| step.block == block.id).map(|step| step.to);
        moved.or(self.plan.places.get(&block.id).copied()).or(block.hex())
    }

    pub(super) fn instruct(&mut self, who: &[Name], deed: &Deed) -> Checked {
        match (deed, who) {
            (&Deed::Main(from), &[Name::Place(hex)]) => return self.main(hex, from),
            (Deed::First, &[Name::Place(hex)]) => return self.first(hex),
            (Deed::Main(_) | Deed::First, _) => {
                return Err(Fault::NameThePlace(deed.spell(self.setup)).into());
            }
            (&Deed::Regroup(to), &[Name::Place(hex)]) => {
                let to = to.unwrap_or(hex);
                self.adjoins(hex, to, self.force.army == Army::British)?;
                self.instructions().regroups.insert(hex, to);
                return Ok(());
            }
            _ => {}
        }
        let blocks = self.blocks(who, |hex| {
            let bound: Vec<_> = self
                .force
                .blocks
                .iter()
                .filter(|block| self.bound_for(block) == Some(hex))
                .collect();
            if bound.is_empty() { self.force.at(hex).collect() } else { bound }
        })?;
        let asked = matches!(self.board.stage, Stage::Round(_));
        if let ([Name::Block(id)], [block], Deed::Retreat) = (who, blocks.as_slice(), deed)
            && self.exits(block).is_some_and(|exits| exits.is_empty())
        {
            return Err(Fault::Trapped(self.setup[*id].name.clone()).into());
        }
        for block in blocks {
            let here = self.bound_for(block);
            if let (&(Deed::RetreatBy(to) | Deed::Regroup(Some(to))), Some(from)) = (deed, here) {
                self.adjoins(from, to, sails(self.setup, block.id))?;
                if self
                    .exits(block)
                    .is_some_and(|exits| asked && !exits.iter().any(|exit| exit.hex() == Some(to)))
                    && matches!(deed, Deed::RetreatBy(_))
                {
                    return Err(self.no_way(from, to).into());
                }
            }
            let conduct = self.instructions().blocks.entry(block.id).or_default();
            match *deed {
                Deed::Fight if asked => conduct.leaves = Some(false),
                Deed::Fight | Deed::Stand(Stance::Fight) => {
                    *conduct =
                        Conduct { stance: Stance::Fight, shield: false, leaves: None, ..*conduct };
                }
                Deed::Stand(stance) => (conduct.stance, conduct.leaves) = (stance, None),
                Deed::Retreat => conduct.leaves = Some(true),
                Deed::RetreatBy(to) => conduct.retreat_to = Some(to),
                Deed::TakeHits => conduct.shield = true,
                Deed::Regroup(to) => conduct.regroup_to = to.or(here),
                _ => {}
            }
        }
        Ok(())
    }

    /// Its retreats, if it is in the battle being fought.
    fn exits(&self, block: &Block) -> Option<Vec<Exit>> {
        let battle = self.board.fighting().filter(|battle| block.hex() == Some(battle.hex))?;
        Some(combat::retreats(self.board, battle, block, &[]))
    }

    fn no_way(&self, from: Hex, to: Hex) -> Fault {
        Fault::NoWayOut { from: self.setup[from].name.clone(), to: self.setup[to].name.clone() }
    }

    fn adjoins(&self, from: Hex, to: Hex, sails: bool) -> Result<(), Fault> {
        let by_sea = sails && self.setup[from].port && self.setup[to].port;
        if from == to || by_sea || self.setup.terrain(from, to).is_some() {
            Ok(())
        } else {
            Err(self.no_way(from, to))
        }
    }

    fn main(&mut self, hex: Hex, from: Option<Hex>) -> Checked {
        let army = self.force.army;
        let placing = self.board.stage == Stage::Placing(army);
        if !placing {
            self.may_act()?;
        }
        let (board, _) = self.plan.after(self.board, self.force);
        let attack = board.battle(hex).filter(|battle| battle.attacker == army);
        let comes = attack.is_some_and(|battle| {
            battle.entries.iter().any(|&(who, way)| who == army && way.start() == from)
        });
        let may_land = from.is_none() && army == Army::British && self.setup[hex].port;
        if !(comes || may_land && (placing || !self.plan.draws.is_empty())) {
            return Err(Fault::NoSuchAttack(self.setup[hex].name.clone()).into());
        }
        self.instructions().mains.insert(hex, from);
        Ok(())
    }

    fn first(&mut self, hex: Hex) -> Checked {
        if self.board.cards.is_none() {
            return Err(Fault::CardsFirst.into());
        } else if self.board.first() != self.force.army {
            return Err(Fault::NotFirst(self.board.first()).into());
        }
        let first = &mut self.instructions().first;
        first.retain(|&other| other != hex);
        first.insert(0, hex);
        Ok(())
    }
}
