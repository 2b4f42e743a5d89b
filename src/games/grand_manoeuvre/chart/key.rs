//! The legend, which explains only what is on the map.

use super::super::field::{Field, Mark};
use super::super::geometry::{Footprint, Pose, spot};
use super::super::troops::{Condition, Formation, Kind, Morale};
use super::super::unit::{Base, Unit};
use super::action;
use super::frame::{Frame, Window};
use super::intent::{self, Intent};
use super::livery::Livery;
use super::troops::{self, Figure, Picket};
use crate::map::{Canvas, Legend, Point, point};

/// A sign that the key explains.
#[derive(Clone, Copy)]
pub enum Symbol {
    Unit(Kind, Formation, Condition),
    Picket(Picket),
    Commander,
    Objective(u8),
    March,
    Shot,
    Combat { goes_on: bool },
    Fallen,
    Order { pending: bool },
    Aide,
}

pub fn picket_of(field: &Field, base: &Base) -> Picket {
    match () {
        _ if base.reserve => Picket::Reserve,
        _ if base.rests_until >= field.turn => Picket::Recoiled,
        _ if base.rifle => Picket::Rifles,
        _ => Picket::Muskets,
    }
}

pub fn legend(field: &Field, window: Window, intents: &[Intent], width: f32) -> Legend<Symbol> {
    let any = |test: &dyn Fn(&Unit) -> bool| {
        field.on_table().any(|unit| window.holds(unit.pose.at) && test(unit))
    };
    let foot = |formation, condition| Symbol::Unit(Kind::Line, formation, condition);
    let fresh = Condition::FRESH;
    let formed = |formation: Formation| {
        any(&|unit| unit.kind.is_infantry() && unit.formation == formation && !unit.is_lost())
    };
    let picket = |picket: Picket, meaning| {
        let mut in_view = field.screen.iter().filter(|base| window.holds(base.pose.at));
        (in_view.any(|base| picket_of(field, base) == picket), Symbol::Picket(picket), meaning)
    };
    let marked = |test: fn(&Mark) -> bool| field.marks.iter().any(test);
    let ordered = |pending: bool| {
        intents.iter().any(|it| {
            it.brigade.is_some() && !it.path.is_empty() && it.pending.is_some() == pending
        })
    };
    let fought = |goes_on: bool| {
        action::combats(field).iter().any(|&(at, it)| it == goes_on && window.holds(at))
    };
    let worth = field.objectives.iter().find(|it| window.holds(it.at)).map(|it| it.points);
    let line = |condition| foot(Formation::Line, condition);
    let cavalry = Symbol::Unit(Kind::LightCavalry, Formation::Line, fresh);
    let guns = Symbol::Unit(Kind::MediumGuns, Formation::Unlimbered, fresh);
    let maddened = Condition { maddened: true, ..fresh };
    let has_commander = field.armies.iter().any(|army| window.holds(army.commander.at));
    let entries = [
        (formed(Formation::Line), line(fresh), "line"),
        (formed(Formation::Column), foot(Formation::Column, fresh), "column"),
        (formed(Formation::Square), foot(Formation::Square, fresh), "square"),
        (any(&|it| it.kind.is_cavalry()), cavalry, "cavalry"),
        (any(&|it| it.kind.is_battery()), guns, "guns"),
        picket(Picket::Muskets, "skirmishers"),
        picket(Picket::Rifles, "rifles"),
        picket(Picket::Reserve, "their reserve"),
        picket(Picket::Recoiled, "driven in"),
        (
            any(&|it| it.condition.disordered && !it.is_lost()),
            line(fresh.in_disorder()),
            "disordered",
        ),
        (any(&|it| it.morale() == Morale::Shaken), line(fresh.at(Morale::Shaken)), "shaken"),
        (any(&|it| it.is_lost()), line(fresh.at(Morale::Broken)), "broken"),
        (any(&|it| it.condition.maddened), line(maddened), "maddened"),
        (marked(|it| matches!(it, Mark::Dispersed { .. })), Symbol::Fallen, "dispersed"),
        (has_commander, Symbol::Commander, "commander"),
        (worth.is_some(), Symbol::Objective(worth.unwrap_or(0)), "objective"),
        (any(&|it| action::track(it).is_some()), Symbol::March, "move"),
        (marked(|it| matches!(it, Mark::Shot { .. })), Symbol::Shot, "gunfire"),
        (fought(true), Symbol::Combat { goes_on: true }, "combat"),
        (fought(false), Symbol::Combat { goes_on: false }, "combat, now over"),
        (ordered(false), Symbol::Order { pending: false }, "your order"),
        (ordered(true), Symbol::Order { pending: true }, "not yet in force"),
        (intents.iter().any(|it| it.aide.is_some()), Symbol::Aide, "your aide"),
    ];
    let shown = entries.into_iter().filter(|&(is_shown, ..)| is_shown);
    Legend::new(shown.map(|(_, it, meaning)| (it, it.width(), meaning.to_owned())), width)
}

impl Symbol {
    fn width(self) -> f32 {
        match self {
            Self::Unit(.., condition) if condition.maddened => 78.0,
            Self::Unit(_, Formation::Line, _) => 66.0,
            Self::Unit(_, Formation::Square, _) => 34.0,
            Self::Unit(..) | Self::Objective(_) => 44.0,
            Self::Picket(_) => 40.0,
            Self::Commander | Self::Aide => 30.0,
            Self::March | Self::Shot => 60.0,
            Self::Combat { .. } => 28.0,
            Self::Fallen => 24.0,
            Self::Order { .. } => 70.0,
        }
    }

    pub fn draw(self, canvas: &mut Canvas, centre: Point, livery: Livery) {
        let frame = Frame::sample(centre, 10.5);
        let centred =
            |size: (f32, f32)| Footprint::new(Pose::new(spot(0.0, size.1 / 2.0), 0.0), size);
        let across = |half: f32| [centre - point(half, 0.0), centre + point(half, 0.0)];
        match self {
            Self::Unit(kind, formation, condition) => {
                let size = match formation {
                    Formation::Line => (6.0, if kind.is_cavalry() { 2.0 } else { 1.5 }),
                    Formation::Column => (4.0, 3.0),
                    Formation::Square => (3.0, 3.0),
                    _ => (4.0, 3.6),
                };
                Figure { ground: centred(size), kind, formation, condition, bases: 3, livery }
                    .draw(canvas, &frame);
            }
            Self::Picket(picket) => {
                troops::picket(canvas, &frame, &centred(Base::SIZE), picket, livery)
            }
            Self::Commander => troops::commander(canvas, centre + point(-12.0, 16.0), 1.0, livery),
            Self::Objective(points) => troops::objective(canvas, centre, points, livery),
            Self::March => action::march(canvas, &across(28.0), livery, 1.0),
            Self::Shot => action::shot(canvas, across(28.0)[0], across(28.0)[1]),
            Self::Combat { goes_on } => action::combat(canvas, centre, 1.0, goes_on),
            Self::Fallen => action::fallen(canvas, centre, livery),
            Self::Order { pending } => intent::order(canvas, &across(33.0), livery, pending),
            Self::Aide => intent::envelope(canvas, centre),
        }
    }
}
