//! Liberty, a block game, as Campaign for Canada uses it. Neither player sees the other's blocks.

mod board;
mod bot;
mod chart;
mod event;
mod force;
mod gm;
mod intelligence;
mod orders;
mod rules;
mod scenario;
mod setup;
#[cfg(test)]
mod tests;
mod turn;
mod umpire;
mod wording;

use std::sync::Arc;

use self::board::Stage;
use self::event::Event;
use self::force::View;
use self::orders::{Fault, Name, Order, OrderError, Plan};
use self::setup::{Army, Hex, Setup};
use self::turn::State;
use crate::dice::Dice;
use crate::engine::planner::think;
use crate::engine::{
    Addressed, Awaiting, Briefing, Editable, Edits, Films, Game, HouseTables, Outcome, ParRules,
    Parts, Phase, Presentation, Refusal, Report, ScenarioError, Scoring, Seat, SeatId, Shortcut,
    Standing, Suggestion, UmpireAids, Viewer,
};
use crate::map::{DrawError, Picture, Still};

/// The rules of Liberty.
pub struct Liberty;

impl Game for Liberty {
    const ID: &'static str = "liberty";
    const TITLE: &'static str = "Liberty";
    const SUMMARY: &'static str = "hidden blocks and cards, 1775-1776";
    const SCENARIOS: &'static [&'static str] = &[scenario::CANADA];
    const MANUAL: &'static str = include_str!("../../../docs/games/campaign-for-canada.md");
    const SNAPSHOT_VERSION: u32 = 1;
    const PARTS: Parts<Self> = Parts {
        scoring: Some(Scoring {
            victory: |view| wording::victory(&view.board.setup),
            score: |view| wording::score(&view.board),
            rosters: wording::rosters,
            figures: |view| wording::figures(&view.board),
        }),
        par: Some(ParRules {
            of: |setup| setup.par,
            with: |setup, par| Arc::new(Setup { par: Some(par), ..Setup::clone(setup) }),
            margin: |view| wording::margin(&view.board),
        }),
        planner: Some(think::<Self>),
        edits: Some(Edits::ERASED),
        house_tables: Some(HouseTables { current: gm::house_tables, replace: gm::replace_table }),
        umpire: Some(UmpireAids { procedures: umpire::PROCEDURES, tables: umpire::tables }),
        films: Some(Films { offered: |view| !view.board.tracks.is_empty(), draw: chart::film }),
        panel: Some(orders::panel),
        glossary: Some(orders::glossary),
        ..Parts::NONE
    };

    type Scenario = Arc<Setup>;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Fault = Fault;
    type Event = Event;

    fn read_scenario(text: &str) -> Result<Arc<Setup>, ScenarioError> {
        scenario::read(text).map(Arc::new)
    }

    fn briefing(setup: &Arc<Setup>) -> Briefing {
        let seat = |army: Army| Seat::sole(army.seat(), army.side());
        Briefing {
            id: setup.id.clone(),
            title: setup.title.clone(),
            tagline: format!(
                "{}-{}, hidden blocks and cards, {} turns",
                setup.year,
                setup.year + 1,
                setup.turns()
            ),
            story: setup.story.clone(),
            sides: Army::BOTH.map(Army::side).into(),
            seats: Army::BOTH.map(seat).into(),
        }
    }

    fn start(setup: &Arc<Setup>, _: &[SeatId], dice: &mut Dice) -> (State, Vec<Addressed<Event>>) {
        State::start(setup, dice)
    }

    fn standing(state: &State) -> Standing {
        let board = &state.board;
        let seats: Vec<SeatId> =
            Army::BOTH.into_iter().filter(|&army| board.asks(army)).map(Army::seat).collect();
        let awaiting = match board.stage {
            Stage::Over { resigned } => Awaiting::Nobody(Outcome {
                winner: resigned
                    .map(Army::enemy)
                    .or(board.setup.winner(board.score()))
                    .map(Army::side),
                summary: wording::outcome(board, resigned),
            }),
            _ if seats.len() > 1 => Awaiting::Together(seats),
            _ => Awaiting::AsTheyCome(seats),
        };
        Standing {
            turn: board.turn.into(),
            phase: Phase(board.phase),
            prompt: wording::prompt(board),
            awaiting,
        }
    }

    fn view(state: &State, viewer: Viewer) -> View {
        state.view(viewer.seat().and_then(Army::of))
    }

    fn parse(view: &View, text: &str) -> Result<Order, OrderError> {
        orders::parse(view, text)
    }

    fn check(view: &View, plan: &Plan, order: &Order) -> Result<Plan, OrderError> {
        orders::check(view, plan, order)
    }

    fn apply(
        state: &mut State,
        plans: Vec<(SeatId, Plan)>,
        dice: &mut Dice,
    ) -> Vec<Addressed<Event>> {
        state.apply(
            plans.into_iter().filter_map(|(seat, plan)| Some((Army::of(seat)?, plan))).collect(),
            dice,
        )
    }

    fn resign(state: &mut State, seat: SeatId) -> Vec<Addressed<Event>> {
        Army::of(seat).map(|army| state.resign(army)).unwrap_or_default()
    }

    fn autopilot(view: &View) -> Vec<Order> {
        bot::orders(view)
    }

    fn suggest(view: &View, typed: &str) -> Vec<Suggestion> {
        orders::suggest(view, typed)
    }

    fn shortcuts(view: &View) -> Vec<Shortcut> {
        orders::shortcuts(view)
    }
}

