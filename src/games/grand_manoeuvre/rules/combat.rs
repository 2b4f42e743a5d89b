//! Formed combat. One roll stands for both musketry and the bayonet.

use super::super::geometry::Cm;
use super::super::numbers::{CombatFactor, Numbers};
use super::super::troops::{Class, Condition, Formation, Kind, Morale, words};
use super::{Roll, class_roll, factored};

/// A unit as it stands against one opponent.
#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub kind: Kind,
    pub class: Class,
    pub formation: Formation,
    pub condition: Condition,
    pub third_ranks_out: bool,
    /// Three formed bases or fewer.
    pub weak: bool,
    pub in_cover: bool,
    pub uphill: bool,
    pub on_the_flank: bool,
    pub more_units: bool,
    pub commander: bool,
    /// It came on to the attack this turn. For cavalry, that is a charge.
    pub attacking: bool,
}

words! {
    /// How hard a combat goes for its loser.
    Blow {
        None = "no effect",
        Checked = "disordered, or if already so loses a morale step",
        Repulsed = "disordered, loses a morale step and falls back",
        Routed = "disordered, loses two morale steps and falls back",
    }
}

impl Blow {
    pub fn of(lost_by: i32) -> Self {
        match lost_by {
            ..=0 => Self::None,
            1..=2 => Self::Checked,
            3..=4 => Self::Repulsed,
            _ => Self::Routed,
        }
    }

    pub fn drives_back(self) -> bool {
        self >= Self::Repulsed
    }
}

/// What a combat leaves of one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aftermath {
    pub condition: Condition,
    pub falls_back: Option<Cm>,
    /// The combat cost it a morale step, so its brigade must test.
    pub lost_a_step: bool,
}

impl Aftermath {
    /// Whether it has been made to quit its ground.
    pub fn gives_way(&self) -> bool {
        self.falls_back.is_some() || self.condition.morale >= Morale::Broken
    }
}

impl Fighter {
    pub fn roll(&self, enemy: &Self, numbers: &Numbers, die: u8) -> Roll {
        use CombatFactor::*;
        let (foot, horse) = (self.kind.is_infantry(), self.kind.is_cavalry());
        let square = enemy.formation == Formation::Square;
        let baulked = horse && (square || self.in_cover || enemy.in_cover);
        let unready = self.formation == Formation::MarchColumn
            || self.formation.is_open()
            || self.kind.is_battery();
        let deep = enemy.kind.is_infantry() && (square || enemy.formation.is_column());
        let factors = [
            (self.condition.disordered, Disordered),
            (self.condition.morale == Morale::Shaken, Shaken),
            (self.third_ranks_out, ThirdRanksOut),
            (self.condition.maddened, Maddened),
            (self.weak && !unready, Weak),
            (unready, Unready),
            (baulked, CavalryBaulked),
            (
                horse && !self.attacking && enemy.kind.is_cavalry() && enemy.attacking,
                ChargedAtTheHalt,
            ),
            (self.on_the_flank && !square, OnTheFlank),
            (self.more_units, MoreUnits),
            (self.in_cover && !horse || self.uphill, GoodGround),
            (self.commander, Commander),
            (
                foot && self.formation == Formation::Line && deep && !enemy.on_the_flank,
                LineAgainstDepth,
            ),
            (foot && self.formation == Formation::Column && self.attacking, AttackingColumn),
            (horse && self.attacking && enemy.kind.is_infantry() && !baulked, ChargingInfantry),
            (
                self.kind == Kind::HeavyCavalry && enemy.kind == Kind::LightCavalry,
                HeavyAgainstLight,
            ),
        ];
        factored(class_roll(self.class, die), &numbers.combat, &factors)
    }

    /// What its worst result does to it. Madness burns out first, and leaves it shaken.
    pub fn suffer(&self, blow: Blow, numbers: &Numbers) -> Aftermath {
        let before = if self.condition.maddened {
            self.condition.at(Morale::Shaken)
        } else {
            self.condition
        };
        let steps = match blow {
            Blow::None => 0,
            Blow::Checked => before.disordered.into(),
            Blow::Repulsed => 1,
            Blow::Routed => 2,
        };
        let overrun = blow.drives_back() && self.kind.is_battery();
        let morale = if overrun { Morale::Dispersed } else { before.morale.worse(steps) };
        let distance = if self.kind.is_cavalry() {
            numbers.reach.cavalry_fall_back
        } else {
            numbers.reach.fall_back
        };
        Aftermath {
            condition: if blow == Blow::None { before } else { before.in_disorder().at(morale) },
            falls_back: (blow.drives_back() && morale != Morale::Dispersed).then_some(distance),
            lost_a_step: steps > 0,
        }
    }

    /// Cavalry that has failed to drive off infantry falls back in disorder.
    pub fn rebound(
        &self,
        ours: Aftermath,
        enemy: &Self,
        theirs: &Aftermath,
        numbers: &Numbers,
    ) -> Aftermath {
        let rebounds = self.kind.is_cavalry() && enemy.kind.is_infantry() && !theirs.gives_way();
        if !rebounds || ours.condition.morale == Morale::Dispersed {
            return ours;
        }
        Aftermath {
            condition: ours.condition.in_disorder(),
            falls_back: Some(numbers.reach.cavalry_fall_back),
            ..ours
        }
    }
}
