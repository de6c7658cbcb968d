import type { Endpoint } from "@x/api-extract";
import { markdownCode } from "@x/core/report";
import { routeName } from "../api/routes.js";
import type { NamedDto } from "../api/shapes.js";
import { placeOf } from "../place.js";

function endpointLine(endpoint: Endpoint): string {
  const { requestType, responseType, emptyResponse, parameters, sourceFile, incomplete } = endpoint;
  const query = parameters
    .filter((parameter) => parameter.in === "query")
    .map(({ name, optional }) => markdownCode(optional ? `${name}?` : name));
  const facts = [
    query.length > 0 && `query ${query.join(", ")}`,
    requestType !== null && `body ${markdownCode(requestType)}`,
    emptyResponse
      ? "no response body"
      : responseType === null
        ? "untyped response"
        : `response ${markdownCode(responseType)}`,
    incomplete && "part of its path is unresolved",
  ];
  return `- ${markdownCode(routeName(endpoint))}: ${facts.filter(Boolean).join("; ")} (${sourceFile})`;
}

function dtoLine({ name, fieldDetails, open, sourceFile, line }: NamedDto): string {
  const fields = fieldDetails.map(
    (field) =>
      `${field.name}${field.optional ? "?" : ""}: ${field.type ?? "unknown"}${field.nullable ? " | null" : ""}`,
  );
  return `- ${markdownCode(`${name} { ${[...fields, ...(open ? ["..."] : [])].join(", ")} }`)} (${placeOf(sourceFile, line)})`;
}

/** The verified endpoints and their types, as Markdown for the next agent. */
export function describeApi(endpoints: readonly Endpoint[], dtos: readonly NamedDto[]): string[] {
  if (endpoints.length + dtos.length === 0)
    return ["Verified API: the artifacts hold no endpoint, and the plan names none that exists."];
  return [
    "Verified API: the endpoints that the artifacts hold or the plan uses.",
    "",
    ...endpoints.map(endpointLine),
    ...(dtos.length > 0 ? ["", "Types:", ...dtos.map(dtoLine)] : []),
  ];
}
