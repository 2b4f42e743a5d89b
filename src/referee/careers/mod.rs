//! Careers: bringing them into a game, paying its results into them, and `/career`.

mod office;

pub use office::{GROUP, SPECS, Visit};

use super::desk::Desk;
use super::{Button, Caller, Command, Message, Opening, Opponent, outbox};
use crate::engine::{Position, Scenario};
use crate::store::{CareerRecord, GameRecord, Payday, Stage, Store, StoreError, UserId};
use crate::text::join;

/// The careers of all who would play if this command started the game.
pub async fn fetch(
    store: &Store,
    caller: &Caller,
    command: &Command,
    game: Option<&GameRecord>,
) -> Result<Vec<CareerRecord>, StoreError> {
    let lobby = game.filter(|game| game.stage == Stage::Lobby);
    let may_start = command.writes() && (lobby.is_some() || command.opens_a_game());
    let mut records = Vec::new();
    if let Some(server) = caller.server.as_ref().filter(|_| may_start) {
        for user in game.into_iter().flat_map(GameRecord::players).chain([&caller.user]) {
            records.extend(store.careers(server, user).await?);
        }
    }
    Ok(records)
}

/// The scenario with each player's career in it, or `None` if it takes none. The result of a seat goes to
/// whoever starts in it, whoever may finish in it.
pub fn enlist(desk: &Desk, game: &mut GameRecord, scenario: &dyn Scenario) -> Option<Box<dyn Scenario>> {
    let careers = scenario.rules().careers()?;
    let mut enlisted: Option<Box<dyn Scenario>> = None;
    for (seat, user) in game.seats.iter().filter_map(|record| Some((record.seat.id, record.player()?))) {
        let stored = desk.fetched.careers.iter().find(|record| record.user == *user && record.rules == game.rules);
        let papers = stored.map_or_else(|| careers.begin(), CareerRecord::papers);
        if let Some(with_career) = enlisted.as_deref().unwrap_or(scenario).enlist(seat, &papers) {
            enlisted = Some(with_career);
            game.affairs.enlisted.insert(seat, user.clone());
        }
    }
    enlisted
}

/// What a game that has just ended by its rules owes to careers.
pub fn payday(desk: &Desk, game: &GameRecord, position: &dyn Position) -> Option<Payday> {
    let careers = desk.catalogue.game(&game.rules)?.careers().filter(|_| game.stage == Stage::Ended)?;
    let slip = |(&seat, user): (_, &UserId)| Some((seat, user.clone(), position.pay_slip(seat)?));
    let built_in = desk.catalogue.scenarios().any(|scenario| scenario.briefing().id == game.scenario);
    let buttons: Vec<Button> = again(game).filter(|_| built_in).into_iter().chain(office::doors()).collect();
    let announce = move |accounts: &[(UserId, String)]| {
        let lines = accounts.iter().map(|(user, account)| format!("{}: {account}", user.mention()));
        outbox::to_body(Message::new(join(lines, "\n")).with_buttons(buttons.clone()))
    };
    Some(Payday {
        careers,
        slips: game.affairs.enlisted.iter().filter_map(slip).collect(),
        // Only an edit, a house table or a rewind shifts the phases.
        mended: game.affairs.phase_shift != 0 || !built_in,
        announce: Box::new(announce),
    })
}

/// Opens the same scenario, and starts it at once if this one was played alone.
fn again(game: &GameRecord) -> Option<Button> {
    let opening = Opening {
        scenario: game.scenario.clone(),
        side: Some(game.seats.first()?.seat.side.id.clone()).filter(|_| game.seats.len() > 1),
        opponent: (game.seats.len() == 1).then_some(Opponent::Bot),
        options: Some(game.affairs.variants.join(",")).filter(|options| !options.is_empty()),
        ..Opening::default()
    };
    Some(Button::new("Play again", Command::New(opening), None).styled(super::Style::Primary))
}
