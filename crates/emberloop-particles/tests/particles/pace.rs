//! Effects in slow motion, fast motion and a hit-stop.

use crate::*;
use emberloop_particles::presets;

#[test]
fn an_emitter_goes_by_the_games_time_at_any_scale() {
    for on_gpu in [false, true] {
        let emitter = Emitter::new().rate(100.0).lifetime(9.0).speed(50.0);
        let effect = Effect::builder().emitter(emitter).gpu(on_gpu).build().unwrap();
        let mut rig = Rig::of(&effect, 60);
        for (scale, ticks) in [(1.0, 15), (0.0, 50), (0.01, 1500), (4.0, 15), (0.0, 9)] {
            rig.driver.tick().set_time_scale(scale);
            (0..ticks).for_each(|_| _ = rig.tick());
        }
        assert!(rig.system.born().abs_diff(150) <= 1, "{}", rig.system.born());
        if !on_gpu {
            near(rig.positions().iter().map(|at| at.length()).fold(0.0, f32::max), 74.5, 0.1);
        }
    }
}

#[test]
fn presets_stay_finite_and_make_as_many_while_the_scale_keeps_changing() {
    for effect in [presets::fire(), presets::firework(), presets::fountain(), presets::rain()] {
        let (mut steady, mut paced) = (Rig::of(&effect, 60), Rig::of(&effect, 60));
        steady.run(0.5);
        for scale in [4.0, 0.0, 0.01, 0.99].repeat(6) {
            paced.driver.tick().set_time_scale(scale);
            let before = paced.positions();
            assert!(paced.tick().positions() == before || scale > 0.0);
        }
        assert!(paced.positions().iter().all(|at| at.is_finite()));
        let born = steady.system.born() as f32;
        near(paced.system.born() as f32, born, 2.0 + born * 0.1);
    }
}
