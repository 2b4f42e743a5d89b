//! Freeform: sealed orders, private replies and a map, for any game whose rules the players keep
//! themselves.

mod actions;
mod battles;
mod board;
mod chart;
mod counter;
mod decks;
mod fog;
mod grid;
mod orders;
mod places;
mod plan;
mod post;
mod scenario;
mod sheet;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod wording;

use std::marker::PhantomData;

pub use battles::BattleRules;
use board::Team;
use chart::Focus;
use orders::Reader;
use plan::Plan;
use scenario::Scenario;
use state::{State, View};

use crate::dice::Dice;
use crate::engine::names::fold;
use crate::engine::{
    Addressed, Awaiting, Briefing, Editable, Edits, Game, Line, Names, OrderError, Outcome, Parts,
    Phase, Presentation, Prose, Refusal, Report, ScenarioError, Seat, SeatId, Shortcut, Side,
    Standing, Suggestion, Tabletop, Viewer, Weight,
};
use crate::map::{DrawError, Picture, Still};
use crate::text::join;

/// A game with no rules of its own, whose battles are fought by those of `B`.
pub struct Freeform<B>(PhantomData<B>);

/// The side of several seats has all their ids, joined by `+`.
fn side(state: &State, team: &Team) -> Side {
    let seats = state.seats.iter().filter(|seat| team.seats.contains(&seat.id));
    Side { id: join(seats.map(|seat| &seat.side.id), "+"), name: team.name.clone() }
}

/// A win for the team. `summary` is given its name, with its members.
fn victory(state: &State, team: &Team, summary: fn(&str) -> String) -> Outcome {
    let members = wording::names(state, &team.seats);
    let members = if members == team.name { String::new() } else { format!(" ({members})") };
    Outcome {
        winner: Some(side(state, team)),
        summary: summary(&format!("{}{members}", team.name)),
    }
}

fn outcome(state: &State) -> Option<Outcome> {
    let drawn = |summary: &str| Some(Outcome { winner: None, summary: summary.into() });
    let (players, board) = (state.player_ids(), &state.board);
    if let Some(team) = &state.winner {
        return Some(victory(state, team, |name| format!("The GM awards the game to {name}.")));
    }
    let Some(&first) = players.first() else { return drawn("Every player has resigned.") };
    // Players who are all on one team play against the GM, and go on without one of their number.
    let is_foe = |seat: &SeatId| !board.are_allies(Some(*seat), Some(first));
    if state.gm().is_some_and(|gm| state.resigned.contains(&gm)) {
        return drawn("The GM has given up the game.");
    } else if players.iter().any(is_foe) || !state.resigned.iter().any(is_foe) {
        return None;
    }
    let alone = Team { name: state.name(first).into(), seats: vec![first] };
    Some(victory(state, board.team_of(first).unwrap_or(&alone), |name| {
        format!("{name} is the last left.")
    }))
}

impl<B: BattleRules> Game for Freeform<B> {
    const ID: &'static str = scenario::ID;
    const TITLE: &'static str = "Freeform";
    const SUMMARY: &'static str = "any game that a GM judges";
    const SCENARIOS: &'static [&'static str] =
        &["game = \"freeform\"", include_str!("../../../scenarios/bay-of-bengal.toml")];
    const MANUAL: &'static str = include_str!("../../../docs/gms/freeform.md");
    const SNAPSHOT_VERSION: u32 = 1;
    const PARTS: Parts<Self> = Parts {
        edits: Some(Edits::ERASED),
        prose: Some(Prose { order_length: orders::quotes::order_length, bylines }),
        recast: Some(|scenario, cast| scenario.recast(cast).map_err(Refusal::new)),
        reinstate: Some(reinstate),
        backdrop: Some(State::lay_backdrop),
        tabletop: Some(Tabletop {
            check: |view, action| actions::check(view, action).map_err(Refusal::new),
            play: actions::play,
            answer: |view, question| actions::answer(view, question).map_err(Refusal::new),
            names: actions::names,
            prepare: |scenario, action| scenario.prepare(action).map_err(Refusal::new),
            teams: |view| view.known.board.teams.iter().map(|it| side(&view.known, it)).collect(),
            attach: scenario::attach,
            unveil: State::unveiled,
            engagements: |state| state.battles.clone(),
            conclude: State::conclude,
        }),
        films: Some(crate::engine::Films::FLIP_BOOK),
        ..Parts::NONE
    };

    type Scenario = Scenario;
    type State = State;
    type View = View;
    /// As typed. What it means depends on the orders before it, which may have placed a counter.
    type Order = String;
    type Plan = Plan;
    type Fault = String;
    type Event = String;

    fn read_scenario(text: &str) -> Result<Scenario, ScenarioError> {
        Scenario::read(text, B::GAMES)
    }

    fn briefing(scenario: &Scenario) -> Briefing {
        let seats = &scenario.seats;
        let story = match seats.iter().any(Seat::is_umpires) {
            true => {
                "Each turn the players send sealed orders in their own words, and the GM answers \
                 them."
            }
            false => {
                "Each turn the players send sealed orders in their own words, which are then \
                 revealed together."
            }
        };
        Briefing {
            id: scenario.id().into(),
            title: scenario.title().into(),
            tagline: scenario.tagline(),
            story: scenario.story().unwrap_or(story).into(),
            sides: seats
                .iter()
                .filter(|seat| !seat.is_umpires())
                .map(|seat| seat.side.clone())
                .collect(),
            seats: seats.clone(),
        }
    }

    fn start(
        scenario: &Scenario,
        _: &[SeatId],
        dice: &mut Dice,
    ) -> (State, Vec<Addressed<String>>) {
        let (state, mut told) = scenario.start(dice);
        let map = match (state.board.has_map(), state.gm()) {
            (true, _) => "Move with `/o map: move`, a counter, `to` and a place",
            (false, Some(_)) => "The GM lays out any map with `/o grid hex 12x10` or `/gm map`",
            (false, None) => "Lay out any map with `/o map: grid hex 12x10` or `/gm map`",
        };
        told.push(state.tell_all(format!(
            "Write your orders in your own words. {map}. `/rules topic:freeform` has the rest."
        )));
        (state, told)
    }

    fn standing(state: &State) -> Standing {
        let awaiting = match outcome(state) {
            Some(outcome) => Awaiting::Nobody(outcome),
            None if state.judging => Awaiting::AsTheyCome(state.gm().into_iter().collect()),
            None if state.rota.is_empty() => Awaiting::Together(state.awaited()),
            None => Awaiting::AsTheyCome(state.awaited()),
        };
        let prompt = format!(
            "{} turn {}",
            if state.judging { "the GM's results of" } else { "orders for" },
            state.turn
        );
        Standing { turn: state.turn, phase: Phase(state.phase), prompt, awaiting }
    }

    fn view(state: &State, viewer: Viewer) -> View {
        View { battle_games: B::GAMES, ..state.view(viewer.seat()) }
    }

    fn parse(_: &View, text: &str) -> Result<String, OrderError<Self>> {
        // A draft's lines are quoted between backticks.
        Ok(text.replace('`', "'").replace(char::is_control, " ").trim().into())
    }

    fn check(view: &View, plan: &Plan, order: &String) -> Result<Plan, OrderError<Self>> {
        let deeds = orders::read(view, plan, order)
            .map_err(|fault| OrderError { fault, instead: orders::meant(view, plan, order) })?;
        Ok(plan.with(deeds))
    }

    fn apply(
        state: &mut State,
        plans: Vec<(SeatId, Plan)>,
        dice: &mut Dice,
    ) -> Vec<Addressed<String>> {
        state.play(plans, dice)
    }

    fn resign(state: &mut State, seat: SeatId) -> Vec<Addressed<String>> {
        let had_the_go = !state.judging && state.awaited() == [seat];
        state.resigned.push(seat);
        let mut told = vec![state.tell_all(format!("**{}** resigns.", state.name(seat)))];
        if had_the_go && outcome(state).is_none() {
            state.phase += 1;
            told.extend(state.go_on());
        }
        told
    }

    /// The bot knows nothing of the game, so it only holds the seat.
    fn autopilot(_: &View) -> Vec<String> {
        Vec::new()
    }

    fn suggest(view: &View, typed: &str) -> Vec<Suggestion> {
        orders::suggest(view, typed)
    }

    fn shortcuts(view: &View) -> Vec<Shortcut> {
        orders::shortcuts(view)
    }
}

