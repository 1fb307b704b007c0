//! AAC in MP4. Each sample is a cosine of 440 Hz and half of full scale, encoded by FFmpeg.

use crate::mutate;
use crate::sound::heard;
use emberloop::prelude::*;

/// Stereo at 48 kHz, with an edit list in milliseconds and its index last: 12,109 frames.
const EDITED: &[u8] = include_bytes!("assets/edited.m4a");
/// Mono at 22,050 Hz, with its index first and only Apple's tag to trim it: 5,512 frames.
const TAGGED: &[u8] = include_bytes!("assets/tagged.m4a");

fn replaced(file: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = file.windows(old.len()).rposition(|window| window == old).unwrap();
    [&file[..at], new, &file[at + old.len()..]].concat()
}

#[test]
fn it_starts_on_time_has_its_exact_length_and_loops_with_no_gap() {
    for (file, frames, rate) in [(EDITED, 12_109.0, 48_000.0), (TAGGED, 5512.0, 22_050.0)] {
        let (sound, music) = (Sound::decode(file).unwrap(), Music::decode(file).unwrap());
        let seconds = sound.duration();
        assert_eq!((seconds * rate).round(), frames);
        let [left, right] = heard(move |audio| _ = audio.play(&sound).looping());
        let wanted = |index| 0.5 * math::cos(index as f32 / 48_000.0 % seconds * 440.0 * math::TAU);
        for (block, samples) in left.chunks(100).enumerate() {
            let errors = (100 * block..).zip(samples).map(|(index, it)| (it - wanted(index)).abs());
            let error = errors.sum::<f32>() / 100.0;
            assert!(error < 0.06, "{error} in block {block} at {rate} Hz");
        }
        assert!(heard(move |audio| _ = audio.play(&music).looping()) == [left, right]);
    }
}

#[test]
fn what_cannot_be_played_is_named() {
    let config = [0x11, 0x90, 0x56, 0xe5, 0x00];
    let cases = [
        (replaced(EDITED, b"mp4a", b"alac"), "ALAC"),
        (replaced(EDITED, b"mp4a", b"drms"), "DRM"),
        (replaced(EDITED, b"mp4a", b"Opus"), "`Opus`"),
        (replaced(EDITED, &config, &[0x13, 0x10, 0x56, 0xe5, 0x98]), "HE-AAC"),
        (replaced(EDITED, &config, &[0x2b, 0x11, 0x88, 0x00, 0x00]), "HE-AAC"),
        (replaced(EDITED, &config, &[0x13, 0x10, 0x00, 0x00, 0x00]), "HE-AAC"),
        (replaced(EDITED, &config, &[0x11, 0xb0, 0x56, 0xe5, 0x00]), "surround"),
        (EDITED[..EDITED.len() - 9].to_vec(), "cut short"),
        (TAGGED[..TAGGED.len() - 500].to_vec(), "cut short"),
    ];
    for (file, cause) in cases {
        let error = Music::decode(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_some_sound() {
    let mut rng = Rng::new(9);
    for file in [EDITED, TAGGED] {
        let decoded = (0..600).filter(|round| {
            let mut damaged = if round % 3 == 0 { mutate(file, &mut rng) } else { file.to_vec() };
            for _ in 0..3 {
                let at = rng.range(0..damaged.len());
                damaged[at] = [0, 1, 0xff, rng.next_u32() as u8][rng.range(0..4usize)];
            }
            Sound::decode(&damaged).is_ok()
        });
        assert!((1..600).contains(&decoded.count()));
    }
}
