//! Whole battles, watched turn by turn. `ADJUTANT_SOAK=200 cargo test whole_games -- --nocapture`
//! plays more, and prints the manual's figures.

use std::collections::BTreeMap;

use super::super::battle::Battle;
use super::super::event::Event;
use super::super::field::Field;
use super::super::geometry::Spot;
use super::super::orders::{self, Plan, Task};
use super::super::rules::skirmish::Fate;
use super::super::scenario::Scenario;
use super::super::unit::{ArmyId, Brigade, BrigadeId, Spirit, UnitId};
use super::super::{GrandManoeuvre, bot};
use super::sketch::Sketch;
use crate::dice::{Dice, Seed};
use crate::games::contract_test::{Chance, Probe, soak};
use crate::map::Vector;

fn games(usual: u64) -> u64 {
    soak().unwrap_or(usual)
}

fn assert_nobody_overlaps(field: &Field, game: u64) {
    for unit in field.on_table() {
        let other = field.occupant(&unit.footprint(), unit.id).map(|other| &other.name);
        assert_eq!(
            other, None,
            "{} game {game}, turn {}: under {}",
            field.terms.title, field.turn, unit.name
        );
        assert!(
            field.ground.clamp(unit.pose.at).distance(unit.pose.at) < 4.0,
            "game {game}: {} is off the table",
            unit.name
        );
    }
}

/// What each brigade is about. An order may change this turns after it was sent.
fn purposes(battle: &Battle) -> BTreeMap<BrigadeId, (Task, Spirit)> {
    let task = |brigade: &Brigade| battle.staffs[brigade.army.index()].orders(brigade.id).task;
    battle
        .field
        .brigades
        .iter()
        .map(|brigade| (brigade.id, (task(brigade), brigade.spirit)))
        .collect()
}

/// Plays a turn at a time, with new orders every third, and counts what happens.
fn watch(
    scenario: &Scenario,
    game: u64,
    mut plan: impl FnMut(&Battle, ArmyId) -> Plan,
    counts: &mut BTreeMap<String, u32>,
) {
    let mut battle = Sketch::of(&scenario.vary("single-turns").unwrap()).battle;
    let mut dice = Dice::new(Seed::numbered(1, game), 0);
    let mut count = |what: String| *counts.entry(what).or_default() += 1;
    let mut steps: BTreeMap<UnitId, Vec<Spot>> = BTreeMap::new();
    let (mut fought, mut maddened) = (false, false);
    while battle.field.ending.is_none() {
        let ordering = battle.field.turn % 3 == 1;
        let plans =
            ArmyId::BOTH.map(|army| if ordering { plan(&battle, army) } else { Plan::default() });
        let before = battle.field.clone();
        let purposes_before = purposes(&battle);
        let events = battle.play(plans, &mut dice);
        let field = &battle.field;
        assert_nobody_overlaps(field, game);
        for told in events {
            match told.event {
                Event::Fought { rolls, flanked, .. } => {
                    fought = true;
                    let margin = rolls[0].total() - rolls[1].total();
                    count("combats".into());
                    for side in (0..2).filter(|&side| flanked[side]) {
                        count("combats on a flank".into());
                        count(format!(
                            "combats on a flank, {}",
                            if margin * [1, -1][side] < 0 { "won" } else { "not won" }
                        ));
                    }
                }
                Event::Duelled { armies, duel, .. } => {
                    for side in (0..2).filter(|&side| duel.fates[side] != Fate::Stands) {
                        count(format!("{} bases lost or driven in", field[armies[side]].name));
                    }
                }
                Event::Sniped { sniping, .. } if sniping.disorders() => {
                    count("disordered by skirmishers".into())
                }
                Event::Fired { fire, .. } => maddened |= fire.after.maddened,
                Event::Escaped { .. } => count("units escaped".into()),
                Event::Rallied { rally, .. } => count(format!(
                    "rallies {}",
                    if rally.succeeded() { "passed" } else { "failed" }
                )),
                _ => {}
            }
        }
        let purposes = purposes(&battle);
        // To go back and forth twice running, with no combat, loss or new order to explain it, is
        // to jitter.
        for unit in field.on_table() {
            let steps = steps.entry(unit.id).or_default();
            let upset = before
                .members(unit.brigade)
                .any(|was| was.fought || was.morale() != field[was.id].morale());
            let redirected = purposes_before.get(&unit.brigade) != purposes.get(&unit.brigade);
            if upset || ordering || redirected {
                steps.clear();
            }
            steps.extend(unit.track.last().zip(unit.track.first()).map(|(to, from)| *to - *from));
            let reverses = |&[a, b]: &[Spot; 2]| {
                a.length().min(b.length()) > 0.5 && a.unit().dot(b.unit()) < -0.7
            };
            if steps.len() == 3 && steps.array_windows().all(reverses) && !unit.formation.is_open()
            {
                println!(
                    "{} game {game}, turn {}: {} jitters: {steps:?}",
                    field.terms.title, field.turn, unit.name
                );
                count("jitters".into());
            }
        }
    }
    count(
        battle
            .field
            .ending
            .and_then(|it| it.winner)
            .map_or("draws".into(), |army| format!("{} wins", battle.field[army].name)),
    );
    for (happened, what) in
        [(fought, "games with formed combat"), (maddened, "games with a maddened unit")]
    {
        happened.then(|| count(what.into()));
    }
}

fn by_the_bot(battle: &Battle, army: ArmyId) -> Plan {
    let orders = bot::orders(&battle.field, &battle.staffs[army.index()]);
    orders.iter().fold(Plan::default(), |plan, order| {
        orders::check(&battle.field, &plan, order).ok().unwrap()
    })
}

#[test]
fn bots_come_to_grips_and_nobody_piles_up_or_jitters() {
    let muskets = Sketch::scenario("vimeiro").vary("no-rifles").unwrap();
    for scenario in ["vimeiro", "schongrabern", "mariazell", "bundenthal"]
        .map(Sketch::scenario)
        .into_iter()
        .chain([muskets])
    {
        let (games, mut counts) = (games(3), BTreeMap::new());
        (0..games).for_each(|game| watch(&scenario, game, by_the_bot, &mut counts));
        println!("{}, rifles {}: {counts:#?}", scenario.id, scenario.opening.field.terms.rifles);
        assert!(u64::from(counts["games with formed combat"]) * 100 >= games * 95);
        assert!(u64::from(counts.get("jitters").copied().unwrap_or(0)) <= games / 50);
    }
}

#[test]
fn no_orders_however_wild_leave_one_unit_on_another() {
    for (id, game) in ["vimeiro", "schongrabern", "mariazell", "bundenthal"]
        .into_iter()
        .flat_map(|id| (0..games(2)).map(move |game| (id, game)))
    {
        let mut chance = Chance::new(game);
        let wild = |battle: &Battle, army| {
            let (field, view) = (&battle.field, battle.outlook(Some(army)));
            (0..12).fold(by_the_bot(battle, army), |plan, _| {
                let order =
                    orders::parse(field, army, &GrandManoeuvre::random_order(&view, &mut chance));
                order.and_then(|order| orders::check(field, &plan, &order)).unwrap_or(plan)
            })
        };
        watch(&Sketch::scenario(id), game, wild, &mut BTreeMap::new());
    }
}
