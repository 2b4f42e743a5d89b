//! A table as a CSV file that is safe to open in a spreadsheet and reads back as the same table.

use super::axis::Axis;
use super::error::TableError;
use super::read::ReadOptions;
use super::sheet::needs_guard;
use super::table::Table;

impl Table {
    /// The CSV, once it is sure to read back with every heading and cell as it is now.
    pub fn to_keep(&self) -> Result<String, TableError> {
        let csv = self.to_csv();
        let again = Self::from_kept(&csv)?;
        let same = (&again.rows.headings, &again.columns.headings, &again.cells, &again.die)
            == (&self.rows.headings, &self.columns.headings, &self.cells, &self.die);
        let unclear = "The header cannot be told from the rows. Put one row of headings above \
             them, starting with the die.";
        if same { Ok(csv) } else { Err(TableError::new(unclear)) }
    }

    pub fn from_kept(csv: &str) -> Result<Self, TableError> {
        Ok(Self::read(csv.as_bytes(), &ReadOptions::default())?.table)
    }

    pub fn to_csv(&self) -> String {
        // The mark tells Excel that the file is UTF-8.
        let mut out = String::from('\u{feff}');
        let mut row = |cells: Vec<String>| {
            out.push_str(&cells.iter().map(|cell| field(cell)).collect::<Vec<_>>().join(","));
            out.push_str("\r\n");
        };
        row(vec![format!("Title: {}", self.title)]);
        row(vec![match &self.die {
            Some(die) if self.across => format!("Die across: {die}"),
            Some(die) => format!("Die: {die}"),
            None => "Die: none".to_owned(),
        }]);
        let corner = match (self.rows.name.as_str(), self.columns.name.as_str()) {
            (down, "") if !down.contains('/') => down.to_owned(),
            (down, along) => format!("{down} \\ {along}"),
        };
        let rolled = |across: bool| self.die.is_some() && self.across == across;
        row([corner].into_iter().chain(headings(&self.columns, rolled(true))).collect());
        for (heading, cells) in headings(&self.rows, rolled(false)).into_iter().zip(&self.cells) {
            row([heading].into_iter().chain(cells.iter().cloned()).collect());
        }
        self.notes.iter().for_each(|note| row(vec![format!("Note: {note}")]));
        out
    }
}

fn headings(axis: &Axis, rolled: bool) -> Vec<String> {
    if rolled {
        axis.spans.iter().map(|span| span.in_words()).collect()
    } else {
        axis.headings.clone()
    }
}

fn field(cell: &str) -> String {
    let guard = if needs_guard(cell) { "'" } else { "" };
    // A spreadsheet that splits on semicolons must not find a new cell in the middle of this one.
    match cell.contains([',', ';', '"', '|']) {
        true => format!("\"{guard}{}\"", cell.replace('"', "\"\"")),
        false => format!("{guard}{cell}"),
    }
}
