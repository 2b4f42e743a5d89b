//! The tables within a caller's reach: their server's own, and every game's.

use std::sync::Arc;

use crate::engine::names::{Found, find, fold};
use crate::games::Catalogue;
use crate::referee::commands::suggest::Choices;
use crate::referee::isolation::blocking;
use crate::referee::prelude::*;
use crate::store::TableEntry;
use crate::tables::{Table, key, most};

pub const GONE: &str = "That table has just been removed.";

/// The titles of all those tables.
pub struct TableIndex {
    pub own: Vec<TableEntry>,
    catalogue: Arc<Catalogue>,
}

/// A place in one of the index's two lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Own(usize),
    BuiltIn(usize),
}

impl<A: Sync> Load<A> for TableIndex {
    async fn load(store: &Store, cx: &Context, _: &A) -> Result<Self> {
        let own = match &cx.caller.server {
            Some(server) => store.tables(server).await?,
            None => Vec::new(),
        };
        cx.catalogue.tables().map_err(|error| format!("A built-in table is faulty: {error}"))?;
        Ok(Self { own, catalogue: Arc::clone(&cx.catalogue) })
    }
}

impl TableIndex {
    /// Each with its game's title.
    pub fn built_in(&self) -> &[(&'static str, Table)] {
        self.catalogue.tables().unwrap_or_default()
    }

    fn slots(&self) -> impl Iterator<Item = Slot> {
        (0..self.own.len()).map(Slot::Own).chain((0..self.built_in().len()).map(Slot::BuiltIn))
    }

    fn title(&self, slot: Slot) -> &str {
        match slot {
            Slot::Own(nth) => self.own.get(nth).map_or("", |entry| &entry.title),
            Slot::BuiltIn(nth) => self.built_in().get(nth).map_or("", |(_, table)| &table.title),
        }
    }

    fn game(&self, slot: Slot) -> Option<&'static str> {
        let Slot::BuiltIn(nth) = slot else { return None };
        self.built_in().get(nth).map(|(game, _)| *game)
    }

    /// A name that no other table has: "Flying Colors: Wind".
    pub fn name(&self, slot: Slot) -> String {
        self.game(slot).map_or(String::new(), |game| format!("{game}: ")) + self.title(slot)
    }

    /// A server's own table hides a built-in one of the same title, which its full name still
    /// finds.
    pub fn find(&self, typed: &str) -> Result<Slot> {
        let found = match self.search(&key(typed)) {
            Found::One(slot) if differs_in_sign(typed, self.title(slot)) => {
                Found::Nothing { nearest: Some(slot) }
            }
            found => found,
        };
        let typed = UserText::echo(typed);
        let shown = |slot| UserText::new(self.name(slot));
        match found {
            Found::One(slot) => Ok(slot),
            Found::Several(slots) => {
                let more = (slots.len() > 8).then(|| UserText::new("another"));
                let names = slots.into_iter().take(8).map(shown).chain(more);
                refuse!("“{typed}” could be {}.", list(names, "or"))
            }
            Found::Nothing { nearest: Some(slot) } => {
                refuse!("There is no table “{typed}”. Did you mean {}?", shown(slot))
            }
            _ => refuse!("There is no table “{typed}” here. `/table list` shows them all."),
        }
    }

    fn search(&self, wanted: &str) -> Found<Slot> {
        if let Some(slot) = self.slots().find(|&slot| key(&self.name(slot)) == wanted) {
            return Found::One(slot);
        }
        let names =
            self.slots().flat_map(|it| [(key(self.title(it)), it), (key(&self.name(it)), it)]);
        let abridged = self.slots().filter(|&slot| abridges(wanted, &key(self.title(slot))));
        match (find(wanted, names), &abridged.collect::<Vec<_>>()[..]) {
            (Found::Nothing { .. }, &[only]) => Found::One(only),
            (found, _) => found,
        }
    }

    async fn table(&self, store: &Store, cx: &Context, slot: Slot) -> Result<Table> {
        match slot {
            Slot::BuiltIn(nth) => Ok(self.built_in().get(nth).ok_or(GONE)?.1.clone()),
            Slot::Own(nth) => {
                let csv =
                    store.table_csv(cx.server()?, &self.own.get(nth).ok_or(GONE)?.key).await?;
                let csv = csv.ok_or(GONE)?;
                Ok(blocking(move || Table::from_kept(&csv)).await??)
            }
        }
    }
}

