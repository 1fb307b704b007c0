//! The usual easing curves.

use crate::StateHash;
use crate::math::{self, FRAC_PI_2, TAU};

macro_rules! easings {
    ($($into:ident $out:ident $both:ident $label:literal => $curve:expr;)*) => {
        /// How a change speeds up and slows down. `In` starts slowly and `Out` ends slowly.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StateHash)]
        #[non_exhaustive]
        pub enum Easing {
            /// A constant speed.
            #[default]
            Linear,
            $(
                #[doc = concat!("The ", $label, " curve at the start.")] $into,
                #[doc = concat!("The ", $label, " curve at the end.")] $out,
                #[doc = concat!("The ", $label, " curve at both ends.")] $both,
            )*
        }

        impl Easing {
            const NAMED: &[(Self, &str)] = &[
                (Self::Linear, "linear"),
                $(
                    (Self::$into, concat!($label, "-in")),
                    (Self::$out, concat!($label, "-out")),
                    (Self::$both, concat!($label, "-in-out")),
                )*
            ];

            fn inside(self, t: f32) -> f32 {
                match self {
                    Self::Linear => t,
                    $(
                        Self::$into => ($curve)(t),
                        Self::$out => 1.0 - ($curve)(1.0 - t),
                        Self::$both if t < 0.5 => ($curve)(2.0 * t) / 2.0,
                        Self::$both => 1.0 - ($curve)(2.0 - 2.0 * t) / 2.0,
                    )*
                }
            }
        }
    };
}

easings! {
    SineIn SineOut SineInOut "sine" => |t: f32| 1.0 - math::cos(t * FRAC_PI_2);
    QuadIn QuadOut QuadInOut "quad" => |t: f32| t * t;
    CubicIn CubicOut CubicInOut "cubic" => |t: f32| t * t * t;
    QuartIn QuartOut QuartInOut "quart" => |t: f32| (t * t) * (t * t);
    ExpoIn ExpoOut ExpoInOut "expo" => exponential;
    CircIn CircOut CircInOut "circ" => |t: f32| 1.0 - (1.0 - t * t).sqrt();
    // 1.70158 makes the curve overshoot by a tenth.
    BackIn BackOut BackInOut "back" => |t: f32| t * t * (t + 1.70158 * (t - 1.0));
    ElasticIn ElasticOut ElasticInOut "elastic"
        => |t: f32| exponential(t) * math::cos((1.0 - t) * TAU / 0.3);
    BounceIn BounceOut BounceInOut "bounce" => bounce;
}

/// Doubles ten times, shifted so that it starts at exactly 0.
fn exponential(t: f32) -> f32 {
    (math::pow(2.0, 10.0 * t) - 1.0) / 1023.0
}

/// Parabolic hops under one gravity, each twice as long as the last, ending at the top of one.
fn bounce(t: f32) -> f32 {
    let time = t * 2.75;
    let hops = [(0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1.0)];
    let height = |(apex, half): (f32, f32)| half * half - (time - apex) * (time - apex);
    hops.map(height).into_iter().fold(0.0, f32::max)
}

impl Easing {
    /// The eased progress at `t`, which is clamped to 0..=1. Back and elastic curves overshoot.
    pub fn apply(self, t: f32) -> f32 {
        if t >= 1.0 {
            1.0
        } else if t > 0.0 {
            self.inside(t)
        } else {
            0.0
        }
    }

    /// Every easing.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMED.iter().map(|&(easing, _)| easing)
    }

    /// Its name in files, such as `quad-in-out`.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_runs_from_zero_to_one_without_a_jump() {
        for easing in Easing::all() {
            let values: Vec<_> = (0..=10_000).map(|i| easing.apply(i as f32 / 10_000.0)).collect();
            assert_eq!((values[0], values[10_000]), (0.0, 1.0));
            assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{easing:?}");
        }
    }

    #[test]
    fn names_and_values_belong_to_their_curve() {
        assert_eq!(Easing::QuadInOut.name(), "quad-in-out");
        assert_eq!(Easing::QuadOut.apply(0.5), 0.75);
    }
}
