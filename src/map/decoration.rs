//! What surrounds a map: the sheet's edge, a cartouche and a legend.

use super::canvas::{Align, Canvas};
use super::colour::{INK, PARCHMENT, SEPIA, VELLUM};
use super::font::{Face, Font};
use super::geometry::{Point, Rect, point};
use super::paths::arc;

/// Darkens the sheet's edge, as age would, and rules a double line inside it.
pub fn sheet_edge(canvas: &mut Canvas, sheet: Rect) {
    for (inset, share) in [(4.0, 0.24), (8.0, 0.16), (12.0, 0.08)] {
        canvas.border(sheet.grown(-inset), 4.0, PARCHMENT.toward(SEPIA, share));
    }
    canvas.border(sheet.grown(-16.0), 4.0, INK);
    canvas.border(sheet.grown(-22.0), 1.0, INK);
}

/// A panel with a title, a flourish and a line beneath. Long text is set smaller, then cut short.
pub fn cartouche(canvas: &mut Canvas, panel: Rect, title: &str, subtitle: &str) {
    let edge = scalloped(panel, 22.0);
    let shadow: Vec<Point> = edge.iter().map(|&at| at + point(5.0, 5.0)).collect();
    canvas.polygon(&shadow, SEPIA.opacity(0.25));
    canvas.polygon(&edge, VELLUM);
    canvas.outline(&edge, INK.pen(3.0));
    canvas.outline(&scalloped(panel.grown(-8.0), 20.0), SEPIA.pen(1.5));

    let level = |share: f32| point(panel.centre().x, panel.top + panel.height() * share);
    let room = panel.width() - 64.0;
    canvas.squeezed(title, level(0.33), Align::Centre, Face::SerifBold.sized(66.0, INK), room);
    canvas.squeezed(subtitle, level(0.77), Align::Centre, Face::SerifItalic.sized(32.0, INK), room);

    let lozenge = |at: Point, wide: f32, high: f32| {
        [point(-wide, 0.0), point(0.0, -high), point(wide, 0.0), point(0.0, high)]
            .map(|corner| at + corner)
    };
    let middle = level(0.595);
    canvas.polygon(&lozenge(middle, 9.0, 6.0), SEPIA);
    for side in [-1.0, 1.0] {
        let wing = middle + point(side * (room * 0.18 + 14.0), 0.0);
        canvas.polygon(&lozenge(wing, room * 0.18, 2.0), SEPIA);
    }
}

/// A rectangle with a quarter circle bitten from each corner.
fn scalloped(rect: Rect, bite: f32) -> Vec<Point> {
    let bites = rect.corners().into_iter().zip([180.0, 270.0, 0.0, 90.0]);
    bites.flat_map(|(corner, from)| arc(corner, bite, [from, from - 90.0], 6)).collect()
}

/// A key of symbols and their meanings, in centred rows. It is measured first, so that the sheet
/// can be cut to fit.
pub struct Legend<S> {
    rows: Vec<Vec<LegendEntry<S>>>,
}

struct LegendEntry<S> {
    symbol: S,
    symbol_width: f32,
    meaning: String,
    width: f32,
}

const LEGEND_FONT: Font = Face::SerifItalic.sized(25.0, INK);
const ROW_HEIGHT: f32 = 50.0;
const AFTER_SYMBOL: f32 = 12.0;
const BETWEEN_ENTRIES: f32 = 40.0;

impl<S> Legend<S> {
    /// Each entry is a symbol, its width and its meaning.
    pub fn new(entries: impl IntoIterator<Item = (S, f32, String)>, width: f32) -> Self {
        let mut rows: Vec<Vec<LegendEntry<S>>> = Vec::new();
        for (symbol, symbol_width, meaning) in entries {
            let meaning = LEGEND_FONT.fitted(&meaning, width - symbol_width - AFTER_SYMBOL);
            let entry = LegendEntry {
                width: symbol_width + AFTER_SYMBOL + LEGEND_FONT.width(&meaning),
                symbol,
                symbol_width,
                meaning,
            };
            match rows.last_mut() {
                Some(row) if row_width(row) + BETWEEN_ENTRIES + entry.width <= width => {
                    row.push(entry)
                }
                _ => rows.push(vec![entry]),
            }
        }
        Self { rows }
    }

    pub fn height(&self) -> f32 {
        self.rows.len() as f32 * ROW_HEIGHT
    }

    /// Draws it hanging from `top_centre`. `draw_symbol` is given each symbol's centre.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        top_centre: Point,
        draw_symbol: impl Fn(&mut Canvas, &S, Point),
    ) {
        for (index, row) in self.rows.iter().enumerate() {
            let mut at =
                top_centre + point(-row_width(row) / 2.0, (index as f32 + 0.5) * ROW_HEIGHT);
            for entry in row {
                draw_symbol(canvas, &entry.symbol, at + point(entry.symbol_width / 2.0, 0.0));
                let beside = at + point(entry.symbol_width + AFTER_SYMBOL, 0.0);
                canvas.text(&entry.meaning, beside, Align::Left, LEGEND_FONT);
                at.x += entry.width + BETWEEN_ENTRIES;
            }
        }
    }
}

fn row_width<S>(row: &[LegendEntry<S>]) -> f32 {
    row.iter().map(|entry| entry.width + BETWEEN_ENTRIES).sum::<f32>() - BETWEEN_ENTRIES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legend_wraps_to_its_width_and_keeps_every_entry() {
        let legend = Legend::new((0..9).map(|n| (n, 60.0, "on fire ".repeat(n * n + 1))), 700.0);
        assert!(legend.rows.iter().all(|row| row_width(row) <= 700.0));
        assert!(legend.rows.iter().flatten().map(|entry| entry.symbol).eq(0..9));
        assert_eq!(legend.rows[0].len(), 2);
    }
}
