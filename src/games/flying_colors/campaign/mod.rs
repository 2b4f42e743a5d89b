//! Linked Flying Colors battles, played as one game. `docs/games/flying-colors-campaigns.md` gives the
//! rules.

mod chart;
mod glossary;
mod muster;
mod orders;
mod panel;
mod refit;
mod scenario;
mod score;
mod squadron;
#[cfg(test)]
mod tests;
mod turn;
mod wording;

use std::fmt::{self, Display};

use orders::{Fault, Port};
use refit::Refit;
use scenario::CampaignScenario;
use squadron::Hull;
use turn::{News, Record, Stage, War};

use super::battle::Lookout;
use super::board::{EndCause, Ending};
use super::ship::{Colours, FleetId};
use super::{FlyingColors as Sail, gm, side};
use crate::dice::Dice;
use crate::engine::planner::{Adviser, think};
use crate::engine::{
    Addressed, Awaiting, Briefing, Editable, Edits, Films, Game, HouseTables, LinkedBattles,
    OrderError, Outcome, ParRules, Parts, Phase, Presentation, Refusal, Report, ScenarioError,
    Scoring, Seat, SeatId, Shortcut, Standing, Suggestion, Variants, Viewer,
};
use crate::map::{DrawError, Picture, Still};

const ID: &str = "flying-colors-campaign";

/// The rules of a Flying Colors campaign.
pub struct SailCampaign;

/// What one viewer may know.
pub struct View {
    lookout: Lookout,
    record: Record,
}

/// An order in a battle or in a refit.
#[derive(Debug, PartialEq)]
pub enum Order {
    AtSea(super::Order),
    InPort(orders::Order),
}

/// A seat's checked orders for a battle's turn or for a refit.
#[derive(Clone, Default)]
pub struct Plan {
    at_sea: super::Plan,
    in_port: Refit,
}

impl Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtSea(order) => order.fmt(f),
            Self::InPort(order) => order.fmt(f),
        }
    }
}

impl From<Fault> for OrderError<SailCampaign> {
    fn from(fault: Fault) -> Self {
        Self { fault, instead: None }
    }
}

impl From<OrderError<Sail>> for OrderError<SailCampaign> {
    fn from(OrderError { fault, instead }: OrderError<Sail>) -> Self {
        Self { fault: fault.into(), instead: instead.map(Order::AtSea) }
    }
}

impl View {
    fn is_in_port(&self) -> bool {
        self.record.stage == Stage::Refitting
    }

    /// The ships that a side has now.
    fn fleet(&self, fleet: FleetId) -> Vec<Hull> {
        if self.record.stage != Stage::Fighting {
            return self.record.squadrons[fleet.index()].ships.clone();
        }
        let board = &self.lookout.board;
        let kept = board.ships.iter().filter(|it| it.colours != Colours::Struck && !it.is_sunk());
        kept.filter(|ship| ship.holder() == fleet && !ship.is_battery())
            .map(|ship| Hull::of(board, ship))
            .collect()
    }
}

fn seniors(war: &War) -> [Option<SeatId>; 2] {
    FleetId::BOTH.map(|fleet| war.battle.board.senior(fleet).map(|officer| officer.seat))
}

