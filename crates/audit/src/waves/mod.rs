//! Runs each wave of a mission, with or without its map, and reports what keeps it from ending.
//!
//! `play` makes the runs. The other files turn them into findings, and `timeline` into a chart's data.

mod absent;
mod causes;
mod customs;
mod engineers;
mod files;
mod marks;
mod names;
mod nests;
mod play;
mod scripts;
mod stalls;
mod tanks;
mod timeline;
mod waits;
mod wrong_map;

use navwise_core::Settings;
use navwise_core::text::printable;
use navwise_maps::{End, Mission, Place, Play, Players, WaveSpawn, WaveStages};

use crate::words::listed;
use crate::{Finding, Result, Rule, Severity, catalog};

use nests::NestOffers;
pub use nests::PluginEffect;
use play::{MissionPlay, Runner, WavePlay};
pub use timeline::{Span, SpanState, SpawnTimeline, TankTimeline, Timeline, WaveTimeline};

pub(crate) const RULES: &[&[Rule]] = &[
    wrong_map::RULES,
    causes::RULES,
    waits::RULES,
    stalls::RULES,
    files::RULES,
    tanks::RULES,
    absent::RULES,
    engineers::RULES,
    customs::RULES,
    names::RULES,
    scripts::RULES,
    marks::RULES,
];

/// Whether a wave ends, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// It ends in every run.
    Ends,
    /// It ends, but without some of the robots that it counts.
    Early,
    /// It ends in some runs only, or only if something that is not played happens.
    Conditional,
    /// It could not be checked.
    Unknown,
    /// It cannot end.
    Never,
}

impl Ending {
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ends => "ends",
            Self::Early => "early",
            Self::Conditional => "conditional",
            Self::Unknown => "unknown",
            Self::Never => "never",
        }
    }
}

/// The result for one wave.
#[derive(Clone, Debug, PartialEq)]
pub struct WaveAudit {
    /// Its number, from 1.
    pub number: usize,
    /// Where its block starts.
    pub place: Place,
    /// Whether it ends.
    pub ending: Ending,
    /// Its length with the chosen players and no gate lost; `None` if it does not end then.
    pub seconds: Option<f64>,
    /// The scripts that do more in it than the audit follows, such as `the script "a.nut"`.
    pub unfollowed: Vec<String>,
    /// What the plugin changes at its start; `None` for a wave with no teleporting engineer.
    pub plugin: Option<PluginEffect>,
    /// The name of each stage that it is played in, and that stage's index in [`Audit::stages`](crate::Audit::stages).
    /// Empty if the map was given in one state, and with no map.
    pub stages: Vec<(String, usize)>,
}

/// The verdicts on a mission's waves, and the mission's own findings.
pub struct MissionAudit {
    /// The waves that were checked.
    pub waves: Vec<WaveAudit>,
    /// Errors first, then warnings, then notes.
    pub findings: Vec<Finding>,
}

impl MissionAudit {
    /// Checks the waves that were played. Each is run with `players`, and with the quickest and slowest ones.
    pub fn new(played: &Play, settings: &Settings, mission: &Mission, players: Players) -> Result<Self> {
        let (start, only) = (played.start.run(), played.waves.first().filter(|_| played.waves.len() == 1));
        let nests = start.has_map().then(|| NestOffers::new(settings));
        let runner = Runner::new(mission, start, nests, players);
        let mut audit = Self::check(mission, runner, &played.waves, only.map(|wave| wave.number))?;
        if let Err(missing) = &start.map().entities_source {
            let message = format!(
                "The waves are checked without the map's spawn points and relays, as {}.",
                navwise_core::text::escaped(missing)
            );
            let fix = "Name the map's .bsp or .vmf with --entities.";
            let finding = Finding::new(Rule::WAVES_NOT_CHECKED, Severity::Error, message, fix);
            audit.findings.insert(0, finding.written_at(&files::top(mission)));
        }
        Ok(audit)
    }

    /// Checks every wave, or the one that `only` numbers from 1, by the rules that need no map.
    pub fn without_map(mission: &Mission, only: Option<usize>, players: Players) -> Self {
        let runner = Runner::new(mission, &mission.without_map(), None, players);
        let mut audit =
            Self::check(mission, runner, &[], only).expect("only measuring a map's nests can fail");
        if mission.waves.is_empty()
            && audit.findings.iter().all(|finding| finding.severity != Severity::Error)
        {
            let (message, fix) =
                ("The file has no wave, so nothing was checked.", "Name a mission, not a file of templates.");
            let finding = Finding::new(Rule::WAVES_NOT_CHECKED, Severity::Error, message, fix);
            audit.findings.insert(0, finding.written_at(&files::top(mission)));
        }
        audit.findings.push(wrong_map::no_map(mission));
        audit
    }

