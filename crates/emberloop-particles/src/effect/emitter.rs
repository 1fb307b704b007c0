//! The description of one kind of particle and how it is born.

use super::modules::Weave;
use super::{
    Align, Blend, Burst, Collision, Curve, EmitterShape, Force, Look, Sort, SubEmitter, Trail, Xyz,
};
use crate::between::Between;
use crate::check::{Checked, Within, each, limits, require};
use emberloop_core::{Color, Vec3};

const NEEDS_DEPTH: &str = "is for 3D: give the effect a `camera`";

/// Whether particles stay behind when their system moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Space {
    /// They stay where they are, as smoke does.
    #[default]
    World,
    /// They move and turn with the system, as a shield does. So do the effect's forces.
    Local,
}

/// One kind of particle: when and where it is born, how it moves and how it looks.
///
/// A new emitter emits nothing until it has a [`rate`](Self::rate) or a [`burst`](Self::burst).
/// Its particles are still, white discs, 8 pixels across, that live for a second. Values are
/// checked when the [`Effect`](crate::Effect) is built.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_particles::*;
/// let sparks = Emitter::new()
///     .burst(120)
///     .lifetime(1.5..2.5)
///     .speed(150.0..300.0)
///     .color(Color::hex(0xffc857))
///     .fade_out(0.8)
///     .force(Force::gravity((0.0, 300.0)))
///     .look(Look::Glow)
///     .blend(Blend::Additive);
/// assert!(Effect::new(sparks).is_ok());
/// ```
#[derive(Clone, Debug)]
pub struct Emitter {
    pub(crate) name: String,
    pub(crate) max_particles: u32,
    pub(crate) space: Space,
    pub(crate) ids: bool,

    pub(crate) rate: f32,
    pub(crate) rate_by_distance: f32,
    pub(crate) refill: bool,
    pub(crate) bursts: Vec<Burst>,
    pub(crate) chance: f32,
    pub(crate) delay: f32,
    pub(crate) duration: Option<f32>,
    pub(crate) looping: bool,
    pub(crate) pause: f32,

    pub(crate) shape: EmitterShape,
    pub(crate) dense_center: bool,
    pub(crate) offset: Vec3,
    pub(crate) lifetime: Between,
    pub(crate) speed: Between,
    pub(crate) direction: Option<Between>,
    pub(crate) elevation: Option<Between>,
    pub(crate) outward: bool,
    pub(crate) inherit_velocity: f32,
    pub(crate) size: Between,
    pub(crate) rotation: Between,
    pub(crate) spin: Between,
    pub(crate) spin_acceleration: f32,
    pub(crate) palette: Vec<Color>,
    pub(crate) alpha: Between,

    pub(crate) fade_in: f32,
    pub(crate) fade_out: f32,
    pub(crate) size_over_life: Option<Curve>,
    pub(crate) alpha_over_life: Option<Curve>,
    pub(crate) speed_over_life: Option<Curve>,
    pub(crate) spin_over_life: Option<Curve>,
    pub(crate) rotation_over_life: Option<Curve>,
    pub(crate) color_over_life: Option<Curve<Color>>,
    pub(crate) overshoot_colors: bool,
    /// Whether particles take its sprites one after another, and not at random.
    pub(crate) sprites_in_turn: bool,

    pub(crate) forces: Vec<Force>,
    pub(crate) weave: Option<Weave>,
    pub(crate) collision: Option<Collision>,
    pub(crate) trail: Option<Trail>,
    pub(crate) sub_emitters: Vec<SubEmitter>,

