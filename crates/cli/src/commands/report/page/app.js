// The page's state, and what must be redone when a part of it changes.

const [LOWEST, HIGHEST] = extent(AREAS.map((area) => area.center[2]));
const HEIGHTS = [Math.floor(LOWEST), Math.ceil(HIGHEST)];
const FIRST_HEIGHTS = heightsThatMatter();

/** The key and the title of each that this report has the data for. */
const OVERLAYS = [
  hasHatch && ["what_if", "what-if view"],
  STAGES.some((stage) => stage.spawns.length > 0) && ["route", "routes"],
  STAGES.some((stage) => stage.tank_tracks.length > 0) && ["tanks", "tank tracks"],
  ...Object.entries(HEAT).map(([kind, { noun }]) => kind in DATA.spots && [kind, `${noun}s`]),
  DATA.cures.length > 0 && ["cures", "mended links"],
  DATA.tracks.length > 0 && ["tracks", "players' tracks"],
].filter(Boolean);

const firstStates = (stage) => stage.nests.map((nest) => (nest.disabled ? "disabled" : "empty"));

/** The settings that the report was made with. */
const firstRule = (stage) => ({ ...DATA.rule, engineer: "teleport", stage, states: firstStates(stage) });

const bombOnStep = (stage, areas, step) => stage.bombAt(AREAS[areas[step]].center.map(Math.round));

/** Halfway along the first route. */
function firstBomb(stage) {
  const areas = stage.branches[0]?.areas;
  return areas ? bombOnStep(stage, areas, Math.floor(areas.length / 2)) : null;
}

/** `address.read` gives the state its first values. */
class App {
  /** One of `DATA.waves`, if there are any. */
  wave;
  rule;
  /** The index of the stage's branch along which the slider walks the bomb. */
  branch;
  layerChoice;
  layer;
  lowest;
  highest;
  /** Whether each of `OVERLAYS` is shown. */
  overlays = {};
  /** The bomb that was placed, and the one under the pointer, which stands in for it meanwhile. */
  bomb = null;
  preview = null;
  /** What is wrong with the text in "Bomb at". */
  problem = null;
  /** The place that was last shown, as { point, areas, isRead }. The readout describes it until the bomb moves. */
  spotlight = null;
  /** The index among `spawnRoutes` of the WaveSpawn whose route is drawn, or -1. */
  spawnRoute = -1;
  /** "map" or "timeline", and the timeline's index into `SPEEDS`. */
  shown = "map";
  speed;

  scene = new Scene(byId("map"), this);
  lists = new NestLists((point) => this.goTo(point), (index, state) => {
    this.rule.states[index] = state;
    this.changed("rule");
  });
  address = new Address();
  #changes = new Set();

  /** Notes changes to "stage", "rule", "layer", "view", "bomb", "preview" or "timeline". They are shown together in the next frame. */
  changed(...parts) {
    if (this.#changes.size === 0) requestAnimationFrame(() => this.#show());
    parts.forEach((part) => this.#changes.add(part));
  }

  /** Resizing clears the canvas, so it is painted at once. Waiting for the next frame would show a blank one. */
  resized() {
    if (this.shown !== "map") return;
    this.scene.resize();
    this.#changes.add("view");
    this.#show();
  }

  #show() {
    const changes = this.#changes;
    const has = (...parts) => parts.some((part) => changes.has(part));
    this.#changes = new Set();
    if (has("stage")) {
      showStagePicker(this);
      showFacts(this.rule.stage);
      showFindings(this);
      this.lists.makeRows(this.rule.stage.nests);
    }
    if (has("rule")) {
      showStarvation(this);
      showRule(this.rule);
      if (this.layerChoice.followsRule) changes.add("layer");
    }
    if (has("stage", "timeline")) showView(this);
    if (has("layer")) this.layer = this.layerChoice.make(this.rule, (area) => this.scene.showsHeight(area.center[2]));
    if (has("layer", "rule")) showLegend(this);
    if (has("layer", "view")) {
      showToolbar(this);
      this.scene.paintMesh();
    }
    if (has("bomb")) showWalk(this);
    if (has("rule", "bomb")) showExports(this);
    this.#showBomb(has("rule", "bomb", "preview"));
    this.address.write(this);
  }

  #showBomb(hasChanged) {
    const bomb = this.problem ? null : this.preview ?? this.bomb;
    const assessment = assess(this.rule, bomb);
    this.scene.paint(assessment, hasHatch ? bomb : null);
    const place = this.spotlight?.isRead && !this.preview ? this.spotlight.point : bomb?.position;
    const area = place && AREAS[areaStoodOn(place)];
    byId("readout").textContent = area ? describeArea(this.rule.stage, area) : place ? "Off the mesh" : "";
    if (!hasChanged) return;
    this.lists.show(this.rule, assessment);
    showOutcome(assessment, this.problem);
    showBombPosition(bomb, this.problem);
  }

