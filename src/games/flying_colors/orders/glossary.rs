//! What plain words refer to in a battle. The phrases are in `assets/flying-colors/phrases.txt`.

use std::sync::LazyLock;

use super::vocabulary::is_hex_like;
use super::who::Muster;
use super::{Plan, Signal, Who};
use crate::engine::plain::{Glossary, Phrasebook, Term};
use crate::engine::words;
use crate::games::flying_colors::battle::Lookout;
use crate::games::flying_colors::book::Conduct;
use crate::games::flying_colors::hex::Direction;
use crate::games::flying_colors::names::fold;
use crate::games::flying_colors::ship::{FleetId, Ship};
use crate::games::flying_colors::wind::Attitude;
use crate::text::join;

static PHRASES: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("../../../../assets/flying-colors/phrases.txt")));

/// What one fleet can refer to.
struct Referents<'a> {
    view: &'a Lookout,
    plan: &'a Plan,
    muster: Muster<'a>,
}

pub fn glossary<'a>(view: &'a Lookout, plan: &'a Plan) -> Option<Box<dyn Glossary + 'a>> {
    let muster = Muster { board: &view.board, fleet: view.officer()?.fleet };
    Some(Box::new(Referents { view, plan, muster }))
}

impl Referents<'_> {
    fn ships(&self, who: &str) -> Vec<&Ship> {
        let ships = self.muster.who(&words::split(who)).map(|who| who.ships).unwrap_or_default();
        ships.into_iter().map(|id| &self.muster.board[id]).collect()
    }

    /// A fleet's ships by what they are, as pairs of a description and a ship.
    fn described(&self, fleet: FleetId) -> Vec<(&'static str, &Ship)> {
        let board = self.muster.board;
        let line = || board.in_service(fleet).filter(|ship| !ship.is_battery());
        let flagship = board.by_seniority(fleet).first().map(|admiral| &board[admiral.aboard]);
        let hurt = line().filter(|ship| ship.hull_hits + ship.rigging_hits > 0);
        let described = [
            ("flagship", flagship),
            ("first", line().next()),
            ("second", line().nth(1)),
            ("third", line().nth(2)),
            ("middle", line().nth(line().count() / 2)),
            ("last", line().last()),
            ("nearest", line().min_by_key(|ship| board.enemy_distance(fleet, ship.berth))),
            ("weakest", hurt.min_by_key(|ship| ship.hull_left())),
        ];
        described.into_iter().filter_map(|(what, ship)| Some((what, ship?))).collect()
    }

    /// The heading that can be sailed and that most shortens, or lengthens, the gap between fleets.
    fn bearing(&self, closing: bool) -> Option<Direction> {
        let Muster { board, fleet } = self.muster;
        let middle = |fleet| board.fighting(fleet).nth(board.fighting(fleet).count() / 2);
        let gap = middle(fleet.enemy())?.berth.bow - middle(fleet)?.berth.bow;
        let own = middle(fleet)?.berth.heading;
        let headings = [3, 2, -2, 1, -1, 0].map(|turn| own.turned(turn)).into_iter();
        let open = headings.filter(|&it| board.wind.attitude(it) != Attitude::InIrons);
        open.max_by_key(|it| it.step().dot(gap) * if closing { 1 } else { -1 })
    }

    /// Whether she would hold her course with no further order.
    fn keeps_station(&self, ship: &Ship) -> bool {
        let steers = |(ships, signal): &(Vec<_>, Signal)| {
            ships.contains(&ship.id) && matches!(signal, Signal::Course(_))
        };
        let standing = self.view.book.as_ref().map(|book| book[ship.id].conduct);
        matches!(standing, Some(Conduct::KeepStation)) && !self.plan.signals.iter().any(steers)
    }
}

