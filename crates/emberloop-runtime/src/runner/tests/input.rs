use super::*;

#[test]
fn a_press_is_seen_by_the_first_tick_that_runs_and_no_other() {
    let mut rig = Rig::new(config());
    rig.key(Key::Space, true);
    rig.frame_after(0.001);
    assert_eq!(rig.ticks(), 0);
    rig.frame_after(0.05);
    let seen =
        rig.probe().seen.iter().map(|s| (s.input.pressed(Key::Space), s.input.held(Key::Space)));
    assert_eq!(seen.collect::<Vec<_>>(), [(true, true), (false, true), (false, true)]);
}

#[test]
fn down_and_up_between_ticks_is_pressed_and_released_but_not_held() {
    let mut rig = Rig::new(config());
    rig.stroke(Key::Space);
    rig.point(FINGER, Down, 5.0, 5.0);
    rig.point(FINGER, Up, 5.0, 5.0);
    rig.run(1, 60.0);
    let (input, finger) = (rig.input(), rig.input().pointers()[0]);
    assert!(input.pressed(Key::Space) && input.released(Key::Space) && !input.held(Key::Space));
    assert!(finger.pressed && finger.released && !finger.held && input.tap().is_some());
}

#[test]
fn an_interruption_releases_once_and_taps_nothing() {
    let cancel =
        HostEvent::Pointer { id: FINGER, phase: Cancel, position: vec2(5.0, 5.0), time: at(100.0) };
    for interruption in [HostEvent::Focus(false), HostEvent::Visible(false), cancel] {
        let mut rig = Rig::new(config());
        rig.key(Key::A, true);
        rig.point(FINGER, Down, 5.0, 5.0);
        rig.run(1, 60.0);
        rig.runner.handle(interruption);
        rig.runner.handle(HostEvent::Visible(true));
        rig.run(2, 60.0);
        rig.key(Key::A, false);
        rig.point(FINGER, Up, 5.0, 5.0);
        rig.run(2, 60.0);
        let count =
            |test: fn(&Input) -> bool| rig.probe().seen.iter().filter(|s| test(&s.input)).count();
        assert_eq!(count(|input| input.released(Key::A)), 1);
        assert_eq!(count(|input| input.pointer().is_some_and(|p| p.released && p.cancelled)), 1);
        assert_eq!(count(|input| input.pointer().is_some_and(|p| p.released)), 1);
        assert_eq!(count(|input| input.tap().is_some()), 0);
    }
}

#[test]
fn mouse_and_touch_arrive_in_logical_pixels() {
    use ViewportMode::*;
    for (config, (width, height), device) in [
        (config().viewport(Resize), (1000, 1000), (200.0, 100.0)),
        (config().viewport(Fit), (400, 200), (200.0, 100.0)),
        (config().viewport(Fit), (400, 600), (200.0, 300.0)),
        (config().viewport(Fit).max_render_scale(1.0), (400, 600), (200.0, 300.0)),
        (config().viewport(Fill), (400, 400), (200.0, 200.0)),
        (config().viewport(Stretch), (400, 600), (200.0, 300.0)),
        (config().viewport(WholePixel), (500, 300), (250.0, 150.0)),
    ] {
        let mut rig = Rig::new(config);
        rig.runner.handle(HostEvent::Surface(Surface {
            scale_factor: 2.0,
            ..Surface::new(width, height)
        }));
        rig.point(PointerId::Mouse, Down, device.0, device.1);
        rig.point(FINGER, Down, device.0, device.1);
        rig.run(1, 60.0);
        let positions: Vec<_> = rig.input().pointers().iter().map(|p| p.position).collect();
        assert_eq!(positions, [vec2(100.0, 50.0); 2], "{:?}", rig.runner.config.viewport);
    }
}

#[test]
fn samples_keep_their_spacing_however_frames_fall() {
    for samples_per_frame in [1, 2, 3, 7] {
        let mut rig = Rig::new(config());
        for sample in 0..42 {
            rig.point(FINGER, if sample == 0 { Down } else { Move }, sample as f32, 0.0);
            rig.seconds += 1.0 / 120.0;
            if (sample + 1) % samples_per_frame == 0 {
                rig.frame_after(0.0);
            }
        }
        let samples: Vec<_> =
            rig.probe().seen.iter().flat_map(|s| s.input.pointer_samples()).collect();
        assert_eq!(samples.len(), 42);
        for (index, sample) in samples.iter().enumerate() {
            // Times are kept to a quarter of a millisecond.
            assert!((sample.time - index as f64 / 120.0).abs() < 1.3e-4, "{sample:?}");
        }
    }
}

#[test]
fn a_resize_reaches_the_game_with_a_tick() {
    let mut rig = Rig::new(config().viewport(ViewportMode::Resize));
    rig.run(1, 60.0);
    rig.runner.handle(HostEvent::Surface(Surface::new(300, 400)));
    rig.run(1, 60.0);
    let sizes: Vec<_> = rig.probe().seen.iter().map(|seen| seen.size).collect();
    assert_eq!(sizes, [vec2(200.0, 100.0), vec2(300.0, 400.0)]);
}
