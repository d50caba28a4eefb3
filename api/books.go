package api

import (
	"net/http"
	"strings"
	"time"

	"railpool/internal/booking"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

var bookkeepers = []account.Role{account.Window, account.Operator}

// TroubleView is what every view of a stuck task shows.
type TroubleView struct {
	ID          string    `json:"id"`
	Attempts    int       `json:"attempts"`
	LastError   string    `json:"last_error"`
	Since       time.Time `json:"since"`
	NextAttempt time.Time `json:"next_attempt,omitzero" required:"false" doc:"Absent if it waits for the operator"`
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
	Channel string       `json:"channel" enum:"mail,webhook,board"`
	Event   notice.Event `json:"event"`
	Order   string       `json:"order,omitempty"`
}

type stuckNoticesView struct {
	Notices []stuckNoticeView `json:"notices"`
	Next    string            `json:"next,omitempty" doc:"Absent on the last page"`
}

type owedView struct {
	Order ticket.OrderID `json:"order"`
	booking.Payout
}

type owedListView struct {
	Owed []owedView `json:"owed"`
	Next string     `json:"next,omitempty" doc:"Absent on the last page"`
}

type taskPath struct {
	ID string `path:"id" maxLength:"200"`
}

func (s *Server) viewTrouble(t outbox.Trouble) TroubleView {
	return TroubleView{t.ID, t.Attempts, t.LastError, s.local(t.Since), s.local(t.Next)}
}

func (s *Server) registerBooks() {
	s.registerShifts()

	route(s, endpoint{id: "listOwed", route: "GET /v1/refunds/owed", tag: "books", summary: "List the orders with cash or card refunds to collect at a window", roles: bookkeepers},
		func(c *call, in *Paged) (owedListView, error) {
			orders, next, err := s.Office.Orders.Owed(c, in.After, in.Limit)
			return owedListView{viewAll(orders, func(o *orderpool.Order) owedView { return owedView{o.ID, booking.Owed(o)} }), next}, err
		})

	route(s, endpoint{id: "listStuckRefunds", route: "GET /v1/refunds/stuck", tag: "books", summary: "List the refunds that a gateway refuses or keeps failing", roles: operators},
		func(c *call, in *Paged) (stuckRefundsView, error) {
			tasks, next, err := outbox.Stuck[booking.RefundTask](c, s.Office.Outbox, booking.RefundKind, in.After, in.Limit)
			return stuckRefundsView{viewAll(tasks, func(t outbox.StuckTask[booking.RefundTask]) stuckRefundView {
				return stuckRefundView{s.viewTrouble(t.Trouble), t.Payload.Order, t.Payload.Method, t.Payload.Refund.Amount, t.Payload.Refund.Currency}
			}), next}, err
		})

	routeEmpty(s, endpoint{
		id: "retryRefund", route: "POST /v1/refunds/{id}/retry", tag: "books", summary: "Send a stuck refund again now", roles: operators, status: http.StatusAccepted,
	}, func(c *call, in *taskPath) error { return s.Office.Outbox.Retry(c, in.ID) })

	routeEmpty(s, endpoint{
		id: "refundInCash", route: "POST /v1/refunds/{id}/cash", tag: "books", summary: "Have a window pay a refund that its gateway has refused", roles: operators,
	}, func(c *call, in *taskPath) error { return s.Office.RefundInCash(c, in.ID) })

	route(s, endpoint{id: "listStuckNotices", route: "GET /v1/notices/stuck", tag: "books", summary: "List the notices that are refused or keep failing", roles: operators},
		func(c *call, in *Paged) (stuckNoticesView, error) {
			tasks, next, err := outbox.Stuck[notice.Notice](c, s.Office.Outbox, notice.Kind, in.After, in.Limit)
			return stuckNoticesView{viewAll(tasks, func(t outbox.StuckTask[notice.Notice]) stuckNoticeView {
				return stuckNoticeView{s.viewTrouble(t.Trouble), strings.TrimPrefix(t.Kind, notice.Kind), t.Payload.Event, t.Payload.Order}
			}), next}, err
		})

	routeEmpty(s, endpoint{
		id: "retryNotice", route: "POST /v1/notices/{id}/retry", tag: "books", summary: "Send a stuck notice again now", roles: operators, status: http.StatusAccepted,
	}, func(c *call, in *taskPath) error { return s.Office.Outbox.Retry(c, in.ID) })

	routeEmpty(s, endpoint{id: "discardNotice", route: "DELETE /v1/notices/{id}", tag: "books", summary: "Give up on a stuck notice", roles: operators},
		func(c *call, in *taskPath) error { return s.Office.Outbox.Discard(c, in.ID) })
}
