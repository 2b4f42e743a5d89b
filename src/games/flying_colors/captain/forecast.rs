//! What a plan would do if the enemy stood still and no roll went wrong.

use super::{Captain, Change, Gunner, Hindrance, LIKELY_TACK, order_of_sailing};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::chart::Intent;
use crate::games::flying_colors::helm::Way;
use crate::games::flying_colors::hex::{Berth, Direction};
use crate::games::flying_colors::orders::Plan;
use crate::games::flying_colors::rules::sailing::Mp;
use crate::games::flying_colors::ship::ShipId;

/// What a plan would do if the enemy stood still and no roll went wrong.
pub struct Forecast {
    /// The standing orders, with the plan entered.
    pub book: Book,
    /// Formations that cannot keep their heading, and the one that they will take.
    pub hindered: Vec<(Vec<ShipId>, Hindrance, Direction)>,
    pub intents: Vec<Intent>,
    pub changes: Vec<(ShipId, Change)>,
    /// Plotted shots whose target does not bear, as (firer, target).
    pub blind: Vec<(ShipId, ShipId)>,
    pub out_of_command_now: Vec<ShipId>,
    pub out_of_command_next: Vec<ShipId>,
}

impl Forecast {
    pub fn of(board: &Board, book: &Book, plan: &Plan) -> Self {
        let (mut board, mut book) = (board.clone(), book.clone());
        book.settle_entry(&mut board, plan.entry);
        book.enter(&board, plan);
        let hindered = book.review(&board);
        book.form_commands(&mut board);
        let mut forecast = Self {
            book: book.clone(),
            hindered,
            intents: Vec::new(),
            changes: Vec::new(),
            blind: Vec::new(),
            out_of_command_now: board.out_of_command(book.fleet),
            out_of_command_next: Vec::new(),
        };
        let (commands, others) = order_of_sailing(&board, &book);
        for ship in commands.into_iter().flatten().chain(others) {
            forecast.sail(&mut board, &mut book, plan, ship);
        }
        board.round = None;
        book.form_commands(&mut board);
        forecast.out_of_command_next = board.out_of_command(book.fleet);
        forecast
    }

    /// The berths that a ship would pass through. It is empty if she has moved already.
    pub fn path(&self, ship: ShipId) -> &[Berth] {
        self.intents.iter().find(|intent| intent.ship == ship).map_or(&[], |intent| &intent.path)
    }

    fn sail(&mut self, board: &mut Board, book: &mut Book, plan: &Plan, id: ShipId) {
        let ship = &board[id];
        let plot = plan.plots.get(&id);
        let captain = Captain { board, book, plan, ship, shy: false };
        let steered = plot.is_some_and(|plot| plot.steers());
        let start = captain.helm();
        let helm = match start.tack_hand() {
            Some(hand) if captain.tacks(start) => {
                start.tacked(hand, if steered { Mp::MAX } else { LIKELY_TACK }.min(2))
            }
            _ if plot.is_some_and(|plot| plot.weigh) => start.stopped(),
            _ if start.way == Way::InIrons => start.paying_off(),
            _ => start,
        };
        let (chosen, change) = captain.steer(helm);
        self.changes.extend(change.map(|change| (id, change)));
        let mut path = helm.berths(&chosen.steps);
        let gunner = Gunner { board, book, ship, unsteady: None };
        let mut later = plot.cloned().unwrap_or_default();
        let early = gunner.before_tack(&mut later);
        let (shots, blind) = gunner.schedule(&path, &later.shots);
        self.blind.extend(blind.into_iter().map(|target| (id, target)));
        let unspent = shots
            .iter()
            .filter(|shot| early.iter().all(|it| it.bearing.hand != shot.chance.bearing.hand));
        let early = early.iter().map(|chance| (ship.berth, chance.target));
        let shots = early.chain(unspent.map(|shot| (path[shot.at], shot.chance.target))).collect();
        path.insert(0, ship.berth);
        path.dedup();
        if let Some(line) = book.line_led_by(board, id) {
            book.formations[line].leader_moved(board, &path, steered);
        }
        board[id].berth = chosen.end;
        board[id].moved = true;
        self.intents.push(Intent { ship: id, path, shots });
    }
}
