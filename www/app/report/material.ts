// Gathers what a report is made from, for the table in view.

import { NEAR_BEST, POSTERIOR } from "../../features/alternatives/kinds";
import { bestRunFor, judgedAgainst, posteriorDrawing } from "../../features/alternatives/posterior";
import { caveats } from "../../features/compare/caveats";
import type { ComparedTable } from "../../features/compare/comparison";
import { COMPARISON, comparedTables } from "../../features/compare/comparison";
import { inGroups } from "../../features/compare/groups";
import { groupNames } from "../../features/compare/plan";
import { EFFECT } from "../../features/effect/effect";
import { GROUPING, type Grouped } from "../../features/groups/groups";
import { groupDrawing, groupName } from "../../features/groups/words";
import { PREDICTION } from "../../features/predict/prediction";
import { blanketDrawing } from "../../features/predict/words";
import { CHECK, trustedIn } from "../../features/trust/check";
import { supportDrawing } from "../../features/trust/figure/drawings";
import { readEdge, reportedEdges } from "../../network/association/reading";
import { type Drawing, pairKey, runDrawing, strengthDrawing } from "../../network/edges";
import { pictureOf } from "../../network/figure/picture";
import { arcSizes } from "../../network/figure/sizes";
import { figureStyle, mannerOf, styledShapes, styleUnder } from "../../network/figure/style";
import { arrangeInBackground } from "../../network/layout/background";
import { withNewcomers } from "../../network/usePlacement";
import { isAbsent } from "../../state/document/absentFile";
import { inputsFrom, isStranded, listOf, type Made, recipeOf } from "../../state/document/results";
import { provedRival, type Run } from "../../state/document/runs";
import type { Table } from "../../state/document/store";
import { engine } from "../../state/jobs/engine";
import type { Kind } from "../../state/jobs/store";
import { fingerprintIn } from "../../state/project/toProject";
import { intervalDraws, query, questionOf } from "../../state/session/asking";
import { conclude } from "../../state/session/conclusions";
import { separationAsked, separationIn } from "../../state/session/separation";
import type { State } from "../../state/session/store";
import { currentRun } from "../../state/session/store";
import { resultsOf, shownId } from "../../state/session/tasks";
import { isOf } from "../../storage/result";
import { preparedFor } from "./prepared";

/** A page is upright, so a layout made for it is less wide than one for a screen. */
const PAGE_ASPECT = 1.3;

/** The comparison in view if it covers the table, or else the latest that does. */
function comparisonOf(state: State, table: Table): ComparedTable[] {
  const own = listOf(state, COMPARISON.name, table.id);
  const chosen = own.find(({ id }) => id === shownId(state, COMPARISON)) ?? own.at(-1);
  return comparedTables(resultsOf(state, COMPARISON, chosen?.id), state.tables);
}

/** The edges that the user marked, and the question that they last put. Both need the table. */
async function inquiriesOf(state: State, table: Table, run: Run) {
  const { arcs } = run.report;
  const marked = arcs.filter((arc) =>
    reportedEdges.of(state, table.id).keys.includes(pairKey(arc)),
  );
  const question = questionOf(state, { run, table });
  return {
    edges: await Promise.all(
      marked.map((arc) => readEdge(table.file, recipeOf(run, table) ?? {}, arcs, arc)),
    ),
    findings: question.findings,
    answer:
      question.findings.length > 0
        ? await query({ run, table }, question, {}, intervalDraws({ run, table }))
        : null,
  };
}

