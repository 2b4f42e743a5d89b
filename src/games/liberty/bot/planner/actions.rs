//! What an army could do with its actions, and a quick way to spend them well.

use std::cmp::Reverse;

use super::appraisal::Appraisal;
use super::atlas::Route;
use super::prices::{Deployment, sum, troops};
use super::weights::{STRAGGLE, TRIFLE};
use crate::games::liberty::board::Stage;
use crate::games::liberty::bot::likely_places;
use crate::games::liberty::bot::troops::Troops;
use crate::games::liberty::force::{Block, Force};
use crate::games::liberty::orders::Plan;
use crate::games::liberty::rules::movement::{Mover, sails};
use crate::games::liberty::rules::{combat, supply};
use crate::games::liberty::setup::{ByHex, Card, Hex, Kind, Pile, Post};

const MOST_IN_A_GROUP: usize = 4;

/// Some of a force's blocks, as a bit for each place in its list.
type Group = u64;

/// One thing to do with some blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Action {
    pub means: Means,
    pub to: Hex,
}

/// How blocks get to where an [`Action`] takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Means {
    /// `route` is its place in the atlas's list.
    Land {
        from: Hex,
        route: u16,
        group: Group,
    },
    Sea {
        from: Hex,
        group: Group,
    },
    Draw {
        pile: Pile,
        count: u8,
    },
}

impl Action {
    pub fn from(self) -> Option<Hex> {
        match self.means {
            Means::Land { from, .. } | Means::Sea { from, .. } => Some(from),
            Means::Draw { .. } => None,
        }
    }

    fn group(self) -> Group {
        match self.means {
            Means::Land { group, .. } | Means::Sea { group, .. } => group,
            Means::Draw { .. } => 0,
        }
    }
}

/// An action that is open, and what it would change.
#[derive(Clone, Copy)]
struct Choice {
    action: Action,
    leaving: Troops,
    arriving: Troops,
    /// What the hex that is left, and the one that is entered, would gain.
    gains: [f32; 2],
}

/// An army's actions so far, or its regroups, and those that are still open to it.
#[derive(Clone)]
pub struct Spending<'a> {
    appraisal: &'a Appraisal<'a>,
    force: &'a Force,
    own: ByHex<Troops>,
    values: ByHex<f32>,
    choices: Vec<Choice>,
    /// The actions that are still to be spent.
    left: u8,
    pub taken: Vec<Action>,
    pub plan: Plan,
    /// What they have added to the appraisal.
    pub gain: f32,
}

impl<'a> Spending<'a> {
    pub fn new(appraisal: &'a Appraisal<'a>, force: &'a Force) -> Self {
        let (board, setup) = (appraisal.board, &*appraisal.board.setup);
        let (own, mut values) = (Deployment::of(setup, force).map, ByHex::filled(setup, 0.0));
        setup.hexes().for_each(|hex| values[hex] = appraisal.value(hex, own[hex]));
        let left = if let Some(Card::Action(value)) = board.card(force.army) { value } else { 0 };
        let (choices, taken, plan) = (Vec::with_capacity(128), Vec::new(), Plan::default());
        let mut spending =
            Self { appraisal, force, own, values, choices, left, taken, plan, gain: 0.0 };
        if let Stage::Regroup(_, from) = board.stage {
            spending.list_marches(from);
            return spending;
        }
        for from in setup.hexes().filter(|&hex| board.holds(force.army, hex)) {
            spending.list_marches(from);
            if setup[from].port {
                spending.list_voyages(from);
            }
        }
        Pile::ALL
            .into_iter()
            .filter(|_| board.second_year())
            .for_each(|it| spending.list_draws(it));
        spending
    }

    fn is_regroup(&self) -> bool {
        matches!(self.appraisal.board.stage, Stage::Regroup(..))
    }

