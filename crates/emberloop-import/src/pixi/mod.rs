//! The emitters of PixiJS's particle-emitter. Both its formats are read into one [`Model`].

mod behaviors;
mod curve;
mod cutout;
mod flat;
mod formula;
mod motion;
mod pictures;
mod sheets;
mod spawn;

use crate::draft::{self, ImportedEffect, Number, Range};
use crate::json::Node;
use crate::{NOT_AN_EFFECT, Read, listing, sheet};
use curve::{Curve, Ease};
use emberloop_core::DecodeContext;
use motion::Motion;
use pictures::Flipbook;
use sheets::Sheets;
use spawn::Spawn;

const MAX_VALUE: f64 = 100_000.0;
const SHARED_KEYS: &str = "lifetime ease particlesPerWave frequency spawnChance emitterLifetime maxParticles addAtBack pos emit autoUpdate spritesheet";

#[derive(Default)]
struct Model<'a> {
    alpha: Option<Curve<1>>,
    color: Option<Curve<3>>,
    /// With the range of the factor that each particle puts on it.
    scale: Option<(Curve<1>, Range)>,
    motion: Motion<'a>,
    /// In degrees: where it heads, which is also how it is turned.
    heading: Range,
    spin: Range,
    spin_acceleration: f64,
    /// How it is turned instead.
    upright: Option<f64>,
    blend: &'a str,
    spawn: Spawn,
    flipbooks: Vec<Flipbook<'a>>,
    /// Whether particles take those one after another, and not at random.
    takes_turns: bool,
}

pub(crate) fn effect(root: &Node, context: &mut DecodeContext) -> Read<ImportedEffect> {
    if sheet::packer::is_sheet(root) {
        return Err(NOT_AN_EFFECT.into());
    }
    let lifetime = root.object("lifetime")?;
    if !lifetime.exists() {
        return Err("there is no `lifetime`, so this is not a PixiJS emitter".into());
    }
    let lifetime = Range::new(
        lifetime.get("min").number(0.0, 3600.0)?,
        lifetime.get("max").number(0.0, 3600.0)?,
    );
    let (model, own_keys) = match root.get("behaviors") {
        list if list.exists() => (behaviors::read(&list, context)?, "behaviors"),
        _ => (flat::read(root)?, flat::KEYS),
    };
    let known = format!("{SHARED_KEYS} {own_keys}");
    listing(root.other_keys(&known)).inspect(|keys| context.warn(format!("ignored: {keys}")));

    let mut effect = ImportedEffect::new("PixiJS");
    emission(root, model.spawn.spacing(), &mut effect)?;
    if lifetime.high == 0.0 {
        context.warn("`lifetime` is 0, so nothing is seen");
    }
    effect.set("lifetime", if lifetime.high > 0.0 { lifetime } else { Range::new(-1e-9, 1e-9) });
    let ease = Ease::read(&root.get("ease"))?;
    model.spawn.write(point(&root.object("pos")?)?, model.heading, &mut effect);
    model.motion.write(lifetime.high, &ease, &mut effect, context)?;
    model.turning(&mut effect);
    let sheets = Sheets::read(&root.get("spritesheet"), &model.flipbooks, context)?;
    let pixel_size = pictures::write(&model.flipbooks, &sheets, &mut effect, context)?;
    if model.takes_turns {
        effect.set("sprites_in_turn", true);
    }
    model.appearance(pixel_size, &ease, &mut effect);
    model.blending(root.flag("addAtBack")?, &mut effect, context);
    Ok(effect)
}

fn point(node: &Node) -> Read<[f64; 2]> {
    Ok([node.number_or("x", 0.0, MAX_VALUE)?, node.number_or("y", 0.0, MAX_VALUE)?])
}

fn range(node: &Node, min: &str, max: &str) -> Read<Range> {
    Ok(Range::new(node.number_or(min, 0.0, MAX_VALUE)?, node.number_or(max, 0.0, MAX_VALUE)?))
}

/// From the factor under `key` to 1.
fn factor(node: &Node, key: &str) -> Read<Range> {
    Ok(Range::new(node.number_or(key, 1.0, 100.0)?, 1.0))
}

