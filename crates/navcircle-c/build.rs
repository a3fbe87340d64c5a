//! Names the shared library, so that programs find it wherever it is installed or shipped.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let flag = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android" | "freebsd") => "-soname,libnavcircle_c.so",
        Ok("macos" | "ios") => "-install_name,@rpath/libnavcircle_c.dylib",
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib=-Wl,{flag}");
}
