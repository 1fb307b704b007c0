//! `emberloop new`. `cargo xtask e2e install` builds what it makes.

use crate::{emberloop, emberloop_in};
use emberloop::Manifest;

#[test]
fn any_folder_name_gives_a_valid_project() {
    for (folder, package) in [
        ("Star_Catcher", "star_catcher"),
        ("打砖块", "game"),
        ("draft_", "draft"),
        ("2048", "game-2048"),
        ("test", "game-test"),
        ("a\"{{library}}", "a-library"),
    ] {
        let made = emberloop(&format!("new {folder}")).succeeded();
        assert_eq!(
            Manifest::parse(made.file(&format!("{folder}/emberloop.toml"))).unwrap().title,
            folder
        );
        let cargo = String::from_utf8(made.file(&format!("{folder}/Cargo.toml"))).unwrap();
        assert!(
            cargo.contains(&format!("name = \"{package}\""))
                && cargo.contains("emberloop = { path = "),
            "{cargo}"
        );
        let main = String::from_utf8(made.file(&format!("{folder}/src/main.rs"))).unwrap();
        assert!(main.contains("windows_subsystem = \"windows\"") && !main.contains("{{"), "{main}");
    }
}

#[test]
fn the_engine_is_a_checkout_or_a_url_and_nothing_is_written_over() {
    let made = emberloop("new game --engine git@example.com:us/emberloop.git").succeeded();
    assert!(
        String::from_utf8_lossy(&made.file("game/Cargo.toml"))
            .contains("{ git = \"ssh://git@example.com/us/emberloop.git\", ")
    );
    emberloop_in(made.folder, "new game").failed(1, "game is not empty");
    assert_eq!(
        emberloop("new game --engine nowhere").failed(1, "nowhere is neither").file_count(),
        0
    );
}
