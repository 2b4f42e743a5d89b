//! The panel's moves: a town's blocks or one block, then a march, a forced march or a voyage.

use std::cmp::Reverse;

use super::{Choices, Panel};
use crate::games::liberty::force::Block;
use crate::games::liberty::orders::{Deed, Name, Order};
use crate::games::liberty::rules::STRAGGLES_ON;
use crate::games::liberty::rules::movement::{Move, Mover, Pace, sails};
use crate::games::liberty::setup::{Card, Hex, Kind};
use crate::games::liberty::wording;
use crate::text::{capitalise, count};

/// Blocks of one hex that have no move yet, the strongest first.
struct Party<'a> {
    from: Hex,
    blocks: Vec<&'a Block>,
}

impl Choices<'_> {
    fn has_moved(&self, block: &Block) -> bool {
        self.plan.moves.iter().any(|step| step.block == block.id)
    }

    fn actions_left(&self) -> usize {
        match self.board.card(self.force.army) {
            Some(Card::Action(has)) => usize::from(has).saturating_sub(self.plan.actions()),
            _ => 0,
        }
    }

    /// An action is left, or one has been spent on this hex already.
    fn may_march(&self, from: Hex) -> bool {
        let is_paid = |step: &Move| step.from == from && step.pace != Pace::Sea;
        self.actions_left() > 0 || self.plan.moves.iter().any(is_paid)
    }

    fn party(&self, from: Hex) -> Party<'_> {
        let mut blocks: Vec<_> = self.force.at(from).filter(|it| !self.has_moved(it)).collect();
        blocks.sort_by_key(|block| Reverse(block.firepower(self.setup)));
        Party { from, blocks }
    }

    pub(super) fn actions(&self, panel: &mut Panel<'_>) {
        let (setup, army) = (self.setup, self.force.army);
        let weather = capitalise(self.board.weather.name());
        panel.ask(match self.actions_left() {
            0 => "No action is left. Anything else?".to_owned(),
            left => {
                format!("{weather}, {} left. Who is to move?", count(left, "action", "actions"))
            }
        });
        let to_enemy =
            setup.distances(setup.hexes().filter(|&it| self.board.holds(army.enemy(), it)));
        let mut parties: Vec<_> = setup.hexes().map(|hex| self.party(hex)).collect();
        parties.retain(|party| !party.blocks.is_empty());
        parties.sort_by_key(|party| (to_enemy[party.from], Reverse(party.blocks.len())));
        for party in &parties {
            let hint = wording::strengths(setup, party.blocks.iter().map(|&block| block.into()));
            panel.group(&setup[party.from].name, hint, |panel| self.how(party, panel));
        }
        if self.board.second_year() {
            self.draws(panel);
        }
        self.pending_battles(panel);
        panel.group("Take back a move", "The block stays where it is", |panel| {
            panel.ask("Whose?");
            for step in &self.plan.moves {
                let hint = format!("{} to {}", setup[step.from].name, setup[step.to].name);
                let stay = Order::tell(setup, [step.block], Deed::Stay);
                panel.order(&setup[step.block].name, hint, stay);
            }
        });
    }

    fn how(&self, party: &Party<'_>, panel: &mut Panel<'_>) {
        let is_several = party.blocks.len() > 1;
        panel.ask(if is_several { "All together, or one block?" } else { "How?" });
        if self.may_march(party.from) {
            let hint = "One action for all who leave this hex by land";
            panel.group("March", hint, |panel| self.marches(party, Pace::March, panel));
            let hint = format!("One hex further, and a step lost on 1-{STRAGGLES_ON}");
            panel.group("Forced march", hint, |panel| self.marches(party, Pace::Forced, panel));
        }
        if self.actions_left() > 0 && self.setup[party.from].port {
            let hint = "One action for each block. An enemy port needs a warship";
            panel.group("Sail", hint, |panel| self.voyages(party, panel));
        }
        for &block in party.blocks.iter().filter(|_| is_several) {
            let alone = Party { from: party.from, blocks: vec![block] };
            let label = format!("{} alone", self.setup[block.id].name);
            panel.group(label, self.describe(block), |panel| self.how(&alone, panel));
        }
    }

    /// Attacks and captures first, then by nearness to the enemy's supply.
    fn rank(&self) -> impl Fn(Hex) -> (bool, u8) {
        let (setup, army) = (self.setup, self.force.army);
        let is_goal = move |hex: Hex| setup[hex].supply > 0 && !self.board.friendly(army, hex);
        let to_goal = setup.distances(setup.hexes().filter(|&hex| is_goal(hex)));
        move |hex| (!self.board.holds(army.enemy(), hex), to_goal[hex])
    }

    /// The moves of as many of the party as can go that way.
    fn column(&self, party: &Party<'_>, to: Hex, via: &[Hex], pace: Pace) -> Vec<Move> {
        let mut others = self.plan.moves.clone();
        for &block in &party.blocks {
            let mover = Mover { board: self.board, block, from: party.from, others: &others };
            others.extend(mover.march(to, via, pace == Pace::Forced));
        }
        others.split_off(self.plan.moves.len())
    }

    fn marches(&self, party: &Party<'_>, pace: Pace, panel: &mut Panel<'_>) {
        let (setup, from, rank) = (self.setup, party.from, self.rank());
        let reach =
            |&block| Mover { board: self.board, block, from, others: &self.plan.moves }.reach();
        let ways = party.blocks.iter().flat_map(reach).filter(|way| way.pace == pace);
        let mut goals: Vec<Hex> = ways.map(|way| way.to).collect();
        goals.sort_by_key(|&hex| (rank(hex), hex));
        goals.dedup();
        panel.ask("Where to?");
        for &to in &goals {
            if panel.wants_orders() {
                let (moves, go) = (self.column(party, to, &[], pace), Deed::go(to, pace));
                self.go(party, &moves, setup[to].name.clone(), go, panel);
            }
        }
        for to in goals.into_iter().filter(|&to| setup.terrain(from, to).is_none()) {
            if panel.wants_orders() {
                self.other_roads(party, to, pace, panel);
            }
        }
    }

    /// Ways that come in by another side than the shortest does.
    fn other_roads(&self, party: &Party<'_>, to: Hex, pace: Pace, panel: &mut Panel<'_>) {
        let usual = self.column(party, to, &[], pace);
        for &(side, _) in &self.setup[to].sides {
            let moves = self.column(party, to, &[side], pace);
            let is_new = usual.iter().all(|step| !step.via.contains(&side));
            if is_new && moves.iter().any(|step| step.pace == pace) {
                let label = format!("{} via {}", self.setup[to].name, self.setup[side].name);
                self.go(party, &moves, label, Deed::Go { to, via: vec![side], pace }, panel);
            }
        }
    }

    fn voyages(&self, party: &Party<'_>, panel: &mut Panel<'_>) {
        let (setup, rank) = (self.setup, self.rank());
        let is_warship = |block: &&Block| setup[block.id].kind == Kind::Warship;
        let mut idle = self.force.on_map().map(|(block, _)| block).filter(|it| !self.has_moved(it));
        let own = party.blocks.iter().copied().find(is_warship);
        let escort = own.or_else(|| idle.find(is_warship));
        let mut ports: Vec<Hex> = setup.ports().filter(|&port| port != party.from).collect();
        ports.sort_by_key(|&port| rank(port));
        panel.ask("To which port?");
        for to in ports {
            let mut moves = self.convoy(party, to, None);
            // The party's own warship leads, where the rest could not go without it.
            if moves.iter().all(|step| Some(step.block) == own.map(|ship| ship.id)) {
                moves = self.convoy(party, to, escort);
            }
            if moves.iter().any(|step| party.blocks.iter().any(|block| block.id == step.block)) {
                self.go(party, &moves, setup[to].name.clone(), Deed::go(to, Pace::Sea), panel);
            }
        }
    }

    /// The voyages of the escort, and of as many of the party as there are actions for.
    fn convoy(&self, party: &Party<'_>, to: Hex, escort: Option<&Block>) -> Vec<Move> {
        let mut others = self.plan.moves.clone();
        let rest = party.blocks.iter().copied().filter(|&block| Some(block) != escort);
        for block in escort.into_iter().chain(rest).filter(|block| sails(self.setup, block.id)) {
            let Some(from) = block.hex().filter(|&from| from != to) else { continue };
            others.extend(Mover { board: self.board, block, from, others: &others }.sail(to));
        }
        others.into_iter().skip(self.plan.moves.len()).take(self.actions_left()).collect()
    }

    /// Offers these moves as one order, and says who goes unless that is just the party.
    fn go(
        &self,
        party: &Party<'_>,
        moves: &[Move],
        label: String,
        deed: Deed,
        panel: &mut Panel<'_>,
    ) {
        let Some(first) = moves.first() else { return };
        let goes = |block: &Block| moves.iter().any(|step| step.block == block.id);
        let are_just =
            |blocks: &[&Block]| blocks.len() == moves.len() && blocks.iter().all(|it| goes(it));
        let who: Vec<Name> = match are_just(&self.force.at(party.from).collect::<Vec<_>>()) {
            true if moves.len() > 1 => vec![Name::Place(party.from)],
            _ => moves.iter().map(|step| Name::Block(step.block)).collect(),
        };
        let names = match are_just(&party.blocks) {
            true => String::new(),
            false => format!(". Takes {}", self.setup.names(moves.iter().map(|step| step.block))),
        };
        panel.order(label, format!("{}{names}", self.prospect(first.to)), self.tell(&who, deed));
    }
}
