//! What pushes particles about.

use super::{Curve, Xyz};
use crate::between::Between;
use crate::check::{Checked, Within, limits, require};
use emberloop_core::{Circle, Rect, StateHash, Vec3};

/// Something that changes how particles move. Every force is per second, never per tick.
///
/// In an effect, centres and regions are measured from the system's position and follow it. In
/// [`ParticleSystem::set_force`](crate::ParticleSystem::set_force) they are in the world.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_particles::*;
/// let updraught = Force::wind((0.0, -400.0)).region(Rect::new(-50.0, -200.0, 100.0, 200.0));
/// let whirl = Force::vortex(200.0).center((0.0, -100.0)).radius(100.0);
/// Emitter::new().force(Force::gravity((0.0, 300.0))).force(updraught).force(whirl);
/// ```
#[derive(Clone, Debug, PartialEq, StateHash)]
pub struct Force {
    pub(crate) kind: Kind,
    pub(crate) name: Option<String>,
    pub(crate) center: Vec3,
    pub(crate) axis: Vec3,
    pub(crate) radius: Option<f32>,
    pub(crate) region: Option<Region>,
    #[state_hash(skip)]
    pub(crate) is_left_behind: bool,
}

#[derive(Clone, Debug, PartialEq, StateHash)]
pub(crate) enum Kind {
    Gravity(Vec3),
    Wind { acceleration: Vec3, gust: f32 },
    Drag(f32),
    Vortex(f32),
    Attract(f32),
    Repel(f32),
    Radial(Between),
    Tangential(Between),
    Orbit { speed: Between, distance: Option<Curve> },
    Turbulence { strength: f32, size: f32, frequency: f32 },
    SpeedLimit(f32),
}

/// The part of the plane in which a force acts: a `Rect` or a `Circle`.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub struct Region(pub(crate) Area);

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub(crate) enum Area {
    Rect(Rect),
    Circle(Circle),
}

impl From<Rect> for Region {
    fn from(rect: Rect) -> Self {
        Self(Area::Rect(rect))
    }
}

impl From<Circle> for Region {
    fn from(circle: Circle) -> Self {
        Self(Area::Circle(circle))
    }
}

impl Force {
    pub(crate) fn of(kind: Kind) -> Self {
        Self {
            kind,
            name: None,
            center: Vec3::ZERO,
            axis: Vec3::Z,
            radius: None,
            region: None,
            is_left_behind: false,
        }
    }

    /// A constant acceleration in pixels a second squared. `(0.0, 300.0)` is a gentle fall.
    pub fn gravity(acceleration: impl Into<Xyz>) -> Self {
        Self::of(Kind::Gravity(acceleration.into().0))
    }

    /// A steady acceleration in pixels a second squared. With [`drag`](Self::drag), particles
    /// settle at the wind divided by the drag.
    pub fn wind(acceleration: impl Into<Xyz>) -> Self {
        Self::gusty_wind(acceleration, 0.0)
    }

    /// A wind that swells and drops over a few seconds, by up to `gust` times its strength.
    pub fn gusty_wind(acceleration: impl Into<Xyz>, gust: f32) -> Self {
        Self::of(Kind::Wind { acceleration: acceleration.into().0, gust })
    }

    /// Slows particles: their speed falls by a factor of e every `1 / rate` seconds.
    pub fn drag(rate: f32) -> Self {
        Self::of(Kind::Drag(rate))
    }

    /// Accelerates particles clockwise around the centre, in pixels a second squared.
    pub fn vortex(strength: f32) -> Self {
        Self::of(Kind::Vortex(strength))
    }

    /// Accelerates particles toward the centre, in pixels a second squared.
    pub fn attract(strength: f32) -> Self {
        Self::of(Kind::Attract(strength))
    }

    /// Accelerates particles away from the centre, in pixels a second squared.
    pub fn repel(strength: f32) -> Self {
        Self::of(Kind::Repel(strength))
    }

    /// Accelerates each particle away from where its emitter was when it was born, in pixels a
    /// second squared. A negative value pulls it back.
    pub fn radial(acceleration: impl Into<Between>) -> Self {
        Self::of(Kind::Radial(acceleration.into()))
    }

    /// Like [`radial`](Self::radial), turned a quarter turn clockwise.
    pub fn tangential(acceleration: impl Into<Between>) -> Self {
        Self::of(Kind::Tangential(acceleration.into()))
    }

    /// Carries particles clockwise around the centre, in radians a second, without flinging them
    /// outward. Their velocity turns with them.
    pub fn orbit(speed: impl Into<Between>) -> Self {
        Self::of(Kind::Orbit { speed: speed.into(), distance: None })
    }

    /// An orbit that also sets each particle's `distance` from the centre, in pixels over its
    /// life. A particle starts on the side that it was launched toward.
    pub fn spiral(speed: impl Into<Between>, distance: impl Into<Curve>) -> Self {
        Self::of(Kind::Orbit { speed: speed.into(), distance: Some(distance.into()) })
    }

    /// Makes each particle of a [`spiral`](Self::spiral) circle the place where its emitter was at
    /// its birth, so that it stays behind when the system moves.
    #[must_use]
    pub fn left_behind(mut self) -> Self {
        self.is_left_behind = true;
        self
    }

