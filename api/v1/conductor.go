package v1

import (
	"slices"
	"time"

	"railpool/api"
	"railpool/api/v1/report"
	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/office/boarding"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/pickuppool"
)

type manifestView struct {
	Run      inventory.RunID  `json:"run"`
	Train    string           `json:"train"`
	Date     dictionary.Date  `json:"date" doc:"The day on which the run starts"`
	At       time.Time        `json:"at" doc:"When the list was made"`
	Salt     string           `json:"salt"`
	Currency string           `json:"currency"`
	Classes  []string         `json:"classes"`
	Calls    []manifestCall   `json:"calls"`
	Tickets  []manifestTicket `json:"tickets" doc:"Those that are good for travel"`
}

type manifestCall struct {
	Station string    `json:"station"`
	Arrives time.Time `json:"arrives"`
	Departs time.Time `json:"departs"`
	Closed  bool      `json:"closed,omitempty"`
}

type manifestTicket struct {
	ID         ticket.ID         `json:"id"`
	Name       string            `json:"name"`
	Seat       dictionary.SeatID `json:"seat" doc:"Empty for a lap child"`
	Level      string            `json:"level,omitempty"`
	Class      string            `json:"class"`
	From       int               `json:"from" doc:"Indexes calls"`
	To         int               `json:"to" doc:"Indexes calls"`
	Fare       rules.FareType    `json:"fare" example:"adult"`
	Proof      bool              `json:"check_proof,omitempty"`
	Access     dictionary.Access `json:"access,omitempty" enum:"wheelchair,companion" doc:"For whom its place is meant"`
	Assistance ticket.Assistance `json:"assistance,omitempty" enum:"wheelchair,mobility,sight,hearing,other" doc:"The help that the passenger wants"`
	Boarding   report.Boarding   `json:"boarding,omitempty" enum:"boarded,alighted,no_show"`
	Checked    bool              `json:"checked,omitempty" doc:"A conductor has seen it"`
	CodeHash   string            `json:"code_hash" doc:"The first 16 hexadecimal digits of the SHA-256 of the salt and its code"`
	HolderHash string            `json:"holder_hash" doc:"The first 6 of that of the salt and its ID number, which thousands of other numbers share"`
}

func viewManifest(m *boarding.Manifest, now time.Time) *manifestView {
	run := m.Run
	v := &manifestView{Run: run.ID, Train: run.Train.Name, Date: run.Start, At: now.Truncate(time.Second), Salt: m.Salt, Currency: run.Currency}
	v.Classes = each(run.Train.Consist.Classes, func(c dictionary.Class) string { return c.Name })
	for i, call := range run.Train.Calls {
		v.Calls = append(v.Calls, manifestCall{call.Station, run.Arrives(i), run.Departs(i), slices.Contains(run.Closed, i)})
	}
	v.Tickets = each(m.Tickets, func(t boarding.Listed) manifestTicket {
		return manifestTicket{
			ID: t.ID, Name: t.Passenger.Name, Seat: t.Seat, Level: t.Level, Class: t.Class, From: t.FromCall, To: t.ToCall, Fare: t.Fare, Proof: t.Proof(),
			Access: run.Access(t.Seat), Assistance: t.Assistance,
			Boarding: report.BoardingOf(t.Ticket, run.Checked, now), Checked: t.LastScan(pickuppool.Check) != nil, CodeHash: t.CodeHash, HolderHash: t.HolderHash,
		}
	})
	return v
}

type lateScan struct {
	Ticket ticket.ID `json:"ticket" maxLength:"64"`
	At     time.Time `json:"at"`
}

type lateScans struct {
	Scans []lateScan `json:"scans" maxItems:"500"`
}

type syncedView struct {
	Ticket   ticket.ID           `json:"ticket"`
	Conflict pickuppool.Conflict `json:"conflict,omitempty" enum:"used_twice,not_valid"`
	OtherAt  time.Time           `json:"other_at,omitzero" doc:"When else it was used"`
	OtherIn  string              `json:"other_in,omitempty" doc:"The name of that gate or conductor"`
}

type syncedScans struct {
	Scans []syncedView `json:"scans" doc:"In the order of the request"`
}

// OnBoard is the part of a request that pays a conductor.
type OnBoard struct {
	Method        string        `json:"method" enum:"cash,card"`
	ExpectedTotal *money.Amount `json:"expected_total,omitempty" doc:"Refuse with price_changed if anything else is due"`
}

// Quoting is embedded in the input of each request that pays a conductor.
type Quoting struct {
	Keyed
	DryRun bool `query:"dry_run" doc:"Give the sum, and sell nothing"`
}

