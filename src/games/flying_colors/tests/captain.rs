//! How well signals are sailed, over whole battles.

use super::helpers::add_orders;
use crate::dice::{Dice, Seed};
use crate::games::flying_colors::battle::Battle;
use crate::games::flying_colors::board::{Board, EndCause};
use crate::games::flying_colors::{FlyingColors, bot};

use crate::games::flying_colors::event::{Event, Fate};
use crate::games::flying_colors::hex::{Berth, Direction};
use crate::games::flying_colors::orders::Plan;
use crate::games::flying_colors::scenario::Scenario;
use crate::games::flying_colors::ship::FleetId::{self, First as BRITISH, Second as FRENCH};

const SADRAS: &str = include_str!("../../../../scenarios/sadras.toml");

struct Sailing {
    battle: Battle,
    dice: Dice,
    events: Vec<Event>,
}

impl Sailing {
    fn sadras(seed: u64) -> Self {
        Self::of(SADRAS, seed)
    }

    /// Sadras with a steady wind, more sea room and no turn limit.
    fn open_sea(seed: u64) -> Self {
        let text = SADRAS.replace("turns = 12", "").replace("\"AB\"", "\"ABCD\"");
        let mut sailing = Self::of(&text, seed);
        std::sync::Arc::make_mut(&mut sailing.battle.board.tables).wind.veer = [0; 10];
        sailing
    }

    fn of(text: &str, seed: u64) -> Self {
        let battle = Battle::new(Scenario::read(text).unwrap().opening);
        Self { battle, dice: Dice::new(Seed::numbered(seed, 0), 0), events: Vec::new() }
    }

    fn board(&self) -> &Board {
        &self.battle.board
    }

    fn plan(&self, fleet: FleetId, orders: &str) -> Plan {
        add_orders::<FlyingColors>(&self.battle.lookout_of(fleet), Plan::default(), orders).unwrap()
    }

    fn turn(&mut self, british: &str, french: &str) -> &mut Self {
        let plans = [self.plan(BRITISH, british), self.plan(FRENCH, french)];
        self.events
            .extend(self.battle.play(plans, &mut self.dice).into_iter().map(|told| told.event));
        self
    }

    fn carry_on(&mut self, turns: usize) -> &mut Self {
        (0..turns).fold(self, |sailing, _| sailing.turn("", ""))
    }

    fn bot(&self, fleet: FleetId) -> String {
        crate::text::join(
            bot::orders(
                self.board(),
                &self.battle.books[fleet.index()],
                crate::engine::SeatId(fleet.index() as u8),
            ),
            ";",
        )
    }

    fn berths(&self, fleet: FleetId) -> Vec<Berth> {
        self.board().fighting(fleet).map(|ship| ship.berth).collect()
    }

    /// One heading, one row of hexes, and no gap that would break a formation.
    #[track_caller]
    fn assert_line_ahead(&self, fleet: FleetId, heading: u8) {
        let heading = Direction::try_from(heading).unwrap();
        let mut berths = self.berths(fleet);
        berths.sort_by_key(|berth| berth.bow.dot(heading.step()));
        let shown = crate::text::join(&berths, "\n");
        assert!(berths.iter().all(|berth| berth.heading == heading), "mixed headings:\n{shown}");
        for pair in berths.windows(2) {
            assert_eq!(heading.step().cross(pair[1].bow - pair[0].bow), 0, "out of line:\n{shown}");
            assert!(pair[0].distance(pair[1]) <= 4, "a gap:\n{shown}");
        }
    }

    fn mishaps(&self) -> usize {
        let is_mishap = |event: &&Event| {
            matches!(event, Event::Befell { fate: Fate::Collided(_) | Fate::Exited, .. })
        };
        self.events.iter().filter(is_mishap).count()
    }
}

#[test]
fn a_line_told_line_is_a_line_ten_turns_later() {
    let mut sailing = Sailing::open_sea(1);
    sailing.turn("all: line", "all: line, full sail").carry_on(9);
    sailing.assert_line_ahead(BRITISH, 4);
    sailing.assert_line_ahead(FRENCH, 4);
    // Ten turns of beating, at 2 MP a turn from B2609.
    assert_eq!(sailing.berths(BRITISH)[0].bow.to_string(), "B2629");
}

#[test]
fn a_line_slows_for_a_ship_that_is_hurt_aloft() {
    let mut sailing = Sailing::open_sea(1);
    sailing.battle.board.ships[3].rigging_hits = 3;
    sailing.carry_on(10).assert_line_ahead(BRITISH, 4);
}

#[test]
fn a_line_passes_a_dismasted_ship_and_closes_up() {
    let mut sailing = Sailing::open_sea(1);
    sailing.battle.board.ships[3].dismasted = true;
    sailing.carry_on(10);
    sailing.battle.board.ships.remove(3);
    sailing.assert_line_ahead(BRITISH, 4);
    assert_eq!(sailing.mishaps(), 0);
}

#[test]
fn a_ship_rejoins_the_line_after_a_ship_order() {
    for seed in 0..5 {
        let mut sailing = Sailing::open_sea(seed);
        sailing.turn("eagle: starboard, ahead 1", "sphinx: tack").carry_on(10);
        sailing.assert_line_ahead(BRITISH, 4);
        sailing.assert_line_ahead(FRENCH, 4);
    }
}

