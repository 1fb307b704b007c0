use super::*;
use emberloop::{Headless, HeadlessOptions, testing};

#[test]
fn good_play_beats_the_saved_score() -> emberloop::Result<()> {
    let mut run = Headless::start(app(), HeadlessOptions::new().autoplay(true).saved("best", 50))?;
    run.advance(30.0)?;
    let game = run.game::<Bricks>();
    assert!(game.score > 50 && game.lives == 3);
    assert_eq!(run.saves().get("best"), Some(game.score));
    Ok(())
}

#[test]
fn play_goes_on_when_the_phone_is_turned() -> emberloop::Result<()> {
    let mut run = Headless::start(app(), HeadlessOptions::new().autoplay(true))?;
    for (width, height) in [(844, 390), (390, 844), (400, 300)] {
        let before = run.game::<Bricks>().score;
        run.resize(width, height);
        run.advance(15.0)?;
        let Bricks { world, score, lives, .. } = run.game();
        assert!(*score > before && *lives == 3, "{width}x{height}: {score}, {lives} lives");
        assert!(world.all::<Brick>().all(|(id, _)| run.safe_area().contains(world[id].position)));
    }
    Ok(())
}

#[test]
fn it_is_repeatable_and_nothing_breaks_it() -> emberloop::Result<()> {
    testing::assert_repeatable(app, 10.0);
    testing::RandomPlayer::new(1).play(app(), 120.0)?;
    Ok(())
}

#[test]
fn the_tutorial_quotes_this_game() {
    let lines = |text: &str| Vec::from_iter(text.lines().map(str::trim)).join("\n");
    let source = lines(concat!(include_str!("lib.rs"), include_str!("tests.rs")));
    let samples =
        Vec::from_iter(include_str!("../../../docs/tutorial.md").split("```rust\n").skip(1));
    assert!(samples.len() > 5);
    for sample in samples.iter().filter_map(|sample| sample.split("```").next()) {
        assert!(source.contains(&lines(sample)), "{sample}");
    }
}
