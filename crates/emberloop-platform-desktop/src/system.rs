//! What winit does not say about each window system.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

fn handle(window: &Window) -> Option<RawWindowHandle> {
    window.window_handle().ok().map(|handle| handle.as_raw())
}

/// Only Wayland tells a program that draws with the processor when to draw.
pub(super) fn has_vsync(window: &Window) -> bool {
    matches!(handle(window), Some(RawWindowHandle::Wayland(_)))
}

#[cfg(feature = "text-entry")]
pub(super) fn is_x11(window: &Window) -> bool {
    matches!(handle(window), Some(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)))
}

pub(super) use platform::{MapWatcher, check_display};

#[cfg(target_os = "linux")]
mod platform {
    use super::{RawWindowHandle, Window, handle};
    use x11rb::protocol::xproto::{ConnectionExt, MapState};
    use x11rb::rust_connection::RustConnection;

    /// Finds what is missing before winit does, since it panics without these libraries.
    pub fn check_display() -> Result<(), String> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
        if wayland && !cfg!(feature = "wayland") && !is_set("DISPLAY") {
            return Err(
                "DISPLAY is not set, and the game was built without the `wayland` feature".into()
            );
        }
        let wayland = wayland && cfg!(feature = "wayland");
        if !wayland && !is_set("DISPLAY") {
            return Err("neither DISPLAY nor WAYLAND_DISPLAY is set".into());
        }
        if xkbcommon_dl::xkbcommon_option().is_none() {
            return Err("the system library libxkbcommon is not installed".into());
        }
        if !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            return Err("the system library libxkbcommon-x11 is not installed".into());
        }
        Ok(())
    }

    /// Tells whether the window is on screen at all. On X11, winit has no event for a window that
    /// is minimised or on another workspace, so the server is asked.
    pub struct MapWatcher(Option<(RustConnection, u32)>);

    impl MapWatcher {
        pub fn new(window: &Window) -> Self {
            let id = match handle(window) {
                Some(RawWindowHandle::Xlib(handle)) => u32::try_from(handle.window).ok(),
                Some(RawWindowHandle::Xcb(handle)) => Some(handle.window.get()),
                _ => None,
            };
            Self(id.and_then(|id| Some((RustConnection::connect(None).ok()?.0, id))))
        }

        pub fn is_mapped(&self, window: &Window) -> bool {
            let state = self.0.as_ref().and_then(|(connection, id)| {
                Some(connection.get_window_attributes(*id).ok()?.reply().ok()?.map_state)
            });
            state.is_none_or(|state| state == MapState::VIEWABLE)
                && window.is_minimized() != Some(true)
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use super::Window;

    pub fn check_display() -> Result<(), String> {
        Ok(())
    }

    /// Elsewhere, a minimised window is announced as occluded or as having no size.
    pub struct MapWatcher;

    impl MapWatcher {
        pub fn new(_: &Window) -> Self {
            Self
        }

        pub fn is_mapped(&self, _: &Window) -> bool {
            true
        }
    }
}
