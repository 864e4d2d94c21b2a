// Paints the map. The mesh is kept as a picture of its own, so that pointing repaints only what moves.

const TRACK_COLORS = { RED: "#ffb4a8", BLU: "#e2f1ff" };

class Scene {
  constructor(canvas, state) {
    this.canvas = canvas;
    this.state = state;
    this.camera = new Camera();
    this.context = canvas.getContext("2d");
    /** The labels, lines and dots, which lie over the band. */
    this.signs = document.createElement("canvas").getContext("2d");
  }

  resize() {
    const { span } = this.camera;
    const { width, height } = this.canvas.getBoundingClientRect();
    Object.assign(this.camera, { width: Math.ceil(width) || 1, height: Math.ceil(height) || 1 });
    this.raster = new Raster(this.camera.width, this.camera.height);
    for (const context of [this.context, this.signs]) {
      context.canvas.width = Math.round(this.camera.width * devicePixelRatio);
      context.canvas.height = Math.round(this.camera.height * devicePixelRatio);
      context.scale(devicePixelRatio, devicePixelRatio);
    }
    if (this.camera.fitted) this.camera.fit();
    else this.camera.lookAt([this.camera.x, this.camera.y], span);
  }

  /** What lies above or below the whole mesh goes with its highest or lowest floor. */
  showsHeight(height, slack = 0) {
    const z = clamp(height, ...HEIGHTS);
    return z >= this.state.lowest - slack && z <= this.state.highest + slack;
  }

  /** The topmost area that the height filter shows at a point of the map. */
  areaAt(x, y) {
    return AREAS_UPWARD.findLast((area) => covers(area, x, y) && this.showsHeight(area.center[2]));
  }

  /** Call when the view, the layer, the height filter or an overlay has changed. */
  paintMesh() {
    const { camera, state } = this;
    this.raster.paint(AREAS_UPWARD.filter((area) => this.showsHeight(area.center[2])), state.layer.fills, camera, state.rule.stage);
    this.signs.clearRect(0, 0, camera.width, camera.height);
    if (state.overlays.tracks) this.paintTracks();
    if (state.overlays.tanks) this.paintTankTracks();
    if (state.overlays.route) this.paintRoutes();
    this.paintSpawnRoute();
    this.paintLabels();
    if (state.overlays.cures) this.paintCures();
    for (const kind of Object.keys(HEAT).reverse()) this.paintMinorSpots(kind);
  }

  /** One label for each square of a grid on the screen: that of the topmost area under its middle. */
  paintLabels() {
    const { camera, signs, state: { layer } } = this;
    const step = layer.labelSpacing;
    Object.assign(signs, { strokeStyle: "#10141ab0", lineWidth: 2.5, lineJoin: "round" });
    useFont(signs, COLORS.white, step > 40 ? "11px" : "14px");
    const write = (text, x, y, turn = 0) => {
      signs.save();
      signs.translate(x, y);
      signs.rotate(turn);
      signs.strokeText(text, 0, 0);
      signs.fillText(text, 0, 0);
      signs.restore();
    };
    for (let y = step / 2; y < camera.height; y += step) {
      for (let x = step / 2; x < camera.width; x += step) {
        const area = this.raster.areaAt(x, y);
        const text = area && layer.label(area.index);
        if (text) write(text, x, y, layer.turn?.(area.index));
      }
    }
  }

  /** Strokes straight lines, each a pair of points. */
  paintLines(lines, look) {
    const { camera, signs } = this;
    signs.beginPath();
    let last = null;
    for (const [from, to] of lines.filter(([from]) => this.showsHeight(from[2], FLOOR_GAP / 2))) {
      // Dashes start afresh after each move.
      if (from !== last) signs.moveTo(...camera.toScreen(from));
      signs.lineTo(...camera.toScreen((last = to)));
    }
    strokeOutlined(signs, ...look);
  }

  paintRoutes() {
    const { routes } = this.state.rule.stage;
    const lines = (steps) => steps.map(([index, , next]) => [AREAS[index].center, AREAS[next].center]);
    for (const { steps } of routes.slice(1)) this.paintLines(lines(steps), LINES.otherRoute);
    this.paintLines(lines(routes[0]?.steps ?? []), LINES.route);
  }

  paintSpawnRoute() {
    const { spawnRoute, spawnRoutes } = this.state;
    const lines = (walk) => walk.slice(1).map((area, at) => [AREAS[walk[at]].center, AREAS[area].center]);
    // Walks overlap, and a line that is stroked twice would lose its dashes.
    const distinct = new Map((spawnRoutes[spawnRoute]?.walks ?? []).flatMap(lines).map((line) => [String(line), line]));
    this.paintLines([...distinct.values()], LINES.spawnRoute);
  }

  /** Each link that `navwise mend` cuts or adds, with its sign where it leaves its first area. */
  paintCures() {
    for (const [kind, from, to] of DATA.cures.filter(([, ...areas]) => areas.some((area) => this.showsHeight(AREAS[area].center[2])))) {
      const [start, end] = [AREAS[from].center, AREAS[to].center];
      const edge = floorPoint(AREAS[from], ...floorPoint(AREAS[to], ...start));
      this.signs.beginPath();
      for (const point of [start, edge, end]) this.signs.lineTo(...this.camera.toScreen(point));
      strokeOutlined(this.signs, CURES[kind].color);
      MARKERS.cure(this.signs, ...this.camera.toScreen(edge), kind);
    }
  }

