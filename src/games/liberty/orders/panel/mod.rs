//! The order panel's choices: whatever answers the question being asked, then orders for battle.

mod battle;
mod moves;

use std::fmt::Display;

use super::suggest::cards;
use super::{Act, Deed, Name, Order, Parley, Plan, check};
use crate::engine::Then;
use crate::games::liberty::board::{Board, Stage, Terms};
use crate::games::liberty::force::{Block, Force, View};
use crate::games::liberty::rules::movement::Pace;
use crate::games::liberty::rules::winter::{self, Fate};
use crate::games::liberty::rules::{PERISHES_ON, supply};
use crate::games::liberty::setup::{Army, Card, Hex, Kind, Pile, Setup};
use crate::games::liberty::wording;
use crate::text::{capitalise, count};

type Panel<'a> = crate::engine::Panel<'a, Order>;

/// The choices for one army, from its plan so far.
struct Choices<'a> {
    view: &'a View,
    board: &'a Board,
    setup: &'a Setup,
    force: &'a Force,
    plan: &'a Plan,
}

pub fn panel(view: &View, plan: &Plan, panel: &mut Panel<'_>) {
    let (board, Some(force)) = (&view.board, &view.own) else { return };
    Choices { view, board, setup: &board.setup, force, plan }.top(panel);
}

