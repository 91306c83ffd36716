// Labels as LaTeX. Where pdfLaTeX is installed, it also sets them.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { asTex, needsUnicodeFont } from "../../www/network/figure/tex";

test.for([
  ["IL-1β", "IL-1$\\beta$"],
  ["CO₂", "CO\\textsubscript{2}"],
  ["Ca²⁺ ≥ 10⁻³", "Ca\\textsuperscript{2+} $\\ge$ 10\\textsuperscript{$-$3}"],
  ["ΔΑ_1 & \\end", "$\\Delta$A\\_1 \\& \\textbackslash{}end"],
  ["Vie\u0302\u0323t, café", "Vi\\^{\\d{e}}t, café"],
] as const)("%s is written as %s", ([label, tex]) => {
  expect(asTex(label)).toBe(tex);
  expect(needsUnicodeFont(tex)).toBe(false);
});

test("other scripts stay as they are, and are said to need a font", () => {
  expect(asTex("Возраст 年齢 й")).toBe("Возраст 年齢 й");
  expect(needsUnicodeFont("年齢")).toBe(true);
});

test.skipIf(spawnSync("pdflatex", ["--version"]).error)(
  "pdfLaTeX sets every sign that is not said to need a font",
  () => {
    const signs = Array.from({ length: 0x3400 }, (_, code) =>
      asTex(`a${String.fromCodePoint(code)}`),
    );
    const lines = signs.filter((tex) => !needsUnicodeFont(tex));
    const folder = mkdtempSync(join(tmpdir(), "dagsmith-tex-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const body = `\\begin{document}\\sffamily\n${lines.join("\n\n")}\n\\end{document}`;
    writeFileSync(join(folder, "signs.tex"), `\\documentclass{article}${body}`);
    const flags = ["-interaction=nonstopmode", "-draftmode", "signs.tex"];
    const { stdout, status } = spawnSync("pdflatex", flags, { cwd: folder, encoding: "utf8" });
    expect(stdout.match(/^!.*\n.*/gm)).toBeNull();
    expect(status).toBe(0);
    expect(lines.length).toBeGreaterThan(1000);
  },
);
