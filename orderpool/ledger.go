package orderpool

import (
	"context"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/database"
)

// EntryKind says what a ledger entry records.
type EntryKind string

// The kinds of entry.
const (
	MoneyIn    EntryKind = "payment"       // received
	MoneyOut   EntryKind = "refund"        // paid out, which may be long after it became owed
	MoneyBack  EntryKind = "refund_failed" // a refund that had been paid out has come back
	MoneyTaken EntryKind = "dispute"       // by the payer's bank
	MoneyWon   EntryKind = "dispute_won"   // given back by that bank
	FeeKept    EntryKind = "fee"           // no money moves, here or below
	FeeWaived  EntryKind = "waiver"        // a fee is given up; its refund is an entry of its own
	Served     EntryKind = "served"        // a waitlist request gets its tickets

	// These concern only an agency's account.
	Deposit        EntryKind = "deposit"    // the agency has paid the railway
	Withdrawal     EntryKind = "withdrawal" // the railway has paid the agency
	Commission     EntryKind = "commission"
	CommissionBack EntryKind = "commission_back" // its fare has been refunded or lowered
	CommissionPaid EntryKind = "commission_paid" // into the agency's balance
)

// OfAgency reports whether entries of this kind concern only an agency's account, and no passenger's money.
func (k EntryKind) OfAgency() bool {
	return slices.Contains([]EntryKind{Deposit, Withdrawal, Commission, CommissionBack, CommissionPaid}, k)
}

// Entry is one line of the ledger, which is written in the transaction that
// changes the order. Shifts and reconciliation read it. It holds no personal data.
type Entry struct {
	At        time.Time      `bson:"at"`
	Kind      EntryKind      `bson:"kind"`
	Order     ticket.OrderID `bson:"order"`
	Amount    money.Amount   `bson:"amount"`
	Currency  string         `bson:"currency"`
	Method    string         `bson:"method,omitempty"`
	Payment   string         `bson:"payment,omitempty"`
	Refund    string         `bson:"refund,omitempty"`
	Dispute   string         `bson:"dispute,omitempty"`
	Reason    Reason         `bson:"reason,omitempty"`
	Tickets   int            `bson:"tickets,omitempty"`   // sold or refunded; lap children and changes add none
	Agency    string         `bson:"agency,omitempty"`    // whose account it moves
	Reference string         `bson:"reference,omitempty"` // the agency's, or what a transfer is for
	Receipt   bool           `bson:"receipt,omitempty"`   // it has one; those from before format 4 have none
	Till      string         `bson:"till,omitempty"`      // the window at which it happened
	Shift     string         `bson:"shift,omitempty"`     // set once that window's shift has counted it
}

// Receive records that a payment's money has arrived.
func (b *Batch) Receive(o *Order, p *Payment, now time.Time, till string) {
	b.tx.Must(paymentMoves.Move(&p.State, Received))
	p.At, p.Till, p.Offer = now, till, Offer{}
	e := Entry{At: now, Kind: MoneyIn, Amount: p.Amount, Currency: p.Currency, Method: p.Method, Payment: p.ID, Till: till}
	if o.Kind == Sale && o.Wants(p) {
		e.Tickets = o.Places()
	}
	b.enter(o, e)
}

// PayOut records that a refund has reached the buyer.
func (b *Batch) PayOut(o *Order, r *Refund, now time.Time, till string) {
	b.tx.Must(refundMoves.Move(&r.State, PaidOut))
	b.enter(o, Entry{
		At: now, Kind: MoneyOut, Amount: r.Amount, Currency: o.Payment(r.Payment).Currency,
		Method: r.Method, Payment: r.Payment, Refund: r.ID, Reason: r.Reason, Tickets: r.Tickets, Till: till,
	})
}

// FailRefund records that a gateway could not deliver a refund, and returns the new one that takes its place.
func (b *Batch) FailRefund(o *Order, r *Refund, now time.Time) *Refund {
	p, tickets := o.Payment(r.Payment), r.Tickets
	if r.WasPaid = r.State == PaidOut; r.WasPaid {
		b.enter(o, Entry{
			At: now, Kind: MoneyBack, Amount: r.Amount, Currency: p.Currency, Method: r.Method, Payment: p.ID, Refund: r.ID, Reason: r.Reason,
		})
		tickets = 0 // the ledger has counted them
	}
	b.tx.Must(refundMoves.Move(&r.State, Failed))
	b.Save(o)
	next := o.Return(p, r.Amount, r.Reason, now)
	next.Tickets = tickets
	return next
}

// Keep records a fee, under the method of the payment that it stays in.
func (b *Batch) Keep(o *Order, fee money.Amount, reason Reason, now time.Time, till string) {
	o.eachKept(fee, func(p *Payment, share money.Amount) {
		b.enter(o, Entry{At: now, Kind: FeeKept, Amount: share, Currency: o.Currency, Method: p.Method, Reason: reason, Till: till})
	})
	o.Fees += fee
}

// Waive gives up a fee that was kept. The caller then refunds it.
func (b *Batch) Waive(o *Order, fee money.Amount, reason Reason, now time.Time) {
	o.Waived += fee
	o.eachKept(fee, func(p *Payment, share money.Amount) {
		b.enter(o, Entry{At: now, Kind: FeeWaived, Amount: share, Currency: o.Currency, Method: p.Method, Reason: reason})
	})
}

// enter writes an entry about an order, with its receipt if it is one that has one.
func (b *Batch) enter(o *Order, e Entry) {
	e.Order = o.ID
	if e.Kind.OfAgency() || e.Method == OnAccount && (e.Kind == MoneyIn || e.Kind == MoneyOut) {
		e.Agency, e.Reference = o.Agency, o.Reference
	}
	if e.Receipt = e.Kind == MoneyIn || e.Kind == MoneyOut || e.Kind == MoneyBack; e.Receipt {
		b.receipts = append(b.receipts, b.pool.issuer().receipt(o, &e))
	}
	b.post(&e)
	b.Save(o)
}

func (b *Batch) post(e *Entry) {
	b.tx.Insert(b.pool.ledger, e)
	b.tally(e)
	if e.Agency != "" {
		b.moved[e.Agency] = b.moved[e.Agency].Plus(e.Kind.Moves(e.Amount))
	}
}

// Movements calls visit for each movement of money by a method that was entered in [from, to).
func (p *Pool) Movements(ctx context.Context, method string, from, to time.Time, visit func(*Entry)) error {
	kinds := bson.A{MoneyIn, MoneyOut, MoneyBack, MoneyTaken, MoneyWon}
	filter := bson.M{"at": bson.M{"$gte": from, "$lt": to}, "method": method, "kind": bson.M{"$in": kinds}}
	return database.Each(ctx, p.ledger, filter, visit)
}
