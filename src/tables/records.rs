//! A list of things under a row of headings, such as counters or cards, from any spreadsheet.

use super::error::TableError;
use super::sheet::{Sheet, SheetRow, is_rule};
use super::table::key;
use super::{delimited, file, workbook};
use crate::text::{UserText, join, list};

/// Rows of cells under their headings.
pub struct Records {
    pub headings: SheetRow,
    pub rows: Vec<SheetRow>,
}

impl Records {
    /// The text of a file, which for a workbook is CSV. Of several sheets, it is that of the
    /// first of `tabs` that it has.
    pub fn text_of(bytes: &[u8], file_name: &str, tabs: &[&str]) -> Result<String, TableError> {
        if !bytes.starts_with(b"PK\x03\x04") {
            let text = Some(file::text(bytes, file_name)?).filter(|text| !text.trim().is_empty());
            return text.ok_or_else(|| TableError::new("That file is empty."));
        }
        let mut sheets = workbook::sheets(bytes)?;
        sheets.retain(|sheet| !sheet.rows.is_empty());
        let name = |sheet: &Sheet| sheet.name.clone().unwrap_or_default();
        let called = |tab: &&str| sheets.iter().find(|sheet| key(&name(sheet)) == key(tab));
        match (&sheets[..], tabs.iter().find_map(called)) {
            ([sheet], _) | (_, Some(sheet)) => Ok(csv(sheet)),
            ([], _) => Err(TableError::new("That workbook is empty.")),
            _ => Err(TableError::new(format!(
                "That workbook has the sheets {}. Call the one that is meant “{}”.",
                list(sheets.iter().map(|sheet| UserText::echo(&name(sheet))), "and"),
                UserText::echo(tabs.first().unwrap_or(&""))
            ))),
        }
    }

    /// The rows below the first that has a cell which `is_heading`, whatever parts the cells.
    /// `None` if there is no such row.
    pub fn read(text: &str, is_heading: fn(&str) -> bool) -> Result<Option<Self>, TableError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let reading = |delimiter: u8| {
            let mut rows = delimited::split(&text, delimiter);
            rows.retain(|row| !is_rule(&row.cells.concat()));
            let has_heading = |row: &SheetRow| row.cells.iter().any(|cell| is_heading(cell));
            // A title may be one of the words that head a column.
            let wide = rows.iter().position(|row| row.is_wide() && has_heading(row));
            let mut rows = rows.split_off(wide.or(rows.iter().position(has_heading))?);
            Some((delimiter, Self { headings: rows.remove(0), rows }))
        };
        let readings = [b'|', b';', b',', b'\t'].into_iter().filter_map(reading);
        let best = readings.max_by_key(|(_, it)| it.headings.cells.len());
        best.map(|(delimiter, it)| delimited::check_quotes(&text, delimiter).map(|()| it))
            .transpose()
    }
}

/// Each row stays on the line that has its number.
fn csv(sheet: &Sheet) -> String {
    let quoted = |cell: &String| match cell.contains([',', '"']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.clone(),
    };
    let mut lines = Vec::new();
    for row in &sheet.rows {
        lines.resize(lines.len().max(row.number.saturating_sub(1)), String::new());
        lines.push(join(row.cells.iter().map(quoted), ","));
    }
    lines.join("\n") + "\n"
}

#[test]
fn a_workbooks_sheet_is_chosen_by_its_tab() {
    let book = include_bytes!("../../tests/tables/books/deck.xlsx");
    let unclear = Records::text_of(book, "", &["Events"]).unwrap_err().to_string();
    assert!(unclear.contains("About and Deck"), "{unclear}");
    let text = Records::text_of(book, "", &["Events", "deck"]).unwrap();
    let records = Records::read(&text, |cell| key(cell) == "card").unwrap().unwrap();
    assert!(records.headings.is_wide() && records.rows.iter().all(SheetRow::is_wide), "{text}");
}
