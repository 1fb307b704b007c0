//! Colours, sampling, strokes, renderers and reloading.

use super::*;
use emberloop::standalone::FrameSetup;
use emberloop::{App, HeadlessOptions, Layer, Pattern, Repetition, Style};

/// The middles of A and B, in this fill.
fn colors(font: &BitmapFont, fill: &str) -> [[u8; 4]; 2] {
    let drawn = picture(font, |canvas| {
        canvas.set_fill_style(fill);
        canvas.fill_text("AB", 10.0, 20.0);
    });
    [drawn.pixel(12, 16), drawn.pixel(16, 16)]
}

#[test]
fn plain_glyphs_take_the_fill_greys_are_tinted_and_colours_stay() {
    let grey = [128, 128, 128, 255];
    for plain in [WHITE, BLACK] {
        let font = painted(&blocks(plain, plain));
        assert_eq!([colors(&font, "red"), colors(&font, "black")], [[RED; 2], [BLACK; 2]]);
    }
    let shaded = painted(&blocks(grey, grey));
    assert_eq!([colors(&shaded, "red")[0], colors(&shaded, "black")[0]], [[128, 0, 0, 255], grey]);
    let gold = painted(&blocks(GOLD, GOLD));
    assert_eq!([colors(&gold, "blue"), colors(&gold, "black")], [[GOLD; 2]; 2]);
    assert_eq!(colors(&gold, "#00000080")[0][3], 128);
}

#[test]
fn an_icon_among_white_letters_and_a_white_dot_among_gold_ones_keep_their_colours() {
    let third = "char id=67 x=0 y=0 width=4 height=6 xadvance=6\n";
    let font = |a, b| font_of([HEAD, GLYPHS, third].concat(), &blocks(a, b));
    assert_eq!(colors(&font(WHITE, GOLD), "red"), [RED, GOLD]);
    assert_eq!(colors(&font(GOLD, WHITE), "red"), [GOLD, WHITE]);
}

#[test]
fn a_gradient_or_a_pattern_fills_plain_glyphs_and_a_shadow_follows_them() {
    let gradient = Gradient::linear(11.0, 0.0, 15.0, 0.0).stop(0.0, "white").stop(1.0, "black");
    let checks = Image::from_fn(2, 2, |x, y| Color::hex(0x80 << (8 * (x + y)))).unwrap();
    let draw = |style: &Style, shape: fn(&mut Canvas)| {
        picture(&font_with(""), |canvas| {
            canvas.set_fill_style(style.clone());
            canvas.set_shadow_color("red");
            canvas.set_shadow_offset_y(10.0);
            shape(canvas);
        })
    };
    for style in [gradient.into(), Pattern::new(&checks, Repetition::Repeat).into()] {
        let text = draw(&style, |canvas| canvas.fill_text("A", 10.0, 20.0));
        assert!(text == draw(&style, |canvas| canvas.fill_rect(11.0, 14.0, 4.0, 6.0)));
        assert_eq!(text.pixel(12, 26), RED);
    }
}

#[test]
fn without_smoothing_it_is_squares_wherever_it_is_put() {
    let drawn = picture(font_with("").sized(30.0), |canvas| {
        canvas.set_image_smoothing_enabled(false);
        canvas.fill_text("A B", 10.3, 29.6);
    });
    assert!(drawn == boxes(&[[13, 12, 12, 18], [37, 9, 9, 24]]));
}

#[test]
fn no_glyph_shows_its_neighbour_at_any_size_or_angle() {
    let font = painted(&blocks(RED, [0, 0, 255, 255]));
    for (size, angle) in [(2.0, 0.0), (4.3, 0.0), (10.0, 0.4), (17.0, 0.0), (41.0, -1.0)] {
        let drawn = picture(font.sized(size), |canvas| {
            canvas.translate(30.2, 35.7);
            canvas.rotate(angle);
            canvas.fill_text("A", 0.0, 0.0);
        });
        let pixels = Vec::from_iter((0..64 * 48).map(|at| drawn.pixel(at % 64, at / 64)));
        assert!(pixels.iter().all(|pixel| pixel[2] == 0));
        let area = pixels.iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum::<f32>();
        let wanted = 0.24 * size * size;
        assert!((area - wanted).abs() < 0.7 + 0.03 * wanted, "{area} at {size}");
    }
}

#[test]
fn a_white_font_is_scaled_as_a_coloured_one_is() {
    let fonts =
        [255, 0].map(|blue| painted(&page(|x, y| [255, 255, blue, (40 + 9 * x + y) as u8])));
    for (size, x, tolerance) in [(20.0, 10.0, 2), (25.0, 10.25, 3), (37.5, 3.5, 3), (7.0, 9.0, 24)]
    {
        let [white, yellow] = fonts.each_ref().map(|font| {
            let drawn = picture(font.sized(size), |canvas| canvas.fill_text("A", x, 40.0));
            Vec::from_iter((0..64 * 48).map(|at| drawn.pixel(at % 64, at / 64)[3]))
        });
        let worst = white.iter().zip(&yellow).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(white.iter().any(|&alpha| alpha > 40) && worst <= tolerance, "{worst} at {size}");
    }
}

