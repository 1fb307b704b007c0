//! Our side of the `web-particles` benchmark. `web/bench.js` has the same scene for its peers.

mod game;

use emberloop::{App, Config};

pub fn app() -> App {
    // The peers take one step a frame however slow that is, and so does this.
    App::new(Config::new("Crowd").size(1280, 720).max_catch_up(1), |_| {
        game::Crowd::new(100_000, |emitter| {
            emitter.max_particles(110_000).size(4.0).alpha_over_life([0.5, 0.0])
        })
    })
}
