//! On-screen controls.

pub(crate) mod base;
pub(crate) mod button;
mod nine_slice;
pub(crate) mod skin;
mod slider;
mod stick;
mod style;
mod toggle;

pub use button::Button;
pub use nine_slice::NineSlice;
pub(crate) use skin::Skin;
pub use slider::Slider;
pub use stick::Stick;
pub use style::WidgetStyle;
pub use toggle::Toggle;
