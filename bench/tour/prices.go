package tour

import "crypto/rand"

// movePrices tries a rule, sets it and takes it away again, and makes a promotion code.
func (r *round) movePrices() {
	prices := object{"rules": []object{{"name": "Demand", "percent": 120, "min_load": 50}}, "return_percent": 10}
	r.call("previewPrices", r.operator, nil, object{"date": r.date, "from": r.from, "to": r.to, "prices": prices, "load": 80})
	r.call("setPrices", r.operator, nil, prices)
	r.call("getPrices", r.operator, nil, nil)
	r.call("setPrices", r.operator, nil, object{"rules": []object{}})
	r.call("setPromotion", r.operator, with{"code": newCode()}, object{"percent": 10, "limit": 100})
	r.call("listPromotions", r.operator, nil, nil)
}

// movePricesByCommand is movePrices with commands.
func (r *round) movePricesByCommand() {
	r.run("prices add", "Demand", "--percent", "120", "--min-load", "50")
	r.run("prices show")
	r.run("prices preview", r.date, r.from, r.to, "--load", "80")
	r.run("prices remove", "Demand")
	r.run("prices return", "10")
	r.run("prices return", "0")
	code := newCode()
	r.run("promotions set", code, "--percent", "10", "--limit", "100")
	r.run("promotions list")
	r.run("promotions end", code)
}

func newCode() string { return rand.Text()[:12] }
