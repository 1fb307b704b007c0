//! Sound, mixed to a buffer.

use crate::{mutate, scripted, start};
use emberloop::{Audio, Headless, HeadlessOptions, Voice, prelude::*};

const FILES: [&[u8]; 3] = [
    include_bytes!("assets/tone.wav"),
    include_bytes!("assets/tone.ogg"),
    include_bytes!("assets/tone.mp3"),
];

/// A steady 0.1.
pub fn level(seconds: f32) -> Sound {
    Sound::from_fn(seconds, |_| 0.1)
}

/// `script` is called in setup and in each tick, with its number and the voice that it last gave.
pub fn playing(
    config: Config,
    script: impl Fn(u64, &mut Audio, Option<Voice>) -> Option<Voice> + Clone + 'static,
) -> Headless {
    let first = script.clone();
    let update = move |voice: &mut Option<Voice>, tick: &mut Tick| {
        *voice = script(tick.index, &mut tick.audio, *voice).or(*voice)
    };
    start(
        scripted(config, move |setup| first(0, &mut setup.audio, None), update),
        HeadlessOptions::new().sound(true),
    )
}

/// The left and the right channel of two seconds after `orders` are given.
pub fn heard(orders: impl Fn(&mut Audio) + Clone + 'static) -> [Vec<f32>; 2] {
    let mut run = playing(Config::new("Sound"), move |tick, audio, _| {
        (tick == 0).then(|| orders(audio)).and(None)
    });
    channels(&mut run, 2.0)
}

pub fn channels(run: &mut Headless, seconds: f64) -> [Vec<f32>; 2] {
    run.advance(seconds).unwrap();
    let samples = run.take_sound();
    [0, 1].map(|side| samples.iter().copied().skip(side).step_by(2).collect())
}

#[track_caller]
pub fn assert_levels(channel: &[f32], wanted: &[(f32, f32)]) {
    for (seconds, level) in wanted {
        let found = channel[(seconds * 48_000.0) as usize];
        assert!((found - level).abs() < 0.002, "at {seconds} s it is {found}, not {level}");
    }
}

