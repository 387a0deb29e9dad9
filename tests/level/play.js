// play.js FOLDER STEP...: loads a level with its own loader, takes the steps, and writes what the
// stand-in engine then holds as played.json, with the level's camera. A step is JavaScript that
// sees `level`, `fs`, and `swap(OTHER)`, which puts another bake in the folder's place. Its value is
// printed as JSON.
import fs from "node:fs";
import process from "node:process";
import { $ } from "./engine.js";

const [folder, ...steps] = process.argv.slice(2);
// Node takes a .js file outside any package for a script, so the module goes in by its text.
const text = fs.readFileSync(`${folder}/re2d-level.js`).toString("base64");
const { loadLevel } = await import(`data:text/javascript;base64,${text}`);
const level = loadLevel($, folder);

function swap(other) {
  fs.rmSync(folder, { recursive: true });
  fs.renameSync(other, folder);
  level.world.reloadForTest();
}

for (const step of steps) {
  const value = new Function("level", "swap", "fs", `return ${step}`)(level, swap, fs);
  process.stdout.write(`${JSON.stringify(value ?? null)}\n`);
}
const { camera, cameras, size, time } = JSON.parse(fs.readFileSync(`${folder}/scene.json`, "utf8"));
fs.writeFileSync(
  "played.json",
  JSON.stringify({ ...level.world.sceneForTest(), camera, cameras, size, time }),
);
