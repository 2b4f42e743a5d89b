//! Adding an order to a plan, if the rules allow it.

use super::{Act, Deed, Fault, Name, Order, OrderError, Parley, Plan};
use crate::games::liberty::board::{Board, Stage, Terms};
use crate::games::liberty::force::{Block, Force, View};
use crate::games::liberty::rules::movement::{self, Bar, Move, Mover, Pace};
use crate::games::liberty::rules::supply;
use crate::games::liberty::rules::winter::{self, Fate, Wish};
use crate::games::liberty::setup::{Army, Card, Hex, Kind, Pile, Post, Setup};
use crate::text::join;

/// The result of checking part of an order.
pub(super) type Checked = Result<(), OrderError>;

/// One army's plan, as an order is added to it.
pub(super) struct Checker<'a> {
    pub board: &'a Board,
    pub setup: &'a Setup,
    pub force: &'a Force,
    pub plan: Plan,
}

pub fn check(view: &View, plan: &Plan, order: &Order) -> Result<Plan, OrderError> {
    let (board, force) = (&view.board, view.own.as_ref().ok_or(Fault::Spectator)?);
    if matches!(board.stage, Stage::Over { .. }) {
        return Err(Fault::Over.into());
    }
    let mut checker = Checker { board, setup: &board.setup, force, plan: plan.clone() };
    match &order.act {
        Act::Play(card) => checker.play(*card)?,
        Act::Hand if board.stage == Stage::Cards => {}
        Act::Hand => return Err(Fault::NoCardNow.into()),
        Act::Tell(who, deeds) => deeds.iter().try_for_each(|deed| checker.tell(who, deed))?,
        Act::Draw { pile, count, at } => checker.draw(*pile, *count, *at)?,
        Act::Offer(terms) => checker.parley(Some(terms), false)?,
        Act::Accept(terms) => checker.parley(Some(terms), true)?,
        Act::Decline => checker.parley(None, true)?,
    }
    checker.audit().map_err(|fault| match (&fault, plan.moves.last()) {
        (Fault::TooManyActions { .. }, Some(last)) => {
            let who = if last.pace == Pace::Sea {
                Name::Block(last.block)
            } else {
                Name::Place(last.from)
            };
            checker.offering(fault, Act::Tell(vec![who], vec![Deed::Stay]))
        }
        _ => fault.into(),
    })?;
    Ok(checker.plan)
}

impl<'a> Checker<'a> {
    pub fn offering(&self, fault: Fault, instead: Act) -> OrderError {
        OrderError { fault, instead: Some(Order::new(self.setup, instead)) }
    }

    fn play(&mut self, card: Card) -> Checked {
        if self.board.stage != Stage::Cards {
            return Err(Fault::NoCardNow.into());
        } else if !self.force.hand.contains(&card) {
            return Err(Fault::NotInHand(join(&self.force.hand, ", ")).into());
        }
        self.plan.card = Some(card);
        Ok(())
    }

