//! The facts of a sprite sheet.

use super::{Report, decimal};
use crate::file::GivenFile;
use emberloop::Result;
use emberloop::world::Atlas;
use emberloop_import::{Animation, Sheet};
use serde_json::{Map, Value, json};

pub(super) fn report(file: &GivenFile) -> Result<Report> {
    // A sheet that a game could not use is an error here too.
    file.load::<Atlas>()?;
    file.with(|sheet, warnings| Ok((facts(sheet, warnings), lines(sheet))))
}

fn facts(sheet: &Sheet, warnings: &[String]) -> Value {
    let named = sheet.animations.iter().filter(|animation| !animation.is_implied);
    let animations = Map::from_iter(named.map(|animation| {
        let milliseconds = |index: &usize| (sheet.frames[*index].seconds * 1000.0).round() as u64;
        let times = Vec::from_iter(animation.frames.iter().map(milliseconds));
        let facts = json!({
            "frames": times.len(), "direction": direction(animation), "durations_ms": times,
        });
        (animation.name.clone(), facts)
    }));
    let images = Vec::from_iter(sheet.pages.iter().map(|page| {
        let (width, height) = page.size.unzip();
        json!({ "name": page.name, "width": width, "height": height, "scale": decimal(page.scale) })
    }));
    let frames = Vec::from_iter(sheet.frames.iter().map(|frame| {
        let [width, height] = frame.full_size.to_array().map(decimal);
        let pivot = frame.pivot.to_array().map(decimal);
        json!({
            "name": frame.name, "image": frame.page, "width": width, "height": height, "pivot": pivot,
        })
    }));
    let alias = |(name, index): &(String, usize)| (name.clone(), json!(sheet.frames[*index].name));
    let first = sheet.pages.first().filter(|page| page.absent_key.is_none());
    let (width, height) = first.and_then(|page| page.size).unzip();
    json!({
        "kind": "sheet", "source": sheet.source, "frame_count": frames.len(), "frames": frames,
        "aliases": Map::from_iter(sheet.aliases.iter().map(alias)), "animations": animations,
        "images": images, "texture_width": width, "texture_height": height, "warnings": warnings,
    })
}

fn lines(sheet: &Sheet) -> Vec<String> {
    let (count, source) = (sheet.frames.len(), sheet.source);
    let plural = if count == 1 { "" } else { "s" };
    let title = format!("A sprite sheet with {count} frame{plural}, by the rules of {source}");
    let images = sheet.pages.iter().map(|page| {
        let size = page.size.map_or("cannot be used".into(), |(w, h)| format!("{w}x{h}"));
        let scale = (page.scale != 1.0).then(|| format!(", at a scale of {}", page.scale));
        format!("   image {:?}: {size}{}", page.name, scale.unwrap_or_default())
    });
    let frames = sheet.frames.iter().map(|frame| {
        let page =
            (sheet.pages.len() > 1).then(|| format!(", in {:?}", sheet.pages[frame.page].name));
        let size = frame.full_size;
        format!("   frame {:?}: {}x{}{}", frame.name, size.x, size.y, page.unwrap_or_default())
    });
    let aliases = sheet.aliases.iter();
    let aliases =
        aliases.map(|(name, index)| format!("   alias {name:?}: {:?}", sheet.frames[*index].name));
    let clips = sheet.animations.iter().map(|clip| {
        format!("   clip {:?}: {} frames, {}", clip.name, clip.frames.len(), direction(clip))
    });
    [title].into_iter().chain(images).chain(frames).chain(aliases).chain(clips).collect()
}

fn direction(animation: &Animation) -> &'static str {
    match (animation.is_ping_pong, animation.is_reversed) {
        (false, false) => "forward",
        (false, true) => "reverse",
        (true, false) => "pingpong",
        (true, true) => "pingpong_reverse",
    }
}
