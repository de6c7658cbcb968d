// @x/core

export interface Diagnostic {
  ruleId: string;
  severity: Severity;
  message: string;
  file?: string;
  line?: number;
  column?: number;
  hint?: string;
}

export interface Progress {
  phase: string;
  done?: number;
  total?: number;
}

export interface RunOptions {
  root?: string;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export type Severity = "error" | "warning" | "info";

export interface SourceOptions extends RunOptions {
  files?: Readonly<Record<string, string>>;
}

// @x/core/package.json
