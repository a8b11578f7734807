//! Tells the crate whether it is being optimised, which decides its fastest kernel, and whether its
//! tests have the testkit, which is not published.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    println!("cargo::rustc-check-cfg=cfg(testkit)");
    if std::path::Path::new("../testkit").exists() {
        println!("cargo::rustc-cfg=testkit");
    }
}
