// Reads {path: text} and prints each function with its tree, as the TypeScript compiler sees it.
const ts = require("typescript");

function tree(node) {
  if (ts.isParenthesizedExpression(node)) return tree(node.expression);
  if (ts.isParenthesizedTypeNode(node)) return tree(node.type);
  if (ts.isEmptyStatement(node) && ts.isBlock(node.parent)) return "";
  const isList = ts.isUnionTypeNode(node) || ts.isIntersectionTypeNode(node);
  if (isList && node.types.length === 1) return tree(node.types[0]);
  const isKey = node.parent.name === node && (ts.isStringLiteral(node) || ts.isIdentifier(node));
  const flags = node.flags & (ts.NodeFlags.BlockScoped | ts.NodeFlags.OptionalChain);
  const own = [isKey ? "key" : node.kind, flags, node.operator, node.rawText ?? node.text];
  let text = JSON.stringify(own);
  node.forEachChild((child) => void (text += tree(child)));
  return `(${text})`;
}

function lines(node) {
  const at = (offset) => node.getSourceFile().getLineAndCharacterOfPosition(offset).line + 1;
  return [at(node.getStart()), at(node.end)];
}

function statements(node, found = []) {
  const isSimple =
    ts.isExpressionStatement(node) || ts.isReturnStatement(node) || ts.isVariableStatement(node);
  if (isSimple && ts.isBlock(node.parent)) found.push([...lines(node), tree(node)]);
  node.forEachChild((child) => void statements(child, found));
  return found;
}

function nameOf(node) {
  if (ts.isConstructorDeclaration(node)) return "constructor";
  if (ts.isVariableStatement(node)) {
    const [only, more] = node.declarationList.declarations;
    return !more && only.initializer && ts.isFunctionLike(only.initializer) && only.name.text;
  }
  return ts.isFunctionLike(node) && node.name?.text;
}

const rows = [];
function collect(path, nodes, prefix) {
  for (const node of nodes) {
    const name = nameOf(node);
    if (name) rows.push([path, prefix + name, ...lines(node), tree(node), statements(node)]);
    if (ts.isClassDeclaration(node) && node.name) collect(path, node.members, node.name.text + ".");
    else node.forEachChild((child) => collectNested(path, child));
  }
}

function collectNested(path, node) {
  if (ts.isFunctionDeclaration(node) && node.name) {
    rows.push([path, `(nested ${node.pos})`, ...lines(node), tree(node), statements(node), true]);
  }
  node.forEachChild((child) => collectNested(path, child));
}

for (const [path, text] of Object.entries(JSON.parse(require("fs").readFileSync(0, "utf8")))) {
  collect(path, ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true).statements, "");
}
console.log(JSON.stringify(rows));
