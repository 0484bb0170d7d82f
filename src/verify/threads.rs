//! Sharing numbered pieces of work among threads, with a result that does not depend on how many there are.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Those that were `chosen`, or else one a core.
pub(crate) fn thread_count(chosen: Option<NonZeroUsize>) -> usize {
    // Finding out takes longer than judging a wrong answer.
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    chosen.map_or_else(|| *CORES, usize::from)
}

/// What `work` gives for each number below `count`, in order, up to and including the first result that `is_last`.
/// The caller's thread works with `own`, and each other thread with a state from `another`.
pub(crate) fn in_order<S: Send, T: Send>(
    (count, threads): (usize, usize),
    (own, another): (&mut S, impl Fn(&S) -> S),
    work: impl Fn(usize, &mut S) -> T + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> Vec<T> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    // Numbers are claimed in order, so all those below a last one are sure to be finished.
    let take_share = |state: &mut S| {
        let mut results = Vec::new();
        while let Some(number) = Some(next.fetch_add(1, Relaxed)).filter(|&number| number < end.load(Relaxed)) {
            let result = work(number, state);
            if is_last(&result) {
                end.fetch_min(number + 1, Relaxed);
            }
            results.push((number, result));
        }
        results
    };
    let mut results = thread::scope(|scope| {
        let start = |mut state: S| thread::Builder::new().spawn_scoped(scope, move || take_share(&mut state)).ok();
        // Where no thread can be started, the caller's does it all.
        let others: Vec<_> = (1..threads.min(count)).filter_map(|_| start(another(own))).collect();
        let mut results = take_share(own);
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(number, _)| number);
    results.into_iter().take(end.into_inner()).map(|(_, result)| result).collect()
}