impl Glossary for Referents<'_> {
    fn phrasebook(&self) -> &'static Phrasebook {
        &PHRASES
    }

    fn terms(&self, typed: &[String]) -> Vec<Term> {
        let Muster { board, fleet } = self.muster;
        let mut terms = Vec::new();
        for ship in &board.ships {
            let class = if ship.holder() == fleet { "own-name" } else { "foe-name" };
            terms.push(Term::new(class, fold(&ship.name), fold(&ship.name)));
            terms.push(Term::new(class, &ship.name, fold(&ship.name)));
        }
        for admiral in &board.admirals {
            let class = if admiral.fleet == fleet { "admiral" } else { "foe-name" };
            terms.push(Term::new(class, &admiral.name, fold(&admiral.name)));
        }
        for (side, nation) in [(fleet, "own-nation"), (fleet.enemy(), "foe-nation")] {
            terms.extend(Term::nation(nation, &board.fleet(side).nation));
        }
        let hexes = typed.iter().filter(|word| is_hex_like(word));
        terms.extend(hexes.map(|hex| Term::new("hex", hex, hex)));
        terms
    }

    fn members(&self, who: &str) -> Vec<String> {
        self.ships(who).iter().map(|ship| fold(&ship.name)).collect()
    }

    fn unnamed(&self, what: &str, _: Option<&str>) -> Result<String, String> {
        let names_a_step = ["to ", "ahead", "cut free"].iter().any(|step| what.starts_with(step));
        if names_a_step && self.ships("all").len() > 1 {
            return Err(super::Fault::WhichShip.to_string());
        }
        Ok("all".to_owned())
    }

    fn needed_for(&self, what: &str) -> Option<String> {
        let Muster { board, fleet } = self.muster;
        let name = what.split(',').find_map(|item| item.trim().strip_prefix("double "))?;
        let enemy = self.muster.target(&words::split(name)).ok()?;
        let (book, all) = (self.view.book.as_ref()?, Who::all(board, fleet));
        let [pair, _] = book.pair_to_double(board, &all.ships, enemy.id);
        Some(join(pair.iter().map(|&ship| fold(&board[ship].name)), " + "))
    }

    fn refer(&self, member: &str, key: &str, argument: &str) -> Result<String, String> {
        let Muster { board, fleet } = self.muster;
        let described = |fleet| {
            let found = self.described(fleet).into_iter().find(|(what, _)| *what == argument);
            found.map(|(_, ship)| fold(&ship.name)).ok_or("No ship answers to that just now.")
        };
        let count = || argument.parse().unwrap_or(0);
        match key {
            "own" => return Ok(described(fleet)?),
            "foe" => return Ok(described(fleet.enemy())?),
            "admiral" => {
                let senior = board.by_seniority(fleet).first().map(|admiral| fold(&admiral.name));
                return Ok(senior.ok_or("You have no admiral left.")?);
            }
            "first" => return Ok(join(self.members("all").iter().take(count()), " + ")),
            "last" => {
                let all = self.members("all");
                return Ok(all[all.len().saturating_sub(count())..].join(" + "));
            }
            _ => {}
        }
        let ship = *self.ships(member).first().ok_or(format!("`{member}` is out of the fight."))?;
        let (heading, wind) = (ship.berth.heading, board.wind);
        let windward = || {
            wind.windward(heading).ok_or("The wind is on neither side. Say `port` or `starboard`.")
        };
        let bearing = |closing| self.bearing(closing).ok_or("No enemy is on the map yet.");
        Ok(match key {
            "behind" => {
                let leads = |(what, it): &(&str, &Ship)| {
                    ["first", "flagship"].contains(what) && fold(&it.name) == argument
                };
                let is_ahead = self.ships(argument).first().is_some_and(|it| it.id < ship.id);
                if !is_ahead && !self.described(fleet).iter().any(leads) {
                    return Err("A ship can only follow the one ahead of her, by `line`.".into());
                }
                "line".to_owned()
            }
            "steady" if self.keeps_station(ship) => String::new(),
            "steady" => format!("heading {heading}"),
            "turned" => heading.turned(argument.parse().unwrap_or(0)).to_string(),
            "downwind" => wind.toward.to_string(),
            "windward" => windward()?.to_string(),
            "leeward" => windward()?.other().to_string(),
            "closing" => bearing(true)?.to_string(),
            "opening" => bearing(false)?.to_string(),
            _ => return Err(format!("The phrasebook has no `{key}`.")),
        })
    }
}
