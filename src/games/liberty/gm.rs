//! A GM's corrections. They are judged from the board alone, so a refusal tells no secret.

use std::sync::Arc;

use super::board::{Board, Stage, Weather};
use super::force::Block;
use super::orders::{Name, find_name};
use super::setup::{Army, BlockId, Kind, Pile, Post, Rating, Setup};
use super::turn::State;
use super::umpire;
use crate::engine::names::fold;
use crate::engine::{Refusal, Suggestion, words};
use crate::tables::Table;

/// A GM's edit.
pub enum Edit {
    Shift(BlockId, Post),
    Strength(BlockId, u8),
    Weather(Weather),
}

pub fn examples(board: &Board) -> Vec<Suggestion> {
    let setup = &*board.setup;
    let Some(label) = setup.blocks().find(|id| !board.prisoners.contains(id)).map(|id| &setup[id])
    else {
        return Vec::new();
    };
    let place = setup.hexes().find(|&hex| board.friendly(label.army, hex) && setup[hex].port);
    let examples = [
        place.map(|hex| (format!("{}: {}", label.name, setup[hex].name), "puts a block there")),
        Some((format!("{}: strength 1", label.name), "sets its strength")),
        Some((format!("{}: pool", label.name), "sends it to the pool")),
        Some((format!("{}: prisoner", label.name), "makes it a prisoner")),
        Some(("weather: storms".into(), "or fair, or severe")),
    ];
    let legal =
        examples.into_iter().flatten().filter(|(order, _)| Edit::read(board, order).is_ok());
    legal.map(|(order, meaning)| Suggestion::new(order, meaning)).collect()
}

fn ensure(holds: bool, why: impl Into<String>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::new(why)) }
}

impl Edit {
    pub fn read(board: &Board, text: &str) -> Result<Self, Refusal> {
        let setup = &*board.setup;
        let form = || Refusal {
            why: "An edit gives a block a place, `strength 2`, `pool` or `prisoner`, or sets the \
                 `weather`."
                .into(),
            instead: examples(board).into_iter().next().map(|example| example.order),
        };
        let find = |typed: &str, what, block: bool| {
            find_name(setup, typed, what, |name| matches!(name, Name::Block(_)) == block)
                .map_err(|fault| Refusal::new(fault.to_string()))
        };
        let (who, what) = text.split_once(':').ok_or_else(form)?;
        let what = words::split(what).join(" ");
        if fold(who) == "weather" {
            let open = matches!(board.stage, Stage::Actions(_)) && board.battles.is_empty();
            ensure(open, "The weather can be changed from its roll until a battle is joined.")?;
            let named = |weather: &Weather| !what.is_empty() && weather.name().starts_with(&what);
            let weather =
                [Weather::Fair, Weather::Storms, Weather::SevereStorms].into_iter().find(named);
            return weather
                .map(Self::Weather)
                .ok_or_else(|| Refusal::new("The weather is fair, storms or severe."));
        }
        let Name::Block(id) = find(who, "block", true)? else { return Err(form()) };
        let label = &setup[id];
        if let Some(strength) = what.strip_prefix("strength") {
            ensure(!board.prisoners.contains(&id), format!("{} is a prisoner.", label.name))?;
            let fits = |it: &u8| (1..=label.max).contains(it);
            let strength = strength.trim().parse().ok().filter(fits);
            let why = || {
                Refusal::new(format!("The strength of {} is from 1 to {}.", label.name, label.max))
            };
            return strength.map(|strength| Self::Strength(id, strength)).ok_or_else(why);
        }
        let quiet = board.battles.is_empty() && !matches!(board.stage, Stage::Placing(_));
        ensure(
            quiet,
            "Blocks cannot be shifted while a battle is pending or a draw is being placed.",
        )?;
        let post = match what.as_str() {
            "pool" => Post::Pile(Pile::Pool),
            "prisoner" => Post::Prisoner,
            place => {
                let Name::Place(hex) = find(place, "place", false)? else { return Err(form()) };
                // If a hex that an earlier edit had emptied were open, trying the pair would find a
                // hidden block.
                let was_held = board
                    .before_edits
                    .as_ref()
                    .is_some_and(|counts| counts[hex][label.army.enemy()] > 0);
                let why = format!(
                    "The enemy is in {}. Clear it first, with an edit of its own.",
                    setup[hex].name
                );
                ensure(!was_held && !board.holds(label.army.enemy(), hex), why)?;
                ensure(
                    label.kind != Kind::Warship || setup[hex].port,
                    "A warship must be in a port.",
                )?;
                ensure(
                    label.kind != Kind::Indian || setup[hex].wild,
                    "An Indian block keeps to the wilderness.",
                )?;
                Post::Map(hex)
            }
        };
        Ok(Self::Shift(id, post))
    }

