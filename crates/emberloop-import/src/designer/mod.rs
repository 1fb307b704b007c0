//! The Particle Designer model, which Cocos plists and Starling's pex files share.

mod blending;
mod dialect;
mod settings;

use crate::draft::{self, Frame, ImportedEffect, Number, Range, Sprite};
use crate::plist::{self, Entry, Value};
use crate::{NOT_AN_EFFECT, Read, listing, sheet, texture, xml};
use blending::{Alpha, Blending, TextureAlpha};
use dialect::Dialect;
use emberloop_canvas::Image;
use emberloop_core::DecodeContext;
use emberloop_core::text::brief;
use settings::Settings;

const MAX_VALUE: f64 = 500_000.0;
const MAX_SIZE: f64 = 5000.0;
const MAX_SECONDS: f64 = 1800.0;
const FRAME: f64 = 1.0 / 60.0;
/// The `positionType` whose particles move with their emitter.
const GROUPED: f64 = 2.0;

pub(crate) fn from_binary(bytes: &[u8], context: &mut DecodeContext) -> Read<ImportedEffect> {
    from_plist(plist::of_binary(bytes, 1)?, context)
}

fn from_plist(entries: Vec<Entry>, context: &mut DecodeContext) -> Read<ImportedEffect> {
    if sheet::cocos::is_sheet(&entries) {
        return Err(NOT_AN_EFFECT.into());
    }
    let settings = Settings::of_plist(entries);
    translate(&settings, Dialect::of_plist(&settings), context)
}

pub(crate) fn from_xml(text: &str, context: &mut DecodeContext) -> Read<ImportedEffect> {
    xml::parse(text, |root| match &*root.name().to_lowercase() {
        _ if plist::is_root(root) => from_plist(plist::of_xml(root, 1)?, context),
        _ if sheet::starling::is_sheet(root) => Err(NOT_AN_EFFECT.into()),
        "particleemitterconfig" => translate(&Settings::of_pex(root), Dialect::Starling, context),
        _ => Err(format!(
            "line {}: the XML starts with <{}>, and an effect with <plist> or <particleEmitterConfig>",
            root.line(),
            brief(root.name())
        )),
    })
}

fn translate(
    settings: &Settings,
    dialect: Dialect,
    context: &mut DecodeContext,
) -> Read<ImportedEffect> {
    if !settings.has("maxParticles") {
        return Err("there is no `maxParticles`, so this is not a particle effect".into());
    }
    if !settings.is_filled("maxParticles") {
        return Err("`maxParticles` is empty; it must be a number".into());
    }
    let tool = dialect.name();
    let mut work = Translation { settings, dialect, context, effect: ImportedEffect::new(tool) };
    work.emission()?;
    // cocos2d-x has y up, which mirrors every angle and every vertical push.
    let down = if dialect.is_cocos() { -1.0 } else { 1.0 };
    let is_flipped =
        dialect == Dialect::Cocos2dX && settings.number("yCoordFlipped", MAX_VALUE)? == -1.0;
    let [gravity, radius] = [work.gravity_mode()?, work.radius_mode()?];
    match settings.number_within("emitterType", 0.0, 1.0)? as u8 {
        0 => work.fly(gravity, down, is_flipped)?,
        _ => work.circle(radius, if is_flipped { -down } else { down })?,
    }
    if dialect == Dialect::Creator
        && settings.number_within("positionType", 0.0, GROUPED)? == GROUPED
    {
        work.effect.set_word("space", "local");
    }
    let width = work.look()?;
    work.size(width)?;

    let Translation { effect, context, .. } = work;
    for place in settings.empty_numbers() {
        context.warn(format!("{place} is empty, and is read as if it were left out"));
    }
    listing(settings.placeholders())
        .inspect(|keys| context.warn(format!("an editor's placeholder counts as 0: {keys}")));
    listing(settings.unused())
        .inspect(|keys| context.warn(format!("ignored, as in {tool}: {keys}")));
    Ok(effect)
}

