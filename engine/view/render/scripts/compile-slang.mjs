// Compiles Slang shaders to SPIR-V with Slang's WebAssembly build, for machines with no slangc.
//
//   node compile-slang.mjs SLANG_FOLDER OUTPUT_FOLDER SHADER...
//
// Each name.slang becomes name.spv, with all its entry points. The compiler takes seconds to start,
// so give it every shader at once. It has no file system, so a shader cannot import another.

import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

/**
 * @template T
 * @param {any} slang
 * @param {T | null} result
 * @returns {T}
 */
function checked(slang, result) {
  if (!result) throw new Error(slang.getLastError().message);
  return result;
}

/**
 * @param {any} slang
 * @param {any} session
 * @param {string} path
 * @returns {Promise<Uint8Array>}
 */
async function compile(slang, session, path) {
  const source = await readFile(path, "utf8");
  const shader = checked(slang, session.loadModuleFromSource(source, basename(path), path));
  const parts = [shader];
  for (let index = 0; index < shader.getDefinedEntryPointCount(); ++index) {
    parts.push(shader.getDefinedEntryPoint(index));
  }
  const program = checked(slang, session.createCompositeComponentType(parts));
  return checked(slang, checked(slang, program.link()).getTargetCodeBlob(0));
}

/** @param {string[]} args */
async function main([slangFolder, outputFolder, ...shaders]) {
  if (shaders.length === 0) {
    throw new Error("usage: compile-slang.mjs SLANG_FOLDER OUTPUT_FOLDER SHADER...");
  }
  const loader = await import(pathToFileURL(join(slangFolder, "slang-wasm.js")).href);
  const slang = await loader.default();
  /** @type {{name: string, value: number}[]} */
  const targets = slang.getCompileTargets();
  const spirv = targets.find((target) => target.name === "SPIRV");
  if (!spirv) throw new Error("this build of Slang cannot write SPIR-V");
  const session = checked(slang, slang.createGlobalSession().createSession(spirv.value));
  for (const path of shaders) {
    const code = await compile(slang, session, path);
    await writeFile(join(outputFolder, `${basename(path, ".slang")}.spv`), code);
  }
}

main(process.argv.slice(2)).catch((error) => {
  process.stderr.write(`${error instanceof Error ? error.message : error}\n`);
  process.exitCode = 1;
});
