//! A progress bar for work that is usually over at once.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);
const STEPS: u64 = 100;

/// Appears on a terminal once the work has taken half a second, and goes when it is dropped.
pub(crate) struct LateProgress(ProgressBar);

impl LateProgress {
    pub(crate) fn new(what: &'static str) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {percent}% {msg}").expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_message(what).with_finish(ProgressFinish::AndClear))
    }

    /// `share` is from 0 to 1.
    pub(crate) fn set(&self, share: f32) {
        let position = (share * STEPS as f32) as u64;
        if position != self.0.position() {
            if self.0.is_hidden() && self.0.elapsed() > PATIENCE {
                self.0.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.0.set_position(position);
        }
    }
}
