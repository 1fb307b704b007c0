//! Values that change over a particle's life.

use crate::between::Between;
use crate::buffer::BufferWriter;
use crate::check::{Checked, Fault, Limit, Within, limits};
use crate::random;
use emberloop_core::{Color, Easing, Lerp, StateHash};

/// How a number or a colour changes from a particle's birth (0) to its death (1).
///
/// A key may be a range. Each particle then draws its own value for that key, independently of
/// its other keys and, for a colour, channel by channel.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_particles::*;
/// let shrink = Curve::new([1.0, 0.0]).ease(Easing::QuadIn);
/// let flash = Curve::keys([(0.0, 0.0), (0.1, 1.0), (1.0, 0.0)]);
/// let uneven = Curve::new([0.5..1.0, 2.0..4.0]);
/// let cool = Curve::new([Color::WHITE, Color::hex(0xff9800), Color::hex(0x800000)]);
/// Emitter::new().size_over_life(shrink).alpha_over_life(flash).color_over_life(cool);
/// # Emitter::new().speed_over_life(uneven);
/// ```
#[derive(Clone, Debug, PartialEq, StateHash)]
pub struct Curve<T = f32> {
    pub(crate) keys: Vec<Key<T>>,
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub(crate) struct Key<T> {
    pub at: f32,
    pub value: Between<T>,
    /// The way to the next key. `None` holds this value until then.
    pub ease: Option<Easing>,
}

impl<T: Lerp> Curve<T> {
    /// A curve through `values`, evenly spaced from birth to death.
    pub fn new<V: Into<Between<T>>>(values: impl IntoIterator<Item = V>) -> Self {
        let mut curve = Self::keys(values.into_iter().map(|value| (0.0, value)));
        let last = curve.keys.len().max(2) - 1;
        for (index, key) in curve.keys.iter_mut().enumerate() {
            key.at = index as f32 / last as f32;
        }
        curve
    }

    /// A curve through `(time, value)` pairs, with times rising from 0 to 1.
    pub fn keys<V: Into<Between<T>>>(keys: impl IntoIterator<Item = (f32, V)>) -> Self {
        let key =
            |(at, value): (f32, V)| Key { at, value: value.into(), ease: Some(Easing::Linear) };
        Self { keys: keys.into_iter().map(key).collect() }
    }

    /// Eases from each key to the next, instead of moving evenly.
    #[must_use]
    pub fn ease(mut self, easing: Easing) -> Self {
        self.keys.iter_mut().for_each(|key| key.ease = Some(easing));
        self
    }

    /// Holds each key's value until the next key.
    #[must_use]
    pub fn stepped(mut self) -> Self {
        self.keys.iter_mut().for_each(|key| key.ease = None);
        self
    }

    fn check_times(&self) -> Checked {
        limits::KEYS.count(self.keys.len())?;
        self.keys.iter().try_for_each(|key| limits::FRACTION.check(key.at)).within("at")?;
        match self.keys.windows(2).find(|pair| pair[0].at > pair[1].at) {
            Some([a, b]) => Err(Fault::new(format!("must rise, but {} follows {}", b.at, a.at))),
            _ => Ok(()),
        }
        .within("at")
    }
}

impl Curve {
    pub(crate) fn check_angles(&self) -> Checked {
        self.check_times()?;
        self.keys.iter().try_for_each(|key| limits::ANGLE.angles(key.value))
    }

    pub(crate) fn check(&self, limit: Limit) -> Checked {
        self.check_times()?;
        self.keys.iter().try_for_each(|key| {
            // A range may reach below zero, as a mean with a large variance does.
            limit.check(key.value.high())?;
            [key.value.min, key.value.max].into_iter().try_for_each(|end| limit.signed().check(end))
        })
    }
}

impl Curve<Color> {
    pub(crate) fn check(&self) -> Checked {
        self.check_times()?;
        let mut ends = self.keys.iter().flat_map(|key| [key.value.min, key.value.max]);
        ends.try_for_each(|color| limits::CHANNEL.color(color))
    }
}

impl<T: Lerp, const N: usize> From<[T; N]> for Curve<T> {
    fn from(values: [T; N]) -> Self {
        Self::new(values)
    }
}

/// A value that a curve can hold.
pub(crate) trait KeyValue: Lerp + PartialEq {
    /// One particle's value from `range`, no lower than `floor`.
    fn draw(range: Between<Self>, bits: u32, floor: f32) -> Self;

