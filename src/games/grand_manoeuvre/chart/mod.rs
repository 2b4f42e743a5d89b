//! The map, after the manner of a plate in a military atlas.

mod action;
mod country;
mod frame;
mod intent;
mod key;
mod labels;
mod livery;
mod page;
mod troops;

use frame::Window;

use super::battle::Outlook;
use super::field::Field;
use super::geometry::{Spot, spot};
use super::orders::Plan;
use crate::map::{DrawError, Picture, Vector};

/// The ground that a close-up covers.
const CLOSE_UP: Spot = spot(66.0, 56.0);
const MOST_CLOSE_UPS: usize = 2;

/// The whole table, then close-ups of the fighting; or with a `focus`, one close-up of that.
pub fn draw(
    view: &Outlook,
    focus: Option<Spot>,
    plan: Option<&Plan>,
) -> Result<Vec<Picture>, DrawError> {
    let field = &view.field;
    let intents = intent::intents(view, plan);
    let stem =
        format!("turn-{:02}{}", field.turn, if field.ending.is_some() { "-end" } else { "" });
    let close_up = |centre| Window::around(centre, CLOSE_UP, field.ground.size);
    if let Some(centre) = focus {
        return Ok(vec![page::draw(
            field,
            close_up(centre),
            &intents,
            format!("{stem}-close.png"),
        )?]);
    }
    let whole = Window { low: Spot::default(), high: field.ground.size };
    let mut pictures = vec![page::draw(field, whole, &intents, format!("{stem}.png"))?];
    let worth_it = plan.is_none()
        && (field.ground.size.x > 1.3 * CLOSE_UP.x || field.ground.size.y > 2.0 * CLOSE_UP.y);
    for (centre, nth) in hot_spots(field).into_iter().filter(|_| worth_it).zip(1..) {
        pictures.push(page::draw(
            field,
            close_up(centre),
            &intents,
            format!("{stem}-close-{nth}.png"),
        )?);
    }
    Ok(pictures)
}

/// The middles of the thickest fights.
fn hot_spots(field: &Field) -> Vec<Spot> {
    let near = field
        .on_table()
        .filter(|unit| !unit.is_lost() && field.is_threatened(unit, field.numbers.reach.halt));
    let mut places: Vec<Spot> = near.map(|unit| unit.footprint().centre).collect();
    let mut centres = Vec::new();
    while places.len() >= 2 + centres.len() && centres.len() < MOST_CLOSE_UPS {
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
