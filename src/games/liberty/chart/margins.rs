//! Around the map: the title, the victory track, the piles, the key, and a player's own muster and
//! hand.

use super::country::{self, GOLD};
use super::{Frame, MARGIN, WIDTH, blocks, colour};
use crate::engine::par::by;
use crate::games::liberty::board::Board;
use crate::games::liberty::force::{Block, Force, View};
use crate::games::liberty::setup::{Army, Card, Kind, Pile, Post};
use crate::games::liberty::wording;
use crate::map::{
    Align, Canvas, Face, INK, Legend, Point, Rect, SEPIA, VELLUM, Vector, cartouche, point,
    squeezed,
};

pub fn panel(canvas: &mut Canvas, rect: Rect) {
    canvas.block(rect, VELLUM);
    canvas.border(rect, 2.0, INK);
    canvas.border(rect.grown(-6.0), 1.0, SEPIA);
}

pub fn head(canvas: &mut Canvas, view: &View, preview: bool) {
    let board = &view.board;
    let lead = if preview { "Preview: " } else { "" };
    cartouche(
        canvas,
        Rect::new(40.0, 38.0, 780.0, 162.0),
        &board.setup.title,
        &format!("{lead}{}", wording::season(board)),
    );

    let (setup, score) = (&*board.setup, board.score());
    let (high, low) = (setup.british_at_least, setup.american_at_most);
    let all = setup.places.iter().map(|place| u16::from(place.supply)).sum();
    let rows = [
        ("British supply", 72.0, all, score.supply, low.supply, high.supply),
        (
            "British key towns",
            128.0,
            setup.key_towns.len() as u16,
            score.towns,
            low.towns,
            high.towns,
        ),
    ];
    for (title, level, most, now, low, high) in rows {
        canvas.text(title, point(1082.0, level), Align::Right, Face::SerifItalic.sized(26.0, INK));
        let width = (584.0 / f32::from(most + 1)).min(42.0);
        for n in 0..=most {
            let cell = Rect::new(1096.0 + f32::from(n) * width, level - 21.0, width, 42.0);
            let wins =
                if n >= high { Some(Army::British) } else { (n <= low).then_some(Army::American) };
            let ground = wins.map_or(VELLUM, |army| colour(army).toward(VELLUM, 0.72));
            canvas.block(cell, ground);
            canvas.outline(&cell.corners(), INK.pen(1.5));
            if n == now {
                canvas.disc(cell.centre(), 19.0, GOLD);
                canvas.ring(cell.centre(), 19.0, INK.pen(3.0));
            }
            let face = if n == now { Face::SerifBold } else { Face::Serif };
            canvas.text(
                &n.to_string(),
                cell.centre(),
                Align::Centre,
                face.sized(width * 0.55, INK),
            );
        }
    }
    let ahead = setup.ahead(score).map_or("A draw".into(), |army| format!("{army} win"));
    canvas.text(
        &format!("{ahead} as it stands"),
        point(1680.0, 128.0),
        Align::Right,
        Face::SerifBold.sized(23.0, INK),
    );
    let rule = match setup.par.filter(|par| par.decides) {
        Some(par) => {
            let sides = Army::BOTH.map(Army::side);
            let [par, lead] = [par.lead, setup.lead(score)].map(|lead| by(lead, &sides));
            format!("Par decides: {par}. On points it is now {lead}.")
        }
        None => "British win: both at the red end. American win: both at the blue.".into(),
    };
    squeezed(
        canvas,
        &rule,
        point(1680.0, 180.0),
        Align::Right,
        Face::SerifItalic.sized(24.0, SEPIA),
        830.0,
    );
}

