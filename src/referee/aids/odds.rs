//! `/odds`.

use tokio::sync::Semaphore;

use super::{Aid, Errand, Stop, aside};
use crate::dice::{Rolls, Target};
use crate::figures::draw_odds;
use crate::referee::Message;

const MOST_CHARTS: usize = 4;

/// However many ask for heavy odds at once, they leave the other cores to the games.
static AT_ONCE: Semaphore = Semaphore::const_new(2);

pub async fn odds(errand: &Errand) -> Result<Message, Stop> {
    let (given, typed) = (&errand.aid.given, errand.aid.dice()?);
    let rolls: Rolls = typed.parse()?;
    let target = Target { at_least: given.number("at_least"), at_most: given.number("at_most") };
    let roll = Aid::at(&["roll"]).with("dice", &typed);
    let roll = if errand.aid.is_private() { roll.private() } else { roll }.button("Roll it");
    let _turn = AT_ONCE.acquire().await;
    aside(move || {
        let odds = rolls.odds()?;
        let charts = (1..=MOST_CHARTS).zip(rolls.each().zip(&odds));
        let charts = charts.map(|(nth, (expr, odds))| draw_odds(expr, odds, target, &format!("odds-{nth}.png")));
        let charts: Vec<_> = charts.collect::<Result<_, _>>()?;
        Ok(Message::new(rolls.odds_in_words(&odds, target)).with_files(charts).with_buttons(roll))
    })
    .await
}
