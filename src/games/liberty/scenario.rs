//! Reading a scenario file, which holds the whole game: map, blocks and deck.

use serde::Deserialize;
use toml::Spanned;

use super::setup::{
    Army, Both, Caption, Card, Hex, Kind, Label, Limits, Pile, Place, Post, Rating, Score, Setup,
    Terrain,
};
use crate::engine::names::{bare, find};
use crate::engine::{Mistakes, ScenarioError, SourceFile};
use crate::text::is_name_character;

pub const CANADA: &str = include_str!("../../../scenarios/campaign-for-canada.toml");

const MOST_HEXES: usize = 150;
const MOST_BLOCKS: usize = 40;
/// Words of the order language that would make a name unreadable.
const RESERVED: [&str; 12] = [
    "and",
    "via",
    "by",
    "for",
    "all",
    "done",
    "text",
    "forced",
    "pool",
    "canada",
    "atlantic",
    "prisoners",
];

type Name = Spanned<String>;
type Read<T> = Result<T, ScenarioError>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "game")]
    _game: String,
    id: Name,
    title: Name,
    story: Name,
    year: Spanned<u16>,
    par: Option<Name>,
    turns_a_year: Spanned<u8>,
    deck: Spanned<Deck>,
    limits: Limits,
    sympathizers: Vec<Name>,
    canada_convoy: Name,
    winter: Winter,
    victory: Victory,
    blocks: Both<Vec<BlockRow>>,
    map: Map,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Deck {
    actions: [u8; 3],
    supplies: [u8; 3],
}

