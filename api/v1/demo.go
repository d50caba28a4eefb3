package v1

import (
	"railpool/api"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
)

type noticesView struct {
	Notices []notice.Message `json:"notices"`
}

// RegisterDemo adds the board on which the demo, which has no mail server, shows its notices.
func RegisterDemo(server *api.Server, board *notice.Board) {
	api.Route(server, api.Endpoint{ID: "demoNotices", Route: "GET /v1/demo/notices", Tag: "demo", Summary: "List the latest notices that the demo would have sent", Needs: account.Identify},
		func(*api.Call, *struct{}) (noticesView, error) { return noticesView{board.Recent()}, nil })
}
