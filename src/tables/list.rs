//! A plain list, with one result a line and no rolls.

use super::error::TableError;
use super::faces::plain_die;
use super::grid::Annotations;
use super::heading::{die_in, is_quantity, is_roll_heading};
use super::read::ReadOptions;
use super::sheet::SheetRow;
use super::span::Span;
use super::table::key;
use crate::dice::Expr;
use crate::text::{UserText, join};

/// Words that head a column, and are never a result.
const HEADINGS: &str =
    "result name outcome entry entrie description text value effect event encounter";

/// Gives each result its roll, and says so. Lines that are not results go to `annotations`.
pub fn number(
    lines: &mut Vec<SheetRow>,
    stated: Option<&Expr>,
    given: &ReadOptions,
    annotations: &mut Annotations,
) -> Result<String, TableError> {
    let bulleted = lines.iter().any(|line| line.bulleted);
    let headings = match bulleted {
        true => lines.iter().take_while(|line| !line.bulleted).count(),
        false => count_headings(lines, stated, given),
    };
    let has_title = headings > 0 || annotations.title.is_some();
    let above: Vec<SheetRow> = lines.drain(..headings).collect();
    let mut named =
        annotations.title.iter().map(String::as_str).chain(above.iter().map(SheetRow::first));
    let die = stated.cloned().or_else(|| named.find_map(die_in));
    for line in above.iter().filter(|line| !is_roll_heading(line.first())) {
        let text = line.first().trim_matches(|c| "#:[]/=*_ ".contains(c)).to_owned();
        match &annotations.title {
            None if !is_sentence(&text) => annotations.title = Some(text),
            _ => annotations.notes.push(text),
        }
    }
    let below = lines.extract_if(.., |line| bulleted && !line.bulleted);
    annotations.notes.extend(below.map(|line| line.prose()));
    let [first, _, ..] = &lines[..] else {
        return Err(TableError::new(
            "There is no table in that. Give each row a roll and a result, like `1-3, Miss`, or \
             list the results one to a line.",
        ));
    };
    let (count, number, opening) = (lines.len(), first.number, UserText::echo(first.first()));
    let (corner, rolls) = match die {
        _ if stated.is_none() && has_figures(lines) => {
            return Err(TableError::at(
                number,
                format!(
                    "the number in “{opening}” may be its roll or its weight. Put rolls first, like \
                     `1-3 Miss`, or weights in a column under `Result, Weight`. If the numbers are \
                     part of the results, add a line `Die: {}`.",
                    plain_die(count as i64)
                ),
            ));
        }
        Some(die) => (die.to_string(), rolls_of(&die, count)?),
        None if !bulleted && is_prose(lines) => {
            return Err(TableError::new(format!(
                "That reads as prose, and not as a table. If each of its {count} lines is a \
                 result, put a line `Die: {}` above them, or start each with `- `.",
                plain_die(count as i64)
            )));
        }
        None if let Some(row) = second_list(lines).filter(|_| !bulleted) => {
            let cause = "a second list seems to start here. Add one at a time, or take out the \
                         empty lines if it is all one.";
            return Err(TableError::at(row, cause));
        }
        None if !bulleted && !has_title && may_open_with_title(lines, &given.file_name) => {
            return Err(TableError::at(
                number,
                format!(
                    "“{opening}” may be the title or a result. Put `Title:` before it, or a line \
                     `Die: {}` above it.",
                    plain_die(count as i64)
                ),
            ));
        }
        None => (plain_die(count as i64), (1..=count as i64).collect()),
    };
    for (line, roll) in lines.iter_mut().zip(rolls) {
        line.cells.insert(0, roll.to_string());
    }
    lines.insert(0, SheetRow::new(number, [corner.as_str(), "Result"]));
    Ok(format!("It is read as a list of {count} results, starting with “{opening}”."))
}

