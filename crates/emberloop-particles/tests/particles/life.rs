use crate::*;
use emberloop_core::{Color, Easing};
use emberloop_particles::*;
use std::collections::BTreeMap;

#[test]
fn curves_follow_the_share_of_life() {
    let emitter = lone((0.0, 0.0))
        .lifetime(2.0)
        .size(10.0)
        .size_over_life(Curve::new([1.0, 3.0]).ease(Easing::QuadIn))
        .alpha_over_life(Curve::keys([(0.0, 0.0), (0.25, 1.0), (1.0, 0.25)]))
        .color(Color::rgb(1.0, 1.0, 0.0))
        .color_over_life([Color::WHITE, Color::rgb(0.0, 1.0, 1.0)]);
    let mut rig = Rig::new(emitter, 60);
    near(rig.run(1.0).only().size(), 15.0, 0.01);
    let Color { r, g, b, a } = rig.only().color();
    [(r, 0.5), (g, 1.0), (b, 0.0), (a, 0.75)]
        .into_iter()
        .for_each(|(is, due)| near(is, due, 0.005));
}

#[test]
fn speed_and_spin_curves_add_up_to_their_integrals() {
    let emitter =
        lone((0.0, 0.0)).lifetime(2.0).look(Look::Quad).direction(0.0).speed(100.0).spin(4.0);
    for rate in TICK_RATES {
        let mut rig =
            Rig::new(emitter.clone().speed_over_life([1.0, 0.0]).spin_over_life([0.0, 1.0]), rate);
        near(rig.run(1.0).only().position().x, 75.0, 0.01);
        near(rig.only().velocity().x, 50.0, 0.01);
        near(rig.only().rotation(), 1.0, 1e-3);

        let mut rig =
            Rig::new(emitter.clone().spin_acceleration(2.0).rotation_over_life([0.0, 6.0]), rate);
        near(rig.run(1.0).only().rotation(), 4.0 + 1.0 + 3.0, 1e-3);
    }
}

#[test]
fn a_ranged_key_gives_each_particle_its_own_curve() {
    let emitter = Emitter::new().burst(500).size(1.0).size_over_life(Curve::new([-1.0..3.0]));
    let mut rig = Rig::new(emitter, 60);
    let sizes = |rig: &Rig| Vec::from_iter(rig.system.particles().map(|p| p.size()));
    let first = sizes(rig.tick());
    assert_eq!(first, sizes(rig.run(0.5)));
    near(first.iter().filter(|size| **size == 0.0).count() as f32, 125.0, 40.0);
    near(first.iter().copied().fold(0.0, f32::max), 3.0, 0.1);
}

#[test]
fn a_life_goes_through_four_phases() {
    let mut rig = Rig::new(lone((0.0, 0.0)).lifetime(1.99).fade_in(0.4).fade_out(0.99), 20);
    for (wait, phase, progress, alpha) in [
        (0.1, Phase::Born, 0.25, 0.25),
        (0.6, Phase::Alive, 0.5, 1.0),
        (0.8, Phase::Dying, 0.505, 0.495),
    ] {
        let particle = rig.run(wait).only();
        assert_eq!(particle.phase(), phase);
        near(particle.phase_progress(), progress, 1e-3);
        near(particle.color().a, alpha, 1e-3);
    }
    assert_eq!(rig.run(0.5).system.count(), 0);
    assert_eq!(
        Vec::from_iter(rig.system.died().map(|p| (p.phase(), p.progress()))),
        [(Phase::Dead, 1.0)]
    );
    assert_eq!(rig.tick().system.died().count(), 0);
}

#[test]
fn ids_stay_with_their_particles_and_each_dies_once() {
    let emitter = Emitter::new().rate(30_000.0).lifetime(0.05..0.5).ids();
    let effect = Effect::builder().emitter(emitter.clone()).emitter(emitter).build().unwrap();
    let (mut rig, mut known, mut deaths) = (Rig::of(&effect, 60), BTreeMap::new(), 0);
    for _ in 0..40 {
        for particle in rig.tick().system.particles() {
            assert_eq!(
                *known.entry(particle.id().unwrap()).or_insert(particle.lifetime()),
                particle.lifetime()
            );
        }
        for particle in rig.system.died() {
            assert_eq!(known.remove(&particle.id().unwrap()), Some(particle.lifetime()));
            deaths += 1;
        }
        assert_eq!(known.len(), rig.system.count());
    }
    assert_eq!(deaths + known.len() as u64, rig.system.born());
    assert_eq!(Rig::new(lone((0.0, 0.0)), 60).tick().only().id(), None);
}

#[test]
fn a_modifier_can_push_recolour_and_kill() {
    let emitter = Emitter::new().burst(40_000).lifetime(9.0).ids().force(Force::radial(0.0));
    let mut rig = Rig::new(emitter, 60);
    rig.tick().system.modify(|batch| {
        assert!(batch.z.is_empty() && batch.x.len() == batch.seed.len());
        for index in batch.indices() {
            (batch.vx[index], batch.size[index], batch.color[index]) =
                (60.0, 3.0, [255, 0, 0, 255]);
            match batch.id(index).unwrap() % 4 {
                0 => batch.lifetime[index] = 0.0,
                1 => batch.vy[index] = f32::NAN,
                2 => batch.lifetime[index] = f32::NAN,
                _ => {}
            }
        }
    });
    assert_eq!((rig.tick().system.count(), rig.system.died().count()), (10_000, 10_000));
    for particle in rig.system.particles() {
        near_point(particle.position(), (1.0, 0.0), 1e-5);
        assert_eq!((particle.size(), particle.color().to_rgba8()), (3.0, [255, 0, 0, 255]));
    }
}
