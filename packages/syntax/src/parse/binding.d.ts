// The build ships a copy of web-tree-sitter, so that a host program which also uses it shares no state with ours.
declare module "#tree-sitter" {
  export { Language, Parser, Tree } from "web-tree-sitter";
}
