//! Cards, weather, and each army's moves, steps and draws.

use super::{Occasion, Play};
use crate::dice::Hope;
use crate::games::liberty::board::{Stage, Way, Weather};
use crate::games::liberty::event::{Fact, Meeting, Secret};
use crate::games::liberty::force::{Block, Shown};
use crate::games::liberty::orders::Plan;
use crate::games::liberty::rules::STRAGGLES_ON;
use crate::games::liberty::rules::movement::{self, Move, Pace};
use crate::games::liberty::rules::supply::{self, Steps};
use crate::games::liberty::setup::{Army, BlockId, Both, Card, Hex, Pile, Post};

impl Play<'_> {
    pub(super) fn reveal(&mut self, plans: &Both<Plan>) {
        let cards = Both::from_fn(|army| {
            let hand = &mut self.state.forces[army].hand;
            let chosen = hand.iter().position(|&card| Some(card) == plans[army].card).unwrap_or(0);
            if hand.is_empty() { Card::Action(0) } else { hand.remove(chosen) }
        });
        self.state.board.cards = Some(cards);
        let first = self.state.board.first();
        self.tell(Fact::Cards { cards, first });
        self.align_dice(Occasion::Weather);
        let die = self.d6("weather");
        self.state.board.weather = Weather::of(die);
        self.tell(Fact::Weather { die, weather: Weather::of(die) });
        self.call_on(first);
    }

    /// An army with no choice is not waited for, but only where its report would show as much
    /// anyway.
    fn call_on(&mut self, army: Army) {
        self.state.board.stage = Stage::Actions(army);
        let (board, force) = (&self.state.board, &self.state.forces[army]);
        let no_choice = match board.card(army) {
            Some(Card::Supply(steps)) => {
                supply::share_out(board, force, &Steps::new()).values().sum::<u8>() < steps
            }
            _ => {
                force.on_map().next().is_none()
                    && (!board.second_year() || board.piles[army].is_empty())
            }
        };
        if no_choice {
            self.act(army, &Plan::default());
        }
    }

    pub(super) fn meeting(&self, army: Army, hex: Hex) -> Option<Meeting> {
        let attacker = self.state.board.battle(hex)?.attacker;
        Some(if attacker == army { Meeting::Attack } else { Meeting::Reinforcement })
    }

    pub(super) fn act(&mut self, army: Army, plan: &Plan) {
        self.align_dice(Occasion::Actions(army));
        if army == self.state.board.first() {
            self.state.board.clear_traces();
        }
        let steps = supply::share_out(&self.state.board, &self.state.forces[army], &plan.steps);
        if steps.is_empty() && plan.moves.is_empty() && plan.draws.is_empty() {
            self.tell(Fact::Idle(army));
        }
        self.add_steps(army, &steps);
        self.march(army, &plan.moves);
        self.draw(army, &plan.draws);
        self.announce_towns();
        if self.state.forces[army].drawn().next().is_some() {
            self.state.board.stage = Stage::Placing(army);
        } else {
            self.end_actions(army);
        }
    }

    pub(super) fn add_steps(&mut self, army: Army, steps: &Steps) {
        for hex in self.setup.hexes().filter(|_| !steps.is_empty()) {
            let gaining = self.state.forces[army].at(hex);
            let gaining: Vec<_> =
                gaining.filter_map(|block| Some((block.into(), *steps.get(&block.id)?))).collect();
            if !gaining.is_empty() {
                self.tell(Fact::Steps {
                    army,
                    hex,
                    steps: gaining.iter().map(|(_, steps)| steps).sum(),
                });
            }
            gaining.into_iter().for_each(|(block, steps)| self.gain(block, steps));
        }
    }

    fn march(&mut self, army: Army, moves: &[Move]) {
        movement::make(&mut self.state.board, &mut self.state.forces[army], moves);
        let way = |step: &Move| if step.pace == Pace::Sea { Way::Sea } else { Way::March };
        self.track(
            army,
            &moves.iter().map(|step| (step.block, way(step), step.path())).collect::<Vec<_>>(),
        );
        let is_forced_to =
            |&to: &Hex| moves.iter().any(|it| it.to == to && it.pace == Pace::Forced);
        for to in self.setup.hexes().filter(is_forced_to) {
            let forced = |block: &&Block| {
                moves.iter().any(|step| step.block == block.id && step.pace == Pace::Forced)
            };
            let blocks: Vec<Shown> =
                self.state.forces[army].at(to).filter(forced).map(Shown::from).collect();
            let dice: Vec<u8> =
                blocks.iter().map(|_| self.d6_for(army, Hope::High, "forced march")).collect();
            self.tell(Fact::ForcedMarch { army, to, dice: sorted(&dice) });
            for (block, _) in blocks.into_iter().zip(dice).filter(|&(_, die)| die <= STRAGGLES_ON) {
                let strength = block.strength.saturating_sub(1);
                self.edit(block.id, |block| block.strength = strength);
                self.confide(army, Secret::Straggled(Shown { strength, ..block }));
            }
        }
    }

    /// A block is placed at once only for reasons that the enemy could know, so the pause tells him
    /// nothing.
    fn draw(&mut self, army: Army, draws: &[(Pile, Option<Hex>)]) {
        let mut settled = Vec::new();
        for &(pile, wanted) in draws {
            let waiting = self.state.forces[army]
                .blocks
                .iter()
                .filter(|block| block.post == Post::Pile(pile));
            let mut waiting: Vec<Shown> = waiting.map(Shown::from).collect();
            waiting.sort_by_key(|block| block.id);
            let nth =
                self.dice.draw(waiting.len() as u32, format_args!("draw from the {army} {pile}"));
            let Some(&block) = waiting.get(nth as usize) else { continue };
            self.edit(block.id, |block| block.post = Post::Drawn(pile));
            self.confide(army, Secret::Drew(block, pile));
            let only = || supply::only_place(&self.state.board, army, pile);
            settled.extend(wanted.or_else(only).map(|hex| (block.id, Some(hex))));
        }
        self.bring_in(army, settled);
    }

    pub(super) fn place(&mut self, army: Army, plan: &Plan) {
        let drawn = self.state.forces[army]
            .drawn()
            .map(|block| (block.id, plan.places.get(&block.id).copied()));
        self.bring_in(army, drawn.collect());
        self.announce_towns();
        self.end_actions(army);
    }

    fn bring_in(&mut self, army: Army, blocks: Vec<(BlockId, Option<Hex>)>) {
        if blocks.is_empty() {
            return;
        }
        let (board, force) = (self.state.board.without_history(), self.state.forces[army].clone());
        let mut arrivals = Vec::new();
        for (id, wanted) in blocks {
            let Some(block @ &Block { post: Post::Drawn(pile), .. }) = force.block(id) else {
                continue;
            };
            let places = supply::places(&board, &force, block);
            let Some(&hex) = places.iter().find(|&&hex| Some(hex) == wanted).or(places.first())
            else {
                self.edit(id, |block| block.post = Post::Pile(pile));
                self.tell(Fact::NoPlace(army));
                continue;
            };
            let approach = supply::arrival(&board, block);
            approach.into_iter().for_each(|approach| self.state.board.enter(army, hex, approach));
            let engaged = board.holds(army.enemy(), hex);
            self.edit(id, |block| {
                *block = Block { post: Post::Map(hex), approach, engaged, ..*block }
            });
            self.confide(army, Secret::Went { blocks: vec![id], to: hex });
            arrivals.push((pile, hex));
        }
        arrivals.sort();
        for same in arrivals.chunk_by(|a, b| a == b) {
            let &[(pile, hex), ..] = same else { continue };
            self.tell(Fact::Arrived {
                army,
                pile,
                hex,
                count: same.len(),
                meets: self.meeting(army, hex),
            });
        }
    }

    fn end_actions(&mut self, army: Army) {
        if army == self.state.board.first() {
            self.call_on(army.enemy());
        } else {
            self.state.board.offers = Both::default();
            self.fight();
        }
    }
}

/// Dice for hidden blocks are shown in order of size, not of block.
pub(super) fn sorted(dice: &[u8]) -> Vec<u8> {
    let mut dice = dice.to_vec();
    dice.sort_unstable();
    dice
}
