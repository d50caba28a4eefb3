import { useEffect, useRef, useState } from "preact/hooks";
import { api, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { className } from "../lib/words";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Select } from "../ui/Select";
import { carName, classOptions, type RunDetail } from "./detail";
import { Replan } from "./Replan";

// The changes to a run's cars and places.

const layoutOf = (run: RunDetail, name: string) => run.cars.find((car) => car.class === name)?.layout;
const nextNumber = (cars: Schemas["Car"][]) => Math.max(0, ...cars.map(({ car }) => car)) + 1;

export function AddCar({ run }: { run: RunDetail }) {
  const body = (field: Fields) => ({
    car: Number(field("car")),
    class: field("class"),
    places: Number(field("places")),
    layout: layoutOf(run, field("class")),
  });
  return (
    <Replan
      run={run}
      label={t("加挂车厢", "Add a car")}
      send={(params, field) => api.POST("/v1/runs/{date}/{train}/cars", { params, body: body(field) })}
    >
      <div class="fields">
        <Field label={t("席位数", "Places")} name="places" type="number" min={1} required />
        <Select label={t("席别", "Class")} name="class" options={classOptions(run)} />
        <Field label={t("车厢号", "Car number")} name="car" type="number" min={1} required defaultValue={String(nextNumber(run.cars))} />
      </div>
    </Replan>
  );
}

export function Trainset({ run }: { run: RunDetail }) {
  const body = (field: Fields) => ({
    cars: (field("rows").match(/\d+/g) ?? []).map((row) => ({
      car: Number(field(`car${row}`)),
      class: field(`class${row}`),
      places: Number(field(`places${row}`)),
      layout: field(`layout${row}`),
    })),
  });
  return (
    <Replan
      run={run}
      label={t("更换编组", "Swap the trainset")}
      send={(params, field) => api.POST("/v1/runs/{date}/{train}/consist", { params, body: body(field) })}
    >
      <Cars run={run} />
    </Replan>
  );
}

/** Edits a list of cars. The field `rows` has the numbers that end the names of each one's fields. */
function Cars({ run }: { run: RunDetail }) {
  const [rows, setRows] = useState(run.cars.map((car, row) => ({ ...car, row })));
  const list = useRef<HTMLInputElement>(null);
  useEffect(() => void list.current?.dispatchEvent(new Event("input", { bubbles: true })), [rows]);
  const classes = [...new Map([...classOptions(run), ...className.options()])];
  const add = () => setRows([...rows, { ...rows.at(-1)!, car: nextNumber(rows), row: rows.at(-1)!.row + 1 }]);
  return (
    <>
      <input ref={list} type="hidden" name="rows" value={rows.map(({ row }) => row).join()} />
      {rows.map(({ row, ...car }) => (
        <div key={row} class="car-row">
          <Field label={t("车厢号", "Car")} name={`car${row}`} type="number" min={0} required defaultValue={String(car.car)} />
          <Select label={t("席别", "Class")} name={`class${row}`} options={classes} initial={car.class} />
          <Field label={t("席位数", "Places")} name={`places${row}`} type="number" min={1} required defaultValue={String(car.places)} />
          <Field label={t("布局", "Layout")} name={`layout${row}`} defaultValue={car.layout} />
          <Button kind="quiet" disabled={rows.length === 1} onClick={() => setRows(rows.filter((other) => other.row !== row))}>
            {t("删除", "Remove")}
          </Button>
        </div>
      ))}
      <div>
        <Button onClick={add}>{t("再加一节", "One more car")}</Button>
      </div>
    </>
  );
}

/** Reads a car's number or a seat's ID. */
const place = (text: string) => (text.includes("-") ? { seat: text } : { car: Number(text) });

export function Withdraw({ run }: { run: RunDetail }) {
  return (
    <Replan
      run={run}
      label={t("停用车厢或席位", "Withdraw a car or seat")}
      send={(params, field) => api.POST("/v1/runs/{date}/{train}/withdraw", { params, body: place(field("place")) })}
    >
      <Field
        label={t("车厢号或席位号", "Car or seat")}
        name="place"
        required
        pattern="\s*\d+(-\w{2,})?\s*"
        hint={t("例如 5 或 05-12A。其旅客将被安排到其他席位。", "Such as 5, or 05-12A. Its passengers are seated elsewhere.")}
      />
    </Replan>
  );
}

export function Reinstate({ run }: { run: RunDetail }) {
  const options = withdrawn(run);
  if (!options.length) return null;
  return (
    <Replan
      run={run}
      label={t("恢复使用", "Put back in use")}
      send={(params, field) => api.POST("/v1/runs/{date}/{train}/reinstate", { params, body: place(field("place")) })}
    >
      <Select label={t("车厢或席位", "Car or seat")} name="place" options={options} />
    </Replan>
  );
}

/** The cars and seats that are out of use, each with its name. */
export const withdrawn = ({ withdrawn_cars = [], withdrawn_seats = [] }: RunDetail): [string, string][] => [
  ...withdrawn_cars.map((car): [string, string] => [String(car), carName(car)]),
  ...withdrawn_seats.map((seat): [string, string] => [seat, seat]),
];
