//! `emberloop build ohos`, with no SDK. `cargo xtask e2e ohos` checks and plays what it makes.

use crate::{Outcome, emberloop, emberloop_in};
use emberloop::{Color, Image, vec2};
use serde_json::Value;

/// Builds a new game in `folder`, with other bytes for its icon if there are any.
fn build(folder: &str, icon: Option<Vec<u8>>, options: &str) -> Outcome {
    let made = emberloop(&format!("new {folder}")).succeeded();
    if let Some(icon) = icon {
        std::fs::write(made.folder.path().join(folder).join("assets/icon.png"), icon).unwrap();
    }
    emberloop_in(made.folder, &format!("build ohos {folder} --project-only {options}"))
}

/// The background and the foreground, found as the system would.
fn layers(built: &Outcome) -> [Image; 2] {
    let file = |path: &str| built.file(&format!("game/dist/ohos/{path}"));
    let json = |bytes: Vec<u8>| serde_json::from_slice::<Value>(&bytes).unwrap();
    let media = |name: &Value, extension| {
        let name = name.as_str().unwrap().strip_prefix("$media:").unwrap();
        file(&format!("AppScope/resources/base/media/{name}.{extension}"))
    };
    let icon = &json(file("AppScope/app.json5"))["app"]["icon"];
    let ability = &json(file("entry/src/main/module.json5"))["module"]["abilities"][0];
    assert_eq!(ability["icon"], *icon);
    assert_eq!(Image::decode(&media(&ability["startWindowIcon"], "png")).unwrap().width(), 256);
    let layered = json(media(icon, "json"));
    let layers = ["background", "foreground"]
        .map(|layer| Image::decode(&media(&layered["layered-image"][layer], "png")).unwrap());
    assert_eq!(layers.each_ref().map(Image::size), [vec2(1024.0, 1024.0); 2]);
    layers
}

#[test]
fn the_icon_has_two_layers_of_1024_pixels() {
    let [background, shape] = layers(&build("game", None, "").succeeded());
    assert_eq!([background.pixel(0, 0)[3], shape.pixel(100, 512)[3]], [255, 0]);
    assert_eq!(shape.pixel(512, 512)[3], 255);

    let blue = Image::from_fn(64, 64, |_, _| Color::hex(0x0040ff)).unwrap();
    for layer in layers(&build("game", Some(blue.encode_png().unwrap()), "").succeeded()) {
        assert_eq!([layer.pixel(0, 0), layer.pixel(1023, 1023)], [[0, 64, 255, 255]; 2]);
    }
}

#[test]
fn an_icon_that_is_no_picture_is_named() {
    build("game", Some(b"text".into()), "").failed(1, "cannot read the icon icon.png");
}

#[test]
fn a_path_that_hvigor_refuses_is_pointed_out() {
    for (folder, options, name) in [("打砖块", "", "打砖块"), ("game", "--out a+b/ohos", "a+b")]
    {
        let built = build(folder, None, options);
        assert!(
            built.stderr.contains(&format!("refuses the folder name \"{name}\"")),
            "{}",
            built.stderr
        );
        assert!(built.code == Some(0) && built.stdout.contains("--out"), "{}", built.stdout);
    }
    let built = build("打砖块", None, "--out my-game_1.0(@home)").succeeded();
    assert!(built.stdout.contains("open it in DevEco Studio"));
}

#[test]
fn only_a_game_with_the_http_feature_asks_for_the_network() {
    for (options, count) in [("", 0), ("--features emberloop/http", 1)] {
        let module = build("game", None, options)
            .succeeded()
            .file("game/dist/ohos/entry/src/main/module.json5");
        let module: Value = serde_json::from_slice(&module).unwrap();
        let asked = module["module"]["requestPermissions"].as_array().unwrap().iter();
        assert_eq!(asked.filter(|it| it["name"] == "ohos.permission.INTERNET").count(), count);
    }
}