impl Game for SailCampaign {
    const ID: &'static str = ID;
    const TITLE: &'static str = Sail::TITLE;
    const SUMMARY: &'static str = Sail::SUMMARY;
    const SCENARIOS: &'static [&'static str] =
        &[include_str!("../../../../scenarios/suffren-v-hughes.toml")];
    const MANUAL: &'static str = include_str!("../../../../docs/games/flying-colors-campaigns.md");
    /// It holds a battle, so it must rise whenever that does.
    const SNAPSHOT_VERSION: u32 = Sail::SNAPSHOT_VERSION;
    const PARTS: Parts<Self> = Parts {
        options: Some(Variants {
            offered: CampaignScenario::variants,
            take: CampaignScenario::vary,
        }),
        scoring: Some(Scoring {
            victory: score::victory,
            score: score::score,
            rosters: score::rosters,
            figures: score::figures,
        }),
        par: Some(ParRules {
            of: |scenario| scenario.schedule.par,
            with: |scenario, par| {
                let mut at_par = scenario.clone();
                at_par.schedule.par = Some(par);
                at_par
            },
            margin: score::margin,
        }),
        planner: Some(|view, level, seed| {
            if view.is_in_port() {
                return Vec::new();
            }
            think::<Sail>(&view.lookout, level, seed).into_iter().map(Order::AtSea).collect()
        }),
        plans: Some(Adviser {
            advises: |view| view.record.stage == Stage::Fighting,
            offers: |view, seed| (Adviser::<Sail>::ERASED.offers)(&view.lookout, seed),
            advice: |view, seed| (Adviser::<Sail>::ERASED.advice)(&view.lookout, seed),
        }),
        campaign: Some(LinkedBattles {
            link: CampaignScenario::linking,
            chapter: |war| wording::chapter(&war.record),
            results: chapter_results,
            ledger: |view| (wording::ledger(view), chart::draw(view)),
        }),
        edits: Some(Edits::ERASED),
        house_tables: Some(HouseTables {
            current: |war| gm::house_tables(&war.battle.board),
            replace: |war, title, house| gm::replace_table(&mut war.battle.board, title, house),
        }),
        films: Some(Films {
            offered: |view| !view.lookout.board.legs.is_empty(),
            draw: |views| {
                super::chart::film(&Vec::from_iter(views.iter().map(|view| &view.lookout.board)))
            },
        }),
        reinstate: Some(reinstate),
        panel: Some(panel::panel),
        glossary: Some(|view, plan| match view.is_in_port() {
            true => Some(Box::new(Port::of(view).ok()?)),
            false => super::orders::glossary(&view.lookout, &plan.at_sea),
        }),
        ..Parts::NONE
    };

    type Scenario = CampaignScenario;
    type State = War;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Fault = Fault;
    type Event = News;

    fn read_scenario(text: &str) -> Result<CampaignScenario, ScenarioError> {
        CampaignScenario::read(text)
    }

    fn briefing(CampaignScenario { id, story, schedule, first }: &CampaignScenario) -> Briefing {
        Briefing {
            id: id.clone(),
            title: schedule.title.clone(),
            tagline: format!(
                "a campaign of {} linked battles, from {}",
                schedule.fixtures.len(),
                first.opening.terms.year
            ),
            story: story.clone(),
            ..Sail::briefing(first)
        }
    }

    fn start(
        scenario: &CampaignScenario,
        seats: &[SeatId],
        dice: &mut Dice,
    ) -> (War, Vec<Addressed<News>>) {
        War::start(scenario, seats, dice)
    }

    fn standing(war @ War { record, battle }: &War) -> Standing {
        let Standing { turn, phase, prompt, awaiting } = Sail::standing(battle);
        let board = &battle.board;
        let (prompt, awaiting) = match record.stage {
            Stage::Fighting => (format!("{prompt} of {}", board.terms.title), awaiting),
            Stage::Refitting => (
                format!("the refit after {}", board.terms.title),
                Awaiting::Together(seniors(war).into_iter().flatten().collect()),
            ),
            Stage::Over => {
                let winner = board
                    .resigned()
                    .map(FleetId::enemy)
                    .or(record.leader())
                    .map(|fleet| side(board, fleet));
                (
                    prompt,
                    Awaiting::Nobody(Outcome { winner, summary: wording::verdict(board, record) }),
                )
            }
        };
        let phase = Phase(record.phases_before + phase.0 + u32::from(record.stage == Stage::Over));
        Standing { turn: record.turns_before + turn, phase, prompt, awaiting }
    }

    fn view(war: &War, viewer: Viewer) -> View {
        View { lookout: Sail::view(&war.battle, viewer), record: war.record.clone() }
    }

    fn parse(view: &View, text: &str) -> Result<Order, OrderError<Self>> {
        Ok(match view.is_in_port() {
            true => Order::InPort(Port::of(view)?.parse(text)?),
            false => Order::AtSea(Sail::parse(&view.lookout, text)?),
        })
    }

    fn check(view: &View, plan: &Plan, order: &Order) -> Result<Plan, OrderError<Self>> {
        Ok(match order {
            Order::AtSea(order) => {
                Plan { at_sea: Sail::check(&view.lookout, &plan.at_sea, order)?, ..Plan::default() }
            }
            Order::InPort(order) => {
                Plan { in_port: Port::of(view)?.check(&plan.in_port, order)?, ..Plan::default() }
            }
        })
    }

    fn apply(war: &mut War, sent: Vec<(SeatId, Plan)>, dice: &mut Dice) -> Vec<Addressed<News>> {
        let refit_of = |senior| {
            sent.iter()
                .find(|(seat, _)| Some(*seat) == senior)
                .map(|(_, plan)| plan.in_port.clone())
        };
        match (war.record.stage, seniors(war).map(refit_of)) {
            (Stage::Fighting, _) => {
                let plans = sent.into_iter().map(|(seat, plan)| (seat, plan.at_sea)).collect();
                let events = Sail::apply(&mut war.battle, plans, dice);
                war.follow(events)
            }
            (Stage::Refitting, [Some(first), Some(second)]) => war.refit(&[first, second], dice),
            _ => Vec::new(),
        }
    }

    fn resign(war: &mut War, seat: SeatId) -> Vec<Addressed<News>> {
        let board = &mut war.battle.board;
        let Some(fleet) = board.officer(seat).map(|officer| officer.fleet) else {
            return Vec::new();
        };
        if war.record.stage == Stage::Fighting {
            let events = Sail::resign(&mut war.battle, seat);
            return war.follow(events);
        }
        if !board.stand_down(seat) {
            board.ending =
                Some(Ending { winner: Some(fleet.enemy()), cause: EndCause::Resigned(fleet) });
            war.record.stage = Stage::Over;
        }
        Vec::new()
    }

    fn autopilot(view: &View) -> Vec<Order> {
        Sail::autopilot(&view.lookout).into_iter().map(Order::AtSea).collect()
    }

    fn suggest(view: &View, typed: &str) -> Vec<Suggestion> {
        match view.is_in_port() {
            true => Port::of(view).map(|port| port.suggest(typed)).unwrap_or_default(),
            false => Sail::suggest(&view.lookout, typed),
        }
    }

    fn shortcuts(view: &View) -> Vec<Shortcut> {
        Sail::shortcuts(&view.lookout)
    }
}

