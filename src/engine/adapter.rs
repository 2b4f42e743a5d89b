//! Erases a game's types, stands in for the parts that it lacks, and keeps events to their
//! audience.

use std::cmp::Ordering;
use std::fmt::Display;
use std::marker::PhantomData;

use super::drafting::Drafter;
use super::engagement::{Aftermath, Engagement, Fates, Piece, Staged};
use super::par::{self, Margin, Par};
use super::planner::{Advice, Level, Offer};
use super::{
    Addressed, Audience, Awaiting, Briefing, CareerData, Careers, Cast, Draft, Figures, Filmed,
    Line, LoadError, LogEntry, Page, PictureError, Position, Presentation, Procedure, Refusal,
    Rejection, Resolution, Roster, Rules, Scenario, ScenarioError, Score, Seat, SeatId, Shortcut,
    Snapshot, Standing, Suggestion, Variant, View, Viewer, Weight,
};
use super::{Names, Question, Side, TableAction, Tabletop};
use crate::dice::{Dice, Seed};
use crate::map::{Backdrop, DrawError, Picture, Still};
use crate::tables::Table;
use crate::text::join;

const NO_BATTLES: &str = "That game fights no battles for a map.";

/// The [`Rules`] of game `G`.
pub struct Erased<G>(PhantomData<fn() -> G>);

impl<G: Presentation> Erased<G> {
    pub const RULES: &'static dyn Rules = &Self(PhantomData);
}

impl<G: Presentation> Rules for Erased<G> {
    fn id(&self) -> &'static str {
        G::ID
    }

    fn title(&self) -> &'static str {
        G::TITLE
    }

    fn summary(&self) -> &'static str {
        G::SUMMARY
    }

    fn manual(&self) -> &'static str {
        G::MANUAL
    }

    fn scenarios(&self) -> &'static [&'static str] {
        G::SCENARIOS
    }

    fn read_scenario(&self, text: &str) -> Result<Box<dyn Scenario>, ScenarioError> {
        Ok(Box::new(ScenarioOf::<G>(G::read_scenario(text)?)))
    }

    fn stock(&self, typed: &str) -> Option<Result<String, Refusal>> {
        Some(G::PARTS.stock?(typed))
    }

    fn link(&self, title: &str, scenarios: &[&str]) -> Option<String> {
        (G::PARTS.campaign?.link)(title, scenarios)
    }

    fn has_panel(&self) -> bool {
        G::PARTS.panel.is_some()
    }

    fn thinks(&self) -> bool {
        G::PARTS.planner.is_some()
    }

    fn has_plans(&self) -> bool {
        G::PARTS.plans.is_some()
    }

    fn procedures(&self) -> &'static [Procedure] {
        G::PARTS.umpire.map_or(&[], |aids| aids.procedures)
    }

    fn careers(&self) -> Option<&'static dyn Careers> {
        Some(G::PARTS.careers?.records)
    }

    fn tables(&self) -> Result<Vec<Table>, ScenarioError> {
        G::PARTS.umpire.map_or(Ok(Vec::new()), |aids| (aids.tables)())
    }

    fn bylines(&self, seat: &str) -> Vec<String> {
        G::PARTS.prose.map(|prose| (prose.bylines)(seat)).unwrap_or_default()
    }

    fn attach(&self, file: &str, sheet: &str) -> Option<String> {
        (G::PARTS.tabletop?.attach)(file, sheet)
    }

    fn pieces(&self) -> Option<&'static str> {
        Some(G::PARTS.battles?.pieces)
    }

    fn read_pieces(&self, typed: &[&str], nation: Option<&str>) -> Result<Vec<Piece>, String> {
        (G::PARTS.battles.ok_or(NO_BATTLES)?.read)(typed, nation)
    }

    fn stage(&self, engagement: &Engagement) -> Result<Staged<Box<dyn Scenario>>, String> {
        let Staged { scenario, owners } = (G::PARTS.battles.ok_or(NO_BATTLES)?.set_up)(engagement)?;
        Ok(Staged { scenario: Box::new(ScenarioOf::<G>(scenario)), owners })
    }

    fn load(&self, snapshot: &Snapshot) -> Result<Box<dyn Position>, LoadError> {
        Ok(Box::new(PositionOf::<G>(state_of::<G>(snapshot)?)))
    }

    fn film(&self, steps: &[Snapshot], backdrop: Option<&Backdrop>) -> Filmed {
        let Some(films) = G::PARTS.films else { return Ok(None) };
        let mut views = Vec::new();
        for step in steps {
            let mut state = state_of::<G>(step).map_err(|error| DrawError(error.to_string()))?;
            if let Some((lay, backdrop)) = G::PARTS.backdrop.zip(backdrop) {
                lay(&mut state, backdrop);
            }
            views.push(G::view(&state, Viewer::Spectator));
        }
        (films.draw)(&views)
    }
}

