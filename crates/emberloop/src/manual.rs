//! Compiles the samples in the manual as doctests.

macro_rules! pages {
    ($($name:ident = $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../docs/", $file))]
        mod $name {}
    )*};
}

pages! {
    canvas = "canvas.md",
    input = "input.md",
    layers = "layers.md",
    particles = "particles.md",
    projects = "projects.md",
    text = "text.md",
    the_loop = "loop.md",
    tools = "tools.md",
}
