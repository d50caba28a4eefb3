import { useState } from "preact/hooks";
import { api, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { readRider, RiderFields } from "../trade/RiderFields";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form, type Fields } from "../ui/Form";
import { Select } from "../ui/Select";
import { Title } from "../ui/Title";
import { Charge, Paid, type Receipt } from "./Charge";
import { classesOf, currentLeg, runPath, stationsFrom, type List } from "./list";

type Wanted = Omit<Schemas["SaleOnBoard"], "method" | "expected_total">;

/** Sells a ride to somebody who is on board without a ticket. */
export function SellRide({ run }: { run: List }) {
  const [ride, setRide] = useState<Wanted>();
  const [receipt, setReceipt] = useState<Receipt>();
  const [sales, setSales] = useState(0);
  const stations = stationsFrom(run, 0);
  const lastServed = run.calls.findLast((call, i) => i <= currentLeg(run) && !call.closed);

  function quote(field: Fields) {
    const { fare, ...passenger } = readRider(field);
    setRide({ from: field("from"), to: field("to"), class: field("class"), passenger, fare });
  }

  function close() {
    if (receipt) setSales(sales + 1); // the form is emptied for the next passenger
    setRide(undefined);
    setReceipt(undefined);
  }

  return (
    <>
      <Title>{t(`${run.train} 补票`, `Sell a ride on ${run.train}`)}</Title>
      <Form key={sales} class="card stack" onSubmit={quote}>
        <div class="fields">
          <Select label={t("上车站", "From")} name="from" options={stations.slice(0, -1)} initial={lastServed?.station} />
          <Select label={t("到达站", "To")} name="to" options={stations.slice(1)} initial={stations.at(-1)?.[0]} />
          <Select label={t("席别", "Class")} name="class" options={classesOf(run)} initial={commonestClass(run)} />
        </div>
        <RiderFields withoutLap />
        <Button kind="primary">{t("计算票价", "Show the sum")}</Button>
      </Form>
      <small>{t("已有车票的旅客延长行程或升级席别，请在“席位”中办理。", "To extend or upgrade a ticket, find it under Seats.")}</small>
      {ride && (
        <Dialog title={t("补票", "Sell a ride")} onClose={close}>
          {receipt ? (
            <Paid receipt={receipt} onClose={close} />
          ) : (
            <Charge
              request={ride}
              purpose="sale"
              send={(terms, params) =>
                api.POST("/v1/runs/{date}/{train}/sales", { params: { ...params, path: runPath(run) }, body: { ...ride, ...terms } })
              }
              onDone={setReceipt}
            />
          )}
        </Dialog>
      )}
    </>
  );
}

function commonestClass({ classes, tickets }: List) {
  const sold = (name: string) => tickets.filter((ticket) => ticket.class === name).length;
  return [...classes].sort((a, b) => sold(b) - sold(a))[0];
}
