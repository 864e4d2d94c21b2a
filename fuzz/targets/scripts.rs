//! Text as a mission's VScript and as its Lua. A backtick stands for a quote, as in a mission.
#![no_main]

use navwise_audit::waves::MissionAudit;
use navwise_maps::{Mission, Players};

libfuzzer_sys::fuzz_target!(|code: &str| {
    let code = code.replace('"', "`");
    let text = format!(
        "x {{ LuaScript \"{code}\" Wave {{ StartWaveOutput {{ Target BigNet Action RunScriptCode Param \"{code}\" }}
         WaveSpawn {{ Name a StartDisabled 1 }} }} }}"
    );
    if let Ok(mission) = Mission::from_bytes(text.as_bytes()) {
        assert_eq!(MissionAudit::without_map(&mission, None, Players::default()).waves.len(), 1);
    }
});
