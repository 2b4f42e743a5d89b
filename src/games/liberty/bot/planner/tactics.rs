//! The answers that are worth trying to each question that the game asks.

use std::rc::Rc;

use super::actions::{Action, Spending};
use super::appraisal::Appraisal;
use super::atlas::Atlas;
use super::guess::guess;
use super::prices::Deployment;
use super::weights::result;
use super::{habits, pick};
use crate::dice::Dice;
use crate::engine::planner::plan_of;
use crate::games::liberty::Liberty;
use crate::games::liberty::board::{Approach, Board, Stage};
use crate::games::liberty::bot::parley;
use crate::games::liberty::force::{Block, Force, Stance, View};
use crate::games::liberty::orders::{Act, Deed, Order, Plan};
use crate::games::liberty::rules::movement::{Move, Pace};
use crate::games::liberty::rules::winter::{self, Fate};
use crate::games::liberty::rules::{combat, supply};
use crate::games::liberty::setup::{Army, Card, Hex, Post};

/// How many guesses make the picture of the enemy from which tactics are drawn up.
const GUESSES: usize = 8;
/// The head start of the answer that habit would give, in the appraisal's points.
const HABIT: f32 = 0.5;

/// One answer to the question that is being asked.
pub struct Answer {
    pub orders: Vec<Order>,
    pub plan: Plan,
    /// Any moves, draws or regroups that it was made from.
    actions: Vec<Action>,
    /// What is added to its trials' result, for how good it looks untried.
    pub preference: f32,
}

/// The answers that a seat could give, drawn up from its view.
pub struct Answers<'a> {
    view: &'a View,
    board: &'a Board,
    force: &'a Force,
    /// Some guesses at the enemy.
    enemies: Vec<Force>,
    /// What goes with any answer.
    routine: Vec<Order>,
}

impl<'a> Answers<'a> {
    /// `None` for a viewer who is not being asked.
    pub fn new(view: &'a View) -> Option<Self> {
        let (board, dice) = (&view.board, &mut Dice::scratch(0));
        let force = view.own.as_ref().filter(|own| board.asks(own.army))?;
        let enemy = |_| guess(view, dice).forces[force.army.enemy()].clone();
        let enemies = (0..GUESSES).map(enemy).collect();
        // The more blocks that an army has waiting, the less it needs another.
        let exchange = parley(board, force.army, |army| 1 + board.piles[army.enemy()].len());
        let is_untold = |block: &Block| {
            matches!(block.post, Post::Map(_) | Post::Drawn(_))
                && force.instructions.of(block.id).stance != Stance::Ask
        };
        let ask = (board.fighting().is_none() && force.blocks.iter().any(is_untold))
            .then(|| Act::Tell(Vec::new(), vec![Deed::Stand(Stance::Ask)]));
        let routine = exchange.into_iter().chain(ask).map(|it| Order::new(&board.setup, it));
        Some(Self { view, board, force, enemies, routine: routine.collect() })
    }

    /// The most promising first, with at most `breadth` ways to spend actions.
    pub fn best(&self, breadth: usize) -> Vec<Rc<Answer>> {
        let lists = match (self.board.stage, self.board.card(self.force.army)) {
            (Stage::Actions(_), Some(Card::Action(_))) | (Stage::Regroup(..), _) => {
                return self.spendings(breadth, |start| {
                    let mut spendings = openings(start, breadth * 3);
                    spendings.push(start.clone());
                    spendings
                });
            }
            (Stage::Cards, _) => self.cards(),
            (Stage::Actions(_), _) => self.steps(),
            (Stage::Placing(_), _) => self.places(),
            (Stage::Round(_), _) => self.retreats(),
            (Stage::Winter(_), _) => self.quarters(),
            (Stage::Over { .. }, _) => Vec::new(),
        };
        let answer = |(nth, orders)| self.answer(orders, Vec::new(), f32::from(nth == 0) * HABIT);
        lists.into_iter().enumerate().map(answer).collect()
    }

