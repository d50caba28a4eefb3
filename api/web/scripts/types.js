// Writes the API's types from the running program's own description of it.
import { writeFile } from "node:fs/promises";
import openapi, { astToString } from "openapi-typescript";
import { startDemo } from "../test/railpool.js";

const demo = await startDemo();
try {
  const types = await openapi(new URL(`${demo.url}/openapi.json`), { defaultNonNullable: false });
  const header = "// Generated from /openapi.json by `npm run types`. Do not edit.\n";
  await writeFile("src/lib/schema.d.ts", header + astToString(types, { formatOptions: { removeComments: true } }));
} finally {
  await demo.stop();
}
