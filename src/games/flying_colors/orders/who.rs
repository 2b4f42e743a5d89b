//! The ships that an order is for, and the ships that it points at.

use super::{Fault, Named};
use crate::engine::names::NameError;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::names::{find, fold};
use crate::games::flying_colors::ship::{AdmiralId, FleetId, Ship, ShipId};
use crate::games::flying_colors::team::Officer;
use crate::text::join;

pub const DIVISIONS: [&str; 3] = ["van", "centre", "rear"];

/// The ships that an order is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Who {
    /// As a draft spells it.
    pub label: String,
    pub ships: Vec<ShipId>,
    /// Set if it is just one admiral's command.
    pub admiral: Option<AdmiralId>,
    /// Set if it is just one ship, by name.
    pub single: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Party {
    All,
    Division(usize),
    Admiral(AdmiralId),
    Ship(ShipId),
}

/// A third of the fleet's order of battle: 0 is the van. Lost ships keep their places.
pub fn division(board: &Board, fleet: FleetId, third: usize) -> impl Iterator<Item = &Ship> {
    let size = board.roster(fleet).count();
    let within = move |&(place, _): &(usize, &Ship)| (6 * place + 3) / (2 * size) == third;
    board.roster(fleet).enumerate().filter(within).map(|(_, ship)| ship)
}

/// The one thing that `typed` names. `nobody` opens the sentence that says there is none.
pub fn look_up<T: Clone + PartialEq>(
    typed: &str,
    named: Vec<(String, T)>,
    nobody: &'static str,
) -> Result<T, Fault> {
    let name = |thing: T| named.iter().find(|(_, it)| *it == thing).map(|(name, _)| name.clone());
    let found = find(typed, named.iter().map(|(name, thing)| (name, thing.clone())));
    Ok(found.one(typed, nobody, |thing| name(thing).unwrap_or_default())?)
}

/// A reader of names for one fleet.
#[derive(Clone, Copy)]
pub struct Muster<'a> {
    pub board: &'a Board,
    pub fleet: FleetId,
}

impl Who {
    pub fn all(board: &Board, fleet: FleetId) -> Self {
        let ships = board.in_service(fleet).map(|ship| ship.id).collect();
        Self { label: "all".to_owned(), ships, admiral: None, single: false }
    }

    pub fn ship(ship: &Ship) -> Self {
        Self { label: fold(&ship.name), ships: vec![ship.id], admiral: None, single: true }
    }

    /// The shortest way to name these ships, in the fleet's order: "van", "Eagle to Hero",
    /// "Exeter".
    pub fn parts(board: &Board, fleet: FleetId, ships: &[ShipId]) -> Vec<String> {
        let named = |ship: &Ship| ships.contains(&ship.id);
        let fighting: Vec<&Ship> = board.in_service(fleet).collect();
        let mut parts = Vec::new();
        for run in fighting.split(|ship| !named(ship)) {
            let is_run = |third| {
                division(board, fleet, third)
                    .filter(|it| !it.is_lost())
                    .map(|it| it.id)
                    .eq(run.iter().map(|it| it.id))
            };
            match (run, (0..3).find(|&third| is_run(third))) {
                ([_, _, ..], _) if run.len() == fighting.len() => parts.push("all".to_owned()),
                ([_, _, ..], Some(third)) => parts.push(DIVISIONS[third].to_owned()),
                ([first, _, .., last], None) => {
                    parts.push(format!("{} to {}", first.name, last.name))
                }
                _ => parts.extend(run.iter().map(|ship| ship.name.to_string())),
            }
        }
        parts.extend(
            board
                .manned(fleet)
                .filter(|ship| ship.is_prize() && named(ship))
                .map(|ship| ship.name.to_string()),
        );
        parts
    }
}

