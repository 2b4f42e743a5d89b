//! The tables within a caller's reach: their server's own, and every game's.

use super::{Stop, aside};
use crate::engine::names::{Found, find, fold};
use crate::referee::complete::{Choice, Typing, choice};
use crate::referee::{Caller, Referee, ServerId, Source};
use crate::store::TableEntry;
use crate::tables::{Table, key, most};
use crate::text::{UserText, list};

pub struct Shelf<'a> {
    referee: &'a Referee,
    server: Option<&'a ServerId>,
    pub own: Vec<TableEntry>,
    /// Each with its game's title.
    pub built_in: &'a [(&'static str, Table)],
}

/// A place in one of the shelf's two lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Own(usize),
    BuiltIn(usize),
}

impl<'a> Shelf<'a> {
    pub async fn of(referee: &'a Referee, caller: &'a Caller) -> Result<Self, Stop> {
        let server = caller.server.as_ref();
        let own = match server {
            Some(server) => referee.0.store.tables(server).await?,
            None => Vec::new(),
        };
        let built_in = referee.0.catalogue.tables().map_err(|error| format!("A built-in table is faulty: {error}"))?;
        Ok(Self { referee, server, own, built_in })
    }

    fn slots(&self) -> impl Iterator<Item = Slot> {
        (0..self.own.len()).map(Slot::Own).chain((0..self.built_in.len()).map(Slot::BuiltIn))
    }

    fn title(&self, slot: Slot) -> &str {
        match slot {
            Slot::Own(nth) => self.own.get(nth).map(|entry| &entry.title),
            Slot::BuiltIn(nth) => self.built_in.get(nth).map(|(_, table)| &table.title),
        }
        .map_or("", String::as_str)
    }

    fn game(&self, slot: Slot) -> Option<&'static str> {
        let Slot::BuiltIn(nth) = slot else { return None };
        self.built_in.get(nth).map(|(game, _)| *game)
    }

    /// A name that no other table has: "Flying Colors: Wind".
    pub fn name(&self, slot: Slot) -> String {
        self.game(slot).map_or(String::new(), |game| format!("{game}: ")) + self.title(slot)
    }

    /// A server's own table hides a built-in one of the same title, which its full name still finds.
    pub fn find(&self, typed: &str) -> Result<Slot, Stop> {
        let slot = self.find_by_key(typed)?;
        // A key has no signs, but "Assault -1" is not "Assault +1".
        let title = UserText::new(self.title(slot));
        let flipped = |word: &str| {
            Some(format!("{}{}", if word.starts_with('+') { '-' } else { '+' }, word.strip_prefix(['+', '-'])?))
        };
        if typed.split_whitespace().filter_map(flipped).any(|word| self.title(slot).split(' ').any(|own| own == word)) {
            return Err(format!("There is no table “{}”. Did you mean {title}?", UserText::echo(typed)).into());
        }
        Ok(slot)
    }

    fn find_by_key(&self, typed: &str) -> Result<Slot, Stop> {
        let wanted = key(typed);
        if let Some(slot) = self.slots().find(|&slot| key(&self.name(slot)) == wanted) {
            return Ok(slot);
        }
        let names = self.slots().flat_map(|slot| [(key(self.title(slot)), slot), (key(&self.name(slot)), slot)]);
        // Each word may be cut short: "reinf 1".
        let starts_words = |&slot: &Slot| {
            let title = key(self.title(slot));
            let mut words = title.split(' ');
            wanted.contains(' ') && wanted.split(' ').all(|start| words.any(|word| word.starts_with(start)))
        };
        let found = match (find(&wanted, names), &self.slots().filter(starts_words).collect::<Vec<_>>()[..]) {
            (Found::Nothing { .. }, &[only]) => Found::One(only),
            (found, _) => found,
        };
        let shown = |slot| UserText::new(self.name(slot));
        let typed = UserText::echo(typed);
        Err(match found {
            Found::One(slot) => return Ok(slot),
            Found::Several(slots) => {
                let more = (slots.len() > 8).then(|| UserText::new("another"));
                format!("“{typed}” could be {}.", list(slots.into_iter().take(8).map(shown).chain(more), "or"))
            }
            Found::Nothing { nearest: Some(slot) } => {
                format!("There is no table “{typed}”. Did you mean {}?", shown(slot))
            }
            Found::Nothing { nearest: None } => {
                format!("There is no table “{typed}” here. `/table list` shows them all.")
            }
        }
        .into())
    }

    pub async fn table(&self, slot: Slot) -> Result<Table, Stop> {
        const GONE: &str = "That table has just been removed.";
        match slot {
            Slot::BuiltIn(nth) => Ok(self.built_in.get(nth).ok_or(GONE)?.1.clone()),
            Slot::Own(nth) => {
                let (server, entry) = self.server.zip(self.own.get(nth)).ok_or(GONE)?;
                let csv = self.referee.0.store.table_csv(server, &entry.key).await?.ok_or(GONE)?;
                aside(move || Ok(Table::from_kept(&csv)?)).await
            }
        }
    }

    /// The tables that results may lead to from `first`. A game's tables lead only to that game's.
    pub async fn reachable(&self, slot: Slot, first: &Table) -> Result<Vec<Table>, Stop> {
        let game = self.game(slot);
        let mut unread: Vec<Slot> =
            self.slots().filter(|&other| other != slot && (game.is_none() || self.game(other) == game)).collect();
        let mut tables = vec![first.clone()];
        let mut followed = 0;
        while let Some(table) = tables.get(followed).filter(|_| followed < most::CHAIN).cloned() {
            let titles: Vec<String> = unread.iter().map(|&other| self.title(other).to_owned()).collect();
            let mut led = aside(move || Ok(table.leads_to(&titles))).await?.into_iter();
            let next: Vec<Slot> = unread.extract_if(.., |_| led.next() == Some(true)).collect();
            for other in next {
                tables.push(self.table(other).await?);
            }
            followed += 1;
        }
        Ok(tables)
    }
}

impl Referee {
    /// Tables by name, or the headings of the one that is named.
    pub(in crate::referee) async fn complete_table(&self, typing: &Typing) -> Option<Vec<Choice>> {
        let shelf = Shelf::of(self, &typing.caller).await.ok()?;
        let typed = fold(&typing.typed);
        if let Source::Table | Source::OwnTable = typing.source {
            let slots = shelf.slots().filter(|slot| typing.source == Source::Table || matches!(slot, Slot::Own(_)));
            let names = slots
                .map(|slot| shelf.name(slot))
                .filter(|name| typed.split(' ').all(|word| fold(name).contains(word)));
            return Some(names.map(|name| choice(&name, &name)).collect());
        }
        let (_, name) = typing.others.iter().find(|(option, _)| option == "name")?;
        let table = shelf.table(shelf.find(name).ok()?).await.ok()?;
        let axis = if typing.source == Source::Row { table.rows } else { table.columns };
        // Enter takes the first choice, so a number that is already an answer must not be swapped for a longer one.
        let as_typed = Some(typing.typed.trim())
            .filter(|typed| typed.starts_with(|c: char| !c.is_alphabetic()) && axis.knows(typed));
        let headings = axis
            .headings
            .iter()
            .map(String::as_str)
            .filter(|heading| fold(heading).contains(&typed) && Some(*heading) != as_typed);
        Some(as_typed.into_iter().chain(headings).map(|heading| choice(heading, heading)).collect())
    }
}
