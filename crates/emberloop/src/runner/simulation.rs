//! The repeatable half of the runner: a game, and the records that drive it.

use crate::app::{Autoplay, MakeGame};
use crate::{Error, Frame, Game, Result, ScriptedInput, Setup, StateHasher};
use emberloop_core::{Event, Loader, TickRecord, Ticker};

pub(crate) struct Simulation {
    game: Box<dyn Game>,
    ticker: Ticker,
    /// The record of the next tick, as it is gathered.
    record: TickRecord,
    autoplay: Option<Autoplay>,
    loaded: bool,
    /// What `needs_redraw` said after the latest tick and the one before.
    redraw: [bool; 2],
    particles_peak: u64,
}

impl Simulation {
    pub fn new(
        rate: u32,
        seed: u64,
        outside: Vec<Event>,
        make: MakeGame,
        autoplay: Option<Autoplay>,
    ) -> Result<Self> {
        let mut ticker = Ticker::new(rate, seed, &TickRecord { events: outside });
        let game = make(&mut Setup(ticker.tick_mut()))?;
        let record = TickRecord::default();
        Ok(Self {
            game,
            ticker,
            record,
            autoplay,
            loaded: false,
            redraw: [true; 2],
            particles_peak: 0,
        })
    }

    pub fn finish_loading(&mut self) -> Result<bool> {
        let loader = self.ticker.loader();
        if !self.loaded && !loader.is_waiting() {
            let mut requests = loader.take_settled();
            requests.sort_unstable();
            if let Some(error) = requests.iter().find_map(|request| loader.error(*request)) {
                return Err(Error::new(format!("cannot load {error}")));
            }
            let events = requests.into_iter().map(Event::AssetSettled).collect();
            self.ticker.finish_setup(&TickRecord { events });
            self.loaded = true;
        }
        Ok(self.loaded)
    }

    /// Completes the next record, and runs its tick.
    pub fn tick(&mut self) {
        let settled = self.ticker.loader().take_settled();
        self.record.events.extend(settled.into_iter().map(Event::AssetSettled));
        if let Some(mut script) = self.autoplay.take() {
            script(&mut self.scripted_input());
            self.autoplay = Some(script);
        }
        self.game.update(self.ticker.advance(&self.record));
        self.record.events.clear();
        self.redraw = [self.game.needs_redraw(), self.redraw[0]];
        self.particles_peak = self.particles_peak.max(self.ticker.particles());
    }

    /// Whether the picture differs from the last. The tick after a change counts too, since
    /// interpolation takes until then to arrive.
    pub fn is_changing(&self) -> bool {
        self.redraw.contains(&true)
    }

    pub fn is_running(&self) -> bool {
        self.loaded && !self.has_quit()
    }

    pub fn has_quit(&self) -> bool {
        self.ticker.quit_requested()
    }

    pub fn next_events(&mut self) -> &mut Vec<Event> {
        &mut self.record.events
    }

    pub fn scripted_input(&mut self) -> ScriptedInput<'_> {
        ScriptedInput { tick: self.ticks() + 1, game: &*self.game, events: &mut self.record.events }
    }

    pub fn loader(&mut self) -> &mut Loader {
        self.ticker.loader()
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    pub fn game_mut(&mut self) -> &mut dyn Game {
        &mut *self.game
    }

    pub fn ticks(&self) -> u64 {
        self.ticker.count()
    }

    pub fn frame(&self, alpha: f32) -> Frame {
        self.ticker.frame(alpha)
    }

    pub fn quality(&self) -> f32 {
        self.ticker.tick().quality()
    }

    /// The live particles now, and at their most.
    pub fn particles(&self) -> (u64, u64) {
        (self.ticker.particles(), self.particles_peak)
    }

    /// The game's hash with the rest of what decides its future: the tick and its generator.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        hasher.add(&(self.game(), self.ticks(), &self.ticker.tick().rng));
        hasher.finish()
    }
}
