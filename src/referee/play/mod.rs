//! Running a game: what more than one command does to it, and what follows from that.
//!
//! Each module imports only those listed after it.

pub mod follow_up;

pub mod battles;
pub mod league;
pub mod tabletop;

pub mod proposals;

pub mod crew;
pub mod deadline;

pub mod lobby;

pub mod orders;

pub mod plans;
pub mod powers;

pub mod corrections;

pub mod advance;

pub mod consent;

pub mod seats;

pub mod clock;

pub mod campaign;
pub mod ratings;
pub mod results;

pub mod absence;
pub mod careers;
pub mod log;
pub mod panel;
pub mod replay;
pub mod report;
pub mod rolls;
pub mod scenarios;
pub mod standings;
pub mod threads;

pub mod films;
