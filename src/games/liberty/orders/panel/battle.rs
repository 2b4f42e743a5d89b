//! The panel's orders for battle: stances, retreats, regrouping and the main attack.

use std::fmt::Display;

use super::{Choices, Panel};
use crate::engine::Then;
use crate::games::liberty::board::Stage;
use crate::games::liberty::force::{Block, Instructions, Stance};
use crate::games::liberty::orders::{Act, Deed, Name, Order};
use crate::games::liberty::rules::combat::{self, Exit};
use crate::games::liberty::rules::movement::sails;
use crate::games::liberty::setup::Hex;
use crate::games::liberty::wording;

/// Blocks that an order for battle names, as they will stand once the plan's moves are made.
struct Party<'a> {
    who: Vec<Name>,
    blocks: Vec<&'a Block>,
    /// Their hex, if they share one.
    at: Option<Hex>,
}

impl<'a> Party<'a> {
    fn of(block: &'a Block) -> Self {
        Self { who: vec![Name::Block(block.id)], blocks: vec![block], at: block.hex() }
    }
}

impl Choices<'_> {
    fn instructions(&self) -> &Instructions {
        self.plan.instructions.as_ref().unwrap_or(&self.force.instructions)
    }

    /// Offers the order if it would change what any block does.
    fn instruct(&self, label: impl Display, hint: &str, order: Order, panel: &mut Panel<'_>) {
        let old = self.instructions();
        let differs = |new: Instructions| {
            self.force.blocks.iter().any(|block| new.of(block.id) != old.of(block.id))
                || (&new.mains, &new.regroups, &new.first)
                    != (&old.mains, &old.regroups, &old.first)
        };
        if panel.wants_orders()
            && self.with(&order).and_then(|it| it.instructions).is_some_and(differs)
        {
            panel.order(label, hint, order);
        }
    }

    pub(super) fn battle_parties(&self, panel: &mut Panel<'_>) {
        let (_, after) = self.plan.after(self.board, self.force);
        let blocks: Vec<&Block> = after.on_map().map(|(block, _)| block).collect();
        let at = self.board.fighting().map(|battle| battle.hex);
        let all = blocks.iter().copied().filter(|block| at.is_none() || block.hex() == at);
        let all = Party { who: Vec::new(), blocks: all.collect(), at };
        let label = if at.is_some() { "All in this battle" } else { "All blocks" };
        panel.group(label, "", |panel| self.conduct(&all, panel));
        self.pending_battles(panel);
        for block in blocks {
            let party = Party::of(block);
            let name = &self.setup[block.id].name;
            panel.group(name, self.describe(block), |panel| self.conduct(&party, panel));
        }
    }

    /// The battles that have yet to be fought, the plan's own among them.
    pub(super) fn pending_battles(&self, panel: &mut Panel<'_>) {
        let (board, force) = self.plan.after(self.board, self.force);
        for battle in board.battles.iter().filter(|battle| battle.round == 0) {
            let (hex, who) = (battle.hex, vec![Name::Place(battle.hex)]);
            let party = Party { who: who.clone(), blocks: force.at(hex).collect(), at: Some(hex) };
            let hint = wording::strengths(self.setup, force.at(hex).map(Into::into));
            panel.group(format!("Battle at {}", self.setup[hex].name), hint, |panel| {
                self.conduct(&party, panel);
                let main = self.instructions().main(battle).map(|way| way.start());
                let ways = battle.entries.iter().filter(|(army, _)| *army == force.army);
                for from in ways.map(|(_, way)| way.start()).filter(|&from| Some(from) != main) {
                    let label = format!(
                        "Main attack from {}",
                        from.map_or("the sea", |it| &self.setup[it].name)
                    );
                    let hint = "The rest are in reserve until round 2";
                    self.instruct(label, hint, self.tell(&who, Deed::Main(from)), panel);
                }
                if board.battles.len() > 1 {
                    let first = self.tell(&who, Deed::First);
                    self.instruct("Fight it first", "Before the other battles", first, panel);
                }
                panel.group("Regroup", "Where to go if you win", |panel| {
                    self.neighbours(&party, |to| Deed::Regroup(Some(to)), panel);
                });
            });
        }
    }

    fn conduct(&self, party: &Party<'_>, panel: &mut Panel<'_>) {
        let stand = |stance| self.tell(&party.who, Deed::Stand(stance));
        let strongest = party.blocks.iter().map(|block| block.strength).max().unwrap_or(0);
        panel.ask("What is the order for battle?");
        panel.group("Retreat", "When to leave a battle", |panel| {
            panel.ask("When?");
            let now = self.tell(&party.who, Deed::Retreat);
            self.instruct("At the first chance", "This turn only", now, panel);
            for strength in 1..strongest.max(2) {
                let label = format!("At strength {strength}");
                self.instruct(label, "In any battle", stand(Stance::RetreatAt(strength)), panel);
            }
            for round in 1..=3 {
                let label = format!("In round {round}");
                self.instruct(label, "Of any battle", stand(Stance::RetreatRound(round)), panel);
            }
        });
        self.instruct("Fight on", "To the end, as usual", stand(Stance::Fight), panel);
        self.instruct(
            "Ask me",
            "Stop before each round, and to regroup",
            stand(Stance::Ask),
            panel,
        );
        panel.group("Fall back on", "Where to go in a retreat, this turn", |panel| {
            self.neighbours(party, Deed::RetreatBy, panel);
        });
        self.instruct("Hold fire", "Stay, but do not fire", stand(Stance::Pass), panel);
        if party.blocks.len() == 1 {
            let shield = self.tell(&party.who, Deed::TakeHits);
            self.instruct("Take hits", "When tied for strongest", shield, panel);
        }
    }

    /// The hexes that a party might leave for.
    fn neighbours(&self, party: &Party<'_>, deed: fn(Hex) -> Deed, panel: &mut Panel<'_>) {
        let (Some(from), army) = (party.at, self.force.army) else { return };
        let sail = self.setup[from].port && party.blocks.iter().all(|it| sails(self.setup, it.id));
        let ports = self.setup.ports().filter(|&port| sail && self.board.friendly(army, port));
        panel.ask("Where to?");
        for to in self.setup[from].sides.iter().map(|&(hex, _)| hex).chain(ports) {
            if to != from && !self.board.holds(army.enemy(), to) {
                let order = self.tell(&party.who, deed(to));
                self.instruct(&self.setup[to].name, &self.prospect(to), order, panel);
            }
        }
    }

    pub(super) fn round(&self, panel: &mut Panel<'_>) {
        let Some(battle) = self.board.fighting() else { return };
        let exits = |block| combat::retreats(self.board, battle, block, &[]);
        panel.ask("Fight or retreat?");
        let (fight, retreat) = (self.tell(&[], Deed::Fight), self.tell(&[], Deed::Retreat));
        panel.offer(&"All fight", &"This round. It is sent at once", fight, Then::Send);
        if self.force.at(battle.hex).any(|block| !exits(block).is_empty()) {
            panel.offer(
                &"All retreat",
                &"Give up the field. It is sent at once",
                retreat,
                Then::Send,
            );
        }
        for block in self.force.at(battle.hex) {
            self.exits(block, &exits(block), "retreats", panel);
        }
    }

    pub(super) fn regroup(&self, hex: Hex, panel: &mut Panel<'_>) {
        let Some(battle) = self.board.battle(hex) else { return };
        let exits = |block| combat::regroups(self.board, battle, block, &[]);
        panel.ask("Who is to regroup?");
        panel.group("All", "As many as can", |panel| {
            panel.ask("Where to?");
            for to in self.force.at(hex).flat_map(exits).filter_map(Exit::hex) {
                let order = self.tell(&[Name::Place(hex)], Deed::Regroup(Some(to)));
                self.instruct(&self.setup[to].name, &self.prospect(to), order, panel);
            }
        });
        for block in self.force.at(hex) {
            self.exits(block, &exits(block), "regroups", panel);
        }
    }

    /// One block's ways out of the battle being fought.
    fn exits(&self, block: &Block, exits: &[Exit], verb: &str, panel: &mut Panel<'_>) {
        let label = format!("{} {verb}", self.setup[block.id].name);
        panel.group(label, self.describe(block), |panel| {
            panel.ask("Where to?");
            for to in exits.iter().filter_map(|exit| exit.hex()) {
                let deeds = match self.board.stage {
                    Stage::Round(_) => vec![Deed::Retreat, Deed::RetreatBy(to)],
                    _ => vec![Deed::Regroup(Some(to))],
                };
                let order = self.order(Act::Tell(vec![Name::Block(block.id)], deeds));
                self.instruct(&self.setup[to].name, &self.prospect(to), order, panel);
            }
        });
    }
}
