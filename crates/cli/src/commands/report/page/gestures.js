// The pointer and the keyboard on the map.

/** A press that moves farther than this many pixels pans, and places no bomb. */
const DRAG_PIXELS = 4;
const KEY_PIXELS = { bomb: 12, pan: 80 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function wirePointer(app) {
  const { canvas, camera } = app.scene;
  const bombUnder = (event) => app.bombUnder(...camera.toMap(event.offsetX, event.offsetY));
  let press = null;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button === 2 || !event.isPrimary) return;
    press = { x: event.offsetX, y: event.offsetY, panning: false };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (!press) {
      app.preview = bombUnder(event);
      return app.changed("bomb");
    }
    const right = event.offsetX - press.x, down = event.offsetY - press.y;
    if (!press.panning && Math.hypot(right, down) <= DRAG_PIXELS) return;
    camera.pan(right, down);
    press = { x: event.offsetX, y: event.offsetY, panning: true };
    app.changed("view");
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press && !press.panning) app.placeBomb(bombUnder(event));
    press = null;
  });
  canvas.addEventListener("pointerleave", () => {
    press = app.preview = app.pointed = null;
    app.changed("bomb");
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
    const [x, y] = camera.toScreen((app.preview ?? app.bomb)?.position ?? DATA.hatch);
    app.placeBomb(app.bombUnder(...camera.toMap(x + right * KEY_PIXELS.bomb, y + down * KEY_PIXELS.bomb)));
    if (!camera.sees(app.bomb.position)) {
      camera.goTo(app.bomb.position);
      app.changed("view");
    }
  });
}
