//! A world's mesh, from `.nav` bytes or area by area.

use libc::{c_char, c_void};
use navwise_core::{AreaId, Mesh, MeshBuilder, Quad, Side, Sight};

use crate::plumbing::*;
use crate::settings::in_file;

/// The edge toward -y.
pub const NAVWISE_SIDE_NORTH: i32 = 0;
/// The edge toward +x.
pub const NAVWISE_SIDE_EAST: i32 = 1;
/// The edge toward +y.
pub const NAVWISE_SIDE_SOUTH: i32 = 2;
/// The edge toward -x.
pub const NAVWISE_SIDE_WEST: i32 = 3;
/// Given for a link that is a ladder.
pub const NAVWISE_SIDE_LADDER: i32 = 4;

/// None of the area is visible.
pub const NAVWISE_SIGHT_HIDDEN: i32 = 0;
/// Part of the area may be visible.
pub const NAVWISE_SIGHT_PARTIAL: i32 = 1;
/// The whole area is visible.
pub const NAVWISE_SIGHT_COMPLETE: i32 = 2;

same_numbers! {
    NAVWISE_SIDE_NORTH = Side::North, NAVWISE_SIDE_EAST = Side::East,
    NAVWISE_SIDE_SOUTH = Side::South, NAVWISE_SIDE_WEST = Side::West,
    NAVWISE_SIGHT_HIDDEN = Sight::Hidden, NAVWISE_SIGHT_PARTIAL = Sight::Partial, NAVWISE_SIGHT_COMPLETE = Sight::Complete,
}

/// A mesh's format and counts. All are 0 with no mesh. For a mesh built area by area, only `areas` and `has_visibility`
/// are set.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseMeshInfo {
    pub version: u32,
    pub subversion: u32,
    pub areas: u32,
    pub links: u32,
    pub ladders: u32,
    pub has_visibility: i32,
}

/// Reads a `.nav` file's bytes and starts a new map on it. `name` is used in messages.
///
/// Only the settings and the random stream are kept. If the file is refused, the world stays as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_mesh_load(
    world: NavwiseWorld,
    name: *const c_char,
    data: *const c_void,
    length: usize,
) -> NavwiseStatus {
    with_session(world, |session| {
        let name = string(name, "name")?;
        let mesh = Mesh::from_nav(bytes(data, length)?).map_err(|error| in_file(&name, error))?;
        log::info!("loaded {name}: {} areas", mesh.area_count());
        session.new_map(mesh.into());
        Ok(NAVWISE_OK)
    })
}

/// Starts a mesh area by area, for a game that has its own in memory. The old mesh stays in use until
/// navwise_mesh_commit.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_mesh_begin(world: NavwiseWorld) -> NavwiseStatus {
    with_session(world, |session| {
        session.builder = Some(MeshBuilder::new());
        Ok(NAVWISE_OK)
    })
}

fn builder(session: &mut Session) -> Outcome<&mut MeshBuilder> {
    session.builder.as_mut().ok_or_else(|| fail(NAVWISE_ERROR_BAD_ARGUMENT, "call navwise_mesh_begin first"))
}

/// Adds an area to the mesh that was begun.
///
/// - `area`: its id, which must not be 0.
/// - `nw`: the corner with the least x and y.
/// - `se`: the corner with the greatest x and y.
/// - `ne_z`: the height of the north-east corner.
/// - `sw_z`: the height of the south-west corner.
/// - `flags`: the engine's attribute bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_mesh_add_area(
    world: NavwiseWorld,
    area: u32,
    nw: *const NavwiseVec3,
    se: *const NavwiseVec3,
    ne_z: f32,
    sw_z: f32,
    flags: u32,
) -> NavwiseStatus {
    with_session(world, |session| {
        let quad = Quad { nw: point(nw, "nw")?, se: point(se, "se")?, ne_z, sw_z };
        done(builder(session)?.add_area(AreaId(area), quad, flags))
    })
}

/// Adds a one-way link that leaves `from` by `side`, north to west. The areas may be added later.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_mesh_add_link(world: NavwiseWorld, from: u32, to: u32, side: i32) -> NavwiseStatus {
    with_session(world, |session| {
        done(builder(session)?.add_link(AreaId(from), AreaId(to), variant(Side::ALL, side, "side")?))
    })
}

/// Adds a one-way climb, up or down, to the mesh that was begun.
///
/// - `from`: the area that the climb leaves.
/// - `to`: the area that it enters.
/// - `start`: where the bot gets on the ladder.
/// - `end`: where it gets off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_mesh_add_ladder(
    world: NavwiseWorld,
    from: u32,
    to: u32,
    start: *const NavwiseVec3,
    end: *const NavwiseVec3,
) -> NavwiseStatus {
    with_session(world, |session| {
        done(builder(session)?.add_ladder(
            AreaId(from),
            AreaId(to),
            point(start, "start")?,
            point(end, "end")?,
        ))
    })
}

/// Says how much of `to` is seen from `from`: a NAVWISE_SIGHT. Pairs that are never named are hidden.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_mesh_add_sight(
    world: NavwiseWorld,
    from: u32,
    to: u32,
    sight: i32,
) -> NavwiseStatus {
    with_session(world, |session| {
        done(builder(session)?.add_sight(AreaId(from), AreaId(to), variant(Sight::ALL, sight, "sight")?))
    })
}

/// Checks what was added and starts a new map on it, as navwise_mesh_load does. After an error more can be added.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_mesh_commit(world: NavwiseWorld) -> NavwiseStatus {
    with_session(world, |session| {
        let mesh = builder(session)?.build()?;
        session.builder = None;
        session.new_map(mesh.into());
        Ok(NAVWISE_OK)
    })
}

/// Describes the mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_mesh_info(world: NavwiseWorld, info: *mut NavwiseMeshInfo) -> NavwiseStatus {
    with_world(world, |world| {
        let mesh = world.mesh();
        let stored = mesh.nav_info().cloned().unwrap_or_default();
        *output(info, "info")? = NavwiseMeshInfo {
            version: stored.version,
            subversion: stored.subversion.unwrap_or(0),
            areas: mesh.area_count() as u32,
            links: stored.links as u32,
            ladders: stored.ladders as u32,
            has_visibility: mesh.has_visibility().into(),
        };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(info)
}

/// Lists the ids of all areas, in stored order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_mesh_areas(
    world: NavwiseWorld,
    out: *mut u32,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        List::new(out, capacity, needed)?.fill(world.mesh().areas().map(|area| area.id().0))
    })
    .zero_on_error(needed)
}
