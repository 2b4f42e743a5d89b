//! What orders do, for the read-back and the log.

use super::position::meetings;
use super::{names, printed, tag};
use crate::engine::engagement::Force;
use crate::engine::names::fold;
use crate::engine::words::strip_done;
use crate::games::freeform::board::{Board, Change, Move, Spotting};
use crate::games::freeform::counter::{Counter, Setting};
use crate::games::freeform::grid::Grid;
use crate::games::freeform::places::Spot;
use crate::games::freeform::plan::{Deed, Plan};
use crate::games::freeform::post::PostDeed;
use crate::games::freeform::state::{State, View};
use crate::text::{UserText, count, join, list};

/// The board is as it was before the deed.
pub fn deed(state: &State, board: &Board, deed: &Deed) -> String {
    match deed {
        Deed::Write(text) => UserText::new(text).to_string(),
        Deed::Say(text) => format!("**GM**: {}", UserText::new(text)),
        Deed::Tell(seats, text) => {
            format!("**GM** to {}: {}", names(state, seats), UserText::new(text))
        }
        Deed::Reveal(open) => {
            format!("Orders will be revealed to {}.", if *open { "all" } else { "the GM alone" })
        }
        Deed::Map(it) => change(state, board, it),
        Deed::Plot(plot) => format!("Plotted: {}.", route(board, plot)),
        Deed::Accept(moves) => {
            format!("{} accepted.", count(moves.len(), "plotted move is", "plotted moves are"))
        }
        Deed::Reject(tags) => {
            format!("No move is made by {}.", list(tags.iter().map(|tag| &tag.name), "or"))
        }
        Deed::Rota(rota) if rota.is_empty() => "The seats write their orders together.".into(),
        Deed::Rota(rota) => {
            format!(
                "The seats take turns: {}.",
                join(rota.iter().map(|it| state.name(*it)), ", then ")
            )
        }
        Deed::Win(team) => format!("The game ends in a win for {}.", team.name),
        Deed::Memo(text) => format!("**GM** to self: {}", UserText::new(text)),
        Deed::Forget(memo) => format!("Forgotten: {memo}"),
        Deed::Post(it) => post(state, it),
        Deed::Cards(_) => String::new(),
        Deed::Battle(clash) => {
            let force = |it: &Force| {
                let leaders = list(it.contingents.iter().map(|it| &it.leader), "and");
                format!("{leaders} ({}: {})", clash.kind, it.pieces().count())
            };
            let [attacker, defender] = clash.engagement.forces.each_ref().map(force);
            format!(
                "⚔ **{}** opens in a thread: {attacker} against {defender}.",
                clash.engagement.title()
            )
        }
        Deed::Cancel(number) => format!("Battle {number} is cancelled, and counts for nothing."),
    }
}

fn post(state: &State, deed: &PostDeed) -> String {
    match *deed {
        PostDeed::Send { .. } => String::new(),
        PostDeed::Speed(None) => "Letters arrive at once.".into(),
        PostDeed::Speed(Some(speed)) => {
            format!("Couriers carry letters {} a turn.", count(speed, "step", "steps"))
        }
        PostDeed::Delay(number, turns) => {
            format!("Letter {number} is delayed by {}.", count(turns, "turn", "turns"))
        }
        PostDeed::Lose(number) => format!("Letter {number} is lost."),
        PostDeed::Redirect(number, to) => format!("Letter {number} goes to {}.", state.name(to)),
        PostDeed::Deliver(number) => format!("Letter {number} is delivered now."),
    }
}

/// "to D4 via C3".
fn way(board: &Board, path: &[Spot]) -> String {
    let Some((end, turns)) = path.split_last() else { return String::new() };
    let via = list(turns.iter().map(|spot| board.short_name(*spot)), "and");
    format!("to {}{}{via}", board.name(*end), if turns.is_empty() { "" } else { " via " })
}

/// "Guards to D4 via C3, 3 hexes".
pub fn route(board: &Board, Move { tag, path }: &Move) -> String {
    let length = board.counter(tag).and_then(|counter| board.length(counter.at, path));
    format!("{} {}, {}", tag.name, way(board, path), length.as_deref().unwrap_or("by no link"))
}

