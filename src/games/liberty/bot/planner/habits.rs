//! How either army plays inside a trial: quickly, and with no look ahead.

use super::actions::Spending;
use super::appraisal::Appraisal;
use super::prices::{Assault, Deployment, Prices, sum, troops};
use super::weights::{FIELD, HARM, NERVE};
use crate::games::liberty::board::{Board, Stage};
use crate::games::liberty::bot::steps_wanted;
use crate::games::liberty::force::{Force, Stance};
use crate::games::liberty::orders::Plan;
use crate::games::liberty::rules::supply;
use crate::games::liberty::setup::{Army, Card};
use crate::games::liberty::turn::State;

pub fn plan(state: &State, army: Army) -> Plan {
    let (board, force, enemy) = (&state.board, &state.forces[army], &state.forces[army.enemy()]);
    match (board.stage, board.card(army)) {
        (Stage::Cards, _) => Plan { card: card(board, force), ..Plan::default() },
        (Stage::Actions(_), Some(Card::Action(_))) | (Stage::Regroup(..), _) => {
            let enemy = Deployment::of(&board.setup, enemy);
            Spending::new(&Appraisal::now(board, army, &enemy), force).finish().plan
        }
        (Stage::Placing(_), _) => places(board, force, &Deployment::of(&board.setup, enemy)),
        (Stage::Round(_), _) if worth_of_fighting(board, force, enemy) < 0.0 => {
            let mut told = force.instructions.clone();
            for block in board.fighting().into_iter().flat_map(|battle| force.at(battle.hex)) {
                told.blocks.entry(block.id).or_default().leaves = Some(true);
            }
            Plan { instructions: Some(told), ..Plan::default() }
        }
        _ => Plan::default(),
    }
}

/// The army's plan, with every block told to `ask`, so that it can retreat and regroup.
pub fn asking(mut plan: Plan, force: &Force) -> Plan {
    let told = plan.instructions.get_or_insert_with(|| force.instructions.clone());
    force.blocks.iter().for_each(|it| told.blocks.entry(it.id).or_default().stance = Stance::Ask);
    plan
}

/// Supply as soon as it can be used. The first year saves its best actions for last, and the second
/// opens with them.
pub fn card(board: &Board, force: &Force) -> Option<Card> {
    let wanting = steps_wanted(board, force);
    force.hand.iter().copied().max_by_key(|&card| match (card, board.second_year()) {
        (Card::Supply(_), true) if wanting < 2 => (false, 1),
        (Card::Supply(steps), _) => (true, i16::from(steps)),
        (Card::Action(value), true) => (false, i16::from(value)),
        (Card::Action(value), false) => (false, -i16::from(value)),
    })
}

/// Each drawn block where it adds most.
pub fn places(board: &Board, force: &Force, enemy: &Deployment) -> Plan {
    let (appraisal, mut plan) = (Appraisal::now(board, force.army, enemy), Plan::default());
    let mut own = Deployment::of(&board.setup, force).map;
    for block in force.drawn() {
        let block_troops = troops(&board.setup, block);
        let gain =
            |hex| appraisal.value(hex, own[hex] + block_troops) - appraisal.value(hex, own[hex]);
        let places = supply::places(board, force, block).into_iter();
        if let Some(hex) = places.max_by(|&a, &b| gain(a).total_cmp(&gain(b))) {
            own[hex] = own[hex] + block_troops;
            plan.places.insert(block.id, hex);
        }
    }
    plan
}

/// What fighting the battle out would gain over retreating now.
pub fn worth_of_fighting(board: &Board, force: &Force, enemy: &Force) -> f32 {
    let Some(battle) = board.fighting() else { return 0.0 };
    let [own, enemy] = [force, enemy].map(|it| sum(&board.setup, it.at(battle.hex)));
    let rounds = (board.weather.rounds() + 1).saturating_sub(battle.round);
    let (held, lost, dealt) = if battle.attacker == force.army {
        let it = Assault::new(own, enemy, rounds);
        (it.taken, it.attack_lost, it.defence_lost)
    } else {
        let it = Assault::new(enemy, own, rounds);
        (1.0 - it.taken, it.defence_lost, it.attack_lost)
    };
    let prices = Prices::now(board, force.army);
    let is_british = board.control(battle.hex) == Some(Army::British);
    let stake = prices.stake(battle.hex, is_british, board.score());
    held * (NERVE * stake + FIELD) + HARM * dealt * prices.troops(enemy) - lost * prices.troops(own)
}
