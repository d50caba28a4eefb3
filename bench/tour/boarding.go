package tour

import (
	"errors"

	"railpool/bench/timetable"
	"railpool/dictionary"
)

// boardings makes a round of the gates on each train on which a ride can be extended.
func (t *tourist) boardings(trains []*dictionary.Train) {
	rounds := 0
	for _, train := range trains {
		if from, via, to, ok := extensible(train); ok && rounds < requestRounds {
			r := t.newRound(train)
			r.from, r.to = from, via
			r.board(to)
			rounds++
		}
	}
	if rounds == 0 {
		t.err = errors.Join(t.err, errors.New("none of the tour's trains has a ride that can be extended"))
	}
}

// extensible returns three stations, from the first of which a train's largest class is sold to both others.
func extensible(train *dictionary.Train) (from, via, to string, ok bool) {
	rides := timetable.Rides(train, timetable.MainClass(train))
	for i := 1; i < len(rides); i++ {
		if short, long := rides[i-1], rides[i]; short.From == long.From {
			return train.Calls[short.From].Station, train.Calls[short.To].Station, train.Calls[long.To].Station, true
		}
	}
	return "", "", "", false
}

// board takes one passenger through a gate, past a conductor who extends their ride, and out at the further station.
func (r *round) board(further string) {
	gate, conductor := r.addKey("gate"), r.addKey("conductor")
	run, document := with{"date": r.date, "train": r.train}, newDocument()
	ticket := with{"id": r.buy(document).ticket()}
	r.call("ticketCode", r.clerk, ticket, nil)
	r.call("board", gate, nil, merged(document, object{"station": r.from}))
	r.call("unboard", gate, ticket, nil)
	r.call("board", gate, nil, object{"station": r.from, "code": r.call("getTicket", r.clerk, ticket, nil).Code})

	listed := r.call("manifest", conductor, run, nil)
	r.call("syncScans", conductor, run, object{"scans": []object{{"ticket": ticket["id"], "at": listed.At}}})
	sale := object{"from": r.from, "to": r.to, "class": r.class, "passenger": named(newDocument()), "method": "cash"}
	r.call("sellOnBoard", conductor, run, sale)
	r.call("extend", conductor, ticket, object{"to": further, "method": "cash"})
	r.call("alight", gate, nil, merged(document, object{"station": further}))
	for _, id := range []string{"boardings", "boardingsCSV"} {
		r.call(id, r.operator, run, nil)
	}
}
