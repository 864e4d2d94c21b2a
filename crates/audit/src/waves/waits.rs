//! WaveSpawns that never start, because what they wait for never happens.

use navwise_maps::{Progress, Support};

use super::play::{MissionPlay, WavePlay};
use super::{Ending, quoted, spawn_label};
use crate::words::listed;
use crate::{Finding, Rule, Severity};

const DROP_WAIT: &str = "Remove or change its WaitForAllSpawned or WaitForAllDead.";

pub(super) fn check(play: &MissionPlay, wave: &WavePlay, found: &mut Vec<Finding>) -> Ending {
    let (spawns, waits) = (&wave.wave.spawns, wave.wave.waits());
    let progress = wave.wave.play(&mut wave.run().clone(), |_, _| true);
    // The game leaves waiting WaveSpawns out when it asks whether all are done. So the wave goes on only while
    // endless support runs, and that support stops only when the waiting ones are done.
    let (ending, result) = match progress.contains(&Progress::Spawning) {
        true => (Ending::Never, "cannot end"),
        false => (Ending::Early, "ends without some of its robots"),
    };
    let mut worst = Ending::Ends;
    let mut report = |index: usize, is_needed: bool, cause: String, fix: &str| {
        let (number, label) = (wave.number, spawn_label(&spawns[index]));
        let (severity, message) = if !is_needed {
            (Severity::Warning, format!("In wave {number}, {label} never starts: {cause}."))
        } else if play.mission.is_reversed && ending == Ending::Never {
            worst = worst.max(Ending::Conditional);
            let message =
                format!("Wave {number} ends only by ReverseWinConditions: {label} never starts, as {cause}.");
            (Severity::Note, message)
        } else {
            worst = worst.max(ending);
            (Severity::Error, format!("Wave {number} {result}: {label} never starts, as {cause}."))
        };
        found.push(
            Finding::new(Rule::WAVE_NEVER_STARTS, severity, message, fix).of_spawn(wave, &spawns[index]),
        );
    };
    for (index, waits) in waits.iter().enumerate() {
        let mut awaited = waits.iter().map(|&(on, _)| on);
        if let Some(support) = awaited.find(|&on| progress[on] == Progress::Spawning) {
            debug_assert_eq!(spawns[support].support, Support::Endless);
            let cause = format!("it waits for {}, which is endless support", spawn_label(&spawns[support]));
            report(
                index,
                wave.is_needed[index],
                cause,
                "Give that one `Support Limited`, or wait for another.",
            );
        }
    }
    for cycle in cycles(&waits, &progress) {
        let names = cycle[1..].iter().map(|&index| quoted(&spawns[index].name));
        let cause = match cycle.len() {
            1 => "it waits for its own name".into(),
            _ => format!("it waits for itself in a cycle through {}", listed(names)),
        };
        report(cycle[0], cycle.iter().any(|&index| wave.is_needed[index]), cause, DROP_WAIT);
    }
    for (index, awaited) in overtaken(&waits, &progress).filter(|&(index, _)| wave.is_needed[index]) {
        let message = format!(
            "Wave {} can end without some of its robots: {} waits for {}, which is listed after it. If that \
             one's robots are the last alive, the game ends the wave before it looks at the wait again.",
            wave.number,
            spawn_label(&spawns[index]),
            spawn_label(&spawns[awaited])
        );
        let fix = "Move it below the WaveSpawn that it waits for.";
        found.push(
            Finding::new(Rule::WAVE_NEVER_STARTS, Severity::Warning, message, fix)
                .of_spawn(wave, &spawns[index]),
        );
        worst = worst.max(Ending::Early);
    }
    worst
}

/// Each WaveSpawn that the end of the wave can overtake, with the later one for whose death it waits.
///
/// The game goes through the list once in a tick, and ends the wave if all that it did not skip are done. Endless
/// support prevents that, and so does a WaveSpawn further down that starts on the same death.
fn overtaken<'a>(
    waits: &'a [Vec<(usize, Progress)>],
    progress: &'a [Progress],
) -> impl Iterator<Item = (usize, usize)> + 'a {
    let deaths =
        |index: usize| waits[index].iter().filter(|(_, at)| *at == Progress::Done).map(|&(on, _)| on);
    let mut has_successor = vec![false; waits.len()];
    for index in 0..waits.len() {
        deaths(index).filter(|&on| on < index).for_each(|on| has_successor[on] = true);
    }
    let has_endless_support = progress.contains(&Progress::Spawning);
    (0..waits.len())
        .filter(move |&index| !has_endless_support && progress[index] != Progress::Waiting)
        .filter_map(move |index| Some((index, deaths(index).find(|&on| on > index && !has_successor[on])?)))
}

/// The cycles among the WaveSpawns that wait for ever. No two share a member.
fn cycles(waits: &[Vec<(usize, Progress)>], progress: &[Progress]) -> Vec<Vec<usize>> {
    let mut is_left: Vec<_> = progress.iter().map(|&at| at == Progress::Waiting).collect();
    let mut cycles = Vec::new();
    for start in 0..waits.len() {
        // A depth-first walk, which drops each WaveSpawn once it has nothing left to wait for.
        let mut path = Vec::from_iter(is_left[start].then_some(start));
        while let Some(&at) = path.last() {
            let Some(next) = waits[at].iter().map(|&(on, _)| on).find(|&on| is_left[on]) else {
                is_left[at] = false;
                path.pop();
                continue;
            };
            match path.iter().position(|&earlier| earlier == next) {
                None => path.push(next),
                Some(first) => {
                    path[first..].iter().for_each(|&member| is_left[member] = false);
                    cycles.push(path.split_off(first));
                }
            }
        }
    }
    cycles
}
