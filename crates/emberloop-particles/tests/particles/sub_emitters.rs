use crate::*;
use emberloop_core::Color;
use emberloop_particles::*;

fn parent() -> Emitter {
    Emitter::new().name("parent").burst(1).direction(0.0).speed(100.0).lifetime(1.0)
}

/// The child comes first in the list, which must make no difference.
fn family(parent: Emitter, child: Emitter) -> Effect {
    Effect::builder().emitter(child.name("child").lifetime(9.0)).emitter(parent).build().unwrap()
}

fn children(rig: &Rig) -> Vec<Particle<'_>> {
    rig.system.emitter("child").unwrap().particles().collect()
}

#[test]
fn children_are_born_exactly_where_and_when_the_parent_dies() {
    let effect = family(parent().sub_emitter(SubEmitter::on_death("child", 3)), Emitter::new());
    for rate in [7, 30, 60, 144, 240] {
        let mut rig = Rig::of(&effect, rate);
        assert_eq!(children(rig.run(2.0)).len(), 3);
        for child in children(&rig) {
            near_point(child.position(), (100.0, 0.0), 0.01);
            near(child.age(), 1.0, 1e-4);
        }
    }
}

#[test]
fn children_inherit_velocity_and_colour() {
    let sub = SubEmitter::on_birth("child", 2).inherit_velocity(0.5).inherit_color();
    let tinted = parent().color(Color::rgba(1.0, 0.0, 1.0, 0.1)).sub_emitter(sub);
    let mut rig = Rig::of(&family(tinted, Emitter::new().color(Color::rgb(1.0, 1.0, 0.0))), 60);
    assert_eq!(children(rig.run(0.5)).len(), 2);
    for child in children(&rig) {
        near_point(child.position(), (25.0, 0.0), 0.01);
        assert_eq!(child.color().to_rgba8(), [255, 0, 0, 255]);
    }
}

#[test]
fn a_living_parent_leaves_evenly_spaced_children() {
    let effect =
        family(parent().sub_emitter(SubEmitter::while_alive("child", 200.0)), Emitter::new());
    for rate in TICK_RATES {
        let mut rig = Rig::of(&effect, rate);
        let mut xs = Vec::from_iter(children(rig.run(1.5)).iter().map(|child| child.position().x));
        xs.sort_by(f32::total_cmp);
        assert_eq!(xs.len(), 200);
        xs.windows(2).for_each(|pair| near(pair[1] - pair[0], 0.5, 0.01));
    }
}

#[test]
fn a_splash_points_away_from_the_surface() {
    let drop =
        parent().collision(Collision::die()).sub_emitter(SubEmitter::on_collision("child", 1));
    let up = Emitter::new().direction(-std::f32::consts::FRAC_PI_2).speed(10.0);
    let wall = Collider::line((55.0, -9.0), (55.0, 9.0));
    let mut rig = Rig::of(&family(drop, up).to_builder().collider(wall).build().unwrap(), 30);
    near_point(children(rig.run(1.0))[0].position(), (50.5, 0.0), 0.05);
}

#[test]
fn spaces_are_converted_between_parent_and_child() {
    for (from, to) in [(Space::Local, Space::World), (Space::World, Space::Local)] {
        let parent = parent().space(from).sub_emitter(SubEmitter::on_death("child", 1));
        let mut rig = Rig::of(&family(parent, Emitter::new().space(to)), 60);
        rig.system.teleport((5.0, 5.0));
        rig.system.set_rotation(std::f32::consts::FRAC_PI_2);
        near_point(children(rig.run(1.5))[0].position(), (5.0, 105.0), 0.01);
    }
}

#[test]
fn chance_and_count_ranges_hold_on_average() {
    let sub = SubEmitter::on_death("child", 2).up_to(4).chance(0.25);
    let mut rig = Rig::of(&family(parent().burst(7999).sub_emitter(sub), Emitter::new()), 10);
    near(children(rig.run(1.5)).len() as f32, 6000.0, 500.0);
}

#[test]
fn a_chain_reaction_stops_at_the_caps() {
    let mut builder = Effect::builder();
    for level in 0..6 {
        let emitter = Emitter::new().name(&level.to_string()).lifetime(0.001).max_particles(300);
        let emitter = if level == 0 { emitter.burst(1) } else { emitter };
        let heir = SubEmitter::on_death(&(level + 1).to_string(), 16_000_000);
        builder = builder.emitter(if level < 5 { emitter.sub_emitter(heir) } else { emitter });
    }
    assert_eq!(Rig::of(&builder.build().unwrap(), 60).run(0.1).system.born(), 1501);
}

#[test]
fn cycles_and_unknown_names_are_refused() {
    let link =
        |from: &str, to: &str| Emitter::new().name(from).sub_emitter(SubEmitter::on_death(to, 1));
    let ring =
        Effect::builder().emitter(link("a", "b")).emitter(link("b", "c")).emitter(link("c", "a"));
    assert!(ring.build().unwrap_err().to_string().ends_with("makes a cycle: c -> a -> b -> c"));
    assert!(Effect::new(link("a", "a")).unwrap_err().to_string().contains("cycle: a -> a"));
    assert_eq!(
        Effect::new(link("sparks", "spraks")).unwrap_err().to_string(),
        "`emitter[0].spawn[0].emitter` is \"spraks\", but no emitter has that name; did you mean \"sparks\"?"
    );
}
