//! Erases a [`Game`]'s types, and does for every game what none should have to get right alone:
//! splitting orders, refusing a line whole, vetting suggestions and keeping events to their audience.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::names::fold;
use super::words::plain_length;
use super::{
    Audience, Briefing, CareerData, Careers, Cast, Draft, Framing, Game, LoadError, LogEntry, PictureError, Position,
    Procedure, Refusal, Refused, Resolution, Rules, Scenario, ScenarioError, Seat, SeatId, Shortcuts, Snapshot,
    Standing, Suggestion, Told, Variant, View, Viewer,
};
use crate::dice::Dice;
use crate::map::{Backdrop, DrawError, Picture};
use crate::tables::Table;
use crate::text::{UserText, join};

/// The [`Rules`] of game `G`.
pub struct Erased<G>(PhantomData<fn() -> G>);

impl<G: Game> Erased<G> {
    pub const RULES: &'static dyn Rules = &Self(PhantomData);
}

impl<G: Game> Rules for Erased<G> {
    fn id(&self) -> &'static str {
        G::ID
    }

    fn title(&self) -> &'static str {
        G::TITLE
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

    fn link(&self, title: &str, scenarios: &[&str]) -> Option<String> {
        G::link(title, scenarios)
    }

    fn procedures(&self) -> &'static [Procedure] {
        G::PROCEDURES
    }

    fn careers(&self) -> Option<&'static dyn Careers> {
        G::CAREERS
    }

    fn tables(&self) -> Result<Vec<Table>, ScenarioError> {
        G::tables()
    }

    fn bylines(&self, seat: &str) -> Vec<String> {
        G::bylines(seat)
    }

    fn load(&self, snapshot: &Snapshot) -> Result<Box<dyn Position>, LoadError> {
        let state = match snapshot.version {
            found if found > G::SNAPSHOT_VERSION => {
                return Err(LoadError::Newer { found, known: G::SNAPSHOT_VERSION });
            }
            found if found == G::SNAPSHOT_VERSION => serde_json::from_str(&snapshot.json),
            found => {
                let old = serde_json::from_str(&snapshot.json).map_err(LoadError::Damaged)?;
                let new = (found..G::SNAPSHOT_VERSION).try_fold(old, |value, from| G::upgrade(from, value));
                serde_json::from_value(new.map_err(LoadError::Upgrade)?)
            }
        };
        Ok(Box::new(PositionOf::<G>(state.map_err(LoadError::Damaged)?)))
    }
}

struct ScenarioOf<G: Game>(G::Scenario);

impl<G: Game> Scenario for ScenarioOf<G> {
    fn rules(&self) -> &'static dyn Rules {
        Erased::<G>::RULES
    }

    fn briefing(&self) -> Briefing {
        G::briefing(&self.0)
    }

    fn recast(&self, cast: &Cast) -> Result<Box<dyn Scenario>, Refusal> {
        Ok(Box::new(Self(G::recast(&self.0, cast)?)))
    }

    fn variants(&self) -> Vec<Variant> {
        G::variants(&self.0)
    }

    fn vary(&self, id: &str) -> Result<Box<dyn Scenario>, Refusal> {
        Ok(Box::new(Self(G::vary(&self.0, id)?)))
    }

    fn enlist(&self, seat: SeatId, career: &CareerData) -> Option<Box<dyn Scenario>> {
        Some(Box::new(Self(G::enlist(&self.0, seat, career)?)))
    }

    fn start(&self, seats: &[SeatId], dice: &mut Dice) -> (Box<dyn Position>, Resolution) {
        let (state, events) = G::start(&self.0, seats, dice);
        let position = PositionOf::<G>(state);
        let resolution = position.tell(&events);
        (Box::new(position), resolution)
    }
}

struct PositionOf<G: Game>(G::State);

impl<G: Game> PositionOf<G> {
    fn view_of(&self, viewer: Viewer) -> ViewOf<G> {
        ViewOf(G::view(&self.0, viewer))
    }

    fn tell(&self, events: &[Told<G::Event>]) -> Resolution {
        let public: Vec<_> = events.iter().filter(|told| told.audience == Audience::All).collect();
        let entry = |told: &Told<G::Event>| {
            G::explain(&told.event).map(|text| LogEntry { turn: told.turn, audience: told.audience, text })
        };
        Resolution {
            report: (!public.is_empty()).then(|| G::report(&G::view(&self.0, Viewer::Spectator), &public)),
            log: events.iter().filter_map(entry).collect(),
        }
    }
}

impl<G: Game> Position for PositionOf<G> {
    fn standing(&self) -> Standing {
        G::standing(&self.0)
    }

    fn chapter(&self) -> Option<String> {
        G::chapter(&self.0)
    }

    fn chapter_results(&self) -> Vec<String> {
        G::chapter_results(&self.0)
    }

