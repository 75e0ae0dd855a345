/** Rows for `cases`, from `[before, after]` pairs that all give the same findings. */
export const changes = (expected, ...pairs) =>
  pairs.map(([old, current]) => [`${old} → ${current}`, old, current, ...expected]);
