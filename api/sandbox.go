package api

import (
	"bytes"
	"html/template"
	"net/http"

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

func (s *Server) registerSandbox() {
	if s.Office == nil {
		return
	}
	gateway, on := s.Office.Gateways[gateways.Sandbox].(*sandbox.Gateway)
	if !on {
		return
	}
	routeFull(s, endpoint{id: "sandboxPage", route: "GET /sandbox/pay/{id}", tag: "sandbox", summary: "Show the sandbox's payment page"},
		func(c *call, in *chargePath) (*text, error) {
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

	routeFull(s, endpoint{id: "sandboxPay", route: "POST /sandbox/pay/{id}", tag: "sandbox", summary: "Pay with sandbox money", raw: true, status: http.StatusSeeOther},
		func(c *call, in *chargePath) (*redirect, error) {
			charge, _, err := gateway.Charge(c, in.ID)
			if err != nil {
				return nil, err
			}
			outcome, err := gateway.Pay(c, in.ID)
			if err != nil {
				return nil, err
			}
			return &redirect{charge.ReturnURL}, s.Office.Settle(c, gateways.Sandbox, outcome)
		})
}
