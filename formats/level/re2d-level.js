// Loads a level folder that re2dbake wrote into the Re2D engine.
//
//     import { loadLevel } from "./crypt.level/re2d-level.js";
//     const level = loadLevel($, "crypt.level");
//     level.update(); // each frame, if the level is to follow a new bake
//
// It is tested against a stand-in for the engine's calls, and has not run in the engine itself.

/** @typedef {Record<string, unknown>} Options */
/** @typedef {{remove(): void}} Handle */
/** @typedef {Handle & {life(seconds: number): unknown, flicker(options: Options): unknown}} Lamp */
/**
 * @typedef {object} World
 * @property {(name: string, options: Options) => unknown} material
 * @property {(id: number) => {material(name: string): unknown, sky(on: boolean): unknown}} surface
 * @property {(id: number) => {heights(bottom: number, top: number): unknown,
 *     lighting(options: Options): unknown, fog(options: Options): unknown}} span
 * @property {(options: Options) => unknown} sky
 * @property {(options: Options) => unknown} lighting
 * @property {(id: number, closed: boolean) => unknown} portalClosed
 * @property {(options: Options) => Handle} decal
 * @property {(options: Options) => Lamp} light
 * @property {() => {reloadCount: number}} info
 */
/** @typedef {{fs: {readText(path: string): string}, re2dWorld: {load(path: string): World}}} Engine */
/** @typedef {{wall: number, skin: number, from: number[], normal: number[]}} Skin */
/**
 * Each id gives a list of indices. Span s has the floor `firstFloor + 2 * s`, then its ceiling.
 * @typedef {Record<"cells" | "spans" | "walls" | "portals" | "lights", Record<string, number[]>>
 *     & {firstFloor: number, skins: Skin[], probes: boolean}} Ids
 */
/**
 * @typedef {object} Bindings
 * @property {number} version
 * @property {string} checksum
 * @property {Record<string, Options>} materials
 * @property {{id: number, material?: string, sky?: boolean}[]} surfaces
 * @property {Options} [sky]
 * @property {Options[]} decals
 * @property {Options} [lighting]
 * @property {{id: number, heights?: number[], lighting?: Options, fog?: Options}[]} [spans]
 * @property {{id: number, closed?: boolean}[]} [portalClosed]
 * @property {(Options & {id?: string, life?: number, flicker?: Options})[]} [lights]
 * @property {Ids} ids
 */
/** @typedef {{rect: number[], floor: number[], ceiling: number[], size: number[], light: number[]}} Grid */
/** @typedef {{exposure: number, scale: number, spans: Grid[]}} Probes */
/** @typedef {{r: number, g: number, b: number}} Light */

const MAX_MATERIALS = 64; // under the contract; a level with more is for the current runtime
const IMAGE_KEYS = ["albedo", "normal", "emissive", "texture"];
const LAMP_KEYS = ["x", "y", "h", "radius", "intensity", "color", "shadow"];
const BUCKETS = 64;

/**
 * A packed game matches paths as text, so they must have no "." or ".." that can be left out.
 * @param {string} folder
 * @param {string} path
 * @returns {string}
 */