impl Muster<'_> {
    /// `words` are names joined by `+`, `and` or commas, where `a to b` is a run.
    pub fn who(self, words: &[String]) -> Result<Who, Fault> {
        let mut parts = Vec::new();
        for part in words
            .split(|word| matches!(word.as_str(), "+" | "and" | ","))
            .filter(|part| !part.is_empty())
        {
            parts.push(match part.iter().position(|word| word == "to" || word == "-") {
                Some(at) => self.run(&part[..at], &part[at + 1..])?,
                None => self.party(part)?,
            });
        }
        if parts.len() <= 1 {
            return parts.pop().map_or_else(|| self.party(&["all".to_owned()]), Ok);
        }
        let mut ships: Vec<ShipId> = parts.iter().flat_map(|part| part.ships.clone()).collect();
        ships.sort();
        ships.dedup();
        Ok(Who {
            label: join(parts.iter().map(|part| &part.label), " + "),
            ships,
            admiral: None,
            single: false,
        })
    }

    fn find_party(self, words: &[String]) -> Result<Party, Fault> {
        let Self { board, fleet } = self;
        let typed =
            words.iter().skip_while(|word| *word == "the").cloned().collect::<Vec<_>>().join(" ");
        let everyone = ["all ships", "fleet", "everyone", &fold(&board.fleet(fleet).nation)];
        match typed.as_str() {
            "center" => return Ok(Party::Division(1)),
            all if everyone.contains(&all) => return Ok(Party::All),
            _ => {}
        }
        let ships = board.ships.iter().filter(|ship| ship.fleet == fleet || ship.holder() == fleet);
        let admirals = board.admirals.iter().filter(|admiral| admiral.fleet == fleet);
        let named = std::iter::once(("all".to_owned(), Party::All))
            .chain((0..3).map(|third| (DIVISIONS[third].to_owned(), Party::Division(third))))
            .chain(admirals.map(|admiral| (admiral.name.to_string(), Party::Admiral(admiral.id))))
            .chain(ships.map(|ship| (ship.name.to_string(), Party::Ship(ship.id))));
        let nobody = "You have no ship";
        let found = look_up(&typed, named.collect(), nobody).and_then(|party| match party {
            Party::Ship(_) => Ok(party),
            _ if fold(&typed) == crate::engine::names::fold(&typed) => Ok(party),
            _ => Err(NameError::unknown(nobody, &typed, None).into()),
        });
        found.map_err(|fault| {
            let theirs = board.roster(fleet.enemy()).map(|ship| &ship.name);
            let mut theirs = theirs
                .chain(board.admirals.iter().filter(|it| it.fleet != fleet).map(|it| &it.name));
            theirs
                .find(|name| fold(name) == fold(&typed))
                .map_or(fault, |name| Fault::NotYours(name.clone()))
        })
    }

    fn party(self, words: &[String]) -> Result<Who, Fault> {
        let Self { board, fleet } = self;
        let group = |label: &str, ships: Vec<ShipId>| Who {
            label: fold(label),
            ships,
            admiral: None,
            single: false,
        };
        let (who, name) = match self.find_party(words)? {
            Party::All => (Who::all(board, fleet), "Your fleet".to_owned()),
            Party::Division(third) => {
                let ships = division(board, fleet, third)
                    .filter(|ship| !ship.is_lost())
                    .map(|ship| ship.id);
                (group(DIVISIONS[third], ships.collect()), format!("Your {}", DIVISIONS[third]))
            }
            Party::Admiral(id) => {
                let admiral = &board[id];
                let command = board.command_of(admiral.aboard).filter(|_| admiral.is_serving());
                let ships = command.map(|command| command.ships.clone()).unwrap_or_default();
                (Who { admiral: Some(id), ..group(&admiral.name, ships) }, admiral.name.to_string())
            }
            Party::Ship(id) if board[id].is_manned() && board[id].holder() == fleet => {
                return Ok(Who::ship(&board[id]));
            }
            Party::Ship(id) if board[id].is_battery() => {
                return Err(Fault::Battery(board[id].name.clone()));
            }
            Party::Ship(id) => return Err(Fault::Lost(board[id].name.to_string())),
        };
        if who.ships.is_empty() { Err(Fault::Lost(name)) } else { Ok(who) }
    }

    fn run(self, from: &[String], to: &[String]) -> Result<Who, Fault> {
        if from.is_empty() || to.is_empty() {
            return Err(Fault::NotARun);
        }
        let (Party::Ship(a), Party::Ship(b)) = (self.find_party(from)?, self.find_party(to)?)
        else {
            return Err(Fault::NotARun);
        };
        let (first, last) = (&self.board[a.min(b)], &self.board[a.max(b)]);
        let ships = self
            .board
            .in_service(self.fleet)
            .map(|ship| ship.id)
            .filter(|id| (first.id..=last.id).contains(id));
        let ships: Vec<ShipId> = ships.collect();
        if ships.is_empty() {
            return Err(Fault::Lost(format!("Every ship from {} to {}", first.name, last.name)));
        }
        let label = format!("{} to {}", fold(&first.name), fold(&last.name));
        Ok(Who { label, ships, admiral: None, single: false })
    }

    /// A ship of the enemy's, by her own name or her admiral's.
    pub fn target(self, words: &[String]) -> Result<Named, Fault> {
        let Self { board, fleet } = self;
        let typed = words.join(" ");
        let ships = board
            .ships
            .iter()
            .filter(|ship| ship.holder() != fleet)
            .map(|it| (it.name.to_string(), it.id));
        let flags = board
            .by_seniority(fleet.enemy())
            .into_iter()
            .map(|it| (it.name.to_string(), it.aboard));
        let named: Vec<_> = ships.chain(flags).collect();
        let is_typed = |name: &str| fold(name) == fold(&typed);
        if let Some(own) = board.manned(fleet).find(|ship| is_typed(&ship.name))
            && !named.iter().any(|(name, _)| fold(name).starts_with(&fold(&typed)))
        {
            return Err(Fault::OwnShip(own.name.clone()));
        }
        look_up(&typed, named, "The enemy has no ship").map(|id| Named::from(&board[id]))
    }

    pub fn team_mate(self, words: &[String]) -> Result<Officer, Fault> {
        let names = |it: &Officer| [&it.post, &it.name].map(|name| (name.to_string(), it.clone()));
        look_up(
            &words.join(" "),
            self.board.officers_of(self.fleet).flat_map(names).collect(),
            "Your team has no seat",
        )
    }

    pub fn friend(self, words: &[String]) -> Result<Named, Fault> {
        let named = self
            .board
            .ships
            .iter()
            .filter(|ship| ship.fleet == self.fleet || ship.holder() == self.fleet)
            .map(|ship| (ship.name.to_string(), ship.id));
        look_up(&words.join(" "), named.collect(), "You have no ship")
            .map(|id| Named::from(&self.board[id]))
    }
}
