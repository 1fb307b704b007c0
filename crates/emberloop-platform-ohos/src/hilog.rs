//! The system's log, which also hears of panics.

use crate::{c_text, guarded};
use emberloop_platform::Logger;
use ohos_sys::hilog::{LogLevel, LogType, OH_LOG_Print};
use std::cell::RefCell;

thread_local! {
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Sends the library's log and its panics to hilog.
pub fn install() {
    install_for("the library");
}

/// `subject` is what is said to have panicked.
pub(crate) fn install_for(subject: &'static str) {
    static LOGGER: Logger = Logger(write_to_hilog);
    LOGGER.install();
    std::panic::set_hook(Box::new(move |panic| {
        log::error!("{subject} {panic}");
        let _ = LAST_PANIC.try_with(|last| last.replace(format!("{subject} {panic}")));
    }));
}

/// Runs `work`, and gives the message of a panic in it, which has been logged.
pub fn catch_panic<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    guarded(work).ok_or_else(|| LAST_PANIC.take())
}

fn write_to_hilog(level: log::Level, mut text: &str) {
    const DOMAIN: u32 = 0xe3b0;
    /// The system cuts a record at 4,095 bytes, of which a trace's id can take some.
    const RECORD_BYTES: usize = 4000;
    let level = match level {
        log::Level::Error => LogLevel::LOG_ERROR,
        log::Level::Warn => LogLevel::LOG_WARN,
        _ => LogLevel::LOG_INFO,
    };
    while !text.is_empty() {
        let cut = (1..=RECORD_BYTES).rev().find_map(|end| text.split_at_checked(end));
        let (record, rest) = cut.unwrap_or((text, ""));
        let (tag, format, record) = (c"emberloop", c"%{public}s", c_text(record));
        // SAFETY: the format takes one C string, and all three outlive the call.
        unsafe {
            OH_LOG_Print(
                LogType::LOG_APP,
                level,
                DOMAIN,
                tag.as_ptr(),
                format.as_ptr(),
                record.as_ptr(),
            )
        };
        text = rest;
    }
}
