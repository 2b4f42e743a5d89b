//! What plain words refer to on the table. The phrases are in `assets/grand-manoeuvre/phrases.txt`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::super::field::{Field, least};
use super::super::geometry::{Pose, Spot};
use super::super::staff::Staff;
use super::super::troops::Worded;
use super::super::unit::{ArmyId, Brigade, Unit};
use super::names::{landmarks, own, place, roster};
use super::{Goal, Task, Who, facing};
use crate::engine::names::fold;
use crate::engine::plain::{Glossary, Phrasebook, Term};
use crate::map::Vector;
use crate::text::join;

static PHRASES: LazyLock<Phrasebook> = LazyLock::new(|| {
    Phrasebook::new(include_str!("../../../../assets/grand-manoeuvre/phrases.txt"))
});

/// A brigade this near a place is already holding it.
const THERE: f32 = 8.0;
/// How far out a brigade goes, to come at a goal from one side.
const WIDE: f32 = 25.0;

/// What one army can refer to.
struct Referents<'a> {
    field: &'a Field,
    staff: &'a Staff,
}

pub fn glossary<'a>(field: &'a Field, staff: &'a Staff) -> Box<dyn Glossary + 'a> {
    Box::new(Referents { field, staff })
}

/// What else a unit answers to: its arm, its regiment, and "50th" for the 1/50th.
fn descriptions(unit: &Unit) -> Vec<String> {
    let arm = match unit.kind {
        kind if kind.is_cavalry() => "cavalry",
        kind if kind.is_battery() => "artillery",
        _ => "infantry",
    };
    let regiment = fold(&unit.regiment);
    let short = regiment.rsplit([' ', '/']).next().unwrap_or_default().to_owned();
    let mut said = vec![arm.to_owned()];
    said.extend([regiment, short].into_iter().filter(|_| !unit.kind.is_battery()));
    said.dedup();
    said
}

impl Referents<'_> {
    /// Each description of an army's troops, with the whole brigades and odd units that it fits.
    fn described(&self, army: ArmyId) -> BTreeMap<String, Vec<String>> {
        let mut described = BTreeMap::<String, Vec<String>>::new();
        for brigade in self.field.commands(army) {
            let units = self.field.roll(brigade.id).filter(|unit| unit.is_in_play());
            for unit in units.clone() {
                for said in descriptions(unit) {
                    // A brigade of infantry is still that with its guns.
                    let fits = |other: &Unit| {
                        descriptions(other).contains(&said)
                            || said == "infantry" && other.kind.is_battery()
                    };
                    let name =
                        fold(if units.clone().all(fits) { &brigade.name } else { &unit.name });
                    let names = described.entry(said).or_default();
                    names.extend((!names.contains(&name)).then_some(name));
                }
            }
        }
        described
    }

    /// The brigade on one wing of an army's front, as that army sees it.
    fn wing(&self, army: ArmyId, left: bool) -> Option<&Brigade> {
        let (field, edge) = (self.field, self.field[army].edge);
        let depth = |brigade: &Brigade| field.ground.depth(brigade.guide.at, edge);
        let foremost = self.present(army).map(depth).fold(0.0, f32::max);
        let front = self.present(army).filter(|brigade| depth(brigade) >= foremost - THERE);
        let leftward = edge.outward().right() * if left { -1.0 } else { 1.0 };
        least(front, |brigade| brigade.guide.at.dot(leftward))
    }

    fn present(&self, army: ArmyId) -> impl Iterator<Item = &Brigade> {
        self.field.commands(army).filter(|it| self.field.members(it.id).next().is_some())
    }

    fn pose_of(&self, member: &str) -> Result<Pose, String> {
        Ok(match own(self.field, self.staff.army, member).map_err(|fault| fault.to_string())? {
            Who::Commander(army) => Pose::new(self.field[army].commander.at, 0.0),
            Who::Brigade(id) => self.field[id].guide,
            Who::Unit(id) => self.field[id].pose,
        })
    }

    fn goal(&self, typed: &str) -> Result<(Goal, Spot), String> {
        let army = self.staff.army;
        let goal = place(self.field, army.enemy(), typed).map_err(|fault| fault.to_string())?;
        Ok((goal, goal.spot(self.field, army).ok_or(format!("`{typed}` is not on the table."))?))
    }

    fn is_at(&self, at: Spot, typed: &str) -> Result<bool, String> {
        let (goal, middle) = self.goal(typed)?;
        let mut features = self.field.ground.features.iter().filter(|it| !it.terrain.is_linear());
        let is_named = !matches!(goal, Goal::Point(..));
        Ok(at.distance(middle) <= THERE
            || is_named && features.any(|it| it.holds(middle) && it.holds(at)))
    }
}

