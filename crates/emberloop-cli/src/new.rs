//! `emberloop new`: starts a game project.

use crate::print;
use emberloop::{Error, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// Words that cargo or Rust would not take as a library's name.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core crate deps do \
    dyn else emberloop enum examples extern false final fn for gen if impl in incremental let loop macro match mod \
    move mut override priv proc_macro pub ref return self static std struct super test trait true try type typeof \
    unsafe unsized use virtual where while yield";

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make, whose name becomes the game's. One that exists must be empty
    dir: PathBuf,
    /// A checkout of Emberloop, or its git URL [default: where this command was built from]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    engine: Option<String>,
}

pub fn run(Args { dir, engine }: Args) -> Result<()> {
    let failure =
        |cause: std::io::Error| Error::new(format!("cannot write {}: {cause}", dir.display()));
    let engine = engine.map_or_else(|| Ok(own_source()), |given| given_source(&given))?;
    fs::create_dir_all(&dir).map_err(failure)?;
    if fs::read_dir(&dir).map_err(failure)?.flatten().any(|entry| entry.file_name() != ".git") {
        return Err(Error::new(format!("{} is not empty", dir.display())));
    }
    let name = fs::canonicalize(&dir)
        .map_err(failure)?
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let title = String::from_iter(name.chars().filter(|letter| !letter.is_control()).take(100));
    let package = package_name(&name);
    let (library, title) = (
        package.replace('-', "_"),
        quoted(if title.trim().is_empty() { &package } else { &title }),
    );
    // The user's own text goes in last, so that nothing in it is taken for a blank.
    let files = [
        (
            "Cargo.toml",
            include_str!("../template/Cargo.toml.in")
                .replace("{{package}}", &package)
                .replace("{{engine}}", &engine)
                .into(),
        ),
        (
            "emberloop.toml",
            include_str!("../template/emberloop.toml")
                .replace("{{library}}", &library)
                .replace("{{title}}", &title)
                .into(),
        ),
        (".gitignore", b"/target\n/dist\n*.actual.png\n*.difference.png\n".to_vec()),
        ("src/lib.rs", include_bytes!("../template/lib.rs").into()),
        (
            "src/main.rs",
            include_str!("../template/main.rs.in").replace("{{library}}", &library).into(),
        ),
        ("assets/icon.png", include_bytes!("../template/icon.png").into()),
    ];
    ["src", "assets"]
        .iter()
        .try_for_each(|folder| fs::create_dir(dir.join(folder)))
        .map_err(failure)?;
    files
        .iter()
        .try_for_each(|(name, contents)| fs::write(dir.join(name), contents))
        .map_err(failure)?;
    print(format!(
        "Made {}. In it, `cargo run` plays the game and `cargo test` tests it.",
        dir.display()
    ))
}

/// As a TOML string.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

fn package_name(folder: &str) -> String {
    let words = folder
        .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty());
    let mut name = Vec::from_iter(words).join("-").to_lowercase();
    name.truncate(60);
    // The game's id ends in it, and must end in a letter or a digit.
    name.truncate(name.trim_end_matches(['-', '_']).len());
    match name.starts_with(|first: char| first.is_ascii_alphabetic())
        && !RESERVED.split_whitespace().any(|word| word == name.replace('-', "_"))
    {
        true => name,
        false if name.is_empty() => "game".into(),
        false => format!("game-{name}"),
    }
}

/// The keys of the dependency on an engine that the user has named.
fn given_source(given: &str) -> Result<String> {
    if given.contains("://") {
        return Ok(format!("git = {}", quoted(given)));
    }
    // Cargo wants a URL where git also takes `user@host:path`.
    if let Some((host, path)) = given.split_once(':').filter(|(host, _)| host.contains('@')) {
        return Ok(format!("git = {}", quoted(&format!("ssh://{host}/{path}"))));
    }
    let mut places = [Path::new(given).join("crates/emberloop"), given.into()].into_iter();
    places.find_map(|folder| path_source(&folder)).ok_or_else(|| {
        Error::new(format!("{given} is neither a checkout of Emberloop nor a git URL"))
    })
}

fn path_source(folder: &Path) -> Option<String> {
    fs::read_to_string(folder.join("Cargo.toml"))
        .ok()?
        .lines()
        .find(|line| line.trim() == "name = \"emberloop\"")?;
    let path = fs::canonicalize(folder).ok()?;
    Some(format!("path = {}", quoted(path.to_str()?.trim_start_matches(r"\\?\"))))
}

fn own_source() -> String {
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR"));
    let beside = || path_source(&built_in.with_file_name("emberloop"));
    git_source(built_in)
        .or_else(beside)
        .unwrap_or_else(|| format!("version = {}", quoted(env!("CARGO_PKG_VERSION"))))
}

/// `cargo install --git` builds in `git/checkouts/NAME/REVISION`, and `git/db/NAME` knows the URL.
fn git_source(built_in: &Path) -> Option<String> {
    let [revision, name, checkouts] = [2, 3, 4].map(|steps| built_in.ancestors().nth(steps));
    let database =
        checkouts.filter(|folder| folder.ends_with("git/checkouts"))?.with_file_name("db");
    let fetched = fs::read_to_string(database.join(name?.file_name()?).join("FETCH_HEAD")).ok()?;
    let origin = fetched.lines().next()?.rsplit('\t').next()?;
    let url = origin.rsplit_once(" of ").map_or(origin, |(_, url)| url);
    Some(format!("git = {}, rev = {}", quoted(url), quoted(revision?.file_name()?.to_str()?)))
}
