//! An army's secrets: its standing orders, and those still on the road.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::field::Field;
use super::geometry::Spot;
use super::orders::{Clause, Goal, RallyWhom, Task};
use super::rules::march::delay;
use super::troops::{Flank, Formation, Morale, Range, Skirmishing};
use super::unit::{ArmyId, BrigadeId, Unit, UnitId};

/// What a brigade is doing. All of it stands until it is changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    pub task: Task,
    /// The waypoints still ahead.
    pub via: Vec<Goal>,
    pub facing: Option<u16>,
    pub on_arrival: Option<Formation>,
    pub skirmish: Skirmishing,
    /// The one flank that has supports, if both do not.
    pub supports: Option<Flank>,
    /// Its attached rifle companies join the screen.
    pub rifles: bool,
    pub stand_off: Range,
    pub guns: Option<Goal>,
    pub rally: RallyWhom,
}

impl Orders {
    pub const HOLD: Self = Self {
        task: Task::Hold,
        via: Vec::new(),
        facing: None,
        on_arrival: None,
        skirmish: Skirmishing::Companies,
        supports: None,
        rifles: true,
        stand_off: Range::Short,
        guns: None,
        rally: RallyWhom::Broken,
    };

    /// Whether a unit of this morale is to try a rally.
    pub fn rallies(&self, morale: Morale) -> bool {
        match self.rally {
            RallyWhom::Never => false,
            RallyWhom::Broken => morale == Morale::Broken,
            RallyWhom::All => morale != Morale::Good,
        }
    }

    pub fn halt(&mut self) {
        self.task = Task::Hold;
        self.via.clear();
    }
}

/// An order on its way to a brigadier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Despatch {
    pub brigade: BrigadeId,
    /// With none, it is for the whole brigade.
    pub units: Vec<UnitId>,
    pub clauses: Vec<Clause>,
    pub from: Spot,
    pub sent: u32,
    /// The turn at whose start it is in his hands.
    pub due: u32,
}

impl Despatch {
    /// Opening orders need no courier, nor do those that a brigade enters with.
    pub fn new(
        field: &Field,
        brigade: BrigadeId,
        units: Vec<UnitId>,
        clauses: Vec<Clause>,
    ) -> Self {
        let opening = field.turn == 1 || field.is_awaited(brigade);
        let turns = if opening { 0 } else { delay(field.ride_to(brigade), &field.numbers) };
        let from = field[field[brigade].army].commander.at;
        Self { brigade, units, clauses, from, sent: field.turn, due: field.turn + turns }
    }

    /// Whether the brigadier must pass an initiative test to act on it.
    pub fn needs_test(&self, standing: &Orders) -> bool {
        let stirs =
            |clause: &Clause| matches!(clause, Clause::Task(task, _) if *task != Task::Reserve);
        self.due > self.sent || standing.task == Task::Reserve && self.clauses.iter().any(stirs)
    }
}

/// One army's standing orders, and those still on the road.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Staff {
    pub army: ArmyId,
    pub orders: BTreeMap<BrigadeId, Orders>,
    /// The formation that each unit is to be in.
    pub drill: BTreeMap<UnitId, Formation>,
    /// Oldest first.
    pub despatches: Vec<Despatch>,
    /// Where the commander is going, or whom he follows.
    pub ride: Option<Goal>,
}

impl Staff {
    pub fn new(field: &Field, army: ArmyId) -> Self {
        let drilled = field
            .units
            .iter()
            .filter(|unit| unit.army == army && unit.kind.can_form(unit.formation));
        let drill = drilled.map(|unit| (unit.id, unit.formation)).collect();
        Self { army, orders: BTreeMap::new(), drill, despatches: Vec::new(), ride: None }
    }

    pub fn orders(&self, brigade: BrigadeId) -> &Orders {
        static HOLD: Orders = Orders::HOLD;
        self.orders.get(&brigade).unwrap_or(&HOLD)
    }

    pub fn orders_mut(&mut self, brigade: BrigadeId) -> &mut Orders {
        self.orders.entry(brigade).or_insert(Orders::HOLD)
    }

    pub fn formation(&self, unit: &Unit) -> Formation {
        self.drill.get(&unit.id).copied().unwrap_or(unit.formation)
    }

    pub fn has_pending(&self, brigade: BrigadeId) -> bool {
        self.despatches.iter().any(|despatch| despatch.brigade == brigade)
    }
}
