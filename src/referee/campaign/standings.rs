//! A campaign's results and points.

use crate::store::{Campaign, GameRecord, Holder, Leg, LegResult, UserId};
use crate::text::{UserText, count, join, list};

const WIN: i32 = 2;
const DRAW: i32 = 1;

/// Points go to whoever holds each seat as the game ends, or if it waits for a substitute, to its last player.
pub fn result_of(game: &GameRecord) -> LegResult {
    let mut scores: Vec<(Option<UserId>, i32)> = Vec::new();
    for record in game.seats.iter().filter(|record| !record.seat.is_umpires()) {
        let points = game.winner.as_ref().map_or(DRAW, |side| if *side == record.seat.side.id { WIN } else { 0 });
        let score = match &record.holder {
            Holder::Player(user) => (Some(user.clone()), points),
            Holder::Resigned(user) => (Some(user.clone()), 0),
            _ if let Some(user) = record.last_player() => (Some(user.clone()), points),
            Holder::Bot => (None, points),
            Holder::Open | Holder::Invited(_) => continue,
        };
        if scores.iter().all(|(who, _)| *who != score.0) {
            scores.push(score);
        }
    }
    LegResult { summary: game.outcome.clone().unwrap_or_default(), scores }
}

/// Each player and their points, the leader first.
fn table(campaign: &Campaign) -> Vec<(String, i32)> {
    let earned = campaign.legs.iter().flat_map(|leg| &leg.result).flat_map(|result| result.scores.clone());
    let mut totals: Vec<(String, i32)> = Vec::new();
    for (who, points) in earned.chain(campaign.adjustments.iter().map(|(user, points)| (Some(user.clone()), *points))) {
        let who = who.map_or("The bot".into(), |user| user.mention());
        match totals.iter_mut().find(|(known, _)| *known == who) {
            Some((_, total)) => *total = total.saturating_add(points),
            None => totals.push((who, points)),
        }
    }
    totals.sort_by_key(|&(_, points)| std::cmp::Reverse(points));
    totals
}

pub fn title(campaign: &Campaign) -> String {
    format!("**{}**", UserText::new(&campaign.title))
}

/// One line. Once the campaign is over, it says who won.
pub fn standings(campaign: &Campaign) -> String {
    let table = table(campaign);
    let Some(&(_, best)) = table.first() else { return "No points yet: a win is worth 2, and a draw 1.".into() };
    let all = join(table.iter().map(|(who, points)| format!("{who} {points}")), " · ");
    let leaders: Vec<_> = table.iter().filter(|it| it.1 == best).map(|(who, _)| who).collect();
    match (campaign.is_over, leaders.len()) {
        (false, _) => format!("**Standings:** {all}"),
        (true, 1) => format!("**Final standings:** {all}. {} wins.", leaders[0]),
        (true, _) => format!("**Final standings:** {all}. {} share first place.", list(leaders, "and")),
    }
}

/// The games, each with its result, and the standings.
pub fn overview(campaign: &Campaign, is_playing: bool) -> String {
    let present = campaign.present().map(|(place, _)| place).filter(|_| !campaign.is_over);
    let line = |(place, leg): (usize, &Leg)| {
        let state = match &leg.result {
            Some(result) => format!(": {}", result.summary),
            None if present == Some(place) => if is_playing { ": **being played**" } else { ": **next**" }.into(),
            None => String::new(),
        };
        format!("{}. {}{state}", place + 1, UserText::new(&leg.title))
    };
    let games = count(campaign.legs.len(), "game", "games");
    let heading = format!("{}: {games}, run by {}", title(campaign), campaign.gm.mention());
    format!("{heading}\n{}\n{}", join(campaign.legs.iter().enumerate().map(line), "\n"), standings(campaign))
}
