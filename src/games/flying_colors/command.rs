//! Forming commands: which ships each admiral leads this turn.

use super::board::{Board, Command, CommandKind};
use super::ship::{Admiral, AdmiralId, FleetId, ShipId};

/// In order of seniority, each admiral takes the kind that `chosen` names, or else whichever gives
/// him more ships.
pub fn form(board: &Board, fleet: FleetId, chosen: impl Fn(AdmiralId) -> Option<CommandKind>) -> Vec<Command> {
    let mut commands: Vec<Command> = Vec::new();
    for admiral in board.by_seniority(fleet) {
        let taken = |ship: ShipId| commands.iter().any(|command| command.ships.contains(&ship));
        if taken(admiral.aboard) || !board[admiral.aboard].is_fighting() {
            continue;
        }
        let his_to_lead = |ship: ShipId| ship == admiral.aboard || board.admirals_aboard(ship).next().is_none();
        let free =
            board.ids(|ship| ship.fleet == fleet && ship.is_fighting() && his_to_lead(ship.id) && !taken(ship.id));
        let (formation, group) = (formation(board, admiral, &free), group(board, admiral, &free));
        let bigger = if group.len() > formation.len() { CommandKind::Group } else { CommandKind::Formation };
        let kind = chosen(admiral.id).unwrap_or(bigger);
        let ships = if kind == CommandKind::Group { group } else { formation };
        commands.push(Command { admiral: admiral.id, kind, ships });
    }
    commands
}

fn group(board: &Board, admiral: &Admiral, free: &[ShipId]) -> Vec<ShipId> {
    let flagship = board[admiral.aboard].berth;
    free.iter().copied().filter(|&ship| board[ship].berth.distance(flagship) <= admiral.range).collect()
}

fn formation(board: &Board, admiral: &Admiral, free: &[ShipId]) -> Vec<ShipId> {
    let heading = board[admiral.aboard].berth.heading;
    let mut members = vec![admiral.aboard];
    let mut next = 0;
    while let Some(&member) = members.get(next) {
        next += 1;
        for &ship in free {
            let berth = board[ship].berth;
            let linked = berth.distance(board[member].berth) <= board.tables.command.formation_link;
            if berth.heading == heading && linked && !members.contains(&ship) {
                members.push(ship);
            }
        }
    }
    members.sort();
    members
}
