package v1

import (
	"railpool/api"
	"railpool/api/v1/report"
	"railpool/internal/people/account"
)

type journalView struct {
	Entries []report.Deed `json:"entries"`
	Next    string        `json:"next,omitempty" doc:"Absent on the last page"`
}

type receiptsView struct {
	Receipts []report.Receipt `json:"receipts" doc:"Oldest first"`
	Next     string           `json:"next,omitempty" doc:"Absent on the last page"`
}

// maxReceipts is more than an order can have.
const maxReceipts = 1000

// page reads one page of a list, if that could be opened.
func page[V any](c *api.Call, p Paged, list *report.List[V], err error) ([]V, string, error) {
	if err != nil {
		return nil, "", err
	}
	return list.Page(c, p.After, p.Limit)
}

func (s *Operations) registerRecords() {
	e := reading("journal", "/v1/journal", "List who did what, newest first", account.ReadBooks)
	api.Route(s.Server, e, func(c *api.Call, in *struct {
		report.JournalQuery
		Paged
	}) (journalView, error) {
		list, err := s.Reports.Deeds(c, in.JournalQuery)
		entries, next, err := page(c, in.Paged, list, err)
		return journalView{entries, next}, err
	})
	routeList(s.Server, e, func(c *api.Call, in *report.JournalQuery) (*report.List[report.Deed], error) {
		return s.Reports.Deeds(c, *in)
	})

	e = reading("listReceipts", "/v1/receipts", "List some days' receipts, or an order's", account.ReadBooks)
	api.Route(s.Server, e, func(c *api.Call, in *struct {
		report.ReceiptQuery
		Paged
	}) (receiptsView, error) {
		list, err := s.Reports.Receipts(c, in.ReceiptQuery)
		receipts, next, err := page(c, in.Paged, list, err)
		return receiptsView{receipts, next}, err
	})
	routeList(s.Server, e, func(c *api.Call, in *report.ReceiptQuery) (*report.List[report.Receipt], error) {
		return s.Reports.Receipts(c, *in)
	})
}

func (s *Sales) registerOrderRecords() {
	api.Route(s.Server, atDesk("history", "GET /v1/orders/{id}/history", "List what has been done to an order, and by whom, oldest first", account.Serve), func(c *api.Call, in *struct {
		OrderPath
		Paged
	}) (journalView, error) {
		order, err := s.Office.Find(c, c.Caller, in.ID)
		if err != nil {
			return journalView{}, err
		}
		entries, next, err := s.Reports.History(order).Page(c, in.After, in.Limit)
		return journalView{entries, next}, err
	})

	api.Route(s.Server, api.Endpoint{ID: "receipts", Route: "GET /v1/orders/{id}/receipts", Tag: "payments", Summary: "List an order's receipts", Needs: account.Pay},
		func(c *api.Call, in *OrderPath) (receiptsView, error) {
			order, err := s.Office.Find(c, c.Caller, in.ID)
			if err != nil {
				return receiptsView{}, err
			}
			list, err := s.Reports.ReceiptsOf(c, order)
			receipts, _, err := page(c, Paged{Limit: maxReceipts}, list, err)
			return receiptsView{Receipts: receipts}, err
		})
}
