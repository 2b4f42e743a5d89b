//! A freeform scenario: its seats, and a set-up that is written as a GM's orders and spreadsheets.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::board::Change;
use super::decks::{CardDeed, Handling};
use super::orders::{self, Reader, check_name, quotes};
use super::plan::{Deed, Plan};
use super::post::PostDeed;
use super::state::{State, Told, View};
use super::turn::Play;
use super::{actions, sheet};
use crate::dice::Dice;
use crate::engine::names::fold;
use crate::engine::{
    Cast, DeckAction, Mistakes, Rules, ScenarioError, Seat, SeatId, Side, SourceFile, TableAction,
};
use crate::text::{count, join};

pub const ID: &str = "freeform";
const MOST_SEATS: usize = 20;
const MOST_ORDERS: usize = 1000;
/// The orders that are played before the spreadsheet's counters are placed.
const GROUNDWORK: [&str; 6] = ["grid", "fit", "places", "link", "unlink", "team"];

/// A scenario file as written. `docs/gms/freeform-campaigns.md` explains each key.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    game: String,
    id: Option<Spanned<String>>,
    title: Option<Spanned<String>>,
    story: Option<String>,
    seats: Option<Spanned<Vec<String>>>,
    setup: Option<Spanned<String>>,
    counters: Option<Counters>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    deck: Vec<DeckEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Counters {
    sheet: Spanned<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DeckEntry {
    name: Spanned<String>,
    cards: String,
    /// To each player.
    #[serde(default)]
    deal: u16,
}

/// A game that is ready to start.
#[derive(Clone)]
pub struct Scenario {
    file: File,
    pub seats: Vec<Seat>,
    set_up: Plan,
    battle_games: BattleGames,
}

type BattleGames = &'static [&'static dyn Rules];

/// A mistake in a set-up. Lines are counted from 0.
pub struct Mistake {
    in_sheet: bool,
    line: usize,
    why: String,
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = if self.in_sheet { "Row" } else { "Line" };
        write!(f, "{part} {}: {}", self.line + 1, self.why)
    }
}

pub fn seats(cast: &Cast) -> Result<Vec<Seat>, String> {
    let names =
        if cast.names.is_empty() { vec!["Red".into(), "Blue".into()] } else { cast.names.clone() };
    let least = if cast.umpired { 1 } else { 2 };
    if !(least..=MOST_SEATS).contains(&names.len()) {
        return Err(format!("Name from {least} to {MOST_SEATS} seats, with commas between them."));
    }
    let mut seats: Vec<Seat> = Vec::new();
    for (id, name) in (0..).map(SeatId).zip(&names) {
        check_name(name)?;
        let side = Side { id: fold(name).replace([' ', '/'], "-"), name: name.clone() };
        let seat = Seat::sole(id, side);
        if seat.is_umpires() {
            return Err(
                "Name only the players' seats. You are the GM, unless you take a `side:`.".into()
            );
        } else if seats.iter().any(|other| other.side.id == seat.side.id) {
            return Err(format!("Two seats are called {name}."));
        }
        seats.push(seat);
    }
    seats.extend(cast.umpired.then(|| Seat::umpires(SeatId(names.len() as u8))));
    Ok(seats)
}

/// Each order of a text, with its line. A line that opens with `#` is a comment.
fn split<'t>(view: &View, text: &'t str) -> Result<Vec<(usize, &'t str)>, Mistake> {
    let (mut rest, mut line, mut orders) = (text, 0, Vec::new());
    while !rest.is_empty() {
        let fault = |why: String| Mistake { in_sheet: false, line, why };
        let is_comment = rest.trim_start_matches([' ', '\t']).starts_with('#');
        let length = match is_comment {
            true => rest.find('\n').unwrap_or(rest.len()),
            false => quotes::order_length(view, rest).map_err(|refusal| fault(refusal.why))?,
        };
        let (order, after) = rest.split_at_checked(length).unwrap_or((rest, ""));
        orders.extend((!is_comment && !order.trim().is_empty()).then_some((line, order.trim())));
        if orders.len() > MOST_ORDERS {
            return Err(fault(format!("A set-up has {MOST_ORDERS} orders at most.")));
        }
        line += order.matches('\n').count() + usize::from(after.starts_with('\n'));
        rest = after.get(1..).unwrap_or_default();
    }
    Ok(orders)
}

