//! Both fleets, ship by ship.

use crate::engine::{Roster, UnitState};
use crate::games::flying_colors::board::{Board, TieKind};
use crate::games::flying_colors::helm::Way;
use crate::games::flying_colors::ship::{Colours, FleetId, Presence, Ship};

pub fn rosters(board: &Board) -> Vec<Roster> {
    FleetId::BOTH.map(|fleet| roster(board, fleet)).into()
}

fn roster(board: &Board, fleet: FleetId) -> Roster {
    let side = board.fleet(fleet).nation.to_string();
    let mut roster = Roster { side, measure: "hull left", ..Roster::default() };
    for ship in board.ships.iter().filter(|ship| ship.fleet == fleet) {
        match absence(ship) {
            Some(why) => roster.absent.push((why.into(), ship.name.to_string())),
            None => roster.units.push(fighting(board, ship)),
        }
    }
    roster
}

fn absence(ship: &Ship) -> Option<&'static str> {
    Some(match (ship.presence, ship.colours) {
        (Presence::Sunk { .. }, _) if ship.is_battery() => "Silenced",
        (Presence::Sunk { .. }, _) => "Sunk",
        (_, Colours::Struck) => "Struck",
        (_, Colours::Prize(holder)) if holder == ship.fleet => "Retaken",
        (_, Colours::Prize(_)) => "Taken",
        (Presence::Exited, _) => "Left the battle",
        (Presence::Entering { .. } | Presence::Awaited(_), _) => "Yet to enter",
        (Presence::OnMap, _) => return None,
    })
}

fn fighting(board: &Board, ship: &Ship) -> UnitState {
    let is_tied = |kind| board.tied_to(ship.id).any(|(_, tie)| tie == kind);
    let words = |facts: &[(bool, &str)]| -> Vec<String> {
        facts.iter().filter(|(holds, _)| *holds).map(|(_, word)| (*word).to_owned()).collect()
    };
    let may_strike = board.is_vulnerable(ship) && !ship.is_battery();
    let mut state = words(&[
        (may_strike, "may strike"),
        (ship.is_damaged() && !may_strike, "damaged"),
        (ship.dismasted, "dismasted"),
        (ship.burning, "on fire"),
        (ship.aground.is_some(), "aground"),
        (is_tied(TieKind::Grappled), "grappled"),
        (is_tied(TieKind::Fouled), "fouled"),
    ]);
    state.extend(board.admirals_aboard(ship.id).map(|admiral| format!("⚑ {}", admiral.name)));
    let mut detail = words(&[
        (Way::of(board, ship) == Way::InIrons, "in irons"),
        (board.is_out_of_command(ship.id), "out of command"),
    ]);
    if ship.rigging_hits > 0 && !ship.dismasted {
        let masts = board.tables.damage.dismasted_at;
        let rigging = format!("rigging {}/{masts}", board.rigging_left(ship));
        // With her hull whole, nothing else would show that she is hurt.
        if ship.hull_hits == 0 { &mut state } else { &mut detail }.insert(0, rigging);
    }
    let left = u8::try_from(ship.hull_left()).unwrap_or(0);
    UnitState { name: ship.name.to_string(), left, full: ship.hull_capacity(), state, detail }
}
