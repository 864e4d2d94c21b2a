// The form controls.

/** Each range's slider runs between these, or as far as the report's own value. */
const RANGES = { forward_range: [-3000, 6000], backward_range: [0, 12000], min_distance: [0, 4000] };
const RANGE_STEP = 50;
const isRange = (value) => Math.abs(value) <= 1e12;

function showRule(rule) {
  for (const name of ["policy", "engineer"]) {
    document.querySelector(`input[name=${name}][value=${rule[name]}]`).checked = true;
  }
  for (const key of Object.keys(RANGES)) {
    byId(key).value = rule[key];
    if (document.activeElement !== byId(`${key}-number`)) byId(`${key}-number`).value = rule[key];
  }
  byId("teleport_ahead").checked = rule.teleport_ahead;
  byId("teleport_ahead").disabled = rule.policy === "stock";
  byId("enable-all").hidden = !rule.states.includes("disabled");
}

/** Leaves the user's own spelling of the position alone. */
function showBombPosition(bomb, problem) {
  const text = bomb?.point.join(",") ?? "";
  if (!problem && parsePosition(byId("bomb").value).point?.join(",") !== text) byId("bomb").value = text;
  byId("bomb").ariaInvalid = String(problem !== null);
}

function showStagePicker({ wave, rule: { stage }, branch, spawnRoute, spawnRoutes }) {
  showWavePicker(wave);
  byId("stage").replaceChildren(...stagesOf(wave).map(([name, index]) => option(index, name, STAGES[index] === stage)));
  byId("stage").parentNode.hidden = !wave?.stages && STAGES.length === 1;
  const routes = spawnRoutes.map(({ name, walks }, at) => option(at, walks.length > 0 ? name : `${name} (none here)`, at === spawnRoute));
  byId("spawn-route").replaceChildren(option(-1, "the bomb alone"), ...routes);
  byId("spawn-route").parentNode.hidden = routes.length === 0;
  byId("branch").replaceChildren(...stage.branches.map(({ name }, at) => option(at, name, at === branch)));
  byId("branch").hidden = byId("branch").labels[0].hidden = stage.branches.length < 2;
}

function wireStagePicker(app) {
  byId("stage").addEventListener("change", ({ target }) => app.enterStage(app.wave, STAGES[target.value]));
  byId("wave").addEventListener("change", ({ target }) => {
    const wave = DATA.waves[target.value];
    app.enterStage(wave, stageNamed(wave, byId("stage").selectedOptions[0].text));
  });
}

function showView({ shown, wave, speed }) {
  byId("views").hidden = !DATA.timeline;
  document.querySelector(`input[name=show][value=${shown}]`).checked = true;
  byId("what-if").hidden = !hasHatch || shown !== "map";
  byId("map-view").hidden = shown !== "map";
  byId("timeline").hidden = shown !== "timeline";
  if (shown === "timeline") showTimeline(wave?.number, speed);
}

function wireViews(app) {
  const change = (values, ...parts) => Object.assign(app, values).changed(...parts);
  byId("spawn-route").addEventListener("change", ({ target }) => change({ spawnRoute: Number(target.value) }, "layer"));
  byId("views").addEventListener("change", ({ target }) => change({ shown: target.value }, "timeline"));
  if (DATA.timeline) wireTimeline((speed) => change({ speed }, "timeline"));
}

function wireRule(app) {
  const on = (id, event, change) => byId(id).addEventListener(event, ({ target }) => {
    change(target);
    app.changed("rule");
  });
  for (const name of ["policy", "engineer"]) on(name, "change", ({ value }) => (app.rule[name] = value));
  for (const [key, [least, most]] of Object.entries(RANGES)) {
    const steps = DATA.rule[key] / RANGE_STEP;
    byId(key).min = Math.min(least, Math.floor(steps) * RANGE_STEP);
    byId(key).max = Math.max(most, Math.ceil(steps) * RANGE_STEP);
    byId(key).step = RANGE_STEP;
    for (const id of [key, `${key}-number`]) {
      on(id, "input", ({ valueAsNumber }) => isRange(valueAsNumber) && (app.rule[key] = valueAsNumber));
    }
    // Text that is no number gives way to the value in force.
    byId(`${key}-number`).addEventListener("blur", ({ target }) => (target.value = app.rule[key]));
  }
  on("teleport_ahead", "change", ({ checked }) => (app.rule.teleport_ahead = checked));
  on("enable-all", "click", () => (app.rule.states = app.rule.states.map((state) => (state === "disabled" ? "empty" : state))));
  on("reset", "click", () => (app.rule = firstRule(app.rule.stage)));
}

