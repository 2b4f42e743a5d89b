//! Flying Colors: fleet actions in the age of sail. `docs/games/flying-colors.md` gives the rules.

mod battle;
mod board;
mod book;
mod bot;
mod campaign;
mod captain;
mod chart;
mod counter;
mod engagement;
mod event;
mod gm;
mod helm;
mod hex;
mod names;
mod orders;
mod par;
mod pilot;
mod rules;
mod scenario;
mod ship;
mod sight;
mod special;
mod tables;
mod team;
mod terrain;
#[cfg(test)]
mod tests;
mod turn;
mod umpire;
mod wind;
mod wording;

pub use campaign::SailCampaign;

use battle::{Battle, Lookout};
use board::Board;
use captain::Forecast;
use event::Event;
use orders::{Fault, Order, Plan};
use scenario::Scenario;
use ship::FleetId;

use crate::dice::Dice;
use crate::engine::planner::{Adviser, think};
use crate::engine::{
    Addressed, Awaiting, Briefing, Editable, Edits, Films, Game, HouseTables, OrderError, Outcome,
    Parts, Phase, Presentation, Refusal, Report, ScenarioError, Scoring, Seat, SeatId, Shortcut,
    Side, Standing, Suggestion, UmpireAids, Variants, Viewer,
};
use crate::map::{DrawError, Picture, Still};

/// The rules of Flying Colors.
pub struct FlyingColors;

fn side(board: &Board, fleet: FleetId) -> Side {
    Side::named(&board.fleet(fleet).nation)
}

impl Lookout {
    fn officer(&self) -> Option<&team::Officer> {
        self.board.officer(self.seat?)
    }
}

impl Game for FlyingColors {
    const ID: &'static str = "flying-colors";
    const TITLE: &'static str = "Flying Colors";
    const SUMMARY: &'static str = "fleet actions under sail";
    const SCENARIOS: &'static [&'static str] = scenario::BUILT_IN;
    const MANUAL: &'static str = include_str!("../../../docs/games/flying-colors.md");
    const SNAPSHOT_VERSION: u32 = 1;
    const PARTS: Parts<Self> = Parts {
        options: Some(Variants { offered: |it| it.variants.clone(), take: Scenario::vary }),
        scoring: Some(Scoring {
            victory: |view| wording::victory(&view.board),
            score: |view| wording::score(&view.board),
            rosters: |view| wording::rosters(&view.board),
            figures: |view| wording::figures(&view.board),
        }),
        par: Some(par::RULES),
        planner: Some(think::<Self>),
        plans: Some(Adviser::ERASED),
        edits: Some(Edits::ERASED),
        house_tables: Some(HouseTables {
            current: |battle| gm::house_tables(&battle.board),
            replace: |battle, title, house| gm::replace_table(&mut battle.board, title, house),
        }),
        umpire: Some(UmpireAids { procedures: umpire::PROCEDURES, tables: umpire::tables }),
        films: Some(Films {
            offered: |view| !view.board.legs.is_empty(),
            draw: |views| chart::film(&Vec::from_iter(views.iter().map(|view| &view.board))),
        }),
        remarks: Some(|it| it.remarks.clone()),
        stock: Some(scenario::stock::look_up),
        reinstate: Some(reinstate),
        panel: Some(orders::panel),
        glossary: Some(orders::glossary),
        battles: Some(engagement::BATTLES),
        ..Parts::NONE
    };

    type Scenario = Scenario;
    type State = Battle;
    type View = Lookout;
    type Order = Order;
    type Plan = Plan;
    type Fault = Fault;
    type Event = Event;

    fn read_scenario(text: &str) -> Result<Scenario, ScenarioError> {
        Scenario::read(text)
    }

    fn briefing(scenario: &Scenario) -> Briefing {
        let board = &scenario.opening;
        let sides = FleetId::BOTH.map(|fleet| side(board, fleet));
        let [first, second] = FleetId::BOTH
            .map(|it| format!("{} {}", board.roster(it).count(), board.fleet(it).nation));
        let turns =
            board.terms.turns.map_or("no turn limit".to_owned(), |turns| format!("{turns} turns"));
        let note = scenario.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        let seat = |officer: &team::Officer| Seat {
            id: officer.seat,
            name: officer.name.to_string(),
            side: side(board, officer.fleet),
            optional: board.senior(officer.fleet) != Some(officer),
        };
        Briefing {
            id: scenario.id.clone(),
            title: board.terms.title.to_string(),
            tagline: format!("{}, {first} v. {second}, {turns}{note}", board.terms.year),
            story: scenario.story.clone(),
            seats: board.officers.iter().map(seat).collect(),
            sides: sides.into(),
        }
    }

    fn start(
        scenario: &Scenario,
        seats: &[SeatId],
        dice: &mut Dice,
    ) -> (Battle, Vec<Addressed<Event>>) {
        let mut battle = Battle::new(scenario.opening.clone());
        for empty in
            scenario.opening.officers.iter().rev().filter(|officer| !seats.contains(&officer.seat))
        {
            battle.board.stand_down(empty.seat);
        }
        let events = battle.open(dice);
        (battle, events)
    }

    fn standing(Battle { board, .. }: &Battle) -> Standing {
        let awaiting = match board.ending {
            None => Awaiting::Together(board.awaited()),
            Some(ending) => Awaiting::Nobody(Outcome {
                winner: ending.winner.map(|fleet| side(board, fleet)),
                summary: wording::result(board, ending),
            }),
        };
        let phase = Phase(board.turn + board.goes + u32::from(board.ending.is_some()));
        let prompt = match &board.round {
            Some(round) => format!("orders for {}, turn {}", round.due.name(board), board.turn),
            None => format!("orders for turn {}", board.turn),
        };
        Standing { turn: board.turn, phase, prompt, awaiting }
    }

    fn view(battle: &Battle, viewer: Viewer) -> Lookout {
        battle.lookout(viewer.seat())
    }

    fn parse(view: &Lookout, text: &str) -> Result<Order, OrderError<Self>> {
        let officer = view.officer().ok_or(Fault::NoFleet)?;
        Ok(orders::parse(&view.board, officer.fleet, text)?
            .within_charge(&view.board, officer.seat)?)
    }

    fn check(view: &Lookout, plan: &Plan, order: &Order) -> Result<Plan, OrderError<Self>> {
        orders::check(&view.board, plan, order)
    }

    fn apply(
        battle: &mut Battle,
        sent: Vec<(SeatId, Plan)>,
        dice: &mut Dice,
    ) -> Vec<Addressed<Event>> {
        battle.receive(&sent, dice)
    }

    fn resign(battle: &mut Battle, seat: SeatId) -> Vec<Addressed<Event>> {
        battle.resign(seat)
    }

    fn autopilot(view: &Lookout) -> Vec<Order> {
        view.book
            .as_ref()
            .zip(view.seat)
            .map(|(book, seat)| bot::orders(&view.board, book, seat))
            .unwrap_or_default()
    }

    fn suggest(view: &Lookout, typed: &str) -> Vec<Suggestion> {
        view.officer()
            .map(|officer| orders::suggest(&view.board, officer, typed))
            .unwrap_or_default()
    }

    fn shortcuts(view: &Lookout) -> Vec<Shortcut> {
        orders::shortcuts(&view.board, view.officer())
    }
}

