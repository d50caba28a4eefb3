package v1

import (
	"railpool/api"
	"railpool/internal/outside/notice"
)

type noticesView struct {
	Notices []notice.Message `json:"notices"`
}

// RegisterDemo adds the board on which the demo, which has no mail server, shows its notices.
func RegisterDemo(server *api.Server, board *notice.Board) {
	api.Route(server, api.Endpoint{ID: "demoNotices", Route: "GET /v1/demo/notices", Tag: "demo", Summary: "List the latest notices that the demo would have sent", Roles: everyRole},
		func(*api.Call, *struct{}) (noticesView, error) { return noticesView{board.Recent()}, nil })
}
