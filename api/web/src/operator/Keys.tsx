import { api, ask, type Schemas } from "../lib/api";
import { dateOf } from "../lib/format";
import { t } from "../lib/language";
import { link } from "../lib/route";
import { keyRoleName } from "../lib/words";
import { Confirm } from "../ui/Confirm";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Loaded } from "../ui/Loaded";
import { Select } from "../ui/Select";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";
import { useKeys } from "./directory";
import { useSecret, type ShowSecret } from "./Secret";

type Holder = Schemas["Key"];

const keyOf = (name: string) => t(`${name} 的密钥`, `The key of ${name}`);

function Changes({ holder: { id, name, revoked_at }, show }: { holder: Holder; show: ShowSecret }) {
  const params = { path: { id } };
  return (
    <div class="row">
      <Confirm
        label={revoked_at ? t("重新发放", "Issue again") : t("更换", "Rotate")}
        act={async () => show(keyOf(name), (await ask(api.POST("/v1/keys/{id}/rotate", { params }))).key)}
      >
        <p>
          {t(
            `${name} 将获得新密钥，旧密钥不能再用。订单和班次保持不变。`,
            `${name} gets a new key, and the old one works no more. It keeps its orders and its shift.`,
          )}
        </p>
      </Confirm>
      {!revoked_at && (
        <Confirm label={t("吊销", "Revoke")} kind="danger" act={() => ask(api.POST("/v1/keys/{id}/revoke", { params }))}>
          <p>
            {t(
              `${name} 的密钥将失效。订单和班次仍然保留，之后可以重新发放密钥。`,
              `The key of ${name} stops working. It keeps its orders and its shift, and can be issued a key again.`,
            )}
          </p>
        </Confirm>
      )}
    </div>
  );
}

/** The windows, machines and agencies that hold keys, for an administrator. */
export function Keys() {
  const [secret, show] = useSecret();
  async function add(field: Fields) {
    const body = { name: field("name").trim(), role: field("role") as Holder["role"] };
    show(keyOf(body.name), (await ask(api.POST("/v1/keys", { body }))).key);
  }
  const title = t("密钥", "Keys");
  return (
    <>
      <div class="spread">
        <Title>{title}</Title>
        <Confirm label={t("添加密钥", "Add a key")} act={add}>
          <Field
            label={t("名称", "Name")}
            name="name"
            required
            hint={t("窗口、设备或代售点的名称。", "Of the window, machine or agency.")}
          />
          <Select label={t("角色", "Role")} name="role" initial="window" options={keyRoleName.options()} />
        </Confirm>
      </div>
      <Loaded query={useKeys()}>
        {({ keys }) =>
          keys.length ? (
            <Table
              label={title}
              head={[t("名称", "Name"), t("角色", "Role"), "ID", t("状态", "State"), t("发放于", "Issued"), t("操作", "Action")]}
              rows={keys.map((holder) => [
                <a href={link("journal", { by: holder.id })}>{holder.name}</a>,
                keyRoleName(holder.role),
                <code>{holder.id}</code>,
                holder.revoked_at ? (
                  <span class="badge delete">{t("已吊销", "Revoked")}</span>
                ) : (
                  <span class="badge valid">{t("正常", "Active")}</span>
                ),
                dateOf(holder.rotated_at ?? holder.created_at),
                <Changes key={holder.id} holder={holder} show={show} />,
              ])}
            />
          ) : (
            <Empty title={t("还没有密钥", "There are no keys yet")} />
          )
        }
      </Loaded>
      {secret}
    </>
  );
}
