// Reads the built declaration files. ts-morph brings its own compiler, since TypeScript 7 has no settled programming interface.
import { join } from "node:path";
import { Project, ts } from "ts-morph";
import type { WorkspacePackage } from "../workspace.js";

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** The statement that declares a name, unless it is a member, a parameter or a whole module. */
function statementOf(declaration: ts.Declaration): ts.Node | undefined {
  const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return !ts.isSourceFile(node) && ts.isSourceFile(node.parent) ? node : undefined;
}

/** A declaration with nothing that depends on its comments or on the file that holds it. */
function signature(statement: ts.Node): string {
  return printer
    .printNode(ts.EmitHint.Unspecified, statement, statement.getSourceFile())
    .replace(/^(export )?(declare )?/, "")
    .replace(/import\("\.[^"]*"\)\./g, "")
    .replace(/^ +(#private|private \w+);\n/gm, "")
    .replace(/^( {4})+/gm, (indent) => " ".repeat(indent.length / 2));
}

const byName = (a: { name: string }, b: { name: string }): number => Number(a.name > b.name) - Number(a.name < b.name);

/** Every export of every entry, then the package's own unexported types that those signatures lead to. */
export function describeTypes(pkg: WorkspacePackage): string {
  const dist = join(pkg.dir, "dist/");
  const project = new Project({
    compilerOptions: { module: ts.ModuleKind.NodeNext, types: [] },
    skipLoadingLibFiles: true,
  });
  // An extractor's facts are for the packages of this repository.
  const published = pkg.entries.filter(({ specifier }) => !/-extract\/(facts|url)$/.test(specifier));
  const entries = published.map(({ specifier, source }) => ({
    specifier,
    file: project.addSourceFileAtPath(source.replace(join(pkg.dir, "src/"), dist).replace(/\.ts$/, ".d.ts")),
  }));
  const checker = project.getTypeChecker().compilerObject;
  const resolve = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const statements = (symbol: ts.Symbol): ts.Node[] =>
    (symbol.declarations ?? []).flatMap((each) => statementOf(each) ?? []);
  const ownStatements = (symbol: ts.Symbol): ts.Node[] =>
    statements(symbol).filter((statement) => join(statement.getSourceFile().fileName).startsWith(dist));

  const exported = new Set<ts.Symbol>();
  const sections = entries.map(({ specifier, file }) => {
    const module = file.getSymbolOrThrow(`${specifier} exports nothing`).compilerSymbol;
    const lines = checker
      .getExportsOfModule(module)
      .sort(byName)
      .flatMap((alias) => {
        const symbol = resolve(alias);
        const declared = ownStatements(symbol);
        const isValue =
          Boolean(symbol.flags & ts.SymbolFlags.Value) && !alias.declarations?.some(ts.isTypeOnlyExportDeclaration);
        exported.add(symbol);
        // What another package declares is in that package's snapshot.
        if (declared.length === 0) return `export ${isValue ? "" : "type "}{ ${alias.name} };`;
        if (alias.name === symbol.name && (isValue || !(symbol.flags & ts.SymbolFlags.Value)))
          return declared.map((statement) => `export ${signature(statement)}`);
        return [...declared.map(signature), `export ${isValue ? "" : "type "}{ ${symbol.name} as ${alias.name} };`];
      });
    return [`// ${specifier}`, ...lines];
  });

  const reached = new Set(exported);
  const visit = (node: ts.Node): void => {
    const symbol = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    if (symbol) reached.add(resolve(symbol));
    ts.forEachChild(node, visit);
  };
  // A Set's loop also reaches what is added on the way.
  for (const symbol of reached) ownStatements(symbol).forEach(visit);
  const hidden = [...reached]
    .filter((symbol) => !exported.has(symbol))
    .sort(byName)
    .flatMap(ownStatements)
    .map(signature);
  if (hidden.length > 0) sections.push(["// Not exported, but part of the signatures above", ...hidden]);

  const files = Object.entries(pkg.manifest.exports ?? {}).flatMap(([subpath, target]) =>
    typeof target === "string" ? `// ${pkg.manifest.name}${subpath.slice(1)}` : [],
  );
  return `${[...sections.flat(), files.join("\n")].join("\n\n")}\n`;
}
