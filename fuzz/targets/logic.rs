//! Entities as text, whose logic is run through all its stages on the demo's mesh.
#![no_main]

use std::sync::LazyLock;

use navwise_core::Settings;
use navwise_maps::{Choice, Map, demo, read_map_bytes};

static DEMO: LazyLock<Map> = LazyLock::new(|| demo().build("mvm_demo").unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok((entities, _)) = read_map_bytes(data) else { return };
    let mut map = Map { entities: entities.list, ..DEMO.clone() };
    // Text gives a brush entity its shape only through planes, which mutations seldom keep whole.
    for entity in map.entities.iter_mut().filter(|entity| entity.bounds.is_none()) {
        entity.set("maxs", "64 64 128");
    }
    let stages = map.play(None, &Choice::default()).unwrap().stages;
    assert!(!stages.is_empty());
    let mut run = stages[stages.len() - 1].state.run().clone();
    for (index, entity) in map.entities.iter().enumerate().take(8) {
        entity.outputs.iter().take(4).for_each(|output| _ = run.fire_output(index, &output.event));
        let _ = run.fire_in_order(std::slice::from_ref(&entity.name));
        run.could_enable(index);
    }
    run.settle();
    let played = run.state();
    assert!(played.blocks().is_sorted() && played.blocks().iter().all(|block| played.is_blocked(block.area)));
    assert!(run.tank_tracks().iter().all(|track| !track.nodes.is_empty()));
    let _ = played.world(&Settings::default());
});
