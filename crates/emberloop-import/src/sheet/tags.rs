//! Aseprite's tags, as animations.

use super::timeline::{Timeline, Track};
use super::{Animation, MAX_FRAMES, MAX_STEPS, SheetFrame};
use crate::json::Node;
use crate::{Read, listing};
use emberloop_core::DecodeContext;
use emberloop_core::text::brief;
use std::collections::BTreeSet;
use std::ops::Range;

pub(super) struct Tag<'a> {
    pub name: &'a str,
    /// Its frames on the timeline.
    pub span: Range<usize>,
    is_ping_pong: bool,
    is_reversed: bool,
    passes: Option<u32>,
}

impl<'a> Tag<'a> {
    fn read(node: &Node<'a>) -> Read<Self> {
        let from = node.get("from").number(0.0, MAX_FRAMES as f64)?.trunc();
        // A tag that was shifted, and had only empty frames, ends before it starts.
        let to = node.get("to").number(from - 1.0, MAX_FRAMES as f64)?;
        let direction = node.get("direction");
        let word = direction.text().unwrap_or("forward").trim().to_lowercase();
        let (is_ping_pong, is_reversed) = match &*word.replace(['-', '_'], "") {
            "forward" => (false, false),
            "reverse" => (false, true),
            "pingpong" => (true, false),
            "pingpongreverse" => (true, true),
            _ => return direction.mismatch("forward, reverse, pingpong or pingpong_reverse"),
        };
        Ok(Self {
            name: node.get("name").text()?,
            span: from as usize..(to + 1.0) as usize,
            is_ping_pong,
            is_reversed,
            passes: Some(node.number_or("repeat", 0.0, 1e9)? as u32).filter(|passes| *passes > 0),
        })
    }

    fn animation(&self, name: String, frames: Vec<usize>) -> Animation {
        let Self { is_ping_pong, is_reversed, passes, .. } = *self;
        Animation { name, frames, is_reversed, is_ping_pong, passes, is_implied: false }
    }
}

/// Where there are several layers or sprites, each has its own `tag (layer)`, and the first of
/// those also goes by the tag's name.
pub(super) fn animations(
    meta: &Node,
    frames: &[SheetFrame],
    context: &mut DecodeContext,
) -> Read<Vec<Animation>> {
    let list = meta.get("frameTags");
    let tags = list.items(MAX_FRAMES)?.iter().map(Tag::read).collect::<Read<Vec<_>>>()?;
    if tags.is_empty() {
        return Ok(Vec::new());
    }
    let names = Vec::from_iter(frames.iter().map(|frame| &*frame.name));
    let are_shifted = meta.get("version").text().is_ok_and(shifts_tags);
    let Timeline { tracks, doubt } = Timeline::read(&names, &tags, are_shifted);
    doubt.into_iter().for_each(|doubt| context.warn(doubt));
    let too_many = || list.fail(format!("may show at most {MAX_STEPS} frames in all"));
    if tags.len().saturating_mul(tracks.len()) > MAX_STEPS {
        return too_many();
    }
    let (mut animations, mut named, mut absent) = (Vec::new(), BTreeSet::new(), Vec::new());
    let (titles, mut steps) = (titles(&tags, &tracks), 0);
    for (index, tag) in tags.iter().enumerate() {
        let before = animations.len();
        let is_its = |track: &&Track| titles.as_ref().is_none_or(|all| all[index] == track.title);
        for track in tracks.iter().filter(is_its) {
            let frames = track.frames(tag);
            steps += frames.len();
            if steps > MAX_STEPS {
                return too_many();
            } else if frames.is_empty() {
                continue;
            }
            if named.insert(tag.name) || tracks.len() == 1 {
                animations.push(tag.animation(tag.name.into(), frames.clone()));
            }
            if tracks.len() > 1 {
                let owner = brief(track.layer.unwrap_or(track.title));
                let name = format!("{} ({owner})", brief(tag.name));
                animations.push(tag.animation(name, frames));
            }
        }
        absent.extend((animations.len() == before).then_some(tag.name));
    }
    if titles.is_none() && tracks.iter().any(|track| track.title != tracks[0].title) {
        context.warn(
            "the sheet does not say which of its sprites each tag is of, so use the clips named \
             `tag (title)`, or export it with {title} in the Item Tag",
        );
    }
    listing(absent).inspect(|names| {
        context.warn(format!("tags that have no frames in the sheet give no clips: {names}"))
    });
    Ok(animations)
}

/// The title of each tag's sprite, where that can be told.
fn titles<'a>(tags: &[Tag], tracks: &[Track<'a>]) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::new();
    let titles =
        Vec::from_iter(tracks.iter().map(|track| track.title).filter(|title| seen.insert(*title)));
    let in_name = |tag: &Tag| {
        let found = titles.iter().filter(|title| tag.name.contains(**title));
        found.copied().max_by_key(|title| title.len())
    };
    tags.iter().map(in_name).collect::<Option<_>>().or_else(|| {
        // Each sprite's tags come together, by their starts, and with the longer of two first.
        let key = |tag: &Tag| (tag.span.start, std::cmp::Reverse(tag.span.end));
        let sprites = Vec::from_iter(tags.chunk_by(|a, b| key(a) < key(b)));
        let each = sprites.iter().zip(&titles).flat_map(|(tags, title)| vec![*title; tags.len()]);
        (sprites.len() == titles.len()).then(|| each.collect())
    })
}

/// Whether this version of Aseprite moved its tags to close up the frames that it left out.
fn shifts_tags(version: &str) -> bool {
    let mut numbers = version.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse);
    match [numbers.next(), numbers.next(), numbers.next()] {
        [Some(1u32), Some(0 | 1), _] => true,
        [Some(1), Some(2), patch] => patch < Some(35) || version.starts_with("1.2-"),
        [Some(1), Some(3), beta] => version.contains("beta") && beta < Some(15),
        _ => false,
    }
}
