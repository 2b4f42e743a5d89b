//! A progress bar on standard error, for a run that turns out to be long.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

const WIDTH: u64 = 30;
/// A shorter run shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";

pub struct Progress {
    total: u32,
    began: Instant,
    /// `None` if nobody is watching.
    due: Option<Duration>,
}

impl Progress {
    pub fn on_terminal(total: u32) -> Self {
        Self { total, began: Instant::now(), due: stderr().is_terminal().then_some(PATIENCE) }
    }

    pub fn show(&mut self, done: u32) {
        let spent = self.began.elapsed();
        if self.due.is_some_and(|due| spent >= due) {
            self.due = Some(spent + REFRESH);
            write!(stderr(), "{CLEAR_LINE}{}", bar(done, self.total, spent)).ok();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.due.is_some_and(|due| due > PATIENCE) {
            write!(stderr(), "{CLEAR_LINE}").ok();
        }
    }
}

fn bar(done: u32, total: u32, spent: Duration) -> String {
    let filled = WIDTH * u64::from(done) / u64::from(total.max(1));
    let cells: String = (0..WIDTH).map(|cell| if cell < filled { '#' } else { '.' }).collect();
    let left = spent.as_secs_f64() * f64::from(total.saturating_sub(done)) / f64::from(done.max(1));
    format!("[{cells}] {done} of {total} games, {left:.0} s left")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_third_done_in_ten_seconds_leaves_twenty() {
        assert_eq!(bar(10, 30, Duration::from_secs(10)), "[##########....................] 10 of 30 games, 20 s left");
    }
}
