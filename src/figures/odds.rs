//! A bar chart of a roll's odds.

use super::PICKED;
use crate::dice::{Expr, Odds, Percent, Target};
use crate::map::{
    Align, Canvas, Colour, DrawError, Face, INK, PARCHMENT, Picture, Rect, SEPIA, VELLUM, point,
};

const WIDTH: f32 = 1200.0;
const HEIGHT: f32 = 720.0;
const BAR: Colour = Colour::hex(0x7f9db3);

/// Up to this many totals each get a bar, however far apart they are.
const MOST_SINGLE_BARS: usize = 40;
const MOST_BARS: i64 = 120;

#[derive(Debug, PartialEq)]
struct Bar {
    /// Its least total.
    total: i64,
    chance: f64,
    /// The part of `chance` that meets the target.
    hoped: f64,
}

/// The bars, and how many totals each one stands for. Faint tails of a wide roll are left off.
fn bars(odds: &Odds, target: Target) -> (Vec<Bar>, i64) {
    let hoped = |total, chance| if target.is_set() && target.holds(total) { chance } else { 0.0 };
    if odds.chances().len() <= MOST_SINGLE_BARS {
        let bar =
            |&(total, chance): &(i64, f64)| Bar { total, chance, hoped: hoped(total, chance) };
        return (odds.chances().iter().map(bar).collect(), 1);
    }
    let (low, high) = (odds.quantile(0.0002), odds.quantile(0.9998));
    let step = round_step((high - low + 1) as f64 / MOST_BARS as f64).max(1.0) as i64;
    let first = if step == 1 { low } else { low - (low - 1).rem_euclid(step) };
    let mut bars: Vec<Bar> = (first..=high)
        .step_by(step as usize)
        .map(|total| Bar { total, chance: 0.0, hoped: 0.0 })
        .collect();
    for &(total, chance) in odds.chances().iter().filter(|(total, _)| *total >= first) {
        if let Some(bar) = bars.get_mut(((total - first) / step) as usize) {
            bar.chance += chance;
            bar.hoped += hoped(total, chance);
        }
    }
    (bars, step)
}

/// The least of 1, 2, 5, 10, 20… (or 0.5, 0.2…) that is `rough` or more.
fn round_step(rough: f64) -> f64 {
    let unit = 10_f64.powf(rough.max(1e-9).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|n| n * unit).find(|&step| step >= rough).unwrap_or(10.0 * unit)
}

pub fn draw_odds(
    expr: &Expr,
    odds: &Odds,
    target: Target,
    name: &str,
) -> Result<Picture, DrawError> {
    let target = if expr.is_test() && !target.is_set() {
        Target { at_least: Some(1), at_most: None }
    } else {
        target
    };
    let (bars, step) = bars(odds, target);
    let mut canvas = Canvas::new(WIDTH as u32, HEIGHT as u32, PARCHMENT)?;
    let hope = (target.is_set() && !expr.is_test())
        .then(|| format!("{target}: {}", Percent(odds.chance(|total| target.holds(total)))));
    let hope_font = Face::SansBold.sized(36.0, PICKED);
    let hope_width = hope.as_ref().map_or(0.0, |hope| hope_font.width(hope).min(600.0));
    if let Some(hope) = &hope {
        canvas.squeezed(hope, point(WIDTH - 40.0, 56.0), Align::Right, hope_font, 600.0);
    }
    let outline = odds.outline(expr);
    let title_font = Face::SerifBold.sized(44.0, INK);
    let room = WIDTH - 110.0 - hope_width;
    canvas.squeezed(&expr.to_string(), point(40.0, 56.0), Align::Left, title_font, room);
    let subtitle =
        if step > 1 { format!("{outline}; {step} totals to a bar") } else { outline.clone() };
    let font = Face::Sans.sized(26.0, SEPIA);
    canvas.squeezed(&subtitle, point(40.0, 108.0), Align::Left, font, WIDTH - 80.0);

    let plot = Rect { left: 125.0, top: 150.0, right: WIDTH - 40.0, bottom: HEIGHT - 70.0 };
    let ceiling = bars.iter().map(|bar| bar.chance).fold(1e-9, f64::max) * 1.12;
    let level = |chance: f64| plot.bottom - plot.height() * (chance / ceiling) as f32;
    canvas.block(plot, VELLUM);
    let rule = round_step(ceiling / 6.0);
    for chance in
        (0..8).map(|nth| f64::from(nth) * rule).filter(|&chance| chance <= ceiling.min(1.0))
    {
        canvas.block(Rect::new(plot.left, level(chance), plot.width(), 1.0), SEPIA.opacity(0.3));
        let (at, font) = (point(plot.left - 12.0, level(chance)), Face::Sans.sized(24.0, SEPIA));
        canvas.squeezed(&Percent(chance).to_string(), at, Align::Right, font, 105.0);
    }
    draw_bars(&mut canvas, plot, &bars, level);
    draw_totals(&mut canvas, plot, &bars, expr);
    canvas.border(plot, 2.0, INK);
    let alt = format!(
        "Bar chart of the odds of {expr}: {outline}.{}",
        hope.map(|hope| format!(" {hope}.")).unwrap_or_default()
    );
    canvas.finish(name, &alt)
}

