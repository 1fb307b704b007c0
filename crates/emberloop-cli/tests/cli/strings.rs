//! `inspect` on a string table.

use super::{Outcome, emberloop_in};
use serde_json::json;

fn inspect(source: &str, options: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("zh.ftl"), source).unwrap();
    emberloop_in(folder, &format!("inspect zh.ftl {options}"))
}

#[test]
fn a_table_is_described_or_its_mistake_is_placed() {
    let source = "# 注\n-it = 你\nhello = { -it }{ $name }{ \"\\u597d\" }\n";
    assert!(inspect(source, "").succeeded().stdout.ends_with("\n   hello $name\n"));
    assert_eq!(
        inspect(source, "--json").succeeded().stats(),
        json!({
            "kind": "strings", "messages": [{ "key": "hello", "variables": ["name"] }],
            "characters": "你好", "warnings": [],
        })
    );
    inspect("a = 1\nb = { $n", "").failed(1, "zh.ftl: line 2, column 9: a `{` before this");
}

#[test]
fn a_line_that_its_indent_has_made_text_is_reported() {
    let source = "a = x = 1\n b = 2\n \u{3000}你好\nc = { $n ->\n *[other] x\n \t[two] y\n}\n";
    assert_eq!(
        inspect(source, "--json").stats()["warnings"],
        json!([
            "line 2, column 2: `b` is indented, so it is text of the message above and no key",
            "line 6, column 2: indent with plain spaces, not a tab",
        ])
    );
}
