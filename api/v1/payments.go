package v1

import (
	"net/http"
	"slices"

	"railpool/api"
	"railpool/internal/kit/fault"
	"railpool/internal/outside/payment"
	"railpool/internal/people/account"
	"railpool/internal/rail/money"
)

type paymentRequest struct {
	Method string `json:"method" example:"cash" doc:"cash or card at a window, account for an agency, or the name of a gateway"`
	Device string `json:"device,omitempty" enum:"desktop,mobile" doc:"What the buyer pays on, which chooses the gateway's page; desktop by default"`
}

type payingView struct {
	PaymentView
	Order *orderView `json:"order"`
}

// PayoutView is what a window hands over.
type PayoutView struct {
	Cash     money.Amount `json:"cash"`
	Card     money.Amount `json:"card"`
	Currency string       `json:"currency"`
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

func (s *Sales) registerPayments() {
	api.Route(s.Server, api.Endpoint{
		ID: "pay", Route: "POST /v1/orders/{id}/payments", Tag: "payments", Summary: "Pay at a window or on account, or learn where to pay online",
		Needs: account.Pay, Status: http.StatusCreated, SelfChecked: true,
	}, func(c *api.Call, in *struct {
		OrderPath
		Keyed
		Body paymentRequest
	}) (*payingView, error) {
		if !slices.Contains([]string{"", "desktop", "mobile"}, in.Body.Device) {
			return nil, fault.Field("device", "must be desktop or mobile")
		}
		p, err := s.Cashier.Pay(c, request(c, in.Keyed), in.ID, in.Body.Method, payment.Payer{Mobile: in.Body.Device == "mobile", IP: c.HTTP.ClientIP()})
		if err != nil {
			return nil, err
		}
		survey := s.Office.Fresh(c.Caller)
		if p.Repeat {
			survey, err = s.Office.Survey(c, c.Caller, p.Order)
		}
		return &payingView{s.viewPayment(p.Payment), s.viewOrder(survey, p.Order)}, err
	})

	// A gateway has few addresses and repeats what is refused, so flood control would only delay passengers' tickets.
	api.RouteFull(s.Server, api.Endpoint{
		ID: "paymentCallback", Route: "POST /v1/payments/{method}/callback", Tag: "payments", Summary: "Take a gateway's signed report",
		Raw: true, Foreign: true, Unlimited: true, MaxBody: 256 << 10,
	}, func(c *api.Call, in *struct {
		Method  string `path:"method"`
		RawBody []byte
	}) (*text, error) {
		acknowledgement, err := s.Cashier.Callback(c, in.Method, c.HTTP.Request.Header, in.RawBody)
		return &text{"text/plain; charset=utf-8", []byte(acknowledgement)}, err
	})

	api.Route(s.Server, api.Endpoint{ID: "voidSale", Route: "POST /v1/orders/{id}/void", Tag: "window", Summary: "Undo this window's own recent sale, with no fee", Needs: account.Serve},
		func(c *api.Call, in *keyedOrder) (refundTermsView, error) {
			return refundTerms(s.Cashier.Void(c, request(c, in.Keyed), in.ID))
		})

	api.Route(s.Server, api.Endpoint{ID: "payOut", Route: "POST /v1/orders/{id}/payout", Tag: "window", Summary: "Hand over the cash and card refunds that an order is owed", Needs: account.Serve},
		func(c *api.Call, in *struct {
			OrderPath
			Keyed
			Body *refundRequest
		}) (PayoutView, error) {
			payout, err := s.Cashier.PayOut(c, request(c, in.Keyed), in.ID, in.Body.read())
			return PayoutView(payout), err
		})
}
