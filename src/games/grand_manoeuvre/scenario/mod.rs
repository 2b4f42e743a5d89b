//! Scenarios, and the options that players may take with them.

mod build;
mod file;
mod landscape;
pub mod limits;

use super::battle::Battle;
use super::unit::ArmyId;
use crate::engine::par::Par;
use crate::engine::{Refusal, ScenarioError, SourceFile, Variant};

pub const BUILT_IN: &[&str] = &[
    include_str!("../../../../scenarios/vimeiro.toml"),
    include_str!("../../../../scenarios/schongrabern.toml"),
    include_str!("../../../../scenarios/mariazell.toml"),
    include_str!("../../../../scenarios/bundenthal.toml"),
];

/// A battle, ready to start.
#[derive(Clone)]
pub struct Scenario {
    pub id: String,
    pub story: String,
    pub opening: Battle,
    /// What its author should know of how it was read.
    pub remarks: Vec<String>,
}

impl Scenario {
    pub fn read(text: &str) -> Result<Self, ScenarioError> {
        SourceFile(text).check(|file, mistakes| build::build(SourceFile(text), &file, mistakes))
    }

    pub fn variants(&self) -> Vec<Variant> {
        let field = &self.opening.field;
        let rifles = match field.terms.rifles {
            true => Variant::new("no-rifles", "rifles count as muskets"),
            false => {
                Variant::new("rifles", "rifles reach 6 and 12 cm, and take -2 at close quarters")
            }
        };
        let common = [
            Variant::new(
                "maddened=5",
                "the die, 2 to 6 or `off`, that maddens a unit shaken by long-range guns",
            ),
            Variant::new("single-turns", "orders every turn, and not every third"),
        ];
        field
            .units
            .iter()
            .any(|unit| unit.rifles)
            .then_some(rifles)
            .into_iter()
            .chain(common)
            .collect()
    }

    pub fn with_par(&self, par: Par) -> Self {
        let mut varied = self.clone();
        varied.opening.field.terms.par = Some(par);
        varied
    }

    pub fn vary(&self, id: &str) -> Result<Self, Refusal> {
        let mut varied = self.clone();
        let field = &mut varied.opening.field;
        match id.split_once('=').unwrap_or((id, "")) {
            (rifles @ ("rifles" | "no-rifles"), _) => {
                // It re-arms some of the troops, so par was measured on other forces.
                (field.terms.rifles, field.terms.par) = (rifles == "rifles", None);
            }
            ("single-turns", _) => field.terms.bound = 1,
            ("maddened", die) => {
                let needs = die.parse().ok().filter(|needs| limits::MADDENED.contains(needs));
                if needs.is_none() && !die.eq_ignore_ascii_case("off") {
                    return Err(Refusal::new(
                        "`maddened` takes a die from 2 to 6, as in `maddened=5`, or `off`.",
                    ));
                }
                ArmyId::BOTH.into_iter().for_each(|army| field[army].maddened_on = needs);
            }
            _ => return Err(Refusal::new("This scenario has no such option.")),
        }
        Ok(varied)
    }
}
