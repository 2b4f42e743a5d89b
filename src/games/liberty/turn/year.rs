//! The turn of the year: the deal, the two events, winter and the exchange of prisoners.

use super::actions::sorted;
use super::{Occasion, Play};
use crate::dice::Hope;
use crate::games::liberty::board::{Stage, Way, Weather};
use crate::games::liberty::event::{Fact, Secret};
use crate::games::liberty::force::{Block, Shown};
use crate::games::liberty::orders::{Parley, Plan};
use crate::games::liberty::rules::winter::{self, Fate};
use crate::games::liberty::rules::{self, PERISHES_ON, VOLUNTEERS_ON, supply};
use crate::games::liberty::setup::{Army, Both, Hex, Pile, Post};

impl Play<'_> {
    pub(super) fn begin_turn(&mut self) {
        let board = &mut self.state.board;
        let new_year = board.turn.is_multiple_of(self.setup.turns_a_year);
        (board.turn, board.stage, board.cards, board.weather) =
            (board.turn + 1, Stage::Cards, None, Weather::Fair);
        if new_year {
            self.deal();
        }
        // Only the last card plays itself: to skip a hand of equal cards would give it away.
        if self.state.forces.british.hand.len() == 1 {
            self.reveal(&Both::default());
        }
    }

    fn deal(&mut self) {
        self.tell(Fact::Dealt);
        self.align_dice(Occasion::Deal);
        let mut deck = self.setup.deck.clone();
        for army in Army::BOTH {
            let card = |_| {
                deck.remove(self.dice.draw(deck.len() as u32, format_args!("{army} card")) as usize)
            };
            let mut hand: Vec<_> = (0..self.setup.turns_a_year).map(card).collect();
            hand.sort();
            self.state.forces[army].hand.clone_from(&hand);
            self.confide(army, Secret::Hand(hand));
        }
    }

    pub(super) fn end_turn(&mut self) {
        for army in Army::BOTH {
            let force = &mut self.state.forces[army];
            force.instructions.end_turn();
            force
                .blocks
                .iter_mut()
                .for_each(|block| *block = Block::new(block.id, block.post, block.strength));
        }
        self.sympathizers();
        let board = &mut self.state.board;
        board.lead.note(board.turn.into(), self.setup.winner(board.score()));
        if self.state.board.turn == self.setup.turns() {
            self.state.board.stage = Stage::Over { resigned: None };
            self.tell(Fact::Ended { resigned: None });
        } else if self.state.board.turn == self.setup.turns_a_year {
            self.ordnance_ships();
        } else {
            self.begin_turn();
        }
    }

    fn sympathizers(&mut self) {
        let board = &self.state.board;
        let held = |hex: &Hex| !board.sympathizers_rolled && board.holds(Army::American, *hex);
        for hex in self.setup.sympathizers.iter().copied().filter(held).collect::<Vec<_>>() {
            self.state.board.sympathizers_rolled = true;
            let blocks: Vec<Shown> = self.state.forces.american.at(hex).map(Shown::from).collect();
            let dice: Vec<u8> = blocks
                .iter()
                .map(|_| self.d6_for(Army::American, Hope::Low, "Canadian sympathizers"))
                .collect();
            self.tell(Fact::Sympathizers { hex, dice: sorted(&dice) });
            for (block, die) in blocks.into_iter().zip(dice) {
                self.gain(block, u8::from(die <= VOLUNTEERS_ON));
            }
        }
    }

    /// The step is given with the winter's orders and before them, which saves a wait.
    fn ordnance_ships(&mut self) {
        let die = self.d6("ordnance ships");
        let (army, board) = (rules::ordnance(die), &self.state.board);
        let gains = army.filter(|&army| self.setup.ports().any(|port| board.holds(army, port)));
        self.tell(Fact::Ordnance { die, army, landed: gains.is_some() });
        self.state.board.stage = Stage::Winter(gains);
        self.tell(Fact::WinterCame);
    }

    pub(super) fn winter(&mut self, plans: &Both<Plan>) {
        let before = self.state.clone();
        self.state.board.clear_traces();
        let mut gamblers = Vec::new();
        for army in Army::BOTH {
            let steps = supply::share_out(&before.board, &before.forces[army], &plans[army].steps);
            self.add_steps(army, &steps);
            let (mut disbanded, mut homeward) = (Vec::new(), Vec::new());
            for (block, hex, fate) in
                winter::fates(&before.board, &before.forces[army], &plans[army].wishes, &steps)
            {
                match fate {
                    Fate::Quartered => {}
                    Fate::Gambles => gamblers.push((army, hex, block.id)),
                    Fate::GoesHome(home) => {
                        self.edit(block.id, |block| block.post = Post::Map(home));
                        homeward.push((block.id, Way::Home, vec![hex, home]));
                    }
                    Fate::Disbands => {
                        self.remove(block.id, Post::Pile(Pile::Pool));
                        disbanded.push((hex, block.id));
                    }
                }
            }
            self.track(army, &homeward);
            let from = disbanded
                .chunk_by(|a, b| a.0 == b.0)
                .filter_map(|same| Some((same.first()?.0, same.len())));
            self.tell(Fact::Disbanded { army, from: from.collect() });
            if !disbanded.is_empty() {
                self.confide(
                    army,
                    Secret::Pooled(disbanded.into_iter().map(|(_, id)| id).collect()),
                );
            }
        }
        for (army, hex, id) in gamblers {
            let die = self.d6_for(army, Hope::High, "winter attrition");
            let taken = (die <= PERISHES_ON).then_some(id);
            taken.into_iter().for_each(|id| self.remove(id, Post::Prisoner));
            self.tell(Fact::Gambled { army, hex, die, taken });
        }
        self.announce_towns();
        self.begin_turn();
    }

    /// Terms that match the enemy's standing offer close the bargain. Any others are an offer in
    /// their turn.
    pub(super) fn parley(&mut self, army: Army, parley: Option<Parley>) {
        let board = &mut self.state.board;
        let held = |id| board.prisoners.contains(id);
        match parley {
            Some(Parley::Terms(terms))
                if !terms.british.iter().chain(&terms.american).all(held) => {}
            Some(Parley::Terms(terms)) if board.offers[army.enemy()].as_ref() == Some(&terms) => {
                board.offers = Both::default();
                terms
                    .british
                    .iter()
                    .chain(&terms.american)
                    .for_each(|&id| self.remove(id, Post::Pile(Pile::Pool)));
                self.tell(Fact::Exchanged(terms));
            }
            Some(Parley::Terms(terms)) => {
                board.offers[army] = Some(terms.clone());
                self.tell(Fact::Offered(army, terms));
            }
            Some(Parley::Decline) => {
                board.offers[army.enemy()] = None;
                self.tell(Fact::Declined(army));
            }
            None => {}
        }
    }
}
