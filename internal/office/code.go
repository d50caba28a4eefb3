package office

import (
	"crypto/subtle"
	"strconv"
	"strings"

	"railpool/internal/kit/digest"
	"railpool/internal/people/account"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
)

func code(key *digest.Key, id ticket.ID, edition int) string {
	return string(id) + "." + key.Sum(12, "print", string(id), strconv.Itoa(edition))
}

// Code returns the text of one edition of a ticket's QR code: its ID and a signature, which only the railway can make.
func (o *Office) Code(id ticket.ID, edition int) string { return code(o.key, id, edition) }

// Coded returns the ID of the ticket that a scanned code names, and the code as it was made.
func Coded(scanned string) (id ticket.ID, code string) {
	code = strings.ToUpper(strings.TrimSpace(scanned))
	text, _, _ := strings.Cut(code, ".")
	return ticket.ID(text), code
}

// Bears reports whether a code is the present one of a ticket, which may be nil.
func (o *Office) Bears(t *pickuppool.Ticket, code string) bool {
	return t != nil && subtle.ConstantTimeCompare([]byte(code), []byte(o.Code(t.ID, t.Edition()))) == 1
}

// Code returns the present code of a ticket that is good for travel, and otherwise "".
func (s Survey) Code(t *orderpool.Ticket) string {
	if t.State != orderpool.Issued || t.Displaced || t.Unnamed() || s.caller.Role == account.Phone {
		return ""
	}
	return code(s.parts.Travellers.Key(), t.ID, s.Issued(t).Edition())
}
