//! A campaign in play: its battles, the tally after each and the refit before the next.

use serde::{Deserialize, Serialize};

use super::muster;
use super::refit::{Refit, Works};
use super::scenario::{CampaignScenario, Schedule};
use super::squadron::{Hull, Squadron, reserve};
use crate::dice::{Dice, Hope};
use crate::engine::{Addressed, Audience, Game, SeatId};
use crate::games::flying_colors::battle::Battle;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::event::Event;
use crate::games::flying_colors::scenario::Scenario;
use crate::games::flying_colors::ship::{Colours, FleetId, Name};
use crate::games::flying_colors::turn::{losses, victory_points};
use crate::games::flying_colors::umpire::{Draught, draughts};
use crate::games::flying_colors::{FlyingColors, side};

pub const VICTORS_POINTS: u32 = 10;
/// A squadron takes no reinforcement beyond this.
const MOST_SHIPS: usize = 80;

/// The whole state of a campaign.
#[derive(Serialize, Deserialize)]
pub struct War {
    pub record: Record,
    /// The one being fought, or else the last.
    pub battle: Battle,
}

/// A campaign's state apart from the battle in play. All of it is public.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub schedule: Schedule,
    pub squadrons: [Squadron; 2],
    /// One for each battle that has ended.
    pub accounts: Vec<Account>,
    pub stage: Stage,
    /// The two reinforcement tables, by die.
    draughts: [Vec<Draught>; 2],
    /// Of the battles before this one, so that the log and the buttons count on.
    pub turns_before: u32,
    pub phases_before: u32,
}

/// Whether a campaign is in a battle, in a refit or over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Fighting,
    Refitting,
    Over,
}

/// One battle's result and points.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Account {
    pub battle: String,
    pub victor: Option<FleetId>,
    pub entries: [Entry; 2],
    /// The ships that each side lost, unless it was fought before those were counted.
    #[serde(default)]
    pub lost: Option<[usize; 2]>,
}

/// One side's points from one battle, and where they went. What is not spent counts as banked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub earned: u32,
    pub repairs: u32,
    pub rolls: u32,
}

impl Entry {
    pub fn banked(self) -> u32 {
        self.earned.saturating_sub(self.repairs + self.rolls)
    }
}

/// Something that happened in a campaign.
#[derive(Clone, Debug)]
pub enum News {
    /// With its turn in its own battle.
    Battle(Addressed<Event>),
    Tallied {
        nation: Name,
        from_ships: u32,
        is_victor: bool,
        prizes: Vec<Name>,
    },
    /// `dice` has a second for a 9.
    Rolled {
        nation: Name,
        dice: Vec<u8>,
        ships: Vec<Name>,
    },
    Refitted {
        nation: Name,
        entry: Entry,
        scuttled: Vec<Name>,
        joined: Vec<Name>,
    },
    /// One side, or both, had no ship to send.
    Forfeit {
        battle: String,
        victor: Option<Name>,
    },
    Over,
}

impl Record {
    /// The battle being fought or last fought, from 0.
    pub fn nth(&self) -> usize {
        self.accounts.len().saturating_sub((self.stage != Stage::Fighting).into())
    }

    /// Whether the points of this battle are those of the refit in hand.
    pub fn is_unspent(&self, nth: usize) -> bool {
        self.stage == Stage::Refitting && nth == self.nth()
    }

    /// What the fleet has to spend in this refit.
    pub fn points(&self, fleet: FleetId) -> u32 {
        self.accounts.last().map_or(0, |account| account.entries[fleet.index()].earned)
    }

    /// What counts toward the final tally so far.
    pub fn banked(&self, fleet: FleetId) -> u32 {
        let settled = self.accounts.len() - usize::from(self.stage == Stage::Refitting);
        self.accounts[..settled].iter().map(|account| account.entries[fleet.index()].banked()).sum()
    }

    pub fn leader(&self) -> Option<FleetId> {
        FleetId::with_more(|fleet| self.banked(fleet))
    }

    /// The next battle's set-up as it is printed.
    pub fn next_printed(&self) -> Option<Board> {
        Scenario::read(&self.schedule.fixtures.get(self.accounts.len())?.text)
            .ok()
            .map(|it| it.opening)
    }
}

