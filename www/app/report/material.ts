// Gathers what a report is made from, for the table in view.

import type { Independence } from "../../engine/index";
import { readEdge, reportedEdges } from "../../network/association/reading";
import { drawingOf, resolved } from "../../network/checked/choice";
import { type Drawing, NOT_CAUSES, pairKey, scoreOfNetwork } from "../../network/edges";
import { forPrint, pictureOf } from "../../network/figure/picture";
import { arcSizes } from "../../network/figure/sizes";
import { figureStyle, mannerOf, styledShapes, styleUnder } from "../../network/figure/style";
import { arrangeInBackground } from "../../network/layout/background";
import { namesIn, ownDrawing } from "../../network/own/drawing";
import { folded, presentNames } from "../../network/steps";
import { withNewcomers } from "../../network/usePlacement";
import { preparedFor } from "../../report/prepared";
import { isAbsent } from "../../state/document/absentFile";
import { inputsFrom, isStranded, type Made, recipeOf } from "../../state/document/results";
import { findRun, type GivenRun, isOwn, provedRival, type Run } from "../../state/document/runs";
import type { Table } from "../../state/document/store";
import { engine } from "../../state/jobs/engine";
import type { Kind } from "../../state/jobs/store";
import { fingerprintIn } from "../../state/project/toProject";
import { intervalDraws, query, questionOf } from "../../state/session/asking";
import { testsOf } from "../../state/session/ownNetwork";
import { checkOf } from "../../state/session/runCheck";
import { separationAsked, separationIn } from "../../state/session/separation";
import type { State } from "../../state/session/store";
import { currentRun } from "../../state/session/store";
import { resultsOf, shownId } from "../../state/session/tasks";
import { VIEWS } from "../views";

/** A page is upright, so a layout made for it is less wide than one for a screen. */
const PAGE_ASPECT = 1.3;

/** The edges that the user marked, and the question that they last put. Both need the table. */
async function inquiriesOf(state: State, table: Table, run: Run) {
  const { arcs } = run.report;
  const marked = arcs.filter((arc) =>
    reportedEdges.of(state, table.id).keys.includes(pairKey(arc)),
  );
  const question = questionOf(state, { run, table });
  return {
    edges: await Promise.all(
      marked.map((arc) =>
        readEdge(
          table.file,
          { prepare: recipeOf(run, table), score: scoreOfNetwork(run.report) },
          { arcs, variables: run.inputs.variables },
          arc,
        ),
      ),
    ),
    findings: question.findings,
    answer:
      question.findings.length > 0
        ? await query({ run, table }, question, {}, intervalDraws({ run, table }))
        : null,
  };
}

/** A network of the person's own, and those of their own that it was edited from. The latest is first. */
function ownLineage(state: State, run: Run | undefined): GivenRun[] {
  if (!isOwn(run)) return [];
  const earlier = run.origin.kind === "edited" ? findRun(state, run.origin.runId) : undefined;
  return [run, ...ownLineage(state, earlier)];
}

export async function gather(state: State, table: Table) {
  const { defaults } = await engine();
  const run = currentRun(state);
  const style = figureStyle.of(state, table.id);

  /** Lays the nodes out for `drawing`, and then draws anything on them. */
  async function laidOut(
    whole: Drawing,
    { job, inputs }: Made,
    names = inputs.variables.map(({ name }) => name),
  ) {
    const named = styleUnder(style, job.prepare);
    const drawing = folded(whole, inputs.variables);
    const shapes = styledShapes(presentNames(names, inputs.variables), named);
    const [{ arcs }, tiers] = [drawing, job.constraints?.tiers];
    const request = {
      shapes,
      arcs,
      pulls: drawing.pulls,
      tiers,
      aspect: PAGE_ASPECT,
      manner: mannerOf(style, drawing, shapes.length),
    };
    const own = state.layouts[table.id];
    const { positions, layers } = own?.settled
      ? own
      : await arrangeInBackground(request, new AbortController().signal);
    const nodes = withNewcomers(shapes, positions, arcs, job.prepare ?? {});
    return (shown: Drawing) =>
      forPrint(pictureOf(folded(shown, inputs.variables), { nodes, layers }, named, tiers));
  }

  const pictured = async (drawing: Drawing, made: Made) => (await laidOut(drawing, made))(drawing);

  const shown = (kind: Kind) => resultsOf(state, kind, shownId(state, kind));
  const sheet = { state, table, shown, laidOut, pictured };
  const gathered = VIEWS.map(async ({ section }) => (await section?.())?.(sheet));
  const sections = (await Promise.all(gathered)).filter((section) => section !== undefined);
  const leading = run ? undefined : sections.find(({ network }) => network);
  const results = [run, ...sections.map(({ made }) => made)].filter((made) => made !== undefined);
  const main: Made = leading?.made ?? results[0] ?? { job: table, inputs: inputsFrom(table) };
  const prepared = new Map(
    await Promise.all(
      results.map(async (made) => [made.inputs, await preparedFor(made, table)] as const),
    ),
  );
  const network = run?.report ?? leading?.network;
  const hasRows = !isAbsent(table) && !isStranded(main, table);
  const sizes =
    network &&
    style.strength &&
    hasRows &&
    (await arcSizes(
      table.file,
      { prepare: recipeOf(main, table), score: scoreOfNetwork(network) },
      network.arcs,
    ));
  const isChecked =
    run &&
    !run.origin &&
    (hasRows || run.check) &&
    state.drawnAs !== "class" &&
    state.drawnAs !== "dag";
  const check = isChecked ? await checkOf(run, table) : undefined;
  const checked = network && { network, variables: main.inputs.variables, check };
  const drawing = checked && drawingOf(state.drawnAs, checked, sizes || undefined);
  const ownPicture = async (own: GivenRun, tests?: Independence[]) => {
    const drawn = ownDrawing(own.report, tests);
    return (await laidOut(drawn, own, namesIn(own.report)))(drawn);
  };
  const tested = await Promise.all(
    ownLineage(state, hasRows ? run : undefined)
      .filter((own) => !isStranded(own, table))
      .map(async (own) => {
        const { tests } = await testsOf(own, table);
        return { run: own, tests, picture: await ownPicture(own, tests) };
      }),
  );
  return {
    ...{ table, run, network, sections, leading, prepared, tested },
    caption: (isOwn(run) ? ownDrawing(run.report) : drawing)?.caption ?? NOT_CAUSES,
    rival: run && provedRival(state, run),
    inquiries: run && hasRows ? await inquiriesOf(state, table, run) : undefined,
    release: defaults.version,
    check,
    drawnAs: checked && resolved(state.drawnAs, checked),
    fingerprint: await fingerprintIn(table),
    data: prepared.get(main.inputs) ?? (await preparedFor(main, table)),
    picture: isOwn(run)
      ? await ownPicture(run, tested[0]?.tests)
      : drawing && (await pictured(drawing, main)),
    separation:
      run &&
      (await separationIn(
        run.report.variables,
        run.report.arcs,
        separationAsked(state, `run ${run.id}`),
      )),
  };
}

export type Material = Awaited<ReturnType<typeof gather>>;
