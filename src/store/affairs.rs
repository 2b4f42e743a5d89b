//! What is kept of the running of a game, as one JSON column.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{ChannelId, Clock, UserId};
use crate::engine::{Cast, Report, SeatId};
use crate::map::Backdrop;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Affairs {
    /// Added to the rules' count of phases, so that after a rewind no old button fits again.
    pub phase_shift: u32,
    /// When the present question was put.
    pub asked_at: i64,
    /// If the seats are not the scenario's own.
    pub cast: Option<Cast>,
    /// The ids of the scenario's options that were taken.
    pub variants: Vec<String>,
    /// The file of a scenario that is not built in, until the game starts and has its own copy.
    pub scenario_file: Option<String>,
    /// The campaign that its result counts toward.
    pub campaign: Option<super::GameId>,
    /// Which of its battles a game of several is in, and the thread where that is posted.
    pub chapter: Option<String>,
    pub venue: Option<ChannelId>,
    /// It has a table of its own.
    #[serde(skip)]
    pub backdrop: Option<Backdrop>,
    pub clock: Option<Clock>,
    /// Seats whose drafts would now do something other than what was last read back.
    pub outdated: BTreeSet<SeatId>,
    /// Whose career each seat's result goes into.
    pub enlisted: BTreeMap<SeatId, UserId>,
    /// Deadlines missed running.
    pub misses: BTreeMap<SeatId, u32>,
    /// When each seat was first waited for in vain, if its player has not been heard from since.
    pub silent_since: BTreeMap<SeatId, i64>,
    /// The allowance of a clock that has been taken away, which the players were promised.
    pub last_allowance: Option<i64>,
    /// The dice drawn for rolls beside the game: by seat's name, for the GM, and for all spectators together.
    pub rolled: BTreeMap<String, u64>,
    /// How many of its battles are in the campaign's journal.
    pub journalled: usize,
    /// Until when.
    pub away: BTreeMap<UserId, i64>,
    /// By side, and each battle's under `#` and its id. `None` while it is being opened.
    pub threads: BTreeMap<String, Option<ChannelId>>,
    pub motions: Vec<Motion>,
    /// How many there have been, so that each has a number of its own.
    pub motions_made: u32,
    /// GMs who have acted for a seat, and so know its secrets.
    pub confidants: Vec<(UserId, SeatId)>,
    pub last_reports: Vec<Report>,
    /// The first and last turn of their log entries.
    pub last_turns: (u32, u32),
}

/// Something proposed, which waits to be confirmed or agreed to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Motion {
    pub number: u32,
    pub by: UserId,
    pub measure: Measure,
    pub turn: u32,
    pub phase: u32,
    /// Its proposer has confirmed it, and the channel has been asked.
    pub tabled: bool,
    /// The sides that have agreed.
    pub agreed: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Rewind {
        turn: u32,
        number: u32,
    },
    Edit {
        text: String,
    },
    Table {
        title: String,
        csv: String,
    },
    /// `contested` if the seat's side must agree.
    Replace {
        seat: SeatId,
        user: Option<UserId>,
        bot: bool,
        contested: bool,
    },
    Draw,
    Force,
    /// A clock with less time than the players were promised.
    Clock(Clock),
    End {
        winner: Option<String>,
        reason: Option<String>,
    },
}
