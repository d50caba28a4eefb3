package fares_test

import (
	"fmt"
	"strings"
	"testing"

	"railpool/dictionary/dictionarytest"
	rw "railpool/internal/e2e/railway"
)

func TestMain(m *testing.M) { rw.Main(m) }

// thereAndBack has G1011 from 武汉 to 深圳北 and G1012 back in the evening, for ¥538 each way.
func thereAndBack(seats int) dictionarytest.Files {
	files := rw.Line(rw.Seats(seats))
	files["trains.csv"] += "G1012,set,line," + rw.D + "," + rw.NextDay + "\n"
	files["stops.csv"] += "G1012,深圳北,,18:00,0\nG1012,武汉,22:45,,538\n"
	return files
}

func setRules(r *rw.Railway, rules ...rw.JSON) {
	r.Operator.Put("/v1/prices", rw.JSON{"rules": append([]rw.JSON{}, rules...)}).Is(200)
}

// parts returns a ticket's breakdown as text.
func parts(t rw.Ticket) string { return fmt.Sprint(t.Breakdown) }

// refusal returns the field and the reason for which an order is bad input.
func refusal(c *rw.Caller, rides ...rw.Ride) string {
	problem := c.Post("/v1/orders", rw.Tickets(rides...)).Refused(422, "invalid")
	return strings.TrimSpace(problem.Field + " " + problem.Reason)
}