struct Translation<'a> {
    settings: &'a Settings,
    dialect: Dialect,
    context: &'a mut DecodeContext,
    effect: ImportedEffect,
}

impl Translation<'_> {
    fn emission(&mut self) -> Read<()> {
        let (settings, effect, is_cocos) =
            (self.settings, &mut self.effect, self.dialect.is_cocos());
        let written = settings.number_within("maxParticles", 0.0, 16e6)?.trunc();
        let cap = if is_cocos { written } else { written.min(16_383.0) };
        if cap < written {
            self.context.warn(format!("`maxParticles` is {written}, which Starling cuts to {cap}"));
        }
        let lifespan = settings.number("particleLifespan", MAX_SECONDS)?.max(if is_cocos {
            0.0
        } else {
            0.01
        });
        let life =
            Range::around(lifespan, settings.number("particleLifespanVariance", MAX_SECONDS)?);
        let rate = match self.dialect {
            Dialect::Cocos2dX => cap / lifespan,
            Dialect::Creator => match settings.number_within("emissionRate", 0.0, f64::INFINITY)? {
                0.0 => cap / lifespan,
                stated => stated,
            },
            Dialect::Starling => (cap - 1.0).max(0.0) / lifespan,
        };
        effect.set("max_particles", cap);
        if rate <= 1e7 {
            effect.set("rate", Number(rate))
        } else {
            effect.set("refill", true)
        }
        if life.high <= 0.0 {
            self.context.warn("`particleLifespan` and its variance are 0, so nothing is seen");
        }
        effect.set("lifetime", if life.high > 0.0 { life } else { Range::new(-1e-9, 1e-9) });

        let seconds = settings.number("duration", 2.0 * MAX_SECONDS)?;
        let is_endless = if is_cocos {
            seconds == -1.0
        } else {
            seconds < 0.0 || !settings.is_filled("duration")
        };
        if !is_endless {
            effect.duration = Some(seconds.max(0.0));
            let lasts = seconds.max(0.001);
            effect.set("duration", Number(lasts));
            // cocos2d-x emits for a whole frame before it looks at the duration.
            if is_cocos && lasts < FRAME && rate <= 1e7 {
                effect.set("burst", (rate * (FRAME - lasts)).min(cap).round());
            }
        }
        Ok(())
    }

    /// The speed, and the radial and tangential accelerations.
    fn gravity_mode(&self) -> Read<[Range; 3]> {
        Ok([
            self.settings.range("speed", "speedVariance", MAX_VALUE)?,
            self.settings.range("radialAcceleration", "radialAccelVariance", MAX_VALUE)?,
            self.settings.range("tangentialAcceleration", "tangentialAccelVariance", MAX_VALUE)?,
        ])
    }

    /// The first radius, the last radius and the degrees a second.
    fn radius_mode(&self) -> Read<[Range; 3]> {
        let is_designer_2 =
            self.dialect == Dialect::Cocos2dX && self.settings.text("configName").is_some();
        let read = |key: &str| -> Read<Range> {
            let mean = self.settings.number(key, MAX_VALUE)?;
            let variance = self.settings.number(&format!("{key}Variance"), MAX_VALUE)?;
            Ok(Range::around(if is_designer_2 { mean.trunc() } else { mean }, variance))
        };
        Ok([read("maxRadius")?, read("minRadius")?, read("rotatePerSecond")?])
    }

    fn fly(
        &mut self,
        [speed, radial, tangential]: [Range; 3],
        down: f64,
        is_flipped: bool,
    ) -> Read<()> {
        let (settings, effect) = (self.settings, &mut self.effect);
        let (sense, half_turn) = if is_flipped { (-1.0, 180.0) } else { (1.0, 0.0) };
        let pair = |key: &str| -> Read<[f64; 2]> {
            Ok([
                settings.number(&format!("{key}x"), MAX_VALUE)?,
                settings.number(&format!("{key}y"), MAX_VALUE)?,
            ])
        };
        let (spread, [gravity_x, gravity_y]) = (pair("sourcePositionVariance")?, pair("gravity")?);
        if spread != [0.0; 2] {
            effect.set(
                "shape",
                format!("{{ rect = {} }}", draft::point(spread.map(|half| 2.0 * half.abs()))),
            );
        }
        effect.set(
            "direction",
            settings.range("angle", "angleVariance", MAX_VALUE / 2.0)?.times(down).plus(half_turn),
        );
        effect.set_range("speed", speed);
        if [gravity_x, gravity_y] != [0.0; 2] {
            effect
                .add_force("gravity", draft::point([gravity_x * sense, gravity_y * down * sense]));
        }
        for (kind, strength) in
            [("radial", radial.times(sense)), ("tangential", tangential.times(down * sense))]
        {
            if !strength.is_zero() {
                effect.add_force(kind, strength);
            }
        }
        let faces_launch =
            self.dialect.is_cocos() && settings.number("rotationIsDir", MAX_VALUE)? != 0.0;
        self.spin(faces_launch.then_some(if speed.mean() < 0.0 {
            180.0 - half_turn
        } else {
            half_turn
        }))
    }

    fn circle(&mut self, [first, last, speed]: [Range; 3], down: f64) -> Read<()> {
        let is_cocos = self.dialect.is_cocos();
        let angle = self.settings.range("angle", "angleVariance", MAX_VALUE / 2.0)?;
        self.effect.set("direction", angle.times(down).plus(180.0));
        let keeps_radius = is_cocos && (last.mean() + 1.0).abs() < 1e-9;
        let distance = draft::list([first].into_iter().chain((!keeps_radius).then_some(last)));
        let speed = speed.times(down);
        self.effect.add_force(
            "orbit",
            format!("{{ speed = {speed}, distance = {distance}, left_behind = {is_cocos} }}"),
        );
        self.spin(None)
    }

    /// `from_launch` is the degrees between the launch direction and the sprite, if it is turned so.
    fn spin(&mut self, from_launch: Option<f64>) -> Read<()> {
        let first = self.settings.range("rotationStart", "rotationStartVariance", 100_000.0)?;
        let last = self.settings.range("rotationEnd", "rotationEndVariance", 100_000.0)?;
        let ends = match from_launch {
            None => [first, last],
            Some(turn) => {
                self.effect.set_word("align", "launch");
                // Two even draws differ by about as much as this one.
                let spread = libm::hypot(first.variance(), last.variance());
                [Range::exactly(turn), Range::around(turn + last.mean() - first.mean(), spread)]
            }
        };
        if !ends.iter().all(|end| end.is_zero()) {
            self.effect.set("rotation_over_life", draft::list(ends));
        }
        Ok(())
    }

    /// `width` is the share of the file's sizes that a particle is wide.
    fn size(&mut self, width: f64) -> Read<()> {
        let first =
            self.settings.range("startParticleSize", "startParticleSizeVariance", MAX_SIZE)?;
        let last =
            self.settings.range("finishParticleSize", "finishParticleSizeVariance", MAX_SIZE)?;
        let keeps_size = self.dialect.is_cocos() && (last.mean() + 1.0).abs() < 1e-9;
        let ends = [first].into_iter().chain((!keeps_size).then_some(last));
        self.effect.set("size", Number(width));
        self.effect.set(
            "size_over_life",
            draft::list(ends.map(|end| if end.high > 0.0 { end } else { Range::default() })),
        );
        Ok(())
    }

    /// Gives the share of its size that a particle is wide.
    fn look(&mut self) -> Read<f64> {
        let factor = |key| self.settings.number_within(key, 0.0, 1e6).map(|factor| factor as u32);
        let pair = (factor("blendFuncSource")?, factor("blendFuncDestination")?);
        let blending = Blending::of(pair, self.dialect, self.context);
        self.colors(blending.alpha)?;
        self.effect.blend_class = blending.class;
        self.effect.set_word("blend", blending.mode);

        let found = self.texture();
        self.effect.texture_size = found.as_ref().map(|image| (image.width(), image.height()));
        let image = match (found, blending.texture_alpha) {
            (None, _) => texture::soft_disc(),
            (Some(image), TextureAlpha::Once) => image,
            (Some(image), TextureAlpha::Twice) => texture::darkened_by_alpha(image),
            (Some(image), TextureAlpha::Ignored) => texture::without_alpha(image),
        };
        // In Creator a size is that of the longer side.
        let shape = f64::from(image.width()) / f64::from(image.height());
        self.effect.textures.push(image);
        let fit_key = if self.dialect == Dialect::Cocos2dX { "fit = \"square\"\n" } else { "" };
        self.effect.add_sprite(Sprite { frames: vec![Frame::whole(0)], fit_key: fit_key.into() });
        Ok(if self.dialect == Dialect::Creator { shape.min(1.0) } else { 1.0 })
    }

    fn colors(&mut self, alpha: Alpha) -> Read<()> {
        let end = |name: &str| -> Read<[Range; 4]> {
            let channel = |channel| {
                self.settings.range(
                    &format!("{name}{channel}"),
                    &format!("{name}Variance{channel}"),
                    255.0,
                )
            };
            let usable = |range: Range| {
                Range::new(range.low.clamp(-10.0, 10.0), range.high.clamp(-10.0, 10.0))
            };
            Ok([channel("Red")?, channel("Green")?, channel("Blue")?, channel("Alpha")?]
                .map(usable))
        };
        let mut ends = [end("startColor")?, end("finishColor")?];
        let opacity = ends.map(|end| end[3].mean().clamp(0.0, 1.0));
        let is_past_range = ends.iter().flatten().any(|range| range.low < 0.0 || range.high > 1.0);
        match alpha {
            Alpha::Once => {}
            Alpha::Ignored => ends.iter_mut().for_each(|end| end[3] = Range::exactly(1.0)),
            Alpha::Twice => self.effect.set("alpha_over_life", draft::list(opacity.map(Number))),
            Alpha::AlsoDarkens => {
                for (end, opacity) in ends.iter_mut().zip(opacity) {
                    end[..3].iter_mut().for_each(|channel| *channel = channel.times(opacity));
                }
            }
        }
        self.effect.set("color_over_life", draft::list(ends.map(draft::color)));
        if self.dialect == Dialect::Starling && is_past_range {
            self.effect.set("overshoot_colors", true);
        }
        Ok(())
    }

    /// The file that is named, or else the image that is held.
    fn texture(&mut self) -> Option<Image> {
        let (name_key, data_key) = match self.dialect {
            Dialect::Cocos2dX | Dialect::Creator => ("textureFileName", "textureImageData"),
            Dialect::Starling => ("texturename", "texturedata"),
        };
        let (name, held) = (self.settings.text(name_key), self.settings.value(data_key));
        let mut causes = Vec::new();
        if let Some(name) = name {
            let name = if self.dialect.is_cocos() { texture::without_folders(name) } else { name };
            match texture::named(name, self.context) {
                Ok(image) => return Some(image),
                Err(cause) => causes.push(format!("{}: {cause}", brief(name))),
            }
        }
        let embedded = match held {
            Some(Value::Text(text)) if !text.is_empty() => Some(
                texture::from_base64(text).and_then(|bytes| texture::decode(&bytes, self.context)),
            ),
            Some(Value::Bytes(bytes)) => Some(texture::decode(bytes, self.context)),
            _ => None,
        };
        match embedded {
            Some(Ok(image)) => return Some(image),
            Some(Err(cause)) => causes.push(format!("the embedded image: {cause}")),
            // Only Creator's own database can tell which file a UUID stands for.
            None if name.is_none() && self.dialect == Dialect::Creator => {
                let name = texture::namesake(self.context.path());
                match texture::named(&name, self.context) {
                    Ok(image) => return Some(image),
                    Err(cause) => causes.push(format!("the file names none; {name}: {cause}")),
                }
            }
            None if causes.is_empty() => causes.push("the file names none".into()),
            None => {}
        }
        self.context
            .warn(format!("there is no texture ({}), so a soft disc is drawn", causes.join("; ")));
        None
    }
}
