//! The progress bar for verifying.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use strew::verify::Gauge;

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Does `work`, and shows `gauge` on a terminal's standard error if that takes over a second.
pub fn showing<T>(gauge: Option<&Gauge>, work: impl FnOnce() -> T) -> T {
    let Some(gauge) = gauge else { return work() };
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let show = move || {
            let is_working = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            let mut wait = DELAY;
            let mut bar = None;
            while is_working(std::mem::replace(&mut wait, TICK)) {
                if gauge.total() > 0 {
                    let bar = bar.get_or_insert_with(new_bar);
                    bar.set_message(if gauge.is_trying() { "Verifying" } else { "Making inputs" });
                    bar.set_length(gauge.total());
                    bar.set_position(gauge.done());
                }
            }
            bar.iter().for_each(ProgressBar::finish_and_clear);
        };
        // Without a thread there is no bar, which is no loss.
        let _ = thread::Builder::new().spawn_scoped(scope, show);
        work()
    })
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}");
    ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
