//! Hands a link to the user's browser or mail program. No command line is made of it.

/// Opens an address that the engine has checked, without waiting. A failure is logged.
pub fn open_link(url: String) {
    open(url).unwrap_or_else(warn);
}

fn warn(cause: String) {
    log::warn!("a link is not opened: {cause}");
}

fn in_background(work: impl FnOnce() -> Result<(), String> + Send + 'static) -> Result<(), String> {
    let thread = std::thread::Builder::new().name("link".into());
    thread.spawn(|| work().unwrap_or_else(warn)).map(drop).map_err(|error| error.to_string())
}

#[cfg(not(windows))]
fn open(url: String) -> Result<(), String> {
    use std::process::{Command, Stdio};
    let program = if cfg!(target_os = "macos") { "/usr/bin/open" } else { "xdg-open" };
    let mut command = Command::new(program);
    // A browser outlives the game, and must not hold its output open.
    command.arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().map_err(|error| format!("cannot run {program}: {error}"))?;
    in_background(move || match child.wait() {
        Ok(status) if !status.success() => Err(format!("{program} ended with {status}")),
        _ => Ok(()),
    })
}

#[cfg(windows)]
fn open(url: String) -> Result<(), String> {
    in_background(move || shell_execute(&url))
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "these are the bindings to ole32 and shell32")]
fn shell_execute(url: &str) -> Result<(), String> {
    use std::ffi::c_void;
    use std::ptr::null;
    const APARTMENT_THREADED_WITHOUT_DDE: u32 = 0x2 | 0x4;
    const SHOW_NORMAL: i32 = 1;

    #[link(name = "ole32")]
    unsafe extern "system" {
        fn CoInitializeEx(reserved: *const c_void, mode: u32) -> i32;
    }
    #[link(name = "shell32")]
    unsafe extern "system" {
        fn ShellExecuteW(
            owner: *const c_void,
            verb: *const u16,
            file: *const u16,
            parameters: *const u16,
            folder: *const u16,
            show: i32,
        ) -> isize;
    }
    let [verb, url] = ["open", url].map(|text| Vec::from_iter(text.encode_utf16().chain([0])));
    // SAFETY: both texts end in a zero and outlive the call, and the other pointers may be null.
    let code = unsafe {
        CoInitializeEx(null(), APARTMENT_THREADED_WITHOUT_DDE);
        ShellExecuteW(null(), verb.as_ptr(), url.as_ptr(), null(), null(), SHOW_NORMAL)
    };
    (code > 32).then_some(()).ok_or_else(|| format!("Windows refused it with code {code}"))
}
