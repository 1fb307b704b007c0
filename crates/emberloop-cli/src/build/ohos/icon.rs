//! The app's icon, in the two square layers that the launcher and the store want.

use crate::build::project::Project;
use emberloop::{Color, Error, Image, OffscreenCanvas, Result, Vec2, vec2};

/// The side of each layer, in pixels.
const LAYER_SIDE: u32 = 1024;
/// The side of the picture that shows while the app starts, which is drawn at its own size.
const START_SIDE: u32 = 256;
/// How much of the side a shape with no background takes, to stay clear of the launcher's mask.
const SHAPE_SHARE: f32 = 0.75;
const NIGHT: Color = Color::hex(0x0f0a1c);

/// The pictures by their paths, from the manifest's icon or else the engine's own.
pub fn files(project: &Project) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let icon = match project.icon()? {
        Some(bytes) => Image::decode(&bytes).map_err(|cause| {
            let name = project.manifest.icon.as_deref().unwrap_or_default();
            Error::new(format!("cannot read the icon {name}: {cause}"))
        })?,
        None => ember()?,
    };
    let (backdrop, share) = match edge_color(&icon) {
        Some(color) => (color, 1.0),
        None => (NIGHT, SHAPE_SHARE),
    };
    let pictures = [
        (
            "AppScope/resources/base/media/icon_background.png",
            Image::from_fn(LAYER_SIDE, LAYER_SIDE, |_, _| backdrop)?,
        ),
        ("AppScope/resources/base/media/icon_foreground.png", fit(&icon, LAYER_SIDE, share)?),
        ("AppScope/resources/base/media/app_icon.png", fit(&icon, START_SIDE, 1.0)?),
    ];
    pictures.into_iter().map(|(path, picture)| Ok((path, picture.encode_png()?))).collect()
}

/// The mean colour of the middles of an icon's four sides, if it is opaque there. Such an icon brings
/// its own background, though its corners may be round.
fn edge_color(icon: &Image) -> Option<Color> {
    let (right, bottom) = (icon.width() as i32 - 1, icon.height() as i32 - 1);
    let middles = [(right / 2, 0), (right / 2, bottom), (0, bottom / 2), (right, bottom / 2)];
    let pixels = middles.map(|(x, y)| icon.pixel(x, y));
    let mean = |channel: usize| {
        pixels.iter().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / (4.0 * 255.0)
    };
    pixels.iter().all(|pixel| pixel[3] == 255).then(|| Color::rgb(mean(0), mean(1), mean(2)))
}

/// `icon` in the middle of a transparent square, with its longer side `share` of that.
fn fit(icon: &Image, side: u32, share: f32) -> Result<Image> {
    let size = icon.size() * (share * side as f32 / icon.size().max_element());
    let corner = (Vec2::splat(side as f32) - size) / 2.0;
    let mut canvas = OffscreenCanvas::new(side, side)?;
    canvas.draw_image_scaled(icon, corner.x, corner.y, size.x, size.y);
    Ok(canvas.transfer_to_image())
}

/// The icon of a game that has none: a glowing loop, brightest at its head.
fn ember() -> Result<Image> {
    let side = (LAYER_SIDE as f32 * SHAPE_SHARE) as u32;
    Ok(Image::from_fn(side, side, |x, y| {
        let place = vec2(x as f32, y as f32) * 2.0 / side as f32 - 1.0;
        let along = (vec2(0.6, -0.8).dot(place / place.length().max(0.65)) + 1.0) / 2.0;
        let off_ring = (place.length() - 0.68) / (0.04 + 0.09 * along);
        // The glow has died away at the picture's edge.
        let reach = ((1.0 - place.length()) * 4.0).clamp(0.0, 1.0);
        let heat = reach * (0.45 + 1.6 * along) / (1.0 + off_ring * off_ring);
        let color = Color::rgb(1.0, (0.45 * heat).max(0.32), 0.12 + 0.17 * heat * heat);
        color.with_alpha((1.4 * heat).min(1.0))
    })?)
}
