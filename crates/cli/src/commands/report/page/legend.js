// The legend under the map.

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

function line(color, dashes) {
  return swatch((context) => {
    context.moveTo(1, 12);
    context.lineTo(23, 12);
    strokeOutlined(context, color, dashes);
  });
}

function bandOutline() {
  return swatch((context) => {
    Object.assign(context, { strokeStyle: COLORS.orange, lineWidth: 2 });
    context.strokeRect(4, 5, 16, 14);
  });
}

function showLegend({ layer, overlays, spawnRoute, rule: { stage, policy } }) {
  const marker = (name, ...options) => swatch((context, x, y) => MARKERS[name](context, x, y, ...options));
  const entries = layer.legend.map(layerEntry);
  const add = (wanted, picture, text) => wanted && entries.push([picture, text]);
  const blocked = [...stage.blockedFor.keys()];
  add(stage.spawnRooms.size, patch(SEQUENTIAL[16], { stripe: INK }), "spawn room");
  add(blocked.some((index) => stage.blocksRobots(index)), patch(noValueColor(), { stripe: COLORS.red }), "blocked for robots");
  add(blocked.some((index) => !stage.blocksRobots(index)), patch(SEQUENTIAL[32], { stripe: COLORS.idle }), "blocked for RED");
  add(hasHatch, marker("lettered", "H"), "hatch");
  add(hasHatch, marker("lettered", "B"), "bomb");
  add(overlays.route && stage.spawns.length, marker("spawn"), "robots appear");
  add(overlays.route && stage.spawns.some((spawn) => !spawn.has_route), marker("spawn", false), "with no route");
  add(overlays.route && stage.routes.length, line(...LINES.route), "bomb's route");
  add(overlays.route && stage.routes.length > 1, line(...LINES.otherRoute), "other carriers' routes");
  add(spawnRoute >= 0, line(...LINES.spawnRoute), "the WaveSpawn's route");
  for (const [kind, { text }] of Object.entries(CURES)) {
    add(overlays.cures && DATA.cures.some(([each]) => each === kind), marker("cure", kind), text);
  }
  add(overlays.tanks, line(...LINES.tank), "tank track");
  const band = layer.outlinesBand ? bandOutline() : patch(SEQUENTIAL[32], { stripe: COLORS.orange, lean: -1 });
  add(overlays.what_if, band, `band under ${policy}`);
  add(overlays.what_if, marker("sphere"), "min_distance");
  for (const look of Object.values(NEST_LOOKS)) add(stage.nests.length, marker("nest", look, ""), look.text);
  add(stage.nests.length, marker("pick", 9), "can be picked");
  for (const kind of ["sentry", "teleporter"]) {
    add(stage.hints.some((hint) => hint.kind === kind), marker(kind), `${kind} hint`);
  }
  for (const [kind, { noun }] of Object.entries(HEAT)) add(overlays[kind], marker("spot", kind, 8, ""), `${noun}s`);
  for (const team of Object.keys(TRACK_COLORS)) add(overlays.tracks, line(TRACK_COLORS[team], team === "RED" ? [3, 3] : []), `${team} track`);
  byId("legend").replaceChildren(...entries.map((parts) => element("li", {}, ...parts)));
}