impl Presentation for SailCampaign {
    type Focus = <Sail as Presentation>::Focus;

    fn read_back(view: &View, plan: &Plan) -> String {
        match view.is_in_port() {
            true => Port::of(view)
                .map_or_else(|why| why.to_string(), |port| wording::read_back(port, &plan.in_port)),
            false => Sail::read_back(&view.lookout, &plan.at_sea),
        }
    }

    fn status(view @ View { lookout, record }: &View) -> String {
        match record.stage {
            Stage::Fighting => format!(
                "{}. {}\n{}",
                wording::chapter(record),
                wording::banked(&lookout.board, record),
                Sail::status(lookout)
            ),
            _ => wording::ledger(view),
        }
    }

    fn unit_names(view: &View) -> Vec<String> {
        Sail::unit_names(&view.lookout)
    }

    fn unit(view: &View, name: &str) -> Result<String, Fault> {
        Ok(Sail::unit(&view.lookout, name)?)
    }

    fn focus(view: &View, typed: &str) -> Result<Self::Focus, Fault> {
        Ok(Sail::focus(&view.lookout, typed)?)
    }

    fn draw(
        view: &View,
        focus: Option<Self::Focus>,
        plan: Option<&Self::Plan>,
    ) -> Result<Vec<Picture>, DrawError> {
        if view.record.stage == Stage::Fighting || focus.is_some() {
            let plan =
                plan.filter(|_| view.record.stage == Stage::Fighting).map(|plan| &plan.at_sea);
            return Sail::draw(&view.lookout, focus, plan);
        }
        let mut pictures =
            if plan.is_some() { Vec::new() } else { Sail::draw(&view.lookout, focus, None)? };
        pictures.truncate(1);
        pictures.push(chart::draw(view)?);
        Ok(pictures)
    }

    fn still(view: &View) -> Result<Option<Still>, DrawError> {
        Sail::still(&view.lookout)
    }

    fn close_ups(view: &View) -> Vec<Self::Focus> {
        Sail::close_ups(&view.lookout)
    }

    fn report(view: &View, events: &[&Addressed<News>]) -> Report {
        wording::report(view, events)
    }

    fn explain(news: &News) -> Option<String> {
        wording::explain(news)
    }
}

impl Editable for SailCampaign {
    type Edit = gm::Edit;

    fn edit_examples(view: &View) -> Vec<Suggestion> {
        if view.is_in_port() { Vec::new() } else { Sail::edit_examples(&view.lookout) }
    }

    fn parse_edit(view: &View, text: &str) -> Result<(Self::Edit, String), Refusal> {
        if view.is_in_port() {
            return Err(Refusal::new(
                "The fleets are in port. Edit them once the next battle has begun, or \
                 `/gm rewind`.",
            ));
        }
        Sail::parse_edit(&view.lookout, text)
    }

    fn apply_edit(war: &mut War, edit: Self::Edit) {
        edit.make(&mut war.battle);
    }
}

fn chapter_results(War { record, battle }: &War) -> Vec<String> {
    record.accounts.iter().map(|account| wording::result(&battle.board, account)).collect()
}

fn reinstate(war: &mut War, seat: &Seat) -> Result<Vec<Addressed<News>>, Refusal> {
    let events = super::reinstate(&mut war.battle, seat)?;
    // In port the board is the last battle's, whose ships it would be idle to name.
    Ok(if war.record.stage == Stage::Fighting { war.follow(events) } else { Vec::new() })
}
