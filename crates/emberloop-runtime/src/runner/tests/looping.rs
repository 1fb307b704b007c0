use super::*;

#[test]
fn ten_seconds_are_600_ticks_and_one_state_at_any_frame_rate() {
    let outcomes = [30, 60, 120, 144].map(|hertz| {
        let mut rig = Rig::new(config());
        rig.run(hertz * 10, hertz.into());
        (rig.ticks(), rig.runner.simulation().state_hash())
    });
    assert_eq!(outcomes, [(600, outcomes[0].1); 4]);
}

#[test]
fn a_body_moves_evenly_at_144_hz() {
    let mut rig = Rig::new(config());
    rig.run(288, 144.0);
    for step in &rig.drawn_steps()[3..] {
        assert!((step - 4.167).abs() < 0.002, "moved {step} px");
    }
}

#[test]
fn jittering_timestamps_neither_stall_nor_double_motion() {
    let (mut rig, mut rng) = (Rig::new(config()), emberloop_core::Rng::new(1));
    for frame in 1..600 {
        let jitter = f64::from(rng.range(-0.0002..=0.0002));
        rig.frame_after(100.0 + f64::from(frame) / 60.0 + jitter - rig.seconds);
    }
    for step in &rig.drawn_steps()[2..] {
        assert!((step - 10.0).abs() < 0.25, "moved {step} px");
    }
    assert_eq!(rig.runner.stats().dropped_frames, 0);
}

#[test]
fn a_teleport_is_drawn_at_its_end_and_a_new_value_where_it_was_made() {
    let mut rig = Rig::new(config());
    rig.run(3, 60.0);
    assert_eq!(rig.probe().x.get().round(), 30.0);
    rig.stroke(Key::T);
    rig.frame_after(1.5 / 60.0);
    let (x, frame) = rig.last_drawn();
    assert!((frame.alpha - 0.5).abs() < 1e-4);
    assert_eq!((x, Smooth::new(70.0).at(&frame)), (-30.0, 70.0));
}

#[test]
fn hidden_means_one_warning_then_nothing_and_no_catching_up() {
    let hides = [HostEvent::Visible(false), HostEvent::Surface(Surface::new(0, 100))];
    let shows = [HostEvent::Visible(true), HostEvent::Surface(Surface::new(200, 100))];
    for (hide, show) in hides.into_iter().zip(shows) {
        let mut rig = Rig::new(config());
        rig.run(10, 60.0);
        rig.runner.handle(hide);
        assert!(rig.probe().seen[10].hiding);
        rig.run(600, 60.0);
        assert_eq!((rig.ticks(), rig.screen.presented), (11, 11));

        rig.runner.handle(show);
        rig.run(2, 60.0);
        assert_eq!((rig.ticks(), rig.runner.stats().dropped_frames), (12, 0));
        assert!(rig.probe().seen[11].shown && !rig.probe().seen[11].hiding);
    }
}

#[test]
fn timestamps_that_repeat_go_back_or_jump_leave_no_backlog() {
    let mut rig = Rig::new(config());
    let steps = [0.0, -0.01, 0.01, -5.0, 2.5, 1.0 / 60.0].map(|seconds| {
        let before = rig.ticks();
        rig.frame_after(seconds);
        (rig.ticks() - before, (rig.last_drawn().1.dt * 1000.0).round())
    });
    assert_eq!(steps, [(0, 0.0), (0, 0.0), (0, 0.0), (0, 0.0), (5, 250.0), (1, 17.0)]);
    assert_eq!(rig.runner.stats().dropped_ticks, 10);
}

#[test]
fn the_rate_and_both_limits_can_be_set() {
    let ticks_in_a_jump = |config| {
        let mut rig = Rig::new(config);
        rig.frame_after(2.5);
        rig.ticks()
    };
    assert_eq!(ticks_in_a_jump(config().max_catch_up(8)), 8);
    assert_eq!(ticks_in_a_jump(config().max_catch_up(999).max_frame_time(1.0).tick_rate(100)), 100);
}

