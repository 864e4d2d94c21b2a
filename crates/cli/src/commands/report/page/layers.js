// The ways to colour the mesh. Each gives every area a fill, and a number or a sign that says the same.

const NO_VALUE = "#39414c";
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
  const shade = (value) => Math.round(((value - low) / (high - low || 1)) * (SHADES - 1));
  const gaps = values.some(Number.isNaN) ? [{ color: NO_VALUE, sign: "?", text: "no value" }] : [];
  return {
    fills: Array.from(values, (value) => (Number.isNaN(value) ? NO_VALUE : colors[shade(value)])),
    label: (index) => (Number.isNaN(values[index]) ? "?" : label(values[index])),
    labelSpacing: 84,
    legend: [{ colors, low: label(low), high: label(high) }, ...gaps],
  };
}

/** The two distances share one scale, so that switching between them shows where they part. */
const distanceLayer = (field) => scaled(field, SEQUENTIAL, [0, extent([...FIELDS.route, ...FIELDS.stock, 0])[1]]);

function differenceLayer() {
  const values = FIELDS.stock.map((stock, index) => stock - FIELDS.route[index]);
  const reach = extent([...values.map(Math.abs), 300])[1];
  const layer = scaled(values, DIVERGING, [-reach, reach], (value) => (value >= 0.5 ? "+" : "") + units(value));
  layer.legend.push({ text: "Below 0, the game takes a place for nearer the hatch than it is" });
  return layer;
}

function flowLayer() {
  const layer = scaled(FIELDS.incursion, SEQUENTIAL, extent(FIELDS.incursion));
  layer.legend.push({ sign: "→", text: "onward from the robots' spawn" });
  const label = (index) => (Number.isNaN(FIELDS.incursion[index]) ? "?" : DATA.flow[index] === null ? "" : "→");
  return { ...layer, label, labelSpacing: 26, turn: (index) => -((DATA.flow[index] ?? 0) * Math.PI) / 180 };
}

const STARVATION = {
  served: { color: "#3f7f96", sign: "", text: "a nest is found" },
  avoidable: { color: "#d8524a", sign: "×", text: "starved, though a usable nest lies behind" },
  starved: { color: "#8560b8", sign: "○", text: "starved, no usable nest behind" },
  outside: { color: NO_VALUE, sign: "", text: "spawn room, or no route" },
};

function starvationLayer(rule) {
  const isPlayed = (area) => !area.spawn && !area.blocked && hasRoute(area);
  const kinds = AREAS.map((area) => STARVATION[isPlayed(area) ? starvationAt(rule, area) : "outside"]);
  return {
    fills: kinds.map((kind) => kind.color),
    label: (index) => kinds[index].sign,
    labelSpacing: 22,
    legend: Object.values(STARVATION),
  };
}

function heightLayer() {
  const heights = AREAS.map((area) => area.center[2]);
  return scaled(heights, [...SEQUENTIAL].reverse(), extent(heights));
}

const hasHatch = DATA.hatch !== null;

/** Those that this map has the data for. The first is shown at the start. */
const LAYERS = [
  hasHatch && { key: "route", title: "Route distance", make: () => distanceLayer(FIELDS.route) },
  hasHatch && { key: "stock", title: "Stock distance", make: () => distanceLayer(FIELDS.stock) },
  hasHatch && { key: "difference", title: "Stock less route", make: differenceLayer },
  FIELDS.incursion.some((value) => value >= 0) && { key: "flow", title: "Incursion flow", make: flowLayer },
  hasHatch && { key: "starvation", title: "Starvation", make: starvationLayer, followsRule: true },
  { key: "height", title: "Height", make: heightLayer },
].filter(Boolean);
