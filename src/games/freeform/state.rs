//! The whole state of a freeform game, and what each viewer may know of it.

use serde::{Deserialize, Serialize};

use super::board::{Board, Move, Team};
use super::decks::{Deck, SeenDeck};
use super::fog::{Fog, Sighting};
use super::grid::Grid;
use super::post::Post;
use crate::engine::engagement::Engagement;
use crate::engine::{Addressed, Audience, Rules, Seat, SeatId};
use crate::map::Backdrop;

/// How many characters of one turn's private messages to the same readers are kept, besides the
/// turn's orders. Each snapshot repeats them, and the log has them all.
const MOST_KEPT: usize = 12_000;

/// The whole state of a game. With what a viewer may not know taken out, it is part of their view.
#[derive(Clone, Default, Serialize, Deserialize)]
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
    /// The order in which the seats take turns. With none, they write together.
    #[serde(default)]
    pub rota: Vec<SeatId>,
    /// The seats that have had their go in this turn.
    #[serde(default)]
    pub been: Vec<SeatId>,
    /// The players' own moves, which wait for the GM.
    #[serde(default)]
    pub plots: Vec<Move>,
    #[serde(default)]
    pub fog: Fog,
    #[serde(default)]
    pub post: Post,
    /// The GM's private notes.
    #[serde(default)]
    pub memos: Vec<String>,
    #[serde(default)]
    pub decks: Vec<Deck>,
    /// Those that are being fought, and how many have ever been ordered.
    #[serde(default)]
    pub battles: Vec<Engagement>,
    #[serde(default)]
    pub battles_ordered: u32,
    #[serde(default)]
    pub winner: Option<Team>,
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
    /// It never holds the fog or the decks, which the next two fields stand for.
    pub known: State,
    pub sightings: Vec<Sighting>,
    pub decks: Vec<SeenDeck>,
    pub seat: Option<SeatId>,
    pub battle_games: &'static [&'static dyn Rules],
}

impl View {
    pub fn is_gm(&self) -> bool {
        self.seat.is_some() && self.seat == self.known.gm()
    }
}

/// Events, in order.
pub type Told = Vec<Addressed<String>>;

impl State {
    pub fn new(seats: Vec<Seat>) -> Self {
        let open = !seats.iter().any(Seat::is_umpires);
        Self { seats, turn: 1, phase: 1, open, ..Self::default() }
    }

    pub fn gm(&self) -> Option<SeatId> {
        self.seats.iter().find(|seat| seat.is_umpires()).map(|seat| seat.id)
    }

    pub fn players(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.seats.iter().filter(|seat| !seat.is_umpires() && !self.resigned.contains(&seat.id))
    }

    pub fn player_ids(&self) -> Vec<SeatId> {
        self.players().map(|seat| seat.id).collect()
    }

    pub fn name(&self, id: SeatId) -> &str {
        self.seats.iter().find(|seat| seat.id == id).map_or("", |seat| &seat.name)
    }

    /// The name of the seat's team, or else its own.
    pub fn side_name(&self, id: SeatId) -> &str {
        self.board.team_of(id).map_or(self.name(id), |team| &team.name)
    }

    /// The players whose orders the turn still waits for, or if they take turns, the next.
    pub fn awaited(&self) -> Vec<SeatId> {
        let mut seats = self.player_ids();
        seats.retain(|seat| !self.been.contains(seat));
        if !self.rota.is_empty() {
            seats.sort_by_key(|seat| {
                self.rota.iter().position(|it| it == seat).unwrap_or(usize::MAX)
            });
            seats.truncate(1);
        }
        seats
    }

    pub fn view(&self, seat: Option<SeatId>) -> View {
        let is_gm = seat.is_some() && seat == self.gm();
        let mut known = Self { fog: Fog::default(), decks: Vec::new(), ..self.clone() };
        if !is_gm {
            known.board = self.board_as_seen(seat);
            known.letters.retain(|it| seat.is_some_and(|seat| it.readers.contains(&seat)));
            known.plots.retain(|plot| seat.is_some() && plot.tag.owner == seat);
            (known.post, known.memos) = (self.post.as_seen(seat), Vec::new());
            known
                .battles
                .iter_mut()
                .flat_map(|it| &mut it.forces)
                .for_each(|it| it.contingents.clear());
        }
        View {
            known,
            sightings: seat.map(|seat| self.fog.seen_by(&self.board, seat)).unwrap_or_default(),
            decks: self.decks.iter().map(|deck| deck.as_seen(seat, is_gm)).collect(),
            seat,
            battle_games: &[],
        }
    }

    /// A spectator's view with every counter and track in it, for when the game is over.
    pub fn unveiled(&self) -> View {
        let mut view = self.view(None);
        view.known.board = self.board.clone();
        view
    }

    fn board_as_seen(&self, seat: Option<SeatId>) -> Board {
        let mut board = self.board.clone();
        board.counters.retain(|counter| self.board.is_known_to(counter, seat));
        board.tracks.retain(|track| self.board.shows_track(track, seat));
        let has_gm = self.gm().is_some();
        for counter in &mut board.counters {
            let is_friend = self.board.are_allies(seat, counter.tag.owner);
            let mut first_seen = std::mem::take(&mut counter.first_seen).into_iter();
            if let Some((_, spot)) = first_seen.find(|(it, _)| Some(*it) == seat && !is_friend) {
                (counter.from, counter.via) = (Some(spot), Vec::new());
            }
            // Who else sees a counter is known only to whoever showed it: the GM, or with no GM its
            // owner.
            let is_own = counter.tag.owner == seat;
            let is_known =
                |other: &SeatId| if is_own { !has_gm } else { Some(*other) == seat && !is_friend };
            counter.seen_by.iter_mut().for_each(|seats| seats.retain(is_known));
        }
        board
    }

    /// An image with no map under it gets a grid of squares, so that counters can be placed on it.
    pub fn lay_backdrop(&mut self, backdrop: &Backdrop) {
        let Some((width, height)) = backdrop.size() else { return };
        if !self.board.has_map() {
            let squares = |side: u32| (side * 20 / width.max(height).max(1)).max(2) as u8;
            let (columns, rows) = (squares(width), squares(height));
            self.board.grid = Some(Grid { columns, rows, ..Grid::default() });
        }
        self.backdrop = Some(backdrop.clone());
    }

    pub fn tell_all(&self, event: String) -> Addressed<String> {
        Addressed { turn: self.turn, audience: Audience::All, event }
    }

    /// The GM is told too.
    pub fn tell_only(&self, seats: &[SeatId], event: String) -> Addressed<String> {
        let audience = Audience::only(seats.iter().copied().chain(self.gm()));
        Addressed { turn: self.turn, audience, event }
    }

    /// Tells them, and keeps it in their view.
    pub fn write_to(&mut self, readers: Vec<SeatId>, text: String) -> Addressed<String> {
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
}