fn hertz(samples: &[f32]) -> f32 {
    samples.windows(2).filter(|pair| pair[0] < 0.2 && pair[1] >= 0.2).count() as f32 * 48_000.0
        / samples.len() as f32
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn a_sound_comes_out_sample_for_sample_and_ends() {
    let [left, right] = heard(|audio| _ = audio.play(&Sound::from_fn(0.5, |time| time)));
    assert!(left == right && left.len() == 96_000);
    assert!((0..24_000).all(|index| (left[index] - index as f32 / 48_000.0).abs() < 1e-6));
    assert_eq!(peak(&left[24_003..]), 0.0);
}

#[test]
fn volume_pitch_pan_loops_and_fades_do_as_they_say() {
    let [left, right] = heard(|audio| _ = audio.play(&level(1.0)).volume(0.5).pan(1.0).pitch(2.0));
    assert_levels(&right, &[(0.49, 0.0707), (0.51, 0.0)]);
    assert_eq!(peak(&left), 0.0);
    let [left, _] = heard(|audio| _ = audio.play(&level(0.01)).looping().fade_in(1.0));
    assert_levels(&left, &[(0.0, 0.0), (0.25, 0.025), (1.0, 0.1)]);
    assert!(left[50_000..].iter().all(|sample| (sample - 0.1).abs() < 1e-6));
}

#[test]
fn a_voice_is_changed_and_stopped_while_it_plays() {
    let mut run = playing(Config::new("Sound"), |tick, audio, voice| {
        match (tick, voice) {
            (0, _) => return Some(audio.play(&level(9.0)).voice()),
            (30, Some(voice)) => audio.set_volume(voice, 3.0, 0.5),
            (60, Some(voice)) => audio.stop(voice, 0.5),
            _ => {}
        }
        None
    });
    assert_levels(
        &channels(&mut run, 2.0)[0],
        &[(0.5, 0.1), (0.75, 0.2), (1.25, 0.15), (1.52, 0.0)],
    );
}

#[test]
fn each_format_plays_whole_or_streamed_and_music_loops() {
    for bytes in FILES {
        let (sound, music) = (Sound::decode(bytes).unwrap(), Music::decode(bytes).unwrap());
        assert!((sound.duration() - 0.25).abs() < 0.01, "{}", sound.duration());
        let [left, right] = heard(move |audio| _ = audio.play(&sound).looping());
        assert!(
            (hertz(&left) - 440.0).abs() < 5.0
                && (peak(&left) - 0.5).abs() < 0.08
                && peak(&right) < 0.05,
            "{} Hz",
            hertz(&left)
        );
        assert!(heard(move |audio| _ = audio.play(&music).looping()) == [left, right]);
    }
}

#[test]
fn music_and_sounds_have_their_own_volumes_and_stop_apart() {
    let peaks = |then: fn(&mut Audio)| {
        let mut run = playing(Config::new("Sound"), move |tick, audio, _| {
            match tick {
                0 => {
                    _ = (
                        audio.play(&Music::decode(FILES[0]).unwrap()).looping().voice(),
                        audio.play(&level(9.0)).pan(1.0),
                    )
                }
                1 => then(audio),
                _ => {}
            }
            None
        });
        channels(&mut run, 0.5).map(|channel| (peak(&channel[9600..]) * 100.0).round() as i32)
    };
    assert_eq!(peaks(|audio| audio.set_music_volume(0.5)), [25, 14]);
    assert_eq!(peaks(|audio| audio.set_sound_volume(0.0)), [50, 0]);
    assert_eq!(peaks(|audio| audio.stop_music(0.1)), [0, 14]);
    assert_eq!(peaks(|audio| audio.stop_sounds(0.0)), [50, 0]);
}

#[test]
fn past_the_limit_the_oldest_of_like_sounds_gives_way_but_not_a_loop() {
    let mut run = playing(Config::new("Sound").max_voices(3), |tick, audio, _| {
        match tick {
            0 => _ = audio.play(&level(1.0)).looping().volume(4.0),
            1..=60 => (0..500).for_each(|_| {
                _ = audio.play(&level(0.01)).pitch(0.0).volume(if tick < 60 { 0.1 } else { 1.0 })
            }),
            _ => {}
        }
        None
    });
    assert_levels(&channels(&mut run, 2.0)[0], &[(1.05, 0.6), (1.9, 0.4)]);
}

#[test]
fn it_waits_while_the_game_is_hidden() {
    let mut run = playing(Config::new("Sound"), |tick, audio, _| {
        (tick == 0).then(|| audio.play(&Sound::from_fn(1.0, |time| time)).voice())
    });
    channels(&mut run, 0.25);
    run.set_visible(false);
    assert_eq!(peak(&channels(&mut run, 5.0)[0]), 0.0);
    run.set_visible(true);
    assert_levels(&channels(&mut run, 0.25)[0], &[(0.0, 0.25), (0.2, 0.45)]);
}

#[test]
fn an_asset_is_heard_when_it_arrives_and_sound_changes_no_state() {
    let [mut loud, silent] = [true, false].map(|sound| {
        let update = |_: &mut (), tick: &mut Tick| {
            if tick.index == 30 {
                let [music, absent] =
                    ["tone.ogg", "absent.ogg"].map(|name| tick.load::<Music>(name));
                tick.audio.play(&absent).volume(f32::NAN).pitch(f32::INFINITY).fade_in(-1.0);
                tick.audio.play(&music);
            }
        };
        let mut run = start(
            scripted(Config::new("Late").asset_folder("tests/engine/assets"), |_| (), update),
            HeadlessOptions::new().sound(sound),
        );
        run.advance(1.0).unwrap();
        run
    });
    let [left, _] = channels(&mut loud, 0.0);
    assert!(
        peak(&left[..24_000]) == 0.0
            && peak(&left[24_000..]) > 0.4
            && loud.state_hash() == silent.state_hash()
    );
}

#[test]
fn a_damaged_file_is_refused_or_gives_some_sound() {
    let mut rng = Rng::new(5);
    for original in FILES {
        let decoded = (0..300).filter(|_| {
            Sound::decode(&mutate(&original[..original.len().min(rng.range(60..9000))], &mut rng))
                .is_ok()
        });
        assert!((1..300).contains(&decoded.count()));
    }
    assert!(
        Music::decode(b"<html>")
            .unwrap_err()
            .to_string()
            .contains("not a whole WAV, Ogg Vorbis, MP3 or M4A")
    );
}

#[test]
fn stopping_one_kind_spares_the_other_while_it_loads() {
    let is_heard = |stop: fn(&mut Audio, f32)| {
        let update = move |(): &mut (), tick: &mut Tick| {
            if tick.index == 1 {
                let music = tick.load::<Music>("tone.ogg");
                tick.audio.play(&music).looping();
                stop(&mut tick.audio, 0.0);
            }
        };
        let app = scripted(Config::new("Sound").embed("tone.ogg", FILES[1]), |_| (), update);
        // At this rate each frame has one tick, so the mixer sees the music before it arrives.
        let mut run = start(app, HeadlessOptions::new().fps(60.0).sound(true));
        peak(&channels(&mut run, 0.5)[0]) > 0.1
    };
    assert!(is_heard(Audio::stop_sounds) && !is_heard(Audio::stop_music));
}

fn tone(seconds: f32, hertz: f32) -> Sound {
    Sound::from_fn(seconds, |time| emberloop::math::sin(time * hertz * std::f32::consts::TAU))
}

#[test]
fn a_loud_mix_is_turned_down_and_keeps_its_shape() {
    for (hertz, copies) in [(440.0, 8), (50.0, 8), (5000.0, 32)] {
        let sound = tone(1.0, hertz);
        let play = |copies| {
            let sound = sound.clone();
            let [left, _] =
                heard(move |audio| (0..copies).for_each(|_| _ = audio.play(&sound).volume(0.3)));
            left
        };
        let (loud, quiet) = (play(copies), play(1));
        assert!((0.9..0.97).contains(&peak(&loud)), "{}", peak(&loud));
        let gain = peak(&loud[2400..]) / peak(&quiet);
        let errors = Vec::from_iter((2400..48_000).map(|at| loud[at] - quiet[at] * gain));
        assert!(peak(&errors) < 0.01, "{hertz} Hz is off by {}", peak(&errors));
    }
}

#[test]
fn a_flood_of_sounds_spares_the_jingle() {
    // In the jingle's own tick or later; one sound or many; shorter than the jingle or longer.
    for (at, is_one, seconds) in [(0, true, 0.3), (9, true, 0.3), (9, false, 0.3), (9, true, 5.0)] {
        let blip = level(seconds);
        let mut run = playing(Config::new("Sound"), move |tick, audio, _| {
            if tick == 0 {
                audio.play(&level(1.5)).pan(-1.0);
            }
            for _ in (0..40).filter(|_| tick == at) {
                audio
                    .play(&if is_one { blip.clone() } else { level(seconds) })
                    .pan(1.0)
                    .volume(0.1);
            }
            None
        });
        let [left, right] = channels(&mut run, 2.0);
        assert_levels(&left, &[(0.25, 0.1414), (1.45, 0.1414), (1.55, 0.0)]);
        assert_levels(&right, &[(0.25, 31.0 * 0.01414)]);
    }
}

#[test]
fn a_sound_made_in_code_is_whole_or_refused() {
    assert_eq!(level(301.0).duration(), 301.0);
    assert_eq!([1e9, f32::INFINITY, f32::NAN].map(|seconds| level(seconds).duration()), [0.0; 3]);
}

/// A second in which one channel is at a quarter of full scale. `speakers` is its mask, if it has one.
fn wav(channels: u16, speakers: Option<u32>, sounding: u16) -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let kind = if speakers.is_some() { 0xfffe } else { 1 };
    let bytes_a_second = 8000 * 2 * u32::from(channels);
    let fields = [
        kind,
        channels,
        8000,
        0,
        bytes_a_second as u16,
        (bytes_a_second >> 16) as u16,
        2 * channels,
        16,
    ];
    let mut format = fields.map(u16::to_le_bytes).concat();
    if let Some(speakers) = speakers {
        let pcm = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
        format.extend([&[22, 0, 16, 0][..], &speakers.to_le_bytes(), pcm].concat());
    }
    let moment = (0..channels).flat_map(|channel| [0, if channel == sounding { 32 } else { 0 }]);
    let data = chunk(b"data", &Vec::from_iter(moment).repeat(8000));
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &format), &data].concat())
}

