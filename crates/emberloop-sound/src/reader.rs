//! A sound file, a packet at a time.

use crate::clips::{SoundError, tame};
use crate::downmix;
#[cfg(feature = "m4a")]
use crate::mp4;
use kira::Frame;
use std::io::{Cursor, ErrorKind};
use std::ops::Range;
use std::sync::Arc;
use symphonia::core::audio::Channels;
use symphonia::core::codecs::{CodecParameters, audio::AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

/// Players pass over a damaged packet, but this many in a row is no longer sound.
const MAX_BAD_PACKETS: usize = 64;

pub(crate) struct Reader {
    pub rate: u32,
    container: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    samples: Vec<f32>,
    file: Arc<[u8]>,
    /// The latest packet's channels, and the share of each on the left and right.
    downmix: (Channels, Vec<Frame>),
    #[cfg(feature = "m4a")]
    trim: Option<mp4::Trim>,
}

impl Reader {
    pub fn open(bytes: Arc<[u8]>) -> Result<Self, SoundError> {
        if emberloop_core::is_blank(&bytes) {
            return Err(SoundError("the file is empty".into()));
        }
        let lacking = match *bytes {
            _ if is_mp4(&bytes) => cfg!(not(feature = "m4a")).then_some("m4a"),
            [b'O', b'g', b'g', b'S', ..] if cfg!(not(feature = "ogg")) => Some("ogg"),
            [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] if cfg!(not(feature = "mp3")) => {
                Some("mp3")
            }
            _ => None,
        };
        if let Some(feature) = lacking {
            return Err(SoundError(format!(
                "reading it needs the `{feature}` feature of the emberloop crate"
            )));
        }
        #[cfg(feature = "m4a")]
        if is_mp4(&bytes) {
            mp4::check_file(&bytes)?;
        }
        let stream =
            MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
        let container = symphonia::default::get_probe().probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        );
        let container = container.map_err(|error| unknown(&error))?;
        let (track, rate, decoder) = open_track(&*container, &bytes)?;
        let (samples, downmix) = Default::default();
        Ok(Self {
            #[cfg(feature = "m4a")]
            trim: container
                .default_track(TrackType::Audio)
                .filter(|_| is_mp4(&bytes))
                .map(|track| mp4::Trim::new(&bytes, track, rate)),
            rate,
            container,
            decoder,
            track,
            samples,
            file: bytes,
            downmix,
        })
    }

    /// Appends the next packet that has any frames, in stereo, and gives whether there was one.
    pub fn read(&mut self, frames: &mut Vec<Frame>) -> Result<bool, SoundError> {
        let mut bad_packets = 0;
        loop {
            let Some(packet) = self.next_packet()? else { return Ok(false) };
            let kept = self.kept_frames();
            match self.decoder.decode(&packet) {
                Ok(decoded)
                    if decoded.frames().min(kept.end) <= kept.start
                        || decoded.num_planes() == 0 => {}
                Ok(decoded) => {
                    let channels = decoded.spec().channels();
                    if self.downmix.0 != *channels {
                        self.downmix = (channels.clone(), downmix::weights(channels, &self.file));
                    }
                    decoded.copy_to_vec_interleaved(&mut self.samples);
                    let frame = |all: &[f32]| {
                        let shares = all.iter().zip(&self.downmix.1);
                        shares
                            .fold(Frame::ZERO, |sum, (sample, share)| sum + *share * tame(*sample))
                    };
                    let all = self.samples.chunks_exact(decoded.num_planes());
                    frames.extend(all.take(kept.end).skip(kept.start).map(frame));
                    return Ok(true);
                }
                Err(error) if bad_packets == MAX_BAD_PACKETS => return Err(damaged(&error)),
                Err(_) => bad_packets += 1,
            }
        }
    }

    /// Goes through the file without decoding it, and says why it stops early, if it does.
    pub fn shortfall(mut self) -> Option<String> {
        let track = self.container.default_track(TrackType::Audio)?;
        let (stated, has_delay) = (track.num_frames, track.delay.is_some());
        let mut end = 0;
        loop {
            match self.next_packet() {
                Ok(Some(packet)) => {
                    end = packet.dur.get().saturating_add_signed(packet.pts.get());
                    self.kept_frames();
                }
                Ok(None) => break,
                Err(error) => return Some(format!("{error}; it plays only up to there")),
            }
        }
        let is_cut = match *self.file {
            #[cfg(feature = "m4a")]
            _ if self.trim.is_some() => self.trim.is_some_and(|trim| trim.is_unfinished()),
            // A WAV that was written to a pipe states no length. Some count their first 8 bytes too.
            [b'R', b'I', b'F', b'F', a, b, c, d, ..] => {
                stated.is_some() && u32::from_le_bytes([a, b, c, d]) as usize > self.file.len()
            }
            [b'O', b'g', b'g', b'S', ..] => ogg_has_end(&self.file) != Some(true),
            // An MP3's length is only an estimate unless its encoder left a header, with the delay.
            _ => has_delay && stated.is_some_and(|stated| end < stated),
        };
        is_cut.then(|| "the file is cut short; it plays only up to there".into())
    }

    /// The frames of the packet just taken that are part of the sound.
    fn kept_frames(&mut self) -> Range<usize> {
        #[cfg(feature = "m4a")]
        if let Some(trim) = &mut self.trim {
            return trim.next_packet();
        }
        0..usize::MAX
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, SoundError> {
        loop {
            match self.container.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Ok(packet) => return Ok(packet),
                // An Ogg file can be several streams, one after another.
                Err(Error::ResetRequired) => {
                    (self.track, self.rate, self.decoder) =
                        open_track(&*self.container, &self.file)?;
                }
                // Recorders that write as they go leave a length that the file never reaches.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                #[cfg(feature = "m4a")]
                Err(_) if self.trim.is_some() && mp4::is_cut(&self.file) => return Ok(None),
                Err(error) => return Err(damaged(&error)),
            }
        }
    }
}

