export { decideStop, gateFeature } from "@x/harness";
