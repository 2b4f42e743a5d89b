//! Whole missions and careers. With `--nocapture` these print the figures in
//! `docs/contributors/balance.md`.

use super::career::slip;
use super::sketch::scenario;
use crate::dice::{Dice, Seed};
use crate::engine::planner::{Level, plan_of, think};
use crate::engine::playout::bots_seed;
use crate::engine::{Career, CareerData, Game, Phase, SeatId, Viewer};
use crate::games::black_flag::board::Board;
use crate::games::black_flag::career::{Logbook, Slip};
use crate::games::black_flag::scenario::Scenario;
use crate::games::black_flag::{BlackFlag, enlist};

const SEED: u64 = 1000;
/// Each harder contract, with what a career buys from its pay before flying it.
const LADDER: [(&str, &[&str]); 3] = [
    ("ore-run", &["laser for fins", "armour"]),
    ("blockade", &["gunship", "armour"]),
    ("bullion", &["armour"]),
];

/// Every seat flies a copy of this career's ship.
fn mission(options: &str, book: &Logbook) -> Scenario {
    let (scenario, career) = (scenario(options), CareerData::of(book));
    (0..scenario.seats).fold(scenario, |it, seat| enlist(&it, SeatId(seat), &career).unwrap())
}

/// Flies it to its end. The `player` is `normal`, or the order that every pilot always gives.
fn fly(scenario: &Scenario, player: &str, seed: Seed) -> Board {
    let mut dice = Dice::new(seed, 0);
    let seats: Vec<_> = (0..scenario.seats).map(SeatId).collect();
    let (mut board, _) = BlackFlag::start(scenario, &seats, &mut dice);
    while let Some(seat) = board.awaited().first().map(|pilot| pilot.seat) {
        let view = BlackFlag::view(&board, Viewer::Seat(seat));
        let orders = match Level::named(player) {
            Some(it) => think::<BlackFlag>(&view, it, bots_seed(seed, Phase(board.phase), seat)),
            None => vec![BlackFlag::parse(&view, player).ok().unwrap()],
        };
        BlackFlag::apply(&mut board, vec![(seat, plan_of::<BlackFlag>(&view, &orders))], &mut dice);
    }
    board
}

/// As a percentage.
fn wins(scenario: &Scenario, player: &str, games: u64) -> f64 {
    let won = |game: &u64| fly(scenario, player, Seed::numbered(SEED, *game)).is_won();
    (0..games).filter(won).count() as f64 * 100.0 / games as f64
}

#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn a_newcomer_who_only_taps_a_usually_wins_and_hard_is_harder() {
    let [usual, hard] = ["solo", "hard solo"].map(|it| wins(&scenario(it), "a", 100));
    assert!(usual >= 76.0 && (40.0..=70.0).contains(&hard), "{usual}% and {hard}%");
}

#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn the_first_contract_is_gentle_whatever_a_lone_pilot_taps() {
    let solo = scenario("solo");
    let (letters, good) =
        (["a", "b", "c"].map(|it| wins(&solo, it, 300)), wins(&solo, "normal", 50));
    println!("solo: letters {letters:.0?}, normal {good:.0}");
    assert!(letters.iter().all(|&it| it > 70.0) && good > 90.0);
}

/// With the ship that a career has by then, and with a new Fighter.
fn no_letter_wins_most_and_good_play_does(crew: &str, letter_games: u64, bot_games: u64) {
    let (mut book, mut misses) = (Logbook::begin(), Vec::new());
    for (contract, purchases) in LADDER {
        book.settle(slip(&book, 100_000)).unwrap();
        purchases.iter().for_each(|item| drop(book.buy(item).unwrap()));
        for (ship, book) in [("career", &book), ("new", &Logbook::begin())] {
            let scenario = mission(&format!("{contract} {crew}"), book);
            let letters = ["a", "b", "c"].map(|letter| wins(&scenario, letter, letter_games));
            let good = wins(&scenario, "normal", bot_games);
            let row = format!("{contract} {crew}, {ship}: letters {letters:.0?}, normal {good:.0}");
            println!("{row}");
            if letters.iter().any(|&it| it > 50.0) || ship == "career" && good <= 50.0 {
                misses.push(row);
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn the_harder_contracts_take_good_play_alone() {
    no_letter_wins_most_and_good_play_does("solo", 300, 100);
}

#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn the_harder_contracts_take_good_play_from_a_pair() {
    no_letter_wins_most_and_good_play_does("pair", 200, 60);
}

#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn the_harder_contracts_take_good_play_from_three_or_four() {
    no_letter_wins_most_and_good_play_does("trio", 100, 25);
    no_letter_wins_most_and_good_play_does("", 100, 25);
}

/// The missions that a lone pilot flies who moves up after each win, until the buyout is paid.
fn career(number: u64) -> u64 {
    let (mut book, mut ladder, mut contract) = (Logbook::begin(), LADDER.iter(), "");
    for flown in 1..100 {
        let scenario = mission(&format!("{contract} solo"), &book);
        let board = fly(&scenario, "normal", Seed::numbered(2 * SEED + number, flown));
        book.settle(Slip::of(&board, &board.pilots[0]).unwrap()).unwrap();
        if board.is_won()
            && let Some((next, purchases)) = ladder.next()
        {
            contract = next;
            purchases.iter().for_each(|item| drop(book.buy(item).unwrap()));
        }
        if book.clone().buy("pay all").is_ok_and(|said| said.contains("you retire free")) {
            return flown;
        }
    }
    100
}

#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn a_career_takes_about_a_dozen_missions() {
    let mut careers: Vec<u64> = (0..20).map(career).collect();
    careers.sort_unstable();
    let mean = careers.iter().sum::<u64>() as f64 / careers.len() as f64;
    println!("careers: {careers:?}, mean {mean:.1}");
    assert!((10.0..=14.0).contains(&mean));
}