#[test]
fn any_size_and_place_is_safe() {
    let mut canvas = canvas(&font_with(""));
    for font in [font_with(""), painted(&blocks(GOLD, GOLD))] {
        for size in [0.0, 1e-30, 0.5, 1.5, 280.0, 1e4, 1e9, 1e30] {
            canvas.set_font(font.sized(size));
            for x in [1e5, -3e38, 1e19] {
                canvas.fill_text("AB", x, x);
                canvas.stroke_text("AB", x, -x);
                canvas.to_image();
            }
        }
    }
    canvas.reset();
    canvas.set_font(&font_with(""));
    canvas.fill_text("A", 10.0, 20.0);
    assert!(canvas.to_image() == boxes(&[[11, 14, 4, 6]]));
}

#[test]
fn a_stroke_follows_the_edges_of_the_pictures() {
    let draw = |shape: fn(&mut Canvas)| {
        picture(font_with("").sized(40.0), |canvas| {
            canvas.set_line_width(2.0);
            shape(canvas);
        })
    };
    let text = draw(|canvas| canvas.stroke_text("A", 10.0, 40.0));
    assert!(text == draw(|canvas| canvas.stroke_rect(14.0, 16.0, 16.0, 24.0)));
}

#[test]
fn lines_from_several_pages_are_one_batch() {
    let glyphs = GLYPHS.replace("xadvance=5 page=0", "xadvance=5 page=1");
    let text = [HEAD, "page id=1 file=\"two.png\"\n", &glyphs].concat();
    let files = [("page.png", &blocks(RED, WHITE)[..]), ("two.png", &blocks(WHITE, GOLD))];
    let font = load::<BitmapFont>(text, &files).unwrap();
    assert_eq!(colors(font.get().unwrap(), "black"), [RED, GOLD]);
    // It has no provider, which a bitmap font does not need.
    let mut canvas = Canvas::new();
    canvas.begin_frame(FrameSetup::new(64, 48));
    canvas.set_font(font.get().unwrap());
    canvas.fill_text_wrapped("ABAB BABA ABAB", 0.0, 10.0, 30.0);
    assert_eq!(canvas.display_list().commands.len(), 1);
}

#[cfg(feature = "gpu")]
#[test]
fn the_gpu_draws_what_the_processor_does() {
    use emberloop::{Renderer, standalone::FrameRenderer};
    if !crate::gpu::has_gpu() {
        return;
    }
    let font = painted(&page(|x, y| [255, 255, 255, (x * 30 + y * 9) as u8]));
    let mut canvas = Canvas::new();
    canvas.begin_frame(FrameSetup { background: Color::WHITE, ..FrameSetup::new(64, 48) });
    for (size, y) in [(10.0, 10.0), (4.0, 16.0), (23.0, 38.0)] {
        canvas.set_font(font.sized(size));
        canvas.set_fill_style("teal");
        canvas.fill_text("AB", 2.0, y);
        canvas.set_fill_style(Gradient::linear(0.0, 0.0, 64.0, 0.0).stop(0.0, Color::BLACK));
        canvas.fill_text("BA", 34.0, y);
        canvas.rotate(0.05);
    }
    let [cpu, gpu] = [Renderer::Cpu, Renderer::Gpu]
        .map(|renderer| FrameRenderer::new(renderer).unwrap().render(&canvas).pixmap().to_rgba());
    assert!(cpu.iter().any(|&sample| sample < 50));
    assert!(cpu.iter().zip(gpu).all(|(cpu, gpu)| cpu.abs_diff(gpu) <= 4));
}

/// It keeps the `Font` that it made at first, and sets it only inside a cached layer.
#[derive(StateHash)]
struct Sign(Asset<BitmapFont>, Option<Font>);

impl Game for Sign {
    fn update(&mut self, _: &mut Tick) {
        self.1.get_or_insert_with(|| self.0.get().unwrap().into());
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.layer(Layer::new().cached("sign", self.1.is_some()), |canvas| {
            self.1.iter().for_each(|font| canvas.set_font(font));
            canvas.fill_text("A", 10.0, 20.0);
        });
    }
}

#[test]
fn saving_its_file_or_its_page_changes_what_is_drawn() {
    let folder = tempfile::TempDir::new().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let text = [HEAD, GLYPHS].concat();
    write("sign.fnt", text.as_bytes());
    write("page.png", &blocks(GOLD, GOLD));
    let config = Config::new("Sign").size(64, 48).asset_folder(folder.path()).live_reload(true);
    let app = App::new(config, |setup| Ok(Sign(setup.load("sign.fnt"), None)));
    let mut run = crate::start(app, HeadlessOptions::new());
    run.advance(0.1).unwrap();
    assert_eq!(run.screenshot().pixel(12, 16), GOLD);
    let moved = text.replace("xoffset=1", "xoffset=21");
    for (name, bytes, x) in [("page.png", blocks(RED, RED), 12), ("sign.fnt", moved.into(), 32)] {
        write(name, &bytes);
        run.reload(name).unwrap();
        run.advance(0.1).unwrap();
        assert_eq!(run.screenshot().pixel(x, 16), RED);
    }
}