  /** Outlines the areas that a finding is about. */
  paintSpotlight({ point, areas }) {
    const { camera, context } = this;
    context.beginPath();
    for (const { west, south, east, north } of areas.map((index) => AREAS[index])) {
      context.rect(camera.screenX(west), camera.screenY(south), (east - west) * camera.scale, (south - north) * camera.scale);
    }
    strokeOutlined(context, COLORS.spotlight);
    strokeRing(context, ...camera.toScreen(point), 26, COLORS.spotlight);
  }

  paintTankTracks() {
    const tracks = this.state.rule.stage.tank_tracks;
    this.paintLines(tracks.flatMap((nodes) => nodes.slice(1).map((node, at) => [nodes[at], node])), LINES.tank);
  }

  paintTracks() {
    const { camera, signs } = this;
    Object.assign(signs, { lineWidth: 1, globalAlpha: clamp(6 / Math.sqrt(DATA.tracks.length), 0.2, 0.8) });
    for (const { team, points } of DATA.tracks) {
      signs.strokeStyle = TRACK_COLORS[team];
      signs.setLineDash(team === "RED" ? [3, 3] : []);
      signs.beginPath();
      let joined = false;
      for (const point of points) {
        const shown = this.showsHeight(point[2], 72);
        signs[joined && shown ? "lineTo" : "moveTo"](...camera.toScreen(point));
        joined = shown;
      }
      signs.stroke();
    }
    signs.setLineDash([]);
    signs.globalAlpha = 1;
  }

  /** The spots of a kind that are in view, from one rank to another. */
  shownSpots(kind, from, to) {
    const spots = this.state.overlays[kind] ? DATA.spots[kind].slice(from, to) : [];
    return spots.filter(({ position }) => this.showsHeight(position[2], FLOOR_GAP) && this.camera.sees(position));
  }

  /** Those that are not listed are dots, which lie under every marker. */
  paintMinorSpots(kind) {
    this.signs.fillStyle = HEAT[kind].color;
    for (const { position } of this.shownSpots(kind, DATA.spots_listed)) {
      trace(this.signs, ...this.camera.toScreen(position), 1.8, 0);
      this.signs.fill();
    }
  }

  /** Puts the whole picture on the screen. */
  paint(assessment, bomb) {
    const { camera, context, state } = this;
    const { band } = assessment, { stage } = state.rule;
    const whatIf = state.overlays.what_if && band.hasBomb;
    const isInBand = whatIf ? ({ index }) => !stage.spawnRooms.has(index) && inBand(band, index) : null;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.raster.picture(isInBand, state.layer.outlinesBand), 0, 0);
    context.drawImage(this.signs.canvas, 0, 0, camera.width, camera.height);
    if (whatIf && band.minDistance > 0) {
      MARKERS.sphere(context, ...camera.toScreen(bomb.position), Math.min(band.minDistance * camera.scale, 2e4));
    }
    for (const hint of stage.hints.filter((hint) => this.showsEntity(hint))) {
      MARKERS[hint.kind](context, ...camera.toScreen(hint.origin), whatIf && hint.area !== null && isInBand(AREAS[hint.area]));
    }
    if (state.spotlight) this.paintSpotlight(state.spotlight);
    this.paintMarkers(assessment, bomb);
  }

  showsEntity({ area, origin }) {
    return this.showsHeight(area === null ? origin[2] : AREAS[area].center[2]) && this.camera.sees(origin);
  }

  /** The bomb, the worst spots, the hatch, the nests and the spawns, which make room for each other in that order. */
  paintMarkers({ nests }, bomb) {
    const { camera, context, state: { overlays, bomb: keptBomb, rule: { stage } } } = this;
    const places = new MarkerPlaces();
    const claim = (point, radius) => places.claim(context, camera.toScreen(point), radius);
    // Markers that made room for a bomb under the pointer would flee from it.
    if (hasHatch && keptBomb) claim(keptBomb.position, 10);
    const spots = Object.keys(HEAT).flatMap((kind) => this.shownSpots(kind, 0, DATA.spots_listed).map(({ position, count }) => {
      const radius = 7 + 6 * Math.sqrt(count / DATA.spots[kind][0].count);
      return [...claim(position, 1.25 * radius), kind, radius, count];
    }));
    const hatch = stage.hatch && claim(stage.hatch, 10);
    const placed = nests.filter(({ nest }) => this.showsEntity(nest)).map((report) => [claim(report.nest.origin, 9), report]);
    const isShown = ({ position }) => overlays.route && this.showsHeight(position[2]) && camera.sees(position);
    const spawns = stage.spawns.filter(isShown).map(({ position, has_route }) => [...claim(position, 9), has_route]);
    for (const spawn of spawns) MARKERS.spawn(context, ...spawn);
    for (const [[x, y], report] of placed) {
      if (report.candidate) MARKERS.pick(context, x, y);
      MARKERS.nest(context, x, y, nestLook(report), report.index);
    }
    if (hatch) MARKERS.lettered(context, ...hatch, "H");
    if (bomb) MARKERS.lettered(context, ...camera.toScreen(bomb.position), "B");
    for (const spot of spots) MARKERS.spot(context, ...spot);
  }
}
