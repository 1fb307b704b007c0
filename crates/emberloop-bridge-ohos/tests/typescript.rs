//! The script's writer of commands is made from their definitions.

/// `EMBERLOOP_UPDATE_GOLDEN=1 cargo test -p emberloop-bridge-ohos` writes it again.
#[test]
fn the_checked_in_writer_matches_the_definitions() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../packages/ohos/src/commands.ts");
    let source = emberloop_bridge_ohos::commands::typescript();
    if std::env::var_os("EMBERLOOP_UPDATE_GOLDEN").is_some() {
        std::fs::write(path, &source).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap().replace('\r', "") == source, "{path} is stale");
}
