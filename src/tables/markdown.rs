//! The tables and lists in a Markdown document, without their markup.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::error::TableError;
use super::heading::die_in;
use super::list::is_sentence;
use super::sheet::{Sheet, SheetRow, without_empty_columns};
use super::{delimited, most, typed};
use crate::text::shorten;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_WIKILINKS)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);
/// The lines after a table that are kept as its notes.
const MOST_NOTES: usize = most::NOTES - 5;

/// A heading, and what stands under it.
#[derive(Default)]
struct Section {
    heading: Option<String>,
    source: Range<usize>,
    elements: Vec<Element>,
}

enum Element {
    Table(Vec<SheetRow>),
    /// A paragraph or a list's item.
    Text {
        text: String,
        is_bold: bool,
    },
}

/// Each table and list in the text. `None` if it is not Markdown.
pub fn sheets(text: &str, file_name: &str) -> Result<Option<Vec<Sheet>>, TableError> {
    let is_marked = |line: &&str| {
        let is_code = line.starts_with('`') && !line.starts_with("```");
        is_code || typed::after_bullet(line).is_some() || line.matches("**").count() > 1
    };
    let (marked, filled) = (
        text.lines().filter(is_marked).count(),
        text.lines().filter(|it| !it.trim().is_empty()).count(),
    );
    let extension = file_name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let is_markdown =
        ["md", "markdown"].contains(&extension.as_str()) || (marked > 1 && 2 * marked >= filled);
    if !is_markdown && !text.contains('|') {
        return Ok(None);
    }
    let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |offset: usize| 1 + breaks.partition_point(|&at| at < offset);
    let sections = sections(text, &line_at)?;
    let has_table =
        |section: &Section| section.elements.iter().any(|it| matches!(it, Element::Table(_)));
    let any_table = sections.iter().any(has_table);
    if !any_table && !is_markdown {
        return Ok(None);
    }
    let (mut sheets, mut plain, alone) = (Vec::new(), Vec::new(), sections.len() == 1);
    for section in sections {
        if has_table(&section) {
            sheets.extend(tables(section));
            continue;
        }
        // Beside tables, a list is one more only if it is said to be rolled on.
        if any_table && section.heading.as_deref().and_then(die_in).is_none() {
            continue;
        }
        let source = text.get(section.source.clone()).unwrap_or_default();
        let lines: String = source.lines().map(|line| without_markup(line) + "\n").collect();
        let mut sheet = match delimited::sheet(&lines) {
            Ok(sheet) => sheet,
            Err(error) if alone => return Err(error.lower_by(line_at(section.source.start) - 1)),
            Err(_) => Sheet::default(),
        };
        sheet.rows.iter_mut().for_each(|row| row.number += line_at(section.source.start) - 1);
        let items = sheet.rows.iter().filter(|row| row.is_wide() || row.bulleted).count();
        let is_filled = !sheet.rows.is_empty();
        sheet.rows.splice(..0, section.heading.iter().filter_map(|it| labelled("Title", it)));
        match items {
            2.. => sheets.push(sheet),
            _ if is_filled => plain.push(sheet),
            _ => {}
        }
    }
    if plain.len() > 1 {
        plain.retain(|sheet| {
            sheet.rows.len() > 2 && !sheet.rows.iter().any(|it| is_sentence(it.first()))
        });
    }
    Ok(Some(if sheets.is_empty() { plain } else { sheets }))
}

fn sections(text: &str, line_at: &dyn Fn(usize) -> usize) -> Result<Vec<Section>, TableError> {
    let mut sections = Vec::new();
    let mut section = Section::default();
    let (mut rows, mut cells, mut words) = (Vec::new(), Vec::new(), Words::default());
    for (event, range) in Parser::new_ext(text, OPTIONS).into_offset_iter() {
        let source = text.get(range.clone()).unwrap_or_default();
        match event {
            Event::End(end @ (TagEnd::Heading(_) | TagEnd::MetadataBlock(_))) => {
                let heading = Some(words.take()).filter(|_| matches!(end, TagEnd::Heading(_)));
                section.source.end = range.start;
                let next = Section { heading, source: range.end..range.end, elements: Vec::new() };
                sections.push(std::mem::replace(&mut section, next));
            }
            Event::End(TagEnd::TableCell) => cells.push(words.take()),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                let number = line_at(range.start);
                check_width(source, cells.len(), number)?;
                rows.extend(SheetRow::read(number, cells.drain(..)));
            }
            Event::End(TagEnd::Table) => {
                rows.retain(|row| row.is_wide() || !is_anchor(row.first()));
                section
                    .elements
                    .push(Element::Table(without_empty_columns(std::mem::take(&mut rows))));
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock)
            | Event::Start(Tag::List(_) | Tag::Table(_)) => {
                let is_bold = source.starts_with("**") && source.trim_end().ends_with("**");
                let text = words.take();
                let lines = text.lines().filter(|line| !line.trim().is_empty() && !is_anchor(line));
                section
                    .elements
                    .extend(lines.map(|line| Element::Text { text: line.into(), is_bold }));
            }
            event => words.add(event, text, range),
        }
    }
    section.source.end = text.len();
    sections.push(section);
    sections.retain(|it| text.get(it.source.clone()).is_some_and(|it| !it.trim().is_empty()));
    Ok(sections)
}