fn draw_bars(canvas: &mut Canvas, plot: Rect, bars: &[Bar], level: impl Fn(f64) -> f32) {
    let pitch = plot.width() / bars.len() as f32;
    let half = (pitch * 0.42).min(90.0);
    let font = Face::Sans.sized((pitch * 0.36).min(26.0), INK).haloed(VELLUM);
    for (nth, bar) in bars.iter().enumerate().filter(|(_, bar)| bar.chance > 0.0) {
        let centre = plot.left + pitch * (nth as f32 + 0.5);
        let up_to = |chance| Rect {
            left: centre - half,
            right: centre + half,
            top: level(chance).min(plot.bottom - 1.0),
            ..plot
        };
        canvas.block(up_to(bar.chance), BAR);
        if bar.hoped > 0.0 {
            canvas.block(up_to(bar.hoped), PICKED);
        }
        if bars.len() <= 21 {
            let sign = if pitch > 75.0 { "%" } else { "" };
            let figure = if bar.chance < 0.0005 {
                format!("<0.1{sign}")
            } else {
                format!("{:.1}{sign}", bar.chance * 100.0)
            };
            canvas.text(&figure, point(centre, level(bar.chance) - 20.0), Align::Centre, font);
        }
    }
}

/// Labels as many bars as there is room for.
fn draw_totals(canvas: &mut Canvas, plot: Rect, bars: &[Bar], expr: &Expr) {
    let pitch = plot.width() / bars.len() as f32;
    let font = Face::SansBold.sized(24.0, INK);
    let widest = bars.iter().map(|bar| font.width(&expr.reading(bar.total))).fold(0.0, f32::max);
    let every = round_step(f64::from((widest + if bars.len() > 21 { 16.0 } else { 2.0 }) / pitch))
        .max(1.0) as usize;
    let first = bars.iter().take(every).position(|bar| bar.total % every as i64 == 0).unwrap_or(0);
    for (nth, bar) in bars.iter().enumerate().skip(first).step_by(every) {
        let centre = plot.left + pitch * (nth as f32 + 0.5);
        canvas.block(Rect::new(centre - 1.0, plot.bottom, 2.0, 10.0), INK);
        let at = point(centre.min(WIDTH - widest / 2.0), plot.bottom + 32.0);
        canvas.text(&expr.reading(bar.total), at, Align::Centre, font);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bars_of(typed: &str, at_least: Option<i64>) -> (Vec<Bar>, i64) {
        bars(&typed.parse::<Expr>().unwrap().odds().unwrap(), Target { at_least, at_most: None })
    }

    #[test]
    fn the_bars_that_meet_the_target_are_picked_out() {
        let (bars, _) = bars_of("2d6", Some(8));
        assert_eq!(
            bars.iter().filter(|bar| bar.hoped > 0.0).map(|bar| bar.total).collect::<Vec<_>>(),
            [8, 9, 10, 11, 12]
        );
    }

    #[test]
    fn a_wide_roll_is_gathered_into_even_bars() {
        let (bars, step) = bars_of("1d1000", None);
        assert_eq!((bars.len(), step), (100, 10));
        assert!(bars.iter().all(|bar| (bar.chance - 0.01).abs() < 1e-12));
    }

    #[test]
    fn rolls_of_every_shape_are_drawn() {
        for typed in ["0d6", "dB", "(2d6)>=8", "1d6!-1d6!", "1d100*10000000000000-1d2", "300d6"] {
            let expr: Expr = typed.parse().unwrap();
            let picture =
                draw_odds(&expr, &expr.odds().unwrap(), Target::default(), "odds.png").unwrap();
            assert!(picture.png.starts_with(b"\x89PNG") && picture.alt.contains(&expr.to_string()));
        }
    }
}