impl Choices<'_> {
    fn order(&self, act: Act) -> Order {
        Order::new(self.setup, act)
    }

    fn tell(&self, who: &[Name], deed: Deed) -> Order {
        self.order(Act::Tell(who.to_vec(), vec![deed]))
    }

    /// The plan with the order in it, if that is legal.
    fn with(&self, order: &Order) -> Option<Plan> {
        check(self.view, self.plan, order).ok()
    }

    /// "Strength 2 of 3, B2, at Albany".
    fn describe(&self, block: &Block) -> String {
        let label = &self.setup[block.id];
        let place = block.hex().map(|hex| format!(", at {}", self.setup[hex].name));
        let place = place.unwrap_or_default();
        format!("Strength {} of {}, {}{place}", block.strength, label.max, label.rating)
    }

    /// What a block would find there.
    fn prospect(&self, hex: Hex) -> String {
        let (army, place) = (self.force.army, &self.setup[hex]);
        let enemies = wording::blocks(self.board.counts[hex][army.enemy()].into(), army.enemy());
        let meets = match (self.board.holds(army.enemy(), hex), self.board.holds(army, hex)) {
            (true, true) => format!("Joins the battle against {enemies}"),
            (true, false) => format!("Attacks {enemies}"),
            (false, true) => "Joins your blocks".to_owned(),
            _ if self.board.control(hex) == Some(army.enemy()) => "Takes the town".to_owned(),
            _ => "Empty".to_owned(),
        };
        let supply =
            if place.supply > 0 { format!("; supply {}", place.supply) } else { String::new() };
        let key = if self.setup.key_towns.contains(&hex) { "; a key town" } else { "" };
        format!("{meets}{supply}{key}")
    }

    fn top(&self, panel: &mut Panel<'_>) {
        let army = self.force.army;
        match self.board.stage {
            _ if !self.board.asks(army) => {
                panel.ask("Any orders for battle?");
                self.prisoners(panel);
                return self.battle_parties(panel);
            }
            Stage::Cards => self.cards(panel),
            Stage::Actions(_) if matches!(self.board.card(army), Some(Card::Supply(_))) => {
                panel.ask("Which block gains a step?");
                self.steps(panel);
            }
            Stage::Actions(_) => self.actions(panel),
            Stage::Placing(_) => self.placing(panel),
            Stage::Round(_) => self.round(panel),
            Stage::Regroup(_, hex) => self.regroup(hex, panel),
            Stage::Winter(_) => self.winter(panel),
            Stage::Over { .. } => return,
        }
        self.prisoners(panel);
        panel.group("Orders for battle", "When to retreat, and where to", |panel| {
            panel.ask("For whom?");
            self.battle_parties(panel);
        });
    }

    fn cards(&self, panel: &mut Panel<'_>) {
        panel.ask("Which card? It is sent at once");
        for (act, meaning) in cards(self.force) {
            if let Act::Play(card) = act
                && self.plan.card != Some(card)
            {
                panel.offer(&card, &meaning, self.order(act), Then::Send);
            }
        }
    }

    fn steps(&self, panel: &mut Panel<'_>) {
        let mut blocks: Vec<&Block> = self.force.on_map().map(|(block, _)| block).collect();
        blocks.sort_by_key(|block| std::cmp::Reverse(self.setup[block.id].rating.worth()));
        for block in blocks {
            let steps = self.plan.steps.get(&block.id).map_or(1, |steps| steps + 1);
            if steps <= block.wanting(self.setup) {
                let label = format!("{} to {}", self.setup[block.id].name, block.strength + steps);
                let order = Order::tell(self.setup, [block.id], Deed::Add(steps));
                panel.order(label, self.describe(block), order);
            }
        }
    }

    fn draws(&self, panel: &mut Panel<'_>) {
        let (after, army) = (self.plan.after(self.board, self.force).0, self.force.army);
        for pile in Pile::ALL {
            let draw = |at| self.order(Act::Draw { pile, count: 1, at });
            let label = format!("Draw from the {pile}");
            let hint = format!(
                "One action; {} in it",
                count(self.board.pile(army, pile), "block", "blocks")
            );
            match supply::pile_places(&after, army, pile).filter(|places| places.len() > 1) {
                None => panel.order(label, hint, draw(None)),
                Some(places) => panel.group(label, hint, |panel| {
                    panel.ask("Where is it to come in?");
                    panel.order("Once seen", "You are asked when it is drawn", draw(None));
                    places
                        .iter()
                        .for_each(|&at| self.place(at, draw(Some(at)), Then::Restart, panel));
                }),
            }
        }
    }

    fn place(&self, hex: Hex, order: Order, then: Then, panel: &mut Panel<'_>) {
        panel.offer(&self.setup[hex].name, &self.prospect(hex), order, then);
    }

    fn placing(&self, panel: &mut Panel<'_>) {
        let places = |block: &Block, then, panel: &mut Panel<'_>| {
            panel.ask(format!("Where does {} come in?", self.setup[block.id].name));
            for hex in supply::places(self.board, self.force, block) {
                if self.plan.places.get(&block.id) != Some(&hex) {
                    let order = Order::tell(self.setup, [block.id], Deed::go(hex, Pace::March));
                    self.place(hex, order, then, panel);
                }
            }
        };
        if let [only] = self.force.drawn().collect::<Vec<_>>()[..] {
            return places(only, Then::Send, panel);
        }
        panel.ask("Which block is to be placed?");
        for block in self.force.drawn() {
            let name = &self.setup[block.id].name;
            panel.group(name, self.describe(block), |panel| places(block, Then::Restart, panel));
        }
    }

    fn winter(&self, panel: &mut Panel<'_>) {
        let steps = supply::share_out(self.board, self.force, &self.plan.steps);
        let fates = winter::fates(self.board, self.force, &self.plan.wishes, &steps);
        let each = |wanted: &[Fate], deed: Deed, panel: &mut Panel<'_>| {
            panel.ask("Which block?");
            for &(block, hex, _) in fates.iter().filter(|(.., fate)| wanted.contains(fate)) {
                let label = &self.setup[block.id];
                let mut hint = self.describe(&block);
                if deed == Deed::Stay && winter::may_gamble(self.setup, hex, block.strength) {
                    hint += &format!("; with no quarters it is lost on 1-{PERISHES_ON}");
                }
                if label.kind != Kind::Warship {
                    panel.order(
                        &label.name,
                        hint,
                        Order::tell(self.setup, [block.id], deed.clone()),
                    );
                }
            }
        };
        panel.ask("What would you change in the plan?");
        panel.group("Add a step", "From the ordnance ships", |panel| {
            panel.ask("To which block?");
            self.steps(panel);
        });
        panel.group("Keep", "A block that would disband", |panel| {
            each(&[Fate::Disbands], Deed::Stay, panel);
        });
        panel.group("Disband", "To the pool, which frees its quarters", |panel| {
            each(&[Fate::Quartered, Fate::Gambles], Deed::Disband, panel);
        });
    }

    fn prisoners(&self, panel: &mut Panel<'_>) {
        let mut offer = |label: &dyn Display, terms: &Terms, act, parley| {
            if self.plan.parley != Some(parley) {
                panel.order(label, capitalise(&wording::terms(self.setup, terms)), self.order(act));
            }
        };
        if let Some(terms) = &self.board.offers[self.force.army.enemy()] {
            offer(
                &"Accept exchange",
                terms,
                Act::Accept(terms.clone()),
                Parley::Terms(terms.clone()),
            );
            offer(&"Decline exchange", terms, Act::Decline, Parley::Decline);
        }
        if self.board.exchange_open() {
            panel.group("Offer an exchange", "Of prisoners, one for one", |panel| {
                self.exchanges(panel)
            });
        }
    }

    fn exchanges(&self, panel: &mut Panel<'_>) {
        let army = self.force.army;
        let of = |army| self.board.prisoners.iter().filter(move |&&id| self.setup[id].army == army);
        let standing = match &self.plan.parley {
            Some(Parley::Terms(terms)) => Some(terms),
            _ => self.board.offers[army].as_ref(),
        };
        panel.ask("Whom do you want back?");
        for &ours in of(army) {
            panel.group(&self.setup[ours].name, self.setup[ours].rating, |panel| {
                panel.ask("In return for whom?");
                for &theirs in of(army.enemy()) {
                    let terms =
                        Terms::from_fn(|it: Army| vec![if it == army { ours } else { theirs }]);
                    if standing != Some(&terms) {
                        let label = &self.setup[theirs];
                        panel.order(&label.name, label.rating, self.order(Act::Offer(terms)));
                    }
                }
            });
        }
    }
}
