//! Caps, priorities, groups and ducking, judged by the samples.

use crate::sound::{assert_levels, channels, heard, level, peak, playing};
use emberloop::{Audio, prelude::*};

/// The left channel of two seconds in which `script` is given each tick's number.
fn left(config: Config, script: impl Fn(u64, &mut Audio) + Clone + 'static) -> Vec<f32> {
    let mut run = playing(config, move |tick, audio, _| {
        script(tick, audio);
        None
    });
    let [left, _] = channels(&mut run, 2.0);
    left
}

fn largest_step(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

#[test]
fn two_thousand_hits_a_tick_keep_to_their_cap_and_leave_room_for_others() {
    let (hit, coin) = (level(0.5), level(0.2));
    let left = left(Config::new("Sound").max_voices(8), move |tick, audio| {
        if tick == 60 {
            audio.play(&coin).volume(4.0);
        }
        (0..2000).for_each(|_| _ = audio.play(&hit).cap(3).priority(1));
    });
    assert_levels(&left, &[(0.005, 0.1), (0.09, 0.3), (1.18, 0.7)]);
    // One that gives way takes 5 ms to fade.
    assert!(peak(&left[..47_000]) <= 0.401);
}

#[test]
fn at_its_cap_a_sound_replaces_an_old_copy_but_not_a_young_or_dearer_one() {
    let sound = level(9.0);
    let left = left(Config::new("Sound"), move |tick, audio| match tick {
        0 => [0.5, 1.0, 0.2].into_iter().for_each(|it| _ = audio.play(&sound).cap(1).volume(it)),
        3 => _ = audio.play(&sound).cap(1).volume(2.0),
        30 => _ = audio.play(&sound).cap(1).volume(3.0).priority(1),
        60 => _ = audio.play(&sound).cap(1).volume(4.0),
        90 => _ = audio.play(&sound).cap(0).priority(9),
        _ => {}
    });
    assert_levels(&left, &[(0.02, 0.1), (0.3, 0.1), (0.7, 0.3), (1.2, 0.3), (1.8, 0.3)]);
    let sound = level(1.0);
    let chord = move |audio: &mut Audio| {
        [1.0, 1.25, 1.5, 2.0].into_iter().for_each(|it| _ = audio.play(&sound).cap(3).pitch(it));
    };
    assert_levels(&heard(chord)[0], &[(0.2, 0.3)]);
}

#[test]
fn a_cooldown_spaces_copies_out() {
    let click = level(0.01);
    let left = left(Config::new("Sound"), move |_, audio| {
        (0..9).for_each(|_| _ = audio.play(&click).cooldown(0.25));
    });
    let starts = left.windows(2).filter(|pair| pair[0] >= 0.05 && pair[1] < 0.05).count();
    assert!(starts == 8 && peak(&left) < 0.11, "{starts}");
}

#[test]
fn a_priority_outranks_length_and_loops() {
    let left = left(Config::new("Sound").max_voices(1), |tick, audio| match tick {
        0 => _ = audio.play(&level(9.0)).looping(),
        30 => _ = audio.play(&level(0.5)).volume(2.0).priority(1),
        40 => _ = audio.play(&level(9.0)).looping(),
        _ => {}
    });
    assert_levels(&left, &[(0.4, 0.1), (0.6, 0.2), (0.9, 0.2), (1.2, 0.0)]);
}

#[test]
fn a_groups_volume_reaches_what_plays_fades_or_starts_later_without_a_click() {
    let left = left(Config::new("Sound"), |tick, audio| match tick {
        0 => {
            audio.set_group_volume("muted", 0.0, 0.0);
            audio.play(&level(9.0)).group("muted");
            audio.play(&level(9.0)).group("steps");
        }
        15 => audio.set_group_volume("steps", 4.0, 0.0),
        30 => audio.set_group_volume("steps", 0.0, 1.0),
        45 => _ = audio.play(&level(9.0)).group("steps").fade_in(0.01),
        60 => audio.set_sound_volume(0.5),
        75 => {
            audio.stop_group("steps", 3600.0);
            audio.set_group_volume("steps", 1.0, 0.0);
        }
        _ => {}
    });
    let wanted = [(0.0, 0.1), (0.4, 0.4), (0.6, 0.36), (0.9, 0.48), (1.1, 0.16), (1.5, 0.1)];
    // A tick's commands are heard from the start of its frame.
    for (seconds, level) in wanted {
        let found = left[(seconds * 48_000.0) as usize];
        assert!((found - level).abs() < 0.015, "at {seconds} s it is {found}, not {level}");
    }
    assert!(largest_step(&left) < 0.002, "{}", largest_step(&left));
}

#[test]
fn ducking_goes_down_in_its_attack_and_comes_back_in_its_release() {
    for by_rule in [false, true] {
        let left = left(Config::new("Sound"), move |tick, audio| match tick {
            0 => _ = audio.play(&level(9.0)).volume(4.0).group(Audio::MUSIC),
            30 if by_rule => {
                audio.set_ducking("speech", Audio::MUSIC, 0.25, 0.2, 0.6);
                audio.play(&level(0.5)).pan(1.0).group("speech");
            }
            30 => _ = audio.play(&level(0.5)).pan(1.0).duck(Audio::MUSIC, 0.25, 0.2, 0.6),
            _ => {}
        });
        for (seconds, level) in [(0.45, 0.4), (0.6, 0.25), (0.9, 0.1), (1.3, 0.25), (1.7, 0.4)] {
            let found = left[(seconds * 48_000.0) as usize];
            assert!((found - level).abs() < 0.015, "at {seconds} s it is {found}, not {level}");
        }
        assert!(largest_step(&left) < 1e-4);
    }
}

#[test]
fn a_voice_does_not_duck_itself_and_a_muted_one_ducks_nothing() {
    let [left, _] = heard(|audio| {
        audio.set_group_volume("muted", 0.0, 0.0);
        audio.play(&level(9.0)).group("muted").duck(Audio::SOUNDS, 0.0, 0.0, 0.0);
        audio.play(&level(9.0)).volume(2.0);
        audio.play(&level(1.0)).duck(Audio::SOUNDS, 0.5, 0.0, 0.0);
    });
    assert_levels(&left, &[(0.5, 0.2), (1.5, 0.2)]);
}

#[test]
fn a_change_that_comes_with_a_stop_is_made() {
    let voice = std::rc::Rc::new(std::cell::Cell::new(None));
    let left = left(Config::new("Sound"), move |tick, audio| match (tick, voice.get()) {
        (0, _) => voice.set(Some(audio.play(&level(9.0)).voice())),
        (30, Some(voice)) => {
            audio.set_volume(voice, 0.0, 0.1);
            audio.stop(voice, 60.0);
        }
        _ => {}
    });
    assert_levels(&left, &[(0.4, 0.1), (0.8, 0.0)]);
}
