// Start-up: draws the shell, starts the engine and publishes it.

import "../ui/theme.css";
import "../ui/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import type { Engine } from "../engine/index";
import { lanes } from "../state/jobs/engine";
import { attempt } from "../state/jobs/problems";
import { keepFocus } from "../ui/focus";
import { App } from "./App";
import { keepForOffline, startServiceWorker } from "./serviceWorker";

declare global {
  interface Window {
    /** Appears once the engine is ready. */
    dagsmith: Engine;
  }
}

/** A reload for threads usually comes sooner than this, and then no page flashes by before it. */
const BLANK_MS = 1500;

async function start(page: HTMLElement): Promise<void> {
  const reloading = startServiceWorker();
  const blank = new Promise((resolve) => setTimeout(resolve, BLANK_MS));
  if (await Promise.race([reloading, blank])) return;
  keepFocus(page);
  createRoot(page).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
  // Work must not begin, by hand or through window.dagsmith, in a page that is about to go.
  page.inert = await reloading;
  if (page.inert) return;
  await attempt("The engine could not start", async () => {
    const { long, ready, warm } = await lanes();
    await ready;
    window.dagsmith = long;
    await warm;
  });
  keepForOffline();
}

// support.js marks the page if this browser cannot run it.
const page = document.querySelector<HTMLElement>("#page:not([data-refused])");
if (page) start(page);
