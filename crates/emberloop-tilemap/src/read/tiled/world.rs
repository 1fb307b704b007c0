//! A `.world`: maps by name, or by a pattern for their names.

use crate::read::files::{Files, stem, to_text};
use crate::read::node::Node;
use crate::read::{MAX_LEVELS, Read};
use crate::{Level, Neighbor, Side};
use emberloop_core::{FOLDER_LISTING, Rect, Vec2, vec2};
use emberloop_shape::error::MAX_LENGTH;

pub(in crate::read) fn world(root: &Node, files: &mut Files) -> Read<Vec<Level>> {
    let mut entries = Vec::new();
    for map in root.objects("maps")? {
        let map = map?;
        let Some(name) = map.word("fileName") else {
            return map.mismatch("fileName", "a map's file");
        };
        entries.push((files.path(&map, "", &name)?, map.vector(["x", "y"], 0.0)?));
    }
    for (count, pattern) in root.objects("patterns")?.enumerate() {
        if count.max(entries.len()) > MAX_LEVELS {
            break;
        }
        add_matches(&pattern?, files, &mut entries)?;
    }
    if !(1..=MAX_LEVELS).contains(&entries.len()) {
        return Err(format!(
            "a world must have from 1 to {MAX_LEVELS} maps, and this has {}",
            entries.len()
        ));
    }
    // Every map is tried, even after one has failed, so that all ask for their files at once.
    let read = |(path, position): (String, Vec2)| {
        files.parse(&path, "map", |root, files| {
            super::level(root, stem(&path).into(), &path, position, files)
        })
    };
    let mut levels =
        Vec::from_iter(entries.into_iter().map(read)).into_iter().collect::<Read<Vec<_>>>()?;
    let bounds = Vec::from_iter(levels.iter().map(|level| level.map.bounds()));
    for (own, level) in levels.iter_mut().enumerate() {
        let others = bounds.iter().enumerate().filter(|(other, _)| *other != own);
        level.neighbors = others
            .filter_map(|(level, other)| Some(Neighbor { level, side: side(bounds[own], *other)? }))
            .collect();
    }
    Ok(levels)
}

fn add_matches(pattern: &Node, files: &mut Files, entries: &mut Vec<(String, Vec2)>) -> Read<()> {
    let regex =
        regex_lite::RegexBuilder::new(&pattern.string("regexp")).size_limit(1 << 16).build();
    let Some(regex) = regex.ok().filter(|regex| regex.captures_len() == 3) else {
        return pattern.mismatch("regexp", "a regular expression with two groups");
    };
    let (step, offset) = (
        pattern.vector(["multiplierX", "multiplierY"], 1.0)?,
        pattern.vector(["offsetX", "offsetY"], 0.0)?,
    );
    let listing = files.resolve("", FOLDER_LISTING).and_then(|path| files.read(&path));
    let listing = listing
        .and_then(|bytes| to_text(&bytes))
        .or_else(|cause| pattern.fail(format_args!("cannot list the world's folder: {cause}")))?;
    // A backup, or another engine's note beside a map, would match too.
    let is_map = |name: &&str| {
        [".tmx", ".tmj", ".json", ".xml"].iter().any(|ending| name.to_lowercase().ends_with(ending))
    };
    for name in listing.lines().filter(is_map) {
        let Some(groups) = regex.captures(name) else { continue };
        let number = |group| {
            groups.get(group).and_then(|digits| digits.as_str().parse::<i32>().ok()).unwrap_or(0)
                as f32
        };
        let position = vec2(number(1), number(2)) * step + offset;
        if position.abs().max_element() > MAX_LENGTH {
            return pattern
                .fail(format_args!("{name} would be at {position}, which is past ±{MAX_LENGTH}"));
        }
        entries.push((files.path(pattern, "", name)?, position));
    }
    Ok(())
}

fn side(own: Rect, other: Rect) -> Option<Side> {
    let way = |start: f32, end: f32, other_start: f32, other_end: f32| match () {
        () if other_start > end || other_end < start => None,
        () => Some(
            1 + usize::from(other_start == end)
                - usize::from(other_end == start && other_start != end),
        ),
    };
    let sides = [
        [Side::NorthWest, Side::North, Side::NorthEast],
        [Side::West, Side::Overlapping, Side::East],
        [Side::SouthWest, Side::South, Side::SouthEast],
    ];
    Some(
        sides[way(own.y, own.bottom(), other.y, other.bottom())?]
            [way(own.x, own.right(), other.x, other.right())?],
    )
}
