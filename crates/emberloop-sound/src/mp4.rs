//! What Symphonia leaves out of an MP4 file: which of its samples are the sound, and why one cannot
//! be played.
//!
//! An AAC encoder puts some silence before the sound, and pads it to whole packets.

use crate::clips::SoundError;
use std::ops::Range;
use symphonia::core::codecs::audio::well_known::CODEC_ID_AAC;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::formats::Track;

/// The frames in a packet of AAC-LC.
const PACKET: u64 = 1024;

/// Picks the sound's own frames out of each packet in turn.
pub(crate) struct Trim {
    kept: Range<u64>,
    /// The frames in the packets so far.
    passed: u64,
}

impl Trim {
    /// For `track` of `file`, which is decoded at `rate` frames a second.
    pub fn new(file: &[u8], track: &Track, rate: u32) -> Self {
        let movie = find(file, &[b"moov"]).unwrap_or_default();
        let kept = itunes_range(movie).or_else(|| edit_range(movie, track, rate));
        Self { kept: kept.unwrap_or(0..u64::MAX), passed: 0 }
    }

    /// The frames to keep of the next packet.
    pub fn next_packet(&mut self) -> Range<usize> {
        let start = self.passed;
        self.passed += PACKET;
        let within = |frame: u64| frame.saturating_sub(start).min(PACKET) as usize;
        within(self.kept.start)..within(self.kept.end)
    }

    /// Whether the packets so far stop short of the end that the file states.
    pub fn is_unfinished(&self) -> bool {
        self.kept.end != u64::MAX && self.passed + PACKET <= self.kept.end
    }
}

/// Whether the file ends in the middle of a box, as one that is written in fragments may.
pub(crate) fn is_cut(file: &[u8]) -> bool {
    boxes(file).last().is_none_or(|(_, last)| last.as_ptr_range().end != file.as_ptr_range().end)
}

/// Refuses a file whose sound is not in AAC, or that has lost its index or its samples.
pub(crate) fn check_file(file: &[u8]) -> Result<(), SoundError> {
    let Some(movie) = find(file, &[b"mdat"]).and(find(file, &[b"moov"])) else {
        return Err(SoundError("the MP4 file is cut short or damaged".into()));
    };
    match boxes(movie).find_map(|(_, track)| sound_format(track)).as_ref() {
        None | Some(b"mp4a") => Ok(()),
        Some(b"drms" | b"enca" | b"aavd") => {
            Err(SoundError("it is protected by DRM, and cannot be played".into()))
        }
        Some(b"alac") => Err(refusal("Apple Lossless (ALAC)")),
        Some(other) => Err(refusal(&format!("in the format `{}`", other.escape_ascii()))),
    }
}

/// Opens the decoder, whose rate is the true one, or refuses a kind of AAC that it lacks. It would
/// play HE-AAC without its treble.
pub(crate) fn open_decoder(
    parameters: &AudioCodecParameters,
) -> Result<Box<dyn AudioDecoder>, SoundError> {
    // An AudioSpecificConfig of ISO/IEC 14496-3.
    let config = parameters.extra_data.as_deref().filter(|_| parameters.codec == CODEC_ID_AAC);
    let Some(&[first, second, ref extension @ ..]) = config else {
        return Err(refusal("not AAC"));
    };
    let (kind, rate_index, channels) =
        (first >> 3, (first & 7) << 1 | second >> 7, second >> 3 & 15);
    // HE-AAC is a kind of its own, or AAC-LC with an extension, or at half the rate that it claims.
    match (kind, extension) {
        (5 | 29, _) | (2, [0x56, 0xe5, 0x80..=0xff, ..]) => return Err(refusal("HE-AAC")),
        (2, _) if rate_index == 15 || matches!(channels, 1 | 2) => {}
        (2, _) => return Err(refusal("surround AAC")),
        _ => return Err(refusal("another kind of AAC")),
    }
    let decoder =
        symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
    let decoder = decoder.map_err(|_| refusal("another kind of AAC"))?;
    let rate = decoder.codec_params().sample_rate.filter(|&rate| rate <= 24_000);
    match rate.is_some_and(|rate| parameters.sample_rate == Some(2 * rate)) {
        true => Err(refusal("HE-AAC")),
        false => Ok(decoder),
    }
}

fn refusal(what: &str) -> SoundError {
    SoundError(format!(
        "it is {what}, but an .m4a file must be AAC-LC in mono or stereo; convert it, as with \
         `ffmpeg -i old.m4a -c:a aac -ac 2 new.m4a`"
    ))
}

