// The built-in tables. scripts/examples.R, scripts/wine.py and scripts/liver.py write the files.

import { fetchFile } from "../../state/session/fetchFile";
import { useStore } from "../../state/session/store";
import { openTable } from "../../state/session/tables";
import { showTable } from "../../state/session/view";
import asia from "./examples/asia.csv?url";
import houseVotes from "./examples/house-votes.csv?url";
import liver from "./examples/liver.csv?url";
import penguins from "./examples/penguins.csv?url";
import wine from "./examples/wine.csv?url";
import zoo from "./examples/zoo.csv?url";

export interface Example {
  name: string;
  about: string;
  credit: string;
  url: string;
}

export const EXAMPLES: Example[] = [
  {
    name: "Asia",
    about: "5,000 simulated patients at a chest clinic, with 8 findings each.",
    credit: "Sampled from the network of Lauritzen and Spiegelhalter (1988).",
    url: asia,
  },
  {
    name: "Zoo",
    about: "101 animals and 17 traits, from feathers to fins.",
    credit: "Given to the UCI Machine Learning Repository by Richard S. Forsyth.",
    url: zoo,
  },
  {
    name: "House votes",
    about: "435 US representatives in 1984: their party and 16 key votes.",
    credit: "Congressional Quarterly Almanac, given to the UCI repository by Jeff Schlimmer.",
    url: houseVotes,
  },
  {
    name: "Wine",
    about: "178 Italian wines of three cultivars, with 13 chemical measurements.",
    credit: "Aeberhard and Forina (1992), UCI Machine Learning Repository. CC BY 4.0.",
    url: wine,
  },
  {
    name: "Penguins",
    about: "344 penguins as recorded in the field, with IDs, dates, numbers and gaps.",
    credit: "Gorman, Williams and Fraser (2014), Palmer Station LTER. CC0.",
    url: penguins,
  },
  {
    name: "Liver trial",
    about: "312 patients in a drug trial, with blood tests at 1,945 visits.",
    credit: "Mayo Clinic, from Therneau's survival package for R. LGPL 2 or later.",
    url: liver,
  },
];

export async function openExample({ name, credit, url }: Example): Promise<void> {
  const open = useStore.getState().tables.find((table) => table.credit === credit);
  if (open) return showTable(open.id);
  await openTable({ name, credit }, () => fetchFile(url, `${name}.csv`));
}
