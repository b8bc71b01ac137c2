// Compiles Slang shaders to SPIR-V with Slang's WebAssembly build, for machines with no slangc.
//
//   node compile-slang.mjs SLANG_FOLDER INCLUDE_FOLDER OUTPUT_FOLDER SHADER...
//
// Each name.slang becomes name.spv, with all its entry points. The compiler takes seconds to start,
// so give it every shader at once. Results are kept beside SLANG_FOLDER, by the hash of their text.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import process from "node:process";

import { Slang } from "./slang.mjs";

/**
 * The text of a file and of all that it includes.
 * @param {string} path
 * @param {string} includeFolder
 * @param {Set<string>} seen
 * @returns {Promise<string>}
 */
async function wholeText(path, includeFolder, seen = new Set()) {
  const own = await readFile(path, "utf8");
  let text = own;
  for (const [, name] of own.matchAll(/^#include "(.+)"/gm)) {
    const beside = join(dirname(path), name);
    const included = existsSync(beside) ? beside : join(includeFolder, name);
    if (!seen.has(included)) text += await wholeText(included, includeFolder, seen.add(included));
  }
  return text;
}

/**
 * @param {string} path
 * @param {Uint8Array} code
 */
async function keep(path, code) {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(`${path}.${process.pid}`, code);
    await rename(`${path}.${process.pid}`, path);
  } catch {
    // A cache that cannot be written only costs time.
  }
}

/** @param {string[]} args */
async function main([slangFolder, includeFolder, outputFolder, ...shaders]) {
  if (shaders.length === 0) {
    throw new Error("usage: compile-slang.mjs SLANG_FOLDER INCLUDE_FOLDER OUTPUT_FOLDER SHADER...");
  }
  /** @type {Slang | undefined} */
  let slang;
  for (const path of shaders) {
    const hash = createHash("sha256").update(await wholeText(path, includeFolder));
    const kept = join(`${slangFolder}-spirv`, hash.digest("hex"));
    const output = join(outputFolder, `${basename(path, ".slang")}.spv`);
    if (existsSync(kept)) {
      await copyFile(kept, output);
      continue;
    }
    if (!slang) {
      slang = await Slang.start(slangFolder);
      await slang.addFolder(includeFolder, "/shaders");
    }
    const place = `/shaders/${basename(path)}`;
    slang.module.files.writeFile(place, await readFile(path));
    const { spirv } = slang.compile(place);
    await writeFile(output, spirv);
    await keep(kept, spirv);
  }
}

main(process.argv.slice(2)).catch((error) => {
  process.stderr.write(`${error instanceof Error ? error.message : error}\n`);
  process.exitCode = 1;
});