impl War {
    pub fn start(
        scenario: &CampaignScenario,
        seats: &[SeatId],
        dice: &mut Dice,
    ) -> (Self, Vec<Addressed<News>>) {
        let mut first = scenario.first.clone();
        muster::put_under_campaign_rules(&mut first.opening, scenario.schedule.turn_cap);
        let mut squadrons = <[Squadron; 2]>::default();
        for fleet in FleetId::BOTH {
            muster::enrol_newcomers(&first.opening, fleet, &mut squadrons[fleet.index()]);
        }
        let (battle, events) = FlyingColors::start(&first, seats, dice);
        let record = Record {
            schedule: scenario.schedule.clone(),
            squadrons,
            accounts: Vec::new(),
            stage: Stage::Fighting,
            draughts: draughts(),
            turns_before: 0,
            phases_before: 0,
        };
        let mut war = Self { record, battle };
        let news = war.follow(events);
        (war, news)
    }

    fn told(&self, event: News) -> Addressed<News> {
        Addressed {
            turn: self.record.turns_before + self.battle.board.turn,
            audience: Audience::All,
            event,
        }
    }

    /// Passes on what happened in the battle, and tallies it if that has ended it.
    pub fn follow(&mut self, events: Vec<Addressed<Event>>) -> Vec<Addressed<News>> {
        let turns_before = self.record.turns_before;
        let relay = |told: Addressed<Event>| Addressed {
            turn: turns_before + told.turn,
            audience: told.audience,
            event: News::Battle(told),
        };
        let mut news: Vec<_> = events.into_iter().map(relay).collect();
        if self.record.stage == Stage::Fighting && self.battle.board.ending.is_some() {
            news.extend(self.tally().into_iter().map(|event| self.told(event)));
        }
        news
    }

    fn tally(&mut self) -> Vec<News> {
        if self.battle.board.resigned().is_some() {
            self.record.stage = Stage::Over;
            return vec![News::Over];
        }
        let (board, record) = (&mut self.battle.board, &mut self.record);
        let victor = board.ending.and_then(|ending| ending.winner);
        // A ship that has struck is the victor's to tow away. With no victor she goes home.
        for ship in board
            .ships
            .iter_mut()
            .filter(|ship| ship.colours == Colours::Struck && ship.is_on_map())
        {
            ship.colours = Colours::Prize(victor.unwrap_or(ship.fleet));
        }
        let (mut news, mut entries) = (Vec::new(), [Entry::default(); 2]);
        for fleet in FleetId::BOTH {
            let (from_ships, is_victor) = (victory_points(board, fleet), victor == Some(fleet));
            entries[fleet.index()].earned = from_ships + if is_victor { VICTORS_POINTS } else { 0 };
            let squadron = &mut record.squadrons[fleet.index()];
            let prizes = squadron.come_into_port(board, fleet);
            let fixture = record.schedule.fixtures.get(record.accounts.len());
            squadron.expect(fixture.map_or(&[], |fixture| &fixture.reinforcements[fleet.index()]));
            let nation = board.fleet(fleet).nation.clone();
            news.push(News::Tallied { nation, from_ships, is_victor, prizes });
        }
        let (battle, lost) =
            (board.terms.title.to_string(), FleetId::BOTH.map(|it| losses(board, it).lost));
        record.accounts.push(Account { battle, victor, entries, lost: Some(lost) });
        record.stage = if record.accounts.len() < record.schedule.fixtures.len() {
            Stage::Refitting
        } else {
            Stage::Over
        };
        news.extend((record.stage == Stage::Over).then_some(News::Over));
        news
    }

    /// Carries out both refits, and opens the next battle.
    pub fn refit(&mut self, refits: &[Refit; 2], dice: &mut Dice) -> Vec<Addressed<News>> {
        let mut news = Vec::new();
        for fleet in FleetId::BOTH {
            news.extend(self.refit_one(fleet, &refits[fleet.index()], dice));
        }
        while let Some(printed) = self.record.next_printed() {
            for fleet in FleetId::BOTH {
                muster::enrol_newcomers(&printed, fleet, &mut self.record.squadrons[fleet.index()]);
            }
            if self.record.squadrons.iter().all(|squadron| !squadron.ships.is_empty()) {
                let mut news: Vec<_> = news.into_iter().map(|event| self.told(event)).collect();
                let last = &self.battle;
                self.record.turns_before += last.board.turn;
                self.record.phases_before += FlyingColors::standing(last).phase.0;
                self.battle = Battle::new(muster::set_up(
                    &printed,
                    &last.board,
                    &self.record.squadrons,
                    refits,
                ));
                self.record.stage = Stage::Fighting;
                let opening = self.battle.open(dice);
                news.extend(self.follow(opening));
                return news;
            }
            news.push(self.forfeit(&printed));
        }
        self.record.stage = Stage::Over;
        news.into_iter().chain([News::Over]).map(|event| self.told(event)).collect()
    }

