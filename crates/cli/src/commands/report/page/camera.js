// From the map to the screen, in CSS pixels. As in Hammer's top view, x runs right and y up.

class Camera {
  x = 0;
  y = 0;
  /** Pixels per unit. */
  scale = 1;
  width = 1;
  height = 1;
  /** Whether the whole mesh is in view, and should stay so when the window changes. */
  fitted = true;

  screenX(x) { return (x - this.x) * this.scale + this.width / 2; }
  screenY(y) { return (this.y - y) * this.scale + this.height / 2; }
  toScreen(point) { return [this.screenX(point[0]), this.screenY(point[1])]; }

  toMap(x, y) {
    return [this.x + (x - this.width / 2) / this.scale, this.y - (y - this.height / 2) / this.scale];
  }

  sees(point) {
    const [x, y] = this.toScreen(point);
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  fit() {
    const [west, east] = extent(AREAS.flatMap((area) => [area.west, area.east]));
    const [north, south] = extent(AREAS.flatMap((area) => [area.north, area.south]));
    this.x = (west + east) / 2;
    this.y = (north + south) / 2;
    this.scale = 0.92 * Math.min(this.width / (east - west + 1), this.height / (south - north + 1));
    this.widest = this.scale / 4;
    this.fitted = true;
  }

  pan(right, down) {
    this.x -= right / this.scale;
    this.y += down / this.scale;
    this.fitted = false;
  }

  /** Keeps the pixel (x, y) on the same point of the map. */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const fixed = this.toMap(x, y);
    this.scale = clamp(this.scale * factor, this.widest, Math.max(8, this.widest * 4));
    const [nowX, nowY] = this.toScreen(fixed);
    this.pan(x - nowX, y - nowY);
  }

  /** The width, in units, of the view's shorter side. */
  get span() { return Math.min(this.width, this.height) / this.scale; }

  lookAt(point, span) {
    [this.x, this.y] = point;
    this.scale = Math.min(this.width, this.height) / span;
    this.fitted = false;
  }

  /** Centres on a point, near enough to tell its surroundings apart and far enough to have `landmark` in view. */
  goTo(point, landmark = point) {
    const gap = Math.hypot(point[0] - landmark[0], point[1] - landmark[1]);
    this.lookAt(point, Math.max(Math.min(this.span, 2500), 2.5 * gap));
  }
}
