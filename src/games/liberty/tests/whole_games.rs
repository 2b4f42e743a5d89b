//! Whole games, by the bot and by chance.

use super::*;
use crate::games::contract_test::soak;
use crate::games::liberty::bot;
use crate::games::liberty::force::View;
use crate::games::liberty::orders::Order;

pub type Player = fn(&View, &mut Dice) -> Vec<Order>;

pub const BOT: Player = |view, _| bot::orders(view);

/// Orders picked blind from all that is suggested, for as long as they are legal.
pub const RANDOM: Player = |view, dice| {
    let (ideas, mut plan, mut orders) = (orders::suggest(view, ""), Plan::default(), Vec::new());
    for _ in 0..8 {
        let text = &ideas[dice.draw(ideas.len() as u32, "") as usize].order;
        let order =
            orders::parse(view, text).unwrap_or_else(|refused| panic!("{text}: {}", refused.fault));
        if let Ok(longer) = orders::check(view, &plan, &order) {
            plan = longer;
            orders.push(order);
        }
    }
    orders
};

/// Plays a game to its end, showing `watch` each position.
pub fn play(seed: u64, players: Both<Player>, mut watch: impl FnMut(&State)) -> Option<Army> {
    let (mut dice, mut whim) =
        (Dice::new(Seed::numbered(seed, 0), 0), Dice::new(Seed::numbered(seed, 1), 0));
    let (mut state, _) = State::start(&setup(), &mut dice);
    while !matches!(state.board.stage, Stage::Over { .. }) {
        assert!(state.board.phase < 300, "game {seed} does not end");
        watch(&state);
        let plan = |army| {
            let view = state.view(Some(army));
            let add = |plan, order: Order| orders::check(&view, &plan, &order).ok().unwrap();
            (army, players[army](&view, &mut whim).into_iter().fold(Plan::default(), add))
        };
        let plans =
            Army::BOTH.into_iter().filter(|&army| state.board.asks(army)).map(plan).collect();
        state.apply(plans, &mut dice);
    }
    state.board.setup.winner(state.board.score())
}

/// `ADJUTANT_SOAK` raises it.
pub fn games(usual: u64) -> u64 {
    soak().unwrap_or(usual)
}

#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn balance_the_bot_beats_random_play_four_times_in_five_on_either_side() {
    for army in Army::BOTH {
        let players = Both::from_fn(|side| if side == army { BOT } else { RANDOM });
        let decided: Vec<Army> =
            (0..games(30)).filter_map(|seed| play(seed, players, |_| {})).collect();
        let won = decided.iter().filter(|&&winner| winner == army).count();
        println!(
            "the {army} bot won {won} of {} decided games, out of {}",
            decided.len(),
            games(30)
        );
        assert!(decided.len() as u64 * 2 >= games(30) && won * 5 >= decided.len() * 4);
    }
}

#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn balance_each_side_wins_a_tenth_of_the_games_between_bots() {
    let winners: Vec<_> = (0..100).map(|seed| play(seed, Both::from_fn(|_| BOT), |_| {})).collect();
    for army in Army::BOTH {
        assert!(winners.iter().filter(|&&winner| winner == Some(army)).count() >= 10, "{army}");
    }
}

#[test]
fn random_play_never_leaves_a_block_where_the_rules_forbid() {
    use crate::games::liberty::setup::Kind;
    for seed in 0..games(30) {
        play(seed, Both::from_fn(|_| RANDOM), |State { board, forces, .. }| {
            let setup = &*board.setup;
            for (block, hex) in forces.british.on_map().chain(forces.american.on_map()) {
                let label = &setup[block.id];
                assert!((1..=label.max).contains(&block.strength), "game {seed}: {}", label.name);
                assert!(
                    (label.kind != Kind::Warship || setup[hex].port)
                        && (label.kind != Kind::Indian || setup[hex].wild)
                );
                assert!(
                    !board.holds(label.army.enemy(), hex) || board.battle(hex).is_some(),
                    "game {seed}"
                );
            }
            assert!(board.battles.is_empty() || board.weather != Weather::SevereStorms);
        });
    }
}

#[test]
fn the_bot_takes_a_key_town_that_is_left_open() {
    for (army, blocks, british_towns) in [
        (American, "St. Johns: Gates; Boston: Howe", 1),
        (American, "Chaudiere: Arnold; Boston: Howe", 1),
        (British, "St. Johns: Carleton; Falmouth: Stark", 3),
        (British, "Oswego: Butler; Falmouth: Stark", 3),
    ] {
        let mut campaign = Campaign::sketch(army, blocks);
        campaign.order(army, &join(bot::orders(&campaign.state.view(Some(army))), "; "));
        assert_eq!(campaign.state.board.score().towns, british_towns, "{blocks}");
    }
}

#[test]
fn the_bot_makes_for_quarters_before_the_winter() {
    let mut campaign =
        Campaign::sketch(American, "Coos: Gates; Sacandaga: Clinton; Quebec: Grey").in_turn(4);
    campaign.turn(&join(bot::orders(&campaign.state.view(Some(American))), "; "), "");
    says(&campaign.send(&[(British, ""), (American, "")]), "The Americans disband nothing");
}
