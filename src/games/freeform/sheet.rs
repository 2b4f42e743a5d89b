//! Counters and cards, from a spreadsheet's cells or a typed list.

use super::board::Change;
use super::counter::{Counter, Setting, Tag, Value};
use super::decks::{Card, Deck};
use super::orders::{Amount, Reader, amount, check_name, check_values, pieces};
use super::places::Spot;
use super::plan::Deed;
use crate::engine::names::fold;
use crate::tables::{Records, SheetRow};
use crate::text::{UserText, join};

const LONGEST_CARD_NAME: usize = 60;
const LONGEST_CARD_TEXT: usize = 500;

const COUNTER_NAMES: &[&str] = &["name", "counter", "unit"];
/// The headings of a counter's name, place, owner, being hidden and kind.
const COUNTER_COLUMNS: [&[&str]; 5] = [
    COUNTER_NAMES,
    &["at", "place", "hex", "square", "location"],
    &["owner", "for", "seat", "player", "side"],
    &["hidden"],
    &["kind", "type"],
];
const CARD_NAMES: &[&str] = &["name", "card", "title", "chit"];

/// A mistake, and the line of the sheet that it is on, counted from 0.
pub type RowMistake = (usize, String);

/// The column under the first of these headings that the sheet has.
fn column(sheet: &Records, names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| sheet.headings.cells.iter().position(|it| fold(it) == *name))
}

/// A number as a spreadsheet may write it, such as `7.0` or `−3`, as it would be typed.
fn figure(cell: &str) -> String {
    let plain = deunicode::deunicode(cell);
    let whole = plain.strip_suffix(".0").or(plain.strip_suffix(".00")).unwrap_or(&plain);
    if whole.parse::<i32>().is_ok() { whole } else { cell }.into()
}

/// A cell's value. Figures that are no whole number are not taken for a word, unless like `6-4`.
fn value(cell: &str) -> Result<Value, String> {
    let is_misprint =
        !cell.contains(char::is_alphabetic) && (cell.contains(' ') || cell.ends_with('-'));
    match amount(&figure(cell), true)? {
        Amount::To(number) => Ok(Value::Number(number)),
        _ if is_misprint => Err(format!("“{}” is not a whole number.", UserText::echo(cell))),
        _ => Ok(Value::Word(cell.into())),
    }
}

fn cell(row: &SheetRow, column: Option<usize>) -> &str {
    column.map_or("", |nth| row.cell(nth))
}

/// The filled cells outside these columns, each with its heading. One with none would be lost.
fn other_cells<'s>(
    sheet: &'s Records,
    row: &'s SheetRow,
    columns: &[Option<usize>],
) -> Result<Vec<(&'s str, &'s str)>, String> {
    let cells = row.cells.iter().enumerate();
    let cells = cells.filter(|(nth, cell)| !cell.is_empty() && !columns.contains(&Some(*nth)));
    let headed = |(nth, cell): (usize, &'s String)| match sheet.headings.cell(nth) {
        "" => Err(format!("“{}” is under no heading.", UserText::echo(cell))),
        heading => Ok((heading, &**cell)),
    };
    cells.map(headed).collect()
}

/// The placing of each sound counter, and every mistake.
pub fn counters(reader: &Reader, text: &str) -> (Vec<Deed>, Vec<RowMistake>) {
    const HEADINGS: &str = "A sheet of counters needs the headings name and at. It may have owner, \
                            kind, hidden and any values, such as strength.";
    let sheet = match Records::read(text, |cell| COUNTER_NAMES.contains(&&*fold(cell))) {
        _ if text.trim().is_empty() => return Default::default(),
        Ok(Some(sheet)) if sheet.rows.is_empty() => {
            return (Vec::new(), vec![(0, "That sheet has headings, but no counters.".into())]);
        }
        Ok(Some(sheet)) if column(&sheet, COUNTER_COLUMNS[1]).is_some() => sheet,
        Ok(_) => return (Vec::new(), vec![(0, HEADINGS.into())]),
        Err(error) => return (Vec::new(), vec![(0, error.to_string())]),
    };
    let (mut counters, mut mistakes) = (Vec::new(), Vec::new());
    for row in &sheet.rows {
        let new = counter(reader, &sheet, row);
        match new.and_then(|new| reader.has_room(&new.tag, &counters).map(|()| new)) {
            Ok(new) => counters.push(new),
            Err(why) => mistakes.push((row.number - 1, why)),
        }
    }
    (counters.into_iter().map(Change::Place).map(Deed::Map).collect(), mistakes)
}

/// A spreadsheet takes `0304` for a number, and drops its first digit.
fn spot(reader: &Reader, typed: &str) -> Result<Spot, String> {
    let padded = typed.parse::<u16>().ok().map(|number| format!("{number:04}"));
    let cell = padded.and_then(|padded| reader.board.grid?.read(&padded));
    cell.map_or_else(|| reader.spot(typed), |cell| Ok(Spot::Cell(cell)))
}

