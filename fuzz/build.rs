//! Compiles the C ABI's driver with a list of every call that takes a world, so that no new one is left out.

/// These end the world under test, or write files.
const LEFT_OUT: [&str; 3] =
    ["navwise_world_destroy", "navwise_recording_start", "navwise_journal_set_folder"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../include/navwise.h");
    println!("cargo::rerun-if-changed=targets/abi.cpp");
    let (header, out) = (std::fs::read_to_string("../include/navwise.h")?, std::env::var("OUT_DIR")?);
    let calls = header
        .lines()
        .filter_map(|line| line.strip_prefix("NavwiseStatus ")?.split_once("(NavwiseWorld world"));
    let calls: String = calls
        .filter(|(name, _)| !LEFT_OUT.contains(name))
        .map(|(name, _)| format!("CALL({name})\n"))
        .collect();
    std::fs::write(format!("{out}/calls.inc"), calls)?;
    let mut build = cc::Build::new();
    build.cpp(true).std("c++20").warnings_into_errors(true).includes([&out, "../include", "../tests/c"]);
    build.file("targets/abi.cpp").try_compile("abi_driver")?;
    Ok(())
}