    pub(crate) look: Look,
    pub(crate) blend: Blend,
    pub(crate) sort: Sort,
    pub(crate) align: Align,
    pub(crate) aspect: f32,
    pub(crate) stretch: f32,
    pub(crate) tumble: Between,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            name: String::new(),
            max_particles: 100_000,
            space: Space::World,
            ids: false,
            rate: 0.0,
            rate_by_distance: 0.0,
            refill: false,
            bursts: Vec::new(),
            chance: 1.0,
            delay: 0.0,
            duration: None,
            looping: false,
            pause: 0.0,
            shape: EmitterShape::point(),
            dense_center: false,
            offset: Vec3::ZERO,
            lifetime: 1.0.into(),
            speed: 0.0.into(),
            direction: None,
            elevation: None,
            outward: false,
            inherit_velocity: 0.0,
            size: 8.0.into(),
            rotation: 0.0.into(),
            spin: 0.0.into(),
            spin_acceleration: 0.0,
            palette: vec![Color::WHITE],
            alpha: 1.0.into(),
            fade_in: 0.0,
            fade_out: 0.0,
            size_over_life: None,
            alpha_over_life: None,
            speed_over_life: None,
            spin_over_life: None,
            rotation_over_life: None,
            color_over_life: None,
            overshoot_colors: false,
            sprites_in_turn: false,
            forces: Vec::new(),
            weave: None,
            collision: None,
            trail: None,
            sub_emitters: Vec::new(),
            look: Look::Disc,
            blend: Blend::Normal,
            sort: Sort::None,
            align: Align::None,
            aspect: 1.0,
            stretch: 0.0,
            tumble: 0.0.into(),
        }
    }
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) => |$this:ident| $body:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $($argument: $type),*) -> Self {
            let $this = &mut self;
            $body;
            self
        }
    )*};
}

impl Emitter {
    /// An emitter with every default.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Names it, for sub-emitters and for changing it while it runs.
        name(name: &str) => |e| e.name = name.into();
        /// Caps its living particles; births beyond that are dropped and counted. The default is
        /// 100,000, and memory is taken only as it is needed.
        max_particles(most: u32) => |e| e.max_particles = most;
        /// Sets whether its particles follow the system.
        space(space: Space) => |e| e.space = space;
        /// Gives each particle an id that it keeps for life.
        ids() => |e| e.ids = true;

        /// Emits this many particles a second, the first after one interval.
        rate(per_second: f32) => |e| e.rate = per_second;
        /// Emits this many particles for each pixel that the system moves.
        rate_by_distance(per_pixel: f32) => |e| e.rate_by_distance = per_pixel;
        /// Keeps it full: each tick emits whatever it takes to reach its cap.
        refill() => |e| e.refill = true;
        /// Adds a [`Burst`], or a number of particles to fire at the start.
        burst(burst: impl Into<Burst>) => |e| e.bursts.push(burst.into());
        /// Lets only this share of its births happen, from 0 to 1, at random.
        chance(chance: f32) => |e| e.chance = chance;
        /// Waits this many seconds before its first cycle.
        delay(seconds: f32) => |e| e.delay = seconds;
        /// Stops emitting after this many seconds. By default it never stops.
        duration(seconds: f32) => |e| e.duration = Some(seconds);
        /// Starts again `pause` seconds after each [`duration`](Self::duration) ends.
        looping(pause: f32) => |e| (e.looping, e.pause) = (true, pause);

        /// Sets the area in which particles are born.
        shape(shape: EmitterShape) => |e| e.shape = shape;
        /// Makes every radius of a circle, ring, sphere or cone equally likely, which crowds
        /// particles toward its centre.
        dense_center() => |e| e.dense_center = true;
        /// Places it this many pixels from the system's position.
        offset(offset: impl Into<Xyz>) => |e| e.offset = offset.into().0;
        /// Sets how many seconds a particle lives. A draw below 0 uses up a birth, and shows nothing.
        lifetime(seconds: impl Into<Between>) => |e| e.lifetime = seconds.into();
        /// Sets the launch speed in pixels a second. A negative speed flies backward.
        speed(speed: impl Into<Between>) => |e| e.speed = speed.into();
        /// Sets the launch direction in radians, clockwise from +x, so that -π/2 is up. By
        /// default particles fly every way.
        direction(angle: impl Into<Between>) => |e| e.direction = Some(angle.into());
        /// In 3D, tilts the launch direction into the screen by this many radians.
        elevation(angle: impl Into<Between>) => |e| e.elevation = Some(angle.into());
        /// Launches particles away from the shape's centre. A direction is then added to that.
        outward() => |e| e.outward = true;
        /// Adds this share of the system's own velocity to each particle.
        inherit_velocity(share: f32) => |e| e.inherit_velocity = share;
        /// Sets a particle's width in pixels.
        size(pixels: impl Into<Between>) => |e| e.size = pixels.into();
        /// Sets a particle's first rotation in radians, clockwise.
        rotation(angle: impl Into<Between>) => |e| e.rotation = angle.into();
        /// Sets how fast a particle turns, in radians a second. Turning does not steer it.
        spin(speed: impl Into<Between>) => |e| e.spin = speed.into();
        /// Speeds the spin up by this many radians a second, every second.
        spin_acceleration(acceleration: f32) => |e| e.spin_acceleration = acceleration;
        /// Gives every particle this colour.
        color(color: Color) => |e| e.palette = vec![color];
        /// Gives each particle one of these colours.
        palette(colors: impl IntoIterator<Item = Color>) => |e| e.palette = Vec::from_iter(colors);
        /// Sets a particle's opacity, from 0 to 1.
        alpha(alpha: impl Into<Between>) => |e| e.alpha = alpha.into();

