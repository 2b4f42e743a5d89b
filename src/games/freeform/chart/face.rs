//! One counter as it is printed: its side's colour and shape, its name, symbol and figures.

use crate::engine::SeatId;
use crate::games::freeform::counter::{Counter, Symbol, Value};
use crate::games::freeform::fog::Sighting;
use crate::games::freeform::state::State;
use crate::map::{Align, Canvas, Colour, Face, Font, INK, Point, Rect, VELLUM, arc, point, star};
use crate::text::join;

const COLOURS: [u32; 8] =
    [0xb3261e, 0x1f4e9e, 0x2e7d32, 0x7b3f9e, 0xb85c00, 0x00727a, 0xa8326e, 0x6b6b12];
const NEUTRAL: Colour = Colour::hex(0x55504a);
/// For each side, how much of each corner is cut, clockwise from the top left, and in how many steps.
const SHAPES: [([f32; 4], u16); 5] = [
    ([0.03; 4], 1),
    ([0.24; 4], 5),
    ([0.17; 4], 1),
    ([0.03, 0.03, 0.36, 0.36], 5),
    ([0.2, 0.03, 0.2, 0.03], 1),
];
const MOST_FIGURES: usize = 3;

/// A seat's colour and shape. A team shares its shape, in shades of one colour.
#[derive(Clone, Copy)]
pub struct Livery {
    pub colour: Colour,
    shape: usize,
}

impl Livery {
    /// The teams are those of the `state`.
    pub fn of(state: &State, owner: Option<SeatId>) -> Self {
        let Some((seat, side)) = owner.zip(state.board.side(owner)) else {
            return Self { colour: NEUTRAL, shape: 0 };
        };
        let leads = |it: &SeatId| state.board.side(Some(*it)) == Some(*it);
        let nth =
            state.seats.iter().map(|it| it.id).filter(leads).position(|it| it == side).unwrap_or(0);
        let team = state.board.team_of(seat).map_or(&[][..], |team| &team.seats);
        let colour = Colour::hex(COLOURS[nth % COLOURS.len()]);
        let colour = match team.iter().position(|it| *it == seat).unwrap_or(0) % 4 {
            0 => colour,
            1 => colour.toward(Colour::hex(0), 0.45),
            2 => colour.toward(VELLUM, 0.28),
            _ => colour.toward(NEUTRAL, 0.6),
        };
        Self { colour, shape: nth % SHAPES.len() }
    }

    fn outline(self, centre: Point, size: f32) -> Vec<Point> {
        let (cuts, steps) = SHAPES[self.shape];
        let ways = [point(-1.0, -1.0), point(1.0, -1.0), point(1.0, 1.0), point(-1.0, 1.0)];
        let corner = |((way, cut), from): ((Point, f32), f32)| {
            let pivot = centre + way * (size * (0.5 - cut));
            arc(pivot, size * cut, [from, from + 90.0], steps)
        };
        ways.into_iter().zip(cuts).zip([270.0, 0.0, 90.0, 180.0]).flat_map(corner).collect()
    }
}

/// How a counter is known to the viewer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    Open,
    Hidden,
    /// A mark, with the turn in which it was last seen.
    Lost(u32),
}

/// What is printed on a counter, as far as the viewer knows.
#[derive(Clone)]
pub struct Print {
    pub livery: Livery,
    pub look: Look,
    pub name: String,
    pub kind: String,
    pub figures: String,
}

fn figures(first: Option<usize>, values: &[(String, Value)]) -> String {
    let numbers = values.iter().filter_map(|(name, value)| match value {
        Value::Number(number) if !name.eq_ignore_ascii_case(Counter::SIGHT) => Some(*number),
        _ => None,
    });
    let all: Vec<_> =
        first.map(|it| it as i32).into_iter().chain(numbers).take(MOST_FIGURES).collect();
    join(&all, if all.iter().any(|number| *number < 0) { "/" } else { "-" })
}

impl Print {
    pub fn blank(livery: Livery, look: Look) -> Self {
        let (name, kind, figures) = Default::default();
        Self { livery, look, name, kind, figures }
    }

