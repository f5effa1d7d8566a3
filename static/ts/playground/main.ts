// The playground. Go holds every rule and draws every picture (package playground);
// these files pass on what the reader does, and put the answers in the page.

import { EngineError } from "../core/engine";
import { loadingBar } from "../core/progress";
import { connectAddress } from "./address";
import { AuditView } from "./audit";
import { CompareView } from "./compare";
import { connectCurves } from "./curve";
import { find, onClick } from "./dom";
import { Files } from "./files";
import { Form } from "./form";
import { connectGallery, firstCase, isFromGallery, openCategory } from "./gallery";
import { connectHeading } from "./heading";
import { linkedSource } from "./link";
import { say, showError, warn } from "./notices";
import { Origin } from "./origin";
import { Results } from "./results";
import { savedFromLastVisit, savedWork, saveForNextVisit, saveWork } from "./saved";
import { SizeView } from "./size";
import { SweepView } from "./sweep";
import { Tabs } from "./tabs";
import { Workspace } from "./workspace";
import { YamlView } from "./yaml";

const lastTime = savedWork();
const workspace = new Workspace();
const editors = new Tabs(find("#pg-editors"));
const yaml = new YamlView(workspace);
const origin = new Origin(workspace);
const files = new Files(workspace, origin, open);
const results = new Results(workspace, origin, {
  compare: new CompareView(workspace),
  sweep: new SweepView(workspace),
  audit: new AuditView(origin),
  // A team's copy of the released template has no such tab.
  ...(document.getElementById("pg-size") && { size: new SizeView(workspace) }),
});
const form = new Form(workspace, editors);
const updateAddress = connectAddress(workspace, results, leftOut);
const updateHeading = connectHeading(workspace, () => yaml.hasProblems || hasRefusals());
connectGallery(workspace, open);
connectCurves(workspace);

function hasRefusals(): boolean {
  return Object.keys(form.refusals).length > 0;
}

/** Says which text a link or a download holds, if that is not all that the reader has typed. */
function leftOut(): string {
  if (workspace.draft !== undefined) return "the last scenario that could run, without your unfinished YAML.";
  return hasRefusals() ? "the last scenario that could run, without the value in the marked field." : "";
}

function save(): void {
  if (!workspace.source) return;
  const { source, draft, history } = workspace;
  saveWork({ source, draft, history, refusals: form.refusals });
  updateHeading();
  find("#pg-undo").ariaDisabled = String(history.past.length === 0 && draft === undefined);
  find("#pg-redo").ariaDisabled = String(history.future.length === 0);
}

yaml.onDraft = form.onRefusals = save;
results.onChange = updateAddress;
files.onImport = () => results.select("audit");
workspace.onChange(({ source, broker }, cause) => {
  find("#pg-loading").hidden = true;
  find("#pg-body").hidden = false;
  find("#pg-body").dataset.broker = broker;
  if (cause !== "opened" && !isFromGallery(source)) saveForNextVisit(source);
  save();
  updateAddress();
});
onClick("download", async () => {
  await workspace.settled();
  if (leftOut()) say(`The download holds ${leftOut()}`);
});

/** Makes a text the scenario. One that cannot run goes to the YAML view, beside its errors. */
async function open(source: string, changes: string[] = []): Promise<void> {
  warn("");
  try {
    await workspace.apply({ source, changes }, "opened");
  } catch (error) {
    if (!(error instanceof EngineError) || error.unavailable) return showError(error);
    if (!workspace.source) await workspace.apply({ source: firstCase() }, "opened");
    await yaml.type(source);
    editors.select("yaml");
    warn(`That scenario cannot run as it stands, so it waits in the YAML view: ${error.message}`);
  }
}

/** Opens what the address asks for. */
async function follow(): Promise<void> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const symptom = fields.get("symptom");
  const source = await linkedSource(fields);
  if (source !== undefined) {
    await open(source, fields.getAll("set"));
    await results.restore(fields);
  } else if (symptom) {
    openCategory(symptom);
    await open(firstCase(symptom));
  }
}

function wasReloaded(): boolean {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return visit?.type === "reload";
}

/** Takes up this tab's work again, after a reload or on coming back from a guide. */
async function resume(): Promise<boolean> {
  const fields = new URLSearchParams(location.hash.slice(1));
  // The address lags a moment behind an edit, so a reload does not ask it.
  if (!lastTime || (!wasReloaded() && lastTime.source !== (await linkedSource(fields)))) return false;
  await open(lastTime.source);
  workspace.history = lastTime.history;
  form.refusals = lastTime.refusals ?? {};
  form.draw();
  await results.restore(fields);
  if (lastTime.draft !== undefined) {
    editors.select("yaml");
    await yaml.type(lastTime.draft);
  }
  return true;
}

async function start(): Promise<void> {
  const built = find("#pg-body").dataset.source;
  const wantsAnother = /[#&](v\d+|symptom)=/.test(location.hash) || savedFromLastVisit() || (lastTime && wasReloaded());
  if (built && !wantsAnother) {
    const adopted = workspace.adopt(built);
    yaml.showSource();
    return adopted;
  }
  // What the page was built with is not an answer about the scenario that is on its way.
  find("#pg-body").hidden = true;
  let fault: unknown;
  try {
    if (!(await resume())) await follow();
  } catch (error) {
    fault = error;
  }
  if (!workspace.source) {
    const own = savedFromLastVisit();
    await open(own ?? firstCase());
    if (own && workspace.source) say("This is the scenario that you last worked on.");
  }
  if (fault) showError(fault);
  save();
}

const undo = () => workspace.undo().catch(showError);
const redo = () => workspace.redo().catch(showError);

find("#pg-undo").addEventListener("click", undo);
find("#pg-redo").addEventListener("click", redo);
find("#pg-blank").addEventListener("click", () => open(""));
find("#pg-jump").addEventListener("click", () => find("#pg-editor").focus());
addEventListener("keydown", (event) => {
  // In the middle of typing, these keys belong to the field.
  const { target } = event;
  const typing =
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && target.type === "text" && target.value !== target.defaultValue);
  if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  void (event.shiftKey ? redo() : undo());
});
addEventListener("hashchange", () => follow().catch(showError).finally(updateAddress));

find("#pg-loading").replaceChildren(loadingBar("Loading the simulator"));
void start()
  .catch(showError)
  .finally(() => find("#pg-loading").toggleAttribute("hidden", true));
