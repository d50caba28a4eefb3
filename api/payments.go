package api

import (
	"net/http"

	"railpool/internal/booking"
)

type paymentRequest struct {
	Method string `json:"method" example:"cash" doc:"cash or card at a window, or the name of a gateway"`
}

type payingView struct {
	PaymentView
	Order *orderView `json:"order"`
}

type keyedOrder struct {
	OrderPath
	Keyed
}

// text is an answer that is not JSON.
type text struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

func (s *Server) registerPayments() {
	route(s, endpoint{
		id: "pay", route: "POST /v1/orders/{id}/payments", tag: "payments", summary: "Pay at a window, or learn where to pay online",
		roles: payers, status: http.StatusCreated, selfChecked: true,
	}, func(c *call, in *struct {
		OrderPath
		Keyed
		Body paymentRequest
	}) (*payingView, error) {
		order, payment, err := s.Office.Pay(c, c.request(in.Keyed), in.ID, in.Body.Method)
		if err != nil {
			return nil, err
		}
		return &payingView{viewPayment(payment), s.viewOrder(order)}, nil
	})

	// A gateway has few addresses and repeats what is refused, so flood control would only delay passengers' tickets.
	routeFull(s, endpoint{
		id: "paymentCallback", route: "POST /v1/payments/{method}/callback", tag: "payments", summary: "Take a gateway's signed report",
		raw: true, foreign: true, unlimited: true, maxBody: 256 << 10,
	}, func(c *call, in *struct {
		Method  string `path:"method"`
		RawBody []byte
	}) (*text, error) {
		acknowledgement, err := s.Office.Callback(c, in.Method, c.http.Request.Header, in.RawBody)
		return &text{"text/plain; charset=utf-8", []byte(acknowledgement)}, err
	})

	route(s, endpoint{id: "voidSale", route: "POST /v1/orders/{id}/void", tag: "window", summary: "Undo this window's own recent sale, with no fee", roles: windows},
		func(c *call, in *keyedOrder) (booking.RefundTerms, error) {
			return s.Office.Void(c, c.request(in.Keyed), in.ID)
		})

	route(s, endpoint{id: "payOut", route: "POST /v1/orders/{id}/payout", tag: "window", summary: "Hand over the cash and card refunds that an order is owed", roles: windows},
		func(c *call, in *keyedOrder) (booking.Payout, error) {
			return s.Office.PayOut(c, c.request(in.Keyed), in.ID)
		})
}