  /** The settings and the bomb's position stay, and the nests take the stage's own states. */
  enterStage(wave, stage) {
    Object.assign(this, { wave, branch: 0, spawnRoute: wave === this.wave ? this.spawnRoute : -1 });
    Object.assign(this.rule, { stage, states: firstStates(stage) });
    this.placeBomb(this.bomb ? stage.bombAt(this.bomb.point) : firstBomb(stage));
    this.changed("stage", "rule", "layer");
  }

  /** The WaveSpawns of the wave, each with its walks in this stage. */
  get spawnRoutes() {
    const stage = STAGES.indexOf(this.rule.stage);
    return (this.wave?.spawns ?? []).map(({ name, walks }) => ({ name, walks: (walks[stage] ?? []).map((walk) => DATA.walks[walk]) }));
  }

  /** A bomb on the topmost floor at a point seen from above; beside the mesh, at the last bomb's height. */
  bombUnder(x, y) {
    const area = this.scene.areaAt(x, y);
    const z = area ? floorPoint(area, x, y)[2] : (this.preview ?? this.bomb)?.position[2] ?? 0;
    // Whole units, so that the position is short to read and to type.
    return this.rule.stage.bombAt([x, y, z].map(Math.round));
  }

  placeBomb(bomb, problem = null) {
    Object.assign(this, { bomb, problem, preview: null });
    if (this.spotlight) this.spotlight.isRead = false;
    this.changed("bomb");
  }

  tryBomb(preview) {
    this.preview = preview;
    if (preview) this.problem = null;
    this.changed("preview");
  }

  walkTo(step) {
    const { stage } = this.rule;
    this.placeBomb(bombOnStep(stage, stage.branches[this.branch].areas, step));
  }

  showHeights(lowest, highest) {
    Object.assign(this, { lowest, highest });
    // The colours are scaled to the floors that are shown.
    this.changed("view", "layer");
  }

  /** Brings a point into view with the mesh nearest it, and takes away any floor above it. It outlines `areas`. */
  goTo(point, areas = []) {
    const [x, y, z] = point;
    Object.assign(this, { spotlight: { point, areas, isRead: true }, shown: "map" });
    showView(this);
    const nearest = AREAS[nearestArea(point)] ?? AREAS[0];
    const ceiling = Math.ceil(Math.max(z + FLOOR_GAP / 2, nearest.center[2]));
    const isCovered = AREAS_UPWARD.findLast((area) => covers(area, x, y))?.center[2] > ceiling;
    this.showHeights(Math.min(FIRST_HEIGHTS[0], Math.floor(nearest.center[2])), isCovered ? ceiling : clamp(ceiling, FIRST_HEIGHTS[1], HEIGHTS[1]));
    this.scene.camera.goTo(point, floorPoint(nearest, x, y));
    byId("map").scrollIntoView({ block: "nearest" });
  }
}
