//! A freeform game in play: orders are sealed, the GM answers, and the turn goes on.

use serde::{Deserialize, Serialize};

use super::board::{Board, Change, Grid, Tag};
use super::orders::{Deed, Plan};
use super::wording;
use crate::engine::{Audience, Seat, SeatId, Told};
use crate::map::Backdrop;
use crate::text::UserText;

/// With what a viewer may not know taken out, it is also their view.
#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub seats: Vec<Seat>,
    pub resigned: Vec<SeatId>,
    pub turn: u32,
    pub phase: u32,
    /// The turn's orders are in, and wait for the GM.
    pub judging: bool,
    /// Orders are revealed to all, and not to the GM alone.
    pub open: bool,
    pub board: Board,
    /// What has been said in private, this turn and last.
    pub letters: Vec<Letter>,
    #[serde(skip)]
    pub backdrop: Option<Backdrop>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Letter {
    pub turn: u32,
    pub readers: Vec<SeatId>,
    pub text: String,
}

pub struct View {
    pub known: State,
    pub seat: Option<SeatId>,
}

impl View {
    pub fn is_gm(&self) -> bool {
        self.seat.is_some() && self.seat == self.known.gm()
    }
}

impl State {
    pub fn new(seats: Vec<Seat>) -> Self {
        let open = !seats.iter().any(Seat::is_umpires);
        let (resigned, board, letters) = Default::default();
        Self { seats, resigned, turn: 1, phase: 1, judging: false, open, board, letters, backdrop: None }
    }

    pub fn gm(&self) -> Option<SeatId> {
        self.seats.iter().find(|seat| seat.is_umpires()).map(|seat| seat.id)
    }

    pub fn players(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.seats.iter().filter(|seat| !seat.is_umpires() && !self.resigned.contains(&seat.id))
    }

    pub fn name(&self, id: SeatId) -> &str {
        self.seats.iter().find(|seat| seat.id == id).map_or("", |seat| &seat.name)
    }

    pub fn view(&self, seat: Option<SeatId>) -> View {
        let mut view = View { known: self.clone(), seat };
        if !view.is_gm() {
            view.known.board.counters.retain(|counter| counter.is_seen_by(seat));
            view.known.letters.retain(|letter| seat.is_some_and(|seat| letter.readers.contains(&seat)));
            // Who else can see a counter is its owner's business.
            for counter in view.known.board.counters.iter_mut().filter(|counter| counter.tag.owner != seat) {
                counter.seen_by.iter_mut().for_each(|seats| seats.retain(|other| Some(*other) == seat));
            }
        }
        view
    }

    /// An image with no grid gets one of squares, so that counters can be placed on it.
    pub fn lay(&mut self, backdrop: &Backdrop) {
        if let Some((width, height)) = backdrop.size() {
            let squares = |side: u32| (side * 20 / width.max(height).max(1)).max(2) as u8;
            self.board.grid.get_or_insert(Grid { hexes: false, columns: squares(width), rows: squares(height) });
            self.backdrop = Some(backdrop.clone());
        }
    }

    pub fn tell_all(&self, event: String) -> Told<String> {
        Told { turn: self.turn, audience: Audience::All, event }
    }

    fn tell_only(&self, seats: &[SeatId], event: String) -> Told<String> {
        Told { turn: self.turn, audience: Audience::only(seats.iter().copied().chain(self.gm())), event }
    }

    fn write_to(&mut self, readers: Vec<SeatId>, text: String) -> Told<String> {
        let told = self.tell_only(&readers, text.clone());
        self.letters.push(Letter { turn: self.turn, readers, text });
        told
    }

    pub fn play(&mut self, plans: Vec<(SeatId, Plan)>) -> Vec<Told<String>> {
        let by_gm = plans.iter().any(|(seat, _)| Some(*seat) == self.gm());
        let in_turn = by_gm == self.judging;
        let mut events = Vec::new();
        if in_turn && !by_gm {
            self.board.counters.iter_mut().for_each(|counter| counter.from = None);
            if !self.open {
                events.push(self.tell_all("The orders are with the GM, in **My view**.".into()));
            }
        }
        for (seat, plan) in plans {
            if !by_gm {
                events.extend(self.deliver(seat, &plan, in_turn));
            }
            events.extend(plan.deeds.iter().filter_map(|deed| self.perform(seat, deed)));
        }
        if in_turn {
            if by_gm {
                events.push(self.tell_all(format!("The GM has finished with turn {}.", self.turn)));
            }
            self.phase += 1;
            self.judging = !by_gm && self.gm().is_some();
            self.turn += u32::from(!self.judging);
            self.letters.retain(|letter| letter.turn + 1 >= self.turn);
        }
        events
    }

    /// A player's words: the turn's orders, or out of turn a note to the GM.
    fn deliver(&mut self, seat: SeatId, plan: &Plan, in_turn: bool) -> Option<Told<String>> {
        let (name, mut words) = (self.name(seat), String::new());
        for text in plan.deeds.iter().filter_map(|deed| if let Deed::Write(text) = deed { Some(text) } else { None }) {
            let joint = match words.chars().next_back() {
                None => "",
                Some('.' | '!' | '?' | ':' | ',') => " ",
                Some(_) => "; ",
            };
            words += &format!("{joint}{}", UserText::new(text));
        }
        if !in_turn {
            let note = format!("**{name}** to the GM: {words}");
            return (!words.is_empty()).then(|| self.write_to(vec![seat], note));
        }
        let orders = format!("**{name}**: {}", if words.is_empty() { "no orders." } else { &words });
        Some(if self.open { self.tell_all(orders) } else { self.write_to(vec![seat], orders) })
    }

    fn perform(&mut self, seat: SeatId, deed: &Deed) -> Option<Told<String>> {
        let words = wording::deed(self, deed);
        Some(match deed {
            Deed::Write(_) => return None,
            Deed::Say(_) => self.tell_all(words),
            Deed::Tell(seats, _) => self.write_to(seats.clone(), words),
            Deed::Reveal(open) => {
                self.open = *open;
                self.tell_all(words)
            }
            Deed::Map(change) => {
                let is_public = |board: &Board, tag: &Tag| board.counter(tag).is_some_and(|it| it.seen_by.is_none());
                let was_public = matches!(change, Change::Remove(tag) if is_public(&self.board, tag));
                self.board.change(change);
                let public = match change {
                    Change::Grid(_) => true,
                    Change::Remove(_) => was_public,
                    Change::Place(counter) => counter.seen_by.is_none(),
                    Change::Move(tag, _) | Change::Show(tag, _) => is_public(&self.board, tag),
                };
                if public { self.tell_all(words) } else { self.tell_only(&[seat], words) }
            }
        })
    }
}
