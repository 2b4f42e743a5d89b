//! The position as a viewer knows it: the status, the roster, a counter and the cards.

use super::deeds::route;
use super::{names, printed, tag};
use crate::engine::SeatId;
use crate::games::freeform::board::{Board, Move};
use crate::games::freeform::counter::Counter;
use crate::games::freeform::decks::{Card, SeenDeck};
use crate::games::freeform::fog::{self, Met, Sighting};
use crate::games::freeform::plan::trails;
use crate::games::freeform::state::{Letter, State, View};
use crate::text::{capitalise, count, join, list, shorten};

/// With more counters, the status lists them by side.
const FEW_COUNTERS: usize = 8;
const MOST_MEETINGS: usize = 15;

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

/// All that follows a counter's name.
fn particulars(state: &State, board: &Board, counter: &Counter) -> String {
    let sight = match counter.seen_by.as_deref() {
        None => String::new(),
        Some([]) => ", hidden".into(),
        Some(seats) => format!(", shown to {}", names(state, seats)),
    };
    let mut kinds: Vec<_> = counter.carries.iter().map(|it| &*it.kind).collect();
    kinds.sort_unstable();
    let carried =
        |all: &[&str]| format!(", {}", count(all.len(), all[0].trim_end_matches('s'), all[0]));
    let carried: String = kinds.chunk_by(PartialEq::eq).map(carried).collect();
    let battle = counter.battle().map(|it| format!(", in battle {it}")).unwrap_or_default();
    let printed = printed(&counter.kind, &counter.values);
    format!("at {}{sight}{printed}{carried}{battle}", board.name(counter.at))
}

pub fn counter(state: &State, board: &Board, counter: &Counter) -> String {
    format!("{} {}", tag(state, &counter.tag), particulars(state, board, counter))
}

/// The counter, and a line for each ship or brigade that it carries.
pub fn card(state: &State, it: &Counter) -> String {
    let pieces = it.carries.iter().map(|it| format!("- {}", it.piece));
    join([counter(state, &state.board, it)].into_iter().chain(pieces), "\n")
}

/// "Cavalry (French) at C4, last seen in turn 3".
pub fn sighting(state: &State, it: &Sighting) -> String {
    let (what, kind) = match &it.name {
        Some(name) => (name.clone(), &*it.kind),
        None if it.kind.is_empty() => ("A counter".into(), ""),
        None => (capitalise(&it.kind), ""),
    };
    let side = it.side.map(|seat| format!(" ({})", state.side_name(seat))).unwrap_or_default();
    let when = it.lost.map(|turn| format!(", in turn {turn}")).unwrap_or_default();
    format!("{what}{side} at {}{}{when}", state.board.name(it.at), printed(kind, &it.values))
}

/// "Title: a · b", or nothing if there is nothing to list.
fn line(title: &str, items: impl Iterator<Item = String>) -> Option<String> {
    Some(join(items, " · ")).filter(|all| !all.is_empty()).map(|all| format!("{title}{all}"))
}

fn sightings(view: &View) -> impl Iterator<Item = String> {
    let of = |title, are_marks: bool| {
        let all = view.sightings.iter().filter(|it| it.lost.is_some() == are_marks);
        line(title, all.map(|it| sighting(&view.known, it)))
    };
    of("**In sight**: ", false).into_iter().chain(of("**Last seen**: ", true))
}

/// Each owner who has a counter, team by team, with a heading.
fn owners(state: &State) -> Vec<(Option<SeatId>, String)> {
    let mut owners: Vec<_> = state.board.counters.iter().map(|it| it.tag.owner).collect();
    owners.sort_by_key(|&owner| (owner.is_none(), state.board.side(owner), owner));
    owners.dedup();
    let heading = |seat: SeatId| match state.board.team_of(seat) {
        Some(team) => format!("__{}__ ({})", state.name(seat), team.name),
        None => format!("__{}__", state.name(seat)),
    };
    owners.into_iter().map(|owner| (owner, owner.map_or("__Nobody's__".into(), heading))).collect()
}

fn owned(state: &State, owner: Option<SeatId>) -> impl Iterator<Item = &Counter> {
    state.board.counters.iter().filter(move |counter| counter.tag.owner == owner)
}

/// Every counter of these seats, or of all, a line to each.
pub fn roster(view: &View, seats: Option<&[SeatId]>) -> String {
    let (state, mut lines) = (&view.known, Vec::new());
    let is_wanted =
        |owner: Option<SeatId>| seats.is_none_or(|all| owner.is_some_and(|it| all.contains(&it)));
    for (owner, heading) in owners(state).into_iter().filter(|(owner, _)| is_wanted(*owner)) {
        lines.push(format!(
            "{heading}: {}",
            count(owned(state, owner).count(), "counter", "counters")
        ));
        lines.extend(
            owned(state, owner)
                .map(|it| format!("- {} {}", it.tag.name, particulars(state, &state.board, it))),
        );
    }
    lines.extend(sightings(view).filter(|_| seats.is_none()));
    if lines.is_empty() { "You see no such counters.".into() } else { join(lines, "\n") }
}

