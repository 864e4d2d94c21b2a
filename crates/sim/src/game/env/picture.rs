//! Draws a frame from above.

use navwise_core::observe::Frame;
use navwise_core::{Mesh, Team, Vec3};

/// The width and the height of a picture, in pixels.
pub const PICTURE_SIZE: usize = 512;

const MARGIN: f32 = 12.0;
const BACKGROUND: [u8; 3] = [24, 26, 30];
const BLUE: [u8; 3] = [40, 120, 255];
const RED: [u8; 3] = [230, 50, 40];
const BOMB: [u8; 3] = [255, 210, 0];
const HATCH: [u8; 3] = [40, 190, 90];

struct Canvas {
    pixels: Vec<[u8; 3]>,
    /// The point of the map that is in the middle.
    middle: Vec3,
    pixels_per_unit: f32,
}

impl Canvas {
    /// Fills the box between two points of the map, grown by `border` pixels.
    fn fill(&mut self, [a, b]: [Vec3; 2], border: f32, color: [u8; 3]) {
        let flip = Vec3::new(1.0, -1.0, 0.0);
        let [a, b] =
            [a, b].map(|at| (at - self.middle) * flip * self.pixels_per_unit + PICTURE_SIZE as f32 / 2.0);
        let (low, high) = ((a.min(b) - border).round(), (a.max(b) + border).round());
        let span = |axis: usize| low[axis] as usize..(high[axis] as usize).min(PICTURE_SIZE);
        for row in span(1) {
            span(0).for_each(|column| self.pixels[row * PICTURE_SIZE + column] = color);
        }
    }
}

/// Floors are grey, and lighter where they are higher. Each living player has a line that shows where it faces.
pub(super) fn draw(mesh: &Mesh, hatch: Vec3, frame: &Frame) -> Vec<u8> {
    let corners = || mesh.areas().flat_map(|area| area.quad().corners());
    let (low, high) =
        (corners().fold(Vec3::INFINITY, Vec3::min), corners().fold(Vec3::NEG_INFINITY, Vec3::max));
    let size = (high - low).max(Vec3::ONE);
    let mut canvas = Canvas {
        pixels: vec![BACKGROUND; PICTURE_SIZE * PICTURE_SIZE],
        middle: low.midpoint(high),
        pixels_per_unit: (PICTURE_SIZE as f32 - 2.0 * MARGIN) / size.x.max(size.y),
    };
    let mut areas: Vec<_> = mesh.areas().collect();
    areas.sort_by(|a, b| a.center().z.total_cmp(&b.center().z));
    for area in areas {
        let grey = 110.0 + 120.0 * (area.center().z - low.z) / size.z;
        canvas.fill([area.quad().nw, area.quad().se], 0.0, [grey as u8; 3]);
    }
    canvas.fill([hatch; 2], 6.0, HATCH);
    for objective in &frame.objectives {
        canvas.fill([objective.body.position; 2], 5.0, BOMB);
    }
    for player in frame.players.iter().filter(|player| !player.dead) {
        let (position, color) = (player.body.position, if player.team == Team::Blue { BLUE } else { RED });
        let (sin, cos) = libm::sincosf(player.body.rotation.y.to_radians());
        let pixel_ahead = Vec3::new(cos, sin, 0.0) / canvas.pixels_per_unit;
        (0..12).for_each(|step| canvas.fill([position + pixel_ahead * step as f32; 2], 1.0, color));
        canvas.fill([position; 2], 3.0, color);
    }
    canvas.pixels.into_flattened()
}