fn state_of<G: Presentation>(snapshot: &Snapshot) -> Result<G::State, LoadError> {
    let (found, known) = (snapshot.version, G::SNAPSHOT_VERSION);
    let json = match found.cmp(&known) {
        Ordering::Greater => return Err(LoadError::Newer { found, known }),
        Ordering::Equal => &snapshot.json,
        // As text again, or every game's state would be compiled for a second deserializer.
        Ordering::Less => &upgraded::<G>(snapshot)?.to_string(),
    };
    serde_json::from_str(json).map_err(LoadError::Damaged)
}

/// An old snapshot's JSON, brought up one version at a time.
fn upgraded<G: Presentation>(snapshot: &Snapshot) -> Result<serde_json::Value, LoadError> {
    let old = serde_json::from_str(&snapshot.json).map_err(LoadError::Damaged)?;
    let never =
        || LoadError::Upgrade(format!("{} never had a version {}", G::TITLE, snapshot.version));
    let step = G::PARTS.upgrade.ok_or_else(never)?;
    let mut versions = snapshot.version..G::SNAPSHOT_VERSION;
    versions.try_fold(old, |json, from| step(from, json)).map_err(LoadError::Upgrade)
}

/// A part of a game, or the refusal that stands in for it.
fn needed<P>(part: Option<P>, lacking: impl Display) -> Result<P, Refusal> {
    part.ok_or_else(|| Refusal::new(lacking.to_string()))
}

fn tabletop<G: Presentation>() -> Result<Tabletop<G>, Refusal> {
    let lacking = "keeps its own pieces and rules. That command is for freeform games.";
    needed(G::PARTS.tabletop, format_args!("{} {lacking}", G::TITLE))
}

fn margin<G: Presentation>(view: &G::View) -> Option<Margin> {
    Some((G::PARTS.par?.margin)(view))
}

struct ScenarioOf<G: Presentation>(G::Scenario);

impl<G: Presentation> ScenarioOf<G> {
    fn par(&self) -> Option<Par> {
        (G::PARTS.par?.of)(&self.0)
    }
}

