//! Working without the GIL, and stopping when a signal's handler raises, as the one for Ctrl-C does.
//!
//! Python runs handlers only on its main thread, and only when asked. So the calling thread must keep asking: between
//! the steps of its own work, or while it waits for another thread's.

use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;
use strew::{Cancel, Scratch};

/// How often signals are looked for.
const GLANCE: Duration = Duration::from_millis(25);
/// The engine polls for every case, and reading the clock that often would slow a short call.
const POLLS_PER_READING: u32 = 16;

/// How far the work on this thread has come.
#[derive(Clone, Copy, Default)]
struct Watch {
    polls: u32,
    next_glance: Option<Instant>,
    has_glanced: bool,
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
    static WATCH: Cell<Watch> = Cell::default();
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Does `work` on this thread, which costs next to nothing. It must not wait long for other threads.
pub fn here<T: Send>(py: Python<'_>, work: impl FnOnce(&mut Scratch) -> T + Send) -> PyResult<T> {
    let mut scratch = SCRATCH.take().unwrap_or_else(|| Box::new(Scratch::with_cancel(Cancel::polling(has_raised))));
    WATCH.set(Watch::default());
    let done = py.detach(|| work(&mut scratch));
    if let Some(raised) = RAISED.take() {
        return Err(raised);
    }
    // After long work it may hold gigabytes, and making a new one is cheap beside such work.
    if !WATCH.get().has_glanced {
        SCRATCH.set(Some(scratch));
    }
    Ok(done)
}

fn has_raised() -> bool {
    let mut watch = WATCH.get();
    watch.polls = (watch.polls + 1) % POLLS_PER_READING;
    let mut raised = None;
    if watch.polls == 0 {
        let now = Instant::now();
        if now >= *watch.next_glance.get_or_insert(now + GLANCE) {
            raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            (watch.next_glance, watch.has_glanced) = (None, true);
        }
    }
    // These are set last, since a handler may itself have called `here`.
    WATCH.set(watch);
    raised.map(|error| RAISED.set(Some(error))).is_some()
}

/// Does `work` on a thread of its own, so that it may start more threads and wait for them.
pub fn aside<T: Send>(py: Python<'_>, work: impl FnOnce(&mut Scratch) -> T + Send) -> PyResult<T> {
    aside_during(py, work, || Ok(()))
}

/// Like [`aside`], while this thread keeps the GIL for `meanwhile`. If that fails, the work is cancelled.
pub fn aside_during<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut Scratch) -> T + Send,
    meanwhile: impl FnOnce() -> PyResult<()>,
) -> PyResult<T> {
    let cancel = Cancel::default();
    let mut scratch = Scratch::with_cancel(cancel.clone());
    // Nothing is sent: the channel closes when the work ends, even by a panic.
    let (alive, mut ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let _until_the_end = alive;
            work(&mut scratch)
        })?;
        let waited = meanwhile().and_then(|()| wait_for(py, &mut ended));
        cancel.cancel();
        let done = py.detach(|| worker.join()).unwrap_or_else(|panic| panic::resume_unwind(panic));
        waited.map(|()| done)
    })
}

/// Only a receiver that is borrowed mutably can be sent to where the GIL is released.
fn wait_for(py: Python<'_>, ended: &mut mpsc::Receiver<()>) -> PyResult<()> {
    loop {
        let ended = &mut *ended;
        let is_working = py.detach(move || ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout));
        py.check_signals()?;
        if !is_working {
            return Ok(());
        }
    }
}