impl Presentation for FlyingColors {
    type Focus = chart::Focus;

    fn read_back(view: &Lookout, plan: &Plan) -> String {
        wording::read_back(view, plan).unwrap_or_default()
    }

    fn status(view: &Lookout) -> String {
        wording::status(view)
    }

    fn unit_names(view: &Lookout) -> Vec<String> {
        wording::unit_names(view)
    }

    fn unit(view: &Lookout, name: &str) -> Result<String, Fault> {
        wording::unit(view, name)
    }

    fn focus(view: &Lookout, typed: &str) -> Result<chart::Focus, Fault> {
        wording::focus(view, typed)
    }

    fn draw(
        view: &Lookout,
        focus: Option<Self::Focus>,
        plan: Option<&Self::Plan>,
    ) -> Result<Vec<Picture>, DrawError> {
        let preview = view
            .book
            .as_ref()
            .zip(plan)
            .map(|(book, plan)| Forecast::of(&view.board, book, &plan.over(&view.held)));
        chart::draw(&view.board, focus.as_ref(), &preview.map(|it| it.intents).unwrap_or_default())
    }

    fn still(view: &Lookout) -> Result<Option<Still>, DrawError> {
        chart::still(&view.board).map(Some)
    }

    fn close_ups(view: &Lookout) -> Vec<chart::Focus> {
        Vec::from_iter(chart::has_close_ups(&view.board).then_some(chart::Focus::Everywhere))
    }

    fn report(view: &Lookout, events: &[&Addressed<Event>]) -> Report {
        wording::report(&view.board, events)
    }

    fn explain(event: &Event) -> Option<String> {
        wording::explain(event)
    }
}

impl Editable for FlyingColors {
    type Edit = gm::Edit;

    fn edit_examples(view: &Lookout) -> Vec<Suggestion> {
        gm::examples(&view.board)
    }

    fn parse_edit(view: &Lookout, text: &str) -> Result<(Self::Edit, String), Refusal> {
        let edit = gm::read(&view.board, text)?;
        let account = edit.describe(&view.board);
        Ok((edit, account))
    }

    fn apply_edit(battle: &mut Battle, edit: Self::Edit) {
        edit.make(battle);
    }
}

fn reinstate(battle: &mut Battle, seat: &Seat) -> Result<Vec<Addressed<Event>>, Refusal> {
    let board = &battle.board;
    let fleet = FleetId::BOTH.into_iter().find(|&fleet| side(board, fleet) == seat.side);
    let fleet = fleet.filter(|_| board.officer(seat.id).is_none());
    Ok(battle.reinstate(
        seat,
        fleet.ok_or_else(|| Refusal::new(format!("{} has not resigned.", seat.name)))?,
    ))
}
