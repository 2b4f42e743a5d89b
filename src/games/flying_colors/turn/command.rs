//! Forming commands: which ships each admiral leads this turn.

use crate::games::flying_colors::board::{Board, Command, CommandKind};
use crate::games::flying_colors::ship::{Admiral, AdmiralId, FleetId, Ship, ShipId};

/// In order of seniority, each admiral takes the kind that `chosen` names, or else whichever gives
/// him more ships.
pub fn form(
    board: &Board,
    fleet: FleetId,
    chosen: impl Fn(AdmiralId) -> Option<CommandKind>,
) -> Vec<Command> {
    let mut commands: Vec<Command> = Vec::new();
    for admiral in board.by_seniority(fleet) {
        let taken = |ship: ShipId| commands.iter().any(|command| command.ships.contains(&ship));
        if taken(admiral.aboard) || !answers(&board[admiral.aboard]) {
            continue;
        }
        let his_to_lead =
            |ship: ShipId| ship == admiral.aboard || board.admirals_aboard(ship).next().is_none();
        let free = board.ids(|ship| {
            ship.fleet == fleet && answers(ship) && his_to_lead(ship.id) && !taken(ship.id)
        });
        let (formation, group) = (formation(board, admiral, &free), group(board, admiral, &free));
        let bigger =
            if group.len() > formation.len() { CommandKind::Group } else { CommandKind::Formation };
        let kind = chosen(admiral.id).unwrap_or(bigger);
        let ships = if kind == CommandKind::Group { group } else { formation };
        commands.push(Command { admiral: admiral.id, kind, ships });
    }
    commands
}

/// She is fighting, or in a column that is coming onto the map.
fn answers(ship: &Ship) -> bool {
    (ship.is_fighting() && !ship.is_battery()) || ship.entry().is_some()
}

fn group(board: &Board, admiral: &Admiral, free: &[ShipId]) -> Vec<ShipId> {
    let flagship = board[admiral.aboard].berth;
    let in_sight = |ship: ShipId| board[ship].is_on_map() && board[admiral.aboard].is_on_map();
    let in_range =
        |ship: ShipId| in_sight(ship) && board[ship].berth.distance(flagship) <= admiral.range;
    free.iter().copied().filter(|&ship| ship == admiral.aboard || in_range(ship)).collect()
}

fn formation(board: &Board, admiral: &Admiral, free: &[ShipId]) -> Vec<ShipId> {
    let heading = board[admiral.aboard].berth.heading;
    let mut members = vec![admiral.aboard];
    let mut next = 0;
    while let Some(&member) = members.get(next) {
        next += 1;
        for &ship in free {
            let (berth, theirs, rule) =
                (board[ship].berth, board[member].berth, &board.tables.command);
            let linked = match (board[ship].entry(), board[member].entry()) {
                (None, None) => {
                    berth.heading == heading && berth.distance(theirs) <= rule.formation_link
                }
                (None, Some(entry)) => {
                    berth.heading == heading && berth.distance_to(entry) <= rule.entry_link
                }
                (Some(entry), None) => theirs.distance_to(entry) <= rule.entry_link,
                (Some(entry), Some(other)) => entry == other,
            };
            if linked && !members.contains(&ship) {
                members.push(ship);
            }
        }
    }
    members.sort();
    members
}
