//! Single pieces of work, with no database: a roll, a turn and a map.

use std::hint::black_box;

use adjutant::internals::dice::{Dice, Rolls, Seed};
use adjutant::internals::engine::{Draft, Position, SeatId, Viewer};
use adjutant::internals::games::Catalogue;
use adjutant::internals::referee::choose;
use anyhow::{Error, Result};

use crate::times::Times;

/// In a turn that rolls so many dice, the fleets are in action.
pub const ACTION_DICE: usize = 24;

pub fn roll() -> Result<()> {
    let (mut times, mut dice) = (Times::default(), Dice::new(Seed::numbered(1, 0), 0));
    for _ in 0..201 {
        times.time(|| {
            for _ in 0..1000 {
                black_box(black_box("4d6kh3").parse::<Rolls>()?.roll(&mut dice, "")?.in_full());
                dice.take_draws();
            }
            anyhow::Ok(())
        })?;
    }
    println!("roll: 4d6kh3 parsed, rolled and worded in {:.2} µs", times.median());
    Ok(())
}

fn start(scenario: &str, game: u64) -> Result<(Box<dyn Position>, Dice)> {
    let scenario = choose(&Catalogue::built_in()?, &[], scenario).map_err(Error::msg)?.scenario;
    let seats: Vec<SeatId> = scenario.briefing().seats.iter().map(|seat| seat.id).collect();
    let mut dice = Dice::new(Seed::numbered(1, game), 0);
    Ok((scenario.start(&seats, &mut dice).0, dice))
}

/// `None` once the game is over.
fn bots_orders(position: &dyn Position) -> Option<Vec<(SeatId, Draft)>> {
    let awaited = position.standing().awaiting.seats().to_vec();
    (!awaited.is_empty()).then(|| {
        awaited.iter().map(|&it| (it, position.view(Viewer::Seat(it)).autopilot())).collect()
    })
}

pub fn turn() -> Result<()> {
    let mut times = Times::default();
    for game in 0..20 {
        let (mut position, mut dice) = start("saintes-2", game)?;
        while let Some(sent) = bots_orders(&*position) {
            let (turn, mut one) = (position.standing().turn, Times::default());
            dice.take_draws();
            one.time(|| position.apply(&sent, &mut dice));
            if position.standing().turn == turn + 1 && dice.take_draws().len() >= ACTION_DICE {
                times.add(one.median());
            }
        }
    }
    println!("turn: {} turns of 66 ships in action, median {:.2} ms", times.len(), times.median());
    Ok(())
}

/// The size of the picture that the baseline draws.
const BASELINE_PIXELS: f64 = 1600.0 * 2120.0;

/// Each position is drawn once, so nothing of it can be cached.
pub fn map() -> Result<()> {
    let (mut pictures, mut count, mut largest) = (Times::default(), 0, 0);
    for game in 0..4 {
        let (mut position, mut dice) = start("saintes-2", game)?;
        for _ in 0..12 {
            let Some(sent) = bots_orders(&*position) else { break };
            position.apply(&sent, &mut dice);
            let mut drawing = Times::default();
            let drawn = drawing.time(|| position.view(Viewer::Spectator).draw(None, None))?;
            let mut pixels = 0;
            for picture in drawn {
                (count, largest) = (count + 1, largest.max(picture.png.len()));
                let (width, height) =
                    png::Decoder::new(std::io::Cursor::new(picture.png)).read_info()?.info().size();
                pixels += width * height;
            }
            pictures.add(drawing.median() * BASELINE_PIXELS / f64::from(pixels));
        }
    }
    println!(
        "map: {} positions of 66 ships in {count} pictures, the largest of {} KB; median {:.1} ms \
         for each 1600 by 2120 pixels",
        pictures.len(),
        largest.div_ceil(1000),
        pictures.median(),
    );
    Ok(())
}
