package rights_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rights"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
)

var noon = time.Date(2027, time.March, 20, 12, 0, 0, 0, time.UTC)

func at(minutes int) ticket.Moment {
	return ticket.Moment{Time: noon.Add(time.Duration(minutes) * time.Minute)}
}

// ride is a ticket that was sold to leave some minutes after noon and take an hour, and now runs late.
func ride(from, to string, leaves, late int) rights.Ticket {
	d := &ticket.Details{Run: inventory.RunID(from), From: from, To: to, Departs: at(leaves), Arrives: at(leaves + 60)}
	d.Was, d.Departs, d.Arrives = new(d.Promise()), at(leaves+late), at(leaves+60+late)
	return rights.Ticket{Details: d, Right: &rights.Right{}}
}

func TestAssess(t *testing.T) {
	givenUp := ride("A", "B", 0, 0)
	givenUp.GivenUp = true
	type causes = []rights.Cause
	for name, c := range map[string]struct {
		now     int
		tickets []rights.Ticket
		want    causes
	}{
		"a little late":                   {-60, []rights.Ticket{ride("A", "B", 0, 29)}, causes{""}},
		"late":                            {-60, []rights.Ticket{ride("A", "B", 0, 30)}, causes{rights.Delayed}},
		"late only once under way":        {31, []rights.Ticket{ride("A", "B", 0, 30)}, causes{""}},
		"early":                           {-60, []rights.Ticket{ride("A", "B", 0, -1)}, causes{rights.BroughtForward}},
		"a connection with time to spare": {-60, []rights.Ticket{ride("A", "B", 0, 10), ride("B", "C", 100, 0)}, causes{"", ""}},
		"a broken connection":             {-60, []rights.Ticket{ride("A", "B", 0, 11), ride("B", "C", 100, 0)}, causes{rights.Connection, rights.Connection}},
		"one that breaks under way":       {20, []rights.Ticket{ride("A", "B", 0, 11), ride("B", "C", 100, 0)}, causes{"", rights.Connection}},
		"one that was sold tight":         {-60, []rights.Ticket{ride("A", "B", 0, 5), ride("B", "C", 70, 5)}, causes{"", ""}},
		"all trains of a journey":         {-60, []rights.Ticket{givenUp, ride("B", "C", 100, 0), ride("C", "D", 200, 0)}, causes{"", rights.Connection, rights.Connection}},
		"the way back":                    {-60, []rights.Ticket{givenUp, ride("B", "A", 100, 0)}, causes{"", ""}},
		"two days later":                  {-60, []rights.Ticket{givenUp, ride("B", "C", 2880, 0)}, causes{"", ""}},
	} {
		rights.Network{Rules: new(rules.Default())}.Assess(c.tickets, at(c.now).Time)
		var got causes
		for _, t := range c.tickets {
			got = append(got, t.Right.Cause)
		}
		require.Equal(t, c.want, got, name)
	}
}
