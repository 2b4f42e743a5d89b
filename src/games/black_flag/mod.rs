//! Under a Black Flag: one to four pilots escort a convoy through waves of pirates.
//! `docs/games/black-flag.md` gives the rules.

mod board;
mod bot;
mod cards;
mod career;
mod chart;
mod event;
mod gm;
mod orders;
mod pirate;
mod placing;
mod plot;
mod rules;
mod scenario;
mod ship;
mod space;
#[cfg(test)]
mod tests;
mod turn;
mod umpire;
mod wording;

use board::{Board, Craft, Ending, Fate, PilotId};
use career::{Logbook, Slip};
use event::Event;
use orders::{Fault, Order, Plan};
use pirate::Posture;
use scenario::{Scenario, options};
use turn::Round;

use crate::dice::Dice;
use crate::engine::planner::think;
use crate::engine::{
    Addressed, Awaiting, Briefing, CareerData, CareerRules, CareersOf, Editable, Edits, Figures,
    Films, Game, HouseTables, OrderError, Outcome, Parts, Phase, Presentation, Refusal, Report,
    ScenarioError, Scoring, Seat, SeatId, Shortcut, Side, Standing, Suggestion, UmpireAids,
    Variants, Viewer,
};
use crate::map::{DrawError, Picture, Still};
use crate::text::capitalise;

const PILOTS: &str = "pilots";
const PIRATES: &str = "pirates";

/// The rules of Under a Black Flag.
pub struct BlackFlag;

/// The whole board, since nothing is hidden, and whose it is to act on.
pub struct Cockpit {
    board: Board,
    seat: Option<SeatId>,
}

fn side(id: &str) -> Side {
    Side { id: id.into(), name: capitalise(id) }
}

impl Game for BlackFlag {
    const ID: &'static str = "black-flag";
    const TITLE: &'static str = "Under a Black Flag";
    const SUMMARY: &'static str = "starfighters escort a convoy, alone or as a crew";
    const SCENARIOS: &'static [&'static str] = scenario::BUILT_IN;
    const MANUAL: &'static str = include_str!("../../../docs/games/black-flag.md");
    const SNAPSHOT_VERSION: u32 = 1;
    const PARTS: Parts<Self> = Parts {
        options: Some(Variants { offered: options::offered, take: options::take }),
        careers: Some(CareerRules { records: CareersOf::<Logbook>::ERASED, enlist, pay_slip }),
        scoring: Some(Scoring {
            victory: |view| wording::victory(&view.board),
            score: |view| wording::score(&view.board),
            rosters: |view| wording::rosters(&view.board),
            figures: |view| figures(&view.board),
        }),
        planner: Some(think::<Self>),
        edits: Some(Edits::ERASED),
        house_tables: Some(HouseTables { current: gm::house_tables, replace: gm::replace_table }),
        umpire: Some(UmpireAids { procedures: umpire::PROCEDURES, tables: umpire::tables }),
        films: Some(Films {
            offered: |view| view.board.moment > 0,
            draw: |views| chart::film(&Vec::from_iter(views.iter().map(|view| &view.board))),
        }),
        panel: Some(orders::panel),
        glossary: Some(|view, plan| orders::glossary(&view.board, view.seat?, plan)),
        ..Parts::NONE
    };

    type Scenario = Scenario;
    type State = Board;
    type View = Cockpit;
    type Order = Order;
    type Plan = Plan;
    type Fault = Fault;
    type Event = Event;

    fn read_scenario(text: &str) -> Result<Scenario, ScenarioError> {
        Scenario::read(text)
    }

    fn briefing(scenario: &Scenario) -> Briefing {
        let seat = |nth: u8| Seat {
            id: SeatId(nth),
            side: side(PILOTS),
            name: PilotId(nth + 1).to_string(),
            optional: nth > 0,
        };
        let crew = match scenario.seats {
            1 => "solo".to_owned(),
            most => format!("solo or up to {most} together"),
        };
        Briefing {
            id: scenario.id.clone(),
            title: scenario.mission.terms.title.clone(),
            tagline: format!("starfighters escort a convoy, {crew}"),
            story: scenario.mission.story.clone(),
            sides: vec![side(PILOTS), side(PIRATES)],
            seats: (0..scenario.seats).map(seat).collect(),
        }
    }

    fn start(
        scenario: &Scenario,
        seats: &[SeatId],
        dice: &mut Dice,
    ) -> (Board, Vec<Addressed<Event>>) {
        let mut board = scenario.set_up(seats);
        let events = Round::on(&mut board).launch(dice);
        (board, events)
    }

    fn standing(board: &Board) -> Standing {
        let awaited = board.awaited();
        let awaiting = match board.ending {
            None => Awaiting::AsTheyCome(awaited.iter().map(|pilot| pilot.seat).collect()),
            Some(ending) => Awaiting::Nobody(Outcome {
                winner: Some(side(if ending == Ending::Delivered { PILOTS } else { PIRATES })),
                summary: wording::result(board, ending),
            }),
        };
        let whose = match awaited[..] {
            [next] if board.is_solo() && board.pilots.len() > 1 => format!("{}'s", next.id),
            _ => "your".to_owned(),
        };
        let prompt = format!("{whose} move in round {}", board.round);
        Standing { turn: board.round, phase: Phase(board.phase), prompt, awaiting }
    }

    fn view(board: &Board, viewer: Viewer) -> Cockpit {
        Cockpit { board: board.clone(), seat: viewer.seat() }
    }

    fn parse(view: &Cockpit, text: &str) -> Result<Order, OrderError<Self>> {
        orders::parse(&view.board, view.seat.ok_or(Fault::NoShip)?, text)
    }

    fn check(view: &Cockpit, plan: &Plan, order: &Order) -> Result<Plan, OrderError<Self>> {
        orders::check(&view.board, view.seat.ok_or(Fault::NoShip)?, plan, order)
    }

    fn apply(
        board: &mut Board,
        sent: Vec<(SeatId, Plan)>,
        dice: &mut Dice,
    ) -> Vec<Addressed<Event>> {
        Round::on(board).play(sent, dice)
    }

    fn resign(board: &mut Board, seat: SeatId) -> Vec<Addressed<Event>> {
        Round::on(board).resign(seat)
    }

    /// An empty plan is flown by the autopilot, on the pilot's standing duty.
    fn autopilot(_: &Cockpit) -> Vec<Order> {
        Vec::new()
    }

    fn suggest(view: &Cockpit, typed: &str) -> Vec<Suggestion> {
        view.seat.map(|seat| orders::suggest(&view.board, seat, typed)).unwrap_or_default()
    }

    fn shortcuts(view: &Cockpit) -> Vec<Shortcut> {
        orders::shortcuts(&view.board, view.seat)
    }
}

