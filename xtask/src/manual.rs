//! The samples in the manual that are not Rust, which its doctests cannot reach.

use crate::process::repository;
use anyhow::{Context, Result, ensure};

/// The blocks of one language in a page, by its path in the repository. It must have some.
pub fn samples(page: &str, language: &str) -> Result<Vec<String>> {
    let text = std::fs::read_to_string(repository().join(page)).with_context(|| page.to_owned())?;
    let start = format!("```{language}\n");
    let blocks = text.split(&start).skip(1).filter_map(|rest| rest.split("```").next());
    let blocks = Vec::from_iter(blocks.map(String::from));
    ensure!(!blocks.is_empty(), "{page} has no {language}");
    Ok(blocks)
}

/// The samples of a package's READMEs and of the front pages, which are either all ArkTS or none.
pub fn package_samples(package: &str, is_arkts: bool) -> Result<Vec<String>> {
    let mut all = Vec::new();
    for name in ["README.md", "README.zh-CN.md"] {
        all.extend(samples(&format!("packages/{package}/{name}"), "ts")?);
        let front = samples(name, "ts")?.into_iter();
        all.extend(front.filter(|code| code.contains("@Component") == is_arkts));
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::samples;
    use emberloop::{App, Headless, HeadlessOptions, Manifest, Strings, prelude::*};

    #[derive(StateHash)]
    struct Purse(String);

    impl Game for Purse {
        fn update(&mut self, _: &mut Tick) {}
        fn draw(&self, _: &mut Canvas, _: &Frame) {}
    }

    #[test]
    fn the_presets_that_are_said_to_end_do() {
        let (_, rest) =
            include_str!("../../docs/particles.md").split_once("by themselves:").unwrap();
        let (listed, _) = rest.split_once('.').unwrap();
        for name in presets::names() {
            let effect: Effect = presets::source(name).unwrap().parse().unwrap();
            let mut system = ParticleSystem::new(&effect, (0.0, 0.0));
            let mut timestep = emberloop::particles::Timestep::new(0.1, 1);
            (0..150).for_each(|_| system.step(&mut timestep));
            assert_eq!(system.is_finished(), listed.contains(&format!("`{name}`")), "{name}");
        }
    }

    #[test]
    fn the_manifest_the_save_and_the_string_table_open() {
        let first = |page, language| samples(page, language).unwrap().remove(0);
        let manifest = first("docs/projects.md", "toml") + &first("docs/text.md", "toml");
        assert_eq!(Manifest::parse(manifest).unwrap().font_characters.len(), 2);

        let (folder, table) = (tempfile::tempdir().unwrap(), first("docs/text.md", "ftl"));
        std::fs::write(folder.path().join("save.json"), first("docs/saves.md", "json")).unwrap();
        let app = App::new(Config::new("Purse").save_version(3), move |setup| {
            let strings = Strings::from_sources(setup, &[("en", &table)])?;
            Ok(Purse(strings.format("coins", &[("who", &"Ann"), ("count", &2)])))
        });
        let run = Headless::start(app, HeadlessOptions::new().save_folder(folder.path())).unwrap();
        assert_eq!(run.saves().get("best"), Some(1200));
        assert_eq!(run.game::<Purse>().0, "Ann has 2 coins");
    }
}
