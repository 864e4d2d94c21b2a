//! A mission whose waves are run, with no map and on the demo.
#![no_main]

use std::sync::LazyLock;

use navwise_audit::waves::{MissionAudit, Timeline};
use navwise_core::Settings;
use navwise_maps::{Choice, Map, Mission, Players, demo};

static DEMO: LazyLock<Map> = LazyLock::new(|| demo().build("mvm_demo").unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(mission) = Mission::from_bytes(data) else { return };
    assert_eq!(
        MissionAudit::without_map(&mission, None, Players::default()).waves.len(),
        mission.waves.len()
    );
    for wave in Timeline::new(&mission, None, Players::KillTime(3.0)).unwrap().waves {
        for spawn in wave.spawns {
            assert!(spawn.first <= spawn.last && spawn.last.is_none_or(|last| last <= wave.shown_seconds));
            assert!(spawn.spans.windows(2).all(|pair| pair[0].to == pair[1].from));
        }
    }
    let mut map = DEMO.clone();
    mission.add_entities(&mut map);
    if let Ok(play) = map.play(Some(&mission), &Choice::default()) {
        let _ = MissionAudit::new(&play, &Settings::default(), &mission, Players::default());
    }
});