        /// Sets the seconds of the [`Born`](crate::Phase::Born) phase, in which it fades in.
        fade_in(seconds: f32) => |e| e.fade_in = seconds;
        /// Sets the seconds of the [`Dying`](crate::Phase::Dying) phase, in which it fades out.
        fade_out(seconds: f32) => |e| e.fade_out = seconds;
        /// Multiplies the size by a curve.
        size_over_life(curve: impl Into<Curve>) => |e| e.size_over_life = Some(curve.into());
        /// Multiplies the opacity by a curve.
        alpha_over_life(curve: impl Into<Curve>) => |e| e.alpha_over_life = Some(curve.into());
        /// Multiplies the velocity by a curve.
        speed_over_life(curve: impl Into<Curve>) => |e| e.speed_over_life = Some(curve.into());
        /// Multiplies the spin by a curve.
        spin_over_life(curve: impl Into<Curve>) => |e| e.spin_over_life = Some(curve.into());
        /// Adds a curve of radians to the rotation.
        rotation_over_life(curve: impl Into<Curve>) => |e| e.rotation_over_life = Some(curve.into());
        /// Multiplies the colour by a gradient.
        color_over_life(colors: impl Into<Curve<Color>>) => |e| e.color_over_life = Some(colors.into());

        /// Clamps the gradient's channels as they are shown, not as they are drawn from their ranges.
        /// One that starts past 1 then stays at its brightest for a while.
        overshoot_colors() => |e| e.overshoot_colors = true;
        /// Adds a force that acts on this emitter's particles alone.
        force(force: Force) => |e| e.forces.push(force);
        /// Shifts each particle to the right of its launch direction by `offset` pixels, a curve
        /// that repeats every `length` pixels of flight.
        weave(length: f32, offset: impl Into<Curve>) => |e| e.weave = Some(Weave { length, offset: offset.into() });
        /// Makes its particles hit colliders.
        collision(collision: Collision) => |e| e.collision = Some(collision);
        /// Draws a ribbon behind each particle.
        trail(trail: Trail) => |e| e.trail = Some(trail);
        /// Lets its particles set off another emitter of the effect.
        sub_emitter(sub_emitter: SubEmitter) => |e| e.sub_emitters.push(sub_emitter);

