import { useQuery } from "@tanstack/preact-query";
import { useEffect, useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { link } from "../lib/route";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { useOrder } from "./orders";
import { Receipt } from "./Receipt";

/** An order's receipts, each of which prints on a page of its own. */
export function Receipts({ id }: { id: string }) {
  const order = useOrder(id).data;
  const query = useQuery({
    queryKey: ["receipts", id],
    queryFn: () => ask(api.GET("/v1/orders/{id}/receipts", { params: { path: { id } } })),
    gcTime: 0,
    refetchInterval: live,
  });
  // The receipt whose button was pressed is printed alone. The browser's own command prints them all.
  const [only, setOnly] = useState<Pick<Schemas["Receipt"], "number">>();
  useEffect(() => {
    if (!only) return;
    const printed = () => setOnly(undefined);
    addEventListener("afterprint", printed);
    print();
    return () => removeEventListener("afterprint", printed);
  }, [only]);
  return (
    <div class="medium stack receipts">
      <div class="spread">
        <Title>{t("收据", "Receipts")}</Title>
        <a class="button" href={link(`orders/${id}`)}>
          {t("查看订单", "See the order")}
        </a>
      </div>
      <Loaded query={query}>
        {({ receipts }) =>
          receipts.length ? (
            receipts.map((receipt) => (
              <Receipt key={receipt.number} receipt={receipt} order={order} unprinted={only && only.number !== receipt.number}>
                <Button onClick={() => setOnly({ number: receipt.number })}>{t("打印", "Print")}</Button>
              </Receipt>
            ))
          ) : (
            <Empty title={t("还没有收据", "No receipts yet")}>
              {t("每笔付款和退款完成后都有一张收据。", "Each payment and refund gets one once its money has moved.")}
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}