    fn forfeit(&mut self, printed: &Board) -> News {
        let victor = FleetId::BOTH
            .into_iter()
            .find(|fleet| !self.record.squadrons[fleet.index()].ships.is_empty());
        let entry = |fleet| Entry {
            earned: if victor == Some(fleet) { VICTORS_POINTS } else { 0 },
            ..Entry::default()
        };
        // Or the ships that it promises would turn up unbidden in a later set-up.
        if let Some(fixture) = self.record.schedule.fixtures.get(self.record.accounts.len()) {
            let squadrons = self.record.squadrons.iter_mut();
            squadrons
                .zip(&fixture.reinforcements)
                .for_each(|(squadron, hulls)| squadron.expect(hulls));
        }
        let battle = printed.terms.title.to_string();
        self.record.accounts.push(Account {
            battle: battle.clone(),
            victor,
            entries: FleetId::BOTH.map(entry),
            lost: Some([0, 0]),
        });
        News::Forfeit { battle, victor: victor.map(|fleet| printed.fleet(fleet).people().into()) }
    }

    fn refit_one(&mut self, fleet: FleetId, refit: &Refit, dice: &mut Dice) -> Vec<News> {
        let (nation, earned) =
            (self.battle.board.fleet(fleet).nation.clone(), self.record.points(fleet));
        let squadron = &mut self.record.squadrons[fleet.index()];
        let works = Works::of(squadron, refit, earned, &self.battle.board.tables);
        for (at, ship) in squadron.ships.iter_mut().enumerate() {
            ship.hull_hits -= works.hull[at];
            ship.rigging_hits -= works.rigging[at];
        }
        let mut scuttled: Vec<_> =
            works.scuttled.iter().rev().map(|&at| squadron.ships.remove(at).name).collect();
        scuttled.reverse();
        // Once the last ship that was promised has come, the points left for rolls are banked.
        let is_promised = !squadron.expected.is_empty();
        let (mut news, mut joined) = (Vec::new(), Vec::new());
        for _ in 0..works.rolls {
            if is_promised && self.record.squadrons[fleet.index()].expected.is_empty() {
                break;
            }
            let (dice, ships) = self.roll(fleet, refit, dice);
            joined.extend(ships.iter().cloned());
            news.push(News::Rolled { nation: nation.clone(), dice, ships });
        }
        let entry = Entry { earned, repairs: works.repairs, rolls: news.len() as u32 };
        if let Some(account) = self.record.accounts.last_mut() {
            account.entries[fleet.index()] = entry;
        }
        news.push(News::Refitted { nation, entry, scuttled, joined });
        news
    }

    /// One point's roll for reinforcements: its dice, and the ships that it brings.
    fn roll(&mut self, fleet: FleetId, refit: &Refit, dice: &mut Dice) -> (Vec<u8>, Vec<Name>) {
        let (board, record) = (&self.battle.board, &mut self.record);
        let (mut thrown, mut draught) = (Vec::new(), Draught::NextTable);
        for (table, number) in record.draughts.iter().zip(1..) {
            if draught == Draught::NextTable {
                let purpose =
                    format!("{} reinforcements, table {number}", board.fleet(fleet).nation);
                let die = dice.of(side(board, fleet).id, Hope::High).d10(purpose);
                draught = table.get(usize::from(die)).copied().unwrap_or(Draught::Scheduled(0));
                thrown.push(die);
            }
        }
        let (mut choice, number) = match draught {
            Draught::Scheduled(ships) => {
                (record.squadrons[fleet.index()].expected.clone(), ships.into())
            }
            Draught::AnyShip => (reserve(board, fleet, &record.squadrons), 1),
            Draught::NextTable => (Vec::new(), 0),
        };
        let rank = |hull: &Hull| {
            refit.wanted.iter().position(|name| hull.is_called(name)).unwrap_or(usize::MAX)
        };
        choice.sort_by_key(|hull| (rank(hull), std::cmp::Reverse(hull.counter.vp)));
        let squadron = &mut record.squadrons[fleet.index()];
        choice.truncate(MOST_SHIPS.saturating_sub(squadron.ships.len()).min(number));
        let names = choice.iter().map(|hull| hull.name.clone()).collect();
        choice.into_iter().for_each(|hull| squadron.enrol(hull));
        (thrown, names)
    }
}