#[test]
fn a_line_that_turns_in_succession_follows_its_leaders_track() {
    for seed in 0..5 {
        let mut sailing = Sailing::open_sea(seed);
        sailing
            .battle
            .board
            .ships
            .iter_mut()
            .for_each(|ship| ship.berth = ship.berth.shifted(Direction::UP, -40));
        sailing.battle.board.ships[9..].iter_mut().for_each(|ship| ship.berth.bow.0 += 16);
        sailing.battle = Battle::new(sailing.battle.board.clone());
        sailing.turn("all: tack in succession, hold fire", "all: hold fire").carry_on(24);
        sailing.assert_line_ahead(BRITISH, 2);
        assert_eq!(sailing.mishaps(), 0);
    }
}

#[test]
fn ships_that_turn_together_keep_their_bearing_and_can_form_line_again() {
    let mut sailing = Sailing::open_sea(1);
    sailing.turn("", "all: starboard together").carry_on(1);
    let berths = sailing.berths(FRENCH);
    assert!(
        berths.iter().all(|berth| berth.heading.number() == 5 && berth.bow.column() == 52 - 1 - 5)
    );
    sailing
        .turn("", "all: port together")
        .turn("", "all: line")
        .carry_on(2)
        .assert_line_ahead(FRENCH, 4);
}

#[test]
fn whatever_the_wind_does_a_fleet_that_carries_on_stays_in_formation_and_on_the_map() {
    for seed in 0..20 {
        let mut sailing = Sailing::sadras(seed);
        sailing.turn("all: hold fire", "all: hold fire").carry_on(9);
        for fleet in FleetId::BOTH {
            let berths = sailing.berths(fleet);
            let widest = berths.windows(2).map(|pair| pair[0].distance(pair[1])).max();
            assert!(widest <= Some(4), "seed {seed}:\n{}", crate::text::join(&berths, "\n"));
        }
        assert_eq!(sailing.mishaps(), 0, "seed {seed}");
    }
}

#[test]
fn a_line_turns_away_from_the_edge_however_long_it_sails() {
    let mut sailing = Sailing::of(&SADRAS.replace("turns = 12", ""), 3);
    sailing.turn("all: hold fire, full sail", "all: hold fire").carry_on(60);
    assert_eq!(sailing.board().on_map().count(), 21);
}

#[test]
fn ships_told_to_engage_close_and_pair_off() {
    for seed in 0..5 {
        let mut sailing = Sailing::open_sea(seed);
        sailing
            .turn("all: hold fire", "all: engage 3, full sail until contact, hold fire")
            .carry_on(7);
        let mut ranges: Vec<_> = sailing
            .berths(FRENCH)
            .iter()
            .map(|&it| sailing.board().enemy_distance(FRENCH, it))
            .collect();
        ranges.sort();
        // The French rear starts 16 rows astern of the British, and beats no faster than they do.
        assert!(ranges[6] <= 4 && ranges[11] <= 16, "seed {seed}: {ranges:?}");
    }
}

#[test]
fn ships_keep_the_range_that_they_are_told_to_engage_at() {
    for range in [2, 3, 5] {
        let mut sailing = Sailing::open_sea(1);
        sailing
            .turn(
                "all: hold fire",
                &format!("van + centre: engage {range}, hold fire; rear: hold fire"),
            )
            .carry_on(11);
        let mut ranges: Vec<_> = sailing.berths(FRENCH)[..8]
            .iter()
            .map(|&it| sailing.board().enemy_distance(FRENCH, it))
            .collect();
        ranges.sort();
        assert!(
            ranges[1] + 1 >= range && ranges[3].abs_diff(range) <= 1,
            "engage {range}: {ranges:?}"
        );
    }
}

#[test]
fn a_fleet_that_withdraws_opens_the_range_and_stays_on_the_map() {
    let mut sailing = Sailing::open_sea(1);
    sailing.turn("all: withdraw", "").carry_on(11);
    assert!(sailing.board().gap() > 26 + 10);
    assert_eq!(sailing.mishaps(), 0);
}

/// Self-play of the same rules by another captain gave: first fire on turn 3, a fleet broken or
/// leaderless in 98% of games at about turn 8.7, and British wins in 78%. The bounds allow for 60
/// games' noise, and for admirals who here escape a lost ship, so that more games reach nightfall.
#[test]
#[ignore = "a balance run: cargo test balance -- --ignored"]
fn balance_bots_fight_sadras_much_as_the_rules_are_known_to_play() {
    const GAMES: u32 = 60;
    let (mut first_fire, mut turns, mut breaks, mut british) = (0, 0, 0, 0);
    for seed in 0..GAMES {
        let mut sailing = Sailing::sadras(seed.into());
        let mut opened = None;
        let ending = loop {
            let orders = FleetId::BOTH.map(|fleet| sailing.bot(fleet));
            opened = opened.or(sailing.turn(&orders[0], &orders[1]).board().last_fire);
            if let Some(ending) = sailing.board().ending {
                break ending;
            }
        };
        first_fire += opened.unwrap();
        turns += sailing.board().turn;
        breaks += u32::from(ending.cause != EndCause::TurnLimit);
        british += u32::from(ending.winner == Some(BRITISH));
    }
    assert!((25..=40).contains(&(10 * first_fire / GAMES)), "{first_fire}");
    assert!((75..=100).contains(&(10 * turns / GAMES)), "{turns}");
    assert!((70..=100).contains(&(100 * breaks / GAMES)), "{breaks}");
    assert!((62..=92).contains(&(100 * british / GAMES)), "{british}");
}
