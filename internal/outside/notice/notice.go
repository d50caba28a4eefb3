// Package notice tells passengers what happened to their orders, in Chinese or
// English, by mail and by signed webhook. Notices leave through the outbox, so
// each is sent at least once, and always under the same ID.
package notice

import (
	"crypto/sha256"
	"encoding/hex"
	"time"

	"railpool/internal/rail/money"
)

// Event is what a notice reports. The values are part of the webhook's format.
type Event string

// The events.
const (
	Held           Event = "order.held"
	Paid           Event = "order.paid"
	Copy           Event = "order.copy" // the service desk sends its tickets again
	Expired        Event = "order.expired"
	Outbid         Event = "order.outbid"
	Printed        Event = "ticket.printed"
	NoShow         Event = "ticket.no_show"
	Refunded       Event = "order.refunded"
	RefundAtWindow Event = "order.refund_at_window"
	RefundFailed   Event = "order.refund_failed"
	Disputed       Event = "order.disputed"
	Changed        Event = "order.changed"
	Retimed        Event = "train.retimed"
	Replanned      Event = "train.replanned"
	TrainCancelled Event = "train.cancelled"
	WaitlistJoined Event = "waitlist.joined"
	WaitlistServed Event = "waitlist.served"
	WaitlistLapsed Event = "waitlist.lapsed"
	PasswordReset  Event = "password.reset"
)

// Notice is one message to one person. It never holds an ID number.
type Notice struct {
	// ID is the same however often the notice is sent, and differs between notices.
	// It shows in logs and headers, so it holds nothing personal or secret.
	ID       string    `bson:"id" json:"id"`
	Event    Event     `bson:"event" json:"event"`
	At       time.Time `bson:"at" json:"at"`
	Language string    `bson:"language,omitempty" json:"language,omitempty"` // "zh" or "en"; otherwise the configured one

	Email string `bson:"email,omitempty" json:"email,omitempty"`
	Phone string `bson:"phone,omitempty" json:"phone,omitempty"`

	Order     string       `bson:"order,omitempty" json:"order,omitempty"`
	Reference string       `bson:"reference,omitempty" json:"reference,omitempty"` // the owner's own name for the order
	Agency    string       `bson:"agency,omitempty" json:"-"`                      // to whose webhook it goes
	Amount    money.Amount `bson:"amount,omitempty" json:"amount,omitempty"`       // due, paid or returned, as the event implies
	Currency  string       `bson:"currency,omitempty" json:"currency,omitempty"`   // empty for a passenger who is not the payer
	Expires   time.Time    `bson:"expires,omitempty" json:"expires,omitzero"`      // the end of the hold, or of the link
	Offset    int          `bson:"offset,omitempty" json:"-"`                      // of Expires in seconds, as a stored time has none
	Place     string       `bson:"place,omitempty" json:"place,omitempty"`         // the kiosk or window that printed a ticket
	Reason    string       `bson:"reason,omitempty" json:"reason,omitempty"`       // why the order has ended, for events that end it in several ways
	AtWindow  money.Amount `bson:"at_window,omitempty" json:"at_window,omitempty"` // what the order is owed at a window
	Contested bool         `bson:"contested,omitempty" json:"-"`                   // what goes back counts against a dispute
	Username  string       `bson:"username,omitempty" json:"username,omitempty"`   // of the account that a link resets
	Link      string       `bson:"link,omitempty" json:"link,omitempty"`
	Tickets   []Ticket     `bson:"tickets,omitempty" json:"tickets,omitempty"`
}

// Ticket is what a notice says of one ticket.
type Ticket struct {
	ID      string `bson:"id" json:"id"`
	Name    string `bson:"name" json:"name"`
	Train   string `bson:"train" json:"train"`
	From    string `bson:"from" json:"from"`
	To      string `bson:"to" json:"to"`
	Seat    string `bson:"seat,omitempty" json:"seat,omitempty"`
	Class   string `bson:"class" json:"class"`
	Departs string `bson:"departs" json:"departs"` // RFC 3339 with the station's offset
	Arrives string `bson:"arrives,omitempty" json:"arrives,omitempty"`

	Code string `bson:"code,omitempty" json:"code,omitempty"` // the text of its QR code, in a notice that issues it
	// When the railway has changed the ticket's run: what that did to it, and what it said before where that differs.
	Change     string `bson:"change,omitempty" json:"change,omitempty"`
	WasTrain   string `bson:"was_train,omitempty" json:"was_train,omitempty"`
	WasTo      string `bson:"was_to,omitempty" json:"was_to,omitempty"`
	WasClass   string `bson:"was_class,omitempty" json:"was_class,omitempty"`
	WasSeat    string `bson:"was_seat,omitempty" json:"was_seat,omitempty"`
	WasDeparts string `bson:"was_departs,omitempty" json:"was_departs,omitempty"`
	WasArrives string `bson:"was_arrives,omitempty" json:"was_arrives,omitempty"`
	// Why, and until when, it can be refunded in full or changed for nothing.
	Right      string `bson:"right,omitempty" json:"right,omitempty"`
	RightUntil string `bson:"right_until,omitempty" json:"right_until,omitempty"`
}

// key is the ID in characters that any header takes.
func (n Notice) key() string {
	sum := sha256.Sum256([]byte(n.ID))
	return hex.EncodeToString(sum[:16])
}