func (b OnBoard) payment(q Quoting) boarding.Payment {
	return boarding.Payment{Method: b.Method, Expected: office.Expected{Total: shown(b.ExpectedTotal)}, DryRun: q.DryRun}
}

type saleOnBoard struct {
	From      string         `json:"from" maxLength:"200" doc:"It may have been passed"`
	To        string         `json:"to" maxLength:"200"`
	Class     string         `json:"class" maxLength:"200"`
	Passenger Passenger      `json:"passenger"`
	Fare      rules.FareType `json:"fare,omitempty" example:"adult"`
	OnBoard
}

type extension struct {
	To    string `json:"to,omitempty" maxLength:"200" doc:"A later call; by default the ticket's own"`
	Class string `json:"class,omitempty" maxLength:"200" doc:"A better class; by default the ticket's own"`
	OnBoard
}

type soldView struct {
	Due      money.Amount `json:"due"`
	Currency string       `json:"currency"`
	Ticket   RideView     `json:"ticket" doc:"As it then stands. The quote of a sale has no id"`
}

func viewSold(s boarding.Sold, err error) (soldView, error) {
	return soldView{s.Due, s.Currency, viewRide(s.Ticket, &s.Details)}, err
}

// conducted returns the open run that a path names.
func (s *Sales) conducted(path RunPath) (*inventory.Run, error) {
	start, err := s.searchDate(path.Date)
	if err != nil {
		return nil, err
	}
	return s.Remaining.Numbered(path.Train, start)
}

func (s *Sales) registerConductor() {
	endpoint := func(id, route, summary string) api.Endpoint {
		return api.Endpoint{ID: id, Route: route, Tag: "boarding", Summary: summary, Needs: account.Conduct}
	}
	api.Route(s.Server, endpoint("manifest", "GET /v1/runs/{date}/{train}/manifest", "List who is to be on a run, to check tickets with no signal"), s.manifest)
	api.Route(s.Server, endpoint("syncScans", "POST /v1/runs/{date}/{train}/scans", "Send the checks that were made with no signal, and learn of conflicts"), s.syncScans)
	api.Route(s.Server, endpoint("sellOnBoard", "POST /v1/runs/{date}/{train}/sales", "Sell a ride on board, and take its fare"), s.sellOnBoard)
	api.Route(s.Server, endpoint("extend", "POST /v1/tickets/{id}/extend", "Extend or upgrade a ticket on board, and take the difference"),
		func(c *api.Call, in *struct {
			TicketPath
			Quoting
			Body extension
		}) (soldView, error) {
			e := boarding.Extension{To: in.Body.To, Class: in.Body.Class}
			return viewSold(s.Boarding.Extend(c, request(c, in.Keyed), in.ID, e, in.Body.payment(in.Quoting)))
		})
}

func (s *Sales) manifest(c *api.Call, in *RunPath) (*manifestView, error) {
	run, err := s.conducted(*in)
	if err != nil {
		return nil, err
	}
	m, err := s.Boarding.Manifest(c, run)
	if err != nil {
		return nil, err
	}
	return viewManifest(m, s.Clock()), s.Helpdesk.Listed(c, c.Caller, m.Run.ID)
}

// syncScans takes the train's own name, as its run may have been retired before the conductor has a signal again.
func (s *Sales) syncScans(c *api.Call, in *struct {
	RunPath
	Body lateScans
},
) (none syncedScans, _ error) {
	start, err := dictionary.ParseDate(in.Date)
	if err != nil {
		return none, fault.Field("date", "must be a date such as 2027-03-20")
	}
	id := inventory.ID(start, in.Train)
	if run, err := s.conducted(in.RunPath); err == nil {
		id = run.ID
	}
	synced, err := s.Boarding.Sync(c, c.Caller, id, each(in.Body.Scans, func(s lateScan) boarding.LateScan { return boarding.LateScan(s) }))
	return syncedScans{each(synced, func(scan boarding.Synced) syncedView {
		v := syncedView{Ticket: scan.Ticket, Conflict: scan.Conflict}
		if scan.Other != nil {
			v.OtherAt, v.OtherIn = s.Local(scan.Other.At), scan.Other.Place
		}
		return v
	})}, err
}

func (s *Sales) sellOnBoard(c *api.Call, in *struct {
	RunPath
	Quoting
	Body saleOnBoard
},
) (soldView, error) {
	run, err := s.conducted(in.RunPath)
	if err != nil {
		return soldView{}, err
	}
	b := &in.Body
	wanted := &office.TicketRequest{Run: run.ID, From: b.From, To: b.To, Class: b.Class, Passenger: b.Passenger.read(), Fare: b.Fare}
	return viewSold(s.Boarding.Sell(c, placing(c, in.Keyed, run.ID, b), wanted, b.payment(in.Quoting)))
}
