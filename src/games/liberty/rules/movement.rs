//! Group, river, forced and sea moves.

use crate::games::liberty::board::{Approach, Board};
use crate::games::liberty::force::{Block, Force};
use crate::games::liberty::setup::{Army, BlockId, Hex, Kind, Post, Setup, Terrain};

/// One block's move.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub block: BlockId,
    pub from: Hex,
    /// The hexes passed through.
    pub via: Vec<Hex>,
    pub to: Hex,
    pub pace: Pace,
}

/// How a block moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    March,
    Forced,
    Sea,
}

impl Move {
    pub fn path(&self) -> Vec<Hex> {
        [self.from].into_iter().chain(self.via.iter().copied()).chain([self.to]).collect()
    }

    pub fn approach(&self) -> Approach {
        match self.pace {
            Pace::Sea => Approach::Sea,
            _ => Approach::Land {
                start: self.from,
                side: self.via.last().copied().unwrap_or(self.from),
            },
        }
    }

    fn crosses(&self, a: Hex, b: Hex) -> bool {
        let (left, entered) = ([&self.from].into_iter(), self.via.iter().chain([&self.to]));
        let mut sides = left.chain(&self.via).zip(entered);
        self.pace != Pace::Sea && sides.any(|side| side == (&a, &b) || side == (&b, &a))
    }
}

/// Why a block cannot go. Of several paths, the one whose bar comes first here is explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bar {
    NeedsForcing,
    Full(Hex, Hex),
    Pinned(Hex),
    AttackersSide(Hex),
    Storm(Hex),
    NotWild(Hex),
    TooWeak,
    Enemy(Hex),
    Forest(Hex),
    TooFar,
    Afloat,
    NoPort(Hex),
    Landlubber,
    NoWarship(Hex),
}

/// The actions that these moves cost: one for each hex left by land, and one for each block at sea.
pub fn cost(moves: &[Move]) -> usize {
    let first_from = |nth: usize, from| {
        !moves[..nth].iter().any(|other| other.pace != Pace::Sea && other.from == from)
    };
    moves
        .iter()
        .enumerate()
        .filter(|(nth, step)| step.pace == Pace::Sea || first_from(*nth, step.from))
        .count()
}

/// A block about to move, after `others` have.
pub struct Mover<'a> {
    pub board: &'a Board,
    pub block: &'a Block,
    pub from: Hex,
    pub others: &'a [Move],
}