pub fn change(state: &State, board: &Board, change: &Change) -> String {
    let pairs = |links: &[(Spot, Spot)]| {
        join(links.iter().map(|&(a, b)| board.short_name(a) + "–" + &board.short_name(b)), ", ")
    };
    match change {
        Change::Grid(None) => "The map has no grid.".into(),
        Change::Grid(Some(grid)) => format!("The map is {}{}.", grid.describe(), grid_notes(*grid)),
        Change::Fit(fit) => {
            let cells = fit.map(|(cell, _)| board.short_name(Spot::Cell(cell)));
            format!("The grid is fitted to the image by {}.", list(cells, "and"))
        }
        Change::Places(places) => {
            let cell = |spot: Spot| Some(format!(" ({})", board.grid?.name(spot.cell()?)));
            let all = places.iter().map(|it| it.name.clone() + &cell(it.spot).unwrap_or_default());
            format!("On the map: {}.", list(all, "and"))
        }
        Change::Link(links) => format!("Linked: {}.", pairs(links)),
        Change::Unlink(links) => format!("No longer linked: {}.", pairs(links)),
        Change::Place(it) => format!(
            "{} is placed at {}{}{}.",
            tag(state, &it.tag),
            board.name(it.at),
            if it.seen_by.is_some() { ", hidden" } else { "" },
            printed(&it.kind, &it.values)
        ),
        Change::Move(it) => format!("{} moves {}.", tag(state, &it.tag), way(board, &it.path)),
        Change::Set(it, settings) => {
            let changes = board.counter(it).map(|old| changes(state, old.clone(), settings));
            format!("{}: {}.", tag(state, it), changes.unwrap_or_default())
        }
        Change::Carry(it, all) if all.is_empty() => format!("{} carries nothing.", tag(state, it)),
        Change::Carry(it, all) => {
            format!("{} carries {}.", tag(state, it), join(all.iter().map(|it| &it.piece), ", "))
        }
        Change::Remove(it) => format!("{} is removed.", tag(state, it)),
        Change::Show(it, seats) => match seats.as_deref() {
            None => format!("{} is shown to all.", tag(state, it)),
            Some([]) => format!("{} is hidden.", tag(state, it)),
            Some(seats) => format!("{} is shown only to {}.", tag(state, it), names(state, seats)),
        },
        Change::Team(team) if team.seats.is_empty() => {
            format!("{} is no longer a team.", team.name)
        }
        Change::Team(team) => format!("Team {} is {}.", team.name, names(state, &team.seats)),
        Change::Track(track, adds) => match board.track(track).map(|old| old.value) {
            Some(old) => {
                let new = track.value.saturating_add(if *adds { old } else { 0 });
                format!("{}: {old} → {new}.", track.title())
            }
            None => format!("{}: {}, on a new track.", track.title(), track.value),
        },
        Change::DropTrack(track) => format!("{} is no longer kept.", track.title()),
        Change::Spotting(None) => "Spotting is off.".into(),
        Change::Spotting(Some(rule)) => spotting(*rule),
    }
}

fn grid_notes(grid: Grid) -> String {
    let shifted = if grid.pointy { "the first row indented" } else { "the first column low" };
    let notes = [
        (grid.pointy, "points up"),
        (grid.first_shifted, shifted),
        (grid.rows_first, "named row first"),
        (grid.upward, "counted from the bottom"),
        (grid.undrawn, "not drawn"),
    ];
    notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| format!(", {note}")).collect()
}

fn spotting(Spotting { sight, names, values }: Spotting) -> String {
    let told = ["place", "side", "kind"].into_iter();
    let told = told.chain(names.then_some("name")).chain(values.then_some("values"));
    let unsighted = if sight == 0 { "its own place".into() } else { format!("{sight} far") };
    format!(
        "Spotting is on: a counter sees the {} of hidden enemies within its sight. One with no \
         sight sees {unsighted}.",
        list(told, "and")
    )
}

fn changes(state: &State, mut counter: Counter, settings: &[Setting]) -> String {
    let mut told = Vec::new();
    for setting in settings {
        let old = counter.clone();
        counter.set(setting);
        told.push(match setting {
            Setting::Value(name, _) | Setting::Add(name, _) | Setting::Drop(name) => {
                match (old.value(name), counter.value(name)) {
                    (Some(old), Some(new)) => format!("{name} {old} → {new}"),
                    (None, Some(new)) => format!("{name} {new}, a new value"),
                    (_, None) => format!("no {name}"),
                }
            }
            Setting::Kind(kind) if kind.is_empty() => "of no kind".into(),
            Setting::Kind(kind) => format!("now {kind}"),
            Setting::Name(name) => format!("now called {name}"),
            Setting::Owner(seat) => {
                format!("passes to {}", seat.map_or("nobody", |it| state.name(it)))
            }
        });
    }
    told.join(", ")
}

