// An agent makes a game through an official MCP client: from an empty folder to a package.
// Usage: node make_a_game.mjs CLIENTS_FOLDER ERA TICKWORK PROJECT ART_FOLDER

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const [clients, era, tickwork, project, art] = process.argv.slice(2);
const load = createRequire(`${clients}/`);
const stateless = era === "stateless";
const { Client } = load(stateless ? "@modelcontextprotocol/client" : "@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = load(
  stateless ? "@modelcontextprotocol/client/stdio" : "@modelcontextprotocol/sdk/client/stdio.js",
);

const client = new Client({ name: era, version: "1" }, stateless ? { versionNegotiation: { mode: "auto" } } : {});
await client.connect(
  new StdioClientTransport({ command: tickwork, args: ["mcp", project, "--import-from", art], env: process.env }),
);
if (stateless) assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
// From now on the client checks each result against its tool's output schema.
await client.listTools();
let progressCount = 0;

/**
 * Follows a job to its end.
 * @param {string} name
 * @param {object} given
 * @returns {Promise<any>}
 */
async function attempt(name, given) {
  const options = { onprogress: () => ++progressCount, timeout: 600_000 };
  const request = { name, arguments: given };
  const result = await (stateless ? client.callTool(request, options) : client.callTool(request, undefined, options));
  const { state, job } = result.structuredContent;
  return state === "running" && name !== "play" ? attempt("job", { job }) : result;
}

/**
 * @param {string} name
 * @param {object} given
 */
async function call(name, given = {}) {
  const result = await attempt(name, given);
  assert(!result.isError, result.content[0].text);
  return { ...result.structuredContent, image: result.content[1] };
}

/** @param {object[]} operations */
const edit = (...operations) => call("edit", { operations });

/** @param {string} name */
async function photograph(name) {
  const { image } = await call("picture", { document: `scenes/${name}.scene.json`, width: 320, height: 180 });
  assert.equal(image.mimeType, "image/png");
  writeFileSync(`${project}/../${name}.png`, Buffer.from(image.data, "base64"));
}

assert.equal((await call("project")).settings, null);
await edit({
  op: "create_document",
  document: "project.json",
  value: { name: "Agent", start_scene: "scenes/yard", view: { size: [320, 180] }, physics: { "3d": {} } },
});
let sections;
while (!(sections = (await call("schema")).sections)) continue;
assert(sections.scene_members.includes("body_3d"));
assert((await call("schema", { names: ["light"] })).types.LightKind.values.directional >= 0);
const { results } = await edit(
  { op: "import", from: "hello/art/hero.sheet.json", to: "art" },
  { op: "import", from: "platformer/art/crate.glb", to: "art" },
);
assert.deepEqual(results[1].assets, ["art/crate"]);

const flat = "scenes/flat.scene.json";
await edit(
  { op: "create_document", document: flat },
  {
    op: "add_entity",
    document: flat,
    value: { id: "hero", position: [160, 90], scale: [6, 6], sprite: { sheet: "art/hero", clip: "idle" } },
  },
);
const wrong = await attempt("edit", {
  operations: [{ op: "set", document: flat, entity: "hero", path: "sprite.tnit", value: "#ff0000" }],
});
assert(wrong.isError);
assert.match(wrong.content[0].text, /Did you mean 'tint'\?/);
await photograph("flat");

const yard = "scenes/yard.scene.json";
const crate = { model: { asset: "art/crate" }, body_3d: { kind: "dynamic", shapes: [{ kind: "box", model: "art/crate" }] } };
const floor = { ...crate, body_3d: { ...crate.body_3d, kind: "static" } };
await edit(
  { op: "create_document", document: yard },
  ...[
    { id: "camera", position: [0, 3, 7], rotation: [-0.3, 0, 0], camera_3d: {} },
    { id: "sun", rotation: [-0.9, 0.6, 0], light: { kind: "directional", intensity: 1.3 } },
    { id: "floor", position: [0, -1, 0], scale: [8, 0.5, 8], ...floor },
    { id: "crate", position: [0, 2, 0], rotation: [0, 0.5, 0], ...crate },
  ].map((value) => ({ op: "add_entity", document: yard, value })),
  { op: "make_prefab", document: yard, entity: "crate", to: "prefabs/crate.prefab.json" },
  { op: "add_entity", document: yard, value: { prefab: "prefabs/crate", position: [2, 1, 0] } },
);
assert.equal((await call("entities", { document: yard, has: "body_3d", count: 2 })).total, 3);
await photograph("yard");
await call("check");
assert.equal((await call("why", { asset: "art/crate" })).chain.at(-1).path, "art/crate.glb");

const playing = await call("play", { action: "start", headless: true, ticks: 30 });
await call("job", { job: playing.job });
assert.match((await call("logs", { source: "play" })).entries.join("\n"), /Ran to tick 30/);

assert.match((await attempt("build", { config: "dev" })).content[0].text, /has unsaved edits/);
await call("save", { documents: [] });
const built = await call("build", { config: "dev", out: "build/game" });
assert(progressCount > 0);
assert.equal((await call("history")).steps[0].author, `mcp:${era}`);

const { resources } = await client.listResources();
assert(resources.some((/** @type {{uri: string}} */ each) => each.uri === "tickwork://manual/scenes.md"));
assert("types" in JSON.parse((await client.readResource({ uri: "tickwork://schema" })).contents[0].text));
await client.close();
console.log(built.executable);
