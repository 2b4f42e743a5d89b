//! The map, after the manner of a plate in a military atlas.

mod action;
mod country;
mod film;
mod frame;
mod intent;
mod key;
mod labels;
mod livery;
mod page;
mod plans;
mod troops;

pub use film::film;
pub use plans::draw_plans;

use frame::Window;
use page::Page;

use super::battle::Outlook;
use super::field::Field;
use super::geometry::{Spot, spot};
use super::orders::Plan;
use super::unit::Unit;
use crate::map::{DrawError, Picture, Size, Still, Vector};

/// The ground that a close-up covers.
const CLOSE_UP: Spot = spot(58.0, 48.0);
const MOST_CLOSE_UPS: usize = 6;

/// The whole table, then a close-up of the thickest fight; or with a `focus`, one close-up of that.
pub fn draw(
    view: &Outlook,
    focus: Option<Spot>,
    plan: Option<&Plan>,
) -> Result<Vec<Picture>, DrawError> {
    let field = &view.field;
    let intents = intent::intents(view, plan);
    let stem =
        format!("turn-{:02}{}", field.turn, if field.ending.is_some() { "-end" } else { "" });
    let close_up = |window: Window| {
        let name = format!("{stem}-close-{}-{}.png", window.low.x as u32, window.low.y as u32);
        Page::new(field, window).draw(&intents, None, name)
    };
    if let Some(centre) = focus {
        return Ok(vec![close_up(around(field, centre))?]);
    }
    let fight = fight(field).filter(|_| plan.is_none());
    let whole = Page::new(field, Window::whole(field)).draw(&intents, fight, format!("{stem}.png"));
    std::iter::once(whole).chain(fight.map(close_up)).collect()
}

pub fn still(view: &Outlook) -> Result<Still, DrawError> {
    let page = Page::new(&view.field, Window::whole(&view.field));
    page.paint(&intent::intents(view, None), None, Size::Still)?.still()
}

fn around(field: &Field, centre: Spot) -> Window {
    Window::around(centre, CLOSE_UP, field.ground.size)
}

fn is_large(field: &Field) -> bool {
    field.ground.size.x > 1.3 * CLOSE_UP.x || field.ground.size.y > 2.0 * CLOSE_UP.y
}

/// The ground where the most units are close to the enemy, if the table is too large to show it.
fn fight(field: &Field) -> Option<Window> {
    let is_near = |unit: &&Unit| {
        is_large(field) && !unit.is_lost() && field.is_threatened(unit, field.numbers.reach.halt)
    };
    let places: Vec<Spot> =
        field.on_table().filter(is_near).map(|unit| unit.footprint().centre).collect();
    let centre = (places.len() > 1).then(|| clusters(places, 1).pop()).flatten()?;
    Some(around(field, centre))
}

/// The middles of close-ups that show all the troops between them, the most crowded first.
pub fn close_ups(field: &Field) -> Vec<Spot> {
    let troops = field.on_table().filter(|_| is_large(field));
    let mut centres =
        clusters(troops.map(|unit| unit.footprint().centre).collect(), MOST_CLOSE_UPS);
    centres.dedup_by_key(|centre| around(field, *centre));
    centres
}

/// The middles of up to `most` close-ups, each of which takes in all that it can of the places left.
fn clusters(mut places: Vec<Spot>, most: usize) -> Vec<Spot> {
    let mut centres = Vec::new();
    while centres.len() < most {
        let shows = |centre: Spot, at: Spot| {
            (at.x - centre.x).abs() < 0.4 * CLOSE_UP.x && (at.y - centre.y).abs() < 0.4 * CLOSE_UP.y
        };
        let middles = places.iter().flat_map(|&a| places.iter().map(move |&b| a.toward(b, 0.5)));
        let Some(best) =
            middles.max_by_key(|&centre| places.iter().filter(|&&at| shows(centre, at)).count())
        else {
            break;
        };
        let shown: Vec<Spot> = places.extract_if(.., |at| shows(best, *at)).collect();
        let corner = |pick: fn(f32, f32) -> f32| {
            shown.iter().fold(best, |far, at| spot(pick(far.x, at.x), pick(far.y, at.y)))
        };
        centres.push(corner(f32::min).toward(corner(f32::max), 0.5));
    }
    centres
}
