//! What only some games have. A game names those that it has in [`Game::PARTS`].

use serde_json::Value;

use super::engagement::Battles;
use super::par::{Margin, Par};
use super::plain::Glossary;
use super::planner::{Adviser, Level};
use super::{
    Addressed, CareerData, Careers, Cast, Figures, Game, Panel, Presentation, Procedure, Refusal,
    Roster, ScenarioError, Score, Seat, SeatId, Suggestion, Tabletop, Variant, Viewer,
};
use crate::dice::Seed;
use crate::map::{Animation, Backdrop, DrawError, Picture, animate};
use crate::tables::Table;

/// A result whose error is worded for a player.
type Checked<T> = Result<T, Refusal>;
type Recast<S> = fn(&S, &Cast) -> Checked<S>;
type Reinstate<S, E> = fn(&mut S, &Seat) -> Checked<Vec<Addressed<E>>>;
type LayBackdrop<S> = fn(&mut S, &Backdrop);
type Upgrade = fn(u32, Value) -> Result<Value, String>;
type Choices<V, P, O> = fn(&V, &P, &mut Panel<O>);
type Gloss<V, P> = for<'v> fn(&'v V, &'v P) -> Option<Box<dyn Glossary + 'v>>;
type Remarks<S> = fn(&S) -> Vec<String>;
type Stock = fn(&str) -> Checked<String>;
type Think<V, O> = fn(&V, Level, Seed) -> Vec<O>;
type Ledger = (String, Result<Picture, DrawError>);

/// The optional parts of a game. The engine does without, or refuses, whatever is `None`.
pub struct Parts<G: Game> {
    pub options: Option<Variants<G>>,
    pub scoring: Option<Scoring<G>>,
    pub par: Option<ParRules<G>>,
    /// The bot's orders at a level above easy: [`super::planner::think`].
    pub planner: Option<Think<G::View, G::Order>>,
    /// Three plans for a player to choose from: [`Adviser::ERASED`].
    pub plans: Option<Adviser<G>>,
    pub campaign: Option<LinkedBattles<G>>,
    pub careers: Option<CareerRules<G>>,
    pub edits: Option<Edits<G>>,
    pub house_tables: Option<HouseTables<G>>,
    pub umpire: Option<UmpireAids>,
    pub prose: Option<Prose<G>>,
    pub films: Option<Films<G>>,
    /// Fills the order panel with the orders that would add something to the plan.
    pub panel: Option<Choices<G::View, G::Plan, G::Order>>,
    /// What plain words refer to, for the viewer's seat and its plan so far.
    pub glossary: Option<Gloss<G::View, G::Plan>>,
    /// The scenario with the seats that whoever opens the game names.
    pub recast: Option<Recast<G::Scenario>>,
    /// What the author of a sound scenario file should know of how it was read, as plain text.
    pub remarks: Option<Remarks<G::Scenario>>,
    /// Looks up the built-in pieces that a scenario file may name.
    pub stock: Option<Stock>,
    /// Brings a seat that resigned back into a game that goes on. A refusal changes nothing.
    pub reinstate: Option<Reinstate<G::State, G::Event>>,
    /// Takes a GM's image as the map. It is no part of a snapshot, and is laid after each load.
    pub backdrop: Option<LayBackdrop<G::State>>,
    /// Letters, decks, look-ups, and setting up before the seats are full.
    pub tabletop: Option<Tabletop<G>>,
    /// Fights the battles of a map campaign.
    pub battles: Option<Battles<G>>,
    /// Brings a snapshot of the given version up by one version.
    pub upgrade: Option<Upgrade>,
}

impl<G: Game> Parts<G> {
    pub const NONE: Self = Self {
        options: None,
        scoring: None,
        par: None,
        planner: None,
        plans: None,
        campaign: None,
        careers: None,
        edits: None,
        house_tables: None,
        umpire: None,
        prose: None,
        films: None,
        panel: None,
        glossary: None,
        recast: None,
        remarks: None,
        stock: None,
        reinstate: None,
        backdrop: None,
        tabletop: None,
        battles: None,
        upgrade: None,
    };
}

/// The options that may be taken at `/game new`.
pub struct Variants<G: Game> {
    pub offered: fn(&G::Scenario) -> Vec<Variant>,
    /// The scenario with one more of them taken, by its id. They come in the order offered.
    pub take: fn(&G::Scenario, &str) -> Checked<G::Scenario>,
}

/// How a game that its rules decide is won, and how it stands.
pub struct Scoring<G: Game> {
    /// Two or three lines for the opening post, on how it is won and lost.
    pub victory: fn(&G::View) -> Vec<String>,
    /// For each report, `/game status` and the result.
    pub score: fn(&G::View) -> Score,
    /// For `/unit all`.
    pub rosters: fn(&G::View) -> Vec<Roster>,
    /// What a simulation counts, once the game has ended.
    pub figures: fn(&G::View) -> Option<Figures>,
}

