package books

import (
	"cmp"
	"context"
	"fmt"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/remote"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// MaxSum bounds a credit and a transfer, in minor units, so that no balance can overflow.
const MaxSum = 1_000_000_000_000_000

// Terms holds what to change in an agency's terms. nil leaves a thing as it is.
type Terms struct {
	Credit     *money.Amount
	Rate       *int    // of commission, in hundredths of a percent
	WebhookURL *string // "" ends the webhook
	NewSecret  bool
}

func (t Terms) check() error {
	switch {
	case t.Credit != nil && (*t.Credit < 0 || *t.Credit > MaxSum):
		return fault.Field("credit", "must be from 0 to %d minor units", MaxSum)
	case t.WebhookURL == nil || *t.WebhookURL == "":
	case len(*t.WebhookURL) > 2000 || remote.CheckURL("", *t.WebhookURL) != nil:
		return fault.Field("webhook_url", "must be an https URL, or an http URL on loopback, of at most 2,000 characters")
	}
	return nil
}

// account returns an agency's account. A new one is in the timetable's currency, which it keeps.
func account(b *office.Batch, id string) (*orderpool.Agency, error) {
	if d := b.Dictionary(); d != nil {
		return b.Orders.Account(id, d.Currency), nil
	}
	return nil, fault.New(fault.Conflict, "import a timetable first, as an agency's account is in its currency")
}

// SetTerms changes an agency's terms. It returns the webhook's secret if it has made a new one.
func (d *Desk) SetTerms(ctx context.Context, id string, t Terms) (secret string, err error) {
	if err := t.check(); err != nil {
		return "", err
	}
	return office.Do(ctx, d.office, inventory.Slot(id), want(id), func(b *office.Batch) (secret string, _ error) {
		a, err := account(b, id)
		if err != nil {
			return "", err
		}
		if credit := *cmp.Or(t.Credit, &a.Credit); credit < -a.Balance {
			used := (-a.Balance).Format(a.Currency)
			return "", fault.New(fault.NoCredit, "the agency is using %s %s of its credit: it cannot be less until that is paid", used, a.Currency).
				Because(fault.CreditInUse, "used", used+" "+a.Currency)
		}
		a.Credit, a.Rate, a.Webhook.URL = *cmp.Or(t.Credit, &a.Credit), *cmp.Or(t.Rate, &a.Rate), *cmp.Or(t.WebhookURL, &a.Webhook.URL)
		detail := fmt.Sprintf("credit %s, commission %g%%", a.Credit.Format(a.Currency), float64(a.Rate)/100)
		if t.WebhookURL != nil {
			detail += ", webhook changed"
		}
		if t.NewSecret || a.Webhook.URL != "" && a.Webhook.Secret == "" {
			secret, detail = notice.NewSecret(), detail+", new secret"
			a.Webhook.Secret = secret
		}
		b.Record(journal.Entry{Action: journal.TermsSet, Subject: id, Detail: detail})
		return secret, nil
	})
}

// Transfer is money that moves between an agency and the railway, apart from any order.
type Transfer struct {
	Kind      orderpool.EntryKind // Deposit, Withdrawal or CommissionPaid
	Amount    money.Amount        // of commission: zero for all that is due
	Reference string
}

// Transfer books a transfer, and returns its amount.
func (d *Desk) Transfer(ctx context.Context, r office.Request, id string, t Transfer) (money.Amount, error) {
	if t.Amount < 0 || t.Amount > MaxSum || t.Amount == 0 && t.Kind != orderpool.CommissionPaid {
		return 0, fault.Field("amount", "must be from 1 to %d minor units", MaxSum)
	} else if err := office.CheckReference(t.Reference); err != nil {
		return 0, err
	}
	booked, err := office.Once(ctx, d.office, r, []any{"transfer", id, t}, inventory.Slot(id), want(id), func(b *office.Batch) (Transfer, error) {
		a, err := account(b, id)
		if err != nil {
			return t, err
		}
		booked := t
		if booked.Amount == 0 {
			booked.Amount = a.Commission
		}
		switch {
		case t.Kind == orderpool.Withdrawal && booked.Amount > a.Balance:
			return t, fault.New(fault.NoCredit, "the agency's balance is only %s %s", a.Balance.Format(a.Currency), a.Currency)
		case t.Kind == orderpool.CommissionPaid && (booked.Amount <= 0 || booked.Amount > a.Commission):
			return t, fault.New(fault.NoCredit, "the commission that is due is %s %s", a.Commission.Format(a.Currency), a.Currency)
		case a.Balance+booked.Amount > MaxSum:
			return t, fault.Field("amount", "would take the balance past %d minor units", MaxSum)
		}
		b.Orders.Transfer(a, t.Kind, booked.Amount, t.Reference, b.Now)
		b.Record(journal.Entry{Action: journal.Transferred, Subject: id, Amount: booked.Amount, Currency: a.Currency, Detail: string(t.Kind)})
		return booked, nil
	})
	return booked.Amount, err
}
