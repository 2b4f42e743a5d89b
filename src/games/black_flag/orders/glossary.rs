//! What plain words refer to in a mission. The phrases are in `assets/black-flag/phrases.txt`.

use std::sync::LazyLock;

use super::Plan;
use crate::engine::SeatId;
use crate::engine::plain::{Glossary, Phrasebook, Term};
use crate::games::black_flag::board::{Board, Pilot};
use crate::games::black_flag::cards::{Cards, Part};
use crate::games::black_flag::pirate::Pirate;
use crate::games::black_flag::placing;
use crate::games::black_flag::rules::manoeuvre::Leg;
use crate::games::black_flag::space::{Heading, Spot};
use crate::text::join;

static PHRASES: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("../../../../assets/black-flag/phrases.txt")));

/// What one pilot can refer to.
struct Referents<'a> {
    board: &'a Board,
    pilot: &'a Pilot,
}

pub fn glossary<'a>(board: &'a Board, seat: SeatId, plan: &Plan) -> Option<Box<dyn Glossary + 'a>> {
    let pilot = plan.ship.and_then(|id| board.pilot(id)).or(board.ship_of(seat))?;
    Some(Box::new(Referents { board, pilot }))
}

/// Whether the part can turn the ship without moving it.
fn steers(part: &Part) -> bool {
    part.uses.iter().any(|way| matches!(way.moves.0[..], [Leg::Turn(_)]))
}

impl Referents<'_> {
    /// The ship that an order's subject names, or the one that is being flown.
    fn flown(&self, member: &str) -> &Pilot {
        let named = |pilot: &&Pilot| pilot.id.to_string().eq_ignore_ascii_case(member);
        self.board.flying().find(named).unwrap_or(self.pilot)
    }

    /// The pirate in the area that is least by `measure`, or else the next to arrive.
    fn pirate(&self, measure: impl Fn(&Pirate) -> i64) -> Result<String, String> {
        let inbound = || self.board.pirates.iter().find(|pirate| pirate.remains());
        let pirate = self.board.present().min_by_key(|it| measure(it)).or_else(inbound);
        pirate.map(|it| it.id.to_string().to_lowercase()).ok_or("No pirate is in the area.".into())
    }

    fn spot(&self, craft: &str) -> Result<Spot, String> {
        let pirates = self.board.present().map(|it| (it.id.to_string(), it.pose.at));
        let mut all = pirates.chain(self.board.convoy().map(|it| (it.id.to_string(), it.at)));
        let found = all.find(|(name, _)| name.eq_ignore_ascii_case(craft));
        found
            .map(|(_, at)| at)
            .ok_or_else(|| format!("{} is not in the area.", craft.to_uppercase()))
    }
}

fn fitted(pilot: &Pilot, what: &str, fits: impl Fn(&Part) -> bool) -> Result<String, String> {
    let parts = pilot.ship.parts.iter().filter(|part| fits(&part.card));
    let best = parts.rev().max_by_key(|part| part.is_ready());
    best.map(|part| part.card.name.to_string()).ok_or_else(|| format!("Your ship has no {what}."))
}

/// A turn of so many steps, right being positive: the forced move, and a part for the rest.
fn turn(pilot: &Pilot, steps: i8) -> Result<String, String> {
    let side = if steps < 0 { "left" } else { "right" };
    let part = || fitted(pilot, "part that turns it so sharply", steers);
    match steps.abs() {
        0 => Ok("straight".to_owned()),
        1 => Ok(side.to_owned()),
        more @ (2 | 3) => Ok(format!("{side}, {} {side} {}", part()?, more - 1)),
        _ => Err("That is straight behind you. `turn around` uses an engine's long move.".into()),
    }
}

impl Glossary for Referents<'_> {
    fn phrasebook(&self) -> &'static Phrasebook {
        &PHRASES
    }

    fn terms(&self, typed: &[String]) -> Vec<Term> {
        let mut terms = vec![Term::new("build", &self.pilot.ship.build.name, "")];
        // Any part may be named, so that a pilot who lacks it is told so.
        for part in Cards::built_in().iter().flat_map(|cards| &cards.parts) {
            let class = if part.weapon.is_some() { "weapon-name" } else { "part-name" };
            terms.push(Term::new(class, &part.name, &part.name));
        }
        for pirate in self.board.pirates.iter().filter(|pirate| pirate.remains()) {
            let id = pirate.id.to_string().to_lowercase();
            terms.push(Term::new("pirate-name", &pirate.kind.class.name, id));
        }
        for word in typed.iter().map(|word| word.trim_end_matches("'s")) {
            let numbered =
                |letter| word.strip_prefix(letter).is_some_and(|n| n.parse::<u8>().is_ok());
            terms.extend(numbered('p').then(|| Term::new("pirate-name", word, word)));
            terms.extend(numbered('f').then(|| Term::new("freighter-name", word, word)));
        }
        terms
    }

    fn members(&self, who: &str) -> Vec<String> {
        vec![who.to_owned()]
    }

    fn unnamed(&self, _: &str, _: Option<&str>) -> Result<String, String> {
        Ok(String::new())
    }

    fn refer(&self, member: &str, key: &str, argument: &str) -> Result<String, String> {
        let pilot = self.flown(member);
        let (pose, convoy) = (pilot.ship.pose, || self.board.convoy());
        let steps_to = |heading| (-3..=4).find(|&steps| pose.heading.turned(steps) == heading);
        match key {
            "nearest" => self.pirate(|pirate| pirate.pose.at.remoteness(pose.at)),
            "in-sight" if self.board.present().next().is_none() => Ok(String::new()),
            "in-sight" => self.refer(member, "nearest", argument),
            "weakest" => self.pirate(|pirate| pirate.hull.into()),
            "freighter" => {
                let found = match argument {
                    "west" => convoy().min_by(|a, b| a.at.x().total_cmp(&b.at.x())),
                    "east" => convoy().max_by(|a, b| a.at.x().total_cmp(&b.at.x())),
                    _ => self.board.nearest_freighter(pose.at),
                };
                found
                    .map(|it| it.id.to_string().to_lowercase())
                    .ok_or("No freighter is left.".into())
            }
            "layout" => {
                let named = placing::usual_layouts(self.board.freighters.len());
                let layout = named.iter().find(|it| it.name.to_lowercase().contains(argument));
                layout.map(|it| join(&it.places, " ")).ok_or("There is no such layout.".into())
            }
            "engine" => fitted(pilot, "engine", |part| &*part.slot == "engine"),
            "turner" => fitted(pilot, "part that turns it on the spot", steers),
            "launcher" => fitted(pilot, "missiles", |it| it.weapon.is_some_and(|it| it.missiles)),
            "turn" => turn(pilot, argument.parse().unwrap_or(0)),
            "compass" => turn(pilot, Heading::named(argument).and_then(steps_to).unwrap_or(4)),
            "toward" => {
                turn(pilot, steps_to(pose.facing(self.spot(argument)?, 1).heading).unwrap_or(0))
            }
            _ => Err(format!("The phrasebook has no `{key}`.")),
        }
    }
}
