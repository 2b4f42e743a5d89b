//! How a campaign is won, and how it stands.

use super::View;
use super::turn::{Record, Stage, VICTORS_POINTS};
use crate::engine::par::Margin;
use crate::engine::{Figures, Lead, Progress, Roster, Score, UnitState};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::ship::FleetId;
use crate::games::flying_colors::turn::victory_points;
use crate::games::flying_colors::{par, wording};
use crate::text::count;

pub fn victory(View { lookout, record }: &View) -> Vec<String> {
    let board = &lookout.board;
    let limit = board.terms.turns.map(|last| format!(", or after turn {last}")).unwrap_or_default();
    vec![
        format!(
            "**To win the campaign,** bank more points over {}. Enemy ships and admirals score, \
             and a battle's victor gains {VICTORS_POINTS}. Points spent on a refit are not banked.",
            count(record.schedule.fixtures.len(), "battle", "battles")
        ),
        format!(
            "**A battle is won** by the last fleet in it, and no fleet breaks. It has no victor \
             once {} pass without a shot{limit}.",
            count(board.tables.victory.lull, "turn", "turns")
        ),
    ]
}

/// The points that a fleet has yet to spend or bank.
fn in_hand(View { lookout, record }: &View, fleet: FleetId) -> u32 {
    match record.stage {
        Stage::Fighting => victory_points(&lookout.board, fleet),
        Stage::Refitting => record.points(fleet),
        Stage::Over => 0,
    }
}

pub fn margin(view @ View { lookout, record }: &View) -> Margin {
    let board = &lookout.board;
    let [first, second] = FleetId::BOTH.map(|it| (record.banked(it) + in_hand(view, it)) as i32);
    Margin {
        lead: first - second,
        par: record.schedule.par,
        void: par::resignation(board),
        terms: String::new(),
        ..par::margin(board)
    }
}

pub fn figures(View { record, .. }: &View) -> Option<Figures> {
    let lost = |side: usize| record.accounts.iter().filter_map(|it| Some(it.lost?[side])).sum();
    let ending = match record.accounts.len() < record.schedule.fixtures.len() {
        true => "it ended early",
        false => "every battle was fought",
    };
    let lost = [0, 1].map(lost).into();
    (record.stage == Stage::Over).then_some(Figures { ending, pieces: "ships", lost })
}

/// The battle's own score, with the campaign's points and clock.
pub fn score(view @ View { lookout, record }: &View) -> Score {
    let board = &lookout.board;
    let mut score = wording::score(board);
    let in_hand = FleetId::BOTH.map(|fleet| in_hand(view, fleet));
    let totals = FleetId::BOTH.map(|fleet| record.banked(fleet) + in_hand[fleet.index()]);
    let total = |fleet: FleetId| totals[fleet.index()];
    score.points = wording::by_nation(board, total);
    let ahead = FleetId::with_more(total).map(|fleet| board.fleet(fleet).people());
    let to_come = record.schedule.fixtures.len().saturating_sub(record.nth() + 1);
    let to_come = format!("{} to come", count(to_come, "battle", "battles"));
    let [first, second] = in_hand;
    score.progress = match (record.stage, score.progress) {
        (Stage::Over, _) => {
            for (side, fleet) in score.sides.iter_mut().zip(FleetId::BOTH) {
                side.losses = losses(view, fleet);
            }
            Progress::Over { decided: decided(board, record) }
        }
        (_, Progress::Open { time, .. }) => {
            if totals != in_hand {
                score.points += &format!(" ({first} and {second} of them in this battle)");
            }
            Progress::Open { ahead, time: format!("{time} and {to_come}") }
        }
        (_, Progress::Over { decided }) => {
            score.points += &format!(" ({first} and {second} of them to spend or bank)");
            score.notes.push(format!("{}: {decided}", board.terms.title));
            Progress::Open { ahead, time: to_come }
        }
    };
    score
}

fn losses(view: &View, fleet: FleetId) -> String {
    let accounts = view.record.accounts.iter();
    let lost: Option<usize> = accounts.map(|account| Some(account.lost?[fleet.index()])).sum();
    let lost = lost.map(|ships| format!("{} lost in all, and ", count(ships, "ship", "ships")));
    let left = count(view.fleet(fleet).len(), "ship", "ships");
    format!("{}{left} left", lost.unwrap_or_default())
}

/// The battle that decided the campaign.
fn decided(board: &Board, record: &Record) -> String {
    if let Some(ending) = board.ending.filter(|_| board.resigned().is_some()) {
        return format!("{}: {}", board.terms.title, wording::decided(board, ending));
    }
    let (mut lead, mut banked) = (Lead::default(), [0; 2]);
    for (account, nth) in record.accounts.iter().zip(1..) {
        banked = [0, 1].map(|side| banked[side] + account.entries[side].banked());
        lead.note(nth, FleetId::with_more(|fleet| banked[fleet.index()]));
    }
    let deciding = lead.held().and_then(|(fleet, nth)| {
        let battle = &record.accounts.get(nth as usize - 1)?.battle;
        let people = board.fleet(fleet).people();
        Some(format!("Decided at {battle}, battle {nth}, when the {people} went ahead for good."))
    });
    deciding.unwrap_or_else(|| "The last battle left the sides level.".into())
}

/// In port they are the squadrons, prizes and all.
pub fn rosters(view: &View) -> Vec<Roster> {
    let board = &view.lookout.board;
    if view.record.stage == Stage::Fighting {
        return wording::rosters(board);
    }
    let masts = board.tables.damage.dismasted_at;
    let roster = |fleet: FleetId| {
        let units = view.fleet(fleet).into_iter().map(|ship| {
            let full = ship.capacity();
            let damaged = ship.is_damaged_by(ship.hull_hits).then(|| "damaged".to_owned());
            let rigging = (ship.rigging_hits > 0)
                .then(|| format!("rigging {}/{masts}", masts.saturating_sub(ship.rigging_hits)));
            UnitState {
                name: ship.name.to_string(),
                left: full.saturating_sub(ship.hull_hits),
                full,
                state: damaged.into_iter().chain(rigging).collect(),
                detail: Vec::new(),
            }
        });
        let expected = view.record.squadrons[fleet.index()].expected.iter();
        Roster {
            side: board.fleet(fleet).nation.to_string(),
            measure: "hull left",
            units: units.collect(),
            absent: expected.map(|it| ("To be rolled for".into(), it.name.to_string())).collect(),
            unseen: None,
        }
    };
    FleetId::BOTH.map(roster).into()
}
