//! Moving a game on: playing what was sent, letting the bots answer, and recording each step.

use super::desk::{BUG, Desk, Refused};
use super::posts::{self, News};
use crate::dice::{Dice, Seed};
use crate::engine::{
    Audience, Awaiting, Draft, LogEntry, Phase, Position, Report, Resolution, Scenario, SeatId, Shortcuts, Side,
    Standing, Viewer,
};
use crate::store::{GameRecord, Holder, Stage, Step};

/// The most steps that one command plays, so that bots cannot go on for ever. `/done` plays more.
const MOST_STEPS: usize = 200;

pub struct Play {
    pub game: GameRecord,
    position: Box<dyn Position>,
    dice: Dice,
    /// `None` if the game starts with this command, or starts afresh.
    before: Option<Standing>,
    steps: Vec<Step>,
    reports: Vec<Report>,
}

/// What came of a command, as far as its caller need be told.
pub struct Played {
    pub game: GameRecord,
    pub posted: bool,
    /// New log entries that are for the caller's seat and not for all.
    pub secrets: Vec<String>,
    /// Answers to the caller's next question that the channel's post cannot offer, such as a hand of cards.
    pub next: Option<Shortcuts>,
}

impl Play {
    pub fn start(mut game: GameRecord, scenario: &dyn Scenario, seed: Seed) -> Result<Self, Refused> {
        game.stage = Stage::Playing;
        game.seed = Some(seed);
        let mut dice = Dice::new(seed, game.draws);
        let seats: Vec<_> = game.seats.iter().map(|record| record.seat.id).collect();
        let (position, resolution) = scenario.start(&seats, &mut dice);
        let mut play = Self { game, position, dice, before: None, steps: Vec::new(), reports: Vec::new() };
        play.record(resolution)?;
        Ok(play)
    }

    pub fn resume(game: GameRecord, position: Box<dyn Position>) -> Result<Self, Refused> {
        let dice = Dice::new(game.seed.ok_or(BUG)?, game.draws);
        Ok(Self { game, before: Some(position.standing()), position, dice, steps: Vec::new(), reports: Vec::new() })
    }

    /// Goes on from a position that play did not lead to. It is a new phase, in which everybody is asked anew.
    pub fn afresh(mut game: GameRecord, position: Box<dyn Position>, entry: Option<String>) -> Result<Self, Refused> {
        let Standing { turn, phase, .. } = position.standing();
        game.affairs.phase_shift = game.phase.0.wrapping_add(1).wrapping_sub(phase.0);
        let mut play = Self { before: None, ..Self::resume(game, position)? };
        let log = entry.into_iter().map(|text| LogEntry { turn, audience: Audience::All, text }).collect();
        play.record(Resolution { report: None, log })?;
        Ok(play)
    }

    /// Sends the draft of each seat that this phase still waits for.
    pub fn send_the_rest(&mut self) -> Result<(), Refused> {
        let phase = self.game.phase;
        for seat in self.game.waiting().map(|record| record.seat.id).collect::<Vec<_>>() {
            if self.game.phase == phase && self.game.waiting().any(|record| record.seat.id == seat) {
                self.send(seat)?;
            }
        }
        Ok(())
    }

    /// Seals the seat's draft if others' are to be played with it, and otherwise plays it now.
    pub fn send(&mut self, seat: SeatId) -> Result<(), Refused> {
        let sealed = matches!(self.position.standing().awaiting, Awaiting::Together(seats) if seats.contains(&seat));
        match self.game.seats.iter_mut().find(|record| record.seat.id == seat) {
            Some(record) if sealed => record.sent = true,
            Some(record) if record.awaited || !record.draft.is_empty() => self.apply(&[seat])?,
            _ => {}
        }
        Ok(())
    }

