// Highlights standard input with VS Code's own engine. Prints, as JSON, the innermost scope of each character of each
// line. Run it in the extension's folder.
import { readFileSync } from "node:fs";
import { OnigScanner, OnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, Registry, parseRawGrammar } from "vscode-textmate";

const grammarPath = "syntaxes/devs.tmLanguage.json";

async function main(): Promise<void> {
  await loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
  const registry = new Registry({
    onigLib: Promise.resolve({
      createOnigScanner: (patterns) => new OnigScanner(patterns),
      createOnigString: (text) => new OnigString(text),
    }),
    loadGrammar: () => Promise.resolve(null),
  });
  const grammar = await registry.addGrammar(parseRawGrammar(readFileSync(grammarPath, "utf8"), grammarPath));
  let state = INITIAL;
  const lines = readFileSync(0, "utf8")
    .split("\n")
    .map((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens.flatMap((token) => Array.from(line.slice(token.startIndex, token.endIndex), () => token.scopes.at(-1)));
    });
  console.log(JSON.stringify(lines));
}

void main();
