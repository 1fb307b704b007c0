use crate::*;
use emberloop_core::{Color, StateHash};
use emberloop_particles::*;

#[test]
fn stop_start_clear_and_restart() {
    let mut rig = Rig::new(Emitter::new().rate(10.0), 60);
    for _ in 0..30 {
        // Starting what is running must not lose the fraction that it owes.
        rig.system.start();
        rig.tick();
    }
    rig.system.stop();
    assert_eq!(rig.run(0.25).system.count(), 5);
    assert!(!rig.system.is_finished() && rig.run(1.0).system.is_finished());
    rig.system.start();
    assert_eq!(rig.run(0.5).system.count(), 5);
    rig.system.clear();
    assert_eq!((rig.system.count(), rig.system.particles().count()), (0, 0));

    let mut rig = Rig::new(Emitter::new().burst(4), 60);
    rig.run(0.5).system.restart();
    assert_eq!((rig.tick().system.count(), rig.system.born()), (4, 8));
}

#[test]
fn manual_bursts_come_from_where_the_system_was_when_asked() {
    let mut rig = Rig::new(Emitter::new(), 60);
    assert!(rig.system.is_finished());
    for x in [10.0, 20.0] {
        rig.system.set_position((x, 0.0));
        rig.system.burst(1);
    }
    assert!(!rig.system.is_finished());
    assert_eq!(rig.tick().positions(), [Vec2::new(10.0, 0.0), Vec2::new(20.0, 0.0)]);
    assert_eq!(rig.system.bounds(), Some((10.0, 0.0, 10.0, 0.0).into()));
}

#[test]
fn changes_reach_new_particles_only() {
    let mut rig = Rig::new(Emitter::new().name("jet").burst(1).lifetime(9.0), 60);
    let jet = rig.tick().system.emitter_mut("jet").unwrap();
    jet.set_rate(5.0);
    jet.set_speed(30.0);
    jet.set_size(2.0);
    jet.set_color(Color::rgb(1.0, 1.0, 0.0));
    rig.system.set_rate_scale(2.0);
    rig.system.set_speed_scale(3.0);
    rig.system.set_size_scale(5.0);
    rig.system.set_tint(Color::rgb(0.0, 1.0, 1.0));
    let facts = |p: Particle| (p.velocity().length().round(), p.size(), p.color().to_rgba8());
    let all = Vec::from_iter(rig.run(1.0).system.particles().map(facts));
    assert_eq!(all[0], (0.0, 8.0, [255; 4]));
    assert_eq!(all[1..], [(90.0, 10.0, [0, 255, 0, 255]); 10]);
}

#[test]
fn emitters_come_and_go_while_running() {
    let mut rig = Rig::new(Emitter::new().name("ash").lifetime(9.0), 60);
    rig.system.set_force("out", Force::radial(1.0));
    let log = Emitter::new()
        .name("log")
        .rate(60.0)
        .lifetime(0.1)
        .sub_emitter(SubEmitter::on_death("ash", 1));
    rig.tick().system.add_emitter(log.clone()).unwrap();
    assert!(
        rig.system.add_emitter(log).unwrap_err().to_string().contains("as an earlier emitter's is")
    );
    assert!(rig.system.add_emitter(Emitter::new().rate(-1.0)).is_err());
    assert!(rig.run(0.5).system.emitter("ash").unwrap().count() > 20);

    assert!(rig.system.remove_emitter("ash") && !rig.system.remove_emitter("ash"));
    assert_eq!(rig.run(0.5).system.emitters().len(), 1);
    near(rig.system.count() as f32, 6.0, 1.0);
}

#[test]
fn time_can_be_slowed_and_frozen() {
    let mut rig = Rig::new(lone((0.0, 0.0)), 60);
    rig.system.set_time_scale(0.25);
    rig.run(2.0).system.set_time_scale(0.0);
    near(rig.run(2.0).only().age(), 0.5, 1e-4);

    let mut rig = Rig::new(Emitter::new().burst(1).lifetime(0.01), 60);
    assert_eq!(rig.tick().system.died().count(), 1);
    rig.system.set_time_scale(0.0);
    assert_eq!(rig.tick().system.died().count(), 0);
}

#[test]
fn bad_values_at_run_time_change_nothing() {
    let mut rig = Rig::of(&EVERY_KEY.parse().unwrap(), 60);
    let before = rig.tick().system.state_hash();
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let system = &mut rig.system;
        system.set_position((bad, 0.0));
        system.teleport((0.0, 0.0, bad));
        system.set_rate_scale(bad);
        system.set_speed_scale(bad);
        system.set_size_scale(bad);
        system.set_time_scale(bad);
        system.set_tint(Color::rgb(bad, 0.0, 0.0));
        system.set_force("bad", Force::attract(1.0).center((bad, 0.0)));
        let emitter = system.emitter_mut(0).unwrap();
        emitter.set_rate(bad);
        emitter.set_speed(0.0..bad);
        emitter.set_size(bad);
        emitter.set_force("bad", Force::drag(bad));
    }
    rig.system.set_rotation(f32::NAN);
    assert_eq!(rig.system.state_hash(), before);
}

#[test]
fn one_shots_clean_up_after_themselves() {
    let puff = Effect::new(Emitter::new().burst(10).lifetime(0.2)).unwrap();
    let (mut particles, mut driver) = (Particles::new(), TestDriver::new(60));
    particles.play(&puff, (1.0, 2.0));
    particles.play(&puff, (3.0, 4.0));
    particles.update(driver.tick());
    assert_eq!((particles.count(), driver.particles()), (20, 20));
    (0..15).for_each(|_| particles.update(driver.tick()));
    assert!(particles.systems().is_empty());
}

#[test]
fn reused_memory_leaves_no_trace_in_the_state() {
    let effect = presets::firework();
    let hash = |used_before: bool| {
        let mut particles = Particles::new();
        if used_before {
            let system = particles.play(&effect, (9.0, 9.0));
            system.set_force("extra", Force::spiral(1.0, [5.0]));
            system.burst(2);
            let mut driver = TestDriver::new(60);
            (0..300).for_each(|_| particles.update(driver.tick()));
        }
        particles.play(&effect, (0.0, 0.0));
        let mut driver = TestDriver::new(60);
        (0..110).for_each(|_| particles.update(driver.tick()));
        particles.state_hash()
    };
    assert_eq!(hash(false), hash(true));
}

#[test]
fn a_scale_that_is_not_finite_is_ignored_and_zero_can_be_undone() {
    let mut rig = Rig::new(lone((10.0, 0.0)).space(emberloop_particles::Space::Local), 60);
    for (scale, kept) in [(0.0, 0.0), (-3.0, -3.0), (f32::NAN, -3.0), (f32::INFINITY, -3.0)] {
        rig.system.set_scale((scale, scale));
        assert_eq!(rig.tick().system.scale(), Vec2::splat(kept));
        near_point(rig.only().position(), (10.0 * kept, 0.0), 0.01);
        near(rig.only().size(), 8.0 * kept.abs(), 0.01);
    }
}