/// Refuses `gold, silver, copper`, with the spelling that makes it a list.
pub fn check_not_in_one_line(lines: &[SheetRow]) -> Result<(), TableError> {
    let [line] = lines else { return Ok(()) };
    let cells = line.cells.iter().flat_map(|cell| cell.split([',', '/'])).map(str::trim);
    let items: Vec<&str> = cells.filter(|item| !item.is_empty()).collect();
    // A roll beside a result makes a row.
    let rolls = line.cells.iter().filter(|cell| Span::list(cell).is_some()).count();
    let is_row = rolls > 0 && (rolls < line.cells.len() || rolls < 3);
    if items.len() < 2 || is_row || is_roll_heading(line.first()) || is_sentence(&line.prose()) {
        return Ok(());
    }
    Err(TableError::new(format!(
        "That is only one row. For a list of results, put `;` between them: “{}”.",
        UserText::echo(&join(items, "; "))
    )))
}

/// How many lines at the top are plainly not results.
fn count_headings(lines: &[SheetRow], stated: Option<&Expr>, given: &ReadOptions) -> usize {
    let stem = given.file_name.rsplit_once('.').map_or("", |(stem, _)| stem);
    let names = [stem, given.title.as_deref().unwrap_or_default()];
    let is_heading = |(at, line): &(usize, &SheetRow)| {
        let text = line.first();
        let rest = lines.get(at + 1..).unwrap_or_default();
        let set_apart = rest.len() > 1
            && rest.first().is_some_and(|next| next.number > line.number + 1)
            && rest.is_sorted_by(|a, b| a.number + 1 == b.number);
        // "d6 Rumours" and "Rumours (d6)" head six lines.
        let first_word = text.split(' ').next().unwrap_or_default();
        let sized = die_in(text).filter(|_| !is_quantity(text));
        let is_named = text.starts_with(['d', 'D']) && die_in(first_word).is_some()
            || *at == 0 && text.ends_with(')') && !rest.iter().any(|it| it.first().ends_with(')'));
        let sized = sized.is_some_and(|die| is_named || rolls_of(&die, rest.len()).is_ok());
        let in_capitals = |text: &str| text.len() > 3 && !text.contains(char::is_lowercase);
        let is_marked = |text: &str| text.starts_with(['[', '/', '=', '*', ';', '_', '<']);
        let in_small = |text: &str| text.starts_with(char::is_lowercase);
        let stands_out =
            [in_capitals, is_marked, in_small].iter().any(|is_kind| {
                *at == 0 && is_kind(text) && !rest.iter().any(|other| is_kind(other.first()))
            }) && rest.iter().all(|other| other.first().starts_with(char::is_alphabetic));
        let is_spare = *at == 0 && stated.is_some_and(|die| rolls_of(die, rest.len()).is_ok());
        // A die's faces may repeat its name.
        let is_name = (names.iter().any(|name| !name.is_empty() && key(name) == key(text))
            || HEADINGS.split(' ').any(|word| key(text).trim_end_matches('s') == word)
            || text.to_lowercase().ends_with(" table") && *at == 0 && !text.starts_with("A "))
            && rest.iter().all(|other| other.first() != text);
        text.starts_with('#')
            || text.ends_with(':')
            || is_roll_heading(text)
            || set_apart
            || sized
            || stands_out
            || is_spare
            || is_name
    };
    lines.iter().enumerate().take(3).take_while(is_heading).count()
}

/// Whether a list would fit a usual die without its first line, and that line could well head it:
/// it is short, and is a lone plural, a lone single word, or the top of a column or a long list.
fn may_open_with_title(lines: &[SheetRow], file_name: &str) -> bool {
    let [first, rest @ ..] = lines else { return false };
    let is_lone = |is_kind: fn(&str) -> bool| {
        is_kind(first.first())
            && 3 * rest.iter().filter(|line| is_kind(line.first())).count() < rest.len()
    };
    let is_column = [".csv", ".tsv", ".xlsx", ".ods"].iter().any(|end| file_name.ends_with(end));
    [4, 6, 8, 10, 12, 20, 36, 100].contains(&rest.len())
        && first.first().starts_with(char::is_alphabetic)
        && first.first().split(' ').count() <= 3
        && rest.iter().all(|line| line.first() != first.first())
        && (is_lone(|text| text.ends_with('s') && !text.ends_with("ss"))
            || is_lone(|text| !text.contains(' '))
            || is_column && rest.len() > 4
            || rest.len() >= 20)
}

