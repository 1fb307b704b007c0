//! Any number of channels as two.

use kira::Frame;
use std::f32::consts::FRAC_1_SQRT_2;
use symphonia::core::audio::{Channels, Position};

/// How much of each channel goes to the left and to the right.
///
/// As in ITU-R BS.775, the centre and the surrounds are 3 dB down, and the low-frequency effects
/// are left out.
pub(crate) fn weights(channels: &Channels, file: &[u8]) -> Vec<Frame> {
    let fronts = Position::FRONT_LEFT | Position::FRONT_RIGHT;
    let rears = Position::REAR_LEFT | Position::REAR_RIGHT;
    let speakers = match (channels, channels.count()) {
        (_, 1) => return vec![Frame::from_mono(1.0)],
        (_, 2) => fronts,
        // Symphonia gives these the first speakers in its list, and so drops one as the subwoofer.
        (Channels::Positioned(_), 4) if is_wav_without_speakers(file) => fronts | rears,
        (Channels::Positioned(_), 5) if is_wav_without_speakers(file) => {
            fronts | Position::FRONT_CENTER | rears
        }
        (Channels::Positioned(speakers), _) => *speakers,
        // All else is ambisonic, and its first channel hears every direction.
        _ => return vec![Frame::from_mono(1.0)],
    };
    speakers.iter().map(weight).collect()
}

fn weight(speaker: Position) -> Frame {
    match speaker {
        Position::LFE1 | Position::LFE2 => Frame::ZERO,
        Position::FRONT_LEFT | Position::FRONT_LEFT_CENTER => Frame::new(1.0, 0.0),
        Position::FRONT_RIGHT | Position::FRONT_RIGHT_CENTER => Frame::new(0.0, 1.0),
        Position::REAR_LEFT
        | Position::SIDE_LEFT
        | Position::TOP_FRONT_LEFT
        | Position::TOP_SIDE_LEFT
        | Position::TOP_REAR_LEFT => Frame::new(FRAC_1_SQRT_2, 0.0),
        Position::REAR_RIGHT
        | Position::SIDE_RIGHT
        | Position::TOP_FRONT_RIGHT
        | Position::TOP_SIDE_RIGHT
        | Position::TOP_REAR_RIGHT => Frame::new(0.0, FRAC_1_SQRT_2),
        Position::FRONT_CENTER => Frame::from_mono(FRAC_1_SQRT_2),
        _ => Frame::from_mono(0.5),
    }
}

/// Only the extensible form of a WAV's format has a mask of speakers, and that may be 0.
fn is_wav_without_speakers(file: &[u8]) -> bool {
    let [b'R', b'I', b'F', b'F', _, _, _, _, _, _, _, _, ref chunks @ ..] = *file else {
        return false;
    };
    let mut rest = chunks;
    while let Some((&[name @ .., a, b, c, d], body)) = rest.split_first_chunk::<8>() {
        if name == *b"fmt " {
            return !body.starts_with(&[0xfe, 0xff]) || body.get(20..24) == Some(&[0; 4]);
        }
        let padded = u32::from_le_bytes([a, b, c, d]).saturating_add(1) & !1;
        rest = body.get(padded as usize..).unwrap_or_default();
    }
    false
}
