// Paints the map. The mesh is kept as a picture of its own, so that pointing repaints only what moves.

const TRACK_COLORS = { RED: "#ffb4a8", BLU: "#e2f1ff" };

class Scene {
  constructor(canvas, state) {
    this.canvas = canvas;
    this.state = state;
    this.camera = new Camera();
    this.context = canvas.getContext("2d");
    this.ground = document.createElement("canvas").getContext("2d", { alpha: false });
    this.signs = document.createElement("canvas").getContext("2d");
    this.bandStripes = stripes(this.context, COLORS.orange, -1);
    this.spawnStripes = stripes(this.ground, "#10141a99", 1);
    /** The areas in view as [area, left, top, width, height], lowest first. */
    this.boxes = [];
  }

  resize() {
    const { width, height } = this.canvas.getBoundingClientRect();
    Object.assign(this.camera, { width: Math.max(width, 1), height: Math.max(height, 1) });
    for (const context of [this.context, this.ground, this.signs]) {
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
    const { camera, ground, state } = this;
    // Whole device pixels keep the edges sharp, and are much the fastest to fill.
    const snap = (value) => Math.round(value * devicePixelRatio) / devicePixelRatio;
    ground.fillStyle = INK;
    ground.fillRect(0, 0, camera.width, camera.height);
    this.boxes = [];
    for (const area of AREAS_UPWARD) {
      const left = snap(camera.screenX(area.west)), right = snap(camera.screenX(area.east));
      const top = snap(camera.screenY(area.south)), bottom = snap(camera.screenY(area.north));
      if (right < 0 || bottom < 0 || left > camera.width || top > camera.height || !this.showsHeight(area.center[2])) continue;
      const width = Math.max(right - left, 1), height = Math.max(bottom - top, 1);
      const seam = width > 5 && height > 5 ? 1 : 0;
      if (seam) {
        ground.fillStyle = "#222b36";
        ground.fillRect(left, top, width, height);
      }
      ground.fillStyle = state.layer.fills[area.index];
      ground.fillRect(left, top, width - seam, height - seam);
      if (area.spawn) {
        ground.fillStyle = this.spawnStripes;
        ground.fillRect(left, top, width, height);
      }
      this.boxes.push([area, left, top, width, height]);
    }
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
    const [columns, rows] = [camera.width, camera.height].map((size) => Math.ceil(size / step));
    const tops = new Array(columns * rows);
    const first = (pixel) => Math.max(Math.ceil(pixel / step - 0.5), 0);
    for (const [area, left, top, width, height] of this.boxes) {
      for (let row = first(top); row < Math.min(first(top + height), rows); row++) {
        tops.fill(area, row * columns + first(left), row * columns + Math.min(first(left + width), columns));
      }
      if (area.blocked) writeText(signs, left + width / 2, top + height / 2, "⊘", COLORS.white, "14px");
    }
    Object.assign(signs, { strokeStyle: "#10141ab0", lineWidth: 2.5, lineJoin: "round" });
    writeText(signs, 0, 0, "", COLORS.white, step > 40 ? "11px" : "14px");
    tops.forEach((area, cell) => {
      const text = layer.label(area.index);
      signs.save();
      signs.translate(((cell % columns) + 0.5) * step, (Math.floor(cell / columns) + 0.5) * step);
      if (layer.turn) signs.rotate(layer.turn(area.index));
      signs.strokeText(text, 0, 0);
      signs.fillText(text, 0, 0);
      signs.restore();
    });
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
    const hot = this.boxes.map(([area]) => area).filter((area) => counts[area.index]);
    for (const { index, center } of hot.sort((a, b) => counts[a.index] - counts[b.index])) {
      MARKERS.heat(this.signs, ...this.camera.toScreen(center), kind, counts[index] / most, counts[index]);
    }
  }

  /** Puts the whole picture on the screen. */
  paint(assessment, bomb) {
    const { camera, context, state } = this;
    const whatIf = state.overlays.what_if && assessment.band.hasBomb;
    context.clearRect(0, 0, camera.width, camera.height);
    if (whatIf) this.paintBand(assessment.band);
    context.globalCompositeOperation = "destination-over";
    context.drawImage(this.ground.canvas, 0, 0, camera.width, camera.height);
    context.globalCompositeOperation = "source-over";
    context.drawImage(this.signs.canvas, 0, 0, camera.width, camera.height);
    if (whatIf && assessment.band.minDistance > 0) {
      MARKERS.sphere(context, ...camera.toScreen(bomb.position), Math.min(assessment.band.minDistance * camera.scale, 2e4));
    }
    this.paintEntities(assessment, whatIf);
    if (DATA.hatch) MARKERS.lettered(context, ...camera.toScreen(DATA.hatch), "H");
    if (bomb) MARKERS.lettered(context, ...camera.toScreen(bomb.position), "B");
    if (state.spotlight) strokeRing(context, ...camera.toScreen(state.spotlight), 26, "#7cc4ff");
  }

  /** Builds a mask of the band, in which floors above hide it, and stripes that in one go. */
  paintBand(band) {
    const { camera, context } = this;
    context.fillStyle = INK;
    let begun = false;
    for (const [area, left, top, width, height] of this.boxes) {
      if (!area.spawn && inBand(band, area.index)) {
        context.fillRect(left, top, width, height);
        begun = true;
      } else if (begun) {
        context.clearRect(left, top, width, height);
      }
    }
    context.globalCompositeOperation = "source-in";
    context.fillStyle = this.bandStripes;
    context.fillRect(0, 0, camera.width, camera.height);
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