impl<G: Presentation> Scenario for ScenarioOf<G> {
    fn rules(&self) -> &'static dyn Rules {
        Erased::<G>::RULES
    }

    fn briefing(&self) -> Briefing {
        let mut briefing = G::briefing(&self.0);
        if let Some(Par { lead, .. }) = self.par() {
            briefing.tagline += &format!(", par {}", par::by(lead, &briefing.sides));
        }
        briefing
    }

    fn recast(&self, cast: &Cast) -> Result<Box<dyn Scenario>, Refusal> {
        let lacking = "This scenario has seats of its own. Leave out `seats:`.";
        Ok(Box::new(Self(needed(G::PARTS.recast, lacking)?(&self.0, cast)?)))
    }

    fn remarks(&self) -> Vec<String> {
        G::PARTS.remarks.map(|remarks| remarks(&self.0)).unwrap_or_default()
    }

    fn variants(&self) -> Vec<Variant> {
        let own = G::PARTS.options.map(|options| (options.offered)(&self.0)).unwrap_or_default();
        let par = self.par().map(|par| par.variant(&G::briefing(&self.0).sides));
        own.into_iter().chain(par).collect()
    }

    fn vary(&self, id: &str) -> Result<Box<dyn Scenario>, Refusal> {
        if let Some(rules) = G::PARTS.par.filter(|_| id == Par::OPTION) {
            let lacking = "Those options make another battle of it, which has no par. \
                           Leave out `par`, or them.";
            let par = Par { decides: true, ..needed(self.par(), lacking)? };
            return Ok(Box::new(Self((rules.with)(&self.0, par))));
        }
        let options = needed(G::PARTS.options, "This scenario has no options.")?;
        Ok(Box::new(Self((options.take)(&self.0, id)?)))
    }

    fn enlist(&self, seat: SeatId, career: &CareerData) -> Option<Box<dyn Scenario>> {
        Some(Box::new(Self((G::PARTS.careers?.enlist)(&self.0, seat, career)?)))
    }

    fn prepare(&self, action: &TableAction) -> Result<String, Refusal> {
        (tabletop::<G>()?.prepare)(&self.0, action)
    }

    fn start(&self, seats: &[SeatId], dice: &mut Dice) -> (Box<dyn Position>, Resolution) {
        let (state, events) = G::start(&self.0, seats, dice);
        let position = PositionOf::<G>(state);
        let mut resolution = position.resolution(&events);
        if let Some((scoring, report)) = G::PARTS.scoring.zip(resolution.report.as_mut()) {
            let view = G::view(&position.0, Viewer::Spectator);
            let mut victory = (scoring.victory)(&view);
            victory.extend(margin::<G>(&view).and_then(|margin| margin.opening()));
            report.lines.splice(..0, victory.into_iter().map(|it| Line::new(Weight::Vital, it)));
        }
        (Box::new(position), resolution)
    }
}

struct PositionOf<G: Presentation>(G::State);

impl<G: Presentation> PositionOf<G> {
    fn plan_of(&self, seat: SeatId, draft: &Draft) -> G::Plan {
        Drafter::<G>(&G::view(&self.0, Viewer::Seat(seat))).plan(draft).0
    }

    fn resolution(&self, events: &[Addressed<G::Event>]) -> Resolution {
        let public: Vec<_> = events.iter().filter(|told| told.audience == Audience::All).collect();
        let report = || G::report(&G::view(&self.0, Viewer::Spectator), &public);
        Resolution {
            report: (!public.is_empty()).then(report),
            log: events.iter().filter_map(Self::log_entry).collect(),
        }
    }

    fn log_entry(told: &Addressed<G::Event>) -> Option<LogEntry> {
        Some(LogEntry { turn: told.turn, audience: told.audience, text: G::explain(&told.event)? })
    }
}

impl<G: Presentation> Position for PositionOf<G> {
    fn standing(&self) -> Standing {
        let mut standing = G::standing(&self.0);
        if let Awaiting::Nobody(outcome) = &mut standing.awaiting
            && let Some(margin) = margin::<G>(&G::view(&self.0, Viewer::Spectator))
        {
            *outcome = margin.judge(outcome.clone());
        }
        standing
    }

    fn chapter(&self) -> Option<String> {
        Some((G::PARTS.campaign?.chapter)(&self.0))
    }

    fn chapter_results(&self) -> Vec<String> {
        G::PARTS.campaign.map(|campaign| (campaign.results)(&self.0)).unwrap_or_default()
    }

    fn view(&self, viewer: Viewer) -> Box<dyn View> {
        Box::new(ViewOf::<G>(G::view(&self.0, viewer)))
    }

    fn apply(&mut self, sent: &[(SeatId, Draft)], dice: &mut Dice) -> Resolution {
        let plans = sent.iter().map(|(seat, draft)| (*seat, self.plan_of(*seat, draft))).collect();
        let events = G::apply(&mut self.0, plans, dice);
        self.resolution(&events)
    }

    fn resign(&mut self, seat: SeatId) -> Resolution {
        let events = G::resign(&mut self.0, seat);
        self.resolution(&events)
    }

    fn reinstate(&mut self, seat: &Seat) -> Result<Resolution, Refusal> {
        if self.standing().awaiting.outcome().is_some() {
            return Err(Refusal::new("The game has ended."));
        }
        let lacking = "left the map on resigning, so there is nothing to command.";
        let reinstate = needed(G::PARTS.reinstate, format!("{} {lacking}", seat.name))?;
        let events = reinstate(&mut self.0, seat)?;
        Ok(self.resolution(&events))
    }

