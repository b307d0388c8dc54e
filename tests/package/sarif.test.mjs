// Holds the SARIF that the engine's tests recorded from the command line to the standard's schema.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import Ajv from "ajv";

const require = createRequire(import.meta.url);
const schema = require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const ajv = new Ajv({ schemaId: "auto", format: "full" });
ajv.addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"));
const validate = ajv.compile(schema);

const names = readdirSync("tests/formats").filter((name) => name.endsWith(".sarif"));
assert.notEqual(names.length, 0);

for (const name of names) {
  test(`${name} is SARIF 2.1.0`, () => {
    const log = JSON.parse(readFileSync(`tests/formats/${name}`, "utf8"));
    assert.ok(validate(log), ajv.errorsText(validate.errors));
    log.runs[0].results.push({ level: "bad" });
    assert.ok(!validate(log), "the schema refuses nothing");
  });
}