/// Markdown drops the cells that a row has beyond its header's, and with them a result's words.
fn check_width(row: &str, columns: usize, number: usize) -> Result<(), TableError> {
    let row = row.replace("\\|", "");
    let row = row.trim();
    match row
        .strip_prefix('|')
        .unwrap_or(row)
        .split('|')
        .skip(columns)
        .all(|it| it.trim().is_empty())
    {
        true => Ok(()),
        false => Err(TableError::at(
            number,
            "there are more cells than headings. Add a heading, or write a `|` in a result as `\\|`.",
        )),
    }
}

/// Obsidian's name for a block, or its button that rolls on one.
fn is_anchor(line: &str) -> bool {
    (line.starts_with('^') && !line.contains(' ')) || line.contains("#^")
}

/// A row such as `Title: Weather`.
fn labelled(label: &str, text: &str) -> Option<SheetRow> {
    let has_own =
        ["Die:", "Die across:", "Title:", "Note:"].iter().any(|own| text.starts_with(own));
    let text = shorten(text, most::CELL_CHARACTERS - 10);
    SheetRow::read(0, [if has_own { text } else { format!("{label}: {text}") }])
}

/// A section's tables, each with its caption or else the heading, and with the text around it as
/// notes.
fn tables(section: Section) -> Vec<Sheet> {
    let mut sheets: Vec<Sheet> = Vec::new();
    let mut between: Vec<(String, bool)> = Vec::new();
    let notes = |lines: &[(String, bool)]| -> Vec<SheetRow> {
        lines.iter().take(MOST_NOTES).filter_map(|(text, _)| labelled("Note", text)).collect()
    };
    for element in section.elements {
        match element {
            Element::Text { text, is_bold } => between.push((text, is_bold)),
            Element::Table(rows) => {
                let caption = between.pop_if(|(text, is_bold)| {
                    let is_short = text.len() <= most::TITLE_CHARACTERS && !is_sentence(text);
                    let is_sole_name = section.heading.is_none() || !sheets.is_empty();
                    is_short
                        && !text.starts_with("Die")
                        && (*is_bold || is_sole_name || text.starts_with("Table"))
                });
                let title = caption.map(|(text, _)| text).or_else(|| section.heading.clone());
                let title = title.and_then(|it| {
                    labelled("Title", it.trim_start_matches("Table:").trim_end_matches(':'))
                });
                let mut sheet = Sheet::of(title.into_iter().chain(rows).collect());
                match sheets.last_mut() {
                    Some(before) => before.rows.extend(notes(&between)),
                    None => sheet
                        .rows
                        .extend(notes(&between.split_off(between.len().saturating_sub(3)))),
                }
                between.clear();
                sheets.push(sheet);
            }
        }
    }
    if let Some(last) = sheets.last_mut() {
        last.rows.extend(notes(&between));
    }
    sheets
}

/// One line as it would be shown, but with its indent, bullet or number as written.
fn without_markup(line: &str) -> String {
    if line.trim_start().starts_with("```") || is_anchor(line) {
        return String::new();
    }
    // The letter keeps the parser from taking the line for the start of a block.
    let line = format!("x {}", line.trim_start_matches('>'));
    let mut words = Words::default();
    for (event, range) in Parser::new_ext(&line, OPTIONS).into_offset_iter() {
        words.add(event, &line, range);
    }
    words.take().get(2..).unwrap_or_default().to_owned()
}

/// The text of a run of inline events.
#[derive(Default)]
struct Words(String);

impl Words {
    fn take(&mut self) -> String {
        std::mem::take(&mut self.0)
    }

    fn add(&mut self, event: Event<'_>, source: &str, range: Range<usize>) {
        let after_figure = || {
            source
                .get(..range.start)
                .is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()))
        };
        self.0.push_str(match &event {
            Event::Text(text) => text,
            // Obsidian's dice roller.
            Event::Code(code) => code.strip_prefix("dice:").unwrap_or(code).trim(),
            Event::SoftBreak | Event::HardBreak => "\n",
            // The stars in `1d6*10 or 1d4*5` multiply.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if after_figure() => "*",
            Event::InlineHtml(tag) => html(tag),
            _ => "",
        });
    }
}

/// What stands for an HTML tag. One that is not known, such as `<name>`, is text.
fn html(tag: &str) -> &str {
    let name = tag.trim_start_matches(['<', '/']).split([' ', '/', '>']).next().unwrap_or_default();
    match name.to_lowercase().as_str() {
        "br" | "p" | "li" | "ul" | "ol" | "div" => " ",
        // A footnote's number is no part of the one before it.
        "sup" if tag.starts_with("</") => ")",
        "sup" => " (",
        "a" | "b" | "i" | "u" | "em" | "strong" | "span" | "sub" | "small" | "font" | "center"
        | "code" | "img" | "!--" => "",
        _ => tag,
    }
}
