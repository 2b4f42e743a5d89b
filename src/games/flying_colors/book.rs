//! One fleet's standing orders, which are its only secret.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::board::{Board, CommandKind};
use super::captain::{self, Formation, Hindrance, Passing};
use super::hex::{Direction, Hexes};
use super::orders::{Course, Manner, Plan, SailOrder, Signal, Third, division};
use super::ship::{AdmiralId, FleetId, Ship, ShipId};
use super::tables::{Aim, Tables};
use super::turn::command;
use crate::engine::SeatId;

const USUAL_FIRE_RANGE: Hexes = 5;
/// The range at which a ship fights when her tactic names none, or has lost its object.
pub const CLOSE_ACTION: Hexes = 2;
/// Beyond this the French aim high unless told otherwise.
pub const FRENCH_HULL_RANGE: Hexes = 3;

/// One fleet's standing orders.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Book {
    pub fleet: FleetId,
    /// For every ship on the board, since any of the enemy's may become a prize.
    ships: Vec<StandingOrders>,
    pub formations: Vec<Formation>,
    pub move_first: bool,
    /// The fleet gives up a campaign's battle at the end of this turn.
    pub concedes: bool,
    pub leads: BTreeMap<AdmiralId, CommandKind>,
    /// The seats whose `until contact` stands.
    #[serde(default)]
    pub running_on: BTreeSet<SeatId>,
    /// Set while the ships that engage are passing down a line that met them head on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passing: Option<Passing>,
}

/// One ship's standing orders.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandingOrders {
    pub conduct: Conduct,
    pub sail: SailOrder,
    pub hold_fire: bool,
    /// `None` is the nation's habit.
    pub aim: Option<Aim>,
    pub within: Hexes,
    pub target: Option<ShipId>,
    pub board: bool,
    /// At the alternating pace, play stops for her orders when she is out of command.
    pub ask: bool,
}

/// How a ship steers when she has no order of her own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Conduct {
    /// She keeps her place in one of the book's formations.
    KeepStation,
    Engage(Hexes),
    KeepAway(Hexes),
    Withdraw {
        off_the_map: bool,
    },
    Attack(Third, Hexes),
    Break {
        at: Option<ShipId>,
        /// The way along the enemy's line that has its far side to starboard.
        axis: Direction,
    },
    Rake(Option<ShipId>),
    Double(ShipId),
    Cover(ShipId),
    /// She keeps her place in a formation, whose heading is chosen afresh each turn.
    WeatherGauge,
    Parallel(Hexes),
}

impl Conduct {
    /// She is seeking a fight.
    pub fn attacks(self) -> bool {
        use Conduct::{KeepAway, KeepStation, WeatherGauge, Withdraw};
        !matches!(self, KeepStation | KeepAway(_) | Withdraw { .. } | WeatherGauge)
    }

    /// What a ship of `fleet` goes on to, if the ships that this names are out of the fight.
    fn after_losses(self, board: &Board, fleet: FleetId) -> Self {
        let standing = |ship: Option<ShipId>| ship.filter(|&ship| !board[ship].is_lost());
        match self {
            Self::Attack(third, range)
                if division(board, fleet.enemy(), third.index()).all(Ship::is_lost) =>
            {
                Self::Engage(range)
            }
            Self::Break { at, axis } => Self::Break { at: standing(at), axis },
            Self::Rake(enemy) => Self::Rake(standing(enemy)),
            Self::Double(enemy) if board[enemy].is_lost() => Self::Engage(CLOSE_ACTION),
            Self::Cover(friend) if !board.manned(fleet).any(|ship| ship.id == friend) => {
                Self::Engage(CLOSE_ACTION)
            }
            unchanged => unchanged,
        }
    }
}

impl StandingOrders {
    /// Whether she fires at this enemy rather than at another.
    pub fn prefers(&self, enemy: ShipId) -> bool {
        match self.conduct {
            Conduct::Double(named) | Conduct::Rake(Some(named)) => named == enemy,
            _ => self.target == Some(enemy),
        }
    }

