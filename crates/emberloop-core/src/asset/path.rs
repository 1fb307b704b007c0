//! Paths that stay inside the asset folder and mean the same on every host.

/// A file that has the names of its folder's files, one on a line, for hosts that cannot list a
/// folder. A build writes it where it is needed, and a folder on disk answers as if it were there.
pub const FOLDER_LISTING: &str = "emberloop-files.txt";

/// The path of `name` as seen from `folder`, with `/` between parts and no `.` or `..`.
pub(super) fn resolve(folder: &str, name: &str) -> Result<String, &'static str> {
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return Err("an asset's path must be relative to the asset folder");
    }
    if name.contains(char::is_control) {
        return Err("an asset's path cannot contain control characters");
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or("the path leads out of the asset folder")?,
            _ => parts.push(part),
        }
    }
    if parts.is_empty() { Err("the path names no file") } else { Ok(parts.join("/")) }
}

/// The path within the asset folder of what the file at `from` calls `name`, or why there is none.
pub fn resolve_path(from: &str, name: &str) -> Result<String, &'static str> {
    resolve(folder_of(from), name)
}

pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
