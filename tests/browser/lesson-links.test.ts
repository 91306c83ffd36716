// Links to lessons: copied, followed, gone back from, and mistyped.

import { expect, test } from "vitest";
import { browserSite, button, learn, openTable, result } from "./site";
import { after, go, link, next, open, press } from "./slides";

const visit = browserSite();

test("a copied link repeats the slide on a phone, and Back leads to the user's own work", async () => {
  const page = await visit({
    prepare: (context) => context.grantPermissions(["clipboard-read", "clipboard-write"]),
  });
  await openTable(page, "private.csv", `secret,other\n${"a,x\nb,y\n".repeat(20)}`);
  await learn(page);
  const own = await result(page);
  await link(page, "Lessons").click();
  const start = await after(page, () => page.getByRole("link", { name: "Recovering" }).click());
  await next(page);
  await page.getByRole("textbox", { name: "Seed" }).fill("-1");
  await page.keyboard.press("Enter");
  expect(await page.getByRole("alert").textContent()).toContain("whole number");
  const words = await press(page, "Next seed");
  await button(page, "Copy link").click();
  await page.getByText("Copied").waitFor();
  const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  expect(hash).toBe("#lesson=recovery&step=2&example=asia&seed=2");

  const phone = await visit({ isolated: false });
  await phone.setViewportSize({ width: 360, height: 740 });
  expect(await open(phone, hash)).toBe(words);
  await open(phone, "#lesson=search&step=6");
  await open(phone, "#lesson=prior&step=5");

  expect(await after(page, () => page.goBack())).toBe(start);
  await page.goBack();
  await page.goBack();
  await page.locator(".run").waitFor();
  expect(await result(page)).toEqual(own);

  await open(page, "#lesson=search&step=3");
  await button(page, "Open in the full tool").click();
  await expect.poll(() => page.locator(".run").count()).toBe(2);
  await page.getByLabel("Table in view").selectOption({ label: "private.csv" });
  expect(await result(page)).toEqual(own);
});

test("a step on the teacher's own table gives a link that works for the class", async () => {
  const page = await visit({
    prepare: (context) => context.grantPermissions(["clipboard-read", "clipboard-write"]),
  });
  const onPenguins = await open(page, "#lesson=prior&example=penguins");
  await open(page, "#lesson=prior&example=your-table");
  await page.getByText("not open here, so the step is shown on Penguins").waitFor();

  await button(page, "Close lessons").click();
  await openTable(page, "private.csv", `secret,other\n${"a,x\nb,y\n".repeat(20)}`);
  await page.getByText("private.csv is ready").waitFor();
  expect(await open(page, "#lesson=prior&example=your-table")).not.toBe(onPenguins);
  await page.getByText("Whoever follows a link to this step sees it on Penguins.").waitFor();
  await button(page, "Copy link").click();
  await page.getByText("Copied").waitFor();
  const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  expect(hash).toBe("#lesson=prior&step=1&example=penguins&seed=1");
});

test("a bad link says what is wrong with it", async () => {
  const page = await visit();
  for (const [hash, message] of [
    ["#lesson=magic", "no lesson called “magic”"],
    ["#lesson=prior&step=9", "has steps 1 to 5, not “9”"],
    ["#lesson=prior&example=mine", "must be penguins, zoo or your-table"],
    ["#lesson=recovery&seed=1.5", "must be a whole number"],
    ["#lesson=recovery&__proto__=1", "no setting “__proto__”"],
    ["#lesson=search&step=4&move=999", "asks for move 999"],
  ] as const) {
    await go(page, hash);
    await expect.poll(() => page.getByRole("alert").textContent()).toContain(message);
  }
  expect(await after(page, () => link(page, "Start the step afresh").click())).toContain("0 of");
});