    fn members(&self, group: Group) -> impl Iterator<Item = &'a Block> + Clone + use<'a> {
        let (blocks, rest) =
            (&self.force.blocks, |&left: &Group| Some(left & left.wrapping_sub(1)));
        let lefts = std::iter::successors(Some(group), rest).take_while(|&left| left != 0);
        lefts.map(|left| &blocks[left.trailing_zeros() as usize])
    }

    /// Each block in a hex that is `wanted`, as a group of one, the best first.
    fn ranked(&self, hex: Hex, wanted: impl Fn(&Block) -> bool) -> Vec<Group> {
        let (blocks, setup) = (&self.force.blocks, &*self.appraisal.board.setup);
        let is_here = |&nth: &usize| blocks[nth].hex() == Some(hex) && wanted(&blocks[nth]);
        let mut here: Vec<Group> = (0..blocks.len()).filter(is_here).map(|nth| 1 << nth).collect();
        here.sort_by_key(|it| Reverse(blocks[it.trailing_zeros() as usize].firepower(setup)));
        here
    }

    /// How many blocks in a hex are not pinned.
    fn free(&self, hex: Hex) -> usize {
        let (counts, army) = (self.appraisal.board.counts[hex], self.force.army);
        counts[army].saturating_sub(counts[army.enemy()]).into()
    }

    fn gain_at(&self, hex: Hex, troops: Troops) -> f32 {
        self.appraisal.value(hex, self.own[hex] + troops) - self.values[hex]
    }

    /// The best few blocks, the worst few, and each alone.
    fn list_marches(&mut self, from: Hex) {
        let setup = &*self.appraisal.board.setup;
        let here = self.ranked(from, |block| setup[block.id].kind != Kind::Warship);
        for size in 1..=here.len().min(self.free(from)).min(MOST_IN_A_GROUP) {
            for (nth, blocks) in here.windows(size).enumerate() {
                if size == 1 || nth == 0 || nth + size == here.len() {
                    self.list_routes(from, blocks.iter().sum());
                }
            }
        }
    }

    fn list_routes(&mut self, from: Hex, group: Group) {
        let (board, setup) = (self.appraisal.board, &*self.appraisal.board.setup);
        let (army, members) = (self.force.army, self.members(group));
        let is_indian = |block: &Block| setup[block.id].kind == Kind::Indian;
        let reach = |it: &Block| setup[it.id].moves + u8::from(it.strength > 1 && !is_indian(it));
        let reach = members.clone().map(reach).min().unwrap_or(0);
        let leaving = sum(setup, members.clone());
        let (left_behind, mut last) = (self.gain_at(from, leaving * -1.0), from);
        let (is_wild, is_regroup) = (members.clone().any(is_indian), self.is_regroup());
        let is_open = |route: &Route| {
            let is_barred = |&hex: &Hex| is_wild && !setup[hex].wild || board.storm_bars(army, hex);
            let is_held = |&hex: &Hex| board.holds(army.enemy(), hex);
            route.length <= reach
                && u32::from(route.limit) >= group.count_ones()
                && !route.path[1..].iter().any(is_barred)
                && !route.via().iter().any(is_held)
                && (!is_regroup || route.via().is_empty() && !is_held(&route.to))
        };
        for (route, nth) in self.appraisal.atlas.routes[from].iter().zip(0..) {
            if route.to == last || !is_open(route) {
                continue;
            }
            let forced = members.clone().filter(|it| route.length > setup[it.id].moves);
            let straggle = |it: &Block| troops(setup, it) * (-STRAGGLE / f32::from(it.strength));
            let arriving = forced.map(straggle).fold(leaving, |sum, lost| sum + lost);
            let arriving = Troops { blocks: leaving.blocks, leaders: leaving.leaders, ..arriving };
            last = route.to;
            let action = Action { means: Means::Land { from, route: nth, group }, to: route.to };
            let gains = [left_behind, self.gain_at(route.to, arriving)];
            self.choices.push(Choice { action, leaving, arriving, gains });
        }
    }

