// Keeps the keyboard's place when the control that has it is taken from the page.

const REGIONS = "section, aside, figure, form, nav, dialog, main, [role=tabpanel]";

function regionsAround(element: Element): HTMLElement[] {
  const region = element.parentElement?.closest<HTMLElement>(REGIONS);
  return region ? [region, ...regionsAround(region)] : [];
}

/** The focus goes to the nearest region that is still there, or else to the page's main part. */
export function keepFocus(page: HTMLElement): void {
  let last: { element: Element; regions: HTMLElement[] } | undefined;
  page.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element) last = { element: target, regions: regionsAround(target) };
  });
  new MutationObserver(() => {
    if (!last || last.element.isConnected || document.activeElement !== document.body) return;
    const region =
      last.regions.find(({ isConnected }) => isConnected) ?? page.querySelector("main");
    if (!region) return;
    if (!region.hasAttribute("tabindex")) {
      region.tabIndex = -1;
      region.addEventListener("blur", () => region.removeAttribute("tabindex"), { once: true });
    }
    region.focus({ preventScroll: true });
  }).observe(page, { childList: true, subtree: true });
}
