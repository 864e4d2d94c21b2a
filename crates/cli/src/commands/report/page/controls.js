// The form controls.

/** Each range's slider runs between these, or as far as the report's own value. */
const RANGES = { forward_range: [-3000, 6000], backward_range: [0, 12000], min_distance: [0, 4000] };
const RANGE_STEP = 50;

function showRule(rule) {
  for (const name of ["policy", "engineer"]) {
    document.querySelector(`input[name=${name}][value=${rule[name]}]`).checked = true;
  }
  for (const key of Object.keys(RANGES)) {
    byId(key).value = rule[key];
    if (document.activeElement !== byId(`${key}-number`)) byId(`${key}-number`).value = rule[key];
  }
  byId("teleport_ahead").checked = rule.teleport_ahead;
  byId("enable-all").hidden = !rule.states.includes("disabled");
}

function showBombPosition(bomb) {
  if (document.activeElement === byId("bomb")) return;
  byId("bomb").value = bomb ? bomb.position.map((value) => +value.toFixed(2)).join(",") : "";
  byId("bomb").ariaInvalid = "false";
}

function wireRule(app) {
  const on = (id, event, change) => byId(id).addEventListener(event, ({ target }) => {
    change(target);
    app.changed("rule");
  });
  for (const name of ["policy", "engineer"]) on(name, "change", ({ value }) => (app.rule[name] = value));
  for (const [key, [least, most]] of Object.entries(RANGES)) {
    const steps = app.rule[key] / RANGE_STEP;
    byId(key).min = Math.min(least, Math.floor(steps) * RANGE_STEP);
    byId(key).max = Math.max(most, Math.ceil(steps) * RANGE_STEP);
    byId(key).step = RANGE_STEP;
    for (const id of [key, `${key}-number`]) {
      on(id, "input", ({ valueAsNumber }) => Math.abs(valueAsNumber) <= 1e12 && (app.rule[key] = valueAsNumber));
    }
  }
  on("teleport_ahead", "change", ({ checked }) => (app.rule.teleport_ahead = checked));
  on("enable-all", "click", () => (app.rule.states = app.rule.states.map((state) => (state === "disabled" ? "empty" : state))));
  on("reset", "click", () => (app.rule = firstRule()));
}

/** X,Y,Z or the game's answer to getpos; null for anything else. */
function parsePosition(text) {
  const numbers = text.split(";")[0].replace(/^\s*setpos\w*/i, "").split(/[\s,]+/).filter(Boolean).map(Number);
  return numbers.length === 3 && numbers.every((value) => Math.abs(value) <= 1e9) ? numbers : null;
}

function wireBomb(app) {
  const stepTo = (step) => app.placeBomb(bombAt(AREAS[DATA.walk[step]].center.map(Math.round)));
  byId("walk").max = Math.max(DATA.walk.length - 1, 0);
  byId("walk").disabled = DATA.walk.length === 0;
  byId("walk").addEventListener("input", ({ target }) => stepTo(target.valueAsNumber));
  if (DATA.walk.length > 0) {
    byId("walk").value = Math.floor(DATA.walk.length / 2);
    stepTo(byId("walk").valueAsNumber);
  }
  byId("bomb").addEventListener("input", ({ target }) => {
    const position = parsePosition(target.value);
    target.ariaInvalid = String(position === null);
    if (position) app.placeBomb(bombAt(position));
  });
}

function setHeights(app, lowest, highest) {
  for (const [id, value] of Object.entries({ lowest, highest })) {
    app[id] = byId(id).value = byId(`${id}-value`).value = value;
  }
  app.changed("view");
}

const resetHeights = (app) => setHeights(app, Math.floor(HEIGHTS[0]), Math.ceil(HEIGHTS[1]));

function wireToolbar(app) {
  byId("layer").append(...LAYERS.map(({ key, title }) => element("option", { value: key }, title)));
  byId("layer").addEventListener("change", ({ target }) => {
    app.layerChoice = LAYERS[target.selectedIndex];
    app.changed("layer");
  });
  for (const id of ["lowest", "highest"]) Object.assign(byId(id), { min: app.lowest, max: app.highest });
  resetHeights(app);
  // Each end pushes the other along.
  byId("lowest").addEventListener("input", ({ target: { valueAsNumber: z } }) => setHeights(app, z, Math.max(z, app.highest)));
  byId("highest").addEventListener("input", ({ target: { valueAsNumber: z } }) => setHeights(app, Math.min(z, app.lowest), z));

  const addOverlay = (key, title) => {
    app.overlays[key] = true;
    const box = element("input", { type: "checkbox", id: `show-${key}`, checked: true });
    box.addEventListener("change", () => {
      app.overlays[key] = box.checked;
      app.changed("layer");
    });
    byId("overlays").append(element("label", {}, box, title));
  };
  if (hasHatch) addOverlay("what_if", "what-if view");
  if (DATA.bomb_route.length > 0) addOverlay("route", "route");
  for (const [kind, { noun }] of Object.entries(HEAT)) {
    if (Object.keys(DATA.heat[kind]).length > 0) addOverlay(kind, `${noun}s`);
  }
  if (DATA.tracks.length > 0) addOverlay("tracks", "tracks");
}
