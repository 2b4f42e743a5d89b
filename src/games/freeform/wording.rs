//! A freeform game in words.

use super::board::{Change, Counter, Tag};
use super::orders::{Deed, Plan};
use super::turn::{Letter, State, View};
use crate::engine::SeatId;
use crate::text::{UserText, count, join, list};

fn names(state: &State, seats: &[SeatId]) -> String {
    list(seats.iter().map(|seat| state.name(*seat)), "and")
}

fn tag(state: &State, Tag { name, owner }: &Tag) -> String {
    owner.map_or(name.clone(), |owner| format!("{name} ({})", state.name(owner)))
}

pub fn deed(state: &State, deed: &Deed) -> String {
    match deed {
        Deed::Write(text) => UserText::new(text).to_string(),
        Deed::Say(text) => format!("**GM**: {}", UserText::new(text)),
        Deed::Tell(seats, text) => {
            format!("**GM** to {}: {}", names(state, seats), UserText::new(text))
        }
        Deed::Reveal(open) => {
            format!("Orders will be revealed to {}.", if *open { "all" } else { "the GM alone" })
        }
        Deed::Map(Change::Grid(grid)) => format!("The map is {grid}."),
        Deed::Map(Change::Place(Counter { tag: it, at, seen_by, .. })) => {
            format!(
                "{} is placed at {at}{}.",
                tag(state, it),
                if seen_by.is_some() { ", hidden" } else { "" }
            )
        }
        Deed::Map(Change::Move(it, to)) => format!("{} moves to {to}.", tag(state, it)),
        Deed::Map(Change::Remove(it)) => format!("{} is removed.", tag(state, it)),
        Deed::Map(Change::Show(it, seats)) => match seats.as_deref() {
            None => format!("{} is shown to all.", tag(state, it)),
            Some([]) => format!("{} is hidden.", tag(state, it)),
            Some(seats) => format!("{} is shown only to {}.", tag(state, it), names(state, seats)),
        },
    }
}

pub fn read_back(view: &View, plan: &Plan) -> String {
    let state = &view.known;
    let fate = match (view.is_gm(), state.judging) {
        (true, true) => format!("Sending ends turn {}.", state.turn),
        (true, false) => "The players go on with their orders meanwhile.".into(),
        (false, true) => "It goes to the GM as a private note.".into(),
        (false, false) => {
            format!("Read by {} once everyone has sent.", if state.open { "all" } else { "the GM" })
        }
    };
    let (mut board, mut lines) = (state.board.clone(), Vec::new());
    for it in &plan.deeds {
        let is_public = match it {
            Deed::Write(_) => state.open && !state.judging,
            Deed::Say(_) | Deed::Reveal(_) => true,
            Deed::Tell(..) => false,
            Deed::Map(change) => board.is_public(change),
        };
        if let Deed::Map(change) = it {
            board.change(change);
        }
        lines.push(format!(
            "- {} {}",
            if is_public { "📢 Public:" } else { "🔒" },
            deed(state, it)
        ));
    }
    lines.extend(plan.deeds.is_empty().then(|| "Nothing written.".into()));
    let may_be_cut =
        plan.deeds.array_windows().any(|pair| matches!(pair, [Deed::Tell(..), Deed::Say(_)]));
    let hint = if may_be_cut {
        " A `;` or a new line ends a letter, unless it is in quotation marks."
    } else {
        ""
    };
    format!("{}\n-# {fate}{hint}", join(lines, "\n"))
}

fn letter(Letter { turn, text, earlier, .. }: &Letter) -> String {
    let earlier = match earlier {
        0 => String::new(),
        _ => format!(
            "🔒 `/game log turn:{turn}` has {}.\n",
            count(*earlier, "earlier message", "earlier messages")
        ),
    };
    format!("{earlier}🔒 Turn {turn}, {text}")
}

pub fn counter(view: &View, counter: &Counter) -> String {
    let sight = match counter.seen_by.as_deref() {
        None => String::new(),
        Some([]) => ", hidden".into(),
        Some(seats) => format!(", shown to {}", names(&view.known, seats)),
    };
    format!("{} at {}{sight}", tag(&view.known, &counter.tag), counter.at)
}

pub fn status(view: &View) -> String {
    let state = &view.known;
    let head = format!(
        "Turn {}. Orders are revealed to {}.",
        state.turn,
        if state.open { "all" } else { "the GM" }
    );
    let letters = state.letters.iter().map(letter);
    let counters = Some(join(state.board.counters.iter().map(|it| counter(view, it)), " · "))
        .filter(|all| !all.is_empty());
    join([head].into_iter().chain(letters).chain(counters), "\n")
}
