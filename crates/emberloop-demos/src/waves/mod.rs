//! A night sea under every screen effect, a shader of its own, and sparks on the GPU.

mod sea;

use crate::language::Language;
use crate::split::Split;
use emberloop::particles::{Blend, EmitterShape, Look};
use emberloop::world::{Anchor, Toggle, WidgetStyle};
use emberloop::{App, Filter, Layer, Result, Shader, prelude::*};

/// The room that the switches need, beside the stage or below it.
const ROOM: Vec2 = vec2(248.0, 170.0);
const PANEL: Color = Color::hex(0x0b0a22);

#[derive(Clone, Copy, Debug)]
enum Switch {
    Wave,
    Blur,
    Bloom,
    ColorMatrix,
    Vignette,
    Shader,
}

impl Switch {
    /// Each with its English and Chinese names, and whether it starts on.
    const ALL: [(Self, [&str; 2], bool); 6] = [
        (Self::Wave, ["Wave", "波纹"], false),
        (Self::Blur, ["Blur", "模糊"], false),
        (Self::Bloom, ["Bloom", "泛光"], true),
        (Self::ColorMatrix, ["Colour matrix", "颜色矩阵"], false),
        (Self::Vignette, ["Vignette", "暗角"], true),
        (Self::Shader, ["Aurora shader", "极光着色器"], false),
    ];

    fn area(self, split: &Split) -> Rect {
        let (index, middle) = (self as u32, split.controls.center());
        let offset = match split.is_beside {
            true => vec2(0.0, index as f32 * 52.0 - 160.0),
            false => vec2((index % 2) as f32 * 232.0 - 116.0, (index / 2) as f32 * 44.0 - 53.0),
        };
        Rect::from_center(middle + offset, (204.0, 44.0))
    }
}

pub fn app() -> App {
    let config = Config::new("Waves").size(480, 800).viewport(ViewportMode::ExpandEitherWay);
    App::new(config.background(PANEL), |setup| Waves::new(setup)).autoplay(|input| {
        // Each of these is on for a second and a half, in turn.
        let turns = [Switch::Wave, Switch::ColorMatrix, Switch::Blur];
        if matches!(input.tick() % 150, 20 | 110) {
            let turn = turns[input.tick() as usize / 150 % turns.len()];
            input.tap(turn.area(&input.game::<Waves>().split).center());
        }
    })
}

#[derive(StateHash)]
struct Waves {
    split: Split,
    switches: [Toggle; 6],
    sparks: ParticleSystem,
    aurora: Shader,
    #[state_hash(skip)]
    language: Language,
}

impl Waves {
    fn new(tick: &Tick) -> Result<Self> {
        let split = Split::new(tick.size, tick.safe_area, ROOM);
        Ok(Self {
            split,
            switches: Switch::ALL
                .map(|(switch, _, is_on)| Self::toggle(switch.area(&split), is_on, tick)),
            sparks: Self::sparks(split.stage)?,
            aurora: Shader::new(include_str!("aurora.wgsl"))?,
            language: Language::of(tick),
        })
    }

    /// Its label is drawn with the stage, in a language that the fonts have.
    fn toggle(area: Rect, is_on: bool, tick: &Tick) -> Toggle {
        let style = WidgetStyle::new().accent(Color::hex(0x8b5cf6)).surface(Color::hex(0x272552));
        let offset = area.position() - tick.safe_area.position();
        Toggle::new("", is_on)
            .at(Anchor::TOP_LEFT, offset)
            .size(area.width, area.height)
            .style(&style)
    }

    fn lay_out(&mut self, tick: &Tick) {
        self.split = Split::new(tick.size, tick.safe_area, ROOM);
        self.switches = Switch::ALL
            .map(|(switch, ..)| Self::toggle(switch.area(&self.split), self.is_on(switch), tick));
        if let Ok(sparks) = Self::sparks(self.split.stage) {
            self.sparks = sparks;
        }
    }

    fn sparks(stage: Rect) -> Result<ParticleSystem> {
        let sparks = Emitter::new()
            .rate((stage.width * stage.height / 126.0).min(4800.0))
            .shape(EmitterShape::rect(stage.width + 80.0, 0.32 * stage.height))
            .lifetime(2.0..5.0)
            .size(1.2..3.2)
            .palette([0x7df9ff, 0xb79cff, 0xffc2f2].map(Color::hex))
            .alpha(0.2..0.9)
            .fade_in(0.8)
            .fade_out(1.6)
            .force(Force::wind((8.0, -22.0)))
            .force(Force::turbulence(70.0, 70.0, 0.12))
            .force(Force::drag(1.1))
            .look(Look::Glow)
            .blend(Blend::Additive);
        let effect = Effect::builder().emitter(sparks).prewarm(3.0).gpu(true).build()?;
        Ok(ParticleSystem::new(&effect, stage.size() * vec2(0.5, 0.86)))
    }

    fn is_on(&self, switch: Switch) -> bool {
        self.switches[switch as usize].is_on()
    }

