//! A whole audit.

use navwise_core::{AreaId, MovementSettings, Policy, Settings};
use navwise_maps::{Mission, Play, Solids};

use crate::avoid::Volume;
use crate::context::AuditContext;
use crate::findings::{self, Evidence, Fit};
use crate::mesh::{self, RobotRoutes, Routes, Site, StuckSpot, robots};
use crate::stage::within_memory;
use crate::stage_auditor::StageAuditor;
use crate::starvation::game_rule;
use crate::waves::MissionAudit;
use crate::{Finding, Result, RouteKind, Severity, StageAudit, WaveAudit, catalog};

/// What a map does to its robots under every policy, and what is wrong with it.
pub struct Audit {
    /// One for each stage of the [`Play`]; never empty.
    pub stages: Vec<StageAudit>,
    /// Those of the whole map, of every stage and of the mission. Errors first, then warnings, then notes.
    pub findings: Vec<Finding>,
    /// The mission's waves that were checked.
    pub waves: Vec<WaveAudit>,
    /// Where each WaveSpawn's robots walk.
    pub robot_routes: RobotRoutes,
    /// The links that bots plan over and cannot walk, in order.
    pub(crate) impassable: Vec<(AreaId, AreaId)>,
}

/// What an audit can use besides the map's mesh and entities.
#[derive(Clone, Default)]
pub struct Options<'a> {
    /// The map's brushes, or why they cannot be read.
    pub solids: Option<std::result::Result<&'a Solids, String>>,
    /// Where bots got stuck on a server.
    pub stuck_spots: &'a [StuckSpot],
    /// Leaves out the mesh's own faults, for a mission of a map that is also audited alone.
    pub skips_mesh: bool,
    /// The model of the players for a mission's waves.
    pub players: navwise_maps::Players,
    /// Is told how much of the tests against the brushes is done, from 0 to 1.
    pub progress: Option<&'a dyn Fn(f32)>,
}

impl Audit {
    /// Audits the stages of a map, and the waves of the mission that they were played with.
    ///
    /// The figures ignore the map's own bombs.
    pub fn new(play: &Play, settings: &Settings, mission: Option<&Mission>) -> Result<Self> {
        Self::with(play, settings, mission, &Options::default())
    }

    /// As [`Audit::new`], with the map's brushes or a server's journal.
    pub fn with(
        play: &Play,
        settings: &Settings,
        mission: Option<&Mission>,
        options: &Options,
    ) -> Result<Self> {
        within_memory(&play.stages)?;
        let mut auditor = StageAuditor::new(settings);
        let stages: Vec<_> = play.stages.iter().map(|stage| auditor.audit(stage)).collect::<Result<_>>()?;

        let mut world = play.start.world(&game_rule(settings))?;
        let context = AuditContext::new(&play.start, &world)?;
        let (map, volumes) = (context.map, Volume::all(&context)?);
        let evidence = Evidence { map, context: &context, volumes: &volumes, stages: &stages, mission };
        let mut findings = findings::of_map(&evidence, &mut world)?;
        findings::merge_stages(&mut findings, &stages);

        let fit = Fit::of(map);
        let mut audit = Self {
            stages,
            findings,
            waves: Vec::new(),
            robot_routes: RobotRoutes::default(),
            impassable: Vec::new(),
        };
        audit.check_mesh(play, &settings.movement, mission, options, &fit)?;
        fit.drop_consequences(&mut audit.findings);
        let has_right_mesh = fit.has_right_mesh();
        audit.findings.extend(fit.into_findings(map));

        if let Some(mission) = mission {
            let checked = MissionAudit::new(play, settings, mission, options.players)?;
            audit.findings.extend(checked.findings);
            audit.waves = checked.waves;
            for wave in audit.waves.iter_mut().filter(|_| has_right_mesh) {
                let stranded = audit.robot_routes.endings.get(&wave.number);
                wave.ending = stranded.map_or(wave.ending, |&ending| ending.max(wave.ending));
            }
        }
        catalog::sort(&mut audit.findings);
        Ok(audit)
    }

    /// Follows the robots first, as a flaw of the mesh matters most on their routes.
    fn check_mesh(
        &mut self,
        play: &Play,
        movement: &MovementSettings,
        mission: Option<&Mission>,
        options: &Options,
        fit: &Fit,
    ) -> Result<()> {
        let map = play.start.map();
        let solids = options.solids.clone().filter(|_| fit.has_right_mesh()).transpose();
        let solids =
            solids.map_err(|cause| self.findings.push(mesh::walls_not_checked(cause))).unwrap_or_default();
        let half = |start: f32| {
            move |done: usize, total: usize| {
                options.progress.inspect(|tell| tell(start + 0.5 * done as f32 / total as f32));
            }
        };
        let mut site = Site {
            mesh: &map.mesh,
            movement,
            entities: &map.entities,
            solids,
            open: vec![true; map.mesh.area_count()],
            routes: None,
        };
        if fit.is_mvm() && self.stages.iter().any(|stage| stage.hatch.is_some()) {
            let (routes, found) = robots::check(&site, (play, &self.stages), mission, &half(0.0))?;
            site.routes = Some(self.routes_of_all_stages(&routes)?);
            site.open =
                (0..site.open.len()).map(|area| self.stages.iter().any(|stage| stage.open[area])).collect();
            self.robot_routes = routes;
            self.findings.extend(found);
        }
        if !options.skips_mesh {
            self.impassable = mesh::check(&site, options.stuck_spots, &half(0.5), &mut self.findings);
        }
        Ok(())
    }

    fn routes_of_all_stages(&self, robots: &RobotRoutes) -> Result<Routes> {
        let bomb_routes = self.stages.iter().flat_map(|stage| &stage.routes);
        let carried =
            bomb_routes.filter(|route| route.kind != RouteKind::Reachable).flat_map(|route| &route.steps);
        let walked = robots.walks.iter().flat_map(|walk| walk.windows(2)).map(|pair| [pair[0], pair[1]]);
        let spawns = self.stages.iter().flat_map(|stage| &stage.spawns).filter(|place| !place.has_route);
        let index = |id| Ok(self.stages[0].state.map().mesh.area(id)?.index());
        Ok(Routes {
            links: walked.chain(carried.map(|step| [step.index, step.next])).collect(),
            hatches: self.stages.iter().filter_map(|stage| stage.hatch).map(index).collect::<Result<_>>()?,
            stranded: spawns.filter_map(|place| place.area).map(index).collect::<Result<_>>()?,
        })
    }

    /// The first of the stages that starve engineers most; `None` on a map with no nests.
    pub fn worst_stage(&self, policy: Policy) -> Option<&StageAudit> {
        let with_nests = self.stages.iter().filter(|stage| stage.has_nests());
        with_nests.rev().max_by(|a, b| a.shares(policy).0.total_cmp(&b.shares(policy).0))
    }

    /// How many findings have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}
