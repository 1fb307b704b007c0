//! Scenes and the controls on them.

mod button;
mod nine_slice;
mod scenes;
mod slider;
mod stick;
mod style;
mod toggle;
mod transition;
mod widget;

pub use button::Button;
pub use nine_slice::NineSlice;
pub use scenes::{Next, Scene, Scenes};
pub use slider::Slider;
pub use stick::Stick;
pub use style::WidgetStyle;
pub use toggle::Toggle;
pub use transition::Transition;