    /// The blocks meant. A place means those that `here` says are there.
    pub fn blocks(
        &self,
        who: &[Name],
        here: impl Fn(Hex) -> Vec<&'a Block>,
    ) -> Result<Vec<&'a Block>, Fault> {
        let present = |block: &&Block| matches!(block.post, Post::Map(_) | Post::Drawn(_));
        let mut blocks: Vec<&Block> = Vec::new();
        if who.is_empty() {
            let battle = self.board.fighting();
            let meant =
                |block: &&Block| battle.is_none_or(|battle| block.hex() == Some(battle.hex));
            blocks.extend(self.force.blocks.iter().filter(present).filter(meant));
        }
        for &name in who {
            let (found, fault): (Vec<_>, fn(String) -> Fault) = match name {
                Name::Block(id) => {
                    (self.force.block(id).into_iter().filter(present).collect(), Fault::OffMap)
                }
                Name::Place(hex) => (here(hex), Fault::Empty),
            };
            if found.is_empty() {
                return Err(fault(name.of(self.setup).into()));
            }
            for block in found {
                if !blocks.contains(&block) {
                    blocks.push(block);
                }
            }
        }
        Ok(blocks)
    }

    fn standing_at(&self, who: &[Name]) -> Result<Vec<&'a Block>, Fault> {
        self.blocks(who, |hex| self.force.at(hex).collect())
    }

    fn tell(&mut self, who: &[Name], deed: &Deed) -> Checked {
        let army = self.force.army;
        match (deed, self.board.stage) {
            (Deed::Go { to, .. }, Stage::Placing(placing)) if placing == army => {
                self.place(who, *to)
            }
            (Deed::Go { to, .. }, Stage::Regroup(winner, _)) if winner == army => {
                self.instruct(who, &Deed::Regroup(Some(*to)))
            }
            (Deed::Stay, Stage::Regroup(winner, _)) if winner == army => {
                self.instruct(who, &Deed::Regroup(None))
            }
            (Deed::Go { to, via, pace }, _) => self.go(who, *to, via, *pace),
            (Deed::Stay, Stage::Winter(_)) => self.wish(who, Wish::Stay),
            (Deed::Disband, Stage::Winter(_)) => self.wish(who, Wish::Disband),
            (Deed::Disband, _) => Err(Fault::NotWinter.into()),
            (Deed::Stay, _) => {
                self.may_act()?;
                let blocks = self.standing_at(who)?;
                self.plan.moves.retain(|step| blocks.iter().all(|block| block.id != step.block));
                Ok(())
            }
            (Deed::Add(steps), _) => self.add(who, *steps),
            _ => self.instruct(who, deed),
        }
    }

    pub fn may_act(&self) -> Result<(), Fault> {
        match (self.board.stage, self.board.card(self.force.army)) {
            (Stage::Cards, _) => Err(Fault::CardsFirst),
            (Stage::Winter(_), _) => Err(Fault::WinterMarch),
            (stage, _) if stage != Stage::Actions(self.force.army) => Err(Fault::NotYourMove),
            (_, Some(Card::Supply(_))) => Err(Fault::SupplyCard),
            _ => Ok(()),
        }
    }

    fn go(&mut self, who: &[Name], to: Hex, via: &[Hex], pace: Pace) -> Checked {
        self.may_act()?;
        let mut blocks = self.standing_at(who)?;
        let afloat = |block: &&Block| self.setup[block.id].kind == Kind::Warship;
        let pace = if blocks.iter().all(afloat) && self.setup[to].port { Pace::Sea } else { pace };
        if pace != Pace::Sea && !blocks.iter().all(afloat) {
            // A garrison marches without its ships.
            blocks.retain(|block| !afloat(block) || who.contains(&Name::Block(block.id)));
        }
        blocks.sort_by_key(|block| !afloat(block));
        self.plan.moves.retain(|step| blocks.iter().all(|block| block.id != step.block));
        let (mut able, mut barred) = (Vec::new(), None);
        for &block in &blocks {
            let Some(from) = block.hex() else { continue };
            if from == to {
                return Err(Fault::AlreadyThere(self.setup[block.id].name.clone()).into());
            }
            let mover = Mover { board: self.board, block, from, others: &self.plan.moves };
            match if pace == Pace::Sea {
                mover.sail(to)
            } else {
                mover.march(to, via, pace == Pace::Forced)
            } {
                Ok(step) => {
                    self.plan.moves.push(step);
                    able.push(Name::Block(block.id));
                }
                Err(bar) => barred = barred.or(Some((block, from, bar))),
            }
        }
        let Some((block, from, bar)) = barred else { return Ok(()) };
        let go =
            |who: Vec<Name>, pace| Act::Tell(who, vec![Deed::Go { to, via: via.to_vec(), pace }]);
        let by_sea =
            movement::sails(self.setup, block.id) && self.setup[from].port && self.setup[to].port;
        let instead = match bar {
            Bar::NeedsForcing => go(who.to_vec(), Pace::Forced),
            Bar::NoWarship(_) => {
                let ship = self
                    .force
                    .on_map()
                    .map(|(block, _)| block)
                    .find(afloat)
                    .map(|ship| Name::Block(ship.id));
                go(ship.into_iter().chain(who.iter().copied()).collect(), Pace::Sea)
            }
            _ if !able.is_empty() => go(able, pace),
            _ if by_sea && pace != Pace::Sea => go(who.to_vec(), Pace::Sea),
            _ => {
                let distances = self.setup.distances([to]);
                let ways =
                    Mover { board: self.board, block, from, others: &self.plan.moves }.reach();
                let nearest = ways
                    .into_iter()
                    .filter(|way| way.pace == Pace::March)
                    .min_by_key(|way| distances[way.to]);
                Act::Tell(
                    who.to_vec(),
                    vec![Deed::go(nearest.map_or(to, |way| way.to), Pace::March)],
                )
            }
        };
        Err(self.offering(Fault::barred(self.setup, block.id, to, bar), instead))
    }

    fn add(&mut self, who: &[Name], steps: u8) -> Checked {
        let has = supply::steps_to_give(self.board, self.force.army);
        if has == 0 {
            return Err(Fault::NoSteps.into());
        }
        let mut blocks = self.standing_at(who)?;
        if blocks.iter().any(|block| block.wanting(self.setup) > 0) {
            // A garrison is told without those of it that are whole.
            blocks.retain(|block| {
                block.wanting(self.setup) > 0 || who.contains(&Name::Block(block.id))
            });
        }
        for block in blocks {
            let (name, max) = (self.setup[block.id].name.clone(), self.setup[block.id].max);
            if !block.hex().is_some_and(|hex| supply::can_receive(self.board, self.force.army, hex))
            {
                let in_winter = matches!(self.board.stage, Stage::Winter(_));
                let needs =
                    if in_winter { "a friendly port" } else { "a friendly town that has supply" };
                return Err(Fault::Unsupplied { block: name, needs }.into());
            } else if steps > block.wanting(self.setup) {
                let fewer = vec![Deed::Add(block.wanting(self.setup).max(1))];
                return Err(self.offering(
                    Fault::AboveMax { block: name, max },
                    Act::Tell(who.to_vec(), fewer),
                ));
            }
            self.plan.steps.insert(block.id, steps);
        }
        let wanted = self.plan.steps.values().map(|&steps| usize::from(steps)).sum();
        if wanted > has.into() { Err(Fault::TooManySteps { wanted, has }.into()) } else { Ok(()) }
    }

    fn draw(&mut self, pile: Pile, count: u8, at: Option<Hex>) -> Checked {
        if !self.board.second_year() {
            return Err(Fault::NoReplacements(self.setup.turns_a_year + 1).into());
        }
        self.may_act()?;
        self.plan.draws.extend(std::iter::repeat_n((pile, at), count.into()));
        let left = self.board.pile(self.force.army, pile);
        let drawn = self.plan.draws.iter().filter(|(from, _)| *from == pile).count();
        if drawn > left { Err(Fault::PileShort { pile, left }.into()) } else { Ok(()) }
    }

    fn place(&mut self, who: &[Name], to: Hex) -> Checked {
        let blocks =
            if who.is_empty() { self.force.drawn().collect() } else { self.standing_at(who)? };
        for block in blocks {
            let (places, who) =
                (supply::places(self.board, self.force, block), self.setup[block.id].name.clone());
            if block.hex().is_some() {
                return Err(Fault::OnlyDrawn.into());
            } else if places.is_empty() {
                return Err(Fault::NoPlace(who).into());
            } else if !places.contains(&to) {
                return Err(Fault::WrongPlace {
                    who,
                    places: self.setup.place_names(places, "or"),
                }
                .into());
            }
            self.plan.places.insert(block.id, to);
        }
        Ok(())
    }

    fn wish(&mut self, who: &[Name], wish: Wish) -> Checked {
        let blocks = self.standing_at(who)?;
        self.plan.wishes.extend(blocks.iter().map(|block| (block.id, wish)));
        Ok(())
    }

    fn parley(&mut self, terms: Option<&Terms>, answers: bool) -> Checked {
        let standing = self.board.offers[self.force.army.enemy()].as_ref();
        if !self.board.exchange_open() {
            return Err(Fault::NoExchange.into());
        } else if answers
            && (standing.is_none() || terms.is_some_and(|terms| Some(terms) != standing))
        {
            return Err(Fault::NoOffer.into());
        }
        if let Some(terms) = terms {
            let mut named = Army::BOTH.into_iter().flat_map(|army| &terms[army]);
            if let Some(&free) = named.find(|id| !self.board.prisoners.contains(id)) {
                return Err(Fault::NotPrisoner(self.setup[free].name.clone()).into());
            }
        }
        self.plan.parley = Some(terms.cloned().map_or(Parley::Decline, Parley::Terms));
        Ok(())
    }

    /// What must hold of the whole plan, since a later order can undo what an earlier one relied
    /// on.
    fn audit(&self) -> Result<(), Fault> {
        let (board, setup, plan, army) = (self.board, self.setup, &self.plan, self.force.army);
        if let Some(card @ Card::Action(value)) = board.card(army)
            && plan.actions() > value.into()
        {
            return Err(Fault::TooManyActions { needs: plan.actions(), card });
        }
        if let Some(&Move { block, to, .. }) =
            plan.moves.iter().find(|step| !movement::escorted(board, step, &plan.moves))
        {
            return Err(Fault::barred(setup, block, to, Bar::NoWarship(to)));
        }
        for &(pile, at) in &plan.draws {
            match supply::pile_places(&plan.after(board, self.force).0, army, pile) {
                None if at.is_some() => return Err(Fault::SeeItFirst),
                Some(places) if places.is_empty() => return Err(Fault::NowhereToLand(pile)),
                Some(places) if at.is_some_and(|hex| !places.contains(&hex)) => {
                    let who = format!("A block from the {pile}");
                    return Err(Fault::WrongPlace { who, places: setup.place_names(places, "or") });
                }
                _ => {}
            }
        }
        if plan.wishes.is_empty() { Ok(()) } else { self.audit_winter() }
    }

    fn audit_winter(&self) -> Result<(), Fault> {
        let (board, setup, plan) = (self.board, self.setup, &self.plan);
        let fates = winter::fates(
            board,
            self.force,
            &plan.wishes,
            &supply::share_out(board, self.force, &plan.steps),
        );
        let stays = |fate| matches!(fate, Fate::Quartered | Fate::Gambles);
        let denied = fates.iter().find(|&&(block, _, fate)| {
            plan.wishes.get(&block.id) == Some(&Wish::Stay) && !stays(fate)
        });
        let Some(&(block, hex, _)) = denied else { return Ok(()) };
        let name = setup[block.id].name.clone();
        if setup[block.id].kind == Kind::Indian {
            return Err(Fault::GoesHome(name));
        }
        let leaders = fates.iter().filter(|&&(other, at, fate)| {
            at == hex && stays(fate) && setup[other.id].kind == Kind::Leader
        });
        Err(Fault::NoQuarters {
            block: name,
            place: setup[hex].name.clone(),
            room: winter::room(setup, hex, leaders.count()),
            towns: setup.place_names(setup.gamble.iter().copied(), "or"),
        })
    }
}