/// A line for each place where these moves bring enemies together.
pub fn meetings(state: &State, moves: &[Move]) -> Vec<String> {
    let mut merged: Vec<Move> = Vec::new();
    for later in moves {
        match merged.iter_mut().find(|it| it.tag == later.tag) {
            Some(earlier) => earlier.path.extend(&later.path),
            None => merged.push(later.clone()),
        }
    }
    let mut all = fog::meetings(&state.board, &trails(&state.board, &merged));
    all.sort_by_key(|it| (it.how == Met::Crossing, it.at));
    let place = |here: &[fog::Meeting]| {
        let mut tags: Vec<_> = here.iter().flat_map(|it| &it.tags).collect();
        tags.sort_by_key(|tag| (state.board.side(tag.owner), &tag.name));
        tags.dedup();
        let who = list(tags.into_iter().map(|it| tag(state, it)), "and");
        let how = if here[0].how == Met::Together { "meet" } else { "cross paths" };
        format!("⚔ {who} {how} at {}.", state.board.name(here[0].at))
    };
    let mut lines: Vec<_> =
        all.chunk_by(|a, b| (a.how, a.at) == (b.how, b.at)).map(place).collect();
    let more = lines.split_off(lines.len().min(MOST_MEETINGS)).len();
    lines.extend(
        (more > 0).then(|| format!("⚔ And at {}.", count(more, "more place", "more places"))),
    );
    lines
}

/// What waits for the GM alone: letters on the road, and memos.
fn for_the_gm(state: &State) -> impl Iterator<Item = String> {
    let road = state.post.on_the_road.iter().map(|it| {
        let (number, to, text) = (it.number, state.name(it.to), shorten(&it.text, 160));
        format!("✉ Letter {number} reaches {to} in turn {}. {text}", it.due)
    });
    road.chain((1..).zip(&state.memos).map(|(nth, memo)| format!("📝 Memo {nth}, {memo}")))
}

pub fn status(view: &View) -> String {
    let (state, board) = (&view.known, &view.known.board);
    let readers = if state.open { "all" } else { "the GM" };
    let mut lines = vec![format!("Turn {}. Orders are revealed to {readers}.", state.turn)];
    lines.extend(line(
        "",
        board.teams.iter().map(|it| format!("{}: {}", it.name, names(state, &it.seats))),
    ));
    let lock = |hidden| if hidden { "🔒 " } else { "" };
    let tracks =
        board.tracks.iter().map(|it| format!("{}{} {}", lock(it.hidden), it.title(), it.value));
    lines.extend(line("", tracks));
    if view.is_gm() {
        lines.extend(meetings(state, &state.plots));
    }
    lines.extend(line("⚔ Being fought: ", state.battles.iter().map(|battle| battle.title())));
    lines.extend(state.letters.iter().map(letter));
    lines.extend(for_the_gm(state));
    for (owner, heading) in owners(state) {
        let plots = state.plots.iter().filter(|plot| plot.tag.owner == owner);
        lines.extend(line(&format!("{heading} plots: "), plots.map(|plot| route(board, plot))));
    }
    lines.extend(sightings(view));
    lines.extend(view.decks.iter().map(|deck| tally(state, deck)));
    let own_hand = view.decks.iter().filter(|_| !view.is_gm()).flat_map(|deck| &deck.hands);
    let cards = own_hand.flat_map(|(_, hand)| hand).map(|(_, card)| card.title().to_string());
    lines.extend(line("🔒 Your hand: ", cards));
    if board.counters.len() <= FEW_COUNTERS {
        lines.extend(line("", board.counters.iter().map(|it| counter(state, board, it))));
    } else {
        let brief = |it: &Counter| format!("{} at {}", it.tag.name, board.short_name(it.at));
        let sides = owners(state).into_iter();
        lines.extend(
            sides.filter_map(|(it, head)| line(&format!("{head}: "), owned(state, it).map(brief))),
        );
        lines.push("-# `/unit all` has their values.".into());
    }
    join(lines, "\n")
}

/// How many cards are where.
fn tally(state: &State, deck: &SeenDeck) -> String {
    let held =
        deck.held.iter().map(|(seat, cards)| format!(", {} holds {cards}", state.name(*seat)));
    let (name, held) = (&deck.name, held.collect::<String>());
    format!("🂠 {name}: {} to draw, {} discarded{held}.", deck.left, deck.discards.len())
}

pub const NO_DECK: &str = "There is no deck yet. `/deck new` makes one.";

pub fn decks(view: &View) -> String {
    let titles =
        |cards: &[Card]| cards.iter().map(|card| card.title().to_string()).collect::<Vec<_>>();
    let mut lines = Vec::new();
    for deck in &view.decks {
        lines.push(tally(&view.known, deck));
        lines.extend(line("- Discards: ", titles(&deck.discards).into_iter()));
        lines.extend(line("- Out of the game: ", titles(&deck.out).into_iter()));
    }
    if lines.is_empty() { NO_DECK.into() } else { join(lines, "\n") }
}

pub fn hand(view: &View) -> String {
    let mut lines = Vec::new();
    for deck in &view.decks {
        for (seat, hand) in deck.hands.iter().filter(|(_, hand)| !hand.is_empty()) {
            let whose = if view.seat == Some(*seat) {
                "your"
            } else {
                &format!("{}'s", view.known.name(*seat))
            };
            lines.push(format!("🂠 {}, in {whose} hand:", deck.name));
            lines.extend(hand.iter().map(|(_, card)| format!("- {}", card.in_full())));
        }
    }
    match lines.is_empty() {
        _ if view.decks.is_empty() => NO_DECK.into(),
        true => "You hold no cards. `/deck draw` takes one.".into(),
        false => join(lines, "\n"),
    }
}