#[test]
fn every_speaker_but_the_subwoofer_is_mixed_down() {
    let (left, right, center, none) = ([100, 0], [0, 100], [71, 71], [0, 0]);
    let layouts: [(Option<u32>, &[[i32; 2]]); 7] = [
        (Some(0x3f), &[left, right, center, none, [71, 0], [0, 71]]),
        (Some(0x63f), &[left, right, center, none, [71, 0], [0, 71], [71, 0], [0, 71]]),
        (Some(0x0f), &[left, right, center, none]),
        (Some(0x04), &[[100, 100]]),
        (None, &[left, right, center]),
        (None, &[left, right, [71, 0], [0, 71]]),
        (Some(0), &[left, right, center, [71, 0], [0, 71]]),
    ];
    for (speakers, wanted) in layouts {
        let found = (0..wanted.len() as u16).map(|sounding| {
            let sound = Sound::decode(&wav(wanted.len() as u16, speakers, sounding)).unwrap();
            heard(move |audio| _ = audio.play(&sound))
                .map(|side| (side[9000] * 400.0).round() as i32)
        });
        assert_eq!(Vec::from_iter(found), wanted, "{speakers:?}");
    }
}

#[test]
fn a_file_that_is_cut_short_says_so_and_chained_streams_all_play() {
    fn warnings<T: emberloop::Decode>(bytes: &[u8]) -> String {
        let asset = emberloop_core::Loader::load_now::<T>("a", |_| Ok(bytes.to_vec()));
        asset.unwrap().warnings().concat()
    }
    let chained = FILES[1].repeat(2);
    assert!((Sound::decode(&chained).unwrap().duration() - 0.5).abs() < 0.01);
    for whole in [&wav(2, None, 0), &chained, FILES[0], FILES[2]] {
        assert_eq!([warnings::<Sound>(whole), warnings::<Music>(whole)], ["", ""]);
        let part = &whole[..whole.len() * 9 / 10];
        for warning in [warnings::<Sound>(part), warnings::<Music>(part)] {
            assert!(warning.contains("cut short"), "{} bytes: {warning:?}", whole.len());
        }
    }
}

