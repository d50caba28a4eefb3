package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
)

func TestNoticesSayWhatChangedAndWhereTheMoneyIs(t *testing.T) {
	t.Parallel()
	board := &notice.Board{}
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(2)), Board: board})
	run := "/v1/runs/" + railway.D + "/G1011"
	cash := r.Window.Buy(railway.Through())
	held := r.Passenger().Hold(railway.Through(), railway.Through().By("G1013").On(railway.NextDay))
	waiting := r.Passenger().Wait(railway.WaitFor([]railway.Person{railway.Adult()}, "G1011"))
	text := func(event notice.Event, order string) string { return awaitNotice(r, board, event, order).Text }
	require.Contains(t, text(notice.Paid, cash.ID), "二等座 02-")

	r.Operator.Post(run+"/retime", railway.JSON{"from": "长沙南", "minutes": 30}).Is(200)
	require.Contains(t, text(notice.Retimed, cash.ID), "2027-03-20 13:15 到（原 2027-03-20 12:45）")

	r.Operator.Post(run+"/cancel", nil).Is(200)
	require.Contains(t, text(notice.TrainCancelled, cash.ID), "有 538.00 CNY 须到车站窗口领取")
	require.Contains(t, text(notice.TrainCancelled, held.ID), "G1011 次列车已停运。本订单尚未支付")
	require.NotContains(t, text(notice.TrainCancelled, held.ID), "G1013")
	require.Contains(t, text(notice.WaitlistLapsed, waiting.ID), "您候补的列车已停运")
	require.NotContains(t, text(notice.WaitlistLapsed, waiting.ID), "窗口")
}

func TestAPasswordIsResetByEmailAddress(t *testing.T) {
	t.Parallel()
	board := &notice.Board{}
	r := railway.Start(t, railway.Options{Board: board})
	for name, email := range map[string]string{"mother": "Home@example.com", "father": "home@example.com", "other": "away@example.com"} {
		r.Anyone.Post("/v1/accounts", railway.JSON{"username": name, "password": railway.Password, "email": email}).Is(201)
	}
	for _, typed := range []string{"nobody@example.com", "", " HOME@example.com "} {
		r.Anyone.Post("/v1/password-resets", railway.JSON{"username": typed}).Is(202)
	}
	r.Eventually("two links are sent", func() bool { return len(board.Recent()) >= 2 })
	var named []string
	for _, m := range board.Recent() {
		require.Contains(t, m.Text, m.Username)
		named = append(named, m.Username)
	}
	require.ElementsMatch(t, []string{"mother", "father"}, named)
}