fn emission(root: &Node, spacing: f64, effect: &mut ImportedEffect) -> Read<()> {
    let positive = |key, usual, most| {
        root.number_or(key, usual, most).map(|value| if value > 0.0 { value } else { usual })
    };
    let interval = positive("frequency", 1.0, 3600.0)?;
    let count = positive("particlesPerWave", 1.0, 16e6)?.max(1.0).ceil();
    let chance = positive("spawnChance", 1.0, MAX_VALUE)?.min(1.0);
    effect.set("max_particles", positive("maxParticles", 1000.0, 16e6)?.ceil());
    effect.duration =
        Some(root.number_or("emitterLifetime", 0.0, 3600.0)?).filter(|seconds| *seconds > 0.0);
    if interval < 0.001 || count == 1.0 && spacing == 0.0 && effect.duration.is_none() {
        effect.set("rate", Number((count / interval).min(1e7)));
        effect.set("burst", count);
    } else {
        let mut burst = format!("count = {count}, every = {}", Number(interval));
        if let Some(seconds) = effect.duration {
            // Each wave takes its interval off the time that is left, and is cancelled if that is all of it.
            let left =
                std::iter::successors(Some(seconds - interval), |left| Some(left - interval));
            burst += &format!(", times = {}", left.take_while(|left| *left > 0.0).count());
        }
        if spacing != 0.0 {
            burst += &format!(", spacing = {}", Number(spacing));
        }
        effect.set("burst", format!("{{ {burst} }}"));
    }
    if chance < 1.0 {
        effect.set("chance", Number(chance));
    }
    if let Some(seconds) = effect.duration {
        effect.set("duration", Number(seconds.max(0.001)));
    }
    Ok(())
}

impl Model<'_> {
    fn turning(&self, effect: &mut ImportedEffect) {
        if self.motion.turns_the_sprite() {
            return effect.set_word("align", "velocity");
        }
        match self.upright {
            Some(degrees) => effect.set_range("rotation", Range::exactly(degrees)),
            None => effect.set_word("align", "launch"),
        }
        effect.set_range("spin", self.spin);
        effect.set_range("spin_acceleration", Range::exactly(self.spin_acceleration));
    }

    fn appearance(&self, pixel_size: f64, ease: &Ease, effect: &mut ImportedEffect) {
        match &self.scale {
            Some((curve, factor)) => {
                curve.write_scaled("size", factor.times(pixel_size), 0.0, ease, effect)
            }
            None => effect.set("size", Number(pixel_size)),
        }
        match &self.alpha {
            Some(curve) if curve.is_constant() => {
                effect.set("alpha", Number(curve.first()[0].clamp(0.0, 1.0)))
            }
            Some(curve) => effect.set(
                "alpha_over_life",
                curve.to_toml(ease, |[alpha]| Number(alpha.clamp(0.0, 1.0))),
            ),
            None => {}
        }
        let hex = |rgb: [f64; 3]| {
            format!("\"#{}\"", rgb.map(|channel| format!("{:02x}", channel.round() as u8)).concat())
        };
        match &self.color {
            Some(curve) if curve.is_constant() => effect.set("color", hex(curve.first())),
            Some(curve) => effect.set("color_over_life", curve.to_toml(ease, hex)),
            None => {}
        }
    }

    fn blending(
        &self,
        adds_at_back: bool,
        effect: &mut ImportedEffect,
        context: &mut DecodeContext,
    ) {
        let (mode, class) = match &*self.blend.trim().to_lowercase().replace([' ', '-'], "_") {
            "" | "normal" | "normal_npm" => ("normal", "normal"),
            "add" | "add_npm" => ("additive", "additive"),
            "multiply" => ("multiply", "multiply"),
            "screen" | "screen_npm" => ("screen", "other"),
            _ => {
                listing([self.blend]).inspect(|name| {
                    context.warn(format!("the `blendMode` {name} is drawn as normal"))
                });
                ("normal", "normal")
            }
        };
        effect.blend_class = class;
        effect.set_word("blend", mode);
        // The other modes give the same picture in any order.
        if mode == "normal" {
            effect.set_word("sort", if adds_at_back { "oldest" } else { "youngest" });
        }
    }
}

fn write_offset(offset: [f64; 2], effect: &mut ImportedEffect) {
    if offset != [0.0; 2] {
        effect.set("offset", draft::point(offset));
    }
}
