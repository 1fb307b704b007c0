//! Loads the image that each message names, and says what came of it.

use emberloop::{App, Headless, HeadlessOptions, ImageData, OffscreenCanvas, prelude::*};

#[derive(StateHash)]
struct Images {
    built_in: Asset<Image>,
    loading: Option<Asset<Image>>,
}

pub fn app() -> App {
    let config =
        Config::new("Images").embed("built-in.png", include_bytes!("../assets/橙 tile.png"));
    App::new(config, |setup| Ok(Images { built_in: setup.load("built-in.png"), loading: None }))
}

/// Its size, the hash of the pixels that a game reads, and their mean distance from those drawn.
fn describe(image: &Image) -> emberloop::Result<String> {
    let (width, height) = (image.width(), image.height());
    let mut canvas = OffscreenCanvas::new(width, height)?;
    canvas.draw_image(image, 0.0, 0.0);
    let drawn = canvas.get_image_data(0, 0, width as i32, height as i32)?;
    let read = image.get_image_data(0, 0, width as i32, height as i32)?;
    let error = premultiplied(&drawn).zip(premultiplied(&read)).map(|(a, b)| a.abs_diff(b));
    let error = error.sum::<u64>() as f64 / 255.0 / read.data().len() as f64;
    Ok(format!("{width}x{height} {:x} {error}", read.state_hash()))
}

/// Each channel times its alpha.
fn premultiplied(pixels: &ImageData) -> impl Iterator<Item = u64> {
    let pixels = pixels.data().as_chunks().0.iter();
    pixels.flat_map(|&[r, g, b, a]| [r, g, b, 255].map(|value| u64::from(value) * u64::from(a)))
}

impl Game for Images {
    fn update(&mut self, tick: &mut Tick) {
        let message = tick.messages().next().map(String::from);
        match message.as_deref() {
            Some("built-in.png") => self.loading = Some(self.built_in.clone()),
            Some("headless") => match Headless::start(app(), HeadlessOptions::new()) {
                Ok(run) => self.loading = Some(run.game::<Self>().built_in.clone()),
                Err(error) => tick.send_message(error.to_string()),
            },
            Some(path) => self.loading = Some(tick.load(path)),
            None => {}
        }
        if let Some(image) = self.loading.take_if(|image| !image.is_loading()) {
            tick.send_message(match image.error() {
                Some(error) => error.to_string(),
                None => describe(&image).unwrap_or_else(|error| error.to_string()),
            });
        }
    }

    fn draw(&self, _: &mut Canvas, _: &Frame) {}
}
