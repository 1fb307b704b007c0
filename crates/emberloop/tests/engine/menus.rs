//! A layout in a whole run: the same state with any fonts, and in a replay.

use emberloop::{App, Headless, HeadlessOptions, prelude::*, ui::*};

#[derive(StateHash)]
struct Form(Ui);

impl Game for Form {
    fn update(&mut self, tick: &mut Tick) {
        self.0.update(tick);
        if self.0.changed("name") {
            let greeting = format!("[b]{}[/b]，你好", Label::escape(self.0["name"].text()));
            self.0["greeting"].set_text(greeting.repeat(3));
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.0.draw(canvas, frame);
    }
}

fn app() -> App {
    App::new(Config::new("Form").size(300, 500), |_| {
        let rows =
            Node::list(10_000, 48.0, |n| Button::new(format!("第 {n} 关 Уровень")).id(("row", n)));
        let form = Node::column()
            .child(TextField::new("").id("name"))
            .child(Label::rich("").id("greeting"));
        Ok(Form(Ui::new(form.child(rows.id("rows")))))
    })
}

fn play(options: HeadlessOptions) -> Headless {
    let mut run = Headless::start(app(), options.record(true)).unwrap();
    run.tap((100.0, 24.0)).unwrap();
    run.input().compose("xiao'ming");
    run.advance_ticks(2).unwrap();
    run.input()
        .type_text("小明 Иван مرحبا 🎮!")
        .press(Key::Backspace)
        .release(Key::Backspace)
        .press(Key::Enter);
    run.advance_ticks(2).unwrap();
    run.drag((150.0, 450.0), (150.0, 250.0), 0.1).unwrap();
    run.input().gamepad(0, &[Key::PadDown], [Vec2::ZERO; 2]);
    run.advance_ticks(60).unwrap();
    run
}

#[test]
fn a_layout_of_measured_text_is_the_same_whatever_fonts_the_device_has() {
    let [mut with, mut without] =
        [true, false].map(|fonts| play(HeadlessOptions::new().system_fonts(fonts)));
    let ui = &with.game::<Form>().0;
    assert_eq!(ui["name"].text(), "小明 Иван مرحبا 🎮");
    assert!(ui["greeting"].rect().height > 40.0 && ui["rows"].scroll_offset() > 200.0);
    assert_eq!(with.state_hash(), without.state_hash());
    if std::env::var_os("CI").is_some() {
        assert!(with.screenshot() != without.screenshot(), "the system has no Chinese font");
    }

    let replay = with.recording().unwrap();
    let elsewhere = HeadlessOptions::new().system_fonts(false).size(900, 700).fps(37.0);
    let mut again = Headless::start(app(), elsewhere.replay(&replay)).unwrap();
    again.finish_replay().unwrap();
    assert_eq!(again.state_hash(), with.state_hash());
}

#[test]
fn a_test_taps_a_button_by_its_words_and_saves_the_picture() {
    let mut run = Headless::start(app(), HeadlessOptions::new()).unwrap();
    run.tap_text("第 2 关 Уровень").unwrap();
    assert!(run.game::<Form>().0.clicked(("row", 2)));
    let error = run.tap_text("Play").unwrap_err().to_string();
    assert!(error.contains("nothing says \"Play\"") && error.contains("第 0 关"), "{error}");

    let folder = tempfile::tempdir().unwrap();
    run.save_screenshot(folder.path().join("form.png")).unwrap();
    let saved = Image::decode(&std::fs::read(folder.path().join("form.png")).unwrap()).unwrap();
    assert_eq!(saved.width(), 300);
    let error = run.save_screenshot(folder.path().join("no/form.png")).unwrap_err().to_string();
    assert!(error.contains("no/form.png"), "{error}");
}
