// The page's state, and what must be redone when a part of it changes.

const [LOWEST, HIGHEST] = extent(AREAS.map((area) => area.center[2]));
const HEIGHTS = [Math.floor(LOWEST), Math.ceil(HIGHEST)];

/** The key and the title of each that this report has the data for. */
const OVERLAYS = [
  hasHatch && ["what_if", "what-if view"],
  STAGES.some((stage) => stage.spawns.length > 0) && ["route", "routes"],
  STAGES.some((stage) => stage.tank_tracks.length > 0) && ["tanks", "tank tracks"],
  ...Object.entries(HEAT).map(([kind, { noun }]) => kind in DATA.spots && [kind, `${noun}s`]),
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
  /** The place that was last shown. */
  spotlight = null;

  scene = new Scene(byId("map"), this);
  lists = new NestLists((point) => this.goTo(point), (index, state) => {
    this.rule.states[index] = state;
    this.changed("rule");
  });
  address = new Address();
  #changes = new Set();

  /** Notes changes to "stage", "rule", "layer", "view", "bomb" or "preview". They are shown together in the next frame. */
  changed(...parts) {
    if (this.#changes.size === 0) requestAnimationFrame(() => this.#show());
    parts.forEach((part) => this.#changes.add(part));
  }

  /** Resizing clears the canvas, so it is painted at once. Waiting for the next frame would show a blank one. */
  resized() {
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
    if (has("layer")) this.layer = this.layerChoice.make(this.rule);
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
    if (!hasChanged) return;
    this.lists.show(this.rule, assessment);
    showOutcome(assessment, this.problem);
    showBombPosition(bomb, this.problem);
    const area = bomb && AREAS[nearestArea(bomb.position, FLOOR_GAP)];
    byId("readout").textContent = area ? describeArea(this.rule.stage, area) : bomb ? "Off the mesh" : "";
  }

  /** The settings and the bomb's position stay, and the nests take the stage's own states. */
  enterStage(wave, stage) {
    Object.assign(this, { wave, branch: 0 });
    Object.assign(this.rule, { stage, states: firstStates(stage) });
    this.placeBomb(this.bomb ? stage.bombAt(this.bomb.point) : firstBomb(stage));
    this.changed("stage", "rule", "layer");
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
    this.changed("view");
  }

  /** Brings a point into view with the mesh nearest it, and takes away any floor above it. */
  goTo(point) {
    const [x, y, z] = (this.spotlight = point);
    const nearest = AREAS[nearestArea(point)] ?? AREAS[0];
    const ceiling = Math.ceil(Math.max(z + FLOOR_GAP / 2, nearest.center[2]));
    const isCovered = AREAS_UPWARD.findLast((area) => covers(area, x, y))?.center[2] > ceiling;
    this.showHeights(HEIGHTS[0], isCovered ? ceiling : HEIGHTS[1]);
    this.scene.camera.goTo(point, floorPoint(nearest, x, y));
    byId("map").scrollIntoView({ block: "nearest" });
  }
}
