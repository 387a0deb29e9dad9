// A strict stand-in for the engine's calls and limits. It takes only what the engine is known to
// take, and can give back all that it was told as a scene, for re2dbake to draw.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";

const between = (low, high) => (v) => typeof v === "number" && v >= low && v <= high;
const oneOf =
  (...words) =>
  (v) =>
    words.includes(v);
const real = between(-1e6, 1e6);
const positive = (v) => real(v) && v > 0;
const notNegative = between(0, 1e6);
const fraction = between(0, 1);
const bool = oneOf(true, false);
const color = (v) => /^#[0-9a-f]{6}$/i.test(v);

function checked(options, rules) {
  for (const [key, value] of Object.entries(options)) {
    assert(rules[key], `the engine has no option "${key}"`);
    assert(rules[key](value), `the engine refuses ${key} = ${value}`);
  }
  return { ...options };
}

// A packed game matches a path as text, and then by its bare name.
const bareNames = new Map();
function image(widest) {
  return (file) => {
    assert.equal(file, path.posix.normalize(file), "paths must be normalised");
    const bytes = fs.readFileSync(file);
    const earlier = bareNames.get(path.basename(file));
    assert(!earlier || earlier.equals(bytes), `two images are called ${path.basename(file)}`);
    bareNames.set(path.basename(file), bytes);
    assert.equal(bytes.toString("latin1", 1, 4), "PNG");
    return bytes.readUInt32BE(16) <= widest && bytes.readUInt32BE(20) <= 2048;
  };
}

const MATERIAL = {
  albedo: image(2048),
  normal: image(2048),
  emissive: image(2048),
  emissiveStrength: between(0, 100),
  uScale: positive,
  vScale: positive,
  blend: oneOf("opaque", "masked", "translucent", "additive"),
  opacity: fraction,
  mapping: oneOf("world", "local"),
  filter: oneOf("linear", "nearest"),
};
const SKY = { texture: image(4096), color, yaw: real, exposure: between(-16, 16) };
const LIGHTING = {
  enabled: bool,
  dynamic: bool,
  shadows: bool,
  orientationContrast: bool,
  orientationStrength: fraction,
  distanceScale: notNegative,
};
const LAMP = {
  x: real,
  y: real,
  h: real,
  radius: positive,
  intensity: between(0, 100),
  color,
  shadow: bool,
};
const FLICKER = {
  min: between(0, 100),
  max: between(0, 100),
  rate: between(0, 1000),
  seed: Number.isInteger,
};

function readCounts(file) {
  const payload = Buffer.from(JSON.parse(fs.readFileSync(file, "utf8")).baked.data, "hex");
  const [walls, spans, cells, portals] = [1, 2, 3, 4].map((word) => payload.readInt32LE(4 * word));
  return { walls, spans, cells, portals };
}

function slotted(list, entry, most) {
  assert(list.length < most, "no slot is free");
  list.push(entry);
  return {
    remove() {
      if (list.includes(entry)) list.splice(list.indexOf(entry), 1);
    },
  };
}

class World {
  #file;
  #counts;
  #reloadCount = 0;
  #materials = {};
  #styles = new Map();
  #decals = [];
  #lights = [];
  #spans = [];
  #portalClosed = [];
  #settings = {};

  constructor(file) {
    this.#file = file;
    this.#counts = readCounts(file);
  }

  #index(id, count) {
    assert(Number.isInteger(id) && id >= 0 && id < count, `there is no index ${id}`);
  }

  info() {
    return { reloadCount: this.#reloadCount };
  }

  material(name, options) {
    assert(between(1, 63)(Buffer.byteLength(name)), "a name has 1 to 63 bytes");
    assert(options.albedo, "a material needs an albedo");
    this.#materials[name] = checked(options, MATERIAL);
    assert(Object.keys(this.#materials).length <= 64, "the engine has 64 materials");
  }

  surface(id) {
    const { walls, spans } = this.#counts;
    this.#index(id, walls + 2 * spans);
    const set = (style) => this.#styles.set(id, { ...this.#styles.get(id), id, ...style });
    return {
      material: (name) => {
        assert(this.#materials[name], `there is no material ${name}`);
        set({ material: name });
      },
      sky: (on) => {
        assert(bool(on) && id >= walls && (id - walls) % 2 === 1, "only a ceiling can be sky");
        set({ sky: on });
      },
    };
  }

  span(id) {
    this.#index(id, this.#counts.spans);
    const edit = (members) => void this.#spans.push({ id, ...members });
    return {
      heights: (bottom, top) => {
        assert(real(bottom) && real(top) && top > bottom);
        edit({ heights: [bottom, top] });
      },
      lighting: (options) => edit({ lighting: checked(options, { level: fraction, color }) }),
      fog: (options) =>
        edit({ fog: checked(options, { density: notNegative, start: notNegative, color }) }),
    };
  }

  sky(options) {
    this.#settings.sky = checked(options, SKY);
  }

  lighting(options) {
    this.#settings.lighting = checked(options, LIGHTING);
  }

  portalClosed(id, closed) {
    this.#index(id, this.#counts.portals);
    assert(bool(closed));
    this.#portalClosed.push({ id, closed });
  }

  decal(options) {
    const style = this.#styles.get(options.surface);
    const blend = this.#materials[style?.material]?.blend;
    assert(!style?.sky && blend !== "translucent" && blend !== "additive", "it takes no decal");
    this.surface(options.surface);
    const rules = {
      surface: Number.isInteger,
      material: (name) => name in this.#materials,
      u: real,
      v: real,
      width: positive,
      height: positive,
      life: notNegative,
    };
    return slotted(this.#decals, checked(options, rules), 128);
  }

  light(options) {
    const lamp = checked(options, LAMP);
    return {
      ...slotted(this.#lights, lamp, 128),
      life: (seconds) => void Object.assign(lamp, checked({ life: seconds }, { life: positive })),
      flicker: (flicker) => void (lamp.flicker = checked(flicker, FLICKER)),
    };
  }

  // What the engine does when the file changes. Materials stay; so do assignments and decals if
  // the counts match, even though indices may have moved.
  reloadForTest() {
    const counts = readCounts(this.#file);
    if (["walls", "spans", "cells"].some((kind) => counts[kind] !== this.#counts[kind])) {
      this.#styles.clear();
      this.#decals.length = 0;
    }
    this.#counts = counts;
    this.#spans = [];
    this.#portalClosed = [];
    delete this.#settings.lighting;
    this.#reloadCount++;
  }

  // The engine holds the pixels of a material that is no longer used, but its files are gone.
  sceneForTest() {
    const used = [...this.#styles.values(), ...this.#decals].map((entry) => entry.material);
    return {
      world: this.#file,
      ...this.#settings,
      spans: this.#spans,
      portalClosed: this.#portalClosed,
      materials: Object.fromEntries(
        Object.entries(this.#materials).filter(([name]) => used.includes(name)),
      ),
      surfaces: [...this.#styles.values()],
      decals: this.#decals,
      lights: this.#lights,
    };
  }
}

export const $ = Object.freeze({
  fs: Object.freeze({ readText: (file) => fs.readFileSync(file, "utf8") }),
  re2dWorld: Object.freeze({ load: (file) => new World(file) }),
});
