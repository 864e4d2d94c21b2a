// Keeps the page's state after the # of its address, so that a reload, Back and a sent link all restore it.
//
// Only what differs from the start is written. What cannot be read is left as it is at the start.

/** Browsers refuse a page that rewrites its address more often than this, in milliseconds. */
const ADDRESS_PAUSE = 350;

function addressOf(app) {
  const { rule, wave, scene: { camera } } = app, first = firstRule(rule.stage);
  const pairs = new URLSearchParams();
  const add = (key, value, atStart = "") => String(value) !== String(atStart) && pairs.set(key, value);
  if (wave) add("wave", wave.number, DATA.waves[0].number);
  add("stage", stagesOf(wave).find(([, index]) => STAGES[index] === rule.stage)[0], stagesOf(wave)[0][0]);
  for (const key of ["policy", "engineer", "teleport_ahead", ...Object.keys(RANGES)]) add(key, rule[key], first[key]);
  for (const state of NEST_STATES) {
    add(state, [...rule.states.keys()].filter((index) => rule.states[index] === state && first.states[index] !== state));
  }
  add("route", app.branch + 1, 1);
  add("spawn", app.spawnRoute + 1, 0);
  add("show", app.shown, "map");
  add("speed", app.speed, DATA.timeline?.first_speed ?? 0);
  add("bomb", app.bomb?.point ?? "", firstBomb(rule.stage)?.point);
  add("layer", app.layerChoice.key, LAYERS[0].key);
  add("heights", [app.lowest, app.highest], FIRST_HEIGHTS);
  add("hide", Object.keys(app.overlays).filter((key) => !app.overlays[key]));
  if (!camera.fitted) add("view", [camera.x, camera.y, camera.span].map(Math.round));
  return String(pairs).replaceAll("%2C", ",");
}

function readAddress(app) {
  const pairs = new URLSearchParams(location.hash.slice(1));
  const words = (key) => pairs.get(key)?.split(",").filter(Boolean) ?? [];
  const numbers = (key, count) => {
    const values = words(key).map(Number);
    return values.length === count && values.every(isRange) ? values : null;
  };
  const oneOf = (key, choices) => choices.find((choice) => String(choice) === pairs.get(key));

  const wave = DATA.waves.find(({ number }) => String(number) === pairs.get("wave")) ?? DATA.waves[0];
  const stage = stageNamed(wave, pairs.get("stage"));
  const rule = (app.rule = firstRule(stage));
  app.enterStage(wave, stage);
  const choices = { policy: POLICIES, engineer: ["teleport", "walk"], teleport_ahead: [true, false] };
  for (const key of Object.keys(choices)) rule[key] = oneOf(key, choices[key]) ?? rule[key];
  for (const key of Object.keys(RANGES)) rule[key] = numbers(key, 1)?.[0] ?? rule[key];
  rule.states = rule.states.map((atStart, index) => NEST_STATES.find((state) => words(state).includes(String(index))) ?? atStart);
  app.branch = (oneOf("route", stage.branches.map((_, at) => at + 1)) ?? 1) - 1;
  app.spawnRoute = (oneOf("spawn", app.spawnRoutes.map((_, at) => at + 1)) ?? 0) - 1;
  app.shown = (DATA.timeline && oneOf("show", ["timeline"])) ?? "map";
  app.speed = oneOf("speed", [...SPEEDS.keys()]) ?? DATA.timeline?.first_speed ?? 0;
  const bomb = hasHatch && numbers("bomb", 3);
  app.placeBomb(bomb ? stage.bombAt(bomb) : firstBomb(stage));

  app.layerChoice = LAYERS.find(({ key }) => key === pairs.get("layer")) ?? LAYERS[0];
  app.showHeights(...(numbers("heights", 2) ?? FIRST_HEIGHTS));
  for (const [key] of OVERLAYS) app.overlays[key] = !words("hide").includes(key);
  const view = numbers("view", 3);
  app.scene.camera.fit();
  if (view?.[2] > 0) app.scene.camera.lookAt(view, view[2]);
}

class Address {
  /** `location.hash` as it was last read or written. */
  #known;
  #isPausing = false;

  read(app) {
    this.#known = location.hash;
    readAddress(app);
  }

  /** Writes at once, or after a pause if the address has just been written. */
  write(app) {
    // A link or Back changes the address before "hashchange" tells the page. It must stay until it is read.
    if (this.#isPausing || location.hash !== this.#known) return;
    const address = addressOf(app);
    if (address === location.hash.slice(1)) return;
    history.replaceState(null, "", `#${address}`);
    this.#known = location.hash;
    this.#isPausing = true;
    setTimeout(() => {
      this.#isPausing = false;
      this.write(app);
    }, ADDRESS_PAUSE);
  }
}
