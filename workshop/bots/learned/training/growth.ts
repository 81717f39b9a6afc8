import type { Fact } from "../features/catalogue.ts";
import { FACT } from "../features/catalogues.ts";
import type { Feature, Model } from "../features/model.ts";
import { GIVEN } from "../features/standpoint.ts";
import type { Critic, Section } from "../play/critic.ts";
import type { Samples } from "./samples.ts";
import { SETTINGS } from "./settings.ts";
import { Survey } from "./survey.ts";
import type { Training } from "./training.ts";

/** Of the findings for the critic, those are taken that gain at least this share of what the best does, for what they cost. */
const SHARE_OF_BEST = 0.2;

function namesOf(facts: readonly Fact[]): Feature {
  return facts.map(({ name }) => name).sort();
}

function setFeatures({ policy }: Training, { id }: Model, features: Feature[]): void {
  policy.features = { ...policy.features, [id]: features };
}

/** A small game is learnt by heart. */
function wholeFeatures(model: Model, survey: Survey, others: string[]): Feature[] {
  if (model.features.flat().some(({ name }) => name === FACT.table)) return [];
  return [FACT.table, FACT.history].filter((whole) => survey.isNarrow(whole)).map((whole) => [whole, ...others]);
}

function growActor(training: Training, model: Model, samples: Samples, work: number): void {
  const survey = new Survey(model, samples, [GIVEN.option]);
  const wholes = training.surveys === 0 ? wholeFeatures(model, survey, [FACT.option]) : [];
  const room = Math.min(SETTINGS.perSurvey, SETTINGS.mostFeatures - model.features.length);
  const found = survey.findings(work, room).map(({ facts }) => namesOf(facts));
  setFeatures(training, model, [...model.features.map(namesOf), ...wholes, ...found]);
  training.spent += survey.work;
}

/** A feature that is summed over many rows costs that many times more, so it takes the place of the one that it grew from. */
function growCritic(
  training: Training,
  sections: readonly Section[],
  samples: Map<Model, Samples>,
  work: (of: Samples) => number,
): void {
  const rowsIn = ({ rows }: Section): number => rows[0]!.count;
  const findings = sections.flatMap((section) => {
    const { model, part } = section;
    const taken = samples.get(model);
    if (!taken) return [];
    const survey = new Survey(model, taken, [
      ...(part.isOfOthers ? [GIVEN.holder] : []),
      ...(part.kind ? [GIVEN.option] : []),
    ]);
    const wholes = training.surveys === 0 ? wholeFeatures(model, survey, []) : [];
    setFeatures(training, model, [...model.features.map(namesOf), ...wholes]);
    const found = survey.findings(work(taken), rowsIn(section) > 1 ? 1 : 2);
    training.spent += survey.work;
    return found.map((finding) => ({ ...finding, section, worth: finding.gain / Math.sqrt(rowsIn(section)) }));
  });
  findings.sort((a, b) => b.worth - a.worth);
  const mostCells = SETTINGS.criticCells[training.length];
  const featuresOf = ({ model }: Section): Feature[] => training.policy.features[model.id] ?? [];
  for (const { section, facts, parent, worth } of findings) {
    const replaced = rowsIn(section) > 1 ? namesOf(parent).join() : undefined;
    const features = [...featuresOf(section).filter((names) => names.join() !== replaced), namesOf(facts)];
    const cells = sections.reduce(
      (sum, each) => sum + rowsIn(each) * (each === section ? features : featuresOf(each)).length,
      0,
    );
    if (cells <= mostCells && worth >= SHARE_OF_BEST * findings[0]!.worth)
      setFeatures(training, section.model, features);
  }
}

/** Gives the policy and the critic the features that the samples speak for, with about so much work. */
export function grow(training: Training, { sections }: Critic, samples: Map<Model, Samples>, work: number): void {
  const weightOf = ({ nudges, count }: Samples): number => Math.sqrt(nudges.length * count);
  const total = [...samples.values()].reduce((sum, taken) => sum + weightOf(taken), 1);
  const workFor = (taken: Samples): number => (work * weightOf(taken)) / total;
  for (const [model, taken] of samples)
    if (!sections.some((section) => section.model === model)) growActor(training, model, taken, workFor(taken));
  growCritic(training, sections, samples, workFor);
}
