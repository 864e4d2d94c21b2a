//! The `field` and `nearest_area` ratios. It also leaves its meshes in the target folder for `frame.c`.

mod peers {
    pub(crate) mod field;
    pub(crate) mod nearest;
}

use navwise_bench::{Sample, geometric_mean, samples, town};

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

fn main() -> std::io::Result<()> {
    let samples = samples();
    write_meshes(&samples)?;
    let field = ratio("A whole route field, in microseconds", &samples, peers::field::measure);
    let nearest = ratio("The nearest area, in nanoseconds", &samples, peers::nearest::measure);
    println!(r#"{{"field": {field:.2}, "nearest_area": {nearest:.2}}}"#);
    Ok(())
}
