import { posix } from "node:path";
import { isTestFile } from "@x/core/proof";

/** Only `source` files need coverage. */
export type FileKind = "source" | "test" | "other";

const CODE =
  /\.(java|kt|scala|groovy|[cm]?[jt]sx?|vue|svelte|py|go|rs|cs|fs|vb|c|cc|cpp|cxx|php|rb|swift|dart|ex|erl|clj|cljs|m|mm|lua|hs|ml|pm|jl|zig|sol)$/;
const NOT_PRODUCT = [
  /\.d\.[cm]?ts$/,
  /(^|\/)(vite|vitest|jest|playwright|cypress|eslint|prettier|babel|rollup|webpack|tsup|next|nuxt|tailwind|postcss|drizzle)(\.[\w-]+)*\.(config|setup|workspace)\.[cm]?[jt]s$/,
  /(^|\/)(\.[\w-]+rc\.[cm]?js|setup\.py|noxfile\.py|package-info\.java|module-info\.java)$/,
  /(^|\/)(?<!src\/(.*\/)?)build\.rs$/,
  /\.stories\.[jt]sx?$/,
  /(^|\/)src\/\w+\/resources\//,
];

export function isNamedAsTest(file: string): boolean {
  return isTestFile(file, { byFolder: false });
}

export function fileKind(file: string): FileKind {
  if (!CODE.test(file) || NOT_PRODUCT.some((pattern) => pattern.test(file))) return "other";
  return isTestFile(file, { byFolder: true }) ? "test" : "source";
}

export function isJvmFile(file: string): boolean {
  return /\.(java|kt|scala|groovy)$/.test(file);
}

export function isScriptFile(file: string): boolean {
  return /\.([cm]?[jt]sx?|vue|svelte)$/.test(file);
}

/** The name without its folder and last extension. */
export function stem(file: string): string {
  return posix.basename(file, posix.extname(file));
}
