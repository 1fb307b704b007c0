//! The JSON of TexturePacker and Aseprite, with frames in an object or a list.

mod label;
mod tags;
mod timeline;

use crate::json::Node;
use crate::{Read, listing, texture};
use emberloop_canvas::Image;
use emberloop_core::text::brief;
use emberloop_core::{DecodeContext, Rect, Vec2};
use std::collections::BTreeMap;

const MAX_FRAMES: usize = 65_536;
/// The most frames in all of a sheet's animations together.
const MAX_STEPS: usize = 1 << 20;
const MAX_PIXELS: f64 = 1e6;
/// TexturePacker gives no timing.
const USUAL_SECONDS: f64 = 1.0 / 12.0;

/// A sprite sheet as its file describes it.
#[derive(Debug)]
pub struct Sheet {
    /// Its picture, if that could be read.
    pub image: Option<Image>,
    /// Whether the file names the picture.
    pub names_image: bool,
    /// The picture's pixels to a logical one.
    pub scale: f32,
    /// In file order.
    pub frames: Vec<SheetFrame>,
    /// In file order.
    pub animations: Vec<Animation>,
}

/// One picture of a sheet. Lengths are in the image's pixels.
#[derive(Debug)]
pub struct SheetFrame {
    /// Its name in the file.
    pub name: String,
    /// Its corner in the image, and its size when upright.
    pub part: Rect,
    /// Whether it is stored a quarter turn clockwise.
    pub is_rotated: bool,
    /// Where the piece goes on the untrimmed picture.
    pub offset: Vec2,
    /// The size of the untrimmed picture.
    pub full_size: Vec2,
    /// The point that it is placed by, in fractions of that size.
    pub pivot: Vec2,
    /// How long an animation shows it.
    pub seconds: f32,
}

/// Frames that are shown in turn.
#[derive(Debug, Default)]
pub struct Animation {
    /// Its name in the file.
    pub name: String,
    /// Places in the sheet's frames.
    pub frames: Vec<usize>,
    /// Whether it starts from the last.
    pub is_reversed: bool,
    /// Whether it turns round at each end.
    pub is_ping_pong: bool,
    /// How many times it runs from one end to the other, if not for ever.
    pub passes: Option<u32>,
    /// Whether it is the whole of an Aseprite file that has no tags.
    pub is_implied: bool,
}

pub(crate) fn is_sheet(root: &Node) -> bool {
    root.get("frames").exists() || root.get("meta").exists()
}

/// `path` is the sheet's own, from the folder of the file that is being decoded.
pub(crate) fn read(root: &Node, path: &str, context: &mut DecodeContext) -> Read<Sheet> {
    let (listed, meta) = (root.get("frames"), root.object("meta")?);
    let entries = if listed.entries().len() > MAX_FRAMES {
        return listed.fail(format!("may have at most {MAX_FRAMES} entries"));
    } else if listed.is_object() {
        Vec::from_iter(listed.entries().map(|(name, node)| (name.to_owned(), node)))
    } else if listed.is_list() {
        let named = |(index, node): (usize, _)| {
            (Node::get(&node, "filename").text().map_or(index.to_string(), String::from), node)
        };
        listed.items(MAX_FRAMES)?.into_iter().enumerate().map(named).collect()
    } else if root.get("textures").exists() {
        return Err(
            "this sheet has several images; export it as JSON (Hash) or JSON (Array)".into()
        );
    } else {
        return listed.mismatch("an object or a list of frames");
    };
    let frames = entries.iter().map(|(name, node)| frame(name, node)).collect::<Read<Vec<_>>>()?;
    let mut animations = named_animations(&root.object("animations")?, &frames, context)?;
    animations.extend(tags::animations(&meta, &frames, context)?);
    let is_timed = entries.first().is_some_and(|(_, node)| node.get("duration").exists());
    if is_timed && animations.is_empty() && frames.iter().any(|frame| frame.seconds > 0.0) {
        let frames = (0..frames.len()).collect();
        animations.push(Animation {
            name: "all".into(),
            frames,
            is_implied: true,
            ..Animation::default()
        });
    }

    let is_filled = |node: Node| node.exists() && !node.is_empty_list();
    let in_frames = ["vertices", "borders", "scale9Borders"]
        .into_iter()
        .filter(|key| entries.iter().any(|(_, node)| is_filled(node.get(key))));
    let in_meta =
        ["slices", "related_multi_packs"].into_iter().filter(|key| is_filled(meta.get(key)));
    listing(in_frames.chain(in_meta)).inspect(|keys| context.warn(format!("not used: {keys}")));

    let given = meta.get("image").text().ok().filter(|name| !name.trim().is_empty());
    let scale = meta.get("scale");
    Ok(Sheet {
        image: picture(path, given, &frames, context),
        names_image: given.is_some(),
        scale: if scale.exists() { scale.number(0.001, 1000.0)? as f32 } else { 1.0 },
        frames,
        animations,
    })
}

