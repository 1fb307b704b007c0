//! Compiles the samples in the manual as doctests.

macro_rules! pages {
    ($($name:ident = $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../docs/", $file))]
        mod $name {}
    )*};
}

pages! {
    animation = "animation.md",
    canvas = "canvas.md",
    gestures = "gestures.md",
    input = "input.md",
    layers = "layers.md",
    particles = "particles.md",
    physics = "physics.md",
    projects = "projects.md",
    readme = "../README.md",
    readme_in_chinese = "../README.zh-CN.md",
    screens = "screens.md",
    text = "text.md",
    the_loop = "loop.md",
    tools = "tools.md",
    world = "world.md",
}
