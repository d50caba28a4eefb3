import { day, money, placeName, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { spelling } from "../lib/stations";
import { accessName, className, fareName, holderName } from "../lib/words";
import { Letterhead } from "../ui/Brand";
import { QRCode } from "../ui/QRCode";
import type { AnyTicket } from "./TicketCard";

export type Printable = AnyTicket & { currency: string; prints?: number };

/** How much small print a ticket has room for, in bytes of UTF-8, which are a fair measure of width in either script. */
const room = 100;

/** The railway's terms if they fit on a ticket, or else where to find them. They are never cut short. */
function shortTerms() {
  const { terms, terms_url } = railway().brand;
  if (!terms && !terms_url) return "";
  const fitting = [[terms, terms_url].join(" "), terms_url].find((text) => text && new TextEncoder().encode(text).length <= room);
  return fitting ?? t("运输条款见电子客票或收据。", "The conditions of travel are on the e-ticket and the receipt.");
}

/** A ticket as it is printed, 86 by 54 mm. When the page is printed, nothing else is. An outlet's is an e-ticket, under its name. */
export function PaperTicket({ ticket, outlet }: { ticket: Printable; outlet?: string }) {
  return (
    <article class="paper" aria-label={t("车票", "Ticket")}>
      <div class="spread serial">
        <span>{ticket.id}</span>
        {ticket.access && <b>{accessName(ticket.access)}</b>}
        {outlet && <b>{t("电子客票", "E-ticket")}</b>}
        {(ticket.prints ?? 0) > 1 && <b>{t("补打", "Reprint")}</b>}
      </div>
      <div class="stations">
        <b>
          {ticket.from} <small>{spelling(ticket.from)}</small>
        </b>
        <span>{ticket.train}</span>
        <b>
          {ticket.to} <small>{spelling(ticket.to)}</small>
        </b>
      </div>
      <div class="spread">
        <b>
          {t(
            `${ticket.date.slice(0, 4)}年${day(ticket.date)} ${timeOf(ticket.departs)}开`,
            `${day(ticket.date)} ${ticket.date.slice(0, 4)}, ${timeOf(ticket.departs)}`,
          )}
        </b>
        <b>{placeName(ticket)}</b>
      </div>
      <div class="holder">
        <p>
          {money(ticket.price, ticket.currency)} · {className(ticket.class)}
        </p>
        <p>
          {fareName(ticket.fare)}
          {ticket.check_proof && t(" · 须查验证件", " · show proof")}
        </p>
        <p>
          <bdi>{holderName(ticket)}</bdi>
        </p>
        <p>{ticket.passenger?.id_number}</p>
        <p>{t("限乘当日当次车", "For this train and day only")}</p>
      </div>
      <QRCode text={ticket.code ?? ""} label={t("验票二维码", "QR code for checking")} />
      <p class="terms">{shortTerms()}</p>
      <div class="foot">
        <Letterhead />
        <bdi>{railway().brand.contact}</bdi>
        <bdi>{outlet ?? ticket.collected_in}</bdi>
      </div>
    </article>
  );
}
