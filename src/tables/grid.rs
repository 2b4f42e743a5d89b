//! Finds a table's header and rows among the titles and notes around them.

use super::axis::TIER_JOINT;
use super::error::TableError;
use super::heading::{die_in, is_roll_heading, names_a_roll};
use super::list::is_sentence;
use super::most;
use super::odds::Scale;
use super::sheet::SheetRow;
use super::span::{Span, is_date};
use crate::dice::Expr;
use crate::text::{UserText, join};

/// The title, die and notes given in the rows around the grid.
#[derive(Default)]
pub struct Annotations {
    pub title: Option<String>,
    pub die: Option<Expr>,
    pub across: bool,
    /// `Die: none`.
    pub look_up_only: bool,
    pub notes: Vec<String>,
    footer: Vec<String>,
}

impl Annotations {
    /// Takes in rows such as `Die: 2d6`, and gives back the rest.
    pub fn take_from(&mut self, lines: Vec<SheetRow>) -> Result<Vec<SheetRow>, TableError> {
        let mut rest = Vec::new();
        for line in lines {
            let is_comment = !line.is_wide() && line.first().starts_with("# ") && !rest.is_empty();
            if line.bulleted || !(self.take(&line)? || is_comment) {
                rest.push(line);
            }
        }
        Ok(rest)
    }

    /// Takes in a key or a list of modifiers that is set apart under the table.
    pub fn take_footer(&mut self, lines: &mut Vec<SheetRow>) {
        let is_signed = |line: &SheetRow| {
            line.first().trim_start_matches('(').starts_with(['+', '-', '−', '–'])
        };
        let is_row = |line: &SheetRow| {
            line.cells.len() > 2 || (looks_numeric(line.first()) && !is_signed(line))
        };
        let Some(last) = lines.iter().rposition(is_row) else { return };
        let Some([row, next, ..]) = lines.get(last..) else { return };
        let top = Span::list(row.first()).and_then(|spans| Some(spans.last()?.high));
        let is_apart = !next.is_wide() || (next.number > row.number + 1 && row.cells.len() > 2);
        if is_apart && top > Some(1) && row.is_wide() {
            self.footer.extend(lines.drain(last + 1..).map(|line| match &line.cells[..] {
                [code, meaning] if !code.is_empty() => format!("{code} = {meaning}"),
                _ => line.prose(),
            }));
        }
    }

