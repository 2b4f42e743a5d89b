//! The bot admiral. He makes the same signals that a player could, from the same view.

use super::board::Board;
use super::orders::{Course, FireOrder, Item, Order, SailOrder, Signal, Who};
use super::ship::FleetId;

pub fn orders(board: &Board, fleet: FleetId) -> Vec<Order> {
    let who = Who::all(board, fleet);
    if who.ships.is_empty() || board.ending.is_some() {
        return Vec::new();
    }
    let items = vec![
        Course::Engage(3).into(),
        Signal::Sail(SailOrder::FullUntilContact).into(),
        Signal::Fire(FireOrder { aim: None, within: Some(6) }).into(),
        Signal::Board(true).into(),
        Item::UntilContact(board.gap() > board.tables.plotted.contact),
    ];
    vec![Order { who, items }]
}
