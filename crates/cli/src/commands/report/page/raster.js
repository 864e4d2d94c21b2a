// The mesh as pixels. Filling them here is many times faster than a canvas call for each of 20,000 areas.

const STRIPE_PERIOD = 7;
const SEAM = "#222b36";

const packedColors = new Map();

/** "#rrggbb" as the four bytes of one pixel. */
function packed(color) {
  if (!packedColors.has(color)) {
    const bytes = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
    packedColors.set(color, new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0]);
  }
  return packedColors.get(color);
}

/** 1 for each area that is `wanted`, and a last 0 for no area. */
function markAreas(wanted) {
  const marks = new Uint8Array(AREAS.length + 1);
  for (const area of AREAS) marks[area.index] = wanted(area);
  return marks;
}

class Raster {
  constructor(width, height) {
    [this.width, this.height] = [width, height];
    this.context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    /** The picture without the band, and each pixel's topmost area; `AREAS.length` where there is none. */
    this.ground = new Uint32Array(width * height);
    this.owners = new Uint32Array(width * height);
  }

  /** Paints areas in the order given, each in its fill, with a seam around those large enough. */
  paint(areas, fills, camera, stage) {
    const { width, height, ground, owners } = this;
    const seam = packed(SEAM);
    ground.fill(packed(groundColor()));
    owners.fill(AREAS.length);
    for (const { index, west, north, east, south } of areas) {
      const left = Math.round(camera.screenX(west)), right = Math.max(Math.round(camera.screenX(east)), left + 1);
      const top = Math.round(camera.screenY(south)), bottom = Math.max(Math.round(camera.screenY(north)), top + 1);
      const from = Math.max(left, 0), to = Math.min(right, width);
      if (from >= to) continue;
      const fill = packed(fills[index]);
      const edge = right - left > 5 && bottom - top > 5 ? seam : fill;
      for (let y = Math.max(top, 0); y < Math.min(bottom, height); y++) {
        const color = y === bottom - 1 ? edge : fill;
        for (let at = y * width + from, end = y * width + to; at < end; at++) {
          ground[at] = color;
          owners[at] = index;
        }
        if (to === right) ground[y * width + to - 1] = edge;
      }
    }
    this.stripe(ground, ({ index }) => stage.spawnRooms.has(index), INK, 1);
    this.stripe(ground, ({ index }) => stage.blockedFor.get(index) === "RED", COLORS.idle, 1);
    this.stripe(ground, ({ index }) => stage.blocksRobots(index), COLORS.red, 1);
  }

  /** Diagonal stripes, two pixels wide, on the visible parts of the areas that are `wanted`. */
  stripe(pixels, wanted, color, lean) {
    const { width, height, owners } = this;
    const isStriped = markAreas(wanted);
    if (!isStriped.includes(1)) return;
    const pixel = packed(color);
    for (let y = 0; y < height; y++) {
      const first = (STRIPE_PERIOD + lean * (y % STRIPE_PERIOD)) % STRIPE_PERIOD;
      for (let at = y * width + first, end = (y + 1) * width - 1; at < end; at += STRIPE_PERIOD) {
        if (isStriped[owners[at]]) pixels[at] = pixel;
        if (isStriped[owners[at + 1]]) pixels[at + 1] = pixel;
      }
    }
  }

  /** A line, two pixels wide, around the visible parts of the areas that are `wanted`. */
  outline(pixels, wanted, color) {
    const { width, owners } = this;
    const isInside = markAreas(wanted), pixel = packed(color);
    for (let at = 0; at < owners.length - width; at++) {
      const here = isInside[owners[at]];
      if (here !== isInside[owners[at + 1]] && (at + 1) % width > 0) pixels[at] = pixels[at + 1] = pixel;
      if (here !== isInside[owners[at + width]]) pixels[at] = pixels[at + width] = pixel;
    }
  }

  /** The topmost area at a pixel, if any. */
  areaAt(x, y) {
    return AREAS[this.owners[Math.floor(y) * this.width + Math.floor(x)]];
  }

  /** A canvas with the mesh, and on it the band if `isInBand` is given. */
  picture(isInBand, outlined) {
    this.pixels.set(this.ground);
    if (isInBand) this[outlined ? "outline" : "stripe"](this.pixels, isInBand, COLORS.orange, -1);
    this.context.putImageData(this.image, 0, 0);
    return this.context.canvas;
  }
}
