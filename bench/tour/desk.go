package tour

import "crypto/rand"

// serveAtDesk puts one booking right, refunds it, and then erases its passenger.
func (r *round) serveAtDesk() {
	document, reason := newDocument(), object{"reason": "a tour"}
	sale := r.buy(document)
	order, ticket := with{"id": sale.ID}, with{"id": sale.ticket()}
	r.call("searchDesk", r.clerk, nil, document)
	r.call("correct", r.clerk, ticket, object{"name": "张叁"})
	r.refused("resend", r.clerk, order, nil) // the railway sends no mail
	printing := merged(document, object{"ticket": sale.ticket()})
	r.call("collect", r.clerk, nil, printing)
	r.call("reprint", r.clerk, nil, printing)
	r.call("refund", r.clerk, ticket, nil)
	r.call("waive", r.administrator, ticket, reason)
	r.call("history", r.clerk, order, nil)
	r.call("receipts", r.clerk, order, nil)

	for _, barred := range []bool{true, false} {
		r.call("bar", r.administrator, nil, merged(merged(document, reason), object{"barred": barred}))
	}
	r.call("exportPerson", r.administrator, nil, document)
	r.call("erasePerson", r.administrator, nil, document)

	login := object{"username": rand.Text(), "password": password}
	r.call("register", "", nil, login)
	account := with{"id": r.call("whoAmI", r.call("signIn", "", nil, login).Token, nil, nil).ID}
	r.call("suspend", r.administrator, account, merged(reason, object{"suspended": true}))

	r.call("listOpenShifts", r.administrator, nil, nil)
	r.call("closeAnyShift", r.administrator, with{"id": r.call("whoAmI", r.clerk, nil, nil).ID}, object{"counted_cash": 0})
}
