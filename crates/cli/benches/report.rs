//! How the time of `navwise report` grows with the mesh, on an ordinary shape and on areas that lie on one another.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use navwise_core::{AreaId, MeshBuilder, Quad, Side};

const RUNS: usize = 3;

/// Gives the area with this number, from 0. Area 0 holds the hatch.
type Shape = fn(u32) -> Quad;

const SHAPES: [(&str, Shape); 4] = [
    ("a row", |number| square(number as f32 * 40.0)),
    ("coincident", |_| square(0.0)),
    ("nearly coincident", |number| square(number as f32 / -2000.0)),
    ("coincident and twisted", |_| Quad { ne_z: 16.0, ..square(0.0) }),
];

fn square(x: f32) -> Quad {
    Quad::flat([x, 0.0], [x + 40.0, 40.0], 0.0)
}

/// The least time of a few runs, in milliseconds. Each area is linked to the one before it, both ways.
fn time_report(folder: &Path, shape: Shape, areas: u32) -> f64 {
    let mut mesh = MeshBuilder::new();
    for number in 0..areas {
        mesh.add_area(AreaId(number + 1), shape(number), 0).unwrap();
        if number > 0 {
            mesh.add_link(AreaId(number + 1), AreaId(number), Side::West).unwrap();
            mesh.add_link(AreaId(number), AreaId(number + 1), Side::East).unwrap();
        }
    }
    std::fs::write(folder.join("mesh.nav"), mesh.build().unwrap().to_nav()).unwrap();
    let run = || {
        let start = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_navwise"));
        let output =
            command.current_dir(folder).args(["report", "mesh.nav", "--hatch", "20,20,0"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..RUNS).map(|_| run()).fold(f64::INFINITY, f64::min)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    println!("\nA report on 2,000 and on 20,000 areas, in milliseconds");
    for (name, shape) in SHAPES {
        let [small, large] = [2_000, 20_000].map(|areas| time_report(folder.path(), shape, areas));
        println!("  {name:<24}{small:8.1}{large:9.1}{:6.1} times as long", large / small);
    }
}