fn counter(reader: &Reader, sheet: &Records, row: &SheetRow) -> Result<Counter, String> {
    let columns = COUNTER_COLUMNS.map(|names| column(sheet, names));
    let [name, at, owner, hidden, kind] = columns.map(|column| cell(row, column));
    let others = other_cells(sheet, row, &columns)?;
    let owner = (!owner.is_empty()).then(|| reader.seat(owner)).transpose()?;
    let hidden = match &*fold(hidden) {
        "yes" | "y" | "x" | "true" | "1" | "hidden" => true,
        "" | "no" | "n" | "false" | "0" => false,
        _ => {
            return Err(format!(
                "Under hidden, write yes or no, not “{}”.",
                UserText::echo(hidden)
            ));
        }
    };
    let mut counter = Counter::new(Tag { name: name.into(), owner }, spot(reader, at)?, hidden);
    if !kind.is_empty() {
        check_name(kind).map(|()| counter.kind = kind.to_lowercase())?;
    }
    let fought_by = |heading: &str| {
        reader.view.battle_games.iter().find(|rules| rules.pieces() == Some(&*fold(heading)))
    };
    for &(heading, typed) in others.iter().filter(|(heading, _)| fought_by(heading).is_none()) {
        let name = heading.to_lowercase().replace(' ', "-");
        let under = |why| format!("Under {}, {why}", UserText::echo(heading));
        let value = check_name(&name).and_then(|()| value(typed)).map_err(under)?;
        counter.set(&Setting::Value(name, value));
    }
    for (rules, typed) in
        others.iter().filter_map(|(heading, typed)| Some((fought_by(heading)?, typed)))
    {
        let carried = pieces(*rules, &counter, typed)?;
        counter.carries.extend(carried);
    }
    check_values(&counter).map(|()| counter)
}

/// Each card, with how many there are of it.
#[derive(Default)]
struct Cards(Vec<(Card, usize)>);

impl Cards {
    fn held(&self) -> usize {
        self.0.iter().map(|(_, copies)| copies).sum()
    }

    fn add(&mut self, name: &str, text: &str, copies: usize) -> Result<(), String> {
        if name.is_empty() || name.chars().count() > LONGEST_CARD_NAME {
            return Err(format!("A card's name is 1 to {LONGEST_CARD_NAME} characters."));
        } else if text.chars().count() > LONGEST_CARD_TEXT {
            return Err(format!("A card's text is {LONGEST_CARD_TEXT} characters at most."));
        } else if self.held().saturating_add(copies) > Deck::MOST_CARDS {
            return Err(format!("A deck holds {} cards at most.", Deck::MOST_CARDS));
        }
        let card = Card { name: name.into(), text: text.into() };
        match self.0.iter_mut().find(|(known, _)| known.name == card.name) {
            Some((known, _)) if *known != card => {
                return Err(format!("Two cards called “{}” differ in their text.", card.title()));
            }
            Some((_, known)) => *known += copies,
            None if copies > 0 => self.0.push((card, copies)),
            None => {}
        }
        Ok(())
    }

    /// Any column besides the name, the count and the text joins the text, under its heading.
    fn add_row(&mut self, sheet: &Records, row: &SheetRow) -> Result<(), String> {
        let name = column(sheet, CARD_NAMES);
        let count = column(sheet, &["count", "copies", "quantity", "qty"]);
        let text = column(sheet, &["text", "effect", "description"]);
        let others = other_cells(sheet, row, &[name, count, text])?;
        let copies = match cell(row, count) {
            "" => 1,
            typed => figure(typed)
                .parse()
                .map_err(|_| format!("“{}” is no count.", UserText::echo(typed)))?,
        };
        if fold(cell(row, name)) == "total" && copies == self.held() {
            return Ok(());
        }
        let others = others.into_iter().map(|(heading, cell)| format!("{heading} {cell}"));
        let text = Some(cell(row, text).to_owned()).filter(|text| !text.is_empty());
        self.add(cell(row, name), &join(others.chain(text), "; "), copies)
    }

    fn add_item(&mut self, item: &str) -> Result<(), String> {
        let (name, copies) = with_copies(item);
        match range(name) {
            Some(mut numbers) => numbers.try_for_each(|it| self.add(&it.to_string(), "", copies)),
            None => self.add(name, "", copies),
        }
    }
}

/// Each card with how many there are of it, from `1-55`, `Ace, King, Rain x3` or a spreadsheet.
pub fn cards(text: &str) -> Result<Vec<(Card, usize)>, String> {
    let sheet = Records::read(text, |cell| CARD_NAMES.contains(&&*fold(cell)));
    let (mut cards, mut lines) = (Cards::default(), text.trim().lines());
    match sheet.map_err(|error| error.to_string())?.filter(|_| text.contains('\n')) {
        Some(sheet) => {
            for row in &sheet.rows {
                cards.add_row(&sheet, row).map_err(|why| format!("Row {}: {why}", row.number))?;
            }
        }
        None if lines.clone().count() > 1 && lines.any(|it| it.contains([',', ';', '\t'])) => {
            return Err(
                "Give the spreadsheet a first row of headings: name, count and text.".into()
            );
        }
        None => {
            let mut items = text.split([',', ';', '\n']).map(str::trim).filter(|it| !it.is_empty());
            items.try_for_each(|item| cards.add_item(item))?;
        }
    }
    if cards.0.is_empty() {
        return Err(
            "Give the cards, as `1-55`, a list like `Ace, King, Rain x3`, or a file.".into()
        );
    }
    Ok(cards.0)
}

/// `Rain x3`, `Rain x 3` or `3x Rain`.
fn with_copies(item: &str) -> (&str, usize) {
    let after = item.rsplit_once(['x', '×']).filter(|(name, _)| name.ends_with(' '));
    let before = item.split_once(['x', '×']).filter(|(_, name)| name.starts_with(' '));
    let mut readings = after.into_iter().chain(before.map(|(copies, name)| (name, copies)));
    readings.find_map(|(name, n)| Some((name.trim(), n.trim().parse().ok()?))).unwrap_or((item, 1))
}

/// `1-55`. A pair that falls, such as `6-4`, is a chit's figures.
fn range(item: &str) -> Option<std::ops::RangeInclusive<u16>> {
    let (first, last) = item.split_once(['-', '–'])?;
    let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    (first < last).then_some(first..=last)
}
