// The stages: the states that the map passes through in a match.

/** Distances by area, with NaN for none: every comparison with it is false. */
const toField = (values) => Float32Array.from(values, (value) => value ?? NaN);

/** It also has the fields of `Stage` in stage.rs, by the same names. */
class Stage {
  #branches;

  constructor(partIndices) {
    for (const [name, index] of Object.entries(partIndices)) this[name] = DATA.parts[index];
    for (const entity of [...this.nests, ...this.hints]) entity.origin = entity.origin.map(f32);
    this.standsOn = new Map(this.stands_on);
    this.spawnRooms = new Map(this.spawn_rooms);
    this.blockedFor = new Map(this.blocked);
    this.fields = {
      route: toField(this.route),
      // Stands in for `route` when blocking cuts the bomb off.
      unblocked: toField(this.unblocked ?? this.route),
      stock: toField(this.stock),
      incursion: toField(this.incursion),
    };
  }

  blocksRobots(index) {
    return this.blockedFor.has(index) && this.blockedFor.get(index) !== "RED";
  }

  /** Whether a bomb on this area is in play. */
  isPlayed({ index }) {
    return !this.spawnRooms.has(index) && !this.blocksRobots(index) && this.fields.unblocked[index] >= 0;
  }

  /** The walk to the hatch, or where blocking cuts the area off, the walk without it. */
  distance(index) {
    return this.fields[this.fields.route[index] >= 0 ? "route" : "unblocked"][index];
  }

  /** `point` keeps the digits that were given, and `position` is what the library would make of them. */
  bombAt(point) {
    const position = point.map(f32);
    return { point, position, area: nearestArea(position, DATA.area_search_radius, ({ index }) => !this.blockedFor.has(index)) };
  }

  bombOn({ index, center }) {
    return { position: center, area: this.standsOn.has(index) ? this.standsOn.get(index) : index };
  }

  /** Every walk to the hatch, as { name, areas }. Together they cover all the routes. */
  get branches() {
    this.#branches ??= this.walk.length > 0
      ? [{ name: "the longest walk", areas: this.walk }]
      : this.routes.flatMap((route) => this.#branchesOf(route)).map((branch, at) => ({ ...branch, name: `${at + 1}: ${branch.name}` }));
    return this.#branches;
  }

  #branchesOf({ tag, steps }) {
    const next = new Map(steps.map(([index, , onward]) => [index, onward]));
    const ledTo = new Set(next.values());
    const starts = [...next.keys()].filter((index) => !ledTo.has(index)).sort((a, b) => this.distance(b) - this.distance(a));
    return starts.map((start) => {
      const areas = [start];
      while (next.has(areas.at(-1))) areas.push(next.get(areas.at(-1)));
      const gap = (spawn) => squaredGap(spawn.position, AREAS[start].center);
      const spawn = this.spawns.reduce((a, b) => (gap(b) < gap(a) ? b : a));
      return { name: `${tag ? `${tag} ` : ""}from ${spawn.name || "an unnamed spawn"}`, areas };
    });
  }
}

const STAGES = DATA.stages.map((partIndices) => new Stage(partIndices));
const hasHatch = STAGES.some((stage) => stage.hatch !== null);

/** The name and the index of each stage of a wave, or with no wave, of the map. */
const stagesOf = (wave) => wave?.stages ?? STAGES.map(({ name }, index) => [name, index]);

/** The stage of that name, or else the first. */
function stageNamed(wave, wanted) {
  const choices = stagesOf(wave);
  return STAGES[(choices.find(([name]) => name === wanted) ?? choices[0])[1]];
}

/** The order of painting: lowest first, but roofs and islands with no route go under all that has one. */
const hasRoute = (area) => STAGES[0].fields.unblocked[area.index] >= 0;
const AREAS_UPWARD = [...AREAS].sort((a, b) => hasRoute(a) - hasRoute(b) || a.center[2] - b.center[2]);

/** Heights with no area over this many units part a map into storeys that have nothing to do with each other. */
const STOREY_GAP = 1000;

/** The heights from the lowest to the highest storey in play. With no hatch, that is the storey with the most areas. */
function heightsThatMatter() {
  const storeys = [];
  for (const area of [...AREAS].sort((a, b) => a.center[2] - b.center[2])) {
    if (!(area.center[2] - storeys.at(-1)?.at(-1).center[2] <= STOREY_GAP)) storeys.push([]);
    storeys.at(-1).push(area);
  }
  const played = storeys.filter((storey) => storey.some(hasRoute));
  const shown = played.length > 0 ? played : [storeys.reduce((a, b) => (b.length > a.length ? b : a))];
  return [Math.floor(shown[0][0].center[2]), Math.ceil(shown.at(-1).at(-1).center[2])];
}
