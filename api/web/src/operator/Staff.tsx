import { api, ask, type Schemas } from "../lib/api";
import { dateOf } from "../lib/format";
import { t } from "../lib/language";
import { link } from "../lib/route";
import { caller } from "../lib/session";
import { jobName } from "../lib/words";
import { Confirm } from "../ui/Confirm";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Loaded } from "../ui/Loaded";
import { Select } from "../ui/Select";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";
import { useStaff } from "./directory";
import { useSecret, type ShowSecret } from "./Secret";

type Member = Schemas["Staff"];
type Job = Member["role"];

const JobField = ({ initial }: { initial?: Job }) => (
  <Select label={t("职务", "Job")} name="job" initial={initial} options={jobName.options()} />
);

const passwordOf = (username: string) => t(`${username} 的密码`, `The password of ${username}`);

function Changes({ member: { id, username, role, totp, suspended }, show }: { member: Member; show: ShowSecret }) {
  const change = (body: Schemas["StaffChange"]) => ask(api.PATCH("/v1/staff/{id}", { params: { path: { id } }, body }));
  const signedOut = t(`${username} 将在所有设备上退出登录。`, `${username} is signed out everywhere. `);
  return (
    <div class="row">
      <Confirm label={t("调整职务", "Change job")} act={(field) => change({ role: field("job") as Job })}>
        <p>{signedOut}</p>
        <JobField initial={role} />
      </Confirm>
      <Confirm
        label={t("重置密码", "New password")}
        act={async () => show(passwordOf(username), (await change({ new_password: true })).password)}
      >
        <p>
          {signedOut}
          {t("原密码随即失效。", "The old password stops working.")}
        </p>
      </Confirm>
      {suspended ? (
        <Confirm key="reinstate" label={t("恢复", "Reinstate")} act={() => change({ suspended: false })}>
          <p>{t(`${username} 将可以重新登录。`, `${username} can sign in again.`)}</p>
        </Confirm>
      ) : (
        <Confirm key="suspend" label={t("停用", "Suspend")} kind="danger" act={() => change({ suspended: true })}>
          <p>
            {signedOut}
            {t("恢复之前不能登录。", "They cannot sign in until they are reinstated.")}
          </p>
        </Confirm>
      )}
      {totp && (
        <Confirm label={t("移除验证器", "Remove TOTP")} kind="danger" act={() => change({ remove_totp: true })}>
          <p>
            {signedOut}
            {t("之后仅凭密码即可登录。", "Their password alone then signs them in.")}
          </p>
        </Confirm>
      )}
    </div>
  );
}

/** The members of staff, for an administrator. */
export function Staff() {
  const [secret, show] = useSecret();
  async function add(field: Fields) {
    const { member, password } = await ask(api.POST("/v1/staff", { body: { username: field("username"), role: field("job") as Job } }));
    show(passwordOf(member.username), password);
  }
  const title = t("员工", "Staff");
  return (
    <>
      <div class="spread">
        <Title>{title}</Title>
        <Confirm label={t("添加员工", "Add a member")} act={add}>
          <Field label={t("用户名", "Username")} name="username" required />
          <JobField />
        </Confirm>
      </div>
      <Loaded query={useStaff()}>
        {({ staff }) => (
          <Table
            label={title}
            head={[t("用户名", "Username"), t("职务", "Job"), t("状态", "State"), t("添加于", "Added"), t("操作", "Action")]}
            rows={staff.map((member) => [
              <a href={link("journal", { by: member.username })}>{member.username}</a>,
              jobName(member.role),
              <span class="row">
                {member.suspended ? (
                  <span class="badge delete">{t("已停用", "Suspended")}</span>
                ) : (
                  <span class="badge valid">{t("正常", "Active")}</span>
                )}
                {member.totp && <span class="badge">{t("验证器", "TOTP")}</span>}
              </span>,
              dateOf(member.created_at),
              member.id === caller()?.staff?.id ? (
                <span class="muted">{t("本人", "You")}</span>
              ) : (
                <Changes key={member.id} member={member} show={show} />
              ),
            ])}
          />
        )}
      </Loaded>
      {secret}
    </>
  );
}
