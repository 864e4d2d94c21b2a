// Paints the map. The mesh is kept as a picture of its own, so that pointing repaints only what moves.

const TRACK_COLORS = { RED: "#ffb4a8", BLU: "#e2f1ff" };

class Scene {
  constructor(canvas, state) {
    this.canvas = canvas;
    this.state = state;
    this.camera = new Camera();
    this.context = canvas.getContext("2d");
    /** The labels, lines and heat, which lie over the band. */
    this.signs = document.createElement("canvas").getContext("2d");
  }

  resize() {
    const { width, height } = this.canvas.getBoundingClientRect();
    Object.assign(this.camera, { width: Math.ceil(width) || 1, height: Math.ceil(height) || 1 });
    this.raster = new Raster(this.camera.width, this.camera.height);
    for (const context of [this.context, this.signs]) {
      context.canvas.width = Math.round(this.camera.width * devicePixelRatio);
      context.canvas.height = Math.round(this.camera.height * devicePixelRatio);
      context.scale(devicePixelRatio, devicePixelRatio);
    }
    if (this.camera.fitted) this.camera.fit();
  }

  showsHeight(z, slack = 0) {
    return z >= this.state.lowest - slack && z <= this.state.highest + slack;
  }

  /** The topmost area that the height filter shows at a point of the map. */
  areaAt(x, y) {
    return AREAS_UPWARD.findLast((area) =>
      x >= area.west && x <= area.east && y >= area.north && y <= area.south && this.showsHeight(area.center[2]));
  }

  /** Call when the view, the layer, the height filter or an overlay has changed. */
  paintMesh() {
    const { camera, state } = this;
    this.raster.paint(AREAS_UPWARD.filter((area) => this.showsHeight(area.center[2])), state.layer.fills, camera);
    this.signs.clearRect(0, 0, camera.width, camera.height);
    if (state.overlays.tracks) this.paintTracks();
    if (state.overlays.route) this.paintRoute();
    this.paintLabels();
    for (const kind of Object.keys(HEAT)) if (state.overlays[kind]) this.paintHeat(kind);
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
    for (const { center } of this.shownAreas(DATA.blocked)) write("⊘", ...camera.toScreen(center));
  }

  shownAreas(indices) {
    return indices.map((index) => AREAS[index]).filter(({ center }) => this.showsHeight(center[2]) && this.camera.sees(center));
  }

  paintRoute() {
    const { camera, signs } = this;
    signs.beginPath();
    for (const [index, , next] of DATA.bomb_route) {
      if (!this.showsHeight(AREAS[index].center[2])) continue;
      signs.moveTo(...camera.toScreen(AREAS[index].center));
      signs.lineTo(...camera.toScreen(AREAS[next].center));
    }
    strokeOutlined(signs, COLORS.white);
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

  paintHeat(kind) {
    const counts = DATA.heat[kind];
    const most = extent(Object.values(counts))[1];
    const hot = this.shownAreas(Object.keys(counts));
    for (const { index, center } of hot.sort((a, b) => counts[a.index] - counts[b.index])) {
      MARKERS.heat(this.signs, ...this.camera.toScreen(center), kind, counts[index] / most, counts[index]);
    }
  }

  /** Puts the whole picture on the screen. */
  paint(assessment, bomb) {
    const { camera, context, state } = this;
    const whatIf = state.overlays.what_if && assessment.band.hasBomb;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.raster.picture(whatIf && assessment.band), 0, 0);
    context.drawImage(this.signs.canvas, 0, 0, camera.width, camera.height);
    if (whatIf && assessment.band.minDistance > 0) {
      MARKERS.sphere(context, ...camera.toScreen(bomb.position), Math.min(assessment.band.minDistance * camera.scale, 2e4));
    }
    this.paintEntities(assessment, whatIf);
    if (DATA.hatch) MARKERS.lettered(context, ...camera.toScreen(DATA.hatch), "H");
    if (bomb) MARKERS.lettered(context, ...camera.toScreen(bomb.position), "B");
    if (state.spotlight) strokeRing(context, ...camera.toScreen(state.spotlight), 26, "#7cc4ff");
  }

  paintEntities({ band, nests }, whatIf) {
    const { camera, context } = this;
    const isShown = (entity) => this.showsHeight(entity.area === null ? entity.origin[2] : AREAS[entity.area].center[2]);
    for (const hint of DATA.hints.filter(isShown)) {
      const lit = whatIf && hint.area !== null && !AREAS[hint.area].spawn && inBand(band, hint.area);
      MARKERS[hint.kind](context, ...camera.toScreen(hint.origin), lit);
    }
    for (const report of nests.filter(({ nest }) => isShown(nest))) {
      const [x, y] = camera.toScreen(report.nest.origin);
      if (report.candidate) MARKERS.pick(context, x, y);
      MARKERS.nest(context, x, y, nestLook(report), report.index);
    }
  }
}