/// A GM's orders and a spreadsheet of counters as one plan, or all their mistakes.
pub fn set_up(view: &View, orders: &str, sheet: &str) -> Result<Plan, Vec<Mistake>> {
    let orders = split(view, orders).map_err(|mistake| vec![mistake])?;
    let is_early =
        |it: &(usize, &str)| sheet.is_empty() || GROUNDWORK.contains(&&*orders::verb_of(it.1).0);
    let (early, late): (Vec<_>, Vec<_>) = orders.into_iter().partition(is_early);
    let (mut deeds, mut mistakes, nothing) = (Vec::new(), Vec::new(), Plan::default());
    let mut reader = Reader::new(view, &nothing);
    for order in early.into_iter().map(Some).chain([None]).chain(late.into_iter().map(Some)) {
        let (more, faults) = match order {
            Some((line, order)) => {
                let order = order.replace('`', "'").replace(char::is_control, " ");
                let read = reader.order(orders::after_map(&order).unwrap_or(&order).trim());
                match read.and_then(only_set_up) {
                    Ok(more) => (more, Vec::new()),
                    Err(why) => (Vec::new(), vec![(line, why)]),
                }
            }
            None => sheet::counters(&reader, sheet),
        };
        let mistake = |(line, why)| Mistake { in_sheet: order.is_none(), line, why };
        mistakes.extend(faults.into_iter().map(mistake));
        more.iter().for_each(|deed| deed.apply(&mut reader.board));
        deeds.extend(more);
        // Without a map, every counter would be one more mistake.
        if !mistakes.is_empty() && !reader.board.has_map() {
            break;
        }
    }
    if mistakes.is_empty() { Ok(Plan { deeds }) } else { Err(mistakes) }
}

fn only_set_up(deeds: Vec<Deed>) -> Result<Vec<Deed>, String> {
    let is_play = |deed: &Deed| match deed {
        Deed::Post(it) => !matches!(it, PostDeed::Speed(_)),
        _ => matches!(
            deed,
            Deed::Accept(_) | Deed::Reject(_) | Deed::Win(_) | Deed::Forget(_) | Deed::Battle(_)
        ),
    };
    if deeds.iter().any(is_play) {
        return Err("That is no part of setting up. Give it in play, with `/o`.".into());
    }
    Ok(deeds)
}

/// A refusal's words, without their markdown's escapes.
fn plain(why: &str) -> String {
    why.replace('\\', "")
}

fn unspanned<T>(value: T) -> Spanned<T> {
    Spanned::new(0..0, value)
}

fn text_of(key: Option<&Spanned<String>>) -> &str {
    key.map_or("", |text| text.get_ref())
}

impl File {
    fn sheet(&self) -> Option<&Spanned<String>> {
        self.counters.as_ref().map(|counters| &counters.sheet)
    }

    /// With no name, the only deck.
    fn deck_named(&self, name: Option<&str>) -> Result<usize, String> {
        let is_meant = |deck: &DeckEntry| {
            name.map_or(self.deck.len() == 1, |it| fold(it) == fold(deck.name.get_ref()))
        };
        let found = self.deck.iter().position(is_meant);
        found
            .ok_or("Give the whole name of a deck that has been set up, which `/map` lists.".into())
    }

    fn decks(&self, players: &[SeatId]) -> Result<Vec<Deed>, (&DeckEntry, String)> {
        let (mut deeds, mut taken) = (Vec::new(), Vec::new());
        for entry in &self.deck {
            let (name, each) = (entry.name.get_ref().trim(), usize::from(entry.deal));
            let new = actions::new_deck(&taken, name, &entry.cards).map_err(|why| (entry, why))?;
            let Handling::New(cards) = &new.what else { continue };
            if each * players.len() > cards.iter().map(|(_, copies)| copies).sum() {
                return Err((entry, format!("{name} has too few cards to deal {each} each.")));
            }
            let deal = CardDeed { deck: name.into(), what: Handling::Deal(players.into(), each) };
            deeds.extend([new].into_iter().chain((each > 0).then_some(deal)).map(Deed::Cards));
            taken.push(name);
        }
        Ok(deeds)
    }
}

