//! An order as understood, and its spelling.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::super::field::Field;
use super::super::geometry::{Cm, Spot, spot};
use super::super::troops::{Flank, Formation, Range, Skirmishing, words};
use super::super::unit::{ArmyId, BrigadeId, UnitId};
use crate::engine::names::fold;
use crate::map::Vector;
use crate::text::join;

pub const POINTS: [&str; 8] =
    ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

/// A brigade that follows another keeps this far behind its last line.
const IN_SUPPORT: Cm = 10.0;

/// The nearest of the eight points.
pub fn compass(degrees: f32) -> &'static str {
    POINTS[(degrees.rem_euclid(360.0) / 45.0).round() as usize % POINTS.len()]
}

/// A commander, brigade or unit that an order names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Commander(ArmyId),
    Brigade(BrigadeId),
    Unit(UnitId),
}

/// Somewhere to go, or something to shoot at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    Point(u16, u16),
    Objective(usize),
    Feature(usize),
    Brigade(BrigadeId),
    Unit(UnitId),
    Beside(BrigadeId, Flank),
}

/// What a brigade is told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Attack(Goal),
    Advance(Goal),
    /// With no goal, towards its own edge.
    Retire(Option<Goal>),
    /// Turn about, and march for its own edge.
    Withdraw,
    Hold,
    Reserve,
}

words! {
    /// Which units a brigadier is to rally.
    RallyWhom { Never = "never", Broken = "broken", All = "all" }
}

/// One part of an order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clause {
    /// With its waypoints.
    Task(Task, Vec<Goal>),
    Face(u16),
    /// At once, or on arrival if it comes after a march in the same order.
    Form(Formation),
    Lines(u8),
    Skirmish(Skirmishing, Option<Flank>),
    Rifles(bool),
    StandOff(Range),
    Guns(Option<Goal>),
    Rally(RallyWhom),
    Detach,
    Rejoin,
    /// For a commander. With no goal, he stays where he is.
    Ride(Option<Goal>),
}

/// One order as understood, and its spelling.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub who: Vec<Who>,
    pub clauses: Vec<Clause>,
    text: String,
}

impl Order {
    pub fn new(field: &Field, who: Vec<Who>, clauses: Vec<Clause>) -> Self {
        let names = join(who.iter().map(|who| fold(who.name(field))), " + ");
        let text =
            format!("{names}: {}", join(clauses.iter().map(|clause| clause.spelling(field)), ", "));
        Self { who, clauses, text }
    }
}

impl Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Who {
    pub fn name(self, field: &Field) -> &str {
        match self {
            Self::Commander(army) => &field[army].commander.name,
            Self::Brigade(id) => &field[id].name,
            Self::Unit(id) => &field[id].name,
        }
    }

    pub fn army(self, field: &Field) -> ArmyId {
        match self {
            Self::Commander(army) => army,
            Self::Brigade(id) => field[id].army,
            Self::Unit(id) => field[id].army,
        }
    }
}

impl Goal {
    pub fn near(field: &Field, at: Spot) -> Self {
        let at = field.ground.clamp(at);
        Self::Point(at.x.round() as u16, at.y.round() as u16)
    }

    pub fn name(self, field: &Field) -> String {
        match self {
            Self::Point(x, y) => format!("{x}/{y}"),
            Self::Objective(nth) => field.objectives[nth].name.to_string(),
            Self::Feature(nth) => {
                let feature = &field.ground.features[nth];
                feature.name.as_deref().map_or_else(|| feature.terrain.to_string(), str::to_owned)
            }
            Self::Brigade(id) => field[id].name.to_string(),
            Self::Unit(id) => field[id].name.to_string(),
            Self::Beside(id, flank) => format!("{flank} of {}", field[id].name),
        }
    }

    /// The brigade that it names, or whose unit it names.
    pub fn brigade(self, field: &Field) -> Option<BrigadeId> {
        match self {
            Self::Brigade(id) | Self::Beside(id, _) => Some(id),
            Self::Unit(id) => Some(field[id].brigade),
            _ => None,
        }
    }

    pub fn is_troops(self) -> bool {
        matches!(self, Self::Brigade(_) | Self::Unit(_) | Self::Beside(..))
    }

