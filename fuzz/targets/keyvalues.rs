//! Text, as a settings file, a mission, and a `.vmf` or entity dump.
#![no_main]

use navwise_core::{SettingsFile, World};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(file) = SettingsFile::parse(data) {
        World::default().set_settings(file.resolve("mvm_demo", "mvm_demo_expert", &[]).unwrap()).unwrap();
    }
    let _ = navwise_maps::Mission::from_bytes(data);
    let _ = navwise_maps::read_map_bytes(data);
});
