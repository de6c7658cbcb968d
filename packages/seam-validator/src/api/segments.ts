import { VERSION_OR_API, hasPlaceholder } from "@x/api-extract/url";

/** Whether a segment of a path says what is asked for, unlike `api`, `v1` or `{id}`. */
export const namesResource = (segment: string): boolean => !hasPlaceholder(segment) && !VERSION_OR_API.test(segment);
