//! `cargo xtask api`: the public API as text, so that no change to it passes unseen.
//!
//! It is read from the pages of `cargo doc`, which is the one stable tool that follows the
//! re-exports of the internal crates.

use crate::process::{output, repository};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

const LISTING: &str = "crates/emberloop/api.txt";

pub fn run(update: bool) -> Result<()> {
    let cargo = |arguments: &str| {
        output(
            Command::new("cargo")
                .args(arguments.split(' '))
                .current_dir(repository())
                .stderr(Stdio::inherit()),
        )
    };
    // With the tools named too, it reuses what a check of the whole workspace has left.
    cargo(
        "doc --locked --no-deps --lib -p emberloop -p emberloop-runtime -p emberloop-cli -p xtask \
         --features xtask/bench",
    )?;
    let metadata: serde_json::Value =
        serde_json::from_slice(&cargo("metadata --no-deps --format-version 1")?)?;
    let pages = Path::new(metadata["target_directory"].as_str().context("no target folder")?)
        .join("doc/emberloop");
    let mut lines = BTreeSet::new();
    for link in between(&fs::read_to_string(pages.join("all.html"))?, "<li><a href=\"", "\"")
        .filter(|link| !link.starts_with('#'))
    {
        let (module, file) = link.rsplit_once('/').unwrap_or(("", link));
        let name = format!("{module}::{}", file.split('.').nth(1).unwrap_or(file));
        let most = match &*name {
            // Each of these is listed whole under its own module.
            _ if module.starts_with("prelude") => 1,
            // The vectors are glam's, and their methods are its to keep.
            "::Vec2" | "::Vec3" => 2,
            _ => usize::MAX,
        };
        lines.extend(
            signatures(&fs::read_to_string(pages.join(link))?)
                .take(most)
                .map(|line| format!("{}: {line}", name.trim_start_matches(':'))),
        );
    }
    let path = repository().join(LISTING);
    if update {
        return Ok(fs::write(
            path,
            String::from_iter(lines.iter().map(|line| format!("{line}\n"))),
        )?);
    }
    let listed = BTreeSet::from_iter(fs::read_to_string(path)?.lines().map(String::from));
    listed.difference(&lines).for_each(|line| println!("- {line}"));
    lines.difference(&listed).for_each(|line| println!("+ {line}"));
    ensure!(
        listed == lines,
        "the API differs from {LISTING}. A line that is gone may break a game; if all is meant, run with --update"
    );
    println!("ok  the API is as its {} lines list it", lines.len());
    Ok(())
}

fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

/// An item's declaration, its own methods, and the traits that it has.
fn signatures(page: &str) -> impl Iterator<Item = String> {
    let before = |marks: &[&str]| {
        &page[..marks.iter().filter_map(|mark| page.find(mark)).min().unwrap_or(page.len())]
    };
    let own = before(&[
        "<h2 id=\"deref-methods",
        "<h2 id=\"trait-implementations",
        "<h2 id=\"synthetic",
        "<h2 id=\"foreign-impls",
        "<h2 id=\"implementors",
    ]);
    let declaration = between(page, "<pre class=\"rust item-decl\">", "</pre>")
        // A trait stays whole, since its commas are between its methods' parameters.
        .flat_map(|text| {
            text.splitn(if text.contains("pub trait ") { 1 } else { usize::MAX }, ",\n")
        });
    let methods = between(own, "<h4 class=\"code-header\">", "</h4>");
    let traits = between(
        before(&["<h2 id=\"blanket-implementations"]),
        "<h3 class=\"code-header\">",
        "</h3>",
    );
    // The compiler's own markers come and go with its version.
    let is_ours = |line: &String| {
        !["Freeze", "Unpin", "StructuralPartialEq", "UnwindSafe"]
            .iter()
            .any(|marker| line.contains(marker))
    };
    declaration
        .chain(methods)
        .chain(traits)
        .map(plain)
        .filter(move |line| line.len() > 1 && is_ours(line))
}

fn plain(html: &str) -> String {
    let html = html.split("<summary").enumerate().map(|(index, part)| {
        if index == 0 { part } else { part.split_once("</summary>").map_or(part, |(_, rest)| rest) }
    });
    let html = format!(">{}", String::from_iter(html).replace("<div", " <div"));
    let text = String::from_iter(html.split('<').filter_map(|part| Some(part.split_once('>')?.1)));
    let text = [("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&amp;", "&"), ("ⓘ", "")]
        .iter()
        .fold(text, |text, (from, to)| text.replace(from, to));
    Vec::from_iter(text.split_whitespace()).join(" ").replace("( ", "(").replace(", )", ")")
}
