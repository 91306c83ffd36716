// The lessons by name. The first screen loads this, and none of their steps.

export const CATALOGUE = [
  {
    id: "explaining-away",
    name: "Explaining away",
    about: "Finding one cause makes its rival less likely.",
  },
  {
    id: "recovery",
    name: "Recovering a network",
    about: "What 50, 500 and 5,000 rows reveal of a known truth.",
  },
  {
    id: "equivalence",
    name: "Reversing an arc",
    about: "Some directions change the score, and some cannot.",
  },
  {
    id: "search",
    name: "Greedy or exact",
    about: "Where hill climbing gets stuck, and how tabu search, PC and GES go about it.",
  },
  {
    id: "prior",
    name: "The prior matters",
    about: "One table gives many answers. Held-out rows choose.",
  },
  {
    id: "separation",
    name: "Blocking a path",
    about: "Read independence off the arrows (d-separation).",
  },
  {
    id: "confounding",
    name: "Confounding",
    about: "A treatment that is better in every group looks worse in all.",
  },
] as const;

export type LessonId = (typeof CATALOGUE)[number]["id"];
