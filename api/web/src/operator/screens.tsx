import type { ComponentType } from "preact";
import { t } from "../lib/language";
import { parameter, route } from "../lib/route";
import type { Permission } from "../lib/session";
import { Agencies } from "./Agencies";
import { Agency } from "./Agency";
import { FinalLoad } from "./FinalLoad";
import { Journal } from "./Journal";
import { Keys } from "./Keys";
import { Overview } from "./Overview";
import { Prices } from "./Prices";
import { Promotions } from "./Promotions";
import { Receipts } from "./Receipts";
import { Run } from "./Run";
import { Runs } from "./Runs";
import { Sales } from "./Sales";
import { Split } from "./Split";
import { Staff } from "./Staff";
import { Stuck } from "./Stuck";
import { Tills } from "./Tills";
import { Timetable } from "./Timetable";

/** One of a tab's screens, at #/TAB/ID. The first stands for any other ID. */
interface Section {
  id: string;
  label?: string;
  View: ComponentType;
}

export interface OperatorTab {
  screen: string;
  label: string;
  needs: Permission;
  sections: [Section, ...Section[]];
}

function OpenRuns() {
  const [date, train] = [parameter("date"), parameter("train")];
  return train ? <Run key={date + train} path={{ date, train }} /> : <Runs />;
}

function SomeAgency() {
  const { id } = route.value;
  return id ? <Agency key={id} id={id} /> : <Agencies />;
}

const LinkedJournal = () => <Journal key={String(route.value.query)} />;

const only = (View: ComponentType): [Section] => [{ id: "", View }];

/** The page's tabs, and the permission that shows each. */
export const tabs = (): OperatorTab[] => [
  { screen: "", label: t("概况", "Today"), needs: "read_runs", sections: only(Overview) },
  {
    screen: "runs",
    label: t("车次", "Runs"),
    needs: "read_runs",
    sections: [
      { id: "", label: t("当前", "Current"), View: OpenRuns },
      { id: "retired", label: t("已归档", "Retired"), View: FinalLoad },
    ],
  },
  { screen: "timetable", label: t("时刻表", "Timetable"), needs: "read_runs", sections: only(Timetable) },
  {
    screen: "prices",
    label: t("票价", "Prices"),
    needs: "read_runs",
    sections: [
      { id: "", label: t("调价规则", "Rules"), View: Prices },
      { id: "promotions", label: t("优惠码", "Promotions"), View: Promotions },
    ],
  },
  {
    screen: "sales",
    label: t("账务", "Books"),
    needs: "read_books",
    sections: [
      { id: "", label: t("销售", "Sales"), View: Sales },
      { id: "split", label: t("分类统计", "Split"), View: Split },
      { id: "receipts", label: t("收据", "Receipts"), View: Receipts },
      { id: "shifts", label: t("班次", "Shifts"), View: Tills },
    ],
  },
  { screen: "agencies", label: t("代售点", "Agencies"), needs: "read_books", sections: only(SomeAgency) },
  { screen: "stuck", label: t("待处理", "Stuck"), needs: "read_books", sections: only(Stuck) },
  { screen: "journal", label: t("日志", "Journal"), needs: "read_books", sections: only(LinkedJournal) },
  {
    screen: "access",
    label: t("权限", "Access"),
    needs: "administer",
    sections: [
      { id: "", label: t("员工", "Staff"), View: Staff },
      { id: "keys", label: t("密钥", "Keys"), View: Keys },
    ],
  },
];
