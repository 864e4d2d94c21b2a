// The map's data, and where a point lies on it. Areas are known by their index.

const DATA = JSON.parse(document.getElementById("data").textContent);

// The library computes in 32-bit floats. Rounding as it does keeps the two equal at the band's very ends.
const f32 = Math.fround;

/** Distances by area, with NaN for none: every comparison with it is false. */
const toField = (values) => Float32Array.from(values, (value) => value ?? NaN);

const AREAS = DATA.areas.map(([id, corners, standsOn], index) => {
  const [west, north, nwZ, east, south, seZ, neZ, swZ] = corners.map(f32);
  const center = [f32(west + east) / 2, f32(north + south) / 2, f32(nwZ + seZ) / 2];
  return { index, id, standsOn, west, north, east, south, nwZ, neZ, swZ, seZ, center, spawn: "", blocked: false };
});
for (const [index, team] of DATA.spawn_rooms) AREAS[index].spawn = team;
for (const index of DATA.blocked) AREAS[index].blocked = true;
for (const entity of [...DATA.nests, ...DATA.hints]) entity.origin = entity.origin.map(f32);

const FIELDS = {
  route: toField(DATA.route),
  // Stands in for `route` when blocking cuts the bomb off.
  unblocked: toField(DATA.unblocked ?? DATA.route),
  stock: toField(DATA.stock),
  incursion: toField(DATA.incursion),
};

/** The order of painting: lowest first, but roofs and islands with no route go under all that has one. */
const hasRoute = (area) => FIELDS.unblocked[area.index] >= 0;
const AREAS_UPWARD = [...AREAS].sort((a, b) => hasRoute(a) - hasRoute(b) || a.center[2] - b.center[2]);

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

/** The index of the unblocked area that a bomb at `point` is on, or null. */
function nearestArea(point) {
  const [x, y] = point;
  let best = null;
  let least = f32(DATA.area_search_radius ** 2);
  for (const area of AREAS) {
    const dx = x - clamp(x, area.west, area.east), dy = y - clamp(y, area.north, area.south);
    if (area.blocked || dx * dx + dy * dy > least + 1) continue;
    const gap = squaredGap(floorPoint(area, x, y), point);
    if (gap < least) [best, least] = [area.index, gap];
  }
  return best;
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
