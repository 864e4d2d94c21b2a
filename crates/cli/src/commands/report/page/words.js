// Assessments, areas and advice in words.

const units = (value) => (Number.isFinite(value) ? String(Math.round(value)) : "none");
const percent = (share) => `${(share * 100).toFixed(1)}%`;
const nestLabel = (report) => `${report.index} ${report.nest.name || "(unnamed)"}`;

const LIST_TITLES = [
  "List 1: in the band, stale",
  "List 2: in the band, free",
  "List 3: behind the band",
  "List 4: ahead of the band",
  "On no list",
];

function describePlace(band, report) {
  const lead = report.distance - band.front;
  if (report.distance === -1 && report.verdict === "ahead") return "Ahead: the game's flood never reaches it.";
  switch (report.verdict) {
    case "disabled": return "Disabled.";
    case "occupied": return "Occupied: an engineer owns it.";
    case "off_mesh": return `Off the mesh: no open area within ${units(DATA.area_search_radius)} units.`;
    case "no_route": return "No route: no walk leads from it to the hatch.";
    case "stale": return "Stale: it has buildings to take over.";
    case "too_close": {
      const gap = units(straightGap(band.keepAway, report.nest.origin));
      return `Too close: ${gap} from ${band.hasBomb ? "the bomb" : "the map's origin"}, under ${units(band.minDistance)}.`;
    }
    case "free": return `Free: ${units(Math.abs(lead))} ${lead < 0 ? "ahead of" : "behind"} the ${band.hasBomb ? "bomb" : "front"}.`;
    case "behind": return `Behind: ${units(report.outside)} past the band.`;
    default: return `Ahead: ${report.outside > 0 ? `${units(report.outside)} short of` : "exactly on an end of"} the band.`;
  }
}

function describeNest(rule, assessment, report) {
  const place = describePlace(assessment.band, report);
  if (report.list === null) return place;
  if (report.candidate) return `${place} Can be picked.`;
  const isStock = rule.policy === "stock";
  if (!report.rank) return `${place} ${isStock ? "The game teleports nobody there." : "teleport_ahead is off."}`;
  const reasons = [
    `List ${assessment.bestList} comes first.`,
    "A stale nest comes first.",
    "Passed over: too near the bomb.",
    "Another is nearer the band.",
    isStock ? "The first stale nest wins." : "An earlier nest is as near.",
  ];
  return `${place} ${reasons[report.losesOn]}`;
}

/** The first cause that applies, in the library's order. */
function whyNoNest({ nests }) {
  const any = (...verdicts) => nests.some((report) => verdicts.includes(report.verdict));
  if (nests.length === 0) return "the map has none";
  if (nests.every((report) => report.verdict === "disabled")) return "all are disabled";
  if (any("too_close")) return "those in the band are too close to the bomb";
  if (any("behind", "ahead")) return "no empty one lies in the band";
  return any("occupied") ? "all usable ones are occupied" : "none has a route to the hatch";
}

function describeOutcome(assessment) {
  const picks = assessment.nests.filter((report) => report.candidate);
  if (picks.length === 0) return `No nest: ${whyNoNest(assessment)}.`;
  if (picks.length === 1) return `The engineer takes nest ${nestLabel(picks[0])}.`;
  return `The engineer takes one of ${picks.length} nests.`;
}

function describeBand(band) {
  const front = band.hasBomb
    ? `The bomb is ${units(band.front)} from the hatch by the ${band.metric} metric${band.cutOff ? ", ignoring blocks" : ""}.`
    : `No bomb counts here, so the front is the map's far end, ${units(band.front)}.`;
  return `${front} The band runs from ${units(band.near)} to ${units(band.far)}.`;
}

function describeArea(stage, area) {
  const { index } = area;
  const parts = [`Area ${area.id}`, `height ${units(area.center[2])}`];
  if (stage.hatch) parts.push(`route ${units(stage.fields.route[index])}`, `stock ${units(stage.fields.stock[index])}`);
  if (stage.spawnRooms.has(index)) parts.push(`${stage.spawnRooms.get(index)} spawn room`);
  if (stage.blockedFor.has(index)) parts.push(`blocked for ${stage.blockedFor.get(index)}`);
  for (const [kind, { noun }] of Object.entries(HEAT)) {
    const count = DATA.heat[kind]?.[index];
    if (count) parts.push(counted(count, noun));
  }
  return parts.join(" · ");
}

/** The ranges that, each alone, would bring a nest into the game's band where its distance is wrong. */
function rangesThatCure(rule, stretches) {
  const starts = stretches.filter(({ cause }) => cause === CAUSES.stockDistance).map(({ first }) => AREAS[first]);
  const cures = (range) => starts.some((area) => starvationAt({ ...rule, [range]: 1e9 }, area) === null);
  return ["forward_range", "backward_range"].filter(cures);
}

/** What cures these starved stretches under the policy in force. */
function advice(rule, stretches) {
  const { policy, teleport_ahead } = rule, causes = stretches.map(({ cause }) => cause);
  const ranges = rangesThatCure(rule, stretches).map((range) => `raise ${range}, `).join("");
  const ahead = policy === "stock" || teleport_ahead ? "raise forward_range" : "turn on teleport_ahead, raise forward_range";
  const cures = [
    [CAUSES.noNests, "Enable a nest, or add one."],
    [CAUSES.noneBehind, `Where no nest is behind the bomb, ${ahead} or add a nest.`],
    [CAUSES.tooClose, "Where nests are too close, lower min_distance."],
    [CAUSES.gap, "Close a gap with a larger backward_range or a new nest."],
    [CAUSES.stockDistance, `Where the game's distance is wrong, ${ranges}add a nest or let the plugin measure by route.`],
  ];
  const fitting = cures.filter(([cause]) => causes.includes(cause)).map(([, cure]) => cure);
  return fitting.join(" ") || `Under ${policy}, no part of the route is starved.`;
}

/** The console command that takes a player to a floor, as the audit writes it. */
const setpos = ([x, y, z]) => `setpos ${[x, y, z + 16].map((value) => Math.sign(value) * Math.round(Math.abs(value))).join(" ")}`;
