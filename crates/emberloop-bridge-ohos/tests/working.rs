//! The thread that draws, with windows that the tests hold back.

use emberloop_bridge::commands::{self as shared, Definition, Kind};
use emberloop_bridge_ohos::{MOST_BUFFERS, Worker, commands};
use emberloop_core::Rng;
use emberloop_particles::{Effect, ParticleSystem, Timestep, presets};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::channel;
use std::time::Duration;

fn definitions() -> impl Iterator<Item = &'static Definition> {
    shared::DEFINITIONS.iter().chain(commands::DEFINITIONS)
}

/// The words of commands that have no list.
fn words(commands: &[(&str, &[f64])]) -> Vec<u32> {
    let one = |&(name, values): &(&str, &[f64])| {
        let definition = definitions().find(|it| it.name == name).unwrap();
        let word = |((_, kind), &value): (&(_, Kind), &f64)| match kind {
            Kind::Float => (value as f32).to_bits(),
            _ => value as u32,
        };
        Vec::from_iter(
            [definition.number].into_iter().chain(definition.fields.iter().zip(values).map(word)),
        )
    };
    commands.iter().flat_map(one).collect()
}

fn preset(name: &str) -> Effect {
    presets::source(name).unwrap().parse().unwrap()
}

fn with_surface() -> Worker {
    let worker = Worker::start(|| {}).unwrap();
    worker.submit(words(&[("NewSurface", &[1.0, 100.0, 1.0, 0.0, 0.0]), ("Select", &[1.0])]), true);
    worker.wait_for(1);
    worker
}

#[test]
fn a_stuck_window_stops_the_script_and_loses_no_drawing() {
    let (worker, sent) = (with_surface(), AtomicU64::new(0));
    let ((release, gate), (tell, shown)) = (channel::<()>(), channel());
    worker.add_window(
        7,
        Box::new(move |pixmap| {
            let _ = gate.recv();
            tell.send(pixmap.pixels().iter().filter(|&&it| it != 0).count())
                .map_err(|it| it.to_string())
        }),
    );
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for x in 0..100 {
                let frame = [("FillRect", &[x.into(), 0.0, 1.0, 1.0][..]), ("Show", &[7.0, 1.0])];
                worker.submit(words(&frame), true);
                sent.fetch_add(1, SeqCst);
            }
        });
        while sent.load(SeqCst) < MOST_BUFFERS {
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_millis(50));
        let while_stuck = sent.load(SeqCst);
        drop(release);
        assert_eq!(while_stuck, MOST_BUFFERS);
    });
    worker.wait_for(101);
    let shown = Vec::from_iter(shown.try_iter());
    assert!(shown.len() < 100 && shown.is_sorted() && shown.last() == Some(&100), "{shown:?}");
}

#[test]
fn half_a_frame_is_never_shown_and_a_panic_is_outlived() {
    let (worker, (tell, shown)) = (with_surface(), channel());
    worker.add_window(1, Box::new(|_| panic!("a window's own fault")));
    worker.add_window(2, Box::new(move |it| tell.send(it.get(1, 0)).map_err(|it| it.to_string())));
    worker.submit(words(&[("Show", &[1.0, 1.0])]), true);
    worker.wait_for(2);
    worker.submit(words(&[("Show", &[2.0, 1.0])]), true);
    let half =
        [("FillRect", &[0.0, 0.0, 9.0, 1.0][..]), ("ReadSurface", &[1.0, 1.0, 0.0, 1.0, 1.0])];
    assert_eq!(worker.ask(words(&half)), Ok(vec![0xff00_0000]));
    assert_eq!(Vec::from_iter(shown.try_iter()), [0]);
}

#[test]
fn a_system_outlasts_the_ticks_that_its_news_promises() {
    for name in presets::names() {
        let (worker, mut promised) = (with_surface(), 0);
        worker.add_effect(1, preset(name));
        worker.submit(words(&[("NewSystem", &[2.0, 1.0, 0.0, 0.0, 0.05, 9.0, 0.0])]), true);
        for tick in 1.. {
            let stop = [("StopSystem", &[if tick > 5 { 2.0 } else { 0.0 }][..])];
            worker.submit(words(&[stop[0], ("StepSystem", &[2.0])]), true);
            worker.wait_for(u64::MAX);
            let [(2, news)] = worker.take_news(9)[..] else { panic!("{name} has no news") };
            if news == emberloop_bridge_ohos::effects::FINISHED {
                assert!(tick > promised, "{name} ends at {tick}, and not after {promised}");
                break;
            }
            promised = promised.max(news);
        }
    }
}

#[test]
fn the_packages_tests_expect_the_particles_that_rust_has() {
    let mut system = ParticleSystem::new(&preset("fountain"), (10.0, 20.0));
    let mut timestep = Timestep::new(1.0 / 60.0, (1 << 63) + 7);
    (0..60).for_each(|_| system.step(&mut timestep));
    let places = system.particles().take(3).flat_map(|it| it.position().to_array());
    let found = Vec::from_iter([system.count() as u32].into_iter().chain(places.map(f32::to_bits)));
    assert_eq!(
        format!("{found:?}"),
        include_str!("../../../packages/ohos/test/fountain.json").trim()
    );
}

#[test]
fn no_command_of_the_packages_own_makes_it_panic() {
    let floats = [0.0, 1.0, -3.5, 0.02, 40.0, 1e30, f32::NAN, f32::INFINITY];
    let mut refused = 0;
    for seed in 0..20 {
        let (worker, rng) = (with_surface(), &mut Rng::new(seed));
        let mut below = |count: usize| rng.next_u64() as usize % count;
        worker.add_effect(1, preset("explosion"));
        worker.submit(words(&[("NewImage", &[1.0, 2.0, 2.0])]), false);
        for _ in 0..300 {
            let definition = &commands::DEFINITIONS[below(commands::DEFINITIONS.len())];
            let mut buffer = vec![definition.number];
            for (_, kind) in definition.fields {
                match kind {
                    Kind::Float => buffer.push(floats[below(floats.len())].to_bits()),
                    Kind::List => buffer.extend([4, 0x41, 0xd800, 10, 0x5206]),
                    _ => buffer.push([0, 1, 1, 1, 2, 9999][below(6)]),
                }
            }
            buffer.truncate(buffer.len() - usize::from(below(30) == 0));
            let answer = worker.ask(buffer.clone());
            assert_ne!(answer, Err("the engine panicked".into()), "seed {seed}: {buffer:?}");
            refused += usize::from(answer.is_err());
        }
    }
    assert!((100..3000).contains(&refused), "{refused} were refused");
}
