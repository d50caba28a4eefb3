import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { count, t } from "../lib/language";
import { Confirm } from "../ui/Confirm";
import { Loaded } from "../ui/Loaded";
import { EffectsView, inWords, type Effects } from "./Effects";

/** Moves every kept run to the newest timetable, after showing what that would do. */
export function UpdateAll() {
  const [opened, setOpened] = useState(0);
  const [done, setDone] = useState<Effects>();
  const preview = useQuery({
    queryKey: ["update", opened],
    async queryFn() {
      const { dictionary } = await ask(api.GET("/v1/rollover"));
      return { dictionary, effects: await ask(api.POST("/v1/runs/update", { params: { query: { dry_run: true } } })) };
    },
    enabled: opened > 0,
    gcTime: 0,
    staleTime: "static",
  });
  const query = { expected_version: String(preview.data?.dictionary) };
  return (
    <div class="row">
      <Confirm
        wide
        label={t("全部改按最新时刻表", "Move all to the newest timetable")}
        waiting={!preview.data?.effects.runs.length}
        onOpen={() => setOpened(opened + 1)}
        act={async () => setDone(await ask(api.POST("/v1/runs/update", { params: { query } })))}
      >
        <p>
          {t(
            "所有日期中沿用旧时刻表且尚未始发的列车都将调整。最新时刻表中已没有的列车将停运并全额退款。",
            "This is for every run, on any date, that is on an old timetable and has not left. One that the newest lacks is cancelled, and refunded in full.",
          )}
        </p>
        <Loaded query={preview}>{({ effects }) => <EffectsView of={effects} />}</Loaded>
      </Confirm>
      <span role="status">
        {done && `${t(`已调整 ${done.runs.length} 趟。`, `${count(done.runs.length, "", "run")} moved.`)} ${inWords(done.effect)}`}
      </span>
    </div>
  );
}