#[test]
fn a_clone_of_a_sound_follows_a_reload_even_as_it_loops() {
    let folder = tempfile::TempDir::new().unwrap();
    let save =
        |channel| std::fs::write(folder.path().join("a.wav"), wav(2, None, channel)).unwrap();
    save(0);
    let config = Config::new("Sound").asset_folder(folder.path()).live_reload(true);
    type Held = (Option<(Asset<Sound>, Asset<Music>)>, Option<Sound>);
    let update = |(assets, kept): &mut Held, tick: &mut Tick| {
        if let Some((sound, music)) = assets.take() {
            *kept = Some(Sound::clone(&sound));
            tick.audio.play(&Music::clone(&music)).looping();
        }
        if tick.index == 90 {
            tick.audio.play(kept.as_ref().unwrap());
        }
    };
    let setup = |setup: &mut Tick| (Some((setup.load("a.wav"), setup.load("a.wav"))), None);
    let mut run = start(scripted(config, setup, update), HeadlessOptions::new().sound(true));
    assert_levels(&channels(&mut run, 0.5)[0], &[(0.4, 0.25)]);
    save(1);
    run.reload("a.wav").unwrap();
    let [left, right] = channels(&mut run, 2.0);
    assert_levels(&left, &[(0.1, 0.0), (1.5, 0.0)]);
    assert_levels(&right, &[(0.1, 0.25), (1.5, 0.5)]);
}
