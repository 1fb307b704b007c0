//! Draws the lines of the last message in the browser's fonts, each in another way. `lettering.js`
//! makes the same calls on the browser's own canvas.

use emberloop::{App, FontFile, LineJoin, OffscreenCanvas, prelude::*};

#[derive(StateHash)]
struct Lettering {
    font: Asset<FontFile>,
    text: String,
}

impl Lettering {
    /// What a new canvas makes of `text`: its width, its lines, and whether it has glyphs, first
    /// with the system's fonts and then with only the game's.
    fn describe(&self, text: &str) -> emberloop::Result<String> {
        let mut canvas = OffscreenCanvas::new(1, 1)?;
        canvas.set_font(Font::new(100.0).bold());
        let (width, anywhere) = (canvas.measure_text(text).width, canvas.has_glyphs(text));
        let lines = canvas.wrap_text(text, 450.0).join("|");
        self.font.get().inspect(|font| canvas.add_font(font));
        canvas.set_system_fonts_enabled(false);
        Ok(format!("{width:.0} {lines} {anywhere} {}", canvas.has_glyphs(text)))
    }
}

impl Game for Lettering {
    fn update(&mut self, tick: &mut Tick) {
        for message in Vec::from_iter(tick.messages().map(String::from)) {
            match message.strip_prefix("describe ") {
                Some(text) => {
                    tick.send_message(self.describe(text).unwrap_or_else(|e| e.to_string()))
                }
                None => self.text = message,
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        for (row, line) in self.text.lines().enumerate() {
            canvas.save();
            canvas.translate(8.0, 38.0 + 50.0 * row as f32);
            canvas.set_font(Font::new(32.0));
            canvas.set_fill_style("white");
            match row {
                1 => {
                    canvas.set_stroke_style("orange");
                    canvas.set_line_width(5.0);
                    canvas.set_line_join(LineJoin::Round);
                    canvas.stroke_text(line, 0.0, 0.0);
                }
                2 => canvas.set_fill_style(
                    Gradient::linear(0.0, 0.0, 200.0, 0.0).stop(0.0, "red").stop(1.0, "cyan"),
                ),
                3 => {
                    canvas.set_shadow_color("lime");
                    canvas.set_shadow_blur(8.0);
                }
                4 | 5 => canvas.set_font(Font::new(32.0).family("DejaVu Sans")),
                6 => {
                    canvas.translate(0.0, 45.0);
                    canvas.rotate(-0.03);
                    canvas.scale(5.0, 2.5);
                }
                _ => {}
            }
            canvas.fill_text(line, 0.0, 0.0);
            canvas.restore();
        }
    }
}

pub fn app() -> App {
    App::new(Config::new("Lettering").size(400, 400), |setup| {
        Ok(Lettering { font: setup.load("chinese.otf"), text: String::new() })
    })
}
