package api

import "railpool/internal/outside/notice"

// Demo is what only `railpool demo` has.
type Demo struct {
	Board *notice.Board // shows notices with no mail server
}

type noticesView struct {
	Notices []notice.Message `json:"notices"`
}

func (s *Server) registerDemo() {
	if s.Demo == nil {
		return
	}
	route(s, endpoint{id: "demoNotices", route: "GET /v1/demo/notices", tag: "demo", summary: "List the latest notices that the demo would have sent", roles: everyRole},
		func(*call, *struct{}) (noticesView, error) { return noticesView{s.Demo.Board.Recent()}, nil })
}