impl Presentation for Liberty {
    type Focus = Hex;

    fn read_back(view: &View, plan: &Plan) -> String {
        wording::read_back(view, plan)
    }

    fn status(view: &View) -> String {
        wording::status(view)
    }

    fn unit_names(view: &View) -> Vec<String> {
        let setup = &view.board.setup;
        let own = view.own.as_ref().map(|own| own.army);
        let blocks = |ours: bool| {
            let labels = setup.labels.iter().filter(move |it| (Some(it.army) == own) == ours);
            labels.map(|label| &label.name)
        };
        let places = setup.places.iter().map(|place| &place.name);
        blocks(true).chain(places).chain(blocks(false)).cloned().collect()
    }

    fn unit(view: &View, name: &str) -> Result<String, Fault> {
        Ok(match orders::find_name(&view.board.setup, name, "block or place", |_| true)? {
            Name::Block(id) => wording::block_card(view, id),
            Name::Place(hex) => wording::place_card(view, hex),
        })
    }

    fn focus(view: &View, typed: &str) -> Result<Hex, Fault> {
        let setup = &view.board.setup;
        match orders::find_name(setup, typed, "block or place", |_| true)? {
            Name::Place(hex) => Ok(hex),
            Name::Block(id) => view.find(id).ok_or_else(|| Fault::Unseen(setup[id].name.clone())),
        }
    }

    fn draw(
        view: &View,
        focus: Option<Self::Focus>,
        plan: Option<&Self::Plan>,
    ) -> Result<Vec<Picture>, DrawError> {
        Ok(vec![chart::draw(view, focus, plan)?])
    }

    fn still(view: &View) -> Result<Option<Still>, DrawError> {
        chart::still(view).map(Some)
    }

    fn close_ups(view: &View) -> Vec<Hex> {
        chart::close_ups(view)
    }

    fn report(view: &View, events: &[&Addressed<Event>]) -> Report {
        wording::report(view, events)
    }

    fn explain(event: &Event) -> Option<String> {
        wording::explain(event)
    }
}

impl Editable for Liberty {
    type Edit = gm::Edit;

    fn edit_examples(view: &View) -> Vec<Suggestion> {
        gm::examples(&view.board)
    }

    fn parse_edit(view: &View, text: &str) -> Result<(Self::Edit, String), Refusal> {
        let edit = gm::Edit::read(&view.board, text)?;
        let account = edit.describe(&view.board.setup);
        Ok((edit, account))
    }

    fn apply_edit(state: &mut State, edit: Self::Edit) {
        edit.make(state);
    }
}