/// Apple's tag has a zero, the delay, the padding and the length, in hexadecimal.
fn itunes_range(movie: &[u8]) -> Option<Range<u64>> {
    // These boxes begin with a version, and `data` also has a locale.
    let tags = find(find(movie, &[b"udta", b"meta"])?.get(4..)?, &[b"ilst"])?;
    let is_it = |tag: &&[u8]| find(tag, &[b"name"]).is_some_and(|name| name.ends_with(b"iTunSMPB"));
    let tag = boxes(tags).map(|(_, tag)| tag).find(is_it)?;
    let text = str::from_utf8(find(tag, &[b"data"])?.get(8..)?).ok()?;
    let field = |index| u64::from_str_radix(text.split_ascii_whitespace().nth(index)?, 16).ok();
    let (delay, length) = (field(1)?, field(3).filter(|&length| length > 0)?);
    Some(delay..delay.checked_add(length)?)
}

/// What the track's edit list plays, or with none all that its packets last.
fn edit_range(movie: &[u8], track: &Track, rate: u32) -> Option<Range<u64>> {
    // An id and a time scale each follow two dates, whose size depends on the version.
    let after_dates =
        |header: &[u8]| number(header, if *header.first()? == 1 { 20 } else { 12 }, 4);
    let is_it = |own: &&[u8]| find(own, &[b"tkhd"]).and_then(after_dates) == Some(track.id.into());
    let own = boxes(movie).map(|(_, own)| own).find(is_it)?;
    let movie_scale = find(movie, &[b"mvhd"]).and_then(after_dates)?;
    let media_scale = find(own, &[b"mdia", b"mdhd"]).and_then(after_dates)?;
    let frames = |time: u64, scale: u64| time.checked_mul(rate.into())?.checked_div(scale);
    // The first part of a file that was written in fragments does not know of the rest.
    let is_whole = find(movie, &[b"mvex"]).is_none();
    let total =
        track.duration.filter(|_| is_whole).and_then(|time| frames(time.get(), media_scale));
    let total = total.filter(|&total| total > 0).unwrap_or(u64::MAX);

    let list = find(own, &[b"edts", b"elst"]).unwrap_or_default();
    let size = if list.first() == Some(&1) { 8 } else { 4 };
    let edits = list.get(8..).unwrap_or_default().chunks_exact(2 * size + 4);
    // One that starts at -1 is a pause.
    let mut edits = edits.filter(|edit| edit[size] < 0x80);
    let Some(edit) = edits.next() else { return Some(0..total) };
    let start = frames(number(edit, size, size)?, media_scale)?;
    let length = frames(number(edit, 0, size)?, movie_scale)?;
    let end = start.checked_add(length)?;
    // The edit's length is often in milliseconds, where the packets' is exact.
    let is_rounded = end.abs_diff(total) <= frames(1, movie_scale)? + 1;
    let is_all = length == 0 || is_rounded || !is_whole || edits.next().is_some();
    Some(start..if is_all { total.max(start) } else { end.min(total).max(start) })
}

/// The format of a track's samples, if it is a track of sound.
fn sound_format(track: &[u8]) -> Option<[u8; 4]> {
    find(track, &[b"mdia", b"hdlr"]).filter(|handler| handler.get(8..12) == Some(b"soun"))?;
    boxes(find(track, &[b"mdia", b"minf", b"stbl", b"stsd"])?.get(8..)?).next().map(|entry| entry.0)
}

/// The content of the first box along `path`.
fn find<'a>(bytes: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(bytes, |bytes, name| Some(boxes(bytes).find(|it| it.0 == **name)?.1))
}

/// The name and content of each box, up to the first that is not whole.
fn boxes(mut bytes: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let name = *bytes.get(4..)?.first_chunk()?;
        let (header, size) = match number(bytes, 0, 4)? {
            0 => (8, bytes.len() as u64),
            1 => (16, number(bytes, 8, 8)?),
            size => (8, size),
        };
        let (whole, rest) = bytes.split_at_checked(size.try_into().ok()?)?;
        bytes = rest;
        Some((name, whole.get(header..)?))
    })
}

/// The big-endian number of `size` bytes at `offset`.
fn number(bytes: &[u8], offset: usize, size: usize) -> Option<u64> {
    Some(bytes.get(offset..offset + size)?.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
}
