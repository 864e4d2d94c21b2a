//! What every check of a mesh needs to know: which areas bots get to and away from, and how much they use them.

use navwise_core::{Area, Mesh, MovementSettings, Vec3};
use navwise_maps::{Entity, Kind, SPAWN_SEARCH_RADIUS, Solids};

use super::network::Network;
use super::traffic::{Traffic, floor_size};

/// A part with this share of the areas is ground on which the game is played, and no mere ledge or pit.
const LARGE_SHARE: f32 = 0.1;
/// The fewest areas of a second ground, so that the pit of a tiny mesh is none.
const LEAST_GROUND: usize = 20;
/// Left 4 Dead's spawn attributes for a finale, a safe room and the rescue vehicle, where a campaign's map ends.
const JOURNEY_END: u32 = 0x40 | 0x800 | 0x8000;

/// A mesh with all that is known of its map.
pub(crate) struct Site<'a> {
    pub(crate) mesh: &'a Mesh,
    pub(crate) movement: &'a MovementSettings,
    /// Empty for a mesh alone.
    pub(crate) entities: &'a [Entity],
    pub(crate) solids: Option<&'a Solids>,
    /// The areas that a path may enter in some stage.
    pub(crate) open: Vec<bool>,
    /// `None` on a map with no hatch.
    pub(crate) routes: Option<Routes>,
}

/// Where robots go in all stages, by the indices of areas.
pub(crate) struct Routes {
    /// The two areas of each link that they take.
    pub(crate) links: Vec<[usize; 2]>,
    pub(crate) hatches: Vec<usize>,
    /// Where those appear who have no route.
    pub(crate) stranded: Vec<usize>,
}

/// Tables go by [`Area::index`].
pub(super) struct Survey<'a> {
    pub(super) site: &'a Site<'a>,
    pub(super) network: Network<'a>,
    pub(super) traffic: Traffic,
    /// An area of the largest set in which all lead to each other.
    pub(super) heart: Option<usize>,
    /// Bots get there from that set, or from a spawn point.
    pub(super) entered: Vec<bool>,
    /// The areas of that set, and of other large ones.
    pub(super) ground: Vec<bool>,
    /// Bots get from there to that set, to another large one, or to the end of a campaign's map.
    pub(super) leads_home: Vec<bool>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(site: &'a Site<'a>) -> Self {
        let network = Network::new(site.mesh, site.movement, None);
        let (components, count) = (network.components(), network.areas.len());
        let is_ground = |&(rank, set): &(usize, &Vec<usize>)| {
            rank == 0 || set.len() >= LEAST_GROUND && set.len() as f32 >= LARGE_SHARE * count as f32
        };
        let mut ground = vec![false; count];
        components
            .iter()
            .enumerate()
            .filter(is_ground)
            .flat_map(|(_, set)| set)
            .for_each(|&area| ground[area] = true);

        let heart = components.first().map(|set| set[0]);
        let points = site.entities.iter().filter(|entity| entity.kind == Kind::SpawnPoint);
        let spawns = points.filter_map(|point| site.mesh.nearest_area(point.origin, SPAWN_SEARCH_RADIUS));
        let is_home =
            |&area: &usize| ground[area] || network.areas[area].spawn_attributes() & JOURNEY_END != 0;
        let usable =
            site.open.contains(&false).then(|| Network::new(site.mesh, site.movement, Some(&site.open)));
        let walked: Vec<_> = ground.iter().zip(&site.open).map(|(&ground, &open)| ground && open).collect();
        let routes = site.routes.as_ref().map_or(&[][..], |routes| &routes.links);
        Self {
            traffic: Traffic::new(usable.as_ref().unwrap_or(&network), &walked, routes),
            entered: network.reached_from(heart.into_iter().chain(spawns.map(Area::index))),
            leads_home: network.leading_to((0..count).filter(is_home)),
            heart,
            ground,
            site,
            network,
        }
    }

    /// It goes by the floor too, since the top of a long wall has many areas.
    pub(super) fn is_large(&self, part: &[usize]) -> bool {
        let areas = &self.network.areas;
        let floor = || part.iter().map(|&area| floor_size(areas[area])).sum::<f32>();
        part.len() as f32 >= LARGE_SHARE * areas.len() as f32
            && floor() >= LARGE_SHARE * areas.iter().copied().map(floor_size).sum::<f32>()
    }

    /// Left 4 Dead's infected climb any wall that a link leads up, and its lifts are not in the mesh.
    pub(super) fn is_left_4_dead(&self) -> bool {
        self.site.mesh.nav_info().is_some_and(|info| matches!(info.subversion, Some(13 | 14)))
    }

    /// Whether a teleporter or a push may carry a bot that stands at `point`.
    pub(super) fn is_moved_at(&self, point: Vec3) -> bool {
        const REACH: f32 = 100.0;
        let movers = self.site.entities.iter().filter(|entity| entity.is_mover());
        movers.filter_map(|mover| mover.bounds).any(|bounds| bounds.grown(REACH).contains(point))
    }
}