    fn check<'a>(
        mission: &'a Mission,
        mut runner: Runner<'a, '_>,
        staged: &'a [WaveStages],
        only: Option<usize>,
    ) -> Result<Self> {
        let (mut play, mut waves, mut findings) =
            (MissionPlay { mission, waves: Vec::new() }, Vec::new(), Vec::new());
        while let Some((number, first)) = runner.next_wave()? {
            if only.is_some_and(|only| number < only) {
                continue;
            }
            let staged = staged.iter().find(|staged| staged.number == number);
            let (stages, indices) =
                staged.map_or((&[][..], &[][..]), |staged| (&staged.stages, &staged.indices));
            let trials = runner.all_trials(first)?;
            let wave = runner.summary(number, stages, &trials)?;
            let mut endings = vec![
                files::ending(mission, &wave),
                stalls::check(mission, &wave, &trials, &mut findings),
                waits::check(mission, &wave, &trials, &mut findings),
                tanks::check_loops(&wave, &mut findings),
            ];
            absent::check_support(mission, &wave, &trials, &mut findings);
            if trials.iter().any(|trial| trial.run.end == End::CutShort) {
                let message =
                    format!("It is unknown whether wave {number} can end: a run reached its limit of work.");
                let fix = "Look for a loop in its outputs, or for support with no wait between its spawns.";
                let finding = Finding::new(Rule::WAVES_NOT_CHECKED, Severity::Error, message, fix);
                findings.push(finding.in_wave(number).written_at(&wave.wave.place));
                endings.push(Ending::Unknown);
            }
            let usual = &trials[0].run;
            waves.push(WaveAudit {
                number,
                place: wave.wave.place.clone(),
                ending: endings.into_iter().fold(Ending::Ends, Ending::max),
                seconds: matches!(usual.end, End::Completed | End::Finished).then_some(usual.seconds),
                unfollowed: scripts::unfollowed(mission, number),
                plugin: wave.plugin,
                stages: stages.iter().map(|stage| stage.name.clone()).zip(indices.iter().copied()).collect(),
            });
            play.waves.push(wave);
            if only.is_some() {
                break;
            }
        }
        absent::check_populators(&play, &mut findings);
        findings.extend(stalls::idle_followers(&play));
        let has_map = runner.game.pause().has_map();
        if has_map {
            engineers::check(&play, &mut findings);
            tanks::check_starts(&play, &mut findings);
            customs::check(&play, &mut findings);
            names::check(&play, &mut findings);
            wrong_map::check(&play, &waves, &mut findings);
        }
        files::check(&play, &mut findings);
        scripts::check(mission, has_map, &waves, &mut findings);
        marks::apply(mission, &mut findings);
        catalog::sort(&mut findings);
        Ok(Self { waves, findings })
    }
}

impl Finding {
    fn written_at(self, place: &Place) -> Self {
        Self { place: Some(place.clone()), ..self }
    }

    fn in_wave(self, number: usize) -> Self {
        Self { wave: Some(number), ..self }
    }

    fn of_spawn(self, wave: &WavePlay, spawn: &WaveSpawn) -> Self {
        Self { wave_spawn: Some(spawn.name.clone()), ..self.in_wave(wave.number).written_at(&spawn.place) }
    }

    fn naming(self, name: &str) -> Self {
        Self { entity: Some(name.into()), ..self }
    }
}

/// Such as `WaveSpawn "giants" (a.pop line 12)`.
fn spawn_label(spawn: &WaveSpawn) -> String {
    match spawn.name.as_str() {
        "" => format!("the WaveSpawn at {}", spawn.place),
        name => format!("WaveSpawn {} ({})", quoted(name), spawn.place),
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", printable(name))
}

/// Such as `wave 2`, `waves 2, 5` or `waves 2 to 5`. The numbers are sorted, and may repeat.
fn wave_list(numbers: impl IntoIterator<Item = usize>) -> String {
    let mut numbers: Vec<_> = numbers.into_iter().collect();
    numbers.dedup();
    let plural = if numbers.len() == 1 { "" } else { "s" };
    match numbers[..] {
        [first, _, .., last] if last - first + 1 == numbers.len() => format!("waves {first} to {last}"),
        _ => format!("wave{plural} {}", listed(numbers.iter().map(usize::to_string))),
    }
}
