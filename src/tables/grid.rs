//! Finds a table's header and rows among the titles and notes around them.

use super::error::TableError;
use super::sheet::SheetRow;
use super::span::{Span, is_date};
use super::table::key;
use crate::dice::Expr;

/// The title, die and notes given in the rows around the grid.
#[derive(Default)]
pub struct Annotations {
    pub title: Option<String>,
    pub die: Option<Expr>,
    pub across: bool,
    /// `Die: none`.
    pub look_up_only: bool,
    pub notes: Vec<String>,
}

impl Annotations {
    /// Takes in a row such as `Die: 2d6`, and says whether it was one.
    fn take(&mut self, line: &SheetRow) -> Result<bool, TableError> {
        let prose = line.prose();
        let Some((label, value)) = prose.split_once(':') else { return Ok(false) };
        let value = value.strip_prefix(", ").unwrap_or(value).trim();
        match label.to_lowercase().as_str() {
            "title" | "name" => self.title = Some(value.to_owned()),
            "note" => self.notes.push(value.to_owned()),
            "die" | "dice" if value.eq_ignore_ascii_case("none") => self.look_up_only = true,
            label @ ("die" | "dice" | "die across" | "dice across")
                if line.cells.len() == 1 || die_in(value).is_some() =>
            {
                self.die = Some(
                    value
                        .parse()
                        .map_err(|error| TableError::at(line.number, format!("{error}")))?,
                );
                self.across = label.ends_with("across");
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The dice named in a heading such as "Roll (2d6)".
pub fn die_in(text: &str) -> Option<Expr> {
    let words = text.split([' ', '(', ')', '[', ']', ',', ':']).take(12);
    [text].into_iter().chain(words).find_map(|word| word.parse().ok())
}

pub fn names_a_roll(text: &str) -> bool {
    die_in(text).is_some()
        || key(text).split(' ').any(|word| ["die", "dice", "roll", "dr"].contains(&word))
}

/// Whether a first cell is meant as a roll, even if it is miswritten.
fn looks_numeric(text: &str) -> bool {
    let opens = text.starts_with(|c: char| c.is_ascii_digit() || "-−–+<>≤≥=?".contains(c));
    Span::read(text).is_some()
        || is_date(text)
        || (opens && text.contains(|c: char| c.is_ascii_digit()) && !names_a_roll(text))
}

/// A table's cells as read: the header, if there is one, and the rows under it.
pub struct Grid {
    pub header: Option<SheetRow>,
    pub body: Vec<SheetRow>,
    pub numeric: bool,
}

impl Grid {
    /// Finds the grid among titles and footnotes, which go to `annotations`.
    pub fn find(lines: Vec<SheetRow>, annotations: &mut Annotations) -> Result<Self, TableError> {
        let mut rest = Vec::new();
        for line in lines {
            if !annotations.take(&line)?
                && (line.is_wide() || !line.first().starts_with("# ") || rest.is_empty())
            {
                rest.push(line);
            }
        }
        rolls_first(&mut rest);
        let keyed = |line: &SheetRow| line.is_wide() && looks_numeric(line.first());
        let (wide, with_keys) =
            (rest.iter().filter(|l| l.is_wide()).count(), rest.iter().filter(|l| keyed(l)).count());
        let numeric = with_keys > 0
            && 3 * with_keys >= wide
            && !annotations.across
            && !annotations.look_up_only;
        let widest = rest.iter().map(|line| line.cells.len()).max().filter(|&cells| cells > 1).ok_or_else(|| {
            TableError::new("There is no table in that. Give each row a roll and a result, like `1-3, Miss`.")
        })?;
        let start = match numeric {
            true => first_row(&rest),
            false => rest
                .iter()
                .position(|line| line.cells.len() == widest)
                .map_or(0, |header| header + 1),
        };
        let in_body = |line: &SheetRow| line.is_wide() || Span::read(line.first()).is_some();
        let end = rest.iter().rposition(in_body).map_or(start, |last| start.max(last + 1));
        let footer = rest.split_off(end);
        let mut body = rest.split_off(start);
        let mut header = rest
            .pop_if(|line| line.is_wide() || names_a_roll(line.first()) && line.first().len() < 20);
        // A header of two rows has the corner's name in the upper one.
        if let Some(header) = header.as_mut().filter(|header| header.first().is_empty())
            && let Some(upper) = rest.pop_if(|line| line.is_wide())
        {
            header
                .cells
                .splice(..1, [upper.cells.iter().take(2).cloned().collect::<Vec<_>>().join("\\")]);
        }
        body.retain(|line| header.as_ref().is_none_or(|header| line.cells != header.cells));
        // Not an export's `# Source: …`.
        let is_title = |line: &SheetRow| {
            !(line.is_wide() || line.first().starts_with('#') && line.first().contains(':'))
        };
        let prose = |line: &SheetRow| line.prose().trim_start_matches("# ").to_owned();
        if let (None, Some(at)) = (&annotations.title, rest.iter().position(is_title)) {
            annotations.title = Some(prose(&rest.remove(at)));
        }
        let above = rest.iter().map(prose);
        // A key to the results may be set out in cells under the table: `DE`,
        // `Defender eliminated`.
        let is_legend = |line: &SheetRow| {
            numeric && widest > 2 && line.cells.len() == 2 && !looks_numeric(line.first())
        };
        let legend = body
            .split_off(body.iter().rposition(|line| !is_legend(line)).map_or(0, |last| last + 1));
        let legend = legend.iter().map(|line| line.cells.join(" = "));
        annotations.notes.extend(above.chain(legend).chain(footer.iter().map(SheetRow::prose)));
        let mut grid = Self { header, body, numeric };
        join_from_and_to(&mut grid);
        Ok(grid)
    }
}

/// Where the rows of rolls begin. After a header that names the die, even a miswritten row is one
/// of them.
fn first_row(lines: &[SheetRow]) -> usize {
    let keyed =
        lines.iter().position(|line| line.is_wide() && looks_numeric(line.first())).unwrap_or(0);
    let Some((at, header)) = lines
        .iter()
        .take(keyed)
        .enumerate()
        .rfind(|(_, line)| line.is_wide() && names_a_roll(line.first()))
    else {
        return keyed;
    };
    let continued = lines
        .get(at + 1)
        .is_some_and(|next| next.first().is_empty() && next.cells.len() > header.cells.len());
    at + 1 + usize::from(continued)
}

/// Moves a column of rolls to the front, if its heading says plainly that it is one.
fn rolls_first(lines: &mut [SheetRow]) {
    let is_die = |heading: &String| {
        heading.parse::<Expr>().is_ok()
            || ["roll", "die roll", "dice roll"].contains(&key(heading).as_str())
    };
    let above_the_rolls = |line: &&SheetRow| {
        !(line.is_wide()
            && (looks_numeric(line.first()) && line.cells.iter().all(|cell| !is_die(cell))))
    };
    let header = lines
        .iter()
        .take_while(above_the_rolls)
        .enumerate()
        .find_map(|(at, line)| Some((at, line.cells.iter().position(is_die)?)));
    let Some((at, column @ 1..)) = header else { return };
    let Some([header, body @ ..]) = lines.get_mut(at..) else { return };
    let mut rolls = body
        .iter()
        .filter(|line| line.is_wide())
        .map(|line| line.cells.get(column).and_then(|cell| Span::read(cell)))
        .peekable();
    if names_a_roll(header.first())
        || looks_numeric(header.first())
        || rolls.peek().is_none()
        || !rolls.all(|span| span.is_some())
    {
        return;
    }
    for cells in [header].into_iter().chain(body).filter_map(|line| line.cells.get_mut(..=column)) {
        cells.rotate_right(1);
    }
}

/// Makes one range of two columns headed "From" and "To", or "Min" and "Max".
fn join_from_and_to(grid: &mut Grid) {
    let Some(header) = &mut grid.header else { return };
    let [from, to, _, ..] = &header.cells[..] else { return };
    let has =
        |heading: &str, words: [&str; 4]| key(heading).split(' ').any(|word| words.contains(&word));
    if !(has(from, ["from", "min", "minimum", "low"]) && has(to, ["to", "max", "maximum", "high"]))
    {
        return;
    }
    header.cells.splice(..2, ["Roll".to_owned()]);
    for line in &mut grid.body {
        let range = match &line.cells[..] {
            [from, to, ..] if from.is_empty() => format!("{to} or less"),
            [from, to, ..] if to.is_empty() => from.clone(),
            [from, to, ..] => format!("{from} to {to}"),
            _ => continue,
        };
        line.cells.splice(..2, [range]);
    }
}