export async function gather(state: State, table: Table) {
  const { defaults } = await engine();
  const run = currentRun(state);
  const trusted = trustedIn(resultsOf(state, CHECK, shownId(state, CHECK)));
  const comparison = comparisonOf(state, table);
  const compared = comparison.find(({ tableId }) => tableId === table.id);
  const shown = (kind: Kind) => resultsOf(state, kind, shownId(state, kind));
  const predicted = shown(PREDICTION).find(isOf("predict"));
  const estimated = shown(EFFECT).find(isOf("effect"));
  const grouped = shown(GROUPING).find(isOf("compare-groups"));
  const weighed = shown(POSTERIOR)
    .filter(isOf("arc-posterior"))
    .find(({ report }) => report.arcs.length > 0);
  const posterior = weighed && judgedAgainst(weighed, bestRunFor(weighed, state));
  const shortlist = shown(NEAR_BEST).find(isOf("near-best"));
  const results = [
    ...[run, trusted, compared, predicted],
    ...[estimated, grouped, posterior, shortlist],
  ].filter((result) => result !== undefined);
  const main: Made = results[0] ?? { job: table, inputs: inputsFrom(table) };
  const prepared = new Map(
    await Promise.all(
      results.map(async (made) => [made.inputs, await preparedFor(made, table)] as const),
    ),
  );
  const style = figureStyle.of(state, table.id);

  /** Lays the nodes out for `drawing`, and then draws anything on them. */
  async function laidOut(
    drawing: Drawing,
    { job, inputs }: Made,
    names = inputs.variables.map(({ name }) => name),
  ) {
    const named = styleUnder(style, job.prepare);
    const shapes = styledShapes(names, named);
    const [{ arcs }, tiers] = [drawing, job.constraints?.tiers];
    const request = {
      shapes,
      arcs,
      tiers,
      aspect: PAGE_ASPECT,
      manner: mannerOf(style, drawing, shapes.length),
    };
    const own = state.layouts[table.id];
    const { positions, layers } = own?.settled
      ? own
      : await arrangeInBackground(request, new AbortController().signal);
    const nodes = withNewcomers(shapes, positions, arcs, job.prepare ?? {});
    return (shown: Drawing) => pictureOf(shown, { nodes, layers }, named, tiers);
  }

  const pictured = async (drawing: Drawing, made: Made) => (await laidOut(drawing, made))(drawing);

  async function groupPictures(made: Grouped) {
    const { groups, variables } = made.report;
    const draw = groups[0] && (await laidOut(groupDrawing(made, groups[0]), made, variables));
    return groups.flatMap((group) =>
      draw ? { ...draw(groupDrawing(made, group)), heading: groupName(made, group) } : [],
    );
  }

  const checked = trusted?.report.costs.network;
  const network = run?.report ?? checked ?? undefined;
  const hasRows = !isAbsent(table) && !isStranded(main, table);
  const sizes =
    network &&
    style.strength &&
    hasRows &&
    (await arcSizes(table.file, recipeOf(main, table) ?? {}, network.arcs));
  const drawing =
    network &&
    (sizes ? strengthDrawing(network, state.arcStyle, sizes) : runDrawing(network, state.arcStyle));
  const sweep = trusted?.report.sweep;
  const curves = comparison.map(
    async ({ tableId, curve }) =>
      [tableId, curve ? await conclude("curve", curve.report) : undefined] as const,
  );
  return {
    ...{ table, run, network, trusted, compared, predicted, estimated, grouped },
    ...{ posterior, shortlist, results, prepared },
    posteriorPicture: posterior && (await pictured(posteriorDrawing(posterior), posterior)),
    rival: run && provedRival(state, run),
    inquiries: run && hasRows ? await inquiriesOf(state, table, run) : undefined,
    groupPictures: grouped ? await groupPictures(grouped) : [],
    curvesConcluded: new Map(await Promise.all(curves)),
    sweepConcluded: sweep ? await conclude("sweep", sweep) : undefined,
    release: defaults.version,
    arcStyle: state.arcStyle,
    fingerprint: await fingerprintIn(table),
    data: prepared.get(main.inputs) ?? (await preparedFor(main, table)),
    picture: drawing && (await pictured(drawing, main)),
    trustPicture:
      trusted && checked && (await pictured(supportDrawing(trusted.report, checked.arcs), trusted)),
    blanketPicture: predicted && (await pictured(blanketDrawing(predicted), predicted)),
    separation:
      run &&
      (await separationIn(
        run.report.variables,
        run.report.arcs,
        separationAsked(state, `run ${run.id}`),
      )),
    groups:
      compared && comparison.length === 1
        ? [{ name: compared.name, tables: [compared] }]
        : inGroups(comparison, groupNames(state)),
    caveats: caveats(comparison, state.tables, false),
  };
}

export type Material = Awaited<ReturnType<typeof gather>>;
