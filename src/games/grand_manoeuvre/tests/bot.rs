//! The bot that thinks, and the three plans.

use super::super::GrandManoeuvre;
use super::super::battle::Battle;
use super::super::geometry::swing;
use super::super::orders::{self, Plan};
use super::super::scenario::Scenario;
use super::super::unit::ArmyId;
use super::sketch::{Sketch, says};
use crate::dice::{Dice, Seed};
use crate::engine::planner::{Advises, Letter, Level, Plannable, think};
use crate::engine::playout::{Player, play_out};
use crate::engine::{Draft, Erased, Game, SeatId};
use crate::games::contract_test::{Chance, Probe};
use crate::map::Vector;

const FARM: &str = "[[objective]]\nname = 'Farm'\nat = [60, 110]\npoints = 4";

fn thought(battle: &Battle, army: u8, seed: u64) -> Vec<String> {
    let view = battle.outlook(Some(ArmyId(army)));
    let orders = think::<GrandManoeuvre>(&view, Level::Normal, Seed::numbered(seed, 0));
    orders.iter().map(ToString::to_string).collect()
}

/// Bounds of three turns, with the normal bot playing one army and the other carrying on.
fn play(sketch: &mut Sketch, army: u8, turns: u32, seed: u64) {
    (sketch.battle.field.terms.turns, sketch.battle.field.terms.bound) = (turns, 3);
    let mut dice = Dice::new(Seed::numbered(seed, 0), 0);
    while sketch.battle.field.ending.is_none() {
        for order in thought(&sketch.battle, army, seed) {
            sketch.order(&order);
        }
        sketch.play(&mut dice);
    }
}

/// A built-in battle after so many bounds between easy bots.
fn after(text: &str, bounds: usize) -> Sketch {
    let mut sketch = Sketch::of(&Scenario::read(text).unwrap());
    let mut dice = Dice::new(Seed::numbered(17, 0), 0);
    for _ in 0..bounds {
        for army in ArmyId::BOTH {
            for order in GrandManoeuvre::autopilot(&sketch.battle.outlook(Some(army))) {
                sketch.order(&order.to_string());
            }
        }
        sketch.play(&mut dice);
    }
    sketch
}

#[test]
fn it_takes_an_open_objective_and_leaves_a_stronger_enemy_alone() {
    for seed in 0..2 {
        let mut sketch = Sketch::with(
            FARM,
            "French\nNey 70/70 0: 69th; 76th",
            "Austrian\nMack 100/100 180: Reisky, class='A'; Spork, class='A'; Kaunitz, class='A'",
        );
        play(&mut sketch, 0, 6, seed);
        assert_eq!(sketch.battle.field.objectives[0].holder, ArmyId(0), "seed {seed}");
    }
}

#[test]
fn it_gets_to_its_objective_before_a_march_round_its_flank() {
    for seed in 0..2 {
        let mut sketch = Sketch::with(
            FARM,
            "French\nNey 20/60 0: 69th, class='D', formation='column'",
            "Austrian\nMack 90/110 270: Reisky; Spork",
        );
        sketch.order("ney: attack farm via 20/100");
        play(&mut sketch, 1, 9, seed);
        assert_eq!(sketch.battle.field.objectives[0].holder, ArmyId(1), "seed {seed}");
    }
}

#[test]
fn it_turns_to_meet_an_attack_on_its_flank() {
    let mut sketch = Sketch::new(
        "French\nNey 68/100 90: 69th; 76th",
        "Austrian\nMack 100/100 180: Reisky; Spork",
    );
    sketch.order("ney: attack mack").turns(1).edit("chief-north: at 104/104");
    play(&mut sketch, 1, 4, 1);
    let (ours, theirs) = (sketch.unit("Spork").pose, sketch.unit("69th").pose);
    let off = swing(ours.facing(), (theirs.at - ours.at).degrees());
    assert!(off.abs() < 60.0, "the enemy is {off}° from its front:\n{}", sketch.log);
}

