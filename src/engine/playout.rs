//! One game played from start to end with no person at the table.

use super::planner::{Letter, Level};
use super::{
    Awaiting, Draft, Figures, Phase, Position, Refusal, Resolution, Scenario, SeatId, View, Viewer,
};
use crate::dice::{Dice, Seed};
use crate::text::join;

/// A game that has taken this many steps is left unfinished.
const MOST_STEPS: u32 = 5000;

/// What plays a side in a simulation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Bot(Level),
    /// Always takes the plan with this letter, or the last if there are fewer.
    Plan(Letter),
    /// Gives these orders as soon as they are legal, and otherwise carries on.
    Orders(String),
}

/// A game that reached its result.
pub struct Played {
    /// A side's id.
    pub winner: Option<String>,
    pub turns: u32,
    pub waits: u32,
    pub figures: Option<Figures>,
    /// The first side's lead, as par counts it.
    pub lead: Option<i32>,
    /// Each side whose orders were never legal, by its place, and why not.
    pub refused: Vec<(usize, Refusal)>,
}

/// The seed with which a bot thinks. It cannot be led back to the game's.
pub fn bots_seed(game: Seed, phase: Phase, seat: SeatId) -> Seed {
    game.derived(&format!("bot {} {}", phase.0, seat.0))
}

/// The same for a seat's plans, which are alike at each look but lettered afresh in each game.
pub fn plans_seed(game: Seed, phase: Phase, seat: SeatId) -> Seed {
    game.derived(&format!("plans {} {}", phase.0, seat.0))
}

/// A seat's player, and what has come of its orders.
struct Seated<'p> {
    seat: SeatId,
    /// Its side's place in the briefing.
    side: usize,
    player: &'p Player,
    has_ordered: bool,
    /// The first two that differ, since the opening question may be for another kind of order.
    refusals: Vec<Refusal>,
}

impl Seated<'_> {
    fn draft(&mut self, view: &dyn View, game: Seed, phase: Phase) -> Draft {
        let seat = self.seat;
        match self.player {
            Player::Bot(level) => view.think(*level, bots_seed(game, phase, seat)),
            Player::Plan(letter) => {
                let offers = view.offers(plans_seed(game, phase, seat));
                let offer = offers.into_iter().rfind(|offer| offer.letter <= *letter);
                offer.map(|offer| offer.draft).unwrap_or_default()
            }
            Player::Orders(_) if self.has_ordered => Draft::default(),
            Player::Orders(text) => {
                let draft = view.check(&Draft::default(), view.split_done(text).0);
                self.has_ordered = draft.is_ok();
                draft.unwrap_or_else(|refusal| {
                    if self.refusals.len() < 2 && !self.refusals.contains(&refusal) {
                        self.refusals.push(refusal);
                    }
                    Draft::default()
                })
            }
        }
    }
}

/// Plays a game, with one of `players` for each side in the briefing's order. `watch` is shown each
/// step. `None` if the game does not end.
pub fn play_out(
    scenario: &dyn Scenario,
    players: &[Player],
    seed: Seed,
    watch: &mut dyn FnMut(&Resolution, &dyn Position),
) -> Option<Played> {
    let briefing = scenario.briefing();
    let mut table = Vec::new();
    for seat in &briefing.seats {
        let side = briefing.sides.iter().position(|side| *side == seat.side)?;
        let player = players.get(side)?;
        table.push(Seated {
            seat: seat.id,
            side,
            player,
            has_ordered: false,
            refusals: Vec::new(),
        });
    }
    let mut dice = Dice::new(seed, 0);
    let seats: Vec<SeatId> = briefing.seats.iter().map(|seat| seat.id).collect();
    let (mut position, mut resolution) = scenario.start(&seats, &mut dice);
    let mut waits = Waits::default();
    for _ in 0..MOST_STEPS {
        watch(&resolution, &*position);
        let standing = position.standing();
        let acting = match &standing.awaiting {
            Awaiting::Together(seats) => &seats[..],
            Awaiting::AsTheyCome(seats) => &seats[..seats.len().min(1)],
            Awaiting::Nobody(outcome) => {
                let view = position.view(Viewer::Spectator);
                return Some(Played {
                    winner: outcome.winner.as_ref().map(|side| side.id.clone()),
                    turns: standing.turn,
                    waits: waits.count,
                    figures: view.figures(),
                    lead: view.margin().map(|margin| margin.lead),
                    refused: refused(&table),
                });
            }
        };
        waits.note(standing.phase, standing.awaiting.seats(), acting);
        let mut sent = Vec::new();
        for seated in table.iter_mut().filter(|it| acting.contains(&it.seat)) {
            let view = position.view(Viewer::Seat(seated.seat));
            sent.push((seated.seat, seated.draft(&*view, seed, standing.phase)));
        }
        resolution = position.apply(&sent, &mut dice);
        dice.take_draws();
    }
    None
}

/// The sides in which no seat could give its orders.
fn refused(table: &[Seated<'_>]) -> Vec<(usize, Refusal)> {
    let has_ordered = |side| table.iter().any(|it| it.side == side && it.has_ordered);
    let refused = table.iter().filter(|it| !has_ordered(it.side) && !it.refusals.is_empty());
    refused.map(|it| (it.side, Refusal::new(join(&it.refusals, " Later: ")))).collect()
}

/// A count of stops for another person: a sealed phase of several seats, or a handover.
#[derive(Default)]
struct Waits {
    count: u32,
    acted: Vec<SeatId>,
    asked: Option<(Phase, Vec<SeatId>)>,
}

impl Waits {
    fn note(&mut self, phase: Phase, asked: &[SeatId], acting: &[SeatId]) {
        // Seats that were asked together wait once, though they act one by one.
        let already_asked = self.asked.as_ref().is_some_and(|(then, seats)| {
            *then == phase && acting.iter().all(|seat| seats.contains(seat))
        });
        let is_handover = !self.acted.is_empty() && acting != self.acted && !already_asked;
        self.count += u32::from(acting.len() > 1 || is_handover);
        (self.acted, self.asked) = (acting.to_vec(), Some((phase, asked.to_vec())));
    }
}
