//! The built-in battles and their special rules, played from their own files with loaded dice.

mod coasts;
mod entering;
mod rivers;
mod special;

use super::helpers::{add_orders, file, log};
use crate::dice::Dice;
use crate::engine::{Addressed, Game, Presentation};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::battle::Battle;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::event::Event;
use crate::games::flying_colors::orders::Plan;
use crate::games::flying_colors::scenario::{BUILT_IN, Scenario};
use crate::games::flying_colors::ship::{FleetId, Presence, Ship};
use crate::games::flying_colors::turn::Turn;

const FIRST: FleetId = FleetId::First;
const SECOND: FleetId = FleetId::Second;

#[derive(Clone)]
struct Trial {
    battle: Battle,
    plans: [Plan; 2],
    /// Those of the last thing played.
    events: Vec<Addressed<Event>>,
}

impl Trial {
    /// With 9s for any opening rolls, so that nothing comes of them.
    fn of(id: &str) -> Self {
        Self::opened(file(id), &[9, 9])
    }

    fn opened(text: &str, dice: &[u32]) -> Self {
        let mut dice = Dice::loaded(dice.iter().copied());
        let (battle, events) = FlyingColors::start(&Scenario::read(text).unwrap(), &[], &mut dice);
        Self { battle, plans: Default::default(), events }
    }

    fn board(&self) -> &Board {
        &self.battle.board
    }

    #[track_caller]
    fn ship(&self, name: &str) -> &Ship {
        self.board().called(name)
    }

    fn with(mut self, name: &str, change: impl FnOnce(&mut Ship)) -> Self {
        let id = self.ship(name).id;
        change(&mut self.battle.board[id]);
        self
    }

    /// Puts her on the map, in her senior admiral's command.
    fn place(self, name: &str, at: &str) -> Self {
        self.with(name, |ship| (ship.berth, ship.presence) = (at.parse().unwrap(), Presence::OnMap))
            .in_command(name)
    }

    fn in_command(mut self, name: &str) -> Self {
        let (id, fleet) = (self.ship(name).id, self.ship(name).fleet);
        let chief = self.board().by_seniority(fleet)[0].id;
        let commands = self.battle.board.commands.iter_mut();
        commands
            .filter(|command| command.admiral == chief)
            .for_each(|command| command.ships.push(id));
        self
    }

    fn on_turn(mut self, turn: u32) -> Self {
        self.battle.board.turn = turn;
        self
    }

    /// "A3010/4".
    fn lies(&self, name: &str) -> String {
        self.board().lies(name)
    }

    fn check(&self, fleet: FleetId, text: &str) -> Result<Plan, String> {
        let (view, plan) = (self.battle.lookout_of(fleet), self.plans[fleet.index()].clone());
        add_orders::<FlyingColors>(&view, plan, text).map_err(|refusal| refusal.why)
    }

    #[track_caller]
    fn order(mut self, fleet: FleetId, text: &str) -> Self {
        let plan = self.check(fleet, text).unwrap();
        self.battle.books[fleet.index()].enter(&self.battle.board, &plan);
        self.plans[fleet.index()] = plan;
        self
    }

    #[track_caller]
    fn refuses(&self, fleet: FleetId, text: &str, saying: &str) {
        let refusal = self.check(fleet, text).expect_err(text);
        assert!(refusal.contains(saying), "{refusal}");
    }