#[test]
fn the_overlay_pauses_steps_and_scales_time() {
    let mut rig = Rig::new(config());
    let mut ticks_in_a_second = |keys: &[Key]| {
        let before = rig.ticks();
        keys.iter().for_each(|key| rig.stroke(*key));
        rig.run(60, 60.0);
        rig.ticks() - before
    };
    assert_eq!(ticks_in_a_second(&[Key::F5]), 60, "F5 is the game's while the overlay is closed");
    assert_eq!(ticks_in_a_second(&[Key::F3, Key::F7]), 30);
    assert_eq!(ticks_in_a_second(&[Key::F8, Key::F8]), 120);
    assert_eq!(ticks_in_a_second(&[Key::F5]), 0);
    assert_eq!(ticks_in_a_second(&[Key::F6, Key::F6]), 2);
    assert!((59..=60).contains(&ticks_in_a_second(&[Key::F3])));
}

#[test]
fn a_frame_cap_thins_frames_and_not_ticks() {
    for (cap, hertz) in [(30, 60), (60, 60), (60, 144), (50, 60), (24, 120)] {
        let mut rig = Rig::new(config().max_fps(cap as f32));
        rig.runner.set_refresh_interval(Duration::from_secs(1) / hertz);
        rig.run(hertz * 10, hertz.into());
        assert_eq!((rig.screen.presented, rig.ticks()), (cap * 10 + 1, 600), "{cap} at {hertz} Hz");
        assert_eq!(rig.runner.stats().dropped_frames, 0);
    }
}

#[test]
fn a_still_game_ticks_without_being_drawn() {
    let mut rig = Rig::new(config());
    rig.stroke(Key::S);
    rig.run(5, 60.0);
    let presented = rig.screen.presented;
    rig.run(60, 60.0);
    assert_eq!((rig.screen.presented, rig.ticks()), (presented, 65));
    rig.runner.handle(HostEvent::Surface(Surface::new(400, 300)));
    rig.run(10, 60.0);
    assert_eq!(rig.screen.presented, presented + 1);
    rig.stroke(Key::S);
    rig.run(10, 60.0);
    assert_eq!((rig.screen.presented, rig.runner.stats().dropped_frames), (presented + 11, 0));
}

#[test]
fn quitting_stops_at_that_tick() {
    let mut rig = Rig::new(config());
    rig.stroke(Key::Q);
    rig.run(3, 20.0);
    assert!(rig.runner.has_quit() && rig.ticks() == 1);
}

#[test]
fn statistics_are_measured() {
    let mut rig = Rig::new(config());
    for frame in 0..240 {
        let slow = frame % 60 == 0;
        rig.screen.render_time = Duration::from_millis(if slow { 32 } else { 2 });
        rig.frame_after(if slow { 3.0 } else { 1.0 } / 60.0);
    }
    let stats = rig.runner.stats();
    assert_eq!((stats.frames, stats.dropped_frames, stats.p99_time), (241, 8, 0.032));
    assert!(
        (stats.fps - 58.06).abs() < 0.01 && (stats.render_time - 0.0025).abs() < 1e-6,
        "{stats:?}"
    );
}

#[test]
fn a_slow_display_drops_no_frames_and_costs_no_quality() {
    let play = |rig: &mut Rig, hertz: f64, milliseconds| {
        rig.screen.render_time = Duration::from_millis(milliseconds);
        let before = rig.runner.stats().dropped_frames;
        for _ in 0..600 {
            rig.runner.note_refresh(at(rig.seconds + 1.0 / hertz));
            rig.frame_after(1.0 / hertz);
        }
        (rig.runner.stats().dropped_frames - before, rig.probe().seen.last().unwrap().quality)
    };
    let mut rig = Rig::new(config().adaptive_quality(true));
    rig.screen.on_gpu = true;
    let (dropped, _) = play(&mut rig, 30.0, 3);
    assert!(dropped <= 5 && rig.probe().seen.iter().all(|seen| seen.quality == 1.0), "{dropped}");
    assert_eq!([play(&mut rig, 30.0, 20), play(&mut rig, 60.0, 3)], [(0, 1.0); 2]);
    assert_eq!(
        play(&mut rig, 30.0, 20).1,
        0.2,
        "a game that halves its own rate is still too slow"
    );
    assert_eq!(play(&mut rig, 30.0, 3).1, 1.0);
}

#[test]
fn a_low_frame_cap_or_a_high_tick_rate_does_not_slow_the_game() {
    for (config, hertz, rate) in [
        (config().max_fps(1.0), 60.0, 60),
        (config().max_fps(7.0), 60.0, 60),
        (config().tick_rate(1000), 30.0, 1000),
    ] {
        let mut rig = Rig::new(config);
        rig.run(10 * hertz as u32, hertz);
        assert!(rig.ticks().abs_diff(10 * rate) <= rate / 7, "{} at {rate}", rig.ticks());
    }
}
