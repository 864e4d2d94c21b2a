// The pointer and the keyboard on the map.

/** A press that moves farther than this many pixels pans, and places no bomb. */
const DRAG_PIXELS = 4;
const KEY_PIXELS = { bomb: 12, pan: 80 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const pixelsBetween = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** One finger moves while the other rests. The point of the map between them stays between them. */
function pinch(camera, resting, from, to) {
  camera.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
  const factor = (pixelsBetween(resting, to) || 1) / (pixelsBetween(resting, from) || 1);
  camera.zoom(factor, (resting[0] + to[0]) / 2, (resting[1] + to[1]) / 2);
}

function wirePointer(app) {
  const { canvas, camera } = app.scene;
  const bombUnder = (event) => app.bombUnder(...camera.toMap(event.offsetX, event.offsetY));
  /** Where each pointer that is down was last taken to be. */
  const presses = new Map();
  let isMoving = false;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button === 2) return;
    presses.set(event.pointerId, [event.offsetX, event.offsetY]);
    isMoving = presses.size > 1;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const from = presses.get(event.pointerId), to = [event.offsetX, event.offsetY];
    // A position that is being typed is not overwritten.
    if (!from) return document.activeElement === byId("bomb") || app.tryBomb(bombUnder(event));
    if (!isMoving && pixelsBetween(from, to) <= DRAG_PIXELS) return;
    isMoving = true;
    const other = [...presses.values()].find((press) => press !== from);
    if (other) pinch(camera, other, from, to);
    else camera.pan(to[0] - from[0], to[1] - from[1]);
    presses.set(event.pointerId, to);
    app.changed("view");
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!presses.delete(event.pointerId) || isMoving) return;
    app.placeBomb(bombUnder(event));
    // By then it has its new text, and so its new height.
    requestAnimationFrame(() => byId("status").scrollIntoView({ block: "nearest" }));
  });
  canvas.addEventListener("pointerleave", (event) => {
    presses.delete(event.pointerId);
    app.tryBomb(null);
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    camera.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
    app.changed("view");
  }, { passive: false });
}

function wireKeys(app) {
  const { canvas, camera } = app.scene;
  const zooms = { "zoom-in": () => camera.zoom(1.4), "zoom-out": () => camera.zoom(1 / 1.4), "zoom-fit": () => camera.fit() };
  for (const [id, zoom] of Object.entries(zooms)) {
    byId(id).addEventListener("click", () => {
      zoom();
      app.changed("view");
    });
  }
  const buttons = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "zoom-fit" };
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in ARROWS || event.key in buttons)) return;
    event.preventDefault();
    if (event.key in buttons) return byId(buttons[event.key]).click();
    const [right, down] = ARROWS[event.key];
    if (event.shiftKey || !hasHatch) {
      camera.pan(-right * KEY_PIXELS.pan, -down * KEY_PIXELS.pan);
      return app.changed("view");
    }
    const from = app.bomb?.position ?? app.rule.stage.hatch ?? [camera.x, camera.y, 0];
    const step = Math.max(KEY_PIXELS.bomb / camera.scale, 1);
    app.placeBomb(app.rule.stage.bombAt(alongFloor(from, from[0] + right * step, from[1] - down * step).map(Math.round)));
    if (!camera.sees(app.bomb.position)) {
      camera.goTo(app.bomb.position);
      app.changed("view");
    }
  });
}