    pub fn friend(self, field: &Field, army: ArmyId) -> Option<BrigadeId> {
        self.brigade(field).filter(|&id| field[id].army == army)
    }

    /// Where it is now, for troops of `army`: they fall in behind a friend. `None` if it is no
    /// more.
    pub fn spot(self, field: &Field, army: ArmyId) -> Option<Spot> {
        let standing = |id| field.members(id).filter(|unit| !unit.is_lost());
        match self {
            Self::Point(x, y) => Some(spot(x.into(), y.into())),
            Self::Objective(nth) => Some(field.objectives[nth].at),
            Self::Feature(nth) => Some(field.ground.features[nth].middle()),
            Self::Unit(id) => {
                let unit = Some(&field[id]).filter(|unit| unit.is_on_table())?;
                Some(if unit.army == army {
                    unit.pose.offset(0.0, -IN_SUPPORT)
                } else {
                    unit.footprint().centre
                })
            }
            Self::Beside(id, flank) => standing(id)
                .next()
                .map(|_| field[id].guide.offset(flank.sign() * field.half_front(id), 0.0)),
            Self::Brigade(id) if field[id].army == army => standing(id)
                .next()
                .map(|_| field[id].guide.offset(0.0, -field.depth_of(id) - IN_SUPPORT)),
            Self::Brigade(id) => {
                let troops =
                    standing(id).filter(|unit| !unit.kind.is_battery() && !unit.post.second_line);
                Spot::mean(troops.map(|unit| unit.pose.at))
                    .or_else(|| Spot::mean(standing(id).map(|unit| unit.pose.at)))
            }
        }
    }

    /// The further step that a brigade's own frontage needs, to stand beside another.
    pub fn allowance(self, field: &Field, marcher: BrigadeId) -> Spot {
        let Self::Beside(id, flank) = self else { return Spot::default() };
        field[id].guide.ahead().right() * (flank.sign() * (field.half_front(marcher) + 2.0))
    }
}

impl Task {
    pub fn goal(self) -> Option<Goal> {
        match self {
            Self::Attack(goal) | Self::Advance(goal) => Some(goal),
            Self::Retire(goal) => goal,
            Self::Withdraw | Self::Hold | Self::Reserve => None,
        }
    }

    pub fn is_march(self) -> bool {
        !matches!(self, Self::Hold | Self::Reserve)
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Attack(_) => "attack",
            Self::Advance(_) => "advance",
            Self::Retire(_) => "retire",
            Self::Withdraw => "withdraw",
            Self::Hold => "hold",
            Self::Reserve => "reserve",
        }
    }
}

impl Clause {
    pub fn spelling(&self, field: &Field) -> String {
        let name = |goal: &Goal| fold(&goal.name(field));
        match self {
            Self::Task(task, via) => {
                let words =
                    std::iter::once(task.verb().to_owned()).chain(task.goal().as_ref().map(name));
                join(words.chain(via.iter().map(|goal| format!("via {}", name(goal)))), " ")
            }
            Self::Face(degrees) if degrees % 45 == 0 => {
                format!("face {}", compass(f32::from(*degrees)))
            }
            Self::Face(degrees) => format!("face {degrees}"),
            Self::Form(formation) => formation.to_string(),
            Self::Lines(lines) => if *lines == 1 { "one line" } else { "two lines" }.to_owned(),
            Self::Skirmish(option, flank) => {
                format!("skirmish {option}{}", flank.map(|it| format!(" {it}")).unwrap_or_default())
            }
            Self::Rifles(out) => if *out { "rifles" } else { "no rifles" }.to_owned(),
            Self::StandOff(range) => range.to_string(),
            Self::Guns(target) => {
                format!("guns {}", target.as_ref().map_or("nearest".to_owned(), name))
            }
            Self::Rally(whom) => format!("rally {whom}"),
            Self::Detach => "detach".to_owned(),
            Self::Rejoin => "rejoin".to_owned(),
            Self::Ride(Some(goal @ Goal::Brigade(_))) => format!("follow {}", name(goal)),
            Self::Ride(Some(goal)) => format!("to {}", name(goal)),
            Self::Ride(None) => "hold".to_owned(),
        }
    }
}
