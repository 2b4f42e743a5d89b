//! Games that bots play out with no referee, as `adjutant simulate` does.

use adjutant::internals::engine::Position;
use adjutant::internals::engine::planner::Level;
use adjutant::internals::engine::playout::Player;

use super::*;

fn simulated(id: &str, games: u32, watch: impl FnMut(&str, &dyn Position)) -> Tally {
    let scenario = &*choose(&catalogue(), &[], id).unwrap().scenario;
    let players = vec![Player::Bot(Level::Easy); 2];
    simulate(&Series { scenario, players, games, seed: 1 }, watch, drop).unwrap()
}

#[test]
fn a_simulation_counts_one_wait_for_seats_that_are_asked_together() {
    let mut reports = 0;
    let tally = simulated("duel", 5, |_, _| reports += 1);
    let wins = [("blue".into(), 5), ("red".into(), 0)].into();
    let (mean_turns, mean_waits) = (3.0, 3.0);
    assert_eq!(
        tally,
        Tally { games: 5, finished: 5, wins, draws: 0, mean_turns, mean_waits, ..Tally::default() }
    );
    assert_eq!(reports, 5, "the opening and four steps, of the first game alone");
}

#[test]
fn a_simulation_gives_up_on_a_game_that_never_ends() {
    let tally = simulated("endless", 1, |_, _| ());
    assert_eq!((tally.games, tally.finished, tally.mean_turns), (1, 0, 0.0));
}