    fn view(&self, viewer: Viewer) -> Box<dyn View> {
        Box::new(self.view_of(viewer))
    }

    fn apply(&mut self, sent: &[(SeatId, Draft)], dice: &mut Dice) -> Resolution {
        let plan = |(seat, draft): &(SeatId, Draft)| (*seat, self.view_of(Viewer::Seat(*seat)).plan(draft).0);
        let plans = sent.iter().map(plan).collect();
        let events = G::apply(&mut self.0, plans, dice);
        self.tell(&events)
    }

    fn resign(&mut self, seat: SeatId) -> Resolution {
        let events = G::resign(&mut self.0, seat);
        self.tell(&events)
    }

    fn reinstate(&mut self, seat: &Seat) -> Result<Resolution, Refusal> {
        if self.standing().awaiting.outcome().is_some() {
            return Err(Refusal::new("The game has ended."));
        }
        let events = G::reinstate(&mut self.0, seat)?;
        Ok(self.tell(&events))
    }

    fn edit(&mut self, text: &str) -> Result<String, Refusal> {
        let change = G::check_edit(&G::view(&self.0, Viewer::Spectator), text)?;
        G::edit(&mut self.0, text);
        Ok(change)
    }

    fn house_tables(&self) -> Vec<Table> {
        G::house_tables(&self.0)
    }

    fn replace_table(&mut self, title: &str, house: &Table) -> Result<(), Refusal> {
        G::replace_table(&mut self.0, title, house)
    }

    fn lay_backdrop(&mut self, backdrop: &Backdrop) -> Result<(), Refusal> {
        G::lay_backdrop(&mut self.0, backdrop)
    }

    fn pay_slip(&self, seat: SeatId) -> Option<CareerData> {
        G::pay_slip(&self.0, seat)
    }

    fn save(&self) -> Result<Snapshot, serde_json::Error> {
        Ok(Snapshot { version: G::SNAPSHOT_VERSION, json: serde_json::to_string(&self.0)? })
    }
}

struct ViewOf<G: Game>(G::View);

/// Cuts text into lines of orders, of which some may be blank. `length` measures each order.
fn cut<E>(mut text: &str, length: impl Fn(&str) -> Result<usize, E>) -> Result<Vec<Vec<&str>>, E> {
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    loop {
        let (order, rest) = text.split_at_checked(length(text)?).unwrap_or((text, ""));
        line.push(order);
        let mut rest = rest.chars();
        match rest.next() {
            Some(';') => {}
            Some(_) => lines.push(std::mem::take(&mut line)),
            None => return Ok(lines.into_iter().chain([line]).collect()),
        }
        text = rest.as_str();
    }
}

fn written<'t>(orders: impl IntoIterator<Item = &'t str>) -> impl Iterator<Item = &'t str> {
    orders.into_iter().map(str::trim).filter(|order| !order.is_empty())
}

impl<G: Game> ViewOf<G> {
    fn lines<'t>(&self, text: &'t str) -> Result<Vec<Vec<&'t str>>, Refusal> {
        cut(text, |rest| G::order_length(&self.0, rest))
    }

    /// The orders of a draft's line. One that an earlier version accepted is cut as it was then.
    fn stored<'t>(&self, line: &'t str) -> Vec<&'t str> {
        let length = |rest: &str| G::order_length(&self.0, rest).unwrap_or_else(|_| plain_length(rest));
        let Ok(lines) = cut::<Infallible>(line, |rest| Ok(length(rest)));
        written(lines.concat()).collect()
    }

    fn add(&self, plan: &G::Plan, text: &str) -> Result<(G::Plan, G::Order), Refused<G>> {
        let order = G::parse(&self.0, text)?;
        Ok((G::check(&self.0, plan, &order)?, order))
    }

    /// The draft's plan, and those of its orders that are no longer legal.
    fn plan<'d>(&self, draft: &'d Draft) -> (G::Plan, Vec<&'d str>) {
        let mut plan = G::Plan::default();
        let mut lapsed = Vec::new();
        for text in draft.lines.iter().flat_map(|line| self.stored(line)) {
            match self.add(&plan, text) {
                Ok((longer, _)) => plan = longer,
                Err(_) => lapsed.push(text),
            }
        }
        (plan, lapsed)
    }

    fn legal_suggestions<'a>(&'a self, plan: &'a G::Plan, typed: &str) -> impl Iterator<Item = Suggestion> + 'a {
        G::suggest(&self.0, typed).into_iter().filter(|offer| self.add(plan, &offer.order).is_ok())
    }

    /// Words a refusal with an order that is sure to work. Only one that follows from what was typed is
    /// offered in its place: any other might be the opposite of what was meant, and is just an example.
    fn refusal(&self, plan: &G::Plan, typed: &str, refused: Refused<G>) -> Refusal {
        let own = refused.instead.map(|order| order.to_string()).filter(|order| self.add(plan, order).is_ok());
        let nearest = |typed| self.legal_suggestions(plan, typed).next().map(|offer| offer.order);
        let carries_on = |order: &String| !G::PROSE && fold(order).starts_with(&fold(typed));
        let offer = || [typed, typed.split([' ', ':']).next().unwrap_or_default(), ""].into_iter().find_map(nearest);
        let why = refused.fault.to_string();
        match own.ok_or_else(offer) {
            Ok(order) => Refusal { why, instead: Some(order) },
            Err(Some(order)) if !carries_on(&order) => Refusal::new(format!("{why} An order looks like `{order}`.")),
            Err(instead) => Refusal { why, instead },
        }
    }
}

