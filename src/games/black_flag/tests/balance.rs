//! Whole missions. `docs/black-flag.md` has the win rates, from `adjutant simulate`.

use super::sketch::scenario;
use crate::dice::{Dice, Seed};
use crate::engine::{Game, SeatId, Viewer};
use crate::games::black_flag::BlackFlag;
use crate::games::black_flag::orders::Plan;

/// The percentage won by a lone pilot who gives the same order in every round.
fn wins(options: &str, order: &str, games: u64) -> u64 {
    let scenario = scenario(options);
    let won = |game: &u64| {
        let mut dice = Dice::new(Seed::numbered(7, *game), 0);
        let (mut board, _) = BlackFlag::start(&scenario, &[SeatId(0)], &mut dice);
        while board.ending.is_none() && !board.is_won() {
            let view = BlackFlag::view(&board, Viewer::Seat(SeatId(0)));
            let plan = BlackFlag::parse(&view, order)
                .and_then(|order| BlackFlag::check(&view, &Plan::default(), &order));
            BlackFlag::apply(&mut board, vec![(SeatId(0), plan.ok().unwrap())], &mut dice);
        }
        board.is_won()
    };
    (0..games).filter(won).count() as u64 * 100 / games
}

#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn a_newcomer_who_only_taps_a_usually_wins_and_hard_is_harder() {
    let (usual, hard) = (wins("solo", "a", 100), wins("hard solo", "a", 100));
    assert!(usual >= 76 && (40..=70).contains(&hard), "{usual}% and {hard}%");
}