    pub fn resign(&mut self, seat: SeatId) -> Result<(), Refused> {
        let resolution = self.position.resign(seat);
        self.record(resolution)?;
        let goes_on = self.game.stage == Stage::Playing;
        for record in self.game.seats.iter_mut().filter(|record| goes_on && record.seat.id == seat) {
            if let Some(user) = record.player().cloned() {
                record.former_users.push(user.clone());
                record.holder = Holder::Resigned(user);
                record.draft = Draft::default();
            }
        }
        Ok(())
    }

    /// Brings a seat that has resigned back into play.
    pub fn reinstate(&mut self, seat: SeatId) -> Result<(), Refused> {
        let resolution = self.position.reinstate(&self.game.seat(seat).ok_or(BUG)?.seat)?;
        self.record(resolution)
    }

    fn apply(&mut self, seats: &[SeatId]) -> Result<(), Refused> {
        let mut sent = Vec::new();
        for record in self.game.seats.iter_mut().filter(|record| seats.contains(&record.seat.id)) {
            let draft = std::mem::take(&mut record.draft);
            let by_bot = record.holder == Holder::Bot && !record.sent;
            let id = record.seat.id;
            sent.push((id, if by_bot { self.position.view(Viewer::Seat(id)).autopilot() } else { draft }));
            record.sent = false;
            record.handed_back = None;
        }
        let (phase, before) = (self.game.phase, self.read_backs());
        let resolution = self.position.apply(&sent, &mut self.dice);
        self.record(resolution)?;
        let after = if self.game.phase == phase { self.read_backs() } else { Vec::new() };
        let outdated = &mut self.game.affairs.outdated;
        outdated.retain(|seat| after.iter().any(|(drafting, _)| drafting == seat));
        outdated.extend(after.iter().filter(|now| !before.contains(now)).map(|(seat, _)| seat));
        if let Some(step) = self.steps.last_mut() {
            step.orders = sent;
        }
        Ok(())
    }

    /// What each draft that is still awaited would do.
    fn read_backs(&self) -> Vec<(SeatId, String)> {
        let drafting = self.game.waiting().filter(|record| !record.draft.is_empty());
        drafting.map(|it| (it.seat.id, self.position.view(Viewer::Seat(it.seat.id)).read_back(&it.draft))).collect()
    }

    fn record(&mut self, resolution: Resolution) -> Result<(), Refused> {
        let Standing { turn, phase, prompt, awaiting } = self.position.standing();
        let game = &mut self.game;
        let phase = Phase(phase.0.wrapping_add(game.affairs.phase_shift));
        for record in &mut game.seats {
            record.awaited = awaiting.seats().contains(&record.seat.id);
            record.sent &= record.awaited && phase == game.phase;
        }
        if let Some(outcome) = awaiting.outcome() {
            game.stage = Stage::Ended;
            // A lobby opened by an earlier version may have stored another id for the side.
            let stored = |side: &Side| game.sides().into_iter().find(|it| it.name == side.name).cloned();
            game.winner = outcome.winner.as_ref().map(|side| stored(side).unwrap_or_else(|| side.clone()).id);
            game.outcome = Some(outcome.summary.clone());
        }
        let draws = self.dice.take_draws();
        game.draws += draws.len() as u64;
        (game.turn, game.phase, game.prompt) = (turn, phase, prompt);
        let snapshot = self.position.save().map_err(|_| BUG)?;
        self.steps.push(Step { snapshot, turn, phase, orders: Vec::new(), log: resolution.log, draws });
        self.reports.extend(resolution.report);
        Ok(())
    }

