//! A timeline as text.

use navwise_audit::waves::{SpanState, SpawnTimeline, Timeline, WaveTimeline};
use navwise_core::text::{escaped, printable};

use crate::output;

/// The characters of a bar, and of the name before it. A row fits 100 columns.
const BAR: usize = 48;
const NAME: usize = 26;
/// The most tanks that get a line each.
const MAX_TANKS: usize = 10;

pub(super) fn text(mission: &str, map: Option<&str>, timeline: &Timeline) -> String {
    let place = map.map_or("with no map, so its spawn points and relays are taken to exist".into(), |map| {
        format!("on {}, with no gate lost", printable(map))
    });
    let heading = format!("{} {place}. In this model {}.", printable(mission), timeline.players);
    let legend = SpanState::ALL.map(|state| format!("{} {}", symbol(state), state.label()));
    let legend = format!("{}\n{}   * support", legend[..4].join("   "), legend[4..].join("   "));
    let parts = [output::wrap(&heading, ""), legend].into_iter().chain(timeline.waves.iter().map(wave));
    parts.collect::<Vec<_>>().join("\n\n")
}

fn symbol(state: SpanState) -> char {
    match state {
        SpanState::Waiting => '.',
        SpanState::Delay => ':',
        SpanState::Spawning => '#',
        SpanState::MaxActive => 'M',
        SpanState::Slots => 'S',
        SpanState::Blocked => '!',
        SpanState::Alive => '=',
    }
}

/// Such as `2:05`.
fn clock(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn wave(wave: &WaveTimeline) -> String {
    let length = match wave.seconds {
        Some(seconds) => format!("takes {}", clock(seconds)),
        None => "does not end; `navwise audit` says why".into(),
    };
    let (end, most) =
        (clock(wave.shown_seconds), wave.alive.iter().map(|&(_, alive)| alive).max().unwrap_or(0));
    let mut lines = vec![
        format!("Wave {} {length}", wave.wave),
        format!(
            "{:NAME$} {:>5} {:>5} {:>5} {:>5} 0:00{end:>rest$}",
            "WaveSpawn",
            "Count",
            "First",
            "Last",
            "Done",
            rest = BAR - 4
        ),
    ];
    let step = wave.shown_seconds.max(1.0) / BAR as f64;
    lines.extend(wave.spawns.iter().map(|spawn| row(spawn, step)));
    lines.push(format!(
        "{:width$} {}",
        format!("Robots alive, up to {most}"),
        crowd(wave, step, most),
        width = NAME + 24
    ));
    if !wave.dead_air.is_empty() {
        let stretches = wave.dead_air.iter().map(|&(from, to)| format!("{} to {}", clock(from), clock(to)));
        let total: f64 = wave.dead_air.iter().map(|(from, to)| to - from).sum();
        let shown = stretches.take(8).collect::<Vec<_>>().join(", ");
        let more = if wave.dead_air.len() > 8 { " and more" } else { "" };
        lines.push(output::wrap(&format!("Dead air for {total:.0} s: {shown}{more}."), ""));
    }
    for tank in wave.tanks.iter().take(MAX_TANKS) {
        let destroyed =
            tank.destroyed.map_or(String::new(), |time| format!(", is destroyed at {}", clock(time)));
        let arrival = tank.at_hatch.map_or(String::new(), |time| {
            let is_too_late = tank.destroyed.is_none_or(|destroyed| destroyed > time);
            format!(
                ", and {} the hatch at {}",
                if is_too_late { "REACHES" } else { "would reach" },
                clock(time)
            )
        });
        lines.push(format!(
            "Tank \"{}\" spawns at {}{destroyed}{arrival}.",
            printable(&tank.name),
            clock(tank.spawned)
        ));
    }
    if wave.tanks.len() > MAX_TANKS {
        lines.push(format!("--json has all {} tanks.", wave.tanks.len()));
    }
    lines.extend(wave.assumed.iter().map(|sentence| output::wrap(&escaped(sentence), "")));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn row(spawn: &SpawnTimeline, step: f64) -> String {
    let own = if spawn.name.is_empty() { format!("line {}", spawn.line) } else { spawn.name.clone() };
    let robots =
        if spawn.robots.is_empty() { "(timer)" } else { spawn.robots.trim_start_matches("T_TFBot_") };
    let name = escaped(&format!("{}{own} {robots}", if spawn.support { "*" } else { "" }));
    let name: String = name.chars().take(NAME).collect();
    let [first, last, done] =
        [spawn.first, spawn.last, spawn.done].map(|time| time.map_or("-".into(), clock));
    let mut times = [[0.0; SpanState::ALL.len()]; BAR];
    for span in &spawn.spans {
        for (cell, times) in times.iter_mut().enumerate().skip((span.from / step) as usize) {
            let overlap = span.to.min((cell + 1) as f64 * step) - span.from.max(cell as f64 * step);
            if overlap <= 0.0 {
                break;
            }
            times[span.state as usize] += overlap;
        }
    }
    // Each cell shows its longest state. The first robot is always shown, however short its spawning is.
    let longest = |times: [f64; 7]| {
        let states = SpanState::ALL.into_iter().zip(times).filter(|&(_, time)| time > 0.0);
        states.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(' ', |(state, _)| symbol(state))
    };
    let mut bar = times.map(longest);
    if let Some(first) = spawn.first {
        bar[((first / step) as usize).min(BAR - 1)] = symbol(SpanState::Spawning);
    }
    format!("{name:NAME$} {:>5} {first:>5} {last:>5} {done:>5} {}", spawn.count, String::from_iter(bar))
}

/// The most that are alive in each cell, as a bar's height.
fn crowd(wave: &WaveTimeline, step: f64, most: u32) -> String {
    const HEIGHTS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let (mut changes, mut alive) = (wave.alive.iter().peekable(), 0);
    let cells = (1..=BAR).map(|cell| {
        let mut peak = alive;
        while let Some(&(_, count)) = changes.next_if(|(time, _)| *time < cell as f64 * step) {
            (alive, peak) = (count, peak.max(count));
        }
        HEIGHTS[(peak * 8).div_ceil(most.max(1)) as usize]
    });
    cells.collect()
}