fn frame(name: &str, node: &Node) -> Read<SheetFrame> {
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
        name: name.into(),
        part,
        is_rotated: node.flag("rotated")?,
        offset: pair(node.object("spriteSourceSize")?, ["x", "y"], Vec2::ZERO)?,
        full_size: pair(node.object("sourceSize")?, ["w", "h"], part.size())?.abs(),
        pivot: pair(node.object("anchor")?, ["x", "y"], pivot)?,
        seconds: if duration.exists() { duration.number(0.0, 1e9)? / 1000.0 } else { USUAL_SECONDS }
            as f32,
    })
}

/// TexturePacker's lists of names.
fn named_animations(
    lists: &Node,
    frames: &[SheetFrame],
    context: &mut DecodeContext,
) -> Read<Vec<Animation>> {
    let places =
        BTreeMap::from_iter(frames.iter().enumerate().map(|(place, frame)| (&*frame.name, place)));
    let (mut animations, mut absent, mut steps) = (Vec::new(), Vec::new(), 0);
    for (name, list) in lists.entries() {
        let mut frames = Vec::new();
        for item in list.items(MAX_FRAMES)? {
            match places.get(item.text()?) {
                Some(place) => frames.push(*place),
                None => absent.push(item.text()?),
            }
        }
        steps += frames.len();
        if steps > MAX_STEPS {
            return lists.fail(format!("may show at most {MAX_STEPS} frames in all"));
        }
        if !frames.is_empty() {
            animations.push(Animation { name: name.into(), frames, ..Animation::default() });
        }
    }
    listing(absent).inspect(|names| {
        context.warn(format!(
            "`animations` names frames that the sheet lacks, which are left out: {names}"
        ))
    });
    Ok(animations)
}

fn picture(
    path: &str,
    given: Option<&str>,
    frames: &[SheetFrame],
    context: &mut DecodeContext,
) -> Option<Image> {
    let folder = &path[..path.len() - texture::without_folders(path).len()];
    let name = given.map_or_else(|| texture::namesake(path), String::from);
    let image = texture::named_from(folder, &name, context).inspect_err(|cause| {
        let unnamed = if given.is_none() { "`meta.image` is missing, and " } else { "" };
        context.warn(format!(
            "{unnamed}the image {} cannot be used ({cause}), so soft discs are drawn",
            brief(&name)
        ));
    });
    let image = image.ok()?;
    let outside = frames.iter().filter(|frame| {
        let stored = if frame.is_rotated {
            Vec2::new(frame.part.height, frame.part.width)
        } else {
            frame.part.size()
        };
        (frame.part.position() + stored).cmpgt(image.size()).any()
    });
    if let Some(names) = listing(outside.map(|frame| &*frame.name)) {
        context.warn(format!(
            "frames reach outside the {}x{} image: {names}",
            image.width(),
            image.height()
        ));
    }
    Some(image)
}