function join(folder, path) {
  /** @type {string[]} */
  const parts = [];
  for (const part of `${folder}/${path}`.split(/[\\/]/)) {
    if (part === ".." && parts.length > 0 && parts[parts.length - 1] !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (folder.startsWith("/") ? "/" : "") + parts.join("/");
}

/**
 * @param {string} folder
 * @param {Options} options
 * @returns {Options}
 */
function withPaths(folder, options) {
  const joined = { ...options };
  for (const key of IMAGE_KEYS) {
    const path = joined[key];
    if (typeof path === "string") joined[key] = join(folder, path);
  }
  return joined;
}

/**
 * @param {Engine} $
 * @param {string} path
 * @returns {string}
 */
function readText($, path) {
  const text = $.fs.readText(path);
  if (typeof text !== "string") throw new Error(`re2d-level: cannot read ${path}`);
  return text;
}

/**
 * Indices mean nothing in another bake of the world, and the engine would not notice.
 * @param {Engine} $
 * @param {string} folder
 * @returns {Bindings}
 */
function readBindings($, folder) {
  /** @type {Bindings} */
  const bindings = JSON.parse(readText($, join(folder, "bindings.json")));
  const checksum = JSON.parse(readText($, join(folder, "level.re2dworld"))).baked?.checksum;
  if (bindings.version !== 1) {
    throw new Error(`re2d-level: ${folder} needs the re2d-level.js that was written with it`);
  }
  if (checksum !== bindings.checksum) {
    throw new Error(
      `re2d-level: ${folder} has the world ${checksum} but bindings for ${bindings.checksum}; ` +
        "bake the level again",
    );
  }
  return bindings;
}

/**
 * @param {World} world
 * @param {Bindings} bindings
 */
function applyEdits(world, bindings) {
  if (bindings.lighting) world.lighting(bindings.lighting);
  for (const { id, heights, lighting, fog } of bindings.spans ?? []) {
    if (lighting) world.span(id).lighting(lighting);
    if (fog) world.span(id).fog(fog);
    if (heights) world.span(id).heights(heights[0], heights[1]);
  }
  for (const { id, closed } of bindings.portalClosed ?? []) world.portalClosed(id, closed ?? true);
}

/**
 * @param {World} world
 * @param {Bindings} bindings
 * @param {string} folder
 */
function applyMaterials(world, bindings, folder) {
  for (const [name, options] of Object.entries(bindings.materials)) {
    world.material(name, withPaths(folder, options));
  }
  for (const { id, material, sky } of bindings.surfaces) {
    if (material !== undefined) world.surface(id).material(material);
    if (sky) world.surface(id).sky(true);
  }
  if (bindings.sky) world.sky(withPaths(folder, bindings.sky));
}

/**
 * @param {World} world
 * @param {NonNullable<Bindings["lights"]>[number]} entry
 * @returns {Lamp}
 */
function addLamp(world, entry) {
  const lamp = world.light(
    Object.fromEntries(Object.entries(entry).filter(([key]) => LAMP_KEYS.includes(key))),
  );
  if (entry.life) lamp.life(entry.life);
  if (entry.flicker) lamp.flicker(entry.flicker);
  return lamp;
}

/**
 * No call takes a material or the sky away, and a reload keeps them. So a world can only take new
 * bindings that cover all that the old ones set.
 * @param {Bindings} old
 * @param {Bindings} next
 * @param {Set<string>} materials all that the world has been given
 * @returns {boolean}
 */
function covers(old, next, materials) {
  const names = Object.keys(next.materials);
  const styles = new Map(next.surfaces.map((style) => [style.id, style]));
  return (
    new Set([...materials, ...names]).size <= Math.max(MAX_MATERIALS, names.length) &&
    (!old.sky || Boolean(next.sky)) &&
    old.surfaces.every(({ id, material, sky }) => {
      const style = styles.get(id);
      return (material === undefined || style?.material !== undefined) && (!sky || style?.sky);
    })
  );
}

/** Finds the light in the air. Spans are sorted into squares, so that a look-up tests few. */
class ProbeField {
  /** @param {Probes} probes */
  constructor(probes) {
    this.probes = probes;
    const sides = probes.spans.map(({ rect }) => Math.max(rect[2], rect[3]));
    this.square = sides.reduce((most, side) => Math.max(most, side), 1) / Math.sqrt(BUCKETS);
    /** @type {Map<string, Grid[]>} */
    this.squares = new Map();
    for (const grid of probes.spans) {
      const [x, y, width, height] = grid.rect.map((value) => value / this.square);
      for (let column = Math.floor(x); column <= x + width; column++) {
        for (let row = Math.floor(y); row <= y + height; row++) {
          const grids = this.squares.get(`${column} ${row}`);
          if (grids) grids.push(grid);
          else this.squares.set(`${column} ${row}`, [grid]);
        }
      }
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} h
   * @returns {Light | null}
   */
  at(x, y, h) {
    const key = `${Math.floor(x / this.square)} ${Math.floor(y / this.square)}`;
    for (const grid of this.squares.get(key) ?? []) {
      const dx = x - grid.rect[0];
      const dy = y - grid.rect[1];
      const floor = grid.floor[0] + grid.floor[1] * dx + grid.floor[2] * dy;
      const ceiling = grid.ceiling[0] + grid.ceiling[1] * dx + grid.ceiling[2] * dy;
      const shares = [dx / grid.rect[2], dy / grid.rect[3], (h - floor) / (ceiling - floor)];
      if (shares.every((share) => share >= 0 && share < 1)) return this.blend(grid, shares);
    }
    return null;
  }

  /**
   * Probes stand at the middles of equal parts of their span.
   * @param {Grid} grid
   * @param {number[]} shares of the span's width, depth and height
   * @returns {Light}
   */
  blend(grid, shares) {
    const sum = [0, 0, 0];
    for (let corner = 0; corner < 8; corner++) {
      let weight = 1;
      let index = 0;
      for (let axis = 2; axis >= 0; axis--) {
        const count = grid.size[axis];
        const place = Math.min(Math.max(shares[axis] * count - 0.5, 0), count - 1);
        const upper = (corner >> axis) & 1;
        weight *= upper ? place % 1 : 1 - (place % 1);
        index = index * count + Math.min(Math.floor(place) + upper, count - 1);
      }
      for (let c = 0; c < 3; c++) {
        sum[c] += weight * (grid.light[3 * index + c] / this.probes.scale) ** 2;
      }
    }
    return { r: sum[0], g: sum[1], b: sum[2] };
  }
}

/** A loaded level. */
export class Level {
  /**
   * @param {Engine} $
   * @param {string} folder
   */
  constructor($, folder) {
    this.engine = $;
    this.folder = folder === "" ? "." : folder;
    this.bindings = readBindings($, this.folder);
    /** The engine's world. Read it again when `update` returns true. */
    this.world = $.re2dWorld.load(join(this.folder, "level.re2dworld"));
    this.reloadCount = this.world.info().reloadCount;
    /** @type {Set<string>} */
    this.materials = new Set();
    /** @type {Handle[]} */
    this.handles = [];
    /** @type {Map<string, Lamp>} The scene's own live lamps, by id. */
    this.lamps = new Map();
    /** @type {Map<number, Skin>} */
    this.skins = new Map();
    /** @type {ProbeField | null} */
    this.field = null;
    this.apply();
  }

  /** @returns {Ids} */
  get ids() {
    return this.bindings.ids;
  }

  /** @private */
  apply() {
    const { world, bindings } = this;
    applyEdits(world, bindings);
    for (const name of Object.keys(bindings.materials)) this.materials.add(name);
    applyMaterials(world, bindings, this.folder);
    for (const options of bindings.decals) this.handles.push(world.decal(options));
    this.lamps.clear();
    for (const entry of bindings.lights ?? []) {
      const lamp = addLamp(world, entry);
      this.handles.push(lamp);
      if (entry.id !== undefined) this.lamps.set(entry.id, lamp);
    }
    this.skins.clear();
    for (const pair of bindings.ids.skins) this.skins.set(pair.wall, pair).set(pair.skin, pair);
    this.field = null;
  }

  /**
   * Applies the level again if the engine has reloaded its world.
   * @returns {boolean} whether it has
   */
  update() {
    if (this.world.info().reloadCount === this.reloadCount) return false;
    // If anything throws, as on a folder that is half copied, the next call tries again.
    this.reloadCount = -1;
    const next = readBindings(this.engine, this.folder);
    for (const handle of this.handles.splice(0)) handle.remove();
    if (!covers(this.bindings, next, this.materials)) {
      this.world = this.engine.re2dWorld.load(join(this.folder, "level.re2dworld"));
      this.materials.clear();
    }
    this.bindings = next;
    this.apply();
    this.reloadCount = this.world.info().reloadCount;
    return true;
  }

  /**
   * The engine's `decal`, on the face that shows: a skin would hide one on the wall behind it.
   * @param {Options & {surface: number}} options
   * @param {{x: number, y: number}} [seenFrom] without it, the decal goes on both faces
   * @returns {Handle}
   */
  decal(options, seenFrom) {
    const pair = this.skins.get(options.surface);
    let surfaces = pair ? [pair.wall, pair.skin] : [options.surface];
    if (pair && seenFrom) {
      const ahead =
        (seenFrom.x - pair.from[0]) * pair.normal[0] + (seenFrom.y - pair.from[1]) * pair.normal[1];
      surfaces = [ahead > 0 ? pair.skin : pair.wall];
    }
    const handles = surfaces.map((surface) => this.world.decal({ ...options, surface }));
    if (handles.length === 1) return handles[0];
    return { remove: () => handles.forEach((handle) => handle.remove()) };
  }

  /**
   * The baked light in the air: linear, before exposure, and 1 under an open white sky.
   * @param {number} x
   * @param {number} y
   * @param {number} h
   * @returns {Light | null} null in no span, and in a level without baked light
   */
  bakedLightAt(x, y, h) {
    if (!this.ids.probes) return null;
    if (!this.field) {
      const text = readText(this.engine, join(this.folder, "probes.json"));
      this.field = new ProbeField(JSON.parse(text));
    }
    return this.field.at(x, y, h);
  }

  /**
   * What a colour there is multiplied by on the screen.
   * @param {number} x
   * @param {number} y
   * @param {number} h
   * @returns {Light | null}
   */
  tintAt(x, y, h) {
    const light = this.bakedLightAt(x, y, h);
    if (!light || !this.field) return null;
    const gain = 2 ** this.field.probes.exposure;
    const [r, g, b] = [light.r, light.g, light.b].map((value) => (value * gain) ** (1 / 2.2));
    return { r, g, b };
  }
}

/**
 * @param {Engine} $
 * @param {string} folder as the engine finds files: from the game's folder
 * @returns {Level}
 */
export function loadLevel($, folder) {
  return new Level($, folder);
}
