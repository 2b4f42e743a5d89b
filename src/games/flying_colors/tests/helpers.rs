//! What every way of playing a test battle needs.

use crate::engine::{Addressed, Game, Presentation, Refusal, SeatId};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::battle::{Battle, Lookout};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::event::Event;
use crate::games::flying_colors::names::fold;
use crate::games::flying_colors::scenario::BUILT_IN;
use crate::games::flying_colors::ship::{FleetId, Ship};
use crate::text::join;

/// The file of a built-in battle.
pub fn file(id: &str) -> &'static str {
    BUILT_IN.iter().find(|text| text.contains(&format!("id = \"{id}\""))).unwrap()
}

/// `plan` with these orders added, through the real parser.
pub fn add_orders<G: Game>(view: &G::View, plan: G::Plan, text: &str) -> Result<G::Plan, Refusal> {
    let mut orders = text.split(';').filter(|order| !order.trim().is_empty());
    let added = orders.try_fold(plan, |plan, text| G::check(view, &plan, &G::parse(view, text)?));
    added.map_err(|refused| Refusal {
        why: refused.fault.to_string(),
        instead: refused.instead.map(|order| order.to_string()),
    })
}

pub fn log(events: &[Addressed<Event>]) -> String {
    join(events.iter().filter_map(|told| FlyingColors::explain(&told.event)), "\n")
}

impl Board {
    #[track_caller]
    pub fn called(&self, name: &str) -> &Ship {
        self.ships.iter().find(|ship| fold(&ship.name) == fold(name)).expect(name)
    }

    /// A ship's bow and heading: "A3010/4".
    pub fn lies(&self, name: &str) -> String {
        let berth = self.called(name).berth;
        format!("{}/{}", berth.bow, berth.heading)
    }
}

impl Battle {
    /// What the fleet's senior player sees.
    pub fn lookout_of(&self, fleet: FleetId) -> Lookout {
        self.lookout(Some(SeatId(fleet.index() as u8)))
    }

    /// The headline, and then each line.
    pub fn report(&self, events: &[Addressed<Event>]) -> Vec<String> {
        let report = FlyingColors::report(&self.lookout(None), &Vec::from_iter(events));
        let lines = report.lines.into_iter().map(|line| line.text);
        [report.headline].into_iter().chain(lines).collect()
    }
}
