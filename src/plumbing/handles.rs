//! The table of live worlds.

use std::sync::Arc;

use navwise_core::steering::Buildings;
use navwise_core::{Bomb, Mesh, MeshBuilder, World};
use parking_lot::{Mutex, RwLock};

use super::status::{NAVWISE_ERROR_BAD_HANDLE, NAVWISE_ERROR_LIMIT, Outcome, fail};

/// The handle of a world, which is a mesh and everything that happens on it. 0 is no world. The handle of a destroyed
/// world is refused.
pub type NavwiseWorld = u32;

const SLOTS: u32 = 1024;
/// Keeps handles positive as SourcePawn cells. A handle is used again only after two million more worlds.
const GENERATIONS: u32 = i32::MAX as u32 / SLOTS;

/// The state behind one handle.
#[derive(Default)]
pub(crate) struct Session {
    pub(crate) world: World,
    pub(crate) settings: crate::settings::Sources,
    /// The mesh that is being put together area by area.
    pub(crate) builder: Option<MeshBuilder>,
    /// A buffer for the translated bombs, kept so that a frame allocates nothing.
    pub(crate) bombs: Vec<Bomb>,
    /// A buffer for the buildings of a steering step.
    pub(crate) buildings: Vec<Buildings>,
    pub(crate) observe: crate::observe::State,
    pub(crate) watch: crate::watch::State,
    /// Set during each call, so that it stays set if the call panics.
    pub(super) poisoned: bool,
}

impl Session {
    pub(crate) fn new_map(&mut self, mesh: Arc<Mesh>) {
        self.world.new_map(mesh);
        self.world.prepare_paths();
        self.observe.new_map();
    }
}

type Shared = Arc<Mutex<Session>>;

struct Table {
    slots: Vec<Option<(NavwiseWorld, Shared)>>,
    /// Counts the worlds created. It survives a shutdown, so that old handles stay invalid.
    generation: u32,
}

static TABLE: RwLock<Table> = RwLock::new(Table { slots: Vec::new(), generation: 0 });

pub(crate) fn create() -> Outcome<NavwiseWorld> {
    let mut table = TABLE.write();
    let slot = table.slots.iter().position(Option::is_none).unwrap_or(table.slots.len());
    if slot == SLOTS as usize {
        return Err(fail(NAVWISE_ERROR_LIMIT, format_args!("too many worlds: the limit is {SLOTS}")));
    }
    if slot == table.slots.len() {
        table.slots.push(None);
    }
    table.generation = table.generation % GENERATIONS + 1;
    let handle = table.generation * SLOTS + slot as u32;
    table.slots[slot] = Some((handle, Shared::default()));
    Ok(handle)
}

fn stale(world: NavwiseWorld) -> super::Failure {
    fail(NAVWISE_ERROR_BAD_HANDLE, format_args!("{world} is not the handle of a live world"))
}

pub(super) fn find(world: NavwiseWorld) -> Outcome<Shared> {
    match TABLE.read().slots.get((world % SLOTS) as usize) {
        Some(Some((handle, shared))) if *handle == world => Ok(Arc::clone(shared)),
        _ => Err(stale(world)),
    }
}

/// A call that is still running on the world keeps it alive until it returns.
pub(crate) fn destroy(world: NavwiseWorld) -> Outcome<()> {
    let mut table = TABLE.write();
    let removed =
        table.slots.get_mut((world % SLOTS) as usize).and_then(|slot| slot.take_if(|live| live.0 == world));
    drop(table);
    removed.map(drop).ok_or_else(|| stale(world))
}

pub(crate) fn destroy_all() {
    let slots = std::mem::take(&mut TABLE.write().slots);
    drop(slots);
}
