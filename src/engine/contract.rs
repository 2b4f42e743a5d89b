//! The one trait that a rule system implements.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    Briefing, CareerData, Careers, Cast, Procedure, Refusal, Report, ScenarioError, Seat, SeatId, Shortcuts, Standing,
    Suggestion, Told, Variant, Viewer,
};
use crate::dice::Dice;
use crate::map::{Backdrop, DrawError, Picture};
use crate::tables::Table;

/// A rule system.
///
/// Only [`Game::start`] and [`Game::apply`] see the dice, and only they, a seat's resigning or
/// return, and a GM's edits change the state. Whatever a player reads is made from a [`Game::View`] or
/// from an event meant for them, so it cannot hold another seat's secret.
pub trait Game: 'static {
    /// As in a scenario file's `game` key: `flying-colors`.
    const ID: &'static str;
    const TITLE: &'static str;
    /// The text of each built-in scenario file.
    const SCENARIOS: &'static [&'static str];
    /// The game's page of the manual. `/rules` offers each `##` section as a topic.
    const MANUAL: &'static str;
    /// Raise this when [`Game::State`] changes shape, and teach [`Game::upgrade`] the step.
    const SNAPSHOT_VERSION: u32;
    /// What `/umpire` offers. Each calls the same functions as [`Game::apply`].
    const PROCEDURES: &'static [Procedure] = &[];
    /// Orders are free text, in which a closing `done` may be just a word, and an example is never
    /// what was meant.
    const PROSE: bool = false;
    /// What people keep from game to game: [`super::CareersOf`] the game's [`super::Career`].
    const CAREERS: Option<&'static dyn Careers> = None;

    type Scenario: Send + Sync;
    /// Everything, with the game's own copy of its scenario and tables.
    type State: Serialize + DeserializeOwned + Send + Sync;
    /// What one viewer may know.
    type View: Send + Sync;
    /// One order as understood. What it displays parses back to the same order.
    type Order: Display;
    /// One seat's legal orders, taken together. The default is "carry on", which is always legal.
    type Plan: Default;
    /// What is wrong with an order, as a sentence for the player.
    type Fault: Display;
    /// Something that happened, holding all that is needed to word it.
    type Event;

    fn read_scenario(text: &str) -> Result<Self::Scenario, ScenarioError>;
    fn briefing(scenario: &Self::Scenario) -> Briefing;

    /// The file of one scenario that plays these in a row and carries the forces over, if they are its own kind.
    fn link(_title: &str, _scenarios: &[&str]) -> Option<String> {
        None
    }

    /// The scenario with other seats.
    fn recast(_scenario: &Self::Scenario, _cast: &Cast) -> Result<Self::Scenario, Refusal> {
        Err(Refusal::new("This scenario has seats of its own. Leave out `seats:`."))
    }

    /// The options that may be taken at `/game new`.
    fn variants(_scenario: &Self::Scenario) -> Vec<Variant> {
        Vec::new()
    }

    /// The scenario with one more of its [`Game::variants`] taken. They come in the order offered.
    fn vary(_scenario: &Self::Scenario, _id: &str) -> Result<Self::Scenario, Refusal> {
        Err(Refusal::new("This scenario has no options."))
    }

    /// The scenario with a player's career brought to this seat, or `None` if the seat is to play without it.
    fn enlist(_scenario: &Self::Scenario, _seat: SeatId, _career: &CareerData) -> Option<Self::Scenario> {
        None
    }

    /// The [`super::Career::Slip`] of an enlisted seat, once the game has ended.
    fn pay_slip(_state: &Self::State, _seat: SeatId) -> Option<CareerData> {
        None
    }

    /// What `/table` offers, made from the data that the rules use. The error is a fault in that data.
    fn tables() -> Result<Vec<Table>, ScenarioError> {
        Ok(Vec::new())
    }

    /// Sets up for the `seats` that are taken and plays on to the first question.
    fn start(scenario: &Self::Scenario, seats: &[SeatId], dice: &mut Dice) -> (Self::State, Vec<Told<Self::Event>>);

    /// Brings a snapshot of version `from` up by one version.
    fn upgrade(from: u32, _snapshot: serde_json::Value) -> Result<serde_json::Value, String> {
        Err(format!("{} never had a version {from}", Self::TITLE))
    }

    fn standing(state: &Self::State) -> Standing;

    /// Which of its battles a game of several is in. Each is given a thread of its own.
    fn chapter(_state: &Self::State) -> Option<String> {
        None
    }

    /// A public sentence for each of its battles that has ended, in order, with its name and result.
    fn chapter_results(_state: &Self::State) -> Vec<String> {
        Vec::new()
    }

    fn view(state: &Self::State, viewer: Viewer) -> Self::View;

    /// How many bytes of `text` its first order takes. A `;`, a new line or nothing must follow them.
    fn order_length(_view: &Self::View, text: &str) -> Result<usize, Refusal> {
        Ok(super::words::plain_length(text))
    }

    /// How each line opens that gives this seat's own words, in a game that keeps any.
    fn bylines(_seat: &str) -> Vec<String> {
        Vec::new()
    }

    /// Reads one order.
    fn parse(view: &Self::View, text: &str) -> Result<Self::Order, Refused<Self>>;

    /// The plan with one more order in it. A seat that is not awaited is asked too, so that a game
    /// can take standing orders out of turn and refuse the rest.
    fn check(view: &Self::View, plan: &Self::Plan, order: &Self::Order) -> Result<Self::Plan, Refused<Self>>;

    /// Plays checked orders and goes on to the next question. It cannot refuse: an order that a
    /// roll makes impossible lapses as an event.
    fn apply(state: &mut Self::State, plans: Vec<(SeatId, Self::Plan)>, dice: &mut Dice) -> Vec<Told<Self::Event>>;

    /// The seat gives up. The game ends unless its side can go on without it.
    fn resign(state: &mut Self::State, seat: SeatId) -> Vec<Told<Self::Event>>;

    /// Brings a seat that resigned back into a game that goes on. A refusal changes nothing.
    fn reinstate(_state: &mut Self::State, seat: &Seat) -> Result<Vec<Told<Self::Event>>, Refusal> {
        Err(Refusal::new(format!("{} left the map on resigning, so there is nothing to command.", seat.name)))
    }

    /// An example of each kind of edit that a GM may make, from a spectator's view.
    fn edits(_view: &Self::View) -> Vec<Suggestion> {
        Vec::new()
    }

    /// What a GM's edit would do, as a sentence for the channel. It is judged from a spectator's view,
    /// so that neither that nor a refusal can tell a GM who plays any secret.
    fn check_edit(_view: &Self::View, _text: &str) -> Result<String, Refusal> {
        Err(Refusal::new(format!("A position of {} cannot be edited. `/gm rewind` takes back a mistake.", Self::TITLE)))
    }

    /// Makes an edit that [`Game::check_edit`] has passed.
    fn edit(_state: &mut Self::State, _text: &str) {}

    /// The tables that a GM may replace, as this game has them now. They are public.
    fn house_tables(_state: &Self::State) -> Vec<Table> {
        Vec::new()
    }

    /// Takes the cells of `house` for the one of [`Game::house_tables`] that has this title.
    fn replace_table(_state: &mut Self::State, _title: &str, _house: &Table) -> Result<(), Refusal> {
        Err(Refusal::new(format!("{} has no table that can be replaced.", Self::TITLE)))
    }

    /// Takes a GM's image as the map. It is no part of a snapshot, and is laid again after each load.
    fn lay_backdrop(_state: &mut Self::State, _backdrop: &Backdrop) -> Result<(), Refusal> {
        Err(Refusal::new(format!("{} draws its own map.", Self::TITLE)))
    }

    /// Orders for the viewer's seat, from the view alone.
    fn autopilot(view: &Self::View) -> Vec<Self::Order>;

    /// Orders that might follow from `typed`, best first; with nothing typed, a tour of what can
    /// be done. Those that [`Game::check`] refuses are left out for the game.
    fn suggest(view: &Self::View, typed: &str) -> Vec<Suggestion>;

    /// A spectator's go on the channel's post, and act for whoever presses them.
    fn shortcuts(view: &Self::View) -> Shortcuts;

    /// What the plan will do, with any warnings.
    fn read_back(view: &Self::View, plan: &Self::Plan) -> String;

    /// The position in a few lines.
    fn status(view: &Self::View) -> String;

    /// The accounts of a game of several battles, in words and as a chart.
    fn ledger(_view: &Self::View) -> Option<(String, Result<Picture, DrawError>)> {
        None
    }

    /// The names that [`Game::unit`] and [`Game::focus`] know.
    fn unit_names(view: &Self::View) -> Vec<String>;
    fn unit(view: &Self::View, name: &str) -> Result<String, Self::Fault>;

    /// What a close-up is centred on.
    type Focus;
    fn focus(view: &Self::View, typed: &str) -> Result<Self::Focus, Self::Fault>;
    fn draw(view: &Self::View, framing: Framing<'_, Self>) -> Result<Vec<Picture>, DrawError>;

    /// The account of public `events`, from a spectator's view after them.
    fn report(view: &Self::View, events: &[&Told<Self::Event>]) -> Report;

    /// The event's log entry: its dice, each modifier by name and the table's cell.
    fn explain(event: &Self::Event) -> Option<String>;
}

/// A fault, and an order near to what was meant. The order is typed so that it can be checked
/// before it is offered.
pub struct Refused<G: Game + ?Sized> {
    pub fault: G::Fault,
    pub instead: Option<G::Order>,
}

/// What to draw.
pub struct Framing<'a, G: Game + ?Sized> {
    pub focus: Option<G::Focus>,
    /// Orders to preview.
    pub plan: Option<&'a G::Plan>,
}