    /// Answers that keep all but one of the best one's actions, or add to them.
    pub fn variations(&self, best: &Answer, breadth: usize, dice: &mut Dice) -> Vec<Rc<Answer>> {
        if best.actions.is_empty() {
            return Vec::new();
        }
        let mut rivals = self.spendings(breadth * 2, |start| {
            let mut spendings = Vec::new();
            for dropped in 0..=best.actions.len() {
                let mut kept = start.clone();
                for (_, &action) in best.actions.iter().enumerate().filter(|it| it.0 != dropped) {
                    kept.take(action);
                }
                spendings.extend(openings(&kept, breadth));
                spendings.push(kept);
            }
            spendings
        });
        rivals.retain(|rival| rival.actions != best.actions);
        while rivals.len() > breadth {
            rivals.remove(pick(dice, rivals.len()));
        }
        rivals
    }

    fn answer(&self, orders: Vec<Order>, actions: Vec<Action>, promise: f32) -> Rc<Answer> {
        let orders = [self.routine.clone(), orders].concat();
        let moves = actions.iter().filter_map(|action| action.from()).count();
        let preference = result::PROMISE * promise - result::FUSS * moves as f32;
        Rc::new(Answer {
            plan: plan_of::<Liberty>(self.view, &orders),
            orders,
            actions,
            preference,
        })
    }

