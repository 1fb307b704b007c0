//! Compiles the samples in the manual as doctests.

macro_rules! pages {
    ($($name:ident = $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../docs/", $file))]
        mod $name {}
    )*};
}

#[cfg(feature = "http")]
pages! {
    http = "http.md",
}

pages! {
    animation = "animation.md",
    canvas = "canvas.md",
    effects = "effects.md",
    gestures = "gestures.md",
    import = "import.md",
    input = "input.md",
    layers = "layers.md",
    maps = "maps.md",
    menus = "menus.md",
    messages = "messages.md",
    particles = "particles.md",
    physics = "physics.md",
    projects = "projects.md",
    readme = "../README.md",
    readme_in_chinese = "../README.zh-CN.md",
    replays = "replays.md",
    saves = "saves.md",
    screens = "screens.md",
    sound = "sound.md",
    standalone = "standalone.md",
    testing = "testing.md",
    text = "text.md",
    the_loop = "loop.md",
    tools = "tools.md",
    world = "world.md",
}
