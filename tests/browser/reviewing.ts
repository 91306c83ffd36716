// Steps in the Data view.

import type { Page } from "playwright-core";
import { button, showView } from "./site";

export async function mergeStates(page: Page, column: string, states: string[], into: string) {
  await showView(page, "Data");
  await button(page, column).click();
  const list = page.getByRole("list", { name: "States" });
  for (const state of states) await list.getByLabel(state, { exact: true }).check();
  await page.getByLabel("New state").fill(into);
  await page.keyboard.press("Enter");
  await button(page, `Undo ${into}`).waitFor();
}

export async function chooseRows(page: Page, column: string, state: string): Promise<void> {
  await showView(page, "Data");
  await button(page, "Choose rows").click();
  await page.getByLabel("By the column").selectOption({ label: column });
  await page.getByRole("dialog").getByLabel(`${state} (`).check();
  await button(page, "Use these rows").click();
  await button(page, `Drop the condition on ${column}`).waitFor();
}
