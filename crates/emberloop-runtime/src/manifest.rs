//! `emberloop.toml`: what a game is called, wherever it is installed.

use crate::Config;
use emberloop_core::text::{self, NotText};
use emberloop_core::{Error, Result};
use std::collections::BTreeMap;
use toml::{Spanned, Value};

/// The newest version of the format.
const FORMAT: i64 = 1;
const MAX_BYTES: usize = 1 << 20;
const FILE_NAME: &str = "emberloop.toml";
const LOOKALIKES: &str = "\u{a0}\u{3000}“”‘’＝＂";
const KEYS: [&str; 7] =
    ["format", "title", "id", "version", "icon", "orientation", "font_characters"];

/// A game project's `emberloop.toml`.
///
/// ```
/// let text = r#"
/// format = 1
/// title = "Ball"
/// id = "com.example.ball"
/// version = "1.0.0"
/// "#;
/// assert_eq!(emberloop::Manifest::parse(text)?.title, "Ball");
/// # Ok::<(), emberloop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Manifest {
    /// The name that players see.
    pub title: String,
    /// The name that systems know the game by, such as `com.example.ball`.
    pub id: String,
    /// The game's own version: major, minor and patch.
    pub version: [u32; 3],
    /// A square PNG within the asset folder.
    pub icon: Option<String>,
    /// How a phone is to be held.
    pub orientation: Orientation,
    /// Files and folders of the project. If there are any, a build cuts the fonts among the assets
    /// down to the characters in them.
    pub font_characters: Vec<String>,
}

/// How a phone is to be held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// The game turns with the phone.
    #[default]
    Any,
    /// Upright.
    Portrait,
    /// On its side.
    Landscape,
}

impl Manifest {
    /// Reads a manifest from a file's contents. An error names the line and the cause.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Self> {
        let text = decode(contents.as_ref())?;
        let mut fields = Fields::read(&text)?;
        // A newer file may have keys that this version has never heard of, so this comes first.
        fields.check_format()?;
        fields.check_keys()?;
        Ok(Self {
            title: fields.required("title", "a name of 1 to 100 characters", title)?,
            id: fields.required("id", ID_FORM, id)?,
            version: fields.required("version", "three numbers such as \"1.0.0\"", version)?,
            icon: fields.optional(
                "icon",
                "a .png in the asset folder, such as \"icon.png\"",
                icon,
            )?,
            orientation: fields
                .optional("orientation", "\"any\", \"portrait\" or \"landscape\"", orientation)?
                .unwrap_or_default(),
            font_characters: fields.paths("font_characters")?,
        })
    }
}

impl Config {
    /// As [`new`](Self::new), with the title, id, version and icon of a manifest's contents, which is usually
    /// `include_bytes!("../emberloop.toml")`. A mistake in it is reported when the game starts.
    pub fn from_manifest(contents: impl AsRef<[u8]>) -> Self {
        match Manifest::parse(contents) {
            Ok(manifest) => {
                let version = manifest.version.map(|number| number.to_string()).join(".");
                let config = Self::new(manifest.title).id(manifest.id).version(version);
                Self { icon: manifest.icon, ..config }
            }
            Err(error) => Self { error: Some(error), ..Self::new("") },
        }
    }
}

fn mistake(line: Option<usize>, cause: impl std::fmt::Display) -> Error {
    let place = line.map(|line| format!(":{line}")).unwrap_or_default();
    Error::new(format!("{FILE_NAME}{place}: {cause}"))
}

fn line_of(bytes: &[u8], offset: usize) -> usize {
    1 + bytes.iter().take(offset).filter(|byte| **byte == b'\n').count()
}

/// The text of a file in UTF-8, or in the UTF-16 that Windows tools write.
fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_BYTES {
        return Err(mistake(None, "the file is over the limit of 1 MiB"));
    }
    if emberloop_core::is_blank(bytes) {
        return Err(mistake(None, "the file is empty"));
    }
    text::decode(bytes).map_err(|error| mistake(Some(error.place.0 as usize), NotText::CAUSE))
}

/// The file's values with their lines, by key in lower case.
struct Fields(BTreeMap<String, (usize, Value)>);

