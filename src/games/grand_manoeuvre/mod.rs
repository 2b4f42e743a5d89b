//! Grand Manoeuvre: Napoleonic battles by brigade orders. `docs/games/grand-manoeuvre.md` gives the
//! rules.

mod array;
mod battle;
mod bot;
mod chart;
mod engagement;
mod event;
mod field;
mod geometry;
mod gm;
mod ground;
mod moment;
mod muster;
mod numbers;
mod orders;
mod rules;
mod scenario;
mod staff;
#[cfg(test)]
mod tests;
mod troops;
mod turn;
mod umpire;
mod unit;
mod wording;

use battle::{Battle, Outlook};
use event::Event;
use field::Field;
use geometry::Spot;
use orders::{Fault, Order, Plan};
use scenario::Scenario;
use unit::ArmyId;

use crate::dice::Dice;
use crate::engine::names::slug;
use crate::engine::planner::{Adviser, think};
use crate::engine::{
    Addressed, Awaiting, Briefing, Editable, Edits, Films, Game, HouseTables, OrderError, Outcome,
    ParRules, Parts, Phase, Presentation, Refusal, Report, ScenarioError, Scoring, Seat, SeatId,
    Shortcut, Side, Standing, Suggestion, UmpireAids, Variants, Viewer,
};
use crate::map::{DrawError, Picture, Still};

/// The rules of Grand Manoeuvre.
pub struct GrandManoeuvre;

fn side_id(field: &Field, army: ArmyId) -> String {
    slug(&field[army].name)
}

fn side(field: &Field, army: ArmyId) -> Side {
    Side::named(&field[army].name)
}

fn seat_of(army: ArmyId) -> SeatId {
    SeatId(army.0)
}

fn army_of(seat: SeatId) -> Option<ArmyId> {
    ArmyId::BOTH.into_iter().find(|&army| seat_of(army) == seat)
}

impl Game for GrandManoeuvre {
    const ID: &'static str = "grand-manoeuvre";
    const TITLE: &'static str = "Grand Manoeuvre";
    const SUMMARY: &'static str = "Napoleonic battles by secret orders";
    const SCENARIOS: &'static [&'static str] = scenario::BUILT_IN;
    const MANUAL: &'static str = include_str!("../../../docs/games/grand-manoeuvre.md");
    const SNAPSHOT_VERSION: u32 = 1;
    const PARTS: Parts<Self> = Parts {
        options: Some(Variants { offered: Scenario::variants, take: Scenario::vary }),
        scoring: Some(Scoring {
            victory: |view| wording::victory(&view.field),
            score: |view| wording::score(&view.field),
            rosters: |view| wording::rosters(&view.field),
            figures: |view| wording::figures(&view.field),
        }),
        par: Some(ParRules {
            of: |scenario| scenario.opening.field.terms.par,
            with: Scenario::with_par,
            margin: |view| wording::margin(&view.field),
        }),
        planner: Some(think::<Self>),
        plans: Some(Adviser::ERASED),
        edits: Some(Edits::ERASED),
        house_tables: Some(HouseTables { current: gm::house_tables, replace: gm::replace_table }),
        umpire: Some(UmpireAids { procedures: umpire::PROCEDURES, tables: umpire::tables }),
        films: Some(Films { offered: |view| !view.field.moments.is_empty(), draw: chart::film }),
        remarks: Some(|it| it.remarks.clone()),
        panel: Some(orders::panel),
        glossary: Some(|view, _| Some(orders::glossary(&view.field, view.staff.as_ref()?))),
        battles: Some(engagement::BATTLES),
        ..Parts::NONE
    };

    type Scenario = Scenario;
    type State = Battle;
    type View = Outlook;
    type Order = Order;
    type Plan = Plan;
    type Fault = Fault;
    type Event = Event;

    fn read_scenario(text: &str) -> Result<Scenario, ScenarioError> {
        Scenario::read(text)
    }

    fn briefing(scenario: &Scenario) -> Briefing {
        let field = &scenario.opening.field;
        let [first, second] =
            ArmyId::BOTH.map(|army| format!("{} {}", field.losses(army).1, field[army].name));
        let seat = |army| Seat::sole(seat_of(army), side(field, army));
        Briefing {
            id: scenario.id.clone(),
            title: field.terms.title.to_string(),
            tagline: format!(
                "{}, {first} units v. {second}, {} turns",
                field.terms.year, field.terms.turns
            ),
            story: scenario.story.clone(),
            seats: ArmyId::BOTH.map(seat).into(),
            sides: ArmyId::BOTH.map(|army| side(field, army)).into(),
        }
    }

    fn start(scenario: &Scenario, _: &[SeatId], _: &mut Dice) -> (Battle, Vec<Addressed<Event>>) {
        let mut battle = scenario.opening.clone();
        let events = battle.open();
        (battle, events)
    }

    fn standing(Battle { field, .. }: &Battle) -> Standing {
        let awaiting = match field.ending {
            None => Awaiting::Together(ArmyId::BOTH.map(seat_of).into()),
            Some(ending) => Awaiting::Nobody(Outcome {
                winner: ending.winner.map(|army| side(field, army)),
                summary: wording::result(field, ending),
            }),
        };
        let prompt = format!("orders for {}", wording::turns(field.turn, field.bound_ends()));
        Standing {
            turn: field.turn,
            phase: Phase(field.turn + u32::from(field.ending.is_some())),
            prompt,
            awaiting,
        }
    }

    fn view(battle: &Battle, viewer: Viewer) -> Outlook {
        battle.outlook(viewer.seat().and_then(army_of))
    }

    fn parse(view: &Outlook, text: &str) -> Result<Order, OrderError<Self>> {
        orders::parse(&view.field, view.army().ok_or(Fault::NoArmy)?, text)
    }

    fn check(view: &Outlook, plan: &Plan, order: &Order) -> Result<Plan, OrderError<Self>> {
        orders::check(&view.field, plan, order)
    }

    fn apply(
        battle: &mut Battle,
        sent: Vec<(SeatId, Plan)>,
        dice: &mut Dice,
    ) -> Vec<Addressed<Event>> {
        let mut plans = <[Plan; 2]>::default();
        for (army, plan) in sent.into_iter().filter_map(|(seat, plan)| Some((army_of(seat)?, plan)))
        {
            plans[army.index()] = plan;
        }
        battle.play(plans, dice)
    }

    fn resign(battle: &mut Battle, seat: SeatId) -> Vec<Addressed<Event>> {
        army_of(seat).map(|army| battle.resign(army)).unwrap_or_default()
    }

    fn autopilot(view: &Outlook) -> Vec<Order> {
        view.staff.as_ref().map(|staff| bot::orders(&view.field, staff)).unwrap_or_default()
    }

    fn suggest(view: &Outlook, typed: &str) -> Vec<Suggestion> {
        view.army().map(|army| orders::suggest(&view.field, army, typed)).unwrap_or_default()
    }

    fn shortcuts(_: &Outlook) -> Vec<Shortcut> {
        Vec::new()
    }
}

