//! The whole position, and the sequence of play.

mod actions;
mod battle;
mod year;

use std::fmt::Display;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{Board, Stage, Track, Way, Weather};
use super::event::{Event, Fact, Secret};
use super::force::{Block, Force, Instructions, Shown, View};
use super::intelligence;
use super::orders::Plan;
use super::setup::{Army, BlockId, Both, ByHex, Hex, Post, Setup};
use crate::dice::{Dice, Hope};
use crate::engine::{Addressed, Audience};

/// The whole state of a game, with both armies' secrets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub board: Board,
    pub forces: Both<Force>,
    /// Only in a position that the bot has guessed: the seed of each [`Occasion`]'s dice.
    #[serde(skip)]
    pub trial_seed: Option<u32>,
}

/// A time in a turn when dice are rolled.
enum Occasion {
    Deal,
    Weather,
    Actions(Army),
    Round(Hex, u8),
}

impl State {
    pub fn start(setup: &Arc<Setup>, dice: &mut Dice) -> (Self, Vec<Addressed<Event>>) {
        let force = |army| {
            let own = setup.blocks().filter(|&id| setup[id].army == army);
            let blocks =
                own.map(|id| Block::new(id, setup[id].start, setup[id].strength)).collect();
            Force { army, blocks, hand: Vec::new(), instructions: Instructions::default() }
        };
        let board = Board {
            setup: setup.clone(),
            turn: 0,
            phase: 0,
            stage: Stage::Cards,
            cards: None,
            weather: Weather::Fair,
            counts: ByHex::filled(setup, Both::default()),
            piles: Both::default(),
            prisoners: Vec::new(),
            offers: Both::default(),
            battles: Vec::new(),
            tracks: Vec::new(),
            fields: Vec::new(),
            volleys: Vec::new(),
            sympathizers_rolled: false,
            sightings: intelligence::at_the_start(setup),
            lead: Default::default(),
            before_edits: None,
        };
        let mut state = Self { board, forces: Both::from_fn(force), trial_seed: None };
        state.recount();
        let mut play = Play::new(&mut state, dice);
        play.begin_turn();
        let told = play.told;
        (state, told)
    }

    /// Brings the board's block backs, piles and prisoners into step with the blocks.
    pub fn recount(&mut self) {
        let board = &mut self.board;
        board.counts.fill(Both::default());
        board.prisoners.clear();
        for army in Army::BOTH {
            board.piles[army].clear();
            for block in &self.forces[army].blocks {
                match block.post {
                    Post::Map(hex) => board.counts[hex][army] += 1,
                    Post::Pile(pile) => board.piles[army].push(pile),
                    Post::Drawn(_) => {}
                    Post::Prisoner => board.prisoners.push(block.id),
                }
            }
            board.piles[army].sort();
        }
        board.prisoners.sort();
    }

    fn face_up(&self, hex: Hex) -> Vec<Shown> {
        let blocks = Army::BOTH.into_iter().flat_map(|army| self.forces[army].at(hex));
        blocks.filter(|block| !block.reserve).map(Shown::from).collect()
    }

    pub fn view(&self, army: Option<Army>) -> View {
        let is_over = matches!(self.board.stage, Stage::Over { .. });
        let blocks = Army::BOTH.into_iter().flat_map(|army| self.forces[army].on_map());
        View {
            laid_open: blocks.filter(|_| is_over).map(|(block, hex)| (hex, block.into())).collect(),
            board: self.board.clone(),
            own: army.map(|army| self.forces[army].clone()),
            shown: self.board.fighting().map(|battle| self.face_up(battle.hex)).unwrap_or_default(),
        }
    }

    pub fn apply(&mut self, sent: Vec<(Army, Plan)>, dice: &mut Dice) -> Vec<Addressed<Event>> {
        let mut play = Play::new(self, dice);
        let answered = sent.iter().any(|&(army, _)| play.state.board.asks(army));
        let mut plans = Both::<Plan>::default();
        for (army, mut plan) in sent {
            if let Some(instructions) = plan.instructions.take() {
                play.state.forces[army].instructions = instructions;
            }
            play.parley(army, plan.parley.take());
            plans[army] = plan;
        }
        if answered {
            play.state.board.phase += 1;
            match play.state.board.stage {
                Stage::Cards => play.reveal(&plans),
                Stage::Actions(army) => play.act(army, &plans[army]),
                Stage::Placing(army) => play.place(army, &plans[army]),
                Stage::Round(_) => play.answer_round(),
                Stage::Regroup(..) => play.answer_regroup(),
                Stage::Winter(_) => play.winter(&plans),
                Stage::Over { .. } => {}
            }
        }
        intelligence::rule_out_empty_hexes(&mut play.state.board);
        play.told
    }

    pub fn resign(&mut self, army: Army) -> Vec<Addressed<Event>> {
        self.board.phase += 1;
        self.board.stage = Stage::Over { resigned: Some(army) };
        vec![self.told(Audience::All, Fact::Ended { resigned: Some(army) })]
    }

