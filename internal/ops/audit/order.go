package audit

import "go.mongodb.org/mongo-driver/v2/bson"

// order is what the audit needs of an order's document.
type order struct {
	group, promotion                      string
	id, collection                        string
	kind, status, buyer, channel, task    string
	owner, address                        string
	total, fees, waived, prepaid, created int64
	tickets                               []ticket
	payments                              []payment
	refunds                               []refund
	disputes                              []dispute
	choices                               []choice
}

// ticket is a line of an order, or a document of the pickup pool.
type ticket struct {
	id, state, run, seat, class, fare, person string
	departs, arrives, replaces, changing      string
	replacedBy                                string
	from, to, vacant, price                   int64
	right, reason, stage                      string
	retimed, displaced, unnamed               bool
	base, parts                               int64 // its breakdown, if it has one
	promotion                                 string
}

type payment struct {
	id, state, from string
	amount, carried int64
}

type refund struct {
	id, payment, state string
	amount             int64
	wasPaid            bool
}

type dispute struct {
	id, payment, state string
	amount             int64
}

type choice struct {
	run, class, passedOver string
	turn                   int64
}

func (o *order) waiting() bool {
	return o.kind == "waitlist" && o.status == "paid" && len(o.tickets) == 0
}

func (o *order) open() bool { return o.status == "unpaid" || o.waiting() }

func (t *ticket) live() bool { return t.state == "held" || t.state == "issued" }

// orderOf returns the order whose ID begins that of a ticket, refund or waitlist entry.
func orderOf(id string) string { return id[:min(len(id), 16)] }

func readOrder(collection string, doc document) *order {
	o := &order{collection: collection}
	for key, v := range doc.fields {
		switch string(key) {
		case "_id":
			o.id = v.text()
		case "kind":
			o.kind = v.text()
		case "status":
			o.status = v.text()
		case "group":
			o.group = v.text()
		case "promotion":
			o.promotion = v.text()
		case "buyer":
			o.buyer = v.text()
		case "owner":
			o.owner = v.text()
		case "address":
			o.address = v.text()
		case "waived":
			o.waived = v.number()
		case "channel":
			o.channel = v.text()
		case "next":
			o.task = v.document().get("task").text()
		case "created":
			o.created = v.number()
		case "total":
			o.total = v.number()
		case "fees":
			o.fees = v.number()
		case "prepaid":
			o.prepaid = v.number()
		case "tickets":
			o.tickets = list(v, readTicket)
		case "payments":
			o.payments = list(v, readPayment)
		case "refunds":
			o.refunds = list(v, readRefund)
		case "disputes":
			o.disputes = list(v, readDispute)
		case "wait":
			o.choices = list(v.document().get("choices"), readChoice)
		}
	}
	return o
}

func readTicket(doc document) (t ticket) {
	for key, v := range doc.fields {
		switch string(key) {
		case "id", "_id":
			t.id = v.text()
		case "state", "status":
			t.state = v.text()
		case "run":
			t.run = v.text()
		case "seat":
			t.seat = v.text()
		case "class":
			t.class = v.text()
		case "fare":
			t.fare = v.text()
		case "base":
			t.base = v.number()
		case "parts":
			for _, part := range v.document().fields {
				if t.parts += part.document().get("amount").number(); part.document().get("kind").text() == "promotion" {
					t.promotion = part.document().get("name").text()
				}
			}
		case "name_by":
			t.unnamed = true
		case "overlaps":
			t.retimed = true // either excuses an overlap
		case "person":
			t.person = v.text()
		case "departs":
			t.departs = v.text()
		case "arrives":
			t.arrives = v.text()
		case "replaces":
			t.replaces = v.text()
		case "replaced_by":
			t.replacedBy = v.text()
		case "changing":
			t.changing = v.text()
		case "from_call":
			t.from = v.number()
		case "to_call":
			t.to = v.number()
		case "price":
			t.price = v.number()
		case "vacant":
			t.vacant = v.number()
		case "displaced":
			t.displaced = v.flag()
		case "reason":
			t.reason = v.text()
		case "stage":
			t.stage = v.text()
		case "right":
			t.right = v.document().get("cause").text()
		case "retimed":
			t.retimed = v.flag()
		}
	}
	return t
}

func readPayment(doc document) payment {
	return payment{doc.get("id").text(), doc.get("state").text(), doc.get("from").text(), doc.get("amount").number(), doc.get("carried").number()}
}

func readRefund(doc document) refund {
	return refund{doc.get("id").text(), doc.get("payment").text(), doc.get("state").text(), doc.get("amount").number(), doc.get("was_paid").flag()}
}

func readDispute(doc document) dispute {
	return dispute{doc.get("id").text(), doc.get("payment").text(), doc.get("state").text(), doc.get("amount").number()}
}

func readChoice(doc document) choice {
	return choice{doc.get("run").text(), doc.get("class").text(), doc.get("passed_over").text(), doc.get("turn").number()}
}

// eachOrder visits the live and then the archived orders that match.
func (v *view) eachOrder(filter bson.M, visit func(*order)) error {
	for _, collection := range orderCollections {
		if err := v.each(collection, filter, func(doc document) { visit(readOrder(collection, doc)) }); err != nil {
			return err
		}
	}
	return nil
}