    pub fn describe(&self, setup: &Setup) -> String {
        match *self {
            Self::Shift(id, Post::Map(hex)) => {
                format!("{} is now at {}.", setup[id].name, setup[hex].name)
            }
            Self::Shift(id, Post::Prisoner) => format!("{} is now a prisoner.", setup[id].name),
            Self::Shift(id, _) => format!("{} is now in the pool.", setup[id].name),
            Self::Strength(id, strength) => {
                format!("{} is now at strength {strength}.", setup[id].name)
            }
            Self::Weather(weather) => format!("This turn now has {}.", weather.name()),
        }
    }

    pub fn make(&self, state: &mut State) {
        let setup = state.board.setup.clone();
        state.board.before_edits.get_or_insert_with(|| state.board.counts.clone());
        for block in state.forces.british.blocks.iter_mut().chain(&mut state.forces.american.blocks)
        {
            match *self {
                Self::Shift(id, post @ Post::Map(_)) if id == block.id => {
                    *block = Block::new(id, post, block.strength)
                }
                Self::Shift(id, post) if id == block.id => {
                    *block = Block::new(id, post, setup[id].max)
                }
                Self::Strength(id, strength) if id == block.id => block.strength = strength,
                _ => {}
            }
        }
        if let Self::Weather(weather) = *self {
            state.board.weather = weather;
        }
        state.recount();
    }
}

pub fn house_tables(state: &State) -> Vec<Table> {
    Army::BOTH.map(|army| umpire::labels(&state.board.setup, army)).into()
}

/// Takes one army's full strengths, ratings and moves from a table laid out as its own is.
pub fn replace_table(state: &mut State, title: &str, house: &Table) -> Result<(), Refusal> {
    let mut setup = Setup::clone(&state.board.setup);
    let army = Army::BOTH.into_iter().find(|&army| umpire::labels(&setup, army).title == title);
    let army = army
        .ok_or_else(|| Refusal::new("Only British blocks and American blocks can be replaced."))?;
    for label in setup.labels.iter_mut().filter(|label| label.army == army) {
        let name = label.name.clone();
        let cell = |heading: &str| {
            let row = house.rows.headings.iter().position(|row| fold(row) == fold(&name))?;
            let column =
                house.columns.headings.iter().position(|column| fold(column) == fold(heading))?;
            Some(house.cell(row, column).trim().to_uppercase())
        };
        let number = |heading, most| cell(heading)?.parse().ok().filter(|n| (1..=most).contains(n));
        let needs =
            |what: &str| Refusal::new(format!("The table needs a row for {name} with {what}."));
        let kind = cell("Kind").is_none_or(|kind| kind == label.kind.to_string().to_uppercase());
        ensure(kind, format!("The kind of {name} cannot change in a running game."))?;
        label.max = number("Full", 4).ok_or_else(|| needs("Full from 1 to 4"))?;
        label.rating = cell("Combat")
            .and_then(|cell| Rating::read(&cell))
            .ok_or_else(|| needs("Combat such as B2"))?;
        if label.kind != Kind::Warship {
            label.moves = number("Move", 3).ok_or_else(|| needs("Move from 1 to 3"))?;
        }
    }
    for block in &mut state.forces[army].blocks {
        let whole = block.hex().is_none() && block.wanting(&state.board.setup) == 0;
        block.strength =
            if whole { setup[block.id].max } else { block.strength.min(setup[block.id].max) };
    }
    state.board.setup = Arc::new(setup);
    Ok(())
}
