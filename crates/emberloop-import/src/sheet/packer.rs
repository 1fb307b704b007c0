//! The JSON of TexturePacker and Aseprite, with frames in an object or a list. For Phaser 3 there
//! is one such set of frames for each image, under `textures`.

use super::outline::{self, Triangle};
use super::packs::Pack;
use super::{
    Animation, MAX_FRAMES, MAX_PAGES, MAX_PIXELS, MAX_STEPS, SCALES, SheetFrame, SheetPage,
    USUAL_SECONDS, tags,
};
use crate::json::Node;
use crate::{Read, listing};
use emberloop_core::{DecodeContext, Rect, Vec2};

pub(crate) fn is_sheet(root: &Node) -> bool {
    let has_pages = |pages: Vec<Node>| pages.iter().any(|page| page.get("frames").exists());
    root.get("frames").exists()
        || root.get("meta").exists()
        || root.get("textures").items(MAX_FRAMES).is_ok_and(has_pages)
}

pub(super) fn read(root: &Node, context: &mut DecodeContext) -> Read<Pack> {
    let (meta, textures) = (root.object("meta")?, root.get("textures"));
    let (mut pack, entries) = if textures.exists() && !root.get("frames").exists() {
        phaser(&textures, context)?
    } else {
        single(root, &meta, context)?
    };
    pack.lists = lists(&root.object("animations")?)?;

    // PixiJS passes over whatever in this is not a name in a list.
    let related = meta.get("related_multi_packs");
    let items = if related.is_list() { related.items(MAX_PAGES)? } else { Vec::new() };
    pack.related = items.iter().flat_map(Node::text).map(String::from).collect();

    let is_filled = |node: Node| node.exists() && !node.is_empty_list();
    let in_frames = ["borders", "scale9Borders"]
        .into_iter()
        .filter(|key| entries.iter().any(|node| is_filled(node.get(key))));
    let in_meta = [
        is_filled(meta.get("slices")).then_some("slices"),
        (is_filled(related) && pack.related.is_empty()).then_some("related_multi_packs"),
    ];
    listing(in_frames.chain(in_meta.into_iter().flatten()))
        .inspect(|keys| context.warn(format!("not used: {keys}")));
    Ok(pack)
}

/// Gives the frames' nodes too.
fn single<'a>(
    root: &Node<'a>,
    meta: &Node,
    context: &mut DecodeContext,
) -> Read<(Pack, Vec<Node<'a>>)> {
    let mut pack = Pack::new("TexturePacker");
    let entries = add_page(&mut pack, &root.get("frames"), &meta.get("image"))?;
    let (sheet, scale) = (&mut pack.sheet, meta.get("scale"));
    if scale.exists() {
        sheet.pages[0].scale = scale.number(SCALES.0, SCALES.1)? as f32;
    }
    sheet.animations = tags::animations(meta, &sheet.frames, context)?;
    if entries.first().is_some_and(|node| node.get("duration").exists()) {
        sheet.source = "Aseprite";
        let has_clips = !sheet.animations.is_empty() || root.get("animations").entries().len() > 0;
        if !has_clips && sheet.frames.iter().any(|frame| frame.seconds > 0.0) {
            let all = Animation::new("all", (0..sheet.frames.len()).collect());
            sheet.animations.push(Animation { is_implied: true, ..all });
        }
    }
    Ok((pack, entries))
}

/// Gives the frames' nodes too. Phaser does not read an image's `scale`.
fn phaser<'a>(textures: &Node<'a>, context: &mut DecodeContext) -> Read<(Pack, Vec<Node<'a>>)> {
    let (mut pack, mut entries) = (Pack::new("Phaser"), Vec::new());
    let pages = textures.items(MAX_PAGES)?;
    for page in &pages {
        let image = page.get("image");
        if pages.len() > 1 {
            // The PNG of the sheet's own name cannot serve for them all.
            image.text()?;
        }
        entries.extend(add_page(&mut pack, &page.get("frames"), &image)?);
        if entries.len() > MAX_FRAMES {
            return textures.fail(format!("may have at most {MAX_FRAMES} frames in all"));
        }
    }
    if pages.iter().any(|page| page.get("normalMap").exists()) {
        context.warn("not used: `normalMap`");
    }
    pack.keep_first_of_each_name(context);
    Ok((pack, entries))
}