    pub fn aim_at(&self, board: &Board, fleet: FleetId, target: &Ship, range: Hexes) -> Aim {
        let high = aims_high(board, fleet) && range > FRENCH_HULL_RANGE && !target.dismasted;
        self.aim.unwrap_or(if high { Aim::Rigging } else { Aim::Hull })
    }

    /// Takes in any signal but a course, which [`Book::set_course`] gives to several ships at once.
    fn take(&mut self, signal: &Signal) {
        match signal {
            Signal::Course(_) => {}
            Signal::Sail(sail) => self.sail = *sail,
            Signal::Fire(fire) => {
                let is_at_will = fire.aim.is_none() && fire.within.is_none();
                self.aim = if is_at_will { None } else { fire.aim.or(self.aim) };
                (self.hold_fire, self.within) = (false, fire.within.unwrap_or(self.within));
            }
            Signal::HoldFire => self.hold_fire = true,
            Signal::Target(target) => self.target = target.as_ref().map(|target| target.id),
            Signal::Board(board) => self.board = *board,
            Signal::Ask(ask) => self.ask = *ask,
        }
    }
}

pub fn aims_high(board: &Board, fleet: FleetId) -> bool {
    board.fleet(fleet).nation.eq_ignore_ascii_case("French")
}

impl Index<ShipId> for Book {
    type Output = StandingOrders;

    fn index(&self, ship: ShipId) -> &StandingOrders {
        &self.ships[usize::from(ship.0)]
    }
}

impl Book {
    pub fn opening(board: &Board, fleet: FleetId) -> Self {
        let standing = |ship: &Ship| StandingOrders {
            conduct: if ship.fleet == fleet {
                Conduct::KeepStation
            } else {
                Conduct::Withdraw { off_the_map: false }
            },
            sail: SailOrder::Plain,
            hold_fire: false,
            aim: None,
            within: if ship.is_battery() { Tables::LONGEST_RANGE } else { USUAL_FIRE_RANGE },
            target: None,
            board: false,
            ask: false,
        };
        Self {
            fleet,
            ships: board.ships.iter().map(standing).collect(),
            formations: Formation::as_deployed(board, fleet),
            move_first: true,
            concedes: false,
            leads: BTreeMap::new(),
            running_on: BTreeSet::new(),
            passing: None,
        }
    }

    /// Whether the seat lets turns run on, once it has sent this plan.
    pub fn runs_on(&self, seat: SeatId, plan: &Plan) -> bool {
        plan.until_contact || (!plan.one_turn && self.running_on.contains(&seat))
    }

    /// Gives the opening orders to ships that a GM has added.
    pub fn enrol_newcomers(&mut self, board: &Board) {
        let known = self.ships.len();
        self.ships.extend(Self::opening(board, self.fleet).ships.into_iter().skip(known));
    }

    pub fn standing_mut(&mut self, ship: ShipId) -> &mut StandingOrders {
        &mut self.ships[usize::from(ship.0)]
    }

    pub fn formation_of(&self, ship: ShipId) -> Option<&Formation> {
        self.formations.iter().find(|formation| formation.ships.contains(&ship))
    }

    /// Enters a plan's signals. Where two name one ship the narrower wins, and then the later.
    pub fn enter(&mut self, board: &Board, plan: &Plan) {
        let mut signals: Vec<_> = plan.signals.iter().collect();
        signals.sort_by_key(|(ships, _)| Reverse(ships.len()));
        for (place, (ships, signal)) in signals.iter().enumerate() {
            if let Signal::Course(course) = signal {
                let overruled = |ship: &ShipId| {
                    signals[place + 1..].iter().any(|(ships, later)| {
                        matches!(later, Signal::Course(_)) && ships.contains(ship)
                    })
                };
                let ships: Vec<ShipId> =
                    ships.iter().copied().filter(|ship| !overruled(ship)).collect();
                self.set_course(board, &ships, course);
            }
            ships.iter().for_each(|&ship| self.standing_mut(ship).take(signal));
        }
        self.move_first = plan.move_first.unwrap_or(self.move_first);
        self.concedes |= plan.concedes;
        for (&admiral, &kind) in &plan.leads {
            match kind {
                Some(kind) => self.leads.insert(admiral, kind),
                None => self.leads.remove(&admiral),
            };
        }
    }

