//! A Windows program with no console window of its own can still be heard.

#![expect(unsafe_code, reason = "these are the bindings to kernel32 and user32")]

use std::ffi::c_void;
use std::os::windows::io::AsRawHandle;

const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
const MB_ICONERROR: u32 = 0x10;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
}

#[link(name = "user32")]
unsafe extern "system" {
    fn MessageBoxW(owner: *mut c_void, text: *const u16, caption: *const u16, kind: u32) -> i32;
}

fn is_heard() -> bool {
    !std::io::stderr().as_raw_handle().is_null()
}

/// Writes to the terminal that started the program, if one did.
pub fn attach() {
    if !is_heard() {
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
}

/// Shows the message in a box if standard error leads nowhere.
pub fn show_if_unheard(title: &str, message: &str) {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().chain([0]));
    if !is_heard() {
        let (message, title) = (wide(message), wide(title));
        // SAFETY: both texts end in a zero and outlive the call, and a box may have no owner.
        unsafe {
            MessageBoxW(std::ptr::null_mut(), message.as_ptr(), title.as_ptr(), MB_ICONERROR)
        };
    }
}
