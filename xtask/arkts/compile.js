// `node compile.js ENUMS FOLDER...` writes a `.cjs` file beside each `.ets` file, for the simulated phone,
// and ArkUI's enums in the file ENUMS. UI syntax becomes calls of `__ui`, which is `xtask/phone/tree.js`.
import fs from "node:fs";
import ts from "ohos-typescript";
import { findSources } from "./modules.js";
import { globalEnums, uiSyntax } from "./sdk.js";

const SYNTAX = uiSyntax();
const DECORATORS = "Entry Component Preview Builder BuilderParam Require State Prop Watch".split(" ");
/** Hvigor's own compiler assigns a class's fields, and does not define them. */
const OPTIONS = {
  target: ts.ScriptTarget.ES2021,
  module: ts.ModuleKind.CommonJS,
  useDefineForClassFields: false,
};

/**
 * A node's children that are in the source. The parser makes up others, for the checker.
 * @param {ts.Node} node
 */
function childrenOf(node) {
  /** @type {ts.Node[]} */
  const children = [];
  ts.forEachChild(node, (child) => void (child.end > child.pos && children.push(child)));
  return children;
}

/**
 * Each decorator's name, and the source of its argument.
 * @param {ts.Node} node
 * @returns {Map<string, string | undefined>}
 */
function decoratorsOf(node) {
  const calls = childrenOf(node).flatMap((child) => (ts.isDecorator(child) ? [child.expression] : []));
  return new Map(
    calls.map((it) =>
      ts.isCallExpression(it) ? [it.expression.getText(), it.arguments[0]?.getText()] : [it.getText(), undefined],
    ),
  );
}

/**
 * Rewrites a file as plain TypeScript, with each line where it was.
 * @param {ts.SourceFile} file
 */
function rewrite(file) {
  /** @type {[start: number, end: number, text: string][]} */
  const edits = [];

  /** @param {ts.Node} struct */
  function rewriteStruct(struct) {
    const name = /** @type {ts.Identifier} */ (childrenOf(struct).find(ts.isIdentifier));
    const observed = childrenOf(struct).filter(ts.isPropertyDeclaration).flatMap((member) => {
      const marks = decoratorsOf(member);
      const facts = `{ isProp: ${marks.has("Prop")}, watch: ${marks.get("Watch")} }`;
      return marks.has("State") || marks.has("Prop") ? [`${member.name.getText()}: ${facts}`] : [];
    });
    const start = file.text.lastIndexOf("struct", name.pos);
    edits.push([start, name.end, `class ${name.text} extends __ui.Component`]);
    edits.push([struct.end - 1, struct.end - 1, `; static __observed = { ${observed} };`]);
    if (decoratorsOf(struct).has("Entry")) edits.push([struct.end, struct.end, ` export { ${name.text} as __entry };`]);
  }

  /**
   * Rewrites the component that a chain of attributes begins with.
   * @param {ts.Node} node
   * @returns {void}
   */
  function rewriteChain(node) {
    if (ts.isPropertyAccessExpression(node)) return rewriteChain(node.expression);
    if (!ts.isCallExpression(node) && !ts.isEtsComponentExpression(node)) return;
    if (!ts.isIdentifier(node.expression)) return rewriteChain(node.expression);
    const { text } = node.expression;
    const kind = SYNTAX.components.includes(text) || text === "ForEach" ? `"${text}"` : text;
    edits.push([node.getStart(), file.text.indexOf("(", node.expression.end) + 1, `__ui.add(${node.end}, ${kind}, [`]);
    const body = ts.isEtsComponentExpression(node) ? node.body : undefined;
    const close = file.text.lastIndexOf(")", (body?.pos ?? node.end) - 1);
    edits.push([close, body?.getStart() ?? close + 1, body ? "], () => " : "])"]);
    if (body) edits.push([body.end, body.end, ")"]);
    const each = text === "ForEach" ? node.arguments[1] : undefined;
    if (body ?? each) rewriteUi(body ?? /** @type {ts.ArrowFunction} */ (each).body ?? each);
  }

  /** @param {ts.Node} node */
  function rewriteUi(node) {
    if (ts.isBlock(node)) node.statements.forEach(rewriteUi);
    else if (ts.isIfStatement(node)) childrenOf(node).slice(1).forEach(rewriteUi);
    else if (!ts.isExpressionStatement(node)) rewriteChain(node);
    else {
      rewriteChain(node.expression);
      if (file.text[node.end - 1] !== ";") edits.push([node.end, node.end, ";"]);
    }
  }

  /** @param {ts.Node} node */
  function visit(node) {
    const marks = decoratorsOf(node);
    const unknown = [...marks.keys()].find((name) => !DECORATORS.includes(name));
    if (unknown) throw new Error(`${file.fileName}: @${unknown} is not simulated`);
    if (ts.isDecorator(node)) edits.push([node.getStart(), node.end, ""]);
    if (ts.isStructDeclaration(node)) rewriteStruct(node);
    if ((ts.isMethodDeclaration(node) || ts.isFunctionDeclaration(node)) && node.body) {
      const isBuild = ts.isStructDeclaration(node.parent) && node.name?.getText() === "build";
      if (isBuild || marks.has("Builder")) rewriteUi(node.body);
    }
    childrenOf(node).forEach(visit);
  }

  visit(file);
  let [text, done] = ["", 0];
  for (const [start, end, replacement] of edits.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    text += file.text.slice(done, start) + replacement + file.text.slice(start, end).replace(/[^\n]/g, "");
    done = end;
  }
  return text + file.text.slice(done);
}

/**
 * @param {string} text
 * @param {string} name
 */
function transpile(text, name) {
  const options = { compilerOptions: OPTIONS, fileName: "source.ts", reportDiagnostics: true };
  const { outputText, diagnostics: [fault] = [] } = ts.transpileModule(text, options);
  if (fault === undefined) return outputText;
  const line = text.slice(0, fault.start).split("\n").length;
  throw new Error(`${name}:${line}: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`);
}

const [enums, ...folders] = process.argv.slice(2);
fs.writeFileSync(enums, transpile(globalEnums().map((source) => `export ${source}`).join("\n"), enums));
for (const name of folders.flatMap(findSources).filter((name) => !name.endsWith(".d.ets"))) {
  const text = fs.readFileSync(name, "utf8");
  const file = ts.createSourceFile(name, text, OPTIONS.target, true, ts.ScriptKind.ETS, { ets: SYNTAX });
  fs.writeFileSync(name.replace(/ets$/, "cjs"), transpile(rewrite(file), name));
}
