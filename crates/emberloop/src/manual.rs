//! Compiles the samples in the manual as doctests.

macro_rules! pages {
    ($($name:ident = $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../docs/", $file))]
        mod $name {}
    )*};
}

pages! {
    input = "input.md",
    the_loop = "loop.md",
    particles = "particles.md",
    projects = "projects.md",
    tools = "tools.md",
}
