// The ways to colour the mesh. Each gives every area a fill, and a number or a sign that says the same.

/** The colours of the map that follow the system's light or dark look. */
const LIGHT = matchMedia("(prefers-color-scheme: light)");
const groundColor = () => (LIGHT.matches ? "#f4f6f9" : "#10141a");
const noValueColor = () => (LIGHT.matches ? "#b9c1cc" : "#39414c");

const SHADES = 48;

/** Evenly spaced colours along a list of [r, g, b] stops. */
function ramp(stops) {
  return Array.from({ length: SHADES }, (_, shade) => {
    const at = (shade / (SHADES - 1)) * (stops.length - 1);
    const from = Math.min(Math.floor(at), stops.length - 2);
    const mixed = stops[from].map((value, channel) => Math.round(value + (stops[from + 1][channel] - value) * (at - from)));
    return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
  });
}

// Both keep clear of the what-if view's orange and yellow, and of red against green.
const SEQUENTIAL = ramp([[150, 214, 200], [66, 152, 178], [48, 98, 160], [62, 56, 122]]);
const DIVERGING = ramp([[232, 110, 190], [88, 98, 112], [84, 190, 255]]);

function scaled(values, colors, [low, high], label = units) {
  const shade = (value) => Math.round(clamp((value - low) / (high - low || 1), 0, 1) * (SHADES - 1));
  const gaps = values.some(Number.isNaN) ? [{ color: noValueColor(), sign: "?", text: "no value" }] : [];
  return {
    fills: Array.from(values, (value) => (Number.isNaN(value) ? noValueColor() : colors[shade(value)])),
    label: (index) => (Number.isNaN(values[index]) ? "?" : label(values[index])),
    labelSpacing: 84,
    legend: [{ colors, low: label(low), high: label(high) }, ...gaps],
  };
}

/** The values of the areas that the height filter shows, or all of them if it shows none that has one. */
function shownValues(values, isShown) {
  const shown = values.filter((value, index) => !Number.isNaN(value) && isShown(AREAS[index]));
  return shown.length > 0 ? shown : values;
}

/** The two distances share one scale, so that switching between them shows where they part. */
function distanceLayer({ stage: { fields } }, isShown, metric) {
  const [route, stock] = [fields.route, fields.stock].map((values) => shownValues(values, isShown));
  return scaled(fields[metric], SEQUENTIAL, extent([...route, ...stock]).map((end) => (Number.isFinite(end) ? end : 0)));
}

function differenceLayer({ stage: { fields } }, isShown) {
  const values = fields.stock.map((stock, index) => stock - fields.route[index]);
  const reach = extent([...shownValues(values, isShown).map(Math.abs), 300])[1];
  const layer = scaled(values, DIVERGING, [-reach, reach], (value) => (value >= 0.5 ? "+" : "") + units(value));
  layer.legend.push({ text: "Below 0, the game takes a place for nearer the hatch than it is" });
  return layer;
}

function flowLayer({ stage: { fields: { incursion }, flow } }, isShown) {
  const layer = scaled(incursion, SEQUENTIAL, extent([...shownValues(incursion, isShown), 0]));
  layer.legend.push({ sign: "→", text: "onward from the robots' spawn" });
  const label = (index) => (Number.isNaN(incursion[index]) ? "?" : flow[index] === null ? "" : "→");
  return { ...layer, label, labelSpacing: 26, turn: (index) => -((flow[index] ?? 0) * Math.PI) / 180 };
}

function starvationLayer(rule) {
  const looks = {
    served: { color: "#3f7f96", sign: "", text: "a nest is found" },
    avoidable: { color: "#d8524a", sign: "×", text: "starved, though a usable nest lies behind" },
    starved: { color: "#8560b8", sign: "○", text: "starved, no usable nest behind" },
    outside: { color: noValueColor(), sign: "", text: "spawn room, or no route" },
  };
  const kinds = AREAS.map((area) => {
    if (!rule.stage.isPlayed(area)) return looks.outside;
    const cause = starvationAt(rule, area);
    return cause === null ? looks.served : cause.avoidable ? looks.avoidable : looks.starved;
  });
  return {
    fills: kinds.map((kind) => kind.color),
    label: (index) => kinds[index].sign,
    labelSpacing: 22,
    // Stripes would hide these colours.
    outlinesBand: true,
    legend: [{ text: `Under ${rule.policy}:` }, ...Object.values(looks)],
  };
}

function heightLayer(_, isShown) {
  const heights = AREAS.map((area) => area.center[2]);
  return scaled(heights, [...SEQUENTIAL].reverse(), extent(shownValues(heights, isShown)));
}

/** Those that this map has the data for. The first is shown at the start. */
const LAYERS = [
  hasHatch && { key: "route", title: "Route distance", make: (rule, isShown) => distanceLayer(rule, isShown, "route") },
  hasHatch && { key: "stock", title: "Stock distance", make: (rule, isShown) => distanceLayer(rule, isShown, "stock") },
  hasHatch && { key: "difference", title: "Stock less route", make: differenceLayer },
  STAGES.some((stage) => stage.spawns.length > 0) && { key: "flow", title: "Incursion flow", make: flowLayer },
  hasHatch && { key: "starvation", title: "Starvation", make: starvationLayer, followsRule: true },
  { key: "height", title: "Height", make: heightLayer },
].filter(Boolean);