    fn tell<'b>(&self, blocks: impl IntoIterator<Item = &'b Block>, deed: Deed) -> Order {
        Order::tell(&self.board.setup, blocks.into_iter().map(|block| block.id), deed)
    }

    /// The best of the ways to spend actions that `make` gives: no two alike, and no blunder.
    fn spendings(
        &self,
        most: usize,
        make: impl for<'d> FnOnce(&Spending<'d>) -> Vec<Spending<'d>>,
    ) -> Vec<Rc<Answer>> {
        let enemy = Deployment::mean(&self.board.setup, &self.enemies);
        let appraisal = Appraisal::now(self.board, self.force.army, &enemy);
        let mut spendings = make(&Spending::new(&appraisal, self.force));
        spendings.iter_mut().for_each(|spending| spending.taken.sort());
        spendings.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        let mut answers: Vec<Rc<Answer>> = Vec::new();
        for spending in spendings {
            let is_new = answers.iter().all(|other| other.actions != spending.taken);
            if answers.len() < most && is_new && !spending.is_forlorn() {
                let answer =
                    self.answer(self.orders_for(&spending.plan), spending.taken, spending.gain);
                answers.extend((!self.uncovers(&answer.plan)).then_some(answer));
            }
        }
        answers
    }

    /// Whether a plan takes the last block out of a town that matters, while the enemy has a move
    /// to come and a block that could get there.
    fn uncovers(&self, plan: &Plan) -> bool {
        let (board, setup, army) = (self.board, &*self.board.setup, self.force.army);
        let enemy = army.enemy();
        let is_last_word = board.turn == setup.turns()
            && (board.first() != army
                || board.fighting().is_some()
                || matches!(board.card(enemy), Some(Card::Supply(_))));
        let bound_for = |block: &Block| {
            let moved = plan.moves.iter().find(|step| step.block == block.id).map(|step| step.to);
            let regrouped = plan.instructions.as_ref().and_then(|it| it.of(block.id).regroup_to);
            moved.or(regrouped).or(block.hex())
        };
        let drawn = plan.draws.iter().map(|&(_, at)| at);
        let posts: Vec<Hex> =
            self.force.blocks.iter().map(bound_for).chain(drawn).flatten().collect();
        // An enemy who is attacked may retreat by any other side, or win and regroup.
        let is_shut_in = |from: Hex, way_out: Hex| {
            let attackers = plan.moves.iter().filter(|step| step.to == from);
            let shuts = |it| matches!(it, Approach::Land { side, .. } if side == way_out);
            attackers.clone().count() > board.counts[from][enemy].into()
                && attackers.map(Move::approach).any(shuts)
        };
        let could_march = |from: Hex, town: Hex| {
            let routes = Atlas::of(setup).routes[from].iter();
            let mut routes = routes.filter(|route| route.to == town && route.length <= 2);
            board.holds(enemy, from)
                && routes.any(|route| {
                    !is_shut_in(from, route.path[1])
                        && route.via().iter().all(|hex| !posts.contains(hex))
                })
        };
        let is_open = |town: Hex| {
            let could_land = enemy == Army::British && setup[town].port;
            !posts.contains(&town) && (could_land || setup.hexes().any(|it| could_march(it, town)))
        };
        let matters = |&town: &Hex| setup.key_towns.contains(&town) || setup[town].supply > 1;
        !is_last_word && self.force.on_map().map(|(_, hex)| hex).filter(matters).any(is_open)
    }

    /// The orders that make a plan. The strongest group goes first, as the main attack.
    fn orders_for(&self, plan: &Plan) -> Vec<Order> {
        let (setup, force) = (&*self.board.setup, self.force);
        let mut groups: Vec<_> =
            plan.moves.chunk_by(|a, b| (a.from, &a.via, a.to) == (b.from, &b.via, b.to)).collect();
        groups.sort_by_key(|group| {
            let blocks = group.iter().filter_map(|step| force.block(step.block));
            std::cmp::Reverse(blocks.map(|block| u32::from(block.firepower(setup))).sum::<u32>())
        });
        let moves = groups.into_iter().map(|group| {
            let pace = group.iter().map(|step| step.pace).max().unwrap_or(Pace::March);
            let deed = Deed::Go { to: group[0].to, via: group[0].via.clone(), pace };
            Order::tell(setup, group.iter().map(|step| step.block), deed)
        });
        let draws = plan.draws.chunk_by(|a, b| a == b).map(|same| {
            Order::new(setup, Act::Draw { pile: same[0].0, count: same.len() as u8, at: same[0].1 })
        });
        let conduct = plan.instructions.iter().flat_map(|told| &told.blocks);
        let regroups = conduct.filter_map(|(&id, it)| {
            it.regroup_to.map(|to| Order::tell(setup, [id], Deed::Regroup(Some(to))))
        });
        moves.chain(draws).chain(regroups).collect()
    }

    fn cards(&self) -> Vec<Vec<Order>> {
        let (mut cards, habit) = (self.force.hand.clone(), habits::card(self.board, self.force));
        cards.dedup();
        cards.sort_by_key(|&card| Some(card) != habit);
        cards.into_iter().map(|card| vec![Order::new(&self.board.setup, Act::Play(card))]).collect()
    }

    /// The steps as they would fall, or first to each other block that could take them.
    fn steps(&self) -> Vec<Vec<Order>> {
        let (board, force) = (self.board, self.force);
        let has = supply::steps_to_give(board, force.army);
        let usual = supply::share_out(board, force, &Default::default());
        let able = force.on_map().filter(|&(_, hex)| supply::can_receive(board, force.army, hex));
        let favoured = able.filter_map(|(block, _)| {
            let steps = has.min(block.wanting(&board.setup));
            let is_more = steps > usual.get(&block.id).copied().unwrap_or(0);
            is_more.then(|| vec![self.tell([block], Deed::Add(steps))])
        });
        [Vec::new()].into_iter().chain(favoured).collect()
    }

    /// Where habit would put the drawn blocks, or with one of them elsewhere.
    fn places(&self) -> Vec<Vec<Order>> {
        let (board, force) = (self.board, self.force);
        let usual = habits::places(board, force, &Deployment::mean(&board.setup, &self.enemies));
        let mut lists = vec![usual.places.clone()];
        for block in force.drawn() {
            for hex in supply::places(board, force, block) {
                let mut places = usual.places.clone();
                lists.extend((places.insert(block.id, hex) != Some(hex)).then_some(places));
            }
        }
        let order = |(id, hex)| Order::tell(&board.setup, [id], Deed::go(hex, Pace::March));
        lists.into_iter().map(|places| places.into_iter().map(order).collect()).collect()
    }

    /// To fight on, to retreat by each way out, or to save only the weakest.
    fn retreats(&self) -> Vec<Vec<Order>> {
        let (board, force) = (self.board, self.force);
        let Some(battle) = board.fighting() else { return vec![Vec::new()] };
        let exits = |block: &Block| combat::retreats(board, battle, block, &[]);
        let able: Vec<&Block> = force.at(battle.hex).filter(|it| !exits(it).is_empty()).collect();
        let fight = self.tell(force.at(battle.hex), Deed::Fight);
        let leave = |blocks: &[&Block], by: Option<Hex>| {
            let can_go = |block: &&Block| exits(block).iter().any(|exit| exit.hex() == by);
            let way =
                by.map(|to| self.tell(blocks.iter().copied().filter(can_go), Deed::RetreatBy(to)));
            let retreat = self.tell(blocks.iter().copied(), Deed::Retreat);
            [fight.clone(), retreat].into_iter().chain(way).collect()
        };
        let mut ways = Vec::new();
        for way in able.iter().flat_map(|block| exits(block)).map(combat::Exit::hex) {
            ways.extend((!ways.contains(&way)).then_some(way));
        }
        let mut lists: Vec<Vec<Order>> = ways.into_iter().map(|way| leave(&able, way)).collect();
        let worth = |enemy| habits::worth_of_fighting(board, force, enemy);
        let is_lost = self.enemies.iter().map(worth).sum::<f32>() < 0.0;
        lists.insert(if is_lost { lists.len() } else { 0 }, vec![fight.clone()]);
        let weak: Vec<&Block> = able.iter().copied().filter(|block| block.strength == 1).collect();
        if !weak.is_empty() && weak.len() < able.len() {
            lists.push(leave(&weak, None));
        }
        lists
    }

    /// The ready-made winter, or with one change: a gamble, another block kept, or a remnant sent
    /// to the pool to come back whole.
    fn quarters(&self) -> Vec<Vec<Order>> {
        let (board, setup) = (self.board, &*self.board.setup);
        let mut lists = self.steps();
        for (block, hex, fate) in
            winter::fates(board, self.force, &Default::default(), &Default::default())
        {
            let may_stay = setup[hex].supply > 0 || winter::may_gamble(setup, hex, block.strength);
            let wish = match fate {
                Fate::Disbands if may_stay => Deed::Stay,
                Fate::Quartered if block.wanting(setup) > 1 && self.force.at(hex).count() > 1 => {
                    Deed::Disband
                }
                _ => continue,
            };
            lists.push(vec![self.tell([&block], wish)]);
        }
        lists
    }
}

/// Each of the most promising actions taken next, with the rest spent well. Between any two hexes
/// only the two best groups are tried, and every attack has its chance, since one that fails alone
/// may do with help.
fn openings<'d>(start: &Spending<'d>, most: usize) -> Vec<Spending<'d>> {
    let mut open: Vec<(Action, f32)> = start.open().collect();
    open.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut firsts: Vec<Action> = Vec::new();
    for (action, _) in open {
        let is_alike = |it: &&Action| (it.from(), it.to) == (action.from(), action.to);
        let has_room = firsts.len() < most || start.is_attack(action) && firsts.len() < 2 * most;
        if has_room && firsts.iter().filter(is_alike).count() < 2 {
            firsts.push(action);
        }
    }
    let finished = |action| {
        let mut spending = start.clone();
        spending.take(action).then(|| spending.finish())
    };
    firsts.into_iter().filter_map(finished).collect()
}
