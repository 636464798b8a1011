//! Fetches the pages, steps and snapshots that the tool carries. They belong to the package `raysteps`,
//! and a packed copy of this one cannot reach outside its own folder.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    raysteps::files::write_into(std::env::var_os("OUT_DIR").expect("Cargo sets it").as_ref())
}
