//! The game's vocabulary: classes, generals, kinds of troops, formations and morale.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// Declares an enum whose values are typed, filed and shown as the same words.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $variant:ident = $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($(#[$note])* #[serde(rename = $word)] $variant),* }

        impl $crate::games::grand_manoeuvre::troops::Worded for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];
            const WORDS: &'static [&'static str] = &[$($word),*];

            fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::games::grand_manoeuvre::troops::Worded::word(*self))
            }
        }
    };
}
pub(super) use words;

/// An enum whose values are typed, filed and shown as the same words.
pub trait Worded: Copy + 'static {
    const ALL: &'static [Self];
    const WORDS: &'static [&'static str];

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.word().eq_ignore_ascii_case(word))
    }
}

words! {
    /// Elite, veteran, experienced, trained and raw.
    Class { A = "A", B = "B", C = "C", D = "D", E = "E" }
}

impl Class {
    pub fn modifier(self) -> i32 {
        2 - self as i32
    }

    pub fn label(self) -> &'static str {
        ["class A", "class B", "class C", "class D", "class E"][self as usize]
    }
}

words! {
    /// A general's initiative, best first.
    Rating { Excellent = "excellent", Good = "good", Average = "average", Poor = "poor", Regimental = "regimental" }
}

impl Rating {
    pub fn needs(self) -> i32 {
        2 + self as i32
    }
}

words! {
    /// Whose drill book an army skirmishes by.
    Nation { French = "French", British = "British", Austrian = "Austrian", Russian = "Russian", Prussian = "Prussian" }
}

words! {
    /// The kind of troops in a unit.
    Kind {
        Line = "line",
        Light = "light",
        Jager = "jager",
        Grenzer = "grenzer",
        /// Detached light companies, a base to each. They are not a unit when losses are counted.
        Companies = "companies",
        LightCavalry = "light cavalry",
        HeavyCavalry = "heavy cavalry",
        LightGuns = "light guns",
        MediumGuns = "medium guns",
        HeavyGuns = "heavy guns",
    }
}

impl Kind {
    pub fn is_infantry(self) -> bool {
        self <= Self::Companies
    }

    pub fn is_battalion(self) -> bool {
        self < Self::Companies
    }

    pub fn is_light_battalion(self) -> bool {
        matches!(self, Self::Light | Self::Jager | Self::Grenzer)
    }

    pub fn is_cavalry(self) -> bool {
        matches!(self, Self::LightCavalry | Self::HeavyCavalry)
    }

    pub fn is_battery(self) -> bool {
        self >= Self::LightGuns
    }

    /// Whether it can be ordered into this formation. Batteries limber and unlimber by themselves.
    pub fn can_form(self, formation: Formation) -> bool {
        match formation {
            Formation::Line | Formation::Column => self.is_battalion() || self.is_cavalry(),
            Formation::Limbered | Formation::Unlimbered => false,
            _ => self.is_battalion(),
        }
    }
}

words! {
    /// How a unit is drawn up.
    Formation {
        Line = "line",
        Column = "column",
        MarchColumn = "march column",
        Square = "square",
        Open = "open order",
        /// Open order, with one base kept formed as a reserve.
        Bands = "grandes bandes",
        /// Open order with no reserve, and hard to re-form.
        Swarm = "debandade",
        Limbered = "limbered",
        Unlimbered = "unlimbered",
    }
}

impl Formation {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Open | Self::Bands | Self::Swarm)
    }

    pub fn is_column(self) -> bool {
        matches!(self, Self::Column | Self::MarchColumn)
    }

    /// "in line", "à la débandade".
    pub fn phrase(self) -> String {
        match self {
            Self::Bands => "en grandes bandes".to_owned(),
            Self::Swarm => "à la débandade".to_owned(),
            Self::Limbered | Self::Unlimbered => self.to_string(),
            _ => format!("in {self}"),
        }
    }
}

words! {
    /// The ways to skirmish. [`Nation::knows`] says who may use each.
    Skirmishing {
        None = "none",
        Companies = "companies",
        Light = "light",
        Reinforced = "reinforced",
        Approach = "approach",
        Flanking = "flanking",
        ThirdRanks = "third ranks",
        Bands = "grandes bandes",
        Swarm = "debandade",
        Supports = "supports",
        Open = "open order",
    }
}

impl Skirmishing {
    /// The formation that it puts a whole battalion into, if it does.
    pub fn formation(self) -> Option<Formation> {
        match self {
            Self::Open => Some(Formation::Open),
            Self::Bands => Some(Formation::Bands),
            Self::Swarm => Some(Formation::Swarm),
            _ => None,
        }
    }

    pub fn of(formation: Formation) -> Option<Self> {
        Self::ALL.iter().copied().find(|option| option.formation() == Some(formation))
    }
}

impl Nation {
    pub fn knows(self, option: Skirmishing) -> bool {
        use Skirmishing::*;
        match option {
            None | Companies | Light | Open => true,
            Reinforced | Flanking => matches!(self, Self::French | Self::British),
            Approach | Bands | Swarm => self == Self::French,
            ThirdRanks => self != Self::British,
            Supports => self == Self::British,
        }
    }
}

words! {
    /// One end of a brigade.
    Flank { Left = "left", Right = "right" }
}

impl Flank {
    pub fn sign(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }
}

words! {
    /// A band of range.
    Range { Short = "short", Long = "long" }
}

words! {
    /// A step on the ladder of morale.
    Morale { Good = "good order", Shaken = "shaken", Broken = "broken", Dispersed = "dispersed" }
}

impl Morale {
    pub fn worse(self, steps: usize) -> Self {
        Self::ALL.get(self as usize + steps).copied().unwrap_or(Self::Dispersed)
    }

    pub fn better(self) -> Self {
        Self::ALL[(self as usize).saturating_sub(1)]
    }
}

/// A unit's morale and its marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    pub morale: Morale,
    pub disordered: bool,
    /// Only ever in good order.
    pub maddened: bool,
}

impl Condition {
    pub const FRESH: Self = Self { morale: Morale::Good, disordered: false, maddened: false };

    pub fn at(self, morale: Morale) -> Self {
        Self { morale, maddened: self.maddened && morale == Morale::Good, ..self }
    }

    pub fn in_disorder(self) -> Self {
        Self { disordered: true, ..self }
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spirit = if self.maddened { "battle-maddened" } else { self.morale.word() };
        match (self.morale, self.maddened, self.disordered) {
            (Morale::Good, false, false) => f.write_str("in good order"),
            (Morale::Good, false, true) => f.write_str("disordered"),
            (Morale::Good | Morale::Shaken, _, true) => write!(f, "{spirit} and disordered"),
            _ => f.write_str(spirit),
        }
    }
}
