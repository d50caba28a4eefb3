package v1

import (
	"bytes"
	"html/template"
	"net/http"

	"railpool/api"

	"railpool/internal/office/cashier"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/sandbox"
)

// sandboxPage stands in for a gateway's own page, so it is no part of railpool's pages.
var sandboxPage = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sandbox payment</title><link rel="stylesheet" href="/assets/app.css"><link rel="icon" href="data:,">
<main class="sandbox"><h1><span lang="zh">沙盒支付</span> Sandbox payment</h1>
<p><span lang="zh">不会产生真实扣款。</span> No real money moves.</p>
<p>{{.Subject}}</p><p class="amount">{{.Amount.Format .Currency}} {{.Currency}}</p>
{{if eq .State "pending"}}<form method="post"><button><span lang="zh">支付</span> Pay</button></form>{{else}}<p role="status">This payment is {{.State}}.</p>{{end}}
<p><a href="{{.ReturnURL}}"><span lang="zh">返回订单</span> Back to the order</a></p></main>
`))

type chargePath struct {
	ID string `path:"id" maxLength:"64"`
}

type redirect struct {
	Location string `header:"Location"`
}

// RegisterSandbox adds the payment page of the sandbox gateway.
func RegisterSandbox(server *api.Server, gateway *sandbox.Gateway, till *cashier.Desk) {
	api.RouteFull(server, api.Endpoint{ID: "sandboxPage", Route: "GET /sandbox/pay/{id}", Tag: "sandbox", Summary: "Show the sandbox's payment page"},
		func(c *api.Call, in *chargePath) (*text, error) {
			charge, state, err := gateway.Charge(c, in.ID)
			if err != nil {
				return nil, err
			}
			var page bytes.Buffer
			err = sandboxPage.Execute(&page, struct {
				payment.Charge
				State payment.State
			}{charge, state})
			return &text{"text/html; charset=utf-8", page.Bytes()}, err
		})

	api.RouteFull(server, api.Endpoint{ID: "sandboxPay", Route: "POST /sandbox/pay/{id}", Tag: "sandbox", Summary: "Pay with sandbox money", Raw: true, Status: http.StatusSeeOther},
		func(c *api.Call, in *chargePath) (*redirect, error) {
			charge, _, err := gateway.Charge(c, in.ID)
			if err != nil {
				return nil, err
			}
			outcome, err := gateway.Pay(c, in.ID)
			if err != nil {
				return nil, err
			}
			return &redirect{charge.ReturnURL}, till.Settle(c, gateways.Sandbox, outcome)
		})
}