#[test]
fn its_orders_and_plans_do_not_depend_on_the_enemys_secrets() {
    let mut sketch = after(GrandManoeuvre::SCENARIOS[2], 2);
    let seen = |it: &Sketch| (thought(&it.battle, 0, 5), it.view(0).offers(Seed::numbered(5, 0)));
    let (before, secrets) = (seen(&sketch), sketch.battle.staffs[1].orders.clone());
    GrandManoeuvre::change_secrets(&mut sketch.battle, SeatId(1), &mut Chance::new(1));
    assert_ne!(sketch.battle.staffs[1].orders, secrets);
    assert_eq!(seen(&sketch), before);
}

#[test]
fn every_order_of_every_plan_is_legal_and_reads_back_from_its_text() {
    let mut checked = 0;
    for (text, bounds) in GrandManoeuvre::SCENARIOS.iter().flat_map(|it| [0, 1, 3].map(|n| (it, n)))
    {
        let battle = after(text, bounds).battle;
        for army in ArmyId::BOTH {
            let (view, field) = (battle.outlook(Some(army)), &battle.field);
            let plans = GrandManoeuvre::intents(&view).into_iter().flat_map(|it| it.tactics);
            for tactic in plans.chain(GrandManoeuvre::tactics(&view, Level::Hard)) {
                let mut plan = Plan::default();
                for order in GrandManoeuvre::orders(&view, &tactic, 0) {
                    let read = orders::parse(field, army, &order.to_string());
                    assert_eq!(read.ok().as_ref(), Some(&order), "{order}");
                    plan = orders::check(field, &plan, &order)
                        .unwrap_or_else(|refused| panic!("{order}: {}", refused.fault));
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 500, "only {checked} orders");
}

#[test]
fn three_plans_of_different_intent_are_drawn_and_described() {
    let view = Sketch::of(&Sketch::scenario("bundenthal")).view(1);
    let advice = view.advice(Seed::numbered(1, 0)).unwrap();
    let mut intents: Vec<_> = advice.offers.iter().map(|(offer, _)| offer.intent).collect();
    intents.sort_unstable();
    assert_eq!(intents, ["Attack", "Caution", "Outflank"]);
    let shown: Vec<_> = advice.offers.iter().map(|(offer, _)| offer.clone()).collect();
    assert_eq!(shown, view.offers(Seed::numbered(1, 0)));
    let pictures = advice.pictures.unwrap();
    for (offer, _) in &advice.offers {
        says(&pictures[0].alt, &format!("Plan {}, {}: Vanguard ", offer.letter, offer.title));
        let typed = offer.draft.lines.join("; ");
        assert_eq!(view.check(&Draft::default(), &typed).unwrap().lines, [typed]);
    }
}

/// How many games `player` wins and loses against `other`, of so many as each side of each battle.
fn record(player: &Player, other: &Player, games: u64) -> [u32; 2] {
    let mut record = [0; 2];
    for (text, side) in GrandManoeuvre::SCENARIOS.iter().flat_map(|it| [(it, 0), (it, 1)]) {
        let scenario = Erased::<GrandManoeuvre>::RULES.read_scenario(text).unwrap();
        let mut players = [player.clone(), other.clone()];
        players.rotate_left(side);
        for game in 0..games {
            let played = play_out(&*scenario, &players, Seed::numbered(2000, game), &mut |_, _| ());
            if let Some(winner) = played.unwrap().winner {
                record[usize::from(winner != scenario.briefing().sides[side].id)] += 1;
            }
        }
    }
    record
}

#[test]
#[ignore = "plays hundreds of games"]
fn balance_normal_beats_easy() {
    let [won, lost] = record(&Player::Bot(Level::Normal), &Player::Bot(Level::Easy), 25);
    assert!(won * 10 >= (won + lost) * 6, "won {won}, lost {lost}");
}

#[test]
#[ignore = "plays hundreds of games"]
fn balance_no_letter_wins_most_games() {
    for letter in Letter::ALL {
        let [won, _] = record(&Player::Plan(letter), &Player::Bot(Level::Normal), 10);
        assert!(won * 100 <= 80 * 45, "{letter} won {won} of 80");
    }
}