    /// Its first figure is how many ships or brigades it carries, if it has any.
    pub fn of(state: &State, counter: &Counter) -> Self {
        Self {
            livery: Livery::of(state, counter.tag.owner),
            look: if counter.seen_by.is_some() { Look::Hidden } else { Look::Open },
            name: counter.tag.name.clone(),
            kind: counter.kind.clone(),
            figures: figures(Some(counter.carries.len()).filter(|it| *it > 0), &counter.values),
        }
    }

    pub fn sighted(state: &State, seen: &Sighting) -> Self {
        Self {
            livery: Livery::of(state, seen.side),
            look: seen.lost.map_or(Look::Open, Look::Lost),
            name: seen.name.clone().unwrap_or("?".into()),
            kind: seen.kind.clone(),
            figures: seen
                .lost
                .map_or_else(|| figures(None, &seen.values), |turn| format!("turn {turn}")),
        }
    }

    /// The card alone, as under the top of a stack. It gives the colour in which to write on it.
    pub fn draw_card(&self, canvas: &mut Canvas, centre: Point, size: f32) -> Colour {
        let (edge, colour) = (self.livery.outline(centre, size), self.livery.colour);
        let dashed =
            |colour: Colour| colour.pen((size / 30.0).max(1.5)).dashed(size / 12.0, size / 10.0);
        if let Look::Lost(_) = self.look {
            canvas.polygon(&edge, VELLUM.toward(colour, 0.1));
            canvas.outline(&edge, dashed(colour));
            return colour;
        }
        canvas.outline(&edge, VELLUM.pen(5.0));
        canvas.polygon(&edge, colour);
        canvas.outline(&edge, INK.pen(size / 40.0 + 1.0));
        if self.look == Look::Hidden {
            canvas.outline(&edge, dashed(VELLUM));
        }
        VELLUM
    }

    pub fn draw(&self, canvas: &mut Canvas, centre: Point, size: f32) {
        let ink = self.draw_card(canvas, centre, size);
        let font = |share: f32| Face::SansBold.sized((size * share).round(), ink);
        let mut write = |text: &str, level: f32, share: f32| {
            let (at, room) = (centre + point(0.0, size * level), size * 0.92);
            let text = abridged(text, font(share * 0.68), room);
            canvas.squeezed(&text, at, Align::Centre, font(share), room);
        };
        let (symbol, figures) = (Symbol::of(&self.kind), &self.figures);
        match (&*self.kind, self.name.split_once(' ')) {
            ("", _) if !figures.is_empty() => write(&self.name, -0.16, 0.28),
            ("", Some((first, rest))) => {
                write(first, -0.16, 0.28);
                write(rest, 0.16, 0.28);
            }
            ("", None) => write(&self.name, 0.0, 0.32),
            _ => write(&self.name, -0.3, 0.25),
        }
        write(figures, if self.kind.is_empty() { 0.22 } else { 0.33 }, 0.27);
        let (level, scale) = if figures.is_empty() { (0.14, 0.2) } else { (0.015, 0.145) };
        match symbol {
            Some(symbol) => {
                draw_symbol(canvas, symbol, centre + point(0.0, size * level), size * scale, ink)
            }
            None => write(&self.kind, level, 0.2),
        }
    }
}

/// The name, or else its first word and initials, cut ever shorter until it fits. Numbers stay
/// whole, as they tell neighbours apart.
fn abridged(name: &str, font: Font, room: f32) -> String {
    let is_number =
        |word: &str| word.contains(char::is_numeric) || word.chars().all(|c| "IVX".contains(c));
    let cut = |(first, later): (usize, usize)| {
        let word = |(nth, word): (usize, &str)| {
            let letters = if nth == 0 { first } else { later };
            match is_number(word) || word.chars().count() <= letters + 1 {
                true => word.to_owned(),
                false => word.chars().take(letters).chain(['.']).collect(),
            }
        };
        join(name.split(' ').enumerate().map(word), " ")
    };
    let lengths = [(30, 30), (30, 3), (30, 1), (7, 1), (6, 1), (5, 1), (4, 1), (3, 1)];
    let mut shorter = lengths.into_iter().map(cut);
    shorter.find(|name| font.width(name) <= room).unwrap_or_else(|| cut((1, 1)))
}

