//! Which folder a game's save is in.
//!
//! It is the one of the game's id or, without one, of the title that the game had when it first
//! saved. An alias is a small file that leads there from another of its names.

use super::folder::{COPIES, replace};
use crate::Config;
use emberloop_core::StateHash;
use std::fs;
use std::path::{Path, PathBuf};

const ALIASES: &str = "emberloop-aliases";

/// A save's folder, and the aliases that are to lead to it.
pub struct Place {
    /// The folder.
    pub folder: PathBuf,
    aliases: Vec<PathBuf>,
}

impl From<PathBuf> for Place {
    fn from(folder: PathBuf) -> Self {
        Self { folder, aliases: Vec::new() }
    }
}

impl Place {
    /// Among the folders of every game, which are in `parent`.
    pub fn find(parent: &Path, config: &Config) -> Self {
        let alias = |name: &str| parent.join(ALIASES).join(folder_name(name));
        let has_save = |folder: &PathBuf| COPIES.iter().any(|copy| folder.join(copy).exists());
        let follow = |name: &str| {
            let target = fs::read_to_string(alias(name)).ok()?;
            (Path::new(&target).file_name()? == target.as_str()).then(|| parent.join(target))
        };
        let names = config.save_names();
        let own = parent.join(folder_name(config.name()));
        let mut candidates =
            [own.clone()].into_iter().chain(names.sought.iter().flat_map(|name| follow(name)));
        let folder = candidates.find(has_save).unwrap_or_else(|| own.clone());
        let kept = names.kept.iter().filter(|name| folder != own || **name != config.name());
        Self { aliases: kept.map(|name| alias(name)).collect(), folder }
    }

    /// Makes each alias lead to the folder. A failure costs nothing in this run, and the next tries again.
    pub(super) fn keep_aliases(&mut self) {
        let Some(target) = self.folder.file_name().and_then(|name| name.to_str()) else { return };
        for alias in self.aliases.drain(..) {
            if !fs::read_to_string(&alias).is_ok_and(|written| written == target) {
                let folder = alias.parent().map_or(Ok(()), fs::create_dir_all);
                if let Err(cause) = folder.and_then(|()| replace(&alias, target.as_bytes())) {
                    log::warn!("cannot write {}: {cause}", alias.display());
                }
            }
        }
    }
}

/// The name as one folder's on any system. One that had to be changed gets a hash, so that it stays
/// its own.
fn folder_name(name: &str) -> String {
    let is_plain = |letter: &char| letter.is_alphanumeric() || "-_. ".contains(*letter);
    let plain = String::from_iter(name.chars().filter(is_plain).take(60));
    match plain.trim_matches(['.', ' ']) {
        same if same == name && !same.is_empty() => plain,
        part => format!("{part}-{:08x}", name.state_hash() as u32),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::saves::folder::open;
    use emberloop_core::SaveChanges;

    /// Counts one more run in the save that it finds, and gives that count and the folder's name.
    fn run(parent: &Path, config: Config, program: &str) -> (usize, String) {
        let place = Place::find(parent, &Config { program: program.into(), ..config });
        let name = place.folder.file_name().unwrap().to_str().unwrap().to_owned();
        let mut save = open(place, 1);
        save.values.push((save.values.len().to_string(), "true".into()));
        let count = save.values.len();
        save.store.unwrap().write(SaveChanges { values: save.values, replaced: Vec::new() });
        (count, name)
    }

    #[test]
    fn a_game_keeps_its_save_through_each_change_of_name() {
        let parent = tempfile::tempdir().unwrap();
        let runs = [
            (Config::new("Ball"), "ball::Ball"),
            (Config::new("小球"), "ball::Ball"),
            (Config::new("Ball"), "ball::Ball"),
            (Config::new("小球"), "bounce::Game"),
            (Config::new("Bounce: 2"), "bounce::Game"),
            (Config::new("Bounce: 2").id("com.example.bounce"), "bounce::Game"),
            (Config::new("Other").id("com.example.bounce"), "other::Other"),
        ];
        for (before, (config, program)) in runs.into_iter().enumerate() {
            assert_eq!(run(parent.path(), config, program), (before + 1, "Ball".into()));
        }
    }

    #[test]
    fn other_games_have_their_own() {
        let parent = tempfile::tempdir().unwrap();
        let runs = [
            (Config::new("Ball"), "game::Ball", "Ball"),
            (Config::new("Snake"), "game::Snake", "Snake"),
            (Config::new("Ball").id("a.b.c"), "maze::Maze", "a.b.c"),
            (Config::new("Ball").id("a.b.d"), "maze::Maze", "a.b.d"),
        ];
        for (config, program, folder) in runs {
            assert_eq!(run(parent.path(), config, program), (1, folder.into()));
        }
    }
}
