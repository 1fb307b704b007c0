//! Requests to servers, whose answers enter a tick as events.

mod request;
mod response;

pub use request::{Request, SentRequest};
pub use response::{FetchError, Response};

use crate::{HttpAnswer, StateHash, StateHasher, Tick, Ticker};
use std::sync::{Arc, OnceLock, Weak};

/// The largest body of an answer, after decompression: 4 MiB.
pub const MAX_RESPONSE_BYTES: usize = 4 << 20;
const MAX_HEADER_BYTES: usize = 64 << 10;
const MAX_WAITING: usize = 16;

type Slot = OnceLock<Result<Response, FetchError>>;

/// A request that has been made, and in time its answer. Clones are cheap and share it.
///
/// It changes only between ticks, and a replay repeats the tick in which it did. Dropping it does
/// not take the request back: the answer is thrown away when it comes.
#[derive(Clone, Debug)]
pub struct Fetch {
    number: u32,
    slot: Arc<Slot>,
}

impl Fetch {
    /// The answer, or why there will be none, once that is known. A status such as 404 is an answer.
    pub fn result(&self) -> Option<Result<&Response, &FetchError>> {
        self.slot.get().map(Result::as_ref)
    }

    /// Whether there is no result yet.
    pub fn is_waiting(&self) -> bool {
        self.slot.get().is_none()
    }
}

impl StateHash for Fetch {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let result = self.result();
        hasher.add(&(self.number, result.and_then(Result::ok), result.and_then(Result::err)));
    }
}

#[derive(Debug)]
struct Waiting {
    number: u32,
    slot: Weak<Slot>,
    /// The tick in which it times out, so that a host which never answers needs no event.
    deadline: u64,
    /// Until a host takes it.
    request: Option<SentRequest>,
}

/// The requests of one run.
#[derive(Debug, Default)]
pub(crate) struct Requests {
    made: u32,
    waiting: Vec<Waiting>,
    /// They fail in the next tick, so that no result comes in the tick of its request.
    refused: Vec<(Weak<Slot>, String)>,
}

fn settle(slot: &Weak<Slot>, result: Result<Response, FetchError>) {
    if let Some(slot) = slot.upgrade() {
        slot.get_or_init(|| result);
    }
}

impl Requests {
    pub fn answer(&mut self, answer: &HttpAnswer) {
        let answered = self.waiting.extract_if(.., |waiting| waiting.number == answer.request);
        answered.for_each(|waiting| settle(&waiting.slot, answer.outcome()));
    }

    /// Fails those that were refused before tick `index`, or have run out of time by it.
    pub fn expire(&mut self, index: u64) {
        for (slot, cause) in self.refused.drain(..) {
            settle(&slot, Err(FetchError::NotSent(cause)));
        }
        let late = self.waiting.extract_if(.., |waiting| waiting.deadline <= index);
        late.for_each(|waiting| settle(&waiting.slot, Err(FetchError::TimedOut)));
    }
}

impl Tick {
    /// Sends a request after this frame's ticks. The game runs on, and the handle has its result at
    /// the start of a later tick. Up to 16 requests can wait at once, and further ones fail.
    ///
    /// The answer is recorded, and the request is not. A replay sends nothing, and nor does a
    /// headless run, whose test answers for the server.
    pub fn fetch(&mut self, request: Request) -> Fetch {
        let requests = &mut self.requests;
        let fetch = Fetch { number: requests.made, slot: Arc::default() };
        let (number, slot) = (fetch.number, Arc::downgrade(&fetch.slot));
        requests.made = number.wrapping_add(1);
        let has_room = requests.waiting.len() < MAX_WAITING;
        let crowded = || Err(format!("{MAX_WAITING} others are waiting, which is the limit"));
        match if has_room { request.check(number) } else { crowded() } {
            Ok(request) => {
                // The request leaves only after its tick, hence the one more.
                let ticks = (request.timeout / self.real_dt).round() as u64 + 1;
                let deadline = self.index.saturating_add(ticks);
                requests.waiting.push(Waiting { number, slot, deadline, request: Some(request) });
            }
            Err(cause) => {
                if requests.refused.is_empty() {
                    log::warn!("{}", FetchError::NotSent(cause.clone()));
                }
                requests.refused.push((slot, cause));
            }
        }
        fetch
    }
}

impl Ticker {
    /// The requests that no host has taken, oldest first.
    pub fn take_requests(&mut self) -> Vec<SentRequest> {
        let waiting = self.tick_mut().requests.waiting.iter_mut();
        waiting.filter_map(|waiting| waiting.request.take()).collect()
    }

    /// As much of an answer as the game can still come to see, and so as needs recording.
    pub fn needed_part(&self, answer: HttpAnswer) -> Option<HttpAnswer> {
        let waiting = self.tick().requests.waiting.iter().find(|it| it.number == answer.request)?;
        let is_held = waiting.slot.strong_count() > 0;
        Some(if is_held { answer } else { HttpAnswer::from_host(answer.request, 0, "", &[]) })
    }
}