impl Presentation for GrandManoeuvre {
    type Focus = Spot;

    fn read_back(view: &Outlook, plan: &Plan) -> String {
        view.staff
            .as_ref()
            .map(|staff| wording::read_back(&view.field, staff, plan))
            .unwrap_or_default()
    }

    fn status(view: &Outlook) -> String {
        wording::status(view)
    }

    fn unit_names(view: &Outlook) -> Vec<String> {
        orders::names::everyone(&view.field).into_iter().map(|(name, _)| name.to_string()).collect()
    }

    fn unit(view: &Outlook, name: &str) -> Result<String, Fault> {
        orders::names::anyone(&view.field, name).map(|who| wording::card(view, who))
    }

    fn focus(view: &Outlook, typed: &str) -> Result<Spot, Fault> {
        orders::names::focus(&view.field, typed)
    }

    fn draw(
        view: &Outlook,
        focus: Option<Self::Focus>,
        plan: Option<&Self::Plan>,
    ) -> Result<Vec<Picture>, DrawError> {
        chart::draw(view, focus, plan)
    }

    fn still(view: &Outlook) -> Result<Option<Still>, DrawError> {
        chart::still(view).map(Some)
    }

    fn close_ups(view: &Outlook) -> Vec<Spot> {
        chart::close_ups(&view.field)
    }

    fn report(view: &Outlook, events: &[&Addressed<Event>]) -> Report {
        wording::report(&view.field, events)
    }

    fn explain(event: &Event) -> Option<String> {
        wording::explain(event)
    }
}

impl Editable for GrandManoeuvre {
    /// The field as it will be.
    type Edit = Field;

    fn edit_examples(view: &Outlook) -> Vec<Suggestion> {
        gm::examples(&view.field)
    }

    fn parse_edit(view: &Outlook, text: &str) -> Result<(Self::Edit, String), Refusal> {
        let mut field = view.field.clone();
        gm::edit(&mut field, text).map(|account| (field, account))
    }

    fn apply_edit(battle: &mut Battle, edit: Self::Edit) {
        gm::adopt(battle, edit);
    }
}
