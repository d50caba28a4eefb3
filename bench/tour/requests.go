package tour

import (
	"crypto/rand"
	"maps"
	"slices"

	"railpool/bench/timetable"
	"railpool/dictionary"
)

const password = "a long enough password"

// round is one train's longest ride, and the callers who take an interest in it.
type round struct {
	*tourist
	train, date, from, to, class string
	seat, layout                 string // of that class
	clerk, operator              string // keys
}

func (t *tourist) newRound(train *dictionary.Train) *round {
	class := timetable.MainClass(train)
	var longest timetable.Ride
	for _, ride := range timetable.Rides(train, class) {
		if ride.To-ride.From > longest.To-longest.From {
			longest = ride
		}
	}
	name := train.Consist.Classes[class].Name
	car := train.Consist.Cars[slices.IndexFunc(train.Consist.Cars, func(car dictionary.Car) bool { return car.Class == name })]
	return &round{
		tourist: t, train: train.Name, date: t.Date.String(), from: train.Calls[longest.From].Station, to: train.Calls[longest.To].Station,
		class: name, layout: car.Layout, seat: string(train.Consist.Classes[class].Places[0].ID),
		clerk: t.addKey("window"), operator: t.addKey("operator"),
	}
}

func (t *tourist) requests(train *dictionary.Train) {
	r := t.newRound(train)
	r.search()
	r.buyOnline()
	r.buyAtWindow()
	r.serveAtDesk()
	r.bookGroup()
	r.movePrices()
	r.keepAccount()
	r.administer()
	r.readBooks()
	r.replan(train)
	r.operate()
}

func merged[M ~map[string]V, V any](a, b M) M {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return both
}

func newDocument() object { return object{"id_type": "passport", "id_number": rand.Text()[:12]} }

func named(document object) object { return merged(document, object{"name": "张三"}) }

func (r *round) tickets(document object) object {
	return object{"tickets": []object{merged(r.unnamedTicket(), object{"passenger": named(document)})}}
}

func (r *round) unnamedTicket() object {
	return object{"train": r.train, "date": r.date, "from": r.from, "to": r.to, "class": r.class}
}

func (r *round) order(token string, document object) answer {
	return r.call("order", token, nil, r.tickets(document))
}

func (r *round) search() {
	ride, run := with{"date": r.date, "from": r.from, "to": r.to}, with{"train": r.train, "date": r.date}
	for _, id := range []string{"health", "ready", "railway", "logo", "stationSpellings", "gtfsFeed", "tripUpdates"} {
		r.call(id, "", nil, nil)
	}
	r.call("stations", "", with{"q": string([]rune(r.from)[0])}, nil)
	for _, id := range []string{"availability", "availableDates", "transfers"} {
		r.call(id, "", merged(ride, with{"city": "true"}), nil)
	}
	r.call("timetable", "", run, nil)
	r.call("seats", "", merged(ride, run), nil)
	r.call("remaining", r.clerk, run, nil)
}