/// Where a two-sided game keeps its par. The engine offers the option, and amends the briefing, the
/// score and the result.
pub struct ParRules<G: Game> {
    /// `None` if its file gives none, or an option has made another battle of it.
    pub of: fn(&G::Scenario) -> Option<Par>,
    pub with: fn(&G::Scenario, Par) -> G::Scenario,
    pub margin: fn(&G::View) -> Margin,
}

/// Several battles played as one game, with the forces carried over.
pub struct LinkedBattles<G: Game> {
    /// From a title and some scenario files, the file that links them, if they are its own kind.
    pub link: fn(&str, &[&str]) -> Option<String>,
    /// The battle in play. Each is given a thread of its own.
    pub chapter: fn(&G::State) -> String,
    /// A public sentence for each battle that has ended, in order, with its name and result.
    pub results: fn(&G::State) -> Vec<String>,
    /// The accounts, in words and as a chart.
    pub ledger: fn(&G::View) -> Ledger,
}

/// How people's careers enter a game, and what the game adds to them.
pub struct CareerRules<G: Game> {
    /// [`super::CareersOf`] the game's [`super::Career`].
    pub records: &'static dyn Careers,
    /// The scenario with a career brought to this seat, or `None` if the seat plays without it.
    pub enlist: Enlist<G::Scenario>,
    /// The [`super::Career::Slip`] of an enlisted seat, once the game has ended.
    pub pay_slip: fn(&G::State, SeatId) -> Option<CareerData>,
}

type Enlist<S> = fn(&S, SeatId, &CareerData) -> Option<S>;

/// A game whose position a GM may edit.
pub trait Editable: Game {
    /// One edit as understood, and known to be legal.
    type Edit;

    /// An example of each kind of edit.
    fn edit_examples(view: &Self::View) -> Vec<Suggestion>;

    /// The edit, and what it does as a sentence for the channel. The view is a spectator's, so that
    /// neither that nor a refusal can tell a GM who plays any secret.
    fn parse_edit(view: &Self::View, text: &str) -> Checked<(Self::Edit, String)>;

    fn apply_edit(state: &mut Self::State, edit: Self::Edit);
}

/// Makes the edit in `text`, and says what it did. A refusal changes nothing.
pub fn edit<G: Editable>(state: &mut G::State, text: &str) -> Checked<String> {
    let (edit, account) = G::parse_edit(&G::view(state, Viewer::Spectator), text)?;
    G::apply_edit(state, edit);
    Ok(account)
}

/// An [`Editable`] game's edits, with their type erased.
pub struct Edits<G: Game> {
    pub(super) examples: fn(&G::View) -> Vec<Suggestion>,
    pub(super) make: fn(&mut G::State, &str) -> Checked<String>,
}

impl<G: Editable> Edits<G> {
    pub const ERASED: Self = Self { examples: G::edit_examples, make: edit::<G> };
}

/// How a turn is shown as an animation.
pub struct Films<G: Game> {
    /// Whether anything has yet happened that could be shown.
    pub offered: fn(&G::View) -> bool,
    /// From a spectator's view before a turn, and after each step of it. `None` if nothing moved.
    pub draw: fn(&[G::View]) -> Filmed,
}

/// What comes of animating a turn.
pub type Filmed = Result<Option<Animation>, DrawError>;

impl<G: Presentation> Films<G> {
    /// For a game that does not know how its pieces got where they are: each map in turn.
    pub const FLIP_BOOK: Self =
        Self { offered: |view| !G::unit_names(view).is_empty(), draw: flip_book::<G> };
}

fn flip_book<G: Presentation>(views: &[G::View]) -> Filmed {
    const MOST_BYTES: usize = 8 << 20;
    let animated = animate(views.len(), MOST_BYTES, &|step| G::still(&views[step]))?;
    Ok(animated.map(|(gif, shown)| Animation { gif, alt: format!("The turn, in {shown} maps.") }))
}

/// The tables that a GM may replace in a running game. They are public.
pub struct HouseTables<G: Game> {
    pub current: fn(&G::State) -> Vec<Table>,
    /// Takes the given table's cells for the one that has this title.
    pub replace: fn(&mut G::State, &str, &Table) -> Checked<()>,
}

/// What a game offers to people at a real table.
pub struct UmpireAids {
    /// For `/umpire`. Each calls the same functions as [`Game::apply`].
    pub procedures: &'static [Procedure],
    /// For `/table`, made from the data that the rules use. The error is a fault in that data.
    pub tables: fn() -> Result<Vec<Table>, ScenarioError>,
}

/// Orders in free text, where a closing `done` may be just a word, and a refusal shows no
/// example, since none is what was meant.
pub struct Prose<G: Game> {
    /// How many bytes of a text its first order takes. A `;`, a new line or nothing must follow.
    pub order_length: fn(&G::View, &str) -> Checked<usize>,
    /// How each stored line opens that gives the own words of the seat with this name.
    pub bylines: fn(&str) -> Vec<String>,
}