fn add_page<'a>(pack: &mut Pack, listed: &Node<'a>, image: &Node) -> Read<Vec<Node<'a>>> {
    let entries = if listed.entries().len() > MAX_FRAMES {
        return listed.fail(format!("may have at most {MAX_FRAMES} entries"));
    } else if listed.is_object() {
        Vec::from_iter(listed.entries().map(|(name, node)| (name.to_owned(), node)))
    } else if listed.is_list() {
        let named = |(index, node): (usize, _)| {
            (Node::get(&node, "filename").text().map_or(index.to_string(), String::from), node)
        };
        listed.items(MAX_FRAMES)?.into_iter().enumerate().map(named).collect()
    } else {
        return listed.mismatch("an object or a list of frames");
    };
    let sheet = &mut pack.sheet;
    for (name, node) in &entries {
        sheet.frames.push(frame(name, node, sheet.pages.len())?);
    }
    sheet.pages.push(SheetPage::new(image.text().ok(), image.path()));
    Ok(entries.into_iter().map(|(_, node)| node).collect())
}

fn frame(name: &str, node: &Node, page: usize) -> Read<SheetFrame> {
    let length =
        |node: &Node, key| node.get(key).number(0.0, MAX_PIXELS).map(|length| length as f32);
    let pair = |node: Node, [x, y]: [&str; 2], usual: Vec2| -> Read<Vec2> {
        let part =
            |key, usual: f32| node.number_or(key, usual.into(), MAX_PIXELS).map(|part| part as f32);
        Ok(Vec2::new(part(x, usual.x)?, part(y, usual.y)?))
    };
    let area = node.object("frame")?;
    let part = Rect::new(
        length(&area, "x")?,
        length(&area, "y")?,
        length(&area, "w")?,
        length(&area, "h")?,
    );
    let pivot = pair(node.object("pivot")?, ["x", "y"], Vec2::splat(0.5))?;
    let duration = node.get("duration");
    Ok(SheetFrame {
        page,
        turns: node.flag("rotated")?.into(),
        outline: outline(node)?,
        offset: pair(node.object("spriteSourceSize")?, ["x", "y"], Vec2::ZERO)?,
        full_size: pair(node.object("sourceSize")?, ["w", "h"], part.size())?.abs(),
        pivot: pair(node.object("anchor")?, ["x", "y"], pivot)?,
        seconds: if duration.exists() { duration.number(0.0, 1e9)? / 1000.0 } else { USUAL_SECONDS }
            as f32,
        ..SheetFrame::new(name, part)
    })
}

fn outline(frame: &Node) -> Read<Vec<Triangle>> {
    let numbers = |list: &Node| -> Read<Vec<f32>> {
        let mut numbers = Vec::new();
        for group in list.items(MAX_FRAMES)? {
            for number in group.items(3)? {
                numbers.push(number.number(-MAX_PIXELS, MAX_PIXELS)? as f32);
            }
        }
        Ok(numbers)
    };
    let triangles = frame.get("triangles");
    outline::triangles(&numbers(&frame.get("verticesUV"))?, &numbers(&triangles)?)
        .or_else(|problem| triangles.fail(problem))
}

/// TexturePacker's lists of names.
fn lists(all: &Node) -> Read<Vec<(String, Vec<String>)>> {
    let (mut lists, mut steps) = (Vec::new(), 0);
    for (name, list) in all.entries() {
        let items = list.items(MAX_FRAMES)?;
        steps += items.len();
        if steps > MAX_STEPS {
            return all.fail(format!("may show at most {MAX_STEPS} frames in all"));
        }
        let names = items.iter().map(|item| item.text().map(String::from));
        lists.push((name.into(), names.collect::<Read<_>>()?));
    }
    Ok(lists)
}
