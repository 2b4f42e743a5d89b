//! The easy bot. It spends each action where the position gains most, and looks no further.

use super::estimate::Estimate;
use super::troops::Troops;
use super::{likely_places, parley, steps_wanted};
use crate::games::liberty::board::{Board, Stage};
use crate::games::liberty::force::{Block, Force, View};
use crate::games::liberty::orders::{Act, Deed, Order, Plan, check};
use crate::games::liberty::rules::movement::{Move, Mover, Pace};
use crate::games::liberty::rules::supply;
use crate::games::liberty::rules::winter::{self, Fate};
use crate::games::liberty::setup::{Card, Hex, Kind, Pile, Post};

/// A gain smaller than this is not worth a move.
const TRIFLE: f32 = 0.02;

/// A seat's orders as the easy bot draws them up.
struct General<'a> {
    view: &'a View,
    board: &'a Board,
    force: &'a Force,
    plan: Plan,
    orders: Vec<Order>,
}

/// An order, what it costs and the troops that it brings from one hex, or from a pile, to another.
struct Choice {
    act: Act,
    cost: usize,
    from: Option<Hex>,
    to: Hex,
    leaving: Troops,
    arriving: Troops,
}

pub fn orders(view: &View) -> Vec<Order> {
    let (board, Some(force)) = (&view.board, &view.own) else { return Vec::new() };
    let mut general = General { view, board, force, plan: Plan::default(), orders: Vec::new() };
    if board.asks(force.army) {
        if let Some(act) = parley(board, force.army, |_| 1) {
            general.act(act);
        }
        match board.stage {
            Stage::Cards => general.card(),
            Stage::Actions(_) => general.actions(),
            Stage::Placing(_) => general.place(),
            Stage::Winter(_) => general.winter(),
            Stage::Round(_) | Stage::Regroup(..) | Stage::Over { .. } => {}
        }
    }
    general.orders
}

