//! Units, brigades and skirmisher bases. All of this is in plain sight on the table.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::geometry::{Cm, Footprint, Pose, Spot};
use super::rules::deploy::Source;
use super::troops::{Class, Condition, Formation, Kind, Morale, Nation, Rating};

/// A name from the scenario. A scenario's names hold no markdown, so they are shown as they are.
pub type Name = Arc<str>;

/// One of the two armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ArmyId(pub u8);

impl ArmyId {
    pub const BOTH: [Self; 2] = [Self(0), Self(1)];

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// 1 for the first army and -1 for the second, to count a lead of the first.
    pub fn sign(self) -> f32 {
        if self.0 == 0 { 1.0 } else { -1.0 }
    }

    pub fn enemy(self) -> Self {
        Self(1 - self.0)
    }
}

/// A place in the field's list of brigades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BrigadeId(pub u16);

/// A place in the field's list of units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitId(pub u16);

/// Whether a unit is on the table, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    /// Its brigade has yet to enter.
    Awaited,
    Present,
    /// Light companies that appear only as bases in their brigade's screen.
    Attached,
    /// It has marched off by its own edge.
    Escaped,
}

/// A unit's place in its brigade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub second_line: bool,
    /// Its order from left to right.
    pub file: i16,
    /// From the middle of the first line.
    pub across: Cm,
    pub back: Cm,
}

/// A battalion, a body of cavalry or a battery.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unit {
    pub id: UnitId,
    pub name: Name,
    /// Shared by the battalions of one regiment.
    pub regiment: Name,
    pub army: ArmyId,
    pub brigade: BrigadeId,
    pub kind: Kind,
    pub class: Class,
    /// A battery's guns are its bases.
    pub bases: u8,
    pub bases_at_first: u8,
    pub rifles: bool,
    pub regimental_guns: bool,
    pub horse: bool,
    pub presence: Presence,
    pub pose: Pose,
    pub post: Post,
    pub formation: Formation,
    pub condition: Condition,
    /// It formed square to meet a charge, and stays so while cavalry is near.
    pub at_bay: bool,
    /// It fought a formed combat last turn.
    pub fought: bool,
    pub skirmishers_lost: u8,
    /// Its light company has gone to a flanking brigade.
    pub company_away: bool,
    /// Of a flanking brigade's bases, so many came from battalions whose light companies were
    /// already out.
    pub second_drafts: u8,
    pub third_ranks_out: bool,
    /// A light battalion with two bases or more out this turn.
    pub thinned: bool,
    /// Its centre at the start of the last bound, and after each move since.
    pub track: Vec<Spot>,
}

impl Unit {
    pub fn new(
        id: UnitId,
        name: Name,
        army: ArmyId,
        brigade: BrigadeId,
        kind: Kind,
        class: Class,
        bases: u8,
    ) -> Self {
        let formation = match kind {
            Kind::Companies => Formation::Open,
            _ if kind.is_battery() => Formation::Unlimbered,
            _ => Formation::Line,
        };
        Self {
            id,
            regiment: name.clone(),
            name,
            army,
            brigade,
            kind,
            class,
            bases,
            bases_at_first: bases,
            rifles: false,
            regimental_guns: false,
            horse: false,
            presence: Presence::Present,
            pose: Pose::default(),
            post: Post::default(),
            formation,
            condition: Condition::FRESH,
            at_bay: false,
            fought: false,
            skirmishers_lost: 0,
            company_away: false,
            second_drafts: 0,
            third_ranks_out: false,
            thinned: false,
            track: Vec::new(),
        }
    }

    /// Width and depth.
    #[inline]
    pub fn size_in(&self, formation: Formation) -> (Cm, Cm) {
        let bases = Cm::from(self.bases.max(1));
        match formation {
            Formation::Line if self.kind.is_cavalry() => (2.0 * bases, 2.0),
            Formation::Line => (2.0 * bases, 1.5),
            Formation::Column if self.kind.is_cavalry() => (4.0, 4.0),
            Formation::Column => (4.0, 3.0),
            Formation::MarchColumn => (2.0, 6.0),
            Formation::Square => (3.0, 3.0),
            Formation::Open | Formation::Bands | Formation::Swarm => {
                (Base::SIZE.0 * bases, Base::SIZE.1)
            }
            Formation::Limbered | Formation::Unlimbered => (4.0, 4.0),
        }
    }

    #[inline]
    pub fn footprint_at(&self, pose: Pose) -> Footprint {
        Footprint::new(pose, self.size_in(self.formation))
    }

    #[inline]
    pub fn footprint(&self) -> Footprint {
        self.footprint_at(self.pose)
    }

    #[inline]
    pub fn morale(&self) -> Morale {
        self.condition.morale
    }

    #[inline]
    pub fn is_on_table(&self) -> bool {
        self.presence == Presence::Present && self.morale() != Morale::Dispersed
    }

    /// On the table or yet to enter it.
    #[inline]
    pub fn is_in_play(&self) -> bool {
        self.presence != Presence::Escaped && self.morale() != Morale::Dispersed
    }

    #[inline]
    pub fn is_lost(&self) -> bool {
        self.morale() >= Morale::Broken
    }

    #[inline]
    pub fn is_steady(&self) -> bool {
        self.morale() == Morale::Good
    }

    /// Unbroken and in close order, or a battery: what stops an enemy.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.is_on_table() && !self.is_lost() && !self.formation.is_open()
    }

    /// Formed infantry or cavalry. Guns leave room to pass, and so does open order.
    #[inline]
    pub fn is_close_packed(&self) -> bool {
        self.is_solid() && !self.kind.is_battery()
    }

    /// Whether it is a unit when losses are counted.
    pub fn counts(&self) -> bool {
        self.kind != Kind::Companies
    }
}

/// What its reaction tests have left of a brigade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spirit {
    Willing,
    /// It ignores orders up to and including this turn.
    Retiring(u32),
    Beaten,
}

/// The command that takes an order, with its brigadier.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brigade {
    pub id: BrigadeId,
    pub name: Name,
    pub army: ArmyId,
    pub rating: Rating,
    /// The middle of its first line, from which each unit's post is measured.
    pub guide: Pose,
    /// Where it was first drawn up.
    pub home: Pose,
    /// The brigadier rides with it, and it sets the pace.
    pub regulating: UnitId,
    pub spirit: Spirit,
    pub enters: Option<u32>,
    /// The brigade that it was detached from.
    pub parent: Option<BrigadeId>,
    /// An ally's own drill book, in place of the army's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drill: Option<Nation>,
}

/// One base of skirmishers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Base {
    pub owner: UnitId,
    /// Which of its owner's bases it is.
    pub nth: u8,
    /// The unit that it stands in front of.
    pub host: UnitId,
    pub pose: Pose,
    pub class: Class,
    pub source: Source,
    pub rifle: bool,
    /// A formed company that steadies the others and does not fight.
    pub reserve: bool,
    /// It has recoiled, and sits out up to and including this turn.
    pub rests_until: u32,
}

impl Base {
    pub const SIZE: (Cm, Cm) = (4.0, 2.0);

    #[inline]
    pub fn footprint(&self) -> Footprint {
        Footprint::new(self.pose, Self::SIZE)
    }
}
