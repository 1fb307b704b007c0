use crate::*;
use emberloop_core::StateHash;
use emberloop_particles::*;

fn played(effect: &Effect, seed: u64) -> ParticleSystem {
    let (mut system, mut driver) =
        (ParticleSystem::new(effect, (0.0, 0.0)), TestDriver::with_seed(60, seed));
    for tick in 0..60 {
        system.set_position((tick as f32, 0.0));
        system.set_rotation(tick as f32 * 0.01);
        system.update(driver.tick());
    }
    system
}

#[test]
fn the_version_1_sample_gives_the_hash_that_it_always_has() {
    let system = played(&EVERY_KEY.parse().unwrap(), 0);
    assert_eq!(
        (system.count(), format!("{:016x}", system.state_hash())),
        (282, "2e0d744a4415ee13".into())
    );
}

#[test]
fn any_number_of_threads_gives_the_same_state() {
    let crowded = |emitter: Emitter| emitter.max_particles(60_000).rate(70_000.0);
    let effect =
        EVERY_KEY.parse::<Effect>().unwrap().to_builder().prewarm(0.0).map_emitters(crowded);
    let effect = effect.build().unwrap();
    let outcomes = [1, 2, 5].map(|threads| {
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let system = pool.install(|| played(&effect, 0));
        assert!(system.emitters()[0].count() > 33_000);
        (system.state_hash(), Vec::from_iter(system.impacts().copied()))
    });
    assert!(outcomes[0] == outcomes[1] && outcomes[0] == outcomes[2]);
}

#[test]
fn each_system_has_its_own_stream_of_the_games_seed() {
    let effect = Effect::new(Emitter::new().burst(1).lifetime(9.0).speed(0.0..99.0)).unwrap();
    let position = |system: &ParticleSystem| system.particles().next().unwrap().position();
    assert_eq!(position(&played(&effect, 1)), position(&played(&effect, 1)));
    assert_ne!(position(&played(&effect, 1)), position(&played(&effect, 2)));

    let mut driver = TestDriver::new(60);
    let tick = driver.tick();
    let untouched = tick.rng.clone();
    let [first, second] = [(); 2].map(|()| {
        let mut system = ParticleSystem::new(&effect, (0.0, 0.0));
        system.update(tick);
        position(&system)
    });
    assert!(first != second && tick.rng == untouched);
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    let mut original = played(&EVERY_KEY.parse().unwrap(), 0);
    let (mut clone, mut driver) = (original.clone(), TestDriver::new(60));
    for _ in 0..30 {
        let tick = driver.tick();
        original.update(tick);
        clone.update(tick);
    }
    assert_eq!(original.state_hash(), clone.state_hash());
}
