//! What `emberloop edit` refuses before it serves. `cargo xtask e2e editor` tries the rest.

use super::emberloop_in;
use tempfile::TempDir;

#[test]
fn it_names_what_it_cannot_edit() {
    for (file, cause) in [
        ("none.plist", "none.plist: there is no such file, and a new one must end in .toml"),
        ("none/a.toml", "none/a.toml: there is no such folder"),
        (".", "it is not a file"),
        ("gbk.toml", "gbk.toml: line 2, column 3: this is not UTF-8"),
        ("cut.pex", "cut.pex: line 1"),
        ("new.toml", ". does not hold the editor"),
    ] {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("gbk.toml"), b"format = 1\n# \xbb\xf0").unwrap();
        std::fs::write(folder.path().join("cut.pex"), "<particleEmitterConfig><a b").unwrap();
        let outcome = emberloop_in(folder, &format!("edit {file} --no-open --site ."));
        assert_eq!(outcome.failed(1, cause).file_count(), 2);
    }
}
