//! Samples of how long something took.

use std::time::Instant;

/// A set of timings, in milliseconds.
#[derive(Default)]
pub struct Times(Vec<f64>);

impl Times {
    pub fn add_since(&mut self, start: Instant) {
        self.add(milliseconds_since(start));
    }

    pub fn add(&mut self, milliseconds: f64) {
        self.0.push(milliseconds);
    }

    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let done = std::hint::black_box(work());
        self.add_since(start);
        done
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The milliseconds within which this share of them finished.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted
            .get((sorted.len() * percent).div_ceil(100).saturating_sub(1))
            .copied()
            .unwrap_or(f64::NAN)
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    pub fn spread(&self) -> String {
        format!(
            "median {:.1} ms, 99% {:.1} ms, worst {:.1} ms",
            self.median(),
            self.percentile(99),
            self.percentile(100)
        )
    }
}

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}
