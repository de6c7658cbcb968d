# `x-dsl-engine guard` enforces these checks, as a PreToolUse hook of Claude Code.
software: claude-code
version: 1

guardrail_impl:
  no-force-push:
    checks:
      - matcher: { type: command_regex, pattern: '\bgit\b[^;&|]*\spush\b[^;&|]*\s(--force|-[a-z]*f[a-z]*\b|\+\S)' }
        message: Push a new commit in place of a forced one.
  no-env-edits:
    checks:
      - matcher: { type: file_glob, pattern: "{.env,.env.*}", exclude_glob: .env.example }
        message: Ask the user to change this file.
