//! Below the map: the key, and a player's own hand and muster.

use super::country::{self, GOLD};
use super::margins::panel;
use super::{MARGIN, WIDTH, blocks, colour};
use crate::games::liberty::force::{Block, Force, View};
use crate::games::liberty::setup::{Army, Card, Kind, Limits, Post};
use crate::map::{Align, Canvas, Face, INK, Legend, Point, Rect, VELLUM, point};
use crate::text::count;

const COLUMNS: usize = 3;
const LINE: f32 = 40.0;
const HAND: f32 = 84.0;

/// Draws one of the key's symbols about a point.
type Symbol = fn(&mut Canvas, Point);

fn legend(limits: Limits) -> Legend<Symbol> {
    use Army::{American, British};
    fn level(at: Point) -> [Point; 2] {
        [at - point(24.0, 0.0), at + point(24.0, 0.0)]
    }
    let most = |limit: u8| count(limit, "block", "blocks");
    let water = format!("water: {}, two hexes", most(limits.water));
    let road = format!("road: {}", most(limits.clear));
    let forest = format!("forest: {}, ends a move", most(limits.forest));
    let entries: [(&str, f32, Symbol); 12] = [
        ("British", 34.0, |canvas, at| blocks::back(canvas, at, 34.0, British)),
        ("American", 34.0, |canvas, at| blocks::back(canvas, at, 34.0, American)),
        ("town, and its supply", 32.0, |canvas, at| {
            country::town(canvas, at, British, 1, false, 1.0)
        }),
        ("key town", 44.0, |canvas, at| country::town(canvas, at, American, 0, true, 0.75)),
        ("port", 30.0, |canvas, at| country::anchor(canvas, at, 1.0)),
        ("battle", 36.0, |canvas, at| blocks::swords(canvas, at, false, 0.9)),
        ("fought", 36.0, |canvas, at| blocks::swords(canvas, at, true, 0.9)),
        ("last move", 50.0, |canvas, at| blocks::arrow(canvas, &level(at), British, false, 0.8)),
        (&water, 56.0, |canvas, at| country::river(canvas, &level(at))),
        (&road, 50.0, |canvas, at| country::road(canvas, &level(at), 1.0)),
        (&forest, 24.0, |canvas, at| country::tree(canvas, at + point(0.0, 15.0), 16.0)),
        ("wilderness", 34.0, country::wilderness),
    ];
    let entries = entries.map(|(meaning, width, symbol)| (symbol, width, meaning.to_owned()));
    Legend::new(entries, WIDTH - 4.0 * MARGIN)
}

/// What hangs below the map.
pub struct Foot<'a> {
    view: &'a View,
    legend: Legend<Symbol>,
    muster: Vec<&'a Block>,
}

impl<'a> Foot<'a> {
    pub fn new(view: &'a View) -> Self {
        let blocks = view.own.iter().flat_map(|own| &own.blocks);
        let mut muster: Vec<&Block> =
            blocks.filter(|block| matches!(block.post, Post::Map(_) | Post::Drawn(_))).collect();
        muster.sort_by_key(|block| block.hex());
        Self { view, legend: legend(view.board.setup.limits), muster }
    }

    fn private_height(&self) -> f32 {
        let rows = self.muster.len().div_ceil(COLUMNS) as f32;
        if self.view.own.is_some() { HAND + rows * LINE + 14.0 } else { 0.0 }
    }

    pub fn height(&self) -> f32 {
        self.legend.height() + 14.0 + self.private_height()
    }

    pub fn draw(&self, canvas: &mut Canvas, top: f32) {
        self.legend.draw(canvas, point(WIDTH / 2.0, top + 8.0), |canvas, it, at| it(canvas, at));
        if let Some(own) = &self.view.own {
            let (left, top) = (MARGIN + 2.0, top + self.legend.height() + 14.0);
            let rect = Rect::new(left, top, WIDTH - 2.0 * left, self.private_height());
            panel(canvas, rect);
            hand(canvas, own, rect);
            self.muster(canvas, own, rect);
        }
    }

    fn muster(&self, canvas: &mut Canvas, own: &Force, rect: Rect) {
        let (setup, rows) = (&*self.view.board.setup, self.muster.len().div_ceil(COLUMNS).max(1));
        let (width, colour) = ((rect.width() - 30.0) / COLUMNS as f32, colour(own.army));
        for (nth, block) in self.muster.iter().enumerate() {
            let left = rect.left + 26.0 + (nth / rows) as f32 * width;
            let level = rect.top + HAND + ((nth % rows) as f32 + 0.5) * LINE;
            let (label, at) = (&setup[block.id], |x: f32| point(left + x, level));
            let flag = if label.kind == Kind::Leader { " ⚑" } else { "" };
            let font = Face::SerifBold.sized(25.0, colour);
            canvas.squeezed(&format!("{}{flag}", label.name), at(0.0), Align::Left, font, 180.0);
            for step in 0..label.max {
                let pip = at(194.0 + 19.0 * f32::from(step));
                canvas.disc(pip, 7.5, if step < block.strength { colour } else { VELLUM });
                canvas.ring(pip, 7.5, colour.pen(1.5));
            }
            let font = Face::Serif.sized(25.0, INK);
            canvas.text(&label.rating.to_string(), at(270.0), Align::Left, font);
            let place = block.hex().map_or("to be placed", |hex| &setup[hex].name);
            let font = Face::SerifItalic.sized(25.0, INK);
            canvas.squeezed(place, at(318.0), Align::Left, font, width - 350.0);
        }
    }
}

fn hand(canvas: &mut Canvas, own: &Force, rect: Rect) {
    let (level, colour) = (rect.top + HAND / 2.0 + 4.0, colour(own.army));
    let title = format!("For {} eyes only", own.army);
    let font = Face::SerifItalic.sized(32.0, colour);
    canvas.text(&title, point(rect.left + 26.0, level), Align::Left, font);
    let width = (960.0 / own.hand.len().max(1) as f32).min(170.0);
    let left = rect.right - 14.0 - width * own.hand.len() as f32;
    let label = if own.hand.is_empty() { "No cards in hand" } else { "Your hand" };
    canvas.text(label, point(left - 16.0, level), Align::Right, Face::SerifItalic.sized(25.0, INK));
    for (nth, card) in own.hand.iter().enumerate() {
        let face = Rect::new(left + nth as f32 * width, level - 24.0, width - 14.0, 48.0);
        let is_supply = matches!(card, Card::Supply(_));
        let fill = if is_supply { GOLD.toward(VELLUM, 0.5) } else { colour.toward(VELLUM, 0.85) };
        canvas.block(face, fill);
        canvas.border(face, 2.0, INK);
        let font = Face::SerifBold.sized(26.0, INK);
        canvas.squeezed(&card.to_string(), face.centre(), Align::Centre, font, face.width() - 10.0);
    }
}
