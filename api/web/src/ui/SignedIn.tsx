import { useState } from "preact/hooks";
import { endSession } from "../lib/api";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { dropToken, may, token, type Caller } from "../lib/session";
import { jobName, keyRoleName } from "../lib/words";
import { Button } from "./Button";
import { OwnAccount } from "./OwnAccount";

/** Says who is signed in and where, and leads to their account and out. */
export function SignedIn({ caller: { id, name, role, staff } }: { caller: Caller }) {
  const [open, setOpen] = useState(false);
  // The page forgets the token first, so that a slow network leaves nobody signed in. A key has no session to end.
  const hasSession = may("own_session");
  const signOut = useAction(async (ended: string) => {
    dropToken(ended);
    if (hasSession) await endSession(ended);
  });
  return (
    <div class="signed-in">
      <p>
        <b>
          <bdi>{staff?.name ?? name}</bdi>
        </b>{" "}
        · {staff ? jobName(staff.role) : keyRoleName(role)}
        {staff && staff.id !== id && t(` · 岗位：${name}`, ` · at ${name}`)}
      </p>
      {staff && (
        <Button kind="quiet" onClick={() => setOpen(true)}>
          {t("我的账号", "My account")}
        </Button>
      )}
      <Button kind="quiet" onClick={() => signOut.mutate(token.value)}>
        {t("退出", "Sign out")}
      </Button>
      {open && <OwnAccount onClose={() => setOpen(false)} />}
    </div>
  );
}