/// The piles, the prisoners and a compass, in the north-west corner if the map leaves it free.
pub fn off_map(canvas: &mut Canvas, frame: &Frame<'_>, board: &Board) {
    let (setup, corner) = (frame.setup, point(frame.window.left + 22.0, frame.window.top + 22.0));
    let piles = Army::BOTH
        .into_iter()
        .flat_map(|army| Pile::ALL.map(|pile| (army, pile, board.pile(army, pile))));
    let piles: Vec<_> = piles.filter(|&(_, pile, count)| count > 0 || pile == Pile::Pool).collect();
    let font = Face::SerifItalic.sized(25.0, INK);
    let prisoners = board.prisoners.chunks(3).take(5).collect::<Vec<_>>();
    let height = 66.0
        + 42.0 * piles.len() as f32
        + if prisoners.is_empty() { 0.0 } else { 42.0 + 31.0 * prisoners.len() as f32 };
    let rect = Rect::new(corner.x, corner.y, 450.0, height);
    let free = |rect: Rect| {
        frame.hexes().all(|hex| !rect.grown(frame.grid.pitch() / 2.0).contains(frame.centre(hex)))
    };
    if !free(rect) {
        return;
    }
    panel(canvas, rect);
    let heading = Face::SerifBold.sized(25.0, INK);
    let title = if board.second_year() {
        "Replacements".into()
    } else {
        format!("Replacements, from {}", setup.year + 1)
    };
    let mut at = corner + point(22.0, 32.0);
    canvas.text(&title, at, Align::Left, heading);
    for (army, pile, count) in piles {
        at.y += 42.0;
        canvas.text(
            &if pile == Pile::Pool { format!("{army} pool") } else { pile.to_string() },
            at,
            Align::Left,
            font,
        );
        for nth in 0..count {
            blocks::back(
                canvas,
                at + point(232.0 + nth as f32 * (190.0 / count as f32).min(36.0), 0.0),
                30.0,
                army,
            );
        }
    }
    if !prisoners.is_empty() {
        at.y += 44.0;
        canvas.text("Prisoners", at, Align::Left, heading);
    }
    for row in prisoners {
        at.y += 31.0;
        for (nth, &id) in row.iter().enumerate() {
            let font = Face::SerifItalic.sized(23.0, colour(setup[id].army));
            squeezed(
                canvas,
                &setup[id].name,
                at + point(nth as f32 * 138.0, 0.0),
                Align::Left,
                font,
                130.0,
            );
        }
    }
    let rose = compass_centre(frame);
    if free(Rect::centred(rose, 120.0, 120.0)) {
        compass(canvas, rose);
    }
}

pub fn compass_centre(frame: &Frame<'_>) -> Point {
    point(frame.window.left + 602.0, frame.window.top + 132.0)
}

fn compass(canvas: &mut Canvas, at: Point) {
    canvas.ring(at, 44.0, SEPIA.pen(1.5));
    canvas.ring(at, 49.0, SEPIA.pen(2.5));
    for (first, length) in [(45.0, 46.0), (0.0, 72.0)] {
        for way in (0..4u8).map(|nth| Point::bearing(first + 90.0 * f32::from(nth))) {
            for (side, fill) in [(1.0, SEPIA), (-1.0, VELLUM)] {
                let blade = [at, at + way * length, at + (way + way.right() * side) * 10.0];
                canvas.polygon(&blade, fill);
                canvas.outline(&blade, INK.pen(1.2));
            }
        }
    }
    canvas.text("N", at - point(0.0, 90.0), Align::Centre, Face::SerifBold.sized(28.0, INK));
}

type Sign = fn(&mut Canvas, Point);

/// What hangs below the map.
pub struct Foot<'a> {
    view: &'a View,
    legend: Legend<Sign>,
    muster: Vec<&'a Block>,
}

const COLUMNS: usize = 3;
const LINE: f32 = 40.0;
const HAND: f32 = 84.0;

impl<'a> Foot<'a> {
    pub fn new(view: &'a View) -> Self {
        fn level(at: Point) -> Vec<Point> {
            vec![at - point(24.0, 0.0), at + point(24.0, 0.0)]
        }
        let limits = view.board.setup.limits;
        let signs: [(Sign, f32, String); 12] = [
            (|canvas, at| blocks::back(canvas, at, 34.0, Army::British), 34.0, "British".into()),
            (|canvas, at| blocks::back(canvas, at, 34.0, Army::American), 34.0, "American".into()),
            (
                |canvas, at| country::town(canvas, at, Army::British, 1, false, 1.0),
                32.0,
                "town, and its supply".into(),
            ),
            (
                |canvas, at| country::town(canvas, at, Army::American, 0, true, 0.75),
                44.0,
                "key town".into(),
            ),
            (|canvas, at| country::anchor(canvas, at, 1.0), 30.0, "port".into()),
            (|canvas, at| blocks::swords(canvas, at, false, 0.9), 36.0, "battle".into()),
            (|canvas, at| blocks::swords(canvas, at, true, 0.9), 36.0, "fought".into()),
            (
                |canvas, at| blocks::arrow(canvas, &level(at), Army::British, false, 0.8),
                50.0,
                "last move".into(),
            ),
            (
                |canvas, at| country::river(canvas, &level(at)),
                56.0,
                format!("water: {} blocks, two hexes", limits.water),
            ),
            (
                |canvas, at| country::road(canvas, &level(at), 1.0),
                50.0,
                format!("road: {} blocks", limits.clear),
            ),
            (
                |canvas, at| country::tree(canvas, at + point(0.0, 15.0), 16.0),
                24.0,
                format!("forest: {} blocks, ends a move", limits.forest),
            ),
            (country::wilderness, 34.0, "wilderness".into()),
        ];
        let blocks = view.own.iter().flat_map(|own| &own.blocks);
        let mut muster: Vec<&Block> =
            blocks.filter(|block| matches!(block.post, Post::Map(_) | Post::Drawn(_))).collect();
        muster.sort_by_key(|block| block.hex());
        Self { view, legend: Legend::new(signs, WIDTH - 4.0 * MARGIN), muster }
    }