/// The first line of a second run of results, where empty lines part several.
fn second_list(lines: &[SheetRow]) -> Option<usize> {
    let runs = lines.chunk_by(|a, b| a.number + 1 == b.number);
    runs.filter(|run| run.len() > 2).nth(1)?.first().map(|line| line.number)
}

/// The die's totals, if there is one for each result.
fn rolls_of(die: &Expr, results: usize) -> Result<Vec<i64>, TableError> {
    let mut rolls: Vec<i64> = die.odds()?.chances().iter().map(|&(roll, _)| roll).collect();
    rolls.sort_unstable();
    if rolls.len() == results {
        return Ok(rolls);
    }
    Err(TableError::new(format!(
        "`{die}` can roll {} different numbers, but the list has {results} results. Start each \
         line with its roll, like `1-3 Miss`, or mark a title as `Title: Weather`.",
        rolls.len()
    )))
}

/// Whether most lines have a number that could be a roll or a weight: one set beside the words, or
/// one among them that counts up from line to line, as in `On a 1…`, `On a 2-4…`.
fn has_figures(lines: &[SheetRow]) -> bool {
    let first_run = |line: &SheetRow| {
        let text = line.first().trim_start_matches(|c: char| !c.is_ascii_digit());
        let run = text.split(|c: char| !c.is_ascii_digit() && !"-–".contains(c)).next()?;
        Span::read(run.trim_end_matches(['-', '–'])).filter(|_| die_in(line.first()).is_none())
    };
    let runs: Vec<Span> = lines.iter().filter_map(first_run).collect();
    let steps = runs.array_windows().filter(|[a, b]| a.high + 1 == b.low).count();
    let beside = lines.iter().filter(|line| has_figure(line.first())).count();
    let has_range = runs.iter().any(|span| span.low < span.high);
    // Some rollers weigh a result as `Rain^3`.
    let is_weighed = |line: &SheetRow| line.first().contains('^') && has_figure(line.first());
    lines.iter().any(is_weighed)
        || 3 * beside > 2 * lines.len()
        || (has_range && 2 * steps + 1 >= lines.len())
}

/// Whether a line has a number set beside it, as in `Miss 1-3`, `Clear (50%)` or `3x Rain`.
fn has_figure(text: &str) -> bool {
    let figure = |word: &str| Span::read(word.trim_matches(|c| "()[]%x×:^".contains(c))).is_some();
    let opening = text.split_once(' ').filter(|(word, _)| word.ends_with(['%', 'x', '×']));
    opening.is_some_and(|(word, _)| figure(word))
        || text.rsplit_once([' ', ':', '^']).is_some_and(|(_, word)| figure(word))
}

pub fn is_sentence(text: &str) -> bool {
    text.split(' ').count() >= 4 && (text.ends_with(['.', '!', '?']) || text.contains(". "))
}

/// Whether the lines are paragraphs, a letter or code. A long list may be of whole sentences.
fn is_prose(lines: &[SheetRow]) -> bool {
    let share = |is_kind: &dyn Fn(&str) -> bool| {
        lines.iter().filter(|line| is_kind(line.first())).count() as f64 / lines.len() as f64
    };
    let broken = lines.array_windows().any(|[before, line]| {
        before.first().len() >= 40 && line.first().starts_with(char::is_lowercase)
    });
    let is_code = |text: &str| {
        text.ends_with([',', ';', ':', '{', '}', '>'])
            || text.contains('=')
            || text.starts_with('#')
    };
    let unbroken = lines.is_sorted_by(|a, b| a.number + 1 == b.number);
    (broken && share(&|text| text.starts_with(char::is_uppercase) || text.ends_with('.')) > 0.0)
        || share(&is_code) > 0.15
        || (share(&is_sentence) > 0.3 && (lines.len() < 10 || !unbroken))
}