impl General<'_> {
    fn order(&mut self, order: Order) -> bool {
        let Ok(plan) = check(self.view, &self.plan, &order) else { return false };
        self.plan = plan;
        self.orders.push(order);
        true
    }

    fn act(&mut self, act: Act) -> bool {
        self.order(Order::new(&self.board.setup, act))
    }

    /// Supply when it can all be used, but not while there is an opening to seize; otherwise the
    /// most actions.
    fn card(&mut self) {
        let (board, hand) = (self.board, &self.force.hand);
        let wanting = steps_wanted(board, self.force);
        let opening = board.turn % board.setup.turns_a_year == 1;
        let supply = hand.iter().rfind(
            |card| matches!(card, Card::Supply(steps) if !opening && u16::from(*steps) <= wanting),
        );
        if let Some(&card) = supply.or(hand.iter().rfind(|card| matches!(card, Card::Action(_)))) {
            self.act(Act::Play(card));
        }
    }

    fn actions(&mut self) {
        let Some(Card::Action(has)) = self.board.card(self.force.army) else { return };
        let mut estimate = Estimate::new(self.board, self.force);
        loop {
            let (now, left) =
                (estimate.value(), usize::from(has).saturating_sub(self.plan.actions()));
            let choices =
                self.marches().into_iter().chain(self.draws()).filter(|choice| choice.cost <= left);
            let gain = |choice: &Choice| {
                let after =
                    estimate.shifted(choice.from, choice.leaving, choice.to, choice.arriving);
                (after.value() - now) / (choice.cost as f32).max(0.5)
            };
            let mut ranked: Vec<_> = choices
                .map(|choice| (gain(&choice), choice))
                .filter(|(gain, _)| *gain > TRIFLE)
                .collect();
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            let Some((_, best)) =
                ranked.into_iter().find(|(_, choice)| self.act(choice.act.clone()))
            else {
                return;
            };
            estimate = estimate.shifted(best.from, best.leaving, best.to, best.arriving);
        }
    }

    /// From each hex to each other, the best few blocks or the worst few.
    fn marches(&self) -> Vec<Choice> {
        let (board, setup, made) = (self.board, &*self.board.setup, &self.plan.moves);
        let mut choices = Vec::new();
        for from in setup.hexes() {
            let mut free: Vec<&Block> = self
                .force
                .at(from)
                .filter(|block| made.iter().all(|step| step.block != block.id))
                .collect();
            free.sort_by_key(|block| {
                std::cmp::Reverse((setup[block.id].kind == Kind::Warship, block.firepower(setup)))
            });
            let ways: Vec<_> = free
                .iter()
                .map(|&block| (block, Mover { board, block, from, others: made }.reach()))
                .collect();
            let mut goals: Vec<(Hex, Pace)> =
                ways.iter().flat_map(|(_, ways)| ways).map(|way| (way.to, way.pace)).collect();
            goals.sort();
            goals.dedup();
            let activated = made.iter().any(|step| step.from == from && step.pace != Pace::Sea);
            for (to, pace) in goals {
                let pace_of = |ways: &[Move]| {
                    let by_land = ways
                        .iter()
                        .find(|way| way.to == to && way.pace <= pace && way.pace != Pace::Sea);
                    if pace == Pace::Sea { Some(Pace::Sea) } else { by_land.map(|way| way.pace) }
                };
                let able: Vec<(&Block, Pace)> = ways
                    .iter()
                    .filter_map(|(block, ways)| Some((*block, pace_of(ways)?)))
                    .collect();
                for group in (1..=able.len())
                    .flat_map(|n| [&able[..n], &able[n..]])
                    .filter(|group| !group.is_empty())
                {
                    let troops = |tired: bool| {
                        let each = group.iter().map(|&(block, pace)| {
                            Troops::of(
                                setup,
                                block.id,
                                f32::from(block.strength)
                                    - if tired && pace == Pace::Forced { 0.5 } else { 0.0 },
                            )
                        });
                        each.sum::<Troops>()
                    };
                    let act = Order::tell(
                        setup,
                        group.iter().map(|(block, _)| block.id),
                        Deed::go(to, pace),
                    )
                    .act;
                    let cost =
                        if pace == Pace::Sea { group.len() } else { usize::from(!activated) };
                    choices.push(Choice {
                        act,
                        cost,
                        from: Some(from),
                        to,
                        leaving: troops(false),
                        arriving: troops(true),
                    });
                }
            }
        }
        choices
    }

    fn draws(&self) -> Vec<Choice> {
        let (board, army) = (self.board, self.force.army);
        let mut choices = Vec::new();
        for pile in Pile::ALL.into_iter().filter(|_| board.second_year()) {
            let waiting =
                || self.force.blocks.iter().filter(|block| block.post == Post::Pile(pile));
            let whole =
                waiting().map(|block| Troops::of(&board.setup, block.id, block.strength.into()));
            let whole = whole.sum::<Troops>();
            let names_place = supply::is_placed_unseen(army, pile);
            for to in likely_places(board, army, pile) {
                for count in 1..=waiting().count().min(3) {
                    let act = Act::Draw { pile, count: count as u8, at: names_place.then_some(to) };
                    let arriving = whole * (count as f32 / whole.blocks);
                    choices.push(Choice {
                        act,
                        cost: count,
                        from: None,
                        to,
                        leaving: Troops::default(),
                        arriving,
                    });
                }
            }
        }
        choices
    }

    fn place(&mut self) {
        let (board, force) = (self.board, self.force);
        let mut estimate = Estimate::new(board, force);
        for block in force.drawn() {
            let troops = Troops::of(&board.setup, block.id, block.strength.into());
            let tried = supply::places(board, force, block).into_iter();
            let tried =
                tried.map(|hex| (hex, estimate.shifted(None, Troops::default(), hex, troops)));
            if let Some((hex, best)) = tried.max_by(|a, b| a.1.value().total_cmp(&b.1.value())) {
                self.order(Order::tell(&board.setup, [block.id], Deed::go(hex, Pace::March)));
                estimate = best;
            }
        }
    }

    /// The ready-made plan keeps the best blocks. A remnant is worth more disbanded, since it comes
    /// back whole, so it gambles only next to an enemy town that it could walk into in the spring.
    fn winter(&mut self) {
        let (board, setup, army) = (self.board, &*self.board.setup, self.force.army);
        let open = |hex: Hex| board.supplies(army.enemy(), hex) && !board.holds(army.enemy(), hex);
        for (block, hex, fate) in
            winter::fates(board, self.force, &Default::default(), &Default::default())
        {
            if fate == Fate::Disbands && setup[hex].sides.iter().any(|&(next, _)| open(next)) {
                self.order(Order::tell(setup, [block.id], Deed::Stay));
            }
        }
    }
}