    /// Plays on until a person is awaited.
    fn settle(&mut self) -> Result<(), Refused> {
        while self.steps.len() < MOST_STEPS {
            let standing = self.position.standing();
            let unmanned = |id: &SeatId| {
                self.game.seat(*id).is_none_or(|seat| matches!(seat.holder, Holder::Bot | Holder::Resigned(_)))
            };
            let has_sent = |id: &SeatId| self.game.seat(*id).is_some_and(|seat| seat.sent);
            let ready = match &standing.awaiting {
                Awaiting::Together(seats) if seats.iter().all(|id| unmanned(id) || has_sent(id)) => seats.clone(),
                Awaiting::AsTheyCome(seats) => seats.iter().copied().find(unmanned).into_iter().collect(),
                _ => Vec::new(),
            };
            if ready.is_empty() {
                break;
            }
            self.apply(&ready)?;
            if self.position.standing() == standing && self.game.waiting().next().is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Plays on as far as it can, and puts the result on the desk with one post for all of it.
    pub fn finish(mut self, desk: &mut Desk) -> Result<Played, Refused> {
        self.settle()?;
        let now = self.position.standing();
        if !self.game.affairs.away.is_empty() {
            super::clock::review(&mut self.game, desk.now);
        }
        super::campaign::journal_battles(desk, &mut self.game, self.position.chapter_results());
        let chapter = self.position.chapter();
        if chapter != self.game.affairs.chapter && self.game.stage == Stage::Playing {
            desk.post(super::threads::change_venue(&self.game, chapter.as_deref()));
            self.game.affairs.chapter = chapter;
        }
        let asks_anew = |seat: SeatId| {
            self.before
                .as_ref()
                .is_none_or(|before| before.phase != now.phase || !before.awaiting.seats().contains(&seat))
        };
        let posted = !self.reports.is_empty() || self.before.as_ref() != Some(&now);
        let is_umpires = |seat| self.game.seat(seat).is_some_and(|record| record.seat.is_umpires());
        let between_turns = self.before.as_ref() == Some(&now);
        let letters = self
            .steps
            .iter()
            .filter(|step| matches!(step.orders[..], [(seat, _)] if between_turns || is_umpires(seat)));
        let letters: Vec<_> = letters.flat_map(|step| &step.log).collect();
        if let Some(knock) = super::umpired::knock(&self.game, &desk.caller.user, &letters) {
            desk.post(knock);
        }
        let entries = || self.steps.iter().flat_map(|step| &step.log);
        if posted {
            let turns = || entries().filter(|entry| entry.audience == Audience::All).map(|entry| entry.turn);
            let turns = turns().min().zip(turns().max()).unwrap_or((now.turn, now.turn));
            let asked: Vec<_> = now.awaiting.seats().iter().copied().filter(|&seat| asks_anew(seat)).collect();
            if !asked.is_empty() {
                self.game.affairs.asked_at = desk.now;
                super::clock::restart(&mut self.game, desk.now);
            }
            if !self.reports.is_empty() || self.game.affairs.last_reports.is_empty() {
                (self.game.affairs.last_reports, self.game.affairs.last_turns) = (self.reports.clone(), turns);
            }
            let news = News::of(&self.game, &*self.position.view(Viewer::Spectator), &self.reports, turns);
            desk.post(posts::phase(&self.game, News { asked, ..news }));
        }
        let viewer = desk.own_seat(&self.game).map_or(Viewer::Spectator, |own| Viewer::Seat(own.seat.id));
        let secrets = entries().filter(|entry| entry.audience != Audience::All && entry.audience.includes(viewer));
        let secrets: Vec<_> = secrets.map(|entry| entry.text.clone()).collect();
        let is_asked = self.game.waiting().any(|it| viewer == Viewer::Seat(it.seat.id) && asks_anew(it.seat.id));
        let next = is_asked.then(|| self.position.view(viewer).shortcuts()).filter(|own| {
            let public = self.position.view(Viewer::Spectator).shortcuts();
            (!own.buttons.is_empty() && own.buttons != public.buttons) || (!secrets.is_empty() && !own.menus.is_empty())
        });
        desk.change.payday = super::careers::payday(desk, &self.game, &*self.position);
        desk.change.steps = self.steps;
        desk.change.game = Some(self.game.clone());
        Ok(Played { game: self.game, posted, secrets, next })
    }
}