impl Fields {
    fn read(text: &str) -> Result<Self> {
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text).map_err(|error| {
            let line = error.span().map(|span| line_of(text.as_bytes(), span.start));
            // Input methods and word processors put these in, and they look right.
            let suspect = line.and_then(|line| text.lines().nth(line - 1));
            match suspect.and_then(|line| line.chars().find(|c| LOOKALIKES.contains(*c))) {
                Some(found) => {
                    mistake(line, format!("{}; retype {found:?} in plain ASCII", error.message()))
                }
                None => mistake(line, error.message()),
            }
        })?;
        let breaks: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        let mut fields = BTreeMap::new();
        for (key, value) in table {
            let line = 1 + breaks.partition_point(|at| *at < key.span().start);
            if let Some((other, _)) = fields.insert(key.get_ref().to_lowercase(), (line, value)) {
                return Err(mistake(
                    Some(line.max(other)),
                    format!("`{}` is given twice", key.get_ref()),
                ));
            }
        }
        Ok(Self(fields))
    }

    fn check_format(&self) -> Result<()> {
        match self.0.get("format") {
            Some((_, Value::Integer(1..=FORMAT))) => Ok(()),
            Some((line, Value::Integer(newer))) if *newer > FORMAT => {
                let cause = format!(
                    "format {newer} needs a newer Emberloop; this one reads format {FORMAT}"
                );
                Err(mistake(Some(*line), cause))
            }
            Some((line, _)) => Err(mistake(
                Some(*line),
                format!("`format` must be the number {FORMAT}, with no quotes"),
            )),
            None => {
                self.check_keys()?;
                Err(mistake(
                    None,
                    format!("`format` is missing; start the file with `format = {FORMAT}`"),
                ))
            }
        }
    }

    fn check_keys(&self) -> Result<()> {
        let unknown = self.0.iter().filter(|(key, _)| !KEYS.contains(&key.as_str()));
        unknown.min_by_key(|(_, (line, _))| line).map_or(Ok(()), |(key, (line, _))| {
            Err(mistake(
                Some(*line),
                format!("`{key}` is not a key; the keys are {}", KEYS.join(", ")),
            ))
        })
    }

    fn optional<T>(
        &mut self,
        key: &str,
        form: &str,
        read: fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some((line, value)) = self.0.remove(key) else { return Ok(None) };
        let found = value
            .as_str()
            .map_or_else(|| "it is not in quotes".into(), |text| format!("it is {text:?}"));
        let read = value.as_str().map(str::trim).and_then(read);
        read.map(Some)
            .ok_or_else(|| mistake(Some(line), format!("`{key}` must be {form}, but {found}")))
    }

    /// One path or a list of them.
    fn paths(&mut self, key: &str) -> Result<Vec<String>> {
        let Some((line, value)) = self.0.remove(key) else { return Ok(Vec::new()) };
        let items = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
        let paths = items.iter().map(|item| Some(item.as_str()?.trim().replace('\\', "/")));
        paths.collect::<Option<_>>().ok_or_else(|| {
            mistake(Some(line), format!("`{key}` must list files or folders, such as [\"src\"]"))
        })
    }

    fn required<T>(&mut self, key: &str, form: &str, read: fn(&str) -> Option<T>) -> Result<T> {
        let missing = || mistake(None, format!("`{key}` is missing; it must be {form}"));
        self.optional(key, form, read)?.ok_or_else(missing)
    }
}

fn title(text: &str) -> Option<String> {
    ((1..=100).contains(&text.chars().count()) && !text.contains(char::is_control))
        .then(|| text.into())
}

const ID_FORM: &str = "three or more words of letters, digits and _ with dots between, each starting with a letter and not ending in _, such as \"com.example.ball\"";

fn id(text: &str) -> Option<String> {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.ends_with(|c: char| c.is_ascii_alphanumeric())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let valid = text.len() <= 128 && text.split('.').count() >= 3 && text.split('.').all(is_word);
    valid.then(|| text.into())
}

fn version(text: &str) -> Option<[u32; 3]> {
    text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn icon(text: &str) -> Option<String> {
    let path = text.replace('\\', "/");
    let inside = !path.contains(':') && path.split('/').all(|part| !["", ".."].contains(&part));
    (inside && path.to_lowercase().ends_with(".png")).then_some(path)
}

fn orientation(text: &str) -> Option<Orientation> {
    match text.to_lowercase().as_str() {
        "any" => Some(Orientation::Any),
        "portrait" => Some(Orientation::Portrait),
        "landscape" => Some(Orientation::Landscape),
        _ => None,
    }
}
