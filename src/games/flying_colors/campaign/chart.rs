//! The campaign on one sheet: where each battle's points went, and the state of both fleets.

use super::View;
use super::squadron::Hull;
use super::turn::Stage;
use super::wording;
use crate::games::flying_colors::chart::Livery;
use crate::games::flying_colors::ship::FleetId;
use crate::map::{
    Align, Canvas, Colour, DrawError, Face, INK, Legend, PARCHMENT, Picture, Point, Rect, SEPIA,
    VELLUM, cartouche, point, sheet_edge,
};

const WIDTH: f32 = 1200.0;
const MARGIN: f32 = 50.0;
const TOP: f32 = 250.0;
const ROW: f32 = 40.0;
/// The room for the battles' names, between the two sides' bars.
const SPINE: f32 = 240.0;
const MOST_ROWS: usize = 40;

const REPAIRS: Colour = Colour::hex(0xcdbb94);
const ROLLS: Colour = Colour::hex(0xf5b91e);
const TIMBER: Colour = Colour::hex(0x6b4423);
const CORDAGE: Colour = Colour::hex(0x2a8c8c);

pub fn draw(view: &View) -> Result<Picture, DrawError> {
    let (board, record) = (&view.lookout.board, &view.record);
    let colours = Livery::pair(FleetId::BOTH.map(|fleet| &*board.fleet(fleet).nation))
        .map(|livery| livery.colour);
    let fleets = FleetId::BOTH.map(|fleet| view.fleet(fleet));
    let rows = fleets.iter().map(Vec::len).max().unwrap_or(0).min(MOST_ROWS);
    let keys = [
        (INK, "banked, in the side's colour"),
        (ROLLS, "rolls"),
        (REPAIRS, "repairs"),
        (TIMBER, "hull left"),
        (CORDAGE, "rigging left"),
    ];
    let unspent = (record.stage == Stage::Refitting).then_some((INK.opacity(0.3), "yet to spend"));
    let keys = unspent.into_iter().chain(keys).map(|(fill, text)| (fill, 30.0, text.to_owned()));
    let legend = Legend::new(keys, WIDTH - 2.0 * MARGIN);
    let fleets_top = TOP + 70.0 + ROW * (record.schedule.fixtures.len() as f32 + 1.0);
    let foot = fleets_top + ROW * rows as f32;
    let height = foot + legend.height() + MARGIN;
    let mut canvas = Canvas::new(WIDTH as u32, height as u32, PARCHMENT)?;
    sheet_edge(&mut canvas, Rect::new(0.0, 0.0, WIDTH, height));
    let subtitle = match record.stage {
        Stage::Over => "The final tally".to_owned(),
        stage => {
            let when = if stage == Stage::Fighting { "During" } else { "After" };
            format!("{when} battle {} of {}", record.nth() + 1, record.schedule.fixtures.len())
        }
    };
    let panel = Rect::centred(point(WIDTH / 2.0, 130.0), 740.0, 165.0);
    cartouche(&mut canvas, panel, &record.schedule.title, &subtitle);
    for (nth, fixture) in record.schedule.fixtures.iter().enumerate() {
        let (face, ink) =
            if nth < record.accounts.len() { (Face::SerifBold, INK) } else { (Face::Serif, SEPIA) };
        let at = point(WIDTH / 2.0, row(nth));
        canvas.squeezed(&fixture.title, at, Align::Centre, face.sized(24.0, ink), SPINE - 20.0);
    }
    canvas.line(&[MARGIN, WIDTH - MARGIN].map(|x| point(x, fleets_top - ROW)), SEPIA.pen(1.5));
    for (fleet, ships) in FleetId::BOTH.into_iter().zip(&fleets) {
        let colour = colours[fleet.index()];
        let left = MARGIN + (WIDTH / 2.0 - 20.0) * fleet.index() as f32;
        let heading = format!("{}: {} banked", board.fleet(fleet).nation, record.banked(fleet));
        let font = Face::SerifBold.sized(32.0, colour);
        canvas.squeezed(&heading, point(left + 260.0, TOP), Align::Centre, font, 500.0);
        accounts(&mut canvas, view, fleet, colour);
        for (place, ship) in ships.iter().take(rows).enumerate() {
            let at = point(left, fleets_top + ROW * place as f32);
            condition(&mut canvas, ship, at, colour, board.tables.damage.dismasted_at);
        }
    }
    legend.draw(&mut canvas, point(WIDTH / 2.0, foot), |canvas, colour, at| {
        canvas.block(Rect::centred(at, 28.0, 16.0), *colour)
    });
    canvas.finish("campaign.png", &wording::ledger(view).replace("**", "").replace('\n', " "))
}

fn row(nth: usize) -> f32 {
    TOP + 60.0 + ROW * nth as f32
}

/// A bar for each battle, growing outward from the middle of the sheet.
fn accounts(canvas: &mut Canvas, view: &View, fleet: FleetId, colour: Colour) {
    let record = &view.record;
    let entries = record.accounts.iter().flat_map(|it| it.entries);
    let most = entries.map(|entry| entry.earned).max().unwrap_or(0).max(20);
    let (outward, align) =
        if fleet == FleetId::First { (-1.0, Align::Right) } else { (1.0, Align::Left) };
    let step = outward * (WIDTH / 2.0 - SPINE / 2.0 - MARGIN - 120.0) / most as f32;
    for (nth, account) in record.accounts.iter().enumerate() {
        let entry = account.entries[fleet.index()];
        let is_unspent = record.is_unspent(nth);
        let parts = [
            (entry.banked(), if is_unspent { colour.opacity(0.3) } else { colour }),
            (entry.rolls, ROLLS),
            (entry.repairs, REPAIRS),
        ];
        let mut edge = WIDTH / 2.0 + outward * SPINE / 2.0;
        for (points, fill) in parts {
            let length = step * points as f32;
            let centre = point(edge + length / 2.0, row(nth));
            canvas.block(Rect::centred(centre, length.abs(), 26.0), fill);
            edge += length;
        }
        let victor = if account.victor == Some(fleet) { ", victor" } else { "" };
        let (at, font) = (point(edge + outward * 10.0, row(nth)), Face::Serif.sized(22.0, INK));
        canvas.text(&format!("{}{victor}", entry.earned), at, align, font);
    }
}

fn condition(canvas: &mut Canvas, ship: &Hull, at: Point, colour: Colour, masts: u8) {
    const BAR: f32 = 270.0;
    let name = ship.guns.map_or(ship.name.to_string(), |guns| format!("{} {guns}", ship.name));
    let font = Face::SerifBold.sized(23.0, colour);
    canvas.squeezed(&name, at + point(230.0, 0.0), Align::Right, font, 230.0);
    let left = at.x + 245.0;
    let share = |hits: u8, of: u8| BAR * (1.0 - f32::from(hits) / f32::from(of.max(1))).max(0.0);
    for (top, length, fill) in [
        (-12.0, share(ship.hull_hits, ship.capacity()), TIMBER),
        (2.0, share(ship.rigging_hits, masts), CORDAGE),
    ] {
        canvas.block(Rect::new(left, at.y + top, BAR, 11.0), VELLUM);
        canvas.block(Rect::new(left, at.y + top, length, 11.0), fill);
    }
}
