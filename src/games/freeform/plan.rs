//! One seat's orders as understood.

use super::battles::Clash;
use super::board::{Board, Change, Move, Team};
use super::counter::{Setting, Tag};
use super::decks::CardDeed;
use super::fog::Trails;
use super::post::PostDeed;
use super::state::View;
use crate::engine::SeatId;

/// One seat's checked orders.
#[derive(Clone, Default)]
pub struct Plan {
    pub deeds: Vec<Deed>,
}

/// One order as understood, or one counter's share of it.
#[derive(Clone)]
pub enum Deed {
    Write(String),
    Say(String),
    Tell(Vec<SeatId>, String),
    /// Whether orders are revealed to all, and not to the GM alone.
    Reveal(bool),
    Map(Change),
    /// A player's move, for the GM to judge.
    Plot(Move),
    Accept(Vec<Move>),
    Reject(Vec<Tag>),
    Rota(Vec<SeatId>),
    Win(Team),
    Memo(String),
    Forget(String),
    Post(PostDeed),
    Cards(CardDeed),
    Battle(Box<Clash>),
    /// The battle of this number is to count for nothing.
    Cancel(u32),
}

impl Deed {
    /// Makes whatever change it makes to a board.
    pub fn apply(&self, board: &mut Board) {
        match self {
            Self::Map(change) => board.change(change),
            Self::Accept(moves) => {
                moves.iter().for_each(|it| board.change(&Change::Move(it.clone())))
            }
            Self::Battle(clash) => board.engage(clash),
            Self::Cancel(battle) => board.disengage(*battle),
            _ => {}
        }
    }

    /// Whether it settles what becomes of this counter's plotted move.
    fn overrules(&self, tag: &Tag) -> bool {
        match self {
            Self::Map(Change::Move(Move { tag: it, .. }) | Change::Remove(it)) => it == tag,
            Self::Reject(tags) => tags.contains(tag),
            Self::Accept(moves) => moves.iter().any(|it| it.tag == *tag),
            _ => false,
        }
    }
}

impl Plan {
    /// With more deeds. The GM's own move of a counter replaces its plotted one, whichever of the
    /// two orders comes first.
    pub fn with(&self, more: Vec<Deed>) -> Self {
        let mut deeds = self.deeds.clone();
        for deed in &mut deeds {
            if let Deed::Accept(moves) = deed {
                moves.retain(|it| !more.iter().any(|later| later.overrules(&it.tag)));
            }
        }
        for later in &more {
            if let Deed::Plot(new) = later {
                deeds.retain(|deed| !matches!(deed, Deed::Plot(old) if old.tag == new.tag));
            }
        }
        deeds.extend(more);
        Self { deeds }
    }

    /// The viewer's board, as the plan would leave it.
    pub fn board(&self, view: &View) -> Board {
        let mut board = view.known.board.clone();
        self.deeds.iter().for_each(|deed| deed.apply(&mut board));
        board
    }

    /// The plotted moves that would still wait for the GM, under their counters' latest names.
    pub fn plots(&self, view: &View) -> Vec<Move> {
        let mut plots = view.known.plots.clone();
        plots.retain(|plot| view.known.board.counter(&plot.tag).is_some());
        for deed in &self.deeds {
            plots.retain(|plot| !deed.overrules(&plot.tag));
            match deed {
                Deed::Plot(plot) => plots.push(plot.clone()),
                Deed::Map(Change::Set(tag, settings)) => follow(&mut plots, tag, settings),
                _ => {}
            }
        }
        plots
    }
}

/// A counter that changes hands loses its plotted move.
fn follow(plots: &mut Vec<Move>, tag: &Tag, settings: &[Setting]) {
    let Some(nth) = plots.iter().position(|plot| plot.tag == *tag) else { return };
    for setting in settings {
        match setting {
            Setting::Name(name) => plots[nth].tag.name.clone_from(name),
            Setting::Owner(owner) if *owner != tag.owner => return drop(plots.remove(nth)),
            _ => {}
        }
    }
}

/// Each step of these moves, from where their counters stand.
pub fn trails(board: &Board, moves: &[Move]) -> Trails {
    let trail =
        |it: &Move| Some((it.tag.clone(), board.trail(board.counter(&it.tag)?.at, &it.path)));
    moves.iter().filter_map(trail).collect()
}
