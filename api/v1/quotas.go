package v1

import (
	"railpool/api"
	"railpool/internal/people/account"
	"railpool/internal/rail/rules"
	"railpool/seatpool"
)

type quota struct {
	Class        string        `json:"class" example:"second"`
	Places       int           `json:"places" minimum:"1"`
	Channel      rules.Channel `json:"channel,omitempty" enum:"web,window,phone,agency"`
	Agency       string        `json:"agency,omitempty" maxLength:"300" doc:"The only agency that may have the places. Give its name or ID, and get its ID"`
	From         string        `json:"from,omitempty" doc:"With to: only rides that cover this one may have the places"`
	To           string        `json:"to,omitempty"`
	UntilMinutes int           `json:"until_minutes" required:"false" minimum:"0" maximum:"527040" doc:"The places fall back to everyone this long before the run starts"`
	FirstDate    string        `json:"first_date,omitempty" format:"date" doc:"Only on runs that start then or later"`
	LastDate     string        `json:"last_date,omitempty" format:"date" doc:"Only on runs that start then or earlier"`
}

func (q quota) read() seatpool.Quota { return seatpool.Quota(q) }

type quotaList struct {
	Quotas   []quota `json:"quotas" maxItems:"50"`
	Revision *int    `json:"revision,omitempty" doc:"Send back the one that you read, and a list that has changed since is not replaced"`
}

type quotasInput[B any] struct {
	TrainNumber
	Keyed
	Body B
}

func (s *Operations) registerQuotas() {
	then := func(c *api.Call, train string, err error) (quotaList, error) {
		if err != nil {
			return quotaList{}, err
		}
		quotas, revision, err := s.Dispatch.Quotas(c, train)
		return quotaList{each(quotas, func(q seatpool.Quota) quota { return quota(q) }), &revision}, err
	}
	api.Route(s.Server, api.Endpoint{ID: "getQuotas", Route: "GET /v1/trains/{train}/quotas", Tag: "runs", Summary: "Get the places that a train keeps for channels and long rides", Needs: account.ReadRuns},
		func(c *api.Call, in *TrainNumber) (quotaList, error) { return then(c, in.Train, nil) })
	api.Route(s.Server, api.Endpoint{ID: "setQuotas", Route: "PUT /v1/trains/{train}/quotas", Tag: "runs", Summary: "Replace a train's quotas, on its open runs and those to come", Needs: account.Dispatch},
		func(c *api.Call, in *quotasInput[quotaList]) (quotaList, error) {
			return then(c, in.Train, s.Dispatch.SetQuotas(c, edit(c, in.Keyed, in.Body.Revision), in.Train, each(in.Body.Quotas, quota.read)))
		})
	api.Route(s.Server, api.Endpoint{ID: "addQuota", Route: "POST /v1/trains/{train}/quotas", Tag: "runs", Summary: "Add one quota to whatever others a train has", Needs: account.Dispatch},
		func(c *api.Call, in *quotasInput[quota]) (quotaList, error) {
			return then(c, in.Train, s.Dispatch.AddQuota(c, edit(c, in.Keyed, nil), in.Train, in.Body.read()))
		})
}