    /// Swirls that stir particles without bunching them.
    ///
    /// `strength` is the typical (root mean square) acceleration in pixels a second squared,
    /// `size` is the width of a swirl in pixels, and `frequency` is how many times a second the
    /// pattern changes; 0.5 is lively.
    pub fn turbulence(strength: f32, size: f32, frequency: f32) -> Self {
        Self::of(Kind::Turbulence { strength, size, frequency })
    }

    /// Keeps particles from moving faster than `speed` pixels a second.
    pub fn speed_limit(speed: f32) -> Self {
        Self::of(Kind::SpeedLimit(speed))
    }

    /// Names it, so that it can be replaced or removed while running. The default name is its
    /// kind as a file spells it, such as `"wind"`.
    #[must_use]
    pub fn name(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Moves its centre.
    #[must_use]
    pub fn center(mut self, center: impl Into<Xyz>) -> Self {
        self.center = center.into().0;
        self
    }

    /// Makes it fade evenly from full strength at its centre to nothing `radius` pixels away.
    #[must_use]
    pub fn radius(mut self, radius: f32) -> Self {
        self.radius = Some(radius);
        self
    }

    /// Limits it to particles inside a `Rect` or a `Circle`.
    #[must_use]
    pub fn region(mut self, region: impl Into<Region>) -> Self {
        self.region = Some(region.into());
        self
    }

    /// In 3D, sets the line that a vortex, orbit or tangential force turns about. By default it
    /// points into the screen.
    #[must_use]
    pub fn axis(mut self, axis: impl Into<Vec3>) -> Self {
        self.axis = axis.into();
        self
    }

    pub(crate) fn kind_name(&self) -> &'static str {
        match self.kind {
            Kind::Gravity(_) => "gravity",
            Kind::Wind { .. } => "wind",
            Kind::Drag(_) => "drag",
            Kind::Vortex(_) => "vortex",
            Kind::Attract(_) => "attract",
            Kind::Repel(_) => "repel",
            Kind::Radial(_) => "radial",
            Kind::Tangential(_) => "tangential",
            Kind::Orbit { .. } => "orbit",
            Kind::Turbulence { .. } => "turbulence",
            Kind::SpeedLimit(_) => "speed_limit",
        }
    }

    /// Whether it is the same for every particle, wherever that is.
    pub(crate) fn is_uniform(&self) -> bool {
        matches!(self.kind, Kind::Gravity(_) | Kind::Wind { .. } | Kind::Drag(_))
            && self.radius.is_none()
            && self.region.is_none()
    }

    pub(crate) fn check(&self) -> Checked {
        let acceleration = limits::ACCELERATION;
        match &self.kind {
            Kind::Gravity(vector) => acceleration.vector(*vector).within("acceleration")?,
            Kind::Wind { acceleration: vector, gust } => {
                acceleration.vector(*vector).within("acceleration")?;
                limits::FACTOR.check(*gust).within("gust")?;
            }
            Kind::Drag(rate) => limits::FREQUENCY.check(*rate).within("rate")?,
            Kind::Vortex(strength) | Kind::Attract(strength) | Kind::Repel(strength) => {
                acceleration.check(*strength).within("strength")?;
            }
            Kind::Radial(range) | Kind::Tangential(range) => {
                acceleration.range(*range).within("strength")?;
            }
            Kind::Orbit { speed, distance } => {
                limits::ANGLE.angles(*speed).within("speed")?;
                if let Some(distance) = distance {
                    distance.check(limits::LENGTH.signed()).within("distance")?;
                    let everywhere = self.radius.is_none() && self.region.is_none();
                    require(everywhere, "does not go with a `radius` or `region`")
                        .within("distance")?;
                }
            }
            Kind::Turbulence { strength, size, frequency } => {
                acceleration.check(*strength).within("strength")?;
                limits::EXTENT.check(*size).within("size")?;
                limits::FREQUENCY.check(*frequency).within("frequency")?;
            }
            Kind::SpeedLimit(speed) => limits::SPEED.check(*speed).within("speed")?,
        }
        let is_spiral = matches!(self.kind, Kind::Orbit { distance: Some(_), .. });
        require(is_spiral || !self.is_left_behind, "needs an orbit with a `distance`")
            .within("left_behind")?;
        limits::COORDINATE.vector(self.center).within("center")?;
        require(self.axis.try_normalize().is_some(), "must have a direction").within("axis")?;
        self.radius.map_or(Ok(()), |radius| limits::EXTENT.check(radius)).within("radius")?;
        self.region.map_or(Ok(()), |region| region.0.check()).within("region")
    }

    /// Checks a list of forces, naming each as a file does: by its kind and its place among those.
    pub(crate) fn check_all(forces: &[Self]) -> Checked {
        limits::LIST.count(forces.len())?;
        forces.iter().enumerate().try_for_each(|(index, force)| {
            let kind = force.kind_name();
            let alike = |among: &[Self]| among.iter().filter(|f| f.kind_name() == kind).count();
            let checked = force.check();
            if alike(forces) > 1 { checked.within(alike(&forces[..index])) } else { checked }
                .within(kind)
        })
    }
}

impl Area {
    fn check(self) -> Checked {
        let (place, size) = match self {
            Self::Rect(rect) => (rect.position(), rect.size()),
            Self::Circle(circle) => (circle.center, (circle.radius, 0.0).into()),
        };
        limits::COORDINATE.vector(place.extend(0.0))?;
        limits::LENGTH.vector(size.extend(0.0))
    }
}
