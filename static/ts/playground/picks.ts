/** The brokers or clients that are ticked. */
export class Picks {
  /** In the order picked, and replaced on every change. Until the reader picks, Go does. */
  ids: string[] | null = null;

  toggle({ value, checked }: HTMLInputElement): void {
    const others = (this.ids ?? []).filter((id) => id !== value);
    this.ids = checked ? [...others, value] : others;
  }

  save(fields: URLSearchParams, key: string): void {
    if (this.ids) fields.set(key, this.ids.join(" "));
  }

  restore(fields: URLSearchParams, key: string): void {
    this.ids = fields.get(key)?.match(/[^ ,]+/g) ?? null;
  }
}
