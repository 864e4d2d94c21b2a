//! Detour, from Debian's librecast-dev. It is compiled in only when the benchmark runs, so nothing else needs it.

use std::ffi::c_void;
use std::path::Path;
use std::process::Command;

use libloading::Library;
use navwise_core::{Area, Mesh, MovementSettings, Side, Vec3};

type Create = unsafe extern "C" fn(*const [f32; 3], u32, *const [u32; 5], u32) -> *mut c_void;
type FindPath = unsafe extern "C" fn(*mut c_void, u32, u32, *const [f32; 3], *const [f32; 3]) -> bool;
type Destroy = unsafe extern "C" fn(*mut c_void);

/// Compiles and loads detour.cpp, or says why it cannot.
pub(crate) fn load() -> Result<Library, String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/paths/detour.cpp");
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("detour_peer.so");
    let mut compile = Command::new("c++");
    compile.args([
        "-O2",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-shared",
        "-fPIC",
        "-isystem",
        "/usr/include/recastnavigation",
    ]);
    let output = compile.arg(source).args(["-lDetour", "-o"]).arg(&library).output();
    let output = output.map_err(|error| format!("cannot run c++: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default().into());
    }
    // SAFETY: the library was just built from our own source, and has no initialisers.
    unsafe { Library::new(library) }.map_err(|error| error.to_string())
}

/// A mesh in Detour's hands.
pub(crate) struct Detour<'a> {
    library: &'a Library,
    peer: *mut c_void,
    find_path: FindPath,
    centers: Vec<[f32; 3]>,
}

fn y_up(point: Vec3) -> [f32; 3] {
    [point.x, point.z, point.y]
}

/// The stretch of an area's edge that another overlaps, in 255ths from the edge's first corner.
fn overlap(area: Area<'_>, edge: usize, other: Area<'_>) -> [u32; 2] {
    let (corners, axis) = (area.quad().corners(), edge % 2);
    let (start, end) = (corners[edge][axis], corners[(edge + 1) % 4][axis]);
    let [a, b] = [other.quad().nw, other.quad().se]
        .map(|corner| (255.0 * (corner[axis] - start) / (end - start)) as u8);
    [a.min(b).into(), a.max(b).into()]
}

impl<'a> Detour<'a> {
    /// With the links that our own paths may take. A ladder is one more link, on the north edge.
    pub(crate) fn new(library: &'a Library, mesh: &Mesh) -> Self {
        let corners: Vec<_> = mesh.areas().flat_map(|area| area.quad().corners().map(y_up)).collect();
        let mut links = Vec::new();
        for area in mesh.areas() {
            for link in area.links().filter(|link| MovementSettings::default().allows(link.rise)) {
                let edge = link.side.unwrap_or(Side::North) as usize;
                let [low, high] = overlap(area, edge, link.to);
                links.push([area.index() as u32, link.to.index() as u32, edge as u32, low, high]);
            }
        }
        // SAFETY: the types are those in detour.cpp, and the counts are those of the arrays.
        let (peer, find_path) = unsafe {
            let create = library.get::<Create>("peer_create").unwrap();
            let peer = create(corners.as_ptr(), mesh.area_count() as u32, links.as_ptr(), links.len() as u32);
            (peer, *library.get::<FindPath>("peer_find_path").unwrap())
        };
        assert!(!peer.is_null(), "Detour refused the mesh");
        Self { library, peer, find_path, centers: mesh.areas().map(|area| y_up(area.center())).collect() }
    }

    /// Whether Detour finds a complete path between two areas.
    pub(crate) fn connects(&self, from: usize, to: usize) -> bool {
        let (start, end) = (&self.centers[from], &self.centers[to]);
        // SAFETY: the peer is live, and both areas are its own, or the line above would have panicked.
        unsafe { (self.find_path)(self.peer, from as u32, to as u32, start, end) }
    }
}

impl Drop for Detour<'_> {
    fn drop(&mut self) {
        // SAFETY: the type is that in detour.cpp, and the peer is not used again.
        unsafe { self.library.get::<Destroy>("peer_destroy").unwrap()(self.peer) }
    }
}