impl<B: BattleRules> Presentation for Freeform<B> {
    type Focus = Focus;

    fn read_back(view: &View, plan: &Plan) -> String {
        wording::read_back(view, plan)
    }

    fn status(view: &View) -> String {
        wording::status(view)
    }

    fn unit_names(view: &View) -> Vec<String> {
        view.known.board.counters.iter().map(|counter| counter.tag.name.clone()).collect()
    }

    fn unit(view: &View, name: &str) -> Result<String, String> {
        actions::unit(view, name)
    }

    fn focus(view: &View, typed: &str) -> Result<Focus, String> {
        let spot = Reader::new(view, &Plan::default()).anywhere(typed);
        let is_named = |name: &String| fold(name) == fold(typed);
        match &*fold(typed) {
            _ if actions::names(view, Names::Places).iter().any(is_named) => spot.map(Focus::Near),
            "rulers" | "fit" => Ok(Focus::Rulers),
            "all" => Ok(Focus::All),
            _ => spot.map(Focus::Near),
        }
    }

    fn draw(
        view: &View,
        focus: Option<Self::Focus>,
        plan: Option<&Self::Plan>,
    ) -> Result<Vec<Picture>, DrawError> {
        chart::draw(view, plan.unwrap_or(&Plan::default()), focus)
    }

    fn still(view: &View) -> Result<Option<Still>, DrawError> {
        chart::still(view)
    }

    fn report(view: &View, events: &[&Addressed<String>]) -> Report {
        let lines = events.iter().map(|told| Line::new(Weight::Notable, &told.event)).collect();
        Report {
            headline: format!("Turn {}", events.first().map_or(view.known.turn, |told| told.turn)),
            lines,
        }
    }

    fn explain(event: &String) -> Option<String> {
        Some(event.clone())
    }
}

/// No edit is ever made, but the refusal says what to do instead.
impl<B: BattleRules> Editable for Freeform<B> {
    type Edit = std::convert::Infallible;

    fn edit_examples(_: &View) -> Vec<Suggestion> {
        Vec::new()
    }

    fn parse_edit(_: &View, _: &str) -> Result<(Self::Edit, String), Refusal> {
        Err(Refusal::new(
            "In a freeform game, counters are placed and moved with `/o`. `/help` shows how.",
        ))
    }

    fn apply_edit(_: &mut State, edit: Self::Edit) {
        match edit {}
    }
}

fn bylines(seat: &str) -> Vec<String> {
    vec![format!("**{seat}**: "), format!("**{seat}** to ")]
}

fn reinstate(state: &mut State, seat: &Seat) -> Result<Vec<Addressed<String>>, Refusal> {
    if !state.resigned.contains(&seat.id) {
        return Err(Refusal::new(format!("{} has not resigned.", seat.name)));
    }
    state.resigned.retain(|other| *other != seat.id);
    Ok(vec![state.tell_all(format!("**{}** is back in the game.", seat.name))])
}
