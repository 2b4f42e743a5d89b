//! Which skirmisher bases a battalion may put out, and how good they are. These rules are the
//! designer's.

use super::super::troops::{Class, Kind, Nation, Skirmishing, words};

words! {
    /// Where a base's men come from. All but trained skirmishers fight at -1, and never at less.
    Source {
        Trained = "light troops",
        Volunteers = "volunteers",
        Centre = "centre company",
        SecondDraft = "second draft",
        ThirdRank = "third rank",
        MassedJager = "massed jager",
        LineInOpenOrder = "line in open order",
    }
}

impl Source {
    pub fn modifier(self) -> i32 {
        if self == Self::Trained { 0 } else { -1 }
    }
}

/// Why a battalion cannot skirmish in some way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Barred {
    #[error("`{1}` is not in the {0} drill book")]
    Drill(Nation, Skirmishing),
    #[error("that takes a battalion of infantry")]
    NotFormedInfantry,
    #[error("that takes a light battalion")]
    NotLight,
    #[error("a battalion of three bases stands in two ranks, and has no third")]
    TwoRanks,
    #[error("Grenzer after 1800 may put out only one base")]
    Grenzer,
    #[error("from 1792 to 1807 a Prussian line regiment may put out only one base, its Schützen")]
    Schuetzen,
}

/// Everything that bears on how a battalion may skirmish.
#[derive(Clone, Copy, Debug)]
pub struct Battalion {
    pub nation: Nation,
    pub year: u16,
    pub kind: Kind,
    pub class: Class,
    pub bases: u8,
}

impl Battalion {
    /// The class that the designer's notes give these troops when formed.
    pub fn formed_class(nation: Nation, kind: Kind) -> Option<Class> {
        match (nation, kind) {
            (Nation::Austrian, Kind::Jager) => Some(Class::D),
            (_, Kind::Grenzer) => Some(Class::E),
            _ => None,
        }
    }

    pub fn skirmishing_class(&self) -> Class {
        if Self::formed_class(self.nation, self.kind).is_some() { Class::C } else { self.class }
    }

    /// Whether its whole regiment has only one base.
    pub fn has_only_schuetzen(&self) -> bool {
        self.nation == Nation::Prussian
            && self.kind == Kind::Line
            && (1792..=1807).contains(&self.year)
    }

    /// Its bases under this option, the light company first.
    pub fn deploys(&self, option: Skirmishing) -> Result<Vec<Source>, Barred> {
        use Skirmishing::*;
        let whole = option.formation().is_some();
        let all = usize::from(self.bases);
        if !self.kind.is_infantry() {
            return Err(Barred::NotFormedInfantry);
        }
        if !self.nation.knows(option) {
            return Err(Barred::Drill(self.nation, option));
        }
        if option == None {
            return Ok(Vec::new());
        }
        if self.kind == Kind::Companies {
            return Ok(vec![Source::Trained; all]);
        }
        if self.kind == Kind::Grenzer && self.year > 1800 {
            return if whole { Err(Barred::Grenzer) } else { Ok(vec![Source::Trained]) };
        }
        if self.kind.is_light_battalion() {
            let out = match option {
                _ if whole => all,
                Light | Supports => all.saturating_sub(1).clamp(1, 3),
                Reinforced => 2,
                _ => 1,
            };
            let massed = self.nation == Nation::Russian
                && self.kind == Kind::Jager
                && self.class > Class::B
                && out >= 2;
            return Ok(vec![if massed { Source::MassedJager } else { Source::Trained }; out]);
        }
        let has_company = matches!(self.nation, Nation::French | Nation::British);
        match option {
            Light | Supports => Err(Barred::NotLight),
            _ if self.has_only_schuetzen() && (whole || option == ThirdRanks) => {
                Err(Barred::Schuetzen)
            }
            _ if whole => Ok(vec![Source::LineInOpenOrder; all]),
            ThirdRanks if self.bases <= 3 => Err(Barred::TwoRanks),
            ThirdRanks if has_company => {
                Ok(vec![Source::Trained, Source::ThirdRank, Source::ThirdRank])
            }
            ThirdRanks => Ok(vec![Source::ThirdRank; 2]),
            Reinforced => Ok(vec![Source::Trained, Source::Centre]),
            _ => Ok(vec![if has_company { Source::Trained } else { Source::Volunteers }]),
        }
    }
}