    /// Each block alone, and a warship with the best few.
    fn list_voyages(&mut self, from: Hex) {
        let (board, setup) = (self.appraisal.board, &*self.appraisal.board.setup);
        let is_ship = |block: &Block| setup[block.id].kind == Kind::Warship;
        let ships = self.ranked(from, is_ship);
        let others = self.ranked(from, |block| sails(setup, block.id) && !is_ship(block));
        let escorted = ships.iter().take(1).flat_map(|ship| {
            (1..=others.len().min(2)).map(|size| *ship + others[..size].iter().sum::<Group>())
        });
        let most = self.free(from).min(self.left.into());
        for group in ships.iter().chain(&others).copied().chain(escorted) {
            let (army, leaving) = (self.force.army, sum(setup, self.members(group)));
            let has_ship = ships.iter().any(|ship| ship & group != 0);
            for to in setup.ports().filter(|&to| to != from && group.count_ones() as usize <= most)
            {
                if board.control(to) == Some(army) || has_ship && !board.storm_bars(army, to) {
                    self.offer(Action { means: Means::Sea { from, group }, to }, leaving, leaving);
                }
            }
        }
    }

    fn list_draws(&mut self, pile: Pile) {
        let (board, army) = (self.appraisal.board, self.force.army);
        let waiting = self.force.blocks.iter().filter(|block| block.post == Post::Pile(pile));
        let waiting = sum(&board.setup, waiting);
        if !waiting.any() {
            return;
        }
        for to in likely_places(board, army, pile) {
            for count in 1..=self.left.min(waiting.blocks as u8) {
                let arriving = waiting * (f32::from(count) / waiting.blocks);
                self.offer(
                    Action { means: Means::Draw { pile, count }, to },
                    Troops::default(),
                    arriving,
                );
            }
        }
    }

    fn offer(&mut self, action: Action, leaving: Troops, arriving: Troops) {
        let left_behind = action.from().map_or(0.0, |from| self.gain_at(from, leaving * -1.0));
        let gains = [left_behind, self.gain_at(action.to, arriving)];
        self.choices.push(Choice { action, leaving, arriving, gains });
    }

    fn cost(&self, action: Action) -> u8 {
        match action.means {
            Means::Land { from, .. } => {
                let is_same = |it: &Action| matches!(it.means, Means::Land { from: other, .. } if other == from);
                u8::from(!self.is_regroup() && !self.taken.iter().any(is_same))
            }
            Means::Sea { group, .. } => group.count_ones() as u8,
            Means::Draw { count, .. } => count,
        }
    }

    /// Each action that can be paid for, with its gain for each action spent.
    pub fn open(&self) -> impl Iterator<Item = (Action, f32)> {
        self.choices.iter().filter_map(|choice| {
            let (cost, [here, there]) = (self.cost(choice.action), choice.gains);
            (cost <= self.left).then(|| (choice.action, (here + there) / f32::from(cost).max(0.5)))
        })
    }

    /// Spends what is left, the best first.
    pub fn finish(mut self) -> Self {
        loop {
            let worthwhile = self.open().filter(|&(_, gain)| gain > TRIFLE);
            let Some((best, _)) = worthwhile.max_by(|a, b| a.1.total_cmp(&b.1)) else {
                return self;
            };
            self.take(best);
        }
    }

