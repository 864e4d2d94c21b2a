//! The `field` and `nearest_area` ratios. It also leaves its meshes in the target folder for `frame.c`.

mod peers {
    pub(crate) mod field;
    pub(crate) mod nearest;
}

use navwise_bench::{Sample, geometric_mean, race, samples, town};
use navwise_core::{AreaId, MeshBuilder, Quad, Side, Team, Vec3, World};

fn ratio(title: &str, samples: &[Sample], measure: fn(&Sample) -> f64) -> f64 {
    println!("\n{title}");
    geometric_mean(&samples.iter().map(measure).collect::<Vec<_>>())
}

fn write_meshes(samples: &[Sample]) -> std::io::Result<()> {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("meshes");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(folder.join("growth"))?;
    samples.iter().try_for_each(|sample| std::fs::write(folder.join(&sample.name), &sample.bytes))?;
    [1_000, 10_000].iter().try_for_each(|&areas| {
        std::fs::write(folder.join(format!("growth/town_{areas}")), town(areas, 1).to_nav())
    })
}

/// Times the flow of one long area that links to all the others.
fn crowded_flow() -> Result<(), navwise_core::Error> {
    println!("\nThe flow of one area with many links, in milliseconds");
    for links in [2_000, 20_000] {
        let mut mesh = MeshBuilder::new();
        mesh.add_area(AreaId(1), Quad::flat([0.0, 0.0], [links as f32, 10.0], 0.0), 0)?;
        for link in 0..links {
            mesh.add_area(
                AreaId(link + 2),
                Quad::flat([link as f32, 10.0], [link as f32 + 1.0, 20.0], 0.0),
                0,
            )?;
            mesh.add_link(AreaId(1), AreaId(link + 2), Side::South)?;
        }
        let mut world = World::new(mesh.build()?);
        world.add_spawn_point(Team::Blue, Vec3::new(5.0, 5.0, 0.0))?;
        let flow = || world.flow(AreaId(1), Team::Blue).map(Iterator::count);
        let [seconds] = race(5, [&mut || assert_eq!(flow(), Ok(links as usize))]);
        println!("{links:>8} {:>8.2}", seconds * 1e3);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let samples = samples();
    write_meshes(&samples)?;
    let field = ratio("A whole route field, in microseconds", &samples, peers::field::measure);
    let nearest = ratio("The nearest area, in nanoseconds", &samples, peers::nearest::measure);
    crowded_flow()?;
    println!(r#"{{"field": {field:.2}, "nearest_area": {nearest:.2}}}"#);
    Ok(())
}
