//! Rule tests read as play: a sketch of a position, orders through the real parser, and loaded
//! dice.

mod battles;
mod gm;
mod language;
mod moves;
mod par;
mod planner;
mod score;
mod secrets;
mod turns;
mod umpire;
mod whole_games;
mod years;

use std::sync::Arc;

use super::board::{Stage, Weather};
use super::force::Block;
use super::orders::{self, Name, Plan};
use super::setup::Army::{self, American, British};
use super::setup::{BlockId, Both, Card, Hex, Pile, Post, Setup};
use super::turn::State;
use super::{Liberty, scenario};
use crate::dice::{Dice, Seed};
use crate::engine::{Audience, Draft, Erased, Game, Position, Refusal, Viewer};
use crate::games::contract_test::position_of;
use crate::text::join;

fn setup() -> Arc<Setup> {
    Arc::new(scenario::read(scenario::CANADA).unwrap())
}

fn position(state: &State) -> Box<dyn Position> {
    position_of::<Liberty>(state)
}

#[derive(Clone)]
struct Campaign {
    state: State,
    dice: Vec<u32>,
}

impl Campaign {
    /// The scenario's opening, before the first cards.
    fn opening() -> Self {
        Self {
            state: State::start(&setup(), &mut Dice::new(Seed::numbered(1, 0), 0)).0,
            dice: Vec::new(),
        }
    }

    /// Only the blocks named are on the map, as in "Albany: Ward 3, Gates; Quebec: Grey". With no
    /// number a block is at full strength. `first` is about to act, and each side has played an
    /// Action 3 or 2.
    fn sketch(first: Army, blocks: &str) -> Self {
        let mut campaign = Self::opening();
        for army in Army::BOTH {
            let on_map =
                campaign.state.forces[army].blocks.iter_mut().filter(|block| block.hex().is_some());
            on_map.for_each(|block| block.post = Post::Prisoner);
        }
        for (place, blocks) in blocks.split(';').filter_map(|part| part.split_once(':')) {
            for block in blocks.split(',').map(str::trim) {
                let numbered =
                    block.rsplit_once(' ').and_then(|(name, n)| Some((name, n.parse().ok()?)));
                let id = campaign.id(numbered.map_or(block, |(name, _)| name));
                let strength = numbered.map_or(campaign.state.board.setup[id].max, |(_, n)| n);
                campaign.put(id, Post::Map(campaign.hex(place)), strength);
            }
        }
        campaign.acting(first)
    }

    fn acting(mut self, first: Army) -> Self {
        let british = Card::Action(if first == British { 3 } else { 2 });
        self.state.board.cards = Some(Both { british, american: Card::Action(3) });
        self.state.board.stage = Stage::Actions(first);
        self
    }

    fn in_turn(mut self, turn: u8) -> Self {
        self.state.board.turn = turn;
        self
    }

    fn in_weather(mut self, weather: Weather) -> Self {
        self.state.board.weather = weather;
        self
    }

    fn put(&mut self, id: BlockId, post: Post, strength: u8) {
        let blocks = &mut self.state.forces[self.state.board.setup[id].army].blocks;
        *blocks.iter_mut().find(|block| block.id == id).unwrap() = Block::new(id, post, strength);
        self.state.recount();
    }

    fn id(&self, name: &str) -> BlockId {
        let Ok(Name::Block(id)) = orders::find_name(&self.state.board.setup, name, "", |_| true)
        else {
            panic!("{name}")
        };
        id
    }

    fn hex(&self, name: &str) -> Hex {
        let Ok(Name::Place(hex)) = orders::find_name(&self.state.board.setup, name, "", |_| true)
        else {
            panic!("{name}")
        };
        hex
    }

    /// The next dice show these faces, and all after them 6.
    fn with_dice(&mut self, faces: impl IntoIterator<Item = u32>) -> &mut Self {
        self.dice = faces.into_iter().map(|face| face - 1).collect();
        self
    }

    fn draft(&self, army: Army, text: &str) -> Result<Draft, Refusal> {
        position(&self.state).view(Viewer::Seat(army.seat())).check(&Draft::default(), text)
    }

    #[track_caller]
    fn read_back(&self, army: Army, text: &str) -> String {
        position(&self.state)
            .view(Viewer::Seat(army.seat()))
            .read_back(&self.draft(army, text).unwrap())
    }

    #[track_caller]
    fn refuses(&self, army: Army, text: &str, why: &str) {
        let refusal = self.draft(army, text).expect_err(text).to_string();
        assert!(refusal.contains(why), "no {why:?} in {refusal:?}");
    }

    /// Plays the orders, and gives the public log of what followed.
    #[track_caller]
    fn send(&mut self, sent: &[(Army, &str)]) -> String {
        let sent: Vec<_> = sent
            .iter()
            .map(|&(army, text)| (army.seat(), self.draft(army, text).unwrap()))
            .collect();
        let mut position = position(&self.state);
        let mut dice = Dice::loaded(std::mem::take(&mut self.dice).into_iter().chain([5; 200]));
        let log = position.apply(&sent, &mut dice).log;
        self.state = serde_json::from_str(&position.save().unwrap().json).unwrap();
        join(
            log.iter().filter(|entry| entry.audience == Audience::All).map(|entry| &entry.text),
            "\n",
        )
    }

    #[track_caller]
    fn order(&mut self, army: Army, text: &str) -> String {
        self.send(&[(army, text)])
    }

    /// Player 1's orders, then Player 2's, with the loaded dice kept for the battles.
    #[track_caller]
    fn turn(&mut self, first: &str, second: &str) -> String {
        let army = self.state.board.first();
        if !self.state.board.second_year()
            && self.state.forces[army.enemy()].on_map().next().is_none()
        {
            // With nothing to order, Player 2 is not asked.
            return self.order(army, first);
        }
        let dice = std::mem::take(&mut self.dice);
        let log = self.order(army, first);
        self.dice = dice;
        format!("{log}\n{}", self.order(army.enemy(), second))
    }

    /// "Albany 3", "prisoner" or "pool".
    fn where_is(&self, name: &str) -> String {
        let (id, setup) = (self.id(name), &self.state.board.setup);
        let block = self.state.forces[setup[id].army].block(id).unwrap();
        match block.post {
            Post::Map(hex) => format!("{} {}", setup[hex].name, block.strength),
            Post::Pile(pile) => pile.to_string(),
            Post::Drawn(_) => "drawn".into(),
            Post::Prisoner => "prisoner".into(),
        }
    }

    fn holder(&self, town: &str) -> Option<Army> {
        self.state.board.control(self.hex(town))
    }
}

#[track_caller]
fn says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

#[track_caller]
fn never_says(text: &str, unwanted: &str) {
    assert!(!text.contains(unwanted), "{unwanted:?} in:\n{text}");
}