    fn private_height(&self) -> f32 {
        self.view
            .own
            .as_ref()
            .map_or(0.0, |_| HAND + self.muster.len().div_ceil(COLUMNS) as f32 * LINE + 14.0)
    }

    pub fn height(&self) -> f32 {
        self.legend.height() + 14.0 + self.private_height()
    }

    pub fn draw(&self, canvas: &mut Canvas, top: f32) {
        self.legend
            .draw(canvas, point(WIDTH / 2.0, top + 8.0), |canvas, sign, at| sign(canvas, at));
        if let Some(own) = &self.view.own {
            let rect = Rect::new(
                MARGIN + 2.0,
                top + self.legend.height() + 14.0,
                WIDTH - 2.0 * MARGIN - 4.0,
                self.private_height(),
            );
            panel(canvas, rect);
            hand(canvas, own, rect);
            self.muster(canvas, own, rect);
        }
    }

    fn muster(&self, canvas: &mut Canvas, own: &Force, rect: Rect) {
        let (setup, rows) = (&*self.view.board.setup, self.muster.len().div_ceil(COLUMNS).max(1));
        for (nth, block) in self.muster.iter().enumerate() {
            let (label, width) = (&setup[block.id], (rect.width() - 30.0) / COLUMNS as f32);
            let at = point(
                rect.left + 26.0 + (nth / rows) as f32 * width,
                rect.top + HAND + ((nth % rows) as f32 + 0.5) * LINE,
            );
            let name =
                format!("{}{}", label.name, if label.kind == Kind::Leader { " ⚑" } else { "" });
            squeezed(
                canvas,
                &name,
                at,
                Align::Left,
                Face::SerifBold.sized(25.0, colour(own.army)),
                180.0,
            );
            for step in 0..label.max {
                let pip = at + point(194.0 + 19.0 * f32::from(step), 0.0);
                canvas.disc(
                    pip,
                    7.5,
                    if step < block.strength { colour(own.army) } else { VELLUM },
                );
                canvas.ring(pip, 7.5, colour(own.army).pen(1.5));
            }
            canvas.text(
                &label.rating.to_string(),
                at + point(270.0, 0.0),
                Align::Left,
                Face::Serif.sized(25.0, INK),
            );
            let place = block.hex().map_or("to be placed", |hex| &setup[hex].name);
            squeezed(
                canvas,
                place,
                at + point(318.0, 0.0),
                Align::Left,
                Face::SerifItalic.sized(25.0, INK),
                width - 350.0,
            );
        }
    }
}

fn hand(canvas: &mut Canvas, own: &Force, rect: Rect) {
    let level = rect.top + HAND / 2.0 + 4.0;
    let title = format!("For {} eyes only", own.army);
    canvas.text(
        &title,
        point(rect.left + 26.0, level),
        Align::Left,
        Face::SerifItalic.sized(32.0, colour(own.army)),
    );
    let width = (960.0 / own.hand.len().max(1) as f32).min(170.0);
    let left = rect.right - 14.0 - width * own.hand.len() as f32;
    let label = if own.hand.is_empty() { "No cards in hand" } else { "Your hand" };
    canvas.text(label, point(left - 16.0, level), Align::Right, Face::SerifItalic.sized(25.0, INK));
    for (nth, card) in own.hand.iter().enumerate() {
        let face = Rect::new(left + nth as f32 * width, level - 24.0, width - 14.0, 48.0);
        canvas.block(
            face,
            if matches!(card, Card::Supply(_)) {
                GOLD.toward(VELLUM, 0.5)
            } else {
                colour(own.army).toward(VELLUM, 0.85)
            },
        );
        canvas.border(face, 2.0, INK);
        squeezed(
            canvas,
            &card.to_string(),
            face.centre(),
            Align::Centre,
            Face::SerifBold.sized(26.0, INK),
            face.width() - 10.0,
        );
    }
}
