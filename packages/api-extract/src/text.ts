import { terminalText } from "@x/core/report";
import { countOf } from "@x/core/text";
import type { ApiInventory, Endpoint } from "./types.js";

function endpointLine(endpoint: Endpoint, width: number): string {
  const { method, path, requestType, responseType, emptyResponse, sourceFile } = endpoint;
  const response = emptyResponse ? "(empty)" : responseType;
  const types = [requestType, response === null ? null : `-> ${response}`].filter(Boolean).join(" ");
  const marks = [endpoint.incomplete && "(incomplete)", endpoint.fallback && "(fallback)"];
  return [`${method.padEnd(7)} ${path.padEnd(width)}`, sourceFile, types, ...marks].filter(Boolean).join("  ");
}

/** The inventory for people to read. */
export function formatInventory({ endpoints, dtos, incomplete }: ApiInventory, renderedDiagnostics: string): string {
  const width = endpoints.reduce((widest, { path }) => Math.min(60, Math.max(widest, path.length)), 0);
  const dtoLines = Object.entries(dtos).map(([name, { fieldDetails, open }]) => {
    const fields = fieldDetails.map((field) => field.name + (field.optional ? "?" : ""));
    return `${name} { ${[...fields, ...(open ? ["..."] : [])].join(", ")} }`;
  });
  const sections = [endpoints.map((endpoint) => endpointLine(endpoint, width)), dtoLines]
    .filter((lines) => lines.length > 0)
    .map((lines) => `${terminalText(lines.join("\n"))}\n\n`);
  const prefixes = [...new Set(incomplete.map(({ prefix }) => prefix))];
  const doubt = prefixes.length > 0 ? terminalText(`; there may be more under ${prefixes.join(", ")}`) : "";
  return `${sections.join("")}${renderedDiagnostics}${countOf(endpoints.length, "endpoint")}, ${countOf(dtoLines.length, "DTO")}${doubt}\n`;
}
