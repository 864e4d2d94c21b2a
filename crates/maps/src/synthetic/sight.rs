//! A stand-in for `nav_analyze`: lines of sight past upright walls, seen from above.

use glam::Vec2;
use navwise_core::{Quad, Sight};

/// Looks from the centre of `from` at four points just inside the corners of `to`.
pub(super) fn between(from: &Quad, to: &Quad, walls: &[[Vec2; 2]]) -> Sight {
    let eye = from.center().truncate();
    let targets = to.corners().map(|corner| corner.lerp(to.center(), 0.1).truncate());
    match targets.iter().filter(|target| !walls.iter().any(|wall| crosses(eye, **target, wall))).count() {
        0 => Sight::Hidden,
        4 => Sight::Complete,
        _ => Sight::Partial,
    }
}

/// Whether the stretches of the line that lie within the wall's x and within its y overlap.
fn crosses(from: Vec2, to: Vec2, [nw, se]: &[Vec2; 2]) -> bool {
    let (a, b) = ((*nw - from) / (to - from), (*se - from) / (to - from));
    a.min(b).max_element().max(0.0) < a.max(b).min_element().min(1.0)
}
