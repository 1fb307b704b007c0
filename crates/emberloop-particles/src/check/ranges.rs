//! The limit of each kind of setting.
//!
//! Written by `cargo xtask schema` from crates/emberloop-particles/schema. Edit that.

use super::Limit;

pub const ACCELERATION: Limit = Limit::new(-1000000.0, 1000000.0, " pixels a second squared");
pub const ANGLE: Limit = Limit::new(-1000000.0, 1000000.0, " degrees");
pub const CHANNEL: Limit = Limit::new(-10.0, 10.0, " in each channel");
pub const COLORS: Limit = Limit::new(1.0, 1024.0, " colours");
pub const COORDINATE: Limit = Limit::new(-10000000.0, 10000000.0, " pixels");
pub const DENSITY: Limit = Limit::new(0.0, 1000.0, " particles a pixel");
pub const EMITTERS: Limit = Limit::new(1.0, 256.0, " emitters");
pub const EXTENT: Limit = Limit::new(0.001, 1000000.0, " pixels");
pub const FACTOR: Limit = Limit::new(0.0, 10000.0, "");
pub const FRACTION: Limit = Limit::new(0.0, 1.0, "");
pub const FRAMES: Limit = Limit::new(1.0, 4096.0, " frames");
pub const FREQUENCY: Limit = Limit::new(0.0, 1000.0, " a second");
pub const INTERVAL: Limit = Limit::new(0.001, 3600.0, " seconds");
pub const KEYS: Limit = Limit::new(1.0, 1024.0, " values");
pub const LENGTH: Limit = Limit::new(0.0, 1000000.0, " pixels");
pub const LIST: Limit = Limit::new(0.0, 256.0, " entries");
pub const OPENING: Limit = Limit::new(0.0, 360.0, " degrees");
pub const OUTLINE: Limit = Limit::new(3.0, 65536.0, " points");
pub const PARTICLES: Limit = Limit::new(0.0, 16000000.0, " particles");
pub const PATH: Limit = Limit::new(2.0, 65536.0, " points");
pub const PREWARM: Limit = Limit::new(0.0, 600.0, " seconds");
pub const RATE: Limit = Limit::new(0.0, 10000000.0, " particles a second");
pub const SPEED: Limit = Limit::new(0.0, 1000000.0, " pixels a second");
pub const TIME: Limit = Limit::new(0.0, 3600.0, " seconds");
pub const TIMES: Limit = Limit::new(0.0, 10000000.0, "");