func (r *round) buyOnline() {
	const another = "another long password"
	login := object{"username": rand.Text(), "password": password}
	r.call("register", "", nil, login)
	r.call("signOut", r.call("signIn", "", nil, login).Token, nil, nil)
	me := r.call("signIn", "", nil, login).Token
	r.call("updateAccount", me, nil, object{"language": "en"})
	saved := with{"id": r.call("addPassenger", me, nil, named(newDocument())).ID}
	r.call("updatePassenger", me, saved, named(newDocument()))

	r.call("quoteOrder", me, nil, r.tickets(newDocument()))
	order := r.order(me, newDocument())
	payment := with{"id": r.call("pay", me, with{"id": order.ID}, object{"method": "sandbox"}).ID}
	r.call("sandboxPage", "", payment, nil)
	r.call("sandboxPay", "", payment, nil)
	r.call("getTicket", me, with{"id": order.ticket()}, nil)
	r.call("getOrder", me, with{"id": order.ID}, nil)
	waiting := object{
		"from": r.from, "to": r.to, "passengers": []object{named(newDocument())}, "choices": []object{{"train": r.train, "date": r.date, "class": r.class}},
	}
	r.call("quoteWait", me, nil, waiting)
	wait := with{"id": r.call("wait", me, nil, waiting).ID}
	r.call("getWait", me, wait, nil)
	r.call("cancelOrder", me, wait, nil)
	for _, id := range []string{"whoAmI", "getAccount", "listPassengers", "exportAccount"} {
		r.call(id, me, nil, nil)
	}
	r.call("removePassenger", me, saved, nil)
	r.call("changePassword", me, nil, object{"password": password, "new_password": another})
	r.refused("startReset", "", nil, object{"username": login["username"]})
	r.refused("finishReset", "", nil, object{"token": "none", "new_password": password})
	r.refused("paymentCallback", "", with{"method": "sandbox"}, object{})

	// Cash that is refunded online is owed, and once it is paid the account can go.
	login["username"] = rand.Text()
	r.call("register", "", nil, login)
	me = r.call("signIn", "", nil, login).Token
	order = r.order(me, newDocument())
	r.call("pay", r.clerk, with{"id": order.ID}, object{"method": "cash"})
	r.call("quoteRefund", me, with{"id": order.ticket()}, nil)
	r.call("refund", me, with{"id": order.ticket()}, nil)
	r.call("listOwed", r.clerk, nil, nil)
	r.call("payOut", r.clerk, with{"id": order.ID}, nil)
	r.call("eraseAccount", me, nil, object{"password": password})
}

func (r *round) buy(document object) answer {
	order := r.order(r.clerk, document)
	r.call("pay", r.clerk, with{"id": order.ID}, object{"method": "cash"})
	return order
}

func (r *round) buyAtWindow() {
	r.call("voidSale", r.clerk, with{"id": r.buy(newDocument()).ID}, nil)
	document := newDocument()
	ticket := r.buy(document).ticket()
	r.call("lookUp", r.clerk, nil, document)
	printing := merged(document, object{"ticket": ticket})
	r.call("verify", r.clerk, nil, object{"code": r.call("collect", r.clerk, nil, printing).Code})
	r.call("failPrint", r.clerk, nil, printing)
	r.call("findTickets", r.clerk, nil, document)
	for _, id := range []string{"quoteChange", "change"} {
		r.call(id, r.clerk, with{"id": ticket}, object{"train": r.train, "date": r.date})
	}
	r.call("listOrders", r.Window, nil, nil)
	r.call("getShift", r.clerk, nil, nil)
	r.call("closeShift", r.clerk, nil, nil)
}

func (r *round) operate() {
	run, train := with{"date": r.date, "train": r.train}, with{"train": r.train}
	r.call("listRuns", r.operator, with{"date": r.date}, nil)
	for _, id := range []string{
		"getRun", "chartRun", "passengerList", "passengerListCSV", "runLoad", "runLoadCSV",
		"runRefusals", "runRefusalsCSV", "stopRun", "resumeRun",
	} {
		r.call(id, r.operator, run, nil)
	}
	r.call("blockSeat", r.operator, run, object{"seat": r.seat})
	r.call("unblockSeat", r.operator, run, object{"seat": r.seat})
	r.call("addCar", r.operator, run, object{"car": 99, "class": r.class, "places": 50, "layout": r.layout})
	r.call("setQuotas", r.operator, train, object{"quotas": []object{{"class": r.class, "places": 5, "channel": "phone"}}})
	r.call("addQuota", r.operator, train, object{"class": r.class, "places": 5, "channel": "agency"})
	r.call("getQuotas", r.operator, train, nil)
	r.call("retimeRun", r.operator, run, object{"minutes": 5})
	r.call("cancelRun", r.operator, run, nil)

	r.call("listDictionaries", r.operator, nil, nil)
	r.call("importDictionary", r.operator, nil, r.call("exportDictionary", r.operator, with{"version": "0"}, nil).raw)
	r.call("getRollover", r.operator, nil, nil)
	r.call("startRollover", r.operator, nil, nil)
}
