package v1

import (
	"context"
	"net/http"
	"strings"
	"time"

	"railpool/api"

	"railpool/internal/office"
	"railpool/internal/office/cashier"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

// TroubleView is what every view of a stuck task shows.
type TroubleView struct {
	ID          string    `json:"id"`
	Attempts    int       `json:"attempts"`
	LastError   string    `json:"last_error"`
	Since       time.Time `json:"since"`
	NextAttempt time.Time `json:"next_attempt,omitzero" doc:"Absent if it waits for the operator"`
}

type stuckRefundView struct {
	TroubleView
	Order    ticket.OrderID `json:"order"`
	Method   string         `json:"method"`
	Amount   money.Amount   `json:"amount"`
	Currency string         `json:"currency"`
}

type stuckRefundsView struct {
	Refunds []stuckRefundView `json:"refunds"`
	Next    string            `json:"next,omitempty" doc:"Absent on the last page"`
}

type stuckNoticeView struct {
	TroubleView
	Channel string       `json:"channel" enum:"mail,webhook,board,agency"`
	Event   notice.Event `json:"event"`
	Order   string       `json:"order,omitempty"`
}

type stuckNoticesView struct {
	Notices []stuckNoticeView `json:"notices"`
	Next    string            `json:"next,omitempty" doc:"Absent on the last page"`
}

type owedView struct {
	Order ticket.OrderID `json:"order"`
	PayoutView
}

type owedListView struct {
	Owed []owedView `json:"owed"`
	Next string     `json:"next,omitempty" doc:"Absent on the last page"`
}

type taskPath struct {
	ID string `path:"id" maxLength:"200"`
}

func (s *Operations) viewTrouble(t outbox.Trouble) TroubleView {
	return TroubleView{t.ID, t.Attempts, t.LastError, s.Local(t.Since), s.Local(t.Next)}
}

func (s *Operations) registerBooks() {

	api.Route(s.Server, api.Endpoint{ID: "listOwed", Route: "GET /v1/refunds/owed", Tag: "books", Summary: "List the orders with cash or card refunds to collect at a window", Needs: account.Look},
		func(c *api.Call, in *Paged) (owedListView, error) {
			orders, next, err := s.Orders.Owed(c, in.After, in.Limit)
			return owedListView{each(orders, func(o *orderpool.Order) owedView { return owedView{o.ID, PayoutView(cashier.Owed(o))} }), next}, err
		})

	api.Route(s.Server, api.Endpoint{ID: "listStuckRefunds", Route: "GET /v1/refunds/stuck", Tag: "books", Summary: "List the refunds that a gateway refuses or keeps failing", Needs: account.ReadBooks},
		func(c *api.Call, in *Paged) (stuckRefundsView, error) {
			tasks, next, err := outbox.Stuck[office.RefundTask](c, s.Outbox, office.RefundKind, in.After, in.Limit)
			return stuckRefundsView{each(tasks, func(t outbox.StuckTask[office.RefundTask]) stuckRefundView {
				return stuckRefundView{s.viewTrouble(t.Trouble), t.Payload.Order, t.Payload.Method, t.Payload.Refund.Amount, t.Payload.Refund.Currency}
			}), next}, err
		})

	api.RouteEmpty(s.Server, api.Endpoint{
		ID: "retryRefund", Route: "POST /v1/refunds/{id}/retry", Tag: "books", Summary: "Send a stuck refund again now", Needs: account.KeepBooks, Status: http.StatusAccepted,
	}, func(c *api.Call, in *taskPath) error { return s.onTask(c, journal.TaskRetried, in.ID, s.Outbox.Retry) })

	api.RouteEmpty(s.Server, api.Endpoint{
		ID: "refundInCash", Route: "POST /v1/refunds/{id}/cash", Tag: "books", Summary: "Have a window pay a refund that its gateway has refused", Needs: account.KeepBooks,
	}, func(c *api.Call, in *taskPath) error { return s.Cashier.RefundInCash(c, in.ID) })

	api.Route(s.Server, api.Endpoint{ID: "listStuckNotices", Route: "GET /v1/notices/stuck", Tag: "books", Summary: "List the notices that are refused or keep failing", Needs: account.ReadBooks},
		func(c *api.Call, in *Paged) (stuckNoticesView, error) {
			tasks, next, err := outbox.Stuck[notice.Notice](c, s.Outbox, notice.Kind, in.After, in.Limit)
			return stuckNoticesView{each(tasks, func(t outbox.StuckTask[notice.Notice]) stuckNoticeView {
				return stuckNoticeView{s.viewTrouble(t.Trouble), strings.TrimPrefix(t.Kind, notice.Kind), t.Payload.Event, t.Payload.Order}
			}), next}, err
		})

	api.RouteEmpty(s.Server, api.Endpoint{
		ID: "retryNotice", Route: "POST /v1/notices/{id}/retry", Tag: "books", Summary: "Send a stuck notice again now", Needs: account.KeepBooks, Status: http.StatusAccepted,
	}, func(c *api.Call, in *taskPath) error { return s.onTask(c, journal.TaskRetried, in.ID, s.Outbox.Retry) })

	api.RouteEmpty(s.Server, api.Endpoint{ID: "discardNotice", Route: "DELETE /v1/notices/{id}", Tag: "books", Summary: "Give up on a stuck notice", Needs: account.KeepBooks},
		func(c *api.Call, in *taskPath) error {
			return s.onTask(c, journal.TaskDiscarded, in.ID, s.Outbox.Discard)
		})
}

func (s *Operations) onTask(c *api.Call, action journal.Action, id string, do func(context.Context, string) error) error {
	return s.Journal.With(c, journal.Entry{Action: action, Detail: id}, func(ctx context.Context) error { return do(ctx, id) })
}
