import { find, show } from "./dom";
import type { Files } from "./files";
import { job } from "./jobs";
import { links, type View } from "./view";

/** Audits an imported file itself where it can, so that each fix names the file's own line. */
export function auditView(files: Files): View {
  return {
    onChange: () => {},
    async draw(source) {
      const origin = files.originOf(source);
      find("#pg-audited").textContent = origin?.files?.[0]?.name ?? "this scenario";
      show(await job("audit", { source, links, origin }));
    },
  };
}
