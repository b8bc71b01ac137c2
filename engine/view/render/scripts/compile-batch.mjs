// Compiles a game's shaders for tools/import_shader.
//
//   node compile-batch.mjs SLANG_FOLDER < JOBS
//
// JOBS is a JSON list. A job's sources are in in/ of its folder. Beside that it gets shader.spv and
// reflection.json if it compiles, and then in any case a file named log.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { text } from "node:stream/consumers";

import { ShaderError, Slang } from "./slang.mjs";

/** @typedef {{folder: string, shader: string, entryPoints: {name: string, stage: string}[]}} Job */

/**
 * @param {Slang} slang
 * @param {Job} job
 * @returns {Promise<string>} What is wrong with the shader.
 */
async function compile(slang, { folder, shader, entryPoints }) {
  await slang.addFolder(join(folder, "in"), `/jobs/${folder}`);
  try {
    const { spirv, reflection } = slang.compile(`/jobs/${folder}/${shader}`, entryPoints);
    await writeFile(join(folder, "shader.spv"), spirv);
    await writeFile(join(folder, "reflection.json"), JSON.stringify(reflection));
    return "";
  } catch (error) {
    if (error instanceof ShaderError) return error.message;
    throw error;
  }
}

async function main() {
  /** @type {Job[]} */
  const jobs = JSON.parse(await text(process.stdin));
  const slang = await Slang.start(process.argv[2]);
  for (const job of jobs) await writeFile(join(job.folder, "log"), await compile(slang, job));
}

main().catch((error) => {
  process.stderr.write(`${error instanceof Error ? error.message : error}\n`);
  process.exitCode = 1;
});
