//! Where the frames of an Aseprite export were on the timeline.
//!
//! A tag counts the timeline's frames, and every tag is listed, whatever was exported. With Ignore
//! Empty, one tag, or split tags or layers, only the frames' [names](Label) say which they are.

use super::label::Label;
use super::tags::Tag;
use std::collections::BTreeMap;
use std::ops::Range;

/// Exported frames in order: each one's number on the timeline, and its place in the sheet.
type Run = Vec<(usize, usize)>;

/// How many exported tags are searched for one that lies inside them.
const MAX_OUTER_TAGS: usize = 256;

/// The frames of one sprite, or of one of its layers.
#[derive(Default)]
pub(super) struct Track<'a> {
    pub title: &'a str,
    pub layer: Option<&'a str>,
    whole: Run,
    /// The tags that were exported on their own, by name.
    apart: BTreeMap<&'a str, (Range<usize>, Run)>,
}

impl<'a> Track<'a> {
    fn new(owner: &'a str, whole: Run) -> Self {
        let parts = owner.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
        let (title, layer) = parts.map_or((owner, None), |(title, layer)| (title, Some(layer)));
        Self { title, layer, whole, apart: BTreeMap::new() }
    }

    /// The places in the sheet of the frames that it has of `tag`.
    pub fn frames(&self, tag: &Tag) -> Vec<usize> {
        let places = |run: &[(usize, usize)]| run.iter().map(|(_, place)| *place).collect();
        if let Some((_, run)) = self.apart.get(tag.name) {
            return places(run);
        }
        let mut exported = self.apart.values().take(MAX_OUTER_TAGS);
        let outer =
            exported.find(|(span, _)| span.start <= tag.span.start && tag.span.end <= span.end);
        let run = outer.map_or(&self.whole, |(_, run)| run);
        let [start, end] =
            [tag.span.start, tag.span.end].map(|edge| run.partition_point(|(at, _)| *at < edge));
        places(&run[start..end.max(start)])
    }
}

/// How an export was understood.
pub(super) struct Timeline<'a> {
    pub tracks: Vec<Track<'a>>,
    /// What had to be assumed, for a warning.
    pub doubt: Option<String>,
}

impl<'a> Timeline<'a> {
    /// `are_tags_shifted` if this Aseprite moved its tags to close up the empty frames.
    pub fn read(names: &[&'a str], tags: &'a [Tag<'a>], are_tags_shifted: bool) -> Self {
        let by_name = BTreeMap::from_iter(tags.iter().map(|tag| (tag.name, tag)));
        let labels = Vec::from_iter(names.iter().map(|name| Label::read(name, &by_name)));
        let extent = tags.iter().map(|tag| tag.span.end).max().unwrap_or(0);
        let sure = |tracks| Self { tracks, doubt: None };
        if is_by_tag(&labels, extent) {
            return sure(tagged_tracks(&labels));
        }
        let numbered = numbered_tracks(&labels, extent, are_tags_shifted);
        let in_file_order = || vec![Track::new("", (0..names.len()).zip(0..).collect())];
        let is_numbered = numbered.is_some();
        let mut tracks = numbered.unwrap_or_else(in_file_order);
        let [track] = &mut tracks[..] else { return sure(tracks) };
        let is_unbroken = track.whole.iter().all(|(number, place)| number == place);
        if extent <= names.len() || !is_unbroken {
            return sure(tracks);
        }
        // Either the last frames were empty, or this is one tag, under names that do not say which.
        let is_any_absent = tags.iter().any(|tag| tag.span.start >= names.len());
        let mut fitting = tags.iter().filter(|tag| tag.span.len() == names.len());
        let assumed = match (fitting.next(), fitting.next()) {
            (Some(tag), None) if is_any_absent || !labels[0].is_usual => {
                let run = tag.span.clone().zip(std::mem::take(&mut track.whole));
                let run = run.map(|(number, (_, place))| (number, place)).collect();
                track.apart.insert(tag.name, (tag.span.clone(), run));
                format!("those of `{}`", emberloop_core::text::brief(tag.name))
            }
            _ if is_numbered && !is_any_absent => return sure(tracks),
            _ => "the first".into(),
        };
        let doubt = format!(
            "the tags span {extent} frames, and the {} in the sheet are taken to be {assumed}; to \
             be sure, export it with {{tag}} and {{frame}} in the Item Filename",
            names.len()
        );
        Self { tracks, doubt: Some(doubt) }
    }
}

/// Whether the frames have to be found by the tags in their names.
fn is_by_tag(labels: &[Label], extent: usize) -> bool {
    if labels.iter().any(|label| label.is_marked) {
        return true;
    }
    let (Some(first), Some(last)) = (labels.first(), labels.last()) else { return false };
    if labels.iter().all(|label| label.stem == first.stem) {
        // The sprite's title may be a tag's name too.
        let length = labels.len().max(last.number.unwrap_or(0));
        return !first.is_usual && first.tagged.is_some_and(|(_, tag)| length <= tag.span.len());
    }
    let tagged = || (0..).zip(labels).filter_map(|(place, label)| Some((place, label.tagged?.1)));
    tagged().next().is_some()
        && (extent > labels.len() || tagged().any(|(place, tag)| !tag.span.contains(&place)))
}

fn tagged_tracks<'a>(labels: &[Label<'a>]) -> Vec<Track<'a>> {
    let (mut tracks, mut owners) = (Vec::new(), BTreeMap::new());
    for (place, label) in labels.iter().enumerate() {
        let Some((owner, tag)) = label.tagged else { continue };
        let track = *owners.entry(owner).or_insert_with(|| {
            tracks.push(Track::new(owner, Run::new()));
            tracks.len() - 1
        });
        let (_, run) =
            tracks[track].apart.entry(tag.name).or_insert_with(|| (tag.span.clone(), Run::new()));
        let number = tag.span.start.saturating_add(label.number.unwrap_or(run.len()));
        // Of two tags with one name, the later is the clip.
        if run.last().is_some_and(|(last, _)| *last >= number) {
            run.clear();
        }
        run.push((number, place));
    }
    tracks
}

/// A track for each stem, if the numbers in the names can be those of the timeline.
fn numbered_tracks<'a>(
    labels: &[Label<'a>],
    extent: usize,
    are_tags_shifted: bool,
) -> Option<Vec<Track<'a>>> {
    let (mut tracks, mut places) = (Vec::new(), 0..);
    for alike in labels.chunk_by(|a, b| a.stem == b.stem) {
        let frame = |label: &Label| Some((label.number?, places.next()?));
        let run = alike.iter().map(frame).collect::<Option<Run>>()?;
        run.is_sorted_by(|a, b| a.0 < b.0).then_some(())?;
        tracks.push(Track::new(alike[0].stem, run));
    }
    let numbers = || labels.iter().filter_map(|label| label.number);
    let (first, last) = (numbers().min()?, numbers().max()?);
    let (is_usual, could_be_whole) = (labels[0].is_usual, extent <= labels.len());
    let is_foreign =
        !is_usual && (first > 1 || tracks.len() > 1 && extent > last.saturating_add(1));
    if could_be_whole && (is_foreign || are_tags_shifted && tracks.len() == 1) {
        return None;
    }
    // `{frame1}` counts from 1, which looks just like a first frame that was empty.
    if first == 1 && if is_usual { extent == last && last == labels.len() } else { extent <= last }
    {
        tracks.iter_mut().flat_map(|track| &mut track.whole).for_each(|(number, _)| *number -= 1);
    }
    Some(tracks)
}
