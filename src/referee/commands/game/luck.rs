//! `/game luck`. It counts only dice that were rolled in the open.

use crate::dice::Luck;
use crate::referee::load::Draws;
use crate::referee::prelude::*;

/// Below this many, the sum is too far from a bell curve for the verdicts' odds to hold.
const ENOUGH_DICE: u32 = 10;
const KEY: &str = "-# A die scores from 0%, its worst face for that side, to 100%, its best. \
     Secret dice, void dice and those that are nobody's, such as the weather's, are left out.";

command! {
    GameLuck ["game", "luck"] "Each side's dice against expectation" {}
    scope: Server, access: anyone, private: always, loads: Draws, run: Reads(luck),
}

fn luck(cx: &Context, _: &GameLuck, Draws(draws): Draws) -> Answer {
    let game = cx.started()?;
    let lines = game.sides().into_iter().map(|side| {
        let mut luck = Luck::default();
        for draw in draws.iter().filter(|record| !record.void).map(|record| &record.draw) {
            if let Some(stake) = draw.stake.as_ref().filter(|stake| stake.side == side.id) {
                luck.add(draw, stake.hope);
            }
        }
        format!("**{}**: {}", side.name, account(&luck))
    });
    Ok(format!("{}: luck so far\n{}\n{KEY}", posts::title(&game), join(lines, "\n")).into())
}

fn account(luck: &Luck) -> String {
    if luck.dice == 0 {
        return "no dice yet.".into();
    }
    let deviations = luck.deviations();
    let way = if deviations > 0.0 { "lucky" } else { "unlucky" };
    let verdict = match deviations.abs() {
        _ if luck.dice < ENOUGH_DICE => "Too few to judge.".into(),
        ..1.0 => "Ordinary luck.".into(),
        ..2.0 => format!("Rather {way}: fair dice do this in about one game in 7."),
        ..3.0 => format!("Very {way}: fair dice do this in about one game in 50."),
        _ => format!("Amazingly {way}: fair dice do this in about one game in 700."),
    };
    format!(
        "{}, {} good and {} bad, scoring {:.0}% against an expected 50% ({deviations:+.1}σ). \
         {verdict}",
        count(luck.dice, "die", "dice"),
        luck.good,
        luck.bad,
        luck.mean() * 100.0
    )
}