    /// Brings a value between two that were drawn with no floor into range.
    #[inline(always)]
    fn settle(self, _floor: f32) -> Self {
        self
    }

    /// One of the numbers that it is made of.
    fn channel(&self, index: usize) -> f32;
}

impl KeyValue for f32 {
    #[inline(always)]
    fn channel(&self, _: usize) -> f32 {
        *self
    }

    #[inline]
    fn draw(range: Between, bits: u32, floor: f32) -> Self {
        let value = range.at(random::unit(bits));
        if value < floor { floor } else { value }
    }
}

impl KeyValue for Color {
    #[inline(always)]
    fn channel(&self, index: usize) -> f32 {
        [self.r, self.g, self.b, self.a][index]
    }

    #[inline(always)]
    fn settle(self, floor: f32) -> Self {
        if floor < 0.0 { Self::draw(self.into(), 0, 0.0) } else { self }
    }

    #[inline]
    fn draw(Between { min, max }: Between<Self>, bits: u32, floor: f32) -> Self {
        let [r, g, b, a] = bits.to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let channel =
            |min: f32, max: f32, unit| Lerp::lerp(min, max, unit).clamp(floor, 1.0 - floor);
        Self::rgba(
            channel(min.r, max.r, r),
            channel(min.g, max.g, g),
            channel(min.b, max.b, b),
            channel(min.a, max.a, a),
        )
    }
}

/// The intervals that a life is cut into for a look-up table.
pub(crate) const TABLE_STEPS: usize = 256;

/// A function of 0..=1, sampled so that reading it costs the same whatever it was.
#[derive(Clone, Debug)]
struct Table<T>(Box<[T; TABLE_STEPS + 1]>);

impl<T: Lerp> Table<T> {
    fn new(value: impl Fn(f32) -> T) -> Self {
        Self(Box::new(std::array::from_fn(|step| value(step as f32 / TABLE_STEPS as f32))))
    }

    #[inline(always)]
    fn at(&self, t: f32) -> T {
        let place = t * TABLE_STEPS as f32;
        let step = (place as i32).clamp(0, TABLE_STEPS as i32 - 1);
        self.0[step as usize].lerp(self.0[step as usize + 1], place - step as f32)
    }
}

/// A checked curve in the form that is quickest to read.
#[derive(Clone, Debug)]
pub(crate) struct Track<T = f32> {
    form: Form<T>,
    is_straight: bool,
}

#[derive(Clone, Debug)]
enum Form<T> {
    Shared(Table<T>),
    PerParticle { curve: Curve<T>, eases: Vec<Option<Table<f32>>>, salt: u32, floor: f32 },
}

impl<T: KeyValue> Track<T> {
    /// `salt` keeps this curve's random draws apart from the particle's others.
    pub fn new(curve: &Curve<T>, salt: u32, floor: f32) -> Self {
        let keys = &curve.keys;
        if keys.iter().all(|key| key.value.min == key.value.max) {
            let is_straight = floor == 0.0
                && matches!(
                    keys[..],
                    [Key { at: 0.0, ease: Some(Easing::Linear), .. }, Key { at: 1.0, .. }]
                );
            let form = Form::Shared(Table::new(|t| {
                let (from, to, progress) = locate(keys, t);
                let eased = keys[from].ease.map_or(0.0, |ease| ease.apply(progress));
                T::draw(keys[from].value, 0, floor)
                    .lerp(T::draw(keys[to].value, 0, floor), eased)
                    .settle(floor)
            }));
            return Self { form, is_straight };
        }
        let table = |key: &Key<T>| match key.ease {
            Some(Easing::Linear) => None,
            ease => Some(Table::new(|t| ease.map_or(0.0, |ease| ease.apply(t)))),
        };
        let eases = keys.iter().map(table).collect();
        Self {
            form: Form::PerParticle { curve: curve.clone(), eases, salt, floor },
            is_straight: false,
        }
    }

