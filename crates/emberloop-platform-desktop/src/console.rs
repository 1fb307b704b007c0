//! Only on Windows can a program lack a standard error to be heard on.

/// Writes to the terminal that started the program, as it does already.
pub fn attach() {}

/// Would show the message in a box if standard error led nowhere.
pub fn show_if_unheard(_title: &str, _message: &str) {}