impl Mover<'_> {
    fn army(&self) -> Army {
        self.board.setup[self.block.id].army
    }

    fn unpinned(&self) -> Result<(), Bar> {
        let (counts, army) = (self.board.counts[self.from], self.army());
        let free = usize::from(counts[army].saturating_sub(counts[army.enemy()]));
        let gone = self.others.iter().filter(|other| other.from == self.from).count();
        if gone < free { Ok(()) } else { Err(Bar::Pinned(self.from)) }
    }

    /// Every path that is not much too long, with the hex that it starts from.
    fn paths(&self) -> Vec<Vec<Hex>> {
        let setup = &*self.board.setup;
        let mut paths = vec![vec![self.from]];
        let mut next = 0;
        while let Some(path) =
            paths.get(next).filter(|path| path.len() <= usize::from(setup[self.block.id].moves) + 1)
        {
            let onward = path.last().into_iter().flat_map(|&last| &setup[last].sides);
            let longer = onward
                .filter(|(hex, _)| !path.contains(hex))
                .map(|&(hex, _)| [path.as_slice(), &[hex]].concat());
            let longer: Vec<_> = longer.collect();
            paths.extend(longer);
            next += 1;
        }
        paths
    }

    /// The move along a path that starts where the block is.
    pub fn walk(&self, path: &[Hex], may_force: bool) -> Result<Move, Bar> {
        let (board, setup, army) = (self.board, &*self.board.setup, self.army());
        let label = &setup[self.block.id];
        let [_, via @ .., to] = path else { return Err(Bar::TooFar) };
        let (indian, steps) = (label.kind == Kind::Indian, path.len() - 1);
        let by_river = steps == 2
            && path.array_windows().all(|&[a, b]| setup.terrain(a, b) == Some(Terrain::Water));
        let forced = steps > label.moves.into() && !by_river;
        if forced && indian {
            return Err(Bar::TooFar);
        }
        for &[a, b] in path.array_windows() {
            if b != *to && board.holds(army.enemy(), b) {
                return Err(Bar::Enemy(b));
            } else if b != *to && !indian && setup.terrain(a, b) == Some(Terrain::Forest) {
                return Err(Bar::Forest(b));
            } else if indian && !setup[b].wild {
                return Err(Bar::NotWild(b));
            } else if board.storm_bars(army, b) {
                return Err(Bar::Storm(b));
            } else if board.battle(a).is_some_and(|battle| battle.entered(army.enemy(), b)) {
                return Err(Bar::AttackersSide(b));
            }
        }
        if forced && self.block.strength < 2 {
            return Err(Bar::TooWeak);
        }
        self.unpinned()?;
        for &[a, b] in path.array_windows() {
            if self.others.iter().filter(|other| other.crosses(a, b)).count() >= setup.limit(a, b) {
                return Err(Bar::Full(a, b));
            }
        }
        if forced && !may_force {
            return Err(Bar::NeedsForcing);
        }
        let pace = if forced { Pace::Forced } else { Pace::March };
        Ok(Move { block: self.block.id, from: self.from, via: via.to_vec(), to: *to, pace })
    }

    /// The shortest legal way by land, forced only if no other will do.
    pub fn march(&self, to: Hex, via: &[Hex], may_force: bool) -> Result<Move, Bar> {
        if self.board.setup[self.block.id].kind == Kind::Warship {
            return Err(Bar::Afloat);
        }
        let mut paths = self.paths();
        paths.retain(|path| path.last() == Some(&to) && via.iter().all(|hex| path.contains(hex)));
        let tried: Vec<_> = paths.iter().map(|path| self.walk(path, may_force)).collect();
        // A way that is only full or barred explains more than a forced march round it would.
        let bar = tried.iter().filter_map(|way| way.as_ref().err()).min_by_key(|&&bar| match bar {
            Bar::Full(..) => (0, bar),
            _ => (1, bar),
        });
        let bar = bar.copied().unwrap_or(Bar::TooFar);
        tried.into_iter().flatten().min_by_key(|way| way.pace).ok_or(bar)
    }

    pub fn sail(&self, to: Hex) -> Result<Move, Bar> {
        let (board, setup, army) = (self.board, &*self.board.setup, self.army());
        if !sails(setup, self.block.id) {
            return Err(Bar::Landlubber);
        } else if let Some(inland) = [self.from, to].into_iter().find(|&hex| !setup[hex].port) {
            return Err(Bar::NoPort(inland));
        } else if board.storm_bars(army, to) {
            return Err(Bar::Storm(to));
        }
        self.unpinned()?;
        let step =
            Move { block: self.block.id, from: self.from, via: Vec::new(), to, pace: Pace::Sea };
        if escorted(board, &step, self.others) { Ok(step) } else { Err(Bar::NoWarship(to)) }
    }

    /// The best way to each hex that it can reach.
    pub fn reach(&self) -> Vec<Move> {
        let setup = &*self.board.setup;
        let paths =
            if setup[self.block.id].kind == Kind::Warship { Vec::new() } else { self.paths() };
        let mut ways: Vec<Move> =
            paths.iter().filter_map(|path| self.walk(path, true).ok()).collect();
        ways.sort_by_key(|way| (way.to, way.pace));
        ways.dedup_by_key(|way| way.to);
        ways.extend(
            setup.ports().filter(|&port| port != self.from).filter_map(|port| self.sail(port).ok()),
        );
        ways
    }
}

pub fn sails(setup: &Setup, id: BlockId) -> bool {
    setup[id].army == Army::British && setup[id].kind != Kind::Indian
}

/// Whether a block could ever be in a hex. A warship keeps to ports, and an Indian block to the
/// wilderness.
pub fn may_stand(setup: &Setup, id: BlockId, hex: Hex) -> bool {
    match setup[id].kind {
        Kind::Warship => setup[hex].port,
        Kind::Indian => setup[hex].wild,
        _ => true,
    }
}

/// A warship must sail with any block bound for an enemy port.
pub fn escorted(board: &Board, step: &Move, others: &[Move]) -> bool {
    let setup = &*board.setup;
    let warship = |other: &Move| other.to == step.to && setup[other.block].kind == Kind::Warship;
    step.pace != Pace::Sea
        || board.control(step.to) == Some(setup[step.block].army)
        || warship(step)
        || others.iter().any(warship)
}

/// The board and the army as they would be after these moves, if nobody straggled.
pub fn after(board: &Board, force: &Force, moves: &[Move]) -> (Board, Force) {
    let (mut board, mut force) = (board.clone(), force.clone());
    make(&mut board, &mut force, moves);
    (board, force)
}

/// Moves the blocks, and starts any battles.
pub fn make(board: &mut Board, force: &mut Force, moves: &[Move]) {
    for step in moves {
        board.enter(force.army, step.to, step.approach());
        board.counts[step.from][force.army] -= 1;
        board.counts[step.to][force.army] += 1;
        for block in force.blocks.iter_mut().filter(|block| block.id == step.block) {
            block.post = Post::Map(step.to);
            block.approach = Some(step.approach());
            block.engaged = board.holds(force.army.enemy(), step.to);
        }
    }
}
