//! What troops and towns are worth to the bot, and how it expects a battle to go.

use super::weights::{
    DOUBT, DOUBT_A_TURN, EARLY_POINT, EDGE, FADING, FIRE, FIRST_YEAR, KEY_TOWN, LUCK, POINT, STEP,
    VICTORY,
};
use crate::engine::par::Par;
use crate::games::liberty::board::Board;
use crate::games::liberty::bot::troops::{Troops, soft_step};
use crate::games::liberty::force::{Block, Force};
use crate::games::liberty::setup::{Army, ByHex, Hex, KEY_TOWN_POINTS, Post, Score, Setup};

/// A block's troops, with something for firing early in the round.
pub fn troops(setup: &Setup, block: &Block) -> Troops {
    let troops = Troops::of(setup, block.id, block.strength.into());
    let edge = match setup[block.id].rating.letter {
        'A' => 1.3,
        'B' => 1.15,
        _ => 1.0,
    };
    Troops { fire: troops.fire * edge, ..troops }
}

pub fn sum<'b>(setup: &Setup, blocks: impl Iterator<Item = &'b Block>) -> Troops {
    blocks.map(|block| troops(setup, block)).sum()
}

/// Where an army's troops are.
#[derive(Clone)]
pub struct Deployment {
    pub map: ByHex<Troops>,
    /// In its piles.
    pub waiting: Troops,
}

impl Deployment {
    pub fn of(setup: &Setup, force: &Force) -> Self {
        Self::mean(setup, std::slice::from_ref(force))
    }

    /// The average of several guesses.
    pub fn mean(setup: &Setup, forces: &[Force]) -> Self {
        let (mut map, mut waiting) = (ByHex::filled(setup, Troops::default()), Troops::default());
        let share = 1.0 / forces.len() as f32;
        for block in forces.iter().flat_map(|force| &force.blocks) {
            match block.post {
                Post::Map(hex) => map[hex] = map[hex] + troops(setup, block) * share,
                Post::Pile(_) => waiting = waiting + troops(setup, block) * share,
                Post::Drawn(_) | Post::Prisoner => {}
            }
        }
        Self { map, waiting }
    }
}

/// The likely course of a battle that is fought to the end.
pub struct Assault {
    /// The attacker's chance of taking the hex.
    pub taken: f32,
    /// The share of its steps that the attack loses.
    pub attack_lost: f32,
    pub defence_lost: f32,
}

impl Assault {
    pub fn new(attack: Troops, defence: Troops, rounds: u8) -> Self {
        if !defence.any() || !attack.any() {
            return Self { taken: f32::from(attack.any()), attack_lost: 0.0, defence_lost: 0.0 };
        }
        let (attack_aim, defence_aim) = (attack.fire / attack.steps, defence.fire / defence.steps);
        let (mut attackers, mut hits) = (attack.steps, 0.0);
        for _ in 0..rounds {
            attackers = (attackers - (defence.steps - hits).max(0.0) * defence_aim).max(0.0);
            hits += attackers * attack_aim;
        }
        Self {
            taken: soft_step((hits - defence.steps + EDGE) / (LUCK * (hits + 0.3).sqrt())),
            attack_lost: 1.0 - attackers / attack.steps,
            defence_lost: (hits / defence.steps).min(1.0),
        }
    }
}

/// What towns and troops are worth to one army, with so many turns to come.
#[derive(Clone, Copy)]
pub struct Prices<'a> {
    pub setup: &'a Setup,
    pub army: Army,
    /// The turns whose actions are yet to begin.
    pub left: u8,
    /// From 0 at the start of the game to 1 in its last turn.
    lateness: f32,
    /// What is left of the worth of troops, which have no use once the game ends.
    useful: f32,
}

impl<'a> Prices<'a> {
    pub fn new(board: &'a Board, army: Army, left: u8) -> Self {
        let setup = &*board.setup;
        let lateness = 1.0 - f32::from(left) / f32::from(setup.turns());
        let useful = (f32::from(left) + 0.02) / (f32::from(left) + FADING);
        let useful = useful * if board.second_year() { 1.0 } else { FIRST_YEAR };
        Self { setup, army, left, lateness, useful }
    }

    /// During this turn's actions and battles.
    pub fn now(board: &'a Board, army: Army) -> Self {
        Self::new(board, army, board.setup.turns().saturating_sub(board.turn))
    }

    pub fn troops(&self, troops: Troops) -> f32 {
        self.useful * (STEP * troops.steps + FIRE * troops.fire)
    }

    /// What holding a town adds, when the British hold `score`.
    pub fn stake(&self, hex: Hex, is_british: bool, score: Score) -> f32 {
        let town = self.holding(hex);
        let now = [score.supply, score.towns].map(f32::from);
        let without = [0, 1].map(|it| now[it] - town[it] * f32::from(is_british));
        let swing = self.british([0, 1].map(|it| without[it] + town[it])) - self.british(without);
        swing + town[1] * KEY_TOWN * f32::from(!self.setup.is_at_par())
    }

    /// A town's supply, and 1 if it is a key town.
    pub fn holding(&self, hex: Hex) -> [f32; 2] {
        [f32::from(self.setup[hex].supply), f32::from(self.setup.key_towns.contains(&hex))]
    }

    /// What it is worth to the British to hold so much supply and so many key towns.
    pub fn british(&self, [supply, towns]: [f32; 2]) -> f32 {
        let (setup, doubt) = (self.setup, DOUBT + DOUBT_A_TURN * f32::from(self.left));
        let points = supply + towns * f32::from(KEY_TOWN_POINTS);
        let result = if self.setup.is_at_par() {
            let short = Par::handicap(setup.par) - setup.lead(Score { supply: 0, towns: 0 });
            2.0 * soft_step((points - short as f32 / 2.0) / (1.5 * doubt)) - 1.0
        } else {
            let over = |least: Score, by: f32| {
                let supply = soft_step((supply - by - f32::from(least.supply)) / doubt);
                [supply, soft_step((towns - by - f32::from(least.towns)) / (0.4 * doubt))]
            };
            let (high, low) =
                (over(setup.british_at_least, -0.5), over(setup.american_at_most, 0.5));
            high[0] * high[1] - (1.0 - low[0]) * (1.0 - low[1])
        };
        VICTORY * result + points * (POINT + EARLY_POINT * (1.0 - self.lateness))
    }
}
