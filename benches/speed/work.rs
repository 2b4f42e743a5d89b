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

/// Each position is drawn once, so nothing of it can be cached.
pub fn map() -> Result<()> {
    let (mut times, mut sizes, mut pictures, mut largest) = (Times::default(), Vec::new(), 0, 0);
    let mut positions = Times::default();
    for game in 0..4 {
        let (mut position, mut dice) = start("saintes-2", game)?;
        while let Some(sent) = bots_orders(&*position).filter(|_| position.standing().turn <= 12) {
            position.apply(&sent, &mut dice);
            let (view, mut whole) = (position.view(Viewer::Spectator), Times::default());
            let drawn = whole.time(|| view.draw(None, None))?;
            times.add(whole.median() / drawn.len() as f64);
            positions.add(whole.median());
            pictures += drawn.len();
            for picture in drawn {
                largest = largest.max(picture.png.len());
                sizes.push(
                    png::Decoder::new(std::io::Cursor::new(picture.png)).read_info()?.info().size(),
                );
            }
        }
    }
    let mean =
        |side: fn(&(u32, u32)) -> u32| sizes.iter().map(side).sum::<u32>() as usize / pictures;
    println!(
        "map: {} positions of 66 ships in {pictures} pictures of {} by {} on average; median \
         {:.1} ms a picture and {:.0} ms a position, largest {} KB",
        times.len(),
        mean(|size| size.0),
        mean(|size| size.1),
        times.median(),
        positions.median(),
        largest.div_ceil(1000),
    );
    Ok(())
}
