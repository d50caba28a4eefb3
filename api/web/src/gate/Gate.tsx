import { useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { kept } from "../lib/kept";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { reasons } from "../lib/reasons";
import { station } from "../lib/stations";
import { resolveStation, StationField } from "../trade/StationField";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Select } from "../ui/Select";
import { Title } from "../ui/Title";
import { Checkpoint } from "./Checkpoint";
import { sendScan } from "./scans";

interface Post {
  station: string;
  exit: boolean;
}

const post = kept<Post | undefined>("post", undefined);

async function locate({ station, exit }: Post): Promise<Post> {
  const name = await resolveStation(station);
  const { stations } = await ask(api.GET("/v1/stations", { params: { query: { q: name, limit: 8 } } }));
  if (stations.some((found) => found.name === name)) return { station: name, exit };
  throw new Error(t(...(stations.length ? reasons.city_not_station : reasons.no_such_station)({})));
}

function ChoosePost({ onDone }: { onDone: () => void }) {
  const [name, setName] = useState(post.value?.station ?? "");
  const choose = useAction(locate, (chosen) => {
    post.set(chosen);
    onDone();
  });
  return (
    <Form class="narrow card stack" onSubmit={(field) => choose.mutate({ station: name, exit: field("way") === "exit" })}>
      <Title>{t("这个闸机在哪里？", "Where is this gate?")}</Title>
      <StationField label={t("车站", "Station")} value={name} onChange={setName} />
      <Select
        label={t("方向", "Direction")}
        name="way"
        initial={post.value?.exit ? "exit" : "entry"}
        options={[
          ["entry", t("进站", "Entry")],
          ["exit", t("出站", "Exit")],
        ]}
      />
      <Alert error={choose.error} />
      <Button kind="primary" busy={choose.isPending}>
        {t("开始检票", "Start checking")}
      </Button>
    </Form>
  );
}

/** A station's entry or exit. */
export function Gate() {
  const [moving, setMoving] = useState(false);
  if (!post.value || moving) return <ChoosePost onDone={() => setMoving(false)} />;
  const { station: name, exit } = post.value;
  return (
    <div class="medium stack">
      <div class="spread">
        <Title>{`${station(name)} · ${exit ? t("出站", "Exit") : t("进站", "Entry")}`}</Title>
        <Button kind="quiet" onClick={() => setMoving(true)}>
          {t("更改", "Change")}
        </Button>
      </div>
      <Checkpoint
        key={`${name} ${exit}`}
        where={exit ? "exit" : "entry"}
        check={(shown) => sendScan(exit ? "/v1/exits" : "/v1/boardings", { station: name }, shown)}
      />
    </div>
  );
}
