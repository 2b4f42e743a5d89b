//! The two traits that every rule system implements: its rules, and how it is shown.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    Addressed, Briefing, Parts, Report, ScenarioError, SeatId, Shortcut, Standing, Suggestion,
    Viewer,
};
use crate::dice::Dice;
use crate::map::{DrawError, Picture, Still};

/// A rule system.
///
/// Only [`Game::start`] and [`Game::apply`] see the dice, and only they, a seat's resigning or
/// return, and a GM's edits change the state. Whatever a player reads is made from a [`Game::View`]
/// or from an event meant for them, so it cannot hold another seat's secret.
pub trait Game: Sized + 'static {
    /// As in a scenario file's `game` key: `flying-colors`.
    const ID: &'static str;
    const TITLE: &'static str;
    /// What it is about, for somebody choosing a game: "fleet actions under sail".
    const SUMMARY: &'static str;
    /// The text of each built-in scenario file.
    const SCENARIOS: &'static [&'static str];
    /// The game's page of the manual. `/rules` offers each `##` section as a topic.
    const MANUAL: &'static str;
    /// Raise this when [`Game::State`] changes shape, and teach [`Parts::upgrade`] the step.
    const SNAPSHOT_VERSION: u32;
    /// What this game has of the things that only some games have.
    const PARTS: Parts<Self> = Parts::NONE;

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

    /// Sets up for the `seats` that are taken and plays on to the first question.
    fn start(
        scenario: &Self::Scenario,
        seats: &[SeatId],
        dice: &mut Dice,
    ) -> (Self::State, Vec<Addressed<Self::Event>>);

    fn standing(state: &Self::State) -> Standing;
    fn view(state: &Self::State, viewer: Viewer) -> Self::View;

    /// Reads one order.
    fn parse(view: &Self::View, text: &str) -> Result<Self::Order, OrderError<Self>>;

    /// The plan with one more order in it. A seat that is not awaited is asked too, so that a game
    /// can take standing orders out of turn and refuse the rest.
    fn check(
        view: &Self::View,
        plan: &Self::Plan,
        order: &Self::Order,
    ) -> Result<Self::Plan, OrderError<Self>>;

    /// Plays checked orders and goes on to the next question. It cannot refuse: an order that a
    /// roll makes impossible lapses as an event.
    fn apply(
        state: &mut Self::State,
        plans: Vec<(SeatId, Self::Plan)>,
        dice: &mut Dice,
    ) -> Vec<Addressed<Self::Event>>;

    /// The seat gives up. The game ends unless its side can go on without it.
    fn resign(state: &mut Self::State, seat: SeatId) -> Vec<Addressed<Self::Event>>;

    /// Orders for the viewer's seat, from the view alone.
    fn autopilot(view: &Self::View) -> Vec<Self::Order>;

    /// Orders that might follow from `typed`, best first; with nothing typed, a tour of what can
    /// be done. Those that [`Game::check`] refuses are left out for the game.
    fn suggest(view: &Self::View, typed: &str) -> Vec<Suggestion>;

    /// At most five. A spectator's go on the channel's post, and act for whoever presses them.
    fn shortcuts(view: &Self::View) -> Vec<Shortcut>;
}

/// A game's words and pictures. None of them is given the state or the dice.
pub trait Presentation: Game {
    /// What a close-up is centred on.
    type Focus;

    /// What the plan will do, with any warnings.
    fn read_back(view: &Self::View, plan: &Self::Plan) -> String;

    /// The position in a few lines.
    fn status(view: &Self::View) -> String;

    /// The names that [`Self::unit`] and [`Self::focus`] know.
    fn unit_names(view: &Self::View) -> Vec<String>;
    fn unit(view: &Self::View, name: &str) -> Result<String, Self::Fault>;
    fn focus(view: &Self::View, typed: &str) -> Result<Self::Focus, Self::Fault>;

    /// The map, or a close-up of `focus`, with `plan` previewed on it.
    fn draw(
        view: &Self::View,
        focus: Option<Self::Focus>,
        plan: Option<&Self::Plan>,
    ) -> Result<Vec<Picture>, DrawError>;

    /// The first picture of [`Self::draw`], as a frame of a replay.
    fn still(_: &Self::View) -> Result<Option<Still>, DrawError> {
        Ok(None)
    }

    /// The close-ups that are a tap away, if the map is too small to show everything.
    fn close_ups(_: &Self::View) -> Vec<Self::Focus> {
        Vec::new()
    }

    /// The account of public `events`, from a spectator's view after them.
    fn report(view: &Self::View, events: &[&Addressed<Self::Event>]) -> Report;

    /// The event's log entry: its dice, each modifier by name and the table's cell.
    fn explain(event: &Self::Event) -> Option<String>;
}

/// A fault in an order, and an order near to what was meant. That order is typed, so that it can
/// be checked before it is offered.
pub struct OrderError<G: Game> {
    pub fault: G::Fault,
    pub instead: Option<G::Order>,
}