    fn set_course(&mut self, board: &Board, ships: &[ShipId], course: &Course) {
        let conduct = match *course {
            Course::Line => {
                self.form_line(board, ships, true);
                Conduct::KeepStation
            }
            Course::Turn(turn, Manner::InSuccession) => {
                if let Some(line) = self.form_line(board, ships, false) {
                    let now = line
                        .ships
                        .first()
                        .map_or(line.heading, |&leader| board[leader].berth.heading);
                    line.heading = turn.heading(board, now).unwrap_or(line.heading);
                }
                Conduct::KeepStation
            }
            Course::Turn(turn, Manner::Together) => {
                self.detach(ships);
                let new = |ship: ShipId| {
                    let now = board[ship].berth.heading;
                    turn.heading(board, now).unwrap_or(now)
                };
                for heading in Direction::ALL {
                    let turning: Vec<ShipId> =
                        ships.iter().copied().filter(|&ship| new(ship) == heading).collect();
                    self.formations.extend(
                        (!turning.is_empty()).then(|| Formation::together(board, turning, heading)),
                    );
                }
                Conduct::KeepStation
            }
            Course::Engage(range) => Conduct::Engage(range),
            Course::KeepAway(range) => Conduct::KeepAway(range),
            Course::Withdraw { off_the_map } => Conduct::Withdraw { off_the_map },
            Course::Attack(third, range) => Conduct::Attack(third, range),
            Course::Break(ref at) => Conduct::Break {
                at: at.as_ref().map(|ship| ship.id),
                axis: self.axis_to_break(board, ships),
            },
            Course::Rake(ref enemy) => Conduct::Rake(enemy.as_ref().map(|ship| ship.id)),
            Course::Double(ref enemy) => return self.double(board, ships, enemy.id),
            Course::Cover(ref friend) => {
                let others = Vec::from_iter(ships.iter().copied().filter(|&it| it != friend.id));
                return self.set_conduct(&others, Conduct::Cover(friend.id));
            }
            Course::WeatherGauge => {
                self.set_conduct(ships, Conduct::WeatherGauge);
                let heading = captain::commonest_heading(board, ships.iter().map(|&it| &board[it]));
                let together = || Formation::together(board, ships.to_vec(), heading);
                return self.formations.extend((!ships.is_empty()).then(together));
            }
            Course::Parallel(range) => Conduct::Parallel(range),
        };
        self.set_conduct(ships, conduct);
    }

    pub fn set_conduct(&mut self, ships: &[ShipId], conduct: Conduct) {
        if conduct != Conduct::KeepStation {
            self.detach(ships);
        }
        for &ship in ships {
            self.standing_mut(ship).conduct = conduct;
        }
    }

    /// The signal made again does not send ships back, until all of them are through.
    fn axis_to_break(&self, board: &Board, ships: &[ShipId]) -> Direction {
        let begun = ships.iter().find_map(|&ship| match self[ship].conduct {
            Conduct::Break { axis, .. } if !captain::is_through(board, &board[ship], axis) => {
                Some(axis)
            }
            _ => None,
        });
        begun.unwrap_or_else(|| captain::axis_to_break(board, self.fleet, ships))
    }

    /// The two that would double this enemy, and the others: first those that are doing so, and
    /// then the nearest.
    pub fn pair_to_double(
        &self,
        board: &Board,
        ships: &[ShipId],
        enemy: ShipId,
    ) -> [Vec<ShipId>; 2] {
        let mut ships = ships.to_vec();
        ships.sort_by_key(|&id| {
            let ship = &board[id];
            let is_unfit = ship.dismasted || ship.anchored || ship.aground.is_some();
            let is_new = self[id].conduct != Conduct::Double(enemy);
            (is_unfit, is_new, ship.berth.distance(board[enemy].berth))
        });
        let others = ships.split_off(ships.len().min(2));
        [ships, others]
    }

