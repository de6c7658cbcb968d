export interface Place {
  file: string;
  line: number;
}

export interface Gap {
  kind: string;
  reason: string;
  place: { file: string; line?: number };
}

export function formatPlace({ file, line }: Place): string {
  return `${file}:${line}`;
}
