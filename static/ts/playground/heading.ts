// Keeps the title, the description and the "Edited" label true to the scenario.

import { find, show } from "./dom";
import { describesACase, isFromGallery } from "./gallery";
import type { Workspace } from "./workspace";

/** Returns a function that brings the label up to date. */
export function connectHeading(workspace: Workspace, hasErrors: () => boolean): () => void {
  let openedDescription = "";
  const isEdited = () => workspace.source !== workspace.history.before && !isFromGallery(workspace.source);

  workspace.onChange(({ source, title, description }, cause) => {
    if (cause === "opened") openedDescription = description;
    find("#pg-title").textContent = title || "Untitled scenario";
    // A description states the numbers of the scenario that it was written for.
    const outdated =
      description !== "" &&
      ((describesACase(description) && !isFromGallery(source)) || (description === openedDescription && isEdited()));
    show({ description: outdated ? `<b>Before it was edited:</b> ${description}` : description });
    find("[data-part=description]").classList.toggle("pg-outdated", outdated);
  });

  return () => {
    const label = find("#pg-edited");
    label.hidden = !isEdited() && !hasErrors();
    label.textContent = hasErrors() ? "Has an error: this is the last run that worked" : "Edited";
    label.classList.toggle("pg-harm", hasErrors());
  };
}
