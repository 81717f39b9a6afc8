import { load } from "../../../dsl/load.ts";
import { cachedSources, type RuleTexts } from "../../../dsl/source.ts";
import { versionStamp } from "../../../workshop/authoring.ts";
import { type PlaytestLog, readPlaytests } from "../../../workshop/table.ts";
import { serve } from "../../workers/serve.ts";

export interface LoggedGames extends PlaytestLog {
  /** The stamps of the edited rules and of the base. Rules with errors have none. */
  versions: { now?: string; base?: string };
}

export const tasks = serve({
  read(logs: [path: string, text: string][], rules: RuleTexts, base: RuleTexts): LoggedGames {
    const both = [rules, base].map((each) => load(cachedSources(each)));
    const [now, before] = both.map((loaded) => loaded.game && versionStamp(loaded));
    const known = {
      outcomes: both.flatMap(({ game }) => game?.outcomes ?? []),
      versions: [now, before].filter((stamp) => stamp !== undefined),
    };
    const read = logs.map(([path, text]) => readPlaytests(path, text, known));
    return {
      playtests: read.flatMap(({ playtests }) => playtests),
      problems: read.flatMap(({ problems }) => problems),
      versions: { now, base: before },
    };
  },
});
