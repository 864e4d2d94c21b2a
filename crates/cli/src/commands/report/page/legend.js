// The legend under the map.

/** Text from the map only ever enters the page as children here, so it cannot become markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const byId = (id) => document.getElementById(id);

/** A small picture, 24 pixels high, that `paint` draws around the point it is given. */
function swatch(paint, width = 24) {
  const canvas = element("canvas", { width: width * 2, height: 48, ariaHidden: "true" });
  canvas.style.width = `${width}px`;
  const context = canvas.getContext("2d");
  context.scale(2, 2);
  paint(context, width / 2, 12);
  return canvas;
}

function patch(color, { sign = "", stripe, lean = 1 } = {}) {
  return swatch((context, x, y) => {
    context.fillStyle = color ?? INK;
    context.fillRect(3, 4, 18, 16);
    context.fillStyle = stripe ?? "transparent";
    for (let row = 0; row < 16; row++) {
      for (let column = 0; column < 18; column++) {
        if ((3 * STRIPE_PERIOD + column - lean * row) % STRIPE_PERIOD < 2) context.fillRect(3 + column, 4 + row, 1, 1);
      }
    }
    writeText(context, x, y, sign, COLORS.white, "13px");
  });
}

function layerEntry({ colors, low, high, color, sign, text }) {
  if (!colors) return [(color || sign) && patch(color, { sign }), text];
  const bar = swatch((context) => colors.forEach((shade, at) => {
    context.fillStyle = shade;
    context.fillRect(at * 2, 6, 2, 12);
  }), colors.length * 2);
  return [low, bar, high];
}

function line(color, thickness, dashed) {
  return swatch((context) => {
    context.fillStyle = color;
    for (let x = 0; x < 24; x += 6) context.fillRect(x, 11, dashed ? 3 : 6, thickness);
  });
}

function showLegend({ layer, overlays }) {
  const marker = (name, ...options) => swatch((context, x, y) => MARKERS[name](context, x, y, ...options));
  const entries = layer.legend.map(layerEntry);
  const add = (wanted, picture, text) => wanted && entries.push([picture, text]);
  add(DATA.spawn_rooms.length, patch(SEQUENTIAL[16], { stripe: INK }), "spawn room");
  add(DATA.blocked.length, patch(NO_VALUE, { sign: "⊘" }), "blocked");
  add(hasHatch, marker("lettered", "H"), "hatch");
  add(hasHatch, marker("lettered", "B"), "bomb");
  add(overlays.route, line(COLORS.white, 2.5), "bomb's route");
  add(overlays.what_if, patch(SEQUENTIAL[32], { stripe: COLORS.orange, lean: -1 }), "band");
  add(overlays.what_if, marker("sphere"), "min_distance");
  for (const look of Object.values(NEST_LOOKS)) add(DATA.nests.length, marker("nest", look, ""), look.text);
  add(DATA.nests.length, marker("pick", 9), "can be picked");
  for (const kind of ["sentry", "teleporter"]) {
    add(DATA.hints.some((hint) => hint.kind === kind), marker(kind), `${kind} hint`);
  }
  for (const [kind, { noun }] of Object.entries(HEAT)) add(overlays[kind], marker("heat", kind, 0.2, ""), `${noun}s, by size`);
  for (const team of Object.keys(TRACK_COLORS)) add(overlays.tracks, line(TRACK_COLORS[team], 1, team === "RED"), `${team} track`);
  byId("legend").replaceChildren(...entries.map((parts) => element("li", {}, ...parts)));
}
