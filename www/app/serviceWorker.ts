// The page's side of the service worker: gaining threads, and hearing of a newer version.

import { create } from "zustand";

/** After this long the page starts on one thread, and gains threads on its next visit. */
const PATIENCE_MS = 6000;
const RELOADED = "reloaded for threads";
const SIGNS_OF_WORK = ["pointerdown", "keydown", "click", "input", "paste", "dragenter", "drop"];

/** Only the built site has one: the single file and the development server do not. */
const version = document.querySelector<HTMLMetaElement>("meta[name=version]")?.content;

export const isHosted = version !== undefined;

export const useOffline = create(() => ({ kept: false, outdated: false }));

let lineIsFree = () => {};
const freeLine = new Promise<void>((resolve) => {
  lineIsFree = resolve;
});

/** A greeting makes the worker download the whole site, which must not hold up the engine. */
function greet(worker: ServiceWorker | null): void {
  freeLine.then(() => worker?.postMessage(version));
}

export function keepForOffline(): void {
  lineIsFree();
}

/** Resolves once a service worker is active, and rejects where there can be none. */
async function register(): Promise<void> {
  const { serviceWorker } = navigator;
  // A worker that was here before this page may be older than it; one that comes later is not.
  const earlier = (await serviceWorker.getRegistration())?.active;
  serviceWorker.addEventListener("message", ({ data, source }) => {
    useOffline.setState({ kept: true, outdated: data !== version && source !== earlier });
  });
  serviceWorker.addEventListener("controllerchange", () => greet(serviceWorker.controller));
  const registration = await serviceWorker.register("sw.js");
  // A new version can be left waiting for minutes behind a busy one, and is greeted as it waits.
  const greetWaiting = () => greet(registration.waiting);
  registration.addEventListener("updatefound", () =>
    registration.installing?.addEventListener("statechange", greetWaiting),
  );
  greetWaiting();
  // Browsers look for a new version some time after a navigation, which a tab left open never makes.
  const lookForUpdate = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", lookForUpdate);
  if (earlier) lookForUpdate();
  greet(registration.active);
  if (!registration.active) {
    await new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  }
}

/**
 * Notes the reload first, so that it cannot repeat. The note is in the history entry, because
 * Chromium's isolated and plain processes can hold different copies of sessionStorage.
 */
function reloadOnce(): boolean {
  if (history.state === RELOADED) return false;
  history.replaceState(RELOADED, "");
  location.reload();
  return true;
}

function workBegunOrTimeUp(): Promise<false> {
  return new Promise((resolve) => {
    const giveUp = () => resolve(false);
    setTimeout(giveUp, PATIENCE_MS);
    for (const sign of SIGNS_OF_WORK) addEventListener(sign, giveUp, { capture: true, once: true });
  });
}

/**
 * Starts the service worker. Where the host sets no isolation headers, reloads the page through
 * it, unless the user has begun. Resolves with whether the page is now reloading.
 */
export async function startServiceWorker(): Promise<boolean> {
  if (!isHosted) return false;
  const active = register().then(
    () => true,
    () => false,
  );
  try {
    if (crossOriginIsolated) {
      // A forced reload bypasses the worker, and then needs another reload.
      if (history.state === RELOADED) history.replaceState(null, "");
      return false;
    }
    // Headers cannot isolate a frame, and did not isolate a page that came through the worker.
    if (window !== top || navigator.serviceWorker.controller) return false;
    return (await Promise.race([active, workBegunOrTimeUp()])) && reloadOnce();
  } catch {
    // The browser has no service workers here, or forbids storage.
    return false;
  }
}
