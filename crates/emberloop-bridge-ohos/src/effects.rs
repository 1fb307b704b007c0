//! Effects, and the systems that play them.

use emberloop_bridge::Fault;
use emberloop_core::{Loader, Vec2};
use emberloop_particles::{Effect, ParticleSystem, Timestep};
use std::collections::BTreeMap;

/// Stands for a system that has finished, in place of a number of ticks.
pub const FINISHED: u32 = u32::MAX;
/// How many particles are asked how long they have to live.
const SAMPLE: usize = 1024;

/// Reads the effect at `path`, and the files that it names, and gives its warnings too. An error
/// is the cause alone.
pub fn load(
    path: &str,
    read: impl FnMut(&str) -> Result<Vec<u8>, String>,
) -> Result<(Effect, Vec<String>), String> {
    let (mut loader, asset) = Loader::for_one::<Effect>(path);
    loader.supply_all(read);
    loader.finish_one().map_err(|error| error.cause().to_owned())?;
    Ok((asset.get().ok_or("it did not load")?.clone(), asset.warnings().to_vec()))
}

struct Playing {
    system: ParticleSystem,
    timestep: Timestep,
    dt: f32,
    ticks: u32,
    has_news: bool,
}

impl Playing {
    /// A number of ticks from its start that it is sure to outlast. While it has had no more, the
    /// script can say that it has not finished without waiting for this thread.
    fn least_ticks(&self) -> u32 {
        let left = self.system.particles().take(SAMPLE).map(|it| it.lifetime() - it.age());
        let seconds = if self.system.collides() { 0.0 } else { left.fold(0.0, f32::max) };
        // Ages are sums of floats, so a little is held back.
        let ticks = (0.99 * seconds / self.dt - 1.0) as u32;
        self.ticks.saturating_add(ticks).min(i32::MAX as u32)
    }
}

/// The script never uses a number twice, so one that is unknown is of a system that has finished.
#[derive(Default)]
pub(crate) struct Effects {
    pub loaded: BTreeMap<u32, Effect>,
    playing: BTreeMap<u32, Playing>,
    finished: Vec<u32>,
}

impl Effects {
    pub fn play(
        &mut self,
        [id, effect]: [u32; 2],
        at: Vec2,
        dt: f32,
        seed: u64,
    ) -> Result<(), Fault> {
        let effect = self.loaded.get(&effect).ok_or(Fault::Unknown("effect", effect))?;
        let (system, timestep) = (ParticleSystem::new(effect, at), Timestep::new(dt, seed));
        self.playing.insert(id, Playing { system, timestep, dt, ticks: 0, has_news: false });
        Ok(())
    }

    pub fn with<R>(&mut self, id: u32, work: impl FnOnce(&mut ParticleSystem) -> R) -> Option<R> {
        self.playing.get_mut(&id).map(|playing| work(&mut playing.system))
    }

    pub fn step(&mut self, id: u32) {
        let Some(playing) = self.playing.get_mut(&id) else { return };
        playing.system.step(&mut playing.timestep);
        (playing.ticks, playing.has_news) = (playing.ticks.saturating_add(1), true);
        if playing.system.is_finished() {
            self.remove(id);
            self.finished.push(id);
        }
    }

    pub fn remove(&mut self, id: u32) {
        self.playing.remove(&id);
    }

    /// Each system that has had a tick since the last call, with [`FINISHED`] or the ticks that it
    /// is sure to outlast.
    pub fn take_news(&mut self) -> Vec<(u32, u32)> {
        let playing = self.playing.iter_mut().filter_map(|(&id, playing)| {
            std::mem::take(&mut playing.has_news).then(|| (id, playing.least_ticks()))
        });
        playing.chain(self.finished.drain(..).map(|id| (id, FINISHED))).collect()
    }
}
