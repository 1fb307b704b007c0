//! Names the module, which ArkTS finds by its library's name: `libemberloop.so`.

fn main() {
    println!("cargo::rustc-env=NAPI_BUILD_TARGET_NAME=emberloop");
}