    /// Adds an action, if it is open and the rules allow it.
    pub fn take(&mut self, action: Action) -> bool {
        let Some(place) = self.choices.iter().position(|it| it.action == action) else {
            return false;
        };
        let (choice, cost) = (self.choices[place], self.cost(action));
        if cost > self.left || !self.write(action) {
            self.choices.swap_remove(place);
            return false;
        }
        self.left -= cost;
        self.gain += choice.gains[0] + choice.gains[1];
        self.taken.push(action);
        let changes = [(action.from(), choice.leaving * -1.0), (Some(action.to), choice.arriving)];
        for (hex, troops) in changes.into_iter().filter_map(|(hex, it)| Some((hex?, it))) {
            self.own[hex] = self.own[hex] + troops;
            self.values[hex] = self.appraisal.value(hex, self.own[hex]);
        }
        let is_changed = |hex: &Hex| *hex == action.to || Some(*hex) == action.from();
        let mut choices = std::mem::take(&mut self.choices);
        choices.retain(|it| {
            it.action.group() & action.group() == 0 && self.cost(it.action) <= self.left
        });
        for choice in &mut choices {
            if let Some(from) = choice.action.from().filter(is_changed) {
                choice.gains[0] = self.gain_at(from, choice.leaving * -1.0);
            }
            if is_changed(&choice.action.to) {
                choice.gains[1] = self.gain_at(choice.action.to, choice.arriving);
            }
        }
        self.choices = choices;
        true
    }

    /// Puts an action in the plan. False, with nothing changed, if the rules bar it.
    fn write(&mut self, action: Action) -> bool {
        let (board, army, to) = (self.appraisal.board, self.force.army, action.to);
        let (from, route) = match action.means {
            Means::Draw { pile, count } => {
                let drawn = self.plan.draws.iter().filter(|(from, _)| *from == pile).count();
                let is_enough = drawn + usize::from(count) <= board.pile(army, pile);
                let at = Some(to).filter(|_| supply::is_placed_unseen(army, pile));
                self.plan.draws.extend((0..count).filter(|_| is_enough).map(|_| (pile, at)));
                return is_enough;
            }
            Means::Land { .. } if self.is_regroup() => return self.write_regroup(action),
            Means::Land { from, route, .. } => {
                (from, Some(&self.appraisal.atlas.routes[from][usize::from(route)]))
            }
            Means::Sea { from, .. } => (from, None),
        };
        let (members, before) = (self.members(action.group()), self.plan.moves.len());
        let is_ship = |block: &&Block| board.setup[block.id].kind == Kind::Warship;
        for block in members.clone().filter(is_ship).chain(members.filter(|it| !is_ship(it))) {
            let mover = Mover { board, block, from, others: &self.plan.moves };
            match route.map_or_else(|| mover.sail(to), |route| mover.walk(&route.path, true)) {
                Ok(step) => self.plan.moves.push(step),
                Err(_) => {
                    self.plan.moves.truncate(before);
                    return false;
                }
            }
        }
        true
    }

    fn write_regroup(&mut self, action: Action) -> bool {
        let (board, members) = (self.appraisal.board, self.members(action.group()));
        let gone = self.taken.iter().flat_map(|it| self.members(it.group()).map(|_| it.to));
        let mut crossed: Vec<Hex> = gone.collect();
        let fits = members.clone().all(|block| {
            let exits = board.fighting().map(|it| combat::regroups(board, it, block, &crossed));
            crossed.push(action.to);
            exits.is_some_and(|exits| exits.contains(&combat::Exit::Land(action.to)))
        });
        if fits {
            let told =
                self.plan.instructions.get_or_insert_with(|| self.force.instructions.clone());
            members
                .for_each(|it| told.blocks.entry(it.id).or_default().regroup_to = Some(action.to));
        }
        fits
    }

    pub fn is_attack(&self, action: Action) -> bool {
        self.appraisal.board.holds(self.force.army.enemy(), action.to)
    }

    /// Whether it attacks twice its number of blocks, with next to no chance.
    pub fn is_forlorn(&self) -> bool {
        let (board, enemy) = (self.appraisal.board, self.force.army.enemy());
        self.taken.iter().map(|action| action.to).any(|hex| {
            board.battle(hex).is_none()
                && f32::from(board.counts[hex][enemy]) > 2.0 * self.own[hex].blocks - 0.5
                && self.appraisal.chance(hex, self.own[hex]) < 0.15
        })
    }
}