/// The view of a GM who has yet to set anything up for these seats.
fn blank_view(seats: &[Seat], battle_games: BattleGames) -> View {
    let state = State::new(seats.to_vec());
    View { battle_games, ..state.view(state.gm()) }
}

/// The file with this sheet as its counters. `None` if it is no freeform scenario.
pub fn attach(text: &str, sheet: &str) -> Option<String> {
    #[derive(Serialize)]
    struct Addition {
        counters: Counters,
    }

    let file = SourceFile(text).read::<File>().ok().filter(|file| file.game == ID)?;
    let counters = Counters { sheet: unspanned(sheet.into()) };
    match file.counters {
        // So its comments and its lines' numbers are kept.
        None => Some(format!("{text}\n{}", toml::to_string(&Addition { counters }).ok()?)),
        Some(_) => toml::to_string(&File { counters: Some(counters), ..file }).ok(),
    }
}

impl Scenario {
    pub fn read(text: &str, battle_games: BattleGames) -> Result<Self, ScenarioError> {
        let source = SourceFile(text);
        source.check(|file, mistakes| Self::build(source, file, battle_games, mistakes))
    }

    fn build(
        source: SourceFile,
        file: File,
        battle_games: BattleGames,
        mistakes: &mut Mistakes,
    ) -> Result<Self, ScenarioError> {
        if let Some(id) = &file.id {
            mistakes.note(source.id(id));
        }
        if let Some(title) = &file.title {
            mistakes.note(source.title(title));
        }
        let names = file.seats.clone().unwrap_or(unspanned(Vec::new()));
        let seats = seats(&Cast { names: names.get_ref().clone(), umpired: true });
        let seats = seats.map_err(|why| source.fault(&names, plain(&why)))?;
        let view = blank_view(&seats, battle_games);
        let decks = file.decks(&view.known.player_ids());
        let decks = mistakes.note(decks.map_err(|(it, why)| source.fault(&it.name, plain(&why))));
        let plan = set_up(&view, text_of(file.setup.as_ref()), text_of(file.sheet()));
        let plan = plan.unwrap_or_else(|all| {
            for mistake in all {
                let key = if mistake.in_sheet { file.sheet() } else { file.setup.as_ref() };
                mistakes.add(in_file(source.0, key, mistake));
            }
            Plan::default()
        });
        let set_up = plan.with(decks.unwrap_or_default());
        Ok(Self { set_up, file, seats, battle_games })
    }

    pub fn id(&self) -> &str {
        self.file.id.as_ref().map_or(ID, |id| id.get_ref().trim())
    }

    pub fn title(&self) -> &str {
        self.file.title.as_ref().map_or("Freeform", |title| title.get_ref())
    }

    pub fn story(&self) -> Option<&str> {
        self.file.story.as_deref()
    }

    pub fn tagline(&self) -> String {
        let counters =
            self.set_up.deeds.iter().filter(|it| matches!(it, Deed::Map(Change::Place(_))));
        let players = self.seats.iter().filter(|seat| !seat.is_umpires()).count();
        let gm = if players < self.seats.len() { " and a GM" } else { "" };
        let seats = count(players, "player", "players") + gm;
        match counters.count() {
            _ if self.id() == ID => "any game, with your own rules and map".into(),
            0 => seats,
            many => format!("{seats}, {}", count(many, "counter", "counters")),
        }
    }

    fn names(&self) -> Vec<String> {
        self.seats.iter().filter(|seat| !seat.is_umpires()).map(|seat| seat.name.clone()).collect()
    }

