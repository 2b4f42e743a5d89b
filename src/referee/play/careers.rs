//! Careers: bringing them into a game, and paying its results into them.

use crate::engine::{Position, Scenario};
use crate::referee::context::Context;
use crate::referee::message::{Button, Message};
use crate::store::{CareerRecord, GameRecord, Settlement, Stage, UserId};
use crate::text::join;

pub fn career_button() -> Button {
    Button::new("Career and shop", "/career show")
}

pub fn board_button() -> Button {
    Button::new("Leaderboard", "/career board")
}

/// The scenario with each player's career in it, or `None` if it takes none. The result of a seat
/// goes to whoever starts in it, whoever may finish in it.
pub fn enlist(
    stored: &[CareerRecord],
    game: &mut GameRecord,
    scenario: &dyn Scenario,
) -> Option<Box<dyn Scenario>> {
    let careers = scenario.rules().careers()?;
    let mut enlisted: Option<Box<dyn Scenario>> = None;
    for (seat, user) in game.seats.iter().filter_map(|it| Some((it.seat.id, it.player()?))) {
        let own = stored.iter().find(|record| record.user == *user && record.rules == game.rules);
        let career = own.map_or_else(|| careers.begin(), CareerRecord::data);
        if let Some(with_career) = enlisted.as_deref().unwrap_or(scenario).enlist(seat, &career) {
            enlisted = Some(with_career);
            game.meta.enlisted.insert(seat, user.clone());
        }
    }
    enlisted
}

/// What a game that has just ended by its rules owes to careers.
pub fn settlement(cx: &Context, game: &GameRecord, position: &dyn Position) -> Option<Settlement> {
    let careers =
        cx.catalogue.game(&game.rules)?.careers().filter(|_| game.stage == Stage::Ended)?;
    let slip = |(&seat, user): (_, &UserId)| Some((seat, user.clone(), position.pay_slip(seat)?));
    let built_in = cx.catalogue.scenarios().any(|it| it.briefing().id == game.scenario);
    let again = again(game).filter(|_| built_in);
    let buttons: Vec<_> = again.into_iter().chain([career_button(), board_button()]).collect();
    let announce = move |accounts: &[(UserId, String)]| {
        let lines = accounts.iter().map(|(user, account)| format!("{}: {account}", user.mention()));
        Message::new(join(lines, "\n")).with_buttons(buttons.clone()).into_post()
    };
    Some(Settlement {
        careers,
        slips: game.meta.enlisted.iter().filter_map(slip).collect(),
        // Only an edit, a house table or a rewind shifts the phases.
        mended: game.meta.phase_shift != 0 || !built_in,
        announce: Box::new(announce),
    })
}

/// Opens the same scenario, and starts it at once if this one was played alone.
fn again(game: &GameRecord) -> Option<Button> {
    let mut line = match &game.seats[..] {
        [_] => format!("/game new scenario:{} opponent:bot", game.scenario),
        seats => {
            format!("/game new scenario:{} side:{}", game.scenario, seats.first()?.seat.side.id)
        }
    };
    if !game.meta.variants.is_empty() {
        line += &format!(" options:{}", game.meta.variants.join(","));
    }
    Some(Button::new("Play again", line).primary())
}