impl Glossary for Referents<'_> {
    fn phrasebook(&self) -> &'static Phrasebook {
        &PHRASES
    }

    fn terms(&self, typed: &[String]) -> Vec<Term> {
        let (field, army) = (self.field, self.staff.army);
        let mut terms = Vec::new();
        for (side, [nation, general, name, kind]) in [
            (army, ["own-nation", "general", "own-name", "own-kind"]),
            (army.enemy(), ["foe-nation", "foe-general", "foe-name", "foe-kind"]),
        ] {
            terms.extend(Term::nation(nation, &field[side].name));
            for (said, who) in roster(field, side) {
                let class = if matches!(who, Who::Commander(_)) { general } else { name };
                terms.push(Term::new(class, &said, fold(&said)));
            }
            for (said, names) in self.described(side) {
                match side == army {
                    // "The artillery fire" is an order to their brigades.
                    true if said == "artillery" => {}
                    true => terms.push(Term::new(kind, said, names.join(" + "))),
                    // An order has one target, so each is a reading of its own.
                    false => terms.extend(names.iter().map(|it| Term::new(kind, &said, it))),
                }
            }
        }
        let spelt = |goal: Goal| fold(&goal.name(field));
        terms.extend(
            landmarks(field).iter().map(|(said, it)| Term::new("place-name", said, spelt(*it))),
        );
        let is_point = |word: &&String| {
            word.split_once('/')
                .is_some_and(|(x, y)| [x, y].iter().all(|it| it.parse::<u16>().is_ok()))
        };
        terms.extend(typed.iter().filter(is_point).map(|point| Term::new("point", point, point)));
        terms
    }

    fn members(&self, who: &str) -> Vec<String> {
        match who {
            "all" => self.field.commands(self.staff.army).map(|it| fold(&it.name)).collect(),
            one => vec![one.to_owned()],
        }
    }

    fn unnamed(&self, what: &str, previous: Option<&str>) -> Result<String, String> {
        // A read-back names single units in the middle of their brigade's line.
        let is_brigades = ["skirmish", "guns", "rally"].iter().any(|it| what.starts_with(it));
        Ok(match previous.map(|who| own(self.field, self.staff.army, who)) {
            Some(Ok(Who::Unit(id))) if is_brigades => {
                fold(&self.field[self.field[id].brigade].name)
            }
            _ => previous.unwrap_or("all").to_owned(),
        })
    }

    fn refer(&self, member: &str, key: &str, argument: &str) -> Result<String, String> {
        let (field, army) = (self.field, self.staff.army);
        let at = || self.pose_of(member).map(|pose| pose.at);
        let found = |name: Option<&str>, what: &str| {
            name.map(fold).ok_or_else(|| format!("There is no {what} on the table."))
        };
        let moved = |step: Spot| Ok(Goal::near(field, at()? + step).name(field));
        match key {
            "general" => Ok(fold(&field[army].commander.name)),
            "arm" => {
                let names = self.described(army).remove(argument).map(|names| names.join(" + "));
                names.ok_or_else(|| format!("You have no {argument}."))
            }
            "home" if field[army].edge.word() == argument => Ok(String::new()),
            "home" => Err(format!("Your own edge is the {}. Name a place.", field[army].edge)),
            "own-wing" | "foe-wing" => {
                let side = if key == "own-wing" { army } else { army.enemy() };
                found(self.wing(side, argument == "left").map(|it| &*it.name), "such wing")
            }
            "reserve" | "front" => {
                let waits =
                    |brigade: &&Brigade| self.staff.orders(brigade.id).task == Task::Reserve;
                let fitting = field.commands(army).filter(|it| waits(it) == (key == "reserve"));
                let names = Some(join(fitting.map(|it| fold(&it.name)), " + "));
                names.filter(|it| !it.is_empty()).ok_or(format!("You have no {key} brigade."))
            }
            "side" => {
                let (way, goal) = argument.split_once(" of ").unwrap_or_default();
                let way = Spot::bearing(facing(way).map_err(|fault| fault.to_string())?.into());
                Ok(Goal::near(field, self.goal(goal)?.1 + way * WIDE).name(field))
            }
            "guns" => {
                let Ok(Who::Brigade(id)) = own(field, army, argument) else {
                    return found(None, "such brigade");
                };
                let guns = field.members(id).find(|unit| unit.kind.is_battery());
                found(guns.map(|it| &*it.name), "such battery")
            }
            "nearest" => {
                let at = at()?;
                let fits = |unit: &&Unit| argument.is_empty() || descriptions(unit)[0] == argument;
                let enemies = field.troops(army.enemy()).filter(fits);
                let nearest = least(enemies, |unit| unit.pose.at.distance(at));
                let name = nearest.map(|unit| match argument {
                    "artillery" => &*unit.name,
                    _ => &*field[unit.brigade].name,
                });
                found(name, "such enemy")
            }
            "objective" => {
                let at = at()?;
                let nearest = least(&field.objectives, |it| it.at.distance(at));
                found(nearest.map(|it| &*it.name), "objective")
            }
            "terrain" => {
                let mut fitting =
                    field.ground.features.iter().filter(|it| it.terrain.word() == argument);
                found(fitting.find_map(|it| it.name.as_deref()), argument)
            }
            "hold" if self.is_at(at()?, argument)? => Ok("hold".to_owned()),
            "hold" => Ok(format!("advance {argument}")),
            "from" if self.is_at(at()?, argument)? => Ok(String::new()),
            "from" => Err(format!("`{member}` is not at `{argument}`.")),
            "bearing" => {
                let degrees = (self.goal(argument)?.1 - at()?).degrees().rem_euclid(360.0);
                Ok(format!("{}", degrees.round()))
            }
            "wheel" => {
                let facing = self.pose_of(member)?.facing() + argument.parse().unwrap_or(0.0);
                Ok(format!("{}", facing.rem_euclid(360.0).round()))
            }
            "step" => {
                let (way, length) = argument.split_once(' ').unwrap_or((argument, "0"));
                let way = match way {
                    "forward" => -field[army].edge.outward(),
                    "back" => field[army].edge.outward(),
                    _ => Spot::bearing(facing(way).map_err(|fault| fault.to_string())?.into()),
                };
                moved(way * length.parse::<f32>().unwrap_or_default())
            }
            _ => Err(format!("The phrasebook has no `{key}`.")),
        }
    }
}