    /// Plays part of a turn, which must roll exactly these dice.
    #[track_caller]
    fn step(mut self, dice: &[u32], part: impl FnOnce(&mut Turn<'_>)) -> Self {
        let mut loaded = Dice::loaded(dice.iter().copied());
        let Battle { board, books, .. } = &mut self.battle;
        let mut turn =
            Turn { board, books, plans: self.plans.clone(), dice: &mut loaded, events: Vec::new() };
        part(&mut turn);
        self.events = turn.events;
        assert_eq!(loaded.drawn(), dice.len(), "dice rolled, in:\n{}", self.log());
        self
    }

    #[track_caller]
    fn activate(self, name: &str, dice: &[u32]) -> Self {
        let id = self.ship(name).id;
        self.step(dice, |turn| turn.activate(id))
    }

    /// Plays out the orders given, with 5s on the dice.
    fn send(mut self) -> Self {
        self.events =
            self.battle.play(std::mem::take(&mut self.plans), &mut Dice::loaded([5; 2000]));
        self
    }

    fn log(&self) -> String {
        log(&self.events)
    }

    #[track_caller]
    fn logged(self, words: &str) -> Self {
        assert!(self.log().contains(words), "“{words}” is not in:\n{}", self.log());
        self
    }

    #[track_caller]
    fn not_logged(self, words: &str) -> Self {
        assert!(!self.log().contains(words), "“{words}” is in:\n{}", self.log());
        self
    }

    /// Who has won, once the end of this turn is checked with no die rolled.
    #[track_caller]
    fn winner(self) -> Option<FleetId> {
        self.step(&[], |turn| turn.check_ending()).board().ending.unwrap().winner
    }
}

#[test]
fn every_battle_keeps_the_rules_of_geometry() {
    assert_eq!(BUILT_IN.len(), 18);
    for text in BUILT_IN {
        let Scenario { id, opening: board, .. } = Scenario::read(text).unwrap();
        let terrain = &board.terms.terrain;
        for ship in &board.ships {
            let (berth, name) = (ship.berth, format!("{id}: {}", ship.name));
            assert_eq!(berth.bow.distance(berth.stern()), u16::from(berth.long), "{name}");
            assert_eq!(board.terms.sheets.contains(berth.bow), ship.is_on_map(), "{name}");
            assert_eq!(terrain.is_ashore(berth) && ship.is_on_map(), ship.is_battery(), "{name}");
            assert!(
                !ship.is_fighting()
                    || ship.is_battery()
                    || berth.hexes().all(|it| terrain.is_deep(it)),
                "{name}"
            );
            let placed = |it: &Ship| !matches!(it.presence, Presence::Awaited(_));
            let mut others =
                board.ships.iter().filter(|it| it.id != ship.id && placed(it) && placed(ship));
            assert!(others.all(|other| other.berth.distance(berth) > 0), "{name}");
        }
    }
}

#[test]
fn every_fleet_has_the_ships_that_its_scenario_lists() {
    let sizes = [
        ("quiberon-bay", [12, 12]),
        ("ushant-1", [30, 30]),
        ("rhode-island", [12, 11]),
        ("saint-lucia", [7, 11]),
        ("grenada", [12, 21]),
        ("moonlight-battle", [12, 11]),
        ("porto-praya", [5, 5]),
        ("fort-royal", [12, 12]),
        ("doggersbank", [7, 7]),
        ("sadras", [9, 12]),
        ("saintes-1", [12, 12]),
        ("saintes-2", [36, 30]),
        ("providien", [11, 12]),
        ("negapatam", [11, 12]),
        ("trincomalee", [12, 12]),
        ("cuddalore", [12, 13]),
        ("san-nicolas", [3, 4]),
        ("jaguari-creek", [11, 8]),
    ];
    for (id, ships) in sizes {
        let board = Scenario::read(file(id)).unwrap().opening;
        assert_eq!(FleetId::BOTH.map(|fleet| board.roster(fleet).count()), ships, "{id}");
    }
}

#[test]
fn every_ship_can_be_ordered_and_aimed_at_by_her_name() {
    for text in BUILT_IN {
        let trial = Trial::opened(text, if text.contains("batteries_on") { &[0] } else { &[9] });
        for ship in &trial.board().ships {
            trial.check(ship.fleet.enemy(), &format!("all: target {}", ship.name)).unwrap();
            let ordered = trial.check(ship.fleet, &format!("{} hold fire", ship.name));
            assert_eq!(
                ordered.ok().map(|plan| plan.signals[0].0.clone()),
                (!ship.is_battery()).then(|| vec![ship.id])
            );
        }
    }
}

#[test]
fn the_manuals_example_is_a_scenario() {
    let page = include_str!("../../../../../docs/gms/flying-colors.md");
    let example = page.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(Scenario::read(example).unwrap().opening.ships.len(), 3);
}

#[test]
fn the_picker_warns_of_abridged_battles() {
    let briefing = FlyingColors::briefing(&Scenario::read(file("quiberon-bay")).unwrap());
    assert_eq!(briefing.tagline, "1759, 12 British v. 12 French, 16 turns (abridged)");
}

#[test]
fn ships_of_one_name_are_told_apart_by_their_nations() {
    let trial = Trial::opened(&file("sadras").replace("\"Eagle\"", "\"Ajax\""), &[]);
    assert_eq!(
        [trial.ship("British Ajax").fleet, trial.ship("French Ajax").fleet],
        [FIRST, SECOND]
    );
    let plan = trial.check(FIRST, "ajax: target ajax").unwrap();
    assert_eq!(plan.signals[0].0, [trial.ship("British Ajax").id]);
    let read_back = FlyingColors::read_back(&trial.battle.lookout_of(FIRST), &plan);
    assert!(read_back.contains("target French Ajax"), "{read_back}");
}

#[test]
fn the_options_that_the_files_describe_can_be_taken() {
    for (id, changes) in [
        ("ushant-1", &[("sheets = \"ABC\"", "sheets = \"ABCD\""), ("C3234/1", "D3034/1")][..]),
        (
            "saintes-2",
            &[
                ("sheets = \"ABC\"", "sheets = \"ABCD\""),
                ("C4234/1", "D7034/1"),
                ("A3101/4", "A1001/4"),
            ],
        ),
        (
            "saint-lucia",
            &[
                ("sheets = \"A\"", "sheets = \"AB\""),
                ("A2134/1", "B2034/1"),
                ("new_pass_every = 5", ""),
            ],
        ),
    ] {
        let text =
            changes.iter().fold(file(id).to_owned(), |text, (from, to)| text.replace(from, to));
        let board = Scenario::read(&text).unwrap().opening;
        let entry = changes[1].1[..5].parse().ok();
        assert!(board.ships.iter().any(|ship| ship.entry() == entry), "{id}");
    }
}

#[test]
fn a_set_up_that_cannot_be_played_is_refused() {
    for (id, right, wrong, cause) in [
        ("saint-lucia", "A1728-1727", "A1105-1104", "would be on land"),
        ("saint-lucia", "at = \"A2613\"", "at = \"A4013\"", "must be on land"),
        ("saint-lucia", "A2134/1", "A2130/1", "at the edge of the map"),
        ("saint-lucia", "known_to = \"British\"", "known_to = \"Dutch\"", "neither fleet"),
        ("saint-lucia", "new_pass_every = 5", "new_pass_every = 0", "1 or more"),
        ("grenada", "A4001/4", "A5501/4", "deep water"),
        ("ushant-1", "entry = \"A4801/4\"", "", "needs `at`"),
        ("ushant-1", "lee_ports_shut", "lee_ports", "unknown field"),
    ] {
        let error = Scenario::read(&file(id).replacen(right, wrong, 1)).err().expect(wrong);
        assert!(error.cause.contains(cause), "{error}");
    }
}