impl Presentation for BlackFlag {
    type Focus = Craft;

    fn read_back(view: &Cockpit, plan: &Plan) -> String {
        view.seat.map(|seat| wording::read_back(&view.board, seat, plan)).unwrap_or_default()
    }

    fn status(view: &Cockpit) -> String {
        wording::status(&view.board)
    }

    fn unit_names(view: &Cockpit) -> Vec<String> {
        wording::unit_names(&view.board)
    }

    fn unit(view: &Cockpit, name: &str) -> Result<String, Fault> {
        Ok(wording::unit(&view.board, Self::focus(view, name)?).unwrap_or_default())
    }

    fn focus(view: &Cockpit, typed: &str) -> Result<Craft, Fault> {
        wording::find_craft(&view.board, view.seat, typed)
    }

    fn draw(
        view: &Cockpit,
        focus: Option<Self::Focus>,
        plan: Option<&Self::Plan>,
    ) -> Result<Vec<Picture>, DrawError> {
        Ok(vec![chart::draw(&view.board, view.seat, focus, plan)?])
    }

    fn still(view: &Cockpit) -> Result<Option<Still>, DrawError> {
        chart::still(&view.board, view.seat).map(Some)
    }

    fn report(view: &Cockpit, events: &[&Addressed<Event>]) -> Report {
        wording::report(&view.board, events)
    }

    fn explain(event: &Event) -> Option<String> {
        wording::explain(event)
    }
}

impl Editable for BlackFlag {
    /// The board as it will be.
    type Edit = Board;

    fn edit_examples(view: &Cockpit) -> Vec<Suggestion> {
        gm::examples(&view.board)
    }

    fn parse_edit(view: &Cockpit, text: &str) -> Result<(Self::Edit, String), Refusal> {
        let mut board = view.board.clone();
        gm::edit(&mut board, text).map(|account| (board, account))
    }

    fn apply_edit(board: &mut Board, edit: Self::Edit) {
        *board = edit;
    }
}

/// The pilots' losses include the freighters that were captured.
fn figures(board: &Board) -> Option<Figures> {
    let ending = match board.ending? {
        Ending::Delivered => "the convoy got through",
        Ending::ConvoyTaken => "the convoy was taken",
        Ending::SquadronLost => "the squadron was lost",
    };
    let pilots = board.pilots.iter().filter(|pilot| pilot.fate == Fate::Destroyed).count();
    let pirates = board.pirates.iter().filter(|it| it.posture == Posture::Destroyed).count();
    Some(Figures { ending, pieces: "ships", lost: vec![pilots + board.captured(), pirates] })
}

fn enlist(scenario: &Scenario, seat: SeatId, career: &CareerData) -> Option<Scenario> {
    let own = career.read::<Logbook>().ok()?.launch().filter(|_| !scenario.lent)?;
    let mut scenario = scenario.clone();
    scenario.own_ships.insert(seat, own);
    Some(scenario)
}

fn pay_slip(board: &Board, seat: SeatId) -> Option<CareerData> {
    let own = board.pilots.iter().filter(|pilot| pilot.seat == seat);
    own.filter_map(|pilot| Slip::of(board, pilot)).map(|slip| CareerData::of(&slip)).next()
}
