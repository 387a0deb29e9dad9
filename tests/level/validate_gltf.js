// validate_gltf.js FILE...: fails on any error or warning of Khronos's validator.
import fs from "node:fs";
import process from "node:process";
import validator from "gltf-validator";

for (const file of process.argv.slice(2)) {
  const { issues, info } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
  const faults = issues.messages.filter((message) => message.severity <= 1);
  for (const { code, pointer, message } of faults) {
    process.stderr.write(`${file}: ${code} at ${pointer}: ${message}\n`);
  }
  process.stdout.write(`${file}: ${info.totalTriangleCount} triangles, ${faults.length} faults\n`);
  if (faults.length > 0) process.exitCode = 1;
}