    fn edit(&mut self, text: &str) -> Result<String, Refusal> {
        let lacking = "cannot be edited. `/gm rewind` takes back a mistake.";
        let edits = needed(G::PARTS.edits, format!("A position of {} {lacking}", G::TITLE))?;
        (edits.make)(&mut self.0, text)
    }

    fn house_tables(&self) -> Vec<Table> {
        G::PARTS.house_tables.map(|tables| (tables.current)(&self.0)).unwrap_or_default()
    }

    fn replace_table(&mut self, title: &str, house: &Table) -> Result<(), Refusal> {
        let lacking = format!("{} has no table that can be replaced.", G::TITLE);
        (needed(G::PARTS.house_tables, lacking)?.replace)(&mut self.0, title, house)
    }

    fn lay_backdrop(&mut self, backdrop: &Backdrop) -> Result<(), Refusal> {
        let lay = needed(G::PARTS.backdrop, format_args!("{} draws its own map.", G::TITLE))?;
        lay(&mut self.0, backdrop);
        Ok(())
    }

    fn act(
        &mut self,
        seat: SeatId,
        action: &TableAction,
        dice: &mut Dice,
    ) -> Result<(Resolution, Vec<SeatId>), Refusal> {
        let table = tabletop::<G>()?;
        let plan = (table.check)(&G::view(&self.0, Viewer::Seat(seat)), action)?;
        let (events, readers) = (table.play)(&mut self.0, seat, plan, dice);
        Ok((self.resolution(&events), readers))
    }

    fn unveiled(&self) -> Box<dyn View> {
        match G::PARTS.tabletop {
            Some(table) => Box::new(ViewOf::<G>((table.unveil)(&self.0))),
            None => self.view(Viewer::Spectator),
        }
    }

    fn engagements(&self) -> Vec<Engagement> {
        G::PARTS.tabletop.map(|table| (table.engagements)(&self.0)).unwrap_or_default()
    }

    fn conclude(&mut self, number: u32, aftermath: &Aftermath) -> Resolution {
        let events = G::PARTS.tabletop.map(|it| (it.conclude)(&mut self.0, number, aftermath));
        self.resolution(&events.unwrap_or_default())
    }

    fn fates(&self, engagement: &Engagement, winner: Option<usize>) -> Fates {
        G::PARTS.battles.map(|it| (it.fates)(&self.0, engagement, winner)).unwrap_or_default()
    }

    fn pay_slip(&self, seat: SeatId) -> Option<CareerData> {
        (G::PARTS.careers?.pay_slip)(&self.0, seat)
    }

    fn save(&self) -> Result<Snapshot, serde_json::Error> {
        Ok(Snapshot { version: G::SNAPSHOT_VERSION, json: serde_json::to_string(&self.0)? })
    }
}

struct ViewOf<G: Presentation>(G::View);

impl<G: Presentation> View for ViewOf<G> {
    fn check(&self, draft: &Draft, text: &str) -> Result<Draft, Refusal> {
        Drafter::<G>(&self.0).check(draft, text)
    }

    fn check_or_offer(&self, draft: &Draft, text: &str) -> Result<Draft, Rejection> {
        Drafter::<G>(&self.0).check_or_offer(draft, text)
    }

    fn takes_plain_words(&self) -> bool {
        G::PARTS.glossary.is_some()
    }

