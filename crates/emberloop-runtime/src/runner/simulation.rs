//! The repeatable half of the runner: a game, and the records that drive it.

use crate::app::{Autoplay, MakeGame};
use crate::replay::{self, Divergence, Header, Player, Recorder, Recording, Replay, State};
use crate::{Game, ScriptedInput, Setup};
use emberloop_core::{Error, Event, Frame, Loader, Result, Tick, TickRecord, Ticker, values_read};
use std::cell::RefCell;
use std::rc::Rc;

/// A browser cannot unwind, so its panic hook has to reach the recorder from outside.
pub type SharedRecorder = Rc<RefCell<Recorder>>;

/// A game is made, and then started. Each may ask for assets, which come before what follows.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Made,
    Started,
    Loaded,
}

/// A game and its ticks, live or from a replay.
pub struct Simulation {
    game: Box<dyn Game>,
    ticker: Ticker,
    /// The record of the next tick, as it is gathered.
    record: TickRecord,
    autoplay: Option<Autoplay>,
    recorder: Option<SharedRecorder>,
    player: Option<Player>,
    stage: Stage,
    /// What `needs_redraw` said after the latest tick and the one before.
    redraw: [bool; 2],
    particles_peak: u64,
}

impl Simulation {
    /// A run whose input is yet to come. `outside` is what setup sees.
    pub(crate) fn live(
        header: &Header,
        outside: Vec<Event>,
        make: &MakeGame,
        autoplay: Option<Autoplay>,
        recording: Option<Recording>,
    ) -> Result<Self> {
        let mut setup = TickRecord { events: outside };
        if autoplay.is_some() {
            hide_screen(&mut setup);
        }
        let ticker = Ticker::new(header.tick_rate, header.seed, &setup);
        let mut recorder = recording
            .map(|plan| Recorder::new(plan, header, values_read(&ticker.tick().saves)))
            .transpose()?;
        recorder.iter_mut().for_each(|recorder| recorder.before(&setup));
        let mut simulation = Self::new(ticker, make)?;
        (simulation.autoplay, simulation.recorder) =
            (autoplay, recorder.map(|recorder| Rc::new(recorder.into())));
        Ok(simulation)
    }

    pub(crate) fn replaying(replay: &Replay, make: &MakeGame) -> Result<Self> {
        let player = Player::new(replay);
        let setup = TickRecord { events: player.peek().unwrap_or_default().to_vec() };
        let mut simulation =
            Self::new(Ticker::new(replay.tick_rate(), replay.seed(), &setup), make)?;
        simulation.player = Some(player);
        Ok(simulation)
    }

    fn new(mut ticker: Ticker, make: &MakeGame) -> Result<Self> {
        let game = make(&mut Setup(ticker.tick_mut()))?;
        let (record, autoplay, recorder, player) = Default::default();
        Ok(Self {
            game,
            ticker,
            record,
            autoplay,
            recorder,
            player,
            stage: Stage::Made,
            redraw: [true; 2],
            particles_peak: 0,
        })
    }

    /// Whether the game has started, and has all that it asked for before its first tick.
    pub(crate) fn is_loaded(&self) -> bool {
        self.stage == Stage::Loaded
    }

    /// Takes one step toward being [loaded](Self::is_loaded). No file may be awaited. The assets
    /// come in the order of asking and before tick 1, so a replay needs no record of them.
    pub(crate) fn finish_stage(&mut self) -> Result<()> {
        let loader = self.ticker.loader();
        let mut requests = loader.take_settled();
        requests.sort_unstable();
        if let Some(error) = requests.iter().find_map(|request| loader.error(*request)) {
            return Err(Error::new(format!("cannot load {error}")));
        }
        let events = requests.into_iter().map(Event::AssetSettled).collect();
        self.ticker.finish_setup(&TickRecord { events });
        if self.stage == Stage::Made {
            self.game.start(&mut Setup(self.ticker.tick_mut()))?;
            self.stage = Stage::Started;
        } else {
            self.stage = Stage::Loaded;
            self.check();
        }
        Ok(())
    }

    /// Completes the next record and runs its tick, unless a replay has to wait for a file.
    pub(crate) fn tick(&mut self) -> bool {
        if !self.complete_record() {
            return false;
        }
        self.recorder.iter().for_each(|recorder| recorder.borrow_mut().before(&self.record));
        self.game.update(self.ticker.advance(&self.record));
        self.record.events.clear();
        self.check();
        // The frame of a resize can come before the tick that tells the game of it.
        self.redraw = [self.game.needs_redraw() || self.ticker.tick().resized(), self.redraw[0]];
        self.particles_peak = self.particles_peak.max(self.ticker.particles());
        true
    }

