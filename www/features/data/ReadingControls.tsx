import type { InspectReport, ReadChoice } from "../../engine/index";
import { typedNumber } from "../../state/jobs/fields";
import { EncodingChoice } from "../../ui/EncodingChoice";
import { Choice, TextEntry } from "../../ui/fields";

type Options<T> = [T, string][];
type Listed = keyof ReadChoice & keyof InspectReport["reading"];

const FORMATS: Options<ReadChoice["format"]> = [
  ["delimited", "CSV or TSV"],
  ["workbook", "Workbook"],
  ["spss", "SPSS"],
  ["stata", "Stata"],
  ["arff", "ARFF"],
  ["gobnilp", "GOBNILP"],
];

const SEPARATORS: Options<string> = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [":", "Colon"],
  [" ", "Spaces"],
];

const QUOTES: Options<string> = [
  ['"', "Double"],
  ["'", "Single"],
  ["", "None"],
];

const DECIMALS: Options<ReadChoice["decimal"]> = [
  [".", "Point: 1.5"],
  [",", "Comma: 1,5"],
];

const HEADERS: Options<boolean> = [
  [true, "Names"],
  [false, "Values"],
];

interface Props {
  /** What the user has chosen. */
  read: ReadChoice;
  /** How the file was read, unless that failed. */
  found?: InspectReport["reading"];
  onChange: (change: (read: ReadChoice) => ReadChoice) => void;
  /** How to read a sheet that is chosen. */
  ofSheet?: (sheet: string) => ReadChoice;
}

/** Every guess about a file, each of which can be overruled. */
export function ReadingControls({ read, found, onChange, ofSheet }: Props) {
  const format = found?.format ?? read.format;

  function choice<K extends Listed>(label: string, key: K, known: Options<ReadChoice[K]>) {
    const actual = found?.[key];
    if (actual === null) return null;
    const value = actual ?? read[key];
    const listed = known.find(([option]) => `${option}`.toLowerCase() === `${value}`.toLowerCase());
    const options: Options<unknown> = [...known];
    if (!found) options.unshift([undefined, "Detect"]);
    if (!listed && value !== undefined) options.push([value, String(value)]);
    return (
      <Choice
        label={label}
        value={listed ? listed[0] : value}
        options={options}
        onChange={(chosen) => onChange((way) => ({ ...way, [key]: chosen }))}
      />
    );
  }

  const rows = (label: string, key: "titleRows" | "subheaderRows" | "footerRows") => (
    <TextEntry
      numeric
      label={label}
      placeholder="Detect"
      value={String(found?.layout?.[key] ?? read[key] ?? "")}
      onChange={(text) =>
        onChange((way) => ({
          ...way,
          [key]: typedNumber(text),
        }))
      }
    />
  );

  return (
    <div className="field-pairs">
      {choice("Format", "format", FORMATS)}
      {found && found.sheets.length > 0 && (
        <Choice
          label="Sheet"
          value={found.sheet}
          options={found.sheets.map((sheet) => [sheet, sheet])}
          onChange={(sheet) => sheet !== null && ofSheet && onChange(() => ofSheet(sheet))}
        />
      )}
      {!found && (format ?? "workbook") === "workbook" && (
        <TextEntry
          label="Sheet of a workbook"
          placeholder="Detect"
          value={read.sheet ?? ""}
          onChange={(sheet) => onChange((way) => ({ ...way, sheet: sheet || undefined }))}
        />
      )}
      {format !== "workbook" && found?.encoding !== null && (
        <EncodingChoice
          value={found?.encoding ?? read.encoding}
          onChange={(encoding) => onChange((way) => ({ ...way, encoding }))}
        />
      )}
      {(format ?? "delimited") === "delimited" && (
        <>
          {choice("Separator", "separator", SEPARATORS)}
          {choice("Quotes", "quote", QUOTES)}
        </>
      )}
      {choice("Decimal mark", "decimal", DECIMALS)}
      {(format === undefined || format === "delimited" || format === "workbook") && (
        <>
          {rows("Title rows to skip", "titleRows")}
          {choice("First row holds", "header", HEADERS)}
          {rows("Rows under the names", "subheaderRows")}
          {rows("Rows at the bottom", "footerRows")}
        </>
      )}
    </div>
  );
}
