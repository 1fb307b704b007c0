//! Aseprite's exports, named and tagged as its `doc_exporter.cpp` does.

use super::*;
use emberloop::world::{Atlas, Sprite};

/// `frames` are each a name and a number, which its width tells. `tags` are each a name and a span.
fn export(
    version: &str,
    frames: &[(String, u32)],
    tags: &[(&str, u32, u32)],
    more: &str,
) -> Asset<Atlas> {
    let frames = Vec::from_iter(frames.iter().map(|(name, number)| {
        let area = format!(r#"{{"x": 0, "y": 0, "w": {}, "h": 1}}"#, number + 1);
        format!(r#""{name}": {{"frame": {area}, "duration": 100}}"#)
    }));
    let tags = Vec::from_iter(tags.iter().map(|(name, from, to)| {
        format!(r#"{{"name": "{name}", "from": {from}, "to": {to} {more}}}"#)
    }));
    let (frames, tags) = (frames.join(","), tags.join(","));
    let text = format!(
        r#"{{"frames": {{{frames}}}, "meta": {{"version": "{version}", "frameTags": [{tags}]}}}}"#
    );
    load(text, &[("given.png", &png(200, 1, Color::WHITE))]).unwrap()
}

/// Frames of the timeline, named by `format` with `$` for their number less `first`.
fn named(format: &str, first: i32, numbers: impl IntoIterator<Item = u32>) -> Vec<(String, u32)> {
    let name = |number| format.replace('$', &(number as i32 - first).to_string());
    numbers.into_iter().map(|number| (name(number), number)).collect()
}

fn clip(atlas: &Atlas, name: &str) -> Vec<u32> {
    let frames = atlas.clip(name).into_iter().flat_map(|clip| clip.frames());
    frames.map(|frame| frame.size().x as u32 - 1).collect()
}

#[track_caller]
fn assert_clips(
    frames: &[(String, u32)],
    tags: &[(&str, u32, u32)],
    wanted: &[&[u32]],
) -> Asset<Atlas> {
    let atlas = export("1.3.7-x64", frames, tags, "");
    assert_eq!(Vec::from_iter(tags.iter().map(|tag| clip(&atlas, tag.0))), wanted, "{frames:?}");
    atlas
}

#[test]
fn each_way_of_a_ping_pong_is_one_repeat() {
    let cases = [
        ("pingpong", 3, 1, "0123"),
        ("pingpong", 3, 2, "0123210"),
        ("pingpong", 3, 3, "0123210123"),
        ("pingpong_reverse", 3, 1, "3210"),
        ("pingpong_reverse", 3, 4, "3210123210123"),
        ("pingpong", 1, 3, "0101"),
        ("pingpong", 0, 3, "000"),
        ("reverse", 2, 2, "210210"),
    ];
    for (direction, to, repeat, wanted) in cases {
        let more = format!(r#", "direction": "{direction}", "repeat": "{repeat}""#);
        let atlas = export("1.3.7", &named("a $.aseprite", 0, 0..4), &[("t", 0, to)], &more);
        let (mut sprite, mut driver) =
            (Sprite::animated(atlas.clip("t").unwrap()), TestDriver::new(50));
        let mut shown = String::new();
        // Each frame lasts five ticks, and is looked at in the second.
        for tick in 0..200 {
            sprite.update(driver.tick());
            if tick % 5 == 1 && !sprite.is_finished() {
                shown += &sprite.frame_index().to_string();
            }
        }
        assert_eq!(shown, wanted, "{direction} {repeat}");
        assert!(wanted.ends_with(&sprite.frame_index().to_string()) && atlas.warnings().is_empty());
    }
}

#[test]
fn a_tag_counts_the_timeline_through_frames_that_were_left_out() {
    let tags = [("idle", 0, 2), ("walk", 3, 6)];
    for format in ["hero $.aseprite", "$", "hero_$.png"] {
        let atlas =
            assert_clips(&named(format, 0, [0, 2, 3, 5, 6, 7, 8]), &tags, &[&[0, 2], &[3, 5, 6]]);
        assert!(atlas.warnings().is_empty());
        assert_clips(&named(format, 0, 1..7), &tags, &[&[1, 2], &[3, 4, 5, 6]]);
        assert_clips(&named(format, 0, 0..6), &tags, &[&[0, 1, 2], &[3, 4, 5]]);
        assert_clips(&named(format, -1, 0..7), &tags, &[&[0, 1, 2], &[3, 4, 5, 6]]);
    }
    assert_warns(&assert_clips(&named("a $.ase", 0, 3..7), &tags, &[&[], &[3, 4, 5, 6]]), "`idle`");
    // Until these versions, Aseprite moved the tags itself.
    for version in ["1.2.34-x64", "1.3-beta14"] {
        let atlas = export(version, &named("a $.ase", 0, [0, 2, 3, 5]), &[("t", 2, 3)], "");
        assert_eq!(clip(&atlas, "t"), [3, 5]);
    }
}

#[test]
fn an_export_of_one_tag_gives_it_and_the_tags_inside_it() {
    let tags = [("idle", 0, 1), ("walk", 2, 5), ("step 2", 4, 5), ("die", 6, 6)];
    let walk: [&[u32]; 4] = [&[], &[2, 3, 4, 5], &[4, 5], &[]];
    for format in ["hero #walk $.aseprite", "walk_$"] {
        assert_warns(&assert_clips(&named(format, 2, 2..6), &tags, &walk), "`idle`, `die`");
    }
    assert_warns(&assert_clips(&named("$", 2, 2..6), &tags, &walk), "those of `walk`");
    assert_clips(&named("hero #die.aseprite", 0, [6]), &tags, &[&[], &[], &[], &[6]]);
    // A title that is also a tag's name means nothing.
    assert_clips(&named("walk $.aseprite", 0, 0..7), &tags, &[&[0, 1], walk[1], &[4, 5], &[6]]);
}

#[test]
fn split_tags_have_their_own_frames_whatever_overlaps_or_is_missing() {
    let mut rng = Rng::new(4);
    for round in 0..200 {
        let tags = ["run", "run 2", "fast run", "a1"].map(|name| {
            let from = rng.range(0..20u32);
            (name, from, from + rng.range(1..6u32))
        });
        let kept = Vec::from_iter((0..30).map(|_| rng.range(0..5) > 0));
        let wanted =
            tags.map(|(_, from, to)| Vec::from_iter((from..=to).filter(|n| kept[*n as usize])));
        let frames = tags.iter().zip(&wanted).flat_map(|((name, from, _), numbers)| {
            let format = [format!("hero #{name} $.aseprite"), format!("{name}/$")];
            named(&format[round % 2], *from as i32, numbers.clone())
        });
        assert_clips(
            &Vec::from_iter(frames),
            &tags,
            &wanted.each_ref().map(|numbers| &numbers[..]),
        );
    }
}

#[test]
fn each_layer_or_sprite_of_a_sheet_has_its_clips() {
    let frames = [named("a (body) $.ase", 0, [0, 2]), named("a (hat) $.ase", 10, 10..13)].concat();
    let atlas = assert_clips(&frames, &[("nod", 1, 2)], &[&[2]]);
    assert_eq!([clip(&atlas, "nod (body)"), clip(&atlas, "nod (hat)")], [vec![2], vec![11, 12]]);
    let frames = [named("cat $.ase", 0, 0..3), named("dog $.ase", 10, 10..13)].concat();
    let tags = [("sit", 0, 0), ("purr", 1, 2), ("bark", 0, 1)];
    assert!(assert_clips(&frames, &tags, &[&[0], &[1, 2], &[10, 11]]).warnings().is_empty());
}
