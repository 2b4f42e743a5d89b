//! One army's secrets, and what each viewer is shown.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::board::{Approach, Battle, Board};
use super::setup::{Army, BlockId, Card, Hex, Post, Setup};

/// One block's place and strength.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub id: BlockId,
    pub post: Post,
    pub strength: u8,
    pub approach: Option<Approach>,
    /// It entered a hex that the enemy was in, this turn.
    pub engaged: bool,
    pub reserve: bool,
}

impl Block {
    pub fn new(id: BlockId, post: Post, strength: u8) -> Self {
        Self { id, post, strength, approach: None, engaged: false, reserve: false }
    }

    pub fn hex(&self) -> Option<Hex> {
        if let Post::Map(hex) = self.post { Some(hex) } else { None }
    }

    /// The steps that it is short of.
    pub fn wanting(&self, setup: &Setup) -> u8 {
        setup[self.id].max.saturating_sub(self.strength)
    }

    /// The hits that it expects in six rounds.
    pub fn firepower(&self, setup: &Setup) -> u8 {
        self.strength * setup[self.id].rating.hits_on
    }
}

/// What a block does in battle until told otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Fight,
    Pass,
    RetreatAt(u8),
    RetreatRound(u8),
    Ask,
}

/// One block's orders for battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conduct {
    pub stance: Stance,
    /// It takes a hit that could fall on another as strong.
    pub shield: bool,
    /// Whether it retreats at its next chance, whatever its stance. This and the rest last one
    /// turn.
    pub leaves: Option<bool>,
    pub retreat_to: Option<Hex>,
    pub regroup_to: Option<Hex>,
}

impl Conduct {
    pub fn retreats(self, strength: u8, round: u8) -> bool {
        self.leaves.unwrap_or(match self.stance {
            Stance::RetreatAt(limit) => strength <= limit,
            Stance::RetreatRound(from) => round >= from,
            Stance::Fight | Stance::Pass | Stance::Ask => false,
        })
    }
}

/// All that an army has said about its battles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Instructions {
    pub blocks: BTreeMap<BlockId, Conduct>,
    /// By battle, where the main attack starts from. `None` is the sea.
    pub mains: BTreeMap<Hex, Option<Hex>>,
    /// By battle, where the whole force goes if it wins.
    pub regroups: BTreeMap<Hex, Hex>,
    /// The battles that Player 1 wants fought first.
    pub first: Vec<Hex>,
}

impl Instructions {
    pub fn of(&self, id: BlockId) -> Conduct {
        self.blocks.get(&id).copied().unwrap_or_default()
    }

    /// The attackers who fight from the first round: those named, else the first in.
    pub fn main(&self, battle: &Battle) -> Option<Approach> {
        let named = self.mains.get(&battle.hex).copied();
        let ways = || {
            battle.entries.iter().filter(|(army, _)| *army == battle.attacker).map(|&(_, way)| way)
        };
        ways().find(|way| Some(way.start()) == named).or(ways().next())
    }

    pub fn end_turn(&mut self) {
        for conduct in self.blocks.values_mut() {
            let Conduct { stance, shield, .. } = *conduct;
            *conduct = Conduct { stance, shield, ..Conduct::default() };
        }
        *self = Self { blocks: std::mem::take(&mut self.blocks), ..Self::default() };
    }
}

/// One army's blocks, cards and instructions, which are secret.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Force {
    pub army: Army,
    pub blocks: Vec<Block>,
    /// Lowest first.
    pub hand: Vec<Card>,
    pub instructions: Instructions,
}

impl Force {
    pub fn block(&self, id: BlockId) -> Option<&Block> {
        self.blocks.iter().find(|block| block.id == id)
    }

    pub fn at(&self, hex: Hex) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.post == Post::Map(hex))
    }

    pub fn on_map(&self) -> impl Iterator<Item = (&Block, Hex)> {
        self.blocks.iter().filter_map(|block| Some((block, block.hex()?)))
    }

    pub fn drawn(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| matches!(block.post, Post::Drawn(_)))
    }
}

/// A block that a battle has turned face up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    pub id: BlockId,
    pub strength: u8,
}

impl From<&Block> for Shown {
    fn from(block: &Block) -> Self {
        Self { id: block.id, strength: block.strength }
    }
}

/// What one viewer may know. It has no room for another army's secrets.
#[derive(Clone, Debug)]
pub struct View {
    pub board: Board,
    pub own: Option<Force>,
    /// Both armies' blocks in the battle being fought.
    pub shown: Vec<Shown>,
    /// Blocks that are face up elsewhere: once the game is over, all of them.
    pub laid_open: Vec<(Hex, Shown)>,
}

impl View {
    /// Where a block is, if the viewer can see its face.
    pub fn find(&self, id: BlockId) -> Option<Hex> {
        let setup = &self.board.setup;
        setup.hexes().find(|&hex| self.faces(setup[id].army, hex).iter().any(|face| face.id == id))
    }

    /// How many blocks of `army` in `hex` show the viewer only their backs.
    pub fn backs(&self, army: Army, hex: Hex) -> usize {
        usize::from(self.board.counts[hex][army]).saturating_sub(self.faces(army, hex).len())
    }

    /// The blocks of `army` in `hex` whose faces the viewer can see.
    pub fn faces(&self, army: Army, hex: Hex) -> Vec<Shown> {
        match &self.own {
            Some(own) if own.army == army => own.at(hex).map(Shown::from).collect(),
            _ if !self.laid_open.is_empty() => {
                let open = self.laid_open.iter().filter(|(at, _)| *at == hex).map(|&(_, it)| it);
                open.filter(|shown| self.board.setup[shown.id].army == army).collect()
            }
            _ if self.board.fighting().is_some_and(|battle| battle.hex == hex) => self
                .shown
                .iter()
                .copied()
                .filter(|shown| self.board.setup[shown.id].army == army)
                .collect(),
            _ => Vec::new(),
        }
    }
}