    fn draw_stage(&self, canvas: &mut Canvas, frame: &Frame) {
        // Every motion here repeats within this many seconds, which keeps the time exact in `f32`.
        let time = (frame.time % (200.0 * std::f64::consts::TAU)) as f32;
        let (stage, horizon) = (self.split.stage, sea::horizon(self.split.stage));
        self.split.clip_to_stage(canvas);
        sea::draw_sky(canvas, stage, time);
        if self.is_on(Switch::Shader) && canvas.supports_shaders() {
            let colors =
                self.aurora.with("low", Color::hex(0x38ffb3)).with("high", Color::hex(0xc45cff));
            canvas.layer(Layer::new().composite(Composite::Screen), |canvas| {
                canvas.set_fill_style(colors.with("sky", vec2(stage.width, horizon)));
                canvas.fill_rect(0.0, 0.0, stage.width, horizon + 20.0);
            });
        }
        sea::draw_swells(canvas, stage, time);
        self.sparks.draw(canvas, frame);

        let sunset = [
            [0.7, 0.3, 0.7, 0.0, 0.06],
            [0.3, 0.55, 0.05, 0.0, 0.02],
            [0.1, 0.3, 0.25, 0.0, 0.06],
            [0.0, 0.0, 0.0, 1.0, 0.0],
        ];
        let filters = [
            (
                Switch::Wave,
                Filter::Wave { amplitude: vec2(9.0, 3.0), wavelength: 90.0, phase: time * 3.0 },
            ),
            (Switch::Blur, Filter::Blur(5.0)),
            (Switch::Bloom, Filter::Bloom { threshold: 0.8, blur: 14.0, strength: 0.55 }),
            (Switch::ColorMatrix, Filter::ColorMatrix(sunset)),
            (Switch::Vignette, Filter::Vignette { start: 0.5, color: PANEL.fade(0.85) }),
        ];
        let chosen = filters.into_iter().filter(|(switch, _)| self.is_on(*switch));
        canvas.apply_filter(&Vec::from_iter(chosen.map(|(_, filter)| filter)));
    }
}

impl Game for Waves {
    fn update(&mut self, tick: &mut Tick) {
        self.language = Language::of(tick);
        if tick.resized() {
            self.lay_out(tick);
        }
        self.switches.iter_mut().for_each(|switch| _ = switch.update(tick));
        let finger =
            tick.input.pointers().iter().find(|p| p.held && self.split.stage.contains(p.position));
        match finger.map(|finger| finger.position) {
            Some(at) => {
                self.sparks.set_force("pull", Force::attract(520.0).center(at).radius(420.0));
                self.sparks.set_force("whirl", Force::vortex(260.0).center(at).radius(260.0));
            }
            None => _ = ["pull", "whirl"].map(|name| self.sparks.remove_force(name)),
        }
        self.sparks.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.scoped(|canvas| self.draw_stage(canvas, frame));
        let language = self.language;
        language.supply_font(canvas);
        canvas.set_font(Font::new(16.0).bold());
        canvas.set_text_baseline(TextBaseline::Middle);
        canvas.set_fill_style("white");
        for (switch, [english, chinese], _) in Switch::ALL {
            let area = switch.area(&self.split);
            self.switches[switch as usize].draw(canvas, frame);
            canvas.fill_text(language.pick(english, chinese), area.x, area.center().y);
        }
        let lacks_shader = self.is_on(Switch::Shader) && !canvas.supports_shaders();
        let note =
            match lacks_shader {
                true => language
                    .pick("Custom shaders need the GPU renderer", "自定义着色器需要 GPU 渲染器"),
                false => language
                    .pick("Hold a finger on the sky to gather the sparks", "按住天空，聚拢火花"),
            };
        canvas.set_font(Font::new(14.0));
        canvas.set_text_align(TextAlign::Center);
        canvas.set_fill_style(if lacks_shader { "#ffb86b" } else { "#8f8cc4" });
        let (controls, last) = (self.split.controls, Switch::Shader.area(&self.split));
        let y = last.bottom() + if self.split.is_beside { 28.0 } else { 12.0 };
        canvas.fill_text_wrapped(note, controls.center().x, y, controls.width - 32.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop::{Headless, HeadlessOptions};

    #[test]
    fn each_switch_changes_the_picture_but_the_shader_which_needs_a_gpu() {
        let stage_after = |tap: Option<Switch>| {
            let mut run = Headless::start(app(), HeadlessOptions::new().size(120, 200)).unwrap();
            let split = run.game::<Waves>().split;
            tap.iter().for_each(|switch| _ = run.input().tap(switch.area(&split).center()));
            run.advance(0.05).unwrap();
            run.screenshot().get_image_data(0, 0, 120, 157).unwrap()
        };
        let usual = stage_after(None);
        for (switch, ..) in Switch::ALL {
            assert_eq!(
                stage_after(Some(switch)) == usual,
                matches!(switch, Switch::Shader),
                "{switch:?}"
            );
        }
    }
}
