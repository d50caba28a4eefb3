package tour

import "crypto/rand"

// yearAgo is the first day of the reports that sum sales.
func (t *tourist) yearAgo() string { return (t.Today - 365).String() }

func (r *round) readBooks() {
	for _, id := range []string{"listShifts", "listStuckRefunds", "listStuckNotices", "journal", "listReceipts"} {
		r.call(id, r.operator, nil, nil)
	}
	for _, id := range []string{"retryRefund", "refundInCash", "retryNotice", "discardNotice"} {
		r.refused(id, r.operator, with{"id": "none"}, nil)
	}
	year := with{"date": r.yearAgo(), "to": r.Today.String()}
	for _, format := range []string{"", "CSV"} {
		r.call("sales"+format, r.operator, year, nil)
		r.call("split"+format, r.operator, merged(year, with{"by": "train"}), nil)
	}
	// A whole day may have more rows than a download can.
	order := with{"order": r.buy(newDocument()).ID}
	r.call("journalCSV", r.operator, order, nil)
	r.call("listReceiptsCSV", r.operator, order, nil)
}

// readBooksByCommand is readBooks with commands.
func (r *round) readBooksByCommand() {
	r.run("report sales", r.yearAgo(), r.Today.String())
	r.run("report split", r.yearAgo(), r.Today.String(), "--by", "train")
	order := r.buy(newDocument()).ID
	r.run("report receipts", "--order", order)
	r.run("journal", "--order", order)
	r.run("reconcile", "--date", r.Today.String())
}

// addAgency returns the name and the key of a new one.
func (t *tourist) addAgency() (name, key string) {
	name = rand.Text()
	return name, t.run("keys add", "--role", "agency", "--name", name)
}

func (r *round) buyOnAccount(key string) {
	r.call("pay", key, with{"id": r.order(key, newDocument()).ID}, object{"method": "account"})
}

// keepAccount opens an agency's account, sells on it and reads its statement.
func (r *round) keepAccount() {
	name, key := r.addAgency()
	agency := with{"id": name}
	r.call("setTerms", r.operator, agency, object{"credit": 100_000_00, "commission_percent": 2.5})
	r.call("transfer", r.operator, agency, object{"kind": "deposit", "amount": 100_00})
	r.buyOnAccount(key)
	r.call("listAgencies", r.operator, nil, nil)
	r.call("ownAgency", key, nil, nil)
	for _, format := range []string{"", "CSV"} {
		r.call("statement"+format, r.operator, agency, nil)
		r.call("ownStatement"+format, key, nil, nil)
	}
}

// keepAccountByCommand is keepAccount with commands.
func (r *round) keepAccountByCommand() {
	name, key := r.addAgency()
	r.run("agencies set", name, "--credit", "100000", "--commission", "2.5")
	r.run("agencies deposit", name, "100")
	r.run("agencies withdraw", name, "50")
	r.buyOnAccount(key)
	r.run("agencies pay-commission", name)
	r.run("agencies list")
	r.run("agencies statement", name)
}
