//! The manual's markdown in the form that Discord can show.

use crate::text::join;

/// Discord shows no tables, pictures or links between pages, so tables become lists and links their
/// text.
pub fn for_discord(markdown: &str) -> String {
    let mut lines = Vec::new();
    let mut header: Option<Vec<String>> = None;
    for line in markdown.trim().lines().filter(|line| !line.starts_with("<img")) {
        let Some(row) = line.trim().strip_prefix('|') else {
            header = None;
            lines.push(unlinked(line));
            continue;
        };
        let row = unlinked(row.strip_suffix('|').unwrap_or(row)).replace("\\|", "\0");
        let cells: Vec<String> =
            row.split('|').map(|cell| cell.trim().replace('\0', "|")).collect();
        match &header {
            None => header = Some(cells),
            Some(_) if cells.iter().all(|cell| cell.chars().all(|c| matches!(c, '-' | ':'))) => {}
            Some(header) => lines.push(list_item(header, &cells)),
        }
    }
    lines.join("\n")
}

fn list_item(header: &[String], cells: &[String]) -> String {
    // A bare figure means nothing without its column's name.
    let named = |(name, cell): (&String, &String)| {
        let bare = header.len() > 2 || !cell.contains(char::is_alphabetic);
        if bare && !name.is_empty() { format!("{name}: {cell}") } else { cell.clone() }
    };
    let mut columns = header.iter().zip(cells);
    let first = match columns.next() {
        Some((name, cell)) if !cell.contains(char::is_alphabetic) => format!("{name} {cell}"),
        Some((_, cell)) => cell.clone(),
        None => String::new(),
    };
    format!(
        "- {} — {}",
        first.trim(),
        join(columns.filter(|(_, cell)| !cell.is_empty()).map(named), " · ")
    )
}

fn unlinked(line: &str) -> String {
    let link = line
        .split_once("](")
        .and_then(|(before, after)| Some((before.rsplit_once('[')?, after.split_once(')')?)));
    match link {
        Some(((before, text), (target, after))) if target.starts_with("http") => {
            format!("{before}{text} (<{target}>){}", unlinked(after))
        }
        Some(((before, text), (_, after))) => match before.strip_suffix('!') {
            Some(before_picture) => format!("{before_picture}{}", unlinked(after)),
            None => format!("{before}{text}{}", unlinked(after)),
        },
        None => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_becomes_a_list_and_a_link_its_text() {
        let table = "See [dice](dice.md).\n| Rate | Near | Far |\n|---|--:|---|\n| 3 | 8 | 5 |\n\
             \n|Order|Does|\n|-|-|\n|`line`|Follow|";
        assert_eq!(
            for_discord(table),
            "See dice.\n- Rate 3 — Near: 8 · Far: 5\n\n- `line` — Follow"
        );
    }
}
