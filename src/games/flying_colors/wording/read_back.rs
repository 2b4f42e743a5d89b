//! A draft read back: what each ship will do, and what may go wrong.

use super::risks::risks;
use super::ships;
use super::signals::signals;
use super::warnings::warnings;
use crate::engine::SeatId;
use crate::games::flying_colors::battle::Lookout;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::captain::Forecast;
use crate::games::flying_colors::helm::hexes_made;
use crate::games::flying_colors::orders::{Plan, Plot};
use crate::games::flying_colors::ship::ShipId;
use crate::text::join;

pub fn read_back(view: &Lookout, draft: &Plan) -> Option<String> {
    let (board, seat, plan) = (&view.board, view.seat?, &draft.over(&view.held));
    let forecast = Forecast::of(board, view.book.as_ref()?, plan);
    let book = &forecast.book;
    let mut lines = signals(board, book, seat);
    let plots = plan.plots.iter().filter(|(id, _)| !board[**id].moved);
    lines.extend(plots.map(|(&id, plot)| ship_order(board, &forecast, id, plot)));
    lines.extend(entry(board, book, plan));
    lines.extend(fleet_orders(board, book, plan));
    lines.extend(pace(board, book, seat, plan));
    let warnings =
        risks(board, plan, &forecast).into_iter().chain(warnings(board, plan, &forecast));
    lines.extend(warnings.map(|warning| format!("⚠ {warning}")));
    lines.extend(this_go(board, book, seat, plan));
    Some(lines.join("\n"))
}

fn ship_order(board: &Board, forecast: &Forecast, ship: ShipId, plot: &Plot) -> String {
    let path = forecast.path(ship);
    let made = path.windows(2).filter(|pair| pair[0].bow != pair[1].bow).count();
    let has_spare = plot.has_steps() && made > hexes_made(&plot.steps);
    let spare = if has_spare { ", and spare MP ahead" } else { "" };
    let end = path.last().filter(|_| plot.steers()).map(|end| format!(" → {end}"));
    let (name, acts) = (&board[ship].name, join(&plot.acts, ", "));
    format!("**{name}**, this turn: {acts}{spare}{}.", end.unwrap_or_default())
}

fn entry(board: &Board, book: &Book, plan: &Plan) -> Option<String> {
    let choice = board.entry_to_choose(book.fleet)?;
    let [first, last] = choice.ends();
    Some(match plan.entry {
        Some(hex) => format!("Your column enters at {hex}."),
        None => format!(
            "Your column enters at {}, unless you order `enter` and a hex from {first} to {last}.",
            choice.through
        ),
    })
}

/// The orders that are for an admiral or the whole fleet, and not for a ship.
fn fleet_orders(board: &Board, book: &Book, plan: &Plan) -> Vec<String> {
    let mut lines = Vec::new();
    let when = if board.round.is_some() { " as each turn begins" } else { "" };
    for (&admiral, kind) in &book.leads {
        lines.push(format!("**{}** leads a {kind}{when}.", board[admiral].name));
    }
    for (given, to) in &plan.gifts {
        let Some(to) = board.officer(*to) else { continue };
        let given = ships(board, book.fleet, given);
        lines.push(format!("**{given}**: handed to the {} once you send.", to.name));
    }
    for (&admiral, &ship) in &plan.flag_shifts {
        lines.push(format!("**{}** shifts to {}.", board[admiral].name, board[ship].name));
    }
    if book.concedes {
        lines.push(
            "⚠ **You concede the battle** at the end of this turn. Ships that cannot get away \
             will strike."
                .to_owned(),
        );
    }
    if !book.move_first {
        lines.push("You move second if you win the initiative.".to_owned());
    }
    lines
}

/// Whether turns will run on.
fn pace(board: &Board, book: &Book, seat: SeatId, plan: &Plan) -> Option<String> {
    let contact = board.tables.plotted.contact;
    if book.runs_on(seat, plan) && board.gap() > contact {
        return Some(format!(
            "`until contact` stands until you are within {contact}: whenever the enemy's does \
             too, turns run on. `one turn` takes it back."
        ));
    }
    (plan.one_turn && book.running_on.contains(&seat)).then(|| "Turns no longer run on.".into())
}

/// At the alternating pace, the ships that sending would move.
fn this_go(board: &Board, book: &Book, seat: SeatId, plan: &Plan) -> Option<String> {
    let round = board.round.as_ref().filter(|_| board.awaited().contains(&seat))?;
    let due = round.taken(board, book, plan);
    let which = match due.ships.len() {
        0 => "no ship yet: those out of command go last".to_owned(),
        1 => format!("**{}**", due.name(board)),
        _ => format!("**{}** ({})", due.name(board), ships(board, book.fleet, &due.ships)),
    };
    Some(format!("This go moves {which}."))
}
