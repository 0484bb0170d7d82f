//! One thread reads, several judge, and the caller's writes.
//!
//! Judges claim one submission at a time from the oldest open block, so a slow one holds up no other. The reader
//! waits while too much is held, which keeps memory flat.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::*};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use super::input::{self, Work};
use super::record::{self, Judged};
use super::{Batch, BatchError, Input, Summary};
use crate::Scratch;

/// How much input and how many unwritten results may be held, in bytes.
const MOST_HELD: usize = 48 << 20;
/// About what a submission costs in memory beside its text and its result's.
const ITEM_OVERHEAD: usize = 256;
/// While a block is being judged, how often its finished results are looked for.
const POLL: Duration = Duration::from_millis(20);
const WRITE_BUFFER: usize = 128 << 10;

struct Block {
    work: Work,
    results: Vec<OnceLock<Judged>>,
    claimed: AtomicUsize,
}

#[derive(Default)]
struct Queue {
    open: VecDeque<Arc<Block>>,
    /// Signed, since the writer may release results before their judge has reported them.
    held: isize,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    work_added: Condvar,
    room_made: Condvar,
    abandoned: AtomicBool,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for room, and returns false if the batch has ended.
    fn submit(&self, block: &Arc<Block>, most_open: usize) -> bool {
        let full =
            |queue: &mut Queue| !queue.closed && (queue.open.len() >= most_open || queue.held > MOST_HELD as isize);
        let mut queue = self.room_made.wait_while(self.lock(), full).unwrap_or_else(PoisonError::into_inner);
        queue.held += input_cost(block);
        queue.open.push_back(block.clone());
        self.work_added.notify_all();
        !queue.closed
    }

    /// Waits for a block with submissions left to claim.
    fn next_block(&self, result_bytes: usize) -> Option<Arc<Block>> {
        let mut queue = self.lock();
        queue.held += result_bytes as isize;
        while !queue.closed {
            match queue.open.front() {
                Some(block) if block.claimed.load(Relaxed) < block.results.len() => return Some(block.clone()),
                Some(_) => {
                    queue.open.pop_front();
                    self.room_made.notify_one();
                }
                None => queue = self.work_added.wait(queue).unwrap_or_else(PoisonError::into_inner),
            }
        }
        None
    }

    fn release(&self, bytes: isize) {
        let mut queue = self.lock();
        if queue.held > MOST_HELD as isize {
            self.room_made.notify_one();
        }
        queue.held -= bytes;
    }
}

fn input_cost(block: &Block) -> isize {
    (block.work.bytes.capacity() + block.results.len() * ITEM_OVERHEAD) as isize
}

/// Ends the batch for every thread when one of them leaves, so that none waits for ever.
struct EndOnDrop<'a>(&'a Shared);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.abandoned.store(true, Relaxed);
        self.0.lock().closed = true;
        self.0.work_added.notify_all();
        self.0.room_made.notify_all();
    }
}

pub(super) fn run(
    batch: &Batch<'_>,
    inputs: Vec<Input>,
    output: &mut impl Write,
    on_progress: impl FnMut(u64),
) -> Result<Summary, BatchError> {
    let jobs = batch.options.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let shared = Arc::new(Shared::default());
    let (to_writer, blocks) = mpsc::channel();
    let (skip, for_reader) = (batch.options.skip, shared.clone());
    // Not scoped: it may be waiting on a pipe when the output fails.
    let reader = thread::Builder::new().spawn(move || {
        input::cut(inputs, skip, |work| {
            let results = work.items.iter().map(|_| OnceLock::new()).collect();
            let block = Arc::new(Block { work, results, claimed: AtomicUsize::new(0) });
            for_reader.submit(&block, 4 + jobs.min(64)) && to_writer.send(block).is_ok()
        })
    });
    let reader = reader.map_err(BatchError::Thread)?;
    let writer = thread::current();
    let summary = thread::scope(|scope| {
        let _end = EndOnDrop(&shared);
        for _ in 0..jobs {
            thread::Builder::new()
                .spawn_scoped(scope, || judge_blocks(batch, &shared, &writer))
                .map_err(BatchError::Thread)?;
        }
        write_blocks(batch, &shared, &blocks, output, on_progress).map_err(BatchError::Output)
    })?;
    reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Ok(summary)
}

fn judge_blocks(batch: &Batch<'_>, shared: &Shared, writer: &Thread) {
    let _end = EndOnDrop(shared);
    let mut scratch = Scratch::new();
    let mut result_bytes = 0;
    while let Some(block) = shared.next_block(std::mem::take(&mut result_bytes)) {
        while !shared.abandoned.load(Relaxed) {
            let index = block.claimed.fetch_add(1, Relaxed);
            let Some(item) = block.work.items.get(index) else { break };
            let judged =
                block.results[index].get_or_init(|| record::judge_item(batch, &block.work, item, &mut scratch));
            result_bytes += judged.line.capacity();
        }
        writer.unpark();
    }
}

fn write_blocks(
    batch: &Batch<'_>,
    shared: &Shared,
    blocks: &Receiver<Arc<Block>>,
    output: &mut impl Write,
    mut on_progress: impl FnMut(u64),
) -> io::Result<Summary> {
    let mut output = io::BufWriter::with_capacity(WRITE_BUFFER, output);
    let mut summary = Summary::bounded();
    if batch.options.skip == 0 {
        output.write_all(batch.options.format.header().as_bytes())?;
    }
    loop {
        output.flush()?;
        let Ok(block) = blocks.recv() else { return Ok(summary) };
        let (mut released, mut unreported) = (input_cost(&block), 0);
        for slot in &block.results {
            let judged = loop {
                match slot.get() {
                    Some(judged) => break judged,
                    None if shared.abandoned.load(Relaxed) => return Err(io::Error::other("a judging thread failed")),
                    None => {
                        output.flush()?;
                        on_progress(std::mem::take(&mut unreported));
                        thread::park_timeout(POLL);
                    }
                }
            };
            output.write_all(&judged.line)?;
            summary.add(&judged.level, judged.verdict);
            (released, unreported) = (released + judged.line.capacity() as isize, unreported + 1);
        }
        on_progress(unreported);
        drop(block);
        shared.release(released);
    }
}
