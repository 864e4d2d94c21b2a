//! Generates the C header. `scripts/generate` copies it to `include/navwise.h`, and a test compares the two.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let config = cbindgen::Config::from_file("cbindgen.toml")?;
    let header = std::path::Path::new(&std::env::var("OUT_DIR")?).join("navwise.h");
    match cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate() {
        Ok(bindings) => drop(bindings.write_to_file(header)),
        // The compiler reports a syntax error far better.
        Err(cbindgen::Error::ParseSyntaxError { .. }) => std::fs::write(header, "")?,
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
