//! On-screen controls.

mod base;
mod button;
mod nine_slice;
mod slider;
mod stick;
mod style;
mod toggle;

pub use button::Button;
pub use nine_slice::NineSlice;
pub use slider::Slider;
pub use stick::Stick;
pub use style::WidgetStyle;
pub use toggle::Toggle;
