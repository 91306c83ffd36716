// A user's text as LaTeX that pdfLaTeX sets with no further package.

/** From "a one b two" to the commands `\one` for a and `\two` for b, each wrapped by `form`. */
function commands(list: string, form: (command: string) => string): [string, string][] {
  return [...list.matchAll(/(\S) (\S+)/gu)].map(([, sign = "", name]) => [sign, form(`\\${name}`)]);
}

const inText = (command: string) => `${command}{}`;
const inMath = (command: string) => `$${command}$`;

const GREEK = `α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta
  ι iota κ kappa λ lambda μ mu ν nu ξ xi π pi ρ rho σ sigma ς varsigma τ tau υ upsilon φ varphi ϕ phi
  χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega`;

const SIGNS = `≤ le ⩽ le ≦ le ≥ ge ⩾ ge ≧ ge ≠ ne ≈ approx ∼ sim ≡ equiv ∝ propto ≪ ll ≫ gg ∓ mp ∞ infty
  √ surd ∑ Sigma ∏ Pi ∆ Delta ∂ partial ∇ nabla ∈ in ∉ notin ∩ cap ∪ cup ∧ wedge ∨ vee ∅ emptyset
  ⋅ cdot ∙ cdot ∗ ast ⊥ perp ↔ leftrightarrow ⇒ Rightarrow ⇐ Leftarrow ⇔ Leftrightarrow ★ star ✓ surd`;

/** Greek letters that TeX sets as the Latin ones of their shape. */
const LOOK_ALIKES = [..."ΑΒΕΖΗΙΚΜΝΟΡΤΧο"].map((letter, place): [string, string] => [
  letter,
  "ABEZHIKMNOPTXo".charAt(place),
]);

const SPELLINGS = new Map([
  ...commands("\\ textbackslash ~ textasciitilde ^ textasciicircum", inText),
  ...commands("< textless > textgreater | textbar", inText),
  ...commands(`${GREEK} ${SIGNS}`, inMath),
  ...LOOK_ALIKES,
  ...[..."{}$&#%_"].map((sign): [string, string] => [sign, `\\${sign}`]),
  ...Object.entries({ "−": "$-$", "′": "$'$", "″": "$''$", "⁄": "/", "∕": "/", ʼ: "'" }),
]);

const ACCENTS = new Map(
  commands(
    "\u0300 ` \u0301 ' \u0302 ^ \u0303 ~ \u0304 = \u0306 u \u0307 . \u0308 \" \u030a r \u030b H \u030c v \u0323 d \u0326 c \u0327 c \u0331 b",
    String,
  ),
);

const SUBSCRIPTS = /[₀-₎ₐ-ₜᵢ-ᵪⱼ]+/u;
const SUPERSCRIPTS = /[⁰¹²³ⁱ⁴-ⁿʰ-ʸᴬ-ᵡ]+/u;
/** LaTeX knows these, but its first font encoding lacks them. */
const ONLY_IN_T1 = /[«»‹›‚„ÐðÞþĐđŊŋĄąĘęĮįŲųǪǫ]/u;
/** What LaTeX reads from UTF-8 by itself. */
const KNOWN = /[ -~¡-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț‐-—‘-‚“-„†-•…‰‹›€₩₦₫₱℃№™←-↓]/u;

function letter(sign: string): string {
  const spelled = SPELLINGS.get(sign);
  if (spelled !== undefined) return spelled;
  if (ONLY_IN_T1.test(sign)) return `{\\fontencoding{T1}\\selectfont ${sign}}`;
  if (KNOWN.test(sign)) return sign;
  // Such as a letter with two accents, a fraction or a unit in one sign.
  const parts = sign.normalize("NFKD");
  if (parts === sign) return sign;
  const [base = "", ...marks] = parts;
  const spelling = marks.every((mark) => ACCENTS.has(mark))
    ? marks.reduce((text, mark) => `${ACCENTS.get(mark)}{${text}}`, letter(base))
    : [...parts].map(letter).join("");
  return needsUnicodeFont(spelling) ? sign : spelling;
}

const PIECES = new RegExp(`(${SUBSCRIPTS.source})|(${SUPERSCRIPTS.source})|.`, "gu");

export function asTex(text: string): string {
  return text
    .normalize("NFC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(PIECES, (piece, lowered, raised) => {
      if (!lowered && !raised) return letter(piece);
      const inner = [...piece.normalize("NFKC")].map(letter).join("");
      return `\\text${lowered ? "sub" : "super"}script{${inner}}`;
    });
}

/** Whether some letters are left that pdfLaTeX cannot set, such as Cyrillic or Chinese ones. */
export function needsUnicodeFont(tex: string): boolean {
  return [...tex].some((sign) => !KNOWN.test(sign));
}
