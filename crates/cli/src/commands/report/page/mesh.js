// The map's data, and where a point lies on it. Areas are known by their index.

// The library computes in 32-bit floats. Rounding as it does keeps the two equal at the band's very ends.
const f32 = Math.fround;

const AREAS = DATA.areas.map(([id, corners], index) => {
  const [west, north, nwZ, east, south, seZ, neZ, swZ] = corners.map(f32);
  const center = [f32(west + east) / 2, f32(north + south) / 2, f32(nwZ + seZ) / 2];
  return { index, id, west, north, east, south, nwZ, neZ, swZ, seZ, center };
});

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The point of an area's floor that is nearest (x, y) seen from above. */
function floorPoint(area, pointX, pointY) {
  const x = clamp(pointX, area.west, area.east);
  const y = clamp(pointY, area.north, area.south);
  if (area.east <= area.west || area.south <= area.north) return [x, y, area.neZ];
  const u = f32(f32(x - area.west) / f32(area.east - area.west));
  const v = f32(f32(y - area.north) / f32(area.south - area.north));
  const mix = (from, to, share) => f32(from + f32(share * f32(to - from)));
  return [x, y, mix(mix(area.nwZ, area.neZ, u), mix(area.swZ, area.seZ, u), v)];
}

function squaredGap(a, b) {
  const x = f32(a[0] - b[0]), y = f32(a[1] - b[1]), z = f32(a[2] - b[2]);
  return f32(f32(f32(x * x) + f32(y * y)) + f32(z * z));
}

const straightGap = (a, b) => f32(Math.sqrt(squaredGap(a, b)));

/** The index of the area nearest a point, within `radius` and among those that are `wanted`; or null. */
function nearestArea(point, radius = Infinity, wanted = () => true) {
  const [x, y] = point;
  let best = null;
  let least = f32(radius ** 2);
  for (const area of AREAS) {
    const dx = x - clamp(x, area.west, area.east), dy = y - clamp(y, area.north, area.south);
    if (dx * dx + dy * dy > least + 1 || !wanted(area)) continue;
    const gap = squaredGap(floorPoint(area, x, y), point);
    if (gap < least) [best, least] = [area.index, gap];
  }
  return best;
}

const covers = (area, x, y) => x >= area.west && x <= area.east && y >= area.north && y <= area.south;

/** Floors that differ in height by more than this are different floors. It is the height of a player's jump. */
const FLOOR_GAP = 72;

/** `getpos` prints the eyes' position, and the tallest class has its eyes 75 units above its feet. A giant's are at 132. */
const EYE_HEIGHT = 140;

/** The index of the area that someone at a point stands on, whether the point is at the feet or at the eyes; or null. */
function areaStoodOn(point) {
  const [x, y, z] = point;
  const isUnder = (area) => covers(area, x, y) && floorPoint(area, x, y)[2] <= z + 18;
  return nearestArea(point, EYE_HEIGHT, isUnder) ?? nearestArea(point, FLOOR_GAP);
}

const isUnderFloor = ([x, y, z]) => AREAS.some((area) => covers(area, x, y) && floorPoint(area, x, y)[2] > z + FLOOR_GAP);

/** Walks from a point to (x, y), up and down with its own floor. Where that ends, the height stays. */
function alongFloor([fromX, fromY, z], toX, toY) {
  const steps = clamp(Math.ceil(Math.hypot(toX - fromX, toY - fromY) / 32), 1, 64);
  for (let step = 1; step <= steps; step++) {
    const x = fromX + ((toX - fromX) * step) / steps, y = fromY + ((toY - fromY) * step) / steps;
    const floor = nearestArea([x, y, z], FLOOR_GAP, (area) => covers(area, x, y));
    if (floor !== null) z = floorPoint(AREAS[floor], x, y)[2];
  }
  return [toX, toY, z];
}

/** The least and the greatest of the values that are not NaN; infinite when there is none. */
function extent(values) {
  let low = Infinity, high = -Infinity;
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}