fn is_public(state: &State, board: &Board, deed: &Deed) -> bool {
    match deed {
        Deed::Write(_) => state.open && !state.judging,
        Deed::Say(_) | Deed::Reveal(_) | Deed::Rota(_) | Deed::Win(_) => true,
        Deed::Post(PostDeed::Speed(_)) | Deed::Battle(_) | Deed::Cancel(_) => true,
        Deed::Map(change) => board.is_public(change),
        _ => false,
    }
}

/// What sending does to the turn.
fn effect_of_sending(view: &View) -> String {
    let (state, readers) = (&view.known, if view.known.open { "all" } else { "the GM" });
    let is_due = view.seat.is_some_and(|seat| state.awaited().contains(&seat));
    match (view.is_gm(), state.judging) {
        (true, true) => format!("Sending ends turn {}.", state.turn),
        (true, false) => "The players go on with their orders meanwhile.".into(),
        (false, false) if is_due && state.rota.is_empty() => {
            format!("Read by {readers} once everyone has sent.")
        }
        (false, false) if is_due => format!("Read by {readers} at once. Sending ends your go."),
        _ if state.gm().is_none() => "It is not your go, but this takes effect at once.".into(),
        _ => "It goes to the GM as a private note.".into(),
    }
}

pub fn read_back(view: &View, plan: &Plan) -> String {
    let (state, mut board, mut lines) = (&view.known, view.known.board.clone(), Vec::new());
    let (mut moved, mut notes) = (Vec::new(), Vec::new());
    for it in &plan.deeds {
        let mut is_public = is_public(state, &board, it);
        if let Deed::Write(_) = it {
            is_public &=
                state.gm().is_none() || view.seat.is_some_and(|it| state.awaited().contains(&it));
        }
        let mark = if is_public { "📢 Public:" } else { "🔒" };
        lines.push(format!("- {mark} {}", deed(state, &board, it)));
        match it {
            Deed::Map(Change::Move(it)) => moved.push(it.clone()),
            Deed::Accept(all) => moved.extend(all.iter().cloned()),
            Deed::Map(Change::Fit(_)) => notes.push("`/preview` shows the fit.".to_owned()),
            Deed::Map(Change::Spotting(Some(_))) => notes.extend(in_plain_sight(&board)),
            _ => {}
        }
        it.apply(&mut board);
    }
    lines.extend(plan.deeds.is_empty().then(|| "Nothing written.".into()));
    if view.is_gm() && state.judging {
        lines.extend(meetings(state, &moved));
        let left = plan.plots(view).len();
        let moves = count(left, "plotted move is", "plotted moves are");
        lines.extend((left > 0).then(|| format!("⚠ {moves} not accepted, and will lapse.")));
    }
    if plan.deeds.array_windows().any(|pair| matches!(pair, [Deed::Tell(..), Deed::Say(_)])) {
        notes.push("A `;` or a new line ends a letter, unless it is in quotation marks.".into());
    }
    notes.extend(plan.deeds.last().and_then(taken_as_words).map(String::from));
    format!(
        "{}\n-# {}",
        join(lines, "\n"),
        join([effect_of_sending(view)].into_iter().chain(notes), " ")
    )
}

/// A hint for words that may have been meant as a command.
fn taken_as_words(deed: &Deed) -> Option<&'static str> {
    let (Deed::Write(text) | Deed::Say(text) | Deed::Tell(_, text) | Deed::Memo(text)) = deed
    else {
        return None;
    };
    if ["undo", "cancel", "clear"].contains(&fold(text).trim_matches(['/', '!'])) {
        return Some("That last word is taken as text. `/undo` takes back a line of a draft.");
    }
    strip_done(text).1.then_some("That last word is taken as text. A closing `; done` sends.")
}

fn in_plain_sight(board: &Board) -> Option<String> {
    let open = board.counters.iter().filter(|it| it.seen_by.is_none() && !it.is_fixed()).count();
    let counters = count(open, "counter that is", "counters that are");
    (open > 0).then(|| format!("All still see the {counters} not hidden. `hide all` hides them."))
}