/// The symbol, in a box that reaches `unit` up and down, and nearly twice that to each side.
fn draw_symbol(canvas: &mut Canvas, symbol: Symbol, centre: Point, unit: f32, ink: Colour) {
    let at = |points: &[(f32, f32)]| {
        points.iter().map(|&(x, y)| centre + point(x, y) * unit).collect::<Vec<_>>()
    };
    let (pen, frame) =
        (ink.pen((unit / 5.0).max(1.5)), Rect::centred(centre, 3.4 * unit, 2.0 * unit));
    let [top_left, top_right, bottom_right, bottom_left] = frame.corners();
    let hull = [(-1.7, 0.4), (1.8, 0.3), (1.2, 1.05), (-1.4, 1.05)];
    match symbol {
        Symbol::Infantry => {
            canvas.line(&[top_left, bottom_right], pen);
            canvas.line(&[bottom_left, top_right], pen);
        }
        Symbol::Cavalry => canvas.line(&[bottom_left, top_right], pen),
        Symbol::Artillery => canvas.disc(centre, unit * 0.45, ink),
        Symbol::Armour => {
            let track = [
                (-0.8, -0.5),
                (0.8, -0.5),
                (1.15, -0.2),
                (1.15, 0.2),
                (0.8, 0.5),
                (-0.8, 0.5),
                (-1.15, 0.2),
                (-1.15, -0.2),
            ];
            canvas.outline(&at(&track), pen);
        }
        Symbol::Supply => canvas.line(&at(&[(-1.7, 0.45), (1.7, 0.45)]), pen),
        Symbol::Leader => return canvas.polygon(&star(centre, unit * 1.2, 5, 0.5 / 1.2), ink),
        Symbol::Ship => {
            for (x, top) in [(-1.0, -0.7), (0.0, -1.1), (1.0, -0.8)] {
                let sail = [(x - 0.28, top), (x + 0.28, top), (x + 0.42, 0.15), (x - 0.42, 0.15)];
                canvas.polygon(&at(&sail), ink);
            }
            return canvas.polygon(&at(&hull), ink);
        }
        Symbol::Transport => {
            canvas.polygon(&at(&[(-0.9, 0.15), (0.0, -1.1), (0.9, 0.15)]), ink);
            return canvas.polygon(&at(&hull), ink);
        }
        Symbol::Air => {
            let wings = [(0.0, -0.6), (1.7, 0.0), (1.7, 0.25), (-1.7, 0.25), (-1.7, 0.0)];
            canvas.polygon(&at(&wings), ink);
            canvas.line(&at(&[(0.0, -1.0), (0.0, 1.0)]), ink.pen(unit * 0.4));
            return canvas.line(&at(&[(-0.6, 0.95), (0.6, 0.95)]), pen);
        }
        Symbol::Fort => {
            for x in [-1.3, -0.28, 0.74] {
                canvas.polygon(&at(&[(x, -1.0), (x + 0.56, -1.0), (x + 0.56, 0.0), (x, 0.0)]), ink);
            }
            return canvas.polygon(&at(&[(-1.3, -0.4), (1.3, -0.4), (1.3, 1.0), (-1.3, 1.0)]), ink);
        }
        Symbol::Port => {
            canvas.line(&at(&[(0.0, -1.0), (0.0, 1.0)]), pen);
            canvas.line(&at(&[(-0.55, -0.55), (0.55, -0.55)]), pen);
            let flukes = [(-1.1, 0.15), (-0.7, 0.75), (0.0, 1.0), (0.7, 0.75), (1.1, 0.15)];
            return canvas.line(&at(&flukes), pen);
        }
    }
    canvas.outline(&frame.corners(), pen);
}

#[test]
fn a_long_name_keeps_its_numbers() {
    let font = Face::SansBold.sized(10.0, INK);
    let cut = |name, like: &str| abridged(name, font, font.width(like));
    assert_eq!(cut("21st Cavalry Division", "21st Cav. Div."), "21st Cav. Div.");
    assert_eq!(cut("XVIII Corps", "XVIII C."), "XVIII C.");
    assert_eq!(cut("Guards", "Guards"), "Guards");
}
