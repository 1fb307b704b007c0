//! The files of a site.

use super::module::Module;
use crate::build::output::Output;
use crate::build::project::{Project, files_in};
use emberloop::{Result, StateHash, encode_url_component};
use std::path::Path;

const SCRIPTS: &str = concat!(
    include_str!("../../../web/loading.js"),
    include_str!("../../../web/output.js"),
    include_str!("../../../web/journal.js"),
    include_str!("../../../web/player.js"),
    include_str!("../../../web/substitute.js"),
    include_str!("../../../web/notch.js"),
    include_str!("../../../web/canvas.js"),
    include_str!("../../../web/keyboard.js"),
    include_str!("../../../web/input.js"),
    include_str!("../../../web/gamepads.js"),
    include_str!("../../../web/device.js"),
    include_str!("../../../web/speaker.js"),
    include_str!("../../../web/storage.js"),
    include_str!("../../../web/mount.js"),
);
/// For a game whose bindings have the first, the second as well.
const HTTP: [&str; 2] = ["take_http_requests(", include_str!("../../../web/http.js")];
/// For a game whose wasm has the first, as it does if it can make a text field, the second as well.
const FIELD: (&[u8], &str) = (
    b"emberloop:field.js",
    concat!(include_str!("../../../web/field.js"), include_str!("../../../web/field-place.js")),
);

pub struct Site(Output);

impl Site {
    /// The game's assets, and whatever it has in its `web` folder.
    pub fn gather(project: &Project, out: &Path) -> Result<Self> {
        let mut output = Output::new(out, project)?;
        for (name, contents) in project.assets()? {
            output.add(format!("assets/{name}"), contents);
        }
        for (name, path) in files_in(&project.root.join("web"))? {
            output.add(name, path);
        }
        project.icon()?;
        Ok(Self(output))
    }

    pub fn add_game(&mut self, project: &Project, Module { wasm, bindings }: Module) {
        let http = if bindings.contains(HTTP[0]) { HTTP[1] } else { "" };
        let has_field = wasm.windows(FIELD.0.len()).any(|bytes| bytes == FIELD.0);
        let scripts = [SCRIPTS, http, if has_field { FIELD.1 } else { "" }].concat();
        // A new name for each build keeps a cached wasm from meeting another build's script.
        let version = format!("{:08x}", (&wasm, &scripts).state_hash() as u32);
        let (name, bytes) = (format!("game-{version}.wasm"), wasm.len());
        let [bindings, scripts] = [&*bindings, &scripts].map(without_comments);
        let script = format!(
            "// Written by `emberloop build web`. The API is described in emberloop.d.ts.\n\
             const WASM = {{ url: new URL(\"{name}\", import.meta.url), bytes: {bytes}, script: import.meta.url }};\n\
             function bind(notePanic) {{\n{bindings}\nreturn wasm_bindgen;\n}}\n{scripts}\nexport {{ mount }};\n"
        );
        self.0.add(name, wasm);
        self.0.add("emberloop.js", script);
        self.0.add("emberloop.d.ts", include_str!("../../../web/emberloop.d.ts").to_owned());
        if !self.0.has("index.html") {
            self.0.add(
                "index.html",
                page(&project.manifest.title, project.manifest.icon.as_deref(), &version),
            );
        }
    }

    pub fn write(self) -> Result<()> {
        self.0.write()
    }
}

/// Leaves out the comments that have lines to themselves, which are a third of a script gzipped.
fn without_comments(script: &str) -> String {
    let (mut kept, mut rest) = (String::new(), script);
    while let Some(line) = rest.split_inclusive('\n').next() {
        let code = line.trim_start();
        if code.starts_with("/*")
            && let Some((_, after)) = rest.split_once("*/")
        {
            rest = after.strip_prefix('\n').unwrap_or(after);
            continue;
        }
        if !code.starts_with("//") {
            kept += line;
        }
        rest = &rest[line.len()..];
    }
    kept
}

fn page(title: &str, icon: Option<&str>, version: &str) -> String {
    let in_html = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(letter)),
        _ => letter.into(),
    };
    let icon = icon.map_or("data:,".into(), |path| {
        format!("assets/{}", Vec::from_iter(path.split('/').map(encode_url_component)).join("/"))
    });
    // The title goes in last, so that nothing in it is taken for a blank to fill.
    include_str!("../../../web/index.html")
        .replace("{{icon}}", &icon)
        .replace("{{version}}", version)
        .replace("{{title}}", &title.chars().map(in_html).collect::<String>())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_comments_that_begin_a_line_are_left_out() {
        let script = "// a\n/**\n * b\n */\nf('//', x\n  * y);\n  /** @type {T} */ (z).g(); // c";
        assert_eq!(super::without_comments(script), "f('//', x\n  * y);\n (z).g(); // c");
    }

    #[test]
    fn a_title_and_an_icon_stay_text() {
        let page = super::page("</title><b \"{{icon}}\"> & 星", Some("图 \"1\".png"), "0");
        assert!(
            page.contains("<title>&#60;/title&#62;&#60;b &#34;{{icon}}&#34;&#62; &#38; 星</title>")
        );
        assert!(page.contains("href=\"assets/%E5%9B%BE%20%221%22.png\"") && !page.contains("<b "));
    }
}
