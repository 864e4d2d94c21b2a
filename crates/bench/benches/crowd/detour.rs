//! Detour's crowd, from Debian's librecast-dev, as a driver of bodies.

use std::ffi::c_void;

use libloading::Library;
use navwise_core::{Mesh, Vec3};
use navwise_sim::{Body, Controls, TICK_SECONDS};

use crate::drive::Driver;
use crate::scenes::Trip;

type Peer = *mut c_void;
type Point = *const [f32; 3];

/// The peer's mesh reaches this far from a scene's narrow place.
const REACH: Vec3 = Vec3::new(1200.0, 1200.0, 500.0);

fn y_up(point: Vec3) -> [f32; 3] {
    [point.x, point.z, point.y]
}

/// The floors as triangles, with the gaps between areas that are linked on foot filled in.
fn triangles(mesh: &Mesh) -> Vec<[f32; 3]> {
    let mut quads = Vec::from_iter(mesh.areas().map(|area| area.quad().corners()));
    for (area, link) in mesh.areas().flat_map(|area| area.links().map(move |link| (area, link))) {
        if let Some(side) = link.side.filter(|_| link.gap > 0.0 && link.gap < 48.0 && link.rise.abs() < 18.0)
        {
            let [a, b] = area.quad().portal(side, link.to.quad());
            quads.push([a, b, link.to.quad().floor_point(b), link.to.quad().floor_point(a)]);
        }
    }
    quads.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d].map(y_up)).collect()
}

pub(crate) struct DetourCrowd<'a> {
    library: &'a Library,
    peer: Peer,
    agents: usize,
    update: unsafe extern "C" fn(Peer, f32),
    sync: unsafe extern "C" fn(Peer, i32, Point),
    wish: unsafe extern "C" fn(Peer, i32) -> Point,
}

/// # Safety
///
/// `T` is the type that detour.cpp gives the function.
unsafe fn function<T: Copy>(library: &Library, name: &str) -> T {
    // SAFETY: the caller vouches for the type.
    *unsafe { library.get::<T>(name) }.expect("a function of detour.cpp")
}

impl<'a> DetourCrowd<'a> {
    pub(crate) fn new(library: &'a Library, mesh: &Mesh, place: Vec3) -> Self {
        let (corners, bounds) = (triangles(mesh), [place - REACH, place + REACH].map(y_up));
        // SAFETY: the types are those in detour.cpp, and the count is that of the array.
        unsafe {
            let create: unsafe extern "C" fn(Point, u32, Point) -> Peer = function(library, "crowd_create");
            let peer = create(corners.as_ptr(), corners.len() as u32 / 3, bounds.as_ptr());
            assert!(!peer.is_null(), "Recast refused the floors");
            let (update, sync) = (function(library, "crowd_update"), function(library, "crowd_sync"));
            Self { library, peer, agents: 0, update, sync, wish: function(library, "crowd_wish") }
        }
    }
}

impl Driver for DetourCrowd<'_> {
    fn start(&mut self, trips: &[Trip]) {
        (0..std::mem::replace(&mut self.agents, trips.len())).for_each(|bot| self.remove(bot));
        for trip in trips {
            // SAFETY: the type is that in detour.cpp, and the peer is live.
            unsafe {
                let add: unsafe extern "C" fn(Peer, Point, Point) = function(self.library, "crowd_add");
                add(self.peer, &y_up(trip.body.position), &y_up(trip.goal));
            }
        }
    }

    fn look(&mut self, bodies: &[Option<Body>]) {
        for (bot, body) in (0..).zip(bodies).filter_map(|(bot, body)| Some((bot, body.as_ref()?))) {
            // SAFETY: the peer is live, and has an agent for each body.
            unsafe { (self.sync)(self.peer, bot, &y_up(body.position)) }
        }
    }

    fn think(&mut self, _: &[Option<Body>]) {
        // SAFETY: the peer is live.
        unsafe { (self.update)(self.peer, TICK_SECONDS) }
    }

    fn controls(&self, bot: usize, _: &Body) -> Controls {
        // SAFETY: the peer is live, and has an agent for each body.
        let [x, _, y] = unsafe { *(self.wish)(self.peer, bot as i32) };
        let wish = Vec3::new(x, y, 0.0);
        Controls::looking(wish, wish)
    }

    fn remove(&mut self, bot: usize) {
        // SAFETY: the type is that in detour.cpp, and the peer is live.
        unsafe {
            function::<unsafe extern "C" fn(Peer, i32)>(self.library, "crowd_remove")(self.peer, bot as i32)
        }
    }
}

impl Drop for DetourCrowd<'_> {
    fn drop(&mut self) {
        // SAFETY: the type is that in detour.cpp, and the peer is not used again.
        unsafe { function::<unsafe extern "C" fn(Peer)>(self.library, "crowd_destroy")(self.peer) }
    }
}

/// Compiles and loads detour.cpp, or says why it cannot.
pub(crate) fn load() -> Result<Library, String> {
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/crowd/detour.cpp");
    let library = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("detour_crowd.so");
    let flags = "-O2 -Wall -Wextra -Werror -shared -fPIC -isystem /usr/include/recastnavigation";
    let mut compile = std::process::Command::new("c++");
    compile
        .args(flags.split(' '))
        .arg(source)
        .args(["-lDetourCrowd", "-lDetour", "-lRecast", "-o"])
        .arg(&library);
    let output = compile.output().map_err(|error| format!("cannot run c++: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    // SAFETY: the library was just built from our own source.
    unsafe { Library::new(library) }.map_err(|error| error.to_string())
}
