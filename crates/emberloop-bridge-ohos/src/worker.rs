//! The thread that draws, and the bounded queue that leads to it.

use crate::player::Player;
use crate::windows::Window;
use emberloop_particles::Effect;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The script waits once this many buffers have yet to be drawn.
pub const MOST_BUFFERS: u64 = 32;
/// Or this many words.
const MOST_WORDS: usize = 4 << 20;
/// A phone has about this many fast cores, and a band on a slow one holds up the frame.
const MOST_THREADS: usize = 4;
const STACK_BYTES: usize = 8 << 20;
/// How long a picture that a window refused waits to be offered again.
const RETRY_DELAY: Duration = Duration::from_millis(30);

type Answer = Result<Vec<u32>, String>;

enum Job {
    Play { words: Vec<u32>, ends_frame: bool, reply: Option<Sender<Answer>> },
    AddWindow(u32, Window),
    AddEffect(u32, Effect),
}

#[derive(Default)]
struct Queue {
    jobs: Vec<Job>,
    /// The buffers so far that were sent, and that were finished with.
    sent: u64,
    done: u64,
    /// The words of those in between.
    words: usize,
    news: BTreeMap<u32, u32>,
    is_closed: bool,
}

#[derive(Default)]
struct Shared(Mutex<Queue>, Condvar);

impl Shared {
    /// The queue, once `is_ready`.
    fn when(&self, is_ready: impl Fn(&Queue) -> bool) -> MutexGuard<'_, Queue> {
        let queue = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        self.1.wait_while(queue, |it| !is_ready(it)).unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Queue)) {
        change(&mut self.when(|_| true));
        self.1.notify_all();
    }
}

/// A script's end of the queue. Every buffer is played, in order, but of the frames that are waiting
/// together only the last is shown. Dropping it ends the threads.
pub struct Worker(Arc<Shared>);

impl Worker {
    /// Starts the threads, each of which first calls `prepare`.
    pub fn start(prepare: fn()) -> Result<Self, String> {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = rayon_core::ThreadPoolBuilder::new()
            .num_threads(threads.min(MOST_THREADS))
            .stack_size(STACK_BYTES)
            .thread_name(|_| "emberloop".into())
            .start_handler(move |_| prepare())
            .build()
            .map_err(|error| format!("cannot start a thread: {error}"))?;
        let (pool, shared) = (Arc::new(pool), Arc::new(Shared::default()));
        let (kept, theirs) = (pool.clone(), shared.clone());
        pool.spawn(move || {
            work(&theirs);
            drop(kept);
        });
        Ok(Self(shared))
    }

    /// Queues a buffer, and waits only if the queue is full. Buffers are counted from 1.
    pub fn submit(&self, words: Vec<u32>, ends_frame: bool) {
        self.send(words, ends_frame, None);
    }

    /// Queues a buffer, and waits for the answer to its last question.
    pub fn ask(&self, words: Vec<u32>) -> Answer {
        let (reply, answer) = channel();
        self.send(words, false, Some(reply));
        answer.recv().unwrap_or_else(|_| Err("the engine panicked".into()))
    }

    /// Waits until that many buffers have been played and shown, and gives how many have.
    pub fn wait_for(&self, buffers: u64) -> u64 {
        self.0.when(|queue| queue.done >= buffers.min(queue.sent)).done
    }

    /// At most `most` of the systems that have had ticks, each with [`FINISHED`](crate::effects::FINISHED)
    /// or a number of ticks that it is sure to outlast.
    pub fn take_news(&self, most: usize) -> Vec<(u32, u32)> {
        let mut queue = self.0.when(|_| true);
        std::iter::from_fn(|| queue.news.pop_first()).take(most).collect()
    }

    /// Gives a window its number.
    pub fn add_window(&self, number: u32, window: Window) {
        self.0.change(|queue| queue.jobs.push(Job::AddWindow(number, window)));
    }

    /// Gives an effect its number.
    pub fn add_effect(&self, number: u32, effect: Effect) {
        self.0.change(|queue| queue.jobs.push(Job::AddEffect(number, effect)));
    }

    fn send(&self, words: Vec<u32>, ends_frame: bool, reply: Option<Sender<Answer>>) {
        drop(self.0.when(|it| it.sent - it.done < MOST_BUFFERS && it.words < MOST_WORDS));
        self.0.change(|queue| {
            (queue.sent, queue.words) = (queue.sent + 1, queue.words + words.len());
            queue.jobs.push(Job::Play { words, ends_frame, reply });
        });
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.change(|queue| queue.is_closed = true);
    }
}

fn work(shared: &Shared) {
    let (mut player, mut is_whole) = (Player::new(), true);
    loop {
        let is_ready = |queue: &Queue| queue.is_closed || !queue.jobs.is_empty();
        let mut queue = if is_whole && player.windows.has_due() {
            let waited =
                shared.1.wait_timeout_while(shared.when(|_| true), RETRY_DELAY, |it| !is_ready(it));
            waited.unwrap_or_else(PoisonError::into_inner).0
        } else {
            shared.when(is_ready)
        };
        if queue.is_closed {
            return;
        }
        // What follows the last whole frame waits until that has been shown.
        let last =
            queue.jobs.iter().rposition(|job| matches!(job, Job::Play { ends_frame: true, .. }));
        let count = last.map_or(queue.jobs.len(), |last| last + 1);
        let jobs = Vec::from_iter(queue.jobs.drain(..count));
        drop(queue);

        let (mut buffers, mut played) = (0, 0);
        for job in jobs {
            match job {
                Job::AddWindow(number, window) => drop(player.windows.open.insert(number, window)),
                Job::AddEffect(number, effect) => {
                    drop(player.effects.loaded.insert(number, effect))
                }
                Job::Play { words, ends_frame, reply } => {
                    (buffers, played, is_whole) = (buffers + 1, played + words.len(), ends_frame);
                    match (guarded(|| player.play(&words).map_err(|it| it.to_string())), reply) {
                        (Some(answer), Some(reply)) => drop(reply.send(answer)),
                        (Some(Err(cause)), None) => log::error!("some drawing is lost: {cause}"),
                        _ => {}
                    }
                }
            }
        }
        if is_whole {
            guarded(|| player.show());
        }
        let news = guarded(|| player.effects.take_news());
        shared.change(|queue| {
            (queue.done, queue.words) = (queue.done + buffers, queue.words - played);
            queue.news.extend(news.into_iter().flatten());
        });
    }
}

/// A panic, which its hook has logged, must not leave the script waiting for this thread.
fn guarded<R>(work: impl FnOnce() -> R) -> Option<R> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