    /// An enemy has two sides, so two ships double her.
    fn double(&mut self, board: &Board, ships: &[ShipId], enemy: ShipId) {
        let [pair, others] = self.pair_to_double(board, ships, enemy);
        self.set_conduct(&pair, Conduct::Double(enemy));
        self.set_conduct(&others, Conduct::Engage(CLOSE_ACTION));
    }

    /// Puts these ships in one line. If they are in one already it keeps its order and its track.
    /// With `rejoin`, ships that are not go back to the fleet's longest line.
    fn form_line(
        &mut self,
        board: &Board,
        ships: &[ShipId],
        rejoin: bool,
    ) -> Option<&mut Formation> {
        if ships.is_empty() {
            return None;
        }
        let lines =
            || self.formations.iter().enumerate().filter(|(_, formation)| formation.is_line());
        let holding_all =
            lines().find(|(_, line)| ships.iter().all(|ship| line.ships.contains(ship)));
        let line = match holding_all {
            Some((place, _)) if rejoin => return self.formations.get_mut(place),
            Some((_, line)) => line.part(ships),
            None => {
                let others = |line: &Formation| {
                    line.ships.iter().filter(|ship| !ships.contains(ship)).count()
                };
                let longest = lines().map(|(_, line)| line).max_by_key(|line| others(line));
                match longest.filter(|line| rejoin && others(line) > 0) {
                    Some(line) => line.joined_by(ships),
                    None => Formation::line(board, ships),
                }
            }
        };
        self.detach(&line.ships);
        self.formations.push(line);
        self.formations.last_mut()
    }

    pub fn detach(&mut self, ships: &[ShipId]) {
        for formation in &mut self.formations {
            formation.ships.retain(|ship| !ships.contains(ship));
        }
        self.formations.retain(|formation| !formation.ships.is_empty());
    }

    /// Strikes lost ships out of the book. One that is retaken keeps clear of the enemy.
    pub fn strike_out_losses(&mut self, board: &Board) {
        let gone =
            board.ids(|ship| ship.is_lost() && !(ship.is_manned() && ship.holder() == self.fleet));
        self.detach(&gone);
        for &ship in &gone {
            self.standing_mut(ship).conduct = Conduct::Withdraw { off_the_map: false };
        }
        for standing in &mut self.ships {
            standing.target = standing.target.filter(|&target| !board[target].is_lost());
            standing.conduct = standing.conduct.after_losses(board, self.fleet);
        }
    }

    /// Reviews each formation, and returns those that had to change heading.
    pub fn review(&mut self, board: &Board) -> Vec<(Vec<ShipId>, Hindrance, Direction)> {
        self.passing = Passing::review(board, self);
        for place in 0..self.formations.len() {
            let first = self.formations[place].ships.first();
            if first.is_some_and(|&ship| self[ship].conduct == Conduct::WeatherGauge) {
                self.formations[place].work_to_windward(board, self.fleet);
            }
        }
        let hindered = self.formations.iter_mut().filter_map(|formation| {
            let hindrance = formation.review(board)?;
            Some((formation.ships.clone(), hindrance, formation.heading))
        });
        hindered.collect()
    }

    /// Forms this fleet's commands afresh, unless the turn is under way.
    pub fn form_commands(&self, board: &mut Board) {
        if board.round.is_some() {
            return;
        }
        let commands =
            command::form(board, self.fleet, |admiral| self.leads.get(&admiral).copied());
        let admirals = &board.admirals;
        board
            .commands
            .retain(|command| admirals[usize::from(command.admiral.0)].fleet != self.fleet);
        board.commands.extend(commands);
        board.commands.sort_by_key(|command| command.admiral);
    }

    /// The line that `ship` leads, for her move to be laid down in.
    pub fn line_led_by(&self, board: &Board, ship: ShipId) -> Option<usize> {
        self.formations.iter().position(|formation| formation.leader(board) == Some(ship))
    }
}
