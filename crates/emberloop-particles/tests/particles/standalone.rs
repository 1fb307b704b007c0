use crate::*;
use emberloop_canvas::{Canvas, FrameSetup};
use emberloop_core::StateHash;
use emberloop_particles::*;

fn centers(draw: impl FnOnce(&mut Canvas)) -> Vec<Vec2> {
    let mut canvas = Canvas::new();
    canvas.begin_frame(FrameSetup::new(400, 400));
    draw(&mut canvas);
    canvas.display_list().discs.iter().map(|disc| disc.center).collect()
}

fn flying() -> ParticleSystem {
    let effect = Effect::new(lone((10.0, 10.0)).speed(100.0).direction(0.0)).unwrap();
    ParticleSystem::new(&effect, Vec2::ZERO)
}

#[test]
fn steps_give_the_state_and_picture_that_a_games_ticks_do() {
    let effect = Effect::new(Emitter::new().rate(90.0).speed(10.0..90.0)).unwrap();
    let (mut driver, mut timestep) = (TestDriver::with_seed(60, 7), Timestep::new(1.0 / 60.0, 7));
    let (mut ticked, mut stepped) = (Particles::new(), Particles::new());
    for _ in 0..3 {
        ticked.play(&effect, (200.0, 200.0));
        stepped.play(&effect, (200.0, 200.0));
        for _ in 0..10 {
            ticked.update(driver.tick());
            stepped.step(&mut timestep);
        }
    }
    assert_eq!(ticked.state_hash(), stepped.state_hash());
    let drawn = centers(|canvas| stepped.draw_at(canvas, 0.25));
    assert!(drawn.len() > 50);
    assert_eq!(drawn, centers(|canvas| ticked.draw(canvas, &driver.frame(0.25))));
}

#[test]
fn a_wild_step_is_held_to_between_nothing_and_a_second() {
    for (dt, x) in [(f32::NAN, 60.0), (-1.0, 60.0), (0.0, 60.0), (f32::INFINITY, 160.0)] {
        let (mut system, mut timestep) = (flying(), Timestep::new(0.5, 0));
        system.step(&mut timestep);
        timestep.dt = dt;
        system.step(&mut timestep);
        near(system.particles().next().unwrap().position().x, x, 0.01);
    }
}

#[test]
fn a_wild_alpha_stays_within_the_latest_step() {
    let (mut system, mut timestep) = (flying(), Timestep::new(0.5, 0));
    (0..2).for_each(|_| system.step(&mut timestep));
    for (alpha, x) in [(-3.0, 60.0), (0.5, 85.0), (9.0, 110.0), (f32::NAN, 110.0)] {
        near(centers(|canvas| system.draw_at(canvas, alpha))[0].x, x, 0.01);
    }
}

#[test]
fn quality_thins_births() {
    let effect = Effect::new(Emitter::new().burst(100)).unwrap();
    for (quality, count) in [(0.5, 50), (-1.0, 0), (7.0, 100), (f32::NAN, 100)] {
        let (mut system, mut timestep) =
            (ParticleSystem::new(&effect, Vec2::ZERO), Timestep::new(0.1, 0));
        timestep.quality = quality;
        system.step(&mut timestep);
        assert_eq!(system.count(), count, "{quality}");
    }
}