        /// Sets what a particle is drawn as: a [`Look`] or a [`ParticleSprite`](crate::ParticleSprite).
        look(look: impl Into<Look>) => |e| e.look = look.into();
        /// Sets how particles mix with what is behind them.
        blend(blend: Blend) => |e| e.blend = blend;
        /// Sets which particles are drawn on top.
        sort(sort: Sort) => |e| e.sort = sort;
        /// Sets which way particles face.
        align(align: Align) => |e| e.align = align;
        /// Multiplies a particle's height by this factor.
        aspect(factor: f32) => |e| e.aspect = factor;
        /// Turns a particle along its velocity, and lengthens it backward by the distance that it
        /// flies in this many seconds.
        stretch(seconds: f32) => |e| e.stretch = seconds;
        /// Flips a particle over and over, as paper falls, at this many radians a second.
        tumble(speed: impl Into<Between>) => |e| e.tumble = speed.into();
    }

    pub(crate) fn check(&self, is_3d: bool) -> Checked {
        self.check_emission()?;
        self.check_birth(is_3d)?;
        self.check_life()?;
        Force::check_all(&self.forces).within("forces")?;
        self.weave.iter().try_for_each(Weave::check).within("weave")?;
        self.collision.iter().try_for_each(Collision::check).within("collision")?;
        self.trail.iter().try_for_each(Trail::check).within("trail")?;
        limits::LIST.count(self.sub_emitters.len()).within("spawn")?;
        each(&self.sub_emitters, SubEmitter::check).within("spawn")?;
        self.look.check().within("sprite")?;
        require(is_3d || self.sort != Sort::Depth, NEEDS_DEPTH).within("sort")?;
        limits::FACTOR.check(self.aspect).within("aspect")?;
        limits::TIME.check(self.stretch).within("stretch")?;
        limits::ANGLE.angles(self.tumble).within("tumble")
    }

    fn check_emission(&self) -> Checked {
        limits::PARTICLES.check(self.max_particles as f32).within("max_particles")?;
        limits::RATE.check(self.rate).within("rate")?;
        limits::DENSITY.check(self.rate_by_distance).within("rate_by_distance")?;
        limits::FRACTION.check(self.chance).within("chance")?;
        limits::TIME.check(self.delay).within("delay")?;
        self.duration.map_or(Ok(()), |time| limits::INTERVAL.check(time)).within("duration")?;
        require(!self.looping || self.duration.is_some(), "needs a `duration`").within("loop")?;
        limits::TIME.check(self.pause).within("pause")?;
        require(self.looping || self.pause == 0.0, "needs `loop = true`").within("pause")?;
        limits::LIST.count(self.bursts.len()).within("burst")?;
        each(&self.bursts, |burst| burst.check(self.duration)).within("burst")
    }

    fn check_birth(&self, is_3d: bool) -> Checked {
        self.shape.check().within("shape")?;
        require(is_3d || !self.shape.needs_depth(), NEEDS_DEPTH).within("shape")?;
        require(is_3d || self.elevation.is_none(), NEEDS_DEPTH).within("elevation")?;
        limits::COORDINATE.vector(self.offset).within("offset")?;
        limits::TIME.signed().range(self.lifetime).within("lifetime")?;
        require(self.lifetime.high() > 0.0, "must be more than 0 seconds").within("lifetime")?;
        require(self.lifetime.mean() >= 0.0, "must not be below 0 on average")
            .within("lifetime")?;
        limits::SPEED.signed().range(self.speed).within("speed")?;
        let angles = |range: Between| limits::ANGLE.angles(range);
        self.direction.map_or(Ok(()), angles).within("direction")?;
        self.elevation.map_or(Ok(()), angles).within("elevation")?;
        limits::FACTOR.signed().check(self.inherit_velocity).within("inherit_velocity")?;
        limits::LENGTH.range(self.size).within("size")?;
        angles(self.rotation).within("rotation")?;
        angles(self.spin).within("spin")?;
        angles(self.spin_acceleration.into()).within("spin_acceleration")?;
        limits::COLORS.count(self.palette.len()).within("color")?;
        each(&self.palette, |color| limits::CHANNEL.color(*color)).within("color")?;
        limits::FRACTION.range(self.alpha).within("alpha")
    }

    fn check_life(&self) -> Checked {
        limits::TIME.check(self.fade_in).within("fade_in")?;
        limits::TIME.check(self.fade_out).within("fade_out")?;
        let curves = [
            ("size_over_life", &self.size_over_life, limits::FACTOR),
            ("alpha_over_life", &self.alpha_over_life, limits::FACTOR),
            ("speed_over_life", &self.speed_over_life, limits::FACTOR.signed()),
            ("spin_over_life", &self.spin_over_life, limits::FACTOR.signed()),
        ];
        for (name, curve, limit) in curves {
            curve.iter().try_for_each(|curve| curve.check(limit)).within(name)?;
        }
        self.rotation_over_life
            .iter()
            .try_for_each(Curve::check_angles)
            .within("rotation_over_life")?;
        self.color_over_life.iter().try_for_each(|curve| curve.check()).within("color_over_life")
    }
}
