//! A progress bar on standard error, for a run that turns out to be long.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle};

const TEMPLATE: &str = "[{bar:30}] {pos} of {len} games, {seconds} s left";
/// A shorter run shows nothing.
const DELAY: Duration = Duration::from_secs(1);

/// A bar that counts games. It shows only on a terminal, and is wiped when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: u32) -> Self {
        let bar = ProgressBar::with_draw_target(
            Some(total.into()),
            ProgressDrawTarget::stderr_with_hz(10),
        );
        Self(bar.with_style(style()).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, done: u32) {
        if self.0.elapsed() >= DELAY {
            self.0.set_position(done.into());
        }
    }
}

fn style() -> ProgressStyle {
    let seconds = |state: &ProgressState, out: &mut dyn Write| {
        write!(out, "{:.0}", state.eta().as_secs_f64()).ok();
    };
    let style =
        ProgressStyle::with_template(TEMPLATE).unwrap_or_else(|_| ProgressStyle::default_bar());
    style.with_key("seconds", seconds).progress_chars("#.")
}