impl Deck {
    fn cards(&self) -> Vec<Card> {
        let actions = [1, 2, 3].map(Card::Action).into_iter().zip(self.actions);
        let supplies = [1, 2, 3].map(Card::Supply).into_iter().zip(self.supplies);
        actions.chain(supplies).flat_map(|(card, copies)| vec![card; copies.into()]).collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Winter {
    leader_shelters: Spanned<u8>,
    gamble: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Victory {
    towns: Vec<Name>,
    british_at_least: Score,
    american_at_most: Score,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlockRow {
    name: Name,
    #[serde(default)]
    also: Vec<Name>,
    kind: Kind,
    max: Spanned<u8>,
    combat: Name,
    #[serde(rename = "move")]
    moves: Option<Spanned<u8>>,
    start: Name,
    strength: Option<Spanned<u8>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Map {
    hexes: Vec<HexRow>,
    #[serde(default)]
    waters: Vec<Vec<[f32; 2]>>,
    #[serde(default)]
    captions: Vec<Caption>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HexRow {
    hex: Name,
    name: Name,
    #[serde(default)]
    also: Vec<Name>,
    home: Option<Army>,
    supply: Option<Spanned<u8>>,
    #[serde(default)]
    port: bool,
    #[serde(default)]
    wild: bool,
    e: Option<Terrain>,
    ne: Option<Terrain>,
    nw: Option<Terrain>,
    #[serde(default)]
    lane: Vec<[f32; 2]>,
}

struct Reader<'a> {
    source: SourceFile<'a>,
    taken: Vec<String>,
    places: Vec<Place>,
}

impl Reader<'_> {
    /// Names are shown as they stand and typed in orders, so they are plain and all different.
    fn name(&mut self, name: &Name) -> Read<String> {
        let (text, folded) = (name.get_ref(), bare(name.get_ref()));
        let plain = text.chars().all(is_name_character)
            && text.chars().count() <= 20
            && folded.starts_with(|c: char| c.is_ascii_alphabetic());
        self.source.ensure(
            plain,
            name,
            "a name starts with a letter, and has up to 20 letters, digits and spaces",
        )?;
        let reserved = folded.split(' ').any(|word| RESERVED.contains(&word));
        self.source.ensure(!reserved, name, "this name holds a word that orders use")?;
        self.source.ensure(!self.taken.contains(&folded), name, "this name is already in use")?;
        self.taken.push(folded);
        Ok(text.clone())
    }

    fn hex(&self, name: &Name) -> Read<Hex> {
        let found = self.places.iter().position(|place| bare(&place.name) == bare(name.get_ref()));
        found.map(|index| Hex(index as u8)).ok_or_else(|| {
            let near =
                find(name.get_ref(), self.places.iter().map(|place| (&place.name, &place.name)))
                    .likeliest();
            let advice = near.map(|near| format!(". Did you mean {near}?")).unwrap_or_default();
            self.source.fault(name, format!("the map has no place of this name{advice}"))
        })
    }

    fn towns(&self, names: &[Name]) -> Read<Vec<Hex>> {
        let mut towns = Vec::new();
        for name in names {
            let hex = self.hex(name)?;
            self.source.ensure(
                self.place(hex).home.is_some(),
                name,
                "this place is no town: give it a home",
            )?;
            self.source.ensure(!towns.contains(&hex), name, "this town is listed twice")?;
            towns.push(hex);
        }
        Ok(towns)
    }

    fn landing(&self, name: &Name) -> Read<Hex> {
        let hex = self.hex(name)?;
        self.source.ensure(self.place(hex).port, name, "a convoy lands at a port").map(|()| hex)
    }

    fn place(&self, hex: Hex) -> &Place {
        &self.places[usize::from(hex.0)]
    }

    fn read_place(&mut self, row: &HexRow) -> Read<Place> {
        let source = self.source;
        let cause = format!("a map has {MOST_HEXES} hexes at most");
        source.ensure(self.places.len() < MOST_HEXES, &row.hex, cause)?;
        let [letter @ b'A'..=b'P', digit @ b'0'..=b'9'] = *row.hex.get_ref().as_bytes() else {
            return Err(source.fault(&row.hex, "a hex is a row from A to P and a digit, like B4"));
        };
        let supply = row.supply.as_ref().map_or(Ok(0), |it| source.within(it, "supply", 0..=9))?;
        let fits = row.home.is_some() || (supply == 0 && !row.port);
        source.ensure(fits, &row.name, "only a town has supply or a port: give it a home")?;
        let also = [&row.hex].into_iter().chain(&row.also);
        Ok(Place {
            name: self.name(&row.name)?,
            also: also.map(|name| self.name(name)).collect::<Read<_>>()?,
            row: letter - b'A',
            column: digit - b'0',
            home: row.home,
            supply,
            port: row.port,
            wild: row.wild,
            sides: Vec::new(),
            lane: row.lane.clone(),
        })
    }

    fn map(&mut self, rows: &[HexRow]) -> Read<()> {
        for row in rows {
            let place = self.read_place(row)?;
            self.places.push(place);
        }
        for (from, row) in rows.iter().enumerate() {
            for (terrain, way, north, east) in
                [(row.e, "e", 0, 1), (row.ne, "ne", 1, 0), (row.nw, "nw", 1, -1)]
            {
                let Some(terrain) = terrain else { continue };
                let at = (
                    self.places[from].row + north,
                    self.places[from].column.checked_add_signed(east),
                );
                let to = self.places.iter().position(|place| (place.row, Some(place.column)) == at);
                let to = to.ok_or_else(|| {
                    self.source.fault(&row.hex, format!("there is no hex to the {way} of this one"))
                })?;
                self.places[from].sides.push((Hex(to as u8), terrain));
                self.places[to].sides.push((Hex(from as u8), terrain));
            }
        }
        Ok(())
    }

    fn label(&mut self, army: Army, row: &BlockRow) -> Read<Label> {
        let pile = Pile::ALL.into_iter().find(|pile| pile.word() == row.start.get_ref());
        let start =
            pile.map_or_else(|| self.hex(&row.start).map(Post::Map), |pile| Ok(Post::Pile(pile)))?;
        let at_sea =
            row.kind == Kind::Warship || matches!(pile, Some(Pile::Canada | Pile::Atlantic));
        self.source.ensure(
            army == Army::British || !at_sea,
            &row.name,
            "only the British have warships and convoys",
        )?;
        let place = if let Post::Map(hex) = start { Some(self.place(hex)) } else { None };
        let (fits, cause) = match row.kind {
            Kind::Warship => (place.is_none_or(|place| place.port), "a warship starts in a port"),
            Kind::Indian => (
                place.is_some_and(|place| place.wild && place.home.is_some()),
                "an Indian block starts at its home, a town in the wilderness",
            ),
            _ => (true, ""),
        };
        self.source.ensure(fits, &row.start, cause)?;
        let max = self.source.within(&row.max, "max", 1..=4)?;
        let rating = Rating::read(row.combat.get_ref());
        Ok(Label {
            name: self.name(&row.name)?,
            also: row.also.iter().map(|name| self.name(name)).collect::<Read<_>>()?,
            army,
            kind: row.kind,
            max,
            rating: rating.ok_or_else(|| {
                self.source.fault(&row.combat, "combat is A, B or C and 1 to 6, like B2")
            })?,
            moves: row
                .moves
                .as_ref()
                .map_or(Ok(1), |moves| self.source.within(moves, "move", 1..=3))?,
            start,
            strength: row
                .strength
                .as_ref()
                .map_or(Ok(max), |strength| self.source.within(strength, "strength", 1..=max))?,
        })
    }

    fn labels(
        &mut self,
        blocks: &Both<Vec<BlockRow>>,
        mistakes: &mut Mistakes,
    ) -> Read<Vec<Label>> {
        let mut labels = Vec::<Label>::new();
        for army in Army::BOTH {
            for (nth, row) in blocks[army].iter().enumerate() {
                self.source.ensure(
                    nth < MOST_BLOCKS,
                    &row.name,
                    format!("a side has {MOST_BLOCKS} blocks at most"),
                )?;
                let Some(label) = mistakes.note(self.label(army, row)) else { continue };
                let shared =
                    labels.iter().any(|other| other.army != army && other.start == label.start);
                let alone = !shared || !matches!(label.start, Post::Map(_));
                let cause = "both sides cannot start in one hex";
                mistakes.note(self.source.ensure(alone, &row.start, cause));
                labels.push(label);
            }
        }
        Ok(labels)
    }
}

pub fn read(text: &str) -> Read<Setup> {
    SourceFile(text).check(|file, mistakes| build(SourceFile(text), file, mistakes))
}

/// Where there is a mistake, something stands in for the value, so that the rest is checked.
fn build(source: SourceFile, file: File, mistakes: &mut Mistakes) -> Read<Setup> {
    let mut reader = Reader { source, taken: Vec::new(), places: Vec::new() };
    mistakes.note(source.text(&file.story, "story", 0..=1000));
    mistakes.note(source.ensure(*file.year.get_ref() < 9999, &file.year, "a year has four digits"));
    mistakes.note(check_points(&file.map));
    let id = mistakes.note(source.id(&file.id)).unwrap_or_default();
    let title = mistakes.note(source.title(&file.title)).unwrap_or_default();
    let turns_a_year = source.within(&file.turns_a_year, "turns_a_year", 1..=8);
    let turns_a_year = mistakes.note(turns_a_year).unwrap_or(1);
    let deck = file.deck.get_ref().cards();
    let is_enough = deck.len() >= usize::from(turns_a_year) * 2;
    mistakes.note(source.ensure(is_enough, &file.deck, "the deck is too small for two hands"));
    let shelters = source.within(&file.winter.leader_shelters, "leader_shelters", 1..=9);
    let leader_shelters = mistakes.note(shelters).unwrap_or(1);
    let sides = Army::BOTH.map(Army::side);
    let par = file.par.as_ref().and_then(|par| mistakes.note(source.par(par, &sides)));
    reader.map(&file.map.hexes)?;
    Ok(Setup {
        labels: reader.labels(&file.blocks, mistakes)?,
        sympathizers: mistakes.note(reader.towns(&file.sympathizers)).unwrap_or_default(),
        gamble: mistakes.note(reader.towns(&file.winter.gamble)).unwrap_or_default(),
        key_towns: mistakes.note(reader.towns(&file.victory.towns)).unwrap_or_default(),
        canada_convoy: reader.landing(&file.canada_convoy)?,
        id,
        title,
        story: file.story.into_inner(),
        year: file.year.into_inner(),
        turns_a_year,
        places: reader.places,
        deck,
        limits: file.limits,
        leader_shelters,
        british_at_least: file.victory.british_at_least,
        american_at_most: file.victory.american_at_most,
        waters: file.map.waters,
        captions: file.map.captions,
        par,
        atlas: Default::default(),
    })
}

fn check_points(map: &Map) -> Read<()> {
    let lines = map.waters.iter().chain(map.hexes.iter().map(|row| &row.lane));
    let points: Vec<_> = lines.flatten().chain(map.captions.iter().map(|it| &it.at)).collect();
    if points.len() > 2000 || points.into_iter().flatten().any(|n| !(-30.0..=30.0).contains(n)) {
        let cause = "waters, lanes and captions have 2000 points at most, each from -30 to 30";
        return Err(ScenarioError::new(cause));
    }
    Ok(())
}