    /// Its samples, if every particle follows the same ones.
    #[inline(always)]
    pub fn table(&self) -> Option<&[T; TABLE_STEPS + 1]> {
        if let Form::Shared(table) = &self.form { Some(&table.0) } else { None }
    }

    /// Whether its table is one straight line.
    #[inline(always)]
    pub fn is_straight(&self) -> bool {
        self.is_straight
    }

    /// The value at `t`, from 0 to 1, for the particle with this seed.
    #[inline(always)]
    pub fn at(&self, t: f32, seed: u32) -> T {
        match &self.form {
            Form::Shared(table) => table.at(t),
            Form::PerParticle { curve, eases, salt, floor } => {
                Self::own_value(curve, eases, random::salted(seed, *salt), *floor, t)
            }
        }
    }

    /// Writes it for the GPU, with this many numbers to a value.
    pub fn pack(&self, buffer: &mut BufferWriter, channels: usize) {
        let put = |buffer: &mut BufferWriter, value: &T| {
            (0..channels).for_each(|i| _ = buffer.put(value.channel(i)))
        };
        let base = buffer.reserve(1);
        match &self.form {
            Form::Shared(table) => table.0.iter().for_each(|value| put(buffer, value)),
            Form::PerParticle { curve, eases, salt, floor } => {
                buffer.0[base] = curve.keys.len() as u32;
                buffer.put(*salt).put(floor.max(f32::MIN));
                let mut ease_places = Vec::new();
                for key in &curve.keys {
                    ease_places.push(buffer.put(key.at).reserve(1));
                    [key.value.min, key.value.max].iter().for_each(|value| put(buffer, value));
                }
                for (place, ease) in ease_places.into_iter().zip(eases) {
                    if let Some(table) = ease {
                        buffer.point_here(place, base).0.extend(table.0.map(f32::to_bits));
                    }
                }
            }
        }
    }

    fn own_value(
        curve: &Curve<T>,
        eases: &[Option<Table<f32>>],
        seed: u32,
        floor: f32,
        t: f32,
    ) -> T {
        let (from, to, progress) = locate(&curve.keys, t);
        let eased = eases[from].as_ref().map_or(progress, |table| table.at(progress));
        let draw =
            |key: usize| T::draw(curve.keys[key].value, random::salted(seed, key as u32), floor);
        draw(from).lerp(draw(to), eased).settle(floor)
    }
}

/// The keys on either side of `t`, and how far it is from the first to the second.
#[inline]
fn locate<T>(keys: &[Key<T>], t: f32) -> (usize, usize, f32) {
    match keys.partition_point(|key| key.at <= t) {
        0 => (0, 0, 0.0),
        next if next == keys.len() => (next - 1, next - 1, 0.0),
        next => (next - 1, next, (t - keys[next - 1].at) / (keys[next].at - keys[next - 1].at)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_follows_every_easing() {
        for easing in Easing::all() {
            let track = Track::new(&Curve::new([2.0, 4.0]).ease(easing), 0, 0.0);
            for t in (0..=100).map(|step| step as f32 / 100.0) {
                let error = track.at(t, 0) - (2.0 + 2.0 * easing.apply(t));
                assert!(error.abs() < 0.03, "{easing:?} is off by {error} at {t}");
            }
        }
    }

    #[test]
    fn values_hold_outside_the_keys_and_between_steps() {
        let track = Track::new(&Curve::keys([(0.25, 1.0), (0.75, 3.0)]).stepped(), 0, 0.0);
        assert_eq!([0.0, 0.5, 0.8, 1.0].map(|t| track.at(t, 0)), [1.0, 1.0, 3.0, 3.0]);
    }

    #[test]
    fn ranged_keys_are_drawn_independently_and_joined_by_a_line() {
        let track = Track::new(&Curve::new([0.0..1.0, 0.0..1.0]), 7, 0.0);
        let mut covariance = 0.0;
        for seed in 0..4000 {
            let [start, middle, end] = [0.0, 0.5, 1.0].map(|t| track.at(t, seed));
            assert!((middle - (start + end) / 2.0).abs() < 1e-6);
            covariance += (start - 0.5) * (end - 0.5) / 4000.0;
        }
        assert!(covariance.abs() < 0.005, "{covariance}");
    }
}
