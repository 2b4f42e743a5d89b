//! From the bytes that a spreadsheet saved, or the text that was pasted, to rows of cells.

use std::borrow::Cow;

use super::error::TableError;
use super::most;
use super::span::{Span, is_date};

/// A row of a spreadsheet that is not empty.
#[derive(Clone, Debug)]
pub struct SheetRow {
    /// As a spreadsheet numbers it.
    pub number: usize,
    /// Trimmed, with no empty cells at the end.
    pub cells: Vec<String>,
}

impl SheetRow {
    pub fn first(&self) -> &str {
        self.cells.first().map_or("", String::as_str)
    }

    pub fn is_wide(&self) -> bool {
        self.cells.len() > 1
    }

    /// The row as one piece of text.
    pub fn prose(&self) -> String {
        self.cells.iter().filter(|cell| !cell.is_empty()).cloned().collect::<Vec<_>>().join(", ")
    }
}

pub fn lines(bytes: &[u8]) -> Result<Vec<SheetRow>, TableError> {
    if bytes.len() > most::BYTES {
        return Err(TableError::new(format!(
            "A table's file holds {} KB at most.",
            most::BYTES / 1024
        )));
    }
    let text = decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_end_matches(['\u{1a}', '\n']);
    let one_line = !text.contains('\n');
    let pasted = if one_line { text.replace(';', "\n") } else { text.to_owned() };
    // Of equally good readings the last is taken, so a tab beats a comma.
    let readings = [b',', b'|', b';', b'\t']
        .map(|joint| (joint, without_empty_columns(delimited(&pasted, joint))));
    let (delimiter, mut lines) = readings
        .into_iter()
        .max_by_key(|(_, lines)| (keyed(lines), wide(lines)))
        .unwrap_or_default();
    let typed = spaced(&pasted);
    // Under a header, `6 pdr,10` is two cells and not a roll of 6.
    let header = lines
        .iter()
        .find(|line| line.is_wide())
        .filter(|line| !line.first().starts_with(|c: char| c.is_ascii_digit()));
    let headed = header.is_some() && wide(&lines) > keyed(&typed);
    if wide(&lines) == 0 || (keyed(&typed) > keyed(&lines) && !headed) {
        lines = typed;
    } else {
        check_quotes(&pasted, delimiter)?;
    }
    lines.retain(|line| !is_rule(line));
    Ok(lines)
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TableError> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(TableError::new(
            "That is a workbook. Save the sheet as CSV, or copy its cells and paste them.",
        ));
    }
    crate::text::decode(bytes)
        .ok_or_else(|| TableError::new("That is not a text file. Save the table as CSV."))
}

fn delimited(text: &str, delimiter: u8) -> Vec<SheetRow> {
    // The csv crate skips empty lines, which a spreadsheet counts, and takes a quote after a space
    // as text.
    let joint = char::from(delimiter);
    let text = text.replace(&format!("{joint} \""), &format!("{joint}\""));
    let text: String = text
        .split('\n')
        .flat_map(|line| [if line.is_empty() { " " } else { line }, "\n"])
        .collect();
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    (1..)
        .zip(reader.into_records().flatten())
        .filter_map(|(number, record)| line(number, record.iter()))
        .collect()
}

/// An opening quote that is never closed would swallow the rest of the file into one cell.
fn check_quotes(text: &str, delimiter: u8) -> Result<(), TableError> {
    const END: &str = "\u{10ffff}";
    match delimited(&format!("{text}\n{END}"), delimiter).last() {
        Some(last) if last.cells != [END] => {
            Err(TableError::at(last.number, "a quotation mark is never closed."))
        }
        _ => Ok(()),
    }
}

/// Rows as people type them, `1-3 Miss` or `4: Hit`, or set out in columns with spaces.
fn spaced(text: &str) -> Vec<SheetRow> {
    let is_space = |c: char| c.is_whitespace() || c == ':' || c == ')';
    let split = |text: &str| -> Vec<String> {
        let text = text.trim();
        if text.split("  ").filter(|cell| !cell.trim().is_empty()).count() > 2 {
            return text
                .split("  ")
                .filter(|cell| !cell.trim().is_empty())
                .map(str::to_owned)
                .collect();
        }
        // A range has a few words at most: "7 or more".
        let cuts = text.match_indices(is_space).take(8).map(|(at, _)| text.split_at(at));
        let keyed = cuts.filter(|(key, rest)| {
            let dash_after = key.ends_with([' ', '-', '–', '—', ',']) && key.contains(' ');
            !dash_after && !rest.trim().is_empty() && Span::read(key).is_some()
        });
        let Some((key, rest)) = keyed.last() else { return vec![text.to_owned()] };
        let rest = rest.trim_start_matches(is_space);
        let rest = ["- ", "– ", "— ", "= "]
            .into_iter()
            .find_map(|dash| rest.strip_prefix(dash))
            .unwrap_or(rest);
        vec![key.to_owned(), rest.to_owned()]
    };
    (1..)
        .zip(text.lines())
        .filter_map(|(number, text)| line(number, split(text).iter().map(String::as_str)))
        .collect()
}

fn line<'a>(number: usize, cells: impl Iterator<Item = &'a str>) -> Option<SheetRow> {
    let mut cells: Vec<String> = cells.map(tidy).collect();
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
    Some(SheetRow { number, cells })
}

/// A cell on one line, without the marks that told a spreadsheet to keep it as text.
fn tidy(cell: &str) -> String {
    let cell = cell.replace(['\u{200b}', '\u{feff}', '\u{200e}', '\u{200f}'], "");
    let words: Vec<&str> = cell
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|w| !w.is_empty())
        .collect();
    let cell = words.join(" ");
    let unguarded = cell.strip_prefix('\'').filter(|rest| needs_guard(rest));
    unguarded.or_else(|| cell.strip_prefix("=\"")?.strip_suffix('"')).unwrap_or(&cell).to_owned()
}

/// Whether a spreadsheet would take the cell for a formula, a date or a time unless a `'` came
/// first.
pub fn needs_guard(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    let is_figure = |c: char| c.is_ascii_digit() || "-/:. ".contains(c);
    cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || (cell.chars().all(is_figure) && cell.contains(['-', '/', ':']))
}

fn without_empty_columns(mut lines: Vec<SheetRow>) -> Vec<SheetRow> {
    let mut used = vec![false; lines.iter().map(|line| line.cells.len()).max().unwrap_or(0)];
    // A title in the first column does not keep that column.
    for line in lines
        .iter()
        .filter(|line| line.cells.iter().filter(|cell| !cell.is_empty()).nth(1).is_some())
    {
        used.iter_mut().zip(&line.cells).for_each(|(used, cell)| *used |= !cell.is_empty());
    }
    for line in &mut lines {
        let mut used = used.iter();
        line.cells.retain(|cell| used.next() == Some(&true) || !cell.is_empty());
    }
    lines
}

/// How many rows open with a range.
fn keyed(lines: &[SheetRow]) -> usize {
    lines.iter().filter(|line| Span::read(line.first()).is_some() || is_date(line.first())).count()
}

fn wide(lines: &[SheetRow]) -> usize {
    lines.iter().filter(|line| line.is_wide()).count()
}

/// Excel's `sep=;`, a code fence, or the ruled line under a markdown table's header.
fn is_rule(line: &SheetRow) -> bool {
    let ruled = |cell: &String| cell.chars().all(|c| "-:=+| ".contains(c));
    let first = line.first();
    (line.number == 1 && first.starts_with("sep="))
        || first.starts_with("```")
        || (first.len() > 2 && line.cells.iter().all(ruled))
}
