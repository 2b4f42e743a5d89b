//! A position from a few lines of text, ordered through the real parser and played with loaded
//! dice.

use super::helpers::{add_orders, file, log};
use crate::dice::{Dice, Seed};
use crate::engine::{Addressed, Presentation, Refusal};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::battle::Battle;
use crate::games::flying_colors::board::{Board, Tie, TieKind};
use crate::games::flying_colors::book::StandingOrders;
use crate::games::flying_colors::event::{Event, Salvo};
use crate::games::flying_colors::hex::Hex;
use crate::games::flying_colors::orders::Plan;
use crate::games::flying_colors::scenario::Scenario;
use crate::games::flying_colors::ship::{Admiral, Colours, FleetId, Presence, Sail, Ship, ShipId};
use crate::games::flying_colors::turn::Turn;
use crate::text::join;

pub const BRITISH: FleetId = FleetId::First;
pub const FRENCH: FleetId = FleetId::Second;

#[derive(Clone)]
pub struct Sketch {
    pub battle: Battle,
    plans: [Plan; 2],
    /// Those of the last thing played.
    events: Vec<Addressed<Event>>,
    signals_made: bool,
}

impl Sketch {
    /// One line for each ship, such as `British: Superb A3010-3009, Hughes 3-7-3, hull 4, full
    /// sail`. Any of `wind 6 calm`, `audacity 1 0`, `year 1782`, `turn 5` and `no turn limit` may
    /// come first.
    ///
    /// Otherwise the wind blows toward 4, Audacity is 0 and it is 1778, before carronades. Every
    /// ship holds her fire until she is told not to. A fleet with no admiral is kept in command
    /// from a tender in a far corner.
    pub fn of(text: &str) -> Self {
        let lines = || text.lines().map(str::trim);
        let setting = |name: &str| lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
        let ships = |nation: &'static str| {
            let entries =
                lines().filter_map(move |line| line.strip_prefix(nation)?.strip_prefix(": "));
            entries.map(|entry| entry.split(", ").collect::<Vec<_>>())
        };
        let wind = setting("wind").unwrap_or("4");
        let (toward, speed) = wind.split_once(' ').unwrap_or((wind, "normal"));
        let mut file = format!(
            "game = 'flying-colors'\nid = 'sketch'\ntitle = 'Sketch'\nsheets = 'A'\nanchoring = \
             true\nyear = {}\nwind = {{ toward = {toward}, speed = '{speed}' }}\n{}\n",
            setting("year").unwrap_or("1778"),
            if setting("no turn limit").is_some() { "" } else { "turns = 12" },
        );
        let audacities = setting("audacity").unwrap_or("0 0").split(' ');
        for ((nation, corner), audacity) in
            [("British", "A1034"), ("French", "A7034")].into_iter().zip(audacities)
        {
            let mut entries: Vec<String> = ships(nation).map(|words| entry(&words)).collect();
            match entries.iter_mut().find(|entry| entry.contains("admiral =")) {
                Some(senior) => senior.push_str(", flagship = true"),
                None => entries.push(format!(
                    "name = 'Tender', at = '{corner}/1', counter = 'T 2 1 / T 1 1 / 1', anchored \
                     = true, admiral = 'Commodore 1-1-0', flagship = true"
                )),
            }
            let entries = join(entries.iter().map(|entry| format!("{{ {entry} }}")), ",\n");
            file += &format!(
                "[[fleet]]\nnation = '{nation}'\naudacity = {audacity}\nships = [{entries}]\n"
            );
        }
        let mut board = Scenario::read(&file).unwrap().opening;
        board.turn = setting("turn ").map_or(1, |turn| turn.parse().unwrap());
        board
            .admirals
            .iter_mut()
            .filter(|it| &*it.name == "Commodore")
            .for_each(|it| it.range = 99);
        for words in ships("British").chain(ships("French")) {
            let ship = board.called(words[0].rsplit_once(' ').unwrap().0).id;
            words[1..].iter().for_each(|state| put_in_state(&mut board, ship, state));
        }
        let mut sketch = Self::on(board);
        let Battle { board, books, .. } = &mut sketch.battle;
        for book in books {
            board.ships.iter().for_each(|ship| book.standing_mut(ship.id).hold_fire = true);
        }
        sketch
    }

    /// The opening position.
    pub fn sadras() -> Self {
        Self::on(Scenario::read(file("sadras")).unwrap().opening)
    }

    /// Sadras with the French line brought down to column 29, and Héros abreast of Burford.
    pub fn sadras_at_range_3() -> Self {
        let mut board = Self::sadras().battle.board;
        let abreast = board.called("Burford").berth.bow + Hex(3, -1);
        let way = abreast - board.called("Héros").berth.bow;
        board
            .ships
            .iter_mut()
            .filter(|ship| ship.fleet == FRENCH)
            .for_each(|it| it.berth.bow = it.berth.bow + way);
        Self::on(board)
    }

    pub fn on(board: Board) -> Self {
        Self {
            battle: Battle::new(board),
            plans: Default::default(),
            events: Vec::new(),
            signals_made: false,
        }
    }

    pub fn board(&self) -> &Board {
        &self.battle.board
    }

    pub fn ship(&self, name: &str) -> &Ship {
        self.board().called(name)
    }

    pub fn ship_mut(&mut self, name: &str) -> &mut Ship {
        let id = self.ship(name).id;
        &mut self.battle.board[id]
    }

    pub fn admiral(&self, name: &str) -> &Admiral {
        self.board().admirals.iter().find(|admiral| &*admiral.name == name).unwrap()
    }

    /// Her bow and heading: "A3010/4".
    pub fn lies(&self, name: &str) -> String {
        self.board().lies(name)
    }

    /// Her hull, rigging and marine hits.
    pub fn hits(&self, name: &str) -> (u8, u8, u8) {
        let ship = self.ship(name);
        (ship.hull_hits, ship.rigging_hits, ship.marine_hits)
    }

    pub fn names(&self, ships: &[ShipId]) -> String {
        join(
            ships
                .iter()
                .map(|&ship| &self.board()[ship].name)
                .filter(|name| !name.ends_with("Tender")),
            " ",
        )
    }

    /// Her standing orders, once the signals given have been made.
    pub fn standing(&mut self, name: &str) -> StandingOrders {
        self.step([], |_| ());
        let ship = self.ship(name);
        self.battle.books[ship.holder().index()][ship.id]
    }

    pub fn try_order(&mut self, fleet: FleetId, text: &str) -> Result<(), Refusal> {
        let (view, plan) = (self.battle.lookout_of(fleet), &mut self.plans[fleet.index()]);
        *plan = add_orders::<FlyingColors>(&view, plan.clone(), text)?;
        self.signals_made = false;
        Ok(())
    }

    #[track_caller]
    pub fn british(mut self, text: &str) -> Self {
        self.try_order(BRITISH, text).unwrap();
        self
    }

    #[track_caller]
    pub fn french(mut self, text: &str) -> Self {
        self.try_order(FRENCH, text).unwrap();
        self
    }

    /// The British may not order `text`, and the refusal includes `saying`.
    #[track_caller]
    pub fn refuses(&self, text: &str, saying: &str) {
        let refusal = self.clone().try_order(BRITISH, text).expect_err(text).to_string();
        assert!(refusal.contains(saying), "`{text}` is refused with: {refusal}");
    }

    pub fn read_back(&self, fleet: FleetId) -> String {
        FlyingColors::read_back(&self.battle.lookout_of(fleet), &self.plans[fleet.index()])
    }

    /// Plays part of a turn, which must roll exactly these dice.
    #[track_caller]
    pub fn step<T>(&mut self, dice: impl AsRef<[u32]>, part: impl FnOnce(&mut Turn<'_>) -> T) -> T {
        let mut loaded = Dice::loaded(dice.as_ref().iter().copied());
        let result = self.step_with(&mut loaded, part);
        assert_eq!(loaded.drawn(), dice.as_ref().len(), "dice rolled, in:\n{}", self.log());
        result
    }

    pub fn step_with<T>(&mut self, dice: &mut Dice, part: impl FnOnce(&mut Turn<'_>) -> T) -> T {
        let Battle { board, books, .. } = &mut self.battle;
        let mut turn = Turn { board, books, plans: self.plans.clone(), dice, events: Vec::new() };
        if !std::mem::replace(&mut self.signals_made, true) {
            turn.make_signals();
        }
        let result = part(&mut turn);
        self.events = turn.events;
        self.plans.iter_mut().for_each(|plan| plan.signals.clear());
        result
    }

    #[track_caller]
    pub fn activate(mut self, name: &str, dice: impl AsRef<[u32]>) -> Self {
        let ship = self.ship(name).id;
        self.step(dice, |turn| turn.activate(ship));
        self
    }

    #[track_caller]
    pub fn melee(mut self, dice: impl AsRef<[u32]>) -> Self {
        self.step(dice, |turn| turn.melee());
        self
    }

    #[track_caller]
    pub fn status(mut self, dice: impl AsRef<[u32]>) -> Self {
        self.step(dice, |turn| turn.status());
        self
    }

    /// Sends both sides' orders. Once these dice are used up the rest come from a seed.
    pub fn send(self, dice: impl AsRef<[u32]>) -> Self {
        self.send_with(&mut Dice::loaded(dice.as_ref().iter().copied()))
    }

    pub fn send_seeded(self, game: u64) -> Self {
        let seed = Seed::numbered(game, self.board().turn.into());
        self.send_with(&mut Dice::new(seed, 0))
    }

    fn send_with(mut self, dice: &mut Dice) -> Self {
        self.events = self.battle.play(std::mem::take(&mut self.plans), dice);
        self.signals_made = false;
        self
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().map(|told| &told.event)
    }

    pub fn salvos(&self) -> Vec<&Salvo> {
        self.events()
            .filter_map(|event| if let Event::Fired(salvo) = event { Some(&**salvo) } else { None })
            .collect()
    }

    /// "Héros at Superb", for each broadside in turn.
    pub fn shots(&self) -> Vec<String> {
        self.salvos().iter().map(|salvo| format!("{} at {}", salvo.firer, salvo.target)).collect()
    }

    pub fn log(&self) -> String {
        log(&self.events)
    }

    #[track_caller]
    pub fn logged(self, words: &str) -> Self {
        assert!(self.log().contains(words), "“{words}” is not in:\n{}", self.log());
        self
    }

    /// The headline, and then each line.
    pub fn report(&self) -> Vec<String> {
        self.battle.report(&self.events)
    }
}

fn is_admiral(words: &str) -> bool {
    words.matches('-').count() == 2
}

/// A ship's keys in a scenario file.
fn entry(words: &[&str]) -> String {
    let (name, at) = words[0].rsplit_once(' ').unwrap();
    // A ship with a counter of her own is as long as her place is written.
    let hexes = if at.contains('/') { 1 } else { 2 };
    let keys = words[1..].iter().filter_map(|words| match words {
        _ if is_admiral(words) => Some(format!(", admiral = '{words}'")),
        _ => words.contains('/').then(|| format!(", counter = '{words}', hexes = {hexes}")),
    });
    format!("name = '{name}', at = '{at}'{}", keys.collect::<String>())
}

fn put_in_state(board: &mut Board, id: ShipId, state: &str) {
    let mut tie = |other: &str, kind| {
        let ships = [board.called(other).id, id];
        board.ties.push(Tie { ships, kind });
    };
    match state.split(' ').collect::<Vec<_>>()[..] {
        ["grappled", "to", other] => tie(other, TieKind::Grappled),
        ["fouled", "with", other] => tie(other, TieKind::Fouled),
        ["hull", hits] => board[id].hull_hits = hits.parse().unwrap(),
        ["rigging", hits] => board[id].rigging_hits = hits.parse().unwrap(),
        ["marines", "lost", hits] => board[id].marine_hits = hits.parse().unwrap(),
        ["dismasted"] => (board[id].rigging_hits, board[id].dismasted) = (15, true),
        ["full", "sail"] => board[id].sail = Sail::Full,
        ["on", "fire"] => board[id].burning = true,
        ["anchored"] => board[id].anchored = true,
        ["struck"] => board[id].colours = Colours::Struck,
        ["captured"] => board[id].colours = Colours::Prize(board[id].fleet.enemy()),
        ["retaken"] => board[id].colours = Colours::Prize(board[id].fleet),
        ["sunk"] => board[id].presence = Presence::Sunk { turn: 0 },
        ["exited"] => board[id].presence = Presence::Exited,
        _ => assert!(is_admiral(state) || state.contains('/'), "a ship cannot be “{state}”"),
    }
}