fn is_mp4(file: &[u8]) -> bool {
    file.get(4..8) == Some(b"ftyp")
}

/// Whether its last page is marked as the last, or nothing if that page is not whole.
fn ogg_has_end(mut pages: &[u8]) -> Option<bool> {
    let mut has_end = false;
    while pages.starts_with(b"OggS") {
        let (&[_, _, _, _, _, flags, .., count], rest) = pages.split_first_chunk::<27>()?;
        let (lengths, body) = rest.split_at_checked(count.into())?;
        pages = body.get(lengths.iter().map(|length| usize::from(*length)).sum()..)?;
        has_end = flags & 4 != 0;
    }
    Some(has_end)
}

/// Gives the id of the track to play, its samples a second, and its decoder.
fn open_track(
    container: &dyn FormatReader,
    #[cfg_attr(not(feature = "m4a"), expect(unused_variables))] file: &[u8],
) -> Result<(u32, u32, Box<dyn AudioDecoder>), SoundError> {
    let track = container
        .default_track(TrackType::Audio)
        .ok_or_else(|| unknown(&"it has no audio track"))?;
    let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
        return Err(unknown(&"its codec is another"));
    };
    #[cfg(feature = "m4a")]
    if is_mp4(file) {
        let decoder = mp4::open_decoder(parameters)?;
        return Ok((track.id, checked_rate(decoder.codec_params().sample_rate)?, decoder));
    }
    let rate = checked_rate(parameters.sample_rate)?;
    let decoder =
        symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
    Ok((track.id, rate, decoder.map_err(|error| unknown(&error))?))
}

fn checked_rate(rate: Option<u32>) -> Result<u32, SoundError> {
    match rate.unwrap_or(0) {
        rate @ 1000..=384_000 => Ok(rate),
        rate => Err(SoundError(format!(
            "it has {rate} samples a second, but must have from 1000 to 384000"
        ))),
    }
}

fn unknown(cause: &dyn std::fmt::Display) -> SoundError {
    SoundError(format!("this is not a whole WAV, Ogg Vorbis, MP3 or M4A file ({cause})"))
}

fn damaged(error: &Error) -> SoundError {
    SoundError(format!("the sound is damaged: {error}"))
}
