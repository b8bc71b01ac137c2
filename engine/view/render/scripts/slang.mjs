// Slang's WebAssembly build, for machines with no slangc. It takes seconds to start, so a script
// starts it once and gives it every shader.

import { Buffer } from "node:buffer";
import { readdir, readFile } from "node:fs/promises";
import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";

/** The numbers of Slang's SlangStage. @type {Record<string, number>} */
const STAGES = { vertex: 1, fragment: 5, compute: 6, mesh: 13, amplification: 14 };

/** The shader is at fault, and the compiler can go on to the next. */
export class ShaderError extends Error {}

/**
 * The build has a file system in memory, through which includes and imports work as they do in
 * slangc, but its loader keeps that private. The loader is pinned by its hash, so it is edited.
 * @param {string} folder
 */
async function loadWithFiles(folder) {
  const url = pathToFileURL(join(folder, "slang-wasm.js"));
  const loader = (await readFile(url, "utf8"))
    .replaceAll("import.meta.url", () => JSON.stringify(url.href))
    .replace("var FS={", "var FS=Module.files={");
  const address = `data:text/javascript;base64,${Buffer.from(loader).toString("base64")}`;
  return (await import(address)).default();
}

export class Slang {
  /** @param {string} folder Holds slang-wasm.js. */
  static async start(folder) {
    return new Slang(await loadWithFiles(folder));
  }

  /** @param {any} module */
  constructor(module) {
    this.module = module;
    /** @type {{name: string, value: number}[]} */
    const targets = module.getCompileTargets();
    this.target = this.checked(targets.find((target) => target.name === "SPIRV")).value;
    this.compiler = this.checked(module.createGlobalSession());
  }

  /**
   * @template T
   * @param {T | null | undefined} result
   * @returns {T}
   */
  checked(result) {
    if (!result) throw new ShaderError(this.module.getLastError().message);
    return result;
  }

  /**
   * Lets the compiler see the files in and below a folder on disk, as `place`.
   * @param {string} folder
   * @param {string} place
   */
  async addFolder(folder, place) {
    this.module.files.mkdirTree(place);
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const [from, to] = [join(folder, entry.name), join(place, entry.name)];
      if (entry.isDirectory()) await this.addFolder(from, to);
      else this.module.files.writeFile(to, await readFile(from));
    }
  }

  /**
   * Gives one SPIR-V module with every function that has a [shader] attribute, or else with those
   * that are named.
   * @param {string} path Where `addFolder` put the shader.
   * @param {{name: string, stage: string}[]} named
   * @returns {{spirv: Uint8Array, reflection: unknown}}
   */
  compile(path, named = []) {
    const session = this.checked(this.compiler.createSession(this.target));
    const source = this.module.files.readFile(path);
    const shader = this.checked(
      session.loadModuleFromSource(source, basename(path, extname(path)), path),
    );
    const entryPoints = named.map(({ name, stage }) =>
      this.checked(shader.findAndCheckEntryPoint(name, STAGES[stage])),
    );
    const marked = named.length === 0 ? shader.getDefinedEntryPointCount() : 0;
    for (let index = 0; index < marked; ++index) {
      entryPoints.push(shader.getDefinedEntryPoint(index));
    }
    const whole = this.checked(session.createCompositeComponentType([shader, ...entryPoints]));
    const program = this.checked(whole.link());
    // The blob is a view of the compiler's memory.
    const spirv = Uint8Array.from(this.checked(program.getTargetCodeBlob(0)));
    const reflection = this.checked(program.getLayout(0)).toJsonObject();
    for (const handle of [program, whole, ...entryPoints, shader, session]) handle.delete();
    return { spirv, reflection };
  }
}
