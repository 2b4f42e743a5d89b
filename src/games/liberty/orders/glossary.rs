//! What plain words refer to in the campaign. The phrases are in `assets/liberty/phrases.txt`.

use std::sync::LazyLock;

use super::{Name, Plan, find_name};
use crate::engine::names::{bare, fold};
use crate::engine::plain::{Glossary, Phrasebook, Term};
use crate::games::liberty::board::Stage;
use crate::games::liberty::force::{Block, Force, View};
use crate::games::liberty::rules::movement::{Mover, Pace};
use crate::games::liberty::setup::{Card, Hex, Kind, Post, Setup};
use crate::text::{join, list};

static PHRASES: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("../../../../assets/liberty/phrases.txt")));

/// What one army can refer to.
struct Referents<'a> {
    view: &'a View,
    setup: &'a Setup,
    force: &'a Force,
    plan: &'a Plan,
}

pub fn glossary<'a>(view: &'a View, plan: &'a Plan) -> Option<Box<dyn Glossary + 'a>> {
    Some(Box::new(Referents { view, setup: &view.board.setup, force: view.own.as_ref()?, plan }))
}

impl Referents<'_> {
    /// The army's own blocks that a name stands for.
    fn blocks(&self, who: &str) -> Vec<&Block> {
        let own = |name| !matches!(name, Name::Block(id) if self.setup[id].army != self.force.army);
        match find_name(self.setup, who, "", own) {
            _ if who == "all" => self.force.on_map().map(|(block, _)| block).collect(),
            Ok(Name::Block(id)) => self.force.block(id).into_iter().collect(),
            Ok(Name::Place(hex)) => self.force.at(hex).collect(),
            Err(_) => Vec::new(),
        }
    }

    fn spelt<'b>(&self, blocks: impl IntoIterator<Item = &'b Block>) -> String {
        join(blocks.into_iter().map(|block| fold(&self.setup[block.id].name)), " + ")
    }

    fn place(&self, typed: &str) -> Option<Hex> {
        match find_name(self.setup, typed, "", |name| matches!(name, Name::Place(_))) {
            Ok(Name::Place(hex)) => Some(hex),
            _ => None,
        }
    }

    fn hex_of(&self, who: &str) -> Result<Hex, String> {
        let hex = self.blocks(who).first().and_then(|block| block.hex());
        hex.ok_or_else(|| format!("`{who}` has no block of yours on the map."))
    }

    /// Where a block will be once the draft is played.
    fn bound_for(&self, who: &str) -> Result<Hex, String> {
        let id = self.blocks(who).first().map(|block| block.id);
        let moved = self.plan.moves.iter().find(|step| Some(step.block) == id);
        moved.map_or_else(|| self.hex_of(who), |step| Ok(step.to))
    }

    /// The hex next to `from` in one of the six directions, if a way leads there.
    fn neighbour(&self, from: Hex, way: &str) -> Option<Hex> {
        let step = match way {
            "east" => (1, 0),
            "west" => (-1, 0),
            "northeast" => (0, 1),
            "northwest" => (-1, 1),
            "southeast" => (1, -1),
            _ => (0, -1),
        };
        let at = |hex: Hex| (i16::from(self.setup[hex].column), i16::from(self.setup[hex].row));
        let (column, row) = at(from);
        self.setup[from]
            .sides
            .iter()
            .map(|&(hex, _)| hex)
            .find(|&hex| at(hex) == (column + step.0, row + step.1))
    }

    /// The blocks that can march to `to`, each with its hex.
    fn reaching(&self, to: Hex) -> impl Iterator<Item = (&Block, Hex)> {
        self.force.on_map().filter(move |&(block, from)| {
            let mover = Mover { board: &self.view.board, block, from, others: &self.plan.moves };
            from != to && mover.march(to, &[], false).is_ok_and(|way| way.pace == Pace::March)
        })
    }

    fn garrisons_reaching(&self, to: Hex) -> Vec<Hex> {
        let mut starts: Vec<Hex> = self.reaching(to).map(|(_, from)| from).collect();
        starts.sort();
        starts.dedup();
        starts
    }

    /// Where an order is to, if it is a move.
    fn goal(&self, what: &str) -> Option<Hex> {
        let goal = what.split(',').next()?.split(" via ").next()?;
        self.place(goal).filter(|_| matches!(self.view.board.stage, Stage::Actions(_)))
    }

    /// The one garrison that can march to `to`.
    fn within_reach(&self, to: Hex) -> Result<String, String> {
        let (starts, goal) = (self.garrisons_reaching(to), &self.setup[to].name);
        match starts[..] {
            [] => Err(format!("Say who is to go. No block of yours can march to {goal} now.")),
            [only] => Ok(fold(&self.setup[only].name)),
            _ => {
                let places = list(starts.iter().map(|&hex| &self.setup[hex].name), "and");
                Err(format!("Say who is to go to {goal}. Blocks at {places} can reach it."))
            }
        }
    }

    /// As far towards `goal` as the block can march.
    fn nearer(&self, member: &str, goal: &str) -> Option<Hex> {
        let block = *self.blocks(member).first()?;
        let (from, distances) = (block.hex()?, self.setup.distances([self.place(goal)?]));
        let mover = Mover { board: &self.view.board, block, from, others: &self.plan.moves };
        let is_open = |hex: &Hex| !self.view.board.holds(self.force.army.enemy(), *hex);
        let marches = mover.reach().into_iter().filter(|way| way.pace == Pace::March);
        let nearest = marches.map(|way| way.to).filter(is_open).min_by_key(|&hex| distances[hex]);
        nearest.filter(|&hex| distances[hex] < distances[from])
    }

    /// Whether the block is in a battle, or has a move that may take it into one.
    fn is_engaged(&self, member: &str) -> Result<bool, String> {
        let at = self.hex_of(member)?;
        Ok(self.bound_for(member)? != at || self.view.board.holds(self.force.army.enemy(), at))
    }

    /// Where an enemy block is, for as long as the set-up tells everybody.
    fn began(&self, name: &str) -> Result<Hex, String> {
        const UNSEEN: &str =
            "You cannot see where the enemy's blocks are. Name the place to attack.";
        let (board, setup) = (&self.view.board, self.setup);
        let label = setup.blocks().map(|id| &setup[id]).find(|label| fold(&label.name) == name);
        match label.map(|label| (&label.name, label.start)) {
            Some((_, Post::Map(hex))) if board.turn == 1 && board.tracks.is_empty() => Ok(hex),
            Some((name, Post::Map(hex))) => {
                Err(format!("{UNSEEN} {name} began at {}.", setup[hex].name))
            }
            _ => Err(UNSEEN.to_owned()),
        }
    }

    fn card(&self, which: &str) -> Result<String, String> {
        let mut actions = self.force.hand.iter().filter_map(|card| match card {
            Card::Action(value) => Some(value.to_string()),
            Card::Supply(_) => None,
        });
        let card = if which == "highest" { actions.next_back() } else { actions.next() };
        card.ok_or_else(|| "You hold no Action card.".to_owned())
    }
}

