// The page's state, and what must be redone when a part of it changes.

const HEIGHTS = extent(AREAS.map((area) => area.center[2]));

/** The settings that the report was made with. */
const firstRule = () => ({
  ...DATA.rule,
  engineer: "teleport",
  states: DATA.nests.map((nest) => (nest.disabled ? "disabled" : "empty")),
});

function bombAt(point) {
  const position = point.map(f32);
  return { position, area: nearestArea(position) };
}

class App {
  rule = firstRule();
  layerChoice = LAYERS[0];
  layer = this.layerChoice.make(this.rule);
  lowest = Math.floor(HEIGHTS[0]);
  highest = Math.ceil(HEIGHTS[1]);
  /** Whether each is shown. Those without data are absent. */
  overlays = {};
  /** The bomb that was placed, and the one under the pointer, which stands in for it meanwhile. */
  bomb = null;
  preview = null;
  /** The area that the readout describes. */
  pointed = null;
  /** The place that a finding or a nest's name led to. */
  spotlight = null;

  scene = new Scene(byId("map"), this);
  lists = new NestLists((point) => this.goTo(point), (index, state) => {
    this.rule.states[index] = state;
    this.changed("rule");
  });
  #changes = new Set();

  /** Notes changes to "rule", "layer", "view" or "bomb". They are shown together in the next frame. */
  changed(...parts) {
    if (this.#changes.size === 0) requestAnimationFrame(() => this.#show());
    parts.forEach((part) => this.#changes.add(part));
  }

  #show() {
    const changes = this.#changes;
    this.#changes = new Set();
    if (changes.has("rule")) {
      showShares(this.rule);
      showRule(this.rule);
      if (this.layerChoice.followsRule) changes.add("layer");
    }
    if (changes.has("layer")) {
      this.layer = this.layerChoice.make(this.rule);
      showLegend(this);
    }
    if (changes.has("layer") || changes.has("view")) this.scene.paintMesh();
    const bomb = this.preview ?? this.bomb;
    const assessment = assess(this.rule, bomb);
    this.scene.paint(assessment, bomb);
    if (changes.has("rule") || changes.has("bomb")) {
      this.lists.show(this.rule, assessment);
      showBombPosition(bomb);
      byId("readout").textContent = this.pointed ? describeArea(this.pointed) : "";
    }
  }

  /** A bomb on the topmost floor at a point seen from above; beside the mesh, at the last bomb's height. */
  bombUnder(x, y) {
    this.pointed = this.scene.areaAt(x, y);
    if (!hasHatch) return null;
    const z = this.pointed ? floorPoint(this.pointed, x, y)[2] : (this.preview ?? this.bomb)?.position[2] ?? 0;
    // Whole units, so that the position shown gives the same answer in `navwise nests`.
    return bombAt([x, y, z].map(Math.round));
  }

  placeBomb(bomb) {
    [this.bomb, this.preview] = [bomb, null];
    this.changed("bomb");
  }

  goTo(point) {
    this.spotlight = point;
    this.scene.camera.goTo(point);
    if (!this.scene.showsHeight(point[2], 48)) resetHeights(this);
    byId("map").scrollIntoView({ block: "nearest" });
    this.changed("view");
  }
}
