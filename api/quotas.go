package api

import (
	"railpool/internal/booking"
	"railpool/seatpool"
)

type quotasInput[B any] struct {
	TrainNumber
	Keyed
	Body B
}

func (s *Server) registerQuotas() {
	then := func(c *call, train string, err error) (booking.QuotaList, error) {
		if err != nil {
			return booking.QuotaList{}, err
		}
		return s.Office.Quotas(c, train)
	}
	route(s, endpoint{id: "getQuotas", route: "GET /v1/trains/{train}/quotas", tag: "runs", summary: "Get the places that a train keeps for channels and long rides", roles: operators},
		func(c *call, in *TrainNumber) (booking.QuotaList, error) { return s.Office.Quotas(c, in.Train) })
	route(s, endpoint{id: "setQuotas", route: "PUT /v1/trains/{train}/quotas", tag: "runs", summary: "Replace a train's quotas, on its open runs and those to come", roles: operators},
		func(c *call, in *quotasInput[booking.QuotaList]) (booking.QuotaList, error) {
			return then(c, in.Train, s.Office.SetQuotas(c, c.edit(in.Keyed, in.Body.Revision), in.Train, in.Body.Quotas))
		})
	route(s, endpoint{id: "addQuota", route: "POST /v1/trains/{train}/quotas", tag: "runs", summary: "Add one quota to whatever others a train has", roles: operators},
		func(c *call, in *quotasInput[seatpool.Quota]) (booking.QuotaList, error) {
			return then(c, in.Train, s.Office.AddQuota(c, c.edit(in.Keyed, nil), in.Train, in.Body))
		})
}
