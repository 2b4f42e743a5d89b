//! A table as a picture, since wide text wraps on a phone.

use std::ops::Range;

use super::{HEADER, PICKED};
use crate::map::{
    Align, Canvas, Colour, DrawError, Face, Font, INK, PARCHMENT, Picture, Rect, SEPIA, VELLUM,
    point,
};
use crate::tables::{Place, Table};

/// At this width the cells' letters are still 14 pixels high when the picture is shown at 800.
const WIDEST: f32 = 1340.0;
const NARROWEST: f32 = 720.0;
const TALLEST_GRID: f32 = 3000.0;
const MARGIN: f32 = 30.0;
const LINE: f32 = 30.0;
const PADDING: f32 = 8.0;
const MOST_LINES: usize = 5;

const CELL: Font = Face::Sans.sized(24.0, INK);
const HEADING: Font = Face::SansBold.sized(24.0, VELLUM);
const NOTE: Font = Face::Sans.sized(22.0, SEPIA);
const CROSSING: Colour = Colour::hex(0xf3d98b);

/// Breaks text between words into at most [`MOST_LINES`] lines.
fn wrapped(text: &str, font: Font, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        let full = lines.len() == MOST_LINES;
        match lines.last_mut() {
            Some(line) if full && line.len() > 300 => break,
            Some(line) if full || font.width(&format!("{line} {word}")) <= room => {
                line.extend([" ", word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.into_iter().map(|line| font.fitted(&line, room + 1.0)).collect()
}

/// Where everything goes. Column 0 holds the rows' headings, and row 0 the columns'.
struct Layout<'a> {
    table: &'a Table,
    widths: Vec<f32>,
    /// Columns that do not fit side by side go in a further band below.
    bands: Vec<Range<usize>>,
    rows: Range<usize>,
}

impl<'a> Layout<'a> {
    fn of(table: &'a Table, place: Place) -> Self {
        let (rows, columns) = (table.rows.headings.len(), table.columns.headings.len());
        // No more rows than this can be shown, so no more are measured.
        let picked = place.row.map_or(1, |row| row + 1);
        let near = picked.saturating_sub(64).max(1)..(picked + 64).min(rows + 1);
        let mut layout = Self { table, widths: Vec::new(), bands: Vec::new(), rows: near.clone() };
        let cap = ((WIDEST - 2.0 * MARGIN) / (columns as f32 + 0.5)).max(240.0);
        let natural = |column| {
            let widths = [0]
                .into_iter()
                .chain(near.clone())
                .map(|row| font(row, column).width(layout.text(row, column)));
            (widths.fold(36.0, f32::max) + 2.0 * PADDING + 2.0).min(cap).ceil()
        };
        layout.widths = (0..=columns).map(natural).collect();
        layout.split_into_bands();
        layout.keep_rows_around(picked);
        layout
    }

    fn split_into_bands(&mut self) {
        let (stub, columns) = (self.width(0..1), self.widths.len());
        let room = WIDEST - 2.0 * MARGIN - stub;
        let mut start = 1;
        for column in 2..=columns {
            if column == columns || self.width(start..column + 1) > room {
                self.bands.push(start..column);
                start = column;
            }
        }
        // Spare width is shared out, so that a small table still fills its picture.
        let used = self.grid_width();
        if self.bands.len() == 1 {
            let wanted = (used * 1.25).clamp(NARROWEST - 2.0 * MARGIN, WIDEST - 2.0 * MARGIN);
            let spare = ((wanted - used) / columns as f32).floor().max(0.0);
            self.widths.iter_mut().for_each(|width| *width += spare);
        }
    }

    fn keep_rows_around(&mut self, picked: usize) {
        let mut kept = picked..picked + 1;
        let height = |row| self.bands.iter().map(|band| self.height(row, band)).sum::<f32>();
        let mut used = height(0) + height(picked) + MARGIN * self.bands.len() as f32;
        let outwards = (1..64).flat_map(|away| [picked.saturating_sub(away), picked + away]);
        for row in outwards.filter(|row| self.rows.contains(row)) {
            used += height(row);
            if used > TALLEST_GRID {
                break;
            }
            kept = kept.start.min(row)..kept.end.max(row + 1);
        }
        self.rows = kept;
    }

    fn text(&self, row: usize, column: usize) -> &'a str {
        match (row.checked_sub(1), column.checked_sub(1)) {
            (None, None) => &self.table.rows.name,
            (None, Some(column)) => self.table.columns.heading(column),
            (Some(row), None) => self.table.rows.heading(row),
            (Some(row), Some(column)) => self.table.cell(row, column),
        }
    }

    fn lines(&self, row: usize, column: usize) -> Vec<String> {
        wrapped(
            self.text(row, column),
            font(row, column),
            self.width(column..column + 1) - 2.0 * PADDING,
        )
    }

    fn width(&self, columns: Range<usize>) -> f32 {
        self.widths.get(columns).map_or(0.0, |widths| widths.iter().sum())
    }

    fn grid_width(&self) -> f32 {
        self.width(0..1)
            + self.bands.iter().map(|band| self.width(band.clone())).fold(0.0, f32::max)
    }

    fn height(&self, row: usize, band: &Range<usize>) -> f32 {
        let lines =
            [0].into_iter().chain(band.clone()).map(|column| self.lines(row, column).len()).max();
        lines.unwrap_or(1) as f32 * LINE + 2.0 * PADDING
    }

    /// Each cell's row, column and place, with the grid's top left corner at `top`.
    fn cells(&self, mut top: f32) -> Vec<(usize, usize, Rect)> {
        let mut cells = Vec::new();
        for band in &self.bands {
            for row in [0].into_iter().chain(self.rows.clone()) {
                let (mut left, height) = (MARGIN, self.height(row, band));
                for column in [0].into_iter().chain(band.clone()) {
                    let width = self.width(column..column + 1);
                    cells.push((row, column, Rect::new(left, top, width, height)));
                    left += width;
                }
                top += height;
            }
            top += MARGIN;
        }
        cells
    }
}

fn font(row: usize, column: usize) -> Font {
    if row == 0 || column == 0 { HEADING } else { CELL }
}

pub fn draw_table(table: &Table, place: Place) -> Result<Picture, DrawError> {
    let layout = Layout::of(table, place);
    let width = (layout.grid_width() + 2.0 * MARGIN).max(NARROWEST);
    let room = width - 2.0 * MARGIN;
    let top = if table.columns.name.is_empty() { 125.0 } else { 160.0 };
    let cells = layout.cells(top);
    let bottom = cells.last().map_or(top, |(_, _, rect)| rect.bottom);
    let all = table.rows.headings.len();
    let part = (layout.rows.len() < all)
        .then(|| format!("Rows {} to {} of {all}.", layout.rows.start, layout.rows.end - 1));
    let notes: Vec<String> = part
        .iter()
        .chain(&table.notes)
        .flat_map(|note| wrapped(note, NOTE, room))
        .take(20)
        .collect();
    let height = bottom + MARGIN + LINE * notes.len() as f32;
    let mut canvas = Canvas::new(width as u32, height as u32, PARCHMENT)?;

    let title = Face::SerifBold.sized(38.0, INK);
    canvas.squeezed(&table.title, point(MARGIN, 48.0), Align::Left, title, room);
    let die = table.die.as_ref().map(|die| format!("Roll {die}. ")).unwrap_or_default();
    let subtitle = format!("{die}{}", table.origin);
    canvas.squeezed(&subtitle, point(MARGIN, 94.0), Align::Left, NOTE, room);
    let over_columns = point((width + layout.width(0..1)) / 2.0, top - 22.0);
    let font = Font { colour: INK, ..HEADING };
    canvas.squeezed(&table.columns.name, over_columns, Align::Centre, font, room / 2.0);
    draw_cells(&mut canvas, &layout, &cells, place);
    for (nth, note) in notes.iter().enumerate() {
        canvas.text(note, point(MARGIN, bottom + 28.0 + LINE * nth as f32), Align::Left, NOTE);
    }
    let marked = place.row.zip(place.column).map(|(row, column)| {
        format!(
            " Row {}, column {} is picked out: {}.",
            table.rows.heading(row),
            table.columns.heading(column),
            table.cell(row, column)
        )
    });
    canvas.finish(
        "table.png",
        &format!("The table {}: {}.{}", table.title, table.shape(), marked.unwrap_or_default()),
    )
}

/// The grid, with the row, column and cell of `place` picked out.
fn draw_cells(canvas: &mut Canvas, layout: &Layout, cells: &[(usize, usize, Rect)], place: Place) {
    let mut picked = None;
    for &(row, column, rect) in cells {
        let in_row = row > 0 && place.row == Some(row - 1);
        let in_column = column > 0 && place.column == Some(column - 1);
        let heads = row == 0 || column == 0;
        let (ground, font) = match (heads, in_row, in_column) {
            (true, false, false) => (HEADER, HEADING),
            (true, ..) => (PICKED, HEADING),
            (false, true, true) => (PICKED, Font { colour: VELLUM, ..CELL }),
            (false, false, false) => {
                (VELLUM.toward(SEPIA, if row % 2 == 0 { 0.08 } else { 0.0 }), CELL)
            }
            _ => (CROSSING, CELL),
        };
        picked = picked.or((in_row && in_column).then_some(rect));
        canvas.block(rect, SEPIA.toward(VELLUM, 0.5));
        canvas.block(Rect { right: rect.right - 1.0, bottom: rect.bottom - 1.0, ..rect }, ground);
        let lines = layout.lines(row, column);
        for (nth, line) in lines.iter().enumerate() {
            let down = LINE * (nth as f32 - (lines.len() - 1) as f32 / 2.0);
            canvas.text(line, rect.centre() + point(0.0, down), Align::Centre, font);
        }
    }
    if let Some(rect) = picked {
        canvas.border(rect, 3.0, INK);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::{Axis, Origin};

    fn grid(rows: usize, columns: usize, cell: &str) -> Table {
        let cells = vec![vec![cell.to_owned(); columns]; rows];
        Table::new(
            "Test",
            Origin::OurOwn,
            Axis::new("Row", 1..=rows),
            Axis::new("", 1..=columns),
            cells,
        )
    }

    #[test]
    fn columns_that_do_not_fit_go_in_bands_and_none_is_lost() {
        let table = grid(3, 40, "5R2H");
        let layout = Layout::of(&table, Place::default());
        assert!(layout.bands.len() > 1 && layout.grid_width() <= WIDEST);
        assert!(layout.bands.iter().cloned().flatten().eq(1..=40));
    }

    #[test]
    fn the_largest_table_still_shows_the_cell_picked_out() {
        let table = grid(1000, 40, &"a long result ".repeat(4));
        let place = Place { row: Some(700), column: Some(39) };
        assert!(
            Layout::of(&table, place)
                .cells(0.0)
                .iter()
                .any(|&(row, column, _)| (row, column) == (701, 40))
        );
        assert!(
            draw_table(&table, place).unwrap().alt.contains("Row 701, column 40 is picked out")
        );
    }
}