    fn split_done<'t>(&self, text: &'t str) -> (&'t str, bool) {
        Drafter::<G>::split_done(text)
    }

    fn read_back(&self, draft: &Draft) -> String {
        let (plan, lapsed) = Drafter::<G>(&self.0).plan(draft);
        let warning = |order| format!("⚠ `{order}` is no longer possible, and is left out.");
        let account = G::read_back(&self.0, &plan);
        join([account].into_iter().chain(lapsed.into_iter().map(warning)), "\n")
    }

    fn suggest(&self, draft: &Draft, typed: &str, most: usize) -> Vec<Suggestion> {
        Drafter::<G>(&self.0).complete(draft, typed, most).unwrap_or_default()
    }

    fn shortcuts(&self) -> Vec<Shortcut> {
        G::shortcuts(&self.0)
    }

    fn panel(&self, draft: &Draft, path: &[&str]) -> Option<Page> {
        Page::of::<G>(&self.0, &Drafter::<G>(&self.0).plan(draft).0, path)
    }

    fn edits(&self) -> Vec<Suggestion> {
        G::PARTS.edits.map(|edits| (edits.examples)(&self.0)).unwrap_or_default()
    }

    fn autopilot(&self) -> Draft {
        Draft::of(&G::autopilot(&self.0))
    }

    fn think(&self, level: Level, seed: Seed) -> Draft {
        match G::PARTS.planner.filter(|_| level != Level::Easy) {
            Some(think) => Draft::of(&think(&self.0, level, seed)),
            None => self.autopilot(),
        }
    }

    fn offers(&self, seed: Seed) -> Vec<Offer> {
        G::PARTS.plans.map(|plans| (plans.offers)(&self.0, seed)).unwrap_or_default()
    }

    fn advice(&self, seed: Seed) -> Option<Advice> {
        Some((G::PARTS.plans?.advice)(&self.0, seed))
    }

    fn margin(&self) -> Option<Margin> {
        margin::<G>(&self.0)
    }

    fn figures(&self) -> Option<Figures> {
        (G::PARTS.scoring?.figures)(&self.0)
    }

    fn status(&self) -> String {
        let score = self.score().map(|score| score.to_string());
        join(score.into_iter().chain([G::status(&self.0)]), "\n")
    }

    fn score(&self) -> Option<Score> {
        let mut score = (G::PARTS.scoring?.score)(&self.0);
        self.margin().inspect(|margin| margin.amend(&mut score));
        Some(score)
    }

    fn rosters(&self) -> Vec<Roster> {
        G::PARTS.scoring.map(|scoring| (scoring.rosters)(&self.0)).unwrap_or_default()
    }

    fn ledger(&self) -> Option<(String, Result<Picture, DrawError>)> {
        Some((G::PARTS.campaign?.ledger)(&self.0))
    }

    fn answer(&self, question: &Question) -> Result<String, Refusal> {
        (tabletop::<G>()?.answer)(&self.0, question)
    }

    fn names(&self, wanted: Names) -> Vec<String> {
        G::PARTS.tabletop.map(|table| (table.names)(&self.0, wanted)).unwrap_or_default()
    }

    fn teams(&self) -> Vec<Side> {
        G::PARTS.tabletop.map(|table| (table.teams)(&self.0)).unwrap_or_default()
    }

    fn unit_names(&self) -> Vec<String> {
        G::unit_names(&self.0)
    }

    fn unit(&self, name: &str) -> Result<String, Refusal> {
        G::unit(&self.0, name).map_err(|fault| Refusal::new(fault.to_string()))
    }

    fn draw(
        &self,
        focus: Option<&str>,
        preview: Option<&Draft>,
    ) -> Result<Vec<Picture>, PictureError> {
        let focus = focus.map(|typed| G::focus(&self.0, typed)).transpose();
        let focus =
            focus.map_err(|fault| PictureError::UnknownFocus(Refusal::new(fault.to_string())))?;
        let plan = preview.map(|draft| Drafter::<G>(&self.0).plan(draft).0);
        Ok(G::draw(&self.0, focus, plan.as_ref())?)
    }

    fn still(&self) -> Result<Option<Still>, DrawError> {
        G::still(&self.0)
    }

    fn has_plans(&self) -> bool {
        G::PARTS.plans.is_some_and(|plans| (plans.advises)(&self.0))
    }

    fn has_close_ups(&self) -> bool {
        !G::close_ups(&self.0).is_empty()
    }

    fn close_ups(&self) -> Result<Vec<Picture>, DrawError> {
        let mut pictures = Vec::new();
        for focus in G::close_ups(&self.0) {
            pictures.extend(G::draw(&self.0, Some(focus), None)?);
        }
        Ok(pictures)
    }

    fn has_film(&self) -> bool {
        G::PARTS.films.is_some_and(|films| (films.offered)(&self.0))
    }
}
