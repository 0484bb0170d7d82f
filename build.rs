//! Rebuilds the crate when a built-in pack or its keys change.

fn main() {
    println!("cargo::rerun-if-changed=packs");
    println!("cargo::rerun-if-changed=keys");
}
