// The nest rule of navwise-core, for one bomb. tests/report holds it equal to the library's.
//
// `rule` has the library's settings by their names, `stage`, `engineer`, and `states`: for each nest "empty",
// "stale", "occupied" or "disabled". A bomb is { position, area }.

const POLICIES = ["stock", "lists", "nearest"];
const NEST_STATES = ["empty", "stale", "occupied", "disabled"];
const LIST_OF = { stale: 1, free: 2, behind: 3, ahead: 4 };

/** Where the band lies for a bomb. */
function bandFor(rule, bomb) {
  const { stage, stage: { fields } } = rule;
  const isStock = rule.policy === "stock";
  // As in the audit, a metric that is set apart belongs to the policy that it was set with.
  const metric = (rule.policy === DATA.rule.policy && rule.metric) || (isStock ? "stock" : "route");
  const area = bomb?.area ?? -1;
  const cutOff = metric === "route" && Number.isNaN(fields.route[area]) && fields.unblocked[area] >= 0;
  const field = cutOff ? fields.unblocked : fields[metric];
  const farthest = f32(stage.far_fronts[cutOff ? "unblocked" : metric]);
  const hasBomb = field[area] >= 0 && (!isStock || field[area] < farthest);
  const front = hasBomb ? field[area] : farthest;
  return {
    metric, field, front, hasBomb, cutOff,
    near: f32(front - f32(rule.forward_range)),
    far: f32(front + f32(rule.backward_range)),
    minDistance: f32(rule.min_distance),
    // With no bomb the game measures from the map's origin.
    keepAway: hasBomb ? bomb.position : isStock ? [0, 0, 0] : null,
  };
}

/** The game keeps -1 for an area that it never reached, and compares that like any distance. */
function distanceIn(band, area) {
  const distance = band.field[area];
  return band.metric === "stock" && Number.isNaN(distance) ? -1 : distance;
}

function inBand(band, area) {
  const distance = distanceIn(band, area);
  return band.near < distance && distance < band.far;
}

const isTooClose = (band, nest) => band.keepAway !== null && straightGap(band.keepAway, nest.origin) < band.minDistance;

function verdictOf(band, nest, state) {
  if (state === "disabled" || state === "occupied") return state;
  if (nest.area === null) return "off_mesh";
  const distance = distanceIn(band, nest.area);
  if (Number.isNaN(distance)) return "no_route";
  if (!inBand(band, nest.area)) return distance > band.far ? "behind" : "ahead";
  if (state === "stale") return "stale";
  return isTooClose(band, nest) ? "too_close" : "free";
}

/** The last of the four lists that the engineer may use. */
function lastList(rule) {
  if (rule.engineer === "walk") return 4;
  if (rule.policy === "stock") return 2;
  return rule.teleport_ahead ? 4 : 3;
}

/** What decides among nests, most important first; lower is better. The pick is drawn among equals. */
function rankOf(rule, { list, state, tooClose, outside, index }) {
  const outOfBand = list > 2;
  const byNearness = outOfBand && rule.policy === "nearest";
  const firstWins = byNearness || (outOfBand && rule.policy === "stock" && state === "stale");
  return [list, +(state !== "stale"), +(byNearness && tooClose), byNearness ? outside : 0, firstWins ? index : 0];
}

/** The place in `rankOf` at which two ranks first differ, or -1. */
const firstDifference = (a, b) => a.findIndex((value, at) => value !== b[at]);

/** Every nest's verdict, and which of them the pick could be. */
function assess(rule, bomb) {
  const band = bandFor(rule, bomb);
  let best = null;
  const nests = rule.stage.nests.map((nest, index) => {
    const state = rule.states[index];
    const verdict = verdictOf(band, nest, state);
    const distance = nest.area === null ? NaN : distanceIn(band, nest.area);
    const outside = Math.max(f32(distance - band.far), f32(band.near - distance), 0);
    const list = LIST_OF[verdict] ?? null;
    const report = { nest, index, state, verdict, distance, outside, list, tooClose: isTooClose(band, nest) };
    report.rank = list !== null && list <= lastList(rule) ? rankOf(rule, report) : null;
    if (report.rank) {
      const at = best ? firstDifference(report.rank, best) : -1;
      if (!best || (at >= 0 && report.rank[at] < best[at])) best = report.rank;
    }
    return report;
  });
  for (const report of nests) {
    report.losesOn = report.rank ? firstDifference(report.rank, best) : null;
    report.candidate = report.losesOn === -1;
  }
  return { band, nests, bestList: best?.[0] ?? null };
}