impl<G: Game> View for ViewOf<G> {
    fn check(&self, draft: &Draft, text: &str) -> Result<Draft, Refusal> {
        let fits = |characters: usize| match characters {
            ..=Draft::MOST_CHARACTERS => Ok(()),
            _ => Err(Refusal::new(format!(
                "A draft holds {} characters at most. Undo some lines, or name several pieces in one order.",
                Draft::MOST_CHARACTERS
            ))),
        };
        fits(text.chars().count())?;
        let lines = self.lines(text)?;
        let several = written(lines.concat()).nth(1).is_some();
        let (mut plan, _) = self.plan(draft);
        let mut longer = draft.clone();
        for line in lines {
            let mut orders = Vec::new();
            for typed in written(line) {
                let (next, order) = self.add(&plan, typed).map_err(|refused| {
                    let Refusal { why, instead } = self.refusal(&plan, typed, refused);
                    let why = if several { format!("In “{}”: {why}", UserText::echo(typed)) } else { why };
                    Refusal { why, instead }
                })?;
                plan = next;
                orders.push(order);
            }
            if !orders.is_empty() {
                longer.lines.push(join(orders, "; "));
            }
        }
        fits(longer.text().chars().count())?;
        Ok(longer)
    }

    fn split_done<'t>(&self, text: &'t str) -> (&'t str, bool) {
        let (before, sends) = super::words::strip_done(text);
        let stands_alone =
            before.is_empty() || text.strip_prefix(before).is_some_and(|end| end.trim_end().contains([';', '\n']));
        if G::PROSE && !stands_alone { (text, false) } else { (before, sends) }
    }

    fn read_back(&self, draft: &Draft) -> String {
        let (plan, lapsed) = self.plan(draft);
        let lapsed = lapsed.into_iter().map(|order| format!("⚠ `{order}` is no longer possible, and is left out."));
        join(std::iter::once(G::read_back(&self.0, &plan)).chain(lapsed), "\n")
    }

    fn suggest(&self, draft: &Draft, typed: &str, most: usize) -> Vec<Suggestion> {
        // Only the last order is completed; those before it are kept as understood.
        let Some(last) = self.lines(typed).ok().and_then(|lines| lines.concat().pop()) else { return Vec::new() };
        let before = typed.strip_suffix(last).unwrap_or_default();
        let Ok(with_before) = self.check(draft, before) else { return Vec::new() };
        let kept: String = with_before.lines.iter().skip(draft.lines.len()).map(|line| format!("{line}; ")).collect();
        let (plan, _) = self.plan(&with_before);
        self.legal_suggestions(&plan, last.trim_start())
            .map(|offer| Suggestion { order: format!("{kept}{}", offer.order), ..offer })
            .take(most)
            .collect()
    }

    fn shortcuts(&self) -> Shortcuts {
        G::shortcuts(&self.0)
    }

    fn edits(&self) -> Vec<Suggestion> {
        G::edits(&self.0)
    }

    fn autopilot(&self) -> Draft {
        Draft { lines: G::autopilot(&self.0).iter().map(ToString::to_string).collect() }
    }

    fn status(&self) -> String {
        G::status(&self.0)
    }

    fn ledger(&self) -> Option<(String, Result<Picture, DrawError>)> {
        G::ledger(&self.0)
    }

    fn unit_names(&self) -> Vec<String> {
        G::unit_names(&self.0)
    }

    fn unit(&self, name: &str) -> Result<String, Refusal> {
        G::unit(&self.0, name).map_err(|fault| Refusal::new(fault.to_string()))
    }

    fn draw(&self, focus: Option<&str>, preview: Option<&Draft>) -> Result<Vec<Picture>, PictureError> {
        let focus = focus.map(|typed| G::focus(&self.0, typed)).transpose();
        let focus = focus.map_err(|fault| PictureError::UnknownFocus(Refusal::new(fault.to_string())))?;
        let plan = preview.map(|draft| self.plan(draft).0);
        Ok(G::draw(&self.0, Framing { focus, plan: plan.as_ref() })?)
    }
}
