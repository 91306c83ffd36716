// This view's part of the printed report.

import { learnerOf } from "../../engine/catalogue";
import { cite } from "../../report/citations";
import { constraintSentence, sentences } from "../../report/dataMethods";
import { Figure } from "../../report/Figure";
import { scorePhrase } from "../../report/searchMethods";
import { type SectionOf, stopSentence } from "../../report/section";
import { isOf } from "../../storage/result";
import { counted } from "../../ui/numbers";
import { describeLimit } from "../../ui/wording";
import { GroupFindings } from "./Findings";
import { GROUPING, type Grouped } from "./groups";
import { groupDrawing, groupName, testsLevelsToo } from "./words";

function groupsSentences(made: Grouped): string {
  const { job, report } = made;
  const { groups, learning, permutations } = report;
  const person = made.inputs.recipe?.group;
  const statistics = testsLevelsToo(made)
    ? "on the number of differing edges and on the largest difference in any pair's residual covariances"
    : "on the largest difference in any pair's dependence: a score statistic from each variable's regression on its Markov blanket, with an intercept for each group and with numbers as normal scores within their group";
  return sentences(
    `We learned a network for each of ${groups.length} groups by ${job.by}, prepared in common, by ${learnerOf(learning.algorithm).phrase} under ${scorePhrase(learning.score)}, with ${describeLimit(job.maxParents ?? learning.maxParents)} per variable.`,
    constraintSentence(job.constraints),
    permutations > 0 &&
      `The difference was tested by ${counted(permutations, "permutation")} of the groups${person ? `, in which rows with the same ${person} moved together` : ""}, ${statistics}. Each pair's p-value is corrected by the permutation distribution of that largest difference ${cite("westfall")}.`,
    permutations > 0 &&
      !testsLevelsToo(made) &&
      "Levels were tested apart, by Welch's statistic on the same permutations, with the same correction.",
    stopSentence(report, "test"),
  );
}

export const section: SectionOf = async ({ table, shown, laidOut }) => {
  const made = shown(GROUPING).find(isOf("compare-groups"));
  if (!made) return undefined;
  const { groups, variables } = made.report;
  const draw = groups[0] && (await laidOut(groupDrawing(made, groups[0]), made, variables));
  const figures = groups.map((group) => {
    const heading = groupName(made, group);
    const picture = draw && { ...draw(groupDrawing(made, group)), heading };
    return <Figure title={heading} key={heading} picture={picture} caption="" />;
  });
  return {
    ...{ name: "Groups", title: "Groups compared", made },
    methods: groupsSentences(made),
    body: (
      <>
        <GroupFindings made={made} tableName={table.name} whole />
        {figures}
      </>
    ),
  };
};
