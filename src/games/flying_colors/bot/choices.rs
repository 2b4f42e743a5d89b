//! The fights that are worth an admiral's thought.

use super::easy::{BotAdmiral, SAFE_DISTANCE, guide};
use super::tactic::{AT_GRIPS, Approach, Fight};
use super::worth;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Conduct;
use crate::games::flying_colors::captain::{is_passing, time_to};
use crate::games::flying_colors::helm::Helm;
use crate::games::flying_colors::hex::{Berth, Direction, Hexes};
use crate::games::flying_colors::orders::{Course, Third, division};
use crate::games::flying_colors::rules::sailing::Mp;
use crate::games::flying_colors::ship::{FleetId, Ship, ShipId};
use crate::games::flying_colors::wind::Attitude;

/// With the enemy further off than this, one approach is much like another.
pub const FAR: Hexes = 32;
/// A fleet that makes so many hexes a turn can be caught only under full sail.
const FAST: Mp = 4;
/// How much it counts that an enemy is far from her friends, beside her being near to us.
const UNSUPPORTED_PERCENT: i32 = 40;

/// The enemy on whom the fleet can soonest gather, and whose friends will be longest in coming.
pub fn focus(board: &Board, fleet: FleetId) -> Option<ShipId> {
    let mean_time = |fleet, enemy: &Ship| {
        let ships = board.fighting(fleet).filter(|it| !it.dismasted);
        let times = ships.clone().map(|it| time_to(board.wind, it.berth, enemy.berth.bow));
        times.sum::<i32>() / ships.count().max(1) as i32
    };
    let trouble = |enemy: &&Ship| {
        100 * mean_time(fleet, enemy) - UNSUPPORTED_PERCENT * mean_time(fleet.enemy(), enemy)
    };
    board.fighting(fleet.enemy()).min_by_key(trouble).map(|enemy| enemy.id)
}

/// Whether most of the fleet have held one heading, and it brings them no nearer to the enemy.
pub fn is_standing_on(board: &Board, fleet: FleetId) -> bool {
    let Some(guide) = guide(board, fleet) else { return false };
    let holds = |ship: &&Ship| ship.wake.iter().all(|it| it.heading == guide.berth.heading);
    let ships = board.fighting(fleet);
    let distance = |berth| board.enemy_distance(fleet, berth);
    // Close to, a ship that is coming straight on will soon be past as well.
    let has_closed = |from: &Berth| distance(*from) > distance(guide.berth).saturating_add(1);
    3 * ships.clone().filter(holds).count() > 2 * ships.count()
        && is_passing(guide, distance)
        && !(board.gap() <= AT_GRIPS && guide.wake.first().is_some_and(has_closed))
}

