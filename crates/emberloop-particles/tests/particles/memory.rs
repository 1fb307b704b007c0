use crate::*;
use allocation_counter::measure;
use emberloop_canvas::Canvas;
use emberloop_particles::*;

#[test]
fn a_plain_particle_takes_well_under_64_bytes() {
    let plain = Emitter::new().rate(50_000.0).lifetime(0.5..1.5).force(Force::gravity((0.0, 9.0)));
    let mut rig = Rig::new(plain, 30);
    let mut bytes = 0;
    let held = measure(|| bytes = rig.run(2.0).system.memory_used()).bytes_current as f32;
    near(bytes as f32, held, held * 0.01);
    near(held / rig.system.count() as f32, 39.0, 3.0);
}

#[test]
fn a_steady_tick_and_frame_allocate_nothing() {
    let mut canvas = Canvas::new();
    for effect in [
        presets::fire(),
        presets::smoke(),
        presets::rain(),
        presets::vortex(),
        EVERY_KEY.parse().unwrap(),
    ] {
        let mut rig = Rig::of(&effect, 30);
        let mut frames = |count| {
            for _ in 0..count {
                rig.system.set_force("finger", Force::repel(1.0).center((1.0, 2.0)));
                crate::drawing::begin(&mut canvas);
                rig.tick();
                rig.system.draw(&mut canvas, &rig.driver.frame(0.5));
            }
        };
        frames(600);
        assert_eq!(measure(|| frames(60)).count_total, 0);
    }
}

#[test]
fn one_shots_reuse_the_memory_of_those_before() {
    let (effect, mut particles, mut driver) =
        (presets::explosion(), Particles::new(), TestDriver::new(60));
    let mut ticks = |count| {
        for tick in 0..count {
            if tick % 5 == 0 {
                particles.play(&effect, (0.0, 0.0));
            }
            particles.update(driver.tick());
        }
    };
    ticks(2000);
    assert_eq!(measure(|| ticks(200)).count_total, 0);
}
