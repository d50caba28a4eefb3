import { useQuery } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { caller, setCaller, token, type Caller, type Permission } from "../lib/session";
import { Loaded } from "./Loaded";
import { Shell, type Tab } from "./Shell";
import { SignedIn } from "./SignedIn";
import { StaffSignIn } from "./StaffSignIn";

interface Props {
  /** A caller with any of these is admitted. */
  needs: Permission[];
  /** Whether the public stands at it. It then takes only a kiosk's key, and has no way to sign out: the key is revoked instead. */
  unattended?: boolean;
  /** The label under which staff are asked whose till they work. Without it, they are not asked. */
  post?: string;
  name: string;
  tabs?: Tab[];
  /** What to say beside the request to sign in. */
  notice?: ComponentChildren;
  children: ComponentChildren;
}

async function loadCaller() {
  const sent = token.value;
  const answer = await ask(api.GET("/v1/sessions/current"));
  if (sent === token.value) setCaller(answer);
  return answer;
}

function LoadingCaller() {
  const query = useQuery({ queryKey: ["caller"], queryFn: loadCaller, gcTime: 0 });
  return <Loaded query={query}>{() => null}</Loaded>;
}

/** The frame of a page for staff. It has them sign in first, and draws its screens once their permissions are known. */
export function StaffShell({ needs, unattended, post, name, tabs, notice, children }: Props) {
  const admits = ({ role, permissions }: Caller) => needs.some((need) => permissions.includes(need)) && (!unattended || role === "kiosk");
  const who = caller();
  if (token.value && !who)
    return (
      <Shell key={token.value} name={name}>
        <LoadingCaller />
      </Shell>
    );
  const above = who && !unattended && <SignedIn caller={who} />;
  if (who && admits(who))
    return (
      <Shell key={token.value} name={name} tabs={tabs} above={above}>
        {children}
      </Shell>
    );
  return (
    <Shell name={name} above={above}>
      <StaffSignIn admits={admits} keyOnly={unattended} post={post}>
        {who && <p class="note warn">{t(`${who.name} 不能使用本页。`, `This page is not for ${who.name}.`)}</p>}
        {notice}
      </StaffSignIn>
    </Shell>
  );
}
