// Reads a JSON array of schemas. Prints what OpenAI's strict transform makes of each, or its error.

import { readFileSync } from "node:fs";
import { toStrictJsonSchema } from "openai/lib/transform";

function transformed(schema) {
  try {
    return toStrictJsonSchema(schema);
  } catch (error) {
    return error.message;
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(transformed)));