impl Glossary for Referents<'_> {
    fn phrasebook(&self) -> &'static Phrasebook {
        &PHRASES
    }

    fn terms(&self, _: &[String]) -> Vec<Term> {
        let (setup, army) = (self.setup, self.force.army);
        let mut terms: Vec<Term> = Term::nation("own-nation", &army.side().name).collect();
        terms.extend(Term::nation("foe-nation", &army.enemy().side().name));
        for label in setup.blocks().map(|id| &setup[id]) {
            let class = if label.army == army { "block-name" } else { "foe-name" };
            let spellings = label.also.iter().chain([&label.name]);
            terms.extend(spellings.map(|said| Term::new(class, said, fold(&label.name))));
        }
        for place in setup.hexes().map(|hex| &setup[hex]) {
            let spellings = place.also.iter().chain([&place.name]).map(|said| bare(said));
            terms.extend(spellings.map(|said| Term::new("place-name", said, fold(&place.name))));
        }
        terms
    }

    fn members(&self, who: &str) -> Vec<String> {
        self.blocks(who).into_iter().map(|block| self.spelt([block])).collect()
    }

    fn unnamed(&self, what: &str, previous: Option<&str>) -> Result<String, String> {
        if let Some((start, _)) = what.split_once("@from(").and_then(|it| it.1.split_once(')')) {
            return Ok(start.to_owned());
        }
        match self.goal(what) {
            Some(to) => self.within_reach(to),
            None if what.contains('@') || what.ends_with(" by sea") || what.starts_with("add") => {
                Err("Say who is to do that.".to_owned())
            }
            None => Ok(previous.unwrap_or("all").to_owned()),
        }
    }

    fn candidates(&self, what: &str) -> Vec<String> {
        let to = self.goal(what).filter(|_| !what.contains("@from("));
        let starts = to.map(|to| self.garrisons_reaching(to)).unwrap_or_default();
        let mut each: Vec<String> = starts.iter().map(|&it| fold(&self.setup[it].name)).collect();
        each.push(each.join(" + "));
        if starts.len() > 1 { each } else { Vec::new() }
    }

    fn refer(&self, member: &str, key: &str, argument: &str) -> Result<String, String> {
        let name = |hex: Hex| fold(&self.setup[hex].name);
        match key {
            "at" => self.hex_of(argument).map(name),
            "with" => self.bound_for(argument).map(name),
            "main" => {
                let strength = |&hex: &Hex| self.force.at(hex).map(|it| it.strength).sum::<u8>();
                let hex = self.force.on_map().map(|(_, hex)| hex).max_by_key(strength);
                hex.map(name).ok_or("You have no block on the map.".into())
            }
            "reaching" => {
                let blocks = self.place(argument).into_iter().flat_map(|to| self.reaching(to));
                let blocks = Some(self.spelt(blocks.map(|(block, _)| block)));
                blocks.filter(|it| !it.is_empty()).ok_or("No block can march there now.".into())
            }
            "began" => self.began(argument).map(name),
            "card" => self.card(argument),
            "from" | "hold" => match (name(self.hex_of(member)?) == argument, key) {
                (true, "from") => Ok(String::new()),
                (true, _) => Ok("stay".to_owned()),
                (false, "hold") => Ok(argument.to_owned()),
                (false, _) => Err(format!("`{member}` is not at `{argument}`.")),
            },
            "nearer" => self.nearer(member, argument).map(name).ok_or_else(|| {
                format!("`{member}` can march no nearer to `{argument}` without a battle.")
            }),
            "unengaged" if self.is_engaged(member)? => Ok(format!("retreat to {argument}")),
            "unengaged" => Ok(argument.to_owned()),
            "by-water" if self.setup[self.hex_of(member)?].port => Ok(format!("{argument} by sea")),
            "by-water" => Ok(argument.to_owned()),
            "toward" => self.neighbour(self.hex_of(member)?, argument).map(name).ok_or_else(|| {
                format!("No way leads {argument} from where `{member}` stands. Name a place.")
            }),
            "kind" => {
                let kinds: &[Kind] = match argument {
                    "warship" => &[Kind::Warship],
                    "leader" => &[Kind::Leader],
                    "indian" => &[Kind::Indian],
                    "loyalist" => &[Kind::Loyalist],
                    _ => &[Kind::Foot, Kind::Loyalist],
                };
                let blocks = self.force.on_map().map(|(block, _)| block);
                let spelt = self.spelt(blocks.filter(|it| kinds.contains(&self.setup[it.id].kind)));
                if spelt.is_empty() {
                    Err(format!("You have no {argument} on the map."))
                } else {
                    Ok(spelt)
                }
            }
            _ => Err(format!("The phrasebook has no `{key}`.")),
        }
    }
}