impl BotAdmiral<'_> {
    /// The fight that he starts from, and varies.
    pub fn habit(&self) -> Fight {
        let chases = self.must_chase();
        Fight {
            approach: match focus(self.board, self.fleet) {
                _ if self.board.gap() > FAR => Approach::InOrder,
                Some(enemy) if !chases => Approach::Converge(enemy),
                _ => Approach::AtOnce,
            },
            course: Course::Rake(None),
            chases,
            target: None,
            weighs: self.task().is_some(),
            favour: 0.0,
        }
    }

    /// The enemy is sailing on, fast or to windward, so that at plain sail night may fall first.
    /// Any other is better met in good order, since full sail weakens a ship's fire.
    fn must_chase(&self) -> bool {
        let (board, enemy) = (self.board, self.fleet.enemy());
        let Some((ours, theirs)) = guide(board, self.fleet).zip(guide(board, enemy)) else {
            return false;
        };
        let is_upwind = board.wind.toward.step().dot(theirs.berth.bow - ours.berth.bow) < 0;
        (is_upwind || Helm::of(board, theirs).mp >= FAST) && is_standing_on(board, enemy)
    }

    /// His habit, with this one signal for the whole fleet.
    pub fn by(&self, course: Course) -> Fight {
        let approach = if self.board.gap() > FAR { Approach::InOrder } else { Approach::AtOnce };
        Fight { approach, course, ..self.habit() }
    }

    fn converging_on(&self, enemy: ShipId) -> Fight {
        Fight { approach: Approach::Converge(enemy), ..self.habit() }
    }

    fn is_ahead(&self) -> bool {
        worth::is_ahead(self.board, self.fleet)
    }

    /// His part is to get away.
    fn is_chased(&self) -> bool {
        self.may_run() && !self.board.terms.in_campaign
    }

    /// He does not leave a battle that he has not fought, unless it is for the enemy to catch him.
    fn may_retreat(&self) -> bool {
        let is_defending = self.board.terms.task().is_some() && self.task().is_none();
        self.is_chased() || is_defending || self.is_ahead() || self.is_hurt()
    }

    /// The enemy ship that is nearest to striking, of those within reach.
    fn weakest(&self) -> Option<&Ship> {
        let is_near = |it: &&Ship| self.board.enemy_distance(it.fleet, it.berth) <= AT_GRIPS;
        self.board.fighting(self.fleet.enemy()).filter(is_near).min_by_key(|it| it.hull_left())
    }

    /// Ways to come down all together: on his own choice, or on the middle of each third. A chase
    /// leaves no time for it.
    pub fn convergences(&self) -> Vec<Fight> {
        let (board, enemy) = (self.board, self.fleet.enemy());
        if !(AT_GRIPS + 1..=FAR).contains(&board.gap()) || self.must_chase() {
            return Vec::new();
        }
        let middle = |third: Third| {
            let ships = || division(board, enemy, third.index()).filter(|it| it.is_fighting());
            Some(ships().nth(ships().count() / 2)?.id)
        };
        let marks =
            focus(board, self.fleet).into_iter().chain(Third::ALL.into_iter().filter_map(middle));
        marks.map(|mark| self.converging_on(mark)).collect()
    }

    /// Ways to go straight at the enemy, the likeliest first.
    pub fn attacks(&self) -> Vec<Fight> {
        let (gap, alongside) = (self.board.gap(), self.by(Course::Engage(1)));
        let is_at_anchor = self.has_ship_at_anchor();
        let is_far = gap > self.board.tables.plotted.contact;
        let fights = [
            Some(alongside.clone()),
            is_at_anchor.then(|| Fight { weighs: !alongside.weighs, ..alongside.clone() }),
            (gap > AT_GRIPS).then(|| Fight { chases: !alongside.chases, ..alongside.clone() }),
            Some(self.by(Course::Engage(3))),
            is_far.then(|| Fight { approach: Approach::InOrder, ..alongside.clone() }),
            self.weakest().map(|it| Fight { target: Some(it.id), ..alongside.clone() }),
        ];
        fights.into_iter().flatten().collect()
    }

    /// Ways to gain by where he fights, the likeliest first.
    pub fn manoeuvres(&self) -> Vec<Fight> {
        let (board, enemy) = (self.board, self.fleet.enemy());
        let is_there =
            |third: &Third| division(board, enemy, third.index()).any(|ship| !ship.is_lost());
        let thirds = Third::ALL.into_iter().rev().filter(is_there).map(|it| Course::Attack(it, 1));
        let courses = [Course::Rake(None)].into_iter().chain(thirds).chain([Course::Break(None)]);
        let now = guide(board, self.fleet).map(|ship| ship.berth.heading);
        let can_steer = |it: &Direction| {
            (AT_GRIPS + 1..=FAR).contains(&board.gap())
                && board.wind.attitude(*it) != Attitude::InIrons
                && Some(*it) != now
        };
        let headings = Direction::ALL.into_iter().filter(can_steer);
        let steering = headings.map(|it| Fight { approach: Approach::Steer(it), ..self.habit() });
        courses.map(|course| self.by(course)).chain(steering).collect()
    }

    /// Ways to risk less, the most cautious last.
    pub fn cautions(&self) -> Vec<Fight> {
        let by = |course| Fight { approach: Approach::AtOnce, ..self.by(course) };
        let mut fights = vec![by(Course::Parallel(4)), by(Course::Engage(5))];
        if self.board.gap() > AT_GRIPS {
            fights.push(Fight { approach: Approach::StandOn, ..self.habit() });
        }
        if self.may_retreat() {
            let leaving = by(Course::Withdraw { off_the_map: self.may_run() });
            let running = Fight { chases: true, weighs: true, ..leaving.clone() };
            fights.extend([by(Course::KeepAway(SAFE_DISTANCE)), leaving, running]);
        }
        fights
    }

    /// The fight that most of his ships are following, if that is not his habit.
    pub fn in_hand(&self) -> Option<Fight> {
        let signal = |ship: &Ship| (self.book[ship.id].conduct, self.book[ship.id].target);
        let signals = || self.board.in_service(self.fleet).map(signal);
        let commonest = signals().max_by_key(|&it| signals().filter(|&x| x == it).count())?;
        if let (Conduct::Engage(1), Some(enemy)) = commonest {
            return (!self.must_chase()).then(|| self.converging_on(enemy));
        }
        Some(self.by(match commonest.0 {
            Conduct::Engage(range) => Course::Engage(range),
            Conduct::Attack(third, range) => Course::Attack(third, range),
            Conduct::Break { .. } => Course::Break(None),
            _ => return None,
        }))
    }

    /// So many fights to try: his habit, that in hand, the likeliest, and others in their turn.
    pub fn shortlist(&self, most: usize) -> Vec<Fight> {
        let (mut attacks, mut manoeuvres) = (self.attacks(), self.manoeuvres());
        let mut cautions = self.cautions();
        let mut fights = vec![self.habit()];
        if self.is_ahead() || self.is_chased() {
            fights.extend(cautions.pop());
        }
        if self.has_ship_at_anchor() {
            fights.push(Fight { weighs: !self.habit().weighs, ..self.habit() });
        }
        fights.extend(self.in_hand().into_iter().chain(self.convergences()));
        fights.extend(attacks.drain(..1).chain(manoeuvres.drain(..2)));
        let longest = attacks.len().max(manoeuvres.len()).max(cautions.len());
        let row = |place| [&manoeuvres, &attacks, &cautions].map(|fights| fights.get(place));
        let mut others: Vec<&Fight> = (0..longest).flat_map(row).flatten().collect();
        let passed = 2 * self.board.turn.saturating_sub(1) as usize % others.len().max(1);
        others.rotate_left(passed);
        fights.extend(others.into_iter().cloned());
        let is_new = |&(place, fight): &(usize, &Fight)| !fights[..place].contains(fight);
        fights.iter().enumerate().filter(is_new).map(|(_, it)| it.clone()).take(most).collect()
    }
}