    pub fn recast(&self, cast: &Cast) -> Result<Self, String> {
        let names = if cast.names.is_empty() { self.names() } else { cast.names.clone() };
        if names != self.names() && self.file.seats.is_some() {
            return Err("This scenario has seats of its own. Leave out `seats:`.".into());
        }
        let view =
            blank_view(&seats(&Cast { names: names.clone(), umpired: true })?, self.battle_games);
        let plan = set_up(&view, text_of(self.file.setup.as_ref()), text_of(self.file.sheet()));
        let decks = self.file.decks(&view.known.player_ids()).map_err(|(_, why)| why)?;
        let set_up = plan.map_err(|all| join(all, "\n"))?.with(decks);
        let seats = seats(&Cast { names, umpired: cast.umpired })?;
        Ok(Self { file: self.file.clone(), seats, set_up, battle_games: self.battle_games })
    }

    /// The file, with one more thing in its set-up.
    pub fn prepare(&self, action: &TableAction) -> Result<String, String> {
        let mut file = File { seats: Some(unspanned(self.names())), ..self.file.clone() };
        match action {
            TableAction::SetUp { orders, counters } => {
                let old = text_of(file.setup.as_ref()).trim_end();
                let sheet = if counters.is_empty() { text_of(file.sheet()) } else { counters };
                let setup = format!("{old}\n{}", orders.trim()).trim().to_owned() + "\n";
                let shown = |it: Mistake| if it.in_sheet { it.to_string() } else { it.why };
                let checked = set_up(&blank_view(&self.seats, self.battle_games), &setup, sheet);
                checked.map_err(|all| join(all.into_iter().map(shown), "\n"))?;
                file.counters =
                    (!sheet.is_empty()).then(|| Counters { sheet: unspanned(sheet.into()) });
                file.setup = Some(unspanned(setup));
            }
            TableAction::Deck { name: Some(name), action: DeckAction::New { cards } } => {
                file.deck.retain(|old| fold(old.name.get_ref()) != fold(name));
                file.deck.push(DeckEntry {
                    name: unspanned(name.clone()),
                    cards: cards.clone(),
                    deal: 0,
                });
                file.decks(&[]).map_err(|(_, why)| why)?;
            }
            TableAction::Deck { name, action: DeckAction::Deal { count, to: None } } => {
                file.deck_named(name.as_deref()).map(|nth| file.deck[nth].deal = *count as u16)?;
                file.decks(&blank_view(&self.seats, &[]).known.player_ids())
                    .map_err(|(_, why)| why)?;
            }
            TableAction::Deck { name, action: DeckAction::Remove } => {
                file.deck.remove(file.deck_named(name.as_deref())?);
            }
            _ => return Err("That must wait until the game has started.".into()),
        }
        toml::to_string(&file).map_err(|error| error.to_string())
    }

    /// The map speaks for itself, so its laying out is not told.
    pub fn start(&self, dice: &mut Dice) -> (State, Told) {
        let mut state = State::new(self.seats.clone());
        let gm = SeatId(self.names().len() as u8);
        let mut play = Play::new(&mut state, dice);
        for deed in &self.set_up.deeds {
            match deed {
                Deed::Map(Change::Team(_) | Change::Spotting(_)) => play.perform(gm, deed),
                Deed::Map(change) => play.lay_out(change),
                _ => play.perform(gm, deed),
            }
        }
        let told = play.finish(false);
        (state, told)
    }
}

/// The mistake at its line of the file. A string that has its new lines as `\n` is on one line.
fn in_file(text: &str, key: Option<&Spanned<String>>, mistake: Mistake) -> ScenarioError {
    let span = key.map_or(0..0, Spanned::span);
    let (raw, mut error) =
        (text.get(span.clone()).unwrap_or_default(), ScenarioError::at(text, span.start, ""));
    let opens_alone = raw.get(3..).is_some_and(|rest| rest.starts_with(['\n', '\r']));
    if raw.contains('\n') {
        error.line = error.line.map(|first| first + usize::from(opens_alone) + mistake.line);
    }
    if mistake.in_sheet {
        error.cause = format!("row {} of the counters: ", mistake.line + 1);
    }
    error.cause += &plain(&mistake.why);
    error
}
