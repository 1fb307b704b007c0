use crate::*;
use emberloop_core::Event;
use emberloop_core::math::FRAC_PI_2;
use emberloop_particles::*;

fn gaps(rig: &Rig) -> Vec<f32> {
    let mut xs = Vec::from_iter(rig.positions().iter().map(|position| position.x));
    xs.sort_by(f32::total_cmp);
    xs.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn a_fractional_rate_carries_over() {
    for rate in TICK_RATES {
        let mut rig = Rig::new(Emitter::new().rate(2.5), rate);
        assert_eq!(rig.run(0.35).system.born(), 0);
        rig = Rig::new(Emitter::new().rate(2.5), rate);
        assert_eq!(rig.run(10.1).system.born(), 25, "at {rate} Hz");
    }
}

#[test]
fn births_are_spread_along_the_motion_but_not_along_a_teleport() {
    let by_time = Emitter::new().rate(600.0);
    for (emitter, rate) in [by_time, Emitter::new().rate_by_distance(0.5)]
        .iter()
        .flat_map(|e| TICK_RATES.map(|r| (e, r)))
    {
        let mut rig = Rig::new(emitter.clone().lifetime(10.0), rate);
        for tick in 1..=rate / 2 {
            rig.system.set_position((1200.0 * tick as f32 / rate as f32, 0.0));
            rig.tick();
        }
        assert_eq!(rig.system.count(), 300);
        gaps(&rig).into_iter().for_each(|gap| near(gap, 2.0, 0.01));

        rig.system.teleport((5000.0, 0.0));
        assert!(rig.tick().positions().iter().all(|at| at.x < 600.1 || at.x == 5000.0));
    }
}

#[test]
fn births_are_spread_in_time() {
    let mut rig = Rig::new(Emitter::new().rate(600.0).speed(1200.0).direction(0.0), 30);
    gaps(rig.run(0.5)).into_iter().for_each(|gap| near(gap, 2.0, 0.01));
}

#[test]
fn a_prewarmed_system_is_full_before_its_first_tick() {
    let emitter = Emitter::new().rate(100.0).lifetime(2.0);
    let effect = Effect::builder().emitter(emitter).prewarm(5.0).build().unwrap();
    for rate in TICK_RATES {
        let mut rig = Rig::of(&effect, rate);
        near(rig.system.count() as f32, 200.0, 1.0);
        near(rig.tick().system.count() as f32, 200.0, 1.0);
        assert_eq!(rig.driver.particles(), rig.system.count() as u64);
    }
}

#[test]
fn only_local_particles_turn_with_the_system() {
    for (space, expected) in [(Space::World, (10.0, 0.0)), (Space::Local, (0.0, 10.0))] {
        let mut rig = Rig::new(lone((10.0, 0.0)).space(space), 60);
        rig.tick().system.set_rotation(FRAC_PI_2);
        near_point(rig.tick().only().position(), expected, 1e-4);
    }
}

#[test]
fn a_turned_system_launches_that_way_and_hands_on_its_velocity() {
    let mut rig = Rig::new(lone((0.0, 0.0)).direction(0.0).speed(50.0).inherit_velocity(0.5), 60);
    rig.system.set_rotation(FRAC_PI_2);
    rig.system.set_position((2.0, 0.0));
    near_point(rig.tick().only().velocity(), (60.0, 50.0), 1e-3);
}

#[test]
fn delay_duration_and_looping_count_alike_at_any_tick_rate() {
    let timed = Emitter::new().rate(10.0).burst(5).delay(0.5).duration(1.0).lifetime(0.5);
    for rate in TICK_RATES {
        let mut rig = Rig::new(timed.clone(), rate);
        assert_eq!(rig.run(0.4).system.born(), 0);
        assert!(!rig.system.is_finished() && !rig.run(1.4).system.is_finished());
        assert!(rig.run(0.4).system.is_finished());
        assert_eq!(rig.system.born(), 15);

        // Cycles start at 0.5, 2 and 3.5 s.
        let mut rig = Rig::new(timed.clone().looping(0.5), rate);
        assert_eq!(rig.run(4.75).system.born(), 45);
        assert!(!rig.system.is_finished());
    }
}

#[test]
fn timed_bursts_fire_at_their_exact_moments() {
    for rate in TICK_RATES {
        let burst = Burst::new(2).at(0.105).every(0.01).times(3);
        let mut rig = Rig::new(Emitter::new().burst(burst).lifetime(9.0), rate);
        let mut ages = Vec::from_iter(rig.run(1.0).system.particles().map(|p| p.age()));
        ages.sort_by(f32::total_cmp);
        assert_eq!(ages.len(), 6);
        ages.iter()
            .step_by(2)
            .zip([0.875, 0.885, 0.895])
            .for_each(|(age, due)| near(*age, due, 1e-4));

        let waves = Emitter::new().burst(Burst::new(1).every(0.01)).duration(1.0);
        assert_eq!(Rig::new(waves, rate).run(2.0).system.born(), 100);
    }
}

#[test]
fn a_random_count_reaches_both_ends() {
    let mut rig =
        Rig::new(Emitter::new().burst(Burst::between(0, 2).every(0.1)).lifetime(0.01), 10);
    let mut seen = [0; 3];
    for _ in 0..300 {
        seen[rig.tick().system.died().count()] += 1;
    }
    assert!(seen.iter().all(|times| (70..130).contains(times)), "{seen:?}");
}

#[test]
fn the_cap_holds_and_counts_what_it_drops() {
    let mut rig = Rig::new(Emitter::new().rate(1000.0).lifetime(9.0).max_particles(70), 60);
    rig.run(1.0);
    assert_eq!((rig.system.count(), rig.system.dropped()), (70, 930));
    rig.system.burst(u32::MAX);
    assert_eq!(rig.tick().system.count(), 70);

    let mut rig = Rig::new(Emitter::new().refill().max_particles(5000).lifetime(1.0..2.0), 60);
    assert!(rig.run(3.0).system.count() > 4900 && rig.system.dropped() == 0);
}

#[test]
fn chance_thins_births() {
    let mut rig = Rig::new(Emitter::new().burst(20_000).chance(0.25), 60);
    near(rig.tick().system.born() as f32, 5000.0, 250.0);
    assert_eq!(rig.system.born(), rig.system.count() as u64);
}

#[test]
fn low_quality_thins_emission_and_recovers() {
    let mut rig = Rig::new(Emitter::new().rate(600.0).burst(100).burst(1), 60);
    rig.driver.send(Event::Quality(0.25));
    rig.system.burst(40);
    assert_eq!(rig.run(1.0).system.born(), 150 + 25 + 1 + 10);
    rig.driver.send(Event::Quality(1.0));
    assert_eq!(rig.run(1.0).system.born(), 186 + 600);
}