/** Reads X,Y,Z or the game's answer to getpos. Gives { point }, or { problem } to tell the user. */
function parsePosition(text) {
  const numbers = text.split(";")[0].replace(/^\s*setpos\w*/i, "").replace(/[()[\]]/g, "");
  const words = numbers.split(/[\s,]+/).filter(Boolean), commas = numbers.split(",").length - 1;
  const bad = words.find((word) => !/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(word));
  if (bad) return { problem: `"${bad.slice(0, 20)}" is not a number.` };
  // "1,5 2" has three parts too, but is two numbers.
  if (words.length > 3 ? commas > 0 : words.length === 3 && commas === 1) {
    return { problem: "A position is three numbers, X,Y,Z. Write a decimal comma as a point." };
  }
  if (words.length !== 3) return { problem: `A position is three numbers, X,Y,Z, and this has ${words.length}.` };
  const point = words.map(Number);
  return point.every((value) => Math.abs(value) <= 1e9) ? { point } : { problem: "That position is outside any map." };
}

/** Puts the slider at the step of the branch that is nearest the bomb. */
function showWalk({ bomb, branch, rule: { stage } }) {
  const areas = stage.branches[branch]?.areas ?? [];
  const gaps = areas.map((index) => (bomb ? squaredGap(AREAS[index].center.map(Math.round), bomb.position) : 0));
  const least = extent(gaps)[0];
  Object.assign(byId("walk"), { max: Math.max(areas.length - 1, 0), disabled: areas.length === 0 });
  if (gaps[byId("walk").value] !== least) byId("walk").value = gaps.indexOf(least);
}

function wireBomb(app) {
  byId("walk").addEventListener("input", ({ target }) => app.walkTo(target.valueAsNumber));
  byId("branch").addEventListener("change", ({ target }) => {
    app.branch = target.selectedIndex;
    app.walkTo(0);
  });
  byId("bomb").addEventListener("input", ({ target }) => {
    const { point, problem } = parsePosition(target.value);
    app.placeBomb(point ? app.rule.stage.bombAt(point) : app.bomb, problem);
  });
  byId("bomb").after(copyButton("the bomb's position as setpos", () => `setpos ${app.bomb?.point.join(" ") ?? ""}`));
}

function showToolbar(app) {
  byId("layer").value = app.layerChoice.key;
  for (const id of ["lowest", "highest"]) byId(id).value = byId(`${id}-value`).value = app[id];
  for (const [key, isShown] of Object.entries(app.overlays)) byId(`show-${key}`).checked = isShown;
}

function wireToolbar(app) {
  byId("layer").append(...LAYERS.map(({ key, title }) => element("option", { value: key }, title)));
  byId("layer").addEventListener("change", ({ target }) => {
    app.layerChoice = LAYERS[target.selectedIndex];
    app.changed("layer");
  });
  for (const id of ["lowest", "highest"]) Object.assign(byId(id), { min: HEIGHTS[0], max: HEIGHTS[1] });
  // Each end pushes the other along.
  byId("lowest").addEventListener("input", ({ target: { valueAsNumber: z } }) => app.showHeights(z, Math.max(z, app.highest)));
  byId("highest").addEventListener("input", ({ target: { valueAsNumber: z } }) => app.showHeights(Math.min(z, app.lowest), z));

  for (const [key, title] of OVERLAYS) {
    const box = element("input", { type: "checkbox", id: `show-${key}`, autocomplete: "off" });
    box.addEventListener("change", () => {
      app.overlays[key] = box.checked;
      app.changed("layer");
    });
    byId("overlays").append(element("label", {}, box, title));
  }
}
