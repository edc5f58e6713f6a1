//! Turns on the tests that need rcssserver when `RCSSSERVER` names its binary.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(rcssserver)");
    println!("cargo::rerun-if-env-changed=RCSSSERVER");
    if std::env::var_os("RCSSSERVER").is_some_and(|path| !path.is_empty()) {
        println!("cargo::rustc-cfg=rcssserver");
    }
}
