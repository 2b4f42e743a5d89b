//! The admiral who thinks, and the plans that he offers.

use super::sketch::{BRITISH, FRENCH, Sketch};
use crate::dice::{Dice, Seed};
use crate::engine::planner::{Adviser, Advises, Level, Plannable, think};
use crate::engine::playout::{Player, play_out};
use crate::engine::{Erased, Game};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::battle::Battle;
use crate::games::flying_colors::book::Conduct;
use crate::games::flying_colors::orders::{Item, SailOrder, Signal};
use crate::games::flying_colors::ship::FleetId;
use crate::text::join;

const NORMAL: Player = Player::Bot(Level::Normal);

fn thought(sketch: &Sketch, fleet: FleetId) -> String {
    let view = sketch.battle.lookout_of(fleet);
    join(think::<FlyingColors>(&view, Level::Normal, Seed::numbered(1, 1)), "; ")
}

#[test]
fn his_orders_repeat_for_a_seed_and_owe_nothing_to_the_enemys() {
    let plain = Sketch::sadras_at_range_3();
    let mut told = plain.clone().french("all: withdraw, hold fire, move second");
    told.standing("heros");
    let orders = thought(&plain, BRITISH);
    assert_eq!(thought(&told, BRITISH), orders);
    plain.british(&orders);
}

#[test]
fn he_does_not_leave_a_battle_that_he_has_not_fought() {
    let orders = thought(&Sketch::sadras_at_range_3(), FRENCH);
    assert!(!orders.contains("withdraw") && !orders.contains("keep away"), "{orders}");
}

#[test]
fn he_brings_to_action_a_fleet_that_only_carries_on() {
    let sadras = Erased::<FlyingColors>::RULES.read_scenario(FlyingColors::SCENARIOS[0]).unwrap();
    let players = [NORMAL, Player::Orders("pass".into())];
    let game = play_out(&*sadras, &players, Seed::numbered(1, 0), &mut |_, _| ()).unwrap();
    assert_eq!(game.winner.as_deref(), Some("british"));
}

#[test]
fn he_gathers_his_fleet_on_one_enemy_and_does_not_come_into_action_under_full_sail() {
    let mut sketch = Sketch::sadras();
    while sketch.board().gap() > 10 {
        let orders = thought(&sketch, FRENCH);
        sketch = sketch.french(&orders).send_seeded(1);
    }
    let orders = thought(&sketch, FRENCH);
    let mut sketch = sketch.french(&orders);
    let [van, rear] = ["heros", "brillant"].map(|ship| sketch.standing(ship));
    assert!(van.target.is_some() && van.target == rear.target, "{orders}");
    assert_eq!(van.sail, SailOrder::Plain);
}

#[test]
fn he_reads_the_enemys_signal_from_how_his_ships_moved() {
    let raking = Sketch::sadras_at_range_3().french("all: rake").send_seeded(1);
    for (sketch, conduct) in
        [(Sketch::sadras(), Conduct::KeepStation), (raking, Conduct::Rake(None))]
    {
        let sketch = sketch.send_seeded(1);
        let (view, sphinx) = (sketch.battle.lookout_of(BRITISH), sketch.ship("sphinx").id);
        let guess = |seed| FlyingColors::guess(&view, &mut Dice::scratch(seed));
        let is_right = |it: &Battle| it.books[FRENCH.index()][sphinx].conduct == conduct;
        let right = (0..20).map(guess).filter(is_right).count();
        assert!(right > 10, "{conduct:?}: {right} of 20");
    }
}

#[test]
fn in_action_he_steers_ships_by_orders_that_a_player_could_type() {
    let sketch = Sketch::sadras_at_range_3().french("all: rake").send_seeded(1);
    let orders = thought(&sketch, BRITISH);
    assert!(orders.contains(": to "), "{orders}");
    sketch.british(&orders);
}

#[test]
fn ships_told_to_rake_work_up_to_a_line_that_sails_on_to_windward() {
    let mut sketch = Sketch::sadras().british("all: rake, full sail");
    for _ in 0..9 {
        sketch = sketch.send_seeded(1);
    }
    assert!(sketch.board().gap() <= 10, "{}", sketch.board().gap());
}

#[test]
fn he_offers_three_plans_of_different_intent_whose_orders_can_be_typed() {
    for sketch in [Sketch::sadras(), Sketch::sadras_at_range_3()] {
        let view = sketch.battle.lookout_of(FRENCH);
        let advice = (Adviser::<FlyingColors>::ERASED.advice)(&view, Seed::numbered(1, 1));
        let mut intents = Vec::from_iter(advice.offers.iter().map(|(offer, _)| offer.intent));
        intents.sort_unstable();
        assert_eq!(intents, ["Attack", "Caution", "Manoeuvre"]);
        let picture = &advice.pictures.unwrap()[0];
        for (offer, forecast) in advice.offers {
            sketch.clone().french(&offer.draft.lines.join("; "));
            assert!(picture.alt.contains(&format!("Plan {}: {}.", offer.letter, offer.title)));
            assert!(forecast.gain >= 0.0 && forecast.loss >= 0.0, "{forecast:?}");
        }
    }
}

#[test]
fn a_plan_that_makes_no_signal_of_a_course_yet_says_so() {
    let view = Sketch::sadras().battle.lookout_of(BRITISH);
    let tactics = FlyingColors::intents(&view).into_iter().flat_map(|intent| intent.tactics);
    let (mut waiting, mut acting) = (0, 0);
    for tactic in tactics {
        let orders = FlyingColors::orders(&view, &tactic, 0);
        let mut items = orders.iter().flat_map(|order| &order.items);
        let steers = items.any(|item| matches!(item, Item::Signal(Signal::Course(_))));
        let title = FlyingColors::title(&view, &tactic);
        assert_eq!(title.starts_with("Hold your course; later"), !steers, "{title}");
        *if steers { &mut acting } else { &mut waiting } += 1;
    }
    assert!(waiting > 0 && acting > 0);
}

/// The games of Sadras that `player` wins and loses against `rival`, with so many on each side.
fn record(player: &Player, rival: &Player, games: u64) -> [usize; 2] {
    let sadras = Erased::<FlyingColors>::RULES.read_scenario(FlyingColors::SCENARIOS[0]).unwrap();
    let mut record = [0, 0];
    for (side, players) in [("british", [player, rival]), ("french", [rival, player])] {
        for seed in (0..games).map(|nth| Seed::numbered(1000, nth)) {
            let game = play_out(&*sadras, &players.map(Player::clone), seed, &mut |_, _| ());
            game.unwrap().winner.inspect(|winner| record[usize::from(*winner != side)] += 1);
        }
    }
    record
}

#[test]
#[ignore = "a balance run"]
fn balance_the_normal_admiral_beats_the_easy_one_two_times_in_three() {
    let [won, lost] = record(&NORMAL, &Player::Bot(Level::Easy), 30);
    assert!(won >= 2 * lost, "{won} to {lost}");
}

/// The aim is 30%, and 60 games may be out by 10 points.
#[test]
#[ignore = "a balance run"]
fn balance_one_order_to_rake_wins_no_more_than_two_games_in_five() {
    let order = "all: rake, fire hull within 8, grapple at will, full sail until contact";
    let [won, _] = record(&Player::Orders(order.into()), &NORMAL, 30);
    assert!(won <= 24, "{won} of 60");
}
