//! Tells the crate whether its tests have the testkit, which is not published.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(testkit)");
    if std::path::Path::new("../testkit").exists() {
        println!("cargo::rustc-cfg=testkit");
    }
}