    fn take(&mut self, line: &SheetRow) -> Result<bool, TableError> {
        let prose = line.prose();
        let Some((label, value)) = prose.split_once(':') else { return Ok(false) };
        let value = value.strip_prefix(", ").unwrap_or(value).trim();
        match label.to_lowercase().as_str() {
            "title" | "name" => self.title = Some(value.to_owned()),
            "note" => self.notes.push(value.to_owned()),
            "die" | "dice" if value.eq_ignore_ascii_case("none") => self.look_up_only = true,
            label @ ("die" | "dice" | "die across" | "dice across")
                if !line.is_wide() || (line.first().ends_with(':') && die_in(value).is_some()) =>
            {
                let bare = die_in(value).filter(|_| value.len() == 2 && value.ends_with('D'));
                let die = bare.map_or_else(|| value.parse(), Ok);
                self.die =
                    Some(die.map_err(|error| TableError::at(line.number, format!("{error}")))?);
                self.across = label.ends_with("across");
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// Whether a first cell is meant as a roll, even if it is miswritten.
fn looks_numeric(text: &str) -> bool {
    let opens = text.starts_with(|c: char| c.is_ascii_digit() || "-−–+<>≤≥=?".contains(c));
    Span::list(text).is_some()
        || is_date(text)
        || (opens && text.contains(|c: char| c.is_ascii_digit()) && !names_a_roll(text))
}

/// A table's cells as read: the header, if there is one, and the rows under it.
pub struct Grid {
    pub header: Option<SheetRow>,
    pub body: Vec<SheetRow>,
    /// Its rows are headed by numbers.
    pub numeric: bool,
    /// Its rows are headed by odds.
    pub by_odds: bool,
}

impl Grid {
    /// The top left cell.
    pub fn corner(&self) -> &str {
        self.header.as_ref().map_or("Roll", SheetRow::first)
    }

    /// What the corner calls the rows and the columns, as in `d6 \ Odds`.
    pub fn axis_names(&self) -> (&str, &str) {
        let corner = self.corner();
        let by_slash =
            || corner.split_once('/').filter(|(a, b)| names_a_roll(a) != names_a_roll(b));
        let split = corner.split_once('\\').or_else(by_slash);
        split.map_or((corner, ""), |(down, along)| (down.trim(), along.trim()))
    }

    /// Finds the grid among titles and footnotes, which go to `annotations`.
    pub fn find(
        mut rest: Vec<SheetRow>,
        annotations: &mut Annotations,
    ) -> Result<Self, TableError> {
        if !annotations.across && !annotations.look_up_only {
            join_tiers(&mut rest)?;
        }
        let by_odds = has_odds_down_the_side(&rest);
        let keyed = |line: &SheetRow| line.is_wide() && looks_numeric(line.first());
        let (wide, with_keys) =
            (rest.iter().filter(|l| l.is_wide()).count(), rest.iter().filter(|l| keyed(l)).count());
        let numeric = with_keys > 0
            && 3 * with_keys >= wide
            && !by_odds
            && !annotations.across
            && !annotations.look_up_only;
        let widest = rest.iter().map(|line| line.cells.len()).max().unwrap_or(0);
        if widest < 2 {
            return Err(TableError::new(
                "There is no table in that. Give each row a roll and a result, like `1-3, Miss`.",
            ));
        }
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
        let header = take_header(&mut rest);
        body.retain(|line| header.as_ref().is_none_or(|header| line.cells != header.cells));
        // Not an export's `# Source: …`.
        let is_title = |line: &SheetRow| {
            let is_comment = line.first().starts_with('#') && line.first().contains(':');
            let is_long = line.first().len() > most::TITLE_CHARACTERS && is_sentence(line.first());
            !(line.is_wide() || is_long || is_comment || is_roll_heading(line.first()))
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
        annotations.notes.append(&mut annotations.footer);
        Ok(Self { header, body, numeric, by_odds })
    }
}

/// Takes the header from the end of the lines that are above the body.
fn take_header(above: &mut Vec<SheetRow>) -> Option<SheetRow> {
    let mut header = above
        .pop_if(|line| line.is_wide() || names_a_roll(line.first()) && line.first().len() < 20);
    if let Some(header) = &mut header
        && let Some(upper) = above.pop_if(|upper| is_upper_header(upper, header))
    {
        join_header(&upper, header);
    }
    // A typed header such as "d6 Rumour" is one cell.
    if let Some(header) = header.as_mut().filter(|header| !header.is_wide())
        && let Some((die, rest)) = header.first().split_once(' ')
        && die_in(die).is_some_and(|it| Some(it) == die_in(header.first()))
        && !names_a_roll(rest)
        && rest.starts_with(char::is_alphabetic)
    {
        *header = SheetRow::new(header.number, [die, rest]);
    }
    header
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

fn has_odds_down_the_side(lines: &[SheetRow]) -> bool {
    let wide = || lines.iter().filter(|line| line.is_wide());
    let firsts: Vec<String> = wide().map(|line| line.first().to_owned()).collect();
    let Some(scale) = Scale::of(&firsts) else { return false };
    let odds: Vec<&String> =
        firsts.iter().enumerate().filter(|(at, _)| scale.is_odds(*at)).map(|(_, it)| it).collect();
    // `1-2`, `1/2` and `01-50%` can be rolls, but `2-1` and `1:2` cannot.
    let are_rolls = odds.iter().all(|first| Span::list(first).is_some());
    let over_rolls = wide().next().is_some_and(|header| {
        is_roll_heading(header.first()) && Span::list(header.cell(1)).is_none()
    });
    2 * odds.len() > firsts.len() && !are_rolls && !over_rolls
}

/// Whether a line is the top half of a header of two rows.
fn is_upper_header(upper: &SheetRow, header: &SheetRow) -> bool {
    let shares_corner =
        [upper.first(), header.first()].contains(&"") || upper.first() == header.first();
    upper.is_wide() && (shares_corner || !header.is_wide())
}

/// Makes one header of two rows. The upper names the columns' axis, or groups of columns.
fn join_header(upper: &SheetRow, header: &mut SheetRow) {
    let lower = header.clone();
    let down = if lower.first().is_empty() { upper.first() } else { lower.first() };
    let repeats = |at: usize| (1..at).any(|other| lower.cell(other) == lower.cell(at));
    let grouped = (1..lower.cells.len()).any(repeats);
    let along = match lower.is_wide() {
        true if grouped || lower.cell(1).is_empty() => "",
        true => upper.cells.iter().skip(1).find(|cell| !cell.is_empty()).map_or("", String::as_str),
        false => upper.first(),
    };
    let is_plain = along.is_empty() || down.contains('\\');
    header.cells = vec![if is_plain { down.to_owned() } else { format!("{down}\\{along}") }];
    let mut group = "";
    for column in 1..upper.cells.len().max(lower.cells.len()) {
        group = Some(upper.cell(column)).filter(|cell| !cell.is_empty()).unwrap_or(group);
        header.cells.push(match lower.cell(column) {
            "" => upper.cell(column).to_owned(),
            own if grouped && own != group => format!("{group} {own}").trim().to_owned(),
            own => own.to_owned(),
        });
    }
}

/// Makes one header of a row of odds for each terrain: `Clear: 2:1 · Woods: 3:1`.
fn join_tiers(lines: &mut Vec<SheetRow>) -> Result<(), TableError> {
    let Some(body) = lines.iter().position(SheetRow::is_keyed) else { return Ok(()) };
    let is_tier = |line: &SheetRow| {
        let headings = line.cells.get(1..).unwrap_or_default();
        let figures = headings.iter().filter(|cell| cell.contains(char::is_numeric)).count();
        figures > 1 && figures + 1 >= headings.iter().filter(|it| !is_blank(it)).count()
    };
    let above = lines.get(..body).unwrap_or_default();
    let Some(end) = above.iter().rposition(is_tier).map(|last| last + 1) else { return Ok(()) };
    let start = above.iter().take(end).rposition(|it| !is_tier(it)).map_or(0, |last| last + 1);
    let tiers @ [first, _, ..] = above.get(start..end).unwrap_or_default() else { return Ok(()) };
    let is_unnamed = |line: &&SheetRow| line.first().is_empty() || names_a_roll(line.first());
    if let Some(unnamed) = tiers.iter().find(is_unnamed) {
        let of_odds = tiers.iter().filter(|line| Scale::of(&line.cells).is_some()).count();
        let names = tiers.iter().map(|line| format!("“{}”", UserText::echo(line.first())));
        return match of_odds {
            0 | 1 => Ok(()),
            _ => Err(TableError::at(
                unnamed.number,
                format!(
                    "there are several rows of odds, headed {}. Start each with the name of its \
                     terrain, and name the die in a line `Die: d6`.",
                    join(names, ", ")
                ),
            )),
        };
    }
    let heading = |column: usize| {
        let own = tiers.iter().filter(|line| !is_blank(line.cell(column)));
        let named =
            own.map(|it| format!("{}: {}", it.first().trim_end_matches(':'), it.cell(column)));
        join(named, TIER_JOINT)
    };
    let width = tiers.iter().map(|line| line.cells.len()).max().unwrap_or(0);
    // The die is often named on a line of its own under them.
    let die = above.get(end).filter(|line| names_a_roll(line.first()));
    let corner = die.map_or("Roll", SheetRow::first).to_owned();
    let header = SheetRow::new(first.number, [corner].into_iter().chain((1..width).map(heading)));
    let end = end + usize::from(die.is_some());
    lines.splice(start..end, [header]);
    Ok(())
}

/// Whether a cell is empty, or has only a dash to say so.
pub fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| "-–—−·•".contains(c))
}
