//! How a run of dice compares with what fair dice would be expected to give.

use super::{Draw, Hope};

/// A tally of how well dice have fallen. Each counts from 0, the worst face for whoever rolled it,
/// to 1, the best.
#[derive(Clone, Copy, Debug, Default)]
pub struct Luck {
    pub dice: u32,
    /// How many fell on the better half of their faces, and on the worse.
    pub good: u32,
    pub bad: u32,
    total: f64,
    variance: f64,
}

impl Luck {
    pub fn add(&mut self, draw: &Draw, hope: Hope) {
        if draw.sides < 2 {
            return;
        }
        let (sides, best) = (f64::from(draw.sides), f64::from(draw.sides - 1));
        let height = f64::from(draw.result) / best;
        let worth = if hope == Hope::High { height } else { 1.0 - height };
        self.dice += 1;
        self.good += u32::from(worth > 0.5);
        self.bad += u32::from(worth < 0.5);
        self.total += worth;
        self.variance += (sides + 1.0) / (12.0 * best);
    }

    /// Fair dice tend to 0.5.
    pub fn mean(&self) -> f64 {
        self.total / f64::from(self.dice.max(1))
    }

    /// Standard deviations above expectation.
    pub fn deviations(&self) -> f64 {
        if self.dice == 0 {
            0.0
        } else {
            (self.total - f64::from(self.dice) / 2.0) / self.variance.sqrt()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(sides: u32, results: &[u32], hope: Hope) -> Luck {
        let mut luck = Luck::default();
        for &result in results {
            luck.add(&Draw { index: 0, sides, result, purpose: String::new(), stake: None }, hope);
        }
        luck
    }

    /// A d6 has a mean of 3.5 and a variance of 35/12, so four sixes are 10 over with a variance of
    /// 35/3.
    #[test]
    fn four_sixes_are_as_lucky_as_the_sums_say_unless_ones_were_wanted() {
        let expected = 10.0 / (35.0_f64 / 3.0).sqrt();
        assert!((of(6, &[5; 4], Hope::High).deviations() - expected).abs() < 1e-9);
        assert!((of(6, &[5; 4], Hope::Low).deviations() + expected).abs() < 1e-9);
    }

    #[test]
    fn every_face_once_is_no_luck_at_all() {
        let luck = of(5, &[0, 1, 2, 3, 4], Hope::High);
        assert_eq!((luck.mean(), luck.deviations(), luck.good, luck.bad), (0.5, 0.0, 2, 2));
    }
}
