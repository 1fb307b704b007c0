//! What the commands write costs the user nothing.

use crate::effect::{PEX, SPARKS, with_file};
use crate::{emberloop, emberloop_in};
use std::fs;

const TEXTURE: &str = "fx/art/火花.png";

#[test]
fn no_output_replaces_an_input() {
    let untouched = with_file(SPARKS, "inspect fx/sparks.toml");
    for (options, cause) in [
        ("--out fx/art/火花.png", "the run reads that file"),
        ("--out fx/../fx/art/火花.png", "the run reads that file"),
        ("--headless --record fx/art/火花.png", "is not a replay"),
        ("--headless --record fx/sparks.toml", "is not a replay"),
    ] {
        let run = with_file(SPARKS, &format!("effect fx/sparks.toml --seconds 86400 {options}"));
        let run = run.failed(1, cause);
        assert!(
            [TEXTURE, "fx/sparks.toml"].iter().all(|name| run.file(name) == untouched.file(name))
        );
    }

    let run = with_file(&SPARKS.replace("火花", "000000"), "--version");
    fs::write(run.folder.path().join("fx/art/000000.png"), untouched.file(TEXTURE)).unwrap();
    let run = emberloop_in(run.folder, "effect fx/sparks.toml --frames fx/art");
    assert_eq!(run.failed(1, "the run reads").file("fx/art/000000.png"), untouched.file(TEXTURE));
}

#[test]
fn a_run_replaces_the_outputs_of_the_one_before() {
    let options = "--fps 2 --size 30x50 --frames f --out a.png --record a.replay";
    let first = emberloop(&format!("demo ball --seconds 4 {options}")).succeeded();
    let frames = first.folder.path().join("f");
    fs::remove_file(frames.join("000005.png")).unwrap();
    ["202401.png", "notes.txt"]
        .iter()
        .for_each(|name| fs::write(frames.join(name), "mine").unwrap());
    let replay = first.file("a.replay");
    let second =
        emberloop_in(first.folder, &format!("demo ball --seconds 0.5 {options}")).succeeded();
    let mut names =
        Vec::from_iter(frames.read_dir().unwrap().map(|entry| entry.unwrap().file_name()));
    names.sort();
    assert_eq!(names, ["000000.png", "000001.png", "202401.png", "notes.txt"]);
    assert!(
        second.file("a.replay") != replay && second.file("a.png") == second.file("f/000001.png")
    );
}

#[test]
fn convert_replaces_its_own_work_and_other_work_only_when_told() {
    const CONVERT: &str = "convert fx/sparks.toml --out out.toml";
    let run = with_file(PEX, CONVERT).succeeded();
    fs::write(run.folder.path().join("fx/sparks.toml"), PEX.replace("90", "70")).unwrap();
    let first = run.file("out.toml");
    let mut run = emberloop_in(run.folder, CONVERT).succeeded();
    let second = String::from_utf8(run.file("out.toml")).unwrap();
    assert_ne!(second.as_bytes(), first);
    for edited in [second.replace("70", "71"), format!("{second}drag = 1\n"), SPARKS.into()] {
        fs::write(run.folder.path().join("out.toml"), &edited).unwrap();
        run = emberloop_in(run.folder, CONVERT).failed(1, "out.toml is there already");
        assert_eq!(run.file("out.toml"), edited.as_bytes());
    }
    let forced = emberloop_in(run.folder, &format!("{CONVERT} --force")).succeeded();
    assert_eq!(forced.file("out.toml"), second.as_bytes());
}
