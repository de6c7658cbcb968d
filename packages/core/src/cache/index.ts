export { FactCache } from "./storage.js";
export { withCache } from "./session.js";
