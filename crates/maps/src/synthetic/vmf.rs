//! Writes a synthetic map in Hammer's format.

use glam::Vec3;
use navwise_core::Quad;

use crate::{Bounds, Entity, Output, Plane, Solid};

const SLAB_THICKNESS: f32 = 16.0;

pub(super) fn write(floors: &[Quad], brushes: &[Bounds], entities: &[Entity]) -> String {
    let mut out = Writer::default();
    out.block("versioninfo", |out| out.pair("formatversion", 100));
    out.numbered("world", |out| {
        out.pair("classname", "worldspawn");
        for solid in floors.iter().map(slab).chain(brushes.iter().copied().map(Solid::from_bounds)) {
            out.solid(&solid, "DEV/DEV_MEASUREGENERIC01B");
        }
    });
    entities.iter().for_each(|entity| out.numbered("entity", |out| out.entity(entity)));
    out.text
}

fn slab(floor: &Quad) -> Solid {
    let [nw, ne, se, sw] = floor.corners();
    let (min, max) = (nw.min(ne).min(se).min(sw), nw.max(ne).max(se).max(sw));
    let mut solid = Solid::from_bounds(Bounds { min: min - Vec3::Z * SLAB_THICKNESS, max });
    solid.planes.retain(|plane| plane.normal != Vec3::Z);
    solid.planes.extend(Plane::through([nw, sw, se]));
    solid
}

fn spaced(point: Vec3) -> String {
    format!("{} {} {}", point.x, point.y, point.z)
}

#[derive(Default)]
struct Writer {
    text: String,
    depth: usize,
    last_id: u32,
}

impl Writer {
    fn line(&mut self, line: &str) {
        self.text.extend([&"\t".repeat(self.depth), line, "\n"]);
    }

    /// The format has no way to write a double quote.
    fn pair(&mut self, key: &str, value: impl ToString) {
        self.line(&format!("\"{key}\" \"{}\"", value.to_string().replace('"', "'")));
    }

    fn block(&mut self, name: &str, body: impl FnOnce(&mut Self)) {
        self.line(name);
        self.line("{");
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
    }

    fn numbered(&mut self, name: &str, body: impl FnOnce(&mut Self)) {
        self.last_id += 1;
        let id = self.last_id;
        self.block(name, |out| {
            out.pair("id", id);
            body(out);
        });
    }

    fn entity(&mut self, entity: &Entity) {
        self.pair("classname", &entity.class);
        self.pair("targetname", &entity.name);
        self.pair(entity.kind.team_key(), entity.team);
        self.pair(entity.kind.disabled_key(), u8::from(!entity.enabled));
        if !entity.tags.is_empty() {
            self.pair("tags", entity.tags.join(" "));
        }
        entity.keys.iter().for_each(|(key, value)| self.pair(key, value));
        if !entity.outputs.is_empty() {
            self.block("connections", |out| {
                for Output { event, target, input, parameter, delay, times } in entity.outputs.iter() {
                    let times = times.map_or(-1, i64::from);
                    out.pair(event, format!("{target},{input},{parameter},{delay},{times}"));
                }
            });
        }
        if entity.solids.is_empty() {
            self.pair("origin", spaced(entity.origin));
        }
        entity.solids.iter().for_each(|solid| self.solid(solid, "TOOLS/TOOLSTRIGGER"));
    }

    fn solid(&mut self, solid: &Solid, material: &str) {
        self.numbered("solid", |out| {
            for &plane in &solid.planes {
                let [a, b, c, ..] = solid.face(plane)[..] else { continue };
                // Hammer's own precision; it also drops the noise of cutting, and the sign of a zero.
                let mut points = [a, b, c].map(|corner| ((corner * 1000.0).round() / 1000.0 + 0.0).as_vec3());
                if Plane::through(points).is_some_and(|written| written.normal.dot(plane.normal) < 0.0) {
                    points.reverse();
                }
                let (u, v) = plane.normal.any_orthonormal_pair();
                out.numbered("side", |out| {
                    out.pair("plane", points.map(|point| format!("({})", spaced(point))).join(" "));
                    out.pair("material", material);
                    out.pair("uaxis", format!("[{} 0] 0.25", spaced(u + 0.0)));
                    out.pair("vaxis", format!("[{} 0] 0.25", spaced(v + 0.0)));
                    out.pair("lightmapscale", 16);
                });
            }
        });
    }
}
