import { t } from "../lib/language";
import { railway } from "../lib/railway";

/** The railway's logo, if it has one. Its name always stands beside it. */
export function Logo() {
  const { logo } = railway().brand;
  return logo ? <img class="logo" src={logo} alt="" /> : null;
}

/** The railway's logo and name, at the head of something that is printed. */
export function Letterhead({ name = railway().brand.name }: { name?: string }) {
  if (!name && !railway().brand.logo) return null;
  return (
    <b class="letterhead">
      <Logo />
      <bdi>{name}</bdi>
    </b>
  );
}

/** How to reach the railway, and its terms. Paper cannot be clicked and a kiosk must not be led away, so `plain` spells the link out. */
export function Imprint({ plain }: { plain?: boolean }) {
  const { contact, terms, terms_url } = railway().brand;
  if (!contact && !terms && !terms_url) return null;
  const conditions = t("运输条款", "Conditions of travel");
  return (
    <div class="imprint">
      {contact && (
        <p>
          {t("联系我们：", "Contact: ")}
          <bdi>{contact}</bdi>
        </p>
      )}
      {terms && <p dir="auto">{terms}</p>}
      {terms_url && (
        <p>
          {plain ? (
            `${conditions}${t("：", ": ")}${terms_url}`
          ) : (
            <a href={terms_url} target="_blank" rel="noreferrer">
              {conditions}
            </a>
          )}
        </p>
      )}
    </div>
  );
}
