//! A whole position made from one view, with the enemy's blocks and cards dealt at random among
//! those that the reports allow.

use super::pick;
use crate::dice::Dice;
use crate::games::liberty::board::{Approach, Battle, Board, Way};
use crate::games::liberty::force::{Block, Force, Instructions, View};
use crate::games::liberty::rules::movement::may_stand;
use crate::games::liberty::setup::{Army, BlockId, Both, Card, Pile, Post};
use crate::games::liberty::turn::State;

pub fn guess(view: &View, dice: &mut Dice) -> State {
    let force = |army| match &view.own {
        Some(own) if own.army == army => own.clone(),
        _ => Force {
            army,
            blocks: blocks(view, army, dice),
            hand: hand(view, dice),
            instructions: Instructions::default(),
        },
    };
    let (forces, board) = (Both::from_fn(force), view.board.without_history());
    State { board, forces, trial_seed: Some(dice.draw(u32::MAX, "luck")) }
}

/// As many cards as the viewer has, from those that it cannot see.
fn hand(view: &View, dice: &mut Dice) -> Vec<Card> {
    let own = view.own.as_ref().map_or(&[][..], |own| &own.hand);
    let played = Army::BOTH.map(|army| view.board.card(army));
    let mut deck = view.board.setup.deck.clone();
    for card in own.iter().chain(played.iter().flatten()) {
        if let Some(place) = deck.iter().position(|other| other == card) {
            deck.swap_remove(place);
        }
    }
    shuffle(&mut deck, dice);
    deck.truncate(own.len());
    deck.sort();
    deck
}

fn shuffle<T>(items: &mut [T], dice: &mut Dice) {
    for last in 1..items.len() {
        items.swap(last, pick(dice, last + 1));
    }
}

fn blocks(view: &View, army: Army, dice: &mut Dice) -> Vec<Block> {
    let (board, setup) = (&view.board, &*view.board.setup);
    let field = board.fighting().map(|battle| Post::Map(battle.hex));
    let (mut blocks, mut hidden) = (Vec::new(), Vec::new());
    for id in setup.blocks().filter(|&id| setup[id].army == army) {
        match view.shown.iter().find(|face| face.id == id).zip(field) {
            Some((face, field)) => blocks.push(Block::new(id, field, face.strength)),
            None if board.prisoners.contains(&id) => {
                blocks.push(Block::new(id, Post::Prisoner, setup[id].max));
            }
            None => hidden.push(id),
        }
    }
    let mut posts = Vec::with_capacity(hidden.len());
    for hex in setup.hexes().filter(|&hex| board.holds(army, hex)) {
        let seen = blocks.iter().filter(|block| block.hex() == Some(hex)).count();
        posts.extend((seen..board.counts[hex][army].into()).map(|_| Post::Map(hex)));
    }
    posts.extend(board.piles[army].iter().map(|&pile| Post::Pile(pile)));
    // Any others are drawn and not yet placed.
    posts.resize(hidden.len(), Post::Drawn(Pile::Pool));
    shuffle(&mut hidden, dice);
    shuffle(&mut posts, dice);
    for (id, post) in Deal::make(board, &hidden, &posts).into_iter().zip(posts) {
        let (label, known) = (&setup[id], board.sightings.get(&id));
        let strength = match post {
            Post::Map(_) => known.map_or(label.strength, |known| known.strength),
            _ if post == label.start => label.strength,
            _ => label.max,
        };
        let block = Block::new(id, post, strength.min(label.max).max(1));
        blocks.push(Block { reserve: Some(post) == field, ..block });
    }
    for battle in &board.battles {
        mark_arrivals(board, battle, army, &mut blocks);
    }
    blocks.sort_by_key(|block| block.id);
    blocks
}

/// Gives some of the army's blocks in a battle the ways by which it was seen to come.
fn mark_arrivals(board: &Board, battle: &Battle, army: Army, blocks: &mut [Block]) {
    let tracks = board.tracks.iter().filter(|it| it.army == army);
    let tracks = tracks.filter(|track| track.path.last() == Some(&battle.hex));
    let mut ways = tracks.flat_map(|track| {
        let way = match (track.way, &track.path[..]) {
            (Way::March, &[start, ..]) => {
                track.path.iter().nth_back(1).map(|&side| Approach::Land { start, side })
            }
            (Way::Sea, _) => Some(Approach::Sea),
            _ => None,
        };
        std::iter::repeat_n(way, track.count).flatten()
    });
    // A landing leaves no track.
    let landed = battle.attacker == army && battle.entries.contains(&(army, Approach::Sea));
    for block in blocks.iter_mut().filter(|block| block.hex() == Some(battle.hex)) {
        block.approach = ways.next().or(landed.then_some(Approach::Sea));
        block.engaged = block.approach.is_some();
    }
}

/// A matching of blocks to posts, in which as many as possible are where the reports allow.
struct Deal<'a> {
    board: &'a Board,
    posts: &'a [Post],
    /// The block at each post.
    dealt: Vec<Option<BlockId>>,
    tried: Vec<bool>,
}

impl<'a> Deal<'a> {
    /// The block for each post.
    fn make(board: &'a Board, blocks: &[BlockId], posts: &'a [Post]) -> Vec<BlockId> {
        let (dealt, tried) = (vec![None; posts.len()], vec![false; posts.len()]);
        let (mut deal, mut left) = (Self { board, posts, dealt, tried }, blocks.to_vec());
        // The reports cannot account for a GM's edit, and an old game has none.
        for fits in [is_traced, could_be, |_: &Board, _, _| true] {
            left.retain(|&id| {
                deal.tried.fill(false);
                !deal.seat(id, fits)
            });
        }
        deal.dealt.into_iter().flatten().collect()
    }

    /// Finds the block a post, moving others on if it must.
    fn seat(&mut self, id: BlockId, fits: fn(&Board, BlockId, Post) -> bool) -> bool {
        let (board, posts) = (self.board, self.posts);
        let suits = |nth: &usize| fits(board, id, posts[*nth]);
        let free = (0..posts.len()).filter(|&nth| self.dealt[nth].is_none()).find(suits);
        let found = free.or_else(|| {
            (0..posts.len()).filter(suits).find(|&nth| {
                !std::mem::replace(&mut self.tried[nth], true)
                    && self.dealt[nth].is_some_and(|other| self.seat(other, fits))
            })
        });
        found.map(|nth| self.dealt[nth] = Some(id)).is_some()
    }
}

fn is_traced(board: &Board, id: BlockId, post: Post) -> bool {
    let is_reported = board.sightings.get(&id).is_some_and(|known| match post {
        Post::Map(hex) => known.places.contains(&hex),
        Post::Pile(pile) => known.pile == Some(pile),
        Post::Drawn(_) | Post::Prisoner => known.pile.is_some(),
    });
    is_reported && could_be(board, id, post)
}

fn could_be(board: &Board, id: BlockId, post: Post) -> bool {
    let setup = &*board.setup;
    match post {
        Post::Map(hex) => may_stand(setup, id, hex),
        Post::Pile(Pile::Canada | Pile::Atlantic) => setup[id].start == post,
        _ => true,
    }
}
