//! Stopping runs from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A switch that ends runs. Its clones share it, and once it is thrown it stays so.
///
/// It acts on the runs that use a scratch from [`Scratch::with_cancel`](crate::Scratch::with_cancel). They look at it
/// when they start and every few thousand steps, and end with [`Status::Cancelled`](crate::Status::Cancelled).
///
/// ```
/// use strew::{Cancel, Dialect, Engine, Limits, Program, Scratch, Status};
///
/// // This counts to 2^64.
/// let engine = Engine::new(&Program::parse("0c=1r\n1c=c0\nr0=0r\nr]=c]", Dialect::Stringer)?);
/// let (input, limits) = ("0".repeat(64) + "c]", Limits::default().with_max_steps(None));
///
/// let cancel = Cancel::default();
/// let mut scratch = Scratch::with_cancel(cancel.clone());
/// let run = std::thread::spawn(move || engine.run(input, limits, &mut scratch));
/// cancel.cancel();
/// assert_eq!(run.join().unwrap().status, Status::Cancelled);
/// # Ok::<(), strew::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Ends the runs that are under way, and any that start later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called on this or on a clone.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
