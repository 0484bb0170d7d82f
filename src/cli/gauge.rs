//! The progress bars for verifying and for searching.

use std::cell::OnceCell;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use strew::Cancel;
use strew::search::Event;
use strew::verify::Gauge;

use super::error::{Error, Result};
use super::output;

const DELAY: Duration = Duration::from_secs(1);
const VERIFYING_DELAY: Duration = Duration::from_millis(200);
const TICK: Duration = Duration::from_millis(100);

/// Does `work`, and shows `gauge` on a terminal's standard error if the wait would be noticed.
pub fn showing<T>(gauge: &Gauge, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let show = move || {
            let is_working = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            let mut wait = VERIFYING_DELAY;
            let mut bar = None;
            while is_working(std::mem::replace(&mut wait, TICK)) {
                if gauge.total() > 0 {
                    let bar = bar.get_or_insert_with(|| new_bar("{msg} {wide_bar} {human_pos}/{human_len}"));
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

/// Shows a search that takes over a second on a terminal's standard error.
pub struct SearchWatch {
    started: Instant,
    bar: OnceCell<ProgressBar>,
    signalled: Arc<AtomicBool>,
    cancel: Cancel,
}

impl SearchWatch {
    pub fn new() -> Self {
        Self { started: Instant::now(), bar: OnceCell::new(), signalled: Arc::default(), cancel: Cancel::default() }
    }

    /// From now on, Ctrl-C stops the search and not the process.
    pub fn catching_signals(self) -> Result<Self> {
        let signalled = &self.signalled;
        for &signal in signal_hook::consts::TERM_SIGNALS {
            // A second signal ends the process as usual.
            signal_hook::flag::register_conditional_default(signal, signalled.clone()).map_err(Error::new)?;
            signal_hook::flag::register(signal, signalled.clone()).map_err(Error::new)?;
        }
        Ok(self)
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    pub fn show(&self, event: Event<'_>) {
        if self.signalled.load(Relaxed) {
            self.cancel.cancel();
        }
        if let (Event::Progress(progress), true) = (event, self.started.elapsed() > DELAY) {
            let bar = self.bar.get_or_init(|| new_bar("{msg} {wide_bar} {percent:>3}% {elapsed}").with_elapsed(DELAY));
            bar.set_message(progress.stage.to_string());
            bar.set_length(progress.total.max(1));
            bar.set_position(progress.done);
        }
    }

    /// Writes to standard error, with the bar out of the way.
    pub fn tell(&self, report: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        match self.bar.get() {
            Some(bar) => bar.suspend(|| output::tell(report)),
            None => output::tell(report),
        }
    }
}

impl Drop for SearchWatch {
    fn drop(&mut self) {
        self.bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn new_bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