    fn complete_record(&mut self) -> bool {
        let loader = self.ticker.loader();
        let settled = loader.take_settled();
        if let Some(player) = &self.player {
            let is_early = |event: &Event| matches!(event, Event::AssetSettled(n) | Event::AssetFailed(n, _) if loader.is_unfinished(*n));
            let events = player.peek().filter(|events| !events.iter().any(is_early));
            self.record.events = events.unwrap_or_default().to_vec();
            return events.is_some();
        }
        self.record.events.extend(settled.into_iter().map(|request| match loader.error(request) {
            Some(error) => Event::AssetFailed(request, error.cause().into()),
            None => Event::AssetSettled(request),
        }));
        if let Some(mut script) = self.autoplay.take() {
            hide_screen(&mut self.record);
            script(&mut self.scripted_input());
            self.autoplay = Some(script);
        }
        self.record.events.iter_mut().for_each(replay::snap);
        true
    }

    fn check(&mut self) {
        let state = State {
            game: &*self.game,
            tick: self.ticker.count(),
            rng: &self.ticker.tick().rng,
            pace: self.ticker.pace(),
        };
        self.recorder.iter().for_each(|recorder| recorder.borrow_mut().after(state));
        self.player.iter_mut().for_each(|player| player.check(state, self.ticker.quit_requested()));
    }

    /// Whether the picture differs from the last. The tick after a change counts too, since
    /// interpolation takes until then to arrive.
    pub(crate) fn is_changing(&self) -> bool {
        self.redraw.contains(&true)
    }

    /// Whether a replay or a script plays, and not the player.
    pub(crate) fn plays_itself(&self) -> bool {
        self.player.is_some() || self.autoplay.is_some()
    }

    pub(crate) fn text_wishes(&self) -> &emberloop_core::text_entry::TextWishes {
        self.ticker.text_wishes()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.is_loaded() && !self.is_over()
    }

    /// Whether the game has quit, or its replay has run out.
    pub(crate) fn is_over(&self) -> bool {
        self.ticker.quit_requested()
            || self.player.as_ref().is_some_and(|player| player.peek().is_none())
    }

    /// What records the run, if anything does.
    pub fn recorder(&self) -> Option<&SharedRecorder> {
        self.recorder.as_ref()
    }

    /// The replay so far, if one is being recorded.
    pub fn recording(&self) -> Option<Vec<u8>> {
        Some(self.recorder()?.borrow().bytes(Some(self.state_hash())))
    }

    /// Completes the recording's file, and says how a replay went.
    pub fn conclude(&self) -> Result<()> {
        self.recorder
            .iter()
            .try_for_each(|recorder| recorder.borrow_mut().finish(self.state_hash()))?;
        self.divergence().map_or(Ok(()), |divergence| Err(divergence.into()))
    }

    /// Where a replay has stopped matching its recording, if it has.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.player.as_ref()?.divergence()
    }

    #[cfg(test)]
    pub(super) fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    pub(crate) fn next_events(&mut self) -> &mut Vec<Event> {
        &mut self.record.events
    }

    pub(crate) fn scripted_input(&mut self) -> ScriptedInput<'_> {
        let (tick, frame) = (self.ticks() + 1, self.ticker.frame(0.0));
        let view = (frame.size, frame.safe_area);
        ScriptedInput { tick, view, game: &*self.game, events: &mut self.record.events }
    }

    pub(crate) fn outbox(&mut self) -> &mut emberloop_core::MessageQueue {
        self.ticker.outbox()
    }

    pub(crate) fn loader(&mut self) -> &mut Loader {
        self.ticker.loader()
    }

    pub(crate) fn ticker(&mut self) -> &mut Ticker {
        &mut self.ticker
    }

    pub(crate) fn latest_tick(&self) -> &Tick {
        self.ticker.tick()
    }

    /// For taking what the game has left in it.
    pub(crate) fn latest_tick_mut(&mut self) -> &mut Tick {
        self.ticker.tick_mut()
    }

    pub(crate) fn game(&self) -> &dyn Game {
        &*self.game
    }

    pub(crate) fn game_mut(&mut self) -> &mut dyn Game {
        &mut *self.game
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.ticker.count()
    }

    pub(crate) fn frame(&self, alpha: f32) -> Frame {
        self.ticker.frame(alpha)
    }

    /// The share of the latest tick that the game lived through.
    pub(crate) fn share(&self) -> f32 {
        self.ticker.share()
    }

    /// The live particles now, and at their most.
    pub(crate) fn particles(&self) -> (u64, u64) {
        (self.ticker.particles(), self.particles_peak)
    }

    /// The game's hash with the rest of what decides its future: the tick, its generator and its pace.
    pub(crate) fn state_hash(&self) -> u64 {
        State {
            game: self.game(),
            tick: self.ticks(),
            rng: &self.ticker.tick().rng,
            pace: self.ticker.pace(),
        }
        .hash()
    }
}

/// A script aims in the game's own pixels, and has to play alike on every screen.
fn hide_screen(record: &mut TickRecord) {
    record.events.retain(|event| !matches!(event, Event::ScreenPixel(_)));
}
