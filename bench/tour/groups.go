package tour

import (
	"fmt"
	"slices"
)

// bookGroup holds three places for a group, drops one, and names the others from a pasted list. One of them asks for help.
func (r *round) bookGroup() {
	order := r.call("order", r.clerk, nil, object{"group": object{"name": "A school"}, "tickets": slices.Repeat([]object{r.unnamedTicket()}, 3)})
	if r.err != nil {
		return
	}
	r.call("dropTicket", r.clerk, with{"id": order.Tickets[2].ID}, nil)
	members, list := []object{named(newDocument()), named(newDocument())}, []byte("name,id_type,id_number\n")
	for _, m := range members {
		list = fmt.Appendf(list, "%s,%s,%s\n", m["name"], m["id_type"], m["id_number"])
	}
	r.call("readRoster", r.clerk, nil, list)
	r.call("nameGroup", r.clerk, with{"id": order.ID}, object{"passengers": members})
	r.call("assist", r.clerk, with{"id": order.ticket()}, object{"assistance": "mobility"})
	r.call("cancelOrder", r.clerk, with{"id": order.ID}, nil)
}