    fn told(&self, audience: Audience, fact: Fact) -> Addressed<Event> {
        Addressed {
            turn: self.board.turn.into(),
            audience,
            event: Event { setup: self.board.setup.clone(), fact },
        }
    }
}

/// The game as it runs from one question to the next.
struct Play<'a> {
    state: &'a mut State,
    setup: Arc<Setup>,
    dice: &'a mut Dice,
    told: Vec<Addressed<Event>>,
    /// Whose each town was when last announced.
    towns: Vec<Option<Army>>,
}

impl<'a> Play<'a> {
    fn new(state: &'a mut State, dice: &'a mut Dice) -> Self {
        let setup = state.board.setup.clone();
        let towns = setup.hexes().filter(|_| !dice.is_scratch());
        let towns = towns.map(|hex| state.board.control(hex)).collect();
        Self { state, setup, dice, told: Vec::new(), towns }
    }

    /// The bot is only thinking ahead, so nothing need be told, or kept for the map.
    fn is_trial(&self) -> bool {
        self.dice.is_scratch()
    }

    /// Gives each of the bot's trials of one guess the same dice for the same occasion, whatever
    /// was rolled before it, so that they differ by their orders and not by luck.
    fn align_dice(&mut self, occasion: Occasion) {
        let Some(seed) = self.state.trial_seed else { return };
        let [kind, which, round] = match occasion {
            Occasion::Deal => [0, 0, 0],
            Occasion::Weather => [1, 0, 0],
            Occasion::Actions(army) => [2, army as u8, 0],
            Occasion::Round(hex, round) => [3, hex.0, round],
        };
        let when = u32::from_le_bytes([self.state.board.turn, kind, which, round]);
        *self.dice = Dice::scratch(u64::from(seed) << 32 | u64::from(when));
    }

    fn d6(&mut self, purpose: impl Display) -> u8 {
        self.dice.draw(6, purpose) as u8 + 1
    }

    /// A die that all will see, and that counts towards the army's luck.
    fn d6_for(&mut self, army: Army, hope: Hope, purpose: impl Display) -> u8 {
        if !self.is_trial() {
            self.dice.of(army.side().id, hope);
        }
        self.d6(purpose)
    }

    fn tell(&mut self, fact: Fact) {
        if !self.is_trial() {
            intelligence::learn(&mut self.state.board, &fact);
            self.told.push(self.state.told(Audience::All, fact));
        }
    }

    fn confide(&mut self, army: Army, secret: Secret) {
        if !self.is_trial() {
            self.told.push(self.state.told(Audience::only([army.seat()]), Fact::Secret(secret)));
        }
    }

    fn edit(&mut self, id: BlockId, change: impl FnOnce(&mut Block)) {
        let blocks = &mut self.state.forces[self.setup[id].army].blocks;
        let Some(block) = blocks.iter_mut().find(|block| block.id == id) else { return };
        let was = block.post;
        change(block);
        if block.post != was {
            self.state.recount();
        }
    }

    /// Off the map a block is made whole, and forgets its orders.
    fn remove(&mut self, id: BlockId, to: Post) {
        let whole = Block::new(id, to, self.setup[id].max);
        self.edit(id, |block| *block = whole);
        self.state.forces[self.setup[id].army].instructions.blocks.remove(&id);
    }

    fn gain(&mut self, block: Shown, steps: u8) {
        let strength = (block.strength + steps).min(self.setup[block.id].max);
        if strength > block.strength {
            self.edit(block.id, |block| block.strength = strength);
            self.confide(self.setup[block.id].army, Secret::Gained(Shown { strength, ..block }));
        }
    }

    /// Tells everyone how many blocks went each way, and their owner which.
    fn track(&mut self, army: Army, gone: &[(BlockId, Way, Vec<Hex>)]) {
        if self.is_trial() {
            return;
        }
        for track in Track::tally(army, gone.iter().map(|(_, way, path)| (*way, path.clone()))) {
            let Some(&to) = track.path.last() else { continue };
            let same =
                gone.iter().filter(|(_, way, path)| *way == track.way && *path == track.path);
            let blocks = same.map(|&(id, ..)| id).collect();
            self.state.board.tracks.push(track.clone());
            let own_move = matches!(track.way, Way::March | Way::Sea);
            self.tell(Fact::Moved { track, meets: self.meeting(army, to) });
            if !own_move {
                self.confide(army, Secret::Went { blocks, to });
            }
        }
    }

    fn announce_towns(&mut self) {
        if self.is_trial() {
            return;
        }
        let now: Vec<_> = self.setup.hexes().map(|hex| self.state.board.control(hex)).collect();
        let before = std::mem::replace(&mut self.towns, now.clone());
        for ((hex, was), is) in self.setup.hexes().zip(before).zip(now) {
            if let Some(to) = is.filter(|_| is != was) {
                self.tell(Fact::TownChanged { hex, to });
            }
        }
    }
}
