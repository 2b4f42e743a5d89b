//! A freeform game in play: orders are sealed, the GM answers, and the turn goes on.

use serde::{Deserialize, Serialize};

use super::board::{Board, Counter, Grid};
use super::orders::{Deed, Plan};
use super::wording;
use crate::engine::{Addressed, Audience, Seat, SeatId};
use crate::map::Backdrop;
use crate::text::UserText;

/// How many characters of one turn's private messages to the same readers are kept, besides the
/// turn's orders. Each snapshot repeats them, and the log has them all.
const MOST_KEPT: usize = 12_000;

/// The whole state of a game. With what a viewer may not know taken out, it is also their view.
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
    /// The latest of what has been said in private, this turn and last.
    pub letters: Vec<Letter>,
    #[serde(skip)]
    pub backdrop: Option<Backdrop>,
}

/// A private message, and who may read it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Letter {
    pub turn: u32,
    pub readers: Vec<SeatId>,
    pub text: String,
    /// How many came before it, to the same readers in the same turn, that only the log still has.
    #[serde(default)]
    pub earlier: u32,
}

/// What one viewer may know.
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
        Self {
            seats,
            resigned,
            turn: 1,
            phase: 1,
            judging: false,
            open,
            board,
            letters,
            backdrop: None,
        }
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
            view.known
                .letters
                .retain(|letter| seat.is_some_and(|seat| letter.readers.contains(&seat)));
            let has_gm = self.gm().is_some();
            for counter in &mut view.known.board.counters {
                let first_seen = std::mem::take(&mut counter.first_seen);
                if let Some(&(_, cell)) =
                    first_seen.iter().find(|(viewer, _)| Some(*viewer) == seat)
                {
                    counter.from = Some(cell).filter(|cell| *cell != counter.at);
                }
                // Who else sees a counter is known only to whoever showed it: the GM, or with no GM
                // its owner.
                let is_own = counter.tag.owner == seat;
                let is_known = |other: &SeatId| if is_own { !has_gm } else { Some(*other) == seat };
                counter.seen_by.iter_mut().for_each(|seats| seats.retain(is_known));
            }
        }
        view
    }

    /// An image with no grid gets one of squares, so that counters can be placed on it.
    pub fn lay(&mut self, backdrop: &Backdrop) {
        if let Some((width, height)) = backdrop.size() {
            let squares = |side: u32| (side * 20 / width.max(height).max(1)).max(2) as u8;
            self.board.grid.get_or_insert(Grid {
                hexes: false,
                columns: squares(width),
                rows: squares(height),
            });
            self.backdrop = Some(backdrop.clone());
        }
    }

    pub fn tell_all(&self, event: String) -> Addressed<String> {
        Addressed { turn: self.turn, audience: Audience::All, event }
    }

    fn tell_only(&self, seats: &[SeatId], event: String) -> Addressed<String> {
        Addressed {
            turn: self.turn,
            audience: Audience::only(seats.iter().copied().chain(self.gm())),
            event,
        }
    }

    fn write_to(&mut self, readers: Vec<SeatId>, text: String) -> Addressed<String> {
        let told = self.tell_only(&readers, text.clone());
        self.letters.push(Letter { turn: self.turn, readers: readers.clone(), text, earlier: 0 });
        self.thin_out(&readers);
        told
    }

    /// Drops the oldest of these readers' letters beyond [`MOST_KEPT`]. Nobody else's are touched,
    /// so one player's flood neither buries another's note nor shows in their view.
    fn thin_out(&mut self, readers: &[SeatId]) {
        let orders =
            readers.first().map(|&seat| format!("**{}**: ", self.name(seat))).unwrap_or_default();
        let turn = self.turn;
        let is_theirs =
            |it: &Letter| it.turn == turn && it.readers == readers && !it.text.starts_with(&orders);
        loop {
            let mut theirs: Vec<_> =
                self.letters.iter_mut().enumerate().filter(|(_, it)| is_theirs(it)).collect();
            let kept: usize = theirs.iter().map(|(_, it)| it.text.chars().count()).sum();
            match &mut theirs[..] {
                [(at, oldest), (_, next), ..] if kept > MOST_KEPT => {
                    next.earlier += oldest.earlier + 1;
                    let at = *at;
                    self.letters.remove(at);
                }
                _ => return,
            }
        }
    }

    pub fn play(&mut self, plans: Vec<(SeatId, Plan)>) -> Vec<Addressed<String>> {
        let by_gm = plans.iter().any(|(seat, _)| Some(*seat) == self.gm());
        let in_turn = by_gm == self.judging;
        let mut events = Vec::new();
        if in_turn && !by_gm {
            self.board.counters.iter_mut().for_each(Counter::forget_move);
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
    fn deliver(&mut self, seat: SeatId, plan: &Plan, in_turn: bool) -> Option<Addressed<String>> {
        let (name, mut words) = (self.name(seat), String::new());
        for text in plan
            .deeds
            .iter()
            .filter_map(|deed| if let Deed::Write(text) = deed { Some(text) } else { None })
        {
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
        let orders =
            format!("**{name}**: {}", if words.is_empty() { "no orders." } else { &words });
        Some(if self.open { self.tell_all(orders) } else { self.write_to(vec![seat], orders) })
    }

    fn perform(&mut self, seat: SeatId, deed: &Deed) -> Option<Addressed<String>> {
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
                let public = self.board.is_public(change);
                self.board.change(change);
                if public { self.tell_all(words) } else { self.tell_only(&[seat], words) }
            }
        })
    }
}