/// Each of several words is the start of one in the title: "reinf 1".
fn abridges(typed: &str, title: &str) -> bool {
    let mut words = title.split(' ');
    typed.contains(' ') && typed.split(' ').all(|start| words.any(|word| word.starts_with(start)))
}

/// A key has no signs, but "Assault -1" is not "Assault +1".
fn differs_in_sign(typed: &str, title: &str) -> bool {
    let flip = |word: &str| match word.split_at_checked(1)? {
        ("+", rest) => Some(format!("-{rest}")),
        ("-", rest) => Some(format!("+{rest}")),
        _ => None,
    };
    typed.split_whitespace().filter_map(flip).any(|word| title.split(' ').any(|own| own == word))
}

/// Options that name a table.
pub trait NamesTable: Sync {
    fn table_name(&self) -> &str;
}

impl NamesTable for Typing {
    fn table_name(&self) -> &str {
        self.other("name").unwrap_or_default()
    }
}

/// The table that a command names.
pub struct NamedTable {
    pub table: Table,
    pub full_name: String,
    index: TableIndex,
    slot: Slot,
}

impl<A: NamesTable> Load<A> for NamedTable {
    async fn load(store: &Store, cx: &Context, args: &A) -> Result<Self> {
        let index = TableIndex::load(store, cx, args).await?;
        let slot = index.find(args.table_name())?;
        Ok(Self {
            table: index.table(store, cx, slot).await?,
            full_name: index.name(slot),
            index,
            slot,
        })
    }
}

/// A named table, and all that its results may lead to. A game's tables lead only to that game's.
pub struct TableChain(pub NamedTable, pub Vec<Table>);

impl<A: NamesTable> Load<A> for TableChain {
    async fn load(store: &Store, cx: &Context, args: &A) -> Result<Self> {
        let first = NamedTable::load(store, cx, args).await?;
        let (index, game) = (&first.index, first.index.game(first.slot));
        let mut unread: Vec<Slot> = index.slots().filter(|&slot| slot != first.slot).collect();
        unread.retain(|&slot| game.is_none() || index.game(slot) == game);
        let mut tables = vec![first.table.clone()];
        for followed in 0..most::CHAIN {
            let Some(table) = tables.get(followed).cloned() else { break };
            let titles: Vec<String> = unread.iter().map(|&slot| index.title(slot).into()).collect();
            let mut led = blocking(move || table.leads_to(&titles)).await?.into_iter();
            for slot in unread.extract_if(.., |_| led.next() == Some(true)).collect::<Vec<_>>() {
                tables.push(index.table(store, cx, slot).await?);
            }
        }
        Ok(Self(first, tables))
    }
}

pub fn suggest_table(_: &Context, typing: &Typing, index: TableIndex) -> Choices {
    Ok(with_words(index.slots().map(|slot| index.name(slot)), typing))
}

pub fn suggest_own_table(_: &Context, typing: &Typing, index: TableIndex) -> Choices {
    Ok(with_words(index.own.into_iter().map(|entry| entry.title), typing))
}

fn with_words(names: impl Iterator<Item = String>, typing: &Typing) -> Vec<Choice> {
    let typed = fold(&typing.typed);
    let fitting = names.filter(|name| typed.split(' ').all(|word| fold(name).contains(word)));
    fitting.map(Choice::plain).collect()
}

/// For `row:` or `column:`.
pub fn suggest_heading(_: &Context, typing: &Typing, named: NamedTable) -> Choices {
    let axis = if typing.option == "row" { named.table.rows } else { named.table.columns };
    // Enter takes the first choice, so a number that is an answer must not be swapped for a longer.
    let typed = typing.typed.trim();
    let is_answer = typed.starts_with(|c: char| !c.is_alphabetic()) && axis.knows(typed);
    let first = is_answer.then_some(typed);
    let headings = axis.headings.iter().map(String::as_str);
    let rest = headings.filter(|it| fold(it).contains(&fold(typed)) && Some(*it) != first);
    Ok(first.into_iter().chain(rest).map(Choice::plain).collect())
}
