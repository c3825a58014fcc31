// Reads {patterns, texts} from stdin. For each pattern, writes null if it does not compile, or else
// one digit for each text: 1 where it matches.
if (!process.version.startsWith("v20.")) {
  throw new Error(`this needs Node 20, not ${process.version}`);
}

function verdicts(pattern, texts) {
  let regex;
  try {
    regex = new RegExp(pattern, "u");
  } catch {
    return null;
  }
  return texts.map((text) => Number(regex.test(text))).join("");
}

const { patterns, texts } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(patterns.map((pattern) => verdicts(pattern, texts))));
