// The symbols on the map, which the legend draws with the same code. Each kind has its own shape.

const INK = "#10141a";
const COLORS = {
  yellow: "#ffe14d", orange: "#ff9a2e", red: "#ff5f56", green: "#5fe07f", blue: "#5aa9ff",
  white: "#ffffff", idle: "#c3ccd8", dim: "#76818f", pink: "#ff7ad9", spotlight: "#7cc4ff",
};

/** Stars, so that none can be taken for a nest. */
const HEAT = {
  stall: { noun: "stalled wave", color: "#ffd27a", corners: -4 },
  stuck: { noun: "stuck", color: "#ffb3f0", corners: -5 },
  give_up: { noun: "give-up", color: "#d4ff8a", corners: -6 },
  death: { noun: "death", color: "#ff8a80", corners: -9 },
};

/** A regular polygon that points up; with no corners a circle, and with a negative number a star. */
function trace(context, x, y, radius, corners, turn = 0) {
  context.beginPath();
  if (corners === 0) context.arc(x, y, radius, 0, 2 * Math.PI);
  const count = corners < 0 ? -2 * corners : corners;
  for (let corner = 0; corner < count; corner++) {
    const angle = (2 * Math.PI * (corner + turn)) / count;
    const reach = radius * (corners >= 0 ? 1 : corner % 2 ? 0.7 : 1.35);
    context.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  context.closePath();
}

function fillShape(context, x, y, radius, corners, color, turn) {
  trace(context, x, y, radius, corners, turn);
  context.fillStyle = color;
  context.fill();
  context.lineWidth = 1.5;
  context.strokeStyle = INK;
  context.stroke();
}

/** Strokes the current path with a dark rim, so that it shows on any colour. */
function strokeOutlined(context, color, dashes = []) {
  context.setLineDash(dashes);
  for (const [width, style] of [[4, INK], [2, color]]) {
    context.lineWidth = width;
    context.strokeStyle = style;
    context.stroke();
  }
  context.setLineDash([]);
}

function strokeRing(context, x, y, radius, color, dashes) {
  trace(context, x, y, radius, 0);
  strokeOutlined(context, color, dashes);
}

function useFont(context, color, font) {
  Object.assign(context, { font: `${font} system-ui, sans-serif`, fillStyle: color, textAlign: "center", textBaseline: "middle" });
}

function writeText(context, x, y, text, color, font = "bold 10px") {
  useFont(context, color, font);
  context.fillText(text, x, y + 0.5);
}

const NEST_LOOKS = {
  band: { text: "nest in the band", color: COLORS.yellow, radius: 9, corners: 0 },
  close: { text: "too close", color: COLORS.red, radius: 12, corners: 4 },
  outside: { text: "outside the band", color: COLORS.idle, radius: 11, corners: 4, turn: 0.5 },
  unusable: { text: "unusable", color: COLORS.dim, radius: 9, corners: 6 },
};

function nestLook({ verdict }) {
  if (verdict === "too_close") return NEST_LOOKS.close;
  if (verdict === "free" || verdict === "stale") return NEST_LOOKS.band;
  return verdict === "behind" || verdict === "ahead" ? NEST_LOOKS.outside : NEST_LOOKS.unusable;
}

const CURES = {
  cut: { text: "link that mend cuts", color: COLORS.red, sign: "×" },
  link: { text: "link that mend adds", color: COLORS.green, sign: "+" },
};

const MARKERS = {
  nest(context, x, y, look, text) {
    fillShape(context, x, y, look.radius, look.corners, look.color, look.turn);
    writeText(context, x, y, text, INK);
  },
  pick: (context, x, y, radius = 14) => strokeRing(context, x, y, radius, COLORS.white),
  sentry: (context, x, y, lit = true) => fillShape(context, x, y, 6, 3, lit ? COLORS.green : COLORS.dim),
  teleporter: (context, x, y, lit = true) => fillShape(context, x, y, 6, 3, lit ? COLORS.blue : COLORS.dim, 0.5),
  sphere: (context, x, y, radius = 9) => strokeRing(context, x, y, radius, COLORS.yellow, [6, 4]),
  lettered(context, x, y, letter, color = COLORS.white) {
    fillShape(context, x, y, 9, 0, INK);
    strokeRing(context, x, y, 9, color);
    writeText(context, x, y, letter, color, "bold 11px");
  },
  spawn: (context, x, y, hasRoute = true) => MARKERS.lettered(context, x, y, "S", hasRoute ? COLORS.blue : COLORS.red),
  cure(context, x, y, kind) {
    fillShape(context, x, y, 7, 0, CURES[kind].color);
    writeText(context, x, y, CURES[kind].sign, INK, "bold 12px");
  },
  spot(context, x, y, kind, radius, text) {
    fillShape(context, x, y, radius, HEAT[kind].corners, HEAT[kind].color);
    writeText(context, x, y, text, INK);
  },
};

/** The colour and the dashes of each kind of line. */
const LINES = {
  route: [COLORS.white, []],
  otherRoute: [COLORS.white, [7, 5]],
  spawnRoute: [COLORS.green, []],
  tank: [COLORS.pink, [12, 3]],
};

/** Gives markers places on the screen at which none covers another. The first to ask keep their own. */
class MarkerPlaces {
  #taken = [];

  /** Returns the nearest free place, and draws a line from there to the true one. */
  claim(context, [x, y], radius) {
    const isFree = ([atX, atY]) => this.#taken.every((other) => Math.hypot(other.x - atX, other.y - atY) >= other.radius + radius);
    let place = [x, y];
    // The tries wind outward in a spiral.
    for (let turn = 1; turn <= 200 && !isFree(place); turn++) {
      const reach = 8 * Math.sqrt(turn);
      place = [x + reach * Math.sin(turn * 2.4), y - reach * Math.cos(turn * 2.4)];
    }
    this.#taken.push({ x: place[0], y: place[1], radius });
    if (place[0] !== x || place[1] !== y) {
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(...place);
      strokeOutlined(context, COLORS.idle);
    }
    return place;
  }
}
