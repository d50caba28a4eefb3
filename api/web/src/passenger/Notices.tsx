import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";

const shown = 10;

/** The latest mail that the demo would have sent. */
export function Notices() {
  const notices = useQuery({ queryKey: ["notices"], queryFn: () => ask(api.GET("/v1/demo/notices")), refetchInterval: live });
  return (
    <div class="medium stack">
      <Title>{t("通知", "Notices")}</Title>
      <p class="muted">
        {t("演示不发送邮件，本应发出的通知都显示在这里。", "The demo sends no mail. What it would have sent appears here.")}
      </p>
      <Loaded query={notices}>
        {({ notices }) =>
          notices.length ? (
            notices.slice(0, shown).map((notice) => (
              <article key={notice.id} class="card stack">
                <h2>{notice.subject}</h2>
                <p class="letter">{notice.text.replace(notice.subject, "").trim()}</p>
                {notice.link && <a href={notice.link}>{t("打开链接", "Open the link")}</a>}
              </article>
            ))
          ) : (
            <Empty title={t("还没有通知", "No notices yet")}>{t("买一张票试试。", "Buy a ticket to get one.")}</Empty>
          )
        }
      </Loaded>
    </div>
  );
}
