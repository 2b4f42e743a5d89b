//! Odds in words.

use std::fmt::{self, Display};

use super::notation::{Expr, Rolls};
use super::odds::{Odds, Percent};
use super::wording::heading;
use crate::text::{UserText, join};

/// The totals that somebody hopes for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Target {
    pub at_least: Option<i64>,
    pub at_most: Option<i64>,
}

impl Target {
    pub fn is_set(self) -> bool {
        self != Self::default()
    }

    /// With the ends crossed, as in "at least 11, at most 3", either will do.
    pub fn holds(self, total: i64) -> bool {
        let (least, most) = (self.at_least.unwrap_or(i64::MIN), self.at_most.unwrap_or(i64::MAX));
        if least <= most {
            (least..=most).contains(&total)
        } else {
            total >= least || total <= most
        }
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.at_least, self.at_most) {
            (Some(least), Some(most)) if least == most => write!(f, "Exactly {least}"),
            (Some(least), Some(most)) if least < most => write!(f, "From {least} to {most}"),
            (Some(least), Some(most)) => write!(f, "At most {most} or at least {least}"),
            (Some(least), None) => write!(f, "At least {least}"),
            (None, Some(most)) => write!(f, "At most {most}"),
            (None, None) => f.write_str("Any total"),
        }
    }
}

fn two_places(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

impl Rolls {
    /// What [`Rolls::odds`] gave, in markdown, under any warnings.
    pub fn odds_in_words(&self, odds: &[Odds], target: Target) -> String {
        let paragraphs = self.parts.iter().zip(odds).map(|(part, odds)| {
            let mut out = String::new();
            heading(&mut out, part, usize::MAX);
            out += &format!(
                " {}{}.",
                if part.repeats > 1 { "each " } else { "" },
                odds.outline(&part.expr)
            );
            if !odds.stages.is_empty() {
                let means = odds.stages.iter().copied().chain([odds.mean()]).map(two_places);
                out += &format!("\nMean after each stage: {}", join(means, " → "));
            }
            if target.is_set() {
                out += &format!(
                    "\n{target}: **{}**",
                    Percent(odds.chance(|total| target.holds(total)))
                );
            }
            let columns = odds.columns(&part.expr).filter(|_| self.parts.len() == 1);
            out + &columns.map(|columns| format!("\n```\n{columns}\n```")).unwrap_or_default()
        });
        let unused = self.unused_label.as_deref().filter(|_| self.notes.is_empty()).map(|label| {
            format!("“{}” is only a label, and does not change these odds.", UserText::echo(label))
        });
        join(self.notes.iter().cloned().chain(unused).chain(paragraphs), "\n")
    }
}

impl Odds {
    /// "2 to 12, mean 7, median 7, standard deviation 2.42", or a test's chance of passing.
    pub fn outline(&self, expr: &Expr) -> String {
        if expr.is_test() {
            let chance = |passes: bool| Percent(self.chance(|total| (total == 1) == passes));
            return format!("passes {}, fails {}", chance(true), chance(false));
        }
        let range = match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => return format!("always {min}"),
            (Some(min), Some(max)) => format!("{min} to {max}"),
            (Some(min), None) => format!("{min} or more"),
            (None, Some(max)) => format!("{max} or less"),
            (None, None) => "any total".to_owned(),
        };
        let (mean, deviation) = (two_places(self.mean()), two_places(self.deviation()));
        format!(
            "{range}, mean {mean}, median {}, standard deviation {deviation}",
            self.quantile(0.5)
        )
    }

    /// A row for each total, in columns narrow enough for a phone. There is none if it would be
    /// long.
    fn columns(&self, expr: &Expr) -> Option<String> {
        const MOST_ROWS: usize = 24;
        let endless = self.min.is_none() || self.max.is_none();
        let shown =
            if endless { self.quantile(0.005)..=self.quantile(0.995) } else { i64::MIN..=i64::MAX };
        let rows: Vec<_> = self
            .chances()
            .iter()
            .filter(|(total, _)| shown.contains(total))
            .take(MOST_ROWS + 1)
            .collect();
        if expr.is_test() || !(2..=MOST_ROWS).contains(&rows.len()) {
            return None;
        }
        let width = rows
            .iter()
            .map(|(total, _)| expr.reading(*total).len())
            .fold("Total".len(), usize::max);
        let figure = |chance: f64| match chance * 100.0 {
            ..0.005 => "<0.01%".to_owned(),
            99.995.. if chance < 1.0 => ">99.99%".to_owned(),
            percent => format!("{percent:.2}%"),
        };
        let row = |[total, exactly, least, most]: [&str; 4]| {
            format!("{total:>width$} {exactly:>7} {least:>8} {most:>7}")
        };
        let lines = rows.into_iter().map(|&(total, chance)| {
            let (least, most) =
                (self.chance(|other| other >= total), self.chance(|other| other <= total));
            row([&expr.reading(total), &figure(chance), &figure(least), &figure(most)])
        });
        Some(format!("{}\n{}", row(["Total", "Exactly", "At least", "At most"]), join(lines, "\n")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_are_outlined_and_set_in_columns() {
        let outline = |typed: &str| {
            typed.parse::<Expr>().map(|expr| expr.odds().unwrap().outline(&expr)).unwrap()
        };
        assert_eq!(outline("2d6"), "2 to 12, mean 7, median 7, standard deviation 2.42");
        assert_eq!(outline("(2d6)>=8"), "passes 41.67%, fails 58.33%");
        assert!(outline("1d6!").starts_with("1 or more, mean 4.2,"));
        let expr: Expr = "2d2".parse().unwrap();
        let columns = "Total Exactly At least At most\n    2  25.00%  100.00%  25.00%\n    3  \
             50.00%   75.00%  75.00%\n    4  25.00%   25.00% 100.00%";
        assert_eq!(expr.odds().unwrap().columns(&expr).unwrap(), columns);
    }
}
