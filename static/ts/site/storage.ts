// The reader's choices. Storage may be forbidden, and then they last for one page.

export function recall(name: string): string | null {
  try {
    return localStorage.getItem(`brokerlab.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(`brokerlab.${name}`);
    else localStorage.setItem(`brokerlab.${name}`, value);
  } catch {
    // See above.
  }
}

/** Reads what this tab stored, which outlasts a reload and a visit to another page. */
export function recallInTab<T>(name: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(`brokerlab.${name}`) ?? "");
  } catch {
    return undefined;
  }
}

export function rememberInTab(name: string, value: unknown): void {
  try {
    sessionStorage.setItem(`brokerlab.${name}`, JSON.stringify(value));
  } catch {
    // Storage may also be full.
  }
}
